//! Finding the best bound on a term, for `?`.

use super::round::{Computed, round_outward};
use crate::kernel::{Fact, Fraction, Term};
use crate::number::{Direction, Rational};
use crate::prove::context::{Context, MODERATE, THOROUGH};
use crate::prove::numeric::interval;
use crate::prove::shape::{Sides, conjuncts, leaves, negated, once, weighted};
use crate::prove::steps::{combine, instantiate_for};
use crate::prove::tactics::algebra::{Chain, SEARCH_ALLOWANCE, chained, learn_kl_inverses, walk};

/// The best literal bound on a term that the facts give. If a cited fact gives one, it is the best of those.
pub fn compute(
    context: &mut Context,
    term: &Term,
    is_lower: bool,
    is_strict: bool,
    places: Option<u32>,
    cited: &[Fact],
) -> Option<Computed> {
    let best = best_bound(context, term, is_lower);
    // A law or an observation may give the term a value, and so hide the bound that the user asked for.
    let asked = cited.iter().flat_map(conjuncts).filter(|fact| !fact.events().is_empty());
    let mut asked = asked.filter(|_| best.as_ref().is_none_or(|(_, is_cited)| !is_cited));
    let reached = asked.find_map(|fact| bound_through(context, term, is_lower, &fact));
    round_outward(context, &reached.or(best.map(|(fact, _)| fact))?, is_lower, is_strict, places)
}

/// A bound that starts with the fact, taken as it is written.
fn bound_through(context: &mut Context, term: &Term, is_lower: bool, fact: &Fact) -> Option<Fact> {
    let (value, (_, gap)) = (term.fraction()?, fact.statement().gap()?);
    let direction = if is_lower { -Rational::ONE } else { Rational::ONE };
    let weight = value.as_polynomial()?.terms().filter(|(monomial, _)| !monomial.is_one()).find_map(
        |(monomial, coefficient)| {
            let ratio = coefficient.checked_div(&gap.as_polynomial()?.coefficient(monomial))?;
            Some(-ratio * &direction).filter(Rational::is_positive)
        },
    )?;
    let (rest, _) = best_bound(context, &(term + (fact.right() - fact.left()) * (&weight * direction)), is_lower)?;
    let goal = if is_lower { rest.left().at_most(term) } else { term.at_most(rest.right()) };
    combine(context, &goal, &[once(&rest), weighted(weight, fact)])
}

/// `term = its simplified form`, and the ways to bound that.
pub fn bounding_chains(context: &mut Context, term: &Term, is_lower: bool) -> Option<(Fact, Vec<Chain>)> {
    instantiate_for(context, term, true);
    learn_kl_inverses(context, &term.at_most(0));
    context.defined_at(term, THOROUGH)?;
    let simple = context.simplify(term)?;
    let value = simple.right().fraction()?;
    let residual = if is_lower { Fraction::clone(&value) } else { negated(&value) };
    let mut all: Vec<Chain> = Vec::new();
    for depth in [MODERATE.depth, THOROUGH.depth] {
        let (start, mut chains) =
            (Chain { residual: residual.clone(), summands: Vec::new(), is_cited: false }, Vec::new());
        let mut visit = |chain: &Chain| {
            chains.push(chain.clone());
            false
        };
        context.stage(SEARCH_ALLOWANCE, |context| walk(context, &start, depth, &mut Vec::new(), &mut visit));
        let is_exhausted = chains
            .iter()
            .all(|chain| chain.summands.len() < depth as usize || context.is_in_cells(&chain.residual.to_term()));
        chains.retain(|new| !all.iter().any(|old| old.is_cited == new.is_cited && old.residual == new.residual));
        all.extend(chains);
        if is_exhausted {
            break;
        }
    }
    Some((simple, all))
}

/// The bound with the best enclosure, and whether it uses a cited fact.
fn best_bound(context: &mut Context, term: &Term, is_lower: bool) -> Option<(Fact, bool)> {
    let (simple, chains) = bounding_chains(context, term, is_lower)?;
    let mut best: Option<((bool, Rational, bool), Chain)> = None;
    for chain in chains {
        if !chain.is_cited && best.as_ref().is_some_and(|(score, _)| score.0) {
            continue;
        }
        let end = chain.residual.to_term();
        let Some(low) = interval(context, &end, 128).and_then(|range| range.lower()) else { continue };
        // Rounding errors must not decide between equal bounds: one with no variables rounds best.
        let low = low.round_to_places(low.places_for_significant(15), Direction::Down)?;
        let score = (chain.is_cited, low, leaves(&end).is_empty());
        best = best.filter(|(old, _)| *old >= score).or(Some((score, chain)));
    }
    let (_, chain) = best?;
    Some((chained(context, &simple, &chain, is_lower)?, chain.is_cited))
}
