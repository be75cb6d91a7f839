//! The truth of a statement.

use surebound::kernel::{Binder, Family, Head, Op, Sort, Term};

use super::term::integers;
use super::{Evaluator, Missing, Model, Outcome, Real, Value, all, tuples};
use crate::random::Random;

/// `True` and `False` are sure. In this order, `and` is the least of its parts and `or` the greatest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Truth {
    False,
    Unknown,
    /// Nothing speaks against it: the sides tie to four digits or more, or each value that was tried bears it out.
    Likely,
    True,
}

use Truth::{False, Likely, True, Unknown};

/// The integers up to this size are tried one by one, and the rest as two ranges.
const INTEGERS: i64 = 12;
/// Likewise the quarters up to this size, with the ranges between them.
const REALS: i64 = 5;

impl From<Option<bool>> for Truth {
    fn from(answer: Option<bool>) -> Truth {
        answer.map_or(Unknown, |is_true| if is_true { True } else { False })
    }
}

impl Truth {
    pub fn of_all(parts: impl IntoIterator<Item = Truth>) -> Truth {
        let least = parts.into_iter().try_fold(True, |least, part| (part != False).then_some(least.min(part)));
        least.unwrap_or(False)
    }

    /// An atomic statement is false of an undefined term.
    fn atomic(outcome: Outcome<Truth>) -> Truth {
        outcome.unwrap_or_else(|missing| if missing == Missing::Undefined { False } else { Unknown })
    }
}

impl Evaluator<'_> {
    pub fn truth(&mut self, statement: &Term) -> Truth {
        match (statement.head(), statement.arguments()) {
            _ if self.spend().is_err() => Unknown,
            (Head::Op(Op::And), parts) => Truth::of_all(parts.iter().map(|part| self.truth(part))),
            (Head::Op(Op::Or), parts) => parts.iter().map(|part| self.truth(part)).max().unwrap_or(False),
            (Head::Op(Op::Implies), [condition, result]) => match self.truth(condition) {
                False => True,
                True => self.truth(result),
                Unknown | Likely => self.truth(result).max(Unknown),
            },
            (Head::Op(op), operands) => match Truth::atomic(self.relation(*op, operands)) {
                Unknown => self.series_against_number(*op, operands).unwrap_or(Unknown),
                truth => truth,
            },
            (Head::Binder(Binder::Forall, sort, _), [body]) => self.forall(sort, body),
            (Head::Binder(Binder::Almost, ..), [distribution, body]) => Truth::atomic(self.almost(distribution, body)),
            (Head::Binder(Binder::Law(family), ..), [outer @ .., body]) => {
                Truth::atomic(self.law(*family, outer, body))
            }
            _ => panic!("{statement:?} is no statement"),
        }
    }

    fn relation(&mut self, op: Op, operands: &[Term]) -> Outcome<Truth> {
        Ok(match (op, &self.values(operands)?[..]) {
            (Op::Integer, [a]) => a.number().is_integer().into(),
            (Op::Adapted, _) if self.model.is_adapted(&operands[0], &operands[1]) => True,
            (Op::Drawn | Op::Adapted, [_, law]) => self.actual_law(&operands[0])?.equals(law).into(),
            _ if operands[0] == operands[1] => Some(op != Op::Less).into(),
            (Op::Less, [a, b]) => a.number().below(b.number()).into(),
            (_, [Value::Number(a), Value::Number(b)]) => {
                match if op == Op::Equal { a.equals(*b) } else { a.at_most(*b) } {
                    None if a.is_narrow() && b.is_narrow() => Likely,
                    answer => answer.into(),
                }
            }
            (_, [a, b]) => a.equals(b).into(),
            _ => panic!("{op:?} is no relation"),
        })
    }

    /// A partial sum can refute a bound on a series. Extrapolation in `1 / count` can only make one likely.
    fn series_against_number(&mut self, op: Op, operands: &[Term]) -> Option<Truth> {
        let (Op::AtMost | Op::Less | Op::Equal, [series, other]) = (op, operands) else { return None };
        let (Head::Binder(Binder::Series, ..), [first, body]) = (series.head(), series.arguments()) else {
            return None;
        };
        let (first, other) = (self.number(first).and_then(Real::integer).ok()?, self.number(other).ok()?);
        let [shorter, longer] = [200, 400].map(|count| self.nonnegative_sum(body, integers(first, first + count - 1)));
        if other.below(longer.ok()?) == Some(true) {
            return Some(False);
        }
        let limit = 2.0 * longer.ok()?.middle() - shorter.ok()?.middle();
        let is_tie = (limit / other.middle() - 1.0).abs() < 1e-3;
        (is_tie || op != Op::Equal && limit < other.middle()).then_some(Likely)
    }

    fn at_each(&mut self, body: &Term, values: impl IntoIterator<Item = Value>) -> Truth {
        Truth::of_all(values.into_iter().map(|value| self.binding(value, |inner| inner.truth(body))))
    }

    fn forall(&mut self, sort: &Sort, body: &Term) -> Truth {
        match sort {
            Sort::Point(space) if Model::is_finite(space) => self.at_each(body, self.model.points(space)),
            Sort::Number if body.under(Op::Implies).is_some_and(|parts| asks_for_integer(&parts[0])) => {
                self.on_the_line(body, INTEGERS, 1)
            }
            Sort::Number => self.on_the_line(body, REALS, 4),
            Sort::Sample(space) if Model::is_finite(space) => {
                let points = self.model.points(space);
                let samples = (1..=3).flat_map(|size| tuples(&vec![&points; size]));
                let short = self.at_each(body, samples.map(|draws| Value::Tuple(draws.into())));
                // A guard on the size leaves nothing else to try.
                let size = body.under(Op::Implies).and_then(|parts| parts[0].under(Op::Equal));
                let size = size.filter(|sides| sides[0].under(Op::Size).is_some() && sides[1].stands_alone());
                let size = size.and_then(|sides| self.number(&sides[1]).ok()?.integer().ok());
                if size.is_some_and(|size| (1..=3).contains(&size)) { short } else { short.min(Likely) }
            }
            _ => {
                let (model, mut random) = (self.model, Random::of(0));
                self.at_each(body, (0..8).map(|_| model.arbitrary(sort, &mut random))).min(Likely)
            }
        }
    }

    /// Tries a grid, and then the ranges that it leaves out. With one step to a unit, only integers matter.
    fn on_the_line(&mut self, body: &Term, size: i64, steps: i64) -> Truth {
        let grid = -size * steps..=size * steps;
        let on_grid = self.at_each(body, grid.clone().map(|k| Value::Number(Real::ratio(k, steps))));
        if on_grid != True {
            return on_grid;
        }
        let gaps = grid.skip(1).filter(|_| steps > 1).map(|k| ((k - 1) as f64 / steps as f64, k as f64 / steps as f64));
        let ranges = [(size as f64, f64::INFINITY), (f64::NEG_INFINITY, -size as f64)].into_iter().chain(gaps);
        let mut truths = ranges.map(|(low, high)| self.at_each(body, [Value::Number(Real::Between(low, high))]));
        match truths.find(|truth| *truth != True) {
            None => True,
            Some(False) => False,
            Some(_) => Likely,
        }
    }

    fn almost(&mut self, distribution: &Term, body: &Term) -> Outcome<Truth> {
        let distribution = self.value(distribution)?;
        if let Value::Normal(..) = distribution {
            let everywhere = self.at_each(body, [Value::Number(Real::Between(f64::NEG_INFINITY, f64::INFINITY))]);
            return Ok(everywhere);
        }
        Ok(self.at_each(body, distribution.support(self.reach())?))
    }

    fn law(&mut self, family: Family, outer: &[Term], body: &Term) -> Outcome<Truth> {
        let is_the_draw = body.under(Op::Real).is_some_and(|point| matches!(point[0].head(), Head::Bound(0, _)));
        Ok(match (family, &self.values(outer)?[..]) {
            (Family::Normal, [normal @ Value::Normal(..), mean, sd]) if is_the_draw => {
                normal.equals(&Value::Normal(mean.number(), sd.number())).into()
            }
            (Family::Bernoulli, [distribution, p]) => {
                let values = all(distribution.atoms()?.iter().map(|(point, _)| self.number_at(body, point.clone())))?;
                let is_bit = |value: &Real| Truth::from(value.equals(Real::ZERO)).max(value.equals(Real::ONE).into());
                let mean = distribution.average(0, &mut |point| self.number_at(body, point))?;
                Truth::of_all(values.iter().map(is_bit)).min(mean.equals(p.number()).into())
            }
            // The other families have no atoms.
            (_, [Value::Atoms(_), ..]) => False,
            _ => Unknown,
        })
    }
}

fn asks_for_integer(guard: &Term) -> bool {
    match guard.as_op() {
        Some((Op::Integer, [index])) => matches!(index.head(), Head::Bound(0, _)),
        Some((Op::And, parts)) => parts.iter().any(asks_for_integer),
        _ => false,
    }
}
