//! Ranges of indices, cut into pieces.

use std::ops::RangeInclusive;

/// Cuts `first..=last` into runs of `length`, of which the last may be shorter.
pub fn runs(first: i64, last: i64, length: usize) -> impl Iterator<Item = RangeInclusive<i64>> {
    (first..=last).step_by(length).map(move |start| start..=last.min(start.saturating_add(length as i64 - 1)))
}
