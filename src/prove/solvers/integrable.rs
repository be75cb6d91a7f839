//! Showing that a term is integrable: because it is known to be, or has an integrable bound on its size.

use crate::kernel::{Fact, Op, Term};
use crate::prove::context::{Context, Limits, QUICK, Under};
use crate::prove::refusal::Refusable;
use crate::prove::shape::{Sides, exponent_of};
use crate::prove::steps::instantiate_for;
use crate::prove::strategy::SIZE;
use crate::prove::table::first_success;
use crate::prove::tactics::SizeGoal;
use crate::prove::tactics::measure::{known_integrable, known_mean, mean_of_constant, mean_size, reweighted_mean};

/// A relation with `E(piece)` on its left.
pub fn integrable(context: &mut Context, under: &Under, piece: &Term, limits: Limits) -> Option<Fact> {
    if !piece.mentions(&under.x) {
        return mean_of_constant(context, under, piece);
    }
    if let Some(known) = known_integrable(context, under, piece).or_else(|| known_mean(context, under, piece)) {
        return Some(known);
    }
    let mean = under.mean(piece);
    let fact = match mean.domain() {
        Some(domain) => {
            Fact::defined(&mean, &[&context.establish(&domain, QUICK)?, &context.defined(&under.distribution)?])
        }
        None => {
            let size = context.remember(&mean.abs().defined(), limits, |context| {
                let size = dominated(context, under, piece, limits).or_else(|| by_instance(context, under, piece));
                Fact::defined(&mean.abs(), &[&size.or_else(|| reweighted_mean(context, &mean))?]).expected()
            })?;
            // A term that failed only because this one was under way deserves another try.
            context
                .scope()
                .memo
                .failed
                .retain(|goal, (revision, _)| *revision == u64::MAX || goal.under(Op::Equal).is_none());
            Fact::defined(&mean, &[&size])
        }
    };
    fact.expected().inspect(|fact| context.note(fact))
}

/// `abs(E(piece)) = abs(E(piece))`, from an integrable bound on the piece's size.
fn dominated(context: &mut Context, under: &Under, piece: &Term, limits: Limits) -> Option<Fact> {
    let size = first_success(context, SIZE, &SizeGoal { under: under.clone(), piece: piece.clone() }, limits)?;
    let bound = mean_size(context, under, &size)?;
    Fact::defined(bound.left(), &[&bound]).expected()
}

/// A quantified fact may bound the piece's mean at a value that is not yet in view.
fn by_instance(context: &mut Context, under: &Under, piece: &Term) -> Option<Fact> {
    let exponent = piece.fraction().and_then(|value| exponent_of(value.as_polynomial()?.as_single()?.0));
    let before = context.revision();
    instantiate_for(context, &under.mean(&exponent.map_or(piece.clone(), |exponent| exponent.exp())), false);
    (context.revision() > before).then(|| known_integrable(context, under, piece))?
}
