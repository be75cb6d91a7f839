//! Distributions with a density. Below, `G` is `reweight[x ~ prior](w)`, and `Z` is `E[x ~ prior](w)`.

use crate::kernel::{Binder, Fact, Op, Refusal, Term, Variable};

/// The prior, and the weight at `x`.
fn parts<'a>(reweighted: &'a Term, x: &Variable) -> Result<(&'a Term, Term), Refusal> {
    let Some((Binder::Reweight, [prior])) = reweighted.as_binder() else { return Err(Refusal::Shape) };
    Refusal::NotFree.unless(!reweighted.mentions(x))?;
    Ok((prior, reweighted.open(&x.into())))
}

impl Fact {
    /// `E[x ~ G](t) = E[x ~ prior](w * t) / Z`, if the right side is defined. It is if the left side is, and `t` is
    /// defined almost everywhere under the prior.
    pub fn reweighted_expectation(x: &Variable, reweighted: &Term, t: &Term) -> Result<Fact, Refusal> {
        let (prior, w) = parts(reweighted, x)?;
        let (mean, weighted) = (t.expectation(x, reweighted), (&w * t).expectation(x, prior));
        let either = weighted.defined().or(mean.defined().and(t.defined().almost(x, prior)));
        Fact::schema(vec![reweighted.defined(), either], mean.equals(weighted / w.expectation(x, prior)))
    }

    /// What holds almost everywhere under the prior, where `w > 0`, holds almost everywhere under `G`.
    pub fn reweighted_almost(x: &Variable, reweighted: &Term, statement: &Term) -> Result<Fact, Refusal> {
        let (prior, w) = parts(reweighted, x)?;
        let under_prior = w.above(0).implies(statement.clone()).almost(x, prior);
        Fact::schema(vec![reweighted.defined(), under_prior], statement.almost(x, reweighted))
    }

    /// `KL(Q, prior) = KL(Q, G) + E[x ~ Q](log(w)) - log(Z)`, if that expectation and either `KL` are finite.
    pub fn reweighted_relative_entropy(x: &Variable, reweighted: &Term, q: &Term) -> Result<Fact, Refusal> {
        let (prior, w) = parts(reweighted, x)?;
        let [from_prior, from_reweighted] = [prior, reweighted].map(|base| q.with(Op::RelativeEntropy, base));
        let gain = w.log().expectation(x, q);
        let conditions = vec![reweighted.defined(), gain.defined(), from_prior.defined().or(from_reweighted.defined())];
        Fact::schema(conditions, from_prior.equals(from_reweighted + gain - w.expectation(x, prior).log()))
    }
}
