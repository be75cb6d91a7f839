//! Finding the best values for what a goal leaves to the checker. It only guesses: the goal is then proved at them.

use super::block::Run;
use super::cite::union_range;
use super::optimum::{Landscape, Line};
use super::pick::Pick;
use super::plan::Planned;
use super::scope::Scope;
use crate::elaborate::{Citation, Cited, Goal, Tuned};
use crate::kernel::{Encloser, Fact, Op, Term};
use crate::number::{Direction, FLOAT_BITS, Rational};
use crate::prove::{self, Context, leaves};

/// The most indices of a union that are compared.
const MAX_INDICES: i64 = 10_000;
/// How often each of several values is picked anew, given the others.
const SWEEPS: usize = 3;

/// What the citations would give, and what they ask of the tuned values.
#[derive(Default)]
struct Offer {
    statements: Vec<Term>,
    conditions: Vec<Term>,
}

/// A side of the goal that is to be made as tight as it can be.
struct Aim {
    term: Term,
    is_lower: bool,
    /// In the tuned values, if the search found one that serves them all.
    bound: Option<Term>,
    /// With a `?`, its number of places.
    places: Option<Option<u32>>,
}

struct Tuning<'a> {
    scope: Scope<'a>,
    offer: Offer,
    aims: Vec<Aim>,
    /// Each must be positive, or at least not negative.
    slacks: Vec<Term>,
    picks: Vec<Pick>,
    /// Which of the picks is being varied.
    current: usize,
}

impl Run<'_> {
    pub(super) fn best_values(&mut self, goal: &Goal, planned: &Planned) -> Vec<Pick> {
        if goal.tuned.is_empty() || self.scope().is_template() {
            return Vec::new();
        }
        let mut offer = Offer::default();
        goal.by.iter().for_each(|citation| self.gather(citation, planned, &mut offer));
        offer.conditions.retain(|condition| goal.tuned.iter().any(|tuned| condition.mentions(&tuned.variable)));
        let (scope, mut prover) = (self.scope(), self.scope().prover());
        prover.cells = goal.tuned.iter().map(|tuned| Term::from(&tuned.variable)).collect();
        let is_range = |condition: &&Term| leaves(condition).iter().all(|leaf| leaf.as_variable().is_some());
        offer.conditions.iter().filter(is_range).filter_map(|it| Fact::assume(it).ok()).for_each(|it| prover.add(&it));
        let lines: Vec<Line> = goal.tuned.iter().map(|tuned| line(&mut prover, tuned)).collect();
        let slacks = offer.conditions.iter().filter_map(|condition| slack(&mut prover, condition)).collect();
        let at = |share: f64| {
            goal.tuned
                .iter()
                .zip(&lines)
                .map(move |(it, line)| Pick { variable: it.variable.clone(), value: line.at_share(share) })
        };
        let probes = [0.45, 0.5, 0.55, 0.0, 1.0].map(|share| values(&at(share).collect::<Vec<_>>()));
        offer.cite_to(&mut prover, &[]);
        let aims =
            goal.statement.outer_conjuncts().iter().filter_map(|part| aim(&mut prover, goal, part, &probes)).collect();
        let mut tuning = Tuning { scope, offer, aims, slacks, picks: at(0.5).collect(), current: 0 };
        for (current, line) in
            lines.iter().enumerate().cycle().take(if lines.len() == 1 { 1 } else { SWEEPS * lines.len() })
        {
            tuning.current = current;
            tuning.picks[current].value = line.best(&mut tuning);
        }
        tuning.picks
    }

    fn gather(&mut self, citation: &Citation, planned: &Planned, offer: &mut Offer) {
        match &citation.cited {
            Cited::Fact { target, .. } => {
                offer.statements.extend(self.result_of(target).map(|it| it.statement().clone()))
            }
            Cited::Theorem { theorem, substitution } => {
                let checked = self.checker.block(theorem);
                offer
                    .statements
                    .extend(checked.result.as_ref().and_then(|result| substitution.apply(result.statement())));
                offer.conditions.extend(checked.hypotheses.iter().filter_map(|it| substitution.apply(it)));
            }
            Cited::Union { chosen, index, indices, item } => {
                self.gather(item, planned, offer);
                offer.conditions.extend(union_range(indices, &index.into()).iter().flat_map(Term::conjuncts).cloned());
                offer
                    .statements
                    .iter_mut()
                    .chain(&mut offer.conditions)
                    .for_each(|it| *it = it.at(index, &chosen.into()));
            }
            _ => {
                citation.premise().inspect(|premise| self.gather(premise, planned, offer));
                let derived = planned.derivation(citation).into_iter().flat_map(|derivation| &derivation.facts);
                offer.statements.extend(derived.map(|fact| fact.statement().clone()));
            }
        }
    }
}

impl Offer {
    fn cite_to(&self, prover: &mut Context, values: &[(Term, Term)]) {
        self.statements.iter().filter_map(|it| Fact::assume(&it.replace(values)).ok()).for_each(|it| prover.cite(&it));
    }
}

fn values(picks: &[Pick]) -> Vec<(Term, Term)> {
    picks.iter().map(|pick| (Term::from(&pick.variable), pick.value.clone().into())).collect()
}

fn line(prover: &mut Context, tuned: &Tuned) -> Line {
    let mut end =
        |is_lower| Some(prove::compute(prover, &Term::from(&tuned.variable), is_lower, false, Some(30), &[])?.value);
    let (low, high) = (end(true), end(false));
    if !tuned.is_index {
        return Line::Reals(low.map(|low| low.to_f64()), high.map(|high| high.to_f64()));
    }
    let first = low.and_then(|low| low.ceil().to_i64()).unwrap_or(1);
    let most = first.saturating_add(MAX_INDICES - 1);
    Line::Integers(first, high.and_then(|high| high.floor().to_i64()).unwrap_or(most).clamp(first, most))
}

/// By how much a comparison holds, if the tuned values settle that.
fn slack(prover: &mut Context, condition: &Term) -> Option<Term> {
    let (Op::AtMost | Op::Less, [small, large]) = condition.as_op()? else { return None };
    let mut value = |side: &Term| prove::in_arrays(prover, side, &[]).or_else(|| prove::simplest_form(prover, side));
    Some(value(large)? - value(small)?).filter(|slack| prover.is_in_cells(slack))
}

fn aim(prover: &mut Context, goal: &Goal, comparison: &Term, probes: &[Vec<(Term, Term)>]) -> Option<Aim> {
    let (Op::AtMost | Op::Less, [small, large]) = comparison.as_op()? else { return None };
    let mut is_number = |side: &Term| prove::simplest_form(prover, side).is_some_and(|it| !it.has_variables());
    let (term, is_lower, places) = match goal.asked_in(comparison) {
        Some((unknown, term, is_lower)) => (term.clone(), is_lower, Some(unknown.places)),
        None if is_number(small) => (large.clone(), true, None),
        None if is_number(large) => (small.clone(), false, None),
        None => (small - large, false, None),
    };
    let bound = prove::row_bound(prover, &term, is_lower, probes).map(|found| found.end).filter(Term::has_variables);
    prover.work.renew();
    Some(Aim { term, is_lower, bound, places })
}

impl Tuning<'_> {
    fn with(&self, value: &Rational) -> Vec<(Term, Term)> {
        let mut values = values(&self.picks);
        values[self.current].1 = value.clone().into();
        values
    }

    /// The bound on a side, with the sign that makes less better.
    fn worth(&self, aim: &Aim, values: &[(Term, Term)]) -> Option<f64> {
        let range = match &aim.bound {
            Some(bound) => Encloser::new(FLOAT_BITS).enclose(&bound.replace(values))?,
            None => {
                let mut prover = self.scope.prover();
                self.offer.cite_to(&mut prover, values);
                prove::compute(&mut prover, &aim.term, aim.is_lower, false, None, &[])?.unrounded
            }
        };
        Some(if aim.is_lower { -range.lower_f64() } else { range.upper_f64() }).filter(|worth| worth.is_finite())
    }

    /// Those that the current value may change.
    fn aims(&self) -> impl Iterator<Item = &Aim> {
        let (variable, has_bound) =
            (&self.picks[self.current].variable, self.aims.iter().any(|aim| aim.bound.is_some()));
        self.aims.iter().filter(move |aim| aim.bound.as_ref().map_or(!has_bound, |bound| bound.mentions(variable)))
    }
}

impl Landscape for Tuning<'_> {
    fn height(&mut self, value: &Rational) -> Option<f64> {
        let values = self.with(value);
        self.aims().map(|aim| self.worth(aim, &values)).sum()
    }

    fn slack(&mut self, value: &Rational) -> Option<f64> {
        let (values, variable) = (self.with(value), &self.picks[self.current].variable);
        let (mut least_of_ranges, mut least) = (f64::INFINITY, f64::INFINITY);
        for slack in self.slacks.iter().filter(|slack| slack.mentions(variable)) {
            let least = if slack.has_entries() { &mut least } else { &mut least_of_ranges };
            *least = least.min(Encloser::new(FLOAT_BITS).enclose(&slack.replace(&values))?.lower_f64());
        }
        // The room in a range that is met would hide how far the data are from their limit.
        Some(if least_of_ranges < 0.0 || least == f64::INFINITY { least_of_ranges } else { least })
    }

    fn looks_alike(&mut self, a: &Rational, b: &Rational) -> bool {
        let shown = |aim: &Aim, value: &Rational| {
            let worth = Rational::from_f64(self.worth(aim, &self.with(value))?)?;
            worth.round_to_places(prove::last_place(&worth, aim.places?), Direction::Up)
        };
        self.aims().all(|aim| shown(aim, a).is_some_and(|shown_a| Some(shown_a) == shown(aim, b)))
    }
}
