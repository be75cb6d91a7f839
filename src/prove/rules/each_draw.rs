//! Events that cost nothing, and that nobody cites: what holds for almost every draw holds at each draw of the sample.

use crate::kernel::{Fact, Op, Term, Variable};
use crate::prove::context::Context;
use crate::prove::steps::{at_every_index, instantiate_for, under_distribution};

/// All that is known to hold at each draw of the sample. Quantified facts are taken at the parts of the target.
pub fn facts_at_each_draw(context: &mut Context, sample: &Variable, target: &Term) -> Vec<Fact> {
    instantiate_for(context, target, true);
    let Some(under) = under_distribution(context, &Term::from(sample).apply(Op::Empirical), "z") else {
        return Vec::new();
    };
    let mut facts: Vec<Fact> = context.within(under.scope, |inner| {
        inner.update_bounds();
        let imports = inner.scope().draws.iter().flat_map(|draw| &draw.imports);
        imports.map(|(fact, _)| fact.clone()).collect()
    });
    let almosts = context.gather(|scope| &scope.known.almosts);
    facts.extend(almosts.iter().filter_map(|almost| at_every_index(context, almost, sample)));
    facts
}
