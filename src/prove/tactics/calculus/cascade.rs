//! The derivative cascade: the sign of a function from that of its derivative, and so on.

use super::anchors::{cut_point, plain_anchors, range_ends, stationary_anchors};
use super::growth::grow_from_anchor;
use crate::kernel::{Fact, Fraction, Op, Polynomial, Term, is_radicand};
use crate::prove::context::{Context, Limits, MODERATE, Reach};
use crate::prove::numeric::{estimates, looks_negative_somewhere};
use crate::prove::refusal::Refusable;
use crate::prove::shape::{
    Curve, any_part, atoms, contains, in_powers_of, is_exp, is_leaf, leaves, linear_in, product, quotient,
    sign_statement, sorted,
};
use crate::prove::steps::{
    combine, dichotomy, factorize, find_sign, meet_conditions, prove_ordered, simplest_form, simplified_statement,
};
use crate::prove::tactics::SignGoal;
use crate::prove::tactics::logic::in_each_case;

/// From the sign of the derivative along one leaf, of the polynomial or of one of its isolated forms.
pub fn by_derivative(context: &mut Context, SignGoal { polynomial, goal }: &SignGoal, limits: Limits) -> Option<Fact> {
    let (is_strict, forms, mut curves) =
        (goal.under(Op::Less).is_some(), isolated_forms(context, polynomial), Vec::new());
    for (value, divisor) in &forms {
        let term = value.to_term();
        curves.extend(leaves(&term).iter().filter_map(|leaf| Some((Curve::new(&term, leaf)?, divisor.as_ref()))));
    }
    let limits = limits.after_derivative()?;
    let (fact, divisor) = by_anchor(context, &curves, is_strict, limits, false)
        .or_else(|| by_anchor(context, &curves, is_strict, limits, true))
        .or_else(|| {
            curves
                .iter()
                .find_map(|(curve, divisor)| Some((by_concavity(context, curve, is_strict, limits)?, *divisor)))
        })?;
    let gaps: Vec<_> = [&fact].into_iter().chain(divisor).map(|fact| (fact, 1)).collect();
    combine(context, goal, &[product(&gaps)])
}

/// What one derivative gets rid of: a logarithm, or a leaf that is otherwise only in exponentials.
fn removable(polynomial: &Polynomial) -> Vec<(Term, Polynomial)> {
    let all = atoms(polynomial);
    let coefficient = |atom: &Term| {
        let is_log = atom.under(Op::Log).is_some() && atom.has_variables();
        let is_exponent = is_leaf(atom) && all.iter().any(|other| is_exp(other) && contains(other, atom));
        let mut powers = in_powers_of(polynomial, atom);
        let (_, slope) = powers.pop_last().filter(|_| is_log || is_exponent)?;
        let varies = leaves(atom).iter().any(|leaf| contains(&slope.to_term(), leaf));
        varies.then(|| (atom.clone(), slope))
    };
    all.iter().rev().filter_map(coefficient).take(2).collect()
}

/// The polynomial over the size of each removable atom's coefficient, with the fact that the size is positive.
/// The polynomial itself comes last.
fn isolated_forms(context: &mut Context, polynomial: &Polynomial) -> Vec<(Fraction, Option<Fact>)> {
    let divide = |(_, coefficient): (Term, Polynomial)| {
        let sign = context.outside_stages(|context| find_sign(context, &coefficient.clone().into(), true, MODERATE))?;
        Some((quotient(polynomial, &coefficient.scale(&sign.unit()))?, Some(sign.fact)))
    };
    removable(polynomial).into_iter().filter_map(divide).chain([(polynomial.clone().into(), None)]).collect()
}

pub fn by_sign_of_coefficient(
    context: &mut Context,
    SignGoal { polynomial, goal }: &SignGoal,
    limits: Limits,
) -> Option<Fact> {
    let (_, coefficient) = removable(polynomial).into_iter().next()?;
    let (_, factors) = factorize(context, &coefficient.into())?;
    let (factor, _) = factors.iter().find(|(factor, _)| {
        context.outside_stages(|context| find_sign(context, &factor.clone().into(), true, MODERATE)).is_none()
    })?;
    let either = meet_conditions(context, Fact::trichotomy(&factor.to_term(), &0.into()), &[])?;
    in_each_case(context, &either, goal, &mut |inner| {
        prove_ordered(inner, &0.into(), &polynomial.to_term(), goal.under(Op::Less).is_some(), limits)
    })
}

/// First from the plain anchors at which the function vanishes; with `is_wider`, from all the others.
fn by_anchor<'f>(
    context: &mut Context,
    curves: &[(Curve, Option<&'f Fact>)],
    is_strict: bool,
    limits: Limits,
    is_wider: bool,
) -> Option<(Fact, Option<&'f Fact>)> {
    let mut plans = Vec::new();
    for (curve, divisor) in curves {
        let (plain, mut complexity) = (plain_anchors(context, curve), None);
        let is_sole = |context: &mut Context, anchor: &Term| {
            !looks_negative_somewhere(context, &(&curve.slope * (&curve.leaf - anchor)), Reach::All)
        };
        let turns = is_wider
            && looks_negative_somewhere(context, &curve.slope, Reach::All)
            && looks_negative_somewhere(context, &-&curve.slope, Reach::All);
        let stationary = if turns { stationary_anchors(context, curve) } else { Vec::new() };
        for anchor in sorted([plain.clone(), stationary].concat()) {
            let values =
                if is_sole(context, &anchor) { estimates(context, &curve.at(&anchor), Reach::All) } else { continue };
            let is_first = plain.contains(&anchor) && !values.iter().any(|value| value.is_surely_positive());
            if is_first != is_wider
                && values.iter().all(|value| !value.value.is_nan() && !value.is_surely_negative())
                && let Some(start) = simplest_form(context, &curve.at(&anchor))
            {
                let length = *complexity.get_or_insert_with(|| cascade_length(context, curve));
                plans.push((2 * start.size() + length, curve, *divisor, anchor));
            }
        }
    }
    plans.sort_by_key(|(rank, ..)| *rank);
    plans.iter().take(4).find_map(|(_, curve, divisor, anchor)| {
        let share = context.work.left() / 3 * 2;
        Some((
            context.share(share, |context| grow_from_anchor(context, curve, anchor, is_strict, false, limits))?,
            *divisor,
        ))
    })
}

/// How far the cascade is likely to be from its end, along this leaf.
fn cascade_length(context: &mut Context, curve: &Curve) -> u32 {
    let top = |term: &Term| term.fraction().map_or(term.clone(), |fraction| fraction.numerator().to_term());
    let first = top(&curve.slope);
    context.work.spend(curve.slope.size() as usize + first.size() as usize * 2);
    let second = Curve::new(&first, &curve.leaf).map_or(0.into(), |second| top(&second.slope));
    // Algebra takes over once the leaf occurs in one way only: bare, or in exponentials, or under one root.
    let mixture = |term: &Term| {
        let holders = term.fraction().map(|fraction| atoms(fraction.numerator())).unwrap_or_default();
        let (exps, others): (Vec<_>, Vec<_>) =
            holders.into_iter().filter(|atom| contains(atom, &curve.leaf)).partition(is_exp);
        (others.len() + exps.len().min(1)).saturating_sub(1) as u32
    };
    100 * mixture(&first) + 50 * mixture(&second) + first.size() + second.size() / 2
}

/// A concave function lies above the lower of its two ends: it rises from whichever its slope points away from.
fn by_concavity(context: &mut Context, curve: &Curve, is_strict: bool, limits: Limits) -> Option<Fact> {
    let [lows, highs] = range_ends(context, &curve.leaf);
    let mut is_good = |end: &Term| {
        estimates(context, &curve.at(end), Reach::All)
            .iter()
            .all(|value| value.value.is_finite() && !value.is_surely_negative())
    };
    let ends = [lows.into_iter().find(&mut is_good)?, highs.into_iter().find(&mut is_good)?];
    let bend = Curve::new(&curve.slope.normal(), &curve.leaf)?.slope;
    if looks_negative_somewhere(context, &-&bend, Reach::All) {
        return None;
    }
    let either = dichotomy(context, &curve.slope.at_least(0))?;
    let (goal, mut ends) = (sign_statement(curve.at(&curve.leaf), is_strict), ends.iter());
    let mut branch = |case: &Term| {
        let end = ends.next()?;
        context.supposing(&[&Fact::assume(case).expected()?], |inner| {
            grow_from_anchor(inner, curve, end, is_strict, true, limits)
        })
    };
    either.cases(&goal, &either.statement().arguments().iter().map(&mut branch).collect::<Option<Vec<_>>>()?).expected()
}

/// Cuts the range of a leaf where the function stops being monotone, and takes each part on its own.
pub fn by_cutting(context: &mut Context, SignGoal { polynomial, goal }: &SignGoal, limits: Limits) -> Option<Fact> {
    let term = isolated_forms(context, polynomial).first()?.0.to_term();
    let (all, value) = (leaves(&term), Fraction::from(polynomial.clone()));
    if all.len() > 2 || limits.derivatives <= 2 {
        return None;
    }
    let cut = all.iter().find_map(|leaf| Some(leaf.at_most(cut_point(context, &Curve::new(&term, leaf)?)?)))?;
    let either = dichotomy(context, &cut)?;
    in_each_case(context, &either, goal, &mut |inner| inner.nonnegative(&value, goal.under(Op::Less).is_some(), limits))
}

/// Whether the goal is an inequality in some variables, met outside the cascade.
pub fn suits_calculus(context: &mut Context, goal: &Term, limits: Limits) -> bool {
    let gap = simplified_statement(context, goal).and_then(|simple| simple.gap());
    limits.derivatives == 0 && gap.is_some_and(|(relation, gap)| relation != Op::Equal && gap.to_term().has_variables())
}

/// No number of derivatives gets rid of `exp(x^2)`.
pub fn has_steep_exponential(SignGoal { polynomial, .. }: &SignGoal) -> bool {
    let is_steep = |atom: &Term| {
        let exponent = atom.under(Op::Exp).and_then(|operands| operands.first()?.fraction());
        exponent.is_some_and(|exponent| leaves(atom).iter().any(|leaf| linear_in(exponent.numerator(), leaf).is_none()))
    };
    atoms(polynomial).iter().any(is_steep)
}

pub fn has_root_of_logarithms(SignGoal { polynomial, .. }: &SignGoal) -> bool {
    let is_transcendental = |part: &Term| part.has_variables() && (is_exp(part) || part.under(Op::Log).is_some());
    atoms(polynomial).iter().any(|atom| is_radicand(atom) && any_part(atom, &is_transcendental))
}
