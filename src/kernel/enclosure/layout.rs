//! From a term in one index to a program that `number` runs over many indices at once.

use std::sync::Arc;

use super::apply_to_intervals;
use crate::kernel::{Compiler, Head, Op, Program, Term, Variable};
use crate::number::{ArrayFormula, Interval, Rational, Slot, Step};

/// The most indices of a formula that reads no array at its index.
const MAX_BARE_INDICES: i64 = 1_000_000;

/// The formula of a term over a range of its index, and the slot of its value.
/// `enclose` gives the parts that do not vary with the index.
pub(super) fn lay_out(
    term: &Term,
    index: &Variable,
    (first, last): (i64, i64),
    enclose: &mut dyn FnMut(&Term) -> Option<Interval>,
) -> Option<(ArrayFormula, Slot)> {
    let mut compiler = OverIndex { enclose, index, reads_array: false };
    let steps = Program::compile(&term.without_origins(), &mut compiler)?;
    let value = Slot::at(steps.len() - 1);
    (compiler.reads_array || last.saturating_sub(first) < MAX_BARE_INDICES).then_some((steps.into(), value))
}

struct OverIndex<'a> {
    enclose: &'a mut dyn FnMut(&Term) -> Option<Interval>,
    index: &'a Variable,
    /// Whether some step so far reads an array at the index.
    reads_array: bool,
}

impl Compiler for OverIndex<'_> {
    type Step = Step;

    /// `log(exp(a))` is `a`.
    fn replacement(&self, term: &Term) -> Option<Term> {
        term.under(Op::Log)?.first()?.under(Op::Exp)?.first().cloned()
    }

    fn step(&mut self, term: &Term, program: &mut Program<Step>) -> Option<Step> {
        Some(match (term.head(), term.arguments()) {
            _ if !term.mentions(self.index) => Step::Constant((self.enclose)(term)?),
            (Head::Variable(_), []) => Step::Index,
            (Head::Entry(array), [k]) => {
                let (base, shift) = match k.as_op() {
                    Some((Op::Add, [a, b])) if a.as_number().is_some() => (b, a.clone()),
                    Some((Op::Add, [a, b])) => (a, b.clone()),
                    Some((Op::Subtract, [a, b])) => (a, -b),
                    _ => (k, 0.into()),
                };
                let offset = (shift - 1).as_number()?.to_i64().filter(|_| base.as_variable() == Some(self.index))?;
                self.reads_array = true;
                Step::Entry(array.values().clone(), offset)
            }
            (Head::Op(op), operands) => operation(*op, operands, |operand| program.place(operand, self).map(Slot::at))?,
            _ => return None,
        })
    }
}

fn operation(op: Op, operands: &[Term], mut place: impl FnMut(&Term) -> Option<Slot>) -> Option<Step> {
    use Op::*;
    Some(match (op, operands) {
        (Add, [rest @ .., b]) => Step::Add(place(&Term::join(op, rest.to_vec()))?, place(b)?),
        (Multiply, [rest @ .., b]) => Step::Multiply(place(&Term::join(op, rest.to_vec()))?, place(b)?),
        (Subtract, [a, b]) => Step::Subtract(place(a)?, place(b)?),
        (Divide, [a, b]) => Step::Divide(place(a)?, place(b)?),
        (Min, [a, b]) => Step::Min(place(a)?, place(b)?),
        (Max, [a, b]) => Step::Max(place(a)?, place(b)?),
        (Negate, [a]) => Step::Negate(place(a)?),
        (Abs, [a]) => Step::Abs(place(a)?),
        (Exp, [a]) => Step::Exp(place(a)?),
        (Log, [a]) => match a.under(Add) {
            Some([one, rest] | [rest, one]) if *one == 1.into() => Step::LogOnePlus(place(rest)?),
            _ => Step::Log(place(a)?),
        },
        (Power, [a, k]) if *k == 2.into() => Step::Square(place(a)?),
        (Power, [a, k]) if *k == Rational::HALF.into() => Step::Sqrt(place(a)?),
        _ => {
            let slots = operands.iter().map(place).collect::<Option<_>>()?;
            Step::Other(Arc::new(move |values| apply_to_intervals(op, values)), slots)
        }
    })
}
