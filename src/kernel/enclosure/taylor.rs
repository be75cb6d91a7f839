//! Taylor coefficients of a term, in interval arithmetic.

use super::{Encloser, apply_to_intervals};
use crate::kernel::{Compiler, Op, Program, Term};
use crate::meter;
use crate::number::{Interval, Rational};

/// The coefficients `f(x), f'(x), f''(x) / 2, ...`. Those past its end are 0.
type Jet = Vec<Interval>;

enum Step {
    Constant(Interval),
    Coordinate(usize),
    /// With the exponent, if this is a literal power.
    Apply(Op, Vec<usize>, Option<Rational>),
}

/// A term as a function of some of its parts, laid out to be evaluated over many boxes.
pub struct TaylorProgram {
    steps: Vec<Step>,
    precision: u32,
}

struct OverCoordinates<'a> {
    coordinates: &'a [Term],
    encloser: &'a mut Encloser,
}

impl Compiler for OverCoordinates<'_> {
    type Step = Step;

    /// The normal form writes `exp(c * a)` as a power, which is slower and no tighter.
    fn replacement(&self, term: &Term) -> Option<Term> {
        let [base, c] = term.under(Op::Power).filter(|_| !self.coordinates.contains(term))? else { return None };
        let [a] = base.under(Op::Exp)? else { return None };
        Some((a * c).exp())
    }

    fn step(&mut self, term: &Term, program: &mut Program<Step>) -> Option<Step> {
        Some(match (self.coordinates.iter().position(|coordinate| coordinate == term), term.as_op()) {
            (Some(position), _) => Step::Coordinate(position),
            (None, Some((op, operands)))
                if term.has_variables() && !matches!(op, Op::Mass | Op::RelativeEntropy | Op::Real) =>
            {
                let exponent = operands.last().and_then(Term::as_number).filter(|_| op == Op::Power).cloned();
                Step::Apply(op, program.place_all(operands, self)?, exponent)
            }
            _ => Step::Constant(self.encloser.enclose(term)?),
        })
    }
}

impl TaylorProgram {
    /// The encloser gives the ranges of what is neither a coordinate nor an operation on numbers.
    pub fn new(term: &Term, coordinates: &[Term], encloser: &mut Encloser, precision: u32) -> Option<TaylorProgram> {
        let steps = Program::compile(term, &mut OverCoordinates { coordinates, encloser })?;
        Some(TaylorProgram { steps, precision })
    }

    /// Encloses the coefficients up to `order` along one coordinate, at every point of the box.
    /// `None` unless the term is defined, and that many times continuously differentiable, on all of it.
    pub fn jet(&self, cell: &[Interval], along: usize, order: usize) -> Option<Jet> {
        if meter::has_run_out() {
            return None;
        }
        let mut jets: Vec<Jet> = Vec::with_capacity(self.steps.len());
        for step in &self.steps {
            jets.push(match step {
                Step::Constant(value) => vec![value.clone()],
                Step::Coordinate(position) => {
                    let slope = (*position == along && order > 0).then(|| self.point(&Rational::ONE));
                    [cell.get(*position)?.clone()].into_iter().chain(slope).collect()
                }
                Step::Apply(op, positions, exponent) => {
                    let operands = positions.iter().map(|position| jets.get(*position)).collect::<Option<Vec<_>>>()?;
                    self.apply(*op, &operands, exponent.as_ref(), order)?
                }
            });
        }
        let mut jet = jets.pop()?;
        jet.resize(order + 1, self.point(&Rational::ZERO));
        Some(jet)
    }

    fn point(&self, value: &Rational) -> Interval {
        Interval::point(value, self.precision)
    }

    fn apply(&self, op: Op, operands: &[&Jet], exponent: Option<&Rational>, order: usize) -> Option<Jet> {
        if operands.iter().all(|jet| jet.len() == 1) {
            let values = operands.iter().map(|jet| jet.first().cloned()).collect::<Option<Vec<_>>>()?;
            return Some(vec![apply_to_intervals(op, &values)?]);
        }
        let negated = |jet: &Jet| jet.iter().map(Interval::neg).collect::<Jet>();
        match (op, operands) {
            (Op::Add, [first, rest @ ..]) => Some(rest.iter().fold(first.to_vec(), |sum, term| add(sum, term))),
            (Op::Multiply, [first, rest @ ..]) => Some(rest.iter().fold(first.to_vec(), |a, b| multiply(&a, b, order))),
            (Op::Subtract, [a, b]) => Some(add(negated(b), a)),
            (Op::Negate, [a]) => Some(negated(a)),
            (Op::Divide, [a, b]) => Some(multiply(a, &self.power(b, &-Rational::ONE, order)?, order)),
            (Op::Power, [a, _]) => self.power(a, exponent?, order),
            (Op::Exp, [a]) => {
                let value = a.first()?.exp();
                compose(a, order, |k| value.div(&self.point(&Rational::from(k).factorial()?)))
            }
            (Op::Log, [a]) => compose(a, order, |k| match k {
                0 => a.first()?.log(),
                _ => a.first()?.neg().powi(-k)?.div(&self.point(&(-k).into())),
            }),
            _ => None,
        }
    }

    fn power(&self, base: &Jet, exponent: &Rational, order: usize) -> Option<Jet> {
        let (value, whole) = (base.first()?, exponent.floor());
        let root = if exponent.is_integer() {
            self.point(&Rational::ONE)
        } else {
            value.pow(&self.point(&(exponent - &whole)))?
        };
        compose(base, order, |k| {
            let falling = (0..k).fold(Rational::ONE, |product, j| product * (exponent - Rational::from(j)));
            let binomial = self.point(&falling.checked_div(&Rational::from(k).factorial()?)?);
            Some(if falling.is_zero() {
                binomial
            } else {
                binomial.mul(&root).mul(&value.powi(whole.to_i64()?.checked_sub(k)?)?)
            })
        })
    }
}

fn add(mut sum: Jet, other: &[Interval]) -> Jet {
    sum.iter_mut().zip(other).for_each(|(total, more)| *total = total.add(more));
    sum.extend(other.iter().skip(sum.len()).cloned());
    sum
}

fn multiply(a: &[Interval], b: &[Interval], order: usize) -> Jet {
    let coefficient = |k: usize| {
        let products = a.iter().enumerate().filter_map(|(i, left)| Some(left.mul(b.get(k.checked_sub(i)?)?)));
        products.reduce(|sum, product| sum.add(&product))
    };
    (0..=order).map_while(coefficient).collect()
}

/// `f(a)`, from the coefficients of `f` at the value of `a`: the sum of `series(k) * (a - value)^k`.
fn compose(inner: &[Interval], order: usize, series: impl Fn(i64) -> Option<Interval>) -> Option<Jet> {
    let rise = inner.get(1..)?;
    // By Horner's rule. The factor `a - value` has no constant term, so it shifts the coefficients by one.
    let last = if rise.is_empty() { 0 } else { order };
    let mut jet = vec![series(last as i64)?];
    for k in (0..last).rev() {
        jet = [series(k as i64)?].into_iter().chain(multiply(&jet, rise, order - k - 1)).collect();
    }
    Some(jet)
}
