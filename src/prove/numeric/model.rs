//! Models: points that satisfy the known bounds. A sub-goal that fails at one is not worth a search.

use std::rc::Rc;

use super::dice::Dice;
use super::estimate::{Estimate, FloatProgram};
use super::sampler::{MAX_LEAVES, Sampler};
use crate::kernel::Term;
use crate::prove::context::{Context, KnownBound, Point, Reach};
use crate::prove::shape::{atoms, leaves, sorted};

const POINTS: usize = 24;

const ATTEMPTS: usize = 72;

/// The leaves that bounds link to these, and those bounds, with the leaves' own lemmas.
pub fn connected(context: &mut Context, start: &[Term], reach: Reach) -> (Vec<Term>, Vec<Rc<KnownBound>>) {
    let (mut unused, mut linked, mut found) = (context.bounds(), Vec::new(), Vec::new());
    let have_no_binder = |leaves: &[Term]| leaves.iter().all(|leaf| leaf.as_binder().is_none());
    if reach != Reach::All && have_no_binder(start) {
        unused.retain(|bound| have_no_binder(&bound.leaves));
    }
    if reach == Reach::NearAndPlain {
        unused.retain(|bound| !bound.is_cited || atoms(&bound.gap).iter().all(|atom| bound.leaves.contains(atom)));
    }
    let mut pending = start.to_vec();
    while let Some(leaf) = pending.pop() {
        if !found.contains(&leaf) {
            let mut more: Vec<_> = unused.extract_if(.., |bound| bound.leaves.contains(&leaf)).collect();
            more.extend(context.lemmas(&leaf));
            pending.extend(more.iter().flat_map(|bound| bound.leaves.iter().cloned()));
            linked.extend(more);
            found.push(leaf);
        }
    }
    context.work.spend(1 + linked.len() / 2 + found.len() * unused.len() / 16);
    (sorted(found), linked)
}

pub fn sampler_for(
    context: &mut Context,
    start: &[Term],
    reach: Reach,
) -> (Vec<Term>, impl FnOnce() -> Sampler + use<>) {
    let (mut found, bounds) = connected(context, start, reach);
    // A range mentions only what was declared before it.
    found.sort_by_key(|leaf| (leaf.as_variable().is_none(), leaf.as_variable().cloned()));
    let is_integer = |leaf: &Term| context.stated(&leaf.integer()).is_some();
    let typed: Vec<_> = found.iter().map(|leaf| (leaf.clone(), is_integer(leaf))).collect();
    found.extend(sorted(bounds.iter().map(|bound| bound.fact.statement().clone()).collect()));
    (found, move || Sampler::new(typed, &bounds))
}

/// In a proof by contradiction there are none. A quick search then goes by the bounds that were not cited.
pub fn models(context: &mut Context, start: &[Term], reach: Reach) -> Rc<Vec<Point>> {
    let all = drawn_models(context, start, reach);
    if all.is_empty() && reach == Reach::Near { drawn_models(context, start, Reach::NearAndPlain) } else { all }
}

fn drawn_models(context: &mut Context, start: &[Term], reach: Reach) -> Rc<Vec<Point>> {
    let (key, sampler) = sampler_for(context, start, reach);
    if let Some(known) = context.models.get(&key) {
        return known.clone();
    }
    let (sampler, mut dice, mut attempts) = (sampler(), Dice(1), 0);
    let draws = (0..ATTEMPTS).inspect(|_| attempts += 1).filter_map(|_| sampler.draw(&mut dice, 2.0));
    let points = Rc::new(draws.take(if start.is_empty() { 1 } else { POINTS }).collect::<Vec<_>>());
    context.work.spend(if sampler.leaves.len() <= MAX_LEAVES { attempts } else { 1 } * sampler.cost());
    context.models.insert(key, points.clone());
    points
}

/// The term at each model.
pub fn estimates(context: &mut Context, term: &Term, reach: Reach) -> Vec<Estimate> {
    let (points, formula) = (models(context, &leaves(term), reach), FloatProgram::of(term));
    context.work.spend(1 + points.len() * formula.cost() / 30);
    points.iter().map(|point| formula.at(point)).collect()
}

pub fn looks_zero_somewhere(context: &mut Context, term: &Term, reach: Reach) -> bool {
    estimates(context, term, reach).iter().any(|estimate| estimate.value == 0.0)
}

pub fn looks_negative_somewhere(context: &mut Context, term: &Term, reach: Reach) -> bool {
    estimates(context, term, reach).into_iter().any(Estimate::is_surely_negative)
}
