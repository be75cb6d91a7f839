//! Simplifying sizes, draws and runs, down to those of a sample variable.

use crate::kernel::{Fact, Op, Term};
use crate::prove::context::Context;
use crate::prove::shape::{Sides, conjuncts, ends_in_step};
use crate::prove::steps::{detach, meet_conditions, size_of};

pub fn rewrite_part(context: &mut Context, part: &Term) -> Option<Fact> {
    match part.as_op()? {
        (Op::Size, [sample]) if sample.as_variable().is_some() => size_of(context, sample.as_variable()?),
        (op, operands) => {
            let rows = conjuncts(&meet_conditions(context, Fact::part_value(part), &[])?);
            // A splice can be unfolded without end, and is so only to meet a shorter one.
            let unfolds = operands.get(1).filter(|k| op == Op::Splice && !ends_in_step(k)).map(|k| k.at_least(1));
            let is_wanted = |row: &&Fact| Some(row.left()) != unfolds.as_ref();
            rows.iter().filter(is_wanted).find_map(|row| detach(context, row))
        }
    }
}
