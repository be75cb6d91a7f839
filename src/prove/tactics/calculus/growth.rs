//! The mean value theorem at work: a function that is nonnegative at an anchor, and grows away from it, is nonnegative.

use crate::kernel::{Fact, Op, Term};
use crate::prove::context::{Context, Limits, QUICK, WITHOUT_CASES};
use crate::prove::refusal::Refusable;
use crate::prove::shape::{Curve, Sides, conjuncts, contains, linear_in, once, order, refs, sign_statement};
use crate::prove::steps::{clash, combine, meet_conditions, prove_ordered, restate, specialize};
use crate::prove::tactics::algebra::linear_from;

/// `deriv[x = a](t) = its formula`
pub fn derivative_value(context: &mut Context, derivative: &Term, limits: Limits) -> Option<Fact> {
    let (place, (x, term)) = (derivative.operands().first()?, derivative.open_fresh()?);
    let rule = Fact::derivative(&x, &term, place).attempted()?;
    let proofs =
        rule.hypotheses().iter().map(|condition| context.establish(condition, limits)).collect::<Option<Vec<_>>>()?;
    rule.given(&refs(&proofs)).expected()
}

/// With `is_linked`, the search for the slope's sign may compare the moving point with the leaf.
pub fn grow_from_anchor(
    context: &mut Context,
    curve: &Curve,
    anchor: &Term,
    is_strict: bool,
    is_linked: bool,
    limits: Limits,
) -> Option<Fact> {
    let at_anchor = curve.at(anchor);
    let strict_start = is_strict.then(|| prove_ordered(context, &0.into(), &at_anchor, true, limits)).flatten();
    let start = strict_start.or_else(|| prove_ordered(context, &0.into(), &at_anchor, false, limits))?;
    grow_from_start(context, curve, anchor, &start, is_strict, is_linked, limits)
}

/// As `grow_from_anchor`, given the sign at the anchor.
pub fn grow_from_start(
    context: &mut Context,
    curve: &Curve,
    anchor: &Term,
    start: &Fact,
    is_strict: bool,
    is_linked: bool,
    limits: Limits,
) -> Option<Fact> {
    let x = &curve.leaf;
    let goal = sign_statement(curve.at(x), is_strict);
    let needs_slope = is_strict && !start.is_strict();
    let either = meet_conditions(context, Fact::trichotomy(x, anchor), &[])?;
    let mut branches = Vec::new();
    for case in either.statement().arguments() {
        let case = Fact::assume(case).expected()?;
        let at_start = || start.rewrite(&[&case], &sign_statement(curve.at(x), start.is_strict())).expected();
        branches.push(match case.is_equation() && !needs_slope {
            true => restate(context, &at_start()?, &goal)?,
            false => match context.outside_stages(|context| clash(context, &case, QUICK)) {
                Some(falsehood) => falsehood.cases(&goal, &[]).expected()?,
                None if case.is_equation() => return None,
                None => {
                    let growth = context.supposing(&[&case], |inner| {
                        growth_between(inner, curve, &case, needs_slope, is_linked, limits)
                    })?;
                    combine(context, &goal, &[once(start), once(&growth)])?
                }
            },
        });
    }
    either.cases(&goal, &branches).expected()
}

/// From `u < v`, one of which is the leaf: the function is larger at the leaf than at the other.
fn growth_between(
    context: &mut Context,
    curve: &Curve,
    apart: &Fact,
    is_strict: bool,
    is_linked: bool,
    limits: Limits,
) -> Option<Fact> {
    let (u, v, y) = (apart.left(), apart.right(), Term::from(&curve.y));
    let shape = if *v == curve.leaf { curve.shape.clone() } else { -&curve.shape };
    let (closed, open) = (y.at_least(u).and(y.at_most(v)), y.above(u).and(y.below(v)));
    let everywhere = |fact: &Fact, range: &Term| fact.discharge(range).expected()?.generalize(&curve.y).expected();
    let inherited = inherited_bounds(context, curve, &closed, true)?;
    let defined = |inner: &mut Context| inner.defined_at(&shape, WITHOUT_CASES);
    let continuous =
        everywhere(&context.with_variable(&curve.y, &inherited, |inner| inner.outside_stages(defined))?, &closed)?;
    let mut inherited = inherited_bounds(context, curve, &open, is_linked)?;
    let inside = conjuncts(&Fact::assume(&open).expected()?);
    let ends = closed.arguments().iter().map(|end| linear_from(context, end, &inside)).collect::<Option<Vec<_>>>()?;
    inherited.push(
        specialize(context, &continuous, &y)?.modus_ponens(&Fact::conjunction(&refs(&ends)).expected()?).expected()?,
    );
    let slope = context.with_variable(&curve.y, &inherited, |inner| {
        let formula =
            inner.outside_stages(|inner| derivative_value(inner, &shape.derivative(&curve.y, &y), WITHOUT_CASES))?;
        let sign = prove_ordered(inner, &0.into(), formula.right(), is_strict, limits)?;
        sign.rewrite(&[&formula], &sign_statement(formula.left().clone(), is_strict)).expected()
    })?;
    let ordered = restate(context, apart, &u.with(order(is_strict), v))?;
    let rule = Fact::mean_value(&curve.y, &shape, u, v, is_strict);
    meet_conditions(context, rule, &[&ordered, &continuous, &everywhere(&slope, &open)?])
}

/// The bounds on the leaf that hold of `y` in a range.
fn inherited_bounds(context: &mut Context, curve: &Curve, range: &Term, is_linked: bool) -> Option<Vec<Fact>> {
    let mut facts = conjuncts(&Fact::assume(range).expected()?);
    let mut bounds = context.bounds();
    bounds.retain(|bound| {
        bound.leaves.contains(&curve.leaf)
            && (bound.gap.term_count() <= 4 || linear_in(&bound.gap, &curve.leaf).is_some())
    });
    bounds.extend(context.lemmas(&curve.leaf));
    let renaming = [(curve.leaf.clone(), Term::from(&curve.y))];
    let inherited: Vec<Fact> = context.with_variable(&curve.y, &facts, |inner| {
        let mut inherit = |statement: Term| inner.outside_stages(|inner| inner.establish(&statement, QUICK));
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
