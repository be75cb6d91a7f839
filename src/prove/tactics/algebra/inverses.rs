//! The inverses of `kl`.

use crate::kernel::{Fact, Op, Term};
use crate::prove::context::{Context, Limits, QUICK};
use crate::prove::refusal::Refusable;
use crate::prove::shape::{Sides, any_part, conjuncts, sign_statement, sorted, subterms};
use crate::prove::steps::{
    dichotomy, if_rule_fits, instantiate_for, meet_conditions, property, same_value, simplest_form,
};
use crate::prove::tactics::GapGoal;
use crate::prove::tactics::logic::in_each_case;

/// `kl(q, kl_upper(q, c)) <= c`
pub fn inverse_attained(context: &mut Context, inverse: &Term) -> Option<Fact> {
    inverse.under(Op::KlUpper).and_then(|_| property(context, inverse).pop())
}

/// Each known bound on `kl(q, p)` puts `p` between the inverses. The goal says which bound is wanted.
pub fn learn_kl_inverses(context: &mut Context, goal: &Term) {
    let inverses = subterms(goal, is_inverse_of_kl);
    let stated: Vec<Fact> =
        context.gather(|scope| &scope.known.comparisons).into_iter().map(|(fact, _)| fact).collect();
    let is_numeric = goal.arguments().iter().any(|side| !side.has_variables());
    let mut found = Vec::new();
    for fact in &stated {
        for divergence in subterms(fact.statement(), is_kl) {
            let [q, p] = divergence.arguments() else { continue };
            let mut bounds: Vec<Term> =
                inverses.iter().filter_map(|inverse| inverse.arguments().last().cloned()).collect();
            bounds.extend(
                (is_numeric && *fact.left() == divergence && !fact.is_equation()).then(|| fact.right().clone()),
            );
            let is_own = is_inverse_of_kl(p);
            found.extend(
                bounds
                    .iter()
                    .filter(|_| !is_own)
                    .filter_map(|c| meet_conditions(context, Fact::kl_inverse(q, p, c), &[])),
            );
        }
    }
    let has_divergence = !subterms(goal, is_kl).is_empty();
    for inverse in inverses.iter().filter(|_| has_divergence) {
        found.extend(property(context, inverse).into_iter().filter(|law| law.statement().under(Op::Implies).is_some()));
    }
    found.iter().flat_map(conjuncts).for_each(|fact| context.learn(&fact, true));
}

/// Takes the quantified facts about `kl` at each inverse in the goal.
pub fn instantiate_at_inverses(context: &mut Context, goal: &Term) {
    for inverse in subterms(goal, is_inverse_of_kl) {
        inverse.arguments().first().inspect(|q| instantiate_for(context, &q.with(Op::Kl, &inverse), false));
    }
}

/// `kl(q, kl_upper(q, c))`
pub fn is_kl_at_its_inverse(term: &Term) -> bool {
    matches!(term.under(Op::Kl), Some([q, p]) if p.under(Op::KlUpper).and_then(<[Term]>::first) == Some(q))
}

pub fn kl_at_its_inverse(context: &mut Context, divergence: &Term) -> Option<Fact> {
    inverse_attained(context, divergence.arguments().last()?)
}

pub fn is_kl(term: &Term) -> bool {
    term.under(Op::Kl).is_some()
}

fn is_inverse_of_kl(term: &Term) -> bool {
    matches!(term.as_op(), Some((Op::KlUpper | Op::KlLower, _)))
}

fn known_comparisons(context: &Context) -> Vec<Term> {
    context.gather(|scope| &scope.known.comparisons).iter().map(|(fact, _)| fact.statement().clone()).collect()
}

/// `kl(q, p) <= c`, where `p` lies between inverses at `c` that the known comparisons speak of.
pub fn kl_between_inverses(context: &mut Context, divergence: &Term) -> Option<Fact> {
    let [q, p] = divergence.arguments() else { return None };
    let mut statements = known_comparisons(context);
    statements.push(p.clone());
    let inverses = sorted(statements.iter().flat_map(|statement| subterms(statement, is_inverse_of_kl)).collect());
    inverses.iter().find_map(|inverse| {
        let [centre, c] = inverse.arguments() else { return None };
        if centre != q {
            same_value(context, centre, q)?;
        }
        meet_conditions(context, Fact::kl_between(q, p, c), &[]).inspect(|bound| context.learn(bound, true))
    })
}

/// Bounds each `kl` in the goal by the inverses that are known, and each known `kl` by the inverses in the goal.
pub fn learn_kl_between(context: &mut Context, goal: &Term) {
    for divergence in subterms(goal, is_kl).iter().filter(|divergence| !is_kl_at_its_inverse(divergence)) {
        kl_between_inverses(context, divergence);
    }
    let divergences: Vec<Term> = known_comparisons(context).iter().flat_map(|known| subterms(known, is_kl)).collect();
    for inverse in subterms(goal, is_inverse_of_kl) {
        let [q, c] = inverse.arguments() else { continue };
        for divergence in divergences.iter().filter(|divergence| !any_part(divergence, &is_inverse_of_kl)) {
            if let [centre, p] = divergence.arguments()
                && centre == q
                && let Some(rule) = Fact::kl_between(q, p, c).expected()
                && let Some(law) =
                    rule.hypotheses().iter().try_fold(rule.clone(), |law, end| law.discharge(end).expected())
            {
                context.learn(&law, false);
            }
        }
        if goal.under(Op::Less).is_some() {
            learn_strict_ends(context, &inverse);
        }
    }
}

/// The inverse is neither 1 nor `q`, if `kl` there is finite and positive.
fn learn_strict_ends(context: &mut Context, inverse: &Term) -> Option<()> {
    let upper = subterms(&simplest_form(context, inverse)?, |part| part.under(Op::KlUpper).is_some()).pop()?;
    let rows = if_rule_fits(context, Fact::identities(&upper), &[])?;
    context.learn(&rows, false);
    Some(())
}

/// Where an inverse of `kl` bounds `p`, gives the quantified facts about `kl` its value at `p` to speak of.
/// They often hold on one side of `q` only, as may the bound, so the sides are taken apart.
pub fn by_relaxing_kl(context: &mut Context, GapGoal { gap, is_strict }: &GapGoal, limits: Limits) -> Option<Fact> {
    let goal = sign_statement(gap.to_term(), *is_strict);
    let universals = context.gather(|scope| &scope.known.universals);
    if any_part(&goal, &is_inverse_of_kl) || !universals.iter().any(|fact| any_part(fact.statement(), &is_kl)) {
        return None;
    }
    let divergence = known_comparisons(context).iter().find_map(|statement| {
        let [a, b] = statement.arguments() else { return None };
        let (inverse, p) =
            [(a, b), (b, a)].into_iter().find(|(side, p)| is_inverse_of_kl(side) && p.has_variables())?;
        Some(inverse.arguments().first()?.with(Op::Kl, p))
    })?;
    let [q, p] = divergence.arguments() else { return None };
    let either = dichotomy(context, &q.at_most(p))?;
    in_each_case(context, &either, &goal, &mut |inner| {
        inner.nonnegative(gap, *is_strict, QUICK).or_else(|| {
            kl_between_inverses(inner, &divergence)?;
            instantiate_for(inner, &divergence, false);
            inner.nonnegative(gap, *is_strict, limits)
        })
    })
}
