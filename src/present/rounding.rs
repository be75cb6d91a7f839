//! How the value of a `?` was rounded, in words.

use std::fmt;

use crate::check::Rounding;
use crate::number::Direction;

impl Rounding {
    pub fn participle(&self) -> &'static str {
        match self.direction {
            Direction::Down => "rounded down",
            Direction::Up => "rounded up",
        }
    }
}

/// `0.20230107..., rounded up`
impl fmt::Display for Rounding {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}, {}", self.unrounded, self.participle())
    }
}
