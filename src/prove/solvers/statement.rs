//! Proving a statement by its form.

use crate::kernel::{Binder, Fact, Head, Op, Sort, Term};
use crate::prove::context::{Context, Limits, THOROUGH};
use crate::prove::numeric::by_enclosure;
use crate::prove::refusal::Refusable;
use crate::prove::shape::{Sides, has_inverse, is_expectation, leaves, negated, order, refs};
use crate::prove::steps::{antisymmetry, drawing, instantiate_for, restate, same_value, try_combine};
use crate::prove::strategy::{GAP, GAP_BEFORE_CALCULUS, LAST_RESORT, WITH_MORE_FACTS};
use crate::prove::table::first_success;
use crate::prove::tactics::GapGoal;
use crate::prove::tactics::logic::{
    by_stated_cases, contradiction, disjunction, in_each_case, is_whole_number, next_split, prove_almost,
    prove_implication, prove_universal,
};
use crate::prove::tactics::measure::restated_law;
use crate::prove::tactics::sums::at_each_index;

/// The most splits on one path.
const MAX_SPLITS: usize = 8;

pub fn establish(context: &mut Context, goal: &Term, limits: Limits) -> Option<Fact> {
    if let Some(fact) = context.stated(goal) {
        return Some(fact);
    }
    context.work.spend(2)?;
    if limits.reaches(THOROUGH)
        && let Some(fact) = by_stated_cases(context, goal)
    {
        return Some(fact);
    }
    let is_compound = matches!(goal.head(), Head::Op(Op::And | Op::Implies) | Head::Binder(Binder::Forall, ..));
    let proof = context.nested(|context| by_form(context, goal, limits));
    if proof.is_some() || is_compound {
        return proof;
    }
    if let Some(falsehood) = context.stated(&Term::falsehood()) {
        return falsehood.cases(goal, &[]).expected();
    }
    limits.reaches(THOROUGH).then(|| context.nested(|context| by_cases(context, goal, limits, &mut Vec::new())))?
}

pub fn by_form(context: &mut Context, goal: &Term, limits: Limits) -> Option<Fact> {
    match (goal.head(), goal.arguments()) {
        (Head::Op(Op::And), parts) => {
            let parts = parts.iter().map(|part| establish(context, part, limits)).collect::<Option<Vec<_>>>()?;
            Fact::conjunction(&refs(&parts)).expected()
        }
        (Head::Op(Op::Or), []) => contradiction(context),
        (Head::Op(Op::Or), cases) => disjunction(context, goal, cases, limits),
        (Head::Op(Op::Implies), _) => prove_implication(context, goal, limits),
        (Head::Binder(Binder::Forall, ..), _) => prove_universal(context, goal, limits),
        (Head::Binder(Binder::Almost, ..), _) => prove_almost(context, goal, limits),
        (Head::Op(Op::Integer), [term]) => is_whole_number(context, term),
        (Head::Op(op @ (Op::Drawn | Op::Adapted)), [sample, wanted]) => {
            let drawn = drawing(context, sample, *op)?;
            drawn.then(&same_value(context, drawn.right(), wanted)?)
        }
        (Head::Op(Op::Equal), [a, b]) if a == b => context.defined_at(a, limits),
        (Head::Op(Op::Equal), [a, b]) if *a.sort() != Sort::Number => same_value(context, a, b),
        (Head::Op(Op::AtMost | Op::Less | Op::Equal), _) => prove_comparison(context, goal, limits),
        _ => {
            context.update_bounds();
            context.stated(goal).or_else(|| restated_law(context, goal))
        }
    }
}

fn prove_comparison(context: &mut Context, goal: &Term, limits: Limits) -> Option<Fact> {
    let Some((relation, [a, b])) = goal.as_op() else { return None };
    if let (Some(_), Some(_)) = (a.as_number(), b.as_number()) {
        return Fact::combine(goal, &[], &[]).attempted();
    }
    if limits.reaches(THOROUGH) {
        instantiate_for(context, goal, false);
    }
    // The range of an average takes a search of its own, and the simplified goal will get its turn.
    let has_average = leaves(goal).iter().any(is_expectation);
    if !has_average && let Some(fact) = by_enclosure(context, goal, false) {
        return Some(fact);
    }
    context.defined_at(a, limits)?;
    context.defined_at(b, limits)?;
    let simplified = context.simplify(a).zip(context.simplify(b));
    let by_algebra = simplified.and_then(|(left, right)| {
        let simple = left.right().with(relation, right.right());
        let fact = simplified_comparison(context, &simple, limits)?;
        fact.rewrite(&[&left], &a.with(relation, right.right())).expected()?.rewrite(&[&right], goal).expected()
    });
    by_algebra
        .or_else(|| (limits.reaches(THOROUGH) || leaves(goal).is_empty()).then(|| by_enclosure(context, goal, true))?)
}

/// With more facts, or else in each of some cases. `used` holds the disjunctions that were split on the way here.
fn by_cases(context: &mut Context, goal: &Term, limits: Limits, used: &mut Vec<Term>) -> Option<Fact> {
    if let Some(fact) = first_success(context, WITH_MORE_FACTS, goal, limits) {
        return Some(fact);
    }
    context.work.spend(10)?;
    let Some(either) = (used.len() < MAX_SPLITS).then(|| next_split(context, goal, used)).flatten() else {
        return first_success(context, LAST_RESORT, goal, limits);
    };
    used.push(either.statement().clone());
    let fact = in_each_case(context, &either, goal, &mut |inner| {
        by_form(inner, goal, limits).or_else(|| by_cases(inner, goal, limits, used))
    });
    used.pop();
    fact
}

fn simplified_comparison(context: &mut Context, goal: &Term, limits: Limits) -> Option<Fact> {
    let ((relation, gap), [a, b]) = (goal.gap()?, goal.arguments()) else { return None };
    if gap.as_constant().is_some() {
        return try_combine(context, goal, &[]);
    }
    if limits.reaches(THOROUGH)
        && let Some(fact) = at_each_index(context, goal)
    {
        return Some(fact);
    }
    let are_variables = |leaves: &[Term]| leaves.iter().all(|leaf| leaf.as_variable().is_some());
    let is_in_variables = !has_inverse(goal)
        && are_variables(&leaves(goal))
        && context.bounds().iter().all(|bound| !bound.is_cited || are_variables(&bound.leaves));
    let is_for_calculus = is_in_variables && relation != Op::Equal && limits.reaches(THOROUGH);
    let rows = if is_for_calculus { GAP_BEFORE_CALCULUS } else { GAP };
    let mut one_way = |low: &Term, high: &Term, gap, is_strict| {
        let fact = first_success(context, rows, &GapGoal { gap, is_strict }, limits)?;
        restate(context, &fact, &low.with(order(is_strict), high))
    };
    match relation {
        Op::Equal => {
            let (below, above) = (one_way(a, b, gap.clone(), false)?, one_way(b, a, negated(&gap), false)?);
            antisymmetry(context, &below, &above)
        }
        _ => one_way(a, b, gap, relation == Op::Less),
    }
}
