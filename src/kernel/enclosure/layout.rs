//! From a term in one index to a program that `number` runs over many indices at once.

use std::collections::HashMap;
use std::sync::Arc;

use super::apply_to_intervals;
use crate::kernel::{Head, Op, Term, Variable};
use crate::number::{Formula, Interval, Rational, Slot, Step};

/// The most indices of a formula that reads no array at its index.
const MAX_BARE_INDICES: i64 = 1_000_000;

pub(super) struct Layout<'a> {
    enclose: &'a mut dyn FnMut(&Term) -> Option<Interval>,
    index: &'a Variable,
    formula: Formula,
    placed: HashMap<Term, Slot>,
}

impl<'a> Layout<'a> {
    pub fn of(
        term: &Term,
        index: &'a Variable,
        (first, last): (i64, i64),
        enclose: &'a mut dyn FnMut(&Term) -> Option<Interval>,
    ) -> Option<(Formula, Slot)> {
        let mut layout = Layout { enclose, index, formula: Formula::default(), placed: HashMap::new() };
        let slot = layout.place(&term.without_origins())?;
        let reads_array =
            layout.placed.keys().any(|part| matches!(part.head(), Head::Entry(_)) && part.mentions(index));
        (reads_array || last.saturating_sub(first) < MAX_BARE_INDICES).then_some((layout.formula, slot))
    }

    fn place(&mut self, term: &Term) -> Option<Slot> {
        if let Some(slot) = self.placed.get(term) {
            return Some(*slot);
        }
        if let Some([exponential]) = term.under(Op::Log)
            && let Some([exponent]) = exponential.under(Op::Exp)
        {
            return self.place(exponent);
        }
        let step = match (term.head(), term.arguments()) {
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
                Step::Entry(array.values().clone(), offset)
            }
            (Head::Op(op), operands) => self.operation(*op, operands)?,
            _ => return None,
        };
        let slot = self.formula.push(step);
        self.placed.insert(term.clone(), slot);
        Some(slot)
    }

    fn operation(&mut self, op: Op, operands: &[Term]) -> Option<Step> {
        use Op::*;
        Some(match (op, operands) {
            (Add, [rest @ .., b]) => Step::Add(self.place(&Term::join(op, rest.to_vec()))?, self.place(b)?),
            (Multiply, [rest @ .., b]) => Step::Multiply(self.place(&Term::join(op, rest.to_vec()))?, self.place(b)?),
            (Subtract, [a, b]) => Step::Subtract(self.place(a)?, self.place(b)?),
            (Divide, [a, b]) => Step::Divide(self.place(a)?, self.place(b)?),
            (Min, [a, b]) => Step::Min(self.place(a)?, self.place(b)?),
            (Max, [a, b]) => Step::Max(self.place(a)?, self.place(b)?),
            (Negate, [a]) => Step::Negate(self.place(a)?),
            (Abs, [a]) => Step::Abs(self.place(a)?),
            (Exp, [a]) => Step::Exp(self.place(a)?),
            (Log, [a]) => match a.under(Add) {
                Some([one, rest] | [rest, one]) if *one == 1.into() => Step::LogOnePlus(self.place(rest)?),
                _ => Step::Log(self.place(a)?),
            },
            (Power, [a, k]) if *k == 2.into() => Step::Square(self.place(a)?),
            (Power, [a, k]) if *k == Rational::HALF.into() => Step::Sqrt(self.place(a)?),
            _ => {
                let slots = operands.iter().map(|operand| self.place(operand)).collect::<Option<_>>()?;
                Step::Other(Arc::new(move |values| apply_to_intervals(op, values)), slots)
            }
        })
    }
}
