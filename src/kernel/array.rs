//! Arrays from data files, and sums and comparisons that run over all their entries.

use std::cell::RefCell;
use std::cmp::Ordering;
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use super::layout::Layout;
use super::sort::fresh_identity;
use super::{Binder, Encloser, Fact, Head, Op, Refusal, Term, Variable};
use crate::number::{Array, Interval, Method, Rational};

/// The operations that an exact sum may take, over integers and over other numbers. A longer one is enclosed.
const MAX_EXACT_STEPS: [u64; 2] = [30_000_000, 200_000];
const MAX_EXACT_BITS: u64 = 4_096;
/// Hardware floats serve until this precision is asked for.
const FIRST_SOFT_PRECISION: u32 = 256;
/// The most terms, times bits squared, of a sum that MPFR adds up: a million at 128 bits.
const MAX_SOFT_WORK: u64 = 1 << 34;
/// The most indices at which a comparison may be left to prove.
const MAX_DOUBTFUL: usize = 2_000;
const MAX_REMEMBERED: usize = 32;

/// An array, under the name that it was read by.
#[derive(Clone, Debug)]
pub struct Stored(Rc<(u64, String, Arc<Array>)>);

impl Stored {
    pub fn new(name: &str, array: Arc<Array>) -> Stored {
        Stored(Rc::new((fresh_identity(), name.to_owned(), array)))
    }

    pub fn name(&self) -> &str {
        &self.0.1
    }

    pub fn values(&self) -> &Arc<Array> {
        &self.0.2
    }

    pub fn count(&self) -> i64 {
        self.values().storage().count() as i64
    }

    pub(super) fn get(&self, index: i64) -> Option<Rational> {
        self.values().storage().get(index.checked_sub(1)?.try_into().ok()?)
    }

    /// What is true of every entry.
    pub(super) fn holds_of(&self, entry: &Term) -> Term {
        let (least, greatest) = self.values().range();
        let ends = [entry.at_least(least.clone()), entry.at_most(greatest.clone())];
        Term::join(Op::And, ends.into_iter().chain(self.values().is_whole().then(|| entry.integer())))
    }
}

impl Term {
    /// The same value, with no trace of what its data may depend on.
    pub fn without_origins(&self) -> Term {
        self.transform(&mut |part, _| match part.under(Op::Datum) {
            Some([_, value]) => Some(value.without_origins()),
            _ => (!part.has_variables()).then(|| part.clone()),
        })
    }

    pub fn runs_over_array(&self) -> bool {
        self.has_entries() && matches!(self.as_binder(), Some((Binder::Sum | Binder::Product, _)))
    }

    /// The first and last index of a sum or product, if they are integer literals.
    pub fn literal_ends(&self) -> Option<(i64, i64)> {
        let literal = |end: &Term| end.without_origins().as_number()?.to_i64();
        match self.as_binder()? {
            (Binder::Sum, [first, last]) => literal(first).zip(literal(last)),
            (Binder::Product, [count]) => Some((1, literal(count)?)),
            _ => None,
        }
    }

    /// The value of a sum of rationals that is not too long.
    pub(super) fn exact_sum(&self) -> Option<Rational> {
        fn value(term: &Term, k: &Rational) -> Option<Rational> {
            match (term.head(), term.arguments()) {
                (Head::Number(value), _) => Some(value.clone()),
                (Head::Bound(0, _), _) => Some(k.clone()),
                (head, [a]) => head.exact(&[&value(a, k)?]),
                (head, [a, b]) => head.exact(&[&value(a, k)?, &value(b, k)?]),
                (head, all) => {
                    let values = all.iter().map(|part| value(part, k)).collect::<Option<Vec<_>>>()?;
                    head.exact(&values.iter().collect::<Vec<_>>())
                }
            }
        }
        let ((first, last), body) = (self.literal_ends()?, self.arguments().last()?);
        value(body, &first.into())?;
        if let (Head::Entry(array), [index]) = (body.head(), body.arguments())
            && matches!(index.head(), Head::Bound(0, _))
            && let Some(total) = array.values().total(first - 1, last.checked_sub(1)?)
        {
            return Some(total);
        }
        let mut has_fractions = false;
        body.visit(&mut |part| {
            has_fractions |= matches!(part.head(), Head::Entry(array) if !array.values().is_whole());
            true
        });
        let steps = last.abs_diff(first).saturating_mul(body.size().into());
        (steps <= MAX_EXACT_STEPS[usize::from(has_fractions)]).then_some(())?;
        (first..=last).try_fold(Rational::ZERO, |sum, k| {
            Some(sum + value(body, &k.into())?).filter(|sum| sum.bits() <= MAX_EXACT_BITS)
        })
    }
}

impl Encloser {
    /// Encloses a sum, or finds that it cannot. The outer `None` says that it must be added up term by term.
    pub(super) fn sum_over_array(&mut self, sum: &Term) -> Option<Option<Interval>> {
        thread_local!(static KNOWN: RefCell<HashMap<(Term, u32), Option<Interval>>> = RefCell::default());
        let (sum, (first, last)) = (sum.without_origins(), sum.literal_ends()?);
        let is_affordable = |bits: &u32| last.abs_diff(first).saturating_mul(u64::from(*bits).pow(2)) <= MAX_SOFT_WORK;
        let soft = (self.precision >= FIRST_SOFT_PRECISION).then_some(self.precision / 2).filter(is_affordable);
        let key = (sum.clone(), soft.unwrap_or(0));
        if let Some(known) = KNOWN.with_borrow(|known| known.get(&key).cloned()) {
            return Some(known);
        }
        let (index, term) = sum.open_fresh()?;
        // What is remembered must not rest on the ranges that this encloser was given.
        let mut plain = Encloser::new(key.1.max(FIRST_SOFT_PRECISION / 2));
        let (formula, slot) =
            Layout::of(&term, &index, (first, last), if sum.has_variables() { self } else { &mut plain })?;
        let total = formula.sum(slot, first, last, soft.map_or(Method::Hardware, Method::Mpfr));
        if !sum.has_variables() {
            KNOWN.with_borrow_mut(|known| {
                if known.len() >= MAX_REMEMBERED {
                    known.clear();
                }
                known.insert(key, total.clone());
            });
        }
        Some(total)
    }
}

impl Term {
    /// The first indices at which this comparison was not shown to hold, whatever its other variables are.
    pub fn doubtful_indices(&self, index: &Variable, (first, last): (i64, i64), limit: usize) -> Option<Vec<i64>> {
        let (relation @ (Op::AtMost | Op::Less), [a, b]) = self.as_op()? else { return None };
        let gap = if *a == 0.into() { b.clone() } else { b - a };
        let (formula, slot) = Layout::of(&gap, index, (first, last), &mut Encloser::new(FIRST_SOFT_PRECISION / 2))?;
        Some(formula.doubtful(slot, relation == Op::Less, first, last, limit))
    }
}

impl Fact {
    /// A comparison holds at each integer of a range, if it does at those few where intervals cannot tell.
    pub fn each_index(index: &Variable, (first, last): (i64, i64), comparison: &Term) -> Result<Fact, Refusal> {
        let doubtful = comparison.doubtful_indices(index, (first, last), MAX_DOUBTFUL + 1).ok_or(Refusal::Shape)?;
        Refusal::TooLarge.unless(doubtful.len() <= MAX_DOUBTFUL)?;
        let conditions = doubtful.into_iter().map(|k| comparison.at(index, &k.into())).collect();
        let range = Term::from(index).among(&first.into(), &last.into());
        Fact::schema(conditions, range.implies(comparison.clone()).forall(index))
    }
}

impl Ord for Stored {
    fn cmp(&self, other: &Stored) -> Ordering {
        self.0.0.cmp(&other.0.0)
    }
}

impl PartialOrd for Stored {
    fn partial_cmp(&self, other: &Stored) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Stored {
    fn eq(&self, other: &Stored) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Stored {}
