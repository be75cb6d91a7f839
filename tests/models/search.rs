//! Looks for models that satisfy a claim's hypotheses, and among those for one that breaks it.

use surebound::kernel::{Fact, Op, Sort, Term, Variable};

use crate::claim::Claim;
use crate::judge::{Finding, judge};
use crate::oracle::{Evaluator, Model, Truth, Value};
use crate::random::Random;

#[derive(Clone, Copy)]
pub struct Effort {
    pub models: usize,
    /// The changes that are tried to make a model satisfy the hypotheses.
    pub repairs: usize,
    /// The adversary's tries at each sample.
    pub tries: usize,
}

impl Effort {
    pub const THEOREM: Effort = Effort { models: 12, repairs: 150, tries: 12 };

    /// A wrong price shows in few models, where a wrong statement shows in many.
    fn for_fact(claim: &Claim) -> Effort {
        Effort { models: if claim.costs.is_empty() { 5 } else { 16 }, repairs: 12, tries: 4 }
    }
}

struct Search<'a> {
    claim: &'a Claim,
    /// Each sample that is said to be drawn from some distribution, with that distribution.
    said_drawn: Vec<(Variable, Term)>,
}

impl Search<'_> {
    /// Draws the samples as the claim says, where that is a law of at most four draws. Gives the hypotheses that fail.
    fn settle(&self, model: &mut Model) -> Vec<&Term> {
        // A law from before the model changed may have another size.
        model.adapted.clear();
        for (sample, law) in &self.said_drawn {
            let value = Evaluator::new(model).value(law).ok();
            let laws = value.as_ref().and_then(Value::laws_of_draws);
            if let Some((value, laws)) = value.zip(laws).filter(|(_, laws)| laws.iter().all(|law| law.atoms().is_ok()))
            {
                let draws =
                    model.value(sample, &[]).unwrap().draws().iter().cycle().take(laws.len()).cloned().collect();
                model.set(sample, value.outcome(draws));
                model.laws.insert(sample.clone(), value);
                model.adapted.remove(sample);
                model.adapted.extend(law.depends_on(sample).then(|| (sample.clone(), law.clone())));
            }
        }
        let mut evaluator = Evaluator::new(model);
        self.claim.hypotheses.iter().filter(|hypothesis| evaluator.truth(hypothesis) < Truth::Likely).collect()
    }

    fn repair(&self, model: &mut Model, steps: usize, random: &mut Random) {
        let mut unmet = self.settle(model);
        for _ in 0..steps {
            let Some(blamed) = (!unmet.is_empty()).then(|| random.pick(&unmet).variables()) else { return };
            if blamed.is_empty() {
                return;
            }
            let mut changed = model.clone();
            changed.redraw(&random.pick(&blamed), random);
            let still_unmet = self.settle(&mut changed);
            if still_unmet.len() <= unmet.len() || random.one_in(8) {
                (*model, unmet) = (changed, still_unmet);
            }
        }
    }
}

/// Whether each factor of a law is one function of the earlier draws, so that the law can be the true one.
fn is_predictable(law: &Term, sample: &Variable) -> bool {
    let i = Term::from(&Variable::new("i", Sort::Number));
    law.draw_law(&i).is_some_and(|factor| factor.check_predictable(sample, &i).is_ok())
}

/// The finding with the most news. A model in which the statement sometimes fails is varied, to make it fail more.
pub fn search(claim: &Claim, effort: Effort, random: &mut Random) -> Finding {
    search_among(Model::new, claim, effort, random)
}

pub fn search_among(
    new_model: fn(&[Variable], &mut Random) -> Model,
    claim: &Claim,
    effort: Effort,
    random: &mut Random,
) -> Finding {
    let (variables, mut said_drawn) = (claim.variables(), Vec::new());
    for term in claim.terms() {
        term.visit(&mut |part| {
            if let Some((sample, law)) = part.as_drawing().filter(|(_, law)| law.stands_alone())
                && let Some(sample) = sample.as_variable().filter(|sample| sample.is_drawn())
                && (law.is_sample_free() || part.under(Op::Adapted).is_some() && is_predictable(law, sample))
            {
                said_drawn.push((sample.clone(), law.clone()));
            }
            true
        });
    }
    said_drawn.dedup();
    let search = Search { claim, said_drawn };
    let (mut best, mut best_model) = (Finding::Unreached, None::<Model>);
    for _ in 0..if variables.is_empty() { 1 } else { effort.models } {
        let mut model = new_model(&variables, random);
        if let Some(near) = best_model.as_ref().filter(|_| best > Finding::Held(0.0) && !random.one_in(4)) {
            model = near.clone();
            model.redraw(&random.pick(&variables), random);
        }
        search.repair(&mut model, effort.repairs, random);
        match judge(claim, &model, effort.tries, random) {
            broken @ Finding::Broken(_) => return broken,
            finding if finding >= best => (best, best_model) = (finding, Some(model)),
            _ => {}
        }
    }
    best
}

pub fn examine_claim(claim: &Claim, random: &mut Random) -> Finding {
    search(claim, Effort::for_fact(claim), random)
}

/// A fact is sound if it holds wherever its hypotheses and events do, and each event is worth its cost.
pub fn examine(fact: &Fact, random: &mut Random) -> Finding {
    let events = fact.events().iter().map(|event| examine_claim(&Claim::of_event(event), random));
    let broken = events.into_iter().find(Finding::is_broken);
    broken.unwrap_or_else(|| examine_claim(&Claim::of_fact(fact), random))
}
