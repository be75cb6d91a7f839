//! Spaces whose points are listed.

use crate::kernel::{Fact, Head, Op, Refusal, Sort, Term, Variable};

fn points(term: &Term) -> Result<Vec<Term>, Refusal> {
    match term.sort() {
        Sort::Point(space) | Sort::Distribution(space) if space.is_listed() => Ok(Term::points(space)),
        _ => Err(Refusal::Shape),
    }
}

/// The mass of a listed point under a defined distribution.
fn mass(q: &Term, point: &Term) -> Term {
    let written = match (q.head(), point.head()) {
        (Head::Masses(listed), Head::Point(space, position)) if listed == space => q.arguments().get(*position),
        _ => None,
    };
    written.cloned().unwrap_or_else(|| q.with(Op::Mass, point))
}

/// The sum of `mass * value` over the points, less those where `is_null`; their masses must be 0.
fn weighted(q: &Term, is_null: &[bool], value: impl Fn(&Term) -> Term) -> Result<(Vec<Term>, Term), Refusal> {
    let points = points(q)?;
    Refusal::Shape.unless(points.len() == is_null.len())?;
    let select = |wanted: bool| points.iter().zip(is_null).filter(move |(_, null)| **null == wanted).map(|(p, _)| p);
    let total = Term::join(Op::Add, select(false).map(|point| mass(q, point) * value(point)));
    let null_masses = select(true).map(|point| mass(q, point).equals(0));
    Ok((null_masses.chain([total.defined()]).chain((!q.is_total()).then(|| q.defined())).collect(), total))
}

impl Fact {
    /// A defined point is one of those listed.
    pub fn listed_point(point: &Term) -> Result<Fact, Refusal> {
        let cases = points(point)?.iter().map(|listed| point.equals(listed)).collect();
        Fact::schema(vec![point.defined()], Term::op(Op::Or, cases))
    }

    /// Two listed points are not equal.
    pub fn distinct_points(a: &Term, b: &Term) -> Result<Fact, Refusal> {
        Refusal::Shape.unless(matches!((a.head(), b.head()), (Head::Point(..), Head::Point(..))) && a != b)?;
        Fact::schema(vec![a.equals(b)], Term::falsehood())
    }

    /// A defined distribution is the one with its masses. If it is written out, it has the masses written.
    pub fn masses(q: &Term) -> Result<Fact, Refusal> {
        let masses: Vec<Term> = points(q)?.iter().map(|point| q.with(Op::Mass, point)).collect();
        let conclusion = match (q.head(), q.sort()) {
            (Head::Masses(_), _) => {
                Term::op(Op::And, masses.iter().zip(q.arguments()).map(|(mass, given)| mass.equals(given)).collect())
            }
            (_, Sort::Distribution(space)) => q.equals(Term::new(Head::Masses(space.clone()), masses)),
            _ => return Err(Refusal::Shape),
        };
        Fact::schema(vec![q.defined()], conclusion)
    }

    /// A statement holds almost everywhere exactly when it holds at each point whose mass is not 0.
    pub fn listed_almost(x: &Variable, q: &Term, statement: &Term) -> Result<Fact, Refusal> {
        let at_point = |point: &Term| q.with(Op::Mass, point).equals(0).or(statement.at(x, point));
        let (almost, each) = (statement.almost(x, q), Term::op(Op::And, points(q)?.iter().map(at_point).collect()));
        Fact::schema(vec![q.defined()], almost.implies(each.clone()).and(each.implies(almost)))
    }

    /// An expectation is the weighted sum over the points, where that is defined.
    pub fn listed_expectation(x: &Variable, q: &Term, t: &Term, is_null: &[bool]) -> Result<Fact, Refusal> {
        let (conditions, total) = weighted(q, is_null, |point| t.at(x, point))?;
        Fact::schema(conditions, t.expectation(x, q).equals(total))
    }

    /// `KL(Q, prior)` is the weighted sum of the logarithms of the ratios of masses, where that is defined.
    pub fn listed_relative_entropy(q: &Term, prior: &Term, is_null: &[bool]) -> Result<Fact, Refusal> {
        let log_ratio = |point: &Term| (mass(q, point) / mass(prior, point)).log();
        let (mut conditions, total) = weighted(q, is_null, log_ratio)?;
        conditions.extend((!prior.is_total()).then(|| prior.defined()));
        Fact::schema(conditions, q.with(Op::RelativeEntropy, prior).equals(total))
    }

    /// Entropy is nonnegative: `KL(Q, prior)` is at most the weighted sum of `-log` of the prior's masses, where that
    /// is defined.
    pub fn listed_cross_entropy(q: &Term, prior: &Term) -> Result<Fact, Refusal> {
        let is_null = vec![false; points(q)?.len()];
        let (mut conditions, total) = weighted(q, &is_null, |point| -&mass(prior, point).log())?;
        conditions.push(prior.defined());
        Fact::schema(conditions, q.with(Op::RelativeEntropy, prior).at_most(total))
    }
}
