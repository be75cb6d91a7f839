//! Filing a new fact under its form, with what follows from it at once.

use crate::kernel::{Binder, Fact, Head, Op, Term};
use crate::prove::context::{Context, Known};
use crate::prove::refusal::Refusable;
use crate::prove::shape::{any_part, conjuncts, is_expectation, is_sum, weighted};
use crate::prove::tactics::algebra::inverse_attained;
use crate::prove::tactics::measure::{learn_at_listed_points, learn_law, use_laws_of};

/// Adds a hypothesis of the block.
pub fn add_hypothesis(context: &mut Context, fact: &Fact) {
    context.scope().known.given.push(fact.clone());
    context.learn(fact, false);
}

/// Adds a fact that the user cited.
pub fn cite(context: &mut Context, fact: &Fact) {
    let quantified = |known: &Known| known.universals.len() + known.almosts.len() + known.laws.len();
    let before = quantified(&context.scope().known);
    context.scope().known.given.push(fact.clone());
    context.learn(fact, true);
    let has_laws = use_laws_of(context, fact);
    // It may change what an expectation simplifies to.
    let scope = context.scope();
    if (has_laws || quantified(&scope.known) > before) && scope.updated_revision.is_some() {
        (scope.memo, scope.bounds, scope.rewrites) = Default::default();
        scope.pending = scope.known.comparisons.clone();
    }
}

pub fn learn(context: &mut Context, fact: &Fact, is_cited: bool) {
    for part in conjuncts(fact) {
        let statement = part.statement();
        if context.chain().any(|scope| scope.known.stated.contains_key(statement)) {
            continue;
        }
        context.work.spend(2 + statement.size() as usize / 8);
        context.scope().known.stated.insert(statement.clone(), part.clone());
        context.scope().revision += 1;
        file_by_form(context, &part, is_cited);
        context.note_given(&part);
        learn_domains(context, &part);
    }
}

fn file_by_form(context: &mut Context, fact: &Fact, is_cited: bool) {
    let scope = context.scope();
    let list = match fact.statement().head() {
        Head::Op(Op::AtMost | Op::Less | Op::Equal) => {
            scope.pending.push((fact.clone(), is_cited));
            return scope.known.comparisons.push((fact.clone(), is_cited));
        }
        Head::Op(Op::Or) => &mut scope.known.disjunctions,
        Head::Op(Op::Implies) => &mut scope.known.implications,
        Head::Op(Op::Integer) => &mut scope.known.integers,
        Head::Op(Op::Drawn | Op::Adapted) => &mut scope.known.samples,
        Head::Binder(Binder::Forall, ..) => &mut scope.known.universals,
        Head::Binder(Binder::Almost, ..) => &mut scope.known.almosts,
        Head::Binder(Binder::Law(_), ..) => &mut scope.known.laws,
        _ => return,
    };
    list.push(fact.clone());
    match fact.statement().as_binder() {
        Some((Binder::Law(_), _)) => learn_law(context, fact),
        Some((Binder::Almost, _)) => learn_at_listed_points(context, fact),
        _ => learn_hull(context, fact),
    }
}

/// A term that takes one of some literal values lies between the least and the greatest.
fn learn_hull(context: &mut Context, either: &Fact) {
    let cases = either.statement().under(Op::Or).unwrap_or_default();
    let values = cases.iter().map(|case| case.under(Op::Equal)?.last()?.as_number()).collect::<Option<Vec<_>>>();
    let (Some(values), Some([term, _])) = (values, cases.first().map(Term::arguments)) else { return };
    let (low, high) = (values.iter().min(), values.iter().max());
    for goal in
        low.map(|low| term.at_least((*low).clone())).into_iter().chain(high.map(|high| term.at_most((*high).clone())))
    {
        let branch = |case: &Term| {
            let case = Fact::assume(case).expected()?;
            [1, -1].into_iter().find_map(|sign| Fact::combine(&goal, &[weighted(sign.into(), &case)], &[]).attempted())
        };
        let fact =
            cases.iter().map(branch).collect::<Option<Vec<_>>>().and_then(|all| either.cases(&goal, &all).expected());
        fact.inspect(|fact| context.learn(fact, false));
    }
}

/// A true relation tells the signs of what it takes roots and logarithms of.
fn learn_domains(context: &mut Context, fact: &Fact) {
    let mut partial = Vec::new();
    for side in fact.statement().presupposed() {
        side.visit_needed(&mut |part| {
            // The means in a sum are defined at each index, which nothing else would tell.
            let is_plain = !part.is_total_step()
                && (part.as_binder().is_none() || is_sum(part) && any_part(part, &is_expectation));
            partial.extend(is_plain.then(|| part.clone()));
            true
        });
    }
    for term in partial {
        if let Some([_, inverse]) = term.under(Op::Kl)
            && let Some(attained) = inverse_attained(context, inverse)
        {
            context.learn(&attained, false);
        }
        let defined = Fact::defined(&term, &[fact]);
        if let Ok(domain) = defined.and_then(|defined| Fact::in_domain(&term)?.given(&[&defined])) {
            context.learn(&domain, false);
        }
    }
}
