//! Interval evaluation.

use std::collections::HashMap;

use super::layout::{Constants, lay_out};
use super::memory::{Memory, remembered};
use super::operation::apply_to_intervals;
use crate::kernel::{Head, Op, Sort, Term, Variable};
use crate::meter::{self, Limit, Task};
use crate::number::{Interval, Method, Rational, Table, Total};

/// The most terms of sums that one enclosure adds up.
pub const MAX_SUMMANDS: u64 = 100_000;

/// So many terms of a sum over an array count as one, so that such sums cannot be nested without end.
const ENTRIES_PER_SUMMAND: u64 = 2_000;

/// The enclosures that are kept for reuse. Those of a long sum's terms would fill the memory.
const MAX_RESULTS: usize = 20_000;

/// Hardware floats serve until this precision is asked for.
const FIRST_SOFT_PRECISION: u32 = 256;
/// The most terms, times bits squared, of a sum that MPFR adds up: a million at 128 bits.
const MAX_SOFT_WORK: u64 = 1 << 34;
/// With fewer, most lanes of a formula's blocks would be idle.
const MIN_OUTER_INDICES: u64 = 32;
/// The most sums over arrays whose enclosures are kept for reuse.
const MAX_REMEMBERED: usize = 32;

/// Evaluates terms over the ranges of their parts. An enclosure also shows that the term is defined.
pub struct Encloser {
    precision: u32,
    /// Terms that are known to be defined, each with an interval that holds it.
    ranges: HashMap<Term, Interval>,
    results: HashMap<Term, Option<Interval>>,
    summands: u64,
}

impl Encloser {
    pub fn new(precision: u32) -> Encloser {
        Encloser { precision, ranges: HashMap::new(), results: HashMap::new(), summands: 0 }
    }

    /// Takes a comparison as true. It narrows one side if the other is a literal, and shows both defined.
    pub fn learn(&mut self, comparison: &Term) {
        let Some((op @ (Op::AtMost | Op::Less | Op::Equal), [a, b])) = comparison.as_op() else { return };
        let if_equal = |value| Some(value).filter(|_| op == Op::Equal);
        self.narrow(a, b.as_number().and_then(if_equal), b.as_number());
        self.narrow(b, a.as_number(), a.as_number().and_then(if_equal));
    }

    pub fn narrow(&mut self, term: &Term, low: Option<&Rational>, high: Option<&Rational>) {
        if term.as_number().is_none() {
            let range = Interval::between(low, high, self.precision);
            let narrowed = self.ranges.get(term).and_then(|known| known.intersect(&range)).unwrap_or(range);
            self.ranges.insert(term.clone(), narrowed);
            self.results.clear();
        }
    }

    pub fn enclose(&mut self, term: &Term) -> Option<Interval> {
        if let Some(result) = self.results.get(term) {
            return result.clone();
        }
        let result = match (self.compute(term), self.ranges.get(term)) {
            (Some(computed), Some(known)) => computed.intersect(known).or(Some(computed)),
            (computed, known) => computed.or(known.cloned()),
        };
        if self.results.len() >= MAX_RESULTS {
            self.results.clear();
        }
        self.results.insert(term.clone(), result.clone());
        result
    }

    fn compute(&mut self, term: &Term) -> Option<Interval> {
        meter::charge(Task::Nodes(1));
        match (term.head(), term.operands()) {
            _ if *term.sort() != Sort::Number || meter::has_run_out() => None,
            (Head::Number(value), _) => Some(Interval::point(value, self.precision)),
            (Head::Op(Op::Pi), _) => Some(Interval::pi(self.precision)),
            (Head::Op(Op::Datum), [value]) => self.enclose(value),
            _ if term.literal_ends().is_some()
                && (term.has_entries()
                    || !term.has_variables()
                    || matches!(term.as_total(), Some((Total::Sum, ..)))) =>
            {
                let total = self.total(term)?;
                let ends = total.lower().zip(total.upper()).filter(|_| term.has_entries() && term.is_whole());
                Some(ends.map_or(total, |(low, high)| {
                    Interval::between(Some(&low.ceil()), Some(&high.floor()), self.precision)
                }))
            }
            (Head::Op(op), operands) if !matches!(op, Op::Mass | Op::Real) => {
                let operands = operands.iter().map(|operand| self.enclose(operand)).collect::<Option<Vec<_>>>()?;
                apply_to_intervals(*op, &operands)
            }
            _ => term.is_total().then(|| Interval::between(None, None, self.precision)),
        }
    }

    fn total(&mut self, term: &Term) -> Option<Interval> {
        let ((total, ..), (first, last)) = (term.as_total()?, term.literal_ends()?);
        if let Some(value) = term.has_entries().then(|| self.over_array(term)).flatten() {
            self.summands = self.summands.saturating_add(last.abs_diff(first) / ENTRIES_PER_SUMMAND);
            return value;
        }
        self.summands = self.summands.saturating_add(last.max(first).abs_diff(first).saturating_add(1));
        let zero = Interval::point(&Rational::ZERO, self.precision);
        let mut values = (first..=last).map(|k| {
            meter::charge(Task::Summand(term.size()));
            if self.summands > MAX_SUMMANDS {
                meter::note_reached(Limit::Summands);
                return None;
            }
            self.enclose(&term.open(&k.into()))
        });
        let start = if total == Total::Sum { zero } else { values.next()?? };
        values.try_fold(start, |so_far, value| Some(total.of(&so_far, &value?)))
    }

    /// Encloses a total, or finds that it cannot. The outer `None` says that it must be worked out term by term.
    fn over_array(&mut self, whole: &Term) -> Option<Option<Interval>> {
        thread_local!(static KNOWN: Memory<Option<Option<Interval>>> = Memory::default());
        let ((total, ..), (first, last), whole) = (whole.as_total()?, whole.literal_ends()?, whole.without_origins());
        let values = whole.exact_steps(1) / u64::from(whole.arguments().last()?.size());
        let is_affordable = |bits: &u32| values.saturating_mul(u64::from(*bits).pow(2)) <= MAX_SOFT_WORK;
        let soft = (self.precision >= FIRST_SOFT_PRECISION).then_some(self.precision / 2).filter(is_affordable);
        let add_up = |encloser: &mut Encloser| {
            let (index, term) = whole.open_fresh()?;
            let (formula, slot) = lay_out(&term, &index, (first, last), encloser)?;
            // A few long totals are better each run over its own index.
            let is_narrow = last.abs_diff(first) < MIN_OUTER_INDICES && formula.weight() > MIN_OUTER_INDICES;
            (!is_narrow).then(|| formula.total(total, slot, first, last, soft.map_or(Method::Hardware, Method::Mpfr)))
        };
        if whole.has_variables() {
            return add_up(self);
        }
        // What is remembered must not rest on the ranges that this encloser was given.
        let bits = soft.unwrap_or(0);
        let work = || add_up(&mut Encloser::new(bits.max(FIRST_SOFT_PRECISION / 2)));
        KNOWN.with(|known| remembered(known, MAX_REMEMBERED, (whole.clone(), bits), work))?
    }
}

impl Constants for Encloser {
    fn enclose_constant(&mut self, term: &Term) -> Option<Interval> {
        self.enclose(term)
    }

    fn plain(&self) -> Box<dyn Constants> {
        Box::new(Encloser::new(FIRST_SOFT_PRECISION / 2))
    }
}

impl Term {
    /// Its enclosure in hardware floats at each index from the first.
    pub fn tabulated(&self, index: &Variable, (first, last): (i64, i64)) -> Option<Table> {
        let (formula, slot) = lay_out(self, index, (first, last), &mut Encloser::new(FIRST_SOFT_PRECISION / 2))?;
        formula.table(slot, (first, last), None, 0)
    }

    /// The first indices at which this comparison was not shown to hold, whatever its other variables are.
    pub fn doubtful_indices(&self, index: &Variable, (first, last): (i64, i64), limit: usize) -> Option<Vec<i64>> {
        let (relation @ (Op::AtMost | Op::Less), [a, b]) = self.as_op()? else { return None };
        let gap = if *a == 0.into() { b.clone() } else { b - a };
        let mut encloser = Encloser::new(FIRST_SOFT_PRECISION / 2);
        let (formula, slot) = lay_out(&gap, index, (first, last), &mut encloser)?;
        Some(formula.doubtful(slot, relation == Op::Less, first, last, limit))
    }
}
