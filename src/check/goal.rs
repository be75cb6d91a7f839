//! Checking one claim, step or conclusion.

use std::rc::Rc;

use super::block::Run;
use super::evaluate::{Evaluation, Given};
use super::explain::{refuse_undefined, unproved};
use super::ledger::ledger;
use super::outcome::{ItemOutcome, Statement};
use super::plan::HiddenGoal;
use super::reason::Reason;
use super::scope::Scope;
use super::setback::{Attempt, Setback};
use super::unknown::compute;
use super::verdict::Verdict;
use super::witness::witness;
use crate::diagnostic::Place;
use crate::elaborate::{BlockKind, Cited, Goal, Item, is_library_text};
use crate::kernel::{Axiom, Certified, Event, Fact, Plan, Term};
use crate::prove::{self, Context, Failure, Opening};
use crate::syntax::GoalKind;

impl Run<'_> {
    pub fn goal(&mut self, item: &Item, goal: &Goal, outcome: &mut ItemOutcome) -> Attempt<Fact> {
        outcome.statement = Some(Statement::of(goal));
        // A step proved from contradictory hypotheses would look like a proof of anything. Later items reuse this
        // answer, so it is sought before a proof can use up the work limit.
        self.refuse_clash(item)?;
        self.focus_on(goal);
        let (fact, statement) = match &self.block.kind {
            BlockKind::Axiom(source) => (self.axiom(item, goal, source)?, goal.statement.clone()),
            _ => self.prove(item, goal, outcome)?,
        };
        let certified = self.seal(item, goal, &fact, &statement)?;
        self.account(goal, &certified, outcome);
        if let Some(axiom) = certified.fact().axioms().iter().find(|axiom| !axiom.is_built_in) {
            outcome.verdict = Verdict::Assumed;
            outcome.cause = Some(Rc::new(Reason::RestsOnAxiom(axiom.clone()).at(&item.place)));
        }
        Ok(certified.fact().clone())
    }

    /// Says what a result rests on.
    pub fn account(&self, goal: &Goal, certified: &Certified, outcome: &mut ItemOutcome) {
        let (scope, events) = (self.scope(), certified.plan().events());
        let is_unpaid = goal.kind == GoalKind::Step && events.iter().any(|event| *event.cost() != 0.into());
        outcome.ledger = (goal.kind == GoalKind::Conclude).then(|| {
            Box::new(ledger(
                Scope { hypotheses: &self.hypotheses, ..scope },
                certified,
                &goal.written,
                &self.arguments,
                &self.tuned,
            ))
        });
        outcome.cost = is_unpaid.then(|| scope.plain_cost(&Event::total_cost(events)));
    }

    fn axiom(&mut self, item: &Item, goal: &Goal, source: &str) -> Attempt<Fact> {
        let name = self.block.name.clone().unwrap_or_default();
        let is_built_in = is_library_text(&item.place.source.text);
        let axiom = Axiom { name, source: source.to_owned(), is_built_in };
        let probability = goal.probability.as_ref().map(|(p, _)| p);
        // Its event must not depend on what the rows of a table say.
        let mut assumed = self.hypotheses.assumed.clone();
        assumed.retain(|assumption| !self.checker.rows.readings.contains(assumption));
        let fact = Fact::axiom(axiom, &assumed, &goal.statement, probability);
        let planned = fact.and_then(|fact| Ok((Plan::of(&fact)?, fact)));
        let (plan, fact) = planned.map_err(|_| Reason::AxiomWithoutEvent.at(&item.place))?;
        self.plan = plan;
        self.checker.axioms.push(fact.clone());
        Ok(fact)
    }

    /// The fact, and the goal that it is to state: with a `?`, that has the value in it.
    fn prove(&mut self, item: &Item, goal: &Goal, outcome: &mut ItemOutcome) -> Attempt<(Fact, Term)> {
        self.admit_cited(goal)?;
        let planned = self.plan_events(&HiddenGoal::of(goal), &item.place)?;
        outcome.plan = Some(Rc::new(planned.plan.clone()));
        self.picks = self.best_values(goal, &planned);
        self.tuned.extend(self.picks.iter().cloned());
        let mut prover = self.planned_prover();
        let opening = prove::open_goal(&mut prover, &goal.statement, &goal.quantified);
        if let Some(guard) = &opening.undefined_guard {
            refuse_undefined(self.block, &mut prover, guard, &item.place)?;
            return Err(Reason::UndefinedGuard.at(&item.place).into());
        }
        if opening.has_range() && prove::inconsistency(&mut prover).is_some() {
            return Err(Setback::definite(Verdict::Rejected, Reason::EmptyRange.at(&item.place)));
        }
        let names = self.names.clone();
        let cited = Evaluation::new(self, &planned, &names, goal, &opening.body).all(&mut prover)?;
        if let Some(citation) = goal.by.iter().find(|citation| matches!(citation.cited, Cited::Induction)) {
            refuse_false(self.scope(), &mut prover, &opening, &cited, false, item, goal)?;
            let closed: Vec<Fact> = cited.facts.iter().map(|fact| general(&mut prover, &opening, goal, fact)).collect();
            return Ok((self.induction(&closed, goal, &citation.place)?, goal.statement.clone()));
        }
        if let Some(fact) = self.in_table(&mut prover, item, goal, &cited.facts, outcome)? {
            return Ok((fact, goal.statement.clone()));
        }
        let (body, statement) = match goal.unknowns.is_empty() {
            false => compute(self.scope(), &mut prover, goal, &opening.body, &cited.facts, outcome)?
                .ok_or_else(|| unproved(self.scope(), &mut prover, goal, &opening.body, &cited, &item.place))?,
            true => (search(self.scope(), &mut prover, &opening, &cited, item, goal)?, goal.statement.clone()),
        };
        let fact = prove::close_goal(&mut prover, &opening, &body).map_err(Setback::refused_at(&item.place))?;
        Ok((fact, statement))
    }

    /// Over the first integer range. The variables before it stay fixed; those after it are part of the hypothesis.
    fn induction(&self, cited: &[Fact], goal: &Goal, place: &Place) -> Attempt<Fact> {
        let mut failure = Failure::Shape;
        for count in 0..goal.quantified.len() {
            let mut prover = self.planned_prover();
            let opening = prove::open_goal(&mut prover, &goal.statement, &goal.quantified[..count]);
            cited.iter().for_each(|fact| prover.cite(fact));
            match prove::by_induction(&mut prover, &opening.body) {
                Ok(fact) => return prove::close_goal(&mut prover, &opening, &fact).map_err(Setback::refused_at(place)),
                Err(stuck) => failure = stuck,
            }
            if !matches!(failure, Failure::Shape) {
                break;
            }
        }
        Err(Reason::Induction(failure).at(place).into())
    }
}

/// Proof and refutation take turns, the quick attempts first.
fn search(
    scope: Scope,
    prover: &mut Context,
    opening: &Opening,
    cited: &Given,
    item: &Item,
    goal: &Goal,
) -> Attempt<Fact> {
    let direct = prover.plan.as_ref().and_then(|_| prove::by_direct_bound(prover, &opening.body, &cited.facts));
    if let Some(fact) = direct.or_else(|| prover.prove_quickly(&opening.body)) {
        return Ok(fact);
    }
    refuse_false(scope, prover, opening, cited, false, item, goal)?;
    if let Some(fact) = prover.prove_briefly(&opening.body) {
        return Ok(fact);
    }
    refuse_false(scope, prover, opening, cited, true, item, goal)?;
    prover.prove(&opening.body).ok_or_else(|| unproved(scope, prover, goal, &opening.body, cited, &item.place))
}

/// Fails if the goal can be proved false.
fn refuse_false(
    scope: Scope,
    opened: &mut Context,
    opening: &Opening,
    cited: &Given,
    is_thorough: bool,
    item: &Item,
    goal: &Goal,
) -> Attempt<()> {
    let witnesses = prove::witnesses(opened, &opening.body, &goal.quantified, is_thorough);
    let mut fresh = (!goal.quantified.is_empty() && !witnesses.is_empty()).then(|| scope.prover());
    let is_general = |fact: &&Fact| goal.quantified.iter().all(|variable| !fact.statement().mentions(variable));
    fresh.iter_mut().for_each(|fresh| cited.facts.iter().filter(is_general).for_each(|fact| fresh.cite(fact)));
    let prover = fresh.as_mut().unwrap_or(opened);
    for values in witnesses.iter().take(6) {
        let Some(refutation) = prove::refute(prover, &goal.statement, values, is_thorough) else { continue };
        let sealed = refutation.fact.seal(&goal.statement.negation(), scope.hypotheses, &Plan::default(), None);
        if sealed.is_ok() && refutation.fact.axioms().is_empty() {
            let witness = witness(prover, &refutation, &goal.quantified, values);
            return Err(Setback::definite(Verdict::Refuted, Reason::Refuted(witness).at(&item.place)));
        }
    }
    Ok(())
}

/// A cited fact that speaks of the goal's variables, quantified as the goal is.
fn general(prover: &mut Context, opening: &Opening, goal: &Goal, fact: &Fact) -> Fact {
    let is_particular = goal.quantified.iter().any(|variable| fact.statement().mentions(variable));
    is_particular.then(|| prove::close_goal(prover, opening, fact).ok()).flatten().unwrap_or_else(|| fact.clone())
}
