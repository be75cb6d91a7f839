//! A comparison with sums that are too long to add up, from the series that they are part of.

use super::ends::{Ends, at_ends};
use crate::kernel::{Fact, Op, Term};
use crate::prove::context::{Context, DEEP, QUICK};
use crate::prove::shape::{Sides, is_sum, once, subterms};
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

pub fn by_whole_series(context: &mut Context, goal: &Term) -> Option<Fact> {
    let [total, limit] = goal.under(Op::AtMost)? else { return None };
    let is_long = |part: &Term| {
        is_sum(part)
            && !part.has_entries()
            && part.literal_ends().is_some_and(|(a, b)| b > a && b.abs_diff(a) >= MIN_TERMS)
    };
    let mut sums = Some(LongSums(subterms(total, is_long))).filter(|sums| !sums.0.is_empty())?;
    let bound = at_ends(context, total, false, &mut sums)?;
    let rest = context.establish(&bound.right().at_most(limit), DEEP)?;
    combine(context, goal, &[once(&bound), once(&rest)])
}
