//! Linear arithmetic, with each monomial as an unknown.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::digest::Bound;
use super::glue::{Sides, weighted};
use super::shape::{atoms, of_monomial, sign_statement};
use super::{Prover, simplex};
use crate::kernel::{Fact, Monomial, Op, Polynomial, Summand, Term};
use crate::meter::{self, Task};
use crate::number::Rational;

/// A fact with a sign, which for an equation may be negative, and its gap times that sign.
struct Column<'a> {
    fact: &'a Fact,
    sign: Rational,
    gap: Polynomial,
}

impl Prover {
    /// `0 <= polynomial`, as a combination of the bounds, the atoms' lemmas and the monomials' signs.
    pub(super) fn linear(&mut self, polynomial: &Polynomial, is_strict: bool) -> Option<Fact> {
        let goal = sign_statement(polynomial.to_term(), is_strict);
        let (_, mut bounds) = self.connected(&super::shape::leaves(&goal));
        for atom in atoms(polynomial).iter().filter(|atom| !super::shape::is_leaf(atom)) {
            bounds.extend(self.lemmas(atom));
        }
        if polynomial.term_count() > 1 {
            for (monomial, coefficient) in polynomial.terms().filter(|(monomial, _)| !monomial.is_one()) {
                let is_plain = matches!(monomial.factors(), [(_, exponent)] if exponent.is_one());
                let term = of_monomial(monomial).scale(coefficient).into();
                if !is_plain && self.looks_negative_somewhere(&monomial.to_term(coefficient)) {
                    continue;
                }
                let strict = (!is_plain && is_strict).then(|| self.nonnegative(&term, true, 0)).flatten();
                let sign = strict.or_else(|| (!is_plain).then(|| self.nonnegative(&term, false, 0))?);
                bounds.extend(sign.and_then(|sign| Bound::new(sign, false)));
            }
        }
        self.combination(&goal, polynomial, &bounds)
    }

    /// A comparison, from these facts alone and with no simplifying.
    pub(super) fn linear_from(&mut self, goal: &Term, facts: &[Fact]) -> Option<Fact> {
        if let Some([a, b]) = goal.under(Op::Equal) {
            let (below, above) = (self.linear_from(&a.at_most(b), facts)?, self.linear_from(&b.at_most(a), facts)?);
            return self.antisymmetry(&below, &above);
        }
        let gap = goal.gap()?.1;
        let scaled = |fact: &Fact| {
            let own = fact.statement().gap()?.1;
            let ratio = gap.numerator().leading()?.1.checked_div(own.numerator().leading()?.1)?;
            (own.scale(&ratio) == gap).then(|| weighted(ratio, fact))
        };
        if let Some(fact) = facts.iter().filter_map(scaled).find_map(|summand| self.combine(goal, &[summand])) {
            return Some(fact);
        }
        let bounds: Vec<_> = facts.iter().filter_map(|fact| Bound::new(fact.clone(), false)).collect();
        self.combination(goal, gap.as_polynomial()?, &bounds)
    }

    pub(super) fn combination(&mut self, goal: &Term, gap: &Polynomial, bounds: &[Rc<Bound>]) -> Option<Fact> {
        let mut columns = Vec::new();
        for bound in bounds {
            columns.push(Column { fact: &bound.fact, sign: Rational::ONE, gap: bound.gap.clone() });
            if bound.fact.is_equation() {
                columns.push(Column { fact: &bound.fact, sign: -Rational::ONE, gap: bound.gap.scale(&-Rational::ONE) });
            }
        }
        self.work.spend(2 + columns.iter().map(|column| column.gap.term_count()).sum::<usize>() / 2)?;
        let monomials = prune(&mut columns, gap)?;
        if let Some(fact) = (monomials.len() > 8)
            .then(|| separately(&columns, gap))
            .flatten()
            .and_then(|summands| self.combine(goal, &summands))
        {
            return Some(fact);
        }
        meter::charge(Task::Entries(monomials.len() * columns.len()));
        (!meter::has_run_out()).then_some(())?;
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
        let weights = simplex::solve(rows, columns.len() + 2, &mut cost);
        self.work.spend(cost / 10);
        let weights = weights?;
        let scale = weights.last()?.recip()?;
        let used = columns.iter().zip(&weights).filter(|(_, weight)| !weight.is_zero());
        let summands: Vec<_> =
            used.map(|(column, weight)| weighted(weight * &scale * &column.sign, column.fact)).collect();
        self.combine(goal, &summands)
    }
}

/// The best bound on each monomial by itself. A long sum of bounded terms needs no more.
fn separately(columns: &[Column], goal: &Polynomial) -> Option<Vec<Summand>> {
    let one = Monomial::default();
    let best = |(monomial, value): (&Monomial, &Rational)| {
        let is_alone = |column: &&Column| column.gap.terms().all(|(own, _)| own.is_one() || own == monomial);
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
        let cancels = |gap: &Polynomial| gap.terms().all(|(own, _)| own.is_one() || signs[own] == [true, true]);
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
