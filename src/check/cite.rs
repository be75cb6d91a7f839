//! The items of a `by`, turned into facts.

use std::rc::Rc;

use super::Verdict;
use super::block::{Attempt, Run, Setback};
use crate::diagnostic::{Code, Diagnostic, Place};
use crate::elaborate::{Block, Citation, Cited, Goal, Role, Target};
use crate::kernel::{Binder, Fact, Head, Indices, Op, Refusal, Sort, Substitution, Term, Variable};
use crate::prove::{Failure, Prover, Rule, Sides, conjuncts, quantifiers};

pub struct Citing<'r, 'a> {
    run: &'r mut Run<'a>,
    goal: &'r Goal,
    body: &'r Term,
    /// Under `union`, each chosen variable and the fixed index that stands for it.
    indices: Vec<(Variable, Variable)>,
    /// The variables of `nested`. A theorem's conditions on one become its range.
    open: Vec<Variable>,
    /// The origins of the data that the rules have been given. Simplifying a term loses them.
    origins: Vec<Variable>,
}

/// What the citations gave.
#[derive(Default)]
pub struct Given {
    pub facts: Vec<Fact>,
    /// The conditions of explicit instances that could not be shown. One is an error if the goal fails.
    pub unmet: Vec<(Term, Place)>,
}

impl<'r, 'a> Citing<'r, 'a> {
    pub fn new(run: &'r mut Run<'a>, goal: &'r Goal, body: &'r Term) -> Citing<'r, 'a> {
        Citing { run, goal, body, indices: Vec::new(), open: Vec::new(), origins: Vec::new() }
    }

    /// Establishes the items in some order, each from those before it, and adds them to what the prover knows.
    pub fn all(mut self, prover: &mut Prover) -> Attempt<Given> {
        let mut pending: Vec<&Citation> = self.goal.by.iter().collect();
        pending.sort_by_key(|citation| match citation.cited {
            Cited::Fact { .. } | Cited::Law(_) => 0,
            Cited::Theorem { .. } | Cited::Union { .. } | Cited::Nested { .. } => 2,
            _ => 1,
        });
        let mut given = Given::default();
        while !pending.is_empty() {
            let (count, mut setback) = (pending.len(), None);
            let mut is_stale = false;
            pending.retain(|citation| match self.facts(prover, citation, &mut given) {
                Ok(facts) => {
                    facts.iter().for_each(|fact| prover.cite(fact));
                    self.run.offer(&facts, self.body);
                    given.facts.extend(facts);
                    is_stale = setback.is_some();
                    false
                }
                Err(own) => {
                    setback.get_or_insert(own);
                    true
                }
            });
            // A condition may follow from an item that came later, or need a longer search.
            let open = given.unmet.len();
            given
                .unmet
                .retain(|(condition, _)| prover.prove_briefly(condition).inspect(|fact| prover.cite(fact)).is_none());
            prover.renew();
            if let Some(setback) =
                setback.filter(|_| given.unmet.len() == open && (pending.len() == count || !is_stale))
            {
                return Err(setback);
            }
        }
        Ok(given)
    }

    /// What the item gives. An event that it makes may not rest on data that depends on the event's sample.
    fn facts(&mut self, prover: &mut Prover, citation: &Citation, given: &mut Given) -> Attempt<Vec<Fact>> {
        let outer = std::mem::take(&mut self.origins);
        let facts = self.unchecked_facts(prover, citation, given);
        let inner = std::mem::replace(&mut self.origins, outer);
        let facts = facts?;
        if matches!(citation.cited, Cited::Markov { .. } | Cited::Nested { .. }) {
            let mut samples = facts.iter().flat_map(Fact::events).map(|event| event.sample().clone());
            let late = samples.find_map(|sample| Some((inner.iter().find(|own| own.depends_on(&sample))?, sample)));
            if let Some((variable, sample)) = late {
                let refusal = Refusal::DependsOnSample { variable: variable.clone(), sample };
                return Err(self.run.refused(&refusal, &citation.place));
            }
        }
        self.origins.extend(inner);
        facts.iter().for_each(|fact| self.note_origins(fact.statement()));
        Ok(facts)
    }

    fn note_origins(&mut self, term: &Term) {
        let is_origin = |own: &Variable| own.is_file() || self.run.block.chosen_data.contains(own);
        self.origins.extend(term.variables().into_iter().filter(is_origin));
    }

    fn unchecked_facts(&mut self, prover: &mut Prover, citation: &Citation, given: &mut Given) -> Attempt<Vec<Fact>> {
        let place = &citation.place;
        let (rule, premise) = match &citation.cited {
            Cited::Fact { target, arguments } => {
                let fact = self.target(target, place)?;
                return Ok(vec![self.instantiate(prover, &fact, arguments, place, given)?]);
            }
            Cited::Theorem { theorem, substitution } => {
                return Ok(vec![self.theorem(prover, theorem, substitution, place)?]);
            }
            Cited::Nested { variable, item } => {
                self.open.push(variable.clone());
                let facts = prover.for_new_facts(|inner| {
                    let facts = self.facts(inner, item, given)?;
                    let all = |fact: &Fact| {
                        inner
                            .for_all_at_once(fact, variable, self.body)
                            .map_err(|failure| self.run.failed_nesting(&failure, fact, variable, place))
                    };
                    facts.iter().flat_map(conjuncts).collect::<Vec<_>>().iter().map(all).collect::<Attempt<Vec<_>>>()
                });
                self.open.pop();
                return facts;
            }
            Cited::Union { chosen, index, indices, item } => {
                self.indices.push((chosen.clone(), index.clone()));
                let facts = prover.with_index(chosen, index, |inner| self.facts(inner, item, given));
                self.indices.pop();
                let union = |fact: &Fact| self.union(prover, fact, (index, indices), chosen, place);
                return facts?.iter().map(union).collect();
            }
            Cited::Integrate { premise, label, distribution } => {
                (Rule::Integrate { label: label.clone(), distribution: distribution.clone() }, premise)
            }
            Cited::Law(premise) => (Rule::Law, premise),
            Cited::Independence(premise) => (Rule::Independence(self.body.clone()), premise),
            Cited::Tonelli { premise, distribution } => {
                (Rule::Tonelli(distribution.clone().map_or_else(|| self.priors(), |own| vec![own])), premise)
            }
            Cited::Markov { premise, cost } => {
                let origin = format!("markov, in {}", self.run.block.name.as_deref().unwrap_or("a claim"));
                (Rule::Markov { cost: cost.clone(), origin }, premise)
            }
            Cited::ChangeOfMeasure { premise, posterior } => (Rule::ChangeOfMeasure(posterior.clone()), premise),
            Cited::Monotone(premise) => (Rule::Monotone(self.body.clone()), premise),
            // It shapes the whole proof, and gives no fact.
            Cited::Induction => return Ok(Vec::new()),
        };
        let premises = self.facts(prover, premise, given)?;
        premises.iter().for_each(|fact| prover.cite(fact));
        match &rule {
            Rule::Integrate { distribution: term, .. } | Rule::Markov { cost: term, .. } => self.note_origins(term),
            Rule::Tonelli(priors) => priors.iter().take(1).for_each(|prior| self.note_origins(prior)),
            _ => {}
        }
        prover
            .apply(&rule, &premises, &self.named())
            .map_err(|failure| self.run.failed_rule(&rule, &failure, &premises, place))
    }

    /// The variables that a cited fact's quantifiers of the same name are taken at.
    fn named(&self) -> Vec<Variable> {
        let declared = self.run.block.declarations.iter().map(|declaration| &declaration.variable);
        let indices = self.indices.iter().map(|(_, index)| index);
        declared.chain(&self.goal.quantified).chain(indices).chain(&self.open).cloned().collect()
    }

    /// The distributions that `tonelli` may average under: those that the goal does, or else those of the block.
    fn priors(&self) -> Vec<Term> {
        let (mut averaged, mut compared) = (Vec::new(), Vec::new());
        let hypotheses = self.run.hypotheses.assumed.iter().chain(&self.run.hypotheses.observed);
        for (statement, is_goal) in [(self.body, true)].into_iter().chain(hypotheses.map(|own| (own, false))) {
            statement.visit(&mut |part| {
                let is_average = is_goal && matches!(part.as_binder(), Some((Binder::Expectation, _)));
                averaged.extend(part.operands().first().filter(|_| is_average).cloned());
                compared.extend(part.under(Op::RelativeEntropy).and_then(<[Term]>::last).cloned());
                true
            });
        }
        let declared = self.run.block.declarations.iter().filter(|own| own.variable.parameters().is_empty());
        let mut priors = Vec::new();
        for prior in compared.into_iter().chain(averaged).chain(declared.map(|own| Term::from(&own.variable))) {
            let is_new = prior.stands_alone() && !priors.contains(&prior);
            priors.extend((is_new && matches!(prior.sort(), Sort::Distribution(_))).then_some(prior));
        }
        priors
    }

    fn target(&mut self, target: &Target, place: &Place) -> Attempt<Fact> {
        let fact = match target {
            Target::Local(position) => self.run.facts.get(*position).cloned().flatten(),
            Target::Loose(block) => self.run.checker.block(block).result.clone(),
        };
        let renamed = |fact: Fact, (chosen, index): &(Variable, Variable)| {
            fact.instantiate(&Substitution::single(chosen, &index.into()))
                .map_err(|refusal| self.run.refused(&refusal, place))
        };
        self.indices.iter().try_fold(fact.ok_or_else(|| blocked(place))?, renamed)
    }

    /// Gives values to the named quantifiers. The others stay as they are.
    fn instantiate(
        &mut self,
        prover: &mut Prover,
        fact: &Fact,
        arguments: &[(String, Term)],
        place: &Place,
        given: &mut Given,
    ) -> Attempt<Fact> {
        let is_pending =
            quantifiers(fact.statement()).iter().any(|(label, _)| arguments.iter().any(|(name, _)| name == label));
        if arguments.is_empty() {
            return Ok(fact.clone());
        }
        let refused = |run: &Run, refusal| run.refused(&refusal, place);
        if fact.statement().under(Op::And).is_some() {
            let parts = conjuncts(fact)
                .iter()
                .map(|part| self.instantiate(prover, part, arguments, place, given))
                .collect::<Attempt<Vec<_>>>()?;
            return Fact::conjunction(&parts.iter().collect::<Vec<_>>()).map_err(|refusal| refused(self.run, refusal));
        }
        match (fact.statement().head(), fact.statement().open_fresh()) {
            (Head::Op(Op::Implies), _) if *fact.right() != Term::falsehood() => {
                if let Some(inner) = prover.prove_quickly(fact.left()).and_then(|guard| fact.modus_ponens(&guard).ok())
                {
                    return self.instantiate(prover, &inner, arguments, place, given);
                }
                given.unmet.push((fact.left().clone(), place.clone()));
                let inner = Fact::assume(fact.left()).and_then(|guard| fact.modus_ponens(&guard));
                let inner = inner.map_err(|refusal| refused(self.run, refusal))?;
                let inner = self.instantiate(prover, &inner, arguments, place, given)?;
                inner.discharge(fact.left()).map_err(|refusal| refused(self.run, refusal))
            }
            (Head::Binder(binder @ (Binder::Forall | Binder::Almost), ..), Some((x, _))) => {
                let written = arguments.iter().find(|(name, _)| name == x.name()).map(|(_, value)| value.clone());
                let same = self.named().into_iter().rfind(|own| own.name() == x.name() && own.sort() == x.sort());
                let lets = self.run.block.abbreviations.iter().filter(|(_, value)| value.parameters.is_empty());
                let mut values = lets
                    .map(|(name, value)| (name, &value.body))
                    .chain(self.run.block.given.iter().map(|(name, value)| (name, value)));
                let defined = values
                    .rfind(|(name, value)| *name == x.name() && value.sort() == x.sort())
                    .map(|(_, value)| value.clone());
                if !is_pending && (*binder == Binder::Almost || same.is_none() && defined.is_none()) {
                    return Ok(fact.clone());
                }
                if let Some(value) = written.or(same.map(|own| Term::from(&own))).or(defined) {
                    prover.introduce(&value);
                    prover.cite(fact);
                    let instance = prover.prove(&value.defined()).and_then(|_| prover.instance(fact, &value));
                    let instance = instance.ok_or_else(|| self.run.no_instance(*binder, x.name(), &value, place))?;
                    return self.instantiate(prover, &instance, arguments, place, given);
                }
                prover
                    .for_each_value(fact, |inner, instance| {
                        self.instantiate(inner, instance, arguments, place, &mut Given::default())
                    })
                    .map_err(|setback| {
                        setback.unwrap_or_else(|| self.run.no_instance(*binder, x.name(), &Term::from(&x), place))
                    })
            }
            _ => Ok(fact.clone()),
        }
    }

    fn theorem(
        &mut self,
        prover: &mut Prover,
        theorem: &Rc<Block>,
        substitution: &Substitution,
        place: &Place,
    ) -> Attempt<Fact> {
        let checked = self.run.checker.block(theorem);
        let general = checked.result.as_ref().ok_or_else(|| blocked(place))?;
        // The ledger names the theorem that was cited, not the lemma inside it that made the event.
        let credit = |origin: &str| match origin.split_once(", in ") {
            Some((rule, rest)) => format!(
                "{rule}, in {}{}",
                theorem.name.as_deref().unwrap_or_default(),
                rest.find(',').map_or("", |at| &rest[at..])
            ),
            None => origin.to_owned(),
        };
        let instance = general
            .credited(credit)
            .and_then(|fact| fact.instantiate(substitution))
            .map_err(|refusal| self.run.refused(&refusal, place))?;
        for event in general.events() {
            let Some(sample) = substitution.apply(&event.sample().into()) else { continue };
            let is_population = |variable: &Variable| {
                theorem.declarations.iter().any(|own| own.variable == *variable && matches!(own.role, Role::Population))
            };
            let values = substitution.values.iter().filter(|(variable, value)| {
                event.mentions(variable) && value.parameters.is_empty() && !is_population(variable)
            });
            self.run.arguments.extend(values.map(|(variable, value)| super::ledger::Argument {
                sample: sample.clone(),
                theorem: theorem.name.clone().unwrap_or_default(),
                name: variable.name().to_owned(),
                value: value.body.clone(),
            }));
        }
        let unmet = |run: &Run, prover: &mut Prover, condition: &Term, general: Option<&Term>| {
            run.unmet_assumption(prover, theorem, general, condition, place)
        };
        // Even an assumption that the theorem's proof did not use is part of what it states.
        let mut proofs = Vec::new();
        for hypothesis in &checked.hypotheses {
            let condition =
                substitution.apply(hypothesis).ok_or_else(|| unmet(self.run, prover, hypothesis, Some(hypothesis)))?;
            let is_range = self.open.iter().any(|own| condition.mentions(own) && !self.goal.quantified.contains(own));
            if let Some(range) = Fact::assume(&condition).ok().filter(|_| is_range && condition.gap().is_some()) {
                prover.add(&range);
            }
            proofs.push(prover.prove(&condition).ok_or_else(|| unmet(self.run, prover, &condition, Some(hypothesis)))?);
        }
        prover.discharge_all(&instance, &proofs.iter().collect::<Vec<_>>()).map_err(|failure| match failure {
            Failure::Unmet(condition) => unmet(self.run, prover, &condition, None),
            Failure::Refused(refusal) => self.run.refused(&refusal, place),
            Failure::Shape => blocked(place),
        })
    }

    fn union(
        &mut self,
        prover: &mut Prover,
        fact: &Fact,
        (index, indices): (&Variable, &Indices),
        chosen: &Variable,
        place: &Place,
    ) -> Attempt<Fact> {
        let costs = fact.events().iter().filter(|event| event.mentions(index)).map(|event| event.cost().clone());
        let (cost, k) = (Term::join(Op::Add, costs), Term::from(index));
        let is_positive = match indices {
            Indices::Integers(first, Some(last)) => k.among(first, last).implies(cost.above(0)),
            Indices::Integers(first, None) => k.integer().and(k.at_least(first)).implies(cost.above(0)),
            Indices::Points => cost.above(0),
        }
        .forall(index);
        if cost != 0.into() && self.run.prover_with(self.run.hypotheses.sample_free()).prove(&is_positive).is_none() {
            let message = format!(
                "could not show that the cost is positive at every index: {}",
                self.run.printer.brief(&is_positive)
            );
            let note = "the union pays for each index, and not only for the one that was chosen";
            return Err(Diagnostic::new(Code::UnmetAssumption, message).at(place, "").note(note).into());
        }
        let union = fact.union(index, indices, &chosen.into()).map_err(|refusal| self.run.refused(&refusal, place))?;
        let is_added = |own: &&Term| own.mentions(chosen) || !fact.hypotheses().contains(own);
        let in_range: Vec<Fact> =
            union.hypotheses().iter().filter(is_added).filter_map(|own| prover.prove(own)).collect();
        union.given(&in_range.iter().collect::<Vec<_>>()).map_err(|refusal| self.run.refused(&refusal, place))
    }
}

fn blocked(place: &Place) -> Box<Setback> {
    Setback::new(
        Verdict::Blocked,
        Diagnostic::new(None, "it cites an item that is not certified").at(place, "this one"),
    )
}
