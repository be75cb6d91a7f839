//! A comparison with sums that are too long to add up, from the series that they are part of.

use super::ends::{Ends, at_ends};
use crate::kernel::{Fact, MAX_WRITTEN_TERMS, Op, Term};
use crate::prove::context::{Context, DEEP, QUICK};
use crate::prove::shape::{Sides, any_part, is_sum, once, subterms};
use crate::prove::steps::{combine, meet_conditions};
use crate::prove::tactics::sums::series_value;

const MIN_TERMS: u64 = 200;

struct LongSums(Vec<Term>);

impl Ends for LongSums {
    fn parts(&self) -> &[Term] {
        &self.0
    }

    fn end(&mut self, context: &mut Context, sum: &Term, is_lower: bool) -> Option<Fact> {
        let ([first, last], Some((k, term))) = (sum.operands(), sum.open_fresh().filter(|_| !is_lower)) else {
            return None;
        };
        let series = term.series(&k, Some(first));
        let value = series_value(context, &series, QUICK)?;
        context.note(&value);
        let partial = meet_conditions(context, Fact::series_partial(&series, last), &[])?.then(&value)?;
        context.note(&partial);
        Some(partial)
    }
}

fn is_sum_of_over(terms: u64, term: &Term) -> bool {
    is_sum(term) && !term.has_entries() && term.literal_ends().is_some_and(|(a, b)| b > a && b.abs_diff(a) >= terms)
}

/// Whether it has a sum that is too long to be written out.
pub fn has_long_sum(term: &Term) -> bool {
    any_part(term, &|part| is_sum_of_over(MAX_WRITTEN_TERMS.unsigned_abs(), part))
}

pub fn by_whole_series(context: &mut Context, goal: &Term) -> Option<Fact> {
    let [total, limit] = goal.under(Op::AtMost)? else { return None };
    let mut sums =
        Some(LongSums(subterms(total, |part| is_sum_of_over(MIN_TERMS, part)))).filter(|sums| !sums.0.is_empty())?;
    let bound = at_ends(context, total, false, &mut sums)?;
    let rest = context.establish(&bound.right().at_most(limit), DEEP)?;
    combine(context, goal, &[once(&bound), once(&rest)])
}
