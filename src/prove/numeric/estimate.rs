//! Floating-point estimates with a running error. They guide the search, and prove nothing.

use crate::kernel::{Compiler, Head, Op, Program, Term, apply_to_intervals};
use crate::meter::{self, Task};
use crate::number::{Interval, Rational};
use crate::prove::shape::is_leaf;

#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    pub value: f64,
    pub error: f64,
}

impl Estimate {
    fn rounded(value: f64, error: f64) -> Estimate {
        Estimate { value, error: error + value.abs() * f64::EPSILON }
    }

    pub fn is_surely_negative(self) -> bool {
        self.value < -16.0 * self.error - 1e-280 && self.value.is_finite()
    }

    pub fn is_surely_positive(self) -> bool {
        Estimate { value: -self.value, ..self }.is_surely_negative()
    }
}

/// A term laid out for evaluation at many points.
pub struct FloatProgram {
    steps: Vec<Step>,
}

enum Step {
    Constant(f64),
    Leaf(Term),
    Apply(Op, Vec<usize>),
}

struct FloatCompiler;

impl Compiler for FloatCompiler {
    type Step = Step;

    fn replacement(&self, term: &Term) -> Option<Term> {
        term.under(Op::Datum).map(|_| term.without_origins())
    }

    fn step(&mut self, term: &Term, program: &mut Program<Step>) -> Option<Step> {
        Some(match term.head() {
            Head::Number(value) => Step::Constant(value.to_f64()),
            Head::Op(op) if !is_leaf(term) => Step::Apply(*op, program.place_all(term.arguments(), self)?),
            _ => Step::Leaf(term.clone()),
        })
    }
}

impl FloatProgram {
    pub fn of(term: &Term) -> FloatProgram {
        FloatProgram { steps: Program::compile(term, &mut FloatCompiler).unwrap_or_default() }
    }

    pub fn cost(&self) -> usize {
        let cost = |step: &Step| match step {
            Step::Apply(Op::KlUpper | Op::KlLower, _) => 60,
            Step::Apply(Op::BinomCdf | Op::BinomUpper | Op::BinomLower | Op::NormalQuantile, _) => 10_000,
            _ => 1,
        };
        self.steps.iter().map(cost).sum()
    }

    /// The work of one evaluation in intervals.
    pub fn interval_cost(&self) -> usize {
        let cost = |step: &Step| match step {
            Step::Apply(Op::Add | Op::Subtract | Op::Multiply | Op::Divide | Op::Negate, operands) => operands.len(),
            Step::Apply(Op::KlUpper | Op::KlLower | Op::NormalCdf | Op::NormalQuantile, _) => 200,
            Step::Apply(Op::BinomCdf | Op::BinomUpper | Op::BinomLower, _) => 200,
            Step::Apply(..) => 6,
            Step::Constant(_) | Step::Leaf(_) => 0,
        };
        1 + self.steps.iter().map(cost).sum::<usize>()
    }

    /// Not a number where the term is undefined, or a leaf has no value.
    pub fn at(&self, point: &[(Term, f64)]) -> Estimate {
        // Each leaf is looked up in the point.
        meter::charge(Task::Floats(self.steps.len() + point.len().pow(2) / 16));
        let mut values: Vec<Estimate> = Vec::with_capacity(self.steps.len());
        for step in &self.steps {
            values.push(match step {
                Step::Constant(value) => Estimate::rounded(*value, 0.0),
                Step::Leaf(leaf) => Estimate::rounded(
                    point.iter().find(|(placed, _)| placed == leaf).map_or(f64::NAN, |pair| pair.1),
                    0.0,
                ),
                Step::Apply(op, operands) => apply(*op, operands.iter().map(|position| values[*position])),
            });
        }
        values.pop().unwrap_or(Estimate { value: f64::NAN, error: 0.0 })
    }
}

fn apply(op: Op, mut operands: impl Iterator<Item = Estimate> + Clone) -> Estimate {
    let new = Estimate::rounded;
    let times = |a: Estimate, b: Estimate| {
        // An underflow would look like an exact 0.
        if a.value * b.value == 0.0 && a.value != 0.0 && b.value != 0.0 {
            return new(1e-304, 1e-150);
        }
        new(a.value * b.value, a.error * b.value.abs() + b.error * a.value.abs() + a.error * b.error)
    };
    let all = operands.clone();
    let mut next = || operands.next().unwrap_or(new(f64::NAN, 0.0));
    let (a, b) = (next(), next());
    let (x, y) = (a.value, b.value);
    // Near a pole or the edge of a domain, a first-order error says nothing.
    let relative =
        |of: Estimate| if of.error * 4.0 < of.value.abs() { 2.0 * of.error / of.value.abs() } else { f64::INFINITY };
    let scaled = |value: f64, relative: f64| new(value, value.abs() * relative);
    match op {
        Op::Add => all.fold(new(0.0, 0.0), |sum, term| new(sum.value + term.value, sum.error + term.error)),
        Op::Multiply => all.fold(Estimate { value: 1.0, error: 0.0 }, times),
        Op::Subtract => new(x - y, a.error + b.error),
        Op::Negate => new(-x, a.error),
        Op::Divide => times(a, scaled(1.0 / y, relative(b))),
        Op::Power if y == 2.0 => times(a, a),
        Op::Power if y == -1.0 => scaled(1.0 / x, relative(a)),
        Op::Power if x > 0.0 && x != 1.0 && y.abs() > 1.0 && y * libm::log(x) < -700.0 => new(1e-304, 1e-150),
        Op::Power if relative(a).is_infinite() && y > 0.0 => new(libm::pow(x, y), libm::pow(5.0 * a.error, y)),
        Op::Power if b.error < 1e-14 => scaled(libm::pow(x, y), y.abs() * relative(a) + 700.0 * b.error),
        Op::Power => scaled(libm::pow(x, y), y.abs() * relative(a) + b.error * libm::log(x.abs()).abs()),
        Op::Pi => new(std::f64::consts::PI, 0.0),
        Op::Exp if x < -700.0 => new(1e-304, 1e-150),
        Op::Exp => scaled(libm::exp(x), if a.error < 1.0 { 2.0 * a.error } else { f64::INFINITY }),
        Op::Log => new(if x > 0.0 { libm::log(x) } else { f64::NAN }, relative(a)),
        Op::Abs => new(x.abs(), a.error),
        Op::Min | Op::Max if x.is_nan() || y.is_nan() => new(f64::NAN, 0.0),
        Op::Min => new(x.min(y), a.error.max(b.error)),
        Op::Max => new(x.max(y), a.error.max(b.error)),
        Op::Floor => new(x.floor(), (x + a.error).floor() - (x - a.error).floor()),
        Op::Ceil => new(x.ceil(), (x + a.error).ceil() - (x - a.error).ceil()),
        Op::Sinh => new(libm::sinh(x), libm::cosh(x) * a.error),
        Op::Cosh => new(libm::cosh(x), libm::cosh(x) * a.error),
        Op::Tanh => new(libm::tanh(x), a.error),
        Op::NormalCdf => scaled(libm::erfc(-x / std::f64::consts::SQRT_2) / 2.0, 1e-14 + a.error * (1.0 + x.abs())),
        Op::Kl => {
            let parts = kl_terms(x, y);
            new(
                parts[0] + parts[1],
                1e-15 * (1.0 + parts[0].abs() + parts[1].abs()) + (a.error + b.error) / (y * (1.0 - y)).max(1e-300),
            )
        }
        Op::KlUpper | Op::KlLower if (0.0..=1.0).contains(&x) && y >= 0.0 => {
            let (mut inside, mut outside) = (x, if op == Op::KlUpper { 1.0 } else { 0.0 });
            for _ in 0..40 {
                let middle = (inside + outside) / 2.0;
                *if kl_terms(x, middle).iter().sum::<f64>() <= y { &mut inside } else { &mut outside } = middle;
            }
            new(inside, 1e-7)
        }
        Op::Factorial => scaled(libm::tgamma(x + 1.0), 1e-12),
        _ => by_intervals(op, all).unwrap_or(new(f64::NAN, 0.0)),
    }
}

/// The two terms of `kl(q, p)`.
fn kl_terms(q: f64, p: f64) -> [f64; 2] {
    [(q, p), (1.0 - q, 1.0 - p)].map(|(q, p)| if q == 0.0 { 0.0 } else { q * libm::log(q / p) })
}

/// The middle, by order of magnitude if the side is unbounded or spans many.
pub fn middle_of(low: f64, high: f64) -> f64 {
    match (low.is_finite(), high.is_finite()) {
        (false, false) => 0.0,
        (true, false) => {
            if low < 0.0 {
                0.0
            } else {
                (low * 4.0).max(low * low / 256.0).max(1.0)
            }
        }
        (false, true) => -middle_of(-high, f64::INFINITY),
        _ if low > 0.0 && high > 64.0 * low => libm::exp2((libm::log2(low * high) / 2.0).round()),
        _ if high < 0.0 && low < 64.0 * high => -middle_of(-high, -low),
        _ => low / 2.0 + high / 2.0,
    }
}

fn by_intervals(op: Op, operands: impl Iterator<Item = Estimate>) -> Option<Estimate> {
    if meter::has_run_out() {
        return None;
    }
    let point = |operand: Estimate| Some(Interval::point(&Rational::from_f64(operand.value)?, 53));
    let value = apply_to_intervals(op, &operands.map(point).collect::<Option<Vec<_>>>()?)?.lower_f64();
    Some(Estimate::rounded(value, 1e-12 * (1.0 + value.abs())))
}
