//! Bounds on the chance of an event, from the averages and the other chances that the facts bound.

use super::compare::compare_means;
use crate::kernel::{Fact, Op, Term};
use crate::prove::context::Context;
use crate::prove::shape::{
    Sides, contains, distinct, have_same_frame, in_frame, is_expectation, is_indicator, leaves, solutions,
};

/// The most known averages that one chance is compared with.
const MAX_KNOWN: usize = 4;

fn is_chance(term: &Term) -> bool {
    is_expectation(term) && term.arguments().last().is_some_and(is_indicator)
}

/// The other averages over the same distribution that a fact speaks of, the cited ones first. With each, whether it
/// stands on the lower side.
fn known_beside(context: &Context, chance: &Term) -> Vec<(Term, bool)> {
    let mut facts = context.gather(|scope| &scope.known.comparisons);
    facts.retain(|(fact, _)| fact.left() != fact.right());
    facts.sort_by_key(|(_, is_cited)| !is_cited);
    let sides = facts.iter().flat_map(|(fact, _)| [(fact.left(), true), (fact.right(), false)]);
    let known = sides.flat_map(|(side, is_low)| leaves(side).into_iter().map(move |leaf| (leaf, is_low)));
    distinct(known.filter(|(leaf, _)| have_same_frame(leaf, chance) && leaf != chance))
}

/// Markov's inequality: a chance is at most a known average, over the value of its integrand at the event's edge.
pub fn markov_instances(context: &mut Context, goal: &Term) -> Vec<Fact> {
    let mut found = Vec::new();
    for chance in leaves(goal).iter().filter(|leaf| is_chance(leaf)) {
        let Some((x, event)) = chance.open_fresh() else { continue };
        let Some((Op::IfLess | Op::IfAtMost, [low, high])) = event.as_op() else { continue };
        let edges = solutions(&(high - low), &x);
        let in_goal = leaves(goal).into_iter().filter(|leaf| have_same_frame(leaf, chance));
        let moments = distinct(in_goal.chain(known_beside(context, chance).into_iter().map(|(mean, _)| mean)));
        for moment in moments.iter().filter(|mean| !is_chance(mean) && !contains(&event, mean)).take(MAX_KNOWN) {
            let integrand = moment.open(&Term::from(&x));
            let values = edges.iter().map(|edge| integrand.replace(std::slice::from_ref(edge)));
            let free = |value: Term| [value.normal(), value].into_iter().rfind(|value| !value.mentions(&x));
            found.extend(values.filter_map(free).find_map(|value| {
                compare_means(context, chance, &in_frame(chance, &x, &(&integrand / value))?, Op::AtMost)
            }));
        }
    }
    found
}

/// The union bound: an event, or its complement, lies within those whose chances the facts bound from above.
pub fn union_instances(context: &mut Context, goal: &Term) -> Vec<Fact> {
    let mut found = Vec::new();
    for chance in leaves(goal).iter().filter(|leaf| is_chance(leaf)) {
        let Some((x, event)) = chance.open_fresh() else { continue };
        let others = known_beside(context, chance).into_iter().filter(|(mean, _)| is_chance(mean)).take(MAX_KNOWN);
        let rare: Vec<Term> = others
            .map(|(other, is_low)| (other.open(&Term::from(&x)), is_low))
            .map(|(other, is_low)| if is_low { other } else { Term::from(1) - other })
            .collect();
        let Some(total) = in_frame(chance, &x, &Term::join(Op::Add, rare.clone())).filter(|_| !rare.is_empty()) else {
            continue;
        };
        found.extend(
            [event.clone(), Term::from(1) - event]
                .iter()
                .find_map(|failure| compare_means(context, &in_frame(chance, &x, failure)?, &total, Op::AtMost)),
        );
    }
    found
}
