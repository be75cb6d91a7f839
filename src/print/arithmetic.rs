//! Numbers and operations, whether as written or in the kernel's normal form.

use super::brackets::Level;
use super::formula::{Formula, Operator};
use super::number::number;
use super::writer::{Writer, ill_formed};
use crate::kernel::{Binder, Op, Sort, Term, Variable};
use crate::number::Rational;

/// The factors of a product, sorted by where they are written.
#[derive(Default)]
struct Factors {
    coefficient: Option<Rational>,
    above: Vec<Term>,
    below: Vec<Term>,
    /// The arguments of the `exp` factors.
    exponents: Vec<Term>,
}

impl Writer<'_> {
    pub fn operation(&mut self, op: Op, term: &Term) -> Formula {
        match (op, term.arguments()) {
            (Op::Add, parts) => self.sum(parts),
            (Op::Subtract, [a, b]) => self.write(a).joined(Operator::Minus, self.write(b)),
            (Op::IfAtMost | Op::IfLess | Op::IfEqual, _) => {
                Formula::Indicator(Box::new(self.condition(term).unwrap_or_else(ill_formed)))
            }
            (Op::Negate, [a]) => self.extreme(a, false).unwrap_or_else(|| self.write(a).negated()),
            (Op::Divide, [a, b]) => match self.rounding(a, b) {
                Some((name, arguments)) => self.built_in(name, &arguments),
                None => self.write(a).joined(Operator::Divide, self.write(b)),
            },
            (Op::Power, [base, k]) if !self.is_rewritten_power(base, k) => self.power(base, k),
            (Op::Multiply | Op::Power, _) => match self.signed(term) {
                (true, magnitude) => magnitude.negated(),
                (false, formula) => formula,
            },
            (Op::Draws, [base, size]) => self.power(base, size),
            (Op::Product, [a, b]) => self.write(a).joined(Operator::Times, self.write(b).at(Level::Power)),
            (Op::Pair, parts) => Formula::Pair(self.list(parts)),
            (Op::First, [whole]) => self.write(whole).indexed(number(&1.into())),
            (Op::Second, [whole]) => self.write(whole).indexed(number(&2.into())),
            (Op::Coordinate | Op::Draw, [whole, k]) => self.write(whole).indexed(self.write(k)),
            (Op::Run, [whole, first, last]) => {
                let [whole, first, last] = [whole, first, last].map(|part| Box::new(self.write(part)));
                Formula::Run(whole, first, last)
            }
            (Op::Real | Op::Member, [value, ..]) | (Op::Datum, [_, value]) => self.write(value),
            (Op::Uniform, _) => {
                let point = Variable::new("j", term.sort().draw().unwrap_or(Sort::Invalid));
                self.write(&Term::bind(Binder::Reweight, &point, vec![term.clone()], &1.into()))
            }
            (Op::Normal, [mean, sd]) => {
                Formula::Law("normal", vec![("mean", self.write(mean)), ("sd", self.write(sd))])
            }
            (Op::Exp, [a]) => self.exponential(a),
            (_, arguments) => self.built_in(function_name(op), arguments),
        }
    }

    fn power(&mut self, base: &Term, exponent: &Term) -> Formula {
        if exponent.as_number() == Some(&Rational::HALF) && base.sort() == exponent.sort() {
            return self.built_in("sqrt", std::slice::from_ref(base));
        }
        self.write(base).raised(self.write(exponent))
    }

    fn exponential(&mut self, exponent: &Term) -> Formula {
        if *exponent == Term::from(1) {
            Formula::name("e")
        } else {
            self.built_in("exp", std::slice::from_ref(exponent))
        }
    }

    /// Whether a power is written as a quotient, or moves inside an `exp`.
    fn is_rewritten_power(&self, base: &Term, exponent: &Term) -> bool {
        exponent.as_number().is_some_and(|k| k.is_negative() || self.inside(Op::Exp, base).is_some())
    }

    /// `up` or `down` and its arguments, if that is what the quotient is.
    fn rounding(&self, rounded: &Term, scale: &Term) -> Option<(&'static str, [Term; 2])> {
        let (name, scaled) = match rounded.as_op()? {
            (Op::Ceil, [scaled]) => ("up", scaled),
            (Op::Floor, [scaled]) => ("down", scaled),
            _ => return None,
        };
        let [value, own_scale] = self.inside(Op::Multiply, scaled)? else { return None };
        let places = match scale.under(Op::Power) {
            Some([_, places]) => places.clone(),
            _ => (-scale.as_number()?.places_for_significant(1)).into(),
        };
        (own_scale == scale && Term::from(10).pow(&places) == *scale).then(|| (name, [value.clone(), places]))
    }

    fn sum(&mut self, parts: &[Term]) -> Formula {
        let mut parts: Vec<_> = parts.iter().map(|part| self.signed(part)).collect();
        parts.sort_by_key(|(is_negative, _)| *is_negative);
        let mut parts = parts.into_iter();
        let Some((is_negative, first)) = parts.next() else { return number(&0.into()) };
        parts.fold(if is_negative { first.negated() } else { first }, |sum, (is_negative, part)| {
            sum.joined(if is_negative { Operator::Minus } else { Operator::Plus }, part)
        })
    }

    /// Whether the term has a negative coefficient, and its formula without that sign.
    fn signed(&mut self, term: &Term) -> (bool, Formula) {
        let mut factors = Factors::default();
        self.gather(term, &mut factors);
        let Factors { coefficient, above, below, exponents } = factors;
        let coefficient = coefficient.unwrap_or(Rational::ONE);
        let mut above: Vec<_> = above.iter().map(|factor| self.write(factor)).collect();
        let mut below: Vec<_> = below.iter().map(|factor| self.write(factor)).collect();
        if !exponents.is_empty() {
            above.push(self.exponential(&Term::join(Op::Add, exponents)));
        }
        let mut magnitude = coefficient.abs();
        if matches!(number(&magnitude), Formula::Product(..)) && !(above.is_empty() && below.is_empty()) {
            below.insert(0, number(&magnitude.denominator()));
            magnitude = magnitude.numerator();
        }
        if above.is_empty() || !magnitude.is_one() {
            above.insert(0, number(&magnitude));
        }
        (coefficient.is_negative(), quotient(above, below))
    }

    fn gather(&self, term: &Term, factors: &mut Factors) {
        if let Some(value) = term.as_number().filter(|_| factors.coefficient.is_none() && factors.above.is_empty()) {
            factors.coefficient = Some(value.clone());
        } else if let Some(parts) = self.inside(Op::Multiply, term) {
            parts.iter().for_each(|part| self.gather(part, factors));
        } else if let Some([exponent]) = self.inside(Op::Exp, term) {
            factors.exponents.push(exponent.clone());
        } else if let Some([base, k]) = self.inside(Op::Power, term)
            && self.is_rewritten_power(base, k)
        {
            match self.inside(Op::Exp, base) {
                Some([exponent]) => factors.exponents.push(k * exponent),
                _ if *k == Term::from(-1) => factors.below.push(base.clone()),
                _ => factors.below.push(base.pow(-k)),
            }
        } else {
            factors.above.push(term.clone());
        }
    }
}

fn product(factors: Vec<Formula>) -> Option<Formula> {
    factors.into_iter().reduce(|product, factor| product.joined(Operator::Times, factor))
}

fn quotient(above: Vec<Formula>, below: Vec<Formula>) -> Formula {
    let above = product(above).unwrap_or_else(|| number(&1.into()));
    match product(below) {
        Some(below) => above.joined(Operator::Divide, below),
        None => above,
    }
}

fn function_name(op: Op) -> &'static str {
    use Op::*;
    match op {
        Pi => "pi",
        Exp => "exp",
        Log => "log",
        Abs => "abs",
        Min => "min",
        Max => "max",
        Floor => "floor",
        Ceil => "ceil",
        Sinh => "sinh",
        Cosh => "cosh",
        Tanh => "tanh",
        Factorial => "factorial",
        Binomial => "binomial",
        Kl => "kl",
        KlUpper => "kl_upper",
        KlLower => "kl_lower",
        BinomCdf => "binom_cdf",
        BinomUpper => "binom_upper",
        BinomLower => "binom_lower",
        NormalCdf => "normal_cdf",
        NormalQuantile => "normal_quantile",
        Empirical => "empirical",
        Mass => "mass",
        RelativeEntropy => "KL",
        Add | Subtract | Multiply | Divide | Negate | Power | Draws | Pair | First | Second | Product => "<operator>",
        IfAtMost | IfLess | IfEqual => "indicator",
        Size => "len",
        Replace => "replace",
        Splice => "splice",
        Coordinate | Real | Normal | Datum | Draw | Run | Member | Uniform => "<operator>",
        AtMost | Less | Equal | Integer | Drawn | Adapted | And | Or | Implies => "<statement>",
    }
}
