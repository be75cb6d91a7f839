//! Variables, and which samples each may depend on.

use std::rc::Rc;

use super::identity::fresh_identity;
use super::{Sort, Space};

/// A free variable. It always has a value, but a function with a numeric parameter may be partial.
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
        Declaration { identity, name, parameters, sort, samples, is_drawn: false, is_file: false }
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
        !self.parameters().contains(&Sort::Number)
    }

    /// The samples that this may depend on, itself included if it is one.
    pub fn samples(&self) -> Vec<Variable> {
        self.0.samples.iter().chain((self.is_drawn() || self.is_file()).then_some(self)).cloned().collect()
    }

    pub fn depends_on(&self, sample: &Variable) -> bool {
        self.0.samples.iter().chain([self]).any(|source| source == sample || source.is_file())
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
