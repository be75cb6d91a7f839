//! Printed text that knows when it needs brackets.

/// How tightly a text holds together, loosest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Level {
    /// A quantifier or an implication, which governs all that follows it.
    Open,
    Disjunction,
    Conjunction,
    Relation,
    Sum,
    /// Also a negation or a fraction.
    Product,
    Power,
    Atom,
}

pub(super) struct Text {
    pub level: Level,
    pub string: String,
}

impl Level {
    pub fn of(self, string: impl Into<String>) -> Text {
        Text { level: self, string: string.into() }
    }
}

impl Text {
    /// For a position that needs at least this level.
    pub fn at(self, level: Level) -> String {
        if self.level < level { format!("({})", self.string) } else { self.string }
    }

    /// For a position after an operator, where a minus sign needs brackets too.
    pub fn after_operator(self, level: Level) -> String {
        if self.string.starts_with('-') { format!("({})", self.string) } else { self.at(level) }
    }

    pub fn negated(self) -> Text {
        Level::Product.of(format!("-{}", self.after_operator(Level::Product)))
    }
}
