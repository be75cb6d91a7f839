//! Points that satisfy the known bounds. A sub-goal that fails at one is not worth a search.

use std::rc::Rc;

use super::Prover;
use super::digest::Bound;
use super::estimate::{Dice, Estimate, Formula, Point};
use super::glue::Sides;
use super::shape::{leaves, linear_in, sorted};
use crate::kernel::Term;

const POINTS: usize = 24;
/// With more, models cost more than they save.
const MAX_LEAVES: usize = 48;
const ATTEMPTS: usize = 72;

/// Draws points leaf by leaf, each from the range that the bounds leave it.
pub struct Sampler {
    leaves: Vec<(Term, bool)>,
    constraints: Vec<Constraint>,
}

struct Constraint {
    gap: Formula,
    is_strict: bool,
    is_equation: bool,
    /// An inverse is found only roughly, and its defining inequality is always tight.
    is_rough: bool,
    /// The position of the last of its leaves to be drawn.
    last: usize,
    /// The gap as `slope * leaf + rest` in that leaf.
    line: Option<(Formula, Formula)>,
}

impl Sampler {
    fn new(leaves: Vec<(Term, bool)>, bounds: &[Rc<Bound>]) -> Sampler {
        let constraint = |bound: &Rc<Bound>| {
            let last = leaves.iter().rposition(|(leaf, _)| bound.leaves.contains(leaf))?;
            let line = linear_in(&bound.gap, &leaves[last].0);
            Some(Constraint {
                gap: Formula::of(&bound.gap.to_term()),
                is_strict: bound.fact.is_strict(),
                is_equation: bound.fact.is_equation(),
                is_rough: super::range::has_inverse(bound.fact.statement()),
                last,
                line: line.map(|(slope, rest)| (Formula::of(&slope.to_term()), Formula::of(&rest.to_term()))),
            })
        };
        let constraints = bounds.iter().filter_map(constraint).collect();
        Sampler { leaves, constraints }
    }

    pub fn cost(&self) -> usize {
        (1 + self.constraints.iter().map(|constraint| constraint.gap.cost()).sum::<usize>() / 8)
            * (1 + self.leaves.len() / 16)
    }

    /// The range of the next leaf, given the values of those before it.
    pub fn range(&self, point: &[(Term, f64)]) -> (f64, f64) {
        let (mut low, mut high) = (f64::NEG_INFINITY, f64::INFINITY);
        for constraint in self.constraints.iter().filter(|constraint| constraint.last == point.len()) {
            let Some((slope, rest)) = &constraint.line else { continue };
            let slope = slope.at(point).value;
            let end = -rest.at(point).value / slope;
            if end.is_finite() {
                low = if slope > 0.0 || constraint.is_equation { low.max(end) } else { low };
                high = if slope < 0.0 || constraint.is_equation { high.min(end) } else { high };
            }
        }
        (low, high)
    }

    /// Whether the bounds whose last leaf is the point's last hold there.
    pub fn admits(&self, point: &[(Term, f64)]) -> bool {
        self.constraints.iter().filter(|constraint| constraint.last + 1 == point.len()).all(|constraint| {
            let gap = constraint.gap.at(point);
            let is_zero = gap.value.abs() <= gap.error && (gap.error < 1e-9 || constraint.is_rough);
            if constraint.is_strict {
                gap.is_surely_positive()
            } else {
                is_zero || !constraint.is_equation && gap.value >= gap.error
            }
        })
    }

    pub fn admits_all(&self, point: &[(Term, f64)]) -> bool {
        let is_whole =
            point.iter().zip(&self.leaves).all(|((_, value), (_, is_integer))| !is_integer || value.fract() == 0.0);
        is_whole && (1..=point.len()).all(|count| self.admits(&point[..count]))
    }

    pub fn draw(&self, dice: &mut Dice, spread: f64) -> Option<Point> {
        let mut point = Point::new();
        (self.leaves.len() <= MAX_LEAVES).then_some(())?;
        for (leaf, is_integer) in &self.leaves {
            let (low, high) = self.range(&point);
            (0..4).find(|_| {
                let value = dice.within(low, high, spread);
                point.push((leaf.clone(), if *is_integer { value.round() } else { value }));
                self.admits(&point) || point.pop().is_none()
            })?;
        }
        Some(point)
    }
}

impl Prover {
    /// The leaves that bounds link to these, and those bounds, with the leaves' own lemmas.
    pub(super) fn connected(&mut self, start: &[Term]) -> (Vec<Term>, Vec<Rc<Bound>>) {
        let (mut unused, mut linked, mut found) = (self.bounds(), Vec::new(), Vec::new());
        let are_variables = |leaves: &[Term]| leaves.iter().all(|leaf| leaf.as_binder().is_none());
        unused.retain(|bound| !self.is_shallow || !are_variables(start) || are_variables(&bound.leaves));
        if std::mem::take(&mut self.skips_cited) {
            unused.retain(|bound| {
                !bound.is_cited
                    || bound
                        .gap
                        .terms()
                        .all(|(monomial, _)| monomial.factors().iter().all(|(atom, _)| bound.leaves.contains(atom)))
            });
        }
        let mut pending = start.to_vec();
        while let Some(leaf) = pending.pop() {
            if !found.contains(&leaf) {
                let mut more: Vec<_> = unused.extract_if(.., |bound| bound.leaves.contains(&leaf)).collect();
                more.extend(self.lemmas(&leaf));
                pending.extend(more.iter().flat_map(|bound| bound.leaves.iter().cloned()));
                linked.extend(more);
                found.push(leaf);
            }
        }
        self.work.spend(1 + linked.len() / 2 + found.len() * unused.len() / 16);
        (sorted(found), linked)
    }

    pub(super) fn sampler(&mut self, start: &[Term]) -> (Vec<Term>, impl FnOnce() -> Sampler + use<>) {
        let (mut found, bounds) = self.connected(start);
        // A range mentions only what was declared before it.
        found.sort_by_key(|leaf| (leaf.as_variable().is_none(), leaf.as_variable().cloned()));
        let is_integer = |leaf: &Term| self.stated(&leaf.integer()).is_some();
        let typed: Vec<_> = found.iter().map(|leaf| (leaf.clone(), is_integer(leaf))).collect();
        found.extend(sorted(bounds.iter().map(|bound| bound.fact.statement().clone()).collect()));
        (found, move || Sampler::new(typed, &bounds))
    }

    /// In a proof by contradiction there are none. A quick search then goes by the bounds that were not cited.
    pub(super) fn models(&mut self, start: &[Term]) -> Rc<Vec<Point>> {
        let all = self.drawn_models(start);
        if !all.is_empty() || !self.is_shallow {
            return all;
        }
        self.digest();
        self.skips_cited = true;
        let fewer = self.drawn_models(start);
        self.skips_cited = false;
        fewer
    }

    fn drawn_models(&mut self, start: &[Term]) -> Rc<Vec<Point>> {
        let (key, sampler) = self.sampler(start);
        if let Some(known) = self.models.get(&key) {
            return known.clone();
        }
        let (sampler, mut dice, mut attempts) = (sampler(), Dice(1), 0);
        let draws = (0..ATTEMPTS).inspect(|_| attempts += 1).filter_map(|_| sampler.draw(&mut dice, 2.0));
        let points = Rc::new(draws.take(if start.is_empty() { 1 } else { POINTS }).collect::<Vec<_>>());
        self.work.spend(if sampler.leaves.len() <= MAX_LEAVES { attempts } else { 1 } * sampler.cost());
        self.models.insert(key, points.clone());
        points
    }

    /// The term at each model.
    pub(super) fn estimates(&mut self, term: &Term) -> Vec<Estimate> {
        let (points, formula) = (self.models(&leaves(term)), Formula::of(term));
        self.work.spend(1 + points.len() * formula.cost() / 30);
        points.iter().map(|point| formula.at(point)).collect()
    }

    pub(super) fn looks_zero_somewhere(&mut self, term: &Term) -> bool {
        self.estimates(term).iter().any(|estimate| estimate.value == 0.0)
    }

    pub(super) fn looks_negative_somewhere(&mut self, term: &Term) -> bool {
        self.estimates(term).into_iter().any(Estimate::is_surely_negative)
    }
}
