//! Applying a rule under the quantifiers and guards of its premise.

use super::one_step::index_range;
use super::premise::instance_at;
use super::rule::{Application, Failure, Method, Outcome, merge};
use crate::kernel::{Binder, Fact, Term, Variable};
use crate::prove::context::Context;
use crate::prove::shape::{Sides, conjuncts, guarded};
use crate::prove::steps::{close_draw, detach, under_distribution};

/// What the rule gives for all the premises, or if it gives nothing, the most telling failure.
pub fn apply_rule(context: &mut Context, application: &Application, premises: &[Fact]) -> Outcome {
    merge(
        premises.iter().flat_map(conjuncts).map(|premise| apply_to(context, application, &premise)).collect::<Vec<_>>(),
    )
}

fn apply_to(context: &mut Context, application: &Application, premise: &Fact) -> Outcome {
    let statement = premise.statement();
    let is_quantified = matches!(statement.as_binder(), Some((Binder::Forall | Binder::Almost, _)));
    match application.rule.method {
        Method::Selects(is_wanted) => is_wanted(statement).then(|| vec![premise.clone()]).ok_or(Failure::Shape),
        Method::OnQuantifier(method) if is_quantified => {
            method(context, application, premise).unwrap_or_else(|| under_quantifier(context, application, premise))
        }
        Method::OnBodyOrIndex(_, method) if index_range(statement).is_some() => {
            let at_all_indices = method(context, application, premise);
            // Each event is paid for, so a rule that has made one looks for no other.
            match at_all_indices {
                Err(Failure::Shape) => under_quantifier(context, application, premise),
                outcome if application.rule.makes_event() => outcome,
                outcome => merge([outcome, under_quantifier(context, application, premise)]),
            }
        }
        _ if is_quantified => under_quantifier(context, application, premise),
        _ if guarded(statement).is_some() => under_guard(context, application, premise),
        Method::OnBody(method) | Method::OnBodyOrIndex(method, _) => method(context, application, premise),
        Method::OnQuantifier(_) => Err(Failure::Shape),
    }
}

fn under_guard(context: &mut Context, application: &Application, premise: &Fact) -> Outcome {
    if let Some(conclusion) = detach(context, premise) {
        context.learn(&conclusion, true);
        return apply_rule(context, application, &[conclusion]);
    }
    let guard = Fact::assume(premise.left())?;
    let conclusion = premise.modus_ponens(&guard)?;
    let results = context
        .supposing(&[&guard, &conclusion], |inner| apply_rule(inner, application, std::slice::from_ref(&conclusion)))?;
    Ok(results.iter().map(|fact| fact.discharge(guard.statement())).collect::<Result<_, _>>()?)
}

/// At the variable of the same name, or else for every value, or else at each point in scope.
fn under_quantifier(context: &mut Context, application: &Application, premise: &Fact) -> Outcome {
    let (x, _) = premise.statement().open_fresh().ok_or(Failure::Shape)?;
    let at = |context: &mut Context, value: &Term| {
        let instance = instance_at(context, premise, value).ok_or(Failure::Shape)?;
        context.learn(&instance, true);
        apply_rule(context, application, &[instance])
    };
    let is_namesake =
        |named: &&Variable| named.name() == x.name() && named.sort() == x.sort() && named.parameters().is_empty();
    if let Some(namesake) = application.named.iter().rfind(is_namesake)
        && let Ok(results) = at(context, &namesake.into())
    {
        return Ok(results);
    }
    let general = match premise.statement().operands().first() {
        Some(distribution) => {
            under_distribution(context, distribution, x.name()).ok_or(Failure::Shape).and_then(|under| {
                let results = context.within(under.scope, |inner| at(inner, &Term::from(&under.x)))?;
                results.iter().map(|fact| Ok(close_draw(context, under.scope, &under.x, fact)?)).collect()
            })
        }
        None => {
            let results = context.with_variable(&x, &[], |inner| at(inner, &Term::from(&x)));
            results.and_then(|results| results.iter().map(|fact| Ok(fact.generalize(&x)?)).collect())
        }
    };
    general.or_else(|failure| {
        let points = context.gather(|scope| &scope.points).into_iter().filter(|point| point.sort() == x.sort());
        merge([Err(failure)].into_iter().chain(points.map(|point| at(context, &point))).collect::<Vec<_>>())
    })
}
