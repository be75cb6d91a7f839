//! What the search is told while it makes an event over a sample: what the text says that is free of that sample.

use super::planner::{Planner, starting_point};
use crate::elaborate::{Cited, Goal};
use crate::kernel::{Binder, Fact, Head, Op, Plan, Sort, Term, Variable};
use crate::prove::{Context, Parameter, conjuncts, facts_at_each_draw, holds_almost_everywhere};

/// The guards of a goal, and its body at its own quantified variables.
pub(super) fn opened(goal: &Goal) -> (Vec<Term>, Term) {
    let (mut guards, mut body, mut variables) = (Vec::new(), goal.statement.clone(), goal.quantified.iter());
    loop {
        let is_quantified = matches!(body.as_binder(), Some((Binder::Forall | Binder::Almost, _)));
        body = match body.under(Op::Implies) {
            Some([guard, conclusion]) if *conclusion != Term::falsehood() => {
                guards.push(guard.clone());
                conclusion.clone()
            }
            _ => match variables.next().filter(|_| is_quantified) {
                Some(variable) => body.open(&variable.into()),
                None => return (guards, body),
            },
        };
    }
}

/// Whether a statement is free of the sample, or sees it only draw by draw, as what is said of a predictable value does.
fn is_settled_before(statement: &Term, sample: &Variable) -> bool {
    let mut is_settled = true;
    statement.visit(&mut |part| {
        is_settled &= !matches!(part.head(), Head::Variable(variable) if variable.sees_all_of(sample));
        let is_part =
            matches!(part.as_op(), Some((Op::Draw | Op::Run, [whole, ..])) if whole.as_variable() == Some(sample));
        is_settled &= !is_part || part.arguments().iter().skip(1).all(|end| !end.depends_on(sample));
        is_settled && !is_part
    });
    is_settled
}

/// The parts of a statement that are settled before the sample, each taken for granted.
pub(super) fn parts_before(statement: &Term, sample: &Variable) -> Vec<Fact> {
    let parts = Fact::assume(statement).map(|all| conjuncts(&all)).unwrap_or_default();
    let is_known = |part: &&Term| part.as_drawing().is_some() || is_settled_before(part, sample);
    parts.iter().map(Fact::statement).filter(is_known).filter_map(|part| Fact::assume(part).ok()).collect()
}

fn closed_parts(term: &Term, mut is_wanted: impl FnMut(&Term) -> bool) -> Vec<Term> {
    let mut found = Vec::new();
    term.visit(&mut |part| {
        found.extend((part.stands_alone() && is_wanted(part) && !found.contains(part)).then(|| part.clone()));
        true
    });
    found
}

impl Planner<'_> {
    pub(super) fn samples(&self) -> Vec<Variable> {
        self.outline.names.declared.iter().filter(|variable| variable.is_drawn()).cloned().collect()
    }

    pub(super) fn prover_before(&self, sample: &Variable) -> Context {
        let mut prover = Context::new(self.outline.effort);
        let variables = self.position.variables().into_iter().filter(|variable| variable.parameters().is_empty());
        let points = variables.map(|variable| Term::from(&variable)).chain(self.outline.listed_points.iter().cloned());
        points.for_each(|point| prover.introduce(&point));
        for statement in self.outline.assumptions.iter().chain(&self.guards) {
            parts_before(statement, sample).iter().for_each(|fact| prover.add(fact));
        }
        let cited_as_written = self.position.goal.by.iter().filter_map(|citation| match &citation.cited {
            Cited::Rule { rule, premise, .. } if rule.only_selects() => Some(&premise.cited),
            Cited::Fact { .. } => Some(&citation.cited),
            _ => None,
        });
        for cited in cited_as_written {
            let Cited::Fact { target, .. } = cited else { continue };
            let parts = self.stated(target).map(|stated| parts_before(&stated.statement, sample));
            parts.iter().flatten().for_each(|fact| prover.cite(fact));
        }
        let at_indices = |body: Term, (chosen, index): &(Variable, Variable)| body.at(chosen, &index.into());
        let body = self.position.indices.iter().fold(self.position.body.clone(), at_indices);
        for point in closed_parts(&body, |part| matches!(part.sort(), Sort::Point(_)) && !part.depends_on(sample)) {
            // The goal cannot hold unless its terms are defined, so evaluation will have to show this in any case.
            Fact::assume(&point.defined()).iter().filter(|_| !point.is_total()).for_each(|fact| prover.add(fact));
            prover.introduce(&point);
        }
        prover
    }

    /// The distributions that `tonelli` averages under if it is told none. Each makes an event, so for each space
    /// these are only the likeliest: those of the goal and the hypotheses, or else the declared, or else the defined.
    pub(super) fn priors(&self, sample: &Variable) -> Vec<Term> {
        let mut stated: Vec<_> = self.outline.spoken_priors.iter().map(Term::from).collect();
        for statement in self.outline.assumptions.iter().chain([self.position.body]) {
            let divergences = closed_parts(statement, |part| part.under(Op::RelativeEntropy).is_some());
            stated.extend(divergences.iter().filter_map(|divergence| divergence.arguments().last().cloned()));
        }
        self.position.body.visit(&mut |part| {
            let is_average = matches!(part.as_binder(), Some((Binder::Expectation, _)));
            stated.extend(part.operands().first().filter(|over| is_average && over.stands_alone()).cloned());
            true
        });
        let declared = self.outline.names.declared.iter().filter(|variable| variable.parameters().is_empty());
        let defined = self.outline.names.values.iter().map(|(_, value)| value.clone());
        let citations = || self.position.goal.by.iter().flat_map(|citation| citation.with_premises());
        let is_posterior = |term: &Term| {
            citations().any(|it| match &it.cited {
                Cited::Rule { rule, argument, .. } => {
                    rule.parameter == Parameter::Posterior && argument.as_ref() == Some(term)
                }
                _ => false,
            })
        };
        let (mut priors, mut others): (Vec<Term>, _) = (Vec::new(), Vec::new());
        for tier in [stated, declared.map(Term::from).collect(), defined.collect()] {
            let earlier = priors.len();
            for prior in tier.into_iter().filter(|term| matches!(term.sort(), Sort::Distribution(_))) {
                let is_served = priors[..earlier].iter().any(|known| known.sort() == prior.sort());
                if prior.depends_on(sample) || is_posterior(&prior) {
                    others.push(prior);
                } else if !is_served && !priors.contains(&prior) {
                    priors.push(prior);
                }
            }
        }
        // With no better one, the rule is tried on one that it may have to refuse, and then says why.
        for other in others {
            priors.extend(priors.iter().all(|known| known.sort() != other.sort()).then_some(other));
        }
        priors
    }

    /// That what holds almost everywhere holds at each draw, for all that the assumptions and citations say so of.
    pub(super) fn null_events(&mut self) -> Plan {
        let premises: Vec<_> = self.position.goal.by.iter().filter_map(starting_point).collect();
        let general = premises.iter().filter_map(|premise| match &premise.cited {
            Cited::Fact { target, .. } => Some(self.stated(target)?.statement.clone()),
            Cited::Theorem { theorem, substitution } => substitution.apply(&self.result(theorem)?.statement),
            _ => None,
        });
        let general: Vec<_> = general.collect();
        let mut plan = Plan::default();
        for drawn in &self.outline.assumptions {
            let Some([sample, draws]) = drawn.under(Op::Drawn) else { continue };
            let Some((sample, population)) =
                sample.as_variable().zip(draws.arguments().iter().find(|it| it.sort().space().is_some()))
            else {
                continue;
            };
            let mut known = self.outline.assumptions.iter().chain(&self.guards).chain(&general);
            if population.under(Op::Normal).is_none() && !known.any(|it| holds_almost_everywhere(it, population)) {
                continue;
            }
            let mut prover = self.prover_before(sample);
            for premise in &premises {
                for fact in self.derive(&mut prover, premise, sample, &mut Default::default()).unwrap_or_default() {
                    parts_before(fact.statement(), sample).iter().for_each(|part| prover.cite(part));
                }
            }
            let facts = facts_at_each_draw(&mut prover, sample, self.position.body);
            facts.iter().filter_map(|fact| Plan::of(fact).ok()).for_each(|events| plan.add(&events));
        }
        plan
    }
}
