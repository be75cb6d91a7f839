//! What a result rests on, printed from the kernel's terms.

use super::block::Run;
use super::{Ledger, LedgerEvent};
use crate::elaborate::{Block, Content, Origin, Role};
use crate::kernel::{Certified, Fact, Op, Sort, Term, Variable};
use crate::number::Direction;
use crate::print::Printer;
use crate::prove::Prover;

/// The significant digits shown of a fixed value that is not a short rational.
const DIGITS: u32 = 9;

/// A value that an event of a theorem was given.
pub struct Argument {
    pub sample: Term,
    pub theorem: String,
    pub name: String,
    pub value: Term,
}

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
        let fact = certified.fact();
        let hypotheses = |is_wanted: fn(Origin) -> bool| {
            let statements = self.block.items.iter().filter_map(|item| match &item.content {
                Content::Hypothesis(origin, statement) if is_wanted(*origin) && !is_totality(*origin, statement) => {
                    Some(self.printer.print(statement))
                }
                _ => None,
            });
            statements.collect()
        };
        let mut ledger = Ledger {
            chosen: self.chosen(),
            definitions: Vec::new(),
            probability: certified.probability().filter(|p| **p != 1.into()).map(|p| self.printer.print(p)),
            fixed: Vec::new(),
            assumed: hypotheses(|origin| origin != Origin::Observed),
            observed: hypotheses(|origin| origin == Origin::Observed),
            events: self.events(fact),
            axioms: fact.axioms().iter().map(|axiom| format!("{} ({})", axiom.name, axiom.source)).collect(),
        };
        let lines = ledger.assumed.iter().chain(&ledger.observed).chain(&ledger.probability);
        let text = lines.fold(conclusion.to_owned(), |text, line| text + " " + line);
        ledger.fixed = self.fixed(fact, &format!("{text} {}", self.definitions(&text).join(" ")));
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
        ledger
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
        let mut chosen: Vec<_> = declared.map(|own| &own.variable).chain(&self.block.chosen_data).collect();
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
    pub fn events(&self, fact: &Fact) -> Vec<LedgerEvent> {
        let mut events: Vec<_> = fact.events().iter().filter(|event| *event.cost() != 0.into()).collect();
        events.sort_by_key(|event| (event.sample(), event.origin()));
        let entry = |event: &crate::kernel::Event| LedgerEvent {
            sample: event.sample().name().to_owned(),
            origin: event.origin().to_owned(),
            cost: self.printer.print(&self.cost(event.cost())),
        };
        events.into_iter().map(entry).collect()
    }

    /// For each sample with an event, all that the events take to be settled before it. `text` is the rest of the ledger.
    fn fixed(&self, fact: &Fact, text: &str) -> Vec<(String, Vec<String>)> {
        let mut fixed = Vec::new();
        for sample in self.block.declarations.iter().map(|own| &own.variable).filter(|own| own.is_drawn()) {
            let events: Vec<_> =
                fact.events().iter().filter(|event| event.sample() == sample && *event.cost() != 0.into()).collect();
            if events.is_empty() {
                continue;
            }
            let declared =
                self.block.declarations.iter().filter(|own| !matches!(own.role, Role::Population | Role::Sample(_)));
            let declared = declared.map(|own| &own.variable).chain(&self.block.chosen_data);
            let mentioned = declared.filter(|own| events.iter().any(|event| event.mentions(own)));
            let mut names: Vec<String> = mentioned.map(|own| own.name().to_owned()).collect();
            names.extend(self.block.fixed_data.iter().map(|(name, source)| format!("{name} = {source}")));
            let is_known = |value: &Term| {
                let cells = &self.checker.rows.cells;
                value.variables().iter().all(|own| cells.contains(&own.into()))
            };
            let is_own = |own: &&Argument| {
                let is_spelt_out =
                    matches!(own.value.sort(), Sort::Distribution(_)) && own.value.as_variable().is_none();
                own.sample.as_variable() == Some(sample) && (is_known(&own.value) || is_spelt_out)
            };
            let passed = self.arguments.iter().filter(is_own).map(|Argument { theorem, name, value, .. }| {
                let is_taken = mentions(text, name) && self.meaning(name).is_some_and(|own| own != *value);
                (if is_taken { format!("{theorem}.{name}") } else { name.clone() }, value)
            });
            let passed: Vec<_> = passed.collect();
            // A theorem's parameter of the same name says what the value is for this sample.
            let given = self.block.given.iter().filter(|(name, _)| passed.iter().all(|(own, _)| own != name));
            for (name, value) in
                given.map(|(name, value)| (name, value)).chain(passed.iter().map(|(name, value)| (name, *value)))
            {
                let entry = self.entry(name, value);
                names.extend((!names.contains(&entry)).then_some(entry));
            }
            fixed.push((sample.name().to_owned(), names));
        }
        fixed
    }

    /// What a name that takes no arguments stands for in this block.
    fn meaning(&self, name: &str) -> Option<Term> {
        let Block { given, declarations, abbreviations, .. } = self.block;
        let given = given.iter().find(|(own, _)| own == name).map(|(_, value)| value.clone());
        let declared = || declarations.iter().find(|own| own.variable.name() == name).map(|own| (&own.variable).into());
        given.or_else(declared).or_else(|| Some(abbreviations.iter().rfind(|(own, _)| own == name)?.1.body.clone()))
    }

    fn entry(&self, name: &str, value: &Term) -> String {
        let text = self.figure(value);
        if text == name { text } else { format!("{name} = {text}") }
    }

    /// A number as it is, or its first digits if it is irrational.
    pub fn figure(&self, term: &Term) -> String {
        let is_closed = *term.sort() == Sort::Number && !term.has_variables() && term.as_number().is_none();
        let shown = is_closed.then(|| Prover::new(1).show(term, DIGITS + 3)).flatten();
        let digits = shown.and_then(|fact| match fact.statement().arguments() {
            [_, exact] if exact.as_number().is_some() => Some(self.printer.print(exact)),
            [low, _] => {
                let end = low.arguments().first()?.as_number()?;
                Some(format!(
                    "{}...",
                    end.to_significant(DIGITS, if end.is_negative() { Direction::Up } else { Direction::Down })
                ))
            }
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
