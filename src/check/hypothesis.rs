//! Taking in an assumption or an observation.

use super::block::{Attempt, Run};
use crate::elaborate::{Item, Origin};
use crate::kernel::{Binder, Fact, Head, Op, Sort, Term, Variable};

impl Run<'_> {
    /// A comparison with an undefined side is false, and anything would follow from it.
    pub fn hypothesis(&mut self, item: &Item, origin: Origin, statement: &Term) -> Attempt<Option<Fact>> {
        // For many rows at once, a row that fails such a condition is derived alone, and is refused then.
        if !self.is_template() {
            let mut conditions = Vec::new();
            self.collect_conditions(statement, &[], &mut conditions);
            // An assumption may say that a declared family has a value outside its domain, but no measurement can.
            conditions.retain(|(condition, indices)| origin == Origin::Observed || self.is_numeric(condition, indices));
            conditions.iter().try_for_each(|(condition, indices)| self.check_defined(item, condition, indices))?;
        }
        Ok(self.suppose(origin, statement))
    }

    fn check_defined(&self, item: &Item, condition: &Term, indices: &[Variable]) -> Attempt<()> {
        let readings = self.checker.rows.readings.iter().filter(|_| self.block.table.is_some());
        let is_numeric = self.is_numeric(condition, indices);
        let mut prover = self.prover_with(readings.chain(self.hypotheses.assumed.iter().filter(|_| !is_numeric)));
        let opening = prover.open(condition, indices);
        match prover.prove(&opening.body) {
            Some(_) => Ok(()),
            None => Err(self.undefined_term(&mut prover, &opening.body, item)),
        }
    }

    /// That each part of the statement which the numbers alone decide is defined, under the quantifiers around it.
    fn collect_conditions(&self, statement: &Term, indices: &[Variable], found: &mut Vec<(Term, Vec<Variable>)>) {
        match (statement.head(), statement.arguments()) {
            (Head::Op(Op::And | Op::Or), parts) => {
                parts.iter().for_each(|part| self.collect_conditions(part, indices, found));
            }
            (Head::Op(Op::Implies), [guard, body]) if *body != Term::falsehood() => {
                let mut inner = Vec::new();
                self.collect_conditions(body, indices, &mut inner);
                if self.is_numeric(guard, indices) {
                    found.extend(inner.into_iter().map(|(condition, opened)| (guard.implies(condition), opened)));
                }
            }
            (Head::Binder(Binder::Forall | Binder::Almost, ..), _) => {
                let Some((variable, body)) = statement.open_fresh() else { return };
                let is_index = *variable.sort() == Sort::Number && body.has_entries();
                let (inside, mut inner) =
                    ([indices, &Vec::from_iter(is_index.then(|| variable.clone()))].concat(), Vec::new());
                self.collect_conditions(&body, &inside, &mut inner);
                found.extend(inner.into_iter().map(|(condition, opened)| match condition.mentions(&variable) {
                    true => (condition.forall(&variable), [vec![variable.clone()], opened].concat()),
                    false => (condition, opened),
                }));
            }
            _ => {
                for side in statement.presupposed() {
                    let mut add = |term: Term| found.push((term.defined(), Vec::new()));
                    self.visit_numeric_parts(side, indices, &mut add);
                }
            }
        }
    }

    /// The largest partial terms in numbers alone, each numeric divisor's reciprocal, and each family at numbers.
    fn visit_numeric_parts(&self, term: &Term, indices: &[Variable], visit: &mut impl FnMut(Term)) {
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
        if term.stands_alone() && !has_asserted && self.is_numeric(term, indices) {
            return visit(term.clone());
        }
        let is_at_numbers = term.stands_alone() && term.arguments().iter().all(|it| self.is_numeric(it, indices));
        if matches!(term.head(), Head::Variable(_)) && is_at_numbers {
            visit(term.clone());
        }
        if let Some([_, divisor]) = term.under(Op::Divide)
            && divisor.stands_alone()
        {
            self.visit_numeric_parts_of_divisor(divisor, indices, visit);
        }
        let is_expectation = matches!(term.as_binder(), Some((Binder::Expectation, _)));
        let needed = if is_expectation { term.arguments() } else { term.operands() };
        needed.iter().for_each(|part| self.visit_numeric_parts(part, indices, visit));
    }

    fn visit_numeric_parts_of_divisor(&self, divisor: &Term, indices: &[Variable], visit: &mut impl FnMut(Term)) {
        let reciprocal = Term::from(1) / divisor;
        if self.is_numeric(divisor, indices) && !reciprocal.is_total() {
            visit(reciprocal);
        }
    }

    fn is_numeric(&self, term: &Term, indices: &[Variable]) -> bool {
        let is_cell = |variable: &Variable| self.checker.rows.cells.contains(&variable.into());
        term.without_origins().variables().iter().all(|variable| indices.contains(variable) || is_cell(variable))
    }

    fn suppose(&mut self, origin: Origin, statement: &Term) -> Option<Fact> {
        if let Some(parts) = statement.under(Op::And) {
            let parts = parts.iter().map(|part| self.suppose(origin, part)).collect::<Option<Vec<_>>>()?;
            return Fact::conjunction(&parts.iter().collect::<Vec<_>>()).ok();
        }
        let list =
            if origin == Origin::Observed { &mut self.hypotheses.observed } else { &mut self.hypotheses.assumed };
        list.push(statement.clone());
        Fact::assume(statement).ok()
    }
}
