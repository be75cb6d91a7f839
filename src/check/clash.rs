//! Looking for a contradiction among the hypotheses.

use super::counts::fractional_count;
use super::draws::misfit_of_rows;
use super::reason::Conflict;
use super::scope::Scope;
use crate::kernel::{Fact, Sort, Term, Variable};
use crate::prove;

/// The last search, which is repeated only when there is a new hypothesis.
#[derive(Default)]
pub struct Clash {
    /// How many hypotheses there were.
    searched: usize,
    found: Option<Conflict>,
}

impl Clash {
    /// With a scope, that is searched first if it has a new hypothesis.
    pub fn find(&mut self, scope: Option<Scope>) -> Option<Conflict> {
        if let Some(scope) = scope.filter(|scope| self.searched < scope.all_hypotheses().count()) {
            *self = Clash { searched: scope.all_hypotheses().count(), found: None };
            self.search(scope);
        }
        self.found.clone()
    }

    pub fn search(&mut self, scope: Scope) {
        let between_hypotheses = || {
            let found = contradiction(scope)?;
            Some(Conflict::Hypotheses(scope.all_hypotheses().filter(|it| found.contains(it)).cloned().collect()))
        };
        let earlier = self.found.take();
        self.found =
            earlier.or_else(|| misfit_of_rows(scope)).or_else(|| fractional_count(scope)).or_else(between_hypotheses);
    }
}

fn contradiction(scope: Scope) -> Option<Vec<Term>> {
    let mut prover = scope.prover();
    let assumed = scope.hypotheses.assumed.iter().filter_map(|hypothesis| Fact::assume(hypothesis).ok());
    assumed.for_each(|fact| _ = prove::use_laws_of(&mut prover, &fact));
    // No space is empty.
    for space in scope.block.spaces.iter().filter(|space| !space.is_listed()) {
        prover.introduce(&Term::from(&Variable::new("any", Sort::Point(space.clone()))));
    }
    prove::inconsistency(&mut prover).map(|falsehood| falsehood.hypotheses().to_vec())
}
