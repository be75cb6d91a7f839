//! Where each operation is defined.

use super::formation::is_total;
use super::{Binder, Extent, Head, Op, Sort, Term};

impl Term {
    /// The arguments that are defined whenever this term is: all but the body of a binder and the name of a datum.
    pub fn operands(&self) -> &[Term] {
        match self.under(Op::Datum) {
            Some([_name, value @ ..]) => value,
            _ => self.as_binder().map_or(self.arguments(), |(_, outer)| outer),
        }
    }

    /// Visits the partial subterms that are defined whenever this term is, going inside those for which `enter`
    /// is true. A part of an integrand that does not vary counts: it is defined almost everywhere, so it is defined.
    pub fn visit_needed(&self, enter: &mut impl FnMut(&Term) -> bool) {
        if !self.is_total() && (!self.stands_alone() || enter(self)) {
            self.needed_arguments().iter().for_each(|part| part.visit_needed(enter));
        }
    }

    /// The operands, and for an expectation its integrand too.
    pub(in crate::kernel) fn needed_arguments(&self) -> &[Term] {
        if matches!(self.as_binder(), Some((Binder::Expectation, _))) { self.arguments() } else { self.operands() }
    }

    /// Whether the term is defined as soon as its operands are.
    pub fn is_total_step(&self) -> bool {
        is_total(self.head(), self.arguments())
    }

    /// The statement that, once the operands are defined, is true exactly when this term is defined.
    /// There is none for a derivative, a series, a partial function, or most expectations and relative entropies.
    pub fn domain(&self) -> Option<Term> {
        use Op::*;
        let all = |parts: Vec<Term>| Term::join(And, parts);
        let natural = |n: &Term| n.integer().and(n.at_least(0));
        let closed_unit = |p: &Term| p.at_least(0).and(p.at_most(1));
        let reaches = |sample: &Term, i: &Term| i.at_most(sample.apply(Size)).or(sample.apply(Size).equals(0));
        let open_unit = |p: &Term| p.above(0).and(p.below(1));
        Some(match (self.head(), self.operands()) {
            _ if self.is_total_step() => Term::truth(),
            (Head::Op(Divide), [_, divisor]) => divisor.differs(0),
            (Head::Op(Log), [a]) => a.above(0),
            (Head::Op(Power), [a, b]) => match b.as_number() {
                Some(k) if k.is_integer() => a.differs(0),
                Some(k) if k.is_positive() => a.at_least(0),
                Some(_) => a.above(0),
                None => {
                    let integer_power = b.integer().and(b.at_least(0).or(a.below(0)));
                    Term::op(Or, vec![a.above(0), a.at_least(0).and(b.above(0)), integer_power])
                }
            },
            (Head::Op(Factorial), [n]) => natural(n),
            (Head::Op(Binomial), [n, k]) => natural(n).and(natural(k)),
            (Head::Op(Kl), [q, p]) => {
                all(vec![closed_unit(q), closed_unit(p), p.above(0).or(q.at_most(0)), p.below(1).or(q.at_least(1))])
            }
            (Head::Op(KlUpper | KlLower), [q, c]) => closed_unit(q).and(c.at_least(0)),
            (Head::Op(BinomCdf), [k, n, p]) => all(vec![natural(k), n.integer(), k.at_most(n), closed_unit(p)]),
            (Head::Op(BinomUpper | BinomLower), [k, n, d]) => {
                all(vec![natural(k), n.integer(), n.at_least(1), k.at_most(n), open_unit(d)])
            }
            (Head::Op(NormalQuantile), [p]) => open_unit(p),
            (Head::Op(Normal), [_, sd]) => sd.above(0),
            (Head::Op(Coordinate), [point, k]) => k.among(&1.into(), &point.sort().space()?.as_power()?.1.into()),
            (Head::Op(Member), [k, first, last]) => k.among(first, last),
            (Head::Entry(array), indices) => {
                let lengths = array.lengths(indices.len())?;
                all(indices.iter().zip(lengths).map(|(k, length)| k.among(&1.into(), &length.into())).collect())
            }
            (Head::Binder(Binder::Product, ..), [count]) => {
                let (k, factor) = self.open_fresh()?;
                Term::from(&k).among(&1.into(), count).implies(factor.defined()).forall(&k)
            }
            (Head::Op(Draws), [_, n]) => n.integer().and(n.at_least(1)),
            (Head::Binder(Binder::Independent, ..), count) => {
                let (i, factor) = self.open_fresh()?;
                let each = self.draw_range(&Term::from(&i))?.implies(factor.defined()).forall(&i);
                all(count.iter().flat_map(|n| [n.integer(), n.at_least(1)]).chain([each]).collect())
            }
            (Head::Op(Draw | Replace), [sample, i, ..]) => all(vec![i.integer(), i.at_least(1), reaches(sample, i)]),
            (Head::Op(Run), [sample, a, b]) => {
                all(vec![a.integer(), b.integer(), a.at_least(1), a.at_most(b), reaches(sample, b)])
            }
            (Head::Op(Splice), [early, k, late]) => {
                all(vec![natural(k), reaches(early, k), early.apply(Size).equals(late.apply(Size))])
            }
            (Head::Op(RelativeEntropy), [q, prior]) => {
                let space = q.sort().space().filter(|space| space.is_listed())?;
                let covered = |point: &Term| prior.with(Mass, point).above(0).or(q.with(Mass, point).equals(0));
                all(Term::points(space).iter().map(covered).collect())
            }
            (Head::Masses(_), masses) => {
                let total = Term::join(Add, masses.iter().cloned());
                all(masses.iter().map(|mass| mass.at_least(0)).chain([total.equals(1)]).collect())
            }
            (Head::Binder(Binder::Sum, ..), [first, last]) => {
                let (k, body) = self.open_fresh()?;
                let each = Term::from(&k).among(first, last).implies(body.defined()).forall(&k);
                all(vec![first.integer(), last.integer(), each])
            }
            (Head::Binder(Binder::Supremum(Extent::Integers), ..), [first, last]) => all(vec![
                first.integer(),
                last.integer(),
                first.at_most(last),
                self.at_each(|_, value| value.defined())?,
            ]),
            (Head::Binder(Binder::Reweight, ..), [prior]) => {
                let (x, weight) = self.open_fresh()?;
                weight.at_least(0).almost(&x, prior).and(weight.expectation(&x, prior).above(0))
            }
            // An average of finitely many numbers needs nothing more.
            (Head::Binder(Binder::Expectation, ..), [distribution]) if has_finite_support(distribution) => {
                let (x, body) = self.open_fresh()?;
                body.defined().almost(&x, distribution)
            }
            _ => return None,
        })
    }

    /// The terms that must be defined for this statement to be true.
    pub fn presupposed(&self) -> &[Term] {
        match self.head() {
            Head::Op(op) if op.is_relation() => self.arguments(),
            Head::Binder(Binder::Almost | Binder::Law(_), ..) => self.operands(),
            _ => &[],
        }
    }
}

/// A stream has infinitely many values, however few points its space has.
fn has_finite_support(distribution: &Term) -> bool {
    match distribution.sort() {
        Sort::Distribution(space) => {
            space.is_listed() || space.as_integers().is_some() || distribution.under(Op::Empirical).is_some()
        }
        Sort::SampleDistribution(space) => space.is_listed() && distribution.draw_count().flatten().is_some(),
        _ => false,
    }
}
