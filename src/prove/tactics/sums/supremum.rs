//! Suprema and maxima: when one is finite, what it is at least, and what it is at most.

use super::termwise::for_each_index;
use crate::kernel::{Fact, Head, Op, Sort, Term, Variable};
use crate::prove::context::{Context, Limits, MODERATE, QUICK, THOROUGH};
use crate::prove::refusal::Refusable;
use crate::prove::shape::{
    Curve, Sides, distinct, have_same_frame, is_sum, is_supremum, leaves, linear_in, negated, once, quotient,
    values_for,
};
use crate::prove::steps::{
    antisymmetry, combine, detach, find_sign, if_rule_fits, meet_conditions, prove_conditions, restate,
    simplified_statement, specialize,
};
use crate::prove::tactics::algebra::{extreme, numeric_end};
use crate::prove::tactics::calculus::stationary_anchors;

/// A longer maximum is not written out.
const MAX_WRITTEN_VALUES: i64 = 64;
/// What showing that a function is greatest at one point may spend.
const PEAK_ALLOWANCE: u64 = 60_000;

/// Some values that the binder's variable may take, if they can be shown to lie in its range.
fn likely_members(supremum: &Term) -> Vec<Term> {
    match (supremum.operands(), supremum.open_fresh()) {
        ([low, high], _) => vec![low.clone(), high.clone(), (low + high) / 2],
        ([end], _) => vec![end.clone(), end + 1, end - 1],
        (_, fresh) => fresh.map(|(x, _)| Term::from(&x)).into_iter().collect(),
    }
}

fn member_of(context: &mut Context, supremum: &Term) -> Option<Term> {
    let is_member =
        |value: &Term| supremum.index_range(value).is_none_or(|range| context.establish(&range, QUICK).is_some());
    likely_members(supremum).into_iter().find(is_member)
}

/// `supremum <= bound`, where the search bounds the body by a term that is free of the variable.
fn least_bound(
    context: &mut Context,
    supremum: &Term,
    search: impl FnOnce(&mut Context, &Variable, &Term) -> Option<Fact>,
) -> Option<Fact> {
    let (member, (x, value)) = (member_of(context, supremum)?, supremum.open_fresh()?);
    let (each, all) = for_each_index(context, supremum, &x, |inner| {
        let each = search(inner, &x, &value)?;
        restate(inner, &each, &value.at_most(each.right()))
    })?;
    meet_conditions(context, Fact::supremum_least(supremum, each.right(), &member), &[&all])
}

/// A comparison of a term with a literal, or else with a term that is free of the variable.
fn constant_end(context: &mut Context, x: &Variable, term: &Term, is_lower: bool) -> Option<Fact> {
    context.defined_at(term, MODERATE)?;
    numeric_end(context, term, is_lower).or_else(|| extreme(context, term, is_lower, &|end| !end.mentions(x)))
}

/// A fact that shows a supremum to be finite.
pub fn finite_supremum(context: &mut Context, supremum: &Term, limits: Limits) -> Option<Fact> {
    match supremum.domain() {
        Some(domain) => context.establish(&domain, limits),
        None => written_out_maximum(context, supremum)
            .or_else(|| least_bound(context, supremum, |inner, x, value| constant_end(inner, x, value, false)))
            .or_else(|| at_stationary_point(context, supremum))
            .or_else(|| below_known_supremum(context, supremum, limits)),
    }
}

/// The body is at most the sum of 1 and the sizes of some finite suprema over the same range.
fn below_known_supremum(context: &mut Context, supremum: &Term, limits: Limits) -> Option<Fact> {
    let stated = context.gather(|scope| &scope.known.comparisons);
    let known = distinct(
        stated.iter().flat_map(|(fact, _)| leaves(fact.statement())).filter(|leaf| have_same_frame(leaf, supremum)),
    );
    if known.is_empty() {
        return None;
    }
    let above = known
        .iter()
        .map(|other| meet_conditions(context, Fact::supremum_above(other), &[]))
        .collect::<Option<Vec<_>>>()?;
    least_bound(context, supremum, |inner, x, value| {
        for each in &above {
            let instance = specialize(inner, each, &x.into())?;
            inner.learn(&instance, true);
        }
        inner.defined_at(value, limits)?;
        extreme(inner, value, false, &|end| !end.mentions(x))
    })
}

pub fn written_out_maximum(context: &mut Context, maximum: &Term) -> Option<Fact> {
    let is_long = match maximum.operands() {
        [first, last] => (last - first).as_number().is_none_or(|count| *count >= MAX_WRITTEN_VALUES.into()),
        _ => false,
    };
    (!is_long).then(|| if_rule_fits(context, Fact::maximum_written_out(maximum), &[]))?
}

/// A supremum is at most a constant bound on its body, and at least one of its values.
pub fn supremum_range(context: &mut Context, supremum: &Term) -> Option<Vec<Fact>> {
    let upper = least_bound(context, supremum, |inner, x, value| constant_end(inner, x, value, false));
    let lower = member_of(context, supremum).and_then(|member| {
        let above = meet_conditions(context, Fact::supremum_above(supremum), &[])?;
        let instance = specialize(context, &above, &member)?;
        let Some(x) = member.as_variable().filter(|_| supremum.operands().is_empty()) else {
            return detach(context, &instance);
        };
        context.with_variable(x, &[], |inner| {
            let end = constant_end(inner, x, instance.left(), true)?;
            combine(inner, &end.left().at_most(supremum), &[once(&end), once(&instance)])
        })
    });
    Some(upper.into_iter().chain(lower).collect())
}

/// That a supremum, or a sum of nonnegative terms, is at least its value at each of the places that is in its range.
pub fn values_at(context: &mut Context, whole: &Term, places: &[Term]) -> Vec<Fact> {
    let Head::Binder(_, sort, _) = whole.head() else { return Vec::new() };
    let places: Vec<&Term> = places.iter().filter(|place| place.sort() == sort).collect();
    let rule = if is_sum(whole) { Fact::sum_above_terms } else { Fact::supremum_above };
    let Some(each) = (!places.is_empty()).then(|| meet_conditions(context, rule(whole), &[])).flatten() else {
        return Vec::new();
    };
    let mut at = |place: &Term| {
        let instance = specialize(context, &each, place)?;
        if whole.operands().is_empty() { Some(instance) } else { detach(context, &instance) }
    };
    places.into_iter().filter_map(&mut at).collect()
}

/// `values_at` the points in scope and the places that the goal suggests, for each supremum and sum that bears on it.
pub fn values_below(context: &mut Context, goal: &Term) -> Vec<Fact> {
    let simple = simplified_statement(context, goal).unwrap_or_else(|| goal.clone());
    let cited: Vec<Term> = context
        .bounds()
        .into_iter()
        .filter(|bound| bound.is_cited)
        .map(|bound| bound.fact.statement().clone())
        .collect();
    // An equation may have hidden the very place that is wanted.
    let hidden = context.gather(|scope| &scope.rewrites).into_iter().map(|rewrite| rewrite.statement().clone());
    let target = Term::op(Op::And, hidden.chain(cited.clone()).chain([simple.clone()]).collect());
    let mut found = Vec::new();
    for whole in distinct(cited.iter().chain([&simple]).flat_map(leaves)) {
        let is_symbolic_sum = is_sum(&whole) && whole.has_variables() && !whole.has_entries();
        let Some((x, value)) = whole.open_fresh().filter(|_| is_supremum(&whole) || is_symbolic_sum) else { continue };
        let mut places = values_for(&value.defined().forall(&x), &target, true);
        places.extend(context.gather(|scope| &scope.points));
        if is_supremum(&whole) && !whole.operands().is_empty() {
            places.extend(likely_members(&whole));
        }
        found.extend(values_at(context, &whole, &distinct(places)));
    }
    found
}

/// Where the goal bounds a supremum from above, the bound is proved of each value.
pub fn by_each_value(context: &mut Context, goal: &Term, limits: Limits) -> Option<Fact> {
    let (relation, gap) = simplified_statement(context, goal)?.gap()?;
    let suprema = leaves(&gap.to_term()).into_iter().rev().filter(|leaf| is_supremum(leaf) && relation == Op::AtMost);
    for supremum in suprema {
        let Some((slope, rest)) = linear_in(gap.numerator(), &supremum) else { continue };
        if find_sign(context, &gap.with_numerator(slope.clone()), true, QUICK).is_none_or(|sign| sign.is_positive) {
            continue;
        }
        let end = negated(&quotient(&rest, &slope)?).to_term();
        let bound = least_bound(context, &supremum, |inner, _, value| inner.establish(&value.at_most(&end), limits));
        if let Some(bound) = bound {
            return context.supposing(&[&bound], |inner| inner.by_form(goal, limits));
        }
    }
    None
}

/// A maximum over finitely many integers is its value at one of them.
pub fn by_attainment(context: &mut Context, goal: &Term, limits: Limits) -> Option<Fact> {
    let simple = simplified_statement(context, goal)?;
    let is_finite = |leaf: &Term| is_supremum(leaf) && leaf.domain().is_some();
    let maximum = leaves(&simple).into_iter().rfind(is_finite)?;
    let (j, value) = maximum.open_fresh()?;
    let (range, attained) = (maximum.index_range(&Term::from(&j))?, maximum.equals(&value));
    let given = [Fact::assume(&range).expected()?, Fact::assume(&attained).expected()?];
    let at_value = simple.replace(&[(maximum.clone(), value)]);
    let case = context.supposing(&[&given[0]], |inner| inner.establish(&at_value, limits))?;
    let case = case.rewrite(&[&given[1]], &simple).expected()?;
    let each = case.discharge(&attained).expected()?.discharge(&range).expected()?.generalize(&j).attempted()?;
    let proof = meet_conditions(context, Fact::maximum_attained(&maximum, &simple), &[&each])?;
    context.supposing(&[&proof], |inner| inner.by_form(goal, limits))
}

/// `supremum = its value at a point where the slope vanishes`, if no other value is greater.
pub fn at_stationary_point(context: &mut Context, supremum: &Term) -> Option<Fact> {
    let (x, value) = supremum.open_fresh().filter(|(x, _)| *x.sort() == Sort::Number && supremum.domain().is_none())?;
    let range: Vec<Fact> =
        supremum.index_range(&Term::from(&x)).and_then(|range| Fact::assume(&range).expected()).into_iter().collect();
    let curve = Curve::new(&value, &Term::from(&x))?;
    let places = context.with_variable(&x, &range, |inner| stationary_anchors(inner, &curve));
    places.iter().filter(|place| !place.mentions(&x)).find_map(|place| {
        let peak = value.at(&x, place);
        let rule = Fact::supremum_least(supremum, &peak, place).expected()?;
        let upper = context.stage(PEAK_ALLOWANCE, |context| prove_conditions(context, &rule, &[], THOROUGH))?;
        context.note(&upper);
        let above = meet_conditions(context, Fact::supremum_above(supremum), &[])?;
        let instance = specialize(context, &above, place)?;
        let lower = if range.is_empty() { instance } else { detach(context, &instance)? };
        antisymmetry(context, &upper, &lower)
    })
}
