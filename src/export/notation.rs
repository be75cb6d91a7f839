//! Closed terms in Coq's notation for reals. Every compound is bracketed, so nothing rests on precedence.

use super::omission::Omission::{self, TooLong, Unsupported};
use crate::kernel::{Binder, Head, Op, Term};
use crate::number::Rational;

/// The most symbols and digits in one goal.
const MAX_LENGTH: usize = 50_000;
const MAX_SUMMANDS: u64 = 200;
/// Coq holds the exponent of `^` in unary.
const MAX_UNARY_EXPONENT: i64 = 100;

#[derive(Default)]
pub struct Notation {
    /// Where Coq's total functions agree with the language's partial ones. Each is a statement.
    pub conditions: Vec<Term>,
    /// Each floor and ceiling, the inner ones first.
    pub roundings: Vec<Term>,
    length: usize,
}

impl Notation {
    pub fn write(&mut self, term: &Term) -> Result<String, Omission> {
        self.length += term.as_number().map_or(1, |value| 1 + value.bits() as usize / 3);
        if self.length > MAX_LENGTH {
            return Err(TooLong);
        }
        match term.head() {
            Head::Number(value) if value.is_integer() && !value.is_negative() => Ok(value.to_string()),
            Head::Number(value) if value.is_integer() => Ok(format!("({value})")),
            Head::Number(value) => Ok(format!("({} / {})", value.numerator(), value.denominator())),
            Head::Op(op) => self.operation(*op, term),
            Head::Binder(Binder::Sum, ..) => self.sum(term),
            Head::Binder(Binder::Derivative, ..) => Err(Unsupported("a derivative")),
            Head::Binder(Binder::Series, ..) => Err(Unsupported("an infinite sum")),
            Head::Binder(Binder::Forall | Binder::Almost, ..) | Head::Variable(_) | Head::Bound(..) => {
                Err(Omission::NotClosed)
            }
            Head::Entry(_) => Err(Unsupported("an array")),
            Head::Binder(..) | Head::Point(..) | Head::Masses(_) => Err(Unsupported("a space or a distribution")),
        }
    }

    fn operation(&mut self, op: Op, term: &Term) -> Result<String, Omission> {
        use Op::*;
        match (op, term.arguments()) {
            (Pi, []) => Ok("PI".to_owned()),
            (Add, parts @ [_, ..]) => self.infix("+", parts),
            (Multiply, parts @ [_, ..]) => self.infix("*", parts),
            (And, parts @ [_, ..]) => self.infix("/\\", parts),
            (Or, parts @ [_, ..]) => self.infix("\\/", parts),
            (Subtract, parts) => self.infix("-", parts),
            (AtMost, parts) => self.infix("<=", parts),
            (Less, parts) => self.infix("<", parts),
            (Equal, parts) => self.infix("=", parts),
            (Divide, parts @ [_, divisor]) => self.provided(divisor.differs(0)).infix("/", parts),
            (Power, [base, exponent]) => self.power(base, exponent),
            (Log, parts @ [x]) => self.provided(x.above(0)).call("ln", parts),
            (Negate, parts) => self.call("-", parts),
            (Exp, parts) => self.call("exp", parts),
            (Abs, parts) => self.call("Rabs", parts),
            (Min, parts) => self.call("least", parts),
            (Max, parts) => self.call("greatest", parts),
            (Sinh, parts) => self.call("sinh", parts),
            (Cosh, parts) => self.call("cosh", parts),
            (Tanh, parts) => self.call("tanh", parts),
            (Floor | Ceil, parts) => {
                let whole = self.call(if op == Floor { "Zfloor" } else { "Zceil" }, parts)?;
                note(&mut self.roundings, term.clone());
                Ok(format!("(IZR {whole})"))
            }
            (Kl, [q, p]) => self.kl(q, p),
            (KlUpper | KlLower, _) => Err(Unsupported("an inverse of kl")),
            (Factorial | Binomial, _) => Err(Unsupported("a factorial or a binomial coefficient that is no literal")),
            (BinomCdf | BinomUpper | BinomLower, _) => Err(Unsupported("a binomial tail or its inverse")),
            (NormalCdf | NormalQuantile, _) => Err(Unsupported("the normal distribution function or its inverse")),
            (Integer, _) => Err(Unsupported("an integer range")),
            (Implies | And | Or, _) => Err(Unsupported("a condition or a negation")),
            _ => Err(Unsupported("a space or a distribution")),
        }
    }

    /// A condition on a literal that plainly holds would only lengthen the goal.
    fn provided(&mut self, condition: Term) -> &mut Notation {
        let is_plain = |part: &Term| match part.under(Op::Less) {
            Some([a, b]) => a.as_number().zip(b.as_number()).is_some_and(|(a, b)| a < b),
            _ => false,
        };
        if !is_plain(&condition) && !condition.under(Op::Or).is_some_and(|parts| parts.iter().any(is_plain)) {
            note(&mut self.conditions, condition);
        }
        self
    }

    fn each(&mut self, parts: &[Term]) -> Result<Vec<String>, Omission> {
        parts.iter().map(|part| self.write(part)).collect()
    }

    fn infix(&mut self, symbol: &str, parts: &[Term]) -> Result<String, Omission> {
        Ok(format!("({})", self.each(parts)?.join(&format!(" {symbol} "))))
    }

    fn call(&mut self, function: &str, parts: &[Term]) -> Result<String, Omission> {
        Ok(format!("({function} {})", self.each(parts)?.join(" ")))
    }

    fn power(&mut self, base: &Term, exponent: &Term) -> Result<String, Omission> {
        match (exponent.as_number(), exponent.as_number().and_then(Rational::to_i64)) {
            (_, Some(k @ 0..=MAX_UNARY_EXPONENT)) => Ok(format!("({} ^ {k})", self.write(base)?)),
            (_, Some(k @ 0..)) => Ok(format!("(powerRZ {} {k})", self.write(base)?)),
            (_, Some(k)) => Ok(format!("(powerRZ {} ({k}))", self.provided(base.differs(0)).write(base)?)),
            (Some(half), _) if *half == Rational::HALF => {
                Ok(format!("(sqrt {})", self.provided(base.above(0)).write(base)?))
            }
            // Coq's `Rpower 0 y` is 1.
            _ => self.provided(base.above(0)).call("Rpower", &[base.clone(), exponent.clone()]),
        }
    }

    fn kl(&mut self, q: &Term, p: &Term) -> Result<String, Omission> {
        match q.as_number().and_then(Rational::to_i64) {
            Some(0) => self.provided(p.at_least(0)).write(&-&(Term::from(1) - p).log()),
            Some(1) => self.provided(p.at_most(1)).write(&-&p.log()),
            _ => {
                for chance in [q, p] {
                    self.provided(chance.above(0)).provided(chance.below(1));
                }
                self.call("kl", &[q.clone(), p.clone()])
            }
        }
    }

    fn sum(&mut self, sum: &Term) -> Result<String, Omission> {
        let end = |position: usize| sum.arguments().get(position)?.as_number()?.to_i64();
        let (first, last) = end(0).zip(end(1)).ok_or(Unsupported("a sum whose ends are not literals"))?;
        if first > last {
            return Ok("0".to_owned());
        }
        if last.abs_diff(first) >= MAX_SUMMANDS {
            return Err(TooLong);
        }
        self.infix("+", &(first..=last).map(|k| sum.open(&k.into())).collect::<Vec<_>>())
    }
}

fn note(terms: &mut Vec<Term>, term: Term) {
    if !terms.contains(&term) {
        terms.push(term);
    }
}
