//! From a term in an index to a program that `number` runs over many indices at once.

use std::cmp::Ordering::{Equal, Less};
use std::sync::Arc;

use super::memory::{Memory, remembered};
use super::operation::apply_to_intervals;
use crate::kernel::{Compiler, Head, Op, Program, Stored, Term, Variable};
use crate::number::{ArrayFormula, Exact, Interval, Linear, Rational, Slot, Step, Table, Total};

/// The most indices of a formula that reads no array at its index.
const MAX_BARE_INDICES: i64 = 1_000_000;
/// The most values of the indices of totals inside one another, and of one table.
const MAX_NESTED_VALUES: u64 = 1 << 32;
const MAX_TABLE_LENGTH: u64 = 1 << 26;
/// With more indices than this, a running sum is not added up again to settle a tie.
const MAX_EXACT_RUNNING: u64 = 5_000;
const MAX_REMEMBERED_TABLES: usize = 4;

type Ends = (i64, i64);

/// Encloses the parts of a term that no index changes.
pub(super) trait Constants {
    fn enclose_constant(&mut self, term: &Term) -> Option<Interval>;
    /// One that has been told no ranges.
    fn plain(&self) -> Box<dyn Constants>;
}

/// The formula of a term over a range of its index, and the slot of its value.
pub(super) fn lay_out(
    term: &Term,
    index: &Variable,
    (first, last): Ends,
    constants: &mut dyn Constants,
) -> Option<(ArrayFormula, Slot)> {
    let mut compiler = OverIndices {
        constants,
        indices: vec![(index.clone(), (first, last))],
        whole: term.without_origins(),
        reads_array: false,
    };
    let steps = Program::compile(&compiler.whole.clone(), &mut compiler)?;
    let (value, formula) = (Slot::at(steps.len() - 1), ArrayFormula::from(steps));
    let is_short = compiler.reads_array || last.saturating_sub(first) < MAX_BARE_INDICES;
    let is_affordable =
        formula.weight() == 1 || formula.weight().saturating_mul(last.abs_diff(first)) <= MAX_NESTED_VALUES;
    (is_short && is_affordable).then_some((formula, value))
}

struct OverIndices<'a> {
    constants: &'a mut dyn Constants,
    /// The formula's own, and then that of each enclosing fold.
    indices: Vec<(Variable, Ends)>,
    whole: Term,
    /// Whether some step so far reads an array at an index.
    reads_array: bool,
}

impl Compiler for OverIndices<'_> {
    type Step = Step;

    /// `log(exp(a))` is `a`.
    fn replacement(&self, term: &Term) -> Option<Term> {
        term.under(Op::Log)?.first()?.under(Op::Exp)?.first().cloned()
    }

    fn step(&mut self, term: &Term, program: &mut Program<Step>) -> Option<Step> {
        let mentioned: Vec<_> =
            (0..self.indices.len()).filter(|depth| term.mentions(&self.indices[*depth].0)).collect();
        // What a fold would work out again and again is tabled, and so is a bet, which is tried with many means.
        let is_repeated = self.indices.len() > 1;
        Some(match (term.head(), term.arguments(), &mentioned[..]) {
            (.., []) => Step::Constant(self.constants.enclose_constant(term)?),
            (Head::Variable(_), [], [0]) => Step::Index,
            (Head::Variable(_), [], [depth]) => Step::InnerIndex(*depth),
            (Head::Entry(array), indices, _) => {
                self.reads_array = true;
                match self.position(array, indices) {
                    Some(position) => Step::Entry(array.values().clone(), position),
                    None => Step::Exact(self.exact(term)?),
                }
            }
            (.., [depth]) if is_repeated || is_from_running_totals(term) && !is_from_running_totals(&self.whole) => {
                self.tabled(term, *depth)?
            }
            (Head::Op(op @ (Op::IfAtMost | Op::IfLess | Op::IfEqual)), [a, b], _) => {
                let wanted =
                    if *op == Op::IfEqual { Equal } else { Less }..=if *op == Op::IfLess { Less } else { Equal };
                let (a, b) = (Slot::at(program.place(a, self)?), Slot::at(program.place(b, self)?));
                Step::Indicator(a, wanted, b, self.exact(term))
            }
            (Head::Op(op), operands, _) => {
                operation(*op, operands, |operand| program.place(operand, self).map(Slot::at))?
            }
            _ if term.literal_ends().is_some() => self.fold(term)?,
            _ => self.running_total(term)?,
        })
    }
}

/// Whether it is a function of running totals, that reads no array outside them.
fn is_from_running_totals(term: &Term) -> bool {
    let (mut has_running, mut has_other) = (false, false);
    term.visit(&mut |part| {
        let is_running = part.as_total().is_some() && part.literal_ends().is_none();
        has_running |= is_running;
        has_other |= !is_running && part.as_op().is_none() && part.has_entries() && part.has_variables();
        part.as_op().is_some()
    });
    has_running && !has_other && term.as_op().is_some() && term.variables().len() == 1
}

impl OverIndices<'_> {
    fn exact(&self, term: &Term) -> Option<Exact> {
        let (indices, ranges): (Vec<_>, Vec<_>) = self.indices.iter().cloned().unzip();
        let is_short = ranges.iter().all(|(first, last)| last.abs_diff(*first) <= MAX_EXACT_RUNNING);
        (is_short || term.exact_steps(1) == term.exact_steps(2)).then(|| term.exact_at(&indices))?
    }

    /// A sum of integer multiples of the indices, and its least and greatest value.
    fn linear(&self, term: &Term) -> Option<(Linear, Ends)> {
        let mut is_polynomial = true;
        term.visit(&mut |part| {
            let is_arithmetic = matches!(part.as_op(), Some((Op::Add | Op::Subtract | Op::Multiply | Op::Negate, _)));
            is_polynomial &= is_arithmetic || part.arguments().is_empty();
            is_polynomial
        });
        let value = term.fraction().filter(|_| is_polynomial)?;
        let mut linear = Linear { offset: 0, strides: vec![0; self.indices.len()] };
        for (monomial, coefficient) in value.as_polynomial()?.terms() {
            let depth =
                self.indices.iter().position(|(index, _)| monomial.factors() == [(index.into(), Rational::ONE)]);
            *if monomial.is_one() { &mut linear.offset } else { &mut linear.strides[depth?] } = coefficient.to_i64()?;
        }
        let (mut least, mut greatest) = (linear.offset, linear.offset);
        for (stride, (_, (first, last))) in linear.strides.iter().zip(&self.indices) {
            let (a, b) = (stride.checked_mul(*first)?, stride.checked_mul(*last)?);
            (least, greatest) = (least.checked_add(a.min(b))?, greatest.checked_add(a.max(b))?);
        }
        Some((linear, (least, greatest)))
    }

    /// The position of an entry, if no index can stray from its axis into the next.
    fn position(&self, array: &Stored, indices: &[Term]) -> Option<Linear> {
        let mut position = Term::from(0);
        for (index, length) in indices.iter().zip(array.lengths(indices.len())?) {
            self.linear(index)
                .filter(|(_, (least, greatest))| indices.len() == 1 || *least >= 1 && *greatest <= length)?;
            position = position * length + index - 1;
        }
        self.linear(&position).map(|(linear, _)| linear).filter(|linear| linear.strides[0] >= 0)
    }

    fn fold(&mut self, term: &Term) -> Option<Step> {
        let ((total, ..), (k, body)) = (term.as_total()?, term.open_fresh()?);
        let (first, last) = term.literal_ends().filter(|(first, last)| first <= last)?;
        self.indices.push((k, (first, last)));
        let steps = Program::compile(&body, self);
        self.indices.pop();
        Some(Step::Fold(total, first..=last, steps?))
    }

    /// A total from a literal to an index, of what only its own index changes.
    fn running_total(&mut self, term: &Term) -> Option<Step> {
        let ((total, first, last), (k, body)) = (term.as_total()?, term.open_fresh()?);
        let (first, (_, (least, greatest))) = (first.as_number()?.to_i64()?, self.linear(last)?);
        let start = least.min(first);
        let is_plain = self.indices.iter().all(|(index, _)| !body.mentions(index)) && first <= greatest;
        let is_possible =
            is_plain && (start == first || total == Total::Sum) && greatest.abs_diff(start) < MAX_TABLE_LENGTH;
        let (formula, slot) = is_possible.then(|| lay_out(&body, &k, (first, greatest), self.constants))??;
        let table = formula.table(slot, (first, greatest), Some(total), first.abs_diff(start) as usize)?;
        self.reads_array = true;
        Some(Step::Tabled(Arc::new(table), self.linear(&(last - start))?.0))
    }

    /// A term in the one index at this depth, worked out at each of its values.
    fn tabled(&mut self, term: &Term, depth: usize) -> Option<Step> {
        thread_local!(static KNOWN: Memory<Option<Arc<Table>>> = Memory::default());
        let (index, (first, last)) = self.indices[depth].clone();
        let work = |constants: &mut dyn Constants| {
            let (formula, slot) = (last.abs_diff(first) < MAX_TABLE_LENGTH)
                .then(|| lay_out(term, &index, (first, last), constants))??;
            formula.table(slot, (first, last), None, 0).map(Arc::new)
        };
        let key = term.sum(&index, &first.into(), &last.into());
        let table = match key.has_variables() {
            true => work(self.constants),
            false => KNOWN.with(|known| {
                remembered(known, MAX_REMEMBERED_TABLES, (key, 1), || work(&mut *self.constants.plain()))
            })?,
        };
        self.reads_array = true;
        Some(Step::Tabled(table?, self.linear(&(Term::from(&index) - first))?.0))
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
        (Power, [a, k]) if a.as_number().is_some_and(Rational::is_positive) => Step::Exp(place(&(k * a.log()))?),
        (Power, [a, k]) if *k == 2.into() => Step::Square(place(a)?),
        (Power, [a, k]) if *k == 1.into() => Step::Max(place(a)?, place(a)?),
        (Power, [a, k]) if *k == (-1).into() => Step::Divide(place(&1.into())?, place(a)?),
        (Power, [a, k]) if *k == Rational::HALF.into() => Step::Sqrt(place(a)?),
        _ => {
            let slots = operands.iter().map(place).collect::<Option<_>>()?;
            Step::Other(Arc::new(move |values| apply_to_intervals(op, values)), slots)
        }
    })
}
