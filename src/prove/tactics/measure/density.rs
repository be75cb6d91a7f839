//! Distributions that are given by a density against a prior.

use super::averages::relevant_averages;
use crate::kernel::{Fact, Op, Term};
use crate::number::Rational;
use crate::prove::context::{Context, Limits, MODERATE};
use crate::prove::refusal::Refusable;
use crate::prove::shape::{Sides, distinct, is_divergence, is_expectation, is_reweighted, refs, weighted};
use crate::prove::steps::{combine, property, prove_conditions};

/// `KL(G, prior)` or `KL(Q, G)`, in terms of the weight of a reweighted `G`.
pub fn reweighted_divergence(context: &mut Context, divergence: &Term) -> Option<Fact> {
    let [q, base] = divergence.arguments() else { return None };
    let is_from_prior = is_reweighted(q) && q.operands() == std::slice::from_ref(base);
    let reweighted = Some(if is_from_prior { q } else { base }).filter(|term| is_reweighted(term))?;
    let (x, _) = reweighted.open_fresh()?;
    let rule = Fact::reweighted_relative_entropy(&x, reweighted, q).expected()?;
    let known = context.defined(
        &q.with(Op::RelativeEntropy, if is_from_prior { reweighted } else { reweighted.operands().first()? }),
    )?;
    let either =
        known.weaken(rule.hypotheses().iter().find(|condition| condition.under(Op::Or).is_some())?).expected()?;
    let chain = prove_conditions(context, &rule, &[&either], MODERATE)?;
    if is_from_prior {
        return Some(chain);
    }
    context.note(&chain);
    let others = chain.right().replace(&[(divergence.clone(), 0.into())]);
    combine(context, &divergence.equals(chain.left() - others), &[weighted(-Rational::ONE, &chain)])
}

/// `E(piece)` under a reweighted distribution, as a quotient of expectations under its prior.
pub fn reweighted_mean(context: &mut Context, mean: &Term) -> Option<Fact> {
    let (reweighted, (x, integrand)) =
        (mean.operands().first().filter(|over| is_reweighted(over))?, mean.open_fresh()?);
    prove_conditions(context, &Fact::reweighted_expectation(&x, reweighted, &integrand).expected()?, &[], MODERATE)
}

/// The goal, with each average under a reweighted distribution written as averages under its prior.
pub fn by_density(context: &mut Context, goal: &Term, limits: Limits) -> Option<Fact> {
    let (in_goal, means) = relevant_averages(context, goal);
    let is_weighted = |mean: &Term| is_expectation(mean) && mean.operands().iter().all(is_reweighted);
    let is_rewritten = |mean: &&Term| {
        context.chain().any(|scope| {
            scope
                .known
                .comparisons
                .iter()
                .any(|(fact, _)| fact.left() == *mean && fact.right().under(Op::Divide).is_some())
        })
    };
    if !in_goal.iter().chain(&means).filter(|mean| !is_rewritten(mean)).any(is_weighted) {
        return None;
    }
    let facts: Vec<Fact> =
        means.iter().filter(|mean| is_expectation(mean)).filter_map(|mean| reweighted_mean(context, mean)).collect();
    (!facts.is_empty()).then(|| context.supposing(&refs(&facts), |inner| inner.establish(goal, limits)))?
}

/// Gibbs's variational principle: `KL(Q, G) >= 0`, for each `G` of the goal and each `Q` that is compared with its prior.
pub fn learn_variational(context: &mut Context, goal: &Term) {
    let (mut reweighted, mut posteriors) = (Vec::new(), Vec::new());
    goal.visit(&mut |part| {
        reweighted.extend((is_reweighted(part) && part.stands_alone()).then(|| part.clone()));
        posteriors.extend((is_divergence(part) && part.stands_alone()).then(|| part.clone()));
        true
    });
    for (reweighted, divergence) in distinct(reweighted).iter().flat_map(|g| posteriors.iter().map(move |kl| (g, kl))) {
        if let [q, prior] = divergence.arguments()
            && reweighted.operands() == std::slice::from_ref(prior)
        {
            property(context, &q.with(Op::RelativeEntropy, reweighted))
                .iter()
                .for_each(|sign| context.learn(sign, true));
        }
    }
}
