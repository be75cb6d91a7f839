//! Numeric ranges of terms, and what interval arithmetic proves from them.

use crate::kernel::{Encloser, Fact, Head, Monomial, Op, Term};
use crate::meter::{self, Task};
use crate::number::{FLOAT_BITS, Interval, MAX_PRECISION, Rational};
use crate::prove::context::Context;
use crate::prove::refusal::Refusable;
use crate::prove::shape::{
    Sides, has_inverse, is_expectation, is_inverse, is_leaf, is_numeric, linear_in, negated, once, order, quotient,
    refs, subterms, weighted,
};
use crate::prove::steps::combine;

/// The highest precision for a term that has variables.
const MAX_BOX_PRECISION: u32 = 4_096;

/// The same for one with an inverse of `kl` or of a tail, which is slow to enclose.
const MAX_INVERSE_PRECISION: u32 = 1_024;

/// The entries that hardware floats get through for one unit of work.
const ENTRIES_PER_UNIT: u64 = 50;

/// Comparisons with literals for the parts of a term.
pub fn ranges_within(context: &mut Context, term: &Term) -> Vec<Fact> {
    let is_atom = |part: &Term| {
        let is_arithmetic = matches!(part.head(), Head::Number(_) | Head::Op(Op::Add | Op::Multiply | Op::Power));
        is_leaf(part) || !is_arithmetic && part.has_variables() && part.sort().is_value() && *part == part.normal()
    };
    meter::charge(Task::Nodes(term.size()));
    let atoms = subterms(term, is_atom);
    atoms.iter().take_while(|_| !meter::has_run_out()).flat_map(|atom| range_of(context, atom)).collect()
}

fn range_of(context: &mut Context, atom: &Term) -> Vec<Fact> {
    context.update_bounds();
    let revision = context.revision();
    match context.scope().memo.ranges.get(atom) {
        Some((known, ranges)) if *known >= revision => return ranges.clone(),
        _ => {}
    }
    if let Some(outer) = context.outer_for(atom).filter(|_| atom.is_total()) {
        return context.within(outer, |outer| range_of(outer, atom));
    }
    let ranges = context.outside_stages(|context| find_range(context, atom));
    context.scope().memo.ranges.insert(atom.clone(), (revision, ranges.clone()));
    ranges
}

fn find_range(context: &mut Context, atom: &Term) -> Vec<Fact> {
    let is_direct = |fact: &Fact| {
        let is_literal = |side: &Term| side.as_number().is_some();
        fact.left() == atom && is_literal(fact.right()) || fact.right() == atom && is_literal(fact.left())
    };
    let mut given: Vec<Fact> = context.gather(|s| &s.known.comparisons).into_iter().map(|(fact, _)| fact).collect();
    given.extend(context.gather(|scope| &scope.rewrites));
    given.retain(is_direct);
    let mut bounds = context.bounds();
    if is_leaf(atom) && (atom.is_total() || context.occurrence(atom).is_some()) {
        given.extend(context.defined(atom).filter(|_| !atom.is_total()));
        bounds.extend(if is_expectation(atom) && *atom != atom.normal() { Vec::new() } else { context.lemmas(atom) });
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
        context.scope().memo.ranges.insert(atom.clone(), (u64::MAX, given.clone()));
        let Some((inverse, end)) = slope.as_constant().and_then(|k| Some((k.recip()?, quotient(&rest, &slope)?)))
        else {
            continue;
        };
        let end = negated(&end).to_term();
        let sides = [(inverse.is_positive(), inverse.abs()), (!inverse.is_positive(), -inverse.abs())];
        for (is_lower, weight) in sides.into_iter().take(if bound.fact.is_equation() { 2 } else { 1 }) {
            let found = literal_end(context, &end, is_lower).and_then(|(literal, reach)| {
                let goal = if is_lower { atom.at_least(literal) } else { atom.at_most(literal) };
                let summands = [Some(weighted(weight, &bound.fact)), reach.as_ref().map(once)];
                (!given.iter().any(|known| *known.statement() == goal))
                    .then(|| combine(context, &goal, &summands.into_iter().flatten().collect::<Vec<_>>()))?
            });
            given.extend(found);
        }
    }
    given
}

/// A literal below or above the term, with a proof unless it is the term itself.
pub fn literal_end(context: &mut Context, term: &Term, is_lower: bool) -> Option<(Term, Option<Fact>)> {
    if term.as_number().is_some() {
        return Some((term.clone(), None));
    }
    let range = interval(context, term, FLOAT_BITS)?;
    let end = if is_lower { range.lower() } else { range.upper() };
    let literal = Term::from(end.filter(|end| end.bits() < 400)?);
    let goal = if is_lower { term.at_least(&literal) } else { term.at_most(&literal) };
    Some((literal, Some(enclosed(context, &goal, FLOAT_BITS)?)))
}

pub fn interval(context: &mut Context, term: &Term, precision: u32) -> Option<Interval> {
    let mut encloser = Encloser::new(precision);
    ranges_within(context, term).iter().for_each(|range| encloser.learn(range.statement()));
    context.work.spend(enclosure_cost(term, precision));
    encloser.enclose(term)
}

pub fn enclosed(context: &mut Context, goal: &Term, precision: u32) -> Option<Fact> {
    let ranges = ranges_within(context, goal);
    context.work.spend(enclosure_cost(goal, precision));
    Fact::enclose(goal, &refs(&ranges), precision).attempted()
}

/// A comparison by interval arithmetic. If `is_patient`, the precision rises for as long as rounding may be
/// what stands in the way.
pub fn by_enclosure(context: &mut Context, goal: &Term, is_patient: bool) -> Option<Fact> {
    let (relation, [a, b]) = goal.as_op()? else { return None };
    let is_closed = is_numeric(goal);
    let limit = if has_inverse(goal) {
        MAX_INVERSE_PRECISION
    } else if is_closed {
        MAX_PRECISION
    } else {
        MAX_BOX_PRECISION
    };
    let mut precision = FLOAT_BITS;
    loop {
        if let Some(fact) = enclosed(context, goal, precision) {
            return Some(fact);
        }
        let is_tie = relation == Op::Equal && a != b;
        if !is_patient || is_tie || precision >= limit || !context.work.has_more() {
            return None;
        }
        match interval(context, a, precision).zip(interval(context, b, precision)) {
            Some((left, right)) if !is_near_miss(&left, &right, is_closed) => return None,
            None if !is_closed => return None,
            _ => precision = 4 * precision.max(u64::BITS),
        }
    }
}

/// `0 <= term` or `0 < term`, by interval arithmetic.
pub fn sign_by_enclosure(context: &mut Context, term: &Term, is_strict: bool) -> Option<Fact> {
    let (goal, is_closed) = (Term::from(0).with(order(is_strict), term), is_numeric(term));
    if is_closed {
        context.outside_stages(|context| by_enclosure(context, &goal, true))
    } else {
        by_enclosure(context, &goal, false)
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

fn enclosure_cost(term: &Term, precision: u32) -> usize {
    let words = (precision / 64) as usize;
    let inverses = 200 * words * subterms(term, is_inverse).len();
    4 + term.size() as usize * (1 + words * words / 64) + inverses + array_cost(term, precision)
}

/// The work of enclosing the term's sums over arrays. The kernel remembers those that have no variables.
fn array_cost(term: &Term, precision: u32) -> usize {
    let is_open = |part: &Term| part.runs_over_array() && part.without_origins().has_variables();
    let sums = if term.has_entries() { subterms(term, is_open) } else { Vec::new() };
    sums.iter().filter_map(Term::literal_ends).map(entries_cost).sum::<usize>() * if precision > 128 { 100 } else { 1 }
}

pub fn entries_cost((first, last): (i64, i64)) -> usize {
    (last.abs_diff(first) / ENTRIES_PER_UNIT) as usize
}
