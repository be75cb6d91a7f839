//! Linearity of expectation: an integrand is split into the pieces that are known to be integrable.

use super::glue::{Sides, pairs, refs};
use super::shape::{group, of_monomial};
use super::{Depth, Prover, QUICK};
use crate::kernel::{Fact, Fraction, Head, Op, Polynomial, Sort, Term, Variable};
use crate::number::Rational;

/// The scope under a distribution, and the variable that stands for a draw from it.
#[derive(Clone)]
pub struct Under {
    pub scope: usize,
    pub x: Variable,
    pub distribution: Term,
}

impl Under {
    pub fn mean(&self, integrand: &Term) -> Term {
        integrand.expectation(&self.x, &self.distribution)
    }
}

/// A value as a sum of weights free of `x` times pieces that have no factor free of it.
pub fn pieces(value: &Fraction, x: &Variable) -> Option<Vec<(Fraction, Fraction)>> {
    let (mut varying, mut constant) = (Fraction::from(Rational::ONE), Fraction::from(Rational::ONE));
    for (factor, count) in value.denominator() {
        let side = if factor.to_term().mentions(x) { &mut varying } else { &mut constant };
        *side = side.times(&Fraction::from(factor.clone()).pow(-(count as i64))?)?;
    }
    let part = |(monomial, weight): (_, Polynomial)| {
        Some((constant.times(&weight.into())?, varying.times(&of_monomial(&monomial).into())?))
    };
    group(value.numerator(), |atom| atom.mentions(x)).into_iter().map(part).collect()
}

impl Prover {
    /// Steps under the binder of an expectation, and gives its integrand.
    pub(super) fn enter(&mut self, expectation: &Term) -> Option<(Under, Term)> {
        let (Head::Binder(_, _, label), [distribution]) = (expectation.head(), expectation.operands()) else {
            return None;
        };
        let under = self.under(distribution, &label.0)?;
        let is_known = self.occurrence(expectation).is_some();
        self.within(under.scope, |inner| inner.import_almosts(is_known.then_some(expectation)));
        let integrand = expectation.open(&Term::from(&under.x));
        Some((under, integrand))
    }

    /// From a comparison in the scope under a distribution: that of the expectations, which must be defined.
    pub(super) fn averaged(&mut self, under: &Under, pointwise: &Fact, at_hand: &[&Fact]) -> Option<Fact> {
        let almost = self.close_almost(under.scope, &under.x, pointwise)?;
        let rule = Fact::expectation_compare(&under.x, &under.distribution, pointwise.statement());
        self.meet(rule, &[at_hand, &[&almost]].concat())
    }

    pub(super) fn mean_of_constant(&mut self, under: &Under, constant: &Term) -> Option<Fact> {
        self.meet(Fact::expectation_of_constant(&under.x, &under.distribution, constant), &[])
    }

    /// `E(integrand) = c * E(t) + ...`, where the integrand is `c * t + ...` and each fact has `E(t)` on its left.
    /// `equal` proves the first of two terms equal to the second, under the distribution.
    pub(super) fn by_linearity(
        &mut self,
        under: &Under,
        integrand: &Term,
        parts: &[(Term, Fact)],
        equal: impl FnOnce(&mut Prover, &Term, &Term) -> Option<Fact>,
    ) -> Option<Fact> {
        let x = Term::from(&under.x);
        let terms: Vec<_> = parts.iter().map(|(weight, known)| (weight.clone(), known.left().open(&x))).collect();
        let defined = parts.iter().map(|(_, known)| Fact::defined(known.left(), &[known]).ok());
        let defined = defined.collect::<Option<Vec<_>>>()?;
        let linear = self.meet(Fact::expectation_linear(&under.x, &under.distribution, &terms), &refs(&defined))?;
        let pointwise = self.within(under.scope, |inner| equal(inner, &linear.left().open(&x), integrand))?;
        let same = self.averaged(under, &pointwise, &[&Fact::defined(linear.left(), &[&linear]).ok()?])?;
        let total = same.flipped()?.then(&linear)?;
        let values: Vec<&Fact> = parts.iter().map(|(_, known)| known).filter(|known| known.is_equation()).collect();
        total.rewrite(&values, &total.left().equals(total.right().replace(&pairs(&values)))).ok()
    }

    /// An equation with the expectation on its left, which also shows it defined.
    pub(super) fn split_expectation(&mut self, expectation: &Term, depth: Depth) -> Option<Fact> {
        let distribution = self.simplify(expectation.operands().first()?)?;
        if distribution.left() != distribution.right() {
            let moved = expectation.replace(&pairs(&[&distribution]));
            return self.defined_at(&moved, depth)?.rewrite(&[&distribution], &expectation.equals(moved)).ok();
        }
        if matches!(distribution.left().head(), Head::Masses(_)) {
            return self.listed_sum(expectation);
        }
        let (under, integrand) = self.enter(expectation)?;
        let simple =
            self.within(under.scope, |inner| inner.defined_at(&integrand, depth).and(inner.simplify(&integrand)))?;
        let (mut parts, mut unknown) = (Vec::new(), Vec::new());
        let pieces = pieces(&*simple.right().fraction()?, &under.x)?;
        let is_known = self.occurrence(expectation).is_some();
        if let [(weight, _)] = pieces.as_slice()
            && is_known
            && *weight == Rational::ONE.into()
            && simple.right().mentions(&under.x)
        {
            return self.averaged(&under, &simple, &[]);
        }
        for (weight, piece) in &pieces {
            // The only piece of an integrable whole needs no bound.
            let is_whole = is_known
                && pieces.len() == 1
                && simple.right().mentions(&under.x)
                && self.sign(weight, true, QUICK).is_some();
            match (!is_whole).then(|| self.integrable(&under, &piece.to_term(), depth)).flatten() {
                Some(known) => parts.push((weight.to_term(), known)),
                None => unknown.push((weight.clone(), piece.clone())),
            }
        }
        if let Some((first, _)) = unknown.first() {
            let scale = self.sign(first, true, QUICK).map_or(Fraction::from(Rational::ONE), |_| first.clone());
            let terms = unknown.iter().map(|(weight, piece)| weight.times(piece)).collect::<Option<Vec<_>>>()?;
            let rest = Fraction::sum(terms.iter())?.times(&scale.recip()?)?.to_term();
            let known = self.known_integrable(&under, &rest);
            let known = known.or_else(|| self.remainder(&under, expectation, &parts, &scale.to_term(), &rest))?;
            parts.push((scale.to_term(), known));
        }
        self.by_linearity(&under, &integrand, &parts, |inner, sum, _| {
            inner.identity(sum, simple.right())?.then(&simple.flipped()?)
        })
    }

    /// What is left of an integrable whole, once integrable parts are taken away, is integrable.
    fn remainder(
        &mut self,
        under: &Under,
        whole: &Term,
        parts: &[(Term, Fact)],
        scale: &Term,
        rest: &Term,
    ) -> Option<Fact> {
        let mut terms = vec![(Term::from(1) / scale, Fact::defined(whole, &[&self.occurrence(whole)?]).ok()?)];
        terms.extend(parts.iter().map(|(weight, known)| (-weight / scale, known.clone())));
        let fact = self.by_linearity(under, rest, &terms, |inner, sum, rest| inner.establish(&sum.equals(rest), 0))?;
        Fact::defined(fact.left(), &[&fact]).ok()
    }

    /// The expectation as a sum over the points of a listed space.
    pub(super) fn listed_sum(&mut self, expectation: &Term) -> Option<Fact> {
        let (distribution, (x, integrand)) = (expectation.operands().first()?, expectation.open_fresh()?);
        let is_null = self.null_masses(distribution);
        self.meet(Fact::listed_expectation(&x, distribution, &integrand, &is_null), &[])
    }

    pub(super) fn rewrite_expectation(&mut self, atom: &Term) -> Option<Fact> {
        if let Ok(nested) = Fact::product_expectation(atom) {
            return self.meet(Ok(nested), &[]);
        }
        let (under, integrand) = self.enter(atom)?;
        let simple = self.within(under.scope, |inner| inner.simplify(&integrand));
        let is_piece = |piece: &Term| {
            piece
                .fraction()
                .and_then(|own| pieces(&own, &under.x))
                .is_some_and(|all| matches!(all.as_slice(), [(weight, _)] if *weight == Rational::ONE.into()))
        };
        let is_plain = |simple: &Fact| {
            simple.right().mentions(&under.x)
                && is_piece(simple.right())
                && under.mean(simple.right()).normal() == *atom
        };
        if (!simple.as_ref().is_some_and(is_plain) || matches!(under.distribution.head(), Head::Masses(_)))
            && let Some(split) = self.split_expectation(atom, QUICK).filter(|split| split.right().normal() != *atom)
        {
            return Some(split);
        }
        let simple = simple?;
        self.learn_if_infinite(&under, simple.right());
        let value = self.evaluate(&under, simple.right()).or_else(|| self.swapped(&under, simple.right()))?;
        self.averaged(&under, &simple, &[])?.then(&value)
    }

    /// `E(piece) = value`, by a law, or because the piece is a mean over a fresh sample.
    pub(super) fn evaluate(&mut self, under: &Under, piece: &Term) -> Option<Fact> {
        self.by_law(under, piece).or_else(|| self.by_two_values(under, piece)).or_else(|| {
            let sample = piece.operands().first()?.under(Op::Empirical)?.first()?;
            let (z, integrand) = piece.open_fresh().filter(|_| sample.as_variable() == Some(&under.x))?;
            (!integrand.mentions(&under.x))
                .then(|| self.meet(Fact::expected_mean(&z, &under.distribution, &integrand), &[]))?
        })
    }

    /// Nested averages are put in one order: whole samples outermost, then spaces as they were declared.
    fn swapped(&mut self, outer: &Under, piece: &Term) -> Option<Fact> {
        let rank = |distribution: &Term| {
            let is_empirical = distribution.under(Op::Empirical).is_some();
            (matches!(distribution.sort(), Sort::Distribution(_)), distribution.sort().space().cloned(), is_empirical)
        };
        let is_misplaced = |atom: &Term| {
            let distribution = atom.operands().first().filter(|_| super::shape::is_expectation(atom));
            distribution.is_some_and(|own| rank(own) < rank(&outer.distribution) && !own.mentions(&outer.x))
        };
        if !is_misplaced(piece) {
            // A product with such an average is itself one, once the other factors are moved inside.
            let value = piece.fraction()?;
            let is_factor = |(atom, k): &&(Term, Rational)| is_misplaced(atom) && k.is_integer() && k.is_positive();
            let (mean, _) = value.as_polynomial()?.as_single()?.0.factors().iter().find(is_factor)?;
            let (y, integrand) = mean.open_fresh()?;
            let merged = (integrand * (piece / mean).normal()).expectation(&y, mean.operands().first()?);
            let same = self.within(outer.scope, |scope| scope.establish(&piece.equals(&merged), 0))?;
            return self.averaged(outer, &same, &[])?.then(&self.swapped(outer, &merged)?);
        }
        let (inner, integrand) = self.within(outer.scope, |scope| scope.enter(piece))?;
        let variables = [outer.x.clone(), inner.x.clone()];
        let size = self.within(inner.scope, |scope| {
            let own = scope.establish(&integrand.abs().at_most(&integrand), QUICK);
            own.or_else(|| scope.magnitude(&integrand, &variables))
        })?;
        self.swap(outer, &inner, &integrand, &size)
    }

    /// Fubini's theorem, from `abs(integrand) <= bound` in the inner scope.
    pub(super) fn swap(&mut self, outer: &Under, inner: &Under, integrand: &Term, size: &Fact) -> Option<Fact> {
        let almost = self.within(outer.scope, |scope| scope.close_almost(inner.scope, &inner.x, size))?;
        let almost = self.close_almost(outer.scope, &outer.x, &almost)?;
        let rule =
            Fact::swap((&outer.x, &outer.distribution), (&inner.x, &inner.distribution), integrand, size.right());
        self.meet(rule, &[&almost])
    }
}
