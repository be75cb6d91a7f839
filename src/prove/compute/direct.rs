//! The plain use of one cited bound: each quantity in it is observed, and is put in at its worst.
//!
//! It gives up wherever a search among all the facts might find better, so it only saves that search.

use super::ends::{Ends, at_ends, end_of, has_any, ordered};
use crate::kernel::{Fact, Op, Term};
use crate::number::FLOAT_BITS;
use crate::prove::context::Context;
use crate::prove::numeric::{by_enclosure, interval};
use crate::prove::refusal::Refusable;
use crate::prove::shape::{Sides, any_part, conjuncts, is_leaf, leaves, once, pairs, refs};
use crate::prove::steps::combine;

/// Two ends that differ by less than this part of their size are the same but for rounding.
const SAME_END: f64 = 1e-12;

struct Observed {
    /// The comparisons that rest on events, and those that do not.
    cited: Vec<Fact>,
    given: Vec<Fact>,
    equations: Vec<Fact>,
    parts: Vec<Term>,
    /// The parts that have been moved, each with whether down.
    moved: Vec<(Term, bool)>,
}

/// A bound whose end has only numbers and cells, and a context that knows all but the events.
pub fn direct_bound(context: &Context, term: &Term, is_lower: bool, cited: &[Fact]) -> Option<(Fact, Context)> {
    let cited: Vec<Fact> = cited.iter().filter(|fact| !fact.events().is_empty()).flat_map(conjuncts).collect();
    let has_counts = |fact: &Fact| {
        any_part(fact.statement(), &|it| {
            matches!(it.as_op(), Some((Op::BinomUpper | Op::BinomLower | Op::BinomCdf, _)))
        })
    };
    only_bound(&cited, term, is_lower).filter(|_| cited.iter().all(|fact| is_order(fact) && !has_counts(fact)))?;
    let mut sure = context.without_events();
    sure.cells.clone_from(&context.cells);
    let mut given: Vec<Fact> = sure.gather(|scope| &scope.known.given).iter().flat_map(conjuncts).collect();
    given.retain(|fact| is_order(fact) || fact.is_equation() && fact.left() != fact.right());
    let mut observed = Observed { cited, given, equations: Vec::new(), parts: Vec::new(), moved: Vec::new() };
    let bound = observed.through_cited(&mut sure, term, is_lower)?;
    (sure.is_in_cells(end_of(&bound, is_lower)) && observed.is_all_that_bears(&sure, term)).then_some((bound, sure))
}

/// A comparison of a term with a number.
pub fn by_direct_bound(context: &Context, goal: &Term, cited: &[Fact]) -> Option<Fact> {
    let (relation @ (Op::AtMost | Op::Less), [a, b]) = goal.as_op()? else { return None };
    let is_lower = is_closed(context, a);
    let (bound, mut sure) = direct_bound(context, if is_lower { b } else { a }, is_lower, cited)?;
    let rest = if is_lower { a.with(relation, bound.left()) } else { bound.right().with(relation, b) };
    let rest = by_enclosure(&mut sure, &rest, false)?;
    combine(&mut sure, goal, &[once(&bound), once(&rest)])
}

fn is_order(fact: &Fact) -> bool {
    matches!(fact.statement().as_op(), Some((Op::AtMost | Op::Less, _)))
}

/// Whether it has only numbers, cells, and names that are given a number.
fn is_closed(context: &Context, term: &Term) -> bool {
    let has_number = |name: &Term| {
        let mut given = context.chain().flat_map(|scope| &scope.known.comparisons);
        given.any(|(fact, _)| {
            fact.is_equation() && fact.left() == name && !fact.right().without_origins().has_variables()
        })
    };
    term.without_origins()
        .variables()
        .iter()
        .map(Term::from)
        .all(|name| context.cells.contains(&name) || has_number(&name))
}

fn only_bound<'f>(facts: &'f [Fact], term: &Term, is_lower: bool) -> Option<&'f Fact> {
    let mut bounds = facts.iter().filter(|fact| is_order(fact) && end_of(fact, !is_lower) == term);
    bounds.next().filter(|_| bounds.next().is_none())
}

fn has_side(fact: &Fact, term: &Term) -> bool {
    fact.left() == term || fact.right() == term
}

impl Observed {
    fn through_cited(&mut self, context: &mut Context, term: &Term, is_lower: bool) -> Option<Fact> {
        let cited = only_bound(&self.cited, term, is_lower)?.clone();
        context.note(&cited);
        self.sort_parts(context, end_of(&cited, is_lower))?;
        let (equations, end) = (refs(&self.equations), end_of(&cited, is_lower));
        let end = end.replace(&pairs(&equations));
        let statement =
            cited.statement().map_arguments(|side, _| if side == term { term.clone() } else { end.clone() });
        let cited = cited.rewrite(&equations, &statement).attempted()?;
        context.note(&cited);
        self.put_values_in_parts(context)?;
        let rest = if has_any(&end, &self.parts) { Some(at_ends(context, &end, is_lower, self)?) } else { None };
        let end = rest.as_ref().map_or(&end, |rest| end_of(rest, is_lower));
        combine(
            context,
            &ordered(term, end, is_lower),
            &[&cited].into_iter().chain(&rest).map(once).collect::<Vec<_>>(),
        )
    }

    /// A part may have a name in it that has a value, as `KL(Q, candidate(j))` does.
    fn put_values_in_parts(&mut self, context: &mut Context) -> Option<()> {
        let equations = refs(&self.equations);
        for part in &mut self.parts {
            let old = std::mem::replace(part, part.replace(&pairs(&equations)));
            for fact in self.given.iter_mut().filter(|fact| old != *part && has_side(fact, &old)) {
                let statement =
                    fact.statement().map_arguments(|side, _| if *side == old { &*part } else { side }.clone());
                *fact = fact.rewrite(&equations, &statement).attempted()?;
                context.add(fact);
            }
        }
        Some(())
    }

    /// Finds the parts that have a value, and those that have only bounds.
    fn sort_parts(&mut self, context: &mut Context, term: &Term) -> Option<()> {
        if context.is_in_cells(term) {
            return Some(());
        }
        let is_about = |fact: &&Fact| {
            has_side(fact, term) && fact.statement().arguments().iter().any(|it| it != term && is_closed(context, it))
        };
        let (is_set, is_bounded) =
            (self.given.iter().filter(is_about).any(Sides::is_equation), self.given.iter().any(|it| is_about(&it)));
        let is_whole = is_leaf(term) || term.under(Op::Datum).is_some() || is_set;
        let value = (is_whole || is_bounded).then(|| context.simplify(term)).flatten();
        match value.filter(|value| context.is_in_cells(value.right())) {
            Some(value) => self.equations.push(value),
            None if is_bounded || is_whole => self.parts.push(term.clone()),
            None => return term.as_op()?.1.iter().try_for_each(|part| self.sort_parts(context, part)),
        }
        Some(())
    }

    /// Whether no fact about the parts that moved was passed over.
    fn is_all_that_bears(&self, context: &Context, term: &Term) -> bool {
        let quantities: Vec<Term> = self.parts.iter().flat_map(leaves).filter(|it| !is_closed(context, it)).collect();
        let is_on_part = |fact: &Fact| self.parts.iter().any(|part| has_side(fact, part));
        let has_number = |fact: &Fact| fact.statement().arguments().iter().any(|side| is_closed(context, side));
        self.cited.iter().all(|fact| has_side(fact, term) || is_on_part(fact))
            && self
                .given
                .iter()
                .all(|fact| is_on_part(fact) && has_number(fact) || !has_any(fact.statement(), &quantities))
            && self.moved.iter().all(|(part, is_lower)| !self.moved.contains(&(part.clone(), !is_lower)))
    }
}

impl Ends for Observed {
    fn parts(&self) -> &[Term] {
        &self.parts
    }

    fn end(&mut self, context: &mut Context, part: &Term, is_lower: bool) -> Option<Fact> {
        self.moved.push((part.clone(), is_lower));
        if self.cited.iter().any(|fact| end_of(fact, !is_lower) == part) {
            let is_first = self.moved.len() <= self.cited.len() * self.parts.len();
            let is_unobserved = is_first && !self.given.iter().any(|fact| has_side(fact, part));
            return is_unobserved.then(|| context.nested(|context| self.through_cited(context, part, is_lower)))?;
        }
        let given = only_bound(&self.given, part, is_lower)?.clone();
        let end = context.simplify(end_of(&given, is_lower)).filter(|end| context.is_in_cells(end.right()))?;
        let [known, stated] = [part, end.right()].map(|it| {
            interval(context, it, FLOAT_BITS).map(|range| if is_lower { -range.lower_f64() } else { range.upper_f64() })
        });
        let is_best = known? >= stated? - SAME_END * stated?.abs();
        let statement =
            given.statement().map_arguments(|side, _| if side == part { part } else { end.right() }.clone());
        let simple = given.rewrite(&[&end], &statement).attempted().filter(|_| is_best)?;
        combine(context, &ordered(part, end.right(), is_lower), &[once(&simple)])
    }
}
