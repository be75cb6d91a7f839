//! Suprema, and the terms of a sum.

use surebound::kernel::{Fact, Refusal::Shape};

use super::Recipe;

pub const RECIPES: &[Recipe] = &[
    ("sum_above_terms", |d| Fact::sum_above_terms(&d.sum(1))),
    ("supremum_above", |d| Fact::supremum_above(&d.supremum(1))),
    ("supremum_least", |d| Fact::supremum_least(&d.supremum(1), &d.number(1), &d.end())),
    ("maximum_attained", |d| {
        let maximum = d.supremum(1);
        let (x, value) = maximum.open_fresh().ok_or(Shape)?;
        let goal = match d.random.below(3) {
            0 => d.statement(1),
            1 => maximum.at_most(d.number(0)),
            _ => maximum.equals(value.at(&x, &d.term(x.sort(), 0))),
        };
        Fact::maximum_attained(&maximum, &goal)
    }),
    ("maximum_written_out", |d| Fact::maximum_written_out(&d.supremum(1))),
];
