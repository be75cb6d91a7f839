//! A finite model: a size for each space, a meaning for each variable, and a law for each sample.

use std::collections::BTreeMap;
use std::rc::Rc;

use surebound::kernel::{Head, Sort, Space, Term, Variable};

use super::Missing::{Undefined, Unsure};
use super::term::integers;
use super::{Outcome, Real, Value, countable, tuples};
use crate::random::Random;

/// The edges of domains come often. So do chances near 1, where a bound has little slack.
#[rustfmt::skip]
pub const NUMBERS: &[(i64, i64)] = &[
    (0, 1), (0, 1), (1, 1), (1, 1), (2, 1), (2, 1), (3, 1), (4, 1), (-1, 1), (-1, 1), (-2, 1), (1, 2), (1, 2), (-1, 2),
    (3, 2), (1, 3), (1, 4), (3, 4), (1, 10), (9, 10), (99, 100),
];

/// A function takes all its values from one of these, so that it often meets a condition on its range.
const RANGES: &[&[(i64, i64)]] = &[
    &[(0, 1), (1, 1)],
    &[(0, 1), (1, 1), (1, 2), (1, 4), (9, 10)],
    &[(-1, 1), (0, 1), (1, 1)],
    &[(0, 1), (1, 1), (2, 1), (3, 1)],
    &[(-4, 1), (-1, 1), (-1, 10), (0, 1), (1, 2)],
    NUMBERS,
];

const WEIGHTS: &[i64] = &[0, 0, 1, 1, 1, 2, 3, 5, 9, 30];

#[derive(Clone)]
pub struct Model {
    /// Settles the size of each space whose points are not listed.
    seed: u64,
    /// Whether most distributions on the reals have infinitely many atoms.
    is_countable: bool,
    values: BTreeMap<Variable, Value>,
    /// A function's value is a hash of this number and its arguments.
    functions: BTreeMap<Variable, u64>,
    pub laws: BTreeMap<Variable, Value>,
    /// The samples whose laws depend on their own draws. Of those, `laws` tells only the size.
    pub adapted: BTreeMap<Variable, Term>,
}

impl Model {
    pub fn new(variables: &[Variable], random: &mut Random) -> Model {
        Model::drawn(false, variables, random)
    }

    pub fn countable(variables: &[Variable], random: &mut Random) -> Model {
        Model::drawn(true, variables, random)
    }

    fn drawn(is_countable: bool, variables: &[Variable], random: &mut Random) -> Model {
        let (values, functions, laws, adapted) = Default::default();
        let mut model = Model { seed: random.word(), is_countable, values, functions, laws, adapted };
        variables.iter().for_each(|variable| model.redraw(variable, random));
        model
    }

    pub fn redraw(&mut self, variable: &Variable, random: &mut Random) {
        if !variable.parameters().is_empty() || !variable.runs_at(&[]).is_empty() {
            self.functions.insert(variable.clone(), random.word());
            return;
        }
        if let (true, Sort::Sample(space)) = (variable.is_drawn(), variable.sort()) {
            self.laws.insert(variable.clone(), self.arbitrary(&Sort::SampleDistribution(space.clone()), random));
        }
        self.set(variable, self.arbitrary(variable.sort(), random));
    }

    pub fn set(&mut self, variable: &Variable, value: Value) {
        self.values.insert(variable.clone(), value);
    }

    pub fn is_adapted(&self, sample: &Term, law: &Term) -> bool {
        sample.as_variable().and_then(|sample| self.adapted.get(sample)) == Some(law)
    }

    pub fn has(&self, variable: &Variable) -> bool {
        self.values.contains_key(variable)
    }

    pub fn value(&self, variable: &Variable, arguments: &[Value]) -> Outcome<Value> {
        let Some(&seed) = self.functions.get(variable) else { return Ok(self.values[variable].clone()) };
        arguments.iter().all(Value::is_exact).then_some(()).ok_or(Unsure)?;
        if self.is_countable {
            let parameters = variable.parameters();
            // A hash of a number that grows would settle to no ratio.
            (!parameters.contains(&Sort::Number)).then_some(()).ok_or(Unsure)?;
            if let (Some(Sort::Point(space)), [others @ .., k]) = (parameters.last(), arguments)
                && *space == Space::reals()
            {
                return countable::sequence(k.number(), &mut Random::of((seed, others))).map(Value::Number);
            }
        }
        let mut random = Random::of((seed, arguments));
        let is_partial = !variable.is_total() && seed >> 63 == 0;
        match variable.sort() {
            _ if is_partial && random.one_in(4) => Err(Undefined),
            Sort::Number => Ok(number(RANGES[seed as usize % RANGES.len()], &mut random)),
            sort => Ok(self.arbitrary(sort, &mut random)),
        }
    }

    /// All the points of a space, or a few where `is_finite` says no.
    pub fn points(&self, space: &Space) -> Vec<Value> {
        let joint = |lists: &[Vec<Value>]| tuples(lists).into_iter().map(|parts| Value::Tuple(parts.into())).collect();
        match (space.factors(), space.as_power()) {
            (Some((a, b)), _) => joint(&[self.points(a), self.points(b)]),
            (_, Some((base, count))) => joint(&vec![self.points(base); count as usize]),
            _ if space.as_integers().is_some() => {
                space.as_integers().into_iter().flat_map(|(a, b)| integers(a, b)).collect()
            }
            _ if space.is_listed() => (0..space.points().len()).map(Value::Point).collect(),
            _ if space.is_declared() => {
                (0..Random::of((self.seed, space.name())).pick(&[1, 2, 2, 2, 2, 3, 3])).map(Value::Point).collect()
            }
            _ => [-1, 0, 1].map(|x| Value::Number(x.into())).into(),
        }
    }

    /// Whether `points` can list the space without taking long.
    pub fn is_finite(space: &Space) -> bool {
        match (space.factors(), space.as_power()) {
            (Some((a, b)), _) => Model::is_finite(a) && Model::is_finite(b),
            (_, Some((base, count))) => Model::is_finite(base) && count <= 4,
            _ => space.is_declared() || space.as_integers().is_some_and(|(first, last)| last - first < 8),
        }
    }

    /// Whether the term is free of spaces that have too many points to draw from.
    pub fn can_hold(term: &Term) -> bool {
        let is_small =
            |sort: &Sort| sort.space().is_none_or(|space| Model::is_finite(space) || *space == Space::reals());
        let bound = if let Head::Binder(_, sort, _) = term.head() { sort } else { term.sort() };
        is_small(term.sort()) && is_small(bound) && term.arguments().iter().all(Model::can_hold)
    }

    pub fn arbitrary(&self, sort: &Sort, random: &mut Random) -> Value {
        match sort {
            Sort::Number => number(NUMBERS, random),
            Sort::Point(space) => random.pick(&self.points(space)),
            Sort::Sample(space) => {
                let points = self.points(space);
                Value::Tuple((0..=random.below(4)).map(|_| random.pick(&points)).collect())
            }
            Sort::Distribution(space) if self.is_countable && *space == Space::reals() && !random.one_in(8) => {
                Value::geometric(random.pick(&[2, 2, 4]))
            }
            Sort::Distribution(space) => {
                let points = self.points(space);
                let mut weights: Vec<i64> = points.iter().map(|_| random.pick(WEIGHTS)).collect();
                let kept = random.below(points.len());
                weights[kept] = weights[kept].max(1);
                let total: i64 = weights.iter().sum();
                let masses = weights.iter().map(|weight| Real::ratio(*weight, total));
                Value::weighted(points.into_iter().zip(masses)).unwrap()
            }
            Sort::SampleDistribution(space) => {
                let population = self.arbitrary(&Sort::Distribution(space.clone()), random);
                Value::Draws(Rc::new(population), random.pick(&[1, 2, 3]))
            }
            Sort::Truth | Sort::Invalid => panic!("{sort:?} has no values"),
        }
    }
}

fn number(choices: &[(i64, i64)], random: &mut Random) -> Value {
    let (numerator, denominator) = random.pick(choices);
    Value::Number(Real::ratio(numerator, denominator))
}

impl std::fmt::Display for Model {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.values.iter().try_for_each(|(variable, value)| writeln!(out, "  {} = {value:?}", variable.name()))?;
        self.laws.iter().try_for_each(|(sample, law)| writeln!(out, "  {} ~ {law:?}", sample.name()))?;
        for function in self.functions.keys() {
            let shown = |sort: &Sort| match sort {
                Sort::Point(space) => self.points(space),
                Sort::Number => (-1..=3).map(|k| Value::Number(k.into())).collect(),
                _ => Vec::new(),
            };
            for arguments in tuples(&function.parameters().iter().map(shown).collect::<Vec<_>>()) {
                writeln!(out, "  {}{arguments:?} = {:?}", function.name(), self.value(function, &arguments))?;
            }
        }
        Ok(())
    }
}
