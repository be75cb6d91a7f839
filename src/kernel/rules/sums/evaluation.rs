//! Putting known values into a sum, and writing out as sums what ranges over finitely many things.

use crate::kernel::{Binder, Extent, Fact, Head, Op, Refusal, Sort, Term, Variable};

/// What the mass of a point is proportional to, under a uniform distribution that may have been reweighted.
fn weight(distribution: &Term, point: &Term) -> Option<Term> {
    match distribution.as_binder() {
        Some((Binder::Reweight, [prior])) if prior.under(Op::Uniform).is_some() => Some(distribution.open(point)),
        Some((Binder::Reweight, [prior])) => Some(weight(prior, point)? * distribution.open(point)),
        _ => distribution.under(Op::Uniform).map(|_| 1.into()),
    }
}

impl Term {
    /// The point that a number is, in a space of integers.
    pub fn as_member(&self, (first, last): (i64, i64)) -> Term {
        Term::op(Op::Member, vec![self.clone(), first.into(), last.into()])
    }

    /// A datum's value, or finite sums for a mean over a sample or for a term over a space of integers. If that is
    /// defined and the conditions hold, it is the value of this term.
    pub fn written_out(&self) -> Option<(Term, Vec<Term>)> {
        if let Some([_, value]) = self.under(Op::Datum) {
            return Some((value.clone(), Vec::new()));
        }
        if let Some((Binder::Expectation, [over])) = self.as_binder()
            && let Some([sample]) = over.under(Op::Empirical)
        {
            let (i, whole, first, last) = sample.indexed_draws();
            return Some((self.open(&whole.draw(&i)).sum(&i, &first, &last) / sample.apply(Op::Size), Vec::new()));
        }
        let sort =
            if let Head::Binder(_, sort, _) = self.head() { sort } else { self.under(Op::RelativeEntropy)?[0].sort() };
        let ((first, last), j) = (sort.space()?.as_integers()?, Variable::new("j", Sort::Number));
        let point = Term::from(&j).as_member((first, last));
        let total = |term: Term| term.sum(&j, &first.into(), &last.into());
        let defined = self.operands().iter().map(Term::defined).collect();
        Some(match (self.head(), self.operands()) {
            (Head::Binder(Binder::Expectation, ..), [q]) => {
                let w = weight(q, &point)?;
                (total(&w * self.open(&point)) / total(w), defined)
            }
            (Head::Binder(Binder::Series, ..), []) => {
                (total(self.open(&point)), vec![self.at_each(|_, it| it.at_least(0))?])
            }
            (Head::Binder(Binder::Supremum(Extent::Every), ..), []) => {
                let ends = vec![first.into(), last.into()];
                (Term::bind(Binder::Supremum(Extent::Integers), &j, ends, &self.open(&point)), Vec::new())
            }
            (Head::Op(_), [q, prior]) => {
                let (w, v) = (weight(q, &point)?, weight(prior, &point)?);
                // A point without mass adds 0, whatever the prior gives it.
                let none = w.with(Op::IfAtMost, 0);
                let gain = total(&w * ((&w + &none) / (&v + &none)).log());
                (gain / total(w.clone()) + (total(v) / total(w)).log(), defined)
            }
            _ => return None,
        })
    }
}

/// What it takes for `old` to be `new` wherever that is defined. Each operation and total needs all its parts defined.
fn agreement(old: &Term, new: &Term) -> Option<Vec<Term>> {
    if old == new {
        return Some(Vec::new());
    }
    if let Some((value, conditions)) = old.written_out().filter(|_| new.as_number().is_none()) {
        return Some([conditions, agreement(&value, new)?].concat());
    }
    let is_strict = old.as_total().is_some() || matches!(old.head(), Head::Op(_) | Head::Entry(_));
    if !is_strict || old.head() != new.head() || old.arguments().len() != new.arguments().len() {
        return Some(vec![old.equals(new)]);
    }
    let mut conditions = Vec::new();
    for (old, new) in old.operands().iter().zip(new.operands()) {
        conditions.extend(agreement(old, new)?);
    }
    if let Some((k, value)) = new.open_fresh() {
        let mut each = agreement(&old.open(&Term::from(&k)), &value)?;
        each.sort();
        each.dedup();
        conditions.push(new.index_range(&Term::from(&k))?.implies(Term::op(Op::And, each)).forall(&k));
    }
    Some(conditions)
}

impl Fact {
    /// A number is a defined one that has the same form once it is written out, if the parts that differ are equal,
    /// throughout the ranges of the sums and maxima around them.
    pub fn evaluated(old: &Term, new: &Term) -> Result<Fact, Refusal> {
        Refusal::Shape.unless(*old.sort() == Sort::Number && old.stands_alone() && new.stands_alone())?;
        let conditions = agreement(old, new).ok_or(Refusal::Shape)?;
        Fact::schema([conditions, vec![new.defined()]].concat(), old.equals(new))
    }

    /// Between the points of a space of integers and the numbers, going there and back changes nothing that is defined.
    pub fn round_trip(term: &Term) -> Result<Fact, Refusal> {
        let start = match term.as_op() {
            Some((Op::Real, [point])) => point.under(Op::Member),
            Some((Op::Member, [number, ..])) => number.under(Op::Real),
            _ => None,
        };
        let start = start.and_then(<[Term]>::first).filter(|start| start.sort() == term.sort());
        Fact::schema(vec![term.defined()], term.equals(start.ok_or(Refusal::Shape)?))
    }
}
