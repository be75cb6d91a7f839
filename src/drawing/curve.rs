//! A bound as a function of one of its temperatures.

use super::estimate::Estimate;
use super::temperature::Temperature;
use crate::kernel::{Op, Term};
use crate::number::Rational;

/// How many powers of ten the first, coarse pass looks to either side of the chosen value.
const REACH: f64 = 4.0;
/// How many powers of ten the curve shows beyond the chosen and the best value.
const MARGIN: f64 = 1.5;
const STEPS: u32 = 160;

#[derive(Debug)]
pub struct Curve {
    pub theorem: String,
    pub name: String,
    /// Whether the theorem needs the value to be settled before the sample.
    pub is_fixed: bool,
    /// Each point is a temperature, which is positive, and the bound at it.
    pub points: Vec<(f64, f64)>,
    pub chosen: (f64, f64),
    pub best: (f64, f64),
}

impl Curve {
    pub(super) fn of(estimate: &Estimate, temperature: &Temperature, chosen: f64, is_upper: bool) -> Option<Curve> {
        if chosen <= 0.0 || !chosen.is_normal() {
            return None;
        }
        let chosen = (chosen, estimate.value.to_f64());
        let badness = |point: &(f64, f64)| if is_upper { point.1 } else { -point.1 };
        let best_of = |points: &[(f64, f64)]| {
            points
                .iter()
                .copied()
                .fold(chosen, |best, point| if badness(&point) < badness(&best) { point } else { best })
        };
        let sweep = |from: f64, to: f64| -> Vec<_> {
            let at = |step| libm::exp10(from + (to - from) * f64::from(step) / f64::from(STEPS));
            (0..=STEPS).filter_map(|step| Some((at(step), bound_at(estimate, temperature, at(step))?))).collect()
        };
        let centre = libm::log10(chosen.0);
        let coarse = sweep(centre - REACH, centre + REACH);
        let best = best_of(&coarse);
        // The curve is cut where it has left both the best and the chosen value well behind.
        let ceiling = badness(&best) + (1.6 * (badness(&chosen) - badness(&best))).max(0.6 * best.1.abs());
        let (other, stride) = (libm::log10(best.0), 2.0 * REACH / f64::from(STEPS));
        let shown = coarse.iter().filter(|point| badness(point) <= ceiling).map(|point| libm::log10(point.0));
        let (from, to) = shown.fold((centre, centre), |(from, to), at| (at.min(from), at.max(to)));
        let (from, to) = (from.max(centre.min(other) - MARGIN), to.min(centre.max(other) + MARGIN));
        let mut points = sweep(from - stride, to + stride);
        points.retain(|point| badness(point) <= ceiling);
        points.push(chosen);
        points.sort_by(|a, b| a.0.total_cmp(&b.0));
        (points.len() > 2).then(|| Curve {
            theorem: temperature.theorem.clone(),
            name: temperature.variable.name().to_owned(),
            is_fixed: temperature.is_fixed,
            chosen,
            best: best_of(&points),
            points,
        })
    }
}

/// `None` outside the temperature's range.
fn bound_at(estimate: &Estimate, temperature: &Temperature, value: f64) -> Option<f64> {
    let change = [(Term::from(&temperature.variable), Term::from(Rational::from_f64(value)?))];
    let holder = estimate.holder_of(temperature)?;
    for condition in &temperature.range {
        let (relation, [small, large]) = condition.as_op()? else { return None };
        let gap = holder.value_of(&(large - small), &change)?;
        if gap.is_negative() || gap.is_zero() && relation != Op::AtMost {
            return None;
        }
    }
    Some(estimate.value_of(&estimate.term, &change)?.to_f64()).filter(|bound| bound.is_finite())
}
