//! Sums, products and comparisons that run over arrays. They are evaluated, and not taken apart.

use super::termwise::termwise;
use crate::kernel::{Fact, Op, Sort, Term, Variable};
use crate::number::FLOAT_BITS;
use crate::prove::context::{Context, QUICK};
use crate::prove::numeric::{entries_cost, interval};
use crate::prove::refusal::Refusable;
use crate::prove::shape::{Sides, any_part, sorted};
use crate::prove::steps::{detach, if_rule_fits, meet_conditions, rewrite_parts, specialize};

/// How many suspect indices are looked at more closely.
pub const MAX_SUSPECTS: usize = 6;

pub fn rewrite_array_sum(context: &mut Context, sum: &Term) -> Option<Fact> {
    let is_opaque = |part: &Term| !part.stands_alone() && *part.sort() != Sort::Number;
    match any_part(sum, &is_opaque) {
        true => termwise(context, sum, &|inner, term| closed_or_simple(inner, term)),
        false => rewrite_constants(context, sum),
    }
}

/// A count over arrays is the one integer in its enclosure.
pub fn whole_total(context: &mut Context, total: &Term) -> Option<Fact> {
    let range = (total.is_whole() && !total.has_variables()).then(|| interval(context, total, FLOAT_BITS))??;
    let value = range.lower().filter(|value| Some(value) == range.upper().as_ref())?;
    Fact::enclose(&total.equals(value), &[], FLOAT_BITS).expected()
}

fn closed_or_simple(context: &mut Context, term: &Term) -> Option<Fact> {
    relative_entropy_in_closed_form(context, term).or_else(|| context.simplify(term))
}

/// The value of a `KL` between normal distributions, or between indexed products.
pub fn relative_entropy_in_closed_form(context: &mut Context, divergence: &Term) -> Option<Fact> {
    let Ok(rule) = Fact::power_relative_entropy(divergence) else {
        return if_rule_fits(context, Fact::normal_relative_entropy(divergence), &[]);
    };
    // A factor that was hard to show defined is not shown so again.
    let factors = divergence.operands().iter().map(|product| meet_conditions(context, Fact::in_domain(product), &[]));
    let factors = factors.collect::<Option<Vec<_>>>()?;
    let closed = termwise(context, rule.right(), &|inner, term| {
        let index = Term::from(&inner.scope().variable.clone()?);
        for each in &factors {
            let instance = specialize(inner, each, &index)?;
            let defined = detach(inner, &instance)?;
            inner.learn(&defined, false);
        }
        closed_or_simple(inner, term)
    })?;
    rule.given(&[&Fact::defined(rule.right(), &[&closed]).expected()?]).expected()?.then(&closed)
}

/// Simplifies the parts of a sum or product that are the same at every index.
pub fn rewrite_constants(context: &mut Context, whole: &Term) -> Option<Fact> {
    let mut constants = Vec::new();
    whole.arguments().last()?.visit(&mut |part| {
        constants.extend(part.stands_alone().then(|| part.clone()));
        !part.stands_alone()
    });
    rewrite_parts(context, whole, &sorted(constants))
}

fn literal_range(context: &mut Context, index: &Variable) -> Option<(i64, i64)> {
    let range = interval(context, &index.into(), FLOAT_BITS)?;
    range.lower()?.ceil().to_i64().zip(range.upper()?.floor().to_i64())
}

/// A comparison of entries whose one variable is their index.
pub fn at_each_index(context: &mut Context, goal: &Term) -> Option<Fact> {
    let [index] = &goal.has_entries().then(|| goal.variables())?[..] else { return None };
    let range = literal_range(context, index)?;
    context.work.spend(entries_cost(range))?;
    let each = meet_conditions(context, Fact::each_index(index, range, goal), &[])?;
    let instance = specialize(context, &each, &index.into())?;
    detach(context, &instance)
}

/// The first indices at which a statement about entries is false.
pub fn failing_indices(context: &mut Context, statement: &Term, index: &Variable) -> Vec<i64> {
    let Some(range) = literal_range(context, index) else { return Vec::new() };
    let comparisons = match statement.as_op() {
        Some((Op::And, parts)) => return parts.iter().flat_map(|part| failing_indices(context, part, index)).collect(),
        Some((Op::Equal, [a, b])) => vec![a.at_most(b), b.at_most(a)],
        _ => vec![statement.clone()],
    };
    let mut failing = Vec::new();
    for comparison in comparisons {
        let suspects = comparison.doubtful_indices(index, range, 1_000).unwrap_or_default().into_iter();
        let is_false = |k: &i64| context.establish(&comparison.at(index, &(*k).into()), QUICK).is_none();
        failing.extend(suspects.filter(is_false).take(MAX_SUSPECTS));
    }
    failing
}
