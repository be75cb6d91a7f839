//! An item of a `for` that was derived once under guards on the cells. On each row, only the guards are checked.

use std::rc::Rc;

use super::figures::{Comparison, PRECISIONS, Standing, Values, holds};
use super::outcome::{ItemOutcome, Row};
use super::reason::{Reason, Witness};
use super::rounding::shown;
use super::vacuous::Range;
use super::verdict::Verdict;
use crate::kernel::{Fact, Hypotheses, Op, Plan, Term};
use crate::print::Answer;
use crate::prove::{self, Context, opposite};

/// What the present item has found so far.
#[derive(Default)]
pub struct Pending {
    /// The sealed fact, and its probability with the proof of its budget.
    pub proof: Option<(Fact, Option<(Term, Fact)>)>,
    pub bound: Option<RowBound>,
}

/// A bound on the term of a comparison, in the cells of a row.
pub struct RowBound {
    pub comparison: Comparison,
    pub end: Term,
    /// What holds without the cited facts.
    pub trivial: Option<Term>,
    /// Of a `?`: the range of its term, and whether the cited bounds could be evaluated.
    pub range: Option<(Range, bool)>,
}

pub struct Template {
    /// A row that fails one of these may contradict the hypotheses.
    pub conditions: Vec<Term>,
    pub form: Form,
}

pub enum Form {
    /// The outcome is the same on every row.
    Fixed,
    Show(Term),
    Proof(Box<Proof>),
}

pub struct Proof {
    pub fact: Fact,
    pub plan: Plan,
    pub price: Option<(Term, Fact)>,
    pub hypotheses: Hypotheses,
    pub guards: Vec<Term>,
    pub bound: Option<RowBound>,
}

impl Template {
    /// The outcome on a row, from that of the derivation. `None` if the row needs a derivation of its own.
    pub fn on_row(&self, general: &ItemOutcome, values: &Values, digits: u32) -> Option<ItemOutcome> {
        if !self.conditions.iter().all(|condition| holds(condition, values)) {
            return None;
        }
        let mut outcome = general.clone();
        match &self.form {
            Form::Fixed => {}
            Form::Show(term) => {
                outcome.value = shown(&prove::show(&mut Context::new(1), &term.replace(values), digits)?, digits)
            }
            Form::Proof(proof) => proof.on_row(&mut outcome, values)?,
        }
        Some(outcome)
    }
}

impl Proof {
    /// From proofs of the guards, which rest on the readings of a row.
    pub fn seal(&self, guards: &[Fact], readings: Vec<Term>) -> Option<()> {
        let mut hypotheses = self.hypotheses.clone();
        hypotheses.assumed.extend(readings);
        let fact = self.fact.given(&guards.iter().collect::<Vec<_>>()).ok()?;
        let price = self.price.as_ref().map(|(p, budget)| (p, budget));
        fact.seal(self.fact.statement(), &hypotheses, &self.plan, price).ok().map(drop)
    }

    fn on_row(&self, outcome: &mut ItemOutcome, values: &Values) -> Option<()> {
        let mut readings: Vec<Term> = values.iter().map(|(cell, value)| cell.equals(value)).collect();
        let (mut least_precision, mut short) = (0, None);
        if let Some(RowBound { comparison, end, trivial, range }) = &self.bound {
            let Standing { figures, value, precision } = comparison.standing(end, values)?;
            match range.as_ref().zip(value.as_ref()).filter(|((range, _), value)| range.is_as_good_as(value, values)) {
                Some(((_, false), _)) => return None,
                vacuous => outcome.is_vacuous = vacuous.is_some(),
            }
            outcome.value = value.is_some().then(|| Answer::Number(figures.bound.clone()));
            readings.extend(value.map(|value| comparison.reported.equals(value)));
            if figures.shortfall.is_some() {
                let is_met_anyway = |bound: &Term| holds(&comparison.with(bound).without_origins(), values);
                if trivial.as_ref().is_some_and(is_met_anyway) {
                    return None;
                }
                short = Some((comparison.with(end), Reason::FallsShort(figures.clone())));
            }
            (least_precision, outcome.row) = (precision, Some(Row::with(figures)));
        }
        let read = readings.iter().map(Fact::assume).collect::<Result<Vec<_>, _>>().ok()?;
        let read: Vec<&Fact> = read.iter().collect();
        let prove = |goal: &Term| {
            let mut precisions = PRECISIONS.into_iter().filter(|precision| *precision >= least_precision);
            precisions.find_map(|precision| Fact::enclose(goal, &read, precision).ok())
        };
        let statement = self.fact.statement();
        let is_closed =
            |guard: &Term| statement == guard || statement.under(Op::And).is_some_and(|parts| parts.contains(guard));
        let mut proofs = Vec::new();
        for guard in self.guards.iter().filter(|guard| short.as_ref().is_none_or(|(failed, _)| failed != *guard)) {
            match prove(guard) {
                Some(proof) => proofs.push(proof),
                None if is_closed(guard) => {
                    short = Some((guard.clone(), Reason::Refuted(Witness::default())));
                    break;
                }
                None => return None,
            }
        }
        let Some((guard, reason)) = short else { return self.seal(&proofs, readings) };
        outcome.verdict = match is_closed(&guard) {
            true => prove(&opposite(&guard)?).map(|_| Verdict::Refuted)?,
            // A bound that rests on no event may be exact, and then the goal is false.
            false => (!self.fact.events().is_empty()).then_some(Verdict::Undecided)?,
        };
        outcome.cause = Some(Rc::new(reason.at(&outcome.place)));
        Some(())
    }
}
