//! Proving a statement false, with an exact witness if it is quantified.

use super::estimate::{Dice, Formula};
use super::glue::{Sides, conjuncts};
use super::opening::guarded;
use super::{Prover, QUICK, THOROUGH};
use crate::kernel::{Binder, Encloser, Fact, Head, Op, Sort, Term, Variable};
use crate::number::Rational;

const SAMPLES: usize = 300;

pub struct Refutation {
    /// `not goal`
    pub fact: Fact,
    /// The comparison that is false, at the witness.
    pub culprit: Term,
}

/// The inequalities that a quantifier-free statement asserts, each as the gap that it needs nonnegative.
fn gaps(statement: &Term) -> Vec<(Term, bool)> {
    match statement.as_op() {
        Some((Op::And, parts)) => parts.iter().flat_map(gaps).collect(),
        Some((op @ (Op::AtMost | Op::Less), [a, b])) => vec![(b - a, op == Op::Less)],
        Some((Op::Equal, [a, b])) if *a.sort() == Sort::Number && a != b => vec![(b - a, false), (a - b, false)],
        _ => Vec::new(),
    }
}

impl Prover {
    /// Values for the opened variables at which the body seems to fail, the shortest first.
    pub fn witnesses(&mut self, body: &Term, variables: &[Variable], is_thorough: bool) -> Vec<Vec<Term>> {
        let leaves: Vec<Term> = variables.iter().map(Term::from).collect();
        let gaps = gaps(body);
        let fails = |values: &Vec<Term>| {
            let pairs: Vec<_> = leaves.iter().cloned().zip(values.iter().cloned()).collect();
            gaps.iter().any(|(gap, is_strict)| {
                may_fail(&gap.replace(&pairs), *is_strict) && (is_thorough || !gap.replace(&pairs).has_variables())
            })
        };
        let mut found = self.corners(&leaves);
        found.retain(fails);
        let (sampler, mut dice) = (self.sampler(&leaves).1(), Dice(7));
        let formulas: Vec<Formula> = gaps.iter().map(|(gap, _)| Formula::of(gap)).collect();
        let is_bad = |point: &[(Term, f64)]| formulas.iter().any(|formula| formula.at(point).is_surely_negative());
        let mut points =
            (0..SAMPLES).filter_map(|round| sampler.draw(&mut dice, if round % 3 == 0 { 8.0 } else { 2.0 }));
        if let Some(point) = points.find(|point| is_bad(point)) {
            for digits in [1, 2, 4, 8, 16] {
                let short = |leaf: &Term| {
                    let value = Rational::from_f64(point.iter().find(|(own, _)| own == leaf)?.1)?;
                    value
                        .round_to_places(value.places_for_significant(digits), crate::number::Direction::Down)
                        .map(Term::from)
                };
                found.extend(leaves.iter().map(short).collect::<Option<Vec<_>>>().filter(fails));
            }
        }
        found
    }

    /// Each variable at each literal end of its range, or at each listed point.
    fn corners(&mut self, variables: &[Term]) -> Vec<Vec<Term>> {
        let mut corners = vec![Vec::new()];
        for variable in variables {
            let ends = self.ranges(variable).into_iter().filter(|range| !range.is_strict());
            let mut values: Vec<Term> = ends.flat_map(|range| [range.left().clone(), range.right().clone()]).collect();
            values.retain(|value| value.as_number().is_some());
            values.extend(variable.sort().space().map(Term::points).unwrap_or_default());
            values.extend((*variable.sort() == Sort::Number).then(|| Term::from(0)));
            let values = super::shape::sorted(values);
            let extend =
                |corner: Vec<Term>| values.iter().map(move |value| [corner.clone(), vec![value.clone()]].concat());
            corners = corners.into_iter().flat_map(extend).take(81).collect();
        }
        corners
    }

    /// `not goal`, with these values for its leading quantifiers.
    pub fn refute(&mut self, goal: &Term, values: &[Term], is_thorough: bool) -> Option<Refutation> {
        let (mut instance, mut values) = (Fact::assume(goal).ok()?, values.iter());
        loop {
            instance = match (guarded(instance.statement()), instance.statement().head()) {
                (Some((guard, _)), _) => instance.modus_ponens(&self.establish(guard, QUICK)?).ok()?,
                (_, Head::Binder(Binder::Forall, ..)) => self.specialize(&instance, values.next()?)?,
                _ => break,
            };
        }
        let parts = conjuncts(&instance);
        let mut attempts = [QUICK, THOROUGH]
            .into_iter()
            .take(1 + usize::from(is_thorough))
            .flat_map(|depth| parts.iter().map(move |part| (part, depth)));
        attempts.find_map(|(part, depth)| {
            let falsehood = self.stage(200_000, |prover| prover.contradict(part, depth))?;
            Some(Refutation { fact: falsehood.discharge(goal).ok()?, culprit: part.statement().clone() })
        })
    }

    fn contradict(&mut self, fact: &Fact, depth: u32) -> Option<Fact> {
        match fact.statement().as_op()? {
            (Op::Or, cases) => {
                let excluded = |case: &Term| self.contradict(&Fact::assume(case).ok()?, depth);
                fact.cases(&Term::falsehood(), &cases.iter().map(excluded).collect::<Option<Vec<_>>>()?).ok()
            }
            (Op::Implies, [condition, _]) if guarded(fact.statement()).is_none() => {
                fact.modus_ponens(&self.establish(condition, depth)?).ok()
            }
            (Op::Equal, [a, b]) if a == b => None,
            _ => self.clash(fact, depth),
        }
    }
}

/// Whether the gap could be negative, or 0 where it must be positive. One with variables left always could.
fn may_fail(gap: &Term, is_strict: bool) -> bool {
    if let Some(value) = gap.as_number() {
        return value.is_negative() || is_strict && value.is_zero();
    }
    let mut ranges = [128, 4096].into_iter().map(|precision| Encloser::new(precision).enclose(gap));
    let verdict = |range: Option<crate::number::Interval>| match range {
        Some(range) if range.is_negative() => Some(true),
        Some(range) if range.is_positive() => Some(false),
        Some(_) => None,
        None => Some(gap.has_variables()),
    };
    ranges.find_map(verdict).unwrap_or(is_strict || gap.has_variables())
}
