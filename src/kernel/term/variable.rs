//! Variables, and which samples each may depend on.

use std::rc::Rc;

use super::identity::fresh_identity;
use super::{Sort, Space, Term};

/// A free variable. It always has a value, but a function of a number or of a sample may be partial.
#[derive(Clone, Debug)]
pub struct Variable(Rc<Declaration>);

#[derive(Debug)]
struct Declaration {
    identity: u64,
    name: String,
    parameters: Vec<Sort>,
    sort: Sort,
    /// Closed under dependence: with a sample come those that it depends on.
    samples: Vec<Variable>,
    /// Of those samples, the ones of which it sees only the `runs`.
    partly_seen: Vec<Variable>,
    /// Their ends may mention the `indices`, which stand for the arguments.
    runs: Vec<Term>,
    indices: Vec<Variable>,
    is_drawn: bool,
    /// It stands for something in a data file, and counts as a sample that may depend on every other.
    is_file: bool,
}

impl Declaration {
    fn new(name: &str, parameters: Vec<Sort>, sort: Sort, sources: &[Variable]) -> Declaration {
        let mut samples: Vec<Variable> = sources.iter().flat_map(Variable::samples).collect();
        samples.sort();
        samples.dedup();
        let (identity, name) = (fresh_identity(), name.to_owned());
        let (partly_seen, runs, indices) = Default::default();
        Declaration {
            identity,
            name,
            parameters,
            sort,
            samples,
            partly_seen,
            runs,
            indices,
            is_drawn: false,
            is_file: false,
        }
    }
}

impl Variable {
    /// A variable that depends on no sample.
    pub fn new(name: &str, sort: Sort) -> Variable {
        Variable::declare(name, Vec::new(), sort, &[])
    }

    /// A value or function that may depend on all that `sources` may.
    pub fn declare(name: &str, parameters: Vec<Sort>, sort: Sort, sources: &[Variable]) -> Variable {
        Variable(Rc::new(Declaration::new(name, parameters, sort, sources)))
    }

    /// A function of the `indices` that may depend on the sources: on a variable, or on a run or a draw of a sample.
    /// It depends too on all that the ends of a run do, and on all that its sample was drawn from.
    pub fn from_parts(name: &str, indices: Vec<Variable>, sort: Sort, sources: &[Term]) -> Variable {
        let parameters = indices.iter().map(|index| index.sort().clone()).collect();
        let mentioned: Vec<_> = sources.iter().flat_map(Term::variables).collect();
        let sees_all = |source: &Term, sample: &Variable| match source.span() {
            Some(span) if span.sample == *sample => span.last.is_none(),
            _ => source.depends_on(sample),
        };
        let declaration = Declaration::new(name, parameters, sort, &mentioned);
        let is_partly_seen = |sample: &&Variable| !sources.iter().any(|source| sees_all(source, sample));
        let partly_seen: Vec<_> = declaration.samples.iter().filter(is_partly_seen).cloned().collect();
        let is_run = |source: &&Term| source.span().is_some_and(|span| partly_seen.contains(&span.sample));
        let runs = sources.iter().filter(is_run).cloned().collect();
        Variable(Rc::new(Declaration { partly_seen, runs, indices, ..declaration }))
    }

    /// A drawn sample, whose distribution and size mention `sources`.
    pub fn sample(name: &str, space: Space, sources: &[Variable]) -> Variable {
        let declaration = Declaration::new(name, Vec::new(), Sort::Sample(space), sources);
        Variable(Rc::new(Declaration { is_drawn: true, ..declaration }))
    }

    /// The name of a number, or with a parameter of an array, that may depend on every sample, whenever that is drawn.
    pub fn file(name: &str, parameters: Vec<Sort>) -> Variable {
        let declaration = Declaration::new(name, parameters, Sort::Number, &[]);
        Variable(Rc::new(Declaration { is_file: true, ..declaration }))
    }

    pub fn name(&self) -> &str {
        &self.0.name
    }

    pub fn parameters(&self) -> &[Sort] {
        &self.0.parameters
    }

    /// For a function, the sort of its values.
    pub fn sort(&self) -> &Sort {
        &self.0.sort
    }

    pub fn is_drawn(&self) -> bool {
        self.0.is_drawn
    }

    pub fn is_file(&self) -> bool {
        self.0.is_file
    }

    pub fn is_total(&self) -> bool {
        !self.parameters().iter().any(|sort| matches!(sort, Sort::Number | Sort::Sample(_)))
    }

    /// The samples that this may depend on, itself included if it is one.
    pub fn samples(&self) -> Vec<Variable> {
        self.0.samples.iter().chain((self.is_drawn() || self.is_file()).then_some(self)).cloned().collect()
    }

    pub fn depends_on(&self, sample: &Variable) -> bool {
        self.0.samples.iter().chain([self]).any(|source| source == sample || source.is_file())
    }

    pub fn sees_all_of(&self, sample: &Variable) -> bool {
        self.depends_on(sample) && !self.0.partly_seen.contains(sample)
    }

    /// What it sees at these arguments, of the samples that it sees in part.
    pub fn runs_at(&self, arguments: &[Term]) -> Vec<Term> {
        self.0.runs.iter().map(|run| run.put(&self.0.indices.iter().collect::<Vec<_>>(), arguments)).collect()
    }

    /// What stands for its arguments in its declaration.
    pub fn indices(&self) -> &[Variable] {
        &self.0.indices
    }

    pub fn is_sample_free(&self) -> bool {
        !self.is_drawn() && !self.is_file() && self.0.samples.is_empty()
    }

    pub(super) fn identity(&self) -> u64 {
        self.0.identity
    }

    /// One bit of a filter that lets a search skip the terms that cannot mention this variable.
    pub(super) fn filter_bit(&self) -> u64 {
        1 << (self.0.identity % 64)
    }
}

impl PartialEq for Variable {
    fn eq(&self, other: &Variable) -> bool {
        self.0.identity == other.0.identity
    }
}

impl Eq for Variable {}

/// The order of declaration.
impl Ord for Variable {
    fn cmp(&self, other: &Variable) -> std::cmp::Ordering {
        self.0.identity.cmp(&other.0.identity)
    }
}

impl PartialOrd for Variable {
    fn partial_cmp(&self, other: &Variable) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}
