//! `jensen`: Jensen's inequality, from a fact that says that a function is convex or concave.

use super::rule::{Application, Failure, Method, Outcome, Parameter, Rule, discharge_all, merge, require};
use crate::kernel::{Convex, Fact, Op, Sort, Term, Value, Variable};
use crate::prove::context::Context;
use crate::prove::shape::{
    atoms, contains, distinct, guarded, have_same_frame, is_application, leaves, linear_in, subterms,
};
use crate::prove::steps::specialize;
use crate::prove::tactics::measure::readings;

pub const JENSEN: Rule = Rule {
    name: "jensen",
    parameter: Parameter::Draw,
    usage: "`jensen(fact, h ~ Q)` or `jensen(fact, z in S)`",
    premise: "forall a, b, t in [0, 1]: f(t * a + (1 - t) * b) <= t * f(a) + (1 - t) * f(b), with an average of f in the goal",
    help: |_| {
        Some("what f is applied to must lie in its range almost everywhere, and that and its value must be integrable")
    },
    method: Method::OnQuantifier(|context, application, premise| {
        let chord = Chord::of(premise.statement())?;
        Some(jensen(context, application, premise, &chord))
    }),
};

/// A statement that compares a function between two points with its chord.
struct Chord {
    /// The quantified variables, outermost first.
    quantified: Vec<Variable>,
    /// The function at the first point.
    function: Convex,
    second_point: Vec<Variable>,
    share: Variable,
}

impl Chord {
    /// The share is the variable at whose values 1 and 0 the two sides agree, and speak of one point only.
    fn of(statement: &Term) -> Option<Chord> {
        let (mut quantified, mut guards, mut body) = (Vec::new(), Vec::new(), statement.clone());
        loop {
            if let Some((guard, conclusion)) = guarded(&body) {
                guards.extend(guard.conjuncts().into_iter().cloned());
                body = conclusion.clone();
            } else if let Some((variable, inner)) = body.open_fresh().filter(|_| body.operands().is_empty()) {
                quantified.push(variable);
                body = inner;
            } else {
                break;
            }
        }
        let [low, high] = body.under(Op::AtMost)? else { return None };
        quantified.iter().find_map(|share| {
            let at = |side: &Term, end: i64| side.at(share, &end.into()).normal();
            let [first, second] = [1, 0].map(|end| at(low, end));
            let point = |value: &Term| {
                quantified.iter().filter(|variable| value.mentions(variable)).cloned().collect::<Vec<_>>()
            };
            let (variables, second_point) = (point(&first), point(&second));
            let is_chord = first == at(high, 1)
                && second == at(high, 0)
                && variables.len() == second_point.len()
                && variables.iter().all(|variable| !second_point.contains(variable))
                && 2 * variables.len() + 1 == quantified.len();
            let is_about_first = |guard: &&Term| {
                !point(guard).is_empty() && point(guard).iter().all(|variable| variables.contains(variable))
            };
            let region = Term::op(Op::And, guards.iter().filter(is_about_first).cloned().collect());
            let is_concave = low.fraction().is_some_and(|value| linear_in(value.numerator(), &share.into()).is_some());
            let function = Convex { value: if is_concave { -&first } else { first }, region, variables };
            is_chord.then(|| Chord { quantified: quantified.clone(), function, second_point, share: share.clone() })
        })
    }

    /// The kernel's statement of convexity, from the premise.
    fn convexity(&self, context: &mut Context, premise: &Fact) -> Result<Fact, Failure> {
        let order = [&self.function.variables[..], &self.second_point, std::slice::from_ref(&self.share)].concat();
        let goal = order.iter().fold(self.function.statement()?, |goal, variable| goal.open(&variable.into()));
        let (given, conclusion) = guarded(&goal).ok_or(Failure::Shape)?;
        let proof = context.supposing(&[&Fact::assume(given)?], |inner| {
            let (mut instance, mut guards) = (premise.clone(), Vec::new());
            for variable in &self.quantified {
                while let Some((guard, _)) = guarded(instance.statement()) {
                    guards.push(guard.clone());
                    instance = instance.modus_ponens(&Fact::assume(guard)?)?;
                }
                instance = specialize(inner, &instance, &variable.into()).ok_or(Failure::Shape)?;
            }
            inner.learn(&guards.iter().try_rfold(instance, |fact, guard| fact.discharge(guard))?, true);
            require(inner, conclusion)
        })?;
        Ok(order.iter().try_rfold(proof.discharge(given)?, |fact, variable| fact.generalize(variable))?)
    }
}

/// For each average over the distribution, in the goal or a fact, that has a value of the function in it.
fn jensen(context: &mut Context, application: &Application, premise: &Fact, chord: &Chord) -> Outcome {
    let distribution = application.arguments.first().ok_or(Failure::Shape)?;
    let x = Variable::new(application.label, distribution.sort().draw().ok_or(Failure::Shape)?);
    let frame = Term::from(0).expectation(&x, distribution);
    let stated = context.gather(|scope| &scope.known.comparisons);
    let statements = [application.goal].into_iter().chain(stated.iter().map(|(fact, _)| fact.statement()));
    let bodies = distinct(
        statements.flat_map(leaves).filter(|leaf| have_same_frame(leaf, &frame)).map(|mean| mean.open(&Term::from(&x))),
    );
    let function = &chord.function;
    let value = Value { parameters: function.variables.clone(), body: function.value.clone() };
    let occurs = |values: &Vec<Term>, body: &Term| {
        let atoms = (values.len() == value.parameters.len())
            .then(|| value.apply(values).fraction())
            .flatten()
            .map(|at| atoms(at.numerator()));
        atoms.is_some_and(|atoms| atoms.iter().all(|atom| contains(&body.normal(), atom)))
    };
    let mut arguments = Vec::new();
    for body in &bodies {
        let mut candidates = readings(body, &x, &bodies);
        candidates.extend(subterms(body, is_application).iter().map(|call| call.arguments().to_vec()));
        candidates.extend(candidates.clone().into_iter().map(|values| values.into_iter().rev().collect()));
        candidates.retain(|values| values.iter().all(|value| *value.sort() == Sort::Number) && occurs(values, body));
        arguments.extend(candidates);
    }
    if arguments.is_empty() {
        return Err(Failure::Shape);
    }
    let convexity = chord.convexity(context, premise)?;
    let mut at = |values: &Vec<Term>| {
        Ok(vec![discharge_all(context, &Fact::jensen(&frame, &x, function, values, None)?, &[&convexity])?])
    };
    merge(distinct(arguments).iter().map(&mut at).collect::<Vec<_>>())
}
