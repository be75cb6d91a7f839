//! Where a monotone function passes a level: a guess from Halley's method, and the proof of a float on each side.

use super::FloatInterval;

/// How far from a guess to try for a proof, as a part of its scale. If both fail, floats are not tight enough.
const MARGINS: [f64; 2] = [256.0 * f64::EPSILON, 65_536.0 * f64::EPSILON];
const MAX_STEPS: usize = 30;
/// After a step this small, the error is about its cube.
const LAST_STEP: f64 = 2e-5;

/// `ratios` gives `f / f'` and `f'' / f'`. Nothing rests on the accuracy of the result.
pub fn halley(mut guess: f64, scale: f64, ratios: impl Fn(f64) -> (f64, f64)) -> Option<f64> {
    for _ in 0..MAX_STEPS {
        let (newton, bend) = ratios(guess);
        // Far from the root, the correction could vanish or change sign.
        let step = Some(newton / (1.0 - 0.5 * newton * bend).clamp(0.5, 2.0)).filter(|step| step.is_finite())?;
        guess -= step;
        if step.abs() <= LAST_STEP * scale {
            return Some(guess);
        }
    }
    None
}

/// Encloses the root of a rising function. A lost value of the function proves nothing.
pub fn bracket(guess: f64, scale: f64, function: impl Fn(f64) -> FloatInterval) -> Option<FloatInterval> {
    let near = |side: f64| MARGINS.into_iter().map(move |margin| guess + side * margin * scale);
    Some(FloatInterval::new(near(-1.0).find(|x| function(*x).hi < 0.0)?, near(1.0).find(|x| function(*x).lo > 0.0)?))
}
