//! What is known in one scope. There is a scope for each case, and for each variable that a search steps under.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use super::limits::Limits;
use crate::kernel::{Fact, Polynomial, Term, Variable};
use crate::prove::shape::leaves;

#[derive(Default)]
pub struct Scope {
    pub parent: Option<usize>,
    /// If there is one, the parent answers for the terms that do not mention it.
    pub variable: Option<Variable>,
    /// The quantified variables of the goal.
    pub opened: Vec<Variable>,
    pub draws: Vec<Draw>,
    /// The points at which quantified facts are instantiated.
    pub points: Vec<Term>,
    pub known: Known,
    /// Pairs of a quantified statement and what it was instantiated with or imported under.
    pub tried: HashSet<(Term, Term)>,
    /// Comparisons that are not yet among the bounds or rewrites, and whether each was cited.
    pub pending: Vec<(Fact, bool)>,
    pub bounds: Vec<Rc<KnownBound>>,
    pub rewrites: Vec<Fact>,
    pub memo: Memo,
    /// Grows with what is known here.
    pub revision: u64,
    /// The revision that the bounds and rewrites are up to date with.
    pub updated_revision: Option<u64>,
    pub is_updating: bool,
    /// A bound from outside that is being refuted here. With it, there would be no models to guide the search.
    pub set_aside: Option<Term>,
    /// A variable that stands here for the reciprocal of another. Its own reciprocal would lead back.
    pub reciprocal: Option<Term>,
}

/// A variable that stands for almost every draw from a distribution.
pub struct Draw {
    pub variable: Variable,
    pub distribution: Term,
    /// Almost-everywhere facts, each with its body, which is assumed of the variable.
    pub imports: Vec<(Fact, Term)>,
}

/// Facts as they were given, by their form.
#[derive(Default)]
pub struct Known {
    /// What the block and the citations supplied.
    pub given: Vec<Fact>,
    /// The ranges and `where` conditions.
    pub guards: Vec<Term>,
    pub stated: HashMap<Term, Fact>,
    /// For each partial term, a fact that shows it defined.
    pub occurrences: HashMap<Term, Fact>,
    pub comparisons: Vec<(Fact, bool)>,
    pub universals: Vec<Fact>,
    pub almosts: Vec<Fact>,
    pub laws: Vec<Fact>,
    pub implications: Vec<Fact>,
    pub disjunctions: Vec<Fact>,
    pub samples: Vec<Fact>,
    pub integers: Vec<Fact>,
    /// The expectations and relative entropies among the occurrences, in order.
    pub integrals: Vec<Term>,
    /// Those that were written in a fact, and not met in simplifying one.
    pub given_integrals: Vec<Term>,
    /// Defined expectations of sums whose pieces are not known to be integrable, oldest first.
    pub lumps: Vec<Fact>,
}

#[derive(Default)]
pub struct Memo {
    pub proved: HashMap<Term, Fact>,
    /// The revision and the strength at which a search for the statement failed, or is under way.
    pub failed: HashMap<Term, (u64, Limits)>,
    pub simplified: HashMap<Term, Fact>,
    /// Aggregates, as formulas in arrays.
    pub evaluated: HashMap<Term, Fact>,
    pub rewritten: HashMap<Term, Option<Fact>>,
    pub lemmas: HashMap<Term, Vec<Rc<KnownBound>>>,
    pub ranges: HashMap<Term, (u64, Vec<Fact>)>,
    /// Those in force, at a revision.
    pub bounds: Option<(u64, Vec<Rc<KnownBound>>)>,
    pub children: HashMap<Term, usize>,
}

/// A fact whose gap is a simplified polynomial.
#[derive(Debug)]
pub struct KnownBound {
    pub fact: Fact,
    pub gap: Polynomial,
    pub leaves: Vec<Term>,
    pub is_cited: bool,
}

impl KnownBound {
    pub fn new(fact: Fact, is_cited: bool) -> Option<Rc<KnownBound>> {
        let gap = fact.statement().gap()?.1.as_polynomial()?.clone();
        Some(Rc::new(KnownBound { leaves: leaves(&gap.to_term()), fact, gap, is_cited }))
    }
}

/// The scope under a distribution, and the variable that stands for a draw from it.
#[derive(Clone)]
pub struct Under {
    pub scope: usize,
    pub x: Variable,
    pub distribution: Term,
}

impl Under {
    pub fn mean(&self, integrand: &Term) -> Term {
        integrand.expectation(&self.x, &self.distribution)
    }
}
