//! An anchor at infinity: a function that falls toward the limit 0 is nonnegative.

use super::change::at_value;
use super::growth::grow_from_start;
use crate::kernel::{Fact, Fraction, Op, Sort, Term, Variable};
use crate::prove::context::{Context, Limits, QUICK, Reach};
use crate::prove::numeric::looks_negative_somewhere;
use crate::prove::refusal::Refusable;
use crate::prove::shape::{Curve, absurd, any_part, atoms, leaves, linear_in, once, product, quotient, sign_statement};
use crate::prove::steps::{by_refuting, combine, find_sign};
use crate::prove::tactics::algebra::through_gap;

/// The function must be above `-1 / abs(x)` only from here on.
const FAR: i64 = 16;

const SLOPE_DERIVATIVES: u32 = 4;

/// For a bound on a normal tail, which one derivative gets rid of.
pub fn by_limit_at_infinity(context: &mut Context, goal: &Term, limits: Limits) -> Option<Fact> {
    if goal.under(Op::AtMost).is_none() || context.chain().any(|scope| scope.reciprocal.is_some()) {
        return None;
    }
    through_gap(context, goal, |context, gap, _| {
        let tail = atoms(gap.numerator()).into_iter().find(|atom| atom.under(Op::NormalCdf).is_some())?;
        let (slope, _) = linear_in(gap.numerator(), &tail)?;
        let size = find_sign(context, &gap.with_numerator(slope.clone()), true, QUICK)?;
        let isolated = quotient(gap.numerator(), &slope.scale(&size.unit()))?;
        let sign = leaves(&tail).iter().find_map(|leaf| {
            [1, -1].into_iter().find_map(|direction| falls_to_zero(context, &isolated, &tail, leaf, direction, limits))
        })?;
        combine(context, &sign_statement(gap.to_term(), false), &[product(&[(&sign, 1), (&size.fact, 1)])])
    })
}

/// Shows `f(x) >= f(w) >= -1 / abs(w)` for every `w` far beyond `x`. A negative `f(x)` would fail that at some `w`.
fn falls_to_zero(
    context: &mut Context,
    value: &Fraction,
    tail: &Term,
    leaf: &Term,
    direction: i64,
    limits: Limits,
) -> Option<Fact> {
    let (term, far) = (value.to_term(), Variable::new("far", Sort::Number));
    let distance = Term::from(&far);
    let curve = Curve::new(&(&term + distance.pow(-1)), leaf)?;
    if looks_negative_somewhere(context, &(Curve::new(&term, leaf)?.slope * -direction), Reach::All) {
        return None;
    }
    let anchor = (&distance * direction).normal();
    let is_far = Fact::assume(&distance.at_least(FAR)).expected()?;
    let is_beyond = Fact::assume(&distance.above(leaf * direction)).expected()?;
    let near = context.supposing(&[], |inner| {
        inner.scope().reciprocal = Some(distance.clone());
        inner.learn(&is_far, false);
        let tail = tail.replace(&[(leaf.clone(), anchor.clone())]);
        let start = far_out(inner, &curve.at(&anchor), &tail, &distance, limits)?;
        inner.learn(&is_beyond, false);
        grow_from_start(inner, &curve, &anchor, &start, false, false, limits.with_derivatives(SLOPE_DERIVATIVES))
    })?;
    by_refuting(context, &sign_statement(term.clone(), false), |context, negative| {
        context.supposing(&[negative], |inner| {
            let least = leaf.abs() + FAR;
            let reach = Term::from(-1) / &term;
            let is_positive = combine(inner, &reach.above(0), &[product(&[(negative, -1)])])?;
            let is_large = inner.establish(&least.at_least(FAR), QUICK)?;
            let passes = inner.establish(&least.above(leaf * direction), QUICK)?;
            let place = &least + &reach;
            for (fact, condition) in [(&is_large, &is_far), (&passes, &is_beyond)] {
                let met = combine(inner, &condition.statement().at(&far, &place), &[once(fact), once(&is_positive)])?;
                inner.scope().memo.proved.insert(met.statement().clone(), met);
            }
            let instance = at_value(inner, &near, &far, &place)?;
            let [least, place] = [(&least, None), (&place, Some(&is_positive))].map(|(term, more)| {
                let summands: Vec<_> = [&is_large].into_iter().chain(more).map(once).collect();
                combine(inner, &term.above(0), &summands)
            });
            absurd(&[product(&[(&instance, 1), (&place?, 1)]), product(&[(&least?, 1), (negative, 1)])])
        })
    })
}

/// The sign of `f(w) + 1 / w`, in two parts: the tail, which lies between 0 and `1 / w`, and what has no tail.
fn far_out(context: &mut Context, value: &Term, chance: &Term, distance: &Term, limits: Limits) -> Option<Fact> {
    let is_upper = looks_negative_somewhere(context, &(chance.arguments().first()? * -1), Reach::All);
    let tail = if is_upper { Term::from(1) - chance } else { chance.clone() };
    let is_tail_free = |rest: &Term| !any_part(&rest.normal(), &|part| part.under(Op::NormalCdf).is_some());
    let part = [distance.pow(-1) - &tail, tail].into_iter().find(|part| is_tail_free(&(value - part)))?;
    let first = context.establish(&part.at_least(0), limits)?;
    let rest = context.establish(&(value - part).at_least(0), limits)?;
    combine(context, &sign_statement(value.clone(), false), &[once(&first), once(&rest)])
}
