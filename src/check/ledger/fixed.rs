//! For each sample with an event, all that the events take to be settled before it.

use std::collections::{BTreeSet, HashSet};

use super::entries::{Figure, Fixed, NamedValue};
use crate::check::scope::Scope;
use crate::elaborate::{Block, Datum, Numbers, Role};
use crate::kernel::{Event, Sort, Term, Variable};

/// A value that an event of a theorem was given.
pub struct Argument {
    pub sample: Term,
    pub theorem: String,
    pub name: String,
    pub value: Term,
}

fn inherited(datum: &Datum, theorem: &str) -> Fixed {
    let value = match &datum.numbers {
        Numbers::One(number) => Some(number.clone()),
        Numbers::Array(_) | Numbers::Cell(_) => None,
    };
    Fixed::Inherited { name: datum.name.clone(), value, theorem: theorem.to_owned() }
}

pub fn fixed(scope: Scope, events: &[Event], arguments: &[Argument]) -> Vec<(Term, Vec<Fixed>)> {
    let block = scope.block;
    let paid: Vec<_> = events.iter().filter(|event| *event.cost() != 0.into()).collect();
    let is_paid = |argument: &&Argument| paid.iter().any(|it| it.scope().contains(&argument.sample.hidden()));
    let mut seen = HashSet::new();
    let arguments = arguments.iter().filter(|it| seen.insert((&it.sample, &it.theorem, &it.name, &it.value)));
    let arguments: Vec<_> = arguments.filter(is_paid).filter(|it| is_shown(scope, &it.value)).collect();
    let labels = labels(block, &arguments);
    let mut fixed = Vec::new();
    let mut parts: Vec<&Term> = paid.iter().flat_map(|event| event.scope()).collect();
    parts.sort_by_key(|part| (part.whole_sample(), *part));
    parts.dedup();
    for sample in parts {
        let events: Vec<_> = paid.iter().copied().filter(|event| event.scope().contains(sample)).collect();
        let mut entries = names_in(block, &events, sample);
        entries.extend(
            block.data.fixed.iter().map(|(name, source)| Fixed::Data { name: name.clone(), source: source.clone() }),
        );
        entries.extend(block.data.inherited.iter().map(|(datum, theorem)| inherited(datum, theorem)));
        let passed = arguments.iter().zip(&labels).filter(|(it, _)| it.sample.hidden() == *sample);
        let passed: Vec<_> = passed.collect();
        let given = block.given.iter().filter(|(name, _)| passed.iter().all(|(_, label)| *label != name));
        let given = given.map(|(name, value)| (name, value));
        let values = given.chain(passed.iter().map(|(argument, label)| (*label, &argument.value)));
        entries.extend(values.map(|(name, value)| Fixed::Value(named_value(block, name, value))));
        fixed.push((sample.clone(), entries));
    }
    fixed
}

/// The declared names, and those that `choose` gave to data, that the events mention.
fn names_in(block: &Block, events: &[&Event], sample: &Term) -> Vec<Fixed> {
    let variables: BTreeSet<Variable> =
        events.iter().flat_map(|event| [event.statement(), event.cost()]).flat_map(Term::variables).collect();
    let declared = block.declarations.iter().filter(|it| !matches!(it.role, Role::Population | Role::Sample(_)));
    let declared = declared.map(|it| &it.variable).filter(|variable| variables.contains(variable));
    // A predictable value is settled draw by draw, and is listed among the choices.
    let is_predictable = |variable: &Variable| !variable.indices().is_empty() || sample.as_variable().is_some();
    let declared =
        declared.filter(|it| !(is_predictable(it) && sample.whole_sample().is_some_and(|whole| it.depends_on(whole))));
    let is_mentioned = |chosen: &&Variable| variables.iter().any(|variable| variable.name() == chosen.name());
    let chosen = block.data.chosen.iter().map(|(name, _)| name).filter(is_mentioned);
    declared.chain(chosen).cloned().map(Fixed::Name).collect()
}

/// A number that is known, or a distribution that is written out. Any other value is made of names that are listed.
fn is_shown(scope: Scope, value: &Term) -> bool {
    let is_spelt_out = matches!(value.sort(), Sort::Distribution(_)) && value.as_variable().is_none();
    is_spelt_out || value.variables().iter().all(|variable| scope.rows.cells.contains(&variable.into()))
}

/// A name for each argument that nothing else in the ledger has: the parameter's, then with its theorem's before
/// it, then with primes.
fn labels(block: &Block, arguments: &[&Argument]) -> Vec<String> {
    let mut qualified: Vec<(String, &Term)> = Vec::new();
    let mut labels = Vec::new();
    for Argument { theorem, name, value, .. } in arguments {
        let is_taken = match meaning(block, name) {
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
fn meaning(block: &Block, name: &str) -> Option<Term> {
    let Block { given, declarations, abbreviations, .. } = block;
    let given = given.iter().find(|(given, _)| given == name).map(|(_, value)| value.clone());
    let declared = || declarations.iter().find(|it| it.variable.name() == name).map(|it| (&it.variable).into());
    given.or_else(declared).or_else(|| Some(abbreviations.iter().rfind(|(it, _)| it == name)?.1.body.clone()))
}

pub fn named_value(block: &Block, name: &str, value: &Term) -> NamedValue {
    let is_given = block.given.iter().any(|(given, its_value)| given == name && its_value == value);
    let source = block.data.given.iter().find(|(given, _)| is_given && given == name);
    let source = source.filter(|_| *value.sort() == Sort::Number).map(|(_, source)| source.clone());
    NamedValue { name: name.to_owned(), source, value: Figure::of(value) }
}
