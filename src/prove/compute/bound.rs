//! Finding the best bound on a term, for `?`.

use super::direct::direct_bound;
use super::round::{Computed, round_outward};
use crate::kernel::{Fact, Fraction, Term};
use crate::number::{Direction, FLOAT_BITS, Rational};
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
    if let Some((bound, mut sure)) = direct_bound(context, term, is_lower, cited)
        && let Some(computed) = round_outward(&mut sure, &bound, is_lower, is_strict, places)
    {
        return Some(computed);
    }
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
    let (cited, plain): (Vec<_>, Vec<_>) = chains.into_iter().partition(|chain| chain.is_cited);
    let chain = best_chain(context, cited).or_else(|| best_chain(context, plain))?;
    Some((chained(context, &simple, &chain, is_lower)?, chain.is_cited))
}

/// Hardware floats rule out most, and only the close ones are compared at length.
fn best_chain(context: &mut Context, chains: Vec<Chain>) -> Option<Chain> {
    let ends: Vec<Term> = chains.iter().map(|chain| chain.residual.to_term()).collect();
    let rough = |end: &Term| interval(context, end, FLOAT_BITS).map(|range| (range.lower_f64(), range.upper_f64()));
    let ranges: Vec<_> = ends.iter().map(rough).collect();
    let top = ranges.iter().flatten().map(|(low, _)| *low).fold(f64::NEG_INFINITY, f64::max);
    let mut close: Vec<_> = chains.into_iter().zip(ends).zip(ranges).collect();
    close.retain(|(_, range)| range.is_none_or(|(low, high)| high >= top && low > f64::NEG_INFINITY));
    if let [(_, Some(_))] = close[..] {
        return close.pop().map(|((chain, _), _)| chain);
    }
    let score = |((chain, end), _): ((Chain, Term), _)| {
        let low = interval(context, &end, 128)?.lower()?;
        // Rounding errors must not decide between equal bounds: one with no variables rounds best.
        let low = low.round_to_places(low.places_for_significant(15), Direction::Down)?;
        Some(((low, leaves(&end).is_empty()), chain))
    };
    close
        .into_iter()
        .filter_map(score)
        .reduce(|old, new| if old.0 >= new.0 { old } else { new })
        .map(|(_, chain)| chain)
}
