//! Proving a sign by replacing one part after another by a bound on it.

use std::rc::Rc;

use super::monotone::BOUND_SOURCES;
use super::replacement::{
    MAX_BRANCHES, known_bounds, likely_signs, proved_summand, replacement, replacements, summand_with,
};
use crate::kernel::{Fact, Fraction, Monomial, Op, Polynomial, Term};
use crate::meter;
use crate::prove::context::{Context, KnownBound, Limits, QUICK};
use crate::prove::numeric::looks_negative_somewhere;
use crate::prove::refusal::Refusable;
use crate::prove::shape::{Sides, any_part, atoms, coefficient_of, is_piecewise, leaves, once, pivots, sign_statement};
use crate::prove::steps::{combine, dichotomy};
use crate::prove::tactics::{GapGoal, SignGoal};

const MAX_SCALAR_LEAVES: usize = 3;

pub fn by_elimination(context: &mut Context, SignGoal { polynomial, goal }: &SignGoal, limits: Limits) -> Option<Fact> {
    let is_strict = goal.under(Op::Less).is_some();
    let value = Fraction::from(polynomial.clone());
    for source in BOUND_SOURCES {
        let mut steps = replacements(context, &value, source, limits);
        steps.retain(|step| {
            !meter::has_run_out() && !looks_negative_somewhere(context, &step.residual.to_term(), limits.reach)
        });
        for step in steps.iter().take(MAX_BRANCHES) {
            let gives_slack = is_strict && step.bound.fact.is_strict();
            let strict_step = gives_slack.then(|| proved_summand(context, step, true)).flatten();
            let needs_strict = is_strict && strict_step.is_none();
            if let Some(summand) = strict_step.or_else(|| proved_summand(context, step, false))
                && let Some(rest) = context.share(context.work.left() / 3 * 2, |context| {
                    context.nonnegative(&step.residual, needs_strict, limits)
                })
                && let Some(fact) = combine(context, goal, &[once(&rest), summand])
            {
                return Some(fact);
            }
        }
    }
    by_both_ends(context, polynomial, goal, limits)
}

/// The search for the sign of what is left, once no more cited bounds are taken.
type Finish<'a> = &'a dyn Fn(&mut Context, &Fraction) -> Option<Fact>;

/// `used` holds the cited bounds that have had their turn on the way here.
fn through_cited(
    context: &mut Context,
    value: &Fraction,
    is_strict: bool,
    used: &mut Vec<Rc<KnownBound>>,
    finish: Finish,
) -> Option<Fact> {
    let mut cited = context.bounds();
    cited.retain(|bound| {
        bound.is_cited && bound.gap.term_count() > 1 && !used.iter().any(|earlier| Rc::ptr_eq(earlier, bound))
    });
    let is_opaque = |pivot: &Monomial| pivot.factors().iter().all(|(atom, _)| atom.as_variable().is_none());
    let mut steps = Vec::new();
    for pivot in pivots(value.numerator()).iter().filter(|pivot| is_opaque(pivot) && !cited.is_empty()) {
        let Some(coefficient) =
            coefficient_of(value.numerator(), pivot).map(|numerator| value.with_numerator(numerator))
        else {
            continue;
        };
        for bound in cited.iter().filter(|bound| coefficient_of(&bound.gap, pivot).is_some()) {
            let signs = likely_signs(context, &coefficient);
            steps.extend(
                signs
                    .into_iter()
                    .filter_map(|is_lower| replacement(context, value, pivot, &coefficient, is_lower, bound, QUICK)),
            );
        }
    }
    steps.sort_by_cached_key(|step| step.residual.to_term().size());
    steps.dedup_by(|a, b| a.residual == b.residual);
    steps.iter().take(MAX_BRANCHES / 2).find_map(|step| {
        let (summand, residual) = (proved_summand(context, step, false)?, &step.residual);
        used.push(step.bound.clone());
        let rest = through_cited(context, residual, is_strict, used, finish).or_else(|| finish(context, residual));
        used.pop();
        combine(context, &sign_statement(value.to_term(), is_strict), &[once(&rest?), summand])
    })
}

/// A polynomial that is linear in a pivot is least at one end of the pivot's range, whichever its slope.
fn by_both_ends(context: &mut Context, polynomial: &Polynomial, goal: &Term, limits: Limits) -> Option<Fact> {
    let (value, is_strict) = (Fraction::from(polynomial.clone()), goal.under(Op::Less).is_some());
    pivots(polynomial).iter().take_while(|_| !meter::has_run_out()).find_map(|pivot| {
        let coefficient = Fraction::from(coefficient_of(polynomial, pivot)?);
        if !likely_signs(context, &coefficient).is_empty() {
            return None;
        }
        let bounds = known_bounds(context, pivot, polynomial, true, limits);
        let mut at_end = |is_lower| {
            bounds.iter().find_map(|bound| {
                let step = replacement(context, &value, pivot, &coefficient, is_lower, bound, limits)?;
                Some((context.nonnegative(&step.residual, is_strict, limits)?, step))
            })
        };
        let ends = [at_end(true)?, at_end(false)?];
        let either = dichotomy(context, &coefficient.to_term().at_least(0))?;
        let mut branches = Vec::new();
        for (case, (rest, step)) in either.statement().arguments().iter().zip(&ends) {
            let summand = summand_with(context, step, &Fact::assume(case).expected()?)?;
            branches.push(combine(context, goal, &[once(rest), summand])?);
        }
        either.cases(goal, &branches).expected()
    })
}

/// Most steps of a proof only chain the facts that they cite, so that is tried before any wider search.
pub fn by_cited(context: &mut Context, GapGoal { gap, is_strict }: &GapGoal) -> Option<Fact> {
    through_cited(context, gap, *is_strict, &mut Vec::new(), &|context, rest| {
        context.nonnegative(rest, *is_strict, QUICK)
    })
}

/// Chains the cited bounds until some leaves have cancelled, and hands the scalar inequality that is left to calculus.
pub fn by_cited_then_calculus(
    context: &mut Context,
    GapGoal { gap, is_strict }: &GapGoal,
    limits: Limits,
) -> Option<Fact> {
    let most = leaves(&gap.to_term()).len().checked_sub(1)?.min(MAX_SCALAR_LEAVES);
    let mut cited = context.bounds().into_iter().filter(|bound| bound.is_cited);
    if !is_mixed(context, gap.numerator()) && !cited.any(|bound| is_mixed(context, &bound.gap)) {
        return None;
    }
    through_cited(context, gap, *is_strict, &mut Vec::new(), &|context, rest| {
        let term = rest.to_term();
        let is_scalar = leaves(&term).len() <= most && is_mixed(context, rest.numerator());
        (is_scalar && !any_part(&term, &is_piecewise)).then(|| context.nonnegative(rest, *is_strict, limits))?
    })
}

/// Whether a real leaf is both on its own and in a logarithm or an exponential. Algebra does the rest without calculus.
fn is_mixed(context: &Context, polynomial: &Polynomial) -> bool {
    let all = atoms(polynomial);
    let mut curved = all.iter().filter(|atom| matches!(atom.as_op(), Some((Op::Exp | Op::Log, _))));
    curved.any(|atom| leaves(atom).iter().any(|leaf| all.contains(leaf) && context.stated(&leaf.integer()).is_none()))
}
