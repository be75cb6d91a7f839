//! In a block with very many hypotheses, those that bear on one goal. Leaving out the rest can only lose a proof.
//!
//! Hypotheses are linked by the particular things that they name: points, distributions and numbers.

use std::collections::{BTreeSet, HashMap, HashSet};

use crate::elaborate::{Block, Content, Goal, Origin, Role};
use crate::kernel::{Binder, Head, Hypotheses, Sort, Term, Variable};
use crate::prove::is_always_left_whole;

/// Up to so many observations and points in a block, every search is given them all.
const MAX_UNFOCUSED: usize = 24;

/// A hypothesis, by whether it is observed and by its position among those that are or are not.
type Position = (bool, usize);

pub struct Links {
    populations: Vec<Variable>,
    /// How many assumed and observed hypotheses have been entered.
    counts: [usize; 2],
    /// Those that name nothing in particular.
    general: Vec<Position>,
    naming: HashMap<Term, Vec<Position>>,
    /// Those that have not been searched for a contradiction.
    fresh: BTreeSet<Position>,
}

/// What a search is given.
pub struct Focus {
    pub hypotheses: Hypotheses,
    pub points: Vec<Term>,
}

fn at(all: &Hypotheses, (is_observed, position): Position) -> &Term {
    if is_observed { &all.observed[position] } else { &all.assumed[position] }
}

impl Links {
    /// `None` for a block that is small enough to do without.
    pub fn of(block: &Block) -> Option<Links> {
        let points = block.declarations.iter().filter(|it| matches!(it.variable.sort(), Sort::Point(_))).count();
        let listed: usize = block.spaces.iter().map(|space| space.points().len()).sum();
        let observed = block.items.iter().map(|item| match &item.content {
            Content::Hypothesis(Origin::Observed, statement) => statement.outer_conjuncts().len(),
            _ => 0,
        });
        (points + listed + observed.sum::<usize>() > MAX_UNFOCUSED).then_some(())?;
        let populations = block.declarations.iter().filter(|it| matches!(it.role, Role::Population));
        let (populations, (general, naming, fresh)) =
            (populations.map(|it| it.variable.clone()).collect(), Default::default());
        Some(Links { populations, counts: [0; 2], general, naming, fresh })
    }

    /// `None` if it may speak of any of them, as a sum over the points or `model(j)` does.
    fn named(&self, term: &Term) -> Option<Vec<Term>> {
        let (mut named, mut is_wild) = (Vec::new(), false);
        term.without_origins().visit(&mut |part| {
            match part.head() {
                Head::Point(..) => named.push(part.clone()),
                Head::Variable(it) if it.is_drawn() || self.populations.contains(it) => {}
                Head::Variable(it) if it.parameters().iter().all(|sort| *sort == Sort::Number) => {
                    let is_general = !part.stands_alone() && matches!(term.as_binder(), Some((Binder::Forall, _)));
                    is_wild |= !is_general && part.arguments().iter().any(|index| index.as_number().is_none());
                    named.extend((!is_general).then(|| part.clone()));
                }
                Head::Binder(binder, sort, _) if !is_always_left_whole(part) => {
                    let is_finite =
                        sort.space().is_some_and(|space| space.is_listed() || space.as_integers().is_some());
                    is_wild |= is_finite && matches!(sort, Sort::Point(_)) && *binder != Binder::Forall;
                }
                _ => {}
            }
            true
        });
        (!is_wild).then_some(named)
    }

    pub fn update(&mut self, all: &Hypotheses) {
        for (is_observed, count) in [(false, all.assumed.len()), (true, all.observed.len())] {
            for position in std::mem::replace(&mut self.counts[usize::from(is_observed)], count)..count {
                let position = (is_observed, position);
                let named = self.named(at(all, position)).unwrap_or_default();
                self.general.extend(named.is_empty().then_some(position));
                named.into_iter().for_each(|thing| self.naming.entry(thing).or_default().push(position));
                self.fresh.insert(position);
            }
        }
    }

    fn around(&self, all: &Hypotheses, terms: &[&Term]) -> Option<(BTreeSet<Position>, Focus)> {
        let general = self.general.iter().map(|position| at(all, *position));
        let mut waiting =
            terms.iter().copied().chain(general).map(|it| self.named(it)).collect::<Option<Vec<_>>>()?.concat();
        let (mut seen, mut linked, mut points) =
            (HashSet::new(), BTreeSet::from_iter(self.general.clone()), Vec::new());
        while let Some(thing) = waiting.pop() {
            if seen.insert(thing.clone()) {
                let new = self.naming.get(&thing).into_iter().flatten().filter(|position| linked.insert(**position));
                waiting.extend(new.flat_map(|position| self.named(at(all, *position))).flatten());
                points.push(thing);
            }
        }
        points.sort();
        let list =
            |is_observed| linked.iter().filter(|it| it.0 == is_observed).map(|it| at(all, *it).clone()).collect();
        let hypotheses = Hypotheses { assumed: list(false), observed: list(true), axioms: Vec::new() };
        Some((linked, Focus { hypotheses, points }))
    }

    /// `cited` are the statements of the facts that the goal cites.
    pub fn on_goal(&self, all: &Hypotheses, goal: &Goal, cited: &[Term]) -> Option<Focus> {
        let arguments = goal.by.iter().flat_map(|citation| citation.with_premises()).flat_map(|it| it.arguments());
        let stated = [&goal.statement].into_iter().chain(goal.probability.iter().map(|(p, _)| p));
        self.around(all, &stated.chain(arguments).chain(cited).collect::<Vec<_>>()).map(|(_, focus)| focus)
    }

    /// Some hypotheses that may contradict one another, with one that is new. The inner `None` stands for all.
    pub fn next_fresh(&mut self, all: &Hypotheses) -> Option<Option<Focus>> {
        let Some((linked, focus)) = self.around(all, &[at(all, *self.fresh.first()?)]) else {
            self.fresh.clear();
            return Some(None);
        };
        linked.iter().for_each(|position| _ = self.fresh.remove(position));
        Some(Some(focus))
    }
}
