//! Making a context, and asking it for a proof.

use super::tactics::logic::{by_contraposition, by_stated_cases};
use crate::kernel::{Fact, Term};
use crate::prove::context::{Context, QUICK, Solvers, THOROUGH};
use crate::prove::solvers::{
    add_hypothesis, by_form, cite, defined_at, establish, integrable, learn, lemmas, nonnegative, simplify,
    update_bounds,
};

const BRIEF_ALLOWANCE: u64 = 60_000;

const SOLVERS: Solvers =
    Solvers { learn, update_bounds, establish, by_form, defined_at, simplify, nonnegative, lemmas, integrable };

impl Context {
    /// Each allowance is `effort` times the usual one.
    pub fn new(effort: u32) -> Context {
        Context::with_solvers(&SOLVERS, effort)
    }

    /// Adds a hypothesis of the block.
    pub fn add(&mut self, fact: &Fact) {
        add_hypothesis(self, fact);
    }

    /// Adds a fact that the user cited.
    pub fn cite(&mut self, fact: &Fact) {
        cite(self, fact);
    }

    pub fn prove(&mut self, goal: &Term) -> Option<Fact> {
        self.establish(goal, THOROUGH)
    }

    /// With every tactic, but a small part of the budget.
    pub fn prove_briefly(&mut self, goal: &Term) -> Option<Fact> {
        self.stage(BRIEF_ALLOWANCE, |context| context.prove(goal))
    }

    /// Without calculus, long chains, or any cases but those that were cited.
    pub fn prove_quickly(&mut self, goal: &Term) -> Option<Fact> {
        let plainly = by_stated_cases(self, goal).or_else(|| self.establish(goal, QUICK));
        plainly.or_else(|| by_contraposition(self, goal))
    }
}
