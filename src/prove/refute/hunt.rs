//! Looking for values at which a statement fails. Floats find the neighbourhood, and intervals the point.

use crate::kernel::{Encloser, Op, Sort, Term};
use crate::meter::{self, Task};
use crate::number::{Direction, Interval, Rational};
use crate::prove::context::Point;
use crate::prove::numeric::{Dice, FloatProgram, Sampler};

const SAMPLES: usize = 200;

const DESCENTS: usize = 6;

const ROUGH_STEPS: usize = 1_500;

const FINE_STEPS: usize = 500;

/// An inequality that the statement asserts.
pub struct Demand {
    pub low: Term,
    pub high: Term,
    is_strict: bool,
    formulas: [FloatProgram; 2],
}

pub fn demands(statement: &Term) -> Vec<Demand> {
    let demand = |low: &Term, high: &Term, is_strict| Demand {
        low: low.clone(),
        high: high.clone(),
        is_strict,
        formulas: [low, high].map(FloatProgram::of),
    };
    match statement.as_op() {
        Some((Op::And, parts)) => parts.iter().flat_map(demands).collect(),
        Some((op @ (Op::AtMost | Op::Less), [a, b])) => vec![demand(a, b, op == Op::Less)],
        Some((Op::Equal, [a, b])) if *a.sort() == Sort::Number && a != b => {
            vec![demand(a, b, false), demand(b, a, false)]
        }
        _ => Vec::new(),
    }
}

pub struct Hunt {
    pub variables: Vec<Term>,
    pub guards: Vec<Term>,
    pub demands: Vec<Demand>,
    pub sampler: Sampler,
    pub dice: Dice,
}

impl Hunt {
    fn put(&self, term: &Term, values: &[Term]) -> Term {
        meter::charge(Task::Nodes(term.size() + values.len() as u32));
        term.replace(&self.variables.iter().cloned().zip(values.iter().cloned()).collect::<Vec<_>>())
    }

    /// The sign of `high - low`, if it can be told.
    fn sign(&self, low: &Term, high: &Term, values: &[Term]) -> Option<std::cmp::Ordering> {
        let gap = self.put(&(high - low), values);
        if let Some(value) = gap.as_number() {
            return Some(value.cmp(&Rational::ZERO));
        }
        let mut ranges = [128, 512, 4_096].into_iter().map_while(|precision| Encloser::new(precision).enclose(&gap));
        ranges.find_map(|range| {
            (range.is_positive() || range.is_negative()).then(|| range.is_positive().cmp(&range.is_negative()))
        })
    }

    pub fn is_allowed(&self, values: &[Term]) -> bool {
        !meter::has_run_out() && self.guards.iter().all(|guard| self.may_hold(guard, values))
    }

    fn may_hold(&self, guard: &Term, values: &[Term]) -> bool {
        match guard.as_op() {
            Some((Op::Or, cases)) => cases.iter().any(|case| self.may_hold(case, values)),
            Some((Op::Integer, [term])) => self.put(term, values).as_number().is_none_or(Rational::is_integer),
            _ => demands(guard).iter().all(|demand| {
                self.sign(&demand.low, &demand.high, values)
                    .is_none_or(|sign| sign.is_gt() || sign.is_eq() && !demand.is_strict)
            }),
        }
    }

    pub fn fails(&self, values: &[Term]) -> bool {
        let breaks = |demand: &Demand| {
            self.sign(&demand.low, &demand.high, values)
                .is_some_and(|sign| sign.is_lt() || sign.is_eq() && demand.is_strict)
        };
        self.is_allowed(values) && self.demands.iter().any(breaks)
    }

    /// Intervals cannot see that a strict inequality fails by a tie, nor anything of `!=`.
    pub fn may_tie(&self, values: &[Term]) -> bool {
        let is_tie = |demand: &Demand| {
            Encloser::new(128)
                .enclose(&self.put(&(&demand.high - &demand.low), values))
                .is_some_and(|gap| !gap.is_positive())
        };
        self.demands.is_empty() || self.demands.iter().any(|demand| demand.is_strict && is_tie(demand))
    }

    pub fn confirm(&self, point: &[(Term, f64)]) -> Option<Vec<Term>> {
        self.exact(point).filter(|values| self.fails(values))
    }

    fn exact(&self, point: &[(Term, f64)]) -> Option<Vec<Term>> {
        let value =
            |variable: &Term| Some(Rational::from_f64(point.iter().find(|(placed, _)| placed == variable)?.1)?.into());
        self.variables.iter().map(value).collect()
    }

    /// The least gap relative to the size of its sides. Rounding errors count against it.
    fn rough_score(&self, point: &[(Term, f64)]) -> f64 {
        let score = |demand: &Demand| {
            let [low, high] = demand.formulas.each_ref().map(|formula| formula.at(point));
            (high.value - low.value + 4.0 * (low.error + high.error) + 1e-290)
                / (low.value.abs() + high.value.abs() + 1e-290)
        };
        self.demands.iter().map(score).fold(f64::INFINITY, f64::min)
    }

    fn fine_score(&self, point: &[(Term, f64)]) -> f64 {
        let mut encloser = Encloser::new(256);
        for (leaf, value) in point {
            let value = Rational::from_f64(*value);
            encloser.narrow(leaf, value.as_ref(), value.as_ref());
        }
        let mut score = |demand: &Demand| {
            let (low, high): (Interval, Interval) =
                encloser.enclose(&demand.low).zip(encloser.enclose(&demand.high))?;
            Some(high.sub(&low).div(&low.abs().add(&high.abs()))?.upper_f64())
        };
        self.demands.iter().filter_map(&mut score).fold(f64::INFINITY, f64::min)
    }

    fn samples(&mut self) -> Vec<Point> {
        (0..SAMPLES).filter_map(|round| self.sampler.draw(&mut self.dice, [2.0, 2.0, 8.0, 150.0][round % 4])).collect()
    }

    pub fn by_sampling(&mut self) -> Option<Vec<Term>> {
        self.samples()
            .iter()
            .filter(|point| self.rough_score(point) < 0.0)
            .take(4)
            .find_map(|point| self.confirm(point))
    }

    /// Steps of every small size away from each corner at which the sides touch, or are undefined.
    pub fn near(&self, corners: &[Vec<Term>]) -> Option<Vec<Term>> {
        let is_touching = |values: &&Vec<Term>| {
            let point: Point = self
                .variables
                .iter()
                .cloned()
                .zip(values.iter().map(|value| FloatProgram::of(value).at(&[]).value))
                .collect();
            let is_clear =
                |demand: &Demand| FloatProgram::of(&(&demand.high - &demand.low)).at(&point).is_surely_positive();
            point.iter().all(|(_, value)| value.abs() < 1e30) && !self.demands.iter().all(is_clear)
        };
        let touching: Vec<_> = corners.iter().filter(is_touching).take(16).collect();
        let moves = [3, 6, 10, 15, 25].into_iter().flat_map(|k| [1, -1].map(|sign| Term::from(10).pow(-k) * sign));
        moves.flat_map(|step| (0..self.variables.len()).map(move |at| (at, step.clone()))).find_map(|(at, step)| {
            touching.iter().find_map(|values| {
                let mut moved = values.to_vec();
                moved[at] = &moved[at] + &step;
                self.fails(&moved).then_some(moved)
            })
        })
    }

    pub fn by_descent(&mut self) -> Option<Vec<Term>> {
        let mut starts: Vec<(f64, Point)> =
            self.samples().into_iter().step_by(2).map(|point| (self.rough_score(&point), point)).collect();
        starts.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut ends: Vec<_> = starts
            .into_iter()
            .step_by(3)
            .take(DESCENTS)
            .map(|(_, point)| self.descend(point, ROUGH_STEPS, Hunt::rough_score))
            .collect();
        ends.sort_by(|a, b| a.0.total_cmp(&b.0));
        ends.retain(|(score, _)| *score < 1e-2);
        ends.into_iter().take(2).find_map(|(_, point)| {
            self.confirm(&point).or_else(|| {
                let (_, point) = self.descend(point, FINE_STEPS, Hunt::fine_score);
                self.confirm(&point)
            })
        })
    }

    /// Random steps of all sizes, kept when they lower the score. A step that helps is tried again, doubled.
    fn descend(&mut self, mut point: Point, steps: usize, score: fn(&Hunt, &[(Term, f64)]) -> f64) -> (f64, Point) {
        let (mut best, mut momentum) = (score(self, &point), None::<Vec<f64>>);
        for _ in 0..steps {
            let step = momentum.take().unwrap_or_else(|| self.random_step(&point));
            let next: Point =
                point.iter().zip(&step).map(|((leaf, value), step)| (leaf.clone(), value + step)).collect();
            let next_score = if self.sampler.admits_all(&next) { score(self, &next) } else { f64::INFINITY };
            if next_score < best {
                (best, point, momentum) = (next_score, next, Some(step.iter().map(|step| step * 2.0).collect()));
            }
            if best < 0.0 {
                break;
            }
        }
        (best, point)
    }

    fn random_step(&mut self, point: &[(Term, f64)]) -> Vec<f64> {
        let dice = &mut self.dice;
        let mut pick = || (dice.unit() * point.len() as f64) as usize;
        let (chosen, other) = (pick(), pick());
        let (kind, size) = (dice.unit(), dice.magnitude(-7.0, 0.3) * if dice.unit() < 0.5 { 1.0 } else { -1.0 });
        let step = |(at, (_, value)): (usize, &(Term, f64))| match kind {
            ..0.55 => {
                if at == chosen {
                    size * value
                } else {
                    0.0
                }
            }
            ..0.7 => {
                if at == chosen {
                    (point[other].1 - value) * dice.unit()
                } else {
                    0.0
                }
            }
            ..0.85 => {
                if at == chosen || at == other {
                    size * point[chosen].1
                } else {
                    0.0
                }
            }
            _ => size * value * (dice.unit() - 0.5),
        };
        point.iter().enumerate().map(step).collect()
    }

    /// Rounds each value to as few digits as keep the failure.
    pub fn shortened(&self, mut values: Vec<Term>) -> Vec<Term> {
        for at in (0..values.len()).cycle().take(2 * values.len()) {
            // An extreme value may have been found where a milder one fails too.
            let exponent = values[at]
                .as_number()
                .filter(|value| !value.is_zero())
                .map_or(0, |value| -value.places_for_significant(1));
            let sign = if values[at].as_number().is_some_and(Rational::is_negative) { -1 } else { 1 };
            let milder = (0..exponent.abs().min(400))
                .filter(|_| exponent.abs() > 3)
                .map(|k| Term::from(10).pow(k * exponent.signum()) * sign);
            let mut trials = milder.map(|milder| [&values[..at], &[milder], &values[at + 1..]].concat());
            values = trials.find(|trial| self.fails(trial)).unwrap_or_else(|| values.clone());
            let Some(value) =
                values[at].as_number().cloned().or_else(|| Encloser::new(128).enclose(&values[at])?.lower())
            else {
                continue;
            };
            let rounded = |digits| {
                [Direction::Down, Direction::Up]
                    .map(|way| value.round_to_places(value.places_for_significant(digits), way))
            };
            let shorter = (1..=30)
                .flat_map(rounded)
                .flatten()
                .take_while(|rounded| rounded.bits() <= value.bits().max(12) + 8 || *rounded != value);
            let mut trials = shorter.map(|rounded| [&values[..at], &[rounded.into()], &values[at + 1..]].concat());
            if value.bits() > 12 || values[at].as_number().is_none() {
                values = trials.find(|trial| self.fails(trial)).unwrap_or_else(|| values.clone());
            }
        }
        values
    }
}
