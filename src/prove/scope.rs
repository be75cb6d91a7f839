//! What is known, in nested scopes: one for each case, and one for each variable that a search steps under.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use super::digest::Bound;
use super::glue::{conjuncts, weighted};
use super::shape::is_expectation;
use super::{Depth, Prover};
use crate::kernel::{Binder, Fact, Head, Op, Sort, Term, Variable};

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
    pub bounds: Vec<Rc<Bound>>,
    pub rewrites: Vec<Fact>,
    pub memo: Memo,
    /// Grows with what is known here.
    pub revision: u64,
    pub digested_revision: Option<u64>,
    pub is_digesting: bool,
    /// A bound from outside that is being refuted here. With it, there would be no models to guide the search.
    pub hidden: Option<Term>,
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
}

#[derive(Default)]
pub struct Memo {
    pub proved: HashMap<Term, Fact>,
    /// The revision and the strength at which a search for the statement failed, or is under way.
    pub failed: HashMap<Term, (u64, Depth, u32)>,
    pub simplified: HashMap<Term, Fact>,
    pub rewritten: HashMap<Term, Option<Fact>>,
    pub lemmas: HashMap<Term, Vec<Rc<Bound>>>,
    pub ranges: HashMap<Term, (u64, Vec<Fact>)>,
    /// Those in force, at a revision.
    pub bounds: Option<(u64, Vec<Rc<Bound>>)>,
    pub children: HashMap<Term, usize>,
}

impl Prover {
    pub(super) fn scope(&mut self) -> &mut Scope {
        &mut self.scopes[self.at]
    }

    /// The current scope, then those around it.
    pub(super) fn chain(&self) -> impl Iterator<Item = &Scope> + Clone {
        std::iter::successors(self.scopes.get(self.at), |scope| self.scopes.get(scope.parent?)).map(Box::as_ref)
    }

    pub(super) fn gather<T: Clone>(&self, list: impl Fn(&Scope) -> &Vec<T>) -> Vec<T> {
        self.chain().flat_map(|scope| list(scope).iter().cloned()).collect()
    }

    pub(super) fn revision(&self) -> u64 {
        self.chain().map(|scope| scope.revision).sum()
    }

    pub(super) fn stated(&self, statement: &Term) -> Option<Fact> {
        let find = |scope: &Scope| scope.known.stated.get(statement).or(scope.memo.proved.get(statement)).cloned();
        self.chain().find_map(find)
    }

    pub(super) fn within<T>(&mut self, scope: usize, task: impl FnOnce(&mut Prover) -> T) -> T {
        let outer = std::mem::replace(&mut self.at, scope);
        let result = task(self);
        self.at = outer;
        result
    }

    /// The scope around this one, if this one adds nothing about the term.
    pub(super) fn outer_for(&self, term: &Term) -> Option<usize> {
        let scope = self.scopes.get(self.at)?;
        scope.parent.filter(|_| scope.variable.as_ref().is_some_and(|variable| !term.mentions(variable)))
    }

    pub(super) fn new_scope(&mut self, variable: Option<&Variable>) -> usize {
        self.work.spend(5);
        self.scopes.push(Box::new(Scope { parent: Some(self.at), variable: variable.cloned(), ..Scope::default() }));
        let scope = self.scopes.len() - 1;
        variable.into_iter().for_each(|variable| self.within(scope, |inner| inner.introduce(&variable.into())));
        scope
    }

    /// Runs a search with more facts.
    pub(super) fn supposing<T>(&mut self, facts: &[&Fact], search: impl FnOnce(&mut Prover) -> T) -> T {
        let scope = self.new_scope(None);
        self.within(scope, |inner| {
            facts.iter().for_each(|fact| inner.learn(fact, true));
            search(inner)
        })
    }

    /// Runs a task whose facts are forgotten afterwards.
    pub fn for_new_facts<T>(&mut self, task: impl FnOnce(&mut Prover) -> T) -> T {
        self.supposing(&[], task)
    }

    /// Makes a point one at which quantified facts are used.
    pub fn introduce(&mut self, point: &Term) {
        let is_defined = point.is_total() || self.occurrence(point).is_some();
        if matches!(point.sort(), Sort::Point(_)) && is_defined && !self.gather(|s| &s.points).contains(point) {
            self.scope().points.push(point.clone());
            self.scope().revision += 1;
            if point.sort().space().is_some_and(|space| space.factors().is_some()) {
                [Op::First, Op::Second].into_iter().for_each(|part| self.introduce(&point.apply(part)));
            }
        }
    }

    /// Adds a hypothesis of the block.
    pub fn add(&mut self, fact: &Fact) {
        self.scope().known.given.push(fact.clone());
        self.learn(fact, false);
    }

    /// Adds a fact that the user cited.
    pub fn cite(&mut self, fact: &Fact) {
        let quantified = |known: &Known| known.universals.len() + known.almosts.len() + known.laws.len();
        let before = quantified(&self.scope().known);
        self.scope().known.given.push(fact.clone());
        self.learn(fact, true);
        let has_laws = self.use_laws_of(fact);
        // It may change what an expectation simplifies to.
        let scope = self.scope();
        if (has_laws || quantified(&scope.known) > before) && scope.digested_revision.is_some() {
            (scope.memo, scope.bounds, scope.rewrites) = Default::default();
            scope.pending = scope.known.comparisons.clone();
        }
    }

    pub(super) fn learn(&mut self, fact: &Fact, is_cited: bool) {
        for part in conjuncts(fact) {
            let statement = part.statement();
            if self.chain().any(|scope| scope.known.stated.contains_key(statement)) {
                continue;
            }
            self.work.spend(2 + statement.size() as usize / 8);
            self.scope().known.stated.insert(statement.clone(), part.clone());
            self.scope().revision += 1;
            self.file(&part, is_cited);
            self.note_given(&part);
            self.learn_domains(&part);
        }
    }

    fn file(&mut self, fact: &Fact, is_cited: bool) {
        let scope = self.scope();
        let list = match fact.statement().head() {
            Head::Op(Op::AtMost | Op::Less | Op::Equal) => {
                scope.pending.push((fact.clone(), is_cited));
                return scope.known.comparisons.push((fact.clone(), is_cited));
            }
            Head::Op(Op::Or) => &mut scope.known.disjunctions,
            Head::Op(Op::Implies) => &mut scope.known.implications,
            Head::Op(Op::Integer) => &mut scope.known.integers,
            Head::Op(Op::Drawn) => &mut scope.known.samples,
            Head::Binder(Binder::Forall, ..) => &mut scope.known.universals,
            Head::Binder(Binder::Almost, ..) => &mut scope.known.almosts,
            Head::Binder(Binder::Law(_), ..) => &mut scope.known.laws,
            _ => return,
        };
        list.push(fact.clone());
        match fact.statement().as_binder() {
            Some((Binder::Law(_), _)) => self.learn_law(fact),
            Some((Binder::Almost, _)) => self.learn_at_listed_points(fact),
            _ => self.learn_hull(fact),
        }
    }

    /// A term that takes one of some literal values lies between the least and the greatest.
    fn learn_hull(&mut self, either: &Fact) {
        let cases = either.statement().under(Op::Or).unwrap_or_default();
        let values = cases.iter().map(|case| case.under(Op::Equal)?.last()?.as_number()).collect::<Option<Vec<_>>>();
        let (Some(values), Some([term, _])) = (values, cases.first().map(Term::arguments)) else { return };
        let (low, high) = (values.iter().min(), values.iter().max());
        for goal in low
            .map(|low| term.at_least((*low).clone()))
            .into_iter()
            .chain(high.map(|high| term.at_most((*high).clone())))
        {
            let branch = |case: &Term| {
                let case = Fact::assume(case).ok()?;
                [1, -1].into_iter().find_map(|sign| Fact::combine(&goal, &[weighted(sign.into(), &case)], &[]).ok())
            };
            let fact =
                cases.iter().map(branch).collect::<Option<Vec<_>>>().and_then(|all| either.cases(&goal, &all).ok());
            fact.inspect(|fact| self.learn(fact, false));
        }
    }

    /// Records the terms that a fact shows to be defined.
    pub(super) fn note(&mut self, fact: &Fact) {
        let mut fresh = Vec::new();
        for side in fact.statement().presupposed() {
            side.visit_needed(&mut |part| {
                let is_new = !self.chain().any(|scope| scope.known.occurrences.contains_key(part));
                fresh.extend(is_new.then(|| part.clone()));
                is_new
            });
        }
        for term in fresh {
            let known = &mut self.scope().known;
            let is_integral = is_expectation(&term) || term.under(Op::RelativeEntropy).is_some();
            if known.occurrences.insert(term.clone(), fact.clone()).is_none() && is_integral {
                known.integrals.push(term.clone());
            }
            self.introduce(&term);
        }
    }

    pub(super) fn note_given(&mut self, fact: &Fact) {
        let before = self.scope().known.integrals.len();
        self.note(fact);
        let known = &mut self.scope().known;
        known.given_integrals.extend_from_slice(&known.integrals[before..]);
    }

    /// A true relation tells the signs of what it takes roots and logarithms of.
    fn learn_domains(&mut self, fact: &Fact) {
        let mut partial = Vec::new();
        for side in fact.statement().presupposed() {
            side.visit_needed(&mut |part| {
                let is_plain = !part.is_total_step() && part.as_binder().is_none();
                partial.extend(is_plain.then(|| part.clone()));
                true
            });
        }
        for term in partial {
            if let Some([_, inverse]) = term.under(Op::Kl)
                && let Some(attained) = self.inverse_attained(inverse)
            {
                self.learn(&attained, false);
            }
            let defined = Fact::defined(&term, &[fact]);
            if let Ok(domain) = defined.and_then(|defined| Fact::in_domain(&term)?.given(&[&defined])) {
                self.learn(&domain, false);
            }
        }
    }

    /// Runs a search for a statement unless one as strong has failed or is under way, and keeps the result.
    pub(super) fn remember(
        &mut self,
        statement: &Term,
        depth: Depth,
        search: impl FnOnce(&mut Prover) -> Option<Fact>,
    ) -> Option<Fact> {
        if let Some(fact) = self.stated(statement) {
            return Some(fact);
        }
        let (revision, derivatives) = (self.revision(), self.derivatives);
        let failed = &mut self.scope().memo.failed;
        if failed.get(statement).is_some_and(|old| old.0 >= revision && old.1 >= depth && old.2 >= derivatives) {
            return None;
        }
        failed.insert(statement.clone(), (u64::MAX, depth, derivatives));
        let result = self.nested(search);
        let is_settled = self.work.has_more();
        let memo = &mut self.scope().memo;
        memo.failed.remove(statement);
        match &result {
            Some(fact) => drop(memo.proved.insert(statement.clone(), fact.clone())),
            None if is_settled => drop(memo.failed.insert(statement.clone(), (revision, depth, derivatives))),
            None => {}
        }
        result
    }
}
