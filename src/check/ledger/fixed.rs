//! For each sample with an event, all that the events take to be settled before it.

use crate::check::block::Run;
use crate::elaborate::{Block, Datum, Numbers, Role};
use crate::kernel::{Event, Sort, Term, Variable};

/// A value that an event of a theorem was given.
pub struct Argument {
    pub sample: Term,
    pub theorem: String,
    pub name: String,
    pub value: Term,
}

/// `run.best = 417 (by held_out)`
fn inherited(datum: &Datum, theorem: &str) -> String {
    let value = match &datum.numbers {
        Numbers::One(number) => format!(" = {}", number.to_short_string()),
        Numbers::Array(_) | Numbers::Cell(_) => String::new(),
    };
    format!("{}{value} (by {theorem})", datum.name.name())
}

impl Run<'_> {
    pub(super) fn fixed(&self, events: &[Event]) -> Vec<(String, Vec<String>)> {
        let paid: Vec<_> = events.iter().filter(|event| *event.cost() != 0.into()).collect();
        let is_paid = |argument: &&Argument| paid.iter().any(|it| argument.sample.as_variable() == Some(it.sample()));
        let arguments: Vec<_> = self.arguments.iter().filter(is_paid).filter(|it| self.is_shown(&it.value)).collect();
        let labels = self.labels(&arguments);
        let mut fixed = Vec::new();
        for sample in self.block.declarations.iter().map(|it| &it.variable).filter(|it| it.is_drawn()) {
            let events: Vec<_> = paid.iter().copied().filter(|event| event.sample() == sample).collect();
            if events.is_empty() {
                continue;
            }
            let mut entries = self.names_in(&events);
            entries.extend(self.block.data.fixed.iter().map(|(name, source)| format!("{name} = {source}")));
            entries.extend(self.block.data.inherited.iter().map(|(datum, theorem)| inherited(datum, theorem)));
            let passed = arguments.iter().zip(&labels).filter(|(it, _)| it.sample.as_variable() == Some(sample));
            let passed: Vec<_> = passed.collect();
            let given = self.block.given.iter().filter(|(name, _)| passed.iter().all(|(_, label)| *label != name));
            let given = given.map(|(name, value)| (name, value));
            for (name, value) in given.chain(passed.iter().map(|(argument, label)| (*label, &argument.value))) {
                let entry = self.entry(name, value);
                entries.extend((!entries.contains(&entry)).then_some(entry));
            }
            fixed.push((sample.name().to_owned(), entries));
        }
        fixed
    }

    /// The declared names, and those that `choose` gave to data, that the events mention.
    fn names_in(&self, events: &[&Event]) -> Vec<String> {
        let variables: Vec<Variable> =
            events.iter().flat_map(|event| [event.statement(), event.cost()]).flat_map(Term::variables).collect();
        let declared =
            self.block.declarations.iter().filter(|it| !matches!(it.role, Role::Population | Role::Sample(_)));
        let declared = declared.map(|it| &it.variable).filter(|variable| variables.contains(variable));
        let is_mentioned = |chosen: &&Variable| variables.iter().any(|variable| variable.name() == chosen.name());
        let chosen = self.block.data.chosen.iter().map(|(name, _)| name).filter(is_mentioned);
        declared.chain(chosen).map(|variable| variable.name().to_owned()).collect()
    }

    /// A number that is known, or a distribution that is written out. Any other value is made of names that are listed.
    fn is_shown(&self, value: &Term) -> bool {
        let is_spelt_out = matches!(value.sort(), Sort::Distribution(_)) && value.as_variable().is_none();
        is_spelt_out || value.variables().iter().all(|variable| self.checker.rows.cells.contains(&variable.into()))
    }

    /// A name for each argument that nothing else in the ledger has: the parameter's, then with its theorem's before
    /// it, then with primes.
    fn labels(&self, arguments: &[&Argument]) -> Vec<String> {
        let mut qualified: Vec<(String, &Term)> = Vec::new();
        let mut labels = Vec::new();
        for Argument { theorem, name, value, .. } in arguments {
            let is_taken = match self.meaning(name) {
                Some(meaning) => meaning != *value,
                None => arguments.iter().any(|other| other.name == *name && other.value != *value),
            };
            let mut label = if is_taken { format!("{theorem}.{name}") } else { name.clone() };
            while qualified.iter().any(|(other, other_value)| *other == label && *other_value != value) {
                label.push('\'');
            }
            qualified.push((label.clone(), value));
            labels.push(label);
        }
        labels
    }

    /// What a name stands for in this block.
    fn meaning(&self, name: &str) -> Option<Term> {
        let Block { given, declarations, abbreviations, .. } = self.block;
        let given = given.iter().find(|(given, _)| given == name).map(|(_, value)| value.clone());
        let declared = || declarations.iter().find(|it| it.variable.name() == name).map(|it| (&it.variable).into());
        given.or_else(declared).or_else(|| Some(abbreviations.iter().rfind(|(it, _)| it == name)?.1.body.clone()))
    }

    /// `k = run.budget = 50`
    pub(super) fn entry(&self, name: &str, value: &Term) -> String {
        let is_given = self.block.given.iter().any(|(given, its_value)| given == name && its_value == value);
        let source = self.block.data.given.iter().find(|(given, _)| is_given && given == name);
        let mut parts = vec![name.to_owned()];
        parts.extend(source.filter(|_| *value.sort() == Sort::Number).map(|(_, source)| self.printer.brief(source)));
        parts.push(self.figure(value));
        parts.dedup();
        parts.join(" = ")
    }
}
