//! The value of a term.

use std::collections::HashMap;
use std::rc::Rc;

use surebound::kernel::{Binder, Head, Op, Sort, Term};
use surebound::number::Rational;

use super::Missing::{Undefined, Unsure};
use super::{Model, Outcome, Real, Value, all, functions, require, sample};

/// The arrays that terms may read, by name, in quarters.
pub const ARRAYS: [(&str, &[i64]); 3] =
    [("counts", &[4, 0, 12, 8]), ("weights", &[2, -8, 1, 0, 7]), ("matrix", MATRIX)];
const MATRIX: &[i64] = &[4, 0, 1, -2, 8, 4];
pub const MATRIX_WIDTH: usize = 3;

/// The nodes that one evaluator visits before it gives up.
const FUEL: usize = 40_000;
const LONGEST_SUM: i64 = 60;
/// A series over the integers has a value only if its terms are 0 after so many.
const SERIES_TERMS: i64 = 12;

pub struct Evaluator<'a> {
    pub(super) model: &'a Model,
    /// The values of the enclosing binders' variables, innermost last.
    bound: Vec<Value>,
    known: HashMap<Term, Outcome<Value>>,
    fuel: usize,
}

impl<'a> Evaluator<'a> {
    pub fn new(model: &'a Model) -> Evaluator<'a> {
        Evaluator { model, bound: Vec::new(), known: HashMap::new(), fuel: FUEL }
    }

    /// For statements that were written by hand, and are worth more work.
    pub fn patient(model: &'a Model) -> Evaluator<'a> {
        Evaluator { fuel: 10 * FUEL, ..Evaluator::new(model) }
    }

    pub(super) fn reach(&self) -> usize {
        self.bound.iter().map(Value::reach).max().unwrap_or(0)
    }

    pub fn number(&mut self, term: &Term) -> Outcome<Real> {
        self.value(term).map(|value| value.number())
    }

    pub fn value(&mut self, term: &Term) -> Outcome<Value> {
        self.spend()?;
        if term.size() < 5 || !term.stands_alone() {
            return self.compute(term);
        }
        self.known.get(term).cloned().unwrap_or_else(|| {
            let value = self.compute(term);
            self.known.insert(term.clone(), value.clone());
            value
        })
    }

    pub(super) fn spend(&mut self) -> Outcome<()> {
        self.fuel = self.fuel.checked_sub(1).ok_or(Unsure)?;
        Ok(())
    }

    pub(super) fn binding<T>(&mut self, value: Value, inside: impl FnOnce(&mut Self) -> T) -> T {
        self.bound.push(value);
        let result = inside(self);
        self.bound.pop();
        result
    }

    pub(super) fn number_at(&mut self, body: &Term, value: Value) -> Outcome<Real> {
        self.binding(value, |inner| inner.number(body))
    }

    pub(super) fn values(&mut self, terms: &[Term]) -> Outcome<Vec<Value>> {
        all(terms.iter().map(|term| self.value(term)))
    }

    fn compute(&mut self, term: &Term) -> Outcome<Value> {
        if let (Head::Binder(binder, sort, _), [outer @ .., body]) = (term.head(), term.arguments()) {
            let outer = self.values(outer)?;
            return self.binder(*binder, sort, &outer, body);
        }
        if let Some([q, prior]) = term.under(Op::RelativeEntropy)
            && let (Some((Binder::Product, [count])), Some((Binder::Product, _))) = (q.as_binder(), prior.as_binder())
            && let count @ 5.. = self.number(count)?.integer()?
        {
            return self.relative_entropy_by_factors(count, [q, prior].map(|product| product.arguments()[1].clone()));
        }
        let operands = self.values(term.arguments())?;
        match term.head() {
            Head::Number(value) => literal(value).map(Value::Number),
            Head::Variable(variable) => {
                self.model.value(variable, &[self.seen_by(variable, &operands)?, operands].concat())
            }
            Head::Bound(index, _) => Ok(self.bound[self.bound.len() - 1 - *index as usize].clone()),
            Head::Point(_, index) => Ok(Value::Point(*index)),
            Head::Masses(_) => Value::weighted((0..).map(Value::Point).zip(operands.iter().map(Value::number))),
            Head::Entry(array) if array.name() == "matrix" && operands.len() == 2 => {
                let rows: Vec<_> = MATRIX.chunks(MATRIX_WIDTH).collect();
                Ok(Value::Number(Real::ratio(nth(nth(&rows, &operands[0])?, &operands[1])?, 4)))
            }
            Head::Entry(array) => match ARRAYS.iter().find(|(name, _)| *name == array.name()) {
                Some((_, quarters)) => Ok(Value::Number(Real::ratio(nth(quarters, &operands[0])?, 4))),
                // Reading a file is not what is tested here.
                None => {
                    let indices = all(operands.iter().map(|index| index.number().integer().map(Term::from)))?;
                    let entry = Term::new(term.head().clone(), indices);
                    literal(entry.as_number().ok_or(Undefined)?).map(Value::Number)
                }
            },
            Head::Op(op) => operation(*op, &operands),
            Head::Binder(..) => panic!("a binder has no body"),
        }
    }

    /// For products that have too many points to list.
    fn relative_entropy_by_factors(&mut self, count: i64, factors: [Term; 2]) -> Outcome<Value> {
        let parts = integers(1, count).map(|k| {
            let pair = self.binding(k, |inner| inner.values(&factors))?;
            pair[0].relative_entropy(&pair[1])
        });
        Ok(Value::Number(all(parts)?.into_iter().sum()))
    }

    fn binder(&mut self, binder: Binder, sort: &Sort, outer: &[Value], body: &Term) -> Outcome<Value> {
        let number = match (binder, outer, sort) {
            (Binder::Expectation, [distribution], _) => {
                distribution.average(self.reach(), &mut |point| self.number_at(body, point))?
            }
            (Binder::Reweight, [prior], _) => return prior.reweighted(&mut |point| self.number_at(body, point)),
            (Binder::Supremum(extent), ..) => self.supremum(extent, sort, outer, body)?,
            (Binder::Sum, [first, last], _) => {
                let ends = all([first, last].map(|end| end.number().integer()))?;
                (ends[1] - ends[0] < LONGEST_SUM).then_some(()).ok_or(Unsure)?;
                all(integers(ends[0], ends[1]).map(|k| self.number_at(body, k)))?.into_iter().sum()
            }
            (Binder::Series, [first], _) => {
                let first = first.number().integer()?;
                let start = self.nonnegative_sum(body, integers(first, first + SERIES_TERMS))?;
                let rest = Real::Between(Real::from(first + SERIES_TERMS).ends().0, f64::INFINITY);
                (self.number_at(body, Value::Number(rest)) == Ok(Real::ZERO)).then_some(start).ok_or(Unsure)?
            }
            (Binder::Series, [], Sort::Point(space)) if Model::is_finite(space) => {
                self.nonnegative_sum(body, self.model.points(space).into_iter())?
            }
            (Binder::Derivative, [place], _) => self.derivative(body, place.number())?,
            (Binder::Product, [count], _) => {
                let count = Some(count.number().integer()?).filter(|count| *count <= 4).ok_or(Unsure)?;
                return Value::independent(&all(integers(1, count).map(|k| self.binding(k, |own| own.value(body))))?);
            }
            (Binder::Independent, count, _) => return self.independent_draws(count.first(), body),
            _ => return Err(Unsure),
        };
        Ok(Value::Number(number))
    }

    pub(super) fn nonnegative_sum(&mut self, body: &Term, indices: impl Iterator<Item = Value>) -> Outcome<Real> {
        let nonnegative = |term: Real| require(Real::ZERO.at_most(term)).map(|()| term);
        Ok(all(indices.map(|index| nonnegative(self.number_at(body, index)?)))?.into_iter().sum())
    }
}

pub(super) fn integers(first: i64, last: i64) -> impl Iterator<Item = Value> {
    (first..=last).map(|k| Value::Number(k.into()))
}

fn literal(value: &Rational) -> Outcome<Real> {
    if let (Some(numerator), Some(denominator)) = (value.numerator().to_i64(), value.denominator().to_i64()) {
        return Ok(Real::ratio(numerator, denominator));
    }
    let read = |whole: Rational| Real::near(whole.to_string().parse().unwrap(), 0.0);
    read(value.numerator()).over(read(value.denominator()))
}

/// Counting from 1.
fn nth<T: Clone>(items: &[T], position: &Value) -> Outcome<T> {
    let index = usize::try_from(position.number().integer()? - 1).map_err(|_| Undefined)?;
    items.get(index).cloned().ok_or(Undefined)
}

fn indicator(holds: Option<bool>) -> Value {
    Value::Number(holds.map_or(Real::Between(0.0, 1.0), |holds| i64::from(holds).into()))
}

fn operation(op: Op, operands: &[Value]) -> Outcome<Value> {
    match (op, operands) {
        (Op::Draws, [population, n]) => {
            require(Real::ONE.at_most(n.number()))?;
            Ok(Value::Draws(Rc::new(population.clone()), n.number().integer()?))
        }
        (Op::Size | Op::Draw | Op::Run | Op::Replace | Op::Splice, _) => sample::part(op, operands),
        (Op::Empirical, [Value::Endless(_)]) => Err(Unsure),
        (Op::Empirical, [sample]) => {
            let share = Real::ratio(1, sample.parts().len() as i64);
            Value::weighted(sample.parts().iter().map(|draw| (draw.clone(), share)))
        }
        (Op::IfAtMost, [a, b]) => Ok(indicator(a.number().at_most(b.number()))),
        (Op::IfLess, [a, b]) => Ok(indicator(a.number().below(b.number()))),
        (Op::IfEqual, [a, b]) => Ok(indicator(a.equals(b))),
        (Op::Pair, _) => Ok(Value::Tuple(operands.into())),
        (Op::First, [pair]) => Ok(pair.parts()[0].clone()),
        (Op::Second, [pair]) => Ok(pair.parts()[1].clone()),
        (Op::Coordinate, [point, position]) => nth(point.parts(), position),
        (Op::Product, _) => Value::independent(operands),
        (Op::Mass, [distribution, point]) => distribution.mass(point).map(Value::Number),
        (Op::RelativeEntropy, [q, prior]) => q.relative_entropy(prior).map(Value::Number),
        (Op::Member | Op::Uniform, [number @ .., first, last]) => {
            let points: Vec<_> = integers(first.number().integer()?, last.number().integer()?).collect();
            let share = Real::ratio(1, points.len() as i64);
            match number {
                [number] => nth(&points, &Value::Number(number.number() - first.number() + Real::ONE)),
                _ => Value::weighted(points.into_iter().map(|point| (point, share))),
            }
        }
        (Op::Real | Op::Datum, [.., value]) => Ok(value.clone()),
        (Op::Normal, [mean, sd]) => {
            require(Real::ZERO.below(sd.number())).map(|()| Value::Normal(mean.number(), sd.number()))
        }
        _ => functions::apply(op, &operands.iter().map(Value::number).collect::<Vec<_>>()).map(Value::Number),
    }
}
