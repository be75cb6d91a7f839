//! Suprema. A maximum is one over finitely many values, and an infimum is `-sup(-t)`.

use super::finite::MAX_WRITTEN_TERMS;
use crate::kernel::{Binder, Extent, Fact, MAX_SIZE, Op, Refusal, Term};

fn extent(supremum: &Term) -> Result<(Extent, &[Term]), Refusal> {
    match supremum.as_binder() {
        Some((Binder::Supremum(extent), ends)) => Ok((extent, ends)),
        _ => Err(Refusal::Shape),
    }
}

impl Fact {
    /// A defined supremum is at least each of its values.
    pub fn supremum_above(supremum: &Term) -> Result<Fact, Refusal> {
        extent(supremum)?;
        let each = supremum.at_each(|_, value| value.at_most(supremum)).ok_or(Refusal::Shape)?;
        Fact::schema(vec![supremum.defined()], each)
    }

    /// A supremum is at most a bound on every one of its values, and so is defined. If it has a range, that must
    /// hold the `member`.
    pub fn supremum_least(supremum: &Term, bound: &Term, member: &Term) -> Result<Fact, Refusal> {
        let (extent, ends) = extent(supremum)?;
        let mut conditions = vec![supremum.at_each(|_, value| value.at_most(bound)).ok_or(Refusal::Shape)?];
        conditions.extend(supremum.index_range(member));
        conditions.extend(ends.iter().filter(|_| extent == Extent::Integers).map(Term::integer));
        Fact::schema(conditions, supremum.at_most(bound))
    }

    /// A defined supremum over finitely many integers is one of its values. What follows from each, holds.
    pub fn maximum_attained(maximum: &Term, goal: &Term) -> Result<Fact, Refusal> {
        Refusal::Shape.unless(matches!(extent(maximum)?, (Extent::Integers, [_, _])))?;
        let each = maximum.at_each(|_, value| maximum.equals(value).implies(goal.clone())).ok_or(Refusal::Shape)?;
        Fact::schema(vec![maximum.defined(), each], goal.clone())
    }

    /// Between integer literals, or over a listed space, a supremum is the greatest of its values, if those are defined.
    pub fn maximum_written_out(maximum: &Term) -> Result<Fact, Refusal> {
        let literal = |end: &Term| end.as_number().and_then(|value| value.to_i64()).ok_or(Refusal::Shape);
        let limit = MAX_WRITTEN_TERMS.min((MAX_SIZE / maximum.size()).into());
        let places: Vec<Term> = match (extent(maximum)?, maximum.open_fresh()) {
            ((Extent::Integers, [first, last]), _) => {
                let (first, last) = (literal(first)?, literal(last)?);
                Refusal::TooLarge.unless(last.saturating_sub(first) < limit)?;
                (first..=last).map(Term::from).collect()
            }
            ((Extent::Every, _), Some((x, _))) => x.sort().space().map(Term::points).unwrap_or_default(),
            _ => Vec::new(),
        };
        let values = places.iter().map(|place| maximum.open(place));
        let greatest = values.reduce(|a, b| a.with(Op::Max, b)).ok_or(Refusal::Shape)?;
        Fact::schema(vec![greatest.defined()], maximum.equals(greatest))
    }
}
