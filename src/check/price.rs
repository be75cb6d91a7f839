//! Paying for a result's events, and sealing it.

use std::borrow::Cow;

use super::block::Run;
use super::ledger::{Figure, paid_events};
use super::reason::{Cause, Overspent, Reason};
use super::scope::Scope;
use super::setback::{Attempt, Setback};
use super::verdict::Verdict;
use crate::elaborate::{Goal, Item, Loader};
use crate::kernel::{Binder, Certified, Event, Fact, Op, Plan, Term};
use crate::prove;
use crate::syntax::GoalKind;

/// Whether a cost is 0 by its form, as that of a union of events which cost nothing is.
fn is_nothing(cost: &Term) -> bool {
    match (cost.as_op(), cost.as_binder()) {
        (Some((Op::Add | Op::Max, parts)), _) => parts.iter().all(is_nothing),
        (_, Some((Binder::Sum | Binder::Series, _))) => cost.arguments().last().is_some_and(is_nothing),
        _ => *cost == 0.into(),
    }
}

impl Run<'_> {
    /// Where nothing is hidden, the whole proof was found without values, so its own events are a plan.
    pub fn pay_for_proof(&mut self, fact: &Fact) {
        if let Some(plan) = Plan::of(fact).ok().filter(|_| self.block.has_no_values()) {
            self.plan = plan;
        }
    }

    pub fn seal(&mut self, item: &Item, goal: &Goal, fact: &Fact, statement: &Term) -> Attempt<Certified> {
        let fact = &self
            .picks
            .iter()
            .try_fold(fact.clone(), |fact, pick| pick.put_in(&fact))
            .map_err(Setback::refused_at(&item.place))?;
        self.pay_for_proof(fact);
        let surely = Term::from(1);
        let p = goal.probability.as_ref().map_or(&surely, |(p, _)| p);
        let mut budget = None;
        if goal.kind != GoalKind::Step {
            let cited = self.plan.clone();
            // What is stated as sure has no budget, so it may rest only on the events that cost nothing.
            self.plan.retain(|event| goal.probability.is_some() || is_nothing(event.cost()));
            let mut unpaid = cited.clone();
            unpaid.retain(|event| !self.plan.covers(event));
            if fact.events().iter().any(|event| unpaid.covers(event)) {
                return Err(Setback::definite(Verdict::Rejected, over_budget(self.scope(), item, goal, &cited)));
            }
            let (mut prover, statement) = (self.scope().prover_in_advance(), self.plan.budget(p));
            let by_series = prove::by_whole_series(&mut prover, &statement);
            budget = by_series.or_else(|| prover.prove(&statement)).or_else(|| self.with_known_series(&statement));
            if budget.is_none() {
                prover.work.renew();
                let (is_definite, cause) =
                    (prove::is_false(&mut prover, &statement), over_budget(self.scope(), item, goal, &cited));
                return Err(Box::new(Setback { verdict: Verdict::Rejected, cause, is_definite }));
            }
        }
        self.hypotheses.axioms.clone_from(&self.checker.axioms);
        let mut hypotheses = Cow::Borrowed(&self.hypotheses);
        if self.scope().is_template() {
            hypotheses.to_mut().observed.extend_from_slice(&self.checker.rows.guards);
        }
        let sealed = fact.seal(statement, &hypotheses, &self.plan, budget.as_ref().map(|budget| (p, budget)));
        let sealed = sealed.map_err(Setback::refused_at(&item.place))?;
        self.pending.proof = Some((fact.clone(), budget.map(|budget| (p.clone(), budget))));
        Ok(sealed)
    }

    /// The library's sums may be axioms, so they are brought in only when the budget needs them.
    fn with_known_series(&mut self, budget: &Term) -> Option<Fact> {
        let mut has_sum = false;
        budget.visit(&mut |part| {
            has_sum |= matches!(part.as_binder(), Some((Binder::Sum | Binder::Series, _)));
            !has_sum
        });
        let results = has_sum.then(|| Loader::new().library_results("std.series"))?;
        let closed = results.iter().filter(|block| block.declarations.is_empty());
        let sums: Vec<Fact> = closed.filter_map(|block| self.checker.block(block).result.clone()).collect();
        let mut prover = self.prover_with(self.hypotheses.sample_free());
        sums.iter().for_each(|sum| prover.cite(sum));
        prover.prove(budget)
    }
}

fn over_budget(scope: Scope, item: &Item, goal: &Goal, plan: &Plan) -> Cause {
    let is_variable = |event: &Event| event.cost().variables().iter().any(|variable| variable.parameters().is_empty());
    let overspent = Overspent {
        kind: goal.kind,
        total: Figure::of(&scope.plain_cost(&Event::total_cost(plan.events()))),
        allowed: goal.probability.as_ref().map(|(p, _)| scope.in_advance(&(Term::from(1) - p))),
        events: paid_events(scope, plan.events()),
        has_variable_cost: plan.events().iter().any(is_variable),
    };
    Reason::OverBudget(overspent).at(goal.probability.as_ref().map_or(&item.place, |(_, place)| place))
}
