//! The derivative cascade, and the order in which the methods of analysis are tried.

use super::glue::{Sides, product};
use super::shape::{any_part, atoms, contains, is_exp, is_leaf, leaves, linear_in, quotient, sign_statement, sorted};
use super::slide::Curve;
use super::{Depth, Prover, QUICK, THOROUGH};
use crate::kernel::{Fact, Fraction, Op, Polynomial, Term, is_radicand};

/// For each round of the search, one more than the derivatives that it may take, and what it may spend.
const ROUNDS: [(u32, u64); 2] = [(5, 300_000), (10, 600_000)];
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
        let [first, second] = ROUNDS;
        round(self, first)
            .or_else(|| round(self, (0, 100_000)))
            .or_else(|| self.stage(600_000, |prover| prover.with_boxes(goal, MANY_CUTS)))
            .or_else(|| round(self, second))
    }

    /// Branch and bound on the goal as it simplifies.
    fn with_boxes(&mut self, goal: &Term, cuts: usize) -> Option<Fact> {
        let (relation, [a, b]) = goal.as_op()? else { return None };
        let (left, right) = (self.simplify(a)?, self.simplify(b)?);
        let simple = left.right().with(relation, right.right());
        let fact = self.by_boxes(&simple, cuts).map_err(|sides| self.resisted = sides.or(self.resisted.take())).ok()?;
        fact.rewrite(&[&left], &a.with(relation, right.right())).ok()?.rewrite(&[&right], goal).ok()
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
        let is_last = self.derivatives < 2;
        let plain = self
            .by_orthant(polynomial, goal)
            .or_else(|| algebra(self, if is_last { 3_000 } else { 500 }))
            .or_else(|| self.has_slack(&term).then(|| self.by_boxes(goal, FEW_CUTS).ok())?)
            .or_else(|| self.by_ordering(polynomial, goal));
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
        let is_root_of_logs = |atom: &Term| {
            is_radicand(atom)
                && any_part(atom, &|part| part.has_variables() && (is_exp(part) || part.under(Op::Log).is_some()))
        };
        let mut forms = self.isolated(polynomial);
        forms.push((polynomial.clone().into(), None));
        self.by_naming_product(polynomial, goal, depth + 1)
            .or_else(|| atoms(polynomial).iter().any(is_steep).then(|| self.by_logarithms(polynomial, goal, depth))?)
            .or_else(|| {
                atoms(polynomial).iter().any(is_root_of_logs).then(|| self.by_squaring(polynomial, goal, depth + 1))?
            })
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

    /// Whether the term seems to stay clear of 0, at the ends of its ranges too.
    fn has_slack(&mut self, term: &Term) -> bool {
        let mut places = vec![term.clone()];
        for leaf in leaves(term) {
            let range = self.interval(&leaf, 64).map_or(0.0..=0.0, |own| own.lower_f64()..=own.upper_f64());
            let simple = [0, 1]
                .into_iter()
                .filter(|value| range.contains(&f64::from(*value)))
                .map(|value| Term::from(i64::from(value)));
            places.extend(
                self.ends(&leaf).concat().into_iter().chain(simple).map(|end| term.replace(&[(leaf.clone(), end)])),
            );
        }
        places.iter().all(|place| {
            self.estimates(place).iter().all(|value| value.is_surely_positive() || value.value.is_infinite())
        })
    }

    /// Each form is the goal's gap over a positive divisor.
    fn by_derivative(&mut self, forms: &[(Fraction, Option<Fact>)], goal: &Term, depth: Depth) -> Option<Fact> {
        let (is_strict, mut curves) = (goal.under(Op::Less).is_some(), Vec::new());
        for (value, divisor) in forms {
            let term = value.to_term();
            curves.extend(leaves(&term).iter().filter_map(|leaf| Some((Curve::new(&term, leaf)?, divisor.as_ref()))));
        }
        let (fact, divisor) = self
            .by_anchor(&curves, is_strict, depth, false)
            .or_else(|| self.by_anchor(&curves, is_strict, depth, true))
            .or_else(|| {
                curves.iter().find_map(|(curve, divisor)| {
                    Some((self.deeper(|own| own.by_concavity(curve, is_strict, depth))?, *divisor))
                })
            })?;
        let gaps: Vec<_> = [&fact].into_iter().chain(divisor).map(|fact| (fact, 1)).collect();
        self.combine(goal, &[product(&gaps)])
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

    /// First from the plain anchors at which the function vanishes; with `is_wider`, from all the others.
    fn by_anchor<'f>(
        &mut self,
        curves: &[(Curve, Option<&'f Fact>)],
        is_strict: bool,
        depth: Depth,
        is_wider: bool,
    ) -> Option<(Fact, Option<&'f Fact>)> {
        let mut plans = Vec::new();
        for (curve, divisor) in curves {
            let (plain, mut complexity) = (self.plain_anchors(curve), None);
            let is_sole = |prover: &mut Prover, anchor: &Term| {
                !prover.looks_negative_somewhere(&(&curve.slope * (&curve.leaf - anchor)))
            };
            let turns = is_wider
                && self.looks_negative_somewhere(&curve.slope)
                && self.looks_negative_somewhere(&-&curve.slope);
            let stationary = if turns { self.stationary_anchors(curve) } else { Vec::new() };
            for anchor in sorted([plain.clone(), stationary].concat()) {
                let values = if is_sole(self, &anchor) { self.estimates(&curve.at(&anchor)) } else { continue };
                let is_first = plain.contains(&anchor) && !values.iter().any(|value| value.is_surely_positive());
                if is_first != is_wider
                    && values.iter().all(|value| !value.value.is_nan() && !value.is_surely_negative())
                    && let Some(start) = self.simplest(&curve.at(&anchor))
                {
                    let own = *complexity.get_or_insert_with(|| self.complexity(curve));
                    plans.push((2 * start.size() + own, curve, *divisor, anchor));
                }
            }
        }
        plans.sort_by_key(|(rank, ..)| *rank);
        plans.iter().take(4).find_map(|(_, curve, divisor, anchor)| {
            let share = self.work.left() / 3 * 2;
            Some((
                self.deeper(|prover| prover.share(share, |own| own.slide(curve, anchor, is_strict, false, depth)))?,
                *divisor,
            ))
        })
    }

    /// How far the cascade is likely to be from its end, along this leaf.
    fn complexity(&mut self, curve: &Curve) -> u32 {
        let top = |term: &Term| term.fraction().map_or(term.clone(), |own| own.numerator().to_term());
        let first = top(&curve.slope);
        self.work.spend(curve.slope.size() as usize + first.size() as usize * 2);
        let second = Curve::new(&first, &curve.leaf).map_or(0.into(), |second| top(&second.slope));
        // Algebra takes over once the leaf occurs in one way only: bare, or in exponentials, or under one root.
        let mixture = |term: &Term| {
            let holders = term.fraction().map(|own| atoms(own.numerator())).unwrap_or_default();
            let (exps, others): (Vec<_>, Vec<_>) =
                holders.into_iter().filter(|atom| contains(atom, &curve.leaf)).partition(is_exp);
            (others.len() + exps.len().min(1)).saturating_sub(1) as u32
        };
        100 * mixture(&first) + 50 * mixture(&second) + first.size() + second.size() / 2
    }

    /// A concave function lies above the lower of its two ends: it rises from whichever its slope points away from.
    fn by_concavity(&mut self, curve: &Curve, is_strict: bool, depth: Depth) -> Option<Fact> {
        let [lows, highs] = self.ends(&curve.leaf);
        let mut is_good = |end: &Term| {
            self.estimates(&curve.at(end)).iter().all(|value| value.value.is_finite() && !value.is_surely_negative())
        };
        let ends = [lows.into_iter().find(&mut is_good)?, highs.into_iter().find(&mut is_good)?];
        let bend = Curve::new(&curve.slope.normal(), &curve.leaf)?.slope;
        (!self.looks_negative_somewhere(&-&bend)).then_some(())?;
        let either = self.dichotomy(&curve.slope.at_least(0))?;
        let (goal, mut ends) = (sign_statement(curve.at(&curve.leaf), is_strict), ends.iter());
        let mut branch = |case: &Term| {
            let end = ends.next()?;
            self.supposing(&[&Fact::assume(case).ok()?], |inner| inner.slide(curve, end, is_strict, true, depth))
        };
        either.cases(&goal, &either.statement().arguments().iter().map(&mut branch).collect::<Option<Vec<_>>>()?).ok()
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
