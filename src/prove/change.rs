//! Changes of variable.

use super::glue::refs;
use super::shape::{contains, is_leaf, leaves, sign_statement, sorted, subterms};
use super::{Depth, Prover, QUICK};
use crate::kernel::{Fact, Op, Polynomial, Sort, Substitution, Term, Variable};
use crate::number::Rational;

const RECIPROCAL: &str = "reciprocal";

impl Prover {
    /// A fact about a new variable, at a value for which its hypotheses can be shown.
    fn at_value(&mut self, fact: &Fact, variable: &Variable, value: &Term) -> Option<Fact> {
        let instance = fact.instantiate(&Substitution::single(variable, value)).ok()?;
        let new = instance.hypotheses().iter().filter(|own| !fact.hypotheses().contains(own));
        let proofs =
            new.map(|own| self.aside(|prover| prover.establish(own, QUICK + 1))).collect::<Option<Vec<_>>>()?;
        instance.given(&refs(&proofs)).ok()
    }

    /// Brings infinity to 0, where it can be an anchor or the end of a box.
    pub(super) fn by_reciprocal(&mut self, term: &Term, is_strict: bool, depth: Depth) -> Option<Fact> {
        let all = leaves(term);
        let is_tail =
            |leaf: &&Term| self.interval(leaf, 64).is_some_and(|range| range.upper().is_none() && range.is_positive());
        let leaf = all
            .iter()
            .filter(|leaf| all.len() <= 2 && leaf.as_variable().is_none_or(|own| own.name() != RECIPROCAL))
            .find(is_tail)?;
        let t = Variable::new(RECIPROCAL, Sort::Number);
        let given =
            [Fact::assume(&Term::from(&t).above(0)).ok()?, Fact::assume(&leaf.equals(Term::from(1) / &t)).ok()?];
        let fact = self.supposing(&refs(&given), |inner| inner.ordered(&0.into(), term, is_strict, depth))?;
        self.at_value(&fact, &t, &(Term::from(1) / leaf))
    }

    /// Names a product such as `lambda * x`, if that leaves fewer leaves.
    pub(super) fn by_naming_product(&mut self, polynomial: &Polynomial, goal: &Term, depth: Depth) -> Option<Fact> {
        let (term, is_strict) = (polynomial.to_term(), goal.under(Op::Less).is_some());
        let u = Variable::new("u", Sort::Number);
        let operands = subterms(&term, |part| matches!(part.as_op(), Some((Op::Exp | Op::Log | Op::Power, _))));
        let fractions = operands.iter().filter_map(|own| own.arguments().first()?.fraction());
        let monomials = fractions
            .filter_map(|own| own.as_polynomial().cloned())
            .flat_map(|own| own.terms().map(|(monomial, _)| monomial.clone()).collect::<Vec<_>>());
        sorted(monomials.filter(|own| own.factors().len() > 1).collect()).iter().find_map(|monomial| {
            let (leaf, _) = monomial.factors().iter().find(|(atom, k)| is_leaf(atom) && k.is_one())?;
            let product = monomial.to_term(&Rational::ONE);
            let solved = [(leaf.clone(), Term::from(&u) * leaf / &product)].map(|(leaf, value)| (leaf, value.normal()));
            let rename = |term: &Term| term.replace(&solved).normal();
            let renamed = rename(&term);
            (leaves(&renamed).len() < leaves(&term).len()).then_some(())?;
            let mut known: Vec<Term> = self.bounds().iter().map(|bound| bound.fact.statement().clone()).collect();
            known.retain(|own| contains(own, leaf) && leaves(&rename(own)).iter().all(|part| contains(&renamed, part)));
            known = known.iter().map(rename).collect();
            let ends = [true, false].map(|is_lower| self.aside(|prover| prover.numeric_end(&product, is_lower)));
            let named = |end: &Fact| {
                end.statement().map_arguments(|side, _| if *side == product { Term::from(&u) } else { side.clone() })
            };
            known.extend(ends.iter().flatten().map(named));
            let given: Vec<Fact> = known.iter().filter_map(|own| Fact::assume(own).ok()).collect();
            let fact = self.with_variable(&u, &given, |inner| {
                inner
                    .establish(&renamed.defined(), depth)
                    .and_then(|_| inner.ordered(&0.into(), &renamed, is_strict, depth))
            })?;
            let instance = self.at_value(&fact, &u, &product)?;
            self.restate(&instance, &sign_statement(term.clone(), is_strict))
        })
    }
}
