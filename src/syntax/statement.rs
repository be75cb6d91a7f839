//! Builds statements.

use super::grammar::Rule;
use super::node::Node;
use super::term::{conjunction, relation, variable};
use super::{Parsed, Statement, StatementKind};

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
