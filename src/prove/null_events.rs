//! Events that cost nothing: what holds for almost every draw holds at each draw of the sample.

use super::Prover;
use super::instances::has_partial_integrand;
use super::shape::any_part;
use crate::kernel::{Binder, Fact, Op, Plan, Term, Variable};

/// Whether the statement says anything of almost every draw from the distribution.
pub fn holds_almost_everywhere(statement: &Term, distribution: &Term) -> bool {
    any_part(statement, &|part| match part.as_binder() {
        Some((Binder::Almost | Binder::Law(_), [over, ..])) => over == distribution,
        Some((Binder::Expectation, [over])) => over == distribution && has_partial_integrand(part),
        _ => false,
    })
}

impl Prover {
    /// From now on the search makes no event but these.
    pub fn keep_to(&mut self, plan: &Plan) {
        self.plan = Some(plan.clone());
    }

    /// From a fact about almost every sample: the same of the drawn one.
    pub(super) fn at_drawn_sample(&mut self, sample: &Variable, almost: &Fact) -> Option<Fact> {
        let drawn = Fact::drawn(sample, almost.statement()).ok()?;
        if self.plan.as_ref().is_some_and(|plan| !drawn.events().iter().all(|event| plan.covers(event))) {
            return None;
        }
        self.meet(Ok(drawn), &[almost])
    }

    /// All that is known to hold at each draw of the sample. Quantified facts are taken at the parts of the target.
    pub fn facts_at_each_draw(&mut self, sample: &Variable, target: &Term) -> Vec<Fact> {
        self.instantiate_for(target, true);
        let Some(under) = self.under(&Term::from(sample).apply(Op::Empirical), "z") else { return Vec::new() };
        self.within(under.scope, |inner| {
            inner.digest();
            let imports = inner.scope().draws.iter().flat_map(|draw| &draw.imports);
            imports.map(|(fact, _)| fact.clone()).collect()
        })
    }
}
