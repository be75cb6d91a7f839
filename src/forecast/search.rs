//! Which values are tried: a range to show, the best one, and the least size that is enough.

use super::trial::{Bench, Trial};
use crate::diagnostic::Diagnostic;
use crate::number::{Direction, Rational};

/// The round numbers that are shown on each side of the typed one, and how many more are tried for a better bound.
const SHOWN_STEPS: usize = 4;
const MAX_STEPS: usize = 30;
const BEST_DIGITS: u32 = 3;
const ZOOMS: usize = 5;
const PARTS_OF_ZOOM: i64 = 6;
/// How closely a trial tells a change in the bound.
const RESOLUTION: f64 = 2e-9;
const MAX_SIZE: i64 = 1_000_000_000;
/// The most that the sizes which fit an exact rate may be apart.
const MAX_SPACING: i64 = 10_000;
/// Where whole counts make the bound jump, so many failing sizes in a row end the look below one that passes.
const PATIENCE: usize = 1_000;

pub struct Forecast {
    pub certificate: String,
    pub conclusion: String,
    /// The observations whose value changes with the number.
    pub moving: Vec<String>,
    pub typed: Rational,
    /// Each value, with whether the conclusion is certified as it is written, if it has no `?`.
    pub rows: Vec<(Rational, Trial, Option<bool>)>,
    pub best: Option<Best>,
    /// For `n` alone.
    pub least: Option<Least>,
}

pub enum Best {
    At(Rational, Box<Trial>),
    /// The bound improves as far as was tried, toward larger values or toward smaller ones.
    Beyond {
        is_larger: bool,
    },
    /// The number does not change the bound.
    Any,
}

pub enum Least {
    /// With `jumps`, some larger sizes may fail again. Only multiples of `spacing` fit the observations.
    Size {
        size: i64,
        spacing: i64,
        jumps: bool,
    },
    NoneUpTo(i64),
    NoTarget,
}

/// 1, 2 and 5 times the powers of ten, from beyond a positive value.
fn round_numbers(start: &Rational, is_rising: bool) -> impl Iterator<Item = Rational> + use<> {
    let (start, first) = (start.clone(), -3 * start.places_for_significant(1) + if is_rising { 0 } else { 2 });
    let steps = (0..).map(move |step: i64| if is_rising { first + step } else { first - step });
    let values =
        steps.map_while(|at| Rational::from_decimal(["1", "2", "5"][at.rem_euclid(3) as usize], at.div_euclid(3)));
    values.filter(move |value| if is_rising { *value > start } else { *value < start })
}

impl Forecast {
    pub fn of(bench: &mut Bench, name: &str) -> Result<Forecast, Diagnostic> {
        let typed = bench.subject.typed.clone();
        let is_whole = typed.is_integer() && bench.trial(&(&typed + Rational::HALF)).bound.is_none();
        let centre = if typed.is_zero() { Rational::ONE } else { typed.clone() };
        let outward = |is_rising| {
            round_numbers(&centre, is_rising).take(MAX_STEPS).take_while(move |it| !is_whole || it.is_integer())
        };
        let mut values: Vec<_> = [false, true].into_iter().flat_map(|side| outward(side).take(SHOWN_STEPS)).collect();
        values.extend([typed.clone(), centre.clone()]);
        values.sort();
        values.dedup();
        let has_target = bench.subject.has_target;
        let row =
            |value: Rational| (value.clone(), bench.trial(&value), has_target.then(|| bench.is_certified(&value)));
        let rows: Vec<_> = values.into_iter().map(row).collect();
        if let Some(failure) = bench.trial(&typed).failure.filter(|_| rows.iter().all(|(_, it, _)| it.bound.is_none()))
            && (failure.code.is_some() || name != "n")
        {
            return Err(failure);
        }
        Ok(Forecast {
            certificate: bench.subject.name.clone(),
            conclusion: bench.on_one_line(bench.subject.conclusion),
            moving: bench.subject.moving.iter().map(|span| bench.on_one_line(*span)).collect(),
            best: best(
                bench,
                is_whole,
                [false, true].map(|side| outward(side).skip(SHOWN_STEPS).filter(|_| name != "n").collect()),
            ),
            least: (name == "n").then(|| if has_target { least(bench, &typed) } else { Least::NoTarget }),
            typed,
            rows,
        })
    }
}

/// The best value so far, between its neighbours.
fn leader(bench: &Bench) -> Option<[Option<Rational>; 3]> {
    let scored = bench.trials.iter().filter_map(|(value, trial)| Some((value, trial.looseness?)));
    let (best, _) = scored.min_by(|a, b| a.1.total_cmp(&b.1))?;
    let (below, mut above) = (bench.trials.range(..best).next_back(), bench.trials.range(best..));
    Some([below.map(|it| it.0.clone()), Some(best.clone()), above.nth(1).map(|it| it.0.clone())])
}

fn best(bench: &mut Bench, is_whole: bool, further: [Vec<Rational>; 2]) -> Option<Best> {
    let mut found = bench.trials.values().filter_map(|trial| trial.looseness);
    let first = found.next()?;
    if found.clone().next().is_some() && found.all(|looseness| looseness == first) {
        return Some(Best::Any);
    }
    for (side, values) in further.into_iter().enumerate() {
        let mut values = values.into_iter().filter(|value| *value <= MAX_SIZE.into());
        while leader(bench)?[2 * side].is_none() {
            match values.next() {
                Some(value) => _ = bench.trial(&value),
                None if side == 0 && is_whole => break,
                None => return Some(Best::Beyond { is_larger: side == 1 }),
            }
        }
    }
    for _ in 0..ZOOMS {
        let [low, centre, high] = leader(bench)?;
        let (low, high) = (low.or(centre)?, high?);
        for part in 1..PARTS_OF_ZOOM {
            let value = &low + (&high - &low) * Rational::ratio(part, PARTS_OF_ZOOM)?;
            let places = value.places_for_significant(BEST_DIGITS).min(if is_whole { 0 } else { i64::MAX });
            bench.trial(&value.round_to_places(places, Direction::Up)?);
        }
    }
    let [_, value, _] = leader(bench)?;
    value.map(|value| Best::At(value.clone(), bench.trial(&value).into()))
}

fn least(bench: &mut Bench, typed: &Rational) -> Least {
    let sizes = [typed.clone()].into_iter().chain(round_numbers(&typed.clone().max(Rational::ONE), true));
    let mut sizes = sizes.map_while(|size| size.to_i64()).take_while(|size| *size <= MAX_SIZE);
    let Some(enough) = sizes.find(|size| bench.is_certified(&(*size).into())) else { return Least::NoneUpTo(MAX_SIZE) };
    let mut divisors = (1..=enough.min(MAX_SPACING)).filter(|spacing| enough % spacing == 0);
    let spacing = divisors.find(|spacing| bench.is_possible(&(enough + spacing).into())).unwrap_or(enough);
    let (mut failing, mut passing) = (0, enough / spacing);
    while passing - failing > 1 {
        let middle = failing.midpoint(passing);
        *if bench.is_certified(&(middle * spacing).into()) { &mut passing } else { &mut failing } = middle;
    }
    let jumps = has_jumps(bench, passing, spacing);
    while let Some(lower) =
        (1..passing).rev().take(if jumps { PATIENCE } else { 0 }).find(|it| bench.is_certified(&(it * spacing).into()))
    {
        passing = lower;
    }
    Least::Size { size: passing * spacing, spacing, jumps }
}

/// Between its jumps such a bound falls at another rate than it does in the long run.
fn has_jumps(bench: &mut Bench, at: i64, spacing: i64) -> bool {
    let mut slope = |steps: i64| {
        let [before, after] = [at - steps, at + steps].map(|it| bench.trial(&(it * spacing).into()).looseness);
        Some((after? - before?) / steps as f64)
    };
    slope(1).zip(slope(2 + at / 8)).is_none_or(|(near, far)| (near - far).abs() > 0.05 * far.abs() + RESOLUTION)
}
