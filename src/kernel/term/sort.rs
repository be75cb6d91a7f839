//! What kind of thing a term stands for.

use super::Space;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sort {
    /// A statement. It is true or false, never undefined.
    Truth,
    Number,
    Point(Space),
    /// A nonempty sequence of points. An endless one is a stream.
    Sample(Space),
    Distribution(Space),
    /// The distribution of a whole sample, `P^n`.
    SampleDistribution(Space),
    /// Ill-sorted or oversized. No fact contains such a term.
    Invalid,
}

impl Sort {
    pub fn space(&self) -> Option<&Space> {
        match self {
            Sort::Point(space) | Sort::Sample(space) | Sort::Distribution(space) | Sort::SampleDistribution(space) => {
                Some(space)
            }
            Sort::Truth | Sort::Number | Sort::Invalid => None,
        }
    }

    /// The sort of one draw from a distribution of this sort.
    pub fn draw(&self) -> Option<Sort> {
        match self {
            Sort::Distribution(space) => Some(Sort::Point(space.clone())),
            Sort::SampleDistribution(space) => Some(Sort::Sample(space.clone())),
            _ => None,
        }
    }

    pub fn is_value(&self) -> bool {
        !matches!(self, Sort::Truth | Sort::Invalid)
    }

    pub fn map_space(&self, map: impl FnOnce(&Space) -> Space) -> Sort {
        match self {
            Sort::Point(space) => Sort::Point(map(space)),
            Sort::Sample(space) => Sort::Sample(map(space)),
            Sort::Distribution(space) => Sort::Distribution(map(space)),
            Sort::SampleDistribution(space) => Sort::SampleDistribution(map(space)),
            other => other.clone(),
        }
    }
}
