//! Which heads fit which arguments, and the sort that results.

use super::{Binder, Extent, Head, Op, Sort, Space};
use crate::number::Rational;

/// The deepest nesting of a term.
pub const MAX_DEPTH: u32 = 4_000;

/// All that the rules of formation ask of an argument.
pub(super) trait Argument {
    fn head(&self) -> &Head;
    fn sort(&self) -> &Sort;

    fn as_number(&self) -> Option<&Rational> {
        if let Head::Number(value) = self.head() { Some(value) } else { None }
    }
}

/// `None` if the arguments do not fit the head.
pub(super) fn sort_of<A: Argument>(head: &Head, arguments: &[A]) -> Option<Sort> {
    match head {
        Head::Number(_) => arguments.is_empty().then_some(Sort::Number),
        Head::Variable(variable) => {
            let fits = variable.parameters().iter().eq(arguments.iter().map(A::sort));
            let are_values = variable.sort().is_value() && variable.parameters().iter().all(Sort::is_value);
            (fits && are_values).then(|| variable.sort().clone())
        }
        Head::Bound(index, sort) => {
            (arguments.is_empty() && sort.is_value() && *index < MAX_DEPTH).then(|| sort.clone())
        }
        Head::Point(space, index) => {
            (arguments.is_empty() && *index < space.points().len()).then(|| Sort::Point(space.clone()))
        }
        Head::Masses(space) => masses_sort(space, arguments),
        Head::Entry(array) => {
            let are_numbers = arguments.iter().all(|index| *index.sort() == Sort::Number);
            array.lengths(arguments.len()).filter(|_| are_numbers).map(|_| Sort::Number)
        }
        Head::Op(op) => op.sort(arguments),
        Head::Binder(binder, bound, _) => binder.sort(bound, arguments),
    }
}

/// Whether the head is defined on these arguments whenever they are defined.
pub(super) fn is_total<A: Argument>(head: &Head, arguments: &[A]) -> bool {
    use Op::*;
    let last = arguments.last().and_then(A::as_number);
    match head {
        Head::Number(_) | Head::Bound(..) | Head::Point(..) => true,
        Head::Variable(variable) => variable.is_total(),
        Head::Op(Divide) => last.is_some_and(|divisor| !divisor.is_zero()),
        Head::Op(Power) => last.is_some_and(|exponent| exponent.is_integer() && !exponent.is_negative()),
        Head::Op(Add | Subtract | Multiply | Negate | Pi | Exp | Abs | Min | Max | Floor | Ceil) => true,
        Head::Op(Sinh | Cosh | Tanh | NormalCdf | Empirical | Mass | Pair | First | Second | Product) => true,
        Head::Op(Real | Datum | IfAtMost | IfLess | IfEqual | Size | Uniform) => true,
        Head::Op(_) | Head::Entry(_) | Head::Masses(_) | Head::Binder(..) => false,
    }
}

impl Op {
    fn sort<A: Argument>(self, arguments: &[A]) -> Option<Sort> {
        use Op::*;
        let all = |sort: Sort| arguments.iter().all(|argument| *argument.sort() == sort);
        let numbers = |count: usize, sort: Sort| (arguments.len() == count && all(Sort::Number)).then_some(sort);
        let pair = || match arguments {
            [left, right] => Some((left.sort(), right.sort())),
            _ => None,
        };
        match self {
            Add | Multiply => all(Sort::Number).then_some(Sort::Number),
            Pi => numbers(0, Sort::Number),
            Negate | Exp | Log | Abs | Floor | Ceil | Sinh | Cosh | Tanh | Factorial | NormalCdf | NormalQuantile => {
                numbers(1, Sort::Number)
            }
            Subtract | Divide | Power | Min | Max | Binomial | Kl | KlUpper | KlLower => numbers(2, Sort::Number),
            IfAtMost | IfLess => numbers(2, Sort::Number),
            IfEqual => Equal.sort(arguments).map(|_| Sort::Number),
            BinomCdf | BinomUpper | BinomLower => numbers(3, Sort::Number),
            Normal => numbers(2, Sort::Distribution(Space::reals())),
            Real => match arguments {
                [point] => matches!(point.sort(), Sort::Point(space) if space.is_numeric()).then_some(Sort::Number),
                _ => None,
            },
            Member => numbers(3, Sort::Point(integers(arguments.get(1..)?)?)),
            Uniform => numbers(2, Sort::Distribution(integers(arguments)?)),
            AtMost | Less => numbers(2, Sort::Truth),
            Integer => numbers(1, Sort::Truth),
            And | Or => all(Sort::Truth).then_some(Sort::Truth),
            Implies => (arguments.len() == 2 && all(Sort::Truth)).then_some(Sort::Truth),
            Equal => pair().filter(|(left, right)| left == right && left.is_value()).map(|_| Sort::Truth),
            Empirical => match (arguments.len(), arguments.first()?.sort()) {
                (1, Sort::Sample(space)) => Some(Sort::Distribution(space.clone())),
                _ => None,
            },
            Size | Draw | Run | Replace | Splice => {
                let (sample, rest) = arguments.split_first()?;
                let (Sort::Sample(space), rest) = (sample.sort(), rest.iter().map(A::sort).collect::<Vec<_>>()) else {
                    return None;
                };
                match (self, rest.as_slice()) {
                    (Size, []) => Some(Sort::Number),
                    (Draw, [Sort::Number]) => Some(Sort::Point(space.clone())),
                    (Run, [Sort::Number, Sort::Number]) => Some(sample.sort().clone()),
                    (Replace, [Sort::Number, Sort::Point(its)]) | (Splice, [Sort::Number, Sort::Sample(its)]) => {
                        (its == space).then(|| sample.sort().clone())
                    }
                    _ => None,
                }
            }
            First | Second => match (arguments.len(), arguments.first()?.sort()) {
                (1, Sort::Point(space)) => {
                    space.factors().map(|(a, b)| Sort::Point(if self == First { a } else { b }.clone()))
                }
                _ => None,
            },
            Draws | Mass | RelativeEntropy | Drawn | Adapted | Pair | Product | Coordinate | Datum => {
                match (self, pair()?) {
                    (Datum, (Sort::Number, Sort::Number)) => {
                        matches!(arguments[0].head(), Head::Variable(_)).then_some(Sort::Number)
                    }
                    (Coordinate, (Sort::Point(space), Sort::Number)) => Some(Sort::Point(space.as_power()?.0.clone())),
                    (Pair, (Sort::Point(a), Sort::Point(b))) => Some(Sort::Point(a.product(b))),
                    (Product, (Sort::Distribution(a), Sort::Distribution(b))) => Some(Sort::Distribution(a.product(b))),
                    (Draws, (Sort::Distribution(space), Sort::Number)) => Some(Sort::SampleDistribution(space.clone())),
                    (Mass, (Sort::Distribution(a), Sort::Point(b))) if a == b && a.is_listed() => Some(Sort::Number),
                    (RelativeEntropy, (Sort::Distribution(a), Sort::Distribution(b))) if a == b => Some(Sort::Number),
                    (Drawn | Adapted, (Sort::Sample(a), Sort::SampleDistribution(b))) if a == b => Some(Sort::Truth),
                    _ => None,
                }
            }
        }
    }
}

impl Binder {
    fn sort<A: Argument>(self, bound: &Sort, arguments: &[A]) -> Option<Sort> {
        let (body, outer) = arguments.split_last()?;
        let is_number = |term: &A| *term.sort() == Sort::Number;
        let draws_bound = |distribution: &A| distribution.sort().draw().as_ref() == Some(bound);
        let (fits, body_sort, sort) = match (self, outer) {
            (Binder::Product, [count]) => {
                let (count, space) = (count.as_number()?.to_i64()?, body.sort().space()?);
                let sort = Sort::Distribution(space.power(count));
                (count >= 1 && *bound == Sort::Number, Sort::Distribution(space.clone()), sort)
            }
            (Binder::Independent, [] | [_]) => {
                let (space, fits) = (body.sort().space()?, *bound == Sort::Number && outer.iter().all(is_number));
                (fits, Sort::Distribution(space.clone()), Sort::SampleDistribution(space.clone()))
            }
            (Binder::Expectation, [distribution]) => (draws_bound(distribution), Sort::Number, Sort::Number),
            (Binder::Series, []) => (matches!(bound, Sort::Point(_)), Sort::Number, Sort::Number),
            (Binder::Sum, [_, _]) | (Binder::Derivative | Binder::Series, [_]) => {
                (*bound == Sort::Number && outer.iter().all(is_number), Sort::Number, Sort::Number)
            }
            (Binder::Supremum(Extent::Every), []) => {
                (matches!(bound, Sort::Number | Sort::Point(_)), Sort::Number, Sort::Number)
            }
            (Binder::Supremum(extent), [_] | [_, _]) => {
                let has_ends = match extent {
                    Extent::Reals { lower, upper } => {
                        let ends = lower.iter().chain(&upper);
                        ends.clone().all(|end| matches!(end, Op::AtMost | Op::Less)) && ends.count() == outer.len()
                    }
                    _ => extent == Extent::Integers,
                };
                (has_ends && *bound == Sort::Number && outer.iter().all(is_number), Sort::Number, Sort::Number)
            }
            (Binder::Reweight, [prior]) => {
                (matches!(bound, Sort::Point(_)) && draws_bound(prior), Sort::Number, prior.sort().clone())
            }
            (Binder::Forall, []) => (bound.is_value(), Sort::Truth, Sort::Truth),
            (Binder::Almost, [distribution]) => (draws_bound(distribution), Sort::Truth, Sort::Truth),
            (Binder::Law(family), [distribution, parameters @ ..]) => {
                let are_given = parameters.len() == family.parameters().len() && parameters.iter().all(is_number);
                (draws_bound(distribution) && are_given, Sort::Number, Sort::Truth)
            }
            _ => return None,
        };
        (fits && *body.sort() == body_sort).then_some(sort)
    }
}

fn integers<A: Argument>(ends: &[A]) -> Option<Space> {
    let [first, last] = ends else { return None };
    Space::integers(first.as_number()?.to_i64()?, last.as_number()?.to_i64()?)
}

fn masses_sort<A: Argument>(space: &Space, masses: &[A]) -> Option<Sort> {
    let fits = masses.len() == space.points().len() && masses.iter().all(|mass| *mass.sort() == Sort::Number);
    (fits && space.is_listed()).then(|| Sort::Distribution(space.clone()))
}
