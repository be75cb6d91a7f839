//! When a part of a formula needs brackets.

use super::{Math, ROUND};

/// How tightly a layout holds together, from the loosest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    Sum,
    /// It starts with a minus sign.
    Signed,
    /// A sum or derivative sign, whose reach to the right would be unclear in a product.
    Operator,
    Product,
    /// All that needs brackets only under an exponent.
    Power,
    Atom,
}

pub struct Set {
    pub math: Math,
    pub level: Level,
}

impl Level {
    pub fn of(self, math: Math) -> Set {
        Set { math, level: self }
    }
}

impl Set {
    pub fn at(self, level: Level) -> Math {
        if self.level >= level { self.math } else { self.math.within(ROUND) }
    }
}
