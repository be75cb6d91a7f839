//! Why a cited rule, theorem or instance did not apply.

use super::Verdict;
use super::block::{Run, Setback};
use super::cite::{Condition, Obstacle, Stopped, Unmet};
use super::explain::{MAX_SHOWN, VARIANCE_HELP, has_population_variance, source_of};
use crate::diagnostic::{Code, Diagnostic, Place};
use crate::elaborate::{Content, DATA_HELP};
use crate::kernel::{Binder, Fact, MAX_SIZE, Op, Refusal, Sort, Term, Variable};
use crate::print::Printer;
use crate::prove::{Failure, MARKOV, Rule};

impl Run<'_> {
    pub fn stopped(&self, Stopped { obstacle, place }: Stopped) -> Box<Setback> {
        let place = &place;
        match obstacle {
            Obstacle::Blocked => {
                let diagnostic = Diagnostic::new(None, "it cites an item that is not certified").at(place, "this one");
                Setback::definite(Verdict::Blocked, diagnostic)
            }
            Obstacle::Refused(refusal) => self.refused(&refusal, place),
            Obstacle::Observation => {
                Diagnostic::new(Code::DependsOnSample, "an event cannot be made from an observation")
                    .at(place, "")
                    .note("events are settled before any value is seen")
                    .help("if it is known in advance, write `assume`")
                    .into()
            }
            Obstacle::NoSample => {
                Diagnostic::new(Code::Misuse, "this rule makes an event, and no sample is drawn here")
                    .at(place, "")
                    .into()
            }
            Obstacle::Rule { rule, failure, premises } => self.failed_rule(rule, &failure, &premises, place),
            Obstacle::Nesting { failure, fact, variable } => self.failed_nesting(&failure, &fact, &variable, place),
            Obstacle::NoInstance { binder, label, value } => self.no_instance(binder, &label, &value, place),
            Obstacle::EventCondition(condition) => {
                let message = format!("could not show a condition of markov: {}", self.printer.brief(&condition));
                let help = condition.as_binder().and((MARKOV.help)(&condition)).map(str::to_owned);
                Diagnostic { help, ..Diagnostic::new(Code::UnmetAssumption, message).at(place, "") }.into()
            }
            Obstacle::Unmet(unmet) => {
                let (is_definite, diagnostic) = (unmet.is_false, self.unmet_assumption(&unmet));
                Box::new(Setback { verdict: Verdict::Rejected, diagnostic, is_definite })
            }
            Obstacle::CostNotPositive(condition) => {
                let condition = self.printer.brief(&condition);
                let message = format!("could not show that the cost is positive at every index: {condition}");
                let note = "the union pays for each index, and not only for the one that was chosen";
                Diagnostic::new(Code::UnmetAssumption, message).at(place, "").note(note).into()
            }
        }
    }

    pub fn refused(&self, refusal: &Refusal, place: &Place) -> Box<Setback> {
        let declared = |diagnostic: Diagnostic, variable: &Variable, label: String| {
            let declaration = self.block.declarations.iter().find(|own| own.variable == *variable);
            declaration.into_iter().fold(diagnostic, |diagnostic, own| diagnostic.at(&own.place, label.clone()))
        };
        match refusal {
            Refusal::DependsOnSample { variable, sample } if variable.is_file() => {
                let (name, sample) = (variable.name(), sample.name());
                let message =
                    format!("{name} is read from a file and may depend on {sample}, but must be settled before it");
                Diagnostic::new(Code::DependsOnSample, message).at(place, "").help(DATA_HELP)
            }
            Refusal::DependsOnSample { variable, sample } => {
                let (name, sample) = (variable.name(), sample.name());
                let message = match name == sample {
                    true => format!(
                        "this mentions the drawn sample {sample}, where it must be settled before {sample} is seen"
                    ),
                    false => format!("{name} may depend on {sample}, but must be settled before {sample} is seen"),
                };
                let diagnostic = declared(
                    Diagnostic::new(Code::DependsOnSample, message).at(place, ""),
                    variable,
                    format!("{name} is declared here"),
                );
                diagnostic.help(
                    "fix it in advance, choose it `from` another sample, or pick it from a grid and pay with `union`",
                )
            }
            Refusal::NotUniform { variable, sample } => {
                let message = format!(
                    "there is one event over {} for each {}, and not one for all",
                    sample.name(),
                    variable.name()
                );
                let help = match variable.sort() {
                    Sort::Number => "fix it in advance, or choose it from a grid and pay with `union`",
                    _ => "average over a prior before `markov`, with `tonelli`, or pay for a chosen point with `union`",
                };
                Diagnostic::new(Code::DependsOnSample, message).at(place, "").help(help)
            }
            Refusal::TooLarge => {
                Diagnostic::new(Code::Limit, format!("a term here has more than {MAX_SIZE} parts")).at(place, "")
            }
            Refusal::Undefined => {
                Diagnostic::new(Code::Undefined, "could not show that a term here is defined").at(place, "")
            }
            Refusal::NotFree => {
                Diagnostic::new(Code::Misuse, "a distribution or a fact here mentions a variable that it may not")
                    .at(place, "")
            }
            Refusal::Shape | Refusal::Mismatch | Refusal::Unplanned | Refusal::Unsupported => {
                Diagnostic::new(None, "the kernel did not accept the proof that was found").at(place, "")
            }
        }
        .into()
    }

    fn failed_rule(&self, rule: &Rule, failure: &Failure, premises: &[Fact], place: &Place) -> Box<Setback> {
        let (name, form) = (rule.name, rule.premise);
        match failure {
            Failure::Refused(refusal) => self.refused(refusal, place),
            Failure::Shape => {
                let diagnostic =
                    Diagnostic::new(Code::Misuse, format!("{name} needs a fact of the form {form}")).at(place, "");
                let given = premises
                    .iter()
                    .take(MAX_SHOWN)
                    .map(|fact| format!("it was given: {}", self.printer.brief(fact.statement())));
                given.fold(diagnostic, Diagnostic::note).into()
            }
            Failure::Unmet(condition) => {
                let message = format!("could not show a condition of {name}: {}", self.printer.brief(condition));
                let mut diagnostic = Diagnostic::new(Code::UnmetAssumption, message).at(place, "");
                diagnostic.help = (rule.help)(condition).map(str::to_owned);
                diagnostic.into()
            }
        }
    }

    fn failed_nesting(&self, failure: &Failure, fact: &Fact, variable: &Variable, place: &Place) -> Box<Setback> {
        if let Failure::Refused(refusal) = failure {
            return self.refused(refusal, place);
        }
        let t = variable.name();
        Diagnostic::new(Code::DependsOnSample, format!("the events for the values of {t} are not seen to be nested"))
            .at(place, "")
            .note(format!("nested needs T <= b({t}), where T and the cost are free of {t}, b is free of the sample, and there is one sample"))
            .note(format!("it was given: {}", self.printer.brief(fact.statement())))
            .help(format!("choose {t} from a grid, and pay with `union`"))
            .into()
    }

    pub fn failed_induction(&self, failure: &Failure, place: &Place) -> Box<Setback> {
        match failure {
            Failure::Refused(refusal) => self.refused(refusal, place),
            Failure::Shape => Diagnostic::new(Code::Misuse, "induction needs a goal of the form forall k in a..: ...")
                .at(place, "")
                .into(),
            Failure::Unmet(goal) => Diagnostic::new(None, "could not carry the induction through")
                .at(place, "")
                .note(format!("left to prove: {}", self.printer.brief(goal)))
                .help("a stronger statement often has an easier step")
                .into(),
        }
    }

    fn unmet_assumption(&self, unmet: &Unmet) -> Diagnostic {
        let Unmet { condition: Condition { theorem, general, instance: condition, place }, is_false, infinite_part } =
            unmet;
        let name = theorem.name.as_deref().unwrap_or("the theorem");
        let opening = if *is_false {
            format!("an assumption of {name} does not hold")
        } else {
            format!("could not show an assumption of {name}")
        };
        let message = format!("{opening}: {}", self.printer.brief(condition));
        let mut diagnostic = Diagnostic::new(Code::UnmetAssumption, message).at(place, "");
        if let Some(source) = general.as_ref().and_then(|general| source_of(theorem, general))
            && let Content::Hypothesis(_, statement) = &source.content
        {
            let stated = Printer::new(&theorem.abbreviations).brief(statement);
            diagnostic = diagnostic.note(format!("{name} assumes {stated}")).at(&source.place, "assumed here");
        }
        if let Some([sample, _]) = condition.under(Op::Drawn)
            && let Some(drawn) = self
                .hypotheses
                .assumed
                .iter()
                .find(|own| own.under(Op::Drawn).and_then(<[Term]>::first) == Some(sample))
        {
            let help =
                "leave the size and the population to be inferred: the size counts only the draws of this sample";
            return diagnostic.note(format!("it was declared as {}", self.printer.brief(drawn))).help(help);
        }
        if let Some(term) = infinite_part {
            return diagnostic
                .note(format!("{} is infinite", self.printer.brief(term)))
                .help("no argument can mend this; a loss with a finite variance is covered by `second_moment`");
        }
        let help = match is_false {
            _ if has_population_variance(condition) => VARIANCE_HELP,
            true => "change the argument, or use a theorem that does not need this",
            false => {
                "change the argument, assume the condition if it is true, or prove it as a claim and add that to `by`"
            }
        };
        diagnostic.help(help)
    }

    fn no_instance(&self, binder: Binder, label: &str, value: &Term, place: &Place) -> Box<Setback> {
        let value = self.printer.brief(value);
        match binder {
            Binder::Almost => Diagnostic::new(
                Code::UnmetAssumption,
                format!("the fact holds for almost every {label}, which says nothing of {value}"),
            ),
            _ => Diagnostic::new(
                Code::Undefined,
                format!("could not show that {value}, the value for {label}, is defined"),
            ),
        }
        .at(place, "")
        .into()
    }
}
