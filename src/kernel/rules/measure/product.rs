//! Products of spaces, and of distributions.

use crate::kernel::{Binder, Fact, Op, Refusal, Term, Variable};

impl Fact {
    /// The first and the second part of a defined pair are those that it was made of.
    pub fn part_of_pair(part: &Term) -> Result<Fact, Refusal> {
        let (op @ (Op::First | Op::Second), [pair]) = part.as_op().ok_or(Refusal::Shape)? else {
            return Err(Refusal::Shape);
        };
        let Some([first, second]) = pair.under(Op::Pair) else { return Err(Refusal::Shape) };
        Fact::schema(vec![part.defined()], part.equals(if op == Op::First { first } else { second }))
    }

    /// Fubini's theorem: a defined expectation under `Q * R` is one under `Q` of one under `R`.
    pub fn product_expectation(mean: &Term) -> Result<Fact, Refusal> {
        let Some((Binder::Expectation, [distribution])) = mean.as_binder() else { return Err(Refusal::Shape) };
        let Some([q, r]) = distribution.under(Op::Product) else { return Err(Refusal::Shape) };
        let draw = |label, from: &Term| from.sort().draw().map(|sort| Variable::new(label, sort)).ok_or(Refusal::Shape);
        let (a, b) = (draw("a", q)?, draw("b", r)?);
        let nested = mean.open(&Term::from(&a).with(Op::Pair, &b)).expectation(&b, r).expectation(&a, q);
        Fact::schema(vec![mean.defined()], mean.equals(nested))
    }

    /// `KL(Q * R, P * O) = KL(Q, P) + KL(R, O)`, if either side is finite.
    pub fn product_relative_entropy(divergence: &Term) -> Result<Fact, Refusal> {
        let Some([left, right]) = divergence.under(Op::RelativeEntropy) else { return Err(Refusal::Shape) };
        let (Some([q, r]), Some([p, o])) = (left.under(Op::Product), right.under(Op::Product)) else {
            return Err(Refusal::Shape);
        };
        let sum = q.with(Op::RelativeEntropy, p) + r.with(Op::RelativeEntropy, o);
        Fact::schema(vec![divergence.defined().or(sum.defined())], divergence.equals(sum))
    }

    /// The `KL` between two indexed products is the sum of those between their factors, if that is defined.
    pub fn power_relative_entropy(divergence: &Term) -> Result<Fact, Refusal> {
        let Some([q, prior]) = divergence.under(Op::RelativeEntropy) else { return Err(Refusal::Shape) };
        // They are on one space, so they have as many factors.
        let (Some((Binder::Product, [count])), Some((Binder::Product, _)), Some((i, factor))) =
            (q.as_binder(), prior.as_binder(), q.open_fresh())
        else {
            return Err(Refusal::Shape);
        };
        let sum = factor.with(Op::RelativeEntropy, prior.open(&Term::from(&i))).sum(&i, &1.into(), count);
        Fact::schema(vec![sum.defined()], divergence.equals(sum))
    }

    /// Tonelli's theorem: an expectation under `Q * R` is defined if the integrand at the pair `(a, b)` has, for
    /// almost all `a` and `b`, a size of at most `bound`, and that has a double average.
    pub fn product_integrable(mean: &Term, (a, b): (&Variable, &Variable), bound: &Term) -> Result<Fact, Refusal> {
        let Some((Binder::Expectation, [distribution])) = mean.as_binder() else { return Err(Refusal::Shape) };
        let Some([q, r]) = distribution.under(Op::Product) else { return Err(Refusal::Shape) };
        Refusal::NotFree.unless(a != b && !mean.mentions(a) && !mean.mentions(b))?;
        let size = mean.open(&Term::from(a).with(Op::Pair, b)).abs().at_most(bound);
        let conditions = vec![size.almost(b, r).almost(a, q), bound.expectation(b, r).expectation(a, q).defined()];
        Fact::schema(conditions, mean.defined())
    }
}
