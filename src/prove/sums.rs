//! Finite sums: linearity, closed forms by telescoping, and comparison term by term.

use super::average::pieces;
use super::glue::Sides;
use super::shape::{exponent_of, in_powers_of, subterms};
use super::{Prover, QUICK, THOROUGH};
use crate::kernel::{Binder, Fact, Fraction, Monomial, Op, Polynomial, Term, Variable};
use crate::number::Rational;

/// A longer sum of irrational terms is left to interval arithmetic.
const MAX_SYMBOLIC_TERMS: i64 = 64;
const TERMWISE_ALLOWANCE: u64 = 60_000;

impl Prover {
    /// What a search proves of an index of a sum or series, and the same for every index.
    pub(super) fn for_each_index(
        &mut self,
        sum: &Term,
        k: &Variable,
        search: impl FnOnce(&mut Prover) -> Option<Fact>,
    ) -> Option<(Fact, Fact)> {
        let range = sum.index_range(&k.into());
        let given = range.iter().map(|range| Fact::assume(range).ok()).collect::<Option<Vec<_>>>()?;
        let each = self.with_variable(k, &given, search)?;
        let guarded = range.map_or(Ok(each.clone()), |range| each.discharge(&range));
        Some((each, guarded.ok()?.generalize(k).ok()?))
    }

    /// Compares the sum with the sum of the other side of a comparison that `search` proves of its term.
    pub(super) fn termwise(&mut self, sum: &Term, search: &dyn Fn(&mut Prover, &Term) -> Option<Fact>) -> Option<Fact> {
        let (k, term) = sum.open_fresh()?;
        let (each, all) = self.for_each_index(sum, &k, |inner| {
            let each = search(inner, &term)?;
            if each.is_strict() { inner.restate(&each, &each.left().at_most(each.right())) } else { Some(each) }
        })?;
        let (binder, ends) = sum.as_binder()?;
        let [left, right] = [each.left(), each.right()].map(|side| Term::bind(binder, &k, ends.to_vec(), side));
        let rule = if binder == Binder::Sum { Fact::sum_compare } else { Fact::series_compare };
        self.meet(rule(&left, each.statement().as_op()?.0, &right), &[&all])
    }

    pub(super) fn compare_sums(&mut self, low: &Term, high: &Term) -> Option<Fact> {
        self.termwise(low, &|inner, term| {
            let k = Term::from(&inner.scope().variable.clone()?);
            inner.establish(&term.at_most(high.open(&k)), THOROUGH)
        })
    }

    /// Sums up what the quantified facts say of the terms of the goal's sums, as they are written.
    pub(super) fn learn_about_sums(&mut self, goal: &Term) {
        let sums = subterms(goal, |part| matches!(part.as_binder(), Some((Binder::Sum | Binder::Series, _))));
        let mut found = Vec::new();
        for sum in &sums {
            for other in sums.iter().filter(|other| *other != sum && other.operands() == sum.operands()) {
                found.extend(self.stage(TERMWISE_ALLOWANCE, |prover| prover.compare_sums(sum, other)));
            }
            let is_cited = !self.gather(|scope| &scope.known.universals).is_empty();
            for is_lower in [false, true].into_iter().filter(|_| is_cited) {
                found.extend(self.stage(TERMWISE_ALLOWANCE, |prover| {
                    prover.termwise(sum, &|inner, term| inner.quantified_bound(term, is_lower))
                }));
            }
        }
        found.iter().for_each(|fact| self.learn(fact, true));
    }

    /// A bound on a sum's term from an instance of a quantified fact, on it or on a part of it.
    fn quantified_bound(&mut self, term: &Term, is_lower: bool) -> Option<Fact> {
        let before = self.scope().known.comparisons.len();
        self.instantiate_for(term, false);
        let instances = self.scope().known.comparisons.split_at(before).1.to_vec();
        let is_about = |fact: &&Fact| if is_lower { fact.right() == term } else { fact.left() == term };
        if let Some(direct) = instances.iter().map(|(fact, _)| fact).find(is_about) {
            return Some(direct.clone());
        }
        instances.iter().flat_map(|(fact, _)| [(fact.left(), fact.right()), (fact.right(), fact.left())]).find_map(
            |(old, new)| {
                let end = Some(term.replace(&[(old.clone(), new.clone())]))
                    .filter(|end| end != term && old.arguments().len() == 1)?;
                self.establish(&if is_lower { end.at_most(term) } else { term.at_most(end) }, THOROUGH)
            },
        )
    }

    /// A sum lies between the sums of constant bounds on its terms.
    pub(super) fn sum_range(&mut self, sum: &Term) -> Vec<Fact> {
        let ends = [true, false].map(|is_lower| match sum.has_variables() {
            true => self.termwise(sum, &|inner, term| {
                inner.symbolic_end(term, is_lower).or_else(|| inner.numeric_end(term, is_lower))
            }),
            false => self.literal_end(sum, is_lower)?.1,
        });
        ends.into_iter().flatten().chain(self.partial_sum_bound(sum)).collect()
    }

    pub(super) fn rewrite_sum(&mut self, sum: &Term) -> Option<Fact> {
        let [first, last] = sum.operands() else { return None };
        let count = (last - first).as_number().and_then(Rational::to_i64);
        let written_out = |prover: &mut Prover| prover.meet(Fact::sum_written_out(sum), &[]);
        let is_short = count.is_some_and(|count| count < MAX_SYMBOLIC_TERMS);
        if sum.has_entries() && count.is_some() && !(is_short && sum.has_variables()) {
            return self.rewrite_array_sum(sum);
        }
        if is_short {
            return written_out(self);
        }
        let simpler = self.termwise(sum, &|inner, term| inner.simplify(term)).and_then(|same| {
            self.note(&same);
            let split = self.split_sum(same.right()).and_then(|split| same.then(&split));
            split.or(Some(same)).filter(|step| step.right().normal() != *sum)
        });
        simpler.or_else(|| self.closed_form(sum)).or_else(|| self.last_term_split(sum)).or_else(|| {
            let is_rational = sum.open(first).as_number().is_some() && sum.open(last).as_number().is_some();
            is_rational.then(|| written_out(self))?
        })
    }

    fn split_sum(&mut self, sum: &Term) -> Option<Fact> {
        let ([first, last], (k, term)) = (sum.operands(), sum.open_fresh()?) else { return None };
        let parts: Vec<_> = pieces(&*term.fraction()?, &k)?.iter().map(|(c, t)| (c.to_term(), t.to_term())).collect();
        let linear = self.meet(Fact::sum_linear(&k, first, last, &parts), &[])?;
        self.same_sum(sum, &linear)
    }

    /// From an equation for a sum whose terms equal this one's: the same for this one.
    fn same_sum(&mut self, sum: &Term, equation: &Fact) -> Option<Fact> {
        let same = self.termwise(sum, &|inner, term| {
            let k = Term::from(&inner.scope().variable.clone()?);
            inner.establish(&term.equals(equation.left().open(&k)), QUICK)
        })?;
        same.then(equation)
    }

    fn closed_form(&mut self, sum: &Term) -> Option<Fact> {
        let ([first, last], (k, term)) = (sum.operands(), sum.open_fresh()?) else { return None };
        let primitive = self.antidifference(&*term.fraction()?, &k)?;
        let telescoped = self.meet(Fact::sum_telescopes(&k, first, last, &primitive), &[])?;
        self.same_sum(sum, &telescoped)
    }

    /// An `f` with `f(k + 1) - f(k) = term`, for a polynomial, a geometric term, or `1 / (u (u + c))`.
    fn antidifference(&mut self, term: &Fraction, k: &Variable) -> Option<Term> {
        let index = Term::from(k);
        let difference = |f: &Term| (f.at(k, &(&index + 1)) - f).fraction();
        let is_polynomial = |p: &&Polynomial| super::shape::atoms(p).iter().all(|atom| *atom == index);
        if let Some(polynomial) = term
            .as_polynomial()
            .filter(is_polynomial)
            .filter(|p| in_powers_of(p, &index).keys().all(|d| d.is_integer() && !d.is_negative()))
        {
            let (mut rest, mut primitive) = (polynomial.clone(), Polynomial::default());
            while let Some((monomial, value)) = rest.leading() {
                let degree = Some(monomial.exponent(&index) + Rational::ONE).filter(|degree| *degree < 20.into())?;
                primitive.add_term(Monomial::power(&index, degree.clone()), value.checked_div(&degree)?);
                rest = polynomial.minus(difference(&primitive.to_term())?.as_polynomial()?);
            }
            return Some(primitive.to_term());
        }
        let is_geometric = term.as_polynomial().and_then(|p| exponent_of(p.as_single()?.0)).is_some();
        let mut guesses = if is_geometric { vec![term.to_term()] } else { Vec::new() };
        let factors = self.factorize(term)?.1.into_iter().filter(|(_, power)| *power < 0);
        guesses.extend(factors.map(|(factor, _)| factor.to_term().pow(-1)));
        guesses.into_iter().find_map(|guess| {
            let weight = term.times(&difference(&guess)?.recip()?)?.to_term();
            (!weight.mentions(k)).then(|| weight * guess)
        })
    }

    /// Sums to `n + 1` and to `n` meet, and an empty sum is 0.
    fn last_term_split(&mut self, sum: &Term) -> Option<Fact> {
        let step = self.meet(Fact::sum_step(sum), &[])?;
        let offset = sum
            .operands()
            .last()
            .filter(|last| last.has_variables())?
            .fraction()?
            .as_polynomial()?
            .coefficient(&Monomial::default());
        // Of the powers of 0, only the first may be 1.
        let is_power_of_zero = |part: &Term| part.under(Op::Power).is_some_and(|own| own.first() == Some(&0.into()));
        let wanted = [true, offset.is_positive() && offset <= 8.into(), super::shape::any_part(sum, &is_power_of_zero)];
        let cases = super::glue::conjuncts(&step);
        cases.iter().zip(wanted).filter(|(_, is_wanted)| *is_wanted).find_map(|(case, _)| self.detach(case))
    }
}
