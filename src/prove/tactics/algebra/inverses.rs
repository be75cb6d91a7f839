//! The inverses of `kl`.

use crate::kernel::{Fact, Op, Term};
use crate::prove::context::Context;
use crate::prove::shape::{Sides, conjuncts, subterms};
use crate::prove::steps::{meet_conditions, property};

/// `kl(q, kl_upper(q, c)) <= c`
pub fn inverse_attained(context: &mut Context, inverse: &Term) -> Option<Fact> {
    inverse.under(Op::KlUpper).and_then(|_| property(context, inverse).pop())
}

/// Each known bound on `kl(q, p)` puts `p` between the inverses. The goal says which bound is wanted.
pub fn learn_kl_inverses(context: &mut Context, goal: &Term) {
    let inverses = subterms(goal, |part| matches!(part.as_op(), Some((Op::KlUpper | Op::KlLower, _))));
    let stated: Vec<Fact> =
        context.gather(|scope| &scope.known.comparisons).into_iter().map(|(fact, _)| fact).collect();
    let is_numeric = goal.arguments().iter().any(|side| !side.has_variables());
    let mut found = Vec::new();
    for fact in &stated {
        for divergence in subterms(fact.statement(), |part| part.under(Op::Kl).is_some()) {
            let [q, p] = divergence.arguments() else { continue };
            let mut bounds: Vec<Term> =
                inverses.iter().filter_map(|inverse| inverse.arguments().last().cloned()).collect();
            bounds.extend(
                (is_numeric && *fact.left() == divergence && !fact.is_equation()).then(|| fact.right().clone()),
            );
            let is_own = matches!(p.as_op(), Some((Op::KlUpper | Op::KlLower, _)));
            found.extend(
                bounds
                    .iter()
                    .filter(|_| !is_own)
                    .filter_map(|c| meet_conditions(context, Fact::kl_inverse(q, p, c), &[])),
            );
        }
    }
    let has_divergence = !subterms(goal, |part| part.under(Op::Kl).is_some()).is_empty();
    for inverse in inverses.iter().filter(|_| has_divergence) {
        found.extend(property(context, inverse).into_iter().filter(|law| law.statement().under(Op::Implies).is_some()));
    }
    found.iter().flat_map(conjuncts).for_each(|fact| context.learn(&fact, true));
}

/// `kl(q, kl_upper(q, c))`
pub fn is_kl_at_its_inverse(term: &Term) -> bool {
    matches!(term.under(Op::Kl), Some([q, p]) if p.under(Op::KlUpper).and_then(<[Term]>::first) == Some(q))
}

pub fn kl_at_its_inverse(context: &mut Context, divergence: &Term) -> Option<Fact> {
    inverse_attained(context, divergence.arguments().last()?)
}
