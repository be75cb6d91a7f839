//! Joining formulas, with brackets where they are needed.

use super::formula::{Formula, Operator};

/// How tightly a formula holds together, loosest first.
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

impl Formula {
    fn level(&self) -> Level {
        match self {
            Formula::Forall { .. } | Formula::Implies(..) => Level::Open,
            Formula::Or(_) => Level::Disjunction,
            Formula::And(_) => Level::Conjunction,
            Formula::Chain(..) | Formula::In(..) | Formula::Not(_) => Level::Relation,
            Formula::Sum(..) => Level::Sum,
            Formula::Product(..) | Formula::Negated(_) => Level::Product,
            Formula::Power(..) => Level::Power,
            _ => Level::Atom,
        }
    }

    fn starts_with_minus(&self) -> bool {
        match self {
            Formula::Negated(_) => true,
            Formula::Sum(first, _) | Formula::Product(first, _) => first.starts_with_minus(),
            _ => false,
        }
    }

    /// For a position that needs at least this level.
    pub(super) fn at(self, level: Level) -> Formula {
        if self.level() < level { Formula::Bracketed(Box::new(self)) } else { self }
    }

    /// For a position after an operator, where a minus sign needs brackets too.
    fn after_operator(self, level: Level) -> Formula {
        if self.starts_with_minus() { Formula::Bracketed(Box::new(self)) } else { self.at(level) }
    }

    /// The sign of a product stands on its first factor.
    pub(super) fn negated(self) -> Formula {
        match self.after_operator(Level::Product) {
            Formula::Product(first, rest) => Formula::Product(Box::new(Formula::Negated(first)), rest),
            other => Formula::Negated(Box::new(other)),
        }
    }

    pub(super) fn raised(self, exponent: Formula) -> Formula {
        Formula::Power(Box::new(self.at(Level::Atom)), Box::new(exponent.at(Level::Power)))
    }

    pub(super) fn indexed(self, index: Formula) -> Formula {
        Formula::Part(Box::new(self.at(Level::Atom)), Box::new(index))
    }

    /// A sum within a sum, or a product within a product, is spliced in unless it needs brackets.
    pub(super) fn joined(self, operator: Operator, right: Formula) -> Formula {
        let (level, right_level) = match operator {
            Operator::Plus => (Level::Sum, Level::Sum),
            Operator::Minus => (Level::Sum, Level::Product),
            Operator::Times => (Level::Product, Level::Product),
            Operator::Divide | Operator::Ratio => (Level::Product, Level::Power),
        };
        let (first, mut rest) = self.at(level).into_operands(level);
        let (next, later) = right.after_operator(right_level).into_operands(level);
        rest.push((operator, *next));
        rest.extend(later);
        if level == Level::Sum { Formula::Sum(first, rest) } else { Formula::Product(first, rest) }
    }

    fn into_operands(self, level: Level) -> (Box<Formula>, Vec<(Operator, Formula)>) {
        match (self, level) {
            (Formula::Sum(first, rest), Level::Sum) | (Formula::Product(first, rest), Level::Product) => (first, rest),
            (other, _) => (Box::new(other), Vec::new()),
        }
    }
}
