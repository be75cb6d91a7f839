//! Random numbers that are the same in every run.

/// A small generator with a fixed seed, so that every run makes the same guesses.
pub struct Dice(pub u64);

impl Dice {
    /// Uniform on `[0, 1)`.
    pub fn unit(&mut self) -> f64 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        let mixed = (self.0 ^ (self.0 >> 29)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        (mixed >> 11) as f64 / (1u64 << 53) as f64
    }

    /// Between `10^low` and `10^high`, evenly in the exponent.
    pub fn magnitude(&mut self, low: f64, high: f64) -> f64 {
        libm::pow(10.0, low + (high - low) * self.unit())
    }

    /// A number in a range, often at or near an end. `spread` is how many powers of ten it may stray.
    pub fn within(&mut self, low: f64, high: f64, spread: f64) -> f64 {
        let (choice, side) = (self.unit(), self.unit() < 0.5);
        match (low.is_finite(), high.is_finite()) {
            (true, true) => {
                let share = match choice {
                    ..0.15 => 0.0,
                    ..0.45 => self.magnitude(-spread - 1.0, 0.0),
                    _ => self.unit(),
                };
                if side { low + (high - low) * share } else { high - (high - low) * share }
            }
            (false, false) => self.magnitude(-spread, spread * 0.75) * if side { 1.0 } else { -1.0 },
            (is_lower, _) => {
                let distance = if choice < 0.1 { 0.0 } else { self.magnitude(-spread, spread) };
                if is_lower { low + distance * low.abs().max(1.0) } else { high - distance * high.abs().max(1.0) }
            }
        }
    }
}
