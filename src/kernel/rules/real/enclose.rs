//! Comparisons that interval arithmetic bears out.

use crate::kernel::{Encloser, Fact, Op, Refusal, Term};

impl Fact {
    /// From comparisons of terms with literals: a comparison that interval arithmetic bears out over that box.
    /// An equation needs one term on both sides, and says that it is defined, or a single point on each.
    pub fn enclose(goal: &Term, ranges: &[&Fact], precision: u32) -> Result<Fact, Refusal> {
        let Some((relation, [a, b])) = goal.as_op() else { return Err(Refusal::Shape) };
        let mut encloser = Encloser::new(precision);
        ranges.iter().for_each(|range| encloser.learn(range.statement()));
        let (left, right) = encloser.enclose(a).zip(encloser.enclose(b)).ok_or(Refusal::Undefined)?;
        let gap = right.sub(&left);
        Refusal::Mismatch.unless(match relation {
            Op::AtMost => gap.is_nonnegative(),
            Op::Less => gap.is_positive(),
            Op::Equal => a == b || gap.is_nonnegative() && gap.is_nonpositive(),
            _ => false,
        })?;
        Fact::derive(goal.clone(), ranges)
    }
}
