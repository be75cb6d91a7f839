//! Comparing sums term by term.

use crate::kernel::{Binder, Fact, Term, Variable};
use crate::prove::context::{Context, THOROUGH};
use crate::prove::refusal::Refusable;
use crate::prove::shape::{Sides, subterms};
use crate::prove::steps::{instantiate_for, meet_conditions, restate};

const TERMWISE_ALLOWANCE: u64 = 60_000;

/// What a search proves of an index of a sum or series, and the same for every index.
pub fn for_each_index(
    context: &mut Context,
    sum: &Term,
    k: &Variable,
    search: impl FnOnce(&mut Context) -> Option<Fact>,
) -> Option<(Fact, Fact)> {
    let range = sum.index_range(&k.into());
    let given = range.iter().map(|range| Fact::assume(range).expected()).collect::<Option<Vec<_>>>()?;
    let each = context.with_variable(k, &given, search)?;
    let guarded = range.map_or(Ok(each.clone()), |range| each.discharge(&range));
    Some((each, guarded.expected()?.generalize(k).expected()?))
}

/// Compares the sum with the sum of the other side of a comparison that `search` proves of its term.
pub fn termwise(
    context: &mut Context,
    sum: &Term,
    search: &dyn Fn(&mut Context, &Term) -> Option<Fact>,
) -> Option<Fact> {
    let (k, term) = sum.open_fresh()?;
    let (each, all) = for_each_index(context, sum, &k, |inner| {
        let each = search(inner, &term)?;
        if each.is_strict() { restate(inner, &each, &each.left().at_most(each.right())) } else { Some(each) }
    })?;
    let (binder, ends) = sum.as_binder()?;
    let [left, right] = [each.left(), each.right()].map(|side| Term::bind(binder, &k, ends.to_vec(), side));
    let rule = if binder == Binder::Sum { Fact::sum_compare } else { Fact::series_compare };
    meet_conditions(context, rule(&left, each.statement().as_op()?.0, &right), &[&all])
}

pub fn compare_sums(context: &mut Context, low: &Term, high: &Term) -> Option<Fact> {
    termwise(context, low, &|inner, term| {
        let k = Term::from(&inner.scope().variable.clone()?);
        inner.establish(&term.at_most(high.open(&k)), THOROUGH)
    })
}

/// Sums up what the quantified facts say of the terms of the goal's sums, as they are written.
pub fn learn_about_sums(context: &mut Context, goal: &Term) {
    let sums = subterms(goal, |part| matches!(part.as_binder(), Some((Binder::Sum | Binder::Series, _))));
    let mut found = Vec::new();
    for sum in &sums {
        for other in sums.iter().filter(|other| *other != sum && other.operands() == sum.operands()) {
            found.extend(context.stage(TERMWISE_ALLOWANCE, |context| compare_sums(context, sum, other)));
        }
        let is_cited = !context.gather(|scope| &scope.known.universals).is_empty();
        for is_lower in [false, true].into_iter().filter(|_| is_cited) {
            found.extend(context.stage(TERMWISE_ALLOWANCE, |context| {
                termwise(context, sum, &|inner, term| quantified_bound(inner, term, is_lower))
            }));
        }
    }
    found.iter().for_each(|fact| context.learn(fact, true));
}

/// A bound on a sum's term from an instance of a quantified fact, on it or on a part of it.
fn quantified_bound(context: &mut Context, term: &Term, is_lower: bool) -> Option<Fact> {
    let before = context.scope().known.comparisons.len();
    instantiate_for(context, term, false);
    let instances = context.scope().known.comparisons.split_at(before).1.to_vec();
    let is_about = |fact: &&Fact| if is_lower { fact.right() == term } else { fact.left() == term };
    if let Some(direct) = instances.iter().map(|(fact, _)| fact).find(is_about) {
        return Some(direct.clone());
    }
    instances.iter().flat_map(|(fact, _)| [(fact.left(), fact.right()), (fact.right(), fact.left())]).find_map(
        |(old, new)| {
            let end = Some(term.replace(&[(old.clone(), new.clone())]))
                .filter(|end| end != term && old.arguments().len() == 1)?;
            context.establish(&if is_lower { end.at_most(term) } else { term.at_most(end) }, THOROUGH)
        },
    )
}
