//! A mean over a sample is a sum over its draws. Such a sum simplifies to the mean, of which more is known.

use crate::kernel::{Fact, Op, Term, Variable};
use crate::prove::context::{Context, QUICK};
use crate::prove::refusal::Refusable;
use crate::prove::shape::{
    Sides, any_part, draws_of, is_expectation, is_sample_part, is_sum, last_draws, product, sorted,
};
use crate::prove::steps::{combine, if_rule_fits, meet_conditions, same_value};

/// The most means that are cut, and the most places at which each is.
const MAX_CUT: usize = 4;

/// `sum = count * mean`, for a sum that is not empty, and whose index is only that of a draw.
pub fn sum_as_mean(context: &mut Context, sum: &Term) -> Option<Fact> {
    let ([first, last], (k, term)) = (sum.operands(), sum.open_fresh()?) else { return None };
    let draw = draws_of(&term).into_iter().find(|draw| draw.mentions(&k))?;
    let shift = (draw.arguments().last()? - Term::from(&k)).normal();
    if shift != 0.into() {
        let is_only_there = !shift.mentions(&k) && !term.replace(&[(draw.clone(), draw.at(&k, first))]).mentions(&k);
        return is_only_there.then(|| meet_conditions(context, Fact::sum_shifted(sum, &shift), &[]))?;
    }
    let z = Variable::new("z", draw.sort().clone());
    let (run, body) = (draw.arguments().first()?.run(first, last), term.replace(&[(draw, Term::from(&z))]));
    if body.mentions(&k) || run.mentions(&k) {
        return None;
    }
    context.defined(&run)?;
    let mean = body.expectation(&z, &run.apply(Op::Empirical));
    let each = meet_conditions(context, Fact::in_domain(sum), &[])?.conjunct(2).expected()?;
    let both_ways = meet_conditions(context, Fact::at_each_draw(&z, &run, &body.defined()), &[])?;
    let almost = both_ways.conjunct(1).expected()?.modus_ponens(&each).expected()?;
    let is_defined = Fact::defined(&mean, &[&almost]).expected()?;
    let rule = meet_conditions(context, Fact::mean_as_sum(&z, &run, &body), &[&is_defined])?;
    context.note(&rule);
    let size = run.apply(Op::Size);
    let is_positive = context.establish(&size.above(0), QUICK)?;
    let mut summand = product(&[(&rule, 1), (&is_positive, 1)]);
    summand.weight = -summand.weight;
    combine(context, &sum.equals(size * mean), &[summand])
}

/// The last index of each run, and of each sum over draws, in the goal or in what is known.
fn cuts(context: &mut Context, goal: &Term) -> Vec<Term> {
    let known = context.gather(|scope| &scope.known.comparisons);
    let statements = known.iter().map(|(fact, _)| fact.statement()).chain([goal]);
    sorted(statements.flat_map(last_draws).collect())
}

/// Where a sample is taken in parts, each mean and sum of the goal is cut where one of those parts ends.
pub fn learn_parts_of_means(context: &mut Context, goal: &Term) {
    let cuts = cuts(context, goal);
    if cuts.is_empty() && draws_of(goal).is_empty() {
        return;
    }
    let mut totals = Vec::new();
    goal.visit(&mut |part| {
        let is_mean = is_expectation(part) && part.operands().iter().all(|over| over.under(Op::Empirical).is_some());
        totals.extend(
            (part.stands_alone() && (is_mean || is_sum(part) && any_part(part, &is_sample_part))).then(|| part.clone()),
        );
        true
    });
    for total in sorted(totals).iter().take(MAX_CUT) {
        let as_sum = mean_as_sum(context, total);
        let sum = as_sum.as_ref().and_then(|rule| rule.right().arguments().first()).unwrap_or(total);
        let pieces = cuts.iter().take(MAX_CUT).filter_map(|cut| {
            context.establish(&cut.below(sum.operands().last()?), QUICK)?;
            if_rule_fits(context, Fact::sum_split(sum, cut), &[])
        });
        let mut facts: Vec<Fact> = pieces.collect();
        facts.extend(as_sum.filter(|rule| same_value(context, rule.left(), rule.right()).is_none()));
        facts.iter().for_each(|fact| context.learn(fact, true));
    }
}

fn mean_as_sum(context: &mut Context, mean: &Term) -> Option<Fact> {
    let (sample, (z, body)) = (mean.operands().first()?.under(Op::Empirical)?.first()?, mean.open_fresh()?);
    meet_conditions(context, Fact::mean_as_sum(&z, sample, &body), &[]).inspect(|rule| context.note(rule))
}

pub fn mean_replaced(context: &mut Context, mean: &Term) -> Option<Fact> {
    let sample = mean.operands().first()?.under(Op::Empirical)?.first().filter(|it| it.under(Op::Replace).is_some())?;
    let (z, body) = mean.open_fresh()?;
    meet_conditions(context, Fact::mean_replaced(&z, sample, &body), &[])
}
