//! Working out `markov` and `nested`, the rules that make events from premises.

use std::rc::Rc;

use super::knowledge::parts_before;
use super::planner::{Derivation, Planner};
use crate::check::cite::{Cite, Obstacle, Stopped, apply, refused, theorem_conditions, theorem_instance};
use crate::diagnostic::Place;
use crate::elaborate::{Block, Citation, Cited};
use crate::kernel::{Binder, Fact, Op, Refusal, Substitution, Term, Variable};
use crate::prove::{Application, Context, Failure, Parameter, conjuncts, for_all_at_once};

fn makes_events(citation: &Citation) -> bool {
    citation.with_premises().any(|it| it.makes_event() || matches!(it.cited, Cited::Union { .. }))
}

/// A premise of the wrong form is what every sample gives that the citation is not about.
fn is_about_form(stopped: &Stopped) -> bool {
    matches!(
        stopped.obstacle,
        Obstacle::Rule { failure: Failure::Shape, .. } | Obstacle::Nesting { failure: Failure::Shape, .. }
    )
}

fn has_moment(statement: &Term) -> bool {
    matches!(statement.as_binder(), Some((Binder::Expectation | Binder::Law(_), _)))
        || statement.arguments().iter().any(has_moment)
}

impl Planner<'_> {
    /// Samples of one law share `E[S]`, so the rule is applied to each that the text speaks of, or else to the first
    /// that it fits. Each is worked out from what is free of that sample.
    pub(super) fn made_events(&mut self, citation: &Citation) -> Cite<Derivation> {
        if let Some(known) = self.derivations.get(&citation.place.span.start) {
            return Ok(known.clone());
        }
        let is_spoken_of =
            |sample: &Variable| self.outline.spoken_samples.contains(sample) || self.position.body.mentions(sample);
        let (spoken, others): (Vec<_>, Vec<_>) = self.samples().into_iter().partition(is_spoken_of);
        let (mut all, mut stopped) = (Derivation::default(), None::<Box<Stopped>>);
        for sample in spoken.iter().chain(&others) {
            if others.contains(sample)
                && (!all.facts.is_empty() || stopped.as_deref().is_some_and(|it| !is_about_form(it)))
            {
                break;
            }
            match self.over_sample(citation, sample, false).or_else(|_| self.over_sample(citation, sample, true)) {
                Ok(Derivation { facts, steps, conditions, is_theorem_applied }) => {
                    all.is_theorem_applied = is_theorem_applied;
                    all.facts.extend(facts);
                    all.steps.extend(steps);
                    all.conditions.extend(conditions);
                }
                Err(reason) => {
                    stopped = stopped.filter(|first| !is_about_form(first) || is_about_form(&reason)).or(Some(reason))
                }
            }
        }
        if all.facts.is_empty() {
            return Err(stopped.unwrap_or_else(|| Obstacle::NoSample.at(&citation.place)));
        }
        self.derivations.insert(citation.place.span.start, all.clone());
        Ok(all)
    }

    /// With `uses_others`, the goal's other theorems and rules are worked out first, since the premise may need them.
    fn over_sample(&mut self, citation: &Citation, sample: &Variable, uses_others: bool) -> Cite<Derivation> {
        let (mut prover, mut derivation) = (self.prover_before(sample), Derivation::default());
        for other in self.position.goal.by.iter().filter(|other| uses_others && !makes_events(other)) {
            for fact in self.derive(&mut prover, other, sample, &mut Derivation::default()).unwrap_or_default() {
                parts_before(fact.statement(), sample).iter().for_each(|part| prover.cite(part));
            }
        }
        derivation.facts = match &citation.cited {
            Cited::Nested { variable, item } => {
                self.position.open.push(variable.clone());
                let facts = self.derive(&mut prover, item, sample, &mut derivation);
                self.position.open.pop();
                // They hold for one value of the variable only.
                derivation.steps.clear();
                let nested = facts.and_then(|facts| self.nest(&mut prover, &facts, variable, sample, &citation.place));
                nested.map_err(|stopped| self.late_range(variable, sample, &citation.place).unwrap_or(stopped))?
            }
            cited => {
                let Some((application, premise)) = self.position.application(cited, Vec::new).zip(citation.premise())
                else {
                    return Ok(derivation);
                };
                let premises = self.derive(&mut prover, premise, sample, &mut derivation)?;
                let event = Some((sample.clone(), self.outline.block_name.clone()));
                apply(&mut prover, &Application { event, ..application }, premises, &citation.place)?
            }
        };
        Ok(derivation)
    }

    /// A guard on the variable of `nested` that planning may not use.
    fn late_range(&self, variable: &Variable, sample: &Variable, place: &Place) -> Option<Box<Stopped>> {
        let mut names = self.guards.iter().filter(|guard| guard.mentions(variable)).flat_map(Term::variables);
        let late = names.find(|name| name.depends_on(sample))?;
        Some(Obstacle::Refused(Refusal::DependsOnSample { variable: late, sample: sample.clone() }).at(place))
    }

    fn nest(
        &self,
        prover: &mut Context,
        facts: &[Fact],
        variable: &Variable,
        sample: &Variable,
        place: &Place,
    ) -> Cite<Vec<Fact>> {
        let mut nested = Vec::new();
        let is_about_sample_alone = |statement: &Term| {
            statement.as_binder().is_some()
                && statement.variables().iter().all(|it| it == sample || !it.depends_on(sample))
        };
        // A quantified fact about the sample may be what shows the events to be nested.
        for citation in &self.position.goal.by {
            let Cited::Fact { target, .. } = &citation.cited else { continue };
            let sure =
                self.stated(target).filter(|it| it.plan.events().is_empty() && is_about_sample_alone(&it.statement));
            sure.and_then(|stated| Fact::assume(&stated.statement).ok()).inspect(|fact| prover.cite(fact));
        }
        for fact in facts.iter().flat_map(conjuncts) {
            let granted = fact.hypotheses().iter().flat_map(|hypothesis| parts_before(hypothesis, sample));
            granted.for_each(|hypothesis| prover.add(&hypothesis));
            let is_over_sample = fact.events().first().is_some_and(|event| event.sample() == sample);
            let all = if is_over_sample {
                for_all_at_once(prover, &fact, variable, self.position.body)
            } else {
                Err(Failure::Shape)
            };
            nested.push(
                all.map_err(|failure| Obstacle::Nesting { failure, fact, variable: variable.clone() }.at(place))?,
            );
        }
        Ok(nested)
    }

    /// What a premise gives. What it starts from is taken for granted, unless `nested` needs its events.
    pub(super) fn derive(
        &mut self,
        prover: &mut Context,
        citation: &Citation,
        sample: &Variable,
        derivation: &mut Derivation,
    ) -> Cite<Vec<Fact>> {
        let place = &citation.place;
        let facts = match &citation.cited {
            Cited::Fact { target, arguments } => {
                let stated = self.stated(target).ok_or_else(|| Obstacle::Observation.at(place))?;
                let fact = granted(&stated.statement, sample).and_then(|fact| self.position.at_indices(fact));
                return Ok(vec![self.position.instance(prover, &fact.map_err(refused(place))?, arguments, place)?]);
            }
            Cited::Theorem { theorem, substitution } => {
                return Ok(vec![self.theorem(prover, theorem, substitution, sample, derivation, place)?]);
            }
            Cited::Union { chosen, index, item, .. } => {
                let open = std::mem::take(&mut self.position.open);
                let facts = self.under_union(citation, |planner| {
                    planner.derive(&mut planner.prover_before(sample), item, sample, &mut Derivation::default())
                });
                self.position.open = open;
                let at_choice = |fact: &Fact| granted(&fact.statement().at(index, &chosen.into()), sample);
                return facts?.iter().map(at_choice).collect::<Result<_, _>>().map_err(refused(place));
            }
            _ if citation.makes_event() => {
                let inner = self.made_events(citation)?;
                derivation.is_theorem_applied = inner.is_theorem_applied;
                derivation.steps.extend(inner.steps);
                derivation.conditions.extend(inner.conditions);
                inner.facts
            }
            cited => {
                let Some((application, premise)) =
                    self.position.application(cited, || self.priors(sample)).zip(citation.premise())
                else {
                    return Ok(Vec::new());
                };
                // Whether a distribution that is built from data is one depends on the values.
                if application.rule.parameter == Parameter::OptionalPrior {
                    let partial =
                        application.arguments.iter().filter(|prior| !prior.is_total() && !prior.is_sample_free());
                    partial.flat_map(|prior| parts_before(&prior.defined(), sample)).for_each(|fact| prover.add(&fact));
                }
                let premises = self.derive(prover, premise, sample, derivation)?;
                apply(prover, &application, premises, place)?
            }
        };
        derivation.steps.extend(facts.iter().cloned());
        Ok(facts)
    }

    fn theorem(
        &mut self,
        prover: &mut Context,
        theorem: &Rc<Block>,
        substitution: &Substitution,
        sample: &Variable,
        derivation: &mut Derivation,
        place: &Place,
    ) -> Cite<Fact> {
        let stated = self.result(theorem).ok_or_else(|| Obstacle::Blocked.at(place))?;
        let Some((general, assumptions)) = stated.proof.as_ref().filter(|_| !self.position.open.is_empty()) else {
            let statement = substitution.apply(&stated.statement).unwrap_or_else(Term::truth);
            return granted(&statement, sample).map_err(refused(place));
        };
        let instance = theorem_instance(theorem, general, substitution).map_err(refused(place))?;
        let mut proofs = Vec::new();
        for condition in theorem_conditions(theorem, assumptions, substitution, &instance, place) {
            let mut variables =
                self.position.open.iter().filter(|variable| condition.instance.mentions(variable)).peekable();
            if variables.peek().is_none() {
                parts_before(&condition.instance, sample).iter().for_each(|fact| prover.add(fact));
                derivation.conditions.push(condition);
                continue;
            }
            // The theorem's range for a variable that the goal does not quantify becomes the range of `nested`.
            if condition.instance.gap().is_some() && variables.any(|it| !self.position.goal.quantified.contains(it)) {
                Fact::assume(&condition.instance).iter().for_each(|range| prover.add(range));
            }
            proofs.push(condition.prove(prover)?);
        }
        derivation.is_theorem_applied = true;
        instance.given(&proofs.iter().collect::<Vec<_>>()).map_err(refused(place))
    }
}

/// A premise as a hypothesis. A part that speaks of the sample and of no moment could only pin a choice, and is left out.
fn granted(statement: &Term, sample: &Variable) -> Result<Fact, Refusal> {
    let parts = statement.outer_conjuncts();
    let kept: Vec<_> = parts.iter().filter(|part| has_moment(part) || !part.depends_on(sample)).cloned().collect();
    Fact::assume(&if kept.is_empty() { statement.clone() } else { Term::join(Op::And, kept) })
}
