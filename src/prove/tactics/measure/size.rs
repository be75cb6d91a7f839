//! Bounds on the size of an integrand. An integrable bound shows that it is integrable.

use super::linearity::{by_linearity, known_integrable, mean_of_constant};
use crate::kernel::{Fact, Fraction, Monomial, Op, Term, Variable};
use crate::number::Rational;
use crate::prove::context::{Context, DEEP, Limits, MODERATE, ONE_STEP, QUICK, THOROUGH, Under, WITHOUT_CASES};
use crate::prove::numeric::literal_end;
use crate::prove::refusal::Refusable;
use crate::prove::shape::{
    Sides, contains, is_expectation, is_leaf, is_supremum, leaves, negated, powers, product, refs, varying_pieces,
    weighted_pieces,
};
use crate::prove::steps::{
    close_almost, combine, dichotomy, enter_expectation, find_sign, identity, if_rule_fits, meet_conditions,
    same_value, simplified_value,
};
use crate::prove::tactics::SizeGoal;
use crate::prove::tactics::algebra::{extreme, known_bounds, replacements};
use crate::prove::tactics::logic::in_each_case;
use crate::prove::tactics::sums::by_attainment;

/// What comparing an integrand with one integrable term may spend.
const DOMINATION_ALLOWANCE: u64 = 20_000;

/// From `abs(t) <= b` under a distribution, where `b` is integrable: `abs(E(t)) <= E(b)`.
pub fn mean_size(context: &mut Context, under: &Under, size: &Fact) -> Option<Fact> {
    let (term, bound) = (size.left().under(Op::Abs)?.first()?, size.right());
    let almost = close_almost(context, under.scope, &under.x, size)?;
    let integrable = integrable_as_written(context, under, bound)?;
    meet_conditions(context, Fact::dominated(&under.x, &under.distribution, term, bound), &[&almost, &integrable])
}

/// `E(bound)` is defined. A sum of multiples of absolute values is taken apart without simplifying.
fn integrable_as_written(context: &mut Context, under: &Under, bound: &Term) -> Option<Fact> {
    let parts = match bound.as_op() {
        _ if !bound.mentions(&under.x) => {
            return Fact::defined(&under.mean(bound), &[&mean_of_constant(context, under, bound)?]).expected();
        }
        Some((Op::Abs, [term])) => {
            return meet_conditions(context, Fact::absolutely_integrable(&under.x, &under.distribution, term), &[]);
        }
        Some((Op::Add, terms))
            if terms.iter().all(|term| term.under(Op::Abs).is_some() || !term.mentions(&under.x)) =>
        {
            terms.iter().map(|term| (Term::from(1), term.clone())).collect()
        }
        Some((Op::Multiply, [weight, term])) if !weight.mentions(&under.x) => vec![(weight.clone(), term.clone())],
        _ => return context.defined(&under.mean(bound)),
    };
    let known = |(weight, term): (Term, Term)| Some((weight, integrable_as_written(context, under, &term)?));
    let parts = parts.into_iter().map(known).collect::<Option<Vec<_>>>()?;
    let total = by_linearity(context, under, bound, &parts, |inner, sum, bound| identity(inner, sum, bound))?;
    Fact::defined(total.left(), &[&total]).expected()
}

/// A comparison of the piece with an integrable term below or above it.
fn integrable_end(context: &mut Context, under: &Under, piece: &Term, is_lower: bool, limits: Limits) -> Option<Fact> {
    let is_free = |term: &Term| !term.mentions(&under.x);
    if let Some(end) = context.within(under.scope, |inner| extreme(inner, piece, is_lower, &is_free)) {
        return Some(end);
    }
    if let Some(end) = solved_bound(context, under, piece, is_lower) {
        return Some(end);
    }
    let oriented = |value: &_| if is_lower { Clone::clone(value) } else { negated(value) };
    let value = oriented(&*piece.fraction()?);
    let steps = context.within(under.scope, |inner| replacements(inner, &value, known_bounds, QUICK));
    let mut ends: Vec<Term> = steps.iter().map(|step| oriented(&step.residual).to_term()).collect();
    let integrals = context.gather(|scope| &scope.known.integrals);
    let is_kin = |known: &&Term| is_expectation(known) && known.operands() == [under.distribution.clone()];
    let known = integrals.iter().filter(is_kin).filter(|known| **known == known.normal());
    let known: Vec<Term> = known.map(|known| known.open(&Term::from(&under.x))).collect();
    let signed = |above: Term| if is_lower { -&above } else { above };
    ends.extend(known.iter().map(|known| signed(known + 1)));
    // A product is at most the sum of powers of its factors, and a low power is at most a high one.
    let varying = |term: &Term| leaves(term).into_iter().filter(|leaf| leaf.mentions(&under.x)).collect::<Vec<_>>();
    let has_root = powers(&*piece.fraction()?).iter().any(|(_, exponent)| !exponent.is_integer());
    let mut larger = known;
    larger.retain(|known| {
        varying_pieces(known, &under.x).len() == 1
            && (has_root || !is_leaf(known))
            && varying(known).iter().all(|leaf| varying(piece).contains(leaf))
            && !is_free(known)
    });
    larger.retain(|known| context.within(under.scope, |inner| inner.establish(&known.at_least(0), ONE_STEP)).is_some());
    let all = (!larger.is_empty()).then(|| signed(Term::join(Op::Add, larger) + 1));
    let mut attempt = |end: &Term, limits: Limits| {
        let goal = if is_lower { end.at_most(piece) } else { piece.at_most(end) };
        let fact = context
            .within(under.scope, |inner| inner.stage(DOMINATION_ALLOWANCE, |inner| inner.establish(&goal, limits)))?;
        context.defined(&under.mean(end)).map(|_| fact)
    };
    let hard = if limits.reaches(THOROUGH) { WITHOUT_CASES.with_derivatives(3) } else { limits.at_most(DEEP) };
    ends.iter().find_map(|end| attempt(end, limits.at_most(MODERATE))).or_else(|| attempt(&all?, hard))
}

/// A known bound in which the piece occurs with a weight of known sign, solved for the piece, if the other side is integrable.
fn solved_bound(context: &mut Context, under: &Under, piece: &Term, is_lower: bool) -> Option<Fact> {
    let value = piece.fraction()?;
    context
        .within(under.scope, Context::bounds)
        .iter()
        .filter(|bound| bound.fact.statement().mentions(&under.x))
        .find_map(|bound| {
            let gap = Fraction::from(bound.gap.clone());
            let (weight, _) = weighted_pieces(&gap, &under.x)?.into_iter().find(|(_, other)| *other == *value)?;
            let sign = find_sign(context, &weight, true, QUICK).filter(|sign| sign.is_positive == is_lower)?;
            let end = value.minus(&gap.times(&weight.recip()?)?)?.to_term();
            let goal = if is_lower { end.at_most(piece) } else { piece.at_most(&end) };
            let fact = context.within(under.scope, |inner| {
                combine(inner, &goal, &[product(&[(&bound.fact, 1), (&sign.fact, -1)])])
            })?;
            context.defined(&under.mean(&end)).map(|_| fact)
        })
}

/// `abs(term) <= bound`, for a bound that mentions none of the variables.
fn magnitude(context: &mut Context, term: &Term, variables: &[Variable]) -> Option<Fact> {
    let is_free = |term: &Term| !variables.iter().any(|variable| term.mentions(variable));
    if is_free(term) {
        return combine(context, &term.abs().at_most(term.abs()), &[]);
    }
    if let Some((_, Some(numeric))) = literal_end(context, &term.abs(), false) {
        return Some(numeric);
    }
    let by_parts = match term.as_op() {
        _ if is_expectation(term) => magnitude_of_mean(context, term, variables),
        Some((_, operands)) if Fact::magnitude(term, operands).is_ok() => {
            let sizes = operands.iter().map(|part| magnitude(context, part, variables)).collect::<Option<Vec<_>>>();
            sizes.and_then(|sizes| {
                let bounds: Vec<Term> = sizes.iter().map(|size| size.right().clone()).collect();
                meet_conditions(context, Fact::magnitude(term, &bounds), &refs(&sizes))
            })
        }
        _ => None,
    };
    let has_size = context.bounds().iter().any(|bound| contains(bound.fact.statement(), &term.abs()));
    by_parts.or_else(|| has_size.then(|| extreme(context, &term.abs(), false, &is_free))?).or_else(|| {
        let (low, high) = (extreme(context, term, true, &is_free)?, extreme(context, term, false, &is_free)?);
        meet_conditions(context, Fact::magnitude_between(low.left(), term, high.right()), &[&low, &high])
    })
}

fn magnitude_of_mean(context: &mut Context, mean: &Term, variables: &[Variable]) -> Option<Fact> {
    let (under, integrand) = enter_expectation(context, mean)?;
    let variables = [variables, std::slice::from_ref(&under.x)].concat();
    let size = context.within(under.scope, |inner| magnitude(inner, &integrand, &variables))?;
    mean_size(context, &under, &size)?.then(&mean_of_constant(context, &under, size.right())?)
}

/// The piece is bounded.
pub fn constant_size(context: &mut Context, SizeGoal { under, piece }: &SizeGoal) -> Option<Fact> {
    context.within(under.scope, |inner| magnitude(inner, piece, std::slice::from_ref(&under.x)))
}

/// `abs(piece) <= c * abs(t)`, where the piece is a bounded multiple of an integrable factor `t`.
pub fn bounded_multiple(context: &mut Context, SizeGoal { under, piece }: &SizeGoal) -> Option<Fact> {
    let value = piece.fraction()?;
    let (monomial, _) = value.numerator().as_single()?;
    monomial.factors().iter().find_map(|(atom, exponent)| {
        let factor = Monomial::power(atom, exponent.clone()).to_term(&Rational::ONE);
        known_integrable(context, under, &factor).inspect(|known| context.note(known))?;
        let rest = (piece / &factor).normal();
        context.within(under.scope, |inner| {
            let bounded = magnitude(inner, &rest, std::slice::from_ref(&under.x))?;
            let size = magnitude(inner, &factor, &[])?;
            let rule = Fact::magnitude(&(&rest * &factor), &[bounded.right().clone(), size.right().clone()]);
            meet_conditions(inner, rule, &[&bounded, &size])?.rewritten(&[&identity(inner, &(&rest * &factor), piece)?])
        })
    })
}

/// The piece lies between two integrable terms.
pub fn between_integrable(context: &mut Context, SizeGoal { under, piece }: &SizeGoal, limits: Limits) -> Option<Fact> {
    let low = integrable_end(context, under, piece, true, limits)?;
    let high = integrable_end(context, under, piece, false, limits)?;
    let rule = Fact::magnitude_between(low.left(), piece, high.right());
    context.within(under.scope, |inner| meet_conditions(inner, rule, &[&low, &high]))
}

/// `abs(term) <= bound`, for a bound whose double average over the two variables is likely to be known:
/// the term itself, a constant, or a sum of products of sizes that each mention one variable.
pub fn separable_size(context: &mut Context, term: &Term, outer: &Variable, inner: &Variable) -> Option<Fact> {
    let plain = context.establish(&term.abs().at_most(term), QUICK);
    plain.or_else(|| magnitude(context, term, &[outer.clone(), inner.clone()])).or_else(|| {
        let pieces = weighted_pieces(&simplified_value(context, term)?, inner)?;
        let mut sizes = Vec::new();
        for (weight, piece) in pieces {
            let factors = [weight.to_term(), piece.to_term()];
            let each = factors.iter().map(|factor| magnitude(context, factor, &[])).collect::<Option<Vec<_>>>()?;
            let rule = Fact::magnitude(&Term::op(Op::Multiply, factors.to_vec()), &factors.each_ref().map(Term::abs));
            sizes.push((Term::op(Op::Multiply, factors.to_vec()), if_rule_fits(context, rule, &refs(&each))?));
        }
        let (terms, sizes): (Vec<Term>, Vec<Fact>) = sizes.into_iter().unzip();
        let bounds: Vec<Term> = sizes.iter().map(|size| size.right().clone()).collect();
        let total = if_rule_fits(context, Fact::magnitude(&Term::op(Op::Add, terms), &bounds), &refs(&sizes))?;
        let written = total.left().arguments().first()?;
        total.rewrite(&[&same_value(context, written, term)?], &term.abs().at_most(total.right())).expected()
    })
}

/// The size of an integrable term is integrable.
pub fn absolute_value(context: &mut Context, SizeGoal { under, piece }: &SizeGoal) -> Option<Fact> {
    let [inner] = piece.under(Op::Abs)? else { return None };
    let size = meet_conditions(context, Fact::absolutely_integrable(&under.x, &under.distribution, inner), &[])?;
    context.note(&size);
    context.within(under.scope, |inner| inner.establish(&piece.abs().at_most(piece), QUICK))
}

/// A product with a factor `abs(t)` has the size of the product with `t`.
pub fn absolute_factor(context: &mut Context, SizeGoal { under, piece }: &SizeGoal) -> Option<Fact> {
    let value = piece.fraction()?;
    let (monomial, _) = value.numerator().as_single().filter(|(monomial, _)| monomial.factors().len() > 1)?;
    let is_plain = |(atom, exponent): &&(Term, Rational)| atom.under(Op::Abs).is_some() && *exponent == Rational::ONE;
    let (factor, _) = monomial.factors().iter().find(is_plain)?;
    let signed = piece.replace(&[(factor.clone(), factor.arguments().first()?.clone())]);
    context.defined(&under.mean(&signed))?;
    let either = context.within(under.scope, |inner| dichotomy(inner, &factor.arguments()[0].at_least(0)))?;
    let goal = piece.abs().at_most(signed.abs());
    context
        .within(under.scope, |inner| in_each_case(inner, &either, &goal, &mut |case| case.establish(&goal, MODERATE)))
}

/// The greatest or least of some terms has a size of at most the sum of theirs, and so has a function of a maximum.
pub fn sum_of_sizes(context: &mut Context, SizeGoal { under, piece }: &SizeGoal) -> Option<Fact> {
    context.within(under.scope, |inner| {
        if let Some((Op::Max | Op::Min, operands)) = piece.as_op() {
            let sizes: Vec<Term> = operands.iter().map(Term::abs).collect();
            return meet_conditions(inner, Fact::magnitude(piece, &sizes), &[]);
        }
        let is_maximum = |leaf: &Term| is_supremum(leaf) && leaf.domain().is_some() && leaf.mentions(&under.x);
        let maximum = leaves(piece).into_iter().find(is_maximum)?;
        let ([first, last], (j, value)) = (maximum.operands(), maximum.open_fresh()?) else { return None };
        let sizes = piece.replace(&[(maximum.clone(), value)]).abs().sum(&j, first, last);
        let goal = piece.abs().at_most(sizes);
        inner.stage(DOMINATION_ALLOWANCE, |inner| {
            if maximum == *piece { inner.establish(&goal, THOROUGH) } else { by_attainment(inner, &goal, THOROUGH) }
        })
    })
}
