//! Reasoning in each case of a disjunction, and finding that a case is contradictory.

use crate::kernel::{Fact, Op, Term};
use crate::number::Rational;
use crate::prove::context::{Context, MODERATE, Reach};
use crate::prove::numeric::models;
use crate::prove::refusal::Refusable;
use crate::prove::shape::{Sides, absurd, any_part, conjuncts, is_piecewise, once, opposite, weighted};

/// Falsehood, if what is known can be seen to be contradictory without splitting cases.
pub fn contradiction(context: &mut Context) -> Option<Fact> {
    let bounds = context.bounds();
    if let Some(falsehood) = context.stated(&Term::falsehood()) {
        return Some(falsehood);
    }
    for bound in bounds {
        context.work.spend(1)?;
        let signs = [Some(Rational::ONE), bound.fact.is_equation().then(|| -Rational::ONE)];
        for sign in signs.into_iter().flatten() {
            let against = bound.gap.scale(&-&sign).into();
            let is_open = context.outside_stages(|context| models(context, &bound.leaves, Reach::All)).is_empty();
            if is_open
                && let Some(fact) =
                    context.stage(4_000, |context| context.nonnegative(&against, !bound.fact.is_strict(), MODERATE))
            {
                return absurd(&[weighted(sign, &bound.fact), once(&fact)]);
            }
        }
    }
    None
}

/// The goal, from each case of a disjunction. A case that is contradictory needs no search.
pub fn in_each_case(
    context: &mut Context,
    either: &Fact,
    goal: &Term,
    search: &mut dyn FnMut(&mut Context) -> Option<Fact>,
) -> Option<Fact> {
    let mut branches = Vec::new();
    for case in either.statement().arguments() {
        branches.push(context.supposing(&[&Fact::assume(case).expected()?], |inner| {
            propagate(inner, case);
            reconsider_pieces(inner);
            match contradiction(inner) {
                Some(falsehood) => falsehood.cases(goal, &[]).expected(),
                None => search(inner),
            }
        })?);
    }
    either.cases(goal, &branches).expected()
}

/// Where a case rules out one of two known alternatives, the other holds. It is learned before the case's own
/// equations are simplified, since they may need the sign that it gives.
fn propagate(context: &mut Context, case: &Term) {
    let parts = Fact::assume(case).map(|case| conjuncts(&case)).unwrap_or_default();
    for either in context.gather(|scope| &scope.known.disjunctions) {
        let [a, b] = either.statement().arguments() else { continue };
        for (excluded, left) in [(a, b), (b, a)] {
            let is_opposite = |part: &&Fact| opposite(excluded).is_some_and(|contrary| contrary == *part.statement());
            let fact = parts.iter().find(is_opposite).and_then(|part| {
                let falsehood =
                    absurd(&[once(part), once(&Fact::assume(excluded).expected()?)])?.cases(left, &[]).expected()?;
                let mut branches = [falsehood, Fact::assume(left).expected()?];
                branches.rotate_left(usize::from(excluded == b));
                either.cases(left, &branches).expected()
            });
            fact.inspect(|fact| context.learn(fact, false));
        }
    }
}

/// A case may decide which piece of a function applies, in facts that were simplified outside it.
fn reconsider_pieces(context: &mut Context) {
    let mut bounds = context.gather(|scope| &scope.bounds);
    bounds.retain(|bound| any_part(bound.fact.statement(), &|part| is_piecewise(part) && part.under(Op::Kl).is_none()));
    context.scope().pending.extend(bounds.iter().map(|bound| (bound.fact.clone(), bound.is_cited)));
}
