//! Probabilities as log odds, where those near 1 are as accurate as those near 0, and `1 - p` is a change of sign.

use super::Interval;

impl Interval {
    /// `log(p / (1 - p))`.
    pub(super) fn logit(&self) -> Option<Interval> {
        Some(self.log()?.sub(&self.neg().log_1p()?))
    }

    /// The probability that has these log odds.
    pub(super) fn logistic(&self) -> Option<Interval> {
        let one = Interval::around(1, self.precision());
        one.div(&one.add(&self.neg().exp()))
    }

    /// `log(1 + e^-self)` and `log(1 + e^self)`, which are `-log(p)` and `-log(1 - p)` for these log odds.
    pub(super) fn softplus_both_ways(&self) -> Option<(Interval, Interval)> {
        let (zero, shared) = (Interval::around(0, self.precision()), self.abs().neg().exp().log_1p()?);
        Some((self.neg().max(&zero).add(&shared), self.max(&zero).add(&shared)))
    }

    /// For a guess: how far log odds must move to cover this many standard errors, which is less than in proportion.
    pub(super) fn logit_shift(&self) -> Option<Interval> {
        self.add(&self.mul(self).mul(&Interval::around(0.5, self.precision()))).log_1p()
    }
}
