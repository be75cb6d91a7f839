//! Builds terms, relations and the ranges of variables. Each may hold the others.

use std::sync::LazyLock;

use pest::pratt_parser::{Assoc, Op, PrattParser};

use super::grammar::Rule;
use super::hint::DECIMAL_COMMA;
use super::literal::{literal, places};
use super::node::{Node, fitted};
use super::{
    Argument, BinaryOp, Comparison, End, Expr, ExprKind, Name, Over, Parsed, Range, Span, Statement, StatementKind,
    SyntaxError, token,
};

static PRECEDENCE: LazyLock<PrattParser<Rule>> = LazyLock::new(|| {
    PrattParser::new()
        .op(Op::infix(Rule::add, Assoc::Left) | Op::infix(Rule::subtract, Assoc::Left))
        .op(Op::infix(Rule::multiply, Assoc::Left) | Op::infix(Rule::divide, Assoc::Left))
        .op(Op::prefix(Rule::negate))
        .op(Op::infix(Rule::power, Assoc::Right))
});

pub fn term(node: &Node) -> Parsed<Expr> {
    let node = node.deeper(height(node))?;
    PRECEDENCE
        .map_primary(|pair| operand(&node.part(pair)))
        .map_prefix(|sign, value| {
            let value = value?;
            Ok(Expr { span: node.part(sign).span().through(value.span), kind: ExprKind::Negate(Box::new(value)) })
        })
        .map_infix(|left, operator, right| binary(left?, operator.as_rule(), right?))
        .parse(node.pair.clone().into_inner())
}

/// The first term among the parts of `node`.
pub fn inner_term(node: &Node) -> Parsed<Expr> {
    term(&node.get(Rule::term)?)
}

/// A bound on the levels that a term's own operators make, found without building them.
fn height(node: &Node) -> usize {
    let (mut sums, mut products, mut powers, mut tallest_summand) = (0, 0, 0, 0);
    let mut tallest_factor = 0;
    for part in node.parts() {
        match part.rule() {
            Rule::add | Rule::subtract => (sums, products, powers, tallest_factor) = (sums + 1, 0, 0, 0),
            Rule::multiply | Rule::divide => (products, powers) = (products + 1, 0),
            Rule::power | Rule::negate => powers += 1,
            _ => {}
        }
        tallest_factor = tallest_factor.max(powers);
        tallest_summand = tallest_summand.max(products + tallest_factor);
    }
    sums + tallest_summand + 1
}

fn binary(left: Expr, operator: Rule, right: Expr) -> Parsed<Expr> {
    let operator = match operator {
        Rule::add => BinaryOp::Add,
        Rule::subtract => BinaryOp::Subtract,
        Rule::multiply => BinaryOp::Multiply,
        Rule::divide => BinaryOp::Divide,
        _ => BinaryOp::Power,
    };
    if operator == BinaryOp::Power && matches!(right.kind, ExprKind::Set(_)) {
        return Err(SyntaxError::new(right.span, "a set cannot be an exponent").with_help(ROUND_BRACKETS));
    }
    Ok(Expr { span: left.span.through(right.span), kind: ExprKind::Binary(operator, Box::new(left), Box::new(right)) })
}

const ROUND_BRACKETS: &str = "group with round brackets: `x^(a + b)`";

pub fn operand(node: &Node) -> Parsed<Expr> {
    let kind = match node.rule() {
        Rule::number => literal(node),
        Rule::reference | Rule::source => reference(node),
        Rule::event => event(node),
        Rule::bracket => bracket(node),
        Rule::braces => braces(node),
        Rule::unknown => node.build_optional(Rule::number, places).map(|places| ExprKind::Unknown { places }),
        _ => Err(node.error("infinity can only be an end of a range").with_help("write `finite(a)` or `infinite(a)`")),
    };
    Ok(Expr { kind: kind?, span: node.span() })
}

fn reference(node: &Node) -> Parsed<ExprKind> {
    let node = node.deeper(node.all(Rule::part).count())?;
    let (mut kind, start) = (unindexed(&node)?, node.span().start);
    for part in node.all(Rule::part) {
        let whole = Expr { kind, span: Span { start, end: part.span().start } };
        kind = match (part.find(Rule::term), part.find(Rule::string)) {
            (Some(_), _) if part.find(Rule::comma).is_some() => {
                ExprKind::Cell(Box::new(whole), part.build_all(Rule::term, term)?)
            }
            (Some(index), _) => match part.all(Rule::term).nth(1) {
                Some(last) => ExprKind::Run(Box::new(whole), Box::new(term(&index)?), Box::new(term(&last)?)),
                None => ExprKind::Part(Box::new(whole), Box::new(term(&index)?)),
            },
            (_, Some(text)) => ExprKind::Field(Box::new(whole), token::name(text.unquoted(), text.span())),
            _ => ExprKind::Field(Box::new(whole), part.name()?),
        };
    }
    Ok(kind)
}

fn unindexed(node: &Node) -> Parsed<ExprKind> {
    let head = node.name()?;
    if let Some((variable, over)) = node.build_optional(Rule::variable, variable)? {
        return Ok(ExprKind::Binder { head, variable, over, body: Box::new(inner_term(node)?) });
    }
    Ok(match node.build_optional(Rule::arguments, arguments)? {
        Some(arguments) => ExprKind::Call(head, arguments),
        None => ExprKind::Name(head),
    })
}

/// With no relation in its brackets, this is a call of a function that the user has named `indicator`.
fn event(node: &Node) -> Parsed<ExprKind> {
    let (node, head) = (node.deeper(3)?, node.name()?);
    let (condition, binding) = (node.get(Rule::condition)?, node.build_optional(Rule::variable, variable)?);
    let (first, rest) = (condition.get(Rule::relation)?, arguments(&node)?);
    if binding.is_none() && condition.parts().count() == 1 && first.parts().count() == 1 {
        let first = Argument { name: None, parameters: Vec::new(), value: inner_term(&first)? };
        return Ok(ExprKind::Call(head, [first].into_iter().chain(rest).collect()));
    }
    if let Some(comma) = node.find(Rule::comma) {
        return Err(comma.error("a condition is one statement").with_help("join its parts with `and`"));
    }
    let parts =
        condition.build_all(Rule::relation, |part| Ok(Statement { kind: relation(part)?, span: part.span() }))?;
    let kind = ExprKind::Indicator(Box::new(conjunction(parts)));
    Ok(match binding {
        Some((variable, over)) => {
            ExprKind::Binder { head, variable, over, body: Box::new(Expr { kind, span: condition.span() }) }
        }
        None => kind,
    })
}

fn bracket(node: &Node) -> Parsed<ExprKind> {
    if node.find(Rule::comma).is_some() {
        let error = node.error("expected a term, found a range");
        let is_numeric = matches!(node.tokens(), [.., a, comma, b, _] if a.rule == Rule::number && comma.touches(b));
        return Err(error.with_help(if is_numeric { DECIMAL_COMMA } else { "a range stands alone after `in`" }));
    }
    match node.find(Rule::open_square).or_else(|| node.find(Rule::close_square)) {
        Some(square) => Err(square.error("a square bracket cannot group a term").with_help(ROUND_BRACKETS)),
        None => Ok(inner_term(node)?.kind),
    }
}

fn braces(node: &Node) -> Parsed<ExprKind> {
    let (mut points, mut masses) = (Vec::new(), Vec::new());
    for entry in node.all(Rule::entry) {
        let point = inner_term(&entry)?;
        match entry.all(Rule::term).nth(1) {
            Some(mass) => masses.push((point, term(&mass)?)),
            None => points.push(point),
        }
    }
    match points.first() {
        None => Ok(ExprKind::Masses(masses)),
        Some(_) if masses.is_empty() => Ok(ExprKind::Set(points)),
        Some(point) => {
            let help =
                if matches!(point.kind, ExprKind::Literal { .. }) { DECIMAL_COMMA } else { "write `point: mass`" };
            Err(SyntaxError::new(point.span, "this point has no mass, though others do").with_help(help))
        }
    }
}

pub fn arguments(node: &Node) -> Parsed<Vec<Argument>> {
    node.build_all(Rule::argument, argument)
}

pub fn argument(node: &Node) -> Parsed<Argument> {
    let (name, parameters) = node.build_optional(Rule::label, label)?.unzip();
    Ok(Argument { name, parameters: parameters.unwrap_or_default(), value: term_or_integers(node)? })
}

pub fn term_or_integers(node: &Node) -> Parsed<Expr> {
    let first = inner_term(node)?;
    let Some(last) = node.all(Rule::term).nth(1).map(|last| term(&last)).transpose()? else { return Ok(first) };
    Ok(Expr { span: first.span.through(last.span), kind: ExprKind::Integers(Box::new(first), Box::new(last)) })
}

/// The name and parameters of `f(x, y) =`.
pub fn label(node: &Node) -> Parsed<(Name, Vec<Name>)> {
    Ok((node.name()?, node.find(Rule::names).map(|list| list.names()).unwrap_or_default()))
}

pub fn comparison(node: &Node) -> Comparison {
    match node.text() {
        "<" => Comparison::Less,
        "<=" | "≤" => Comparison::AtMost,
        "!=" | "≠" => Comparison::NotEqual,
        ">=" | "≥" => Comparison::AtLeast,
        ">" => Comparison::Greater,
        "~=" => Comparison::About,
        _ => Comparison::Equal,
    }
}

pub fn variable(node: &Node) -> Parsed<(Name, Option<Over>)> {
    Ok((node.name()?, node.build_optional(Rule::over, over)?))
}

pub fn over(node: &Node) -> Parsed<Over> {
    if let Some(range) = node.build_optional(Rule::range, range)? {
        return Ok(Over::In(range));
    }
    let value = Box::new(inner_term(node)?);
    match node.find(Rule::comparison).map(|sign| comparison(&sign)) {
        Some(Comparison::About) => Err(node.error("`~=` cannot give a range")),
        Some(sign) => Ok(Over::Compared(sign, value)),
        None => Ok(Over::Drawn(value)),
    }
}

pub fn range(node: &Node) -> Parsed<Range> {
    let first = node.get(Rule::term)?;
    if node.find(Rule::dots).or_else(|| node.find(Rule::tight_dots)).is_some() {
        let high = node.all(Rule::term).nth(1);
        if let Some(high) = high.as_ref().filter(|high| infinity(high).is_some()) {
            return Err(high.error("an integer range cannot end at infinity").with_help("leave the end out: `1..`"));
        }
        let low = Box::new(term(&first)?);
        return Ok(Range::Integers { low, high: high.map(|high| term(&high)).transpose()?.map(Box::new) });
    }
    if let Some(bracket) = first.find(Rule::bracket).filter(|bracket| bracket.span() == first.span())
        && let [low, high] = bracket.all(Rule::term).collect::<Vec<_>>().as_slice()
    {
        let low = end(low, Infinity::Minus, bracket.find(Rule::open_square).is_some())?;
        let high = end(high, Infinity::Plus, bracket.find(Rule::close_square).is_some())?;
        return Ok(Range::Real { low, high });
    }
    Ok(Range::Of(Box::new(term(&first)?)))
}

#[derive(PartialEq)]
enum Infinity {
    Minus,
    Plus,
}

fn infinity(node: &Node) -> Option<Infinity> {
    let (_, sign) = node.tokens().split_last().filter(|(last, _)| matches!(last.text, "inf" | "∞"))?;
    match sign {
        [] => Some(Infinity::Plus),
        [sign] if sign.text == "+" => Some(Infinity::Plus),
        [sign] if matches!(sign.text, "-" | "−") => Some(Infinity::Minus),
        _ => None,
    }
}

fn end(node: &Node, allowed: Infinity, is_closed: bool) -> Parsed<Option<End>> {
    match infinity(node) {
        None => Ok(Some(End { value: Box::new(term(node)?), is_closed })),
        Some(written) if written == allowed => Ok(None),
        Some(Infinity::Plus) => Err(node.error("a range cannot start at plus infinity").with_help("write `-inf`")),
        Some(Infinity::Minus) => Err(node.error("a range cannot end at minus infinity").with_help("write `inf`")),
    }
}

pub fn conjunction(conjuncts: Vec<Statement>) -> Statement {
    match <[Statement; 1]>::try_from(conjuncts) {
        Ok([only]) => only,
        Err(all) => {
            let span = all.iter().map(|conjunct| conjunct.span).reduce(|first, last| first.through(last));
            Statement { kind: StatementKind::And(all), span: span.unwrap_or_default() }
        }
    }
}

pub fn relation(node: &Node) -> Parsed<StatementKind> {
    let left = inner_term(node)?;
    if let Some(range) = node.build_optional(Rule::range, range)? {
        return Ok(StatementKind::In(left, range));
    }
    let links = node.all(Rule::comparison).zip(node.all(Rule::term).skip(1));
    let links = links.map(|(sign, right)| Ok((comparison(&sign), term(&right)?))).collect::<Parsed<Vec<_>>>()?;
    match left.kind {
        _ if !links.is_empty() => Ok(StatementKind::Chain(left, fitted(links))),
        ExprKind::Call(name, arguments) if matches!(name.text.as_str(), "finite" | "infinite") => {
            if arguments.is_empty() || arguments.iter().any(|argument| argument.name.is_some()) {
                return Err(node.error(&format!("`{}` needs a term, with no name before it", name.text)));
            }
            let terms: Vec<_> = arguments.into_iter().map(|argument| argument.value).collect();
            if name.text == "finite" {
                return Ok(StatementKind::Finite(terms));
            }
            let [only] = <[_; 1]>::try_from(terms).map_err(|_| node.error("`infinite` takes one term"))?;
            Ok(StatementKind::Infinite(only))
        }
        _ => Err(node.error("expected a statement, found a term").with_help("compare it with something: `a <= b`")),
    }
}
