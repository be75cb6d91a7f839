//! The families of laws that a statement may name.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Family {
    Normal,
    Exponential,
    Bernoulli,
    StudentT,
}

impl Family {
    pub const ALL: [Family; 4] = [Family::Normal, Family::Exponential, Family::Bernoulli, Family::StudentT];

    pub fn name(self) -> &'static str {
        match self {
            Family::Normal => "normal",
            Family::Exponential => "exponential",
            Family::Bernoulli => "bernoulli",
            Family::StudentT => "student_t",
        }
    }

    pub fn parameters(self) -> &'static [&'static str] {
        match self {
            Family::Normal => &["mean", "sd"],
            Family::Exponential => &["mean"],
            Family::Bernoulli => &["p"],
            Family::StudentT => &["df"],
        }
    }
}
