//! Placing numbers along an axis, and picking round ones to label.

/// Maps the least value to `start`, and the largest to `end`.
pub struct Scale {
    pub low: f64,
    pub high: f64,
    start: f64,
    end: f64,
}

impl Scale {
    pub fn spanning(values: impl Iterator<Item = f64>, start: f64, end: f64) -> Scale {
        let (low, high) = values.fold((f64::MAX, f64::MIN), |(low, high), value| (low.min(value), high.max(value)));
        Scale { low, high, start, end }
    }

    pub fn place(&self, value: f64) -> f64 {
        let share = (value - self.low) / (self.high - self.low);
        self.start + (self.end - self.start) * if share.is_finite() { share } else { 0.5 }
    }
}

/// A few multiples of 1, 2 or 5 times a power of ten.
pub fn linear_ticks(low: f64, high: f64) -> Vec<f64> {
    let least_step = (high - low) / 7.0;
    let unit = libm::exp10(libm::log10(least_step).floor());
    let step =
        [1.0, 2.0, 5.0].into_iter().map(|factor| factor * unit).find(|step| *step >= least_step).unwrap_or(10.0 * unit);
    let first = (low / step).ceil();
    (0..8).map(|count| (first + f64::from(count)) * step).filter(|tick| *tick <= high).collect()
}

/// For positive ends.
pub fn logarithmic_ticks(low: f64, high: f64) -> Vec<f64> {
    let (first, last) = (libm::log10(low), libm::log10(high));
    let multiples: &[f64] = match last - first {
        ..1.0 => return linear_ticks(low, high),
        ..3.0 => &[1.0, 2.0, 5.0],
        _ => &[1.0],
    };
    let powers = (first.floor() as i32..=last.ceil() as i32).map(|power| libm::exp10(power.into()));
    let ticks = powers.flat_map(|power| multiples.iter().map(move |multiple| multiple * power));
    ticks.filter(|tick| (low..=high).contains(tick)).collect()
}
