//! Showing that a term is integrable: because it is known to be, is bounded, or lies between two that are.

use super::average::Under;
use super::glue::{Sides, refs};
use super::shape::{is_expectation, negated};
use super::{Depth, Prover, QUICK};
use crate::kernel::{Fact, Monomial, Op, Term, Variable};
use crate::number::Rational;

impl Prover {
    /// A relation with `E(piece)` on its left.
    pub(super) fn integrable(&mut self, under: &Under, piece: &Term, depth: Depth) -> Option<Fact> {
        if !piece.mentions(&under.x) {
            return self.mean_of_constant(under, piece);
        }
        if let Some(known) = self.known_integrable(under, piece).or_else(|| self.evaluate(under, piece)) {
            return Some(known);
        }
        let mean = under.mean(piece);
        let fact = match mean.domain() {
            Some(domain) => {
                Fact::defined(&mean, &[&self.establish(&domain, QUICK)?, &self.defined(&under.distribution)?])
            }
            None => {
                let size =
                    self.remember(&mean.abs().defined(), depth, |prover| prover.dominated(under, piece, depth))?;
                Fact::defined(&mean, &[&size])
            }
        };
        fact.ok().inspect(|fact| self.note(fact))
    }

    pub(super) fn known_integrable(&mut self, under: &Under, piece: &Term) -> Option<Fact> {
        let mean = under.mean(piece);
        if let Some(known) = self.occurrence(&mean) {
            return Fact::defined(&mean, &[&known]).ok();
        }
        let normal = mean.normal();
        self.occurrence(&normal)?;
        let (_, integrand) = self.enter(&normal)?;
        let same = self.within(under.scope, |inner| inner.identity(&integrand, piece))?;
        Fact::defined(&mean, &[&self.averaged(under, &same, &[])?]).ok()
    }

    /// `abs(E(piece)) = abs(E(piece))`, from an integrable bound on the piece's size.
    fn dominated(&mut self, under: &Under, piece: &Term, depth: Depth) -> Option<Fact> {
        let variables = [under.x.clone()];
        let bounded = self.within(under.scope, |inner| inner.magnitude(piece, &variables));
        let size = bounded.or_else(|| self.bounded_multiple(under, piece)).or_else(|| {
            let low = self.integrable_end(under, piece, true, depth)?;
            let high = self.integrable_end(under, piece, false, depth)?;
            let rule = Fact::magnitude_between(low.left(), piece, high.right());
            self.within(under.scope, |inner| inner.meet(rule, &[&low, &high]))
        })?;
        let bound = self.mean_size(under, &size)?;
        Fact::defined(bound.left(), &[&bound]).ok()
    }

    /// From `abs(t) <= b` under a distribution, where `b` is integrable: `abs(E(t)) <= E(b)`.
    pub(super) fn mean_size(&mut self, under: &Under, size: &Fact) -> Option<Fact> {
        let (term, bound) = (size.left().under(Op::Abs)?.first()?, size.right());
        let almost = self.close_almost(under.scope, &under.x, size)?;
        let integrable = self.integrable_as_written(under, bound)?;
        self.meet(Fact::dominated(&under.x, &under.distribution, term, bound), &[&almost, &integrable])
    }

    /// `E(bound)` is defined. A sum of multiples of absolute values is taken apart without simplifying.
    fn integrable_as_written(&mut self, under: &Under, bound: &Term) -> Option<Fact> {
        let parts = match bound.as_op() {
            _ if !bound.mentions(&under.x) => {
                return Fact::defined(&under.mean(bound), &[&self.mean_of_constant(under, bound)?]).ok();
            }
            Some((Op::Abs, [term])) => {
                return self.meet(Fact::absolutely_integrable(&under.x, &under.distribution, term), &[]);
            }
            Some((Op::Add, terms))
                if terms.iter().all(|term| term.under(Op::Abs).is_some() || !term.mentions(&under.x)) =>
            {
                terms.iter().map(|term| (Term::from(1), term.clone())).collect()
            }
            Some((Op::Multiply, [weight, term])) if !weight.mentions(&under.x) => vec![(weight.clone(), term.clone())],
            _ => return self.defined(&under.mean(bound)),
        };
        let known = |(weight, term): (Term, Term)| Some((weight, self.integrable_as_written(under, &term)?));
        let parts = parts.into_iter().map(known).collect::<Option<Vec<_>>>()?;
        let total = self.by_linearity(under, bound, &parts, |inner, sum, bound| inner.identity(sum, bound))?;
        Fact::defined(total.left(), &[&total]).ok()
    }

    /// `abs(piece) <= c * abs(t)`, where the piece is a bounded multiple of an integrable factor `t`.
    fn bounded_multiple(&mut self, under: &Under, piece: &Term) -> Option<Fact> {
        let value = piece.fraction()?;
        let (monomial, _) = value.numerator().as_single()?;
        monomial.factors().iter().find_map(|(atom, exponent)| {
            let factor = Monomial::power(atom, exponent.clone()).to_term(&Rational::ONE);
            self.known_integrable(under, &factor).inspect(|known| self.note(known))?;
            let rest = (piece / &factor).normal();
            self.within(under.scope, |inner| {
                let bounded = inner.magnitude(&rest, std::slice::from_ref(&under.x))?;
                let own = inner.magnitude(&factor, &[])?;
                let rule = Fact::magnitude(&(&rest * &factor), &[bounded.right().clone(), own.right().clone()]);
                inner.meet(rule, &[&bounded, &own])?.rewritten(&[&inner.identity(&(&rest * &factor), piece)?])
            })
        })
    }

    /// A comparison of the piece with an integrable term below or above it.
    fn integrable_end(&mut self, under: &Under, piece: &Term, is_lower: bool, depth: Depth) -> Option<Fact> {
        let is_free = |term: &Term| !term.mentions(&under.x);
        if let Some(end) = self.within(under.scope, |inner| inner.extreme(piece, is_lower, &is_free)) {
            return Some(end);
        }
        let oriented = |value: &_| if is_lower { Clone::clone(value) } else { negated(value) };
        let value = oriented(&*piece.fraction()?);
        let steps = self.within(under.scope, |inner| inner.steps(&value, false, QUICK));
        let mut ends: Vec<Term> = steps.iter().map(|step| oriented(&step.residual).to_term()).collect();
        let integrals = self.gather(|scope| &scope.known.integrals);
        let is_kin = |known: &&Term| is_expectation(known) && known.operands() == [under.distribution.clone()];
        for known in integrals.iter().filter(is_kin).filter(|known| **known == known.normal()) {
            let above = known.open(&Term::from(&under.x)) + 1;
            ends.push(if is_lower { -&above } else { above });
        }
        ends.iter().find_map(|end| {
            let goal = if is_lower { end.at_most(piece) } else { piece.at_most(end) };
            let fact = self.within(under.scope, |inner| inner.establish(&goal, depth.min(QUICK + 1)))?;
            self.defined(&under.mean(end)).map(|_| fact)
        })
    }

    /// `abs(term) <= bound`, for a bound that mentions none of the variables.
    pub(super) fn magnitude(&mut self, term: &Term, variables: &[Variable]) -> Option<Fact> {
        let is_free = |term: &Term| !variables.iter().any(|variable| term.mentions(variable));
        if is_free(term) {
            return self.combine(&term.abs().at_most(term.abs()), &[]);
        }
        if let Some((_, Some(numeric))) = self.literal_end(&term.abs(), false) {
            return Some(numeric);
        }
        let by_parts = match term.as_op() {
            _ if is_expectation(term) => self.magnitude_of_mean(term, variables),
            Some((_, operands)) if Fact::magnitude(term, operands).is_ok() => {
                let sizes = operands.iter().map(|part| self.magnitude(part, variables)).collect::<Option<Vec<_>>>();
                sizes.and_then(|sizes| {
                    let bounds: Vec<Term> = sizes.iter().map(|size| size.right().clone()).collect();
                    self.meet(Fact::magnitude(term, &bounds), &refs(&sizes))
                })
            }
            _ => None,
        };
        let has_size = self.bounds().iter().any(|bound| super::shape::contains(bound.fact.statement(), &term.abs()));
        by_parts.or_else(|| has_size.then(|| self.extreme(&term.abs(), false, &is_free))?).or_else(|| {
            let (low, high) = (self.extreme(term, true, &is_free)?, self.extreme(term, false, &is_free)?);
            self.meet(Fact::magnitude_between(low.left(), term, high.right()), &[&low, &high])
        })
    }

    fn magnitude_of_mean(&mut self, mean: &Term, variables: &[Variable]) -> Option<Fact> {
        let (under, integrand) = self.enter(mean)?;
        let variables = [variables, std::slice::from_ref(&under.x)].concat();
        let size = self.within(under.scope, |inner| inner.magnitude(&integrand, &variables))?;
        self.mean_size(&under, &size)?.then(&self.mean_of_constant(&under, size.right())?)
    }
}
