//! Each operation on intervals.

use crate::kernel::Op;
use crate::number::{Interval, Rational};

/// `None` unless the whole box is in the operation's domain.
pub fn apply_to_intervals(op: Op, operands: &[Interval]) -> Option<Interval> {
    match (op, operands) {
        (Op::Add, [first, rest @ ..]) => Some(rest.iter().fold(first.clone(), |sum, term| sum.add(term))),
        (Op::Multiply, [first, rest @ ..]) => Some(rest.iter().fold(first.clone(), |product, next| product.mul(next))),
        (Op::Subtract, [a, b]) => Some(a.sub(b)),
        (Op::Divide, [a, b]) => a.div(b),
        (Op::Negate, [a]) => Some(a.neg()),
        (Op::Power, [a, b]) => a.pow(b),
        (Op::Exp, [a]) => Some(a.exp()),
        (Op::Log, [a]) => a.log(),
        (Op::Abs, [a]) => Some(a.abs()),
        (Op::Min, [a, b]) => Some(a.min(b)),
        (Op::Max, [a, b]) => Some(a.max(b)),
        (Op::Floor, [a]) => Some(a.floor()),
        (Op::Ceil, [a]) => Some(a.ceil()),
        (Op::Sinh, [a]) => Some(a.sinh()),
        (Op::Cosh, [a]) => Some(a.cosh()),
        (Op::Tanh, [a]) => Some(a.tanh()),
        (Op::Factorial, [n]) => n.factorial(),
        (Op::Binomial, [n, k]) => n.binomial(k),
        (Op::Kl, [q, p]) => q.kl(p),
        (Op::KlUpper, [q, c]) => q.kl_upper(c),
        (Op::KlLower, [q, c]) => q.kl_lower(c),
        (Op::BinomCdf, [k, n, p]) => k.binom_cdf(n, p),
        (Op::BinomUpper, [k, n, d]) => k.binom_upper(n, d),
        (Op::BinomLower, [k, n, d]) => k.binom_lower(n, d),
        (Op::NormalCdf, [x]) => Some(x.normal_cdf()?),
        (Op::NormalQuantile, [p]) => p.normal_quantile(),
        (Op::IfAtMost | Op::IfLess | Op::IfEqual, [a, b]) => {
            let gap = b.sub(a);
            let (is_true, is_false) = match op {
                Op::IfAtMost => (gap.is_nonnegative(), gap.is_negative()),
                Op::IfLess => (gap.is_positive(), gap.is_nonpositive()),
                _ => (gap.is_nonnegative() && gap.is_nonpositive(), gap.is_positive() || gap.is_negative()),
            };
            let [least, greatest] = [is_true, !is_false].map(|is_one| Rational::from(i64::from(is_one)));
            Some(Interval::between(Some(&least), Some(&greatest), gap.precision()))
        }
        _ => None,
    }
}
