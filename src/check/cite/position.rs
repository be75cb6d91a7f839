//! What the two phases do alike with a citation: taking a fact at its arguments, and applying a rule.

use std::rc::Rc;

use super::obstacle::{Cite, Condition, Obstacle, refused};
use crate::diagnostic::Place;
use crate::elaborate::{Block, Cited, Goal};
use crate::kernel::{Binder, EventOrigin, Fact, Head, Indices, Op, Refusal, Substitution, Term, Variable};
use crate::prove::{
    Application, Context, Parameter, Sides, apply_rule, conjuncts, for_each_value, instance_at, quantifiers,
};

/// What a quantifier of a cited fact is taken at, if it has the same name and is given no argument.
#[derive(Default)]
pub struct Names {
    pub declared: Vec<Variable>,
    /// Abbreviations and given values, oldest first.
    pub values: Vec<(String, Term)>,
}

/// Where in a `by` a citation stands.
pub struct Position<'a> {
    pub names: &'a Names,
    pub goal: &'a Goal,
    /// The goal under its leading quantifiers and guards.
    pub body: &'a Term,
    /// Under `union`, each chosen variable and the fixed index that stands for it.
    pub indices: Vec<(Variable, Variable)>,
    /// The variables of the enclosing `nested` rules.
    pub open: Vec<Variable>,
    /// The guards of explicit instances that could not be shown. One is an error if the goal fails.
    pub unmet: Vec<(Term, Place)>,
}

impl Names {
    pub fn of(block: &Block) -> Names {
        let lets = block.abbreviations.iter().filter(|(_, value)| value.parameters.is_empty());
        let lets = lets.map(|(name, value)| (name.clone(), value.body.clone()));
        Names {
            declared: block.declarations.iter().map(|declaration| declaration.variable.clone()).collect(),
            values: lets.chain(block.given.iter().cloned()).collect(),
        }
    }
}

impl<'a> Position<'a> {
    pub fn new(names: &'a Names, goal: &'a Goal, body: &'a Term) -> Position<'a> {
        Position { names, goal, body, indices: Vec::new(), open: Vec::new(), unmet: Vec::new() }
    }

    pub fn variables(&self) -> Vec<Variable> {
        let indices = self.indices.iter().map(|(_, index)| index);
        self.names.declared.iter().chain(&self.goal.quantified).chain(indices).chain(&self.open).cloned().collect()
    }

    /// The fact with the index of each enclosing union in place of its chosen variable.
    pub fn at_indices(&self, fact: Fact) -> Result<Fact, Refusal> {
        let renamed = |fact: Fact, (chosen, index): &(Variable, Variable)| {
            fact.instantiate(&Substitution::single(chosen, &index.into()))
        };
        self.indices.iter().try_fold(fact, renamed)
    }

    /// `None` for a citation that is no rule of the table. `priors` gives those that a rule may try if it is told none.
    pub fn application<'c>(&self, cited: &'c Cited, priors: impl FnOnce() -> Vec<Term>) -> Option<Application<'c>>
    where
        'a: 'c,
    {
        let Cited::Rule { rule, argument, label, .. } = cited else { return None };
        let arguments = match argument {
            None if rule.parameter == Parameter::OptionalPrior => priors(),
            _ => argument.iter().cloned().collect(),
        };
        Some(Application { rule, label, arguments, goal: self.body, named: self.variables(), event: None })
    }

    /// Gives values to the named quantifiers. The others stay as they are.
    pub fn instance(
        &mut self,
        prover: &mut Context,
        fact: &Fact,
        arguments: &[(String, Term)],
        place: &Place,
    ) -> Cite<Fact> {
        if arguments.is_empty() {
            return Ok(fact.clone());
        }
        match fact.statement().head() {
            Head::Op(Op::And) => {
                let parts = conjuncts(fact).into_iter().map(|part| self.instance(prover, &part, arguments, place));
                let parts = parts.collect::<Cite<Vec<_>>>()?;
                Fact::conjunction(&parts.iter().collect::<Vec<_>>()).map_err(refused(place))
            }
            Head::Op(Op::Implies) if *fact.right() != Term::falsehood() => {
                if let Some(inner) = prover.prove_quickly(fact.left()).and_then(|guard| fact.modus_ponens(&guard).ok())
                {
                    return self.instance(prover, &inner, arguments, place);
                }
                self.unmet.push((fact.left().clone(), place.clone()));
                let inner = Fact::assume(fact.left()).and_then(|guard| fact.modus_ponens(&guard));
                let inner = self.instance(prover, &inner.map_err(refused(place))?, arguments, place)?;
                inner.discharge(fact.left()).map_err(refused(place))
            }
            Head::Binder(binder @ (Binder::Forall | Binder::Almost), ..) => {
                self.quantified_instance(prover, fact, *binder, arguments, place)
            }
            _ => Ok(fact.clone()),
        }
    }

    fn quantified_instance(
        &mut self,
        prover: &mut Context,
        fact: &Fact,
        binder: Binder,
        arguments: &[(String, Term)],
        place: &Place,
    ) -> Cite<Fact> {
        let Some((x, _)) = fact.statement().open_fresh() else { return Ok(fact.clone()) };
        let argument = |label: &str| arguments.iter().find(|(name, _)| name == label).map(|(_, value)| value.clone());
        let is_pending = quantifiers(fact.statement()).iter().any(|(label, _)| argument(label).is_some());
        let variable = self.variables().into_iter().rfind(|it| it.name() == x.name() && it.sort() == x.sort());
        let defined = self.names.values.iter().rfind(|(name, value)| name == x.name() && value.sort() == x.sort());
        let namesake = variable.map(|variable| Term::from(&variable)).or(defined.map(|(_, value)| value.clone()));
        if !is_pending && (binder == Binder::Almost || namesake.is_none()) {
            return Ok(fact.clone());
        }
        let no_instance = |value: Term| Obstacle::NoInstance { binder, label: x.name().to_owned(), value }.at(place);
        if let Some(value) = argument(x.name()).or(namesake) {
            prover.introduce(&value);
            prover.cite(fact);
            let instance = prover.prove(&value.defined()).and_then(|_| instance_at(prover, fact, &value));
            return self.instance(prover, &instance.ok_or_else(|| no_instance(value))?, arguments, place);
        }
        // A guard on a variable that stays quantified is no condition of the citation.
        let unmet = self.unmet.len();
        let general = for_each_value(prover, fact, |inner, instance| self.instance(inner, instance, arguments, place));
        self.unmet.truncate(unmet);
        general.map_err(|stopped| stopped.unwrap_or_else(|| no_instance(Term::from(&x))))
    }
}

pub fn apply(prover: &mut Context, application: &Application, premises: Vec<Fact>, place: &Place) -> Cite<Vec<Fact>> {
    premises.iter().for_each(|fact| prover.cite(fact));
    apply_rule(prover, application, &premises)
        .map_err(|failure| Obstacle::Rule { rule: application.rule, failure, premises }.at(place))
}

/// A theorem's fact at its arguments. Its events name the theorem that was cited, not the lemma that made them.
pub fn theorem_instance(theorem: &Block, general: &Fact, substitution: &Substitution) -> Result<Fact, Refusal> {
    // The event of an axiom has no block, and keeps the axiom's name alone.
    let credit = |origin: &mut EventOrigin| origin.block = origin.block.as_ref().and(theorem.name.clone());
    general.credited(credit)?.instantiate(substitution)
}

/// All that a theorem assumes, even what its proof did not use, and then what else its instance rests on.
pub fn theorem_conditions(
    theorem: &Rc<Block>,
    assumptions: &[Term],
    substitution: &Substitution,
    instance: &Fact,
    place: &Place,
) -> Vec<Condition> {
    let condition = |general: Option<&Term>, instance: Term| Condition {
        theorem: theorem.clone(),
        general: general.cloned(),
        instance,
        place: place.clone(),
    };
    let stated =
        |general: &Term| condition(Some(general), substitution.apply(general).unwrap_or_else(|| general.clone()));
    let mut conditions: Vec<_> = assumptions.iter().map(stated).collect();
    for hypothesis in instance.hypotheses() {
        if conditions.iter().all(|known| known.instance != *hypothesis) {
            conditions.push(condition(None, hypothesis.clone()));
        }
    }
    conditions
}

/// That the index of a union is in its range. Every point is.
pub fn union_range(indices: &Indices, index: &Term) -> Option<Term> {
    match indices {
        Indices::Integers(first, Some(last)) => Some(index.among(first, last)),
        Indices::Integers(first, None) => Some(index.integer().and(index.at_least(first))),
        Indices::Points => None,
    }
}
