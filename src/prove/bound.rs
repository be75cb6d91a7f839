//! Finding a bound rather than checking one: for `?`, for `show`, and for the range of an integrand.

use super::eliminate::Step;
use super::glue::{Sides, once};
use super::shape::{leaves, negated, sorted};
use super::{Prover, QUICK, THOROUGH};
use crate::kernel::{Event, Fact, Fraction, Summand, Term};
use crate::number::{Direction, Interval, MAX_PRECISION, Rational};

/// The significant digits of a bare `?`.
pub const DEFAULT_DIGITS: u32 = 6;
const SEARCH_ALLOWANCE: u64 = 200_000;
const MAX_CANDIDATES: usize = 60;

/// A bound that was found, rounded outward.
pub struct Computed {
    pub fact: Fact,
    pub value: Rational,
    pub places: i64,
    /// Holds the bound before rounding.
    pub unrounded: Interval,
}

/// `value >= residual`, by the summands.
#[derive(Clone)]
pub(super) struct Chain {
    pub residual: Fraction,
    summands: Vec<Summand>,
    pub is_cited: bool,
}

impl Chain {
    pub fn events(&self) -> Vec<&Event> {
        let facts = self.summands.iter().flat_map(|summand| &summand.gaps);
        sorted(facts.flat_map(|(fact, _)| fact.events()).collect())
    }
}

impl Prover {
    /// Visits what a value is at least, by up to `depth` steps, until `visit` says that it has seen enough.
    fn walk(&mut self, chain: &Chain, depth: u32, seen: &mut Vec<Term>, visit: &mut dyn FnMut(&Chain) -> bool) -> bool {
        let term = chain.residual.to_term();
        if seen.contains(&term) {
            return false;
        }
        seen.push(term);
        if visit(chain) || seen.len() >= MAX_CANDIDATES || !self.work.has_more() {
            return true;
        }
        let is_final = !self.cells.is_empty() && self.is_in_cells(&chain.residual.to_term());
        let Some(depth) = depth.checked_sub(1).filter(|_| !is_final) else { return false };
        for is_derived in [false, true] {
            let mut steps = self.steps(&chain.residual, is_derived, QUICK);
            steps.sort_by_key(|step| !step.bound.is_cited);
            for step in steps {
                let Some(summand) = self.summand(&step, false) else { continue };
                let summands = chain.summands.iter().cloned().chain([summand]).collect();
                let next = Chain { residual: step.residual, summands, is_cited: chain.is_cited || step.bound.is_cited };
                if self.walk(&next, depth, seen, visit) {
                    return true;
                }
            }
        }
        false
    }

    /// `end <= term` or `term <= end`, for an end that is wanted.
    pub(super) fn extreme(&mut self, term: &Term, is_lower: bool, is_wanted: &dyn Fn(&Term) -> bool) -> Option<Fact> {
        let simple = self.simplify(term)?;
        let oriented = |value: &Fraction| if is_lower { value.clone() } else { negated(value) };
        let start = Chain { residual: oriented(&*simple.right().fraction()?), summands: Vec::new(), is_cited: false };
        let mut found = None;
        for depth in 1..=QUICK + 2 {
            let mut visit = |chain: &Chain| {
                found = Some(chain.clone()).filter(|chain| is_wanted(&chain.residual.to_term()));
                found.is_some()
            };
            let mut seen = Vec::new();
            if self.stage(SEARCH_ALLOWANCE / 10, |prover| prover.walk(&start, depth, &mut seen, &mut visit))
                || seen.len() == 1
            {
                break;
            }
        }
        self.chained(&simple, &found?, is_lower)
    }

    pub(super) fn chained(&mut self, simple: &Fact, chain: &Chain, is_lower: bool) -> Option<Fact> {
        let end = if is_lower { chain.residual.to_term() } else { negated(&chain.residual).to_term() };
        let with_end = |term: &Term| if is_lower { end.at_most(term) } else { term.at_most(&end) };
        self.combine(&with_end(simple.right()), &chain.summands)?.rewrite(&[simple], &with_end(simple.left())).ok()
    }

    /// The best literal bound on a term that the facts give. If a cited fact gives one, it is the best of those.
    pub fn compute(
        &mut self,
        term: &Term,
        is_lower: bool,
        is_strict: bool,
        places: Option<u32>,
        cited: &[Fact],
    ) -> Option<Computed> {
        let own = self.best_bound(term, is_lower);
        // A law or an observation may give the term a value, and so hide the bound that the user asked for.
        let asked = cited.iter().flat_map(super::glue::conjuncts).filter(|fact| !fact.events().is_empty());
        let mut asked = asked.filter(|_| own.as_ref().is_none_or(|(_, is_cited)| !is_cited));
        let reached = asked.find_map(|fact| self.bound_through(term, is_lower, &fact));
        self.round_outward(&reached.or(own.map(|(fact, _)| fact))?, is_lower, is_strict, places)
    }

    /// A bound that starts with the fact, taken as it is written.
    fn bound_through(&mut self, term: &Term, is_lower: bool, fact: &Fact) -> Option<Fact> {
        let (value, (_, gap)) = (term.fraction()?, fact.statement().gap()?);
        let direction = if is_lower { -Rational::ONE } else { Rational::ONE };
        let weight =
            value.as_polynomial()?.terms().filter(|(monomial, _)| !monomial.is_one()).find_map(|(monomial, own)| {
                let ratio = own.checked_div(&gap.as_polynomial()?.coefficient(monomial))?;
                Some(-ratio * &direction).filter(Rational::is_positive)
            })?;
        let (rest, _) = self.best_bound(&(term + (fact.right() - fact.left()) * (&weight * direction)), is_lower)?;
        let goal = if is_lower { rest.left().at_most(term) } else { term.at_most(rest.right()) };
        self.combine(&goal, &[once(&rest), super::glue::weighted(weight, fact)])
    }

    /// `term = its simplified form`, and the ways to bound that.
    pub(super) fn chains(&mut self, term: &Term, is_lower: bool) -> Option<(Fact, Vec<Chain>)> {
        self.instantiate_for(term, true);
        self.learn_kl_inverses(&term.at_most(0));
        self.defined_at(term, THOROUGH)?;
        let simple = self.simplify(term)?;
        let value = simple.right().fraction()?;
        let residual = if is_lower { Fraction::clone(&value) } else { negated(&value) };
        let mut all: Vec<Chain> = Vec::new();
        for depth in [3, THOROUGH] {
            let (start, mut chains) =
                (Chain { residual: residual.clone(), summands: Vec::new(), is_cited: false }, Vec::new());
            let mut visit = |chain: &Chain| {
                chains.push(chain.clone());
                false
            };
            self.stage(SEARCH_ALLOWANCE, |prover| prover.walk(&start, depth, &mut Vec::new(), &mut visit));
            let is_exhausted = chains
                .iter()
                .all(|chain| chain.summands.len() < depth as usize || self.is_in_cells(&chain.residual.to_term()));
            chains.retain(|new| !all.iter().any(|old| old.is_cited == new.is_cited && old.residual == new.residual));
            all.extend(chains);
            if is_exhausted {
                break;
            }
        }
        Some((simple, all))
    }

    /// The bound with the best enclosure, and whether it uses a cited fact.
    fn best_bound(&mut self, term: &Term, is_lower: bool) -> Option<(Fact, bool)> {
        let (simple, chains) = self.chains(term, is_lower)?;
        let mut best: Option<((bool, Rational, bool), Chain)> = None;
        for chain in chains {
            if !chain.is_cited && best.as_ref().is_some_and(|(score, _)| score.0) {
                continue;
            }
            let end = chain.residual.to_term();
            let Some(low) = self.interval(&end, 128).and_then(|range| range.lower()) else { continue };
            // Rounding errors must not decide between equal bounds: one with no variables rounds best.
            let low = low.round_to_places(low.places_for_significant(15), Direction::Down)?;
            let score = (chain.is_cited, low, leaves(&end).is_empty());
            best = best.filter(|(old, _)| *old >= score).or(Some((score, chain)));
        }
        let (_, chain) = best?;
        Some((self.chained(&simple, &chain, is_lower)?, chain.is_cited))
    }

    fn round_outward(
        &mut self,
        reached: &Fact,
        is_lower: bool,
        is_strict: bool,
        places: Option<u32>,
    ) -> Option<Computed> {
        let (term, end) = if is_lower { (reached.right(), reached.left()) } else { (reached.left(), reached.right()) };
        let direction = if is_lower { Direction::Down } else { Direction::Up };
        let round = |value: &Rational| {
            let places = places.map_or_else(|| value.places_for_significant(DEFAULT_DIGITS), i64::from);
            Some((value.round_to_places(places, direction)?, places))
        };
        let ends =
            |range: &Interval| if is_lower { (range.lower(), range.upper()) } else { (range.upper(), range.lower()) };
        let is_settled = |range: &Interval| {
            let (outer, inner) = ends(range);
            outer.and_then(|outer| round(&outer)) == inner.and_then(|inner| round(&inner))
        };
        let unrounded = self.refine(end, places.unwrap_or(0).saturating_mul(4).saturating_add(128), &is_settled)?;
        let (outer, inner) = ends(&unrounded);
        let (mut value, places) = round(&end.as_number().cloned().or(outer)?)?;
        let relation = super::shape::order(is_strict);
        let with = |term: &Term, value: &Rational| match is_lower {
            true => Term::from(value.clone()).with(relation, term),
            false => term.with(relation, value.clone()),
        };
        // An end that is a decimal, met exactly, looks one unit worse to interval arithmetic.
        let unit = Rational::from_decimal("1", -places)? * Rational::from(if is_lower { -1 } else { 1 });
        let tighter = (end.as_number().is_none() && inner.is_some()).then(|| &value - &unit);
        let mut reach = None;
        for candidate in tighter.into_iter().chain([value.clone(), &value + &unit]) {
            let goal = with(end, &candidate);
            let is_tie = candidate != value;
            reach = self
                .enclosed(&goal, unrounded.precision())
                .or_else(|| self.establish(&goal, if is_tie { QUICK } else { THOROUGH }));
            if reach.is_some() {
                value = candidate;
                break;
            }
        }
        let fact = self.combine(&with(term, &value), &[once(reached), once(&reach?)])?;
        Some(Computed { fact, value, places, unrounded })
    }

    /// An enclosure, at a precision that rises until it is good enough or stops helping.
    fn refine(&mut self, term: &Term, start: u32, is_enough: &dyn Fn(&Interval) -> bool) -> Option<Interval> {
        let (mut best, mut precision) = (None, start.min(MAX_PRECISION));
        let is_closed = leaves(term).iter().all(|leaf| !leaf.has_variables());
        loop {
            let range = self.interval(term, precision);
            let is_done = range.as_ref().map_or(best.is_some(), is_enough);
            best = range.or(best);
            if is_done || !is_closed || precision >= MAX_PRECISION || !self.work.has_more() {
                return best;
            }
            precision = (precision * 4).min(MAX_PRECISION);
        }
    }

    /// What is left of a comparison once the cited bounds are used, as far as they go.
    pub fn left_to_prove(&mut self, goal: &Term) -> Option<Term> {
        let (relation, mut gap) = self.simplified_statement(goal)?.gap()?;
        let mut used = Vec::new();
        let is_fresh = |step: &Step, used: &[_]| step.bound.is_cited && !used.contains(&step.bound.gap);
        while let Some(step) = self.steps(&gap, false, QUICK).into_iter().find(|step| is_fresh(step, &used)) {
            used.push(step.bound.gap.clone());
            gap = step.residual;
        }
        (!used.is_empty()).then_some(())?;
        // Factors of known sign only hide the point.
        if let Some((scale, factors)) = self.factorize(&gap).filter(|_| gap.as_constant().is_none()) {
            gap = Fraction::from(scale.checked_div(&scale.abs())?);
            for (factor, power) in factors {
                let factor = Fraction::from(factor);
                let unit = self.sign(&factor, true, QUICK).map(|sign| sign.unit().into());
                gap = gap.times(&unit.unwrap_or(factor).pow(power)?)?;
            }
        }
        let side = |sign: Rational| {
            let terms = gap.numerator().terms().map(|(monomial, value)| (monomial.clone(), value * &sign));
            gap.with_numerator(terms.filter(|(_, value)| value.is_positive()).collect()).to_term()
        };
        Some(side(-Rational::ONE).with(relation, side(Rational::ONE)))
    }

    pub fn simplest(&mut self, term: &Term) -> Option<Term> {
        Some(self.simplify(term)?.right().clone())
    }

    /// `term = literal`, or `low <= term and term <= high` with literals of so many significant digits.
    pub fn show(&mut self, term: &Term, digits: u32) -> Option<Fact> {
        self.defined_at(term, THOROUGH)?;
        let simple = self.simplify(term)?;
        if simple.right().as_number().is_some() {
            return Some(simple);
        }
        let round = |value: Option<Rational>, direction| {
            value.and_then(|value| value.round_to_places(value.places_for_significant(digits), direction))
        };
        let is_tight = |range: &Interval| round(range.lower(), Direction::Up) >= round(range.upper(), Direction::Up);
        let is_numeric = leaves(term).iter().all(|leaf| !leaf.has_variables());
        let shown = if is_numeric { term } else { simple.right() };
        let range = self.refine(shown, 64 + 4 * digits, &is_tight)?;
        let low = shown.at_least(round(range.lower(), Direction::Down)?);
        let high = shown.at_most(round(range.upper(), Direction::Up)?);
        let mut ends = Vec::new();
        for goal in [low, high] {
            let fact = self.enclosed(&goal, range.precision())?;
            let target = goal.map_arguments(|side, _| if side == shown { term.clone() } else { side.clone() });
            ends.push(fact.rewrite(&[&simple], &target).ok()?);
        }
        Fact::conjunction(&super::glue::refs(&ends)).ok()
    }
}
