//! Places where a function of one leaf may be least, and where to cut its range if it is not monotone from there.

use super::Prover;
use super::estimate::{Dice, Formula, Point};
use super::shape::{atoms, contains, in_powers_of, leaves, linear_in, negated, quotient, sorted};
use super::slide::Curve;
use crate::kernel::{Op, Polynomial, Term};
use crate::number::Rational;

const SURVEY_POINTS: usize = 160;

/// A short rational between two floats.
fn short(a: f64, b: f64) -> Option<Term> {
    Some(super::simplest_between(&Rational::from_f64(a)?, &Rational::from_f64(b)?).into())
}

/// Where the polynomial vanishes, if the leaf is in one power of one atom that can be inverted.
fn root(polynomial: &Polynomial, leaf: &Term) -> Option<Term> {
    let holders: Vec<Term> = atoms(polynomial).into_iter().filter(|atom| contains(atom, leaf)).collect();
    let [atom] = holders.as_slice() else { return None };
    let mut powers = in_powers_of(polynomial, atom);
    let ((exponent, slope), rest) = (powers.pop_last()?, powers.remove(&Rational::ZERO)?);
    let power = negated(&quotient(&rest, &slope).filter(|_| powers.is_empty())?).to_term();
    let value = if exponent.is_one() { power } else { power.pow(exponent.recip()?) };
    let (inner, value) = match atom.as_op() {
        _ if atom == leaf => return Some(value),
        Some((Op::Exp, [inner])) => (inner, value.log()),
        Some((Op::Log, [inner])) => (inner, value.exp()),
        _ => (atom, value),
    };
    let (slope, rest) = linear_in(inner.fraction()?.numerator(), leaf)?;
    let scaled = |part: Polynomial| Some(inner.fraction()?.with_numerator(part).to_term());
    Some((value - scaled(rest)?) / scaled(slope)?)
}

impl Prover {
    /// The lower and the upper ends that the bounds give the leaf.
    pub(super) fn ends(&mut self, leaf: &Term) -> [Vec<Term>; 2] {
        let mut ends = [Vec::new(), Vec::new()];
        for bound in self.bounds().into_iter().chain(self.lemmas(leaf)) {
            let Some((slope, rest)) = linear_in(&bound.gap, leaf) else { continue };
            let is_upper = self.looks_negative_somewhere(&slope.to_term());
            ends[usize::from(is_upper)].extend(quotient(&rest, &slope).map(|end| negated(&end).to_term()));
        }
        if let Some(range) = self.interval(leaf, 64) {
            let margin = |end: f64| 1e-9 * end.abs() + 1e-300;
            let is_loose = |end: f64| end < range.lower_f64() - margin(end) || end > range.upper_f64() + margin(end);
            ends.iter_mut().for_each(|own| own.retain(|end| !is_loose(Formula::of(end).at(&[]).value)));
        }
        ends
    }

    /// The ends of the leaf's range, 0, 1, and the other leaves.
    pub(super) fn plain_anchors(&mut self, curve: &Curve) -> Vec<Term> {
        let mut anchors = self.ends(&curve.leaf).concat();
        anchors.extend([0.into(), 1.into()]);
        anchors.extend(leaves(&curve.at(&curve.leaf)).into_iter().filter(|other| !contains(other, &curve.leaf)));
        sorted(anchors)
    }

    /// Where the slope vanishes: by solving, or a short rational at which the function seems to touch 0.
    pub(super) fn stationary_anchors(&mut self, curve: &Curve) -> Vec<Term> {
        let factors = self.value(&curve.slope).and_then(|slope| self.factorize(&slope)).map(|(_, factors)| factors);
        let roots = factors
            .iter()
            .flatten()
            .filter(|(_, power)| *power > 0)
            .filter_map(|(factor, _)| root(factor, &curve.leaf));
        let roots: Vec<Term> = roots.collect();
        let mut anchors: Vec<Term> = roots.iter().filter_map(|root| self.simplest(root)).collect();
        let (value, slope) = (Formula::of(&curve.at(&curve.leaf)), Formula::of(&curve.slope));
        let survey = self.survey(curve);
        let Some((base, at)) =
            survey.first().and_then(|point| Some((point, point.iter().position(|own| own.0 == curve.leaf)?)))
        else {
            return anchors;
        };
        let moved = |place: f64| {
            let mut point = base.clone();
            point[at].1 = place;
            point
        };
        for pair in survey.windows(2) {
            let (mut low, mut high) = (pair[0][at].1, pair[1][at].1);
            if slope.at(&moved(low)).value <= 0.0 && slope.at(&moved(high)).value > 0.0 && anchors.len() < 6 {
                for _ in 0..30 {
                    let middle = low / 2.0 + high / 2.0;
                    *if slope.at(&moved(middle)).value > 0.0 { &mut high } else { &mut low } = middle;
                }
                let margin = 1e-3 * low.abs().max(1e-3);
                let touches = |guess: &Term| {
                    guess
                        .as_number()
                        .is_some_and(|own| own.bits() < 16 && !value.at(&moved(own.to_f64())).is_surely_positive())
                };
                anchors.extend(short(low - margin, high + margin).filter(touches));
            }
        }
        sorted(anchors)
    }

    /// Many models, in the order of the leaf's value.
    fn survey(&mut self, curve: &Curve) -> Vec<Point> {
        let (sampler, mut dice) = (self.sampler(&leaves(&curve.at(&curve.leaf))).1(), Dice(3));
        let mut points: Vec<Point> = (0..SURVEY_POINTS).filter_map(|_| sampler.draw(&mut dice, 3.0)).collect();
        self.work.spend(SURVEY_POINTS * (sampler.cost() + curve.slope.size() as usize / 20));
        let place = |point: &Point| point.iter().find(|own| own.0 == curve.leaf).map_or(0.0, |own| own.1);
        points.sort_by(|a, b| place(a).total_cmp(&place(b)));
        points
    }

    /// A number that parts a touching point, or an end that intervals cannot reach, from where the slope turns.
    pub(super) fn cut_point(&mut self, curve: &Curve) -> Option<Term> {
        let range = self.interval(&curve.leaf, 64)?;
        let (low, high, slope) = (range.lower_f64(), range.upper_f64(), Formula::of(&curve.slope));
        let place = |point: &Point| point.iter().find(|own| own.0 == curve.leaf).map_or(0.0, |own| own.1);
        let survey: Vec<_> = self.survey(curve).iter().map(|point| (place(point), slope.at(point))).collect();
        let falling: Vec<f64> =
            survey.iter().filter(|(_, slope)| slope.is_surely_negative()).map(|own| own.0).collect();
        let rising: Vec<f64> = survey.iter().filter(|(_, slope)| slope.is_surely_positive()).map(|own| own.0).collect();
        let toward = |from: f64, to: f64| short(from + (to - from) / 4.0, from + (to - from) / 2.0);
        let mut is_singular = [!low.is_finite(), !high.is_finite()];
        for anchor in [self.plain_anchors(curve), self.stationary_anchors(curve)].concat() {
            let a = Formula::of(&anchor).at(&[]).value;
            let values = self.estimates(&curve.at(&anchor));
            if !(low..=high).contains(&a) || values.is_empty() {
                continue;
            }
            if values.iter().any(|value| !value.value.is_finite()) {
                is_singular =
                    [is_singular[0] || a <= low + 1e-12 * low.abs(), is_singular[1] || a >= high - 1e-12 * high.abs()];
            } else if values.iter().all(|value| !value.is_surely_positive()) {
                let wrong = falling.iter().find(|x| **x > a).or(rising.iter().rfind(|x| **x < a));
                if let Some(wrong) = wrong {
                    return toward(a, *wrong);
                }
            }
        }
        let centre = super::boxes::middle(low, high);
        let beyond = |x: f64, sign: f64| short(x + sign * (x.abs() / 2.0 + 0.5), x + sign * (x.abs() * 2.0 + 2.0));
        let (first, last) = (survey.first()?.0, survey.last()?.0);
        match (is_singular, falling.last().filter(|x| **x < last), rising.first().filter(|x| **x > first)) {
            ([_, true], Some(turn), _) if !rising.is_empty() => {
                if high.is_finite() {
                    toward(high, *turn)
                } else {
                    beyond(*turn, 1.0)
                }
            }
            ([true, _], _, Some(turn)) if !falling.is_empty() => {
                if low.is_finite() {
                    toward(low, *turn)
                } else {
                    beyond(*turn, -1.0)
                }
            }
            ([true, true], ..) => short(centre, centre),
            ([false, true], ..) if low <= 0.0 && !high.is_finite() => Some(1.into()),
            _ => None,
        }
    }
}
