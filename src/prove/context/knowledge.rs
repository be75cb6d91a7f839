//! Moving between scopes, and looking up what they know.

use std::rc::Rc;

use super::limits::Limits;
use super::scope::{KnownBound, Scope};
use super::state::Context;
use crate::kernel::{Fact, Op, Sort, Term, Variable};
use crate::prove::shape::{Sides, contains, is_expectation, is_supremum};

impl Context {
    pub fn scope(&mut self) -> &mut Scope {
        &mut self.scopes[self.at]
    }

    /// The current scope, then those around it.
    pub fn chain(&self) -> impl Iterator<Item = &Scope> + Clone {
        std::iter::successors(self.scopes.get(self.at), |scope| self.scopes.get(scope.parent?)).map(Box::as_ref)
    }

    pub fn gather<T: Clone>(&self, list: impl Fn(&Scope) -> &Vec<T>) -> Vec<T> {
        self.chain().flat_map(|scope| list(scope).iter().cloned()).collect()
    }

    pub fn revision(&self) -> u64 {
        self.chain().map(|scope| scope.revision).sum()
    }

    pub fn stated(&self, statement: &Term) -> Option<Fact> {
        let find = |scope: &Scope| scope.known.stated.get(statement).or(scope.memo.proved.get(statement)).cloned();
        self.chain().find_map(find)
    }

    pub fn occurrence(&self, term: &Term) -> Option<Fact> {
        self.chain().find_map(|scope| scope.known.occurrences.get(term)).cloned()
    }

    pub fn within<T>(&mut self, scope: usize, task: impl FnOnce(&mut Context) -> T) -> T {
        let outer = std::mem::replace(&mut self.at, scope);
        let result = task(self);
        self.at = outer;
        result
    }

    /// The scope around this one, if this one adds nothing about the term.
    pub fn outer_for(&self, term: &Term) -> Option<usize> {
        let scope = self.scopes.get(self.at)?;
        scope.parent.filter(|_| scope.variable.as_ref().is_some_and(|variable| !term.mentions(variable)))
    }

    /// A case that says nothing of the inside of an expectation need not open it again.
    pub fn outer_for_integral(&self, atom: &Term) -> Option<usize> {
        let scope = self.scopes.get(self.at)?;
        let known = &scope.known;
        let is_silent = known.universals.is_empty() && known.almosts.is_empty() && known.laws.is_empty();
        let is_untouched = !scope.rewrites.iter().any(|rewrite| contains(atom, rewrite.left()));
        scope.parent.filter(|_| {
            (is_expectation(atom) || is_supremum(atom)) && scope.variable.is_none() && is_silent && is_untouched
        })
    }

    pub fn new_scope(&mut self, variable: Option<&Variable>) -> usize {
        self.work.spend(5 + self.chain().count() / 4);
        self.scopes.push(Box::new(Scope { parent: Some(self.at), variable: variable.cloned(), ..Scope::default() }));
        let scope = self.scopes.len() - 1;
        variable.into_iter().for_each(|variable| self.within(scope, |inner| inner.introduce(&variable.into())));
        scope
    }

    /// Runs a search that knows nothing of the present facts.
    pub fn apart<T>(&mut self, search: impl FnOnce(&mut Context) -> T) -> T {
        self.work.spend(5);
        self.scopes.push(Box::default());
        self.within(self.scopes.len() - 1, search)
    }

    /// Runs a search with more facts.
    pub fn supposing<T>(&mut self, facts: &[&Fact], search: impl FnOnce(&mut Context) -> T) -> T {
        let scope = self.new_scope(None);
        self.within(scope, |inner| {
            facts.iter().for_each(|fact| inner.learn(fact, true));
            search(inner)
        })
    }

    pub fn with_variable<T>(
        &mut self,
        variable: &Variable,
        facts: &[Fact],
        search: impl FnOnce(&mut Context) -> T,
    ) -> T {
        let scope = self.new_scope(Some(variable));
        self.within(scope, |inner| {
            facts.iter().for_each(|fact| inner.learn(fact, false));
            search(inner)
        })
    }

    /// Makes a point one at which quantified facts are used.
    pub fn introduce(&mut self, point: &Term) {
        let is_defined = point.is_total() || self.occurrence(point).is_some();
        if matches!(point.sort(), Sort::Point(_)) && is_defined && !self.chain().any(|it| it.points.contains(point)) {
            self.scope().points.push(point.clone());
            self.scope().revision += 1;
            if point.sort().space().is_some_and(|space| space.factors().is_some()) {
                [Op::First, Op::Second].into_iter().for_each(|part| self.introduce(&point.apply(part)));
            }
        }
    }

    /// Records the terms that a fact shows to be defined.
    pub fn note(&mut self, fact: &Fact) {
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

    pub fn note_given(&mut self, fact: &Fact) {
        let before = self.scope().known.integrals.len();
        self.note(fact);
        let known = &mut self.scope().known;
        known.given_integrals.extend_from_slice(&known.integrals[before..]);
    }

    /// Runs a search for a statement unless one as strong has failed or is under way, and keeps the result.
    pub fn remember(
        &mut self,
        statement: &Term,
        limits: Limits,
        search: impl FnOnce(&mut Context) -> Option<Fact>,
    ) -> Option<Fact> {
        if let Some(fact) = self.stated(statement) {
            return Some(fact);
        }
        let revision = self.revision();
        let failed = &mut self.scope().memo.failed;
        if failed.get(statement).is_some_and(|&(known, tried)| {
            known >= revision && tried.reaches(limits) && tried.derivatives >= limits.derivatives
        }) {
            return None;
        }
        failed.insert(statement.clone(), (u64::MAX, limits));
        let result = self.nested(search);
        let is_settled = self.work.has_more();
        let memo = &mut self.scope().memo;
        memo.failed.remove(statement);
        match &result {
            Some(fact) => drop(memo.proved.insert(statement.clone(), fact.clone())),
            None if is_settled => drop(memo.failed.insert(statement.clone(), (revision, limits))),
            None => {}
        }
        result
    }

    /// The bounds in force: those about an atom that has since been given a value are left out.
    pub fn bounds(&mut self) -> Vec<Rc<KnownBound>> {
        self.update_bounds();
        let revision = self.revision();
        if let Some((_, known)) = self.scopes[self.at].memo.bounds.as_ref().filter(|(cached, _)| *cached == revision) {
            self.work.spend(known.len() / 8);
            return known.clone();
        }
        let mut replaced: Vec<&Term> = Vec::new();
        let mut bounds = Vec::new();
        for scope in self.chain() {
            let is_current =
                |bound: &&Rc<KnownBound>| !replaced.iter().any(|atom| contains(bound.fact.statement(), atom));
            bounds.extend(scope.bounds.iter().filter(is_current).cloned());
            replaced.extend(scope.rewrites.iter().map(Sides::left));
        }
        bounds.retain(|bound| self.chain().all(|scope| scope.set_aside.as_ref() != Some(bound.fact.statement())));
        self.work.spend(bounds.len() * (1 + replaced.len()) / 2);
        self.scope().memo.bounds = Some((revision, bounds.clone()));
        bounds
    }

    pub fn is_in_cells(&self, term: &Term) -> bool {
        term.variables().iter().all(|variable| self.cells.iter().any(|cell| cell.as_variable() == Some(variable)))
    }
}
