//! Looking for values at which a statement fails. Floats find the neighbourhood, and intervals the point.

use super::Prover;
use super::boxes::middle;
use super::estimate::{Dice, Formula, Point};
use super::model::Sampler;
use super::shape::{sorted, subterms};
use crate::kernel::{Encloser, Op, Sort, Term, Variable};
use crate::meter::{self, Task};
use crate::number::{Direction, Interval, Rational};

const SAMPLES: usize = 200;
const MAX_CORNERS: usize = 256;
const DESCENTS: usize = 6;
const ROUGH_STEPS: usize = 1_500;
const FINE_STEPS: usize = 500;

/// An inequality that the statement asserts.
struct Demand {
    low: Term,
    high: Term,
    is_strict: bool,
    formulas: [Formula; 2],
}

fn demands(statement: &Term) -> Vec<Demand> {
    let demand = |low: &Term, high: &Term, is_strict| Demand {
        low: low.clone(),
        high: high.clone(),
        is_strict,
        formulas: [low, high].map(Formula::of),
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

struct Hunt {
    variables: Vec<Term>,
    guards: Vec<Term>,
    demands: Vec<Demand>,
    sampler: Sampler,
    dice: Dice,
}

impl Prover {
    /// Values for the opened variables at which the body seems to fail. Unless `is_thorough`, it surely does.
    pub fn witnesses(&mut self, body: &Term, variables: &[Variable], is_thorough: bool) -> Vec<Vec<Term>> {
        // An allowance of its own, so that looking for a witness takes nothing from the proof.
        let allowance = if meter::has_run_out() { 0 } else { meter::ITEM_ALLOWANCE / 4 * self.work.effort() };
        meter::with_allowance(allowance, || self.hunt(body, variables, is_thorough))
    }

    fn hunt(&mut self, body: &Term, variables: &[Variable], is_thorough: bool) -> Vec<Vec<Term>> {
        if let ([index], true) = (variables, body.has_entries()) {
            return self.failing_indices(body, index).into_iter().map(|k| vec![k.into()]).collect();
        }
        let variables: Vec<Term> = variables.iter().map(Term::from).collect();
        let (mut guards, sampler): (Vec<Term>, _) = (self.scope().known.guards.clone(), self.sampler(&variables).1());
        guards.retain(|guard| variables.iter().any(|variable| super::shape::contains(guard, variable)));
        let mut hunt = Hunt { variables, guards, demands: demands(body), sampler, dice: Dice(7) };
        let marks: Vec<Vec<Term>> =
            hunt.variables.clone().iter().map(|variable| self.landmarks(variable, body, is_thorough)).collect();
        let corners = grid(&marks);
        let is_numeric =
            hunt.variables.iter().all(|variable| *variable.sort() == Sort::Number) && !hunt.variables.is_empty();
        if !is_numeric
            || body.variables().len() > hunt.variables.iter().filter(|own| super::shape::contains(body, own)).count()
        {
            return corners.into_iter().filter(|values| is_thorough && hunt.is_allowed(values)).collect();
        }
        let mut found = corners.iter().find(|values| hunt.fails(values)).cloned().or_else(|| hunt.by_sampling());
        if is_thorough && found.is_none() {
            // Branch and bound finds a narrow spike that sampling misses.
            let stuck = hunt.demands.iter().find_map(|own| {
                self.stage(20_000, |prover| prover.by_boxes(&own.low.at_most(&own.high), 400)).err()?
            });
            let stuck = stuck.map(|sides| {
                sides.iter().map(|(leaf, low, high)| (leaf.clone(), middle(*low, *high))).collect::<Point>()
            });
            found = stuck
                .and_then(|point| hunt.confirm(&point))
                .or_else(|| hunt.near(&corners))
                .or_else(|| hunt.by_descent());
        }
        let ties = corners.into_iter().filter(|values| is_thorough && hunt.is_allowed(values) && hunt.may_tie(values));
        found.map(|values| hunt.shortened(values)).into_iter().chain(ties).collect()
    }

    /// The ends of a variable's range and simple numbers; to be thorough, the statement's literals and huge numbers.
    fn landmarks(&mut self, variable: &Term, body: &Term, is_thorough: bool) -> Vec<Term> {
        if let Some(space) = variable.sort().space() {
            return if space.is_listed() {
                Term::points(space)
            } else {
                self.gather(|scope| &scope.points)
                    .into_iter()
                    .filter(|own| own.sort() == variable.sort() && own != variable)
                    .collect()
            };
        }
        let mut marks = self.ends(variable).concat();
        marks.retain(|end| !end.has_variables());
        marks.push(0.into());
        if is_thorough && !meter::has_run_out() {
            // About what the slope below takes.
            meter::charge(Task::Nodes(body.size().saturating_mul(50)));
            let ends = marks.iter().take(2).cloned().collect::<Vec<_>>();
            marks.extend([Term::join(Op::Add, ends) / 2, 1.into(), (-1).into(), Rational::HALF.into(), 2.into()]);
            let curves =
                demands(body).into_iter().filter_map(|own| super::slide::Curve::new(&(own.high - own.low), variable));
            let stationary: Vec<Term> = curves
                .filter(|own| own.slope.variables().len() == 1)
                .flat_map(|own| self.stationary_anchors(&own))
                .collect();
            marks.extend(stationary);
            marks.extend(subterms(body, |part| part.as_number().is_some()).into_iter().take(12));
            marks.extend(
                [10, 100, 1_000, 10_000]
                    .into_iter()
                    .flat_map(|k| [k, -k])
                    .flat_map(|k| [Term::from(10).pow(k), -&Term::from(10).pow(k)]),
            );
        }
        let range = self.interval(variable, 64);
        let is_inside = |mark: &Term| {
            Encloser::new(64)
                .enclose(mark)
                .zip(range.as_ref())
                .is_none_or(|(own, range)| own.intersect(range).is_some())
        };
        let mut marks = sorted(marks.into_iter().filter(is_inside).collect());
        marks.sort_by_key(|mark| mark.as_number().map_or(64, Rational::bits));
        marks
    }
}

/// Combinations of one mark for each variable, those of early marks first.
fn grid(marks: &[Vec<Term>]) -> Vec<Vec<Term>> {
    let mut rows: Vec<(usize, Vec<Term>)> = vec![(0, Vec::new())];
    for own in marks {
        let extend = |(rank, row): &(usize, Vec<Term>)| {
            own.iter()
                .enumerate()
                .map(|(at, mark)| (rank + at, [row.clone(), vec![mark.clone()]].concat()))
                .collect::<Vec<_>>()
        };
        rows = rows.iter().flat_map(extend).collect();
        rows.sort_by_key(|(rank, _)| *rank);
        rows.truncate(MAX_CORNERS);
    }
    rows.into_iter().map(|(_, row)| row).collect()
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

    fn is_allowed(&self, values: &[Term]) -> bool {
        !meter::has_run_out() && self.guards.iter().all(|guard| self.may_hold(guard, values))
    }

    fn may_hold(&self, guard: &Term, values: &[Term]) -> bool {
        match guard.as_op() {
            Some((Op::Or, cases)) => cases.iter().any(|case| self.may_hold(case, values)),
            Some((Op::Integer, [term])) => self.put(term, values).as_number().is_none_or(Rational::is_integer),
            _ => demands(guard).iter().all(|own| {
                self.sign(&own.low, &own.high, values).is_none_or(|sign| sign.is_gt() || sign.is_eq() && !own.is_strict)
            }),
        }
    }

    fn fails(&self, values: &[Term]) -> bool {
        let breaks = |own: &Demand| {
            self.sign(&own.low, &own.high, values).is_some_and(|sign| sign.is_lt() || sign.is_eq() && own.is_strict)
        };
        self.is_allowed(values) && self.demands.iter().any(breaks)
    }

    /// Intervals cannot see that a strict inequality fails by a tie, nor anything of `!=`.
    fn may_tie(&self, values: &[Term]) -> bool {
        let is_tie = |own: &Demand| {
            Encloser::new(128).enclose(&self.put(&(&own.high - &own.low), values)).is_some_and(|gap| !gap.is_positive())
        };
        self.demands.is_empty() || self.demands.iter().any(|own| own.is_strict && is_tie(own))
    }

    fn confirm(&self, point: &[(Term, f64)]) -> Option<Vec<Term>> {
        self.exact(point).filter(|values| self.fails(values))
    }

    fn exact(&self, point: &[(Term, f64)]) -> Option<Vec<Term>> {
        let value =
            |variable: &Term| Some(Rational::from_f64(point.iter().find(|(own, _)| own == variable)?.1)?.into());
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

    fn by_sampling(&mut self) -> Option<Vec<Term>> {
        self.samples()
            .iter()
            .filter(|point| self.rough_score(point) < 0.0)
            .take(4)
            .find_map(|point| self.confirm(point))
    }

    /// Steps of every small size away from each corner at which the sides touch, or are undefined.
    fn near(&self, corners: &[Vec<Term>]) -> Option<Vec<Term>> {
        let is_touching = |values: &&Vec<Term>| {
            let point: Point = self
                .variables
                .iter()
                .cloned()
                .zip(values.iter().map(|value| Formula::of(value).at(&[]).value))
                .collect();
            let is_clear = |own: &Demand| Formula::of(&(&own.high - &own.low)).at(&point).is_surely_positive();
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

    fn by_descent(&mut self) -> Option<Vec<Term>> {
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
            let own = if self.sampler.admits_all(&next) { score(self, &next) } else { f64::INFINITY };
            if own < best {
                (best, point, momentum) = (own, next, Some(step.iter().map(|step| step * 2.0).collect()));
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
    fn shortened(&self, mut values: Vec<Term>) -> Vec<Term> {
        for at in (0..values.len()).cycle().take(2 * values.len()) {
            // An extreme value may have been found where a milder one fails too.
            let exponent =
                values[at].as_number().filter(|own| !own.is_zero()).map_or(0, |own| -own.places_for_significant(1));
            let sign = if values[at].as_number().is_some_and(Rational::is_negative) { -1 } else { 1 };
            let milder = (0..exponent.abs().min(400))
                .filter(|_| exponent.abs() > 3)
                .map(|k| Term::from(10).pow(k * exponent.signum()) * sign);
            let mut trials = milder.map(|own| [&values[..at], &[own], &values[at + 1..]].concat());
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
                .take_while(|own| own.bits() <= value.bits().max(12) + 8 || *own != value);
            let mut trials = shorter.map(|own| [&values[..at], &[own.into()], &values[at + 1..]].concat());
            if value.bits() > 12 || values[at].as_number().is_none() {
                values = trials.find(|trial| self.fails(trial)).unwrap_or_else(|| values.clone());
            }
        }
        values
    }
}
