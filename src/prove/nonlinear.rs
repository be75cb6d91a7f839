//! Changing a goal into an equivalent one: by logarithms, by exponentials, by squaring, and by completing a square.

use super::digest::Bound;
use super::glue::{Sides, absurd, once, product};
use super::shape::{atoms, group, in_powers_of, is_exp, negated, order, sign_statement};
use super::{Depth, Prover, QUICK};
use crate::kernel::{Fact, Fraction, Monomial, Op, Polynomial, Term};
use crate::meter;
use crate::number::Rational;

impl Prover {
    pub(super) fn by_identities(&mut self, polynomial: &Polynomial, goal: &Term, depth: Depth) -> Option<Fact> {
        self.by_logarithms(polynomial, goal, depth)
            .or_else(|| self.by_dividing_out(polynomial, goal, depth))
            .or_else(|| self.by_exponentials(polynomial, goal, depth))
            .or_else(|| self.by_squaring(polynomial, goal, depth))
            .or_else(|| self.by_discriminant(polynomial, goal, depth))
    }

    /// `a <= b`, by the sign of its simplified gap.
    pub(super) fn ordered(&mut self, a: &Term, b: &Term, is_strict: bool, depth: Depth) -> Option<Fact> {
        let difference = self.simplify(&(b - a))?;
        let sign = self.nonnegative(&*difference.right().fraction()?, is_strict, depth)?;
        let unsimplified = sign.rewrite(&[&difference], &sign_statement(b - a, is_strict)).ok();
        let unsimplified = unsimplified.or_else(|| self.combine(&sign_statement(b - a, is_strict), &[once(&sign)]))?;
        self.restate(&unsimplified, &a.with(order(is_strict), b))
    }

    /// For `a <= b` where one side is a single term with an exponential: `log(a) <= log(b)`.
    pub(super) fn by_logarithms(&mut self, polynomial: &Polynomial, goal: &Term, depth: Depth) -> Option<Fact> {
        let is_strict = goal.under(Op::Less).is_some();
        let groups = group(polynomial, |atom| is_exp(atom) && atom.has_variables());
        let (pivot, coefficient) = groups
            .iter()
            .filter(|(pivot, _)| !pivot.is_one())
            .max_by_key(|(pivot, _)| pivot.to_term(&Rational::ONE).size())?;
        let side = Fraction::from(coefficient.times_term(pivot, &Rational::ONE));
        let other = side.minus(&polynomial.clone().into())?;
        let sign = self.sign(&side, true, QUICK)?;
        let (low, high) = if sign.is_positive { (other, side) } else { (negated(&side), negated(&other)) };
        self.nonnegative(&low, true, QUICK + 1)?;
        self.nonnegative(&high, true, QUICK + 1)?;
        let (low, high) = (low.to_term().log(), high.to_term().log());
        let logs = self.ordered(&low, &high, is_strict, depth)?;
        self.by_refuting(goal, |prover, contrary| {
            let (a, b) = (low.arguments().first()?, high.arguments().first()?);
            let reversed = prover.restate(contrary, &b.with(order(!is_strict), a))?;
            let law = Fact::monotone(Op::Log, high.arguments(), 0, b, a, !is_strict);
            absurd(&[once(&logs), once(&prover.meet(law, &[&reversed])?)])
        })
    }

    /// For `c * exp(a) <= d`: `c <= d * exp(-a)`, since it is from below that tangents bound an exponential.
    fn by_dividing_out(&mut self, polynomial: &Polynomial, goal: &Term, depth: Depth) -> Option<Fact> {
        let groups = group(polynomial, |atom| is_exp(atom) && atom.has_variables());
        let (pivot, _) = groups.iter().find(|(pivot, _)| !pivot.is_one()).filter(|_| groups.len() == 2)?;
        let divided = polynomial.times_term(&Monomial::default().over(pivot), &Rational::ONE);
        let sign = sign_statement(divided.to_term(), goal.under(Op::Less).is_some());
        let fact = self.by_elimination(&divided, &sign, depth.min(QUICK))?;
        let positive = self.nonnegative(&super::shape::of_monomial(pivot).into(), true, 0)?;
        self.combine(goal, &[product(&[(&fact, 1), (&positive, 1)])])
    }

    /// From `a x^2 + b x + c <= 0` with `a > 0`, where `x` is the pivot: that `x` lies on one side of a root.
    pub(super) fn between_roots(&mut self, bound: &Bound, pivot: &Monomial, is_lower: bool) -> Option<Fact> {
        let [(atom, exponent)] = pivot.factors() else { return None };
        let mut powers = in_powers_of(&bound.gap.scale(&-Rational::ONE), atom);
        let a = powers.remove(&(exponent + exponent))?;
        let [b, c] = [exponent.clone(), Rational::ZERO].map(|power| powers.remove(&power).unwrap_or_default());
        (powers.is_empty() && !b.is_zero() && !bound.fact.is_equation()).then_some(())?;
        let lead = self.nonnegative(&a.scale(&4.into()).into(), true, QUICK)?;
        let unit = if is_lower { -Rational::ONE } else { Rational::ONE };
        let y = a.times_term(pivot, &2.into()).plus(&b).scale(&unit).to_term();
        let discriminant = Fraction::from(b).pow(2)?.minus(&a.times(&c)?.scale(&4.into()).into())?.to_term();
        let (slack, square) = (product(&[(&lead, 1), (&bound.fact, 1)]), self.square(&y)?);
        let real = self.combine(&discriminant.at_least(0), &[slack.clone(), once(&square)])?;
        let root = discriminant.pow(Rational::HALF);
        self.note(&Fact::defined(&root, &[&real]).ok()?);
        let sign = self.property(&root).first().and_then(|sign| sign.modus_ponens(&real).ok());
        let sign = sign.or_else(|| self.establish(&root.at_least(0), 0))?;
        self.by_refuting(&y.at_most(root), |_, contrary| {
            let mut cross = product(&[(contrary, 1), (&sign, 1)]);
            cross.weight = 2.into();
            absurd(&[slack, product(&[(contrary, 2)]), cross])
        })
    }

    /// For a sum of logarithms with rational weights: `1 <= exp(sum)`.
    fn by_exponentials(&mut self, polynomial: &Polynomial, goal: &Term, depth: Depth) -> Option<Fact> {
        let is_log = |monomial: &Monomial| matches!(monomial.factors(), [(atom, k)] if k.is_one() && atom.under(Op::Log).is_some());
        let unit = polynomial
            .terms()
            .filter(|(monomial, _)| is_log(monomial))
            .fold(Rational::ZERO, |unit, (_, k)| unit.gcd(k));
        let is_simple = |(monomial, k): (&Monomial, &Rational)| match is_log(monomial) {
            true => k.abs() <= &unit * Rational::from(8),
            false => !super::shape::any_part(&monomial.to_term(k), &|part| {
                is_exp(part) && part.has_variables() || part.under(Op::Log).is_some()
            }),
        };
        polynomial.terms().all(is_simple).then_some(())?;
        let (sum, is_strict) = (polynomial.scale(&unit.recip()?).to_term(), goal.under(Op::Less).is_some());
        let above_one = self.ordered(&1.into(), &sum.exp(), is_strict, depth)?;
        self.by_refuting(goal, |prover, contrary| {
            let reversed = prover.linear_from(&sum.with(order(!is_strict), 0), std::slice::from_ref(contrary))?;
            let law = Fact::monotone(Op::Exp, std::slice::from_ref(&sum), 0, &sum, &0.into(), !is_strict);
            absurd(&[once(&above_one), once(&prover.meet(law, &[&reversed])?)])
        })
    }

    /// For `a <= b` where one side holds a square root: `0 <= b` and `a^2 <= b^2`.
    pub(super) fn by_squaring(&mut self, polynomial: &Polynomial, goal: &Term, depth: Depth) -> Option<Fact> {
        let is_strict = goal.under(Op::Less).is_some();
        let is_root = |atom: &&Term| {
            let halves = in_powers_of(polynomial, atom).into_keys().map(|exponent| exponent.denominator());
            (atom.has_variables() || atom.as_number().is_none()) && !is_exp(atom) && halves.max() == Some(2.into())
        };
        let atoms = atoms(polynomial);
        let root = atoms.iter().rev().take_while(|_| !meter::has_run_out()).find(is_root)?;
        let odd = polynomial.terms().filter(|(monomial, _)| !monomial.exponent(root).is_integer());
        let odd = Fraction::from(odd.map(|(monomial, k)| (monomial.clone(), k.clone())).collect::<Polynomial>());
        let even = Fraction::from(polynomial.clone()).minus(&odd)?;
        [(&odd, &even), (&even, &odd)].into_iter().find_map(|(high, low)| {
            let difference = high.pow(2)?.minus(&low.pow(2)?)?;
            (!self.looks_negative_somewhere(&difference.to_term())).then_some(())?;
            let sign = self.nonnegative(high, false, depth)?;
            let squares = self.nonnegative(&difference, is_strict, depth)?;
            // With `c = -low - high >= 0`: `high^2 - low^2 = -c^2 - 2 c high`.
            self.by_refuting(goal, |_, contrary| {
                let mut cross = product(&[(contrary, 1), (&sign, 1)]);
                cross.weight = 2.into();
                absurd(&[once(&squares), product(&[(contrary, 2)]), cross])
            })
        })
    }

    /// `a x^2 + b x + c = ((2 a x + b)^2 + 4 a c - b^2) / (4 a)`
    pub(super) fn by_discriminant(&mut self, polynomial: &Polynomial, goal: &Term, depth: Depth) -> Option<Fact> {
        let is_strict = goal.under(Op::Less).is_some();
        atoms(polynomial).iter().take_while(|_| !meter::has_run_out()).find_map(|atom| {
            let mut powers = in_powers_of(polynomial, atom);
            let (top, a) = powers.pop_last()?;
            let half = top * Rational::HALF;
            let (b, c) = (powers.remove(&half)?, powers.remove(&Rational::ZERO).unwrap_or_default());
            powers.is_empty().then_some(())?;
            let discriminant =
                Fraction::from(a.times(&c)?.scale(&4.into())).minus(&Fraction::from(b.clone()).pow(2)?)?;
            (!self.looks_negative_somewhere(&discriminant.to_term())).then_some(())?;
            let lead = self.nonnegative(&a.scale(&4.into()).into(), true, depth)?;
            let rest = self.nonnegative(&discriminant, is_strict, depth)?;
            let square = self.square(&a.times_term(&Monomial::power(atom, half), &2.into()).plus(&b).to_term())?;
            self.combine(goal, &[product(&[(&square, 1), (&lead, -1)]), product(&[(&rest, 1), (&lead, -1)])])
        })
    }
}
