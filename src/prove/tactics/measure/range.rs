//! An average lies within the range of what it averages.

use super::linearity::average_bound;
use crate::kernel::{Fact, Term};
use crate::prove::context::Context;
use crate::prove::tactics::algebra::{numeric_end, symbolic_end};

pub fn average_range(context: &mut Context, mean: &Term) -> Option<Vec<Fact>> {
    let mut facts = Vec::new();
    for is_lower in [true, false] {
        facts.extend(average_bound(context, mean, &|inner, integrand| numeric_end(inner, integrand, is_lower)));
        facts.extend(average_bound(context, mean, &|inner, integrand| symbolic_end(inner, integrand, is_lower)));
    }
    Some(facts)
}
