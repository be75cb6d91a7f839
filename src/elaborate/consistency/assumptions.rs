//! Hypotheses that pass a measurement off as something known in advance.

use super::hypothesis::Hypothesis;
use super::names::{Names, declaration};
use super::relations::opened;
use crate::diagnostic::{Code, Diagnostic};
use crate::elaborate::datum::datum_name;
use crate::elaborate::{BlockKind, Elaborated, Origin, Role};
use crate::kernel::{Binder, Head, Op, Sort, Term, Variable};

/// An assumption about a population or a fixed function takes no number from the sample that is being bounded.
pub fn check_numbers_from_data(names: &Names, hypothesis: &Hypothesis) -> Elaborated<()> {
    let is_late = |name: &Variable| {
        names.samples.iter().all(|sample| name.depends_on(sample))
            || names.bounded_samples.iter().any(|sample| name.depends_on(sample))
    };
    // What is said of every point cannot have been measured, so it is an assumption under either keyword.
    let is_assumed = |part: &&Term| {
        hypothesis.origin == Origin::Assumed || matches!(part.head(), Head::Binder(Binder::Forall, Sort::Point(_), _))
    };
    for part in hypothesis.statement.conjuncts().into_iter().filter(is_assumed) {
        let Some(number) = numbers_from_data(names, part).into_iter().find(is_late) else { continue };
        let Some(subject) = subject(names, part, &mut Vec::new()) else { continue };
        let (number, subject) = (number.name(), subject.name());
        let message = format!("this assumption about {subject} takes {number} from data that may depend on the sample");
        return Err(Diagnostic::new(Code::DependsOnSample, message)
            .at(&hypothesis.item.place, "")
            .note("a sample's variance or range is not the population's")
            .help(
                "if it was known in advance, declare `fix v = run.v` and assume the bound `v`; for a measured \
                 variance, cite `empirical_bernstein` or `pac_bayes_empirical_bernstein`",
            ));
    }
    Ok(())
}

/// Data that only build a distribution or pick a point say what the assumption is about, and are left out.
fn numbers_from_data(names: &Names, term: &Term) -> Vec<Variable> {
    let mut found = Vec::new();
    term.visit(&mut |part| {
        found.extend(datum_name(part).cloned());
        if let Head::Variable(name) = part.head() {
            found.extend(names.read.get(name).cloned());
            return false;
        }
        matches!(part.sort(), Sort::Number | Sort::Truth)
    });
    found.retain(|name| *name.sort() == Sort::Number);
    found
}

/// A population in the term, or a fixed function that it applies elsewhere than at what a sample gave.
fn subject(names: &Names, term: &Term, bound: &mut Vec<(Variable, bool)>) -> Option<Variable> {
    if let Head::Variable(name) = term.head()
        && let Some(declared) = declaration(names.block, name)
    {
        let bound_here = || bound.iter().filter(|(variable, _)| term.mentions(variable));
        let is_at_draw =
            bound_here().any(|(_, is_draw)| *is_draw) || term.arguments().iter().any(|it| it.under(Op::Draw).is_some());
        let is_at_choice = !term.is_sample_free() && bound_here().all(|(variable, _)| !variable.is_sample_free());
        let is_function = matches!(declared.role, Role::Fixed) && !name.parameters().is_empty();
        if matches!(declared.role, Role::Population) || is_function && !is_at_draw && !is_at_choice {
            return Some(name.clone());
        }
    }
    let in_operands = term.operands().iter().find_map(|operand| subject(names, operand, bound));
    in_operands.or_else(|| {
        let (variable, body) = opened(term)?;
        bound.push((variable, term.operands().first().is_some_and(|over| over.under(Op::Empirical).is_some())));
        let found = subject(names, &body, bound);
        bound.pop();
        found
    })
}

/// A certificate is one concrete case, so a fixed number that only its samples could pin down was not fixed.
pub fn check_numbers_without_values(names: &Names, hypothesis: &Hypothesis) -> Elaborated<()> {
    if names.block.kind != BlockKind::Certificate {
        return Ok(());
    }
    let is_observed = hypothesis.origin == Origin::Observed;
    let mut parts = hypothesis.statement.conjuncts().into_iter().filter(|part| is_observed || !part.is_sample_free());
    // That a term is finite pins nothing down.
    let is_definedness = |part: &Term| matches!(part.under(Op::Equal), Some([a, b]) if a == b);
    let Some(number) = parts.find_map(|part| names.number_without_value(part).filter(|_| !is_definedness(part))) else {
        return Ok(());
    };
    let (text, kind) = (number.name(), if is_observed { "an observation" } else { "an assumption about the sample" });
    let message = format!("{text} is fixed in advance, but has no value of its own, and stands in {kind}");
    let diagnostic = Diagnostic::new(Code::DependsOnSample, message).at(&hypothesis.item.place, "").help(format!(
        "give {text} its value where it is declared, as in `fix {text} = 0.5` or `bounded(n = 200)`; if it was picked \
         afterwards, `choose` it from a grid and pay with `union`; for a result about every {text}, write a theorem"
    ));
    Err(match declaration(names.block, &number) {
        Some(declared) => diagnostic.at(&declared.place, format!("{text} is declared here")),
        None => diagnostic,
    })
}
