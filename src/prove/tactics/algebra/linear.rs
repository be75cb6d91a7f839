//! Linear arithmetic, with each monomial as an unknown.

use std::collections::BTreeMap;
use std::rc::Rc;

use crate::kernel::{Fact, Monomial, Op, Polynomial, Summand, Term};
use crate::meter::{self, Task};
use crate::number::Rational;
use crate::prove::context::{Context, IMMEDIATE, KnownBound, Limits};
use crate::prove::numeric::{connected, looks_negative_somewhere, nonnegative_solution};
use crate::prove::shape::{Sides, atoms, is_leaf, leaves, of_monomial, weighted};
use crate::prove::steps::{antisymmetry, combine, try_combine};
use crate::prove::tactics::SignGoal;

/// A fact with a sign, which for an equation may be negative, and its gap times that sign.
struct Column<'a> {
    fact: &'a Fact,
    sign: Rational,
    gap: Polynomial,
}

/// `0 <= polynomial`, as a combination of the bounds, the atoms' lemmas and the monomials' signs.
pub fn by_linear_arithmetic(
    context: &mut Context,
    SignGoal { polynomial, goal }: &SignGoal,
    limits: Limits,
) -> Option<Fact> {
    let is_strict = goal.under(Op::Less).is_some();
    let (_, mut bounds) = connected(context, &leaves(goal), limits.reach);
    for atom in atoms(polynomial).iter().filter(|atom| !is_leaf(atom)) {
        bounds.extend(context.lemmas(atom));
    }
    if polynomial.term_count() > 1 {
        for (monomial, coefficient) in polynomial.terms().filter(|(monomial, _)| !monomial.is_one()) {
            let is_plain = matches!(monomial.factors(), [(_, exponent)] if exponent.is_one());
            let term = of_monomial(monomial).scale(coefficient).into();
            if !is_plain && looks_negative_somewhere(context, &monomial.to_term(coefficient), limits.reach) {
                continue;
            }
            let strict = (!is_plain && is_strict).then(|| context.nonnegative(&term, true, IMMEDIATE)).flatten();
            let sign = strict.or_else(|| (!is_plain).then(|| context.nonnegative(&term, false, IMMEDIATE))?);
            bounds.extend(sign.and_then(|sign| KnownBound::new(sign, false)));
        }
    }
    combination(context, goal, polynomial, &bounds)
}

/// A comparison, from these facts alone and with no simplifying.
pub fn linear_from(context: &mut Context, goal: &Term, facts: &[Fact]) -> Option<Fact> {
    if let Some([a, b]) = goal.under(Op::Equal) {
        let (below, above) = (linear_from(context, &a.at_most(b), facts)?, linear_from(context, &b.at_most(a), facts)?);
        return antisymmetry(context, &below, &above);
    }
    let gap = goal.gap()?.1;
    let scaled = |fact: &Fact| {
        let known_gap = fact.statement().gap()?.1;
        let ratio = gap.numerator().leading()?.1.checked_div(known_gap.numerator().leading()?.1)?;
        (known_gap.scale(&ratio) == gap).then(|| weighted(ratio, fact))
    };
    if let Some(fact) = facts.iter().filter_map(scaled).find_map(|summand| try_combine(context, goal, &[summand])) {
        return Some(fact);
    }
    let bounds: Vec<_> = facts.iter().filter_map(|fact| KnownBound::new(fact.clone(), false)).collect();
    combination(context, goal, gap.as_polynomial()?, &bounds)
}

pub fn combination(context: &mut Context, goal: &Term, gap: &Polynomial, bounds: &[Rc<KnownBound>]) -> Option<Fact> {
    let mut columns = Vec::new();
    for bound in bounds {
        columns.push(Column { fact: &bound.fact, sign: Rational::ONE, gap: bound.gap.clone() });
        if bound.fact.is_equation() {
            columns.push(Column { fact: &bound.fact, sign: -Rational::ONE, gap: bound.gap.scale(&-Rational::ONE) });
        }
    }
    context.work.spend(2 + columns.iter().map(|column| column.gap.term_count()).sum::<usize>() / 2)?;
    let monomials = prune(&mut columns, gap)?;
    if let Some(fact) = (monomials.len() > 8)
        .then(|| separately(&columns, gap))
        .flatten()
        .and_then(|summands| try_combine(context, goal, &summands))
    {
        return Some(fact);
    }
    meter::charge(Task::Entries(monomials.len() * columns.len()));
    if meter::has_run_out() {
        return None;
    }
    // The unknowns are the columns' weights, a nonnegative constant, and the goal's weight.
    let is_strict = goal.under(Op::Less).is_some();
    let flag = |condition: bool| if condition { Rational::ONE } else { Rational::ZERO };
    let row = |monomial: &Monomial| {
        let entries = columns.iter().map(|column| column.gap.coefficient(monomial));
        entries.chain([flag(monomial.is_one()), -gap.coefficient(monomial), Rational::ZERO]).collect()
    };
    let mut rows: Vec<Vec<Rational>> = monomials.iter().chain([&Monomial::default()]).map(row).collect();
    let positive = columns.iter().map(|column| flag(is_strict && column.fact.is_strict()));
    rows.push(positive.chain([flag(is_strict), flag(!is_strict), Rational::ONE]).collect());
    let mut cost = rows.len() * columns.len();
    let weights = nonnegative_solution(rows, columns.len() + 2, &mut cost);
    context.work.spend(cost / 10);
    let weights = weights?;
    let scale = weights.last()?.recip()?;
    let used = columns.iter().zip(&weights).filter(|(_, weight)| !weight.is_zero());
    let summands: Vec<_> = used.map(|(column, weight)| weighted(weight * &scale * &column.sign, column.fact)).collect();
    combine(context, goal, &summands)
}

/// The best bound on each monomial by itself. A long sum of bounded terms needs no more.
fn separately(columns: &[Column], goal: &Polynomial) -> Option<Vec<Summand>> {
    let one = Monomial::default();
    let best = |(monomial, value): (&Monomial, &Rational)| {
        let is_alone =
            |column: &&Column| column.gap.terms().all(|(present, _)| present.is_one() || present == monomial);
        let weight =
            |column: &Column| value.checked_div(&column.gap.coefficient(monomial)).filter(Rational::is_positive);
        let usable = columns.iter().filter(is_alone).filter_map(|column| Some((weight(column)?, column)));
        let (weight, column) =
            usable.min_by_key(|(weight, column)| (weight * column.gap.coefficient(&one), !column.fact.is_strict()))?;
        Some(weighted(weight * &column.sign, column.fact))
    };
    goal.terms().filter(|(monomial, _)| !monomial.is_one()).map(best).collect()
}

/// Drops each column with a monomial that nothing could cancel. Gives the monomials that are left, or `None` if one
/// of the goal's cannot be supplied.
fn prune(columns: &mut Vec<Column>, goal: &Polynomial) -> Option<Vec<Monomial>> {
    let wanted = goal.scale(&-Rational::ONE);
    loop {
        let mut signs: BTreeMap<&Monomial, [bool; 2]> = BTreeMap::new();
        for (monomial, value) in columns.iter().map(|column| &column.gap).chain([&wanted]).flat_map(Polynomial::terms) {
            signs.entry(monomial).or_default()[usize::from(value.is_positive())] = true;
        }
        let cancels =
            |gap: &Polynomial| gap.terms().all(|(present, _)| present.is_one() || signs[present] == [true, true]);
        let kept: Vec<bool> = columns.iter().map(|column| cancels(&column.gap)).collect();
        if !cancels(&wanted) {
            return None;
        }
        if kept.iter().all(|is_kept| *is_kept) {
            return Some(signs.into_keys().filter(|monomial| !monomial.is_one()).cloned().collect());
        }
        let mut kept = kept.into_iter();
        columns.retain(|_| kept.next().unwrap_or(false));
    }
}
