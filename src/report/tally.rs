//! How many items have each verdict.

use std::iter::Sum;

use super::listing::VERDICTS;
use crate::check::Verdict;
use crate::present::{BlockReport, FileReport};

#[derive(Clone, Copy, Default)]
pub struct Tally([usize; VERDICTS.len()]);

impl Tally {
    pub fn of(file: &FileReport) -> Tally {
        let mut tally = Tally::default();
        file.blocks.iter().flat_map(BlockReport::lines).for_each(|line| tally.0[line.item.verdict as usize] += 1);
        tally
    }

    pub fn count(self, is_counted: impl Fn(Verdict) -> bool) -> usize {
        VERDICTS.into_iter().filter(|verdict| is_counted(*verdict)).map(|verdict| self.0[verdict as usize]).sum()
    }
}

impl Sum for Tally {
    fn sum<I: Iterator<Item = Tally>>(tallies: I) -> Tally {
        tallies.fold(Tally::default(), |sum, next| Tally(std::array::from_fn(|at| sum.0[at] + next.0[at])))
    }
}
