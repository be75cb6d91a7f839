//! The closed forms and identities of the statistical functions.

use super::plain::through_gap;
use crate::kernel::{Fact, Op, Term};
use crate::number::{FLOAT_BITS, Rational};
use crate::prove::context::{Context, Limits, QUICK};
use crate::prove::numeric::interval;
use crate::prove::refusal::Refusable;
use crate::prove::shape::{
    Sides, absurd, any_part, conjuncts, is_sum, linear_in, negated, once, order, pairs, product, quotient,
    sign_statement, sorted, subterms, weighted,
};
use crate::prove::steps::{
    antisymmetry, by_refuting, combine, detach, find_sign, if_rule_fits, meet_conditions, property, simplest_form,
    simplified_statement, simplify_comparison,
};

/// With more successes, the sum that defines `binom_cdf` is too long to be of use.
const MAX_WRITTEN_SUCCESSES: i64 = 60;

fn is_special(term: &Term) -> bool {
    use Op::*;
    matches!(
        term.as_op(),
        Some((KlUpper | KlLower | BinomCdf | BinomUpper | BinomLower | NormalCdf | NormalQuantile, _))
    )
}

/// Without variables, intervals give the value, and the closed form waits for a goal that they cannot settle.
pub fn may_have_closed_form(term: &Term) -> bool {
    matches!(term.as_op(), Some((Op::KlUpper | Op::Binomial | Op::BinomCdf | Op::BinomUpper, _)))
        && term.has_variables()
}

/// The value of a function whose simplified operands are plainly at an end of their range.
pub fn closed_form(context: &mut Context, atom: &Term) -> Option<Fact> {
    let is_plain = |row: &&Term| {
        let guard = row.arguments().first().map(Term::conjuncts).unwrap_or_default();
        guard.first().and_then(|equation| equation.gap()).is_some_and(|(_, gap)| gap.numerator().is_zero())
    };
    let rule = Fact::closed_forms(atom);
    let row = rule.as_ref().ok()?.statement().arguments().iter().find(is_plain)?.clone();
    let rows = conjuncts(&if_rule_fits(context, rule, &[])?);
    detach(context, rows.iter().find(|fact| *fact.statement() == row)?)
}

/// The identities that link the goal's statistical functions to each other, or to those in what is known.
pub fn learn_identities(context: &mut Context, goal: &Term) {
    let mut statements = vec![goal.clone()];
    statements
        .extend(context.gather(|scope| &scope.known.comparisons).iter().map(|(fact, _)| fact.statement().clone()));
    statements.retain(|statement| any_part(statement, &is_special));
    for limit in special_parts(context, &statements).iter().filter(|atom| is_lower_limit(atom)) {
        property(context, limit).pop().and_then(|mirror| learn_value(context, &mirror));
    }
    let present = special_parts(context, &statements);
    for atom in &present {
        if let Some(identity) = closed_form(context, atom).or_else(|| linking_identity(context, atom, &present, goal)) {
            learn_value(context, &identity);
        }
        learn_binomial_inverse(context, atom, &present);
        learn_tie(context, atom, goal);
    }
}

fn special_parts(context: &mut Context, statements: &[Term]) -> Vec<Term> {
    let simple = statements.iter().filter_map(|statement| simplified_statement(context, statement));
    sorted(simple.flat_map(|statement| subterms(&statement, is_special)).collect())
}

/// With variables, simplifying has already made it the mirror image of an upper limit.
fn is_lower_limit(term: &Term) -> bool {
    matches!(term.as_op(), Some((Op::KlLower | Op::BinomLower, _)))
}

/// An equation without variables would be linked to no goal, so it is solved for its left side and made a rewrite.
fn learn_value(context: &mut Context, equation: &Fact) -> Option<()> {
    let atom = equation.left();
    if atom.has_variables() {
        context.learn(equation, false);
        return Some(());
    }
    let simple = simplify_comparison(context, equation)?;
    let (slope, rest) = linear_in(simple.statement().gap()?.1.as_polynomial()?, atom)?;
    let weight = -slope.as_constant()?.recip()?;
    let solved = combine(context, &atom.equals(rest.scale(&weight).to_term()), &[weighted(weight, &simple)])?;
    let scope = context.scope();
    scope.rewrites.push(solved);
    scope.revision += 1;
    Some(())
}

/// The first identity of the atom that brings in no new function.
fn linking_identity(context: &mut Context, atom: &Term, present: &[Term], goal: &Term) -> Option<Fact> {
    let is_short = |sum: &Term| {
        let last = sum.operands().last().and_then(Term::as_number).and_then(Rational::to_i64);
        last.is_some_and(|last| last <= MAX_WRITTEN_SUCCESSES)
            && (goal.under(Op::Equal).is_some() || !goal.has_variables())
    };
    conjuncts(&if_rule_fits(context, Fact::identities(atom), &[])?).iter().find_map(|row| {
        row.right().under(Op::Equal)?;
        let identity = detach(context, row)?;
        if is_sum(identity.right()) {
            return (is_short(identity.right()) || any_part(goal, &is_sum)).then_some(identity);
        }
        context.note(&identity);
        let sides = [simplest_form(context, identity.left())?, simplest_form(context, identity.right())?];
        sides.iter().flat_map(|side| subterms(side, is_special)).all(|part| present.contains(&part)).then_some(identity)
    })
}

/// That `binom_upper` inverts `binom_cdf`, at each rate where the latter is taken.
fn learn_binomial_inverse(context: &mut Context, limit: &Term, present: &[Term]) {
    let Some([k, n, d]) = limit.under(Op::BinomUpper) else { return };
    let rate = |chance: &Term| match chance.under(Op::BinomCdf)? {
        [successes, trials, p] if (successes, trials) == (k, n) && p != limit => Some(p.clone()),
        _ => None,
    };
    for p in present.iter().filter_map(rate) {
        if let Some(rows) = if_rule_fits(context, Fact::binomial_inverse(k, n, &p, d), &[]) {
            context.learn(&rows, false);
        }
    }
}

/// `binom_upper(k, n, d) = p`, if the goal compares it with a number `p` at which `binom_cdf` is exactly `d`.
fn learn_tie(context: &mut Context, limit: &Term, goal: &Term) -> Option<()> {
    let [k, n, d] = limit.under(Op::BinomUpper).filter(|_| !limit.has_variables())? else { return None };
    let (slope, rest) = linear_in(simplified_statement(context, goal)?.gap()?.1.as_polynomial()?, limit)?;
    let p = &Term::from(-rest.as_constant()?.checked_div(&slope.as_constant()?)?);
    let chance = Term::op(Op::BinomCdf, vec![k.clone(), n.clone(), p.clone()]);
    let tie = chance.equals(d);
    if interval(context, &(&chance - d), FLOAT_BITS).is_none_or(|gap| gap.is_positive() || gap.is_negative()) {
        return None;
    }
    learn_identities(context, &tie);
    let rows = conjuncts(&if_rule_fits(context, Fact::binomial_inverse(k, n, p, d), &[])?);
    let (below, above) = (detach(context, rows.first()?)?, detach(context, rows.last()?)?);
    let equation = antisymmetry(context, &above, &below)?;
    learn_value(context, &equation)
}

pub fn has_quantile(goal: &Term) -> bool {
    any_part(goal, &|part| part.under(Op::NormalQuantile).is_some() && part.has_variables())
}

/// Compares `normal_quantile(p)` with `x` by comparing `p` with `normal_cdf(x)`.
pub fn by_inverting_quantile(context: &mut Context, goal: &Term, limits: Limits) -> Option<Fact> {
    if let Some([a, b]) = goal.under(Op::Equal) {
        let below = by_inverting_quantile(context, &a.at_most(b), limits)?;
        let above = by_inverting_quantile(context, &b.at_most(a), limits)?;
        return antisymmetry(context, &below, &above);
    }
    through_gap(context, goal, |context, gap, is_strict| {
        let quantile = subterms(&gap.to_term(), |part| part.under(Op::NormalQuantile).is_some()).pop()?;
        let (slope, rest) = linear_in(gap.numerator(), &quantile)?;
        let sign = find_sign(context, &gap.with_numerator(slope.clone()), true, QUICK)?;
        let end = negated(&quotient(&rest, &slope)?).to_term();
        let (low, high) = if sign.is_positive { (&end, &quantile) } else { (&quantile, &end) };
        let inverse = property(context, &quantile).pop()?;
        let chances = low.apply(Op::NormalCdf).with(order(is_strict), high.apply(Op::NormalCdf));
        let plain = context.establish(&chances.replace(&pairs(&[&inverse])), limits)?;
        let chances = plain.rewrite(&[&inverse], &chances).attempted()?;
        let ordered = by_refuting(context, &low.with(order(is_strict), high), |context, contrary| {
            let law = Fact::monotone(Op::NormalCdf, std::slice::from_ref(high), 0, high, low, !is_strict);
            absurd(&[once(&chances), once(&meet_conditions(context, law, &[contrary])?)])
        })?;
        combine(context, &sign_statement(gap.to_term(), is_strict), &[product(&[(&ordered, 1), (&sign.fact, 1)])])
    })
}
