//! Comparisons that hold at each index of an array.

use crate::kernel::{Fact, Refusal, Term, Variable};

/// The most indices at which a comparison may be left to prove.
const MAX_DOUBTFUL: usize = 2_000;

impl Fact {
    /// A comparison holds at each integer of a range, if it does at those few where intervals cannot tell.
    pub fn each_index(index: &Variable, (first, last): (i64, i64), comparison: &Term) -> Result<Fact, Refusal> {
        let doubtful = comparison.doubtful_indices(index, (first, last), MAX_DOUBTFUL + 1).ok_or(Refusal::Shape)?;
        Refusal::TooLarge.unless(doubtful.len() <= MAX_DOUBTFUL)?;
        let conditions = doubtful.into_iter().map(|k| comparison.at(index, &k.into())).collect();
        let range = Term::from(index).among(&first.into(), &last.into());
        Fact::schema(conditions, range.implies(comparison.clone()).forall(index))
    }
}
