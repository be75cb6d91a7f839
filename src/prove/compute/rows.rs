//! Working once for all the rows of a table: bounds and conditions in terms of a row's cells.

use std::collections::BTreeMap;

use super::bound::bounding_chains;
use super::direct::direct_bound;
use crate::kernel::{Encloser, Event, Fact, Op, Polynomial, Term};
use crate::number::{FLOAT_BITS, Rational};
use crate::prove::context::Context;
use crate::prove::numeric::interval;
use crate::prove::refusal::Refusable;
use crate::prove::shape::{Sides, conjuncts, leaves, linear_in, negated, once, order, refs, sorted};
use crate::prove::steps::{property, simplest_form};
use crate::prove::tactics::algebra::{Chain, chained};

/// A bound whose only variables are cells.
pub struct RowBound {
    pub fact: Fact,
    pub end: Term,
    /// What holds without the cited facts, such as 1 for a risk.
    pub trivial: Option<Term>,
}

/// One cited bound as it is written, where that will do.
pub fn direct_row_bound(
    context: &Context,
    term: &Term,
    is_lower: bool,
    cited: &[Fact],
    probes: &[Vec<(Term, Term)>],
) -> Option<RowBound> {
    let (fact, mut sure) = direct_bound(context, term, is_lower, cited)?;
    let trivial = row_bound(&mut sure, term, is_lower, probes).map(|bound| bound.end);
    Some(RowBound { end: if is_lower { fact.left() } else { fact.right() }.clone(), fact, trivial })
}

/// The least of the bounds that are the best of their events on one of the probes, which give the cells values.
pub fn row_bound(context: &mut Context, term: &Term, is_lower: bool, probes: &[Vec<(Term, Term)>]) -> Option<RowBound> {
    let (simple, mut chains) = bounding_chains(context, term, is_lower)?;
    chains.retain(|chain| context.is_in_cells(&chain.residual.to_term()));
    let (cited, plain): (Vec<_>, Vec<_>) = chains.into_iter().partition(|chain| chain.is_cited);
    let winners = |chains: &[Chain]| {
        let events: Vec<_> = chains.iter().map(Chain::events).collect();
        let mut found = Vec::new();
        for probe in probes {
            let mut encloser = Encloser::new(FLOAT_BITS);
            let mut best = BTreeMap::new();
            for (position, chain) in chains.iter().enumerate() {
                let low = encloser.enclose(&chain.residual.to_term().replace(probe)).map(|range| range.lower_f64());
                let Some(low) = low.filter(|low| low.is_finite()) else { continue };
                let old = best.entry(&events[position]).or_insert((position, low));
                // Rounding errors must not decide between equal bounds.
                if low > old.1 + 1e-11 * old.1.abs() {
                    *old = (position, low);
                }
            }
            // A theorem that loses on every probe may win on another row. Part of a route to a bound does not.
            let is_part = |route: &[&Event]| {
                best.keys().any(|all| all.len() > route.len() && route.iter().all(|it| all.contains(it)))
            };
            let top = best.values().map(|(_, low)| *low).fold(f64::NEG_INFINITY, f64::max);
            found.extend(
                best.iter().filter(|(route, (_, low))| *low == top || !is_part(route)).map(|(_, entry)| entry.0),
            );
        }
        sorted(found)
    };
    let end_of = |fact: &Fact| if is_lower { fact.left().clone() } else { fact.right().clone() };
    let trivial = winners(&plain).first().map(|position| &plain[*position].residual);
    let trivial = trivial.map(|end| if is_lower { end.to_term() } else { negated(end).to_term() });
    let chains = if cited.is_empty() { plain } else { cited };
    let mut facts = winners(&chains).into_iter().map(|position| &chains[position]);
    let mut fact = chained(context, &simple, facts.next()?, is_lower)?;
    for chain in facts {
        let next = chained(context, &simple, chain, is_lower)?;
        let better = end_of(&fact).with(if is_lower { Op::Max } else { Op::Min }, end_of(&next));
        let goal = if is_lower { better.at_most(term) } else { term.at_most(&better) };
        let either = property(context, &better).pop()?;
        let branch = |(case, entry): (&Term, &Fact)| {
            entry.rewrite(&[&conjuncts(&Fact::assume(case).expected()?).pop()?], &goal).expected()
        };
        let branches = either.statement().arguments().iter().zip([&fact, &next]).map(branch);
        fact = either.cases(&goal, &branches.collect::<Option<Vec<_>>>()?).expected()?;
    }
    Some(RowBound { end: end_of(&fact), fact, trivial })
}

/// The goal, from a bound and the assumed comparison of its end with the goal's.
pub fn through_bound(goal: &Term, bound: &Fact, guard: &Term) -> Option<Fact> {
    let guard = Fact::assume(guard).expected()?;
    Fact::combine(goal, &[once(bound), once(&guard)], &[]).expected()
}

/// What the facts, apart from the readings alone, ask of the cells. A row that fails one may contradict them.
pub fn conditions_on_cells(context: &mut Context, readings: &[Term]) -> Vec<Term> {
    let is_news = |fact: &Fact| fact.hypotheses().iter().any(|hypothesis| !readings.contains(hypothesis));
    let bounds: Vec<_> = context.bounds().into_iter().filter(|bound| is_news(&bound.fact)).collect();
    let mut conditions: Vec<Term> = bounds.iter().map(|bound| bound.fact.statement().clone()).collect();
    for leaf in sorted(bounds.iter().flat_map(|bound| bound.leaves.clone()).collect()) {
        let lemmas = if context.is_in_cells(&leaf) { continue } else { context.lemmas(&leaf) };
        let line = |gap: &Polynomial| linear_in(gap, &leaf).map(|(slope, rest)| (slope.to_term(), rest.to_term()));
        let lines: Vec<_> = bounds.iter().chain(&lemmas).filter_map(|bound| Some((bound, line(&bound.gap)?))).collect();
        // With `a x + b >= 0` and `c x + d >= 0`, slopes of opposite signs leave room only if `a d - c b >= 0`.
        for (first, (a, b)) in &lines {
            for (second, (c, d)) in lines.iter().filter(|(_, (c, _))| c != a) {
                let is_opposed = |(a, c): (&Rational, &Rational)| a.is_positive() && c.is_negative();
                let room = Term::from(0).with(order(first.fact.is_strict() || second.fact.is_strict()), a * d - c * b);
                conditions.extend(match a.as_number().zip(c.as_number()) {
                    Some(slopes) => is_opposed(slopes).then_some(room),
                    None => Some(Term::op(Op::Or, vec![a.at_most(0), c.at_least(0), room])),
                });
            }
        }
    }
    for (fact, _) in context.gather(|scope| &scope.known.comparisons).iter().filter(|(fact, _)| is_news(fact)) {
        let [a, b] = [fact.left(), fact.right()].map(Term::without_origins);
        let (is_below, is_above) =
            (fact.is_equation() || context.is_in_cells(&a), fact.is_equation() || context.is_in_cells(&b));
        let (known, other) = if context.is_in_cells(&a) { (a, b) } else { (b, a) };
        let is_mixed = known.has_variables() && context.is_in_cells(&known) && !context.is_in_cells(&other);
        let Some(range) = is_mixed.then(|| interval(context, &other, FLOAT_BITS)).flatten() else { continue };
        conditions.extend(range.upper().filter(|_| is_below).map(|end| known.at_most(end)));
        conditions.extend(range.lower().filter(|_| is_above).map(|end| known.at_least(end)));
    }
    let mut others = context.gather(|scope| &scope.known.integers);
    others.extend(context.gather(|scope| &scope.known.disjunctions));
    for fact in others.iter().filter(|fact| is_news(fact)) {
        let values =
            leaves(fact.statement()).into_iter().filter_map(|leaf| Some((simplest_form(context, &leaf)?, leaf)));
        let values: Vec<_> = values.map(|(value, leaf)| (leaf, value)).collect();
        conditions.push(fact.statement().without_origins().replace(&values));
    }
    let read: Vec<Fact> = readings.iter().filter_map(|reading| Fact::assume(reading).expected()).collect();
    let is_true_of_all = |condition: &Term| Fact::enclose(condition, &refs(&read), FLOAT_BITS).is_ok();
    conditions
        .retain(|condition| condition.has_variables() && context.is_in_cells(condition) && !is_true_of_all(condition));
    sorted(conditions)
}
