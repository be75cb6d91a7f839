//! Normal distributions on the reals.

use crate::kernel::{Binder, Fact, Family, Op, Refusal, Sort, Space, Term, Variable};
use crate::number::Rational;

impl Fact {
    /// A draw from a defined `normal(mean, sd)` has that law.
    pub fn normal_law(normal: &Term) -> Result<Fact, Refusal> {
        let Some([mean, sd]) = normal.under(Op::Normal) else { return Err(Refusal::Shape) };
        let x = Variable::new("x", Sort::Point(Space::reals()));
        let outer = vec![normal.clone(), mean.clone(), sd.clone()];
        let law = Term::bind(Binder::Law(Family::Normal), &x, outer, &Term::from(&x).apply(Op::Real));
        Fact::schema(vec![normal.defined()], law)
    }

    /// `KL(normal(m, s), normal(a, b)) = (s^2 + (m - a)^2) / (2 b^2) - log(s) + log(b) - 1/2`, if both are defined.
    pub fn normal_relative_entropy(divergence: &Term) -> Result<Fact, Refusal> {
        let Some([q, prior]) = divergence.under(Op::RelativeEntropy) else { return Err(Refusal::Shape) };
        let (Some([m, s]), Some([a, b])) = (q.under(Op::Normal), prior.under(Op::Normal)) else {
            return Err(Refusal::Shape);
        };
        let value = (s.pow(2) + (m - a).pow(2)) / (b.pow(2) * 2) - s.log() + (b.log() - Rational::HALF);
        Fact::schema(vec![q.defined(), prior.defined()], divergence.equals(value))
    }
}
