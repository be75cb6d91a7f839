//! The layout of statements and ranges.

use super::{
    COLON, COMMA, CURLY, DOTS, DRAWN, EQUALS, IN, Math, NEGATIVE, ROUND, SQUARE, Setter, Symbol, infix, plain,
};
use crate::syntax::{Comparison, End, Expr, ExprKind, Name, Over, Range, Statement, StatementKind};

const INFINITY: Math = plain("∞", r"\infty");

impl Setter<'_> {
    pub(super) fn statement(&self, statement: &Statement) -> Math {
        match &statement.kind {
            StatementKind::Chain(first, links) => {
                let rest = links.iter().flat_map(|(sign, term)| [self.comparison(*sign), self.term(term).math]);
                Math::row([self.term(first).math].into_iter().chain(rest))
            }
            StatementKind::In(term, range) => Math::row([self.term(term).math, IN, self.range(range)]),
            StatementKind::Finite(terms) => {
                let verb = Math::Phrase(if terms.len() == 1 { " is finite" } else { " are finite" });
                Math::row([Math::separated(terms.iter().map(|term| self.term(term).math), &COMMA), verb])
            }
            StatementKind::Infinite(term) => Math::row([self.term(term).math, EQUALS, plain("+", "{+}"), INFINITY]),
            StatementKind::And(parts) => {
                let part = |part: &Statement| match part.kind {
                    StatementKind::Forall { .. } => self.statement(part).within(ROUND),
                    _ => self.statement(part),
                };
                Math::separated(parts.iter().map(part), &Math::Phrase(" and "))
            }
            StatementKind::Forall { variables, guard, body } => self.quantified(variables, guard.as_deref(), body),
        }
    }

    /// Each variable has its own quantifier, since a range binds only the name before it.
    fn quantified(&self, variables: &[(Name, Option<Over>)], guard: Option<&Statement>, body: &Statement) -> Math {
        let variable = |(name, over): &(Name, Option<Over>)| {
            let is_almost = matches!(over, Some(Over::Drawn(_)));
            let quantifier = if is_almost { Math::Phrase("for almost every ") } else { plain("∀", r"\forall") };
            Math::row([quantifier, self.binding(self.notation.name(&name.text), over.as_ref())])
        };
        let mut parts = vec![Math::separated(variables.iter().map(variable), &COMMA)];
        parts.extend(guard.into_iter().flat_map(|guard| [Math::Phrase(" with "), self.statement(guard)]));
        parts.extend([COLON, self.statement(body)]);
        Math::row(parts)
    }

    pub(super) fn binding(&self, variable: Math, over: Option<&Over>) -> Math {
        let (sign, right) = match over {
            None => return variable,
            Some(Over::Drawn(distribution)) => (DRAWN, self.term(distribution).math),
            Some(Over::In(range)) => (IN, self.range(range)),
            Some(Over::Compared(sign, value)) => (self.comparison(*sign), self.term(value).math),
            Some(Over::On(space)) => (Math::Phrase(" on "), self.term(space).math),
        };
        Math::row([variable, sign, right])
    }

    pub(super) fn range(&self, range: &Range) -> Math {
        match range {
            Range::Real { low, high } => {
                let side = |end: &Option<End>| end.as_ref().map(|end| (self.term(&end.value).math, end.is_closed));
                interval(side(low), side(high))
            }
            Range::Integers { low, high } => self.integers(low, high.as_deref()),
            Range::Of(set) => self.term(set).math,
        }
    }

    /// Dots count on from the first member, so they serve only where that is plainly an integer.
    fn integers(&self, low: &Expr, high: Option<&Expr>) -> Math {
        let (first, last) = (self.term(low).math, high.map(|high| self.term(high).math));
        let ExprKind::Literal { digits, exponent: 0 } = &low.kind else {
            let between = interval(Some((first, true)), last.map(|last| (last, true)));
            return Math::row([plain("ℤ", r"\mathbb{Z}"), infix("∩", r"\cap"), between]);
        };
        let second = digits.parse::<u32>().ok().map(|first| Math::Number((u64::from(first) + 1).to_string()));
        let members = [Some(first), second.filter(|_| last.is_none()), Some(DOTS), last];
        Math::separated(members.into_iter().flatten(), &COMMA).within(CURLY)
    }

    pub(super) fn comparison(&self, comparison: Comparison) -> Math {
        match comparison {
            Comparison::Less => infix("<", "<"),
            Comparison::AtMost => infix("≤", r"\le"),
            Comparison::Equal => EQUALS,
            Comparison::NotEqual => infix("≠", r"\ne"),
            Comparison::AtLeast => infix("≥", r"\ge"),
            Comparison::Greater => infix(">", ">"),
            Comparison::About => {
                self.notation.note(Symbol::About);
                // The plain sign for "about" is kept for the estimates in drawings.
                infix("≐", r"\doteq")
            }
        }
    }
}

/// Each finite end comes with whether it is closed.
fn interval(low: Option<(Math, bool)>, high: Option<(Math, bool)>) -> Math {
    let (low, is_low_closed) = low.unwrap_or((Math::row([NEGATIVE, INFINITY]), false));
    let (high, is_high_closed) = high.unwrap_or((INFINITY, false));
    let fence = |is_closed| if is_closed { SQUARE } else { ROUND };
    Math::row([low, COMMA, high]).within([fence(is_low_closed)[0], fence(is_high_closed)[1]])
}
