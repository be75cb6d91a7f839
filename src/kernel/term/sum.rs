//! Sums and maxima between literal ends, and their exact values.

use std::sync::Arc;

use super::stored::entry;
use super::{Binder, Extent, Head, Op, Term, Variable};
use crate::number::{Exact, Rational, Total};

/// The most operations that an exact sum may take, over integers and over other numbers. A longer one is enclosed.
const MAX_EXACT_STEPS: [u64; 2] = [30_000_000, 200_000];
const MAX_EXACT_BITS: u64 = 4_096;

impl Term {
    pub fn runs_over_array(&self) -> bool {
        self.has_entries() && (self.as_total().is_some() || matches!(self.as_binder(), Some((Binder::Product, _))))
    }

    /// What a sum, or a maximum over finitely many integers, does with its values, and its first and last index.
    pub fn as_total(&self) -> Option<(Total, &Term, &Term)> {
        match self.as_binder()? {
            (Binder::Sum, [first, last]) => Some((Total::Sum, first, last)),
            (Binder::Supremum(Extent::Integers), [first, last]) => Some((Total::Maximum, first, last)),
            _ => None,
        }
    }

    /// The first and last index of a sum, maximum or product, if they are integer literals.
    pub fn literal_ends(&self) -> Option<(i64, i64)> {
        let literal = |end: &Term| end.without_origins().as_number()?.to_i64();
        match self.as_binder()? {
            (Binder::Product, [count]) => Some((1, literal(count)?)),
            _ => self.as_total().and_then(|(_, first, last)| literal(first).zip(literal(last))),
        }
    }

    /// Whether its form shows that it is an integer wherever it is defined.
    pub fn is_whole(&self) -> bool {
        self.is_whole_under(0)
    }

    /// The innermost binders around it are so many sums or maxima, whose indices are integers.
    fn is_whole_under(&self, totals: u32) -> bool {
        use Op::*;
        match (self.head(), self.arguments()) {
            (Head::Number(value), _) => value.is_integer(),
            (Head::Bound(distance, _), []) => *distance < totals,
            (Head::Entry(array), _) => array.values().is_whole(),
            (Head::Op(IfAtMost | IfLess | IfEqual | Floor | Ceil), _) => true,
            (Head::Op(Add | Subtract | Multiply | Negate | Abs | Min | Max), parts) => {
                parts.iter().all(|part| part.is_whole_under(totals))
            }
            (_, [.., body]) => self.as_total().is_some() && body.is_whole_under(totals + 1),
            _ => false,
        }
    }

    /// The value of a total of rationals that is not too long. A long count is found from its enclosure.
    pub(super) fn exact_total(&self) -> Option<Rational> {
        let ((first, last), body) = (self.literal_ends()?, self.arguments().last()?);
        if let (Some((Total::Sum, ..)), Head::Entry(array), [index]) = (self.as_total(), body.head(), body.arguments())
            && matches!(index.head(), Head::Bound(0, _))
            && let Some(total) = array.values().total(first - 1, last.checked_sub(1)?)
        {
            return Some(total);
        }
        let mut is_slow = false;
        body.visit(&mut |part| {
            is_slow |= matches!(part.head(), Head::Entry(array) if !array.values().is_whole());
            is_slow |= part.as_total().is_some()
                || part.as_op().is_some_and(|(op, _)| op.indicated().is_some()) && body.is_whole();
            true
        });
        (self.stands_alone() && self.exact_steps(1) <= MAX_EXACT_STEPS[usize::from(is_slow)])
            .then(|| self.compiled(&[])?(&[]))?
    }

    /// About how many operations its exact value takes, if a total without literal ends has so many values.
    pub(in crate::kernel) fn exact_steps(&self, count: u64) -> u64 {
        let count = self.literal_ends().map_or(count, |(first, last)| last.abs_diff(first));
        match self.arguments() {
            [.., body] if self.as_total().is_some() => body.exact_steps(count).saturating_mul(count.max(1)),
            parts => parts.iter().map(|part| part.exact_steps(count)).fold(1, u64::saturating_add),
        }
    }

    /// Its exact value as a function of these integers, unless it has another variable or a long sum that is constant.
    pub fn exact_at(&self, indices: &[Variable]) -> Option<Exact> {
        if self.has_variables() {
            return self.compiled(indices);
        }
        let value = if self.as_total().is_some() { self.exact_total() } else { self.compiled(&[])?(&[]) }?;
        Some(Arc::new(move |_| Some(value.clone())))
    }

    fn compiled(&self, indices: &[Variable]) -> Option<Exact> {
        let parts = self.operands().iter().map(|part| part.exact_at(indices)).collect::<Option<Vec<_>>>()?;
        Some(match self.head().clone() {
            Head::Number(value) => Arc::new(move |_| Some(value.clone())),
            Head::Variable(_) => {
                let position = indices.iter().position(|index| self.as_variable() == Some(index))?;
                Arc::new(move |at| Some((*at.get(position)?).into()))
            }
            Head::Op(op) => applied(parts, move |values| op.exact(values)),
            Head::Entry(array) => {
                let (values, lengths) = (array.values().clone(), array.lengths(parts.len())?);
                applied(parts, move |indices| entry(&values, &lengths, indices))
            }
            _ => {
                let ((total, ..), (k, body)) = (self.as_total()?, self.open_fresh()?);
                let (depth, body) = (indices.len(), body.exact_at(&[indices, &[k]].concat())?);
                Arc::new(move |at| {
                    let (first, last) = (parts[0](at)?.to_i64()?, parts[1](at)?.to_i64()?);
                    let mut inner = [at.get(..depth)?, &[0]].concat();
                    let mut values = (first..=last).map(|k| {
                        inner[depth] = k;
                        body(&inner)
                    });
                    let start = if total == Total::Sum { Rational::ZERO } else { values.next()?? };
                    values.try_fold(start, |so_far, value| match total {
                        Total::Sum => Some(so_far + value?).filter(|sum| sum.bits() <= MAX_EXACT_BITS),
                        Total::Maximum => Some(so_far.max(value?)),
                    })
                })
            }
        })
    }
}

fn applied(parts: Vec<Exact>, function: impl Fn(&[&Rational]) -> Option<Rational> + Send + Sync + 'static) -> Exact {
    Arc::new(move |at| match &parts[..] {
        [a] => function(&[&a(at)?]),
        [a, b] => function(&[&a(at)?, &b(at)?]),
        all => function(&all.iter().map(|part| part(at)).collect::<Option<Vec<_>>>()?.iter().collect::<Vec<_>>()),
    })
}
