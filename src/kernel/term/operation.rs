//! The operations and binders that terms are made of, and their exact values.

use serde::{Deserialize, Serialize};

use super::Family;
use crate::number::Rational;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Op {
    /// Of any number of terms, as are `Multiply`, `And` and `Or`.
    Add,
    Subtract,
    Multiply,
    Divide,
    Negate,
    Power,
    Pi,
    Exp,
    Log,
    Abs,
    Min,
    Max,
    Floor,
    Ceil,
    Sinh,
    Cosh,
    Tanh,
    Factorial,
    Binomial,
    Kl,
    KlUpper,
    KlLower,
    BinomCdf,
    BinomUpper,
    BinomLower,
    NormalCdf,
    NormalQuantile,
    /// `P^n`, the distribution of `n` independent draws.
    Draws,
    /// The uniform distribution on the draws of a sample. Of a stream, it takes the first draw alone.
    Empirical,
    /// A point of a product space, and its two parts.
    Pair,
    First,
    Second,
    /// `Q * R`, the distribution of two independent draws.
    Product,
    /// The mass that a distribution on a listed space gives to a point.
    Mass,
    /// `KL(Q, prior)`
    RelativeEntropy,
    /// The part, at an index, of a point of a power of a space.
    Coordinate,
    /// The number that a point of the reals, or of a space of integers, is.
    Real,
    /// The normal distribution with a mean and a standard deviation.
    Normal,
    /// The second argument, a number from a file. The first is its name: a variable, or for an entry of an array a
    /// function at the index. The name tells what the number may depend on, and stands for it while it is hidden.
    Datum,
    /// The relations, down to `Drawn`, are false if an argument is undefined.
    AtMost,
    Less,
    Equal,
    Integer,
    /// The first argument is a sample variable that was drawn from the second, or a run of one whose draws are
    /// independent, with the second for their laws.
    Drawn,
    And,
    Or,
    Implies,
    /// 1 if the relation holds of the two arguments, and otherwise 0. Unlike the relation, it needs both defined.
    IfAtMost,
    IfLess,
    IfEqual,
    /// The draw of a sample at an index, which counts from 1.
    Draw,
    /// The sample that a sample's draws from one index to another make.
    Run,
    /// How many draws a sample has. For a stream it is 0.
    Size,
    /// A sample with another point in place of the draw at an index.
    Replace,
    /// The first so many draws of one sample, and then the later draws of another.
    Splice,
    /// A relation, like `Drawn`: given the draws before it, each draw of the sample had its factor for a law.
    Adapted,
    /// The point that a number is, in the space of the integers between two literals.
    Member,
    /// The uniform distribution on that space.
    Uniform,
}

/// A binder's last argument is its body. The others, named here, lie outside its scope.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Binder {
    /// A distribution. Defined when the body is defined almost everywhere and integrable.
    Expectation,
    /// The first and last index.
    Sum,
    /// The first index, or nothing for a sum over a space. Defined when that index is an integer, the terms are
    /// nonnegative, and their finite sums are bounded.
    Series,
    /// A literal count. Independent draws from the body at 1, 2, and so on up to it.
    Product,
    /// The place. Defined when the body is defined around it, and differentiable there.
    Derivative,
    Forall,
    /// A distribution. False if that is undefined.
    Almost,
    /// A distribution, then the family's parameters. False unless they are valid.
    Law(Family),
    /// The ends of its range. Defined when the range is not empty, and the body is defined and bounded above on it.
    Supremum(Extent),
    /// A distribution. The one whose density against it is proportional to the body.
    Reweight,
    /// A count, or nothing for a stream. The distribution of a sample whose draws are independent, each from the body
    /// at its index.
    Independent,
}

/// What a supremum runs over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Extent {
    /// Every point of a space, or every number.
    Every,
    /// From a first integer, to a last one if there is one.
    Integers,
    /// For each end that there is, `Op::AtMost` if it belongs to the range, and `Op::Less` if not.
    Reals { lower: Option<Op>, upper: Option<Op> },
}

impl Op {
    /// The relation that an indicator stands for.
    pub fn indicated(self) -> Option<Op> {
        match self {
            Op::IfAtMost => Some(Op::AtMost),
            Op::IfLess => Some(Op::Less),
            Op::IfEqual => Some(Op::Equal),
            _ => None,
        }
    }

    pub fn is_relation(self) -> bool {
        matches!(self, Op::AtMost | Op::Less | Op::Equal | Op::Integer | Op::Drawn | Op::Adapted)
    }

    /// The value at rational arguments, where it is defined, rational and of modest size.
    pub(super) fn exact(self, arguments: &[&Rational]) -> Option<Rational> {
        use Op::*;
        let value = match (self, arguments) {
            (Add, _) => arguments.iter().try_fold(Rational::ZERO, |sum, term| modest(sum + *term))?,
            (Multiply, _) => arguments.iter().try_fold(Rational::ONE, |product, factor| modest(product * *factor))?,
            (Subtract, [a, b]) => *a - *b,
            (Divide, [a, b]) => a.checked_div(b)?,
            (Negate, [a]) => -*a,
            (Power, [a, b]) if b.is_integer() => a.checked_pow(b.to_i64()?)?,
            (Power, [a, b]) if !a.is_negative() => {
                a.exact_root(b.denominator().to_i64()?.try_into().ok()?)?.checked_pow(b.numerator().to_i64()?)?
            }
            (Exp | Cosh, [a]) if a.is_zero() => Rational::ONE,
            (Sinh | Tanh, [a]) if a.is_zero() => Rational::ZERO,
            (Log, [a]) if a.is_one() => Rational::ZERO,
            (NormalCdf, [a]) if a.is_zero() => Rational::HALF,
            (NormalQuantile, [a]) if **a == Rational::HALF => Rational::ZERO,
            (IfAtMost, [a, b]) => i64::from(a <= b).into(),
            (IfLess, [a, b]) => i64::from(a < b).into(),
            (IfEqual, [a, b]) => i64::from(a == b).into(),
            (Abs, [a]) => a.abs(),
            (Min, [a, b]) => (*a.min(b)).clone(),
            (Max, [a, b]) => (*a.max(b)).clone(),
            (Floor, [a]) => a.floor(),
            (Ceil, [a]) => a.ceil(),
            (Factorial, [a]) => a.factorial()?,
            (Binomial, [n, k]) => n.binomial(k)?,
            (KlUpper | KlLower, [q, c]) if c.is_zero() && !q.is_negative() && **q <= Rational::ONE => (*q).clone(),
            (KlUpper, [q, c]) if q.is_one() && c.is_positive() => Rational::ONE,
            (KlLower, [q, c]) if q.is_zero() && c.is_positive() => Rational::ZERO,
            (BinomCdf, [k, n, p]) => binomial_tail(k.to_i64()?, n.to_i64()?, p)?,
            _ => return None,
        };
        modest(value)
    }
}

/// The chance of at most `k` successes in `n` trials, if that is a short sum of short numbers.
fn binomial_tail(k: i64, n: i64, p: &Rational) -> Option<Rational> {
    let q = Rational::ONE - p;
    if !(0..=n).contains(&k) || n > 64 || p.bits() > 64 || p.is_negative() || q.is_negative() {
        return None;
    }
    let mass = |j: i64| Some(Rational::from(n).binomial(&j.into())? * p.checked_pow(j)? * q.checked_pow(n - j)?);
    (0..=k).try_fold(Rational::ZERO, |sum, j| Some(sum + mass(j)?))
}

/// The value, unless it has too many digits to go on with.
pub(super) fn modest(value: Rational) -> Option<Rational> {
    (value.bits() <= crate::number::MAX_BITS).then_some(value)
}
