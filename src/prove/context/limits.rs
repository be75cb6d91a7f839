//! How hard one search may try.

/// The settings of a search. Each tactic is given them, and passes them on to its sub-goals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// How many replacements of a part by a bound it may chain.
    pub depth: u32,
    /// One more than the derivatives that it may take, or 0 for no calculus at all.
    pub derivatives: u32,
    pub reach: Reach,
}

/// Which of the known bounds a search takes into account, in linear arithmetic and in drawing models.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    All,
    /// For a goal without averages or sums, only the bounds that have none either.
    Near,
    /// As `Near`, and without the cited bounds that have functions in them. Those may contradict the rest.
    NearAndPlain,
}

pub const IMMEDIATE: Limits = Limits::of_depth(0);

pub const ONE_STEP: Limits = Limits::of_depth(1);

/// For the side conditions that come up by the hundred.
pub const QUICK: Limits = Limits::of_depth(2);

pub const MODERATE: Limits = Limits::of_depth(3);

pub const DEEP: Limits = Limits::of_depth(4);

/// The deepest search that splits no cases.
pub const WITHOUT_CASES: Limits = Limits::of_depth(6);

/// For what the user asked. At this depth, case splits and calculus are tried too.
pub const THOROUGH: Limits = Limits::of_depth(7);

impl Limits {
    const fn of_depth(depth: u32) -> Limits {
        Limits { depth, derivatives: 0, reach: Reach::All }
    }

    pub fn reaches(self, other: Limits) -> bool {
        self.depth >= other.depth
    }

    pub fn exceeds(self, other: Limits) -> bool {
        self.depth > other.depth
    }

    pub fn at_most(self, other: Limits) -> Limits {
        Limits { depth: self.depth.min(other.depth), ..self }
    }

    pub fn as_deep_as(self, other: Limits) -> Limits {
        Limits { depth: other.depth, ..self }
    }

    pub fn deeper(self) -> Limits {
        Limits { depth: self.depth + 1, ..self }
    }

    pub fn shallower(self) -> Option<Limits> {
        Some(Limits { depth: self.depth.checked_sub(1)?, ..self })
    }

    pub fn with_derivatives(self, derivatives: u32) -> Limits {
        Limits { derivatives, ..self }
    }

    /// `None` if no derivative is left to take.
    pub fn after_derivative(self) -> Option<Limits> {
        (self.derivatives > 1).then(|| self.with_derivatives(self.derivatives - 1))
    }
}
