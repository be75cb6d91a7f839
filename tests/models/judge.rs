//! Tests a claim in one model, by going through every sample with an adversary who picks the chosen values.

use surebound::kernel::{Term, Variable};

use crate::claim::Claim;
use crate::oracle::{Evaluator, Model, Real, Truth, Value, tuples};
use crate::random::Random;

const MAX_OUTCOMES: usize = 100;

/// From the least news to the most.
#[derive(Clone, Debug, PartialEq, PartialOrd)]
pub enum Finding {
    /// The hypotheses failed, or the oracle could not tell, or the costs were 1 or more.
    Unreached,
    /// Nothing speaks against it, but that rests on a tie or on trying some values of a quantifier.
    Plausible,
    /// The hypotheses held and the statement was decided. It failed with this share of the chance allowed.
    Held(f64),
    Broken(String),
}

impl Finding {
    pub fn most(findings: impl IntoIterator<Item = Finding>) -> Option<Finding> {
        findings.into_iter().reduce(|most, next| if next > most { next } else { most })
    }

    pub fn placed(&self, place: &str) -> Finding {
        if let Finding::Broken(report) = self { Finding::Broken(format!("{place}\n{report}")) } else { self.clone() }
    }

    pub fn is_broken(&self) -> bool {
        matches!(self, Finding::Broken(_))
    }
}

/// A value for each of the samples, and its chance. Those of chance 0 are there too. A law that depends on earlier
/// draws is worked out at the outcome.
fn outcomes(model: &Model, samples: &[Variable]) -> Option<Vec<(Vec<Value>, Real)>> {
    let mut lists = Vec::new();
    for sample in samples {
        let (law, points) = (&model.laws[sample], model.points(sample.sort().space()?));
        let all = tuples(&vec![points; law.laws_of_draws()?.len()]);
        lists.push(all.into_iter().map(|draws| law.outcome(draws)).collect::<Vec<_>>());
    }
    (lists.iter().map(Vec::len).product::<usize>() <= MAX_OUTCOMES).then_some(())?;
    let mut model = model.clone();
    let with_chance = |values: Vec<Value>| {
        samples.iter().zip(&values).for_each(|(sample, value)| model.set(sample, value.clone()));
        let mut chance = Real::ONE;
        for (sample, value) in samples.iter().zip(&values) {
            let adapted = model.adapted.get(sample).map(|law| Evaluator::new(&model).value(law));
            let laws = adapted.unwrap_or_else(|| Ok(model.laws[sample].clone())).ok()?.laws_of_draws()?;
            for (law, draw) in laws.iter().zip(value.draws()) {
                chance = chance * law.atoms().and_then(|_| law.mass(draw)).ok()?;
            }
        }
        Some((values, chance))
    };
    tuples(&lists).into_iter().map(with_chance).collect()
}

fn all_hold<'t>(evaluator: &mut Evaluator, statements: impl IntoIterator<Item = &'t Term>) -> Truth {
    Truth::of_all(statements.into_iter().map(|statement| evaluator.truth(statement)))
}

/// The adversary has so many tries at each sample. Only sure failures count, so their chance is never overstated.
pub fn judge(claim: &Claim, model: &Model, tries: usize, random: &mut Random) -> Finding {
    let (settled, varying): (Vec<_>, Vec<_>) = claim.hypotheses.iter().partition(|own| own.is_sample_free());
    let settled = all_hold(&mut Evaluator::new(model), settled);
    let (drawn, others): (Vec<_>, Vec<_>) = claim.variables().into_iter().partition(Variable::is_drawn);
    let samples = claim.over.clone().unwrap_or(drawn);
    let Some(outcomes) = outcomes(model, &samples).filter(|_| settled >= Truth::Likely) else {
        return Finding::Unreached;
    };
    let sees = |variable: &Variable| samples.iter().map(|sample| variable.sees_all_of(sample)).collect::<Vec<_>>();
    let chosen = others.iter().map(|variable| (variable, sees(variable))).filter(|(_, seen)| seen.contains(&true));
    let (informed, partly_informed): (Vec<_>, Vec<_>) = chosen.partition(|(_, seen)| !seen.contains(&false));

    let (mut model, strategy) = (model.clone(), random.word());
    let (mut failing, mut allowed, mut evidence) = (Real::ZERO, Some(Real::ZERO), Truth::Unknown);
    for (values, chance) in outcomes {
        samples.iter().zip(&values).for_each(|(sample, value)| model.set(sample, value.clone()));
        // What sees only some of the samples must be one function of those, so it cannot be searched for.
        for (variable, seen) in &partly_informed {
            let visible: Vec<_> = values.iter().zip(seen).filter(|(_, is_seen)| **is_seen).collect();
            model.redraw(variable, &mut Random::of((strategy, variable.name(), visible)));
        }
        for _ in 0..if informed.is_empty() { 1 } else { tries } {
            informed.iter().for_each(|(variable, _)| model.redraw(variable, random));
            let mut evaluator = Evaluator::new(&model);
            let given = settled.min(all_hold(&mut evaluator, varying.iter().copied()));
            let truth = if given >= Truth::Likely { evaluator.truth(&claim.statement) } else { Truth::Unknown };
            if (given, truth) == (Truth::True, Truth::False) {
                if claim.events.as_ref().is_some_and(|events| all_hold(&mut evaluator, events) == Truth::True) {
                    return Finding::Broken(format!("the statement is false:\n{claim}where\n{model}"));
                }
                (failing, evidence) = (failing + chance, Truth::True);
                break;
            }
            evidence = evidence.max(given.min(truth));
        }
        // A cost may rest on another sample, and then it is its average that bounds the chance.
        let mut evaluator = Evaluator::new(&model);
        let costs = claim.costs.iter().map(|cost| evaluator.number(cost).ok().map(|cost| cost.max(Real::ZERO)));
        allowed = allowed.zip(costs.sum::<Option<Real>>()).map(|(so_far, cost)| so_far + chance * cost);
    }
    match (allowed.filter(|allowed| allowed.below(Real::ONE) == Some(true)), evidence) {
        (Some(allowed), _) if allowed.below(failing) == Some(true) => {
            Finding::Broken(format!("it fails with chance {failing:?}, above {allowed:?}:\n{claim}where\n{model}"))
        }
        (Some(_), Truth::True) if failing == Real::ZERO => Finding::Held(0.0),
        (Some(allowed), Truth::True) => Finding::Held(failing.middle() / allowed.middle()),
        (Some(_), Truth::Likely) => Finding::Plausible,
        _ => Finding::Unreached,
    }
}
