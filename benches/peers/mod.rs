//! A claim in the languages of other tools. Nothing here looks at which claim it is.

pub mod sollya;
pub mod z3;

use surebound::syntax::{BinaryOp, Comparison, End, Expr, Over, Range, StatementKind, parse_statement};

/// `forall x in I, y in J: left <= right`, or with `<`.
pub struct Claim<'a> {
    text: &'a str,
    variables: Vec<Variable>,
    left: Expr,
    right: Expr,
    is_strict: bool,
}

struct Variable {
    name: String,
    low: Option<End>,
    high: Option<End>,
}

impl Claim<'_> {
    /// `None` for a statement of another form.
    pub fn parse(text: &str) -> Option<Claim<'_>> {
        let StatementKind::Forall { variables, guard: None, body } = parse_statement(text).ok()?.kind else {
            return None;
        };
        let StatementKind::Chain(left, rest) = body.kind else { return None };
        let [(comparison @ (Comparison::Less | Comparison::AtMost), right)] = &rest[..] else { return None };
        let variables = variables.into_iter().map(|(name, over)| match over? {
            Over::In(Range::Real { low, high }) => Some(Variable { name: name.text, low, high }),
            _ => None,
        });
        let is_strict = *comparison == Comparison::Less;
        Some(Claim { text, variables: variables.collect::<Option<_>>()?, left, right: right.clone(), is_strict })
    }

    fn source(&self, term: &Expr) -> &str {
        &self.text[term.span.start..term.span.end]
    }
}

fn symbol(op: BinaryOp) -> char {
    match op {
        BinaryOp::Add => '+',
        BinaryOp::Subtract => '-',
        BinaryOp::Multiply => '*',
        BinaryOp::Divide => '/',
        BinaryOp::Power => '^',
    }
}
