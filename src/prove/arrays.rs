//! Sums, products and comparisons that run over arrays. They are evaluated, and not taken apart.

use super::defined::Gap;
use super::glue::Sides;
use super::shape::{any_part, sorted, subterms};
use super::{Prover, QUICK};
use crate::kernel::{Fact, Op, Sort, Term, Variable};

/// How many suspect indices are looked at more closely.
const MAX_SUSPECTS: usize = 6;
/// The entries that hardware floats get through for one unit of work.
const ENTRIES_PER_UNIT: u64 = 50;

fn work((first, last): (i64, i64)) -> usize {
    (last.abs_diff(first) / ENTRIES_PER_UNIT) as usize
}

/// The work of enclosing the term's sums over arrays. The kernel remembers those that have no variables.
pub fn cost(term: &Term, precision: u32) -> usize {
    let is_open = |part: &Term| part.runs_over_array() && part.without_origins().has_variables();
    let sums = if term.has_entries() { subterms(term, is_open) } else { Vec::new() };
    sums.iter().filter_map(Term::literal_ends).map(work).sum::<usize>() * if precision > 128 { 100 } else { 1 }
}

impl Prover {
    /// Simplifies the parts of a sum or product that are the same at every index.
    pub(super) fn rewrite_constants(&mut self, whole: &Term) -> Option<Fact> {
        let mut constants = Vec::new();
        whole.arguments().last()?.visit(&mut |part| {
            constants.extend(part.stands_alone().then(|| part.clone()));
            !part.stands_alone()
        });
        self.rewrite_parts(whole, &sorted(constants))
    }

    pub(super) fn rewrite_array_sum(&mut self, sum: &Term) -> Option<Fact> {
        let is_opaque = |part: &Term| !part.stands_alone() && *part.sort() != Sort::Number;
        match any_part(sum, &is_opaque) {
            true => self.termwise(sum, &|inner, term| inner.closed_or_simple(term)),
            false => self.rewrite_constants(sum),
        }
    }

    fn closed_or_simple(&mut self, term: &Term) -> Option<Fact> {
        self.relative_entropy_in_closed_form(term).or_else(|| self.simplify(term))
    }

    /// The value of a `KL` between normal distributions, or between indexed products.
    pub(super) fn relative_entropy_in_closed_form(&mut self, divergence: &Term) -> Option<Fact> {
        let Ok(rule) = Fact::power_relative_entropy(divergence) else {
            return self.meet(Fact::normal_relative_entropy(divergence), &[]);
        };
        // A factor that was hard to show defined is not shown so again.
        let factors = divergence.operands().iter().map(|product| self.meet(Fact::in_domain(product), &[]));
        let factors = factors.collect::<Option<Vec<_>>>()?;
        let closed = self.termwise(rule.right(), &|inner, term| {
            let index = Term::from(&inner.scope().variable.clone()?);
            for each in &factors {
                let instance = inner.specialize(each, &index)?;
                let defined = inner.detach(&instance)?;
                inner.learn(&defined, false);
            }
            inner.closed_or_simple(term)
        })?;
        rule.given(&[&Fact::defined(rule.right(), &[&closed]).ok()?]).ok()?.then(&closed)
    }

    fn literal_range(&mut self, index: &Variable) -> Option<(i64, i64)> {
        let range = self.interval(&index.into(), 64)?;
        range.lower()?.ceil().to_i64().zip(range.upper()?.floor().to_i64())
    }

    /// A comparison of entries whose one variable is their index.
    pub(super) fn at_each_index(&mut self, goal: &Term) -> Option<Fact> {
        let [index] = &goal.has_entries().then(|| goal.variables())?[..] else { return None };
        let range = self.literal_range(index)?;
        self.work.spend(work(range))?;
        let each = self.meet(Fact::each_index(index, range, goal), &[])?;
        let instance = self.specialize(&each, &index.into())?;
        self.detach(&instance)
    }

    /// The first indices at which a statement about entries is false.
    pub(super) fn failing_indices(&mut self, statement: &Term, index: &Variable) -> Vec<i64> {
        let Some(range) = self.literal_range(index) else { return Vec::new() };
        let comparisons = match statement.as_op() {
            Some((Op::And, parts)) => return parts.iter().flat_map(|own| self.failing_indices(own, index)).collect(),
            Some((Op::Equal, [a, b])) => vec![a.at_most(b), b.at_most(a)],
            _ => vec![statement.clone()],
        };
        let mut failing = Vec::new();
        for comparison in comparisons {
            let suspects = comparison.doubtful_indices(index, range, 1_000).unwrap_or_default().into_iter();
            let is_false = |k: &i64| self.establish(&comparison.at(index, &(*k).into()), QUICK).is_none();
            failing.extend(suspects.filter(is_false).take(MAX_SUSPECTS));
        }
        failing
    }

    /// The first index at which the term of a sum, or the factor of a product, is not defined.
    pub(super) fn gap_at_index(&mut self, whole: &Term) -> Option<Gap> {
        let (range, (index, body)) = (whole.literal_ends().filter(|_| whole.has_entries())?, whole.open_fresh()?);
        let conditions = match body.under(Op::Normal) {
            Some([mean, sd]) => vec![mean.abs().at_least(0), sd.above(0)],
            _ => vec![body.abs().at_least(0)],
        };
        let suspects = conditions.iter().filter_map(|own| own.doubtful_indices(&index, range, MAX_SUSPECTS)).flatten();
        sorted(suspects.collect()).into_iter().find_map(|k| {
            let gap = self.gap_in_term(&whole.open(&k.into()).without_origins())?;
            Some(Gap { index: Some((index.clone(), k, body.clone())), ..gap })
        })
    }
}
