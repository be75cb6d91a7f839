//! A mean of whole numbers is a whole count over the size of its sample.

use crate::kernel::{Fact, Op, Term};
use crate::prove::context::{Context, THOROUGH};
use crate::prove::refusal::Refusable;
use crate::prove::shape::{Sides, any_part, is_expectation, is_indicator, pairs, weighted};
use crate::prove::steps::{combine, meet_conditions, prove_conditions};

const ALLOWANCE: u64 = 6_000;

/// That the mean times a literal size is an integer.
pub fn whole_count(context: &mut Context, mean: &Term) -> Option<Fact> {
    let sample = mean.operands().first().filter(|_| is_expectation(mean))?.under(Op::Empirical)?.first()?;
    let says_whole =
        |statement: &Term| any_part(statement, &|part| matches!(part.as_op(), Some((Op::Or | Op::Integer, _))));
    let quantified = context.chain().flat_map(|scope| scope.known.universals.iter().chain(&scope.known.almosts));
    let is_likely = any_part(mean, &is_indicator) | { quantified }.any(|fact| says_whole(fact.statement()));
    let size = is_likely
        .then(|| context.simplify(&sample.apply(Op::Size)))?
        .filter(|size| size.right().as_number().is_some())?;
    let (count, (z, summand)) = (size.right() * mean, mean.open_fresh()?);
    context.remember(&count.integer(), THOROUGH, |context| {
        let as_sum = meet_conditions(context, Fact::mean_as_sum(&z, sample, &summand), &[])?;
        let as_sum = as_sum.rewrite(&[&size], &mean.equals(as_sum.right().replace(&pairs(&[&size])))).expected()?;
        context.note(&as_sum);
        let sum = as_sum.right().arguments().first()?;
        let rule = Fact::integer(sum).expected()?;
        let is_whole = context.stage(ALLOWANCE, |context| prove_conditions(context, &rule, &[], THOROUGH))?;
        let same = combine(context, &sum.equals(&count), &[weighted(-size.right().as_number()?.clone(), &as_sum)])?;
        is_whole.rewrite(&[&same], &count.integer()).expected()
    })
}
