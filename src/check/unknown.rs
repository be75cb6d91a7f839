//! Finding the number that a `?` asks for.

use super::ItemOutcome;
use super::block::{Attempt, Run};
use super::digits::first_digits;
use super::limit::out_of_work;
use crate::elaborate::{Goal, Item};
use crate::kernel::{Fact, Op};
use crate::meter;
use crate::number::Direction;
use crate::prove::{Computed, DEFAULT_DIGITS, Opening, Prover};

impl Run<'_> {
    /// The bound that a `?` asks for. `None` if no number was found.
    pub fn compute(
        &self,
        prover: &mut Prover,
        opening: &Opening,
        goal: &Goal,
        cited: &[Fact],
        item: &Item,
        outcome: &mut ItemOutcome,
    ) -> Attempt<Option<Computed>> {
        let (Some(unknown), Some((relation, [a, b]))) = (&goal.unknown, opening.body.as_op()) else { return Ok(None) };
        let is_lower = a.as_variable() == Some(&unknown.variable);
        let term = if is_lower { b } else { a };
        let Some(computed) = prover.compute(term, is_lower, relation == Op::Less, unknown.places, cited) else {
            return Ok(None);
        };
        let cells = self.checker.rows.probes.first().filter(|_| self.block.table.is_some());
        let range = self.range(goal, term, is_lower, cited);
        if range.is_some_and(|range| range.is_as_good_as(&computed.value, cells.map_or(&[], Vec::as_slice))) {
            let failure = match (meter::reached(), self.unevaluated(term, is_lower, cited)) {
                (Some(limit), _) => Some(out_of_work(limit, None, &item.place)),
                (None, reason) => reason.map(|reason| self.not_evaluated(term, &reason, &item.place).into()),
            };
            outcome.is_vacuous = failure.is_none();
            outcome.row.take_if(|_| failure.is_some());
            failure.map_or(Ok(()), Err)?;
        }
        Ok(self.fill_in(&computed, is_lower, outcome).map(|()| computed))
    }

    /// Writes the value in the place of the `?`, and says how it was rounded.
    fn fill_in(&self, computed: &Computed, is_lower: bool, outcome: &mut ItemOutcome) -> Option<()> {
        let direction = if is_lower { Direction::Down } else { Direction::Up };
        let digits = computed.value.to_places(computed.places, direction)?;
        let end = if is_lower { computed.unrounded.lower() } else { computed.unrounded.upper() }?;
        let toward_zero = if end.is_negative() { Direction::Up } else { Direction::Down };
        let longer = match computed.places + 3 {
            ..0 => first_digits(&end, DEFAULT_DIGITS + 3),
            places => end.to_places(places, toward_zero)? + "...",
        };
        let is_exact = end.round_to_places(computed.places + 12, direction.opposite())? == computed.value;
        // The search may prove a value that is not the rounding of what intervals gave.
        let is_rounded = !is_exact && end.round_to_places(computed.places, direction)? == computed.value;
        outcome.rounding = is_rounded.then(|| format!("{longer}, rounded {}", if is_lower { "down" } else { "up" }));
        let statement = outcome.statement.take()?;
        let is_outside_quotes = |at: &usize| statement[..*at].matches('"').count() % 2 == 0;
        let mark = statement.match_indices('?').map(|(at, _)| at).find(is_outside_quotes)?;
        let (before, after) = (&statement[..mark], &statement[mark + 1..]);
        let places = after.trim_start().strip_prefix('(').and_then(|places| places.split_once(')'));
        let filled = format!("{before}{digits}{}", places.map_or(after, |(_, rest)| rest));
        outcome.statement = Some(if self.block.table.is_some() { statement } else { filled });
        outcome.value = Some(digits);
        Some(())
    }
}
