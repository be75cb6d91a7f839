//! Numeric ranges of terms, for interval arithmetic.

use super::Prover;
use super::glue::{Sides, refs, weighted};
use super::shape::{is_expectation, is_leaf, is_numeric, leaves, linear_in, order, quotient, subterms};
use crate::kernel::{Encloser, Fact, Head, Monomial, Op, Term};
use crate::meter::{self, Task};
use crate::number::{Interval, MAX_PRECISION, Rational};

/// The highest precision for a term that has variables.
const MAX_BOX_PRECISION: u32 = 4_096;
/// The same for one with an inverse of `kl` or of a tail, which is slow to enclose.
const MAX_INVERSE_PRECISION: u32 = 1_024;

impl Prover {
    /// Comparisons with literals for the parts of a term.
    pub(super) fn ranges(&mut self, term: &Term) -> Vec<Fact> {
        let is_atom = |part: &Term| {
            let is_arithmetic = matches!(part.head(), Head::Number(_) | Head::Op(Op::Add | Op::Multiply | Op::Power));
            is_leaf(part) || !is_arithmetic && part.has_variables() && part.sort().is_value() && *part == part.normal()
        };
        meter::charge(Task::Nodes(term.size()));
        let atoms = subterms(term, is_atom);
        atoms.iter().take_while(|_| !meter::has_run_out()).flat_map(|atom| self.range(atom)).collect()
    }

    fn range(&mut self, atom: &Term) -> Vec<Fact> {
        self.digest();
        let revision = self.revision();
        match self.scope().memo.ranges.get(atom) {
            Some((known, ranges)) if *known >= revision => return ranges.clone(),
            _ => {}
        }
        if let Some(outer) = self.outer_for(atom).filter(|_| atom.is_total()) {
            return self.within(outer, |outer| outer.range(atom));
        }
        let ranges = self.aside(|prover| prover.find_range(atom));
        self.scope().memo.ranges.insert(atom.clone(), (revision, ranges.clone()));
        ranges
    }

    fn find_range(&mut self, atom: &Term) -> Vec<Fact> {
        let is_direct = |fact: &Fact| {
            let is_literal = |side: &Term| side.as_number().is_some();
            fact.left() == atom && is_literal(fact.right()) || fact.right() == atom && is_literal(fact.left())
        };
        let mut given: Vec<Fact> = self.gather(|s| &s.known.comparisons).into_iter().map(|(fact, _)| fact).collect();
        given.extend(self.gather(|scope| &scope.rewrites));
        given.retain(is_direct);
        let mut bounds = self.bounds();
        if is_leaf(atom) && (atom.is_total() || self.occurrence(atom).is_some()) {
            given.extend(self.defined(atom).filter(|_| !atom.is_total()));
            bounds.extend(if is_expectation(atom) && *atom != atom.normal() { Vec::new() } else { self.lemmas(atom) });
        }
        let alone = Monomial::power(atom, Rational::ONE);
        let mut lines: Vec<_> = bounds
            .iter()
            .filter(|b| !b.gap.coefficient(&alone).is_zero())
            .filter_map(|b| Some((b, linear_in(&b.gap, atom)?)))
            .collect();
        lines.retain(|(_, (slope, _))| slope.as_constant().is_some());
        lines.sort_by_key(|(bound, _)| bound.leaves.len());
        for (bound, (slope, rest)) in lines {
            // A cycle of bounds sees what has been found so far.
            self.scope().memo.ranges.insert(atom.clone(), (u64::MAX, given.clone()));
            let Some((inverse, end)) = slope.as_constant().and_then(|k| Some((k.recip()?, quotient(&rest, &slope)?)))
            else {
                continue;
            };
            let end = super::shape::negated(&end).to_term();
            let sides = [(inverse.is_positive(), inverse.abs()), (!inverse.is_positive(), -inverse.abs())];
            for (is_lower, weight) in sides.into_iter().take(if bound.fact.is_equation() { 2 } else { 1 }) {
                let found = self.literal_end(&end, is_lower).and_then(|(literal, reach)| {
                    let goal = if is_lower { atom.at_least(literal) } else { atom.at_most(literal) };
                    let summands = [Some(weighted(weight, &bound.fact)), reach.as_ref().map(super::glue::once)];
                    (!given.iter().any(|known| *known.statement() == goal))
                        .then(|| self.combine(&goal, &summands.into_iter().flatten().collect::<Vec<_>>()))?
                });
                given.extend(found);
            }
        }
        given
    }

    /// A literal below or above the term, with a proof unless it is the term itself.
    pub(super) fn literal_end(&mut self, term: &Term, is_lower: bool) -> Option<(Term, Option<Fact>)> {
        if term.as_number().is_some() {
            return Some((term.clone(), None));
        }
        let range = self.interval(term, 64)?;
        let end = if is_lower { range.lower() } else { range.upper() };
        let literal = Term::from(end.filter(|end| end.bits() < 400)?);
        let goal = if is_lower { term.at_least(&literal) } else { term.at_most(&literal) };
        Some((literal, Some(self.enclosed(&goal, 64)?)))
    }

    pub(super) fn interval(&mut self, term: &Term, precision: u32) -> Option<Interval> {
        let mut encloser = Encloser::new(precision);
        self.ranges(term).iter().for_each(|range| encloser.learn(range.statement()));
        self.work.spend(cost(term, precision));
        encloser.enclose(term)
    }

    pub(super) fn enclosed(&mut self, goal: &Term, precision: u32) -> Option<Fact> {
        let ranges = self.ranges(goal);
        self.work.spend(cost(goal, precision));
        Fact::enclose(goal, &refs(&ranges), precision).ok()
    }

    /// A comparison by interval arithmetic. If `is_patient`, the precision rises for as long as rounding may be
    /// what stands in the way.
    pub(super) fn by_enclosure(&mut self, goal: &Term, is_patient: bool) -> Option<Fact> {
        let (relation, [a, b]) = goal.as_op()? else { return None };
        let is_closed = leaves(goal).iter().all(|leaf| !leaf.has_variables());
        let limit = if has_inverse(goal) {
            MAX_INVERSE_PRECISION
        } else if is_closed {
            MAX_PRECISION
        } else {
            MAX_BOX_PRECISION
        };
        let mut precision = 64;
        loop {
            if let Some(fact) = self.enclosed(goal, precision) {
                return Some(fact);
            }
            let is_tie = relation == Op::Equal && a != b;
            if !is_patient || is_tie || precision >= limit || !self.work.has_more() {
                return None;
            }
            match self.interval(a, precision).zip(self.interval(b, precision)) {
                Some((left, right)) if !is_near_miss(&left, &right, is_closed) => return None,
                None if !is_closed => return None,
                _ => precision *= 4,
            }
        }
    }

    /// `0 <= term` or `0 < term`, by interval arithmetic.
    pub(super) fn sign_by_enclosure(&mut self, term: &Term, is_strict: bool) -> Option<Fact> {
        let (goal, is_closed) = (Term::from(0).with(order(is_strict), term), is_numeric(term));
        if is_closed { self.aside(|prover| prover.by_enclosure(&goal, true)) } else { self.by_enclosure(&goal, false) }
    }
}

/// Whether `left <= right` might come out at a higher precision.
fn is_near_miss(left: &Interval, right: &Interval, is_closed: bool) -> bool {
    if is_closed {
        return !right.sub(left).is_negative();
    }
    let Some((high, low)) = left.upper().zip(right.lower()) else { return false };
    let margin = Rational::HALF.checked_pow(i64::from(left.precision() / 2)).unwrap_or_default();
    &high - &low <= high.abs().max(low.abs()) * margin
}

fn cost(term: &Term, precision: u32) -> usize {
    let words = (precision / 64) as usize;
    let inverses = 200 * words * subterms(term, is_inverse).len();
    4 + term.size() as usize * (1 + words * words / 64) + inverses + super::arrays::cost(term, precision)
}

fn is_inverse(term: &Term) -> bool {
    term.as_op().is_some_and(|(op, _)| (Op::KlUpper..=Op::NormalQuantile).contains(&op) && op != Op::NormalCdf)
}

pub fn has_inverse(term: &Term) -> bool {
    super::shape::any_part(term, &is_inverse)
}
