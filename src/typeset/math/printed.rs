//! What the checker prints, as the syntax that a user would write for it. Both are then laid out alike.
//!
//! Each function gives `None` for a form that the language lacks, such as `or`. That is shown as plain text.

use crate::print::{self, Binding, Decimal, Formula, Operator, Relation};
use crate::syntax::{
    self, Argument, BinaryOp, Comparison, End, Expr, ExprKind, Name, Over, Range, Span, Statement, StatementKind,
};

pub fn term(formula: &Formula) -> Option<Expr> {
    let kind = match formula {
        Formula::Number(decimal) if !decimal.goes_on => return Some(literal(decimal)),
        Formula::Name(text) if is_word(text) => ExprKind::Name(name(text)),
        // The path of a datum is the user's own text.
        Formula::Name(path) => return syntax::parse_term(path).ok(),
        Formula::Bracketed(inner) => return term(inner),
        Formula::Negated(inner) => ExprKind::Negate(boxed(inner)?),
        Formula::Sum(first, rest) | Formula::Product(first, rest) if rest.len() < syntax::limits::MAX_DEPTH => {
            return rest.iter().try_fold(term(first)?, |left, (operator, right)| {
                Some(unplaced(ExprKind::Binary(operation(*operator), Box::new(left), boxed(right)?)))
            });
        }
        Formula::Power(base, exponent) => ExprKind::Binary(BinaryOp::Power, boxed(base)?, boxed(exponent)?),
        Formula::Call(function, arguments) if is_word(function) => {
            ExprKind::Call(name(function), each(arguments, |value| argument(None, value))?)
        }
        Formula::Law(law, parameters) => {
            ExprKind::Call(name(law), each(parameters, |(label, value)| argument(Some(label), value))?)
        }
        Formula::Part(whole, index) => ExprKind::Part(boxed(whole)?, boxed(index)?),
        Formula::Cell(whole, indices) => ExprKind::Cell(boxed(whole)?, each(indices, term)?),
        Formula::Run(whole, first, last) => ExprKind::Run(boxed(whole)?, boxed(first)?, boxed(last)?),
        Formula::Set(members) => ExprKind::Set(each(members, term)?),
        Formula::Masses(masses) => {
            ExprKind::Masses(each(masses, |(point, mass)| Some((unplaced(ExprKind::Name(name(point))), term(mass)?)))?)
        }
        Formula::Indicator(condition) => return indicator(condition),
        Formula::Binder(head, bound, body) => {
            let (variable, over) = binding(bound)?;
            let body = if *head == "Pr" { indicator(body)? } else { term(body)? };
            ExprKind::Binder { head: name(head), variable, over, body: Box::new(body) }
        }
        _ => return None,
    };
    Some(unplaced(kind))
}

pub fn statement(formula: &Formula) -> Option<Statement> {
    let kind = match formula {
        Formula::Bracketed(inner) => return statement(inner),
        Formula::Chain(first, links) => {
            StatementKind::Chain(term(first)?, each(links, |(sign, side)| Some((comparison(*sign)?, term(side)?)))?)
        }
        Formula::In(member, set) => StatementKind::In(term(member)?, range(set)?),
        Formula::Call(word, terms) if word == "finite" => StatementKind::Finite(each(terms, term)?),
        Formula::Call(word, terms) if word == "infinite" => StatementKind::Infinite(term(terms.first()?)?),
        Formula::And(parts) => StatementKind::And(each(parts, statement)?),
        Formula::Forall { bindings, guard, body } => StatementKind::Forall {
            variables: each(bindings, binding)?,
            guard: optional(guard.as_deref(), statement)?.map(Box::new),
            body: Box::new(statement(body)?),
        },
        _ => return None,
    };
    Some(Statement { kind, span: Span::default() })
}

/// The digits that are shown, whether or not the number goes on.
pub fn literal(Decimal { whole, fraction, exponent, .. }: &Decimal) -> Expr {
    let exponent = exponent.unwrap_or(0) - fraction.len() as i64;
    unplaced(ExprKind::Literal { digits: format!("{whole}{fraction}"), exponent })
}

/// `None` for `~`, which the language has only in bindings and declarations.
pub fn comparison(relation: Relation) -> Option<Comparison> {
    Some(match relation {
        Relation::Less => Comparison::Less,
        Relation::AtMost => Comparison::AtMost,
        Relation::Equal => Comparison::Equal,
        Relation::NotEqual => Comparison::NotEqual,
        Relation::AtLeast => Comparison::AtLeast,
        Relation::Greater => Comparison::Greater,
        Relation::Drawn => return None,
    })
}

fn operation(operator: Operator) -> BinaryOp {
    match operator {
        Operator::Plus => BinaryOp::Add,
        Operator::Minus => BinaryOp::Subtract,
        Operator::Times => BinaryOp::Multiply,
        Operator::Divide | Operator::Ratio => BinaryOp::Divide,
    }
}

fn binding(binding: &Binding) -> Option<(Name, Option<Over>)> {
    Some(match binding {
        Binding::Bare(variable) => (name(variable), None),
        Binding::Related(variable, Relation::Drawn, source) => (name(variable), Some(Over::Drawn(boxed(source)?))),
        Binding::Related(variable, relation, value) => {
            (name(variable), Some(Over::Compared(comparison(*relation)?, boxed(value)?)))
        }
        Binding::In(variable, set) => (name(variable), Some(Over::In(range(set)?))),
    })
}

fn range(range: &print::Range) -> Option<Range> {
    let end = |end: &print::End| Some(End { value: boxed(&end.value)?, is_closed: end.is_closed });
    Some(match range {
        print::Range::Integers(first, last) => {
            Range::Integers { low: boxed(first)?, high: optional(last.as_ref(), boxed)? }
        }
        print::Range::Reals(low, high) => {
            Range::Real { low: optional(low.as_ref(), end)?, high: optional(high.as_ref(), end)? }
        }
        print::Range::Of(set) => Range::Of(boxed(set)?),
    })
}

fn indicator(condition: &Formula) -> Option<Expr> {
    Some(unplaced(ExprKind::Indicator(Box::new(statement(condition)?))))
}

fn argument(label: Option<&str>, value: &Formula) -> Option<Argument> {
    Some(Argument { name: label.map(name), parameters: Vec::new(), value: term(value)? })
}

fn is_word(text: &str) -> bool {
    !text.is_empty()
        && text.chars().all(|letter| !letter.is_ascii() || letter.is_alphanumeric() || "_'".contains(letter))
}

fn name(text: &str) -> Name {
    Name { text: text.to_owned(), span: Span::default() }
}

fn unplaced(kind: ExprKind) -> Expr {
    Expr { kind, span: Span::default() }
}

fn boxed(formula: &Formula) -> Option<Box<Expr>> {
    term(formula).map(Box::new)
}

fn each<From, To>(parts: &[From], convert: impl Fn(&From) -> Option<To>) -> Option<Vec<To>> {
    parts.iter().map(convert).collect()
}

/// Fails only if the part is there and cannot be converted.
fn optional<From, To>(part: Option<&From>, convert: impl Fn(&From) -> Option<To>) -> Option<Option<To>> {
    part.map_or(Some(None), |part| convert(part).map(Some))
}
