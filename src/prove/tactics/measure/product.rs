//! Expectations over two independent draws.

use super::size::separable_size;
use crate::kernel::{Fact, Head, Op, Term};
use crate::prove::context::{Context, DEEP, Limits};
use crate::prove::refusal::Refusable;
use crate::prove::shape::{Sides, any_part};
use crate::prove::steps::{close_almost, prove_conditions, under_distribution};

/// Beyond so many factors or listed points, a mean of a function that nothing is known of is left whole.
const MAX_OPENED_FACTORS: usize = 4;
const MAX_OPENED_POINTS: usize = 300;

fn factor_count(distribution: &Term) -> usize {
    distribution.under(Op::Product).map_or(1, |parts| parts.iter().map(factor_count).sum())
}

pub fn is_left_whole(mean: &Term) -> bool {
    let Some((over, body)) = mean.operands().first().zip(mean.arguments().last()) else { return false };
    let is_long = matches!(over.head(), Head::Masses(_)) && over.arguments().len() > MAX_OPENED_POINTS;
    let looks_inside = |part: &Term| matches!(part.as_op(), Some((Op::First | Op::Second | Op::Mass, _)));
    (is_long || factor_count(over) > MAX_OPENED_FACTORS) && !any_part(body, &looks_inside)
}

/// A fact that shows an expectation under `Q * R` to be finite, from the averages under `Q` and under `R`.
pub fn finite_product_mean(context: &mut Context, mean: &Term, limits: Limits) -> Option<Fact> {
    let [q, r] = mean.operands().first().filter(|_| !is_left_whole(mean))?.under(Op::Product)? else { return None };
    let outer = under_distribution(context, q, "a")?;
    let inner = context.within(outer.scope, |scope| under_distribution(scope, r, "b"))?;
    let integrand = mean.open(&Term::from(&outer.x).with(Op::Pair, &inner.x));
    let size = context.within(inner.scope, |scope| {
        scope.defined_at(&integrand, limits)?;
        separable_size(scope, &integrand, &outer.x, &inner.x)
    })?;
    let almost = context.within(outer.scope, |scope| close_almost(scope, inner.scope, &inner.x, &size))?;
    let almost = close_almost(context, outer.scope, &outer.x, &almost)?;
    let rule = Fact::product_integrable(mean, (&outer.x, &inner.x), size.right()).expected()?;
    prove_conditions(context, &rule, &[&almost], limits.at_most(DEEP))
}
