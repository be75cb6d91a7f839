//! Expectations over two independent draws.

use super::size::separable_size;
use super::whole::is_always_left_whole;
use crate::kernel::{Fact, Op, Term};
use crate::prove::context::{Context, DEEP, Limits};
use crate::prove::refusal::Refusable;
use crate::prove::shape::Sides;
use crate::prove::steps::{close_almost, prove_conditions, under_distribution};

/// A fact that shows an expectation under `Q * R` to be finite, from the averages under `Q` and under `R`.
pub fn finite_product_mean(context: &mut Context, mean: &Term, limits: Limits) -> Option<Fact> {
    let [q, r] = mean.operands().first().filter(|_| !is_always_left_whole(mean))?.under(Op::Product)? else {
        return None;
    };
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
