//! Expectations of powers and exponentials of a term whose law is known.

use super::Prover;
use super::average::{Under, pieces};
use super::glue::{Sides, refs};
use super::shape::{any_part, exponent_of};
use crate::kernel::{Binder, Fact, Fraction, MAX_MOMENT, Op, Term};
use crate::number::Rational;

/// Rows of the table of laws, each with a weight, whose integrands add up to a piece. The row for 1 is `None`.
type Rows = Vec<(Term, Option<Fact>)>;

pub fn states_law(statement: &Term) -> bool {
    any_part(statement, &|part| matches!(part.as_binder(), Some((Binder::Law(_), _))))
}

impl Prover {
    /// Lets the search use the laws that the fact states, and says whether there are any.
    pub fn use_laws_of(&mut self, fact: &Fact) -> bool {
        if !states_law(fact.statement()) {
            return false;
        }
        self.cited_laws.extend_from_slice(fact.hypotheses());
        self.gather(|scope| &scope.known.laws).iter().for_each(|law| self.learn_law(law));
        true
    }

    pub fn uses_laws(&self) -> bool {
        !self.cited_laws.is_empty()
    }

    fn is_cited(&self, law: &Fact) -> bool {
        // What holds almost everywhere is assumed of a draw, and keeps no trace of its source.
        let mut drawn = self.chain().flat_map(|scope| &scope.draws).flat_map(|draw| &draw.imports);
        let is_cited = |fact: &Fact| fact.hypotheses().iter().any(|own| self.cited_laws.contains(own));
        law.left().under(Op::Normal).is_some()
            || is_cited(law)
            || drawn.any(|(almost, body)| law.hypotheses().contains(body) && is_cited(almost))
    }

    pub(super) fn learn_law(&mut self, law: &Fact) {
        if !self.is_cited(law) {
            return;
        }
        if let Ok(support) = Fact::law_support(law.statement()).and_then(|support| support.given(&[law])) {
            self.learn(&support, false);
        }
        // The moments of a compound term are not found by looking at its pieces.
        if law.right().as_op().is_some() {
            for k in 1..=2 {
                let row = Fact::law_moment(law.statement(), k).and_then(|row| row.given(&[law])?.conjunct(0));
                row.iter().for_each(|row| self.learn(row, false));
            }
        }
    }

    /// A known law, with its parameters written another way.
    pub(super) fn restated_law(&mut self, goal: &Term) -> Option<Fact> {
        self.gather(|scope| &scope.known.laws).iter().find_map(|law| {
            let pairs = law.statement().operands().iter().zip(goal.operands());
            let equations = pairs.filter(|(a, b)| a != b).map(|(a, b)| self.establish(&a.equals(b), super::QUICK));
            let equations = equations.collect::<Option<Vec<_>>>()?;
            law.rewrite(&refs(&equations), goal).ok()
        })
    }

    fn rows(&mut self, under: &Under, piece: &Term) -> Vec<Rows> {
        let mut laws = self.gather(|scope| &scope.known.laws);
        laws.retain(|law| *law.left() == under.distribution && self.is_cited(law));
        laws.iter().filter_map(|law| self.rows_of(law, under, piece)).collect()
    }

    fn rows_of(&mut self, law: &Fact, under: &Under, piece: &Term) -> Option<Rows> {
        let term = law.statement().open(&Term::from(&under.x));
        let value = self.within(under.scope, |inner| inner.value(&term))?;
        let (constant, varying): (Vec<_>, Vec<_>) =
            pieces(&value, &under.x)?.into_iter().partition(|(_, piece)| piece.as_constant().is_some());
        let shift = constant.first().map(|(weight, _)| weight.clone()).unwrap_or_default();
        let piece = piece.fraction()?;
        if let Some(exponent) = piece.as_polynomial().and_then(|piece| exponent_of(piece.as_single()?.0)) {
            let rate = exponent.fraction()?.times(&value.minus(&shift)?.recip()?)?.to_term();
            let row = (!rate.mentions(&under.x))
                .then(|| self.meet(Fact::law_exponential_moment(law.statement(), &rate), &[law]))?;
            return Some(vec![((-&rate * shift.to_term()).exp(), Some(row?))]);
        }
        // The piece is `((t - shift) / scale)^k`, by the binomial theorem.
        let [(scale, unit)] = varying.as_slice() else { return None };
        let k = (1..=MAX_MOMENT).find(|k| unit.pow(*k).as_ref() == Some(&*piece))?;
        let mut rows = Vec::new();
        for j in 0..=k {
            let count = Rational::from(k).binomial(&j.into())?;
            let weight = shift.scale(&-Rational::ONE).pow(k - j)?.times(&scale.pow(-k)?)?.scale(&count);
            if weight != Fraction::default() {
                let row = if j == 0 { None } else { Some(self.meet(Fact::law_moment(law.statement(), j), &[law])?) };
                rows.push((weight.to_term(), row));
            }
        }
        Some(rows)
    }

    /// `E(piece) = value`
    pub(super) fn by_law(&mut self, under: &Under, piece: &Term) -> Option<Fact> {
        self.rows(under, piece).into_iter().find_map(|rows| {
            let mut parts = Vec::new();
            for (weight, row) in rows {
                parts.push(match row {
                    Some(row) => (weight, self.detach(&row.conjunct(0).ok()?)?),
                    None => (weight, self.mean_of_constant(under, &1.into())?),
                });
            }
            self.by_linearity(under, piece, &parts, |inner, sum, piece| inner.establish(&sum.equals(piece), 0))
        })
    }

    /// Any function of a leaf that takes two values is linear in it.
    pub(super) fn by_two_values(&mut self, under: &Under, piece: &Term) -> Option<Fact> {
        let disjunctions = self.scopes.get(under.scope)?.known.disjunctions.clone();
        disjunctions.iter().find_map(|either| {
            let [first, second] = either.statement().arguments() else { return None };
            let ([leaf, a], [same, b]) = (first.under(Op::Equal)?, second.under(Op::Equal)?) else { return None };
            let [at_a, at_b] = [a, b].map(|value| piece.replace(&[(leaf.clone(), value.clone())]));
            (leaf == same && leaf != piece && !at_a.mentions(&under.x) && !at_b.mentions(&under.x)).then_some(())?;
            let slope = (at_b - &at_a) / (b - a);
            let parts = [
                (at_a - &slope * a, self.mean_of_constant(under, &1.into())?),
                (slope, self.defined(&under.mean(leaf))?),
            ];
            self.by_linearity(under, piece, &parts, |inner, line, piece| {
                let goal = line.equals(piece);
                inner.split(either, &goal, &mut |case| case.establish(&goal, super::QUICK))
            })
        })
    }

    /// If a law says that this defined expectation is not, that is a contradiction.
    pub(super) fn learn_if_infinite(&mut self, under: &Under, piece: &Term) {
        for rows in self.rows(under, piece) {
            let [(weight, Some(row))] = rows.as_slice() else { continue };
            let falsehood = row.conjunct(1).ok().and_then(|row| {
                let undefined = self.detach(&row)?;
                let integrand = undefined.left().arguments().first()?.open(&Term::from(&under.x));
                let parts = [(Term::from(1) / weight, self.known_integrable(under, piece)?)];
                let value =
                    self.by_linearity(under, &integrand, &parts, |inner, a, b| inner.establish(&a.equals(b), 0))?;
                undefined.modus_ponens(&Fact::defined(value.left(), &[&value]).ok()?).ok()
            });
            falsehood.inspect(|falsehood| self.learn(falsehood, false));
        }
    }
}
