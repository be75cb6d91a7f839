//! The context of a search: what is known, what has been spent, and whom to ask about a sub-goal.

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use super::limits::{Limits, QUICK};
use super::scope::{KnownBound, Scope, Under};
use super::shares::Shares;
use crate::kernel::{Fact, Fraction, Plan, Polynomial, Term};
use crate::prove::refusal::Refusable;

/// How deep searches may call one another.
const MAX_NESTING: u32 = 400;

/// A value for each of some leaves.
pub type Point = Vec<(Term, f64)>;

/// A box that branch and bound could not settle: each leaf, with its two ends.
pub type Resisted = Vec<(Term, f64, f64)>;

/// What is known for one item. Tactics are functions of it.
pub struct Context {
    /// Boxed, since moving them all as the list grew showed in profiles.
    pub scopes: Vec<Box<Scope>>,
    /// The position of the current scope.
    pub at: usize,
    pub work: Shares,
    nesting: u32,
    solvers: &'static Solvers,
    /// The hypotheses whose laws may be used. A law would often settle what the user asked a theorem to bound.
    pub cited_laws: Vec<Term>,
    /// The variables that stand for the cells of any row of a table. Results are given in terms of them.
    pub cells: Vec<Term>,
    /// The events that a proof may rest on, if it is to be sealed against a plan.
    pub plan: Option<Plan>,
    /// The guards of implications that are being tried. Showing one may open a scope, where it would be tried again.
    pub guards_tried: Vec<Term>,
    /// Where branch and bound last gave up on a whole goal.
    pub resisted: Option<Resisted>,
    pub models: HashMap<Vec<Term>, Rc<Vec<Point>>>,
    pub factors: BTreeMap<Polynomial, Vec<(Polynomial, i64)>>,
}

/// Who answers each kind of sub-goal. A tactic reaches other tactics only through these.
pub struct Solvers {
    pub learn: fn(&mut Context, &Fact, bool),
    pub update_bounds: fn(&mut Context),
    pub establish: fn(&mut Context, &Term, Limits) -> Option<Fact>,
    pub by_form: fn(&mut Context, &Term, Limits) -> Option<Fact>,
    pub defined_at: fn(&mut Context, &Term, Limits) -> Option<Fact>,
    pub simplify: fn(&mut Context, &Term) -> Option<Fact>,
    pub nonnegative: fn(&mut Context, &Fraction, bool, Limits) -> Option<Fact>,
    pub lemmas: fn(&mut Context, &Term) -> Vec<Rc<KnownBound>>,
    pub integrable: fn(&mut Context, &Under, &Term, Limits) -> Option<Fact>,
}

/// Sub-goals.
impl Context {
    pub fn with_solvers(solvers: &'static Solvers, effort: u32) -> Context {
        Context {
            scopes: vec![Box::default()],
            at: 0,
            work: Shares::new(effort),
            nesting: 0,
            solvers,
            cited_laws: Vec::new(),
            cells: Vec::new(),
            plan: None,
            guards_tried: Vec::new(),
            resisted: None,
            models: HashMap::new(),
            factors: BTreeMap::new(),
        }
    }

    /// A new context that knows what this one was given, less all that rests on an event.
    pub fn without_events(&self) -> Context {
        let mut sure = Context::with_solvers(self.solvers, self.work.effort().try_into().unwrap_or(u32::MAX));
        (sure.cited_laws, sure.plan) = (self.cited_laws.clone(), self.plan.clone());
        sure.scope().points = self.gather(|scope| &scope.points);
        let guards =
            self.gather(|scope| &scope.known.guards).into_iter().filter_map(|guard| Fact::assume(&guard).expected());
        for fact in
            self.gather(|scope| &scope.known.given).into_iter().chain(guards).filter(|fact| fact.events().is_empty())
        {
            sure.learn(&fact, false);
            sure.scope().known.given.push(fact);
        }
        sure
    }

    /// Adds a fact to the current scope. A cited one is used before the others.
    pub fn learn(&mut self, fact: &Fact, is_cited: bool) {
        (self.solvers.learn)(self, fact, is_cited);
    }

    /// Brings the bounds and rewrites of the current scope up to date with its facts.
    pub fn update_bounds(&mut self) {
        (self.solvers.update_bounds)(self);
    }

    /// Any statement.
    pub fn establish(&mut self, goal: &Term, limits: Limits) -> Option<Fact> {
        (self.solvers.establish)(self, goal, limits)
    }

    /// Any statement, without splitting it into cases.
    pub fn by_form(&mut self, goal: &Term, limits: Limits) -> Option<Fact> {
        (self.solvers.by_form)(self, goal, limits)
    }

    /// `term = term`
    pub fn defined_at(&mut self, term: &Term, limits: Limits) -> Option<Fact> {
        (self.solvers.defined_at)(self, term, limits)
    }

    pub fn defined(&mut self, term: &Term) -> Option<Fact> {
        self.defined_at(term, QUICK)
    }

    /// `term = its simplified form`, if the term can be shown defined.
    pub fn simplify(&mut self, term: &Term) -> Option<Fact> {
        (self.solvers.simplify)(self, term)
    }

    /// `0 <= value`, or `0 < value`, for a simplified value.
    pub fn nonnegative(&mut self, value: &Fraction, is_strict: bool, limits: Limits) -> Option<Fact> {
        (self.solvers.nonnegative)(self, value, is_strict, limits)
    }

    /// Bounds on a defined atom: its sign and range, and the tangents of `log` and `exp`.
    pub fn lemmas(&mut self, atom: &Term) -> Vec<Rc<KnownBound>> {
        (self.solvers.lemmas)(self, atom)
    }

    /// A relation with `E(piece)` on its left.
    pub fn integrable(&mut self, under: &Under, piece: &Term, limits: Limits) -> Option<Fact> {
        (self.solvers.integrable)(self, under, piece, limits)
    }
}

/// Work.
impl Context {
    /// Runs a search that may take only so many steps, times the effort, so that the next one gets its turn.
    pub fn stage<T>(&mut self, allowance: u64, search: impl FnOnce(&mut Context) -> T) -> T {
        self.share(allowance * self.work.effort(), search)
    }

    /// Runs a search that may take only so many steps, whatever the effort.
    pub fn share<T>(&mut self, steps: u64, search: impl FnOnce(&mut Context) -> T) -> T {
        let outer_end = self.work.begin_stage(steps);
        let result = search(self);
        self.work.stage_end = outer_end;
        result
    }

    /// Runs a search on what is left of the question's ration.
    pub fn rationed<T>(&mut self, search: impl FnOnce(&mut Context) -> Option<T>) -> Option<T> {
        let (ration, before) = (self.work.ration, self.work.spent);
        let result = (ration > 0).then(|| self.share(ration, search)).flatten();
        self.work.ration = ration.saturating_sub(self.work.spent - before);
        result
    }

    /// Runs a task whose result is kept for all later searches. It is charged to the budget, but to no stage.
    pub fn outside_stages<T>(&mut self, task: impl FnOnce(&mut Context) -> T) -> T {
        let suspended = self.work.suspend_stages();
        let result = task(self);
        self.work.resume_stages(suspended);
        result
    }

    /// Runs a search that may call itself, unless searches are nested too deeply for the stack.
    pub fn nested<T>(&mut self, search: impl FnOnce(&mut Context) -> Option<T>) -> Option<T> {
        if self.nesting >= MAX_NESTING {
            return None;
        }
        self.nesting += 1;
        let result = search(self);
        self.nesting -= 1;
        result
    }
}
