//! Why an item is not certified, in the user's mathematics.

use super::citation::{VARIANCE_HELP, failed_induction, refused, stopped};
use super::conflict::conflicting;
use super::ledger::EventText;
use super::spelling::{MAX_SHOWN, Spelling, says};
use crate::check::{Cause, Figures, Obstacle, Overspent, Reason, Remainder, Undefined, Unevaluated, Unproved, Witness};
use crate::diagnostic::Diagnostic;
use crate::kernel::{MAX_SUMMANDS, Term};
use crate::meter::Limit;
use crate::number::{Direction, Rational};
use crate::print::{Numeral, Relation};
use crate::syntax::GoalKind;

/// The significant digits of the place where a search gave up.
const BOX_DIGITS: u32 = 6;
/// A range that is narrower than this share of its size is shown as one number.
const NARROW: f64 = 1e-5;

pub fn diagnostic(spelling: &Spelling, Cause { reason, place }: &Cause) -> Diagnostic {
    let mut diagnostic = Diagnostic { code: reason.code(), ..worded(spelling, reason) };
    match reason {
        Reason::Unreadable(_) => {}
        Reason::BadCell(_) => diagnostic = diagnostic.at(place, ""),
        Reason::Citation(Obstacle::Blocked) => diagnostic = diagnostic.at(place, "this one"),
        _ => diagnostic.labels.insert(0, (place.clone(), String::new())),
    }
    diagnostic
}

/// All of a diagnostic but its code and its main place.
fn worded(spelling: &Spelling, reason: &Reason) -> Diagnostic {
    match reason {
        Reason::Unreadable(diagnostic) => diagnostic.clone(),
        Reason::BadCell(diagnostic) => Diagnostic::clone(diagnostic),
        Reason::FailedDeclaration(place) => says("a declaration above it failed").at(place, "this one"),
        Reason::RowNotTried { failed_rows } => {
            says(format!("this row was not tried, since the first {failed_rows} all failed"))
        }
        Reason::OutOfRange(condition) => {
            says(format!("a value given in advance is not in its range: {}", spelling.brief(condition)))
        }
        Reason::Conflict(conflict) => conflicting(spelling, conflict),
        Reason::Undefined(term) => undefined(spelling, term),
        Reason::UndefinedHypothesis(term) => {
            undefined(spelling, term).help("a comparison with an undefined side is false, so this cannot have held")
        }
        Reason::UndefinedGuard => says("a range or guard is not defined"),
        Reason::EmptyRange => says("the range is empty, so the statement says nothing")
            .help("check the order of the ends, and the `where` condition"),
        Reason::NoEnclosure { term, .. } => says(format!("found no finite enclosure of {}", spelling.brief(term))),
        Reason::AxiomWithoutEvent => {
            says("an axiom with a probability must have exactly one sample, and choose no function after it")
        }
        Reason::RestsOnAxiom(axiom) => says(format!("this rests on the axiom {} ({})", axiom.name, axiom.source))
            .help("prove it as a theorem, or accept it with --allow-axioms"),
        Reason::Citation(obstacle) => stopped(spelling, obstacle),
        Reason::CitedCondition(condition) => {
            says(format!("could not show the cited fact's condition: {}", spelling.brief(condition)))
        }
        Reason::Induction(failure) => failed_induction(spelling, failure),
        Reason::Refused(refusal) => refused(spelling, refusal),
        Reason::Unproved(search) => unproved(spelling, search),
        Reason::Refuted(witness) => refuted(spelling, witness),
        Reason::NotEvaluated { term, why } => not_evaluated(spelling, term, why),
        Reason::FallsShort(figures) => falls_short(figures),
        Reason::OverBudget(overspent) => over_budget(spelling, overspent),
        Reason::OutOfWork { limit, unfinished } => {
            let notes = unfinished.as_ref().map(|reason| worded(spelling, reason).notes).unwrap_or_default();
            Diagnostic { notes, ..out_of_work(*limit) }
        }
    }
}

fn undefined(spelling: &Spelling, undefined: &Undefined) -> Diagnostic {
    let not_shown = |term: &Term, what: &str| says(format!("could not show that {} is {what}", spelling.brief(term)));
    match undefined {
        Undefined::AtIndex { general, index, value, part, condition } => {
            let needs = condition.as_ref().map(|condition| format!(", which needs {}", spelling.brief(condition)));
            says(format!("{} is not defined at {} = {value}", spelling.brief(general), index.name())).note(format!(
                "indices count from 1; there it has {}{}",
                spelling.brief(part),
                needs.unwrap_or_default()
            ))
        }
        Undefined::Derivative(term) => {
            not_shown(term, "defined").note("a derivative must exist from both sides, off any kink or end of a domain")
        }
        Undefined::Series(term) => not_shown(term, "finite")
            .note("its terms must be nonnegative, and only geometric and telescoping sums are known uncited")
            .help("cite a fact that contains the sum, such as `basel`, or assume a bound on it"),
        Undefined::Extreme { term, is_supremum } => {
            let side = if *is_supremum { "above" } else { "below" };
            not_shown(term, "finite")
                .note(format!("it needs a range that is not empty, on which its term is defined and bounded {side}"))
                .help(format!(
                    "cite or assume one bound for all its values, or assume finite({})",
                    spelling.brief(term)
                ))
        }
        Undefined::Density { term, is_gibbs, condition } => {
            let (needs, help) = match is_gibbs {
                true => (
                    "exp of its term must have a finite mean under the prior",
                    "bound the term above, or assume that this mean is finite",
                ),
                false => (
                    "its weight must be nonnegative, with a finite and positive mean under the prior",
                    "give the weight a range such as `in (0, 1]`, or assume what is missing",
                ),
            };
            // The mean of an `exp` is positive wherever it is finite.
            let missing = condition
                .iter()
                .filter(|_| !is_gibbs)
                .map(|condition| format!("it needs {}", spelling.brief(condition)));
            missing.fold(not_shown(term, "defined").note(needs), Diagnostic::note).help(help)
        }
        Undefined::Infinite(term) => says(format!("{} is not finite", spelling.brief(term))),
        Undefined::Integral { term, uncited_law: Some(law) } => {
            not_shown(term, "finite").help(format!("a law is used only where it is cited: add `by law({law})`"))
        }
        Undefined::Integral { term, uncited_law: None } => not_shown(term, "finite").help(format!(
            "bound what it averages, cite a fact that contains it, or assume finite({})",
            spelling.brief(term)
        )),
        Undefined::Partial { term, condition: Some(condition) } => not_shown(term, "defined")
            .note(format!("it needs {}", spelling.brief(condition)))
            .help("narrow the range, or add the condition as an assumption or a `where` guard"),
        Undefined::Partial { term, condition: None } => not_shown(term, "defined"),
    }
}

fn unproved(spelling: &Spelling, search: &Unproved) -> Diagnostic {
    let message = match (search.has_unknown, search.has_citations) {
        (true, _) => "found no numeric bound",
        (false, false) => "could not show this from the hypotheses",
        (false, true) => "could not show this from the cited facts",
    };
    let cited = search.cited.iter().take(MAX_SHOWN);
    let mut notes: Vec<_> = cited.map(|statement| format!("`by` gives: {}", spelling.brief(statement))).collect();
    notes.extend((!search.lacking.is_empty()).then(|| lacks(spelling, &search.lacking)));
    notes.push(match &search.remainder {
        Remainder::BestBound(bound) => format!("the best bound found is {}", spelling.brief(bound)),
        Remainder::LeftToProve(goal) | Remainder::DeadEnd { goal, .. } => {
            format!("left to prove: {}", spelling.brief(goal))
        }
    });
    if let Remainder::DeadEnd { reduced, .. } = &search.remainder {
        notes.push(format!(
            "the cited facts would give it if {}, but that does not seem to hold",
            spelling.brief(reduced)
        ));
    }
    notes.extend(search.resisted.as_ref().map(|sides| gave_up_near(spelling, sides)));
    let help = match search.has_unknown {
        _ if search.mixes_variances => VARIANCE_HELP,
        true => "each quantity that is left needs an observed or assumed bound",
        false => "check the statement, cite the facts that it needs, or add a step in between",
    };
    Diagnostic { notes, ..says(message).help(help) }
}

fn gave_up_near(spelling: &Spelling, sides: &[(Term, f64, f64)]) -> String {
    let mut sides: Vec<_> = sides.iter().collect();
    sides.sort_by_key(|(leaf, ..)| leaf.as_variable().cloned());
    let end = |end: f64| match Rational::from_f64(end) {
        Some(finite) => Numeral::to_significant(&finite, BOX_DIGITS, Direction::Down).to_string(),
        None => end.to_string(),
    };
    let range = |(leaf, low, high): &(Term, f64, f64)| match (high - low).abs() <= NARROW * low.abs() {
        true => format!("{} = {}", spelling.brief(leaf), end(*high)),
        false => format!("{} in [{}, {}]", spelling.brief(leaf), end(*low), end(*high)),
    };
    format!("the search gave up near {}", sides.into_iter().map(range).collect::<Vec<_>>().join(", "))
}

fn refuted(spelling: &Spelling, Witness { values, comparison }: &Witness) -> Diagnostic {
    let values =
        values.iter().map(|(variable, value)| format!("{} = {}", variable.name(), spelling.printer.print(value)));
    let values: Vec<_> = values.collect();
    let message =
        if values.is_empty() { "this is false".to_owned() } else { format!("this is false at {}", values.join(", ")) };
    let need = comparison.iter().map(|(a, relation, b)| format!("it would need {a} {} {b}", Relation::of(*relation)));
    need.fold(says(message), Diagnostic::note)
}

fn not_evaluated(spelling: &Spelling, term: &Term, why: &Unevaluated) -> Diagnostic {
    let term = spelling.brief(term);
    let diagnostic = match why {
        Unevaluated::Lacking(quantities) => {
            says(lacks(spelling, quantities)).help("observe or assume a bound on each quantity that it lacks")
        }
        Unevaluated::Unrelated => {
            says(format!("the cited results say nothing of {term}")).help("check the arguments of what is cited")
        }
    };
    diagnostic.note(format!("without it, {term} has only its range"))
}

fn lacks(spelling: &Spelling, quantities: &[Term]) -> String {
    let names: Vec<_> = quantities.iter().map(|quantity| spelling.brief(quantity)).collect();
    format!("the cited bound could not be evaluated: it lacks {}", names.join(" and "))
}

pub fn falls_short(Figures { bound, reported, shortfall }: &Figures) -> Diagnostic {
    let [reported, shortfall] =
        [reported, shortfall].map(|it| it.as_deref().map(Numeral::to_string).unwrap_or_default());
    says(format!("the bound comes to {bound}, and {reported} falls short by {shortfall}"))
}

fn over_budget(spelling: &Spelling, overspent: &Overspent) -> Diagnostic {
    let total = spelling.figure(&overspent.total);
    let mut diagnostic = match &overspent.allowed {
        Some(allowed) => {
            says(format!("the events may fail with chance {total}, but only {} is allowed", spelling.brief(allowed)))
                .help(match allowed.as_number().is_some_and(Rational::is_negative) {
                    true => "a probability is at most 1: write `0.95` or `95%`",
                    false => "share the failure probability among the events, or state a lower probability",
                })
        }
        None => {
            let help = match overspent.kind {
                GoalKind::Claim => "write `step` in place of `claim`",
                GoalKind::Step | GoalKind::Conclude => "write `conclude with probability ...:`",
            };
            says(format!("this is stated as sure, but its events may fail with chance {total}")).help(help)
        }
    };
    for event in &overspent.events {
        let event = EventText::of(&spelling.printer, event);
        let (sample, EventText { origin, cost, .. }) = (event.sample(), event);
        diagnostic = diagnostic.note(format!("event on {sample}: {origin}: {cost}"));
    }
    if overspent.has_variable_cost {
        diagnostic = diagnostic.note("the budget is proved only from assumptions that depend on no sample");
    }
    diagnostic
}

fn out_of_work(limit: Limit) -> Diagnostic {
    match limit {
        Limit::Arithmetic => says("the arithmetic reached its work limit").help("raise --effort, or shorten the terms"),
        Limit::Search => says("the search reached its work limit").help("add a step in between, or raise --effort"),
        Limit::Summands => says(format!("a sum reached the limit of {MAX_SUMMANDS} terms that are added one by one"))
            .help("index each array by `i` plus or minus a constant, or split the sum"),
    }
}
