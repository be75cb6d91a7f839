//! Proving a statement by its form.

use super::glue::{Sides, absurd, once, refs, weighted};
use super::opening::guarded;
use super::shape::{leaves, negated, opposite, order};
use super::{Depth, Prover, QUICK, THOROUGH};
use crate::kernel::{Binder, Fact, Head, Op, Sort, Term};
use crate::number::Rational;

/// What plain algebra may spend before slower methods get their turn.
const ALGEBRA_ALLOWANCE: u64 = 150_000;
/// The same for a goal in variables alone, where calculus is the likelier way.
const REAL_ALGEBRA_ALLOWANCE: u64 = 2_500;
const CITED_ALLOWANCE: u64 = 8_000;
const BRIEF_ALLOWANCE: u64 = 60_000;

impl Prover {
    pub fn prove(&mut self, goal: &Term) -> Option<Fact> {
        self.establish(goal, THOROUGH)
    }

    /// With every method, but a small part of the work limit.
    pub fn prove_briefly(&mut self, goal: &Term) -> Option<Fact> {
        self.stage(BRIEF_ALLOWANCE, |prover| prover.prove(goal))
    }

    /// Without case splits, calculus or long chains.
    pub fn prove_quickly(&mut self, goal: &Term) -> Option<Fact> {
        self.establish(goal, QUICK)
    }

    pub(super) fn establish(&mut self, goal: &Term, depth: Depth) -> Option<Fact> {
        if let Some(fact) = self.stated(goal) {
            return Some(fact);
        }
        self.work.spend(2)?;
        let is_simple = !matches!(goal.head(), Head::Op(Op::And | Op::Implies) | Head::Binder(Binder::Forall, ..));
        let direct = self.nested(|prover| prover.by_form(goal, depth));
        if direct.is_some() || !is_simple {
            return direct;
        }
        if let Some(falsehood) = self.stated(&Term::falsehood()) {
            return falsehood.cases(goal, &[]).ok();
        }
        (depth >= THOROUGH).then(|| self.by_cases(goal))?
    }

    pub(super) fn by_form(&mut self, goal: &Term, depth: Depth) -> Option<Fact> {
        match (goal.head(), goal.arguments()) {
            (Head::Op(Op::And), parts) => {
                let parts = parts.iter().map(|part| self.establish(part, depth)).collect::<Option<Vec<_>>>()?;
                Fact::conjunction(&refs(&parts)).ok()
            }
            (Head::Op(Op::Or), []) => self.contradiction(),
            (Head::Op(Op::Or), cases) => self.disjunction(goal, cases, depth),
            (Head::Op(Op::Implies), [guard, conclusion]) => {
                let fact = self.supposing(&[], |inner| {
                    match guarded(goal) {
                        Some(_) => inner.assume_guard(guard).ok()?,
                        None => inner.learn(&Fact::assume(guard).ok()?, true),
                    }
                    inner.establish(conclusion, depth)
                });
                fact?.discharge(guard).ok()
            }
            (Head::Binder(Binder::Forall, ..), _) => {
                let (x, body) = goal.open_fresh()?;
                let scope = self.new_scope(Some(&x));
                self.within(scope, |inner| inner.establish(&body, depth))?.generalize(&x).ok()
            }
            (Head::Binder(Binder::Almost, _, label), [distribution, _]) => {
                let pointwise = |inner: &mut Prover, x: &_| inner.establish(&goal.open(&Term::from(x)), depth);
                self.at_listed_points(goal, depth).or_else(|| self.almost_surely(distribution, &label.0, pointwise))
            }
            (Head::Op(Op::Integer), [term]) => self.integer(term),
            (Head::Op(Op::Drawn), [sample, wanted]) => {
                let drawn = self.gather(|scope| &scope.known.samples).into_iter().find(|f| f.left() == sample)?;
                drawn.then(&self.same_value(drawn.right(), wanted)?)
            }
            (Head::Op(Op::Equal), [a, b]) if a == b => self.defined_at(a, depth),
            (Head::Op(Op::Equal), [a, b]) if *a.sort() != Sort::Number => self.same_value(a, b),
            (Head::Op(Op::AtMost | Op::Less | Op::Equal), _) => self.comparison(goal, depth),
            _ => {
                self.digest();
                self.stated(goal).or_else(|| self.restated_law(goal))
            }
        }
    }

    fn disjunction(&mut self, goal: &Term, cases: &[Term], depth: Depth) -> Option<Fact> {
        let one_case = |prover: &mut Prover, depth| {
            cases.iter().find_map(|case| prover.stated(case).or_else(|| prover.by_form(case, depth)))?.weaken(goal).ok()
        };
        if let Some(fact) = one_case(self, depth.min(QUICK)) {
            return Some(fact);
        }
        if let [first, _] = cases
            && let Some([zero, term]) = first.under(Op::Less)
            && zero.as_number().is_some_and(Rational::is_zero)
            && *goal == term.differs(0)
            && let Some(fact) = self.nonzero(term)
        {
            return Some(fact);
        }
        (depth > QUICK).then(|| one_case(self, depth))?
    }

    /// An almost-everywhere statement under a distribution whose masses are written out.
    fn at_listed_points(&mut self, goal: &Term, depth: Depth) -> Option<Fact> {
        let distribution = goal.operands().first()?;
        let Head::Masses(_) = self.simplify(distribution)?.right().head() else { return None };
        let (x, body) = goal.open_fresh()?;
        let from_each = self.meet(Fact::listed_almost(&x, distribution, &body), &[])?.conjunct(1).ok()?;
        let mut parts = Vec::new();
        for either in from_each.left().arguments() {
            let [is_null, holds] = either.arguments() else { return None };
            parts.push(self.establish(is_null, 0).or_else(|| self.establish(holds, depth))?.weaken(either).ok()?);
        }
        from_each.modus_ponens(&Fact::conjunction(&refs(&parts)).ok()?).ok()
    }

    fn integer(&mut self, term: &Term) -> Option<Fact> {
        let goal = term.integer();
        let by_form = |prover: &mut Prover, term: &Term| {
            let is_stated = |fact: &Fact| *fact.statement() == term.integer();
            prover.meet(Fact::integer(term), &[]).or_else(|| prover.property(term).into_iter().find(is_stated))
        };
        by_form(self, term).or_else(|| {
            let simple = self.simplify(term)?;
            let known = self
                .stated(&goal)
                .or_else(|| (simple.right() != term).then(|| self.establish(&simple.right().integer(), QUICK))?);
            known.and_then(|known| known.rewrite(&[&simple], &goal).ok()).or_else(|| self.shifted_integer(term))
        })
    }

    /// A known integer that is not a variable, up to its sign and an integer.
    fn shifted_integer(&mut self, term: &Term) -> Option<Fact> {
        let is_opaque = |term: &Term| leaves(term).iter().any(|leaf| leaf.as_variable().is_none());
        let known = is_opaque(term).then(|| self.gather(|scope| &scope.known.integers))?;
        let mut signed = known.iter().map(Sides::left).filter(|own| is_opaque(own)).flat_map(|own| [own.clone(), -own]);
        signed.find_map(|part| {
            let rest = self.simplest(&(term - &part)).filter(|rest| !is_opaque(rest))?;
            let is_whole = self.meet(Fact::integer(&(&part + rest)), &[])?;
            is_whole.rewrite(&[&self.same_value(is_whole.left(), term)?], &term.integer()).ok()
        })
    }

    fn comparison(&mut self, goal: &Term, depth: Depth) -> Option<Fact> {
        let Some((relation, [a, b])) = goal.as_op() else { return None };
        if let (Some(_), Some(_)) = (a.as_number(), b.as_number()) {
            return Fact::combine(goal, &[], &[]).ok();
        }
        if depth >= THOROUGH {
            self.instantiate_for(goal, false);
        }
        // The range of an average takes a search of its own, and the simplified goal will get its turn.
        let has_average = leaves(goal).iter().any(super::shape::is_expectation);
        if !has_average && let Some(fact) = self.by_enclosure(goal, false) {
            return Some(fact);
        }
        self.defined_at(a, depth)?;
        self.defined_at(b, depth)?;
        let simplified = self.simplify(a).zip(self.simplify(b));
        let by_algebra = simplified.and_then(|(left, right)| {
            let simple = left.right().with(relation, right.right());
            let fact = self.simplified_comparison(&simple, depth)?;
            fact.rewrite(&[&left], &a.with(relation, right.right())).ok()?.rewrite(&[&right], goal).ok()
        });
        by_algebra.or_else(|| (depth >= THOROUGH || leaves(goal).is_empty()).then(|| self.by_enclosure(goal, true))?)
    }

    fn simplified_comparison(&mut self, goal: &Term, depth: Depth) -> Option<Fact> {
        let ((relation, gap), [a, b]) = (goal.gap()?, goal.arguments()) else { return None };
        if gap.as_constant().is_some() {
            return self.combine(goal, &[]);
        }
        if depth >= THOROUGH
            && let Some(fact) = self.at_each_index(goal)
        {
            return Some(fact);
        }
        let is_real = !super::range::has_inverse(goal)
            && leaves(goal).iter().all(|leaf| leaf.as_variable().is_some())
            && self
                .bounds()
                .iter()
                .all(|bound| !bound.is_cited || bound.leaves.iter().all(|leaf| leaf.as_variable().is_some()));
        let allowance = if is_real && relation != Op::Equal && depth >= THOROUGH {
            REAL_ALGEBRA_ALLOWANCE
        } else {
            ALGEBRA_ALLOWANCE
        };
        let mut one_way = |low: &Term, high: &Term, gap, is_strict| {
            let mut depths = [depth.min(QUICK), depth.min(QUICK + 2), depth]
                .into_iter()
                .take(if allowance == ALGEBRA_ALLOWANCE { 3 } else { 2 });
            let cited = (depth >= QUICK)
                .then(|| self.stage(CITED_ALLOWANCE, |own| own.by_cited(&gap, is_strict, &mut Vec::new())))
                .flatten();
            let fact =
                cited.or_else(|| depths.find_map(|d| self.stage(allowance, |p| p.nonnegative(&gap, is_strict, d))))?;
            self.restate(&fact, &low.with(order(is_strict), high))
        };
        match relation {
            Op::Equal => {
                let (below, above) = (one_way(a, b, gap.clone(), false)?, one_way(b, a, negated(&gap), false)?);
                self.antisymmetry(&below, &above)
            }
            _ => one_way(a, b, gap, relation == Op::Less),
        }
    }

    /// Falsehood, if what is known can be seen to be contradictory without splitting cases.
    pub fn contradiction(&mut self) -> Option<Fact> {
        let bounds = self.bounds();
        if let Some(falsehood) = self.stated(&Term::falsehood()) {
            return Some(falsehood);
        }
        for bound in bounds {
            self.work.spend(1)?;
            let signs = [Some(Rational::ONE), bound.fact.is_equation().then(|| -Rational::ONE)];
            for sign in signs.into_iter().flatten() {
                let against = bound.gap.scale(&-&sign).into();
                let is_open = self.aside(|prover| prover.models(&bound.leaves)).is_empty();
                if is_open
                    && let Some(fact) =
                        self.stage(4_000, |own| own.nonnegative(&against, !bound.fact.is_strict(), QUICK + 1))
                {
                    return absurd(&[weighted(sign, &bound.fact), once(&fact)]);
                }
            }
        }
        None
    }

    /// Falsehood, if the facts can be seen to be contradictory, at some point of a space or in each of some cases.
    pub fn inconsistency(&mut self) -> Option<Fact> {
        self.stage(ALGEBRA_ALLOWANCE, |prover| {
            let direct = prover.contradiction();
            let mut disjunctions = prover.gather(|scope| &scope.known.disjunctions).into_iter();
            let in_each_case = |prover: &mut Prover, either: Fact| {
                prover.split(&either, &Term::falsehood(), &mut |inner| inner.contradiction())
            };
            let mut almosts = prover.gather(|scope| &scope.known.almosts).into_iter();
            let almost_everywhere = |prover: &mut Prover, almost: Fact| {
                prover.almost_surely(almost.left(), "x", |inner, _| inner.contradiction())?.drop_almost().ok()
            };
            direct
                .or_else(|| disjunctions.find_map(|either| in_each_case(prover, either)))
                .or_else(|| almosts.find_map(|almost| almost_everywhere(prover, almost)))
        })
    }

    /// Falsehood, from a comparison and a proof of its opposite.
    pub(super) fn clash(&mut self, comparison: &Fact, depth: Depth) -> Option<Fact> {
        let contrary = self.establish(&opposite(comparison.statement())?, depth)?;
        if !comparison.is_equation() {
            return absurd(&[once(comparison), once(&contrary)]);
        }
        let cases = contrary.statement().arguments().iter().zip([Rational::ONE, -Rational::ONE]);
        let excluded = |(case, weight)| absurd(&[once(&Fact::assume(case).ok()?), weighted(weight, comparison)]);
        contrary.cases(&Term::falsehood(), &cases.map(excluded).collect::<Option<Vec<_>>>()?).ok()
    }
}
