//! Taking in an assumption or an observation.

use super::block::Run;
use super::explain::undefined_hypothesis;
use super::scope::Scope;
use super::setback::Attempt;
use crate::elaborate::{Item, Origin};
use crate::kernel::{Binder, Fact, Head, Hypotheses, Op, Sort, Term, Variable};
use crate::prove;

impl Run<'_> {
    /// A comparison with an undefined side is false, and anything would follow from it.
    pub fn hypothesis(&mut self, item: &Item, origin: Origin, statement: &Term) -> Attempt<Option<Fact>> {
        // For many rows at once, a row that fails such a condition is derived alone, and is refused then.
        let scope = self.scope();
        if !scope.is_template() {
            let mut conditions = Vec::new();
            collect_conditions(scope, statement, &[], &mut conditions);
            // An assumption may say that a declared family has a value outside its domain, but no measurement can.
            conditions
                .retain(|(condition, indices)| origin == Origin::Observed || is_numeric(scope, condition, indices));
            conditions.iter().try_for_each(|(condition, indices)| check_defined(scope, item, condition, indices))?;
        }
        Ok(suppose(&mut self.hypotheses, origin, statement))
    }
}

fn check_defined(scope: Scope, item: &Item, condition: &Term, indices: &[Variable]) -> Attempt<()> {
    let readings = scope.rows.readings.iter().filter(|_| scope.block.table.is_some());
    let is_numeric = is_numeric(scope, condition, indices);
    let mut prover = scope.prover_with(readings.chain(scope.hypotheses.assumed.iter().filter(|_| !is_numeric)));
    let opening = prove::open_goal(&mut prover, condition, indices);
    match prover.prove(&opening.body) {
        Some(_) => Ok(()),
        None => Err(undefined_hypothesis(scope.block, &mut prover, &opening.body, &item.place)),
    }
}

/// That each part of the statement which the numbers alone decide is defined, under the quantifiers around it.
fn collect_conditions(scope: Scope, statement: &Term, indices: &[Variable], found: &mut Vec<(Term, Vec<Variable>)>) {
    match (statement.head(), statement.arguments()) {
        (Head::Op(Op::And | Op::Or), parts) => {
            parts.iter().for_each(|part| collect_conditions(scope, part, indices, found));
        }
        (Head::Op(Op::Implies), [guard, body]) if *body != Term::falsehood() => {
            let mut inner = Vec::new();
            collect_conditions(scope, body, indices, &mut inner);
            if is_numeric(scope, guard, indices) {
                found.extend(inner.into_iter().map(|(condition, opened)| (guard.implies(condition), opened)));
            }
        }
        (Head::Binder(Binder::Forall | Binder::Almost, ..), _) => {
            let Some((variable, body)) = statement.open_fresh() else { return };
            let is_index = *variable.sort() == Sort::Number && body.has_entries();
            let (inside, mut inner) =
                ([indices, &Vec::from_iter(is_index.then(|| variable.clone()))].concat(), Vec::new());
            collect_conditions(scope, &body, &inside, &mut inner);
            found.extend(inner.into_iter().map(|(condition, opened)| match condition.mentions(&variable) {
                true => (condition.forall(&variable), [vec![variable.clone()], opened].concat()),
                false => (condition, opened),
            }));
        }
        _ => {
            for side in statement.presupposed() {
                let mut add = |term: Term| found.push((term.defined(), Vec::new()));
                visit_numeric_parts(scope, side, indices, &mut add);
            }
        }
    }
}

/// The largest partial terms in numbers alone, each numeric divisor's reciprocal, and each family at numbers.
fn visit_numeric_parts(scope: Scope, term: &Term, indices: &[Variable], visit: &mut impl FnMut(Term)) {
    if term.is_total() {
        return;
    }
    // An integral or a divergence in numbers alone is defined because the hypothesis says so.
    let is_asserted = |part: &Term| {
        part.under(Op::RelativeEntropy).is_some()
            || matches!(part.as_binder(), Some((Binder::Expectation | Binder::Series | Binder::Derivative, _)))
    };
    let mut has_asserted = false;
    term.visit(&mut |part| {
        has_asserted |= is_asserted(part);
        !has_asserted
    });
    if term.stands_alone() && !has_asserted && is_numeric(scope, term, indices) {
        return visit(term.clone());
    }
    let is_at_numbers = term.stands_alone() && term.arguments().iter().all(|it| is_numeric(scope, it, indices));
    if matches!(term.head(), Head::Variable(_)) && is_at_numbers {
        visit(term.clone());
    }
    if let Some([_, divisor]) = term.under(Op::Divide)
        && divisor.stands_alone()
    {
        visit_numeric_parts_of_divisor(scope, divisor, indices, visit);
    }
    let is_expectation = matches!(term.as_binder(), Some((Binder::Expectation, _)));
    let needed = if is_expectation { term.arguments() } else { term.operands() };
    needed.iter().for_each(|part| visit_numeric_parts(scope, part, indices, visit));
}

fn visit_numeric_parts_of_divisor(scope: Scope, divisor: &Term, indices: &[Variable], visit: &mut impl FnMut(Term)) {
    let reciprocal = Term::from(1) / divisor;
    if is_numeric(scope, divisor, indices) && !reciprocal.is_total() {
        visit(reciprocal);
    }
}

fn is_numeric(scope: Scope, term: &Term, indices: &[Variable]) -> bool {
    let is_cell = |variable: &Variable| scope.rows.cells.contains(&variable.into());
    term.without_origins().variables().iter().all(|variable| indices.contains(variable) || is_cell(variable))
}

pub fn suppose(hypotheses: &mut Hypotheses, origin: Origin, statement: &Term) -> Option<Fact> {
    if let Some(parts) = statement.under(Op::And) {
        let parts = parts.iter().map(|part| suppose(hypotheses, origin, part)).collect::<Option<Vec<_>>>()?;
        return Fact::conjunction(&parts.iter().collect::<Vec<_>>()).ok();
    }
    let list = if origin == Origin::Observed { &mut hypotheses.observed } else { &mut hypotheses.assumed };
    list.push(statement.clone());
    Fact::assume(statement).ok()
}
