//! Builds statements.

use super::grammar::Rule;
use super::node::Node;
use super::term::{comparison, inner_term, range, term, variable};
use super::{ExprKind, Parsed, Statement, StatementKind};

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
