//! What a result rests on, printed from the kernel's terms.

mod files;
mod fingerprint;
mod fixed;

pub use files::files;
pub use fixed::Argument;

use super::block::Run;
use super::digits::first_digits;
use super::{Ledger, LedgerEvent};
use crate::elaborate::{Block, Content, Origin, Reading, Role};
use crate::kernel::{Certified, Event, Op, Sort, Term, Variable};
use crate::print::Printer;
use crate::prove::Prover;

/// The significant digits shown of a fixed value that is not a short rational.
const DIGITS: u32 = 9;

pub fn printer(block: &Block) -> Printer {
    let declared = block.declarations.iter().map(|own| &own.variable).filter(|own| !own.parameters().is_empty());
    let defined = block.abbreviations.iter().filter(|(_, value)| !value.parameters.is_empty());
    let functions = declared.map(|own| own.name().to_owned()).chain(defined.map(|(name, _)| name.clone()));
    let terms = block.items.iter().filter_map(|item| match &item.content {
        Content::Hypothesis(_, term) | Content::Show(term) => Some(term),
        Content::Goal(goal) => Some(&goal.statement),
        _ => None,
    });
    Printer::new(&block.abbreviations).among(functions.collect(), terms)
}

fn mentions(text: &str, name: &str) -> bool {
    let is_apart = |c: char| c.is_ascii() && !c.is_alphanumeric() && !"_'".contains(c) || "≤≥≠−·⋅×".contains(c);
    text.split(is_apart).any(|word| word == name)
}

impl Run<'_> {
    pub fn ledger(&self, certified: &Certified, conclusion: &str) -> Ledger {
        let events = certified.plan().events();
        let hypotheses = |is_wanted: fn(Origin, &Term) -> bool| {
            let statements = self.block.items.iter().filter_map(|item| match &item.content {
                Content::Hypothesis(origin, it) if is_wanted(*origin, it) && !is_totality(*origin, it) => Some(it),
                _ => None,
            });
            statements.map(|statement| self.printer.print(statement)).collect()
        };
        let axioms = certified.fact().axioms();
        let mut ledger = Ledger {
            chosen: self.chosen(),
            probability: certified.probability().filter(|p| **p != 1.into()).map(|p| self.printer.print(p)),
            fixed: self.fixed(events),
            assumed: hypotheses(|origin, _| origin != Origin::Observed),
            restricting: hypotheses(|origin, statement| origin == Origin::Assumed && !statement.is_sample_free()),
            observed: hypotheses(|origin, _| origin == Origin::Observed),
            // A table's cells are hashed once, when all its rows are done.
            files: if self.block.table.is_none() { files(self.block) } else { Vec::new() },
            events: self.events(events),
            axioms: axioms.iter().map(|axiom| format!("{} ({})", axiom.name, axiom.source)).collect(),
            ..Ledger::default()
        };
        let lines = ledger.assumed.iter().chain(&ledger.observed).chain(&ledger.probability);
        let text = lines.fold(conclusion.to_owned(), |text, line| text + " " + line);
        let fixed: Vec<_> = ledger.fixed.iter().flat_map(|(_, values)| values).collect();
        let given = self.block.given.iter().filter(|(name, _)| mentions(conclusion, name));
        let given: Vec<_> =
            given.map(|(name, value)| self.entry(name, value)).filter(|own| !fixed.contains(&own)).collect();
        // A prior that is written out is among what a reviewer must see change.
        let values = fixed.into_iter().chain(&given).filter_map(|own| own.rsplit(" = ").next());
        let definitions = self.definitions(&values.fold(text, |text, value| text + " " + value));
        let listed = self.block.spaces.iter().filter(|space| space.is_listed());
        let listed = listed.map(|space| format!("{} = {{{}}}", space.name(), space.points().join(", ")));
        ledger.definitions =
            listed.chain(definitions).chain(given.into_iter().filter(|own| own.contains(" = "))).collect();
        ledger.read = self.read(&ledger);
        ledger
    }

    /// The sources of the numbers from files, but for those that the ledger gives already.
    fn read(&self, ledger: &Ledger) -> Vec<String> {
        let given: Vec<_> = ledger.fixed.iter().flat_map(|(_, values)| values).chain(&ledger.definitions).collect();
        let mut lines: Vec<_> =
            self.block.data.chosen.iter().map(|(name, source)| format!("{} = {source}", name.name())).collect();
        // The cells of a row are shown by their names, and have a value only in a row.
        for Reading { subject, source, value } in self.block.data.readings.iter().filter(|it| !it.value.has_variables())
        {
            let line = format!("{} = {}", self.printer.brief(source), self.figure(value));
            match subject {
                Some(subject) => lines.push(format!("{} = {line}", self.printer.brief(subject))),
                None if given.iter().any(|entry| entry.ends_with(&format!(" = {line}"))) => {}
                None => lines.push(line),
            }
        }
        lines
    }

    /// What each chosen value may have been computed from.
    fn chosen(&self) -> Vec<String> {
        let line = |variable: &Variable| {
            let samples: Vec<_> = variable.samples().iter().map(|sample| sample.name().to_owned()).collect();
            format!(
                "{} from {}",
                variable.name(),
                if samples.is_empty() { "no sample".to_owned() } else { samples.join(" and ") }
            )
        };
        let declared = self.block.declarations.iter().filter(|own| matches!(own.role, Role::Chosen));
        let mut chosen: Vec<_> =
            declared.map(|own| &own.variable).chain(self.block.data.chosen.iter().map(|(name, _)| name)).collect();
        chosen.sort();
        chosen.into_iter().map(line).collect()
    }

    /// The abbreviations that a text uses, so that a change to one shows in the report.
    fn definitions(&self, text: &str) -> Vec<String> {
        let (mut text, mut lines) = (text.to_owned(), Vec::new());
        for (position, (name, value)) in self.block.abbreviations.iter().enumerate().rev() {
            if mentions(&text, name) {
                let line = self.printer.folding(&self.block.abbreviations[..position]).definition(name, value);
                text = format!("{text} {}", line.split_once(" = ").unwrap_or_default().1);
                lines.insert(0, line);
            }
        }
        lines
    }

    /// Those that cost nothing are left out.
    pub fn events(&self, events: &[Event]) -> Vec<LedgerEvent> {
        let mut events: Vec<_> = events.iter().filter(|event| *event.cost() != 0.into()).collect();
        events.sort_by_key(|event| (event.sample(), event.origin()));
        let entry = |event: &Event| LedgerEvent {
            sample: event.sample().name().to_owned(),
            origin: event.origin().to_owned(),
            cost: self.printer.print(&self.cost(event.cost())),
        };
        events.into_iter().map(entry).collect()
    }

    /// A number as it is, or its first digits if it is irrational.
    pub fn figure(&self, term: &Term) -> String {
        let is_closed = *term.sort() == Sort::Number && !term.has_variables() && term.as_number().is_none();
        let shown = is_closed.then(|| Prover::new(1).show(term, DIGITS + 3)).flatten();
        let digits = shown.and_then(|fact| match fact.statement().arguments() {
            [_, exact] if exact.as_number().is_some() => Some(self.printer.print(exact)),
            [low, _] => Some(first_digits(low.arguments().first()?.as_number()?, DIGITS)),
            _ => None,
        });
        digits.unwrap_or_else(|| self.printer.brief(term))
    }
}

/// That a declared family has a value at each index goes without saying.
fn is_totality(origin: Origin, statement: &Term) -> bool {
    match (statement.as_op(), statement.arguments().last()) {
        (Some((Op::Equal, [a, b])), _) => a == b && origin == Origin::Declared,
        (Some((Op::Implies, _)) | None, Some(body)) => is_totality(origin, body),
        _ => false,
    }
}
