//! The second phase: the items of a `by`, turned into facts with the values in view. Its events are the plan's.

use std::rc::Rc;

use super::block::Run;
use super::cite::{Cite, Names, Obstacle, Position, apply, refused, theorem_conditions, theorem_instance, union_range};
use super::ledger::Argument;
use super::plan::{Derivation, Planned};
use crate::diagnostic::Place;
use crate::elaborate::{Block, Citation, Cited, Goal, Role, Target};
use crate::kernel::{Binder, Fact, Indices, Op, Sort, Substitution, Term, Variable};
use crate::prove::{Context, VILLE, opposite, with_index};

pub struct Evaluation<'r, 'a> {
    run: &'r mut Run<'a>,
    planned: &'r Planned,
    position: Position<'r>,
}

/// What the citations gave.
#[derive(Default)]
pub struct Given {
    pub facts: Vec<Fact>,
    /// The conditions of explicit instances that could not be shown. One is an error if the goal fails.
    pub unmet: Vec<(Term, Place)>,
}

impl<'r, 'a> Evaluation<'r, 'a> {
    pub fn new(run: &'r mut Run<'a>, planned: &'r Planned, names: &'r Names, goal: &'r Goal, body: &'r Term) -> Self {
        Evaluation { run, planned, position: Position::new(names, goal, body) }
    }

    /// Establishes the items in some order, each from those before it, and adds them to what the prover knows.
    pub fn all(mut self, prover: &mut Context) -> Cite<Given> {
        let mut pending: Vec<&Citation> = self.position.goal.by.iter().collect();
        pending.sort_by_key(|citation| match citation.cited {
            Cited::Fact { .. } => 0,
            Cited::Rule { rule, .. } if rule.only_selects() => 0,
            Cited::Theorem { .. } | Cited::Union { .. } | Cited::Nested { .. } => 2,
            _ => 1,
        });
        let mut given = Vec::new();
        while !pending.is_empty() {
            let (count, mut stopped) = (pending.len(), None);
            let mut is_stale = false;
            pending.retain(|citation| match self.facts(prover, citation) {
                Ok(facts) => {
                    facts.iter().for_each(|fact| prover.cite(fact));
                    given.extend(facts);
                    is_stale = stopped.is_some();
                    false
                }
                Err(reason) => {
                    stopped.get_or_insert(reason);
                    true
                }
            });
            // A condition may follow from an item that came later, or need a longer search.
            let unmet = &mut self.position.unmet;
            let open = unmet.len();
            let contrary = opposite(self.position.body);
            unmet.retain(|(condition, _)| {
                let denies_goal = contrary.as_ref().is_some_and(|it| condition.outer_conjuncts().contains(it));
                denies_goal || prover.prove_briefly(condition).inspect(|fact| prover.cite(fact)).is_none()
            });
            prover.work.renew();
            if let Some(stopped) = stopped.filter(|_| unmet.len() == open && (pending.len() == count || !is_stale)) {
                return Err(stopped);
            }
        }
        Ok(Given { facts: given, unmet: self.position.unmet })
    }

    fn facts(&mut self, prover: &mut Context, citation: &Citation) -> Cite<Vec<Fact>> {
        let place = &citation.place;
        match &citation.cited {
            Cited::Fact { target, arguments } => {
                let fact = self.target(target, place)?;
                Ok(vec![self.position.instance(prover, &fact, arguments, place)?])
            }
            Cited::Theorem { theorem, substitution } => Ok(vec![self.theorem(prover, theorem, substitution, place)?]),
            Cited::Union { chosen, index, indices, item } => {
                self.position.indices.push((chosen.clone(), index.clone()));
                let facts = with_index(prover, chosen, index, |inner| self.facts(inner, item));
                self.position.indices.pop();
                facts?.iter().map(|fact| self.union(prover, fact, (index, indices), chosen, place)).collect()
            }
            _ if citation.makes_event() => self.planned_events(prover, citation),
            cited => match self.position.application(cited, || self.priors()).zip(citation.premise()) {
                Some((application, premise)) => {
                    let premises = self.facts(prover, premise)?;
                    apply(prover, &application, premises, place)
                }
                // `induction` shapes the whole proof, and gives no fact.
                None => Ok(Vec::new()),
            },
        }
    }

    /// The facts that the plan derived for `markov` or `nested`, once what it took for granted is proved.
    fn planned_events(&mut self, prover: &mut Context, citation: &Citation) -> Cite<Vec<Fact>> {
        let place = &citation.place;
        let Derivation { facts, steps, conditions, is_theorem_applied } =
            self.planned.derivation(citation).ok_or_else(|| Obstacle::Blocked.at(place))?;
        self.cite_premise(prover, citation, *is_theorem_applied)?;
        for condition in conditions {
            let mut condition = condition.clone();
            condition.instance =
                self.values_of([&condition.instance]).apply(&condition.instance).unwrap_or(condition.instance);
            let proof = condition.prove(prover)?;
            prover.add(&proof);
        }
        for step in steps {
            if let Ok(step) = self.with_values(prover, step, place) {
                prover.cite(&step);
            }
        }
        let (mut proved, mut stopped) = (Vec::new(), None);
        for fact in facts {
            match self.with_values(prover, fact, place) {
                Ok(fact) => proved.push(fact),
                Err(reason) => stopped = stopped.or(Some(reason)),
            }
        }
        stopped.filter(|_| proved.is_empty()).map_or(Ok(proved), Err)
    }

    /// Gives the prover the fact, theorem or union that the plan started from.
    fn cite_premise(&mut self, prover: &mut Context, citation: &Citation, is_applied: bool) -> Cite<()> {
        let Some(premise) = super::plan::starting_point(citation) else { return Ok(()) };
        let is_nested = citation.with_premises().any(|inner| matches!(inner.cited, Cited::Nested { .. }));
        let facts = match &premise.cited {
            // Its arguments may mention the variable of `nested`, which means nothing out here.
            Cited::Fact { target, .. } if is_nested => vec![self.target(target, &premise.place)?],
            Cited::Theorem { theorem, substitution } if is_applied => {
                self.note_arguments(theorem, substitution);
                Vec::new()
            }
            _ => self.facts(prover, premise)?,
        };
        facts.iter().for_each(|fact| prover.cite(fact));
        Ok(())
    }

    /// The values of the data that are hidden in these terms.
    fn values_of<'t>(&self, terms: impl IntoIterator<Item = &'t Term>) -> Substitution {
        let mut names: Vec<_> = terms.into_iter().flat_map(Term::variables).collect();
        names.sort();
        names.dedup();
        let value = |name: Variable| Some((name.clone(), self.run.block.data.values.get(&name)?.clone()));
        Substitution { spaces: Vec::new(), values: names.into_iter().filter_map(value).collect() }
    }

    /// A planned fact with its values put in, and its hypotheses proved.
    fn with_values(&self, prover: &mut Context, planned: &Fact, place: &Place) -> Cite<Fact> {
        let values = self.values_of(planned.hypotheses().iter().chain([planned.statement()]));
        let fact = match values.values.is_empty() {
            true => planned.clone(),
            false => planned.instantiate(&values).map_err(refused(place))?,
        };
        let is_sequential = fact.events().iter().any(|event| event.origin().rule == VILLE.name);
        let prove = |it: &Term| {
            let proof = prover.prove_quickly(it).or_else(|| prover.prove(it));
            proof.ok_or_else(|| Obstacle::EventCondition { condition: it.clone(), is_sequential }.at(place))
        };
        let proofs = fact.hypotheses().iter().map(prove).collect::<Cite<Vec<_>>>()?;
        fact.given(&proofs.iter().collect::<Vec<_>>()).map_err(refused(place))
    }

    /// The distributions that `tonelli` may average under: those that the goal does, or else those of the block.
    fn priors(&self) -> Vec<Term> {
        let (mut averaged, mut compared) = (Vec::new(), Vec::new());
        let hypotheses = self.run.hypotheses.assumed.iter().chain(&self.run.hypotheses.observed);
        for (statement, is_goal) in [(self.position.body, true)].into_iter().chain(hypotheses.map(|it| (it, false))) {
            statement.visit(&mut |part| {
                let is_average = is_goal && matches!(part.as_binder(), Some((Binder::Expectation, _)));
                averaged.extend(part.operands().first().filter(|_| is_average).cloned());
                compared.extend(part.under(Op::RelativeEntropy).and_then(<[Term]>::last).cloned());
                true
            });
        }
        let declared = self.position.names.declared.iter().filter(|variable| variable.parameters().is_empty());
        let mut priors = Vec::new();
        for prior in compared.into_iter().chain(averaged).chain(declared.map(Term::from)) {
            let is_new = prior.stands_alone() && !priors.contains(&prior);
            priors.extend((is_new && matches!(prior.sort(), Sort::Distribution(_))).then_some(prior));
        }
        priors
    }

    fn target(&mut self, target: &Target, place: &Place) -> Cite<Fact> {
        let fact = self.run.result_of(target).ok_or_else(|| Obstacle::Blocked.at(place))?;
        self.position.at_indices(fact).map_err(refused(place))
    }

    fn theorem(
        &mut self,
        prover: &mut Context,
        theorem: &Rc<Block>,
        substitution: &Substitution,
        place: &Place,
    ) -> Cite<Fact> {
        let checked = self.run.checker.block(theorem);
        let general = checked.result.as_ref().ok_or_else(|| Obstacle::Blocked.at(place))?;
        let instance = theorem_instance(theorem, general, substitution).map_err(refused(place))?;
        self.note_arguments(theorem, substitution);
        let conditions = theorem_conditions(theorem, &checked.hypotheses, substitution, &instance, place);
        let proofs = conditions.iter().map(|condition| condition.prove(prover)).collect::<Cite<Vec<_>>>()?;
        instance.given(&proofs.iter().collect::<Vec<_>>()).map_err(refused(place))
    }

    /// Keeps, for the ledger, the values that the theorem's events were given.
    fn note_arguments(&mut self, theorem: &Rc<Block>, substitution: &Substitution) {
        let checked = self.run.checker.block(theorem);
        let is_population = |variable: &Variable| {
            theorem.declarations.iter().any(|it| it.variable == *variable && matches!(it.role, Role::Population))
        };
        let events = checked.result.iter().flat_map(Fact::events);
        for (event, part) in events.flat_map(|event| event.scope().iter().map(move |part| (event, part))) {
            let Some(sample) = substitution.apply(part) else { continue };
            let values = substitution.values.iter().filter(|(variable, value)| {
                event.mentions(variable) && value.parameters.is_empty() && !is_population(variable)
            });
            self.run.arguments.extend(values.map(|(variable, value)| Argument {
                sample: sample.clone(),
                theorem: theorem.name.clone().unwrap_or_default(),
                name: variable.name().to_owned(),
                value: value.body.clone(),
            }));
        }
    }

    fn union(
        &mut self,
        prover: &mut Context,
        fact: &Fact,
        (index, indices): (&Variable, &Indices),
        chosen: &Variable,
        place: &Place,
    ) -> Cite<Fact> {
        let costs = fact.events().iter().filter(|event| event.mentions(index)).map(|event| event.cost().clone());
        let cost = Term::join(Op::Add, costs);
        let is_positive = match union_range(indices, &index.into()) {
            Some(range) => range.implies(cost.above(0)),
            None => cost.above(0),
        }
        .forall(index);
        if cost != 0.into()
            && self.run.prover_with(self.run.scope().hypotheses.sample_free()).prove(&is_positive).is_none()
        {
            return Err(Obstacle::CostNotPositive(is_positive).at(place));
        }
        let union = fact.union(index, indices, &chosen.into()).map_err(refused(place))?;
        let is_added = |hypothesis: &&Term| hypothesis.mentions(chosen) || !fact.hypotheses().contains(hypothesis);
        let in_range: Vec<Fact> =
            union.hypotheses().iter().filter(is_added).filter_map(|it| prover.prove(it)).collect();
        union.given(&in_range.iter().collect::<Vec<_>>()).map_err(refused(place))
    }
}
