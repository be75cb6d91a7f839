//! Floats near rationals.

use num_rational::BigRational;
use num_traits::ToPrimitive;

use crate::number::Rational;

impl Rational {
    /// A nearby float, on either side. It may guide a search or a drawing, but proves nothing.
    pub fn to_f64(&self) -> f64 {
        if let Some((numerator, denominator)) = self.small_parts() {
            return numerator as f64 / denominator as f64;
        }
        let (numerator, denominator) = self.parts();
        BigRational::new_raw(numerator.into_owned(), denominator.into_owned()).to_f64().unwrap_or(f64::NAN)
    }
}
