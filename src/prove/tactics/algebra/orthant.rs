//! A polynomial is nonnegative if its coefficients are, once it is written in the distances to the ends of its ranges.

use std::rc::Rc;

use crate::kernel::{Fact, Polynomial, Sort, Summand, Term, Variable};
use crate::number::Rational;
use crate::prove::context::{Context, IMMEDIATE, KnownBound};
use crate::prove::shape::{Sides, atoms, in_powers_of, is_leaf, linear_in};
use crate::prove::steps::{dichotomy, try_combine};
use crate::prove::tactics::SignGoal;
use crate::prove::tactics::logic::in_each_case;

const MAX_ATOMS: usize = 5;

const MAX_TERMS: usize = 400;

const MAX_ATTEMPTS: usize = 24;

/// An atom's bound as `atom = end + step * distance`, where the distance is the bound's gap.
#[derive(Clone)]
struct Edge {
    bound: Rc<KnownBound>,
    end: Polynomial,
    step: Rational,
}

pub fn by_orthant(context: &mut Context, SignGoal { polynomial, goal }: &SignGoal) -> Option<Fact> {
    let is_natural = |atom: &Term| in_powers_of(polynomial, atom).keys().all(|k| k.is_integer() && !k.is_negative());
    let all = atoms(polynomial);
    if all.len() > MAX_ATOMS || !all.iter().all(is_natural) {
        return None;
    }
    let mut bounds = context.bounds();
    all.iter().for_each(|atom| bounds.extend(context.lemmas(atom)));
    shift_atoms(context, polynomial, &bounds, &mut Vec::new(), goal, &mut { MAX_ATTEMPTS })
}

/// Replaces one atom after another. `distances` names the gap of each bound that was used.
fn shift_atoms(
    context: &mut Context,
    polynomial: &Polynomial,
    bounds: &[Rc<KnownBound>],
    distances: &mut Vec<(Term, Rc<KnownBound>)>,
    goal: &Term,
    attempts: &mut usize,
) -> Option<Fact> {
    context.work.spend(polynomial.term_count())?;
    let left: Vec<Term> =
        atoms(polynomial).into_iter().filter(|atom| distances.iter().all(|(name, _)| name != atom)).collect();
    if left.is_empty() {
        *attempts = attempts.checked_sub(1)?;
        return by_distances(context, polynomial, distances, goal);
    }
    let edges_of = |atom: &Term| -> Vec<Edge> {
        let edge = |bound: &Rc<KnownBound>| {
            let (slope, rest) = linear_in(&bound.gap, atom).filter(|_| !bound.fact.is_equation())?;
            let step = slope.as_constant()?.recip()?;
            let is_usable = atoms(&rest).iter().all(|other| left.contains(other) && is_leaf(other));
            is_usable.then(|| Edge { bound: bound.clone(), end: rest.scale(&-&step), step })
        };
        let mut edges: Vec<Edge> = bounds.iter().filter_map(edge).collect();
        edges.sort_by_key(|edge| {
            (std::cmp::Reverse(edge.bound.leaves.len()), edge.end.clone(), !edge.bound.fact.is_strict())
        });
        edges.dedup_by(|a, b| a.end == b.end && a.step.is_positive() == b.step.is_positive());
        edges
    };
    // An atom with many others below it goes first, so that a chain `a <= b <= c` is taken from the top.
    let height = |atom: &&Term| {
        edges_of(atom).iter().filter(|edge| edge.step.is_positive() && edge.bound.leaves.len() > 1).count()
    };
    let atom = left.iter().max_by_key(height)?;
    let edges = edges_of(atom);
    let is_literal = |edge: &&Edge| edge.end.as_constant().is_some();
    let lowest = edges
        .iter()
        .filter(is_literal)
        .filter(|edge| edge.step.is_positive())
        .max_by_key(|edge| edge.end.as_constant());
    let highest = edges
        .iter()
        .filter(is_literal)
        .filter(|edge| edge.step.is_negative())
        .min_by_key(|edge| edge.end.as_constant());
    let mut choices: Vec<Vec<&Edge>> = edges.iter().filter(|edge| !is_literal(edge)).map(|edge| vec![edge]).collect();
    choices.push(lowest.into_iter().chain(highest).collect());
    choices.iter().find_map(|choice| {
        let named = |edge: &&Edge| (Term::from(&Variable::new("distance", Sort::Number)), edge.bound.clone());
        let fresh: Vec<_> = choice.iter().map(named).collect();
        let shifted = substitute(polynomial, atom, choice, &fresh)
            .filter(|shifted| shifted.term_count() <= MAX_TERMS && *attempts > 0)?;
        let before = distances.len();
        distances.extend(fresh);
        let fact = shift_atoms(context, &shifted, bounds, distances, goal, attempts);
        distances.truncate(before);
        fact
    })
}

fn by_distances(
    context: &mut Context,
    polynomial: &Polynomial,
    distances: &[(Term, Rc<KnownBound>)],
    goal: &Term,
) -> Option<Fact> {
    let mut summands = Vec::new();
    for (monomial, weight) in polynomial.terms() {
        let gap = |(name, k): &(Term, Rational)| {
            Some((distances.iter().find(|(named, _)| named == name)?.1.fact.clone(), k.to_i64()?))
        };
        let gaps = monomial.factors().iter().map(gap).collect::<Option<_>>().filter(|_| weight.is_positive())?;
        summands.push(Summand { weight: weight.clone(), gaps });
    }
    context.work.spend(summands.len() * 20);
    try_combine(context, goal, &summands)
}

/// Splits on the order of two leaves, for a polynomial that vanishes where all are equal.
pub fn by_ordering(context: &mut Context, SignGoal { polynomial, goal }: &SignGoal) -> Option<Fact> {
    let all = atoms(polynomial);
    let first = all.first().filter(|_| (2..=4).contains(&all.len()) && all.iter().all(is_leaf))?;
    let diagonal: Vec<_> = all.iter().map(|atom| (atom.clone(), first.clone())).collect();
    if polynomial.to_term().replace(&diagonal).normal() != 0.into() {
        return None;
    }
    order_all(context, &all, &SignGoal { polynomial: polynomial.clone(), goal: goal.clone() })
}

fn order_all(context: &mut Context, all: &[Term], sign: &SignGoal) -> Option<Fact> {
    for (a, b) in all.iter().enumerate().flat_map(|(at, a)| all[..at].iter().map(move |b| (a, b))) {
        match context.establish(&a.at_most(b), IMMEDIATE).or_else(|| context.establish(&b.at_most(a), IMMEDIATE)) {
            Some(known) => context.learn(&known, false),
            None => {
                let either = dichotomy(context, &a.at_most(b))?;
                return in_each_case(context, &either, &sign.goal, &mut |inner| order_all(inner, all, sign));
            }
        }
    }
    by_orthant(context, sign)
}

/// With one edge, a shift. With two, Bernstein's form: each term gets the same degree in the two distances.
fn substitute(
    polynomial: &Polynomial,
    atom: &Term,
    edges: &[&Edge],
    names: &[(Term, Rc<KnownBound>)],
) -> Option<Polynomial> {
    let lengths: Vec<Polynomial> =
        edges.iter().zip(names).map(|(edge, (name, _))| Polynomial::atom(name).scale(&edge.step.abs())).collect();
    let (value, one) = match (edges, lengths.as_slice()) {
        ([edge], [length]) => (
            edge.end.plus(&length.scale(&edge.step.checked_div(&edge.step.abs())?)),
            Polynomial::constant(Rational::ONE),
        ),
        ([low, high], [up, down]) => {
            let inverse = high.end.minus(&low.end).as_constant().filter(Rational::is_positive)?.recip()?;
            (low.end.times(down)?.plus(&high.end.times(up)?).scale(&inverse), up.plus(down).scale(&inverse))
        }
        _ => return None,
    };
    let powers = in_powers_of(polynomial, atom);
    let degree = powers.last_key_value()?.0.to_i64().filter(|degree| *degree <= 40)?;
    powers.iter().try_fold(Polynomial::default(), |sum, (k, coefficient)| {
        let k = k.to_i64()?;
        Some(sum.plus(&value.pow(k as u64)?.times(&one.pow((degree - k) as u64)?)?.times(coefficient)?))
    })
}
