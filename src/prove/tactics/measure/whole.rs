//! The means that are not opened up into their factors or points, because there are too many.

use crate::kernel::{Head, Op, Term};
use crate::prove::context::Context;
use crate::prove::shape::any_part;

const MAX_OPENED_FACTORS: usize = 4;
pub const MAX_OPENED_POINTS: usize = 300;
/// A mean over more listed points than this is opened only if something is said of one of them.
pub const MAX_FREELY_OPENED: usize = 32;

fn factor_count(distribution: &Term) -> usize {
    distribution.under(Op::Product).map_or(1, |parts| parts.iter().map(factor_count).sum())
}

/// How many masses are written out.
pub fn listed_count(distribution: &Term) -> usize {
    if matches!(distribution.head(), Head::Masses(_)) { distribution.arguments().len() } else { 0 }
}

fn is_left_beyond(points: usize, mean: &Term) -> bool {
    let Some((over, body)) = mean.operands().first().zip(mean.arguments().last()) else { return false };
    let looks_inside = |part: &Term| matches!(part.as_op(), Some((Op::First | Op::Second | Op::Mass, _)));
    (listed_count(over) > points || factor_count(over) > MAX_OPENED_FACTORS) && !any_part(body, &looks_inside)
}

pub fn is_always_left_whole(mean: &Term) -> bool {
    is_left_beyond(MAX_OPENED_POINTS, mean)
}

pub fn is_left_whole(context: &Context, mean: &Term) -> bool {
    let has_point = |term: &Term| any_part(term, &|part| matches!(part.head(), Head::Point(..)));
    let mut given = context.chain().flat_map(|scope| &scope.known.given).map(|fact| fact.statement()).chain([mean]);
    is_always_left_whole(mean) || is_left_beyond(MAX_FREELY_OPENED, mean) && !given.any(has_point)
}
