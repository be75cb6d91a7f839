//! The value of a bound, with each quantity in it at the worse end of what is known of it.

use std::collections::HashMap;

use super::links::{Links, is_measured};
use super::summands::summands;
use super::temperature::Temperature;
use crate::check::Scope;
use crate::kernel::{Encloser, Op, Term};
use crate::number::{Direction, Rational};
use crate::prove::{self, Context, leaves};

const PRECISION: u32 = 128;
/// The significant digits to which the end of a quantity's range is read.
const DIGITS: u32 = 24;
/// How many cited bounds may be tried for one drawing.
const MAX_TRIALS: u32 = 200;

#[derive(Clone)]
pub struct Estimate<'l> {
    links: &'l Links,
    /// The result that gives the term, unless that is the conclusion's own side.
    pub source: Option<&'l str>,
    pub term: Term,
    pub value: Rational,
    pub inputs: Vec<Input<'l>>,
}

#[derive(Clone)]
pub struct Input<'l> {
    pub quantity: Term,
    pub value: Rational,
    /// The cited bound that gives the value, if no hypothesis does.
    pub bound: Option<Estimate<'l>>,
}

/// The value of a term that has no variables.
pub fn evaluate(term: &Term) -> Option<Rational> {
    term.as_number().cloned().or_else(|| Encloser::new(PRECISION).enclose(term)?.lower())
}

impl<'l> Estimate<'l> {
    /// The value of a piece of the term, with some quantities or temperatures changed here and in the cited bounds.
    pub fn value_of(&self, piece: &Term, changes: &[(Term, Term)]) -> Option<Rational> {
        let pair = |input: &Input| {
            let value = match &input.bound {
                Some(bound) if !changes.is_empty() => bound.value_of(&bound.term, changes)?,
                _ => input.value.clone(),
            };
            Some((input.quantity.clone(), value.into()))
        };
        let values = self.inputs.iter().map(pair).collect::<Option<Vec<_>>>()?;
        evaluate(&self.links.as_given(&piece.replace(changes)).replace(&values))
    }

    pub fn is_cited(&self) -> bool {
        self.source.is_some() || self.inputs.iter().any(|input| input.bound.is_some())
    }

    pub fn bound_on(&self, quantity: &Term) -> Option<&Estimate<'l>> {
        self.inputs.iter().find(|input| input.quantity == *quantity)?.bound.as_ref()
    }

    /// This estimate, or the cited bound within it, whose term has the temperature.
    pub fn holder_of(&self, temperature: &Temperature) -> Option<&Estimate<'l>> {
        let mut bounds = self.inputs.iter().filter_map(|input| input.bound.as_ref());
        let inner = || bounds.find_map(|bound| bound.holder_of(temperature));
        self.term.mentions(&temperature.variable).then_some(self).or_else(inner)
    }

    pub fn temperature(&self, temperature: &Temperature) -> Option<f64> {
        Some(self.holder_of(temperature)?.value_of(&temperature.value, &[])?.to_f64())
    }
}

pub struct Estimator<'s, 'l> {
    scope: Scope<'s>,
    links: &'l Links,
    prover: Context,
    ends: HashMap<(Term, bool), Option<Rational>>,
    trials: u32,
}

impl<'s, 'l> Estimator<'s, 'l> {
    pub fn new(scope: Scope<'s>, links: &'l Links) -> Self {
        Estimator { scope, links, prover: scope.prover(), ends: HashMap::new(), trials: 0 }
    }

    /// The largest or least value of a term, taken as monotone in each quantity. The `spent` sources are not used.
    pub fn worst(&mut self, term: &Term, is_upper: bool, spent: &[usize]) -> Option<Estimate<'l>> {
        let (mut inputs, mut alternatives) = (Vec::new(), Vec::new());
        for quantity in leaves(&self.links.as_given(term)) {
            let mut ends = [is_upper, !is_upper].into_iter().filter_map(|end| self.input(&quantity, end, spent));
            inputs.push(ends.next()?);
            alternatives.push(ends.next());
        }
        let source = spent.last().and_then(|source| self.links.sources.get(*source)).map(String::as_str);
        let mut estimate = Estimate { links: self.links, source, term: term.clone(), value: Rational::ZERO, inputs };
        let mut worst = estimate.value_of(term, &[]);
        for (position, alternative) in alternatives.into_iter().enumerate() {
            let Some(alternative) = alternative else { continue };
            let former = std::mem::replace(&mut estimate.inputs[position], alternative);
            let is_worse = |new: &Rational| worst.as_ref().is_none_or(|old| is_beyond(new, old, is_upper));
            match estimate.value_of(term, &[]).filter(is_worse) {
                Some(value) => worst = Some(value),
                None => estimate.inputs[position] = former,
            }
        }
        Some(Estimate { value: worst?, ..estimate })
    }

    /// A gap such as `R(Q) - Rhat(Q)`, whose bound needs no value for what it subtracts.
    pub fn gap(&mut self, term: &Term, is_upper: bool) -> Option<Estimate<'l>> {
        let [quantity, subtracted] = term.under(Op::Subtract)? else { return None };
        let mut links = self.links.links.iter().filter(|link| link.is_upper == is_upper && link.quantity == *quantity);
        links.find_map(|link| {
            let mut rest = summands(&link.bound);
            rest.remove(rest.iter().position(|summand| summand == subtracted)?);
            self.worst(&Term::join(Op::Add, rest), is_upper, &[link.source])
        })
    }

    /// One end of a quantity. As in the checker, a cited bound comes before what the assumptions give.
    fn input(&mut self, quantity: &Term, is_upper: bool, spent: &[usize]) -> Option<Input<'l>> {
        let mut best: Option<Estimate> = None;
        let links = self.links.links.iter().filter(|link| link.is_upper == is_upper && !spent.contains(&link.source));
        let is_measured = is_measured(self.scope, quantity);
        for link in links.filter(|_| !is_measured) {
            if self.trials < MAX_TRIALS && (link.quantity == *quantity || link.quantity.normal() == quantity.normal()) {
                self.trials += 1;
                let found = self.worst(&link.bound, is_upper, &[spent, &[link.source]].concat());
                let is_better =
                    |new: &Estimate| best.as_ref().is_none_or(|old| is_beyond(&old.value, &new.value, is_upper));
                best = found.filter(is_better).or(best);
            }
        }
        let value = best.as_ref().map(|bound| bound.value.clone()).or_else(|| self.end(quantity, is_upper))?;
        Some(Input { quantity: quantity.clone(), value, bound: best })
    }

    /// What the hypotheses alone give.
    fn end(&mut self, quantity: &Term, is_upper: bool) -> Option<Rational> {
        let find = || {
            self.prover.work.renew();
            if let Some(value) = prove::simplest_form(&mut self.prover, quantity).as_ref().and_then(Term::as_number) {
                return Some(value.clone());
            }
            let range = prove::compute(&mut self.prover, quantity, !is_upper, false, None, &[])?.unrounded;
            let end = if is_upper { range.upper() } else { range.lower() }?;
            // A count over `n` must come back as that very fraction, since a binomial tail takes only whole counts.
            let unit = Rational::from_decimal("1", -end.places_for_significant(DIGITS))?;
            let near = end.round_to_places(end.places_for_significant(DIGITS), Direction::Down)?;
            Some(crate::prove::simplest_between(&(&near - &unit), &(&near + &unit)))
        };
        self.ends.entry((quantity.clone(), is_upper)).or_insert_with(find).clone()
    }
}

fn is_beyond(a: &Rational, b: &Rational, is_upper: bool) -> bool {
    if is_upper { a > b } else { a < b }
}
