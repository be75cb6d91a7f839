//! Why a cited rule, theorem or instance did not apply. `message` adds the code and the main place.

use super::spelling::{MAX_SHOWN, Spelling, find_hypothesis, says};
use crate::check::{Condition, Obstacle, Unmet, has_population_variance};
use crate::diagnostic::Diagnostic;
use crate::elaborate::{Content, DATA_HELP};
use crate::kernel::{Binder, Fact, MAX_SIZE, Op, Refusal, Sort, Term, Variable};
use crate::print::Printer;
use crate::prove::{Failure, MARKOV, Rule, VILLE};

pub const VARIANCE_HELP: &str = "the variance under the population needs a bound that is known in advance; with a sample \
    variance, cite `empirical_bernstein` or `pac_bayes_empirical_bernstein`";

const FINITENESS_HELP: &str =
    "bound what it averages, assume that it is finite, or prove that as a claim and add it to `by`";

pub fn stopped(spelling: &Spelling, obstacle: &Obstacle) -> Diagnostic {
    match obstacle {
        Obstacle::Blocked => says("it cites an item that is not certified"),
        Obstacle::Refused(refusal) => refused(spelling, refusal),
        Obstacle::Observation => says("an event cannot be made from an observation")
            .note("events are settled before any value is seen")
            .help("if it is known in advance, write `assume`"),
        Obstacle::NoSample => says("this rule makes an event, and no sample is drawn here"),
        Obstacle::Rule { rule, failure, premises } => failed_rule(spelling, rule, failure, premises),
        Obstacle::Nesting { failure, fact, variable } => failed_nesting(spelling, failure, fact, variable),
        Obstacle::NoInstance { binder, label, value } => no_instance(spelling, *binder, label, value),
        Obstacle::EventCondition { condition, is_sequential } => {
            let rule = if *is_sequential { &VILLE } else { &MARKOV };
            let message = format!("could not show a condition of {}: {}", rule.name, spelling.brief(condition));
            let help = condition.as_binder().and((rule.help)(condition)).map(str::to_owned);
            Diagnostic { help, ..says(message) }
        }
        Obstacle::Unmet(unmet) => unmet_assumption(spelling, unmet),
        Obstacle::CostNotPositive(condition) => {
            let condition = spelling.brief(condition);
            let message = format!("could not show that the cost is positive at every index: {condition}");
            let note = "the union pays for each index, and not only for the one that was chosen";
            says(message).note(note)
        }
    }
}

pub fn refused(spelling: &Spelling, refusal: &Refusal) -> Diagnostic {
    let declared = |diagnostic: Diagnostic, variable: &Variable, label: String| {
        let declaration = spelling.block.declarations.iter().find(|declaration| declaration.variable == *variable);
        declaration.into_iter().fold(diagnostic, |diagnostic, it| diagnostic.at(&it.place, label.clone()))
    };
    match refusal {
        Refusal::DependsOnSample { variable, sample } if variable.is_file() => {
            let (name, sample) = (variable.name(), sample.name());
            let message =
                format!("{name} is read from a file and may depend on {sample}, but must be settled before it");
            says(message).help(DATA_HELP)
        }
        Refusal::DependsOnSample { variable, sample } if !variable.sees_all_of(sample) => {
            let (name, sample) = (variable.name(), sample.name());
            let message = format!("{name} may depend on draws of {sample} that it must be settled before");
            declared(says(message), variable, format!("{name} is declared here")).help(format!(
                "in `ville`, step i may see only the earlier draws: `from {sample}[1..i - 1]`; in `markov`, none"
            ))
        }
        Refusal::DependsOnSample { variable, sample } => {
            let (name, sample) = (variable.name(), sample.name());
            let message = match name == sample {
                true => {
                    format!("this mentions the drawn sample {sample}, where it must be settled before {sample} is seen")
                }
                false => format!("{name} may depend on {sample}, but must be settled before {sample} is seen"),
            };
            let diagnostic = declared(says(message), variable, format!("{name} is declared here"));
            let diagnostic = spelling.block.uncovered_note(name, sample).into_iter().fold(diagnostic, Diagnostic::note);
            diagnostic
                .help("fix it in advance, choose it `from` another sample, or pick it from a grid and pay with `union`")
        }
        Refusal::NotUniform { variable, sample } => {
            let message =
                format!("there is one event over {} for each {}, and not one for all", sample.name(), variable.name());
            let help = match variable.sort() {
                Sort::Number => "fix it in advance, or choose it from a grid and pay with `union`",
                _ => "average over a prior before `markov`, with `tonelli`, or pay for a chosen point with `union`",
            };
            says(message).help(help)
        }
        Refusal::TooLarge => says(format!("a term here has more than {MAX_SIZE} parts")),
        Refusal::Undefined => says("could not show that a term here is defined"),
        Refusal::NotFree => says("a distribution or a fact here mentions a variable that it may not"),
        Refusal::Shape | Refusal::Mismatch | Refusal::Unplanned | Refusal::Unsupported => {
            says("the kernel did not accept the proof that was found")
        }
    }
}

fn failed_rule(spelling: &Spelling, rule: &Rule, failure: &Failure, premises: &[Fact]) -> Diagnostic {
    let (name, form) = (rule.name, rule.premise);
    if let Failure::Refused(Refusal::DependsOnSample { variable, sample }) = failure
        && name == VILLE.name
        && variable == sample
    {
        let sample = sample.name();
        return says(format!("this may see a draw of {sample} before it is made")).note(format!(
            "in `ville`, step i may mention only {sample}[1..i - 1], and the cost and the range no draw at all"
        ));
    }
    match failure {
        Failure::Refused(refusal) => refused(spelling, refusal),
        Failure::Shape => {
            let diagnostic = says(format!("{name} needs a fact of the form {form}"));
            let given = premises
                .iter()
                .take(MAX_SHOWN)
                .map(|fact| format!("it was given: {}", spelling.brief(fact.statement())));
            given.fold(diagnostic, Diagnostic::note)
        }
        Failure::Unmet(condition) => {
            let message = format!("could not show a condition of {name}: {}", spelling.brief(condition));
            Diagnostic { help: (rule.help)(condition).map(str::to_owned), ..says(message) }
        }
    }
}

fn failed_nesting(spelling: &Spelling, failure: &Failure, fact: &Fact, variable: &Variable) -> Diagnostic {
    if let Failure::Refused(refusal) = failure {
        return refused(spelling, refusal);
    }
    let t = variable.name();
    says(format!("the events for the values of {t} are not seen to be nested"))
            .note(format!("nested needs T <= b({t}), where T and the cost are free of {t}, b is free of the sample, and there is one sample"))
            .note(format!("or else any comparison whose gap only grows with {t}, or only shrinks"))
            .note(format!("it was given: {}", spelling.brief(fact.statement())))
            .help(format!("choose {t} from a grid, and pay with `union`"))
}

pub fn failed_induction(spelling: &Spelling, failure: &Failure) -> Diagnostic {
    match failure {
        Failure::Refused(refusal) => refused(spelling, refusal),
        Failure::Shape => says("induction needs a goal of the form forall k in a..: ..."),
        Failure::Unmet(goal) => says("could not carry the induction through")
            .note(format!("left to prove: {}", spelling.brief(goal)))
            .help("a stronger statement often has an easier step"),
    }
}

fn unmet_assumption(spelling: &Spelling, unmet: &Unmet) -> Diagnostic {
    let Unmet { condition: Condition { theorem, general, instance: condition, .. }, is_false, infinite_part } = unmet;
    let name = theorem.name.as_deref().unwrap_or("the theorem");
    let opening = if *is_false {
        format!("an assumption of {name} does not hold")
    } else {
        format!("could not show an assumption of {name}")
    };
    let message = format!("{opening}: {}", spelling.brief(condition));
    let mut diagnostic = says(message);
    if let Some((source, _)) = general.as_ref().and_then(|general| find_hypothesis(theorem, |part| part == general))
        && let Content::Hypothesis(_, statement) = &source.content
    {
        let stated = Printer::new(&theorem.abbreviations).brief(statement);
        diagnostic = diagnostic.note(format!("{name} assumes {stated}")).at(&source.place, "assumed here");
    }
    let draws = |part: &Term, sample: &Term| part.under(Op::Drawn).and_then(<[Term]>::first) == Some(sample);
    if let Some([sample, _]) = condition.under(Op::Drawn)
        && let Some((_, drawn)) = find_hypothesis(spelling.block, |part| draws(part, sample))
    {
        let help = "leave the size and the population to be inferred: the size counts only the draws of this sample";
        return diagnostic.note(format!("it was declared as {}", spelling.brief(drawn))).help(help);
    }
    if let Some(term) = infinite_part {
        return diagnostic
            .note(format!("{} is infinite", spelling.brief(term)))
            .help("no argument can mend this; a loss with a finite variance is covered by `second_moment`");
    }
    let help = match is_false {
        false if is_finiteness(condition) => FINITENESS_HELP,
        _ if bounds_variance(condition) => VARIANCE_HELP,
        true => "change the argument, or use a theorem that does not need this",
        false => "change the argument, assume the condition if it is true, or prove it as a claim and add that to `by`",
    };
    diagnostic.help(help)
}

/// What a statement says under its quantifiers and guards.
fn consequence(statement: &Term) -> &Term {
    match (statement.as_binder(), statement.under(Op::Implies), statement.arguments().last()) {
        (Some((Binder::Forall | Binder::Almost, _)), _, Some(body)) | (_, Some(_), Some(body)) => consequence(body),
        _ => statement,
    }
}

fn is_finiteness(condition: &Term) -> bool {
    matches!(consequence(condition).under(Op::Equal), Some([a, b]) if a == b && *a.sort() == Sort::Number)
}

fn bounds_variance(condition: &Term) -> bool {
    matches!(consequence(condition).as_op(), Some((Op::AtMost | Op::Less, [small, _])) if has_population_variance(small))
}

fn no_instance(spelling: &Spelling, binder: Binder, label: &str, value: &Term) -> Diagnostic {
    let value = spelling.brief(value);
    match binder {
        Binder::Almost => says(format!("the fact holds for almost every {label}, which says nothing of {value}")),
        _ => says(format!("could not show that {value}, the value for {label}, is defined")),
    }
}
