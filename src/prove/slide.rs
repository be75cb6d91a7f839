//! The mean value theorem at work: a function that is nonnegative at an anchor, and grows away from it, is nonnegative.

use super::glue::{Sides, conjuncts, once, refs};
use super::shape::{contains, order, sign_statement};
use super::{Depth, Prover, QUICK, THOROUGH};
use crate::kernel::{Fact, Op, Sort, Term, Variable};

/// A term as a function of one leaf, for which `y` stands.
#[derive(Clone)]
pub struct Curve {
    pub leaf: Term,
    pub y: Variable,
    pub shape: Term,
    /// The formal derivative, at the leaf.
    pub slope: Term,
}

impl Curve {
    pub fn new(term: &Term, leaf: &Term) -> Option<Curve> {
        let y = Variable::new(leaf.as_variable().map_or("y", Variable::name), Sort::Number);
        let shape = term.replace(&[(leaf.clone(), Term::from(&y))]);
        let slope = shape.differentiate(&y, &mut Vec::new())?.at(&y, leaf);
        Some(Curve { leaf: leaf.clone(), y, shape, slope })
    }

    pub fn at(&self, place: &Term) -> Term {
        self.shape.at(&self.y, place)
    }
}

impl Prover {
    /// `deriv[x = a](t) = its formula`
    pub(super) fn derivative_value(&mut self, derivative: &Term, depth: Depth) -> Option<Fact> {
        let (place, (x, term)) = (derivative.operands().first()?, derivative.open_fresh()?);
        let rule = Fact::derivative(&x, &term, place).ok()?;
        let proofs =
            rule.hypotheses().iter().map(|condition| self.establish(condition, depth)).collect::<Option<Vec<_>>>()?;
        rule.given(&refs(&proofs)).ok()
    }

    /// With `is_linked`, the search for the slope's sign may compare the moving point with the leaf.
    pub(super) fn slide(
        &mut self,
        curve: &Curve,
        anchor: &Term,
        is_strict: bool,
        is_linked: bool,
        depth: Depth,
    ) -> Option<Fact> {
        let (x, at_anchor) = (&curve.leaf, curve.at(anchor));
        let goal = sign_statement(curve.at(x), is_strict);
        let strict_start = is_strict.then(|| self.ordered(&0.into(), &at_anchor, true, depth)).flatten();
        let start = strict_start.or_else(|| self.ordered(&0.into(), &at_anchor, false, depth))?;
        let needs_slope = is_strict && !start.is_strict();
        let either = self.meet(Fact::trichotomy(x, anchor), &[])?;
        let mut branches = Vec::new();
        for case in either.statement().arguments() {
            let case = Fact::assume(case).ok()?;
            let at_start = || start.rewrite(&[&case], &sign_statement(curve.at(x), start.is_strict())).ok();
            branches.push(match case.is_equation() && !needs_slope {
                true => self.restate(&at_start()?, &goal)?,
                false => match self.aside(|prover| prover.clash(&case, QUICK)) {
                    Some(falsehood) => falsehood.cases(&goal, &[]).ok()?,
                    None if case.is_equation() => return None,
                    None => {
                        let growth = self
                            .supposing(&[&case], |inner| inner.growth(curve, &case, needs_slope, is_linked, depth))?;
                        self.combine(&goal, &[once(&start), once(&growth)])?
                    }
                },
            });
        }
        either.cases(&goal, &branches).ok()
    }

    /// From `u < v`, one of which is the leaf: the function is larger at the leaf than at the other.
    fn growth(&mut self, curve: &Curve, apart: &Fact, is_strict: bool, is_linked: bool, depth: Depth) -> Option<Fact> {
        let (u, v, y) = (apart.left(), apart.right(), Term::from(&curve.y));
        let shape = if *v == curve.leaf { curve.shape.clone() } else { -&curve.shape };
        let (closed, open) = (y.at_least(u).and(y.at_most(v)), y.above(u).and(y.below(v)));
        let everywhere = |fact: &Fact, range: &Term| fact.discharge(range).ok()?.generalize(&curve.y).ok();
        let inherited = self.inherited(curve, &closed, true)?;
        let defined = |inner: &mut Prover| inner.defined_at(&shape, THOROUGH - 1);
        let continuous = everywhere(&self.with_variable(&curve.y, &inherited, |inner| inner.aside(defined))?, &closed)?;
        let mut inherited = self.inherited(curve, &open, is_linked)?;
        let inside = conjuncts(&Fact::assume(&open).ok()?);
        let ends = closed.arguments().iter().map(|end| self.linear_from(end, &inside)).collect::<Option<Vec<_>>>()?;
        inherited.push(self.specialize(&continuous, &y)?.modus_ponens(&Fact::conjunction(&refs(&ends)).ok()?).ok()?);
        let slope = self.with_variable(&curve.y, &inherited, |inner| {
            let formula = inner.aside(|inner| inner.derivative_value(&shape.derivative(&curve.y, &y), THOROUGH - 1))?;
            let sign = inner.ordered(&0.into(), formula.right(), is_strict, depth)?;
            sign.rewrite(&[&formula], &sign_statement(formula.left().clone(), is_strict)).ok()
        })?;
        let ordered = self.restate(apart, &u.with(order(is_strict), v))?;
        let rule = Fact::mean_value(&curve.y, &shape, u, v, is_strict);
        self.meet(rule, &[&ordered, &continuous, &everywhere(&slope, &open)?])
    }

    /// The bounds on the leaf that hold of `y` in a range.
    fn inherited(&mut self, curve: &Curve, range: &Term, is_linked: bool) -> Option<Vec<Fact>> {
        let mut facts = conjuncts(&Fact::assume(range).ok()?);
        let mut bounds = self.bounds();
        bounds.retain(|bound| {
            bound.leaves.contains(&curve.leaf)
                && (bound.gap.term_count() <= 4 || super::shape::linear_in(&bound.gap, &curve.leaf).is_some())
        });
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
        facts.retain(|fact| is_linked || !contains(fact.statement(), &curve.leaf));
        facts.extend(inherited);
        Some(facts)
    }

    pub(super) fn with_variable<T>(
        &mut self,
        variable: &Variable,
        facts: &[Fact],
        search: impl FnOnce(&mut Prover) -> T,
    ) -> T {
        let scope = self.new_scope(Some(variable));
        self.within(scope, |inner| {
            facts.iter().for_each(|fact| inner.learn(fact, false));
            search(inner)
        })
    }
}
