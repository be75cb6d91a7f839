//! What became of an item.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Certified,
    Refuted,
    Undecided,
    Rejected,
    Blocked,
    Assumed,
}

impl Verdict {
    pub fn passes(self, allows_axioms: bool) -> bool {
        self == Verdict::Certified || allows_axioms && self == Verdict::Assumed
    }

    pub fn as_str(self) -> &'static str {
        match self {
            Verdict::Certified => "certified",
            Verdict::Refuted => "refuted",
            Verdict::Undecided => "undecided",
            Verdict::Rejected => "rejected",
            Verdict::Blocked => "blocked",
            Verdict::Assumed => "assumed",
        }
    }
}
