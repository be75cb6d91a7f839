//! Builds statements, and the ranges that they and declarations mention.

use super::grammar::{Node, Rule};
use super::term::{inner_term, term};
use super::{Comparison, End, ExprKind, Name, Over, Parsed, Range, Statement, StatementKind};

/// Builds a `statement` or a `guard`.
pub fn statement(node: &Node) -> Parsed<Statement> {
    // A quantifier is one level, and the `and` before it is another.
    let rules: Vec<Rule> = node.parts().map(|part| part.rule()).collect();
    let after_and = rules.windows(2).filter(|pair| *pair == [Rule::and_word, Rule::quantifier]).count();
    let node = node.deeper(node.all(Rule::quantifier).count() + after_and + 1)?;

    // Each open quantifier waits for its body, with the conjuncts that came before it.
    let mut open = Vec::new();
    let mut conjuncts = Vec::new();
    for part in node.parts() {
        match part.rule() {
            Rule::relation => conjuncts.push(Statement { kind: relation(&part)?, span: part.span() }),
            Rule::group => conjuncts.push(Statement { span: part.span(), ..statement(&part.get(Rule::statement)?)? }),
            Rule::quantifier => {
                let variables = part.build_all(Rule::variable, variable)?;
                let guard = part.build_optional(Rule::guard, statement)?.map(Box::new);
                open.push((std::mem::take(&mut conjuncts), part.span(), variables, guard));
            }
            _ => {}
        }
    }
    let mut body = conjunction(conjuncts);
    for (mut before, start, variables, guard) in open.into_iter().rev() {
        let span = start.through(body.span);
        before.push(Statement { kind: StatementKind::Forall { variables, guard, body: Box::new(body) }, span });
        body = conjunction(before);
    }
    Ok(body)
}

fn conjunction(conjuncts: Vec<Statement>) -> Statement {
    match <[Statement; 1]>::try_from(conjuncts) {
        Ok([only]) => only,
        Err(all) => {
            let span = all.iter().map(|conjunct| conjunct.span).reduce(|first, last| first.through(last));
            Statement { kind: StatementKind::And(all), span: span.unwrap_or_default() }
        }
    }
}

fn relation(node: &Node) -> Parsed<StatementKind> {
    let left = inner_term(node)?;
    if let Some(range) = node.build_optional(Rule::range, range)? {
        return Ok(StatementKind::In(left, range));
    }
    let links = node.all(Rule::comparison).zip(node.all(Rule::term).skip(1));
    let links = links.map(|(sign, right)| Ok((comparison(&sign), term(&right)?))).collect::<Parsed<Vec<_>>>()?;
    match left.kind {
        _ if !links.is_empty() => Ok(StatementKind::Chain(left, links)),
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

fn comparison(node: &Node) -> Comparison {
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
