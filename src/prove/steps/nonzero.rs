//! Showing that a term is not 0.

use super::basic::{by_refuting, combine, meet_conditions, square_sign};
use super::factor::factorize;
use super::instances::first_try;
use super::simplified::simplify_comparison;
use crate::kernel::{Fact, Polynomial, Term};
use crate::prove::context::{Context, QUICK};
use crate::prove::refusal::Refusable;
use crate::prove::shape::{Sides, absurd, negated, once, product, sign_statement};

/// `term != 0`, as a product of factors that are each known to be nonzero.
pub fn nonzero(context: &mut Context, term: &Term) -> Option<Fact> {
    let goal = term.differs(0);
    context.remember(&goal.clone(), QUICK, |context| {
        let square = positive_square(context, term)?;
        let three = meet_conditions(context, Fact::trichotomy(term, &0.into()), &[])?;
        let branch = |case: &Term| {
            let case = Fact::assume(case).expected()?;
            let mut vanishing = product(&[(&case, 2)]);
            vanishing.weight = -vanishing.weight;
            let excluded = || absurd(&[once(&square), vanishing])?.cases(&goal, &[]).expected();
            case.weaken(&goal).attempted().or_else(excluded)
        };
        three.cases(&goal, &three.statement().arguments().iter().map(branch).collect::<Option<Vec<_>>>()?).expected()
    })
}

/// `0 < term^2`
pub fn positive_square(context: &mut Context, term: &Term) -> Option<Fact> {
    let simple = context.simplify(term)?;
    let value = simple.right().fraction()?;
    let (scale, factors) = factorize(context, &value)?;
    let mut summand = product(&[]);
    summand.weight = &scale * &scale;
    for (factor, power) in factors {
        summand.gaps.push((irreducible_square(context, &factor)?, power));
    }
    let square = combine(context, &simple.right().pow(2).above(0), &[summand])?;
    square.rewrite(&[&simple], &term.pow(2).above(0)).expected()
}

fn irreducible_square(context: &mut Context, factor: &Polynomial) -> Option<Fact> {
    let (value, term) = (factor.clone().into(), factor.to_term());
    let goal = sign_statement(term.pow(2), true);
    let by_sign = |context: &mut Context| {
        let sign =
            context.nonnegative(&value, true, QUICK).or_else(|| context.nonnegative(&negated(&value), true, QUICK))?;
        combine(context, &goal, &[product(&[(&sign, 2)])])
    };
    by_sign(context).or_else(|| {
        // A known `a != b` whose gap has this factor: if the factor were 0, so would the gap be.
        let mut known = context.gather(|scope| &scope.known.disjunctions).into_iter();
        known.find_map(|either| square_from_disjunction(context, &either, factor, &goal))
    })
}

fn square_from_disjunction(context: &mut Context, either: &Fact, factor: &Polynomial, goal: &Term) -> Option<Fact> {
    let mut branches = Vec::new();
    for case in either.statement().arguments() {
        let case = Fact::assume(case).expected().filter(Sides::is_strict)?;
        let case = context.supposing(&[], |inner| {
            // Simplifying a root in the case may ask for this square again, and a new scope remembers nothing.
            if !first_try(inner, either.statement(), case.statement()) {
                return None;
            }
            inner.note(&case);
            simplify_comparison(inner, &case)
        })?;
        let gap = case.statement().gap()?.1;
        let cofactor = gap.with_numerator(gap.numerator().divide_exactly(factor)?).to_term();
        branches.push(by_refuting(context, goal, |context, contrary| {
            let square = square_sign(context, &cofactor)?;
            absurd(&[product(&[(&case, 2)]), product(&[(contrary, 1), (&square, 1)])])
        })?);
    }
    either.cases(goal, &branches).expected()
}
