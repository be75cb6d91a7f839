//! What an event takes to be settled in advance may not get its value from the data by a detour.

use super::block::{Attempt, Run};
use crate::diagnostic::{Code, Diagnostic};
use crate::elaborate::{BlockKind, Item, Role};
use crate::kernel::{Binder, Event, Fact, Head, Op, Sort, Term, Variable};
use crate::meter;
use crate::prove::leaves;

fn is_headed_by(term: &Term, variable: &Variable) -> bool {
    matches!(term.head(), Head::Variable(own) if own == variable)
}

impl Run<'_> {
    pub fn refuse_tied_value(&self, item: &Item, fact: &Fact) -> Attempt<()> {
        let paid = fact.events().iter().filter(|event| *event.cost() != 0.into());
        let mut paid = paid.filter(|_| self.block.kind == BlockKind::Certificate);
        let Some((variable, hypothesis)) = paid.find_map(|event| self.tie(event, fact)) else { return Ok(()) };
        let name = variable.name();
        let help = match variable.sort() {
            Sort::Number if variable.parameters().is_empty() => {
                format!("give it a value with `let {name} = ...`, or choose it from a grid and pay with `union`")
            }
            Sort::Distribution(_) => format!("state {name} without the sample, or learn it from another one"),
            _ => format!("state {name} without the sample, or choose it and pay with `union`"),
        };
        let message = format!("{name} is fixed in advance, but takes its value from the data");
        let diagnostic = Diagnostic::new(Code::DependsOnSample, message).at(&item.place, "");
        Err(diagnostic.note(format!("the proof uses {}", self.printer.brief(&hypothesis))).help(help).into())
    }

    /// A name of the event, and a hypothesis that gives it a value too late, directly or through other names.
    fn tie(&self, event: &Event, fact: &Fact) -> Option<(Variable, Term)> {
        let is_open = |variable: &Variable| {
            let declared = self.block.declarations.iter().find(|own| own.variable == *variable);
            declared.is_some_and(|own| matches!(own.role, Role::Fixed | Role::Chosen))
                && !variable.depends_on(event.sample())
        };
        let mut open: Vec<Variable> = event.statement().variables().into_iter().filter(is_open).collect();
        let mut position = 0;
        while let Some(variable) = open.get(position).cloned() {
            position += 1;
            for hypothesis in fact.hypotheses().iter().filter(|own| self.gives_value(own, &variable, fact)) {
                // What was learned from another sample is rightly observed.
                let is_late = match variable.is_sample_free() {
                    true => !self.hypotheses.sample_free().any(|own| own == hypothesis),
                    false => hypothesis.variables().iter().any(|own| own.depends_on(event.sample()) && !own.is_file()),
                };
                if is_late {
                    return Some((variable, hypothesis.clone()));
                }
                let linked = hypothesis.variables().into_iter().filter(|own| is_open(own) && !open.contains(own));
                open.extend(linked.collect::<Vec<_>>());
            }
        }
        None
    }

    fn gives_value(&self, hypothesis: &Term, variable: &Variable, fact: &Fact) -> bool {
        if !hypothesis.mentions(variable) {
            return false;
        }
        if let (Some((Binder::Forall, _)), Some((_, body))) = (hypothesis.as_binder(), hypothesis.open_fresh()) {
            return self.gives_value(&body, variable, fact);
        }
        match (variable.sort(), hypothesis.as_op()) {
            (_, Some((Op::And | Op::Or, parts))) => parts.iter().any(|part| self.gives_value(part, variable, fact)),
            (_, Some((Op::Implies, [_, body]))) => self.gives_value(body, variable, fact),
            // The values of a loss at some points are what is measured.
            (Sort::Number, _) if variable.parameters().iter().any(|sort| *sort != Sort::Number) => false,
            (Sort::Number, Some((Op::AtMost | Op::Less | Op::Equal, _))) => {
                // A number that the conclusion keeps as a symbol has been given no value.
                let is_unset = |leaf: &Term| is_headed_by(leaf, variable) && self.in_advance(leaf).has_variables();
                // Out of work, the normal form may keep a symbol that cancels.
                let is_kept = fact.statement().normal().mentions(variable) && !meter::has_run_out();
                !is_kept && leaves(hypothesis).iter().any(is_unset)
            }
            (Sort::Point(_), Some((Op::Equal, [a, b]))) => {
                variable.is_sample_free() && a != b && (is_headed_by(a, variable) || is_headed_by(b, variable))
            }
            // A posterior may turn out to be the prior: `Q = prior`.
            (Sort::Distribution(_), Some((Op::Equal, [a, b]))) => {
                a != b && (is_headed_by(a, variable) || is_headed_by(b, variable) && a.as_variable().is_none())
            }
            _ => false,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::Checker;
    use crate::elaborate::Loader;

    #[test]
    fn a_symbol_that_cancels_is_not_taken_as_kept_once_the_work_has_run_out() {
        let (file, mut checker) = (Loader::new().load_text("a.bound", "claim 0 < 1"), Checker::default());
        let run = Run::new(&mut checker, &file.blocks[0]);
        let variable = Variable::new("lambda", Sort::Number);
        let lambda = Term::from(&variable);
        let gives_value = |side: Term, allowance| {
            let (fact, hypothesis) = (Fact::assume(&side.equals(0)).unwrap(), lambda.equals(1));
            meter::with_allowance(allowance, || run.gives_value(&hypothesis, &variable, &fact))
        };
        assert!(gives_value(&lambda - &lambda, 0));
        assert!(!gives_value(&lambda + &lambda, u64::MAX));
    }
}
