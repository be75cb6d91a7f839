//! Deriving an item of a `for` once for many rows, under guards on the cells.

use super::block::Run;
use super::figures::{Comparison, Sense, Standing, has_only};
use super::outcome::{ItemOutcome, Row};
use super::reason::Reason;
use super::rows::Rows;
use super::setback::{Attempt, Setback};
use super::template::{Form, Pending, Proof, RowBound, Template};
use super::vacuous::{Range, unevaluated};
use super::verdict::Verdict;
use crate::diagnostic::Code;
use crate::elaborate::{Content, Goal, Item};
use crate::kernel::{Fact, Op, Term};
use crate::prove::{self, Context};
use crate::syntax::GoalKind;

impl Run<'_> {
    /// For all rows, the goal under its guards. For one row, this only adds its figures, or finds that it falls short.
    pub fn in_table(
        &mut self,
        prover: &mut Context,
        item: &Item,
        goal: &Goal,
        cited: &[Fact],
        outcome: &mut ItemOutcome,
    ) -> Attempt<Option<Fact>> {
        if self.block.table.is_none() || !goal.quantified.is_empty() {
            return Ok(None);
        }
        let mut bound = row_bound(&self.checker.rows, prover, goal, cited);
        if self.scope().is_template() {
            if let Some((
                RowBound { comparison: Comparison { term, sense: Sense { is_lower, .. }, .. }, range, .. },
                _,
            )) = &mut bound
            {
                let found = goal.unknowns.first().and_then(|_| Range::of(self.scope(), goal, term, *is_lower, cited));
                *range = found.map(|found| (found, unevaluated(self.scope(), term, *is_lower, cited).is_none()));
            }
            return Ok(self.under_guards(goal, bound));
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
        let setback = Setback::definite(Verdict::Undecided, Reason::FallsShort(figures.clone()).at(&item.place));
        outcome.row = Some(Row::with(figures));
        if is_short { prover.prove_briefly(&goal.statement).map(Some).ok_or(setback) } else { Ok(None) }
    }

    fn under_guards(&mut self, goal: &Goal, bound: Option<(RowBound, Option<Fact>)>) -> Option<Fact> {
        let (bound, found) = bound.map_or((None, None), |(bound, fact)| (Some(bound), fact));
        let (fact, guards) = match (&bound, found) {
            (Some(bound), Some(found)) => {
                let guard = bound.comparison.with(&bound.end);
                (prove::through_bound(&goal.statement, &found, &guard)?, vec![guard])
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
        if !self.scope().is_template() {
            return None;
        }
        let code = outcome.cause.as_ref().and_then(|cause| cause.reason.code());
        let form = match (&item.content, outcome.verdict) {
            (Content::Failed(_), _) | (_, Verdict::Blocked) => Form::Fixed,
            _ if matches!(code, Some(Code::DependsOnSample | Code::Misuse)) => Form::Fixed,
            (Content::Show(term), Verdict::Certified) => {
                let is_plain = |term: &Term| has_only(term, &self.checker.rows.cells);
                let simplest = || prove::simplest_form(&mut self.scope().prover(), term).filter(is_plain);
                Form::Show(Some(term.without_origins()).filter(is_plain).or_else(simplest)?)
            }
            // Its value would be the worst of any row's.
            (Content::Goal(goal), _) if !goal.unknowns.is_empty() && bound.is_none() || !goal.tuned.is_empty() => {
                return None;
            }
            // Each row has its own ranges to hold the arrays to.
            _ if prove::has_columns(&self.scope().prover()) => return None,
            (_, Verdict::Certified | Verdict::Assumed) => {
                let (fact, price) = proof?;
                let guards =
                    fact.hypotheses().iter().filter(|hypothesis| self.checker.rows.guards.contains(hypothesis));
                let (guards, hypotheses) = (guards.cloned().collect(), self.hypotheses.clone());
                Form::Proof(Box::new(Proof { fact, plan: self.plan.clone(), price, hypotheses, guards, bound }))
            }
            _ => return None,
        };
        let conditions = match form {
            Form::Fixed => Vec::new(),
            _ => prove::conditions_on_cells(&mut self.scope().prover(), &self.checker.rows.readings),
        };
        Some(Template { conditions, form })
    }
}

/// A bound on the term that the goal compares, and the fact that states it. A term in cells is its own bound.
fn row_bound(rows: &Rows, prover: &mut Context, goal: &Goal, cited: &[Fact]) -> Option<(RowBound, Option<Fact>)> {
    let comparison = Comparison::of(goal, &rows.cells)?;
    if has_only(&comparison.term, &rows.cells) {
        return Some((RowBound { end: comparison.term.clone(), comparison, trivial: None, range: None }, None));
    }
    // Any other step is part of the derivation, and is proved outright.
    if goal.kind != GoalKind::Conclude && !comparison.reported.without_origins().has_variables() {
        return None;
    }
    let (term, is_lower) = (&comparison.term, comparison.sense.is_lower);
    let direct = prove::direct_row_bound(prover, term, is_lower, cited, &rows.probes);
    let found = direct.or_else(|| prove::row_bound(prover, term, is_lower, &rows.probes))?;
    prover.work.renew();
    Some((RowBound { comparison, end: found.end, trivial: found.trivial, range: None }, Some(found.fact)))
}

/// The statement, with each part of a conjunction as a hypothesis of its own.
fn assumed_in_parts(statement: &Term) -> Option<Fact> {
    let Some(parts) = statement.under(Op::And) else { return Fact::assume(statement).ok() };
    let parts = parts.iter().map(assumed_in_parts).collect::<Option<Vec<_>>>()?;
    Fact::conjunction(&parts.iter().collect::<Vec<_>>()).ok()
}
