//! Finite sums, and induction.

use crate::kernel::{Binder, Fact, MAX_SIZE, Op, Refusal, Sort, Term, Variable};

/// The most terms of a sum that are written out.
pub const MAX_WRITTEN_TERMS: i64 = 2_000;

fn ends(sum: &Term) -> Result<(&Term, &Term), Refusal> {
    match sum.as_binder() {
        Some((Binder::Sum, [first, last])) => Ok((first, last)),
        _ => Err(Refusal::Shape),
    }
}

/// Two sums over one range, and the statement that their terms are so related.
fn termwise(left: &Term, relation: Op, right: &Term) -> Result<Term, Refusal> {
    let (first, last) = ends(left)?;
    Refusal::Shape.unless(ends(right)? == (first, last))?;
    left.at_each(|k, term| term.with(relation, right.open(k))).ok_or(Refusal::Shape)
}

impl Fact {
    /// A sum between integer literals is its terms added up, if those are defined.
    pub fn sum_written_out(sum: &Term) -> Result<Fact, Refusal> {
        let literal = |end: &Term| end.as_number().and_then(|value| value.to_i64()).ok_or(Refusal::Shape);
        let (first, last) = ends(sum)?;
        let (first, last) = (literal(first)?, literal(last)?);
        Refusal::TooLarge.unless(last.saturating_sub(first) < MAX_WRITTEN_TERMS.min((MAX_SIZE / sum.size()).into()))?;
        let total = Term::op(Op::Add, (first..=last).map(|k| sum.open(&k.into())).collect());
        Fact::schema(vec![total.defined()], sum.equals(total))
    }

    /// A defined sum is 0 if its range is empty. If not, its last term splits off, and so does its first.
    pub fn sum_step(sum: &Term) -> Result<Fact, Refusal> {
        let (first, last) = ends(sum)?;
        let (index, term) = sum.open_fresh().ok_or(Refusal::Shape)?;
        let split = term.sum(&index, first, &(last - 1)) + sum.open(last);
        let from_second = sum.open(first) + term.sum(&index, &(first + 1), last);
        let if_not_empty = |value: Term| first.at_most(last).implies(sum.equals(value));
        let cases = vec![last.below(first).implies(sum.equals(0)), if_not_empty(split), if_not_empty(from_second)];
        let conclusion = Term::op(Op::And, cases);
        Fact::schema(vec![sum.defined()], conclusion)
    }

    /// A defined sum may be cut after any index `m` of its range.
    pub fn sum_split(sum: &Term, m: &Term) -> Result<Fact, Refusal> {
        let ((first, last), (index, term)) = (ends(sum)?, sum.open_fresh().ok_or(Refusal::Shape)?);
        let parts = term.sum(&index, first, m) + term.sum(&index, &(m + 1), last);
        Fact::schema(vec![sum.defined(), m.among(first, last)], sum.equals(parts))
    }

    /// A defined sum is the same with its index moved by an integer.
    pub fn sum_shifted(sum: &Term, shift: &Term) -> Result<Fact, Refusal> {
        let ((first, last), (index, _)) = (ends(sum)?, sum.open_fresh().ok_or(Refusal::Shape)?);
        let moved = sum.open(&(Term::from(&index) - shift)).sum(&index, &(first + shift), &(last + shift));
        Fact::schema(vec![sum.defined(), shift.integer()], sum.equals(moved))
    }

    /// Sums over the same integers compare (`<=` or `=`) as their terms do.
    pub fn sum_compare(left: &Term, relation: Op, right: &Term) -> Result<Fact, Refusal> {
        Refusal::Shape.unless(matches!(relation, Op::AtMost | Op::Equal))?;
        let (first, last) = ends(left)?;
        let conditions = vec![first.integer(), last.integer(), termwise(left, relation, right)?];
        Fact::schema(conditions, left.with(relation, right))
    }

    /// The sum of `c * t + d * u + ...` is `c * sum(t) + d * sum(u) + ...`, for weights free of the index.
    pub fn sum_linear(index: &Variable, first: &Term, last: &Term, parts: &[(Term, Term)]) -> Result<Fact, Refusal> {
        let base = vec![first.integer(), last.integer()];
        Fact::linear(index, parts, base, |term| term.sum(index, first, last))
    }

    /// The sum of `f(k + 1) - f(k)` from `a` to `b >= a - 1` is `f(b + 1) - f(a)`, where both are defined.
    pub fn sum_telescopes(index: &Variable, first: &Term, last: &Term, f: &Term) -> Result<Fact, Refusal> {
        let sum = (f.at(index, &(Term::from(index) + 1)) - f).sum(index, first, last);
        let value = f.at(index, &(last + 1)) - f.at(index, first);
        Fact::schema(vec![sum.defined(), value.defined(), first.at_most(last + 1)], sum.equals(value))
    }

    /// What holds at the integer `a`, and passes from each `k >= a` to `k + 1`, holds at every integer `k >= a`.
    pub fn induction(index: &Variable, first: &Term, statement: &Term) -> Result<Fact, Refusal> {
        Refusal::NotFree.unless(!first.mentions(index) && *index.sort() == Sort::Number)?;
        let k = Term::from(index);
        let range = k.integer().and(k.at_least(first));
        let step = range.implies(statement.implies(statement.at(index, &(&k + 1)))).forall(index);
        let conditions = vec![first.integer(), statement.at(index, first), step];
        Fact::schema(conditions, range.implies(statement.clone()).forall(index))
    }

    /// A sum of nonnegative terms between integers is at least each of them.
    pub fn sum_above_terms(sum: &Term) -> Result<Fact, Refusal> {
        let (first, last) = ends(sum)?;
        let signs = sum.at_each(|_, term| term.at_least(0));
        let (signs, each) = signs.zip(sum.at_each(|_, term| term.at_most(sum))).ok_or(Refusal::Shape)?;
        Fact::schema(vec![first.integer(), last.integer(), signs], each)
    }

    /// An expectation or a finite sum, of a finite sum whose ends do not vary, may be taken term by term, if it is
    /// defined for each term.
    pub fn total_of_sum(total: &Term) -> Result<Fact, Refusal> {
        let (Some((binder @ (Binder::Expectation | Binder::Sum), outer)), Some((x, sum))) =
            (total.as_binder(), total.open_fresh())
        else {
            return Err(Refusal::Shape);
        };
        let ((first, last), (k, term)) = (ends(&sum)?, sum.open_fresh().ok_or(Refusal::Shape)?);
        Refusal::NotFree.unless(!first.mentions(&x) && !last.mentions(&x))?;
        let of = |term: &Term| Term::bind(binder, &x, outer.to_vec(), term);
        let swapped = of(&term).sum(&k, first, last);
        Fact::schema(vec![of(&0.into()).defined(), swapped.defined()], total.equals(swapped))
    }
}
