//! Sums of nonnegative terms over the integers from some first one, or over a space: the supremum of the finite sums.

use crate::kernel::{Binder, Fact, Op, Refusal, Sort, Term, Variable};

/// The statement that something holds at each index of a series. It is given the index, and the term there.
fn each(series: &Term, statement: impl FnOnce(&Term, &Term) -> Term) -> Result<Term, Refusal> {
    Refusal::Shape.unless(matches!(series.as_binder(), Some((Binder::Series, _))))?;
    series.at_each(statement).ok_or(Refusal::Shape)
}

impl Fact {
    /// A defined series is nonnegative, and so is each term, which is at most the whole.
    pub fn series_terms(series: &Term) -> Result<Fact, Refusal> {
        let terms = each(series, |_, term| term.at_least(0).and(term.at_most(series)))?;
        Fact::schema(vec![series.defined()], series.at_least(0).and(terms))
    }

    /// A series of nonnegative terms compares (`<=` or `=`) with a defined one as its terms do.
    pub fn series_compare(left: &Term, relation: Op, right: &Term) -> Result<Fact, Refusal> {
        Refusal::Shape.unless(matches!(relation, Op::AtMost | Op::Equal))?;
        Refusal::Shape.unless(left.head() == right.head() && left.operands() == right.operands())?;
        let mut conditions = vec![right.defined(), each(left, |k, term| term.with(relation, right.open(k)))?];
        if relation == Op::AtMost {
            conditions.push(each(left, |_, term| term.at_least(0))?);
        }
        Fact::schema(conditions, left.with(relation, right))
    }

    /// The series of `c * t + d * u + ...`, for nonnegative weights that are free of the index.
    pub fn series_linear(index: &Variable, first: Option<&Term>, parts: &[(Term, Term)]) -> Result<Fact, Refusal> {
        let signs = parts.iter().map(|(weight, _)| weight.at_least(0));
        Fact::linear(index, parts, signs.chain(first.map(Term::integer)).collect(), |term| term.series(index, first))
    }

    /// A defined series over the integers is at least each partial sum.
    pub fn series_partial(series: &Term, last: &Term) -> Result<Fact, Refusal> {
        let (Some((Binder::Series, [first])), Some((index, term))) = (series.as_binder(), series.open_fresh()) else {
            return Err(Refusal::Shape);
        };
        Fact::schema(vec![series.defined(), last.integer()], term.sum(&index, first, last).at_most(series))
    }

    /// For `a < 0`, the sum of `exp(a * k)` from `k = m` is `exp(a * m) / (1 - exp(a))`.
    pub fn series_geometric(m: &Term, a: &Term) -> Result<Fact, Refusal> {
        let k = Variable::new("k", Sort::Number);
        let value = (a * m).exp() / (Term::from(1) - a.exp());
        Fact::schema(vec![m.integer(), a.below(0)], (a * &k).exp().series(&k, Some(m)).equals(value))
    }

    /// For `m + b > 0`, the sum of `1 / ((k + b) * (k + b + 1))` from `k = m` is `1 / (m + b)`.
    pub fn series_telescoping(m: &Term, b: &Term) -> Result<Fact, Refusal> {
        let k = Variable::new("k", Sort::Number);
        let term = Term::from(1) / ((b + &k) * (b + &k + 1));
        Fact::schema(vec![m.integer(), (m + b).above(0)], term.series(&k, Some(m)).equals(Term::from(1) / (m + b)))
    }

    /// Over a listed space, a series of nonnegative terms is their sum.
    pub fn series_listed(series: &Term) -> Result<Fact, Refusal> {
        let (Some((Binder::Series, [])), Some((index, _))) = (series.as_binder(), series.open_fresh()) else {
            return Err(Refusal::Shape);
        };
        let space = index.sort().space().filter(|space| space.is_listed()).ok_or(Refusal::Shape)?;
        let terms: Vec<Term> = Term::points(space).iter().map(|point| series.open(point)).collect();
        Fact::schema(terms.iter().map(|term| term.at_least(0)).collect(), series.equals(Term::join(Op::Add, terms)))
    }
}
