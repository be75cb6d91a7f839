//! Working once for all the rows of a table: bounds and conditions in terms of a row's cells.

use super::Prover;
use super::glue::{Sides, conjuncts, once};
use super::shape::{leaves, linear_in, negated, order, sorted};
use crate::kernel::{Encloser, Fact, Op, Polynomial, Term};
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

    /// The least of the bounds that are each the best on one of the probes, which give values to the cells.
    pub fn row_bound(&mut self, term: &Term, is_lower: bool, probes: &[Vec<(Term, Term)>]) -> Option<RowBound> {
        let (simple, mut chains) = self.chains(term, is_lower)?;
        chains.retain(|chain| self.is_in_cells(&chain.residual.to_term()));
        let (cited, plain): (Vec<_>, Vec<_>) = chains.into_iter().partition(|chain| chain.is_cited);
        let winners = |chains: &[super::bound::Chain]| {
            let best_on = |probe: &Vec<(Term, Term)>| {
                let mut encloser = Encloser::new(64);
                let scores = chains.iter().enumerate().filter_map(|(position, chain)| {
                    let low = encloser.enclose(&chain.residual.to_term().replace(probe))?.lower_f64();
                    low.is_finite().then_some((position, low))
                });
                // Rounding errors must not decide between equal bounds.
                scores.reduce(|old, new| if new.1 > old.1 + 1e-13 * old.1.abs() { new } else { old })
            };
            sorted(probes.iter().filter_map(best_on).map(|(position, _)| position).collect())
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
        let mut others = self.gather(|scope| &scope.known.integers);
        others.extend(self.gather(|scope| &scope.known.disjunctions));
        for fact in others.iter().filter(|fact| is_news(fact)) {
            let values = leaves(fact.statement()).into_iter().filter_map(|leaf| Some((self.simplest(&leaf)?, leaf)));
            let values: Vec<_> = values.map(|(value, leaf)| (leaf, value)).collect();
            conditions.push(fact.statement().without_origins().replace(&values));
        }
        conditions.retain(|condition| condition.has_variables() && self.is_in_cells(condition));
        sorted(conditions)
    }
}
