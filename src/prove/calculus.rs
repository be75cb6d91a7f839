//! The derivative cascade, and the order in which the methods of analysis are tried.

use super::glue::{Sides, product};
use super::shape::{atoms, contains, is_exp, is_leaf, leaves, linear_in, quotient, sign_statement};
use super::slide::Curve;
use super::{Depth, Prover, QUICK, THOROUGH};
use crate::kernel::{Fact, Fraction, Op, Polynomial, Term};

/// For each round of the search, one more than the derivatives that it may take, and what it may spend.
const ROUNDS: [(u32, u64); 3] = [(3, 60_000), (5, 250_000), (10, 700_000)];
/// The cuts of branch and bound, for a part of the cascade and for the whole goal.
const FEW_CUTS: usize = 150;
const MANY_CUTS: usize = 200_000;

impl Prover {
    pub(super) fn by_calculus(&mut self, goal: &Term) -> Option<Fact> {
        let (relation, gap) = self.simplified_statement(goal)?.gap()?;
        let [a, b] = goal.arguments() else { return None };
        (relation != Op::Equal && gap.to_term().has_variables() && self.derivatives == 0).then_some(())?;
        let round = |prover: &mut Prover, (derivatives, allowance): (u32, u64)| {
            prover.with_derivatives(derivatives, |prover| {
                prover.stage(allowance, |prover| prover.ordered(a, b, relation == Op::Less, THOROUGH))
            })
        };
        let [first, second, third] = ROUNDS;
        round(self, first)
            .or_else(|| round(self, (0, 100_000)))
            .or_else(|| round(self, second))
            .or_else(|| self.stage(600_000, |prover| prover.with_boxes(goal, MANY_CUTS)))
            .or_else(|| round(self, third))
    }

    /// Branch and bound on the goal as it was written, and then as it simplifies.
    fn with_boxes(&mut self, goal: &Term, cuts: usize) -> Option<Fact> {
        let (relation, [a, b]) = goal.as_op()? else { return None };
        let (left, right) = (self.simplify(a)?, self.simplify(b)?);
        let simple = left.right().with(relation, right.right());
        let is_smooth =
            super::shape::subterms(goal, |part| part.as_op().is_some_and(|(op, _)| op > Op::Log && !op.is_relation()))
                .is_empty();
        is_smooth.then(|| self.by_boxes(goal, cuts)).flatten().or_else(|| {
            let fact = self.by_boxes(&simple, cuts)?;
            fact.rewrite(&[&left], &a.with(relation, right.right())).ok()?.rewrite(&[&right], goal).ok()
        })
    }

    pub(super) fn with_derivatives<T>(&mut self, count: u32, search: impl FnOnce(&mut Prover) -> T) -> T {
        let outer = std::mem::replace(&mut self.derivatives, count);
        let result = search(self);
        self.derivatives = outer;
        result
    }

    fn deeper(&mut self, search: impl FnOnce(&mut Prover) -> Option<Fact>) -> Option<Fact> {
        self.with_derivatives(self.derivatives.checked_sub(1).filter(|left| *left > 0)?, search)
    }

    pub(super) fn by_analysis(&mut self, polynomial: &Polynomial, goal: &Term, depth: Depth) -> Option<Fact> {
        let algebra = |prover: &mut Prover, allowance| {
            let shallow = depth.min(QUICK);
            let search = |own: &mut Prover| {
                own.by_elimination(polynomial, goal, shallow).or_else(|| own.by_identities(polynomial, goal, shallow))
            };
            prover.with_derivatives(0, |prover| prover.stage(allowance, search))
        };
        let (term, is_strict) = (polynomial.to_term(), goal.under(Op::Less).is_some());
        let has_slack = |prover: &mut Prover| {
            prover.estimates(&term).iter().all(|value| value.is_surely_positive() || value.value.is_infinite())
        };
        let is_last = self.derivatives < 2;
        let plain = self
            .by_orthant(polynomial, goal)
            .or_else(|| algebra(self, if is_last { 3_000 } else { 500 }))
            .or_else(|| has_slack(self).then(|| self.by_boxes(goal, FEW_CUTS))?)
            .or_else(|| self.by_ordering(polynomial, goal, depth));
        if plain.is_some() || is_last {
            return plain;
        }
        // No number of derivatives gets rid of `exp(x^2)`.
        let is_steep = |atom: &Term| {
            is_exp(atom)
                && leaves(atom).iter().any(|leaf| {
                    atom.arguments()[0].fraction().is_some_and(|own| linear_in(own.numerator(), leaf).is_none())
                })
        };
        let mut forms = self.isolated(polynomial);
        forms.push((polynomial.clone().into(), None));
        self.by_naming_product(polynomial, goal, depth + 1)
            .or_else(|| atoms(polynomial).iter().any(is_steep).then(|| self.by_logarithms(polynomial, goal, depth))?)
            .or_else(|| self.by_derivative(&forms, goal, depth + 1))
            .or_else(|| algebra(self, 3_000))
            .or_else(|| self.by_cutting(&forms, polynomial, goal, depth))
            .or_else(|| self.by_identities(polynomial, goal, depth))
            .or_else(|| self.by_binomial_squares(polynomial, goal))
            .or_else(|| self.deeper(|prover| prover.by_reciprocal(&term, is_strict, depth)))
            .or_else(|| self.deeper(|prover| prover.by_elimination(polynomial, goal, depth)))
            .or_else(|| self.by_sign_of_coefficient(polynomial, goal, depth))
            .or_else(|| (depth > QUICK).then(|| self.by_quadratic_cases(polynomial, goal, depth))?)
    }

    /// Each form is the goal's gap over a positive divisor.
    fn by_derivative(&mut self, forms: &[(Fraction, Option<Fact>)], goal: &Term, depth: Depth) -> Option<Fact> {
        type Method = fn(&mut Prover, &Term, bool, Depth) -> Option<Fact>;
        let methods: [Method; 3] = [Prover::by_plain_anchor, Prover::by_stationary_point, Prover::by_concavity];
        methods.iter().flat_map(|method| forms.iter().map(move |form| (method, form))).find_map(
            |(method, (value, divisor))| {
                let fact =
                    self.deeper(|prover| method(prover, &value.to_term(), goal.under(Op::Less).is_some(), depth))?;
                let gaps: Vec<_> = [&fact].into_iter().chain(divisor).map(|fact| (fact, 1)).collect();
                self.combine(goal, &[product(&gaps)])
            },
        )
    }

    /// What one derivative gets rid of: a logarithm, or a leaf that is otherwise only in exponentials.
    fn removable(polynomial: &Polynomial) -> Vec<(Term, Polynomial)> {
        let all = atoms(polynomial);
        let coefficient = |atom: &Term| {
            let is_log = atom.under(Op::Log).is_some() && atom.has_variables();
            let is_exponent = is_leaf(atom) && all.iter().any(|other| is_exp(other) && contains(other, atom));
            let mut powers = super::shape::in_powers_of(polynomial, atom);
            let (_, slope) = powers.pop_last().filter(|_| is_log || is_exponent)?;
            let varies = leaves(atom).iter().any(|leaf| contains(&slope.to_term(), leaf));
            varies.then(|| (atom.clone(), slope))
        };
        all.iter().rev().filter_map(coefficient).take(2).collect()
    }

    /// The polynomial over the size of such an atom's coefficient, and the fact that the size is positive.
    fn isolated(&mut self, polynomial: &Polynomial) -> Vec<(Fraction, Option<Fact>)> {
        let divide = |(_, coefficient): (Term, Polynomial)| {
            let sign = self.aside(|prover| prover.sign(&coefficient.clone().into(), true, QUICK + 1))?;
            Some((quotient(polynomial, &coefficient.scale(&sign.unit()))?, Some(sign.fact)))
        };
        Prover::removable(polynomial).into_iter().filter_map(divide).collect()
    }

    fn by_sign_of_coefficient(&mut self, polynomial: &Polynomial, goal: &Term, depth: Depth) -> Option<Fact> {
        let (_, coefficient) = Prover::removable(polynomial).into_iter().next()?;
        let (_, factors) = self.factorize(&coefficient.into())?;
        let (factor, _) = factors
            .iter()
            .find(|(factor, _)| self.aside(|prover| prover.sign(&factor.clone().into(), true, QUICK + 1)).is_none())?;
        let either = self.meet(Fact::trichotomy(&factor.to_term(), &0.into()), &[])?;
        self.split(&either, goal, &mut |inner| {
            inner.ordered(&0.into(), &polynomial.to_term(), goal.under(Op::Less).is_some(), depth)
        })
    }

    fn by_plain_anchor(&mut self, term: &Term, is_strict: bool, depth: Depth) -> Option<Fact> {
        self.by_anchor(term, is_strict, depth, Prover::plain_anchors)
    }

    fn by_stationary_point(&mut self, term: &Term, is_strict: bool, depth: Depth) -> Option<Fact> {
        self.by_anchor(term, is_strict, depth, |prover, curve| {
            let plain = prover.plain_anchors(curve);
            prover.stationary_anchors(curve).into_iter().filter(|anchor| !plain.contains(anchor)).collect()
        })
    }

    fn by_anchor(
        &mut self,
        term: &Term,
        is_strict: bool,
        depth: Depth,
        anchors: fn(&mut Prover, &Curve) -> Vec<Term>,
    ) -> Option<Fact> {
        let mut plans = Vec::new();
        for curve in leaves(term).iter().filter_map(|leaf| Curve::new(term, leaf)) {
            for anchor in anchors(self, &curve) {
                let start = curve.at(&anchor);
                if !self.looks_negative_somewhere(&(&curve.slope * (&curve.leaf - &anchor)))
                    && self.estimates(&start).iter().all(|value| !value.value.is_nan() && !value.is_surely_negative())
                    && let Some(start) = self.simplest(&start)
                {
                    plans.push(((start.size(), self.complexity(&curve)), curve.clone(), anchor));
                }
            }
        }
        plans.sort_by_key(|(rank, ..)| *rank);
        let share = self.work.left() / 2;
        plans.iter().take(4).find_map(|(_, curve, anchor)| {
            self.share(share, |prover| prover.slide(curve, anchor, is_strict, false, depth))
        })
    }

    /// How far the cascade is likely to be from its end, along this leaf.
    fn complexity(&mut self, curve: &Curve) -> u32 {
        let second = Curve::new(&curve.slope.normal(), &curve.leaf).map(|own| own.slope.normal());
        self.work.spend(curve.slope.size() as usize * 3);
        curve.slope.normal().size() + second.map_or(0, |own| own.size())
    }

    /// A concave function lies above the lower of its two ends: it rises from whichever its slope points away from.
    fn by_concavity(&mut self, term: &Term, is_strict: bool, depth: Depth) -> Option<Fact> {
        leaves(term).iter().filter_map(|leaf| Curve::new(term, leaf)).find_map(|curve| {
            let bend = Curve::new(&curve.slope.normal(), &curve.leaf)?.slope;
            (!self.looks_negative_somewhere(&-&bend)).then_some(())?;
            let [lows, highs] = self.ends(&curve.leaf);
            let mut is_good = |end: &Term| {
                self.estimates(&curve.at(end))
                    .iter()
                    .all(|value| value.value.is_finite() && !value.is_surely_negative())
            };
            let ends = [lows.into_iter().find(&mut is_good)?, highs.into_iter().find(&mut is_good)?];
            let either = self.dichotomy(&curve.slope.at_least(0))?;
            let (goal, mut ends) = (sign_statement(term.clone(), is_strict), ends.iter());
            let mut branch = |case: &Term| {
                let end = ends.next()?;
                self.supposing(&[&Fact::assume(case).ok()?], |inner| inner.slide(&curve, end, is_strict, true, depth))
            };
            either
                .cases(&goal, &either.statement().arguments().iter().map(&mut branch).collect::<Option<Vec<_>>>()?)
                .ok()
        })
    }

    fn by_cutting(
        &mut self,
        forms: &[(Fraction, Option<Fact>)],
        polynomial: &Polynomial,
        goal: &Term,
        depth: Depth,
    ) -> Option<Fact> {
        let term = forms.first()?.0.to_term();
        let (all, value) = (leaves(&term), Fraction::from(polynomial.clone()));
        (all.len() <= 2 && self.derivatives > 2).then_some(())?;
        let cut = all.iter().find_map(|leaf| Some(leaf.at_most(self.cut_point(&Curve::new(&term, leaf)?)?)))?;
        let either = self.dichotomy(&cut)?;
        self.split(&either, goal, &mut |inner| inner.nonnegative(&value, goal.under(Op::Less).is_some(), depth))
    }
}
