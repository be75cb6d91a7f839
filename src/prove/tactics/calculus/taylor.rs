//! Where a function of several variables is flat, its Taylor polynomial may fit between it and 0.

use crate::kernel::{Fact, Op, Term, Variable};
use crate::number::{FLOAT_BITS, Rational};
use crate::prove::context::{Context, Limits, Point, Reach};
use crate::prove::numeric::{Dice, FloatProgram, interval, looks_negative_somewhere};
use crate::prove::shape::{Curve, atoms, is_leaf, leaves, once};
use crate::prove::steps::{combine, prove_ordered, simplest_form};
use crate::prove::tactics::SignGoal;

const MAX_ORDER: i64 = 6;

const NEARBY_POINTS: usize = 64;

/// One term of a Taylor series, before its derivative is taken at the centre.
struct Partial {
    derivative: Term,
    /// The product of the distances to the centre, over the factorials.
    monomial: Term,
    /// The last variable that the derivative was taken in, and how many times. Earlier ones are done with.
    last: (usize, i64),
}

pub fn is_transcendental_surface(SignGoal { polynomial, goal }: &SignGoal) -> bool {
    goal.under(Op::AtMost).is_some() && (2..=3).contains(&leaves(goal).len()) && !atoms(polynomial).iter().all(is_leaf)
}

/// `f >= T >= 0`, where `T` is a Taylor polynomial at the centre of the ranges.
pub fn by_taylor_polynomial(
    context: &mut Context,
    SignGoal { polynomial, goal }: &SignGoal,
    limits: Limits,
) -> Option<Fact> {
    let term = polynomial.to_term();
    let centre = leaves(&term)
        .iter()
        .map(|leaf| Some((leaf.as_variable()?.clone(), centre_of(context, leaf)?)))
        .collect::<Option<Vec<_>>>()?;
    if !is_flat(&term, &centre) || grows_from_an_anchor(context, &term, &centre) {
        return None;
    }
    let mut partials = vec![Partial { derivative: term.clone(), monomial: 1.into(), last: (0, 0) }];
    let mut taylor = Term::from(0);
    for order in 1..=MAX_ORDER {
        partials = next_order(context, &partials, &centre)?;
        for partial in &partials {
            let value =
                centre.iter().fold(partial.derivative.clone(), |value, (x, at)| value.at(x, &at.clone().into()));
            taylor = taylor + simplest_form(context, &value)? * &partial.monomial;
        }
        taylor = taylor.normal();
        let fits = order % 2 == 0
            && taylor.has_variables()
            && [&taylor, &(&term - &taylor)].iter().all(|part| !looks_negative_somewhere(context, part, Reach::All));
        if fits {
            let below = prove_ordered(context, &taylor, &term, false, limits)?;
            let sign = prove_ordered(context, &0.into(), &taylor, false, limits)?;
            return combine(context, goal, &[once(&below), once(&sign)]);
        }
    }
    None
}

/// The middle of a bounded range, 1 in a positive one, and otherwise 0.
fn centre_of(context: &mut Context, leaf: &Term) -> Option<Rational> {
    let range = interval(context, leaf, FLOAT_BITS)?;
    Some(match range.lower().zip(range.upper()) {
        Some((low, high)) => Some((low + high) * Rational::HALF).filter(|middle| middle.bits() < 16)?,
        None if range.is_nonnegative() => Rational::ONE,
        None => Rational::ZERO,
    })
}

/// Whether the term seems to vanish at the centre to the fourth order, on a line in no special direction.
fn is_flat(term: &Term, centre: &[(Variable, Rational)]) -> bool {
    let program = FloatProgram::of(term);
    let at = |step: f64| {
        let moved = centre.iter().zip([1.0, -0.61, 0.37]).map(|((x, at), way)| (x.into(), at.to_f64() + step * way));
        program.at(&moved.collect::<Point>())
    };
    let (near, far) = (at(1.0 / 64.0), at(1.0 / 32.0));
    near.is_surely_positive() && far.value > 12.0 * near.value && at(0.0).value.abs() <= 16.0 * at(0.0).error
}

/// Whether, near the centre, the term seems to grow as one variable leaves its centre or another variable.
/// One derivative is then the shorter way.
fn grows_from_an_anchor(context: &mut Context, term: &Term, centre: &[(Variable, Rational)]) -> bool {
    let mut dice = Dice(7);
    let mut nearby = || centre.iter().map(|(x, at)| (x.into(), at.to_f64() + (dice.unit() - 0.5) / 8.0)).collect();
    let points: Vec<Point> = (0..NEARBY_POINTS).map(|_| nearby()).collect();
    context.work.spend(NEARBY_POINTS * term.size() as usize / 30);
    centre.iter().any(|(x, at)| {
        let Some(curve) = Curve::new(term, &x.into()) else { return false };
        let others = centre.iter().filter(|(other, _)| other != x).map(|(other, _)| Term::from(other));
        others.chain([at.clone().into()]).any(|anchor| {
            let growth = FloatProgram::of(&(&curve.slope * (&curve.leaf - anchor)));
            !points.iter().any(|point| growth.at(point).is_surely_negative())
        })
    })
}

fn next_order(context: &mut Context, partials: &[Partial], centre: &[(Variable, Rational)]) -> Option<Vec<Partial>> {
    let mut next = Vec::new();
    for Partial { derivative, monomial, last } in partials {
        for (position, (x, at)) in centre.iter().enumerate().skip(last.0) {
            context.work.spend(4 * derivative.size() as usize)?;
            let count = if position == last.0 { last.1 + 1 } else { 1 };
            next.push(Partial {
                derivative: derivative.differentiate(x, &mut Vec::new())?.normal(),
                monomial: monomial * (Term::from(x) - at.clone()) / count,
                last: (position, count),
            });
        }
    }
    Some(next)
}
