//! Equations that give a name or a datum a value which it cannot have known.

use std::collections::BTreeMap;

use super::hypothesis::Hypothesis;
use super::names::{Names, declaration, factors, is_chosen, whole_of};
use super::relations::Equation;
use crate::diagnostic::{Code, Diagnostic};
use crate::elaborate::datum::datum_name;
use crate::elaborate::{Elaborated, Origin};
use crate::kernel::{Head, Op, Sort, Term, Variable};

/// A datum that was settled before a sample is not, alone, what a statistic of that sample comes to.
pub fn check_measured_datum(names: &Names, hypothesis: &Hypothesis, equation: &Equation) -> Elaborated<()> {
    for (statistic, value) in equation.both_ways() {
        // A typed factor may be the measurement, as in `0.004 * n`.
        let data: Option<Vec<_>> = factors(value).0.into_iter().map(datum_name).collect();
        let Some(datum) = data.and_then(|data| data.first().copied()) else { continue };
        let is_later = |sample: &&Variable| statistic.depends_on(sample) && !value.depends_on(sample);
        // A chosen name may be an entry of a fixed list, and `n * Xbar = n` has the datum on both sides.
        let is_choice =
            whole_of(statistic).is_some_and(|name| is_chosen(names.block, name)) && value.under(Op::Datum).is_some();
        let is_statistic = datum_name(statistic).is_none() && !is_choice && !factors(statistic).0.contains(&value);
        let Some(sample) = names.samples.iter().find(is_later).filter(|_| is_statistic) else { continue };
        let (datum, sample) = (datum.name(), sample.name());
        let message = format!("{datum} was settled before {sample}, but is what a statistic of {sample} equals here");
        return Err(Diagnostic::new(Code::DependsOnSample, message)
            .at(&hypothesis.item.place, "")
            .note(
                "a number in a file was settled at one time, and a setting's argument for a `fix` name fixes its data",
            )
            .help(
                "if it was measured, do not fix it or build a fixed value from it; if it is a budget that was set in \
                 advance, compare with `<=`",
            ));
    }
    Ok(())
}

/// No equation sets a name to what depends on draws that the name may not see.
pub fn check_set_name(names: &Names, hypothesis: &Hypothesis, equation: &Equation) -> Elaborated<()> {
    for (side, value) in equation.both_ways() {
        // A typed number in an observation is the result of a measurement too.
        let is_measured = hypothesis.origin == Origin::Observed && !equation.is_one_of_several;
        let is_typed = is_measured && value.variables().iter().all(|name| declaration(names.block, name).is_none());
        for name in names.set_by(side) {
            let measured_on = names.samples.first().filter(|_| is_typed && name.is_sample_free());
            if let Some(sample) = names.unseen(name, value).or(measured_on) {
                return Err(set_too_late(names, hypothesis, name, sample));
            }
        }
    }
    Ok(())
}

/// The chosen names that equations have defined so far, each with the terms that it was defined by.
#[derive(Default)]
pub struct Definitions(BTreeMap<Variable, Vec<Term>>);

impl Definitions {
    /// An equation of any shape ties the names in it to the rest. It is harmless if it only defines a chosen name that
    /// sees all the rest, as `k` in `n * Xbar = k`, but a second equation in that name ties what the first had.
    pub fn check_tied_name(&mut self, names: &Names, hypothesis: &Hypothesis, equation: &Equation) -> Elaborated<()> {
        if equation.is_one_of_several {
            return Ok(());
        }
        let mut parts = Vec::new();
        for part in equation.both_ways().into_iter().flat_map(|(side, _)| operands_of_arithmetic(side)) {
            let definition = part.as_variable().and_then(|name| self.0.get(name));
            parts.extend(definition.cloned().unwrap_or_else(|| vec![part]));
        }
        let unseen = |name: &Variable| parts.iter().find_map(|part| names.unseen(name, part));
        let open: Vec<_> = parts.iter().filter_map(whole_of).filter(|name| names.is_open(name)).cloned().collect();
        if let Some(defined) = open.iter().find(|name| is_chosen(names.block, name) && unseen(name).is_none()) {
            let rest: Vec<_> = parts.iter().filter(|part| whole_of(part) != Some(defined)).cloned().collect();
            for definition in self.0.values_mut().filter(|terms| terms.contains(&defined.into())) {
                definition.retain(|term| term.as_variable() != Some(defined));
                definition.extend(rest.iter().cloned());
            }
            self.0.insert(defined.clone(), rest);
            return Ok(());
        }
        let mut tied = open.iter().filter(|name| names.parameters.contains(name) && !names.sizes.contains(name));
        match tied.find_map(|name| Some((name, unseen(name)?))) {
            Some((name, sample)) => Err(set_too_late(names, hypothesis, name, sample)),
            None => Ok(()),
        }
    }
}

/// The names, data and statistics that a number is worked out from. A distribution is taken apart as well.
fn operands_of_arithmetic(term: &Term) -> Vec<Term> {
    match term.head() {
        _ if !term.has_variables() => Vec::new(),
        _ if whole_of(term).is_some() => vec![term.clone()],
        Head::Op(Op::Datum | Op::RelativeEntropy | Op::Coordinate | Op::Mass) => vec![term.clone()],
        Head::Op(_) | Head::Masses(_) => term.arguments().iter().flat_map(operands_of_arithmetic).collect(),
        _ => vec![term.clone()],
    }
}

fn set_too_late(names: &Names, hypothesis: &Hypothesis, name: &Variable, sample: &Variable) -> Diagnostic {
    let (text, sample) = (name.name(), sample.name());
    let help = match (name.sort(), name.parameters()) {
        (Sort::Number, []) if name.is_sample_free() => format!(
            "for a value set in advance, write `fix {text} = 0.5` or `fix {text} = run.{text}`; for one picked afterwards, \
             `choose` it from a grid and pay with `union`; for a bound on a statistic, compare with `<=` in a theorem"
        ),
        (Sort::Number, []) => format!(
            "declare its data as `choose x = run.x from ...`, with the samples that {text} may see; if it was picked \
             after {sample}, `choose` it from a grid and pay with `union`"
        ),
        (Sort::Distribution(_), _) => format!(
            "write {text} out with `let`, from fixed data or from another sample; for a posterior that is the prior, \
             write `let Q = {text}`"
        ),
        _ => format!(
            "write {text} out with `let`, from fixed data or from another sample; or `choose` among candidates that \
             are fixed, and pay with `union`"
        ),
    };
    let message = format!("{text} is settled before {sample}, but this gives it a value that may depend on {sample}");
    let diagnostic = Diagnostic::new(Code::DependsOnSample, message).at(&hypothesis.item.place, "").help(help);
    match declaration(names.block, name) {
        Some(declared) => diagnostic.at(&declared.place, format!("{text} is declared here")),
        None => diagnostic,
    }
}
