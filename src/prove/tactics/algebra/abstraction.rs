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
    let unknowns: Vec<Variable> = hidden.iter().map(|_| Variable::new("u", Sort::Number)).collect();
    let renaming: Vec<(Term, Term)> = hidden.iter().cloned().zip(unknowns.iter().map(Term::from)).collect();
    let given = facts.iter().map(|fact| Fact::assume(&fact.statement().replace(&renaming)).expected());
    let given = given.collect::<Option<Vec<_>>>()?;
    // A box in these unknowns would mean nothing to the user.
    let resisted = context.resisted.take();
    let general = context.supposing(&refs(&given), |inner| inner.establish(&goal.replace(&renaming), limits));
    context.resisted = resisted;
    let values = unknowns.into_iter().zip(hidden.iter().map(|term| term.clone().into())).collect();
    let instance = general?.instantiate(&Substitution { spaces: Vec::new(), values }).expected()?;
    facts.extend(hidden.iter().filter_map(|term| context.defined(term)));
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
