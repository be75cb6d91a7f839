//! Working once for all the rows of a table: bounds and conditions in terms of a row's cells.

use std::collections::BTreeMap;

use super::Prover;
use super::bound::Chain;
use super::glue::{Sides, conjuncts, once, refs};
use super::shape::{leaves, linear_in, negated, order, sorted};
use crate::kernel::{Encloser, Event, Fact, Op, Polynomial, Term};
use crate::number::Rational;

/// A bound whose only variables are cells.
pub struct RowBound {
    pub fact: Fact,
    pub end: Term,
    /// What holds without the cited facts, such as 1 for a risk.
    pub trivial: Option<Term>,
}

impl Prover {
    /// Keeps these variables in the results, where other quantities could be solved for.
    pub fn keep(&mut self, cells: Vec<Term>) {
        self.cells = cells;
    }

    pub fn is_in_cells(&self, term: &Term) -> bool {
        term.variables().iter().all(|variable| self.cells.iter().any(|cell| cell.as_variable() == Some(variable)))
    }

    /// The least of the bounds that are the best of their events on one of the probes, which give the cells values.
    pub fn row_bound(&mut self, term: &Term, is_lower: bool, probes: &[Vec<(Term, Term)>]) -> Option<RowBound> {
        let (simple, mut chains) = self.chains(term, is_lower)?;
        chains.retain(|chain| self.is_in_cells(&chain.residual.to_term()));
        let (cited, plain): (Vec<_>, Vec<_>) = chains.into_iter().partition(|chain| chain.is_cited);
        let winners = |chains: &[Chain]| {
            let events: Vec<_> = chains.iter().map(Chain::events).collect();
            let mut found = Vec::new();
            for probe in probes {
                let mut encloser = Encloser::new(53);
                let mut best = BTreeMap::new();
                for (position, chain) in chains.iter().enumerate() {
                    let low = encloser.enclose(&chain.residual.to_term().replace(probe)).map(|own| own.lower_f64());
                    let Some(low) = low.filter(|low| low.is_finite()) else { continue };
                    let old = best.entry(&events[position]).or_insert((position, low));
                    // Rounding errors must not decide between equal bounds.
                    if low > old.1 + 1e-11 * old.1.abs() {
                        *old = (position, low);
                    }
                }
                // A theorem that loses on every probe may win on another row. Part of a route to a bound does not.
                let is_part = |own: &[&Event]| {
                    best.keys().any(|all| all.len() > own.len() && own.iter().all(|it| all.contains(it)))
                };
                let top = best.values().map(|(_, low)| *low).fold(f64::NEG_INFINITY, f64::max);
                found.extend(best.iter().filter(|(own, (_, low))| *low == top || !is_part(own)).map(|(_, own)| own.0));
            }
            sorted(found)
        };
        let end_of = |fact: &Fact| if is_lower { fact.left().clone() } else { fact.right().clone() };
        let trivial = winners(&plain).first().map(|position| &plain[*position].residual);
        let trivial = trivial.map(|end| if is_lower { end.to_term() } else { negated(end).to_term() });
        let chains = if cited.is_empty() { plain } else { cited };
        let mut facts = winners(&chains).into_iter().map(|position| &chains[position]);
        let mut fact = self.chained(&simple, facts.next()?, is_lower)?;
        for chain in facts {
            let next = self.chained(&simple, chain, is_lower)?;
            let better = end_of(&fact).with(if is_lower { Op::Max } else { Op::Min }, end_of(&next));
            let goal = if is_lower { better.at_most(term) } else { term.at_most(&better) };
            let either = self.property(&better).pop()?;
            let branch =
                |(case, own): (&Term, &Fact)| own.rewrite(&[&conjuncts(&Fact::assume(case).ok()?).pop()?], &goal).ok();
            let branches = either.statement().arguments().iter().zip([&fact, &next]).map(branch);
            fact = either.cases(&goal, &branches.collect::<Option<Vec<_>>>()?).ok()?;
        }
        Some(RowBound { end: end_of(&fact), fact, trivial })
    }

    /// The goal, from a bound and the assumed comparison of its end with the goal's.
    pub fn through(&mut self, goal: &Term, bound: &Fact, guard: &Term) -> Option<Fact> {
        let guard = Fact::assume(guard).ok()?;
        Fact::combine(goal, &[once(bound), once(&guard)], &[]).ok()
    }

    /// What the facts, apart from the readings alone, ask of the cells. A row that fails one may contradict them.
    pub fn conditions_on_cells(&mut self, readings: &[Term]) -> Vec<Term> {
        let is_news = |fact: &Fact| fact.hypotheses().iter().any(|own| !readings.contains(own));
        let bounds: Vec<_> = self.bounds().into_iter().filter(|bound| is_news(&bound.fact)).collect();
        let mut conditions: Vec<Term> = bounds.iter().map(|bound| bound.fact.statement().clone()).collect();
        for leaf in sorted(bounds.iter().flat_map(|bound| bound.leaves.clone()).collect()) {
            let lemmas = if self.is_in_cells(&leaf) { continue } else { self.lemmas(&leaf) };
            let line = |gap: &Polynomial| linear_in(gap, &leaf).map(|(slope, rest)| (slope.to_term(), rest.to_term()));
            let lines: Vec<_> = bounds.iter().chain(&lemmas).filter_map(|own| Some((own, line(&own.gap)?))).collect();
            // With `a x + b >= 0` and `c x + d >= 0`, slopes of opposite signs leave room only if `a d - c b >= 0`.
            for (first, (a, b)) in &lines {
                for (second, (c, d)) in lines.iter().filter(|(_, (c, _))| c != a) {
                    let is_opposed = |(a, c): (&Rational, &Rational)| a.is_positive() && c.is_negative();
                    let room =
                        Term::from(0).with(order(first.fact.is_strict() || second.fact.is_strict()), a * d - c * b);
                    conditions.extend(match a.as_number().zip(c.as_number()) {
                        Some(slopes) => is_opposed(slopes).then_some(room),
                        None => Some(Term::op(Op::Or, vec![a.at_most(0), c.at_least(0), room])),
                    });
                }
            }
        }
        for (fact, _) in self.gather(|scope| &scope.known.comparisons).iter().filter(|(fact, _)| is_news(fact)) {
            let [a, b] = [fact.left(), fact.right()].map(Term::without_origins);
            let (is_below, is_above) =
                (fact.is_equation() || self.is_in_cells(&a), fact.is_equation() || self.is_in_cells(&b));
            let (known, other) = if self.is_in_cells(&a) { (a, b) } else { (b, a) };
            let is_mixed = known.has_variables() && self.is_in_cells(&known) && !self.is_in_cells(&other);
            let Some(range) = is_mixed.then(|| self.interval(&other, 64)).flatten() else { continue };
            conditions.extend(range.upper().filter(|_| is_below).map(|end| known.at_most(end)));
            conditions.extend(range.lower().filter(|_| is_above).map(|end| known.at_least(end)));
        }
        let mut others = self.gather(|scope| &scope.known.integers);
        others.extend(self.gather(|scope| &scope.known.disjunctions));
        for fact in others.iter().filter(|fact| is_news(fact)) {
            let values = leaves(fact.statement()).into_iter().filter_map(|leaf| Some((self.simplest(&leaf)?, leaf)));
            let values: Vec<_> = values.map(|(value, leaf)| (leaf, value)).collect();
            conditions.push(fact.statement().without_origins().replace(&values));
        }
        let read: Vec<Fact> = readings.iter().filter_map(|reading| Fact::assume(reading).ok()).collect();
        let is_true_of_all = |condition: &Term| Fact::enclose(condition, &refs(&read), 64).is_ok();
        conditions.retain(|own| own.has_variables() && self.is_in_cells(own) && !is_true_of_all(own));
        sorted(conditions)
    }
}
