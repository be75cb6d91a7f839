//! Interval evaluation.

use std::collections::HashMap;

use super::{Binder, Fact, Head, Op, Refusal, Sort, Term};
use crate::meter::{self, Limit, Task};
use crate::number::{Interval, Rational};

/// The most terms of sums that one enclosure adds up.
pub const MAX_SUMMANDS: u64 = 100_000;

/// So many terms of a sum over an array count as one, so that such sums cannot be nested without end.
const ENTRIES_PER_SUMMAND: u64 = 2_000;

/// The enclosures that are kept for reuse. Those of a long sum's terms would fill the memory.
const MAX_RESULTS: usize = 20_000;

/// Evaluates terms over the ranges of their parts. An enclosure also shows that the term is defined.
pub struct Encloser {
    pub(super) precision: u32,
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
            (Head::Binder(Binder::Sum, ..), _) => {
                let (first, last) = term.literal_ends()?;
                if let Some(total) = term.has_entries().then(|| self.sum_over_array(term)).flatten() {
                    self.summands = self.summands.saturating_add(last.abs_diff(first) / ENTRIES_PER_SUMMAND);
                    return total;
                }
                self.summands = self.summands.saturating_add(last.max(first).abs_diff(first).saturating_add(1));
                let zero = Interval::point(&Rational::ZERO, self.precision);
                (first..=last).try_fold(zero, |sum, k| {
                    meter::charge(Task::Summand(term.size()));
                    if self.summands > MAX_SUMMANDS {
                        meter::note_reached(Limit::Summands);
                        return None;
                    }
                    Some(sum.add(&self.enclose(&term.open(&k.into()))?))
                })
            }
            (Head::Op(op), operands) if !matches!(op, Op::Mass | Op::Real) => {
                let operands = operands.iter().map(|operand| self.enclose(operand)).collect::<Option<Vec<_>>>()?;
                apply_to_intervals(*op, &operands)
            }
            _ => term.is_total().then(|| Interval::between(None, None, self.precision)),
        }
    }
}

/// `None` unless the whole box is in the operation's domain.
pub fn apply_to_intervals(op: Op, operands: &[Interval]) -> Option<Interval> {
    match (op, operands) {
        (Op::Add, [first, rest @ ..]) => Some(rest.iter().fold(first.clone(), |sum, term| sum.add(term))),
        (Op::Multiply, [first, rest @ ..]) => Some(rest.iter().fold(first.clone(), |product, next| product.mul(next))),
        (Op::Subtract, [a, b]) => Some(a.sub(b)),
        (Op::Divide, [a, b]) => a.div(b),
        (Op::Negate, [a]) => Some(a.neg()),
        (Op::Power, [a, b]) => a.pow(b),
        (Op::Exp, [a]) => Some(a.exp()),
        (Op::Log, [a]) => a.log(),
        (Op::Abs, [a]) => Some(a.abs()),
        (Op::Min, [a, b]) => Some(a.min(b)),
        (Op::Max, [a, b]) => Some(a.max(b)),
        (Op::Floor, [a]) => Some(a.floor()),
        (Op::Ceil, [a]) => Some(a.ceil()),
        (Op::Sinh, [a]) => Some(a.sinh()),
        (Op::Cosh, [a]) => Some(a.cosh()),
        (Op::Tanh, [a]) => Some(a.tanh()),
        (Op::Factorial, [n]) => n.factorial(),
        (Op::Binomial, [n, k]) => n.binomial(k),
        (Op::Kl, [q, p]) => q.kl(p),
        (Op::KlUpper, [q, c]) => q.kl_upper(c),
        (Op::KlLower, [q, c]) => q.kl_lower(c),
        (Op::BinomCdf, [k, n, p]) => k.binom_cdf(n, p),
        (Op::BinomUpper, [k, n, d]) => k.binom_upper(n, d),
        (Op::BinomLower, [k, n, d]) => k.binom_lower(n, d),
        (Op::NormalCdf, [x]) => Some(x.normal_cdf()?),
        (Op::NormalQuantile, [p]) => p.normal_quantile(),
        _ => None,
    }
}

impl Fact {
    /// From comparisons of terms with literals: a comparison that interval arithmetic bears out over that box.
    /// An equation needs one term on both sides, and says that it is defined, or a single point on each.
    pub fn enclose(goal: &Term, ranges: &[&Fact], precision: u32) -> Result<Fact, Refusal> {
        let Some((relation, [a, b])) = goal.as_op() else { return Err(Refusal::Shape) };
        let mut encloser = Encloser::new(precision);
        ranges.iter().for_each(|range| encloser.learn(range.statement()));
        let (left, right) = encloser.enclose(a).zip(encloser.enclose(b)).ok_or(Refusal::Undefined)?;
        let gap = right.sub(&left);
        Refusal::Mismatch.unless(match relation {
            Op::AtMost => gap.is_nonnegative(),
            Op::Less => gap.is_positive(),
            Op::Equal => a == b || gap.is_nonnegative() && gap.is_nonpositive(),
            _ => false,
        })?;
        Fact::derive(goal.clone(), ranges)
    }
}
