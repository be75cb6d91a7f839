//! Making a context, and asking it for a proof.

use crate::kernel::{Fact, Plan, Refusal, Term, Variable};
use crate::prove::compute::{
    Computed, RowBound, compute, conditions_on_cells, left_to_prove, row_bound, show, through_bound,
};
use crate::prove::context::{Context, QUICK, Resisted, Solvers, THOROUGH};
use crate::prove::refute::{Gap, Refutation, gap_in, inconsistency, is_false, refute, witnesses};
use crate::prove::rules::{Failure, by_induction};
use crate::prove::solvers::{
    add_hypothesis, by_form, cite, defined_at, establish, integrable, learn, lemmas, nonnegative, simplify,
    update_bounds,
};
use crate::prove::steps::{Opening, close_goal, open_goal, simplest_form};
use crate::prove::tactics::measure::use_laws_of;

const BRIEF_ALLOWANCE: u64 = 60_000;

const SOLVERS: Solvers =
    Solvers { learn, update_bounds, establish, by_form, defined_at, simplify, nonnegative, lemmas, integrable };

impl Context {
    /// Each allowance is `effort` times the usual one.
    pub fn new(effort: u32) -> Context {
        Context::with_solvers(&SOLVERS, effort)
    }

    pub fn prove(&mut self, goal: &Term) -> Option<Fact> {
        self.establish(goal, THOROUGH)
    }

    /// With every tactic, but a small part of the budget.
    pub fn prove_briefly(&mut self, goal: &Term) -> Option<Fact> {
        self.stage(BRIEF_ALLOWANCE, |context| context.prove(goal))
    }

    /// Without case splits, calculus or long chains.
    pub fn prove_quickly(&mut self, goal: &Term) -> Option<Fact> {
        self.establish(goal, QUICK)
    }
}

pub type Prover = Context;

impl Context {
    pub fn add(&mut self, fact: &Fact) {
        add_hypothesis(self, fact)
    }
    pub fn cite(&mut self, fact: &Fact) {
        cite(self, fact)
    }
    pub fn renew(&mut self) {
        self.work.renew()
    }
    pub fn ran_out(&self) -> bool {
        !self.work.has_more()
    }
    pub fn keep(&mut self, cells: Vec<Term>) {
        self.cells = cells
    }
    pub fn keep_to(&mut self, plan: &Plan) {
        self.plan = Some(plan.clone())
    }
    pub fn resisted(&self) -> Option<&Resisted> {
        self.resisted.as_ref()
    }
    pub fn uses_laws(&self) -> bool {
        !self.cited_laws.is_empty()
    }
    pub fn use_laws_of(&mut self, fact: &Fact) -> bool {
        use_laws_of(self, fact)
    }
    pub fn inconsistency(&mut self) -> Option<Fact> {
        inconsistency(self)
    }
    pub fn show(&mut self, term: &Term, digits: u32) -> Option<Fact> {
        show(self, term, digits)
    }
    pub fn gap_in(&mut self, statement: &Term) -> Option<Gap> {
        gap_in(self, statement)
    }
    pub fn compute(
        &mut self,
        term: &Term,
        is_lower: bool,
        is_strict: bool,
        places: Option<u32>,
        cited: &[Fact],
    ) -> Option<Computed> {
        compute(self, term, is_lower, is_strict, places, cited)
    }
    pub fn open(&mut self, goal: &Term, variables: &[Variable]) -> Opening {
        open_goal(self, goal, variables)
    }
    pub fn close(&mut self, opening: &Opening, body: &Fact) -> Result<Fact, Refusal> {
        close_goal(self, opening, body)
    }
    pub fn left_to_prove(&mut self, goal: &Term) -> Option<Term> {
        left_to_prove(self, goal)
    }
    pub fn simplest(&mut self, term: &Term) -> Option<Term> {
        simplest_form(self, term)
    }
    pub fn is_false(&mut self, statement: &Term) -> bool {
        is_false(self, statement)
    }
    pub fn row_bound(&mut self, term: &Term, is_lower: bool, probes: &[Vec<(Term, Term)>]) -> Option<RowBound> {
        row_bound(self, term, is_lower, probes)
    }
    pub fn through(&mut self, goal: &Term, bound: &Fact, guard: &Term) -> Option<Fact> {
        through_bound(goal, bound, guard)
    }
    pub fn conditions_on_cells(&mut self, readings: &[Term]) -> Vec<Term> {
        conditions_on_cells(self, readings)
    }
    pub fn by_induction(&mut self, goal: &Term) -> Result<Fact, Failure> {
        by_induction(self, goal)
    }
    pub fn witnesses(&mut self, body: &Term, variables: &[Variable], is_thorough: bool) -> Vec<Vec<Term>> {
        witnesses(self, body, variables, is_thorough)
    }
    pub fn refute(&mut self, goal: &Term, values: &[Term], is_thorough: bool) -> Option<Refutation> {
        refute(self, goal, values, is_thorough)
    }
}
