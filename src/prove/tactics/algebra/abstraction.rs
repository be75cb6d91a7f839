//! Proving a goal with its averages and sums as plain unknowns. Multiplied out, they can hide a simple inequality.

use super::ends::numeric_end;
use crate::kernel::{Fact, Op, Sort, Substitution, Term, Variable};
use crate::prove::context::{Context, Limits};
use crate::prove::refusal::Refusable;
use crate::prove::shape::{Sides, contains, distinct, is_leaf, leaves, refs};
use crate::prove::steps::{antisymmetry, same_value, simplest_form};

/// The most averages and sums that are replaced.
const MAX_UNKNOWNS: usize = 12;

fn binders_of(statement: &Term) -> Vec<Term> {
    leaves(statement).into_iter().filter(|leaf| leaf.as_binder().is_some()).collect()
}

/// From the comparisons, as they were written, that share an average or a sum with the goal, or with each other.
pub fn by_abstraction(context: &mut Context, goal: &Term, limits: Limits) -> Option<Fact> {
    let mut others: Vec<Fact> =
        context.gather(|scope| &scope.known.comparisons).into_iter().map(|(fact, _)| fact).collect();
    others.retain(|fact| fact.left() != fact.right());
    let (mut hidden, mut facts) = (binders_of(goal), Vec::new());
    while let Some(position) = others.iter().position(|fact| hidden.iter().any(|term| contains(fact.statement(), term)))
    {
        let fact = others.remove(position);
        hidden = distinct(hidden.into_iter().chain(binders_of(fact.statement())));
        facts.push(fact);
        if hidden.len() > MAX_UNKNOWNS {
            return None;
        }
    }
    let values = hidden.iter().map(|term| simplest_form(context, term)).collect::<Option<Vec<_>>>()?;
    if facts.is_empty() || values.iter().all(is_leaf) {
        return None;
    }
    for (position, term) in hidden.iter().enumerate() {
        facts.extend([true, false].into_iter().filter_map(|is_lower| numeric_end(context, term, is_lower)));
        let twin = values[..position].iter().position(|value| *value == values[position]);
        facts.extend(twin.and_then(|twin| same_value(context, term, &hidden[twin])));
    }
    with_unknowns(context, goal, &hidden, facts, |context, given, goal| {
        context.supposing(given, |inner| inner.establish(goal, limits))
    })
}

/// From the cited comparisons and the ranges of the leaves alone, with every leaf a variable. The search for real
/// inequalities is at its best with nothing else in view.
pub fn in_isolation(context: &mut Context, goal: &Term, limits: Limits) -> Option<Fact> {
    let mut known = context.gather(|scope| &scope.known.comparisons);
    known.retain(|(fact, is_cited)| fact.left() != fact.right() && (*is_cited || !fact.is_equation()));
    known.retain(|(fact, _)| *fact.left().sort() == Sort::Number);
    let cited = known.iter().filter(|(_, is_cited)| *is_cited).map(|(fact, _)| fact.statement());
    let all = distinct([goal].into_iter().chain(cited).flat_map(leaves));
    let hidden: Vec<Term> = all.iter().filter(|leaf| leaf.as_variable().is_none()).cloned().collect();
    let is_number = |leaf: &Term| *leaf.sort() == Sort::Number && !leaf.runs_over_array();
    if hidden.is_empty() || all.len() > MAX_UNKNOWNS || !all.iter().all(is_number) {
        return None;
    }
    let mut facts: Vec<Fact> = known.into_iter().map(|(fact, _)| fact).collect();
    facts.retain(|fact| leaves(fact.statement()).iter().all(|leaf| all.contains(leaf)));
    facts.extend(all.iter().filter_map(|leaf| context.stated(&leaf.integer())));
    for (term, is_lower) in hidden.iter().flat_map(|term| [(term, true), (term, false)]) {
        facts.extend(numeric_end(context, term, is_lower));
    }
    with_unknowns(context, goal, &hidden, facts, |context, given, goal| {
        context.apart(|apart| apart.supposing(given, |inner| inner.establish(goal, limits)))
    })
}

/// Has `search` prove the goal from the facts, with a new variable for each hidden term, and puts the terms back.
fn with_unknowns(
    context: &mut Context,
    goal: &Term,
    hidden: &[Term],
    mut facts: Vec<Fact>,
    search: impl FnOnce(&mut Context, &[&Fact], &Term) -> Option<Fact>,
) -> Option<Fact> {
    let unknowns: Vec<Variable> = hidden.iter().map(|_| Variable::new("u", Sort::Number)).collect();
    let renaming: Vec<(Term, Term)> = hidden.iter().cloned().zip(unknowns.iter().map(Term::from)).collect();
    let given = facts.iter().map(|fact| Fact::assume(&fact.statement().replace(&renaming)).expected());
    let given = given.collect::<Option<Vec<_>>>()?;
    // A box in these unknowns would mean nothing to the user.
    let resisted = context.resisted.take();
    let general = search(context, &refs(&given), &goal.replace(&renaming));
    context.resisted = resisted;
    let values = unknowns.into_iter().zip(hidden.iter().map(|term| term.clone().into())).collect();
    let instance = general?.instantiate(&Substitution { spaces: Vec::new(), values }).expected()?;
    facts.extend(hidden.iter().map(|term| context.defined(term)).collect::<Option<Vec<_>>>()?);
    instance.given(&refs(&facts)).expected()
}

/// An equation between numbers, as two inequalities that may each need other facts or cases.
pub fn by_both_inequalities(context: &mut Context, goal: &Term, limits: Limits) -> Option<Fact> {
    let [a, b] = goal.under(Op::Equal)? else { return None };
    if a == b || *a.sort() != Sort::Number || binders_of(goal).is_empty() {
        return None;
    }
    let (below, above) = (context.establish(&a.at_most(b), limits)?, context.establish(&b.at_most(a), limits)?);
    antisymmetry(context, &below, &above)
}
