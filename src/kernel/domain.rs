//! Where each operation is defined.

use std::collections::HashSet;

use super::{Binder, Fact, Head, Op, Refusal, Term};

pub(super) fn is_total(head: &Head, arguments: &[Term]) -> bool {
    use Op::*;
    let last = arguments.last().and_then(Term::as_number);
    match head {
        Head::Number(_) | Head::Bound(..) | Head::Point(..) => true,
        Head::Variable(variable) => variable.is_total(),
        Head::Op(Divide) => last.is_some_and(|divisor| !divisor.is_zero()),
        Head::Op(Power) => last.is_some_and(|exponent| exponent.is_integer() && !exponent.is_negative()),
        Head::Op(Add | Subtract | Multiply | Negate | Pi | Exp | Abs | Min | Max | Floor | Ceil) => true,
        Head::Op(Sinh | Cosh | Tanh | NormalCdf | Empirical | Mass | Pair | First | Second | Product) => true,
        Head::Op(Real | Datum) => true,
        Head::Op(_) | Head::Entry(_) | Head::Masses(_) | Head::Binder(..) => false,
    }
}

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
            let is_expectation = matches!(self.as_binder(), Some((Binder::Expectation, _)));
            let needed = if is_expectation { self.arguments() } else { self.operands() };
            needed.iter().for_each(|part| part.visit_needed(enter));
        }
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
            (Head::Entry(array), [k]) => k.among(&1.into(), &array.count().into()),
            (Head::Binder(Binder::Product, ..), [count]) => {
                let (k, factor) = self.open_fresh()?;
                Term::from(&k).among(&1.into(), count).implies(factor.defined()).forall(&k)
            }
            (Head::Op(Draws), [_, n]) => n.integer().and(n.at_least(1)),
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

fn has_finite_support(distribution: &Term) -> bool {
    distribution.under(Op::Empirical).is_some() || distribution.sort().space().is_some_and(super::Space::is_listed)
}

/// What some facts show to be defined.
pub(super) struct Evidence<'a> {
    facts: &'a [&'a Fact],
    defined: HashSet<Term>,
}

impl<'a> Evidence<'a> {
    pub fn of(facts: &'a [&'a Fact]) -> Evidence<'a> {
        let mut defined = HashSet::new();
        for term in facts.iter().flat_map(|fact| fact.statement().presupposed()) {
            term.visit_needed(&mut |part| defined.insert(part.clone()));
        }
        Evidence { facts, defined }
    }

    pub fn shows_defined(&self, term: &Term) -> bool {
        let is_stated = |domain: Term| self.facts.iter().any(|fact| *fact.statement() == domain);
        term.is_total()
            || self.defined.contains(term)
            || term.operands().iter().all(|operand| self.shows_defined(operand))
                && (term.is_total_step() || term.domain().is_some_and(is_stated))
    }
}

impl Fact {
    /// A term is defined if it occurs in a true relation, or if its operands are defined and lie in its domain.
    pub fn defined(term: &Term, premises: &[&Fact]) -> Result<Fact, Refusal> {
        Refusal::Undefined.unless(Evidence::of(premises).shows_defined(term))?;
        Fact::derive(term.defined(), premises)
    }

    /// The operands of a defined term lie in its domain.
    pub fn in_domain(term: &Term) -> Result<Fact, Refusal> {
        Fact::schema(vec![term.defined()], term.domain().ok_or(Refusal::Shape)?)
    }
}
