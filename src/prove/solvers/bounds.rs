//! Turning the comparisons that were given into simplified bounds, and equations into rewrites.

use std::collections::BTreeMap;
use std::rc::Rc;

use crate::kernel::{Fact, Fraction, Head, Monomial, Op, Polynomial, Sort, Term};
use crate::number::Rational;
use crate::prove::context::{Context, IMMEDIATE, KnownBound, QUICK};
use crate::prove::shape::{
    Sides, absurd, any_part, atoms, contains, is_exp, is_leaf, linear_in, negated, of_monomial, once, order, product,
    quotient, sign_statement, weighted,
};
use crate::prove::steps::{
    antisymmetry, bound_from, combine, detach, find_sign, if_rule_fits, import_almosts, import_at_draws,
    instantiate_at_points, meet_conditions, restate, simplify_comparison, without_denominators,
};
use crate::prove::tactics::samples::whole_count;

/// Brings the bounds and rewrites of the current scope up to date with its facts.
pub fn update_bounds(context: &mut Context) {
    let revision = context.revision();
    if context.scope().is_updating || context.scope().updated_revision == Some(revision) {
        return;
    }
    context.scope().is_updating = true;
    if let Some(parent) = context.scope().parent {
        context.within(parent, Context::update_bounds);
    }
    context.outside_stages(|context| {
        while context.work.has_more() {
            instantiate_at_points(context);
            import_almosts(context, None);
            import_at_draws(context);
            if context.scope().pending.is_empty() && !fire_implications(context) {
                break;
            }
            absorb_pending(context);
        }
    });
    let revision = context.revision();
    let scope = context.scope();
    (scope.is_updating, scope.updated_revision) = (false, Some(revision));
}

/// The simplest first, since the signs that they give help to simplify the rest.
fn absorb_pending(context: &mut Context) {
    let rank = |fact: &Fact| {
        let has_binder = any_part(fact.statement(), &|part| part.as_binder().is_some());
        let is_of_numbers = *fact.left().sort() == Sort::Number;
        (is_of_numbers, has_binder, fact.statement().size().max(4), !fact.is_equation())
    };
    let (mut queue, mut arrivals) = (BTreeMap::new(), 0_usize..);
    loop {
        queue.extend(context.scope().pending.drain(..).map(|it| ((rank(&it.0), arrivals.next()), it)));
        let Some((_, (fact, is_cited))) = queue.pop_first() else { return };
        absorb(context, &fact, is_cited);
    }
}

fn fire_implications(context: &mut Context) -> bool {
    let implications = match context.scope().variable {
        Some(_) => context.scope().known.implications.clone(),
        None => context.gather(|scope| &scope.known.implications),
    };
    let before = context.scope().revision;
    for implication in implications {
        if context.stated(implication.right()).is_none() && !context.guards_tried.contains(implication.left()) {
            context.guards_tried.push(implication.left().clone());
            let conclusion = detach(context, &implication);
            context.guards_tried.pop();
            conclusion.inspect(|conclusion| context.learn(conclusion, true));
        }
    }
    context.scope().revision > before
}

fn absorb(context: &mut Context, fact: &Fact, is_cited: bool) -> Option<()> {
    let simple = simplify_comparison(context, fact)?;
    if *simple.left().sort() != Sort::Number {
        return absorb_identity(context, &simple);
    }
    let (_, gap) = simple.statement().gap()?;
    if let Some(value) = gap.as_constant() {
        let holds = if simple.is_equation() {
            value.is_zero()
        } else {
            value.is_positive() || value.is_zero() && !simple.is_strict()
        };
        if holds {
            return None;
        }
        let weight = if value.is_positive() && simple.is_equation() { -Rational::ONE } else { Rational::ONE };
        let falsehood = absurd(&[weighted(weight, &simple)])?;
        context.learn(&falsehood, is_cited);
        return Some(());
    }
    if simple.is_equation()
        && let Some(solved) = solve_equation(context, &simple, &gap)
    {
        return add_rewrite(context, solved);
    }
    let bound = without_denominators(context, &simple, is_cited)?;
    let count = as_count(context, &bound);
    let bound = tighten(context, &bound, count.as_ref()).unwrap_or(bound);
    if count.is_some() {
        learn_if_pinned(context, &bound);
    }
    let balanced = without_exponential_factor(context, &bound);
    let logarithmic = in_logarithms(context, &bound);
    let sides = for_each_operand(context, &bound);
    for bound in [bound].into_iter().chain(balanced).chain(logarithmic).chain(sides) {
        let is_same =
            |old: &Rc<KnownBound>| old.gap == bound.gap && old.fact.statement().head() == bound.fact.statement().head();
        if !context.chain().any(|scope| scope.bounds.iter().any(is_same)) {
            context.scope().bounds.push(bound);
            context.scope().revision += 1;
        }
    }
    Some(())
}

/// A cited bound between two positive products with exponentials, as Markov's inequality gives, is most often
/// wanted between their logarithms.
fn in_logarithms(context: &mut Context, bound: &KnownBound) -> Option<Rc<KnownBound>> {
    let has_exponential = atoms(&bound.gap).iter().any(|atom| is_exp(atom) && atom.has_variables());
    let mut terms: Vec<_> = bound.gap.terms().collect();
    terms.sort_by_key(|(_, weight)| weight.is_positive());
    let [low, high] = terms.as_slice() else { return None };
    if !bound.is_cited || !has_exponential || !low.1.is_negative() || !high.1.is_positive() || bound.fact.is_equation()
    {
        return None;
    }
    let (low, high, is_strict) = (low.0.to_term(&-low.1), high.0.to_term(high.1), bound.fact.is_strict());
    let ordered = restate(context, &bound.fact, &low.with(order(is_strict), &high))?;
    let logs = meet_conditions(
        context,
        Fact::monotone(Op::Log, std::slice::from_ref(&low), 0, &low, &high, is_strict),
        &[&ordered],
    )?;
    KnownBound::new(bound_from(context, &logs)?.fact.clone(), true)
}

/// The bound with no negative power of an exponential, as a goal is once it is factored.
fn without_exponential_factor(context: &mut Context, bound: &KnownBound) -> Option<Rc<KnownBound>> {
    let common = bound.gap.primitive()?.1.filter(|atom| is_exp(atom) && atom.has_variables());
    let factor = Some(Monomial::default().over(&common)).filter(|factor| !factor.is_one())?;
    let positive = context.nonnegative(&of_monomial(&factor).into(), true, IMMEDIATE)?;
    let goal =
        Term::from(0).with(bound.fact.statement().as_op()?.0, bound.gap.times_term(&factor, &Rational::ONE).to_term());
    KnownBound::new(combine(context, &goal, &[product(&[(&bound.fact, 1), (&positive, 1)])])?, bound.is_cited)
}

/// An equation between points or distributions.
fn absorb_identity(context: &mut Context, equation: &Fact) -> Option<()> {
    let (a, b) = (equation.left(), equation.right());
    if let Some(falsehood) = if_rule_fits(context, Fact::distinct_points(a, b), &[equation]) {
        context.learn(&falsehood, false);
        return Some(());
    }
    let is_free = |side: &Term, other| matches!(side.head(), Head::Variable(_)) && !contains(other, side);
    match (is_free(a, b), is_free(b, a)) {
        (true, true) if a.head() < b.head() => add_rewrite(context, equation.flipped()?),
        (true, _) => add_rewrite(context, equation.clone()),
        (_, true) => add_rewrite(context, equation.flipped()?),
        _ => None,
    }
}

/// The equation as `atom = value`.
fn solve_equation(context: &mut Context, equation: &Fact, gap: &Fraction) -> Option<Fact> {
    let is_own = |atom: &Term| context.outer_for(atom).is_none();
    let is_defining = |atom: &Term| atom == equation.left() && atom.has_variables() && atom.under(Op::Exp).is_none();
    let mut candidates = atoms(gap.numerator());
    candidates.retain(|atom| is_own(atom) && (is_leaf(atom) || is_defining(atom)));
    // A sum over an array and a cell of a table are values, in terms of which the rest is wanted.
    let is_value = |atom: &Term| atom.runs_over_array() && !atom.has_variables() || context.cells.contains(atom);
    candidates.retain(|atom| !is_value(atom));
    candidates.sort_by_key(|atom| !is_leaf(atom));
    for atom in candidates.iter().rev() {
        let is_in_divisor = gap.denominator().any(|(factor, _)| contains(&factor.to_term(), atom));
        let Some((slope, rest)) = linear_in(gap.numerator(), atom).filter(|_| !is_in_divisor) else { continue };
        let Some(sign) = find_sign(context, &gap.with_numerator(slope.clone()), true, QUICK) else { continue };
        let value = negated(&quotient(&rest, &slope)?).to_term();
        let mut summand = product(&[(equation, 1), (&sign.fact, -1)]);
        summand.weight = -sign.unit();
        if let Some(solved) = combine(context, &atom.equals(value), &[summand]) {
            return Some(solved);
        }
    }
    None
}

fn add_rewrite(context: &mut Context, equation: Fact) -> Option<()> {
    let atom = equation.left().clone();
    // All that is known of the atom now speaks of its value.
    let mut affected = context.gather(|scope| &scope.bounds);
    affected.retain(|bound| contains(bound.fact.statement(), &atom));
    affected.extend(context.lemmas(&atom));
    let mut rewrites = context.gather(|scope| &scope.rewrites);
    rewrites.retain(|rewrite| contains(rewrite.left(), &atom));
    let scope = context.scope();
    scope.bounds.retain(|bound| !contains(bound.fact.statement(), &atom));
    scope.pending.extend(affected.iter().map(|bound| (bound.fact.clone(), bound.is_cited)));
    scope.pending.extend(rewrites.into_iter().map(|rewrite| (rewrite, false)));
    scope.rewrites.push(equation);
    scope.revision += 1;
    Some(())
}

/// For a bound on one mean over a sample: that a multiple of it is an integer.
fn as_count(context: &mut Context, bound: &KnownBound) -> Option<Fact> {
    let [mean] = &atoms(&bound.gap)[..] else { return None };
    let is_linear = linear_in(&bound.gap, mean).is_some_and(|(slope, _)| slope.as_constant().is_some());
    (is_linear && !bound.fact.is_equation()).then(|| whole_count(context, mean))?
}

/// Two bounds that leave one value are an equation.
fn learn_if_pinned(context: &mut Context, bound: &KnownBound) -> Option<()> {
    let others = context.gather(|scope| &scope.bounds);
    let other =
        others.iter().find(|other| other.gap.plus(&bound.gap).as_constant().is_some_and(|sum| sum.is_zero()))?;
    let gap = bound.gap.to_term();
    let (below, above) =
        (restate(context, &other.fact, &gap.at_most(0))?, restate(context, &bound.fact, &gap.at_least(0))?);
    antisymmetry(context, &below, &above).map(|equation| context.learn(&equation, bound.is_cited))
}

/// Rounds a bound on integers. `count` says that a multiple of its one atom is an integer.
fn tighten(context: &mut Context, bound: &KnownBound, count: Option<&Fact>) -> Option<Rc<KnownBound>> {
    let constant = bound.gap.coefficient(&Monomial::default());
    let varying = bound.gap.minus(&Polynomial::constant(constant.clone()));
    let size = count.map_or(Some(Rational::ONE), |count| count.left().arguments().first()?.as_number().cloned())?;
    let unit = varying.terms().fold(Rational::ZERO, |unit, (_, coefficient)| unit.gcd(coefficient)).recip()? * size;
    let least = -(constant * &unit);
    let is_tight = bound.fact.is_equation() || least.is_integer() && !bound.fact.is_strict();
    if count.is_none() && (is_tight || !atoms(&varying).iter().all(|atom| context.stated(&atom.integer()).is_some())) {
        return None;
    }
    let term = match count {
        Some(count) if varying.terms().all(|(_, coefficient)| coefficient.is_positive()) => count.left().clone(),
        Some(count) => -count.left(),
        None => varying.scale(&unit).to_term(),
    };
    let floor = if bound.fact.is_strict() { least } else { least.ceil() - Rational::ONE };
    let above = combine(context, &term.above(floor.clone()), &[weighted(unit, &bound.fact)])?;
    let rounded = meet_conditions(context, Fact::discrete(&term, &floor), &[&above])?;
    let goal = sign_statement(rounded.statement().gap()?.1.to_term(), false);
    KnownBound::new(restate(context, &rounded, &goal)?, bound.is_cited)
}

/// A bound from above on an `abs` or a `max` is one on each term that it may be, and likewise from below on a `min`.
fn for_each_operand(context: &mut Context, bound: &KnownBound) -> Vec<Rc<KnownBound>> {
    let extremes: Vec<Term> = atoms(&bound.gap)
        .into_iter()
        .filter(|atom| matches!(atom.as_op(), Some((Op::Abs | Op::Max | Op::Min, _))))
        .collect();
    let ([atom], false) = (extremes.as_slice(), bound.fact.is_equation()) else { return Vec::new() };
    let slope = linear_in(&bound.gap, atom).and_then(|(slope, _)| slope.as_constant());
    let Some(slope) = slope.filter(|slope| slope.is_positive() == atom.under(Op::Min).is_some()) else {
        return Vec::new();
    };
    let operands = context.lemmas(atom).into_iter().filter(|lemma| lemma.gap.term_count() > 1);
    let without_atom = |lemma: Rc<KnownBound>| {
        let weight = slope
            .checked_div(&-lemma.gap.coefficient(&Monomial::power(atom, Rational::ONE)))
            .filter(Rational::is_positive)?;
        let goal = sign_statement(bound.gap.plus(&lemma.gap.scale(&weight)).to_term(), bound.fact.is_strict());
        KnownBound::new(combine(context, &goal, &[once(&bound.fact), weighted(weight, &lemma.fact)])?, bound.is_cited)
    };
    operands.filter_map(without_atom).filter(|derived| !derived.leaves.is_empty()).collect()
}
