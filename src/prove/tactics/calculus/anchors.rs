//! Places where a function of one leaf may be least, and where to cut its range if it is not monotone from there.

use crate::kernel::{Op, Polynomial, Term};
use crate::number::{FLOAT_BITS, Rational};
use crate::prove::context::{Context, Point, Reach};
use crate::prove::numeric::{
    Dice, FloatProgram, estimates, interval, looks_negative_somewhere, middle_of, sampler_for,
};
use crate::prove::shape::{
    Curve, atoms, contains, in_powers_of, leaves, linear_in, negated, quotient, simplest_between, sorted,
};
use crate::prove::steps::{factorize, simplest_form, simplified_value};

const SURVEY_POINTS: usize = 160;

/// A short rational between two floats.
fn short_rational(a: f64, b: f64) -> Option<Term> {
    Some(simplest_between(&Rational::from_f64(a)?, &Rational::from_f64(b)?).into())
}

/// Where the polynomial vanishes, if the leaf is in one power of one atom that can be inverted.
fn solved_root(polynomial: &Polynomial, leaf: &Term) -> Option<Term> {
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

/// The lower and the upper ends that the bounds give the leaf.
pub fn range_ends(context: &mut Context, leaf: &Term) -> [Vec<Term>; 2] {
    let mut ends = [Vec::new(), Vec::new()];
    for bound in context.bounds().into_iter().chain(context.lemmas(leaf)) {
        let Some((slope, rest)) = linear_in(&bound.gap, leaf) else { continue };
        let is_upper = looks_negative_somewhere(context, &slope.to_term(), Reach::All);
        ends[usize::from(is_upper)].extend(quotient(&rest, &slope).map(|end| negated(&end).to_term()));
    }
    if let Some(range) = interval(context, leaf, FLOAT_BITS) {
        let margin = |end: f64| 1e-9 * end.abs() + 1e-300;
        let is_loose = |end: f64| end < range.lower_f64() - margin(end) || end > range.upper_f64() + margin(end);
        ends.iter_mut().for_each(|side| side.retain(|end| !is_loose(FloatProgram::of(end).at(&[]).value)));
    }
    ends
}

/// The ends of the leaf's range, 0, 1, and the other leaves.
pub fn plain_anchors(context: &mut Context, curve: &Curve) -> Vec<Term> {
    let mut anchors = range_ends(context, &curve.leaf).concat();
    anchors.extend([0.into(), 1.into()]);
    anchors.extend(leaves(&curve.at(&curve.leaf)).into_iter().filter(|other| !contains(other, &curve.leaf)));
    sorted(anchors)
}

/// The roots of those factors of the slope that can be solved.
pub fn solved_roots(context: &mut Context, curve: &Curve) -> Vec<Term> {
    let factors = simplified_value(context, &curve.slope)
        .and_then(|slope| factorize(context, &slope))
        .map(|(_, factors)| factors);
    let roots = factors
        .iter()
        .flatten()
        .filter(|(_, power)| *power > 0)
        .filter_map(|(factor, _)| solved_root(factor, &curve.leaf));
    let roots: Vec<Term> = roots.collect();
    roots.iter().filter_map(|root| simplest_form(context, root)).collect()
}

/// Where the slope vanishes: by solving, or a short rational at which the function seems to touch 0.
pub fn stationary_anchors(context: &mut Context, curve: &Curve) -> Vec<Term> {
    let mut anchors = solved_roots(context, curve);
    let (value, slope) = (FloatProgram::of(&curve.at(&curve.leaf)), FloatProgram::of(&curve.slope));
    let survey = survey_of(context, curve);
    let Some((base, at)) =
        survey.first().and_then(|point| Some((point, point.iter().position(|entry| entry.0 == curve.leaf)?)))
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
                    .is_some_and(|guess| guess.bits() < 16 && !value.at(&moved(guess.to_f64())).is_surely_positive())
            };
            anchors.extend(short_rational(low - margin, high + margin).filter(touches));
        }
    }
    sorted(anchors)
}

/// Many models, in the order of the leaf's value.
fn survey_of(context: &mut Context, curve: &Curve) -> Vec<Point> {
    let (sampler, mut dice) = (sampler_for(context, &leaves(&curve.at(&curve.leaf)), Reach::All).1(), Dice(3));
    let mut points: Vec<Point> = (0..SURVEY_POINTS).filter_map(|_| sampler.draw(&mut dice, 3.0)).collect();
    context.work.spend(SURVEY_POINTS * (sampler.cost() + curve.slope.size() as usize / 20));
    let place = |point: &Point| point.iter().find(|entry| entry.0 == curve.leaf).map_or(0.0, |entry| entry.1);
    points.sort_by(|a, b| place(a).total_cmp(&place(b)));
    points
}

/// A number that parts a touching point, or an end that intervals cannot reach, from where the slope turns.
pub fn cut_point(context: &mut Context, curve: &Curve) -> Option<Term> {
    let range = interval(context, &curve.leaf, FLOAT_BITS)?;
    let (low, high, slope) = (range.lower_f64(), range.upper_f64(), FloatProgram::of(&curve.slope));
    let place = |point: &Point| point.iter().find(|entry| entry.0 == curve.leaf).map_or(0.0, |entry| entry.1);
    let survey: Vec<_> = survey_of(context, curve).iter().map(|point| (place(point), slope.at(point))).collect();
    let falling: Vec<f64> =
        survey.iter().filter(|(_, slope)| slope.is_surely_negative()).map(|entry| entry.0).collect();
    let rising: Vec<f64> = survey.iter().filter(|(_, slope)| slope.is_surely_positive()).map(|entry| entry.0).collect();
    let toward = |from: f64, to: f64| short_rational(from + (to - from) / 4.0, from + (to - from) / 2.0);
    let mut is_singular = [!low.is_finite(), !high.is_finite()];
    for anchor in [plain_anchors(context, curve), stationary_anchors(context, curve)].concat() {
        let a = FloatProgram::of(&anchor).at(&[]).value;
        let values = estimates(context, &curve.at(&anchor), Reach::All);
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
    let centre = middle_of(low, high);
    let beyond = |x: f64, sign: f64| short_rational(x + sign * (x.abs() / 2.0 + 0.5), x + sign * (x.abs() * 2.0 + 2.0));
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
        ([true, true], ..) => short_rational(centre, centre),
        ([false, true], ..) if low <= 0.0 && !high.is_finite() => Some(1.into()),
        _ => None,
    }
}
