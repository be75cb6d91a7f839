//! The derivative cascade: a function that is nonnegative at an anchor, and grows away from it, is nonnegative.

use super::glue::{Sides, once, product};
use super::shape::{atoms, leaves, linear_in, negated, order, quotient, sign_statement};
use super::{Depth, Prover, QUICK, THOROUGH};
use crate::kernel::{Fact, Fraction, Op, Polynomial, Sort, Term, Variable};

/// How many derivatives a search may take, in each of its rounds, and what the round may spend.
const ROUNDS: [(u32, u64); 2] = [(4, 500_000), (9, 1_500_000)];

/// A simplified polynomial as a function of one leaf, for which `y` stands.
struct Curve {
    leaf: Term,
    y: Variable,
    shape: Term,
}

impl Prover {
    /// `deriv[x = a](t) = its formula`
    pub(super) fn derivative_value(&mut self, derivative: &Term, depth: Depth) -> Option<Fact> {
        let (place, (x, term)) = (derivative.operands().first()?, derivative.open_fresh()?);
        let rule = Fact::derivative(&x, &term, place).ok()?;
        let proofs =
            rule.hypotheses().iter().map(|condition| self.establish(condition, depth)).collect::<Option<Vec<_>>>()?;
        rule.given(&super::glue::refs(&proofs)).ok()
    }

    pub(super) fn by_calculus(&mut self, goal: &Term) -> Option<Fact> {
        let (relation, gap) = self.simplified_statement(goal)?.gap()?;
        let [a, b] = goal.arguments() else { return None };
        (relation != Op::Equal && gap.to_term().has_variables() && self.derivatives == 0).then_some(())?;
        ROUNDS.into_iter().find_map(|(derivatives, allowance)| {
            self.with_derivatives(derivatives, |prover| {
                prover.stage(allowance, |prover| prover.ordered(a, b, relation == Op::Less, THOROUGH))
            })
        })
    }

    fn with_derivatives<T>(&mut self, count: u32, search: impl FnOnce(&mut Prover) -> T) -> T {
        let outer = std::mem::replace(&mut self.derivatives, count);
        let result = search(self);
        self.derivatives = outer;
        result
    }

    pub(super) fn by_analysis(&mut self, polynomial: &Polynomial, goal: &Term, depth: Depth) -> Option<Fact> {
        let is_strict = goal.under(Op::Less).is_some();
        let algebra = |prover: &mut Prover| {
            let shallow = depth.min(QUICK);
            prover.by_elimination(polynomial, goal, shallow).or_else(|| prover.by_identities(polynomial, goal, shallow))
        };
        if let Some(fact) = self.with_derivatives(0, |prover| prover.stage(10_000, algebra)) {
            return Some(fact);
        }
        self.with_log_isolated(polynomial, goal, depth)
            .or_else(|| self.by_sliding(&polynomial.clone().into(), is_strict, depth))
            .or_else(|| self.by_identities(polynomial, goal, depth))
            .or_else(|| self.by_elimination(polynomial, goal, depth))
    }

    /// Divides by the coefficient of a logarithm, so that the next derivative has none.
    fn with_log_isolated(&mut self, polynomial: &Polynomial, goal: &Term, depth: Depth) -> Option<Fact> {
        let is_log = |atom: &Term| atom.under(Op::Log).is_some() && atom.has_variables();
        let log = atoms(polynomial).into_iter().rfind(is_log)?;
        let (coefficient, _) = linear_in(polynomial, &log).filter(|(slope, _)| slope.as_constant().is_none())?;
        let sign = self.sign(&coefficient.clone().into(), true, QUICK)?;
        let divided = quotient(polynomial, &coefficient.scale(&sign.unit()))?;
        let fact = self.by_sliding(&divided, goal.under(Op::Less).is_some(), depth)?;
        self.combine(goal, &[product(&[(&fact, 1), (&sign.fact, 1)])])
    }

    fn by_sliding(&mut self, value: &Fraction, is_strict: bool, depth: Depth) -> Option<Fact> {
        let term = value.to_term();
        let mut plans = Vec::new();
        for leaf in leaves(&term) {
            let y = Variable::new(leaf.as_variable().map_or("y", Variable::name), Sort::Number);
            let curve = Curve { shape: term.replace(&[(leaf.clone(), Term::from(&y))]), leaf, y };
            let Some(slope) = curve.shape.differentiate(&curve.y, &mut Vec::new()) else { continue };
            let slope = slope.at(&curve.y, &curve.leaf);
            for anchor in self.anchors(&curve.leaf, &term) {
                let start = curve.shape.at(&curve.y, &anchor);
                if !self.looks_negative_somewhere(&(&slope * (&curve.leaf - &anchor)))
                    && let Some(start) = self.simplify(&start)
                    && !self.looks_negative_somewhere(start.right())
                {
                    let size = (start.right().size(), slope.normal().size());
                    plans.push((
                        size,
                        Curve { leaf: curve.leaf.clone(), y: curve.y.clone(), shape: curve.shape.clone() },
                        anchor,
                    ));
                }
            }
        }
        plans.sort_by_key(|(size, ..)| *size);
        let derivatives = self.derivatives.checked_sub(1)?;
        let mut slide = |(_, curve, anchor): &(_, Curve, Term)| {
            self.with_derivatives(derivatives, |prover| prover.slide(curve, anchor, is_strict, depth + 1))
        };
        plans.iter().find_map(&mut slide)
    }

    /// Places where the function may be least: the ends of the leaf's range, 0, 1, and the other leaves.
    fn anchors(&mut self, leaf: &Term, term: &Term) -> Vec<Term> {
        let end = |bound: &std::rc::Rc<super::digest::Bound>| {
            let (slope, rest) = linear_in(&bound.gap, leaf)?;
            Some(negated(&quotient(&rest, &slope)?).to_term())
        };
        let mut anchors: Vec<Term> = self.bounds().iter().filter_map(end).collect();
        anchors.extend([0.into(), 1.into()]);
        anchors.extend(leaves(term).into_iter().filter(|other| !super::shape::contains(other, leaf)));
        super::shape::sorted(anchors)
    }

    fn slide(&mut self, curve: &Curve, anchor: &Term, is_strict: bool, depth: Depth) -> Option<Fact> {
        let (x, at_anchor) = (&curve.leaf, curve.shape.at(&curve.y, anchor));
        let goal = sign_statement(curve.shape.at(&curve.y, x), is_strict);
        let strict_start = is_strict.then(|| self.ordered(&0.into(), &at_anchor, true, depth)).flatten();
        let start = strict_start.or_else(|| self.ordered(&0.into(), &at_anchor, false, depth))?;
        let needs_slope = is_strict && !start.is_strict();
        let either = self.meet(Fact::trichotomy(x, anchor), &[])?;
        let mut branches = Vec::new();
        for case in either.statement().arguments() {
            let case = Fact::assume(case).ok()?;
            branches.push(match self.clash(&case, QUICK) {
                Some(falsehood) => falsehood.cases(&goal, &[]).ok()?,
                None if case.is_equation() => {
                    let same =
                        start.rewrite(&[&case], &sign_statement(goal.arguments().last()?.clone(), start.is_strict()));
                    self.restate(&same.ok()?, &goal)?
                }
                None => {
                    let growth = self.supposing(&[&case], |inner| inner.growth(curve, &case, needs_slope, depth))?;
                    self.combine(&goal, &[once(&start), once(&growth)])?
                }
            });
        }
        either.cases(&goal, &branches).ok()
    }

    /// From `u < v`, one of which is the leaf: the function is larger at the leaf than at the other.
    fn growth(&mut self, curve: &Curve, apart: &Fact, is_strict: bool, depth: Depth) -> Option<Fact> {
        let (u, v, y) = (apart.left(), apart.right(), Term::from(&curve.y));
        let rises = *v == curve.leaf;
        let shape = if rises { curve.shape.clone() } else { -&curve.shape };
        let (closed, open) = (y.at_least(u).and(y.at_most(v)), y.above(u).and(y.below(v)));
        let everywhere = |fact: &Fact, range: &Term| fact.discharge(range).ok()?.generalize(&curve.y).ok();
        let inherited = self.inherited(curve, &closed)?;
        let defined = self.with_variable(&curve.y, &inherited, |inner| inner.defined_at(&shape, THOROUGH))?;
        let continuous = everywhere(&defined, &closed)?;
        let inherited = self.inherited(curve, &open)?;
        let slope = self.with_variable(&curve.y, &inherited, |inner| {
            let formula = inner.derivative_value(&shape.derivative(&curve.y, &y), depth.min(THOROUGH - 1))?;
            let sign = inner.ordered(&0.into(), formula.right(), is_strict, depth)?;
            sign.rewrite(&[&formula], &sign_statement(formula.left().clone(), is_strict)).ok()
        })?;
        let ordered = self.restate(apart, &u.with(order(is_strict), v))?;
        let rule = Fact::mean_value(&curve.y, &shape, u, v, is_strict);
        self.meet(rule, &[&ordered, &continuous, &everywhere(&slope, &open)?])
    }

    /// The bounds on the leaf that hold of `y` in a range. Those that tie `y` to the leaf are left out.
    fn inherited(&mut self, curve: &Curve, range: &Term) -> Option<Vec<Fact>> {
        let mut facts = super::glue::conjuncts(&Fact::assume(range).ok()?);
        let mut bounds = self.bounds();
        bounds.retain(|bound| bound.leaves.contains(&curve.leaf));
        bounds.extend(self.lemmas(&curve.leaf));
        let renaming = [(curve.leaf.clone(), Term::from(&curve.y))];
        let inherited: Vec<Fact> = self.with_variable(&curve.y, &facts, |inner| {
            let mut inherit = |statement: Term| inner.aside(|inner| inner.establish(&statement, QUICK));
            let weakened = |statement: &Term| Term::op(Op::AtMost, statement.arguments().to_vec());
            let statements = bounds.iter().map(|bound| bound.fact.statement().replace(&renaming));
            statements
                .filter_map(|statement| inherit(statement.clone()).or_else(|| inherit(weakened(&statement))))
                .collect()
        });
        facts.retain(|fact| !super::shape::contains(fact.statement(), &curve.leaf));
        facts.extend(inherited);
        Some(facts)
    }

    fn with_variable<T>(&mut self, variable: &Variable, facts: &[Fact], search: impl FnOnce(&mut Prover) -> T) -> T {
        let scope = self.new_scope(Some(variable));
        self.within(scope, |inner| {
            facts.iter().for_each(|fact| inner.learn(fact, false));
            search(inner)
        })
    }
}
