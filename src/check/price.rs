//! Paying for a result's events, and sealing it.

use super::Verdict;
use super::block::{Attempt, Run, Setback};
use crate::diagnostic::{Code, Diagnostic};
use crate::elaborate::{Goal, Item, Loader};
use crate::kernel::{Binder, Certified, Event, Fact, Op, Plan, Term};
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
                return Err(Setback::definite(Verdict::Rejected, self.over_budget(item, goal, &cited)));
            }
            let (mut prover, statement) = (self.prover_with(self.hypotheses.sample_free()), self.plan.budget(p));
            budget = prover.prove(&statement).or_else(|| self.with_basel(&statement));
            if budget.is_none() {
                prover.renew();
                let (is_definite, diagnostic) = (prover.is_false(&statement), self.over_budget(item, goal, &cited));
                return Err(Box::new(Setback { verdict: Verdict::Rejected, diagnostic, is_definite }));
            }
        }
        self.hypotheses.axioms.clone_from(&self.checker.axioms);
        let mut hypotheses = self.hypotheses.clone();
        hypotheses.observed.extend(self.checker.rows.guards.iter().filter(|_| self.is_template()).cloned());
        let sealed = fact.seal(statement, &hypotheses, &self.plan, budget.as_ref().map(|budget| (p, budget)));
        let sealed = sealed.map_err(|refusal| self.refused(&refusal, &item.place))?;
        self.pending.proof = Some((fact.clone(), budget.map(|budget| (p.clone(), budget))));
        Ok(sealed)
    }

    /// The Basel sum is an axiom, so it is brought in only when the budget needs it.
    fn with_basel(&mut self, budget: &Term) -> Option<Fact> {
        let mut has_sum = false;
        budget.visit(&mut |part| {
            has_sum |= matches!(part.as_binder(), Some((Binder::Sum | Binder::Series, _)));
            !has_sum
        });
        let module = has_sum.then(|| Loader::new().load_library("std.series"))??;
        let basel = self
            .checker
            .block(module.blocks.iter().find(|block| block.name.as_deref() == Some("basel"))?)
            .result
            .clone()?;
        let mut prover = self.prover_with(self.hypotheses.sample_free());
        prover.cite(&basel);
        prover.prove(budget)
    }

    /// A term in its simplest form, given only what was assumed before any data.
    pub fn in_advance(&self, term: &Term) -> Term {
        self.prover_with(self.hypotheses.sample_free()).simplest(term).unwrap_or_else(|| term.clone())
    }

    /// A cost as a reader would write it. Each part was shown to be positive, so the kernel's floors at 0 are dropped.
    pub fn cost(&self, cost: &Term) -> Term {
        fn unclamped(term: &Term) -> Term {
            match term.under(Op::Max) {
                Some([inner, zero]) if *zero == 0.into() => unclamped(inner),
                _ => term.map_arguments(|argument, _| unclamped(argument)),
            }
        }
        // One ledger serves all the rows of a table.
        let is_general = |own: &&Term| !self.checker.rows.readings.contains(own);
        let cost = unclamped(cost);
        self.prover_with(self.hypotheses.sample_free().filter(is_general)).simplest(&cost).unwrap_or(cost)
    }

    fn over_budget(&self, item: &Item, goal: &Goal, plan: &Plan) -> Diagnostic {
        let total = self.figure(&self.cost(&Event::total_cost(plan.events())));
        let (message, place, help) = match (&goal.probability, goal.kind) {
            (Some((p, place)), _) => (
                format!(
                    "the events may fail with chance {total}, but only {} is allowed",
                    self.printer.brief(&self.in_advance(&(Term::from(1) - p)))
                ),
                place,
                "share the failure probability among the events, or state a lower probability",
            ),
            (None, kind) => (
                format!("this is stated as sure, but its events may fail with chance {total}"),
                &item.place,
                if kind == GoalKind::Claim {
                    "write `step` in place of `claim`"
                } else {
                    "write `conclude with probability ...:`"
                },
            ),
        };
        let listed = self
            .events(plan.events())
            .into_iter()
            .map(|event| format!("event on {}: {}: {}", event.sample, event.origin, event.cost));
        let diagnostic = listed.fold(Diagnostic::new(Code::ProbabilityBudget, message).at(place, ""), Diagnostic::note);
        match plan.events().iter().all(|event| !event.cost().variables().iter().any(|own| own.parameters().is_empty()))
        {
            true => diagnostic.help(help),
            false => diagnostic.note("the budget is proved only from assumptions that depend on no sample").help(help),
        }
    }
}
