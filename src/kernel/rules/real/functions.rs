//! What is known of the built-in functions.

use crate::kernel::{Fact, Head, Op, Refusal, Space, Stored, Term};
use crate::number::Rational;

fn product(factors: &[(Term, Rational)], scale: &Rational) -> Term {
    Term::join(Op::Multiply, factors.iter().map(|(base, exponent)| base.pow(exponent * scale)))
}

/// What is true of every entry of the array, said of this one.
fn entry_range(array: &Stored, entry: &Term) -> Term {
    let (least, greatest) = array.values().range();
    let ends = [entry.at_least(least.clone()), entry.at_most(greatest.clone())];
    Term::join(Op::And, ends.into_iter().chain(array.values().is_whole().then(|| entry.integer())))
}

impl Op {
    /// Whether the operation rises (`true`) or falls with the operand at this position, wherever it is defined,
    /// and whether strictly. A power needs a nonnegative base and a positive exponent as well.
    pub fn trend(self, position: usize) -> Option<(bool, bool)> {
        use Op::*;
        match (self, position) {
            (Exp | Log | Sinh | Tanh | NormalCdf | NormalQuantile | Power, 0) => Some((true, true)),
            (Floor | Ceil | Factorial | Min | Max | KlUpper, _) => Some((true, false)),
            (KlLower | BinomCdf | BinomUpper | BinomLower, 0) | (BinomLower, 2) => Some((true, false)),
            (KlLower, 1) | (BinomCdf | BinomUpper, 2) => Some((false, false)),
            _ => None,
        }
    }
}

impl Fact {
    /// What holds of an application of a function whenever it is defined.
    pub fn property(term: &Term) -> Result<Fact, Refusal> {
        use Op::*;
        let t = term;
        if let Head::Entry(array) = term.head() {
            return Fact::schema(vec![term.defined()], entry_range(array, term));
        }
        let one_minus = |x: &Term| Term::from(1) - x;
        let either = |a: &Term, b: &Term| a.at_most(b).and(t.equals(a)).or(b.at_most(a).and(t.equals(b)));
        let either_larger = |a: &Term, b: &Term| b.at_most(a).and(t.equals(a)).or(a.at_most(b).and(t.equals(b)));
        let parts = match term.as_op().ok_or(Refusal::Shape)? {
            (Exp, [a]) => vec![t.above(0), t.at_least(a + 1)],
            (Log, [a]) => vec![t.at_most(a - 1), t.at_least(one_minus(&a.pow(-1)))],
            (Power, [a, b]) => {
                let is_even = b.as_number().is_some_and(|k| (k * Rational::HALF).is_integer());
                let sign = if is_even { t.at_least(0) } else { a.at_least(0).implies(t.at_least(0)) };
                let at_zero = a.equals(0).and(b.above(0)).implies(t.equals(0));
                vec![sign, a.above(0).implies(t.equals((b * a.log()).exp())), at_zero]
            }
            (Abs, [a]) => vec![t.at_least(0), t.at_least(a), t.at_least(-a), either_larger(a, &-a)],
            (Min, [a, b]) => vec![t.at_most(a), t.at_most(b), either(a, b)],
            (Max, [a, b]) => vec![t.at_least(a), t.at_least(b), either_larger(a, b)],
            (Floor, [a]) => vec![t.integer(), t.at_most(a), t.above(a - 1)],
            (Ceil, [a]) => vec![t.integer(), t.at_least(a), t.below(a + 1)],
            (Sinh, [a]) => vec![t.equals((a.exp() - (-a).exp()) / 2)],
            (Cosh, [a]) => vec![t.equals((a.exp() + (-a).exp()) / 2)],
            (Tanh, [a]) => vec![t.equals(((a * 2).exp() - 1) / ((a * 2).exp() + 1))],
            (Factorial, [n]) => {
                vec![t.integer(), t.at_least(1), n.at_least(1).implies(t.equals(n * (n - 1).apply(Factorial)))]
            }
            (Binomial, [n, k]) => {
                let quotient = n.apply(Factorial) / (k.apply(Factorial) * (n - k).apply(Factorial));
                vec![t.integer(), t.at_least(0), k.at_most(n).implies(t.equals(quotient))]
            }
            (Kl, [q, p]) => {
                let inside = q * (q / p).log() + one_minus(q) * (one_minus(q) / one_minus(p)).log();
                let cases = vec![
                    q.above(0).and(q.below(1)).and(t.equals(inside)),
                    q.equals(0).and(t.equals(-&one_minus(p).log())),
                    q.equals(1).and(t.equals(-&p.log())),
                ];
                vec![t.at_least(0), Term::op(Or, cases)]
            }
            (KlUpper, [q, c]) => {
                vec![t.at_least(q), t.at_most(1), q.below(1).implies(q.with(Kl, t).equals(c)), q.with(Kl, t).at_most(c)]
            }
            (KlLower, [q, c]) => {
                let mirror = one_minus(&one_minus(q).with(KlUpper, c));
                vec![t.at_least(0), t.at_most(q), q.above(0).implies(q.with(Kl, t).equals(c)), t.equals(mirror)]
            }
            (BinomLower, [k, n, d]) => {
                vec![
                    t.at_least(0),
                    t.at_most(1),
                    t.equals(one_minus(&Term::op(BinomUpper, vec![n - k, n.clone(), d.clone()]))),
                ]
            }
            (BinomCdf | BinomUpper, _) => vec![t.at_least(0), t.at_most(1)],
            (NormalCdf, _) => vec![t.above(0), t.below(1)],
            (NormalQuantile, [p]) => vec![t.apply(NormalCdf).equals(p)],
            (op @ (IfAtMost | IfLess | IfEqual), [a, b]) => {
                let holds = a.with(op.indicated().ok_or(Refusal::Shape)?, b);
                let fails = match op {
                    IfAtMost => b.below(a),
                    IfLess => b.at_most(a),
                    _ if a.sort() == t.sort() => a.differs(b),
                    _ => holds.negation(),
                };
                vec![t.integer(), t.at_least(0), t.at_most(1), holds.and(t.equals(1)).or(fails.and(t.equals(0)))]
            }
            (Real, [point]) => {
                let (first, last) = point.sort().space().and_then(Space::as_integers).ok_or(Refusal::Shape)?;
                vec![t.integer(), t.at_least(first), t.at_most(last)]
            }
            (RelativeEntropy, _) => vec![t.at_least(0)],
            _ => return Err(Refusal::Shape),
        };
        Fact::schema(vec![term.defined()], Term::op(And, parts))
    }

    /// The definition of the inverses: if `kl(q, p) <= c`, then `kl_lower(q, c) <= p <= kl_upper(q, c)`.
    pub fn kl_inverse(q: &Term, p: &Term, c: &Term) -> Result<Fact, Refusal> {
        let between = q.with(Op::KlLower, c).at_most(p).and(p.at_most(q.with(Op::KlUpper, c)));
        Fact::schema(vec![q.with(Op::Kl, p).at_most(c)], between)
    }

    /// `log(exp(a)) = a`
    pub fn log_of_exp(a: &Term) -> Result<Fact, Refusal> {
        Fact::schema(vec![a.defined()], a.exp().log().equals(a))
    }

    /// `exp(log(a)) = a`, for positive `a`.
    pub fn exp_of_log(a: &Term) -> Result<Fact, Refusal> {
        Fact::schema(vec![a.log().defined()], a.log().exp().equals(a))
    }

    /// For positive `a, b, ...`: `log(a^j * b^k * ...) = j * log(a) + k * log(b) + ...`
    pub fn log_of_product(factors: &[(Term, Rational)]) -> Result<Fact, Refusal> {
        let sum = Term::join(Op::Add, factors.iter().map(|(base, exponent)| base.log() * exponent.clone()));
        let conditions = factors.iter().map(|(base, _)| base.above(0)).collect();
        Fact::schema(conditions, product(factors, &Rational::ONE).log().equals(sum))
    }

    /// For `a, b, ... >= 0`, each positive if a power of it is not: `(a^j * b^k * ...)^q = a^(j q) * b^(k q) * ...`
    pub fn power_of_product(factors: &[(Term, Rational)], power: &Rational) -> Result<Fact, Refusal> {
        let sign = |(base, k): &(Term, Rational)| match k.is_positive() && power.is_positive() {
            true => base.at_least(0),
            false => base.above(0),
        };
        let conclusion = product(factors, &Rational::ONE).pow(power.clone()).equals(product(factors, power));
        Fact::schema(factors.iter().map(sign).collect(), conclusion)
    }

    /// Compares a monotone operation with `a` and with `b >= a` as the operand at a position. See `Op::trend`.
    pub fn monotone(
        op: Op,
        operands: &[Term],
        position: usize,
        a: &Term,
        b: &Term,
        is_strict: bool,
    ) -> Result<Fact, Refusal> {
        let (rises, can_be_strict) = op.trend(position).filter(|_| position < operands.len()).ok_or(Refusal::Shape)?;
        Refusal::Shape.unless(can_be_strict || !is_strict)?;
        let at = |value: &Term| {
            let moved = operands.iter().enumerate().map(|(at, operand)| if at == position { value } else { operand });
            Term::op(op, moved.cloned().collect())
        };
        let relation = if is_strict { Op::Less } else { Op::AtMost };
        let mut conditions = vec![a.with(relation, b), at(a).defined(), at(b).defined()];
        if let (Op::Power, [_, exponent]) = (op, operands) {
            conditions.extend([a.at_least(0), exponent.above(0)]);
        }
        Fact::schema(conditions, if rises { at(a).with(relation, at(b)) } else { at(b).with(relation, at(a)) })
    }

    /// From `abs(a) <= A` for each operand `a`: a bound on the size of a defined term.
    pub fn magnitude(term: &Term, bounds: &[Term]) -> Result<Fact, Refusal> {
        use Op::*;
        let (Head::Op(op), true) = (term.head(), term.arguments().len() == bounds.len()) else {
            return Err(Refusal::Shape);
        };
        let bound = match (op, term.arguments(), bounds) {
            (Add | Subtract | Negate | Abs | Min | Max, ..) => Term::join(Add, bounds.iter().cloned()),
            (Multiply, ..) => Term::join(Multiply, bounds.iter().cloned()),
            (Exp | Sinh | Cosh | Tanh | Floor | Ceil, _, [a]) => a.exp(),
            (Power, [_, k], [a, _]) if k.as_number().is_some_and(Rational::is_positive) => a.pow(k),
            _ => return Err(Refusal::Shape),
        };
        let conditions = term.arguments().iter().zip(bounds).map(|(operand, bound)| operand.abs().at_most(bound));
        Fact::schema(conditions.chain([term.defined()]).collect(), term.abs().at_most(bound))
    }

    /// From `a <= t <= b`: `abs(t) <= abs(a) + abs(b)`.
    pub fn magnitude_between(low: &Term, term: &Term, high: &Term) -> Result<Fact, Refusal> {
        Fact::schema(vec![low.at_most(term), term.at_most(high)], term.abs().at_most(low.abs() + high.abs()))
    }
}
