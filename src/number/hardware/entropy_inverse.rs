//! The ends of the set of `p` with `kl(q, p) <= c`: Newton's method guesses in floats, and enclosing `kl` proves.

use super::{FloatInterval, exp, log_1p};
use crate::number::Direction;

/// How far from a guess to try for a proof, as a part of the guess. If both fail, floats are not tight enough.
const MARGINS: [f64; 2] = [16.0 * f64::EPSILON, 512.0 * f64::EPSILON];
const MAX_NEWTON_STEPS: usize = 12;
/// After a step this small beside the scale on which `kl` bends, the error is about its square.
const LAST_STEP: f64 = 1e-8;

/// The greatest or the least such `p`, for `q` in `[0, 1]` and `c > 0`. `None` if it was not enclosed tightly.
pub fn kl_inverse(q: FloatInterval, c: FloatInterval, direction: Direction) -> Option<FloatInterval> {
    if !(q.lo >= 0.0 && q.hi <= 1.0 && c.lo > 0.0) {
        return None;
    }
    // Seen in this direction, the end advances with both `q` and `c`.
    let (sign, edge, q_behind, q_ahead) = match direction {
        Direction::Up => (1.0, 1.0, q.lo, q.hi),
        Direction::Down => (-1.0, 0.0, q.hi, q.lo),
    };
    let near = |guess: f64, side: f64| MARGINS.into_iter().map(move |margin| (guess + side * margin * guess).min(1.0));
    let first_guess = guess(q_behind, c.lo, sign)?;
    // The end is not behind any member of the set.
    let inner = near(first_guess, -sign).find(|p| kl(q_behind, *p).hi <= c.lo)?;
    // Ahead of `q`, `kl` rises, so the end is not ahead of a point at which it has passed `c`.
    let is_outer = |p: &f64| *p == edge || sign * (p - q_ahead) > 0.0 && kl(q_ahead, *p).lo > c.hi;
    let outer = match near(first_guess, sign).next().filter(is_outer) {
        Some(outer) => outer,
        None => near(guess(q_ahead, c.hi, sign)?, sign).find(is_outer)?,
    };
    Some(if sign > 0.0 {
        FloatInterval::new(inner.max(q.lo), outer)
    } else {
        FloatInterval::new(outer, inner.min(q.hi))
    })
}

/// For `q` in `[0, 1]`. It is lost unless `p` is in `(0, 1)`.
fn kl(q: f64, p: f64) -> FloatInterval {
    let [one, q, p] = [1.0, q, p].map(FloatInterval::point);
    // `a log(a/b)`, from `a - b`.
    let term = |a: FloatInterval, b: FloatInterval, gap: FloatInterval| {
        if a.hi == 0.0 { a } else { a.mul(gap.div(b).log_1p()) }
    };
    term(q, p, q.sub(p)).add(term(one.sub(q), one.sub(p), p.sub(q))).provided(0.0 < p.lo && p.hi < 1.0)
}

/// A float in `(0, 1)` near the root on the side of `q` that `sign` gives. Nothing rests on its accuracy.
fn guess(q: f64, c: f64, sign: f64) -> Option<f64> {
    let room = |p: f64| if sign > 0.0 { 1.0 - p } else { p };
    // Both starts are beyond the root, from where Newton's method on a convex function closes in steadily.
    // The first solves `gap^2 = 2c m (1 - m)` with `m` two thirds of the way to `p`, and is very close if `c` is small.
    let (a, b) = (1.0 + c * (8.0 / 9.0), c * (2.0 / 3.0) * sign * (1.0 - 2.0 * q));
    let mut p = q + sign * (b + (b * b + 2.0 * a * c * q * (1.0 - q)).sqrt()) / a;
    if room(p) < 0.3 * room(q) {
        let left = room(p).max(room(q) * exp(-1.0 - c / room(q)));
        p = room(left);
    }
    let term = |a: f64, b: f64, gap: f64| if a == 0.0 { 0.0 } else { a * log_1p(gap / b) };
    for _ in 0..MAX_NEWTON_STEPS {
        p = p.min(1f64.next_down());
        let step = (term(q, p, q - p) + term(1.0 - q, 1.0 - p, p - q) - c) * (p * (1.0 - p) / (p - q));
        p -= step;
        if step.abs() <= (LAST_STEP * room(p).min((p - q).abs())).max(f64::EPSILON * p) || p >= 1.0 {
            return (p > 0.0 && room(q) > 0.0).then_some(p.min(1f64.next_down()));
        }
    }
    None
}
