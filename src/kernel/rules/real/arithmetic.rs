//! The ordered field of the reals, and the integers in it.

use crate::kernel::rules::logic::Evidence;
use crate::kernel::{Fact, Fraction, Op, Refusal, Term};
use crate::number::Rational;

/// A rational weight times a product of powers of gaps. The gap of `a <= b`, `a < b` or `a = b` is `b - a`.
#[derive(Clone, Debug)]
pub struct Summand {
    pub weight: Rational,
    pub gaps: Vec<(Fact, i64)>,
}

impl Term {
    /// The relation and the gap of a comparison of numbers.
    pub fn gap(&self) -> Option<(Op, Fraction)> {
        match self.as_op()? {
            (op @ (Op::AtMost | Op::Less | Op::Equal), [a, b]) => Some((op, b.fraction()?.minus(&*a.fraction()?)?)),
            _ => None,
        }
    }
}

impl Summand {
    /// The value, and how 0 compares with it.
    fn evaluate(&self) -> Result<(Fraction, Op), Refusal> {
        let mut value = Fraction::from(self.weight.clone());
        let (mut is_zero, mut is_strict) = (self.weight.is_zero(), true);
        for (fact, exponent) in &self.gaps {
            let (relation, gap) = fact.statement().gap().ok_or(Refusal::TooLarge)?;
            Refusal::Undefined.unless(*exponent > 0 || relation == Op::Less)?;
            is_zero |= relation == Op::Equal;
            is_strict &= relation == Op::Less;
            value = gap.pow(*exponent).and_then(|power| value.times(&power)).ok_or(Refusal::TooLarge)?;
        }
        Refusal::Mismatch.unless(is_zero || self.weight.is_positive())?;
        let relation = if is_strict { Op::Less } else { Op::AtMost };
        Ok((value, if is_zero { Op::Equal } else { relation }))
    }
}

impl Fact {
    /// A comparison whose sides are defined, and whose gap is the sum of the summands and a rational `c >= 0`.
    ///
    /// For `<`, a summand or `c` must be positive. For `=`, all must be 0. Only a product with an equation's gap
    /// in it may have a negative weight, and only a strict gap a negative power.
    pub fn combine(goal: &Term, summands: &[Summand], defined: &[&Fact]) -> Result<Fact, Refusal> {
        let mut premises = defined.to_vec();
        premises.extend(summands.iter().flat_map(|summand| &summand.gaps).map(|(fact, _)| fact));
        if !goal.arguments().iter().all(Term::is_total) {
            let evidence = Evidence::of(&premises);
            Refusal::Undefined.unless(goal.arguments().iter().all(|side| evidence.shows_defined(side)))?;
        }
        let (wanted, gap) = goal.gap().ok_or(Refusal::TooLarge)?;
        let parts = summands.iter().map(Summand::evaluate).collect::<Result<Vec<_>, _>>()?;
        let total = Fraction::sum(parts.iter().map(|(value, _)| value));
        let slack = total.and_then(|total| gap.minus(&total)).ok_or(Refusal::TooLarge)?;
        let slack = slack.as_constant().filter(|slack| !slack.is_negative()).ok_or(Refusal::Mismatch)?;
        Refusal::Mismatch.unless(match wanted {
            Op::Less => slack.is_positive() || parts.iter().any(|(_, relation)| *relation == Op::Less),
            Op::Equal => slack.is_zero() && parts.iter().all(|(_, relation)| *relation == Op::Equal),
            _ => true,
        })?;
        Fact::derive(goal.clone(), &premises)
    }

    /// From `t = t`: `t` equals its normal form.
    pub fn normalize(&self) -> Result<Fact, Refusal> {
        let Some([term, _]) = self.statement().under(Op::Equal) else { return Err(Refusal::Shape) };
        Fact::derive(term.equals(term.normal()), &[self])
    }

    /// Two defined numbers have `a < b`, `a = b` or `a > b`.
    pub fn trichotomy(a: &Term, b: &Term) -> Result<Fact, Refusal> {
        Fact::schema(vec![a.defined(), b.defined()], Term::op(Op::Or, vec![a.below(b), a.equals(b), a.above(b)]))
    }

    /// `0 < 0` is false.
    pub fn irreflexivity() -> Result<Fact, Refusal> {
        Fact::schema(vec![Term::from(0).below(0)], Term::falsehood())
    }

    /// Integer literals are integers, and so are sums, differences, products, extremes and natural powers of
    /// integers, and their defined sums and maxima over an index.
    pub fn integer(term: &Term) -> Result<Fact, Refusal> {
        let operands = term.arguments().iter().map(Term::integer);
        let conditions = match term.as_op() {
            Some((Op::Add | Op::Subtract | Op::Multiply | Op::Negate | Op::Abs | Op::Min | Op::Max, _)) => {
                operands.collect()
            }
            Some((Op::Power, [_, exponent])) => operands.chain([exponent.at_least(0)]).collect(),
            None if term.as_total().is_some() => {
                vec![term.defined(), term.at_each(|_, value| value.integer()).ok_or(Refusal::Shape)?]
            }
            None if term.as_number().is_some_and(Rational::is_integer) => Vec::new(),
            _ => return Err(Refusal::Shape),
        };
        Fact::schema(conditions, term.integer())
    }

    /// An integer above `c` is at least `floor(c) + 1`.
    pub fn discrete(term: &Term, bound: &Rational) -> Result<Fact, Refusal> {
        Fact::schema(vec![term.integer(), term.above(bound.clone())], term.at_least(bound.floor() + Rational::ONE))
    }
}
