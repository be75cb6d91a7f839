//! The lowest point of a function of one number, among those where its conditions hold.

use crate::number::{Direction, Rational};

/// The grid on the reals runs from minus this to this, on a scale that is logarithmic towards each end.
const REACH: f64 = 21.0;
const GRID_STEPS: u32 = 84;
const NARROWINGS: usize = 20;
const MAX_CROSSINGS: usize = 100;
/// The significant digits of a value at the foot of a valley, and at the edge of a condition.
const VALLEY_DIGITS: u32 = 6;
const EDGE_DIGITS: u32 = 13;

pub trait Landscape {
    fn height(&mut self, value: &Rational) -> Option<f64>;
    /// Not negative where the conditions hold. It may be slow.
    fn slack(&mut self, value: &Rational) -> Option<f64>;
    /// Whether the two heights would be reported as one number.
    fn looks_alike(&mut self, a: &Rational, b: &Rational) -> bool;
}

pub enum Line {
    Integers(i64, i64),
    Reals(Option<f64>, Option<f64>),
}

fn decimal(value: f64, digits: u32, direction: Direction) -> Rational {
    let value = Rational::from_f64(value).unwrap_or_default();
    value.round_to_places(value.places_for_significant(digits), direction).unwrap_or_default()
}

fn holds(landscape: &mut impl Landscape, value: &Rational) -> bool {
    landscape.slack(value).is_some_and(|slack| slack >= 0.0)
}

impl Line {
    /// The value at a share of the way along it.
    pub fn at_share(&self, share: f64) -> Rational {
        let t = REACH * (2.0 * share - 1.0);
        let (distance, start, sign) = match *self {
            Line::Integers(first, last) => return (first + (last.abs_diff(first) as f64 * share) as i64).into(),
            Line::Reals(Some(low), Some(high)) if t <= 0.0 => ((high - low) / (1.0 + libm::exp(-t)), low, 1.0),
            Line::Reals(Some(low), Some(high)) => ((high - low) / (1.0 + libm::exp(t)), high, -1.0),
            Line::Reals(Some(low), None) => (libm::exp(t), low, 1.0),
            Line::Reals(None, Some(high)) => (libm::exp(-t), high, -1.0),
            Line::Reals(None, None) => (libm::sinh(t), 0.0, 1.0),
        };
        decimal(start, EDGE_DIGITS, Direction::Up) + decimal(sign * distance, VALLEY_DIGITS, Direction::Up)
    }

    pub fn best(&self, landscape: &mut impl Landscape) -> Rational {
        let mut height = |value: &Rational| landscape.height(value).unwrap_or(f64::INFINITY);
        if let Line::Integers(first, last) = *self {
            let mut all: Vec<(f64, Rational)> =
                (first..=last).map(|index| (height(&index.into()), index.into())).collect();
            all.sort_by(|a, b| a.0.total_cmp(&b.0));
            let best = all.iter().find(|(_, index)| holds(landscape, index)).or(all.first());
            return best.map(|(_, index)| index.clone()).unwrap_or_default();
        }
        // From the middle outward, so that a level landscape gives a plain value.
        let mut grid: Vec<f64> = (0..=GRID_STEPS).map(|step| f64::from(step) / f64::from(GRID_STEPS)).collect();
        grid.sort_by(|a, b| (a - 0.5).abs().total_cmp(&(b - 0.5).abs()));
        let (mut share, mut lowest, mut step) = (0.5, f64::INFINITY, 1.0 / f64::from(GRID_STEPS));
        let mut candidates = grid.clone();
        for _ in 0..NARROWINGS {
            for candidate in candidates.into_iter().filter(|it| (0.0..=1.0).contains(it)) {
                let found = height(&self.at_share(candidate));
                (share, lowest) = if found < lowest { (candidate, found) } else { (share, lowest) };
            }
            step /= 2.0;
            candidates = vec![share - step, share + step];
        }
        let foot = self.at_share(share);
        if holds(landscape, &foot) {
            return foot;
        }
        let allowed = grid.into_iter().map(|share| self.at_share(share)).find(|value| holds(landscape, value));
        allowed.map_or(foot.clone(), |allowed| edge(landscape, foot, allowed))
    }
}

/// The allowed value that is nearest the refused one, by the Illinois method.
fn edge(landscape: &mut impl Landscape, refused: Rational, allowed: Rational) -> Rational {
    let outward = if allowed > refused { Direction::Up } else { Direction::Down };
    let mut ends = [refused, allowed].map(|value| (landscape.slack(&value), value));
    let mut last_moved = None;
    for _ in 0..MAX_CROSSINGS {
        let [(below, refused), (above, allowed)] = &ends;
        let share = below.zip(*above).map(|(below, above)| below / (below - above)).filter(|it| *it > 0.0 && *it < 1.0);
        let between =
            |share: f64| decimal(refused.to_f64() + (allowed - refused).to_f64() * share, EDGE_DIGITS, outward);
        let mut inside = share.into_iter().chain([0.5]).map(between);
        let next = inside.find(|next| next > refused.min(allowed) && next < refused.max(allowed));
        let Some(next) = next.filter(|_| !landscape.looks_alike(refused, allowed)) else { break };
        let slack = landscape.slack(&next);
        let moved = usize::from(slack.is_some_and(|slack| slack >= 0.0));
        ends[moved] = (slack, next);
        if last_moved.replace(moved) == Some(moved) {
            ends[1 - moved].0 = ends[1 - moved].0.map(|slack| slack / 2.0);
        }
    }
    let [_, (_, allowed)] = ends;
    let mut shorter =
        (1..EDGE_DIGITS).filter_map(|digits| allowed.round_to_places(allowed.places_for_significant(digits), outward));
    shorter.find(|short| landscape.looks_alike(short, &allowed) && holds(landscape, short)).unwrap_or(allowed)
}
