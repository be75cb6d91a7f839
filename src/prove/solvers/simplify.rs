//! A form in which equal things look equal: the kernel's normal form, with each atom rewritten as far as the facts allow.

use crate::kernel::{Fact, Fraction, Op, Sort, Term, is_radicand};
use crate::prove::context::{Context, QUICK};
use crate::prove::refusal::Refusable;
use crate::prove::shape::{Sides, contains, pairs, powers, refs};
use crate::prove::steps::{factors_of, identity, rewrite_parts};
use crate::prove::strategy::REWRITE;
use crate::prove::table::first_success;
use crate::prove::tactics::logic::plain_power;
use crate::prove::tactics::measure::learn_squares;
use crate::prove::tactics::samples::observed_parts;

const MAX_ROUNDS: usize = 24;

/// `term = its simplified form`, if the term can be shown defined.
pub fn simplify(context: &mut Context, term: &Term) -> Option<Fact> {
    if term.as_number().is_some() {
        return context.defined(term);
    }
    context.update_bounds();
    if let Some(outer) = context.outer_for(term)
        && let Some(fact) = context.within(outer, |outer| outer.simplify(term))
    {
        return Some(fact);
    }
    let start = match context.scope().memo.simplified.get(term).cloned() {
        Some(known) if !is_stale(context, known.right()) => return Some(known),
        Some(known) => known,
        None => context.defined(term)?,
    };
    let fact = context.outside_stages(|context| context.nested(|context| simplify_right_side(context, start)))?;
    context.scope().memo.simplified.insert(term.clone(), fact.clone());
    learn_squares(context, term);
    Some(fact)
}

fn is_stale(context: &Context, term: &Term) -> bool {
    context.chain().flat_map(|scope| &scope.rewrites).any(|rewrite| contains(term, rewrite.left()))
}

fn simplify_right_side(context: &mut Context, mut equation: Fact) -> Option<Fact> {
    let observed = observed_parts(context, equation.right());
    if !observed.is_empty() {
        let next = equation.right().replace(&pairs(&refs(&observed)));
        let same = Fact::defined(equation.right(), &[&equation]).expected()?;
        equation = equation.then(&same.rewrite(&refs(&observed), &equation.right().equals(next)).expected()?)?;
    }
    for _ in 0..MAX_ROUNDS {
        context.work.spend(3 + equation.right().size() as usize / 2)?;
        equation = equation.then(&Fact::defined(equation.right(), &[&equation]).expected()?.normalize().expected()?)?;
        context.note(&equation);
        let current = equation.right().clone();
        let steps = rewrites_within(context, &current);
        let next = current.replace(&pairs(&refs(&steps)));
        if next == current {
            break;
        }
        equation = equation.rewrite(&refs(&steps), &equation.left().equals(next)).expected()?;
    }
    Some(equation)
}

/// Equations for the parts of a normal form that can be simplified.
fn rewrites_within(context: &mut Context, term: &Term) -> Vec<Fact> {
    let Some(fraction) = term.fraction() else {
        return (*term.sort() != Sort::Number).then(|| rewrite_atom(context, term)).flatten().into_iter().collect();
    };
    let (mut steps, mut seen) = (Vec::new(), None);
    for (atom, exponent) in powers(&fraction) {
        if is_radicand(&atom) {
            steps.extend(rewrite_atom(context, &atom.pow(exponent)));
        } else if seen.replace(atom.clone()).is_none_or(|last| last != atom) {
            steps.extend(rewrite_atom(context, &atom));
        }
    }
    if steps.is_empty() {
        steps.extend(powers(&fraction).iter().filter_map(|(atom, exponent)| plain_power(context, atom, exponent)));
    }
    if steps.is_empty() {
        steps.extend(with_denominator_factored(context, term, &fraction));
    }
    steps
}

fn with_denominator_factored(context: &mut Context, term: &Term, fraction: &Fraction) -> Option<Fact> {
    let mut parts = vec![fraction.numerator().to_term()];
    for (divisor, count) in fraction.denominator() {
        for (factor, power) in factors_of(context, divisor) {
            parts.push(factor.to_term().pow(-power * count as i64));
        }
    }
    let factored = Term::join(Op::Multiply, parts);
    (factored.normal() != *term).then(|| identity(context, term, &factored))?
}

/// One step of simplification for a defined atom or root.
fn rewrite_atom(context: &mut Context, atom: &Term) -> Option<Fact> {
    let given = context.chain().flat_map(|scope| &scope.rewrites).find(|rewrite| rewrite.left() == atom);
    if given.is_some() || atom.arguments().is_empty() {
        return given.cloned();
    }
    if let Some(outer) = context.outer_for(atom).or_else(|| context.outer_for_integral(atom))
        && context.within(outer, |outer| outer.defined(atom)).is_some()
    {
        return context.within(outer, |outer| rewrite_atom(outer, atom));
    }
    match context.scope().memo.rewritten.get(atom).cloned() {
        Some(known) if known.is_some() || !is_stale(context, atom) => return known,
        _ => context.scope().memo.rewritten.insert(atom.clone(), None),
    };
    let step = rewrite_parts(context, atom, atom.operands()).or_else(|| first_success(context, REWRITE, atom, QUICK));
    let step = step.filter(|step| step.right().normal() != *atom);
    context.scope().memo.rewritten.insert(atom.clone(), step.clone());
    step
}
