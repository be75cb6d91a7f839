//! Recognising the bodies of abbreviations.

use std::cmp::Reverse;
use std::collections::HashSet;

use crate::kernel::{Sort, Term, Value, Variable};

/// The fewest nodes, parameters aside, of a body that is folded. A smaller one turns up by coincidence.
const MIN_NODES: usize = 4;

#[derive(Clone, Debug, Default)]
pub(super) struct Abbreviations {
    names: HashSet<String>,
    /// Largest first.
    foldable: Vec<(String, Value)>,
    /// The samples that the foldable bodies mention.
    samples: Vec<Variable>,
}

impl Abbreviations {
    pub fn new(oldest_first: &[(String, Value)]) -> Abbreviations {
        let mut names = HashSet::new();
        // A name that is given twice has its newer meaning.
        let visible = oldest_first.iter().rev().filter(|(name, _)| names.insert(name.clone()));
        let mut foldable: Vec<_> = visible.filter(|(_, value)| is_worth_folding(value)).cloned().collect();
        foldable.reverse();
        foldable.sort_by_key(|(_, value)| (Reverse(value.body.size()), value.parameters.len()));
        let samples =
            foldable.iter().flat_map(|(_, value)| value.body.variables()).filter(Variable::is_drawn).collect();
        Abbreviations { names, foldable, samples }
    }

    pub fn has_name(&self, name: &str) -> bool {
        self.names.contains(name)
    }

    pub fn sample(&self, name: &str, sort: &Sort) -> Option<&Variable> {
        self.samples.iter().find(|sample| sample.name() == name && sample.sort() == sort)
    }

    /// Each name, with arguments, that unfolds to exactly this term.
    pub fn spellings(&self, term: &Term) -> impl Iterator<Item = (&str, Vec<Term>)> {
        self.foldable.iter().filter_map(|(name, value)| Some((name.as_str(), arguments_giving(term, value)?)))
    }
}

fn is_worth_folding(value: &Value) -> bool {
    let mut nodes = 0;
    value.body.visit(&mut |term| {
        nodes += usize::from(parameter_position(term, &value.parameters).is_none());
        nodes < MIN_NODES
    });
    nodes >= MIN_NODES
}

fn parameter_position(term: &Term, parameters: &[Variable]) -> Option<usize> {
    parameters.iter().position(|parameter| term.as_variable() == Some(parameter))
}

fn arguments_giving(term: &Term, value: &Value) -> Option<Vec<Term>> {
    if value.parameters.is_empty() {
        return (*term == value.body).then(Vec::new);
    }
    let mut found = vec![None; value.parameters.len()];
    if term.size() < value.body.size() || !fits(&value.body, term, &value.parameters, &mut found) {
        return None;
    }
    found.into_iter().collect()
}

fn fits(pattern: &Term, term: &Term, parameters: &[Variable], found: &mut [Option<Term>]) -> bool {
    if let Some(position) = parameter_position(pattern, parameters) {
        // An argument is written outside the body, so it cannot mention a variable that the body binds.
        let is_possible = term.stands_alone() && term.sort() == pattern.sort();
        return is_possible && found[position].get_or_insert_with(|| term.clone()) == term;
    }
    pattern.head() == term.head()
        && pattern.arguments().len() == term.arguments().len()
        && pattern
            .arguments()
            .iter()
            .zip(term.arguments())
            .all(|(part, argument)| fits(part, argument, parameters, found))
}
