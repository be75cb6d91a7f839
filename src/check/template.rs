//! Deriving an item of a `for` once, under guards on the cells, and then checking only the guards on each row.

use super::block::{Attempt, Run, Setback, shown};
use super::figures::{Comparison, PRECISIONS, Standing, Values, has_only, holds};
use super::vacuous::Range;
use super::{Figures, ItemOutcome, Row, Verdict};
use crate::diagnostic::{Code, Diagnostic, Place};
use crate::elaborate::{Content, Goal, Item};
use crate::kernel::{Fact, Hypotheses, Op, Plan, Term};
use crate::prove::{Prover, opposite};
use crate::syntax::GoalKind;

/// What the present item has found so far.
#[derive(Default)]
pub struct Pending {
    /// The sealed fact, and its probability with the proof of its budget.
    pub proof: Option<(Fact, Option<(Term, Fact)>)>,
    bound: Option<Bound>,
}

/// A bound on the term of a comparison, in the cells of a row.
struct Bound {
    comparison: Comparison,
    end: Term,
    /// What holds without the cited facts.
    trivial: Option<Term>,
    /// Of a `?`: the range of its term, and whether the cited bounds could be evaluated.
    range: Option<(Range, bool)>,
}

pub struct Template {
    /// A row that fails one of these may contradict the hypotheses.
    conditions: Vec<Term>,
    form: Form,
}

enum Form {
    /// The outcome is the same on every row.
    Fixed,
    Show(Term),
    Proof(Box<Proof>),
}

struct Proof {
    fact: Fact,
    plan: Plan,
    price: Option<(Term, Fact)>,
    hypotheses: Hypotheses,
    guards: Vec<Term>,
    bound: Option<Bound>,
}

fn falls_short(figures: &Figures, place: &Place) -> Diagnostic {
    let (reported, shortfall) = (figures.reported.as_deref(), figures.shortfall.as_deref());
    let (bound, reported, shortfall) = (&figures.bound, reported.unwrap_or_default(), shortfall.unwrap_or_default());
    Diagnostic::new(None, format!("the bound comes to {bound}, and {reported} falls short by {shortfall}"))
        .at(place, "")
}

impl Run<'_> {
    pub fn is_template(&self) -> bool {
        self.block.table.is_some() && !self.checker.rows.varying.is_empty()
    }

    /// For all rows, the goal under its guards. For one row, this only adds its figures, or finds that it falls short.
    pub fn in_table(
        &mut self,
        prover: &mut Prover,
        item: &Item,
        goal: &Goal,
        cited: &[Fact],
        outcome: &mut ItemOutcome,
    ) -> Attempt<Option<Fact>> {
        if self.block.table.is_none() || !goal.quantified.is_empty() {
            return Ok(None);
        }
        let mut bound = self.row_bound(prover, goal);
        if self.is_template() {
            if let Some((Bound { comparison: Comparison { term, is_lower, .. }, range, .. }, _)) = &mut bound {
                let found = goal.unknown.as_ref().and_then(|_| self.range(goal, term, *is_lower, cited));
                *range = found.map(|found| (found, self.unevaluated(term, *is_lower, cited).is_none()));
            }
            return Ok(self.under_guards(prover, goal, bound));
        }
        let (Some((bound, fact)), Some(values)) = (bound, self.checker.rows.probes.first()) else { return Ok(None) };
        let Some(Standing { figures, .. }) = bound.comparison.standing(&bound.end, values) else { return Ok(None) };
        let has_events = fact.as_ref().is_some_and(|fact| !fact.events().is_empty());
        // The figure is printed as certified, so it is sealed even if the goal is not.
        let Ok(sealed) = fact.map(|fact| self.seal(item, goal, &fact, fact.statement())).transpose() else {
            return Ok(None);
        };
        let is_short = has_events && figures.shortfall.is_some();
        sealed.iter().for_each(|sealed| self.account(goal, sealed, outcome));
        let setback = Setback::definite(Verdict::Undecided, falls_short(&figures, &item.place));
        outcome.row = Some(Row { figures: Some(figures), ..Row::default() });
        if is_short { prover.prove_briefly(&goal.statement).map(Some).ok_or(setback) } else { Ok(None) }
    }

    /// With the fact that states it, unless the term is in cells and so is its own bound.
    fn row_bound(&mut self, prover: &mut Prover, goal: &Goal) -> Option<(Bound, Option<Fact>)> {
        let rows = &self.checker.rows;
        let comparison = Comparison::of(goal, &rows.cells)?;
        if has_only(&comparison.term, &rows.cells) {
            return Some((Bound { end: comparison.term.clone(), comparison, trivial: None, range: None }, None));
        }
        // Any other step is part of the derivation, and is proved outright.
        (goal.kind == GoalKind::Conclude || comparison.reported.without_origins().has_variables()).then_some(())?;
        let found = prover.row_bound(&comparison.term, comparison.is_lower, &rows.probes)?;
        prover.renew();
        Some((Bound { comparison, end: found.end, trivial: found.trivial, range: None }, Some(found.fact)))
    }

    fn under_guards(&mut self, prover: &mut Prover, goal: &Goal, bound: Option<(Bound, Option<Fact>)>) -> Option<Fact> {
        let (bound, found) = bound.map_or((None, None), |(bound, fact)| (Some(bound), fact));
        let (fact, guards) = match (&bound, found) {
            (Some(bound), Some(found)) => {
                let guard = bound.comparison.with(&bound.end);
                (prover.through(&goal.statement, &found, &guard)?, vec![guard])
            }
            _ if bound.is_some() || has_only(&goal.statement, &self.checker.rows.cells) => {
                let fact = assumed_in_parts(&goal.statement)?;
                (fact.clone(), fact.hypotheses().to_vec())
            }
            _ => return None,
        };
        self.checker.rows.guards.extend(guards);
        self.pending.bound = bound;
        Some(fact)
    }

    /// How to repeat an outcome on a row. `None` if each row must be derived anew.
    pub fn template(&mut self, item: &Item, outcome: &ItemOutcome) -> Option<Template> {
        let Pending { proof, bound } = std::mem::take(&mut self.pending);
        self.is_template().then_some(())?;
        let code = outcome.diagnostic.as_ref().and_then(|diagnostic| diagnostic.code);
        let form = match (&item.content, outcome.verdict) {
            (Content::Failed(_), _) | (_, Verdict::Blocked) => Form::Fixed,
            _ if matches!(code, Some(Code::DependsOnSample | Code::Misuse)) => Form::Fixed,
            (Content::Show(term), Verdict::Certified) => {
                let is_plain = |term: &Term| has_only(term, &self.checker.rows.cells);
                let simplest = || self.prover().simplest(term).filter(is_plain);
                Form::Show(Some(term.without_origins()).filter(is_plain).or_else(simplest)?)
            }
            // Its value would be the worst of any row's.
            (Content::Goal(goal), _) if goal.unknown.is_some() && bound.is_none() => return None,
            (_, Verdict::Certified | Verdict::Assumed) => {
                let (fact, price) = proof?;
                let guards = fact.hypotheses().iter().filter(|own| self.checker.rows.guards.contains(own));
                let (guards, hypotheses) = (guards.cloned().collect(), self.hypotheses.clone());
                Form::Proof(Box::new(Proof { fact, plan: self.plan.clone(), price, hypotheses, guards, bound }))
            }
            _ => return None,
        };
        let conditions = match form {
            Form::Fixed => Vec::new(),
            _ => self.prover().conditions_on_cells(&self.checker.rows.readings),
        };
        Some(Template { conditions, form })
    }
}

/// The statement, with each part of a conjunction as a hypothesis of its own.
fn assumed_in_parts(statement: &Term) -> Option<Fact> {
    let Some(parts) = statement.under(Op::And) else { return Fact::assume(statement).ok() };
    let parts = parts.iter().map(assumed_in_parts).collect::<Option<Vec<_>>>()?;
    Fact::conjunction(&parts.iter().collect::<Vec<_>>()).ok()
}

impl Template {
    /// The outcome on a row, from that of the derivation. `None` if the row needs a derivation of its own.
    pub fn on_row(&self, general: &ItemOutcome, values: &Values, digits: u32) -> Option<ItemOutcome> {
        self.conditions.iter().all(|condition| holds(condition, values)).then_some(())?;
        let mut outcome = general.clone();
        match &self.form {
            Form::Fixed => {}
            Form::Show(term) => outcome.value = shown(&Prover::new(1).show(&term.replace(values), digits)?, digits),
            Form::Proof(proof) => proof.on_row(&mut outcome, values)?,
        }
        Some(outcome)
    }
}

impl Proof {
    fn on_row(&self, outcome: &mut ItemOutcome, values: &Values) -> Option<()> {
        let mut readings: Vec<Term> = values.iter().map(|(cell, value)| cell.equals(value)).collect();
        let (mut least_precision, mut short) = (0, None);
        if let Some(Bound { comparison, end, trivial, range }) = &self.bound {
            let Standing { figures, value, precision } = comparison.standing(end, values)?;
            match range.as_ref().zip(value.as_ref()).filter(|((range, _), value)| range.is_as_good_as(value, values)) {
                Some(((_, false), _)) => return None,
                vacuous => outcome.is_vacuous = vacuous.is_some(),
            }
            outcome.value = value.is_some().then(|| figures.bound.clone());
            readings.extend(value.map(|value| comparison.reported.equals(value)));
            if figures.shortfall.is_some() {
                let is_met_anyway = |own: &Term| holds(&comparison.with(own).without_origins(), values);
                (!trivial.as_ref().is_some_and(is_met_anyway)).then_some(())?;
                short = Some((comparison.with(end), falls_short(&figures, &outcome.place)));
            }
            (least_precision, outcome.row) = (precision, Some(Row { figures: Some(figures), ..Row::default() }));
        }
        let read = readings.iter().map(Fact::assume).collect::<Result<Vec<_>, _>>().ok()?;
        let read: Vec<&Fact> = read.iter().collect();
        let prove = |goal: &Term| {
            let mut precisions = PRECISIONS.into_iter().filter(|precision| *precision >= least_precision);
            precisions.find_map(|precision| Fact::enclose(goal, &read, precision).ok())
        };
        let statement = self.fact.statement();
        let is_closed =
            |guard: &Term| statement == guard || statement.under(Op::And).is_some_and(|own| own.contains(guard));
        let mut proofs = Vec::new();
        for guard in self.guards.iter().filter(|guard| short.as_ref().is_none_or(|(own, _)| own != *guard)) {
            match prove(guard) {
                Some(proof) => proofs.push(proof),
                None if is_closed(guard) => {
                    short = Some((guard.clone(), Diagnostic::new(None, "this is false").at(&outcome.place, "")));
                    break;
                }
                None => return None,
            }
        }
        let Some((guard, diagnostic)) = short else {
            let mut hypotheses = self.hypotheses.clone();
            hypotheses.assumed.extend(readings);
            let fact = self.fact.given(&proofs.iter().collect::<Vec<_>>()).ok()?;
            let price = self.price.as_ref().map(|(p, budget)| (p, budget));
            return fact.seal(self.fact.statement(), &hypotheses, &self.plan, price).ok().map(drop);
        };
        outcome.verdict = match is_closed(&guard) {
            true => prove(&opposite(&guard)?).map(|_| Verdict::Refuted)?,
            // A bound that rests on no event may be exact, and then the goal is false.
            false => (!self.fact.events().is_empty()).then_some(Verdict::Undecided)?,
        };
        outcome.diagnostic = Some(diagnostic);
        Some(())
    }
}
