//! Looking for a contradiction among the hypotheses.

use super::counts::fractional_count;
use super::draws::misfit_of_rows;
use super::reason::Conflict;
use super::scope::Scope;
use crate::kernel::{Fact, Op, Sort, Term, Variable};
use crate::prove::{self, Context};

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
    let falsehood = prove::inconsistency(&mut prover);
    falsehood
        .map(|it| it.hypotheses().to_vec())
        .or_else(|| scope.all_hypotheses().find_map(|it| not_whole(&mut prover, it)))
}

/// The hypotheses that give a fraction as the value of what this one calls an integer.
fn not_whole(prover: &mut Context, hypothesis: &Term) -> Option<Vec<Term>> {
    let term = hypothesis.under(Op::Integer)?.first()?;
    let equation = prover.simplify(term)?;
    let value = equation.statement().arguments().last()?.as_number()?;
    (!value.is_integer()).then(|| [equation.hypotheses(), std::slice::from_ref(hypothesis)].concat())
}
