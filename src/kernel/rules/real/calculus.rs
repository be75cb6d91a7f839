//! Derivatives, and the mean value theorem.

use crate::kernel::{Fact, Op, Refusal, Sort, Term, Variable};
use crate::number::Rational;

impl Term {
    /// The formal derivative in `x`. It is the true one where both are defined and the `conditions` hold.
    pub fn differentiate(&self, x: &Variable, conditions: &mut Vec<Term>) -> Option<Term> {
        use Op::*;
        if !self.mentions(x) {
            return Some(0.into());
        }
        if self.as_variable().is_some() {
            return Some(1.into());
        }
        let (op, operands) = self.as_op()?;
        let one_minus = |a: &Term| Term::from(1) - a;
        // The quotient is undefined at a kink.
        let sign = |a: Term| &a / a.abs();
        let mut total = Vec::new();
        for (position, operand) in operands.iter().enumerate().filter(|(_, operand)| operand.mentions(x)) {
            let partial = match (op, operands, position) {
                (Add, ..) | (Subtract, _, 0) => 1.into(),
                (Subtract | Negate, ..) => (-1).into(),
                (Multiply, ..) => {
                    let others = operands.iter().enumerate().filter(|(at, _)| *at != position);
                    Term::join(Multiply, others.map(|(_, other)| other.clone()))
                }
                (Divide, [_, b], 0) => b.pow(-1),
                (Divide, [a, b], _) => -&(a / b.pow(2)),
                (Power, [_, b], 0) if b.as_number().is_some_and(Rational::is_zero) => 0.into(),
                (Power, [a, b], _) => {
                    if !b.as_number().is_some_and(Rational::is_integer) {
                        conditions.push(a.above(0));
                    }
                    if position == 0 { b * a.pow(b - 1) } else { self * a.log() }
                }
                (Exp, ..) => self.clone(),
                (Log, [a], _) => a.pow(-1),
                (Abs, [a], _) => sign(a.clone()),
                (Max, [a, b], 0) | (Max, [b, a], _) | (Min, [b, a], 0) | (Min, [a, b], _) => (sign(a - b) + 1) / 2,
                (Sinh, [a], _) => a.apply(Cosh),
                (Cosh, [a], _) => a.apply(Sinh),
                (Tanh, ..) => one_minus(&self.pow(2)),
                (Kl, [q, p], 0) => (q / p).log() - (one_minus(q) / one_minus(p)).log(),
                (Kl, [q, p], _) => (p - q) / (p * one_minus(p)),
                (NormalCdf, [a], _) => (a.pow(2) / -2).exp() / (Term::op(Pi, Vec::new()) * 2).pow(Rational::HALF),
                _ => return None,
            };
            total.push(partial * operand.differentiate(x, conditions)?);
        }
        Some(Term::join(Add, total))
    }

    /// Whether, as a function of `x`, the term is continuous on the set where it is defined.
    pub fn is_continuous(&self, x: &Variable) -> bool {
        use Op::*;
        let is_continuous_step = match self.as_op() {
            // `0^0` is 1, and the powers of 0 around it are not.
            Some((Power, [_, exponent])) => !exponent.mentions(x),
            Some((Add | Subtract | Multiply | Divide | Negate | Exp | Log | Abs | Min | Max, _)) => true,
            Some((Sinh | Cosh | Tanh | NormalCdf, _)) => true,
            _ => self.as_variable().is_some(),
        };
        !self.mentions(x) || is_continuous_step && self.arguments().iter().all(|operand| operand.is_continuous(x))
    }
}

impl Fact {
    /// `deriv[x = a](t)` is the formal derivative at `a`, where that and `t` are defined, and the base of each
    /// power that is not a literal integer power is positive.
    pub fn derivative(x: &Variable, term: &Term, place: &Term) -> Result<Fact, Refusal> {
        Refusal::Shape.unless(*x.sort() == Sort::Number && x.parameters().is_empty())?;
        let mut conditions = vec![term.defined()];
        let formal = term.differentiate(x, &mut conditions).ok_or(Refusal::Shape)?;
        conditions.push(formal.defined());
        let conditions = conditions.iter().map(|condition| condition.at(x, place)).chain([place.defined()]);
        Fact::schema(conditions.collect(), term.derivative(x, place).equals(formal.at(x, place)))
    }

    /// If `t` is continuous on `[u, v]` and its derivative is nonnegative inside, `t(u) <= t(v)`.
    /// The strict form has `<` in all three places.
    pub fn mean_value(x: &Variable, term: &Term, u: &Term, v: &Term, is_strict: bool) -> Result<Fact, Refusal> {
        let relation = if is_strict { Op::Less } else { Op::AtMost };
        let variable = Variable::new(x.name(), Sort::Number);
        let y = Term::from(&variable);
        let slope = term.derivative(x, &y);
        let continuous = if term.is_continuous(x) { term.at(x, &y).defined() } else { slope.defined() };
        let conditions = vec![
            u.with(relation, v),
            y.at_least(u).and(y.at_most(v)).implies(continuous).forall(&variable),
            y.above(u).and(y.below(v)).implies(Term::from(0).with(relation, slope)).forall(&variable),
        ];
        Fact::schema(conditions, term.at(x, u).with(relation, term.at(x, v)))
    }
}
