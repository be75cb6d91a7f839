//! The numbers that a printed statement gives as bounds.

use std::cmp::Ordering;
use std::iter;

use crate::elaborate::constant;
use crate::number::Rational;
use crate::syntax::{self, Comparison, Expr, ExprKind, Range, Span, Statement, StatementKind};

/// Such as the `0.08` of `R(Q) <= 0.08`.
struct StatedBound {
    span: Span,
    value: Rational,
    is_upper: bool,
}

pub(super) struct Bounds {
    /// The statement without its bounds or spaces. Only statements of one shape can be compared.
    pub shape: String,
    bounds: Vec<StatedBound>,
}

impl Bounds {
    pub fn of(text: &str) -> Bounds {
        let bounds = syntax::parse_statement(text).map(|statement| collect(&statement)).unwrap_or_default();
        let (mut shape, mut from) = (String::new(), 0);
        for bound in &bounds {
            shape.extend([text.get(from..bound.span.start).unwrap_or_default(), "?"]);
            from = bound.span.end;
        }
        shape += text.get(from..).unwrap_or_default();
        Bounds { shape: shape.replace('≤', "<=").replace('≥', ">=").replace(' ', ""), bounds }
    }

    /// `Greater` if any bound is looser than it was, and otherwise `Less` if any is tighter.
    pub fn slack_since(&self, old: &Bounds) -> Option<Ordering> {
        let change = |(new, old): (&StatedBound, &StatedBound)| match new.is_upper {
            true => new.value.cmp(&old.value),
            false => old.value.cmp(&new.value),
        };
        let moved = iter::zip(&self.bounds, &old.bounds).map(change).filter(|change| change.is_ne());
        (self.shape == old.shape).then(|| moved.max().unwrap_or(Ordering::Equal))
    }
}

/// The value of a term that is only literals and `+ - * /`.
pub(super) fn number(text: &str) -> Option<Rational> {
    constant(&syntax::parse_term(text).ok()?)
}

/// Whether the figures of a table's rows are upper bounds. `None` unless just one side is made of cells or a `?`.
pub(super) fn is_upper_figure(text: &str) -> Option<bool> {
    let StatementKind::Chain(left, links) = syntax::parse_statement(text).ok()?.kind else { return None };
    let [(comparison, right)] = &links[..] else { return None };
    (is_figure(&left) != is_figure(right)).then_some(ascends(*comparison)? == is_figure(right))
}

fn is_figure(term: &Expr) -> bool {
    match &term.kind {
        ExprKind::Literal { .. }
        | ExprKind::Unknown { .. }
        | ExprKind::Field(..)
        | ExprKind::Part(..)
        | ExprKind::Cell(..) => true,
        ExprKind::Negate(inner) => is_figure(inner),
        ExprKind::Binary(_, a, b) => is_figure(a) && is_figure(b),
        _ => false,
    }
}

fn collect(statement: &Statement) -> Vec<StatedBound> {
    match &statement.kind {
        StatementKind::Chain(first, links) => {
            // A number inside a chain bounds both its neighbours, so it is neither looser nor tighter.
            let (Some((opening, _)), Some((closing, last))) = (links.first(), links.last()) else { return Vec::new() };
            let left = ascends(*opening).and_then(|ascends| bound(first, !ascends));
            left.into_iter().chain(ascends(*closing).and_then(|ascends| bound(last, ascends))).collect()
        }
        StatementKind::In(_, Range::Real { low, high }) => [(low, false), (high, true)]
            .into_iter()
            .filter_map(|(end, is_upper)| bound(&end.as_ref()?.value, is_upper))
            .collect(),
        StatementKind::And(parts) => parts.iter().flat_map(collect).collect(),
        StatementKind::Forall { body, .. } => collect(body),
        _ => Vec::new(),
    }
}

fn ascends(comparison: Comparison) -> Option<bool> {
    match comparison {
        Comparison::Less | Comparison::AtMost => Some(true),
        Comparison::Greater | Comparison::AtLeast => Some(false),
        Comparison::Equal | Comparison::NotEqual | Comparison::About => None,
    }
}

fn bound(term: &Expr, is_upper: bool) -> Option<StatedBound> {
    Some(StatedBound { span: term.span, value: constant(term)?, is_upper })
}
