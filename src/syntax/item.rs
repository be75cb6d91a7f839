//! Builds items, block headers and citations.

use super::grammar::Rule;
use super::node::{Node, fitted};
use super::statement::statement;
use super::term::{argument, arguments, inner_term, label, operand, over, range, term, term_or_integers, variable};
use super::token;
use super::{
    BinaryOp, Block, BlockKind, Citation, CitationArgument, Declared, ExprKind, Format, Goal, GoalKind, Import,
    ItemKind, Loop, Name, OptionValue, Over, Parsed, Points, Range, Table, Timing,
};

/// A block with no items yet.
pub fn header(node: &Node) -> Parsed<Block> {
    let kind = match first_word(node) {
        "setting" => BlockKind::Setting,
        "theorem" => BlockKind::Theorem,
        "certificate" => BlockKind::Certificate,
        _ => BlockKind::Axiom,
    };
    let setting = node.build_optional(Rule::setting, |setting| {
        Ok((setting.name()?, setting.build_optional(Rule::arguments, arguments)?.unwrap_or_default()))
    })?;
    let cite = node.build_optional(Rule::cite, |cite| Ok(cite.get(Rule::string)?.unquoted().to_owned()))?;
    Ok(Block { kind, name: node.name()?, setting, cite, items: Vec::new() })
}

/// A loop with no items yet.
pub fn loop_header(node: &Node) -> Parsed<Loop> {
    let table = match node.find(Rule::string) {
        Some(path) => Table::File(path.unquoted().to_owned(), path.span()),
        None => Table::Data(operand(&node.get(Rule::reference)?)?),
    };
    let (format, by) = (node.build_optional(Rule::format, format)?, node.build_optional(Rule::grouping, column)?);
    Ok(Loop { row: node.name()?, table, format, by: by.unwrap_or_default(), items: Vec::new() })
}

fn column(node: &Node) -> Parsed<Vec<Name>> {
    match node.find(Rule::string) {
        Some(text) => Ok(vec![token::name(text.unquoted(), text.span())]),
        None => Ok(node.all(Rule::name).map(|name| token::name(name.text(), name.span())).collect()),
    }
}

fn format(node: &Node) -> Parsed<Format> {
    Ok(Format { name: node.name()?, options: node.build_all(Rule::option, option)? })
}

fn option(node: &Node) -> Parsed<(Name, OptionValue)> {
    let count =
        |number: &Node| number.text().replace('_', "").parse().map_err(|_| number.error("expected a whole number"));
    let value = match node.build_all(Rule::number, count)?[..] {
        [count] => OptionValue::Count(count),
        [first, last] => OptionValue::Range(first, last),
        _ => OptionValue::Text(node.get(Rule::string)?.unquoted().to_owned()),
    };
    Ok((node.name()?, value))
}

pub fn item(node: &Node) -> Parsed<ItemKind> {
    let declare = |timing| Ok(ItemKind::Declare(timing, node.build_all(Rule::declared, declared)?));
    let stated = || statement(&node.get(Rule::statement)?);
    match first_word(node) {
        "use" => Ok(ItemKind::Use(import(node))),
        "data" => Ok(ItemKind::Data {
            name: node.name()?,
            path: node.get(Rule::string)?.unquoted().to_owned(),
            format: node.build_optional(Rule::format, format)?,
        }),
        "space" => Ok(ItemKind::Spaces(node.build_all(Rule::space, space)?)),
        "population" => declare(Timing::Population),
        "fix" => declare(Timing::Fix),
        "choose" => declare(Timing::Choose),
        "sample" => sample(node),
        "let" => {
            let (name, parameters) = label(&node.get(Rule::label)?)?;
            Ok(ItemKind::Let { name, parameters, body: inner_term(node)? })
        }
        "assume" => Ok(ItemKind::Assume(node.names().pop(), stated()?)),
        "observe" => Ok(ItemKind::Observe(node.names().pop(), stated()?)),
        "claim" => goal(node, GoalKind::Claim),
        "step" => goal(node, GoalKind::Step),
        "conclude" => goal(node, GoalKind::Conclude),
        _ => Ok(ItemKind::Show(inner_term(node)?)),
    }
}

fn first_word<'a>(node: &Node<'a>) -> &'a str {
    node.tokens().first().map_or("", |token| token.text)
}

fn import(node: &Node) -> Import {
    match node.find(Rule::string) {
        Some(path) => Import::File(path.unquoted().to_owned()),
        None => Import::Library(node.names().into_iter().map(|name| name.text).collect::<Vec<_>>().join(".")),
    }
}

fn space(node: &Node) -> Parsed<(Name, Points)> {
    let points = match (node.find(Rule::points), node.find(Rule::term)) {
        (Some(points), _) => Points::Listed(points.get(Rule::names)?.names()),
        (_, Some(_)) => Points::Integers(term_or_integers(node)?),
        _ => Points::Opaque,
    };
    Ok((node.name()?, points))
}

fn declared(node: &Node) -> Parsed<Declared> {
    let domain = node.build_optional(Rule::domain, |domain| domain.build_all(Rule::parameter, parameter))?;
    let from = node.build_optional(Rule::sources, |sources| sources.build_all(Rule::source, operand))?;
    let on = node.find(Rule::term).map(|_| term_or_integers(node)).transpose()?.map(|space| Over::On(Box::new(space)));
    Ok(Declared {
        name: node.name()?,
        domain: domain.unwrap_or_default(),
        over: node.build_optional(Rule::over, over)?.or(on),
        from: from.unwrap_or_default(),
        span: node.span(),
    })
}

fn parameter(node: &Node) -> Parsed<(Option<Name>, Range)> {
    Ok((node.names().pop(), range(&node.get(Rule::range)?)?))
}

fn sample(node: &Node) -> Parsed<ItemKind> {
    let draws = node.get(Rule::term)?;
    let law = term(&draws)?;
    match &law.kind {
        ExprKind::Binary(BinaryOp::Power, ..) => {}
        ExprKind::Binder { head, over: Some(Over::In(Range::Integers { .. })), .. } if head.text == "product" => {}
        _ => {
            let error = draws.error("expected a distribution raised to the number of draws");
            return Err(error.with_help("write `P^n`, with brackets around a longer part: `(Q * Q)^m`, `P^(2 * n)`"));
        }
    }
    Ok(ItemKind::Sample { name: node.name()?, law })
}

fn goal(node: &Node, kind: GoalKind) -> Parsed<ItemKind> {
    Ok(ItemKind::Goal(Box::new(Goal {
        kind,
        name: node.names().pop(),
        case: node.build_optional(Rule::guard, statement)?,
        probability: node.build_optional(Rule::term, term)?,
        statement: statement(&node.get(Rule::statement)?)?,
        by: node.build_all(Rule::citation, citation)?,
    })))
}

fn citation(node: &Node) -> Parsed<Citation> {
    let mut arguments = Vec::new();
    for part in node.parts() {
        arguments.push(match part.rule() {
            Rule::citation => CitationArgument::Premise(citation(&part)?),
            Rule::binding => CitationArgument::Binder(part.name()?, over(&part.get(Rule::over)?)?),
            Rule::argument => CitationArgument::Value(argument(&part)?),
            _ => continue,
        });
    }
    let (index, over) = node.build_optional(Rule::index, |index| variable(&index.get(Rule::variable)?))?.unzip();
    Ok(Citation { name: node.name()?, index, over: over.flatten(), arguments: fitted(arguments), span: node.span() })
}
