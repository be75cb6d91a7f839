//! What a reviewer must not miss in the difference between two reports.

/// In the order of their notices, which is roughly that of their gravity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Topic {
    LostVerdict,
    NotCertified,
    NewAxiom,
    NewAssumption,
    LowerConfidence,
    LooserBound,
    RemovedFailure,
    ChangedStatement,
    ChangedConfidence,
    NewDefinition,
    NewFixedValue,
    NewChoice,
    NewObservation,
    ChangedData,
    ChangedValue,
    TighterBound,
    HigherConfidence,
    GainedVerdict,
}

#[derive(Debug)]
pub struct Notice {
    pub topic: Topic,
    /// Such as `certificate mnist`.
    pub subject: String,
    pub detail: String,
}

impl Topic {
    pub fn as_str(self) -> &'static str {
        match self {
            Topic::LostVerdict => "lost verdict",
            Topic::NotCertified => "not certified",
            Topic::NewAxiom => "new axiom",
            Topic::NewAssumption => "new assumption",
            Topic::LowerConfidence => "lower confidence",
            Topic::LooserBound => "looser bound",
            Topic::RemovedFailure => "removed failure",
            Topic::ChangedStatement => "changed statement",
            Topic::ChangedConfidence => "changed confidence",
            Topic::NewDefinition => "new definition",
            Topic::NewFixedValue => "new fixed value",
            Topic::NewChoice => "new choice",
            Topic::NewObservation => "new observation",
            Topic::ChangedData => "changed data",
            Topic::ChangedValue => "changed value",
            Topic::TighterBound => "tighter bound",
            Topic::HigherConfidence => "higher confidence",
            Topic::GainedVerdict => "gained verdict",
        }
    }
}
