//! Bounding a term by moving some of its parts to their ends, one operation at a time. It keeps its form.

use crate::kernel::{Fact, Op, Term};
use crate::prove::context::{Context, QUICK};
use crate::prove::shape::{Sides, contains, once, product};
use crate::prove::steps::{combine, meet_conditions};

/// The parts that move, and how far.
pub trait Ends {
    fn parts(&self) -> &[Term];

    /// `end <= part`, or `part <= end`.
    fn end(&mut self, context: &mut Context, part: &Term, is_lower: bool) -> Option<Fact>;
}

pub fn ordered(term: &Term, end: &Term, is_lower: bool) -> Term {
    if is_lower { end.at_most(term) } else { term.at_most(end) }
}

pub fn end_of(bound: &Fact, is_lower: bool) -> &Term {
    if is_lower { bound.left() } else { bound.right() }
}

pub fn has_any(term: &Term, parts: &[Term]) -> bool {
    parts.iter().any(|part| contains(term, part))
}

/// A bound on a term that has some of the parts. `None` unless it is seen to be monotone in each.
pub fn at_ends(context: &mut Context, term: &Term, is_lower: bool, ends: &mut dyn Ends) -> Option<Fact> {
    if ends.parts().contains(term) {
        return ends.end(context, term, is_lower);
    }
    let (op, mut operands, mut steps) = (term.as_op()?.0, term.arguments().to_vec(), Vec::new());
    for position in 0..operands.len() {
        if !has_any(&operands[position], ends.parts()) {
            continue;
        }
        let (rises, slope) = trend(context, op, &operands, position)?;
        let moved = context.nested(|context| at_ends(context, &operands[position], rises == is_lower, ends))?;
        steps.push(match (op, slope) {
            (_, Some(slope)) => product(&[(&moved, 1), (&slope, 1)]),
            (Op::Add | Op::Subtract | Op::Negate, _) => once(&moved),
            _ => {
                let law = Fact::monotone(op, &operands, position, moved.left(), moved.right(), false);
                once(&meet_conditions(context, law, &[&moved])?)
            }
        });
        operands[position] = end_of(&moved, rises == is_lower).clone();
    }
    combine(context, &ordered(term, &Term::op(op, operands), is_lower), &steps)
}

/// Whether the result rises with the operand. For a product, also the sign of what the operand is multiplied by.
fn trend(context: &mut Context, op: Op, operands: &[Term], position: usize) -> Option<(bool, Option<Fact>)> {
    match (op, position) {
        (Op::Add, _) | (Op::Subtract, 0) => Some((true, None)),
        (Op::Subtract | Op::Negate, _) => Some((false, None)),
        (Op::Multiply, _) | (Op::Divide, 0) => {
            let slope = Term::op(op, [&operands[..position], &[1.into()], &operands[position + 1..]].concat());
            let mut sign =
                |rises: bool| Some((rises, Some(context.establish(&ordered(&slope, &0.into(), rises), QUICK)?)));
            sign(true).or_else(|| sign(false))
        }
        _ => op.trend(position).map(|(rises, _)| (rises, None)),
    }
}
