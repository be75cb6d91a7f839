//! The way out of the kernel. A bare `Fact` certifies nothing, since any goal follows from itself.

use super::{Fact, Op, Plan, Refusal, Sort, Term, Variable};

/// The hypotheses of a block.
#[derive(Clone, Debug, Default)]
pub struct Hypotheses {
    pub assumed: Vec<Term>,
    pub observed: Vec<Term>,
    /// The axioms that were declared, as `Fact::axiom` made them.
    pub axioms: Vec<Fact>,
}

/// Where the block's hypotheses hold, the statement fails only if an event of the plan does. The chance of that is at
/// most `1 - p`. With no `p`, the events are not paid for.
#[derive(Clone, Debug)]
pub struct Certified {
    fact: Fact,
    plan: Plan,
    probability: Option<Term>,
}

impl Hypotheses {
    /// The assumptions from which a probability, a cost or a budget may be proved.
    pub fn sample_free(&self) -> impl Iterator<Item = &Term> {
        self.assumed.iter().filter(|assumption| assumption.is_sample_free())
    }
}

impl Certified {
    pub fn fact(&self) -> &Fact {
        &self.fact
    }

    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    pub fn probability(&self) -> Option<&Term> {
        self.probability.as_ref()
    }
}

impl Fact {
    /// Checks that the fact states the goal, has no hypothesis or axiom but the block's, and no event but the plan's.
    /// The result rests on the whole plan, whichever of its events the values made useful.
    ///
    /// A price is a sample-free `p` and a proof of the plan's budget, from sample-free assumptions and on no event.
    pub fn seal(
        &self,
        goal: &Term,
        block: &Hypotheses,
        plan: &Plan,
        price: Option<(&Term, &Fact)>,
    ) -> Result<Certified, Refusal> {
        Refusal::Unplanned.unless(self.events().iter().all(|event| plan.covers(event)))?;
        Refusal::Mismatch.unless(self.statement() == goal)?;
        let is_listed = |hypothesis: &Term| block.assumed.contains(hypothesis) || block.observed.contains(hypothesis);
        Refusal::Unsupported.unless(self.hypotheses().iter().all(is_listed))?;
        let mut support = self.support();
        support.events.extend_from_slice(plan.events());
        if let Some((p, budget)) = price {
            Refusal::Mismatch.unless(*budget.statement() == plan.budget(p))?;
            let is_sample_free = |hypothesis: &Term| block.sample_free().any(|assumption| assumption == hypothesis);
            let is_sure = budget.events().is_empty() && budget.hypotheses().iter().all(is_sample_free);
            Refusal::Unsupported.unless(is_sure && p.is_sample_free())?;
            support.add(&budget.support());
        }
        let is_declared = |used| block.axioms.iter().any(|axiom| axiom.support().axioms.contains(used));
        Refusal::Unsupported.unless(support.axioms.iter().all(is_declared))?;
        Refusal::Unsupported
            .unless(block.assumed.iter().chain(&block.observed).chain([goal]).all(knows_its_sources))?;
        let (fact, probability) = (Fact::new(goal.clone(), support)?, price.map(|(p, _)| p.clone()));
        Ok(Certified { fact, plan: plan.clone(), probability })
    }
}

/// A sample must be declared to depend on all that its distribution does. Only the law of a single draw may depend on
/// the sample itself, and then on the earlier draws alone.
fn knows_its_sources(statement: &Term) -> bool {
    let Some((sample, draws)) = statement.as_drawing() else {
        return *statement.sort() != Sort::Truth || statement.arguments().iter().all(knows_its_sources);
    };
    let Some(sample) = sample.as_variable().filter(|_| draws.stands_alone()) else { return false };
    let i = Term::from(&Variable::new("i", Sort::Number));
    let is_adapted = statement.under(Op::Adapted).is_some()
        && draws.operands().iter().all(|part| !part.depends_on(sample))
        && draws.draw_law(&i).is_some_and(|law| law.check_predictable(sample, &i).is_ok());
    let mut sources = draws.variables().into_iter().flat_map(|variable| variable.samples());
    sources.all(
        |source| if source == *sample { is_adapted } else { !source.depends_on(sample) && sample.depends_on(&source) },
    )
}
