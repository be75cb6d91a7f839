//! Looking for a contradiction among the hypotheses.

use super::counts::fractional_count;
use super::reason::Reason;
use super::scope::Scope;
use crate::kernel::{Fact, Sort, Term, Variable};
use crate::prove;

/// The last search, which is repeated only when there is a new hypothesis.
#[derive(Default)]
pub struct Clash {
    /// How many hypotheses there were.
    searched: usize,
    /// The hypotheses from which a falsehood followed.
    found: Option<Vec<Term>>,
}

impl Clash {
    pub fn find(&mut self, scope: Scope) -> Option<Reason> {
        let count = scope.all_hypotheses().count();
        if self.searched < count {
            *self = Clash { searched: count, found: contradiction(scope) };
        }
        let Some(found) = &self.found else { return fractional_count(scope) };
        Some(Reason::Contradiction(scope.all_hypotheses().filter(|it| found.contains(it)).cloned().collect()))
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
