//! Finding bounds on a term by chaining the known ones.

use super::monotone::BOUND_SOURCES;
use super::replacement::{proved_summand, replacements};
use crate::kernel::{Event, Fact, Fraction, Summand, Term};
use crate::prove::context::{Context, DEEP, QUICK};
use crate::prove::refusal::Refusable;
use crate::prove::shape::{Sides, negated, sorted};
use crate::prove::steps::combine;

pub const SEARCH_ALLOWANCE: u64 = 200_000;

const MAX_CANDIDATES: usize = 60;

/// `value >= residual`, by the summands.
#[derive(Clone)]
pub struct Chain {
    pub residual: Fraction,
    pub summands: Vec<Summand>,
    pub is_cited: bool,
}

impl Chain {
    pub fn events(&self) -> Vec<&Event> {
        let facts = self.summands.iter().flat_map(|summand| &summand.gaps);
        sorted(facts.flat_map(|(fact, _)| fact.events()).collect())
    }
}

/// Visits what a value is at least, by up to `depth` steps, until `visit` says that it has seen enough.
pub fn walk(
    context: &mut Context,
    chain: &Chain,
    depth: u32,
    seen: &mut Vec<Term>,
    visit: &mut dyn FnMut(&Chain) -> bool,
) -> bool {
    let term = chain.residual.to_term();
    if seen.contains(&term) {
        return false;
    }
    seen.push(term);
    if visit(chain) || seen.len() >= MAX_CANDIDATES || !context.work.has_more() {
        return true;
    }
    let is_final = !context.cells.is_empty() && context.is_in_cells(&chain.residual.to_term());
    let Some(depth) = depth.checked_sub(1).filter(|_| !is_final) else { return false };
    for source in BOUND_SOURCES {
        let mut steps = replacements(context, &chain.residual, source, QUICK);
        steps.sort_by_key(|step| !step.bound.is_cited);
        for step in steps {
            let Some(summand) = proved_summand(context, &step, false) else { continue };
            let summands = chain.summands.iter().cloned().chain([summand]).collect();
            let next = Chain { residual: step.residual, summands, is_cited: chain.is_cited || step.bound.is_cited };
            if walk(context, &next, depth, seen, visit) {
                return true;
            }
        }
    }
    false
}

/// `end <= term` or `term <= end`, for an end that is wanted.
pub fn extreme(context: &mut Context, term: &Term, is_lower: bool, is_wanted: &dyn Fn(&Term) -> bool) -> Option<Fact> {
    let simple = context.simplify(term)?;
    let oriented = |value: &Fraction| if is_lower { value.clone() } else { negated(value) };
    let start = Chain { residual: oriented(&*simple.right().fraction()?), summands: Vec::new(), is_cited: false };
    let mut found = None;
    for depth in 1..=DEEP.depth {
        let mut visit = |chain: &Chain| {
            found = Some(chain.clone()).filter(|chain| is_wanted(&chain.residual.to_term()));
            found.is_some()
        };
        let mut seen = Vec::new();
        if context.stage(SEARCH_ALLOWANCE / 10, |context| walk(context, &start, depth, &mut seen, &mut visit))
            || seen.len() == 1
        {
            break;
        }
    }
    chained(context, &simple, &found?, is_lower)
}

pub fn chained(context: &mut Context, simple: &Fact, chain: &Chain, is_lower: bool) -> Option<Fact> {
    let end = if is_lower { chain.residual.to_term() } else { negated(&chain.residual).to_term() };
    let with_end = |term: &Term| if is_lower { end.at_most(term) } else { term.at_most(&end) };
    combine(context, &with_end(simple.right()), &chain.summands)?
        .rewrite(&[simple], &with_end(simple.left()))
        .expected()
}
