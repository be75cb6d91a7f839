//! Using an equation that is not linear in any variable: by solving it all the same, or by a Lagrange multiplier.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::plain::{is_inequality, through_gap};
use crate::kernel::{Fact, Monomial, Polynomial, Term};
use crate::number::Rational;
use crate::prove::context::{Context, KnownBound, Limits, Point, QUICK, Reach};
use crate::prove::numeric::{Dice, FloatProgram, Sampler, connected, looks_negative_somewhere, models, sampler_for};
use crate::prove::refusal::Refusable;
use crate::prove::shape::{
    Sides, atoms, contains, in_powers_of, is_exp, leaves, once, product, refs, sign_statement, simplest_between,
    weighted,
};
use crate::prove::steps::{combine, dichotomy, simplified_statement};
use crate::prove::tactics::logic::in_each_case;

/// Random points meet an unsolved equation only by luck.
const LUCKY_MODELS: usize = 6;

const STARTS: usize = 120;

const DESCENT_STEPS: usize = 900;

/// The equations in variables alone that bear on the goal, if they leave it without models.
fn unsolved_equations(context: &mut Context, goal: &Term) -> Vec<Rc<KnownBound>> {
    if !context.bounds().iter().any(|bound| bound.fact.is_equation()) {
        return Vec::new();
    }
    let start = leaves(&simplified_statement(context, goal).unwrap_or_else(|| goal.clone()));
    let mut equations = connected(context, &start, Reach::All).1;
    equations.retain(|bound| bound.fact.is_equation() && bound.leaves.iter().all(|leaf| leaf.as_variable().is_some()));
    equations.retain(|bound| models(context, &bound.leaves, Reach::All).len() <= LUCKY_MODELS);
    equations
}

/// Rids an equation of its reciprocals or of one root, after which it may be solved for a variable.
pub fn by_clearing_equation(context: &mut Context, goal: &Term, limits: Limits) -> Option<Fact> {
    let equations = unsolved_equations(context, goal);
    equations.iter().find_map(|equation| {
        let reciprocals = without_reciprocals(context, equation);
        let must_solve = reciprocals.is_some();
        let facts = reciprocals.or_else(|| without_root(context, equation))?;
        if context.stated(facts.last()?.statement()).is_some() {
            return None;
        }
        context.supposing(&refs(&facts), |inner| {
            inner.update_bounds();
            (!must_solve || !inner.scope().rewrites.is_empty()).then(|| inner.establish(goal, limits))?
        })
    })
}

/// Takes each root in turn of an equation that is quadratic in a variable.
pub fn by_quadratic_formula(context: &mut Context, goal: &Term, limits: Limits) -> Option<Fact> {
    let (equation, (line, discriminant, lead)) =
        unsolved_equations(context, goal).into_iter().find_map(|equation| {
            let square = equation.leaves.iter().rev().find_map(|leaf| completed_square(&equation.gap, leaf))?;
            Some((equation, square))
        })?;
    let square = combine(context, &line.pow(2).equals(discriminant), &[weighted(-lead, &equation.fact)])?;
    let root = applied(context, &square, |side| side.pow(Rational::HALF))?;
    if context.stated(root.statement()).is_some() {
        return None;
    }
    let either = dichotomy(context, &line.at_least(0))?;
    in_each_case(context, &either, goal, &mut |inner| inner.supposing(&[&root], |inner| inner.establish(goal, limits)))
}

/// `(y, d, m)` with `m * polynomial = y^2 - d`, where `y` is the leaf plus what is free of it.
fn completed_square(polynomial: &Polynomial, leaf: &Term) -> Option<(Term, Term, Rational)> {
    let scale = in_powers_of(polynomial, leaf).get(&2.into())?.as_constant()?.recip()?;
    let mut powers = in_powers_of(&polynomial.scale(&scale), leaf);
    let [rest, slope, _] = [0, 1, 2].map(|power| powers.remove(&power.into()).unwrap_or_default());
    let shift = slope.scale(&Rational::HALF);
    let discriminant = shift.pow(2)?.minus(&rest).to_term();
    (powers.is_empty() && !contains(&discriminant, leaf)).then(|| (leaf + shift.to_term(), discriminant, scale))
}

/// From `a = b`: `f(a) = f(b)`.
fn applied(context: &mut Context, equation: &Fact, f: impl Fn(&Term) -> Term) -> Option<Fact> {
    let (left, right) = (f(equation.left()), f(equation.right()));
    context.defined(&left)?.rewrite(&[equation], &left.equals(right)).attempted()
}

fn without_reciprocals(context: &mut Context, equation: &KnownBound) -> Option<Vec<Fact>> {
    let common = equation.gap.primitive()?.1;
    let divisor = common.filter(|atom| !is_exp(atom) && atom.has_variables() && common.exponent(atom).is_negative());
    if divisor.is_one() {
        return None;
    }
    let factor = Monomial::default().over(&divisor).to_term(&Rational::ONE);
    let vanishes = combine(context, &equation.gap.to_term().equals(0), &[weighted(-Rational::ONE, &equation.fact)])?;
    Some(vec![applied(context, &vanishes, |side| side * &factor)?])
}

/// With a root alone on one side: the sign of the other side, which raising it loses, and the raised equation.
fn without_root(context: &mut Context, equation: &KnownBound) -> Option<Vec<Fact>> {
    atoms(&equation.gap).iter().rev().filter(|atom| atom.has_variables() && !is_exp(atom)).find_map(|atom| {
        let mut powers = in_powers_of(&equation.gap, atom);
        let rest = powers.remove(&Rational::ZERO)?;
        let (exponent, slope) = powers.pop_last().filter(|(k, _)| powers.is_empty() && !k.is_integer())?;
        let degree = exponent.denominator();
        let root = slope.times_term(&Monomial::power(atom, exponent), &Rational::ONE).to_term();
        let other = Polynomial::default().minus(&rest).to_term();
        let isolated = combine(context, &root.equals(&other), &[weighted(-Rational::ONE, &equation.fact)])?;
        let signs = [(root.at_least(0), other.at_least(0)), (root.at_most(0), other.at_most(0))];
        let sign = signs.iter().find_map(|(of_root, of_other)| {
            context.establish(of_root, QUICK)?.rewrite(&[&isolated], of_other).attempted()
        });
        Some(sign.into_iter().chain([applied(context, &isolated, |side| side.pow(degree.clone()))?]).collect())
    })
}

/// Where `g = 0` is known, `f >= 0` follows from `f - m * g >= 0`, which may hold off the constraint too.
pub fn by_multiplier(context: &mut Context, goal: &Term, limits: Limits) -> Option<Fact> {
    if !is_inequality(goal) || context.chain().any(|scope| scope.set_aside.is_some()) {
        return None;
    }
    let equation = unsolved_equations(context, goal).pop()?;
    let constraint = equation.gap.to_term();
    through_gap(context, goal, |context, gap, is_strict| {
        context.supposing(&[], |inner| {
            inner.scope().set_aside = Some(equation.fact.statement().clone());
            likely_multipliers(inner, &gap.to_term(), &constraint).into_iter().find_map(|(is_positive, size)| {
                let multiple = &size * &constraint;
                let rest = if is_positive { gap.to_term() - multiple } else { gap.to_term() + multiple };
                if looks_negative_somewhere(inner, &rest, Reach::All) {
                    return None;
                }
                let rest = by_separate_variables(inner, &rest, is_strict, limits)
                    .or_else(|| inner.establish(&sign_statement(rest, is_strict), limits))?;
                let mut summand = product(&[(&equation.fact, 1), (&inner.establish(&size.at_least(0), QUICK)?, 1)]);
                summand.weight = if is_positive { Rational::ONE } else { -Rational::ONE };
                combine(inner, &sign_statement(gap.to_term(), is_strict), &[once(&rest), summand])
            })
        })
    })
}

/// A sum of functions of one variable each, from the least value of each.
fn by_separate_variables(context: &mut Context, term: &Term, is_strict: bool, limits: Limits) -> Option<Fact> {
    let mut parts: BTreeMap<Vec<Term>, Polynomial> = BTreeMap::new();
    for (monomial, weight) in term.fraction()?.as_polynomial()?.terms() {
        parts.entry(leaves(&monomial.to_term(weight))).or_default().add_term(monomial.clone(), weight.clone());
    }
    let mut last = parts.remove(&Vec::new()).unwrap_or_default().to_term();
    if parts.len() < 2 || parts.keys().any(|leaves| leaves.len() > 1) {
        return None;
    }
    last = last + parts.pop_last()?.1.to_term();
    let mut goals = Vec::new();
    for (leaves, part) in &parts {
        let (sampler, part) = (sampler_for(context, leaves, Reach::All).1(), part.to_term());
        context.work.spend((STARTS + DESCENT_STEPS) * sampler.cost())?;
        let least = least_ratio(&sampler, &FloatProgram::of(&part), &FloatProgram::of(&1.into()));
        let least = simplest_between(&Rational::from_f64(least - 1e-7)?, &Rational::from_f64(least)?);
        last = last + Some(least.clone()).filter(|least| least.bits() < 16)?;
        goals.push(part.at_least(least));
    }
    goals.push(sign_statement(last, is_strict));
    let facts = goals.iter().map(|goal| context.establish(goal, limits)).collect::<Option<Vec<_>>>()?;
    combine(context, &sign_statement(term.clone(), is_strict), &facts.iter().map(once).collect::<Vec<_>>())
}

/// The signs and sizes of the plainest fraction, and the plainest square root, that no point tried rules out.
fn likely_multipliers(context: &mut Context, value: &Term, constraint: &Term) -> Vec<(bool, Term)> {
    let sampler = sampler_for(context, &leaves(&(value + constraint)), Reach::All).1();
    let (value, sides) =
        (FloatProgram::of(value), [constraint.clone(), -constraint].map(|side| FloatProgram::of(&side)));
    context.work.spend((STARTS + DESCENT_STEPS) * (sampler.cost() + value.cost() / 8));
    let [high, low] = sides.map(|side| Rational::from_f64(least_ratio(&sampler, &value, &side)));
    let Some((low, high)) = low.map(|low| -low).zip(high).filter(|(low, high)| low <= high) else { return Vec::new() };
    let fraction = simplest_between(&low, &high);
    let square = simplest_between(&(&low * &low), &(&high * &high));
    let mut sizes = vec![Term::from(fraction.abs())];
    if !fraction.is_zero() && square.bits() < fraction.bits() {
        sizes.insert(0, Term::from(square).pow(Rational::HALF));
    }
    sizes.into_iter().map(|size| (fraction.is_positive(), size)).collect()
}

/// The least `value / side` that a random descent finds where the side is positive, with rounding errors added.
fn least_ratio(sampler: &Sampler, value: &FloatProgram, side: &FloatProgram) -> f64 {
    const NONE_FOUND: f64 = 1e12;
    let ratio = |point: &Point| {
        let (top, bottom) = (value.at(point), side.at(point));
        let ratio = top.value / bottom.value;
        let ratio = ratio + 32.0 * (top.error + ratio.abs() * bottom.error) / bottom.value;
        if bottom.is_surely_positive() && ratio.is_finite() { ratio.min(NONE_FOUND) } else { NONE_FOUND }
    };
    let (mut dice, mut step) = (Dice(5), 0.5);
    let starts = (0..STARTS).filter_map(|_| sampler.draw(&mut dice, 1.0)).map(|point| (ratio(&point), point));
    let Some((mut least, mut best)) = starts.min_by(|a, b| a.0.total_cmp(&b.0)) else { return NONE_FOUND };
    for _ in 0..DESCENT_STEPS {
        let moved: Point = best.iter().map(|(leaf, at)| (leaf.clone(), at + step * (dice.unit() - 0.5))).collect();
        let found = if sampler.admits_all(&moved) { ratio(&moved) } else { NONE_FOUND };
        if found < least {
            (least, best, step) = (found, moved, step * 1.5);
        } else {
            step *= 0.95;
        }
    }
    least
}
