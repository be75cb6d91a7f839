//! Relative entropies that have a closed form.

use super::averages::written_totals;
use super::density::reweighted_divergence;
use super::listed::null_masses;
use super::whole::{MAX_FREELY_OPENED, MAX_OPENED_POINTS, listed_count};
use crate::kernel::{Encloser, Fact, Head, Op, Term};
use crate::number::FLOAT_BITS;
use crate::prove::context::{Context, Limits};
use crate::prove::refusal::Refusable;
use crate::prove::shape::{Sides, conjuncts, is_divergence, is_reweighted, leaves, refs};
use crate::prove::steps::{if_rule_fits, meet_conditions, property, same_value};
use crate::prove::tactics::logic::defined_when_simplified;
use crate::prove::tactics::sums::relative_entropy_in_closed_form;

/// A fact that shows a relative entropy to be finite.
pub fn finite_divergence(context: &mut Context, divergence: &Term, limits: Limits) -> Option<Fact> {
    long_sum(context, divergence)
        .or_else(|| from_itself(context, divergence))
        .or_else(|| if_rule_fits(context, Fact::product_relative_entropy(divergence), &[]))
        .or_else(|| reweighted_divergence(context, divergence))
        .or_else(|| defined_when_simplified(context, divergence))
        .or_else(|| relative_entropy_in_closed_form(context, divergence))
        .or_else(|| context.establish(&divergence.domain()?, limits))
}

/// Over many points with literal masses, its sum is only enclosed: as a polynomial it would be too long.
fn is_long(divergence: &Term) -> bool {
    let is_literal =
        |q: &Term| listed_count(q) > MAX_FREELY_OPENED && q.arguments().iter().all(|it| it.as_number().is_some());
    divergence.arguments().iter().all(is_literal)
}

fn long_sum(context: &mut Context, divergence: &Term) -> Option<Fact> {
    let [q, prior] = divergence.under(Op::RelativeEntropy).filter(|_| is_long(divergence))? else { return None };
    let is_null: Vec<bool> = q.arguments().iter().map(|mass| *mass == 0.into()).collect();
    let sum = Fact::listed_relative_entropy(q, prior, &is_null).attempted()?;
    let mut prove =
        |it: &Term| Fact::enclose(it, &[], FLOAT_BITS).attempted().or_else(|| context.defined(it.arguments().first()?));
    let conditions = sum.hypotheses().iter().map(&mut prove).collect::<Option<Vec<_>>>()?;
    sum.given(&refs(&conditions)).attempted()
}

fn ends_of_long_sum(context: &mut Context, divergence: &Term) -> Option<Vec<Fact>> {
    let sum = long_sum(context, divergence)?;
    let precision = if listed_count(divergence.arguments().first()?) > MAX_OPENED_POINTS { FLOAT_BITS } else { 128 };
    let range = Encloser::new(precision).enclose(sum.right())?;
    let (low, high) = (range.lower()?, range.upper()?);
    let ends = |term: &Term| term.at_least(low.clone()).and(term.at_most(high.clone()));
    let of_sum = Fact::enclose(&ends(sum.right()), &[], precision).attempted()?;
    Some(conjuncts(&of_sum.rewrite(&[&sum], &ends(divergence)).attempted()?))
}

/// `KL(Q, prior) = 0`, where the two simplify to one distribution.
fn from_itself(context: &mut Context, divergence: &Term) -> Option<Fact> {
    let [q, prior] = divergence.arguments() else { return None };
    let same = same_value(context, q, prior)?;
    [q, prior].into_iter().find_map(|either| {
        meet_conditions(context, Fact::own_relative_entropy(either), &[])?
            .rewrite(&[&same], &divergence.equals(0))
            .attempted()
    })
}

pub fn rewrite_divergence(context: &mut Context, divergence: &Term) -> Option<Fact> {
    let [q, prior] = divergence.arguments() else { return None };
    match q.head() {
        _ if q == prior => meet_conditions(context, Fact::own_relative_entropy(q), &[]),
        _ if is_reweighted(q) || is_reweighted(prior) => reweighted_divergence(context, divergence),
        Head::Op(Op::Product) => {
            let parts = if_rule_fits(context, Fact::product_relative_entropy(divergence), &[])?;
            context.simplify(parts.right()).and_then(|simple| parts.then(&simple)).or(Some(parts))
        }
        Head::Op(Op::Normal) | Head::Binder(..) => relative_entropy_in_closed_form(context, divergence),
        Head::Masses(_) if !is_long(divergence) => {
            let is_null = null_masses(context, q);
            meet_conditions(context, Fact::listed_relative_entropy(q, prior, &is_null), &[])
        }
        _ => None,
    }
}

/// A relative entropy is nonnegative, and on a listed space at most the cross entropy.
pub fn divergence_range(context: &mut Context, divergence: &Term) -> Option<Vec<Fact>> {
    let [q, prior] = divergence.arguments() else { return None };
    if let Some(ends) = ends_of_long_sum(context, divergence) {
        return Some(property(context, divergence).into_iter().chain(ends).collect());
    }
    let is_written = matches!(prior.head(), Head::Masses(_));
    let upper = is_written.then(|| meet_conditions(context, Fact::listed_cross_entropy(q, prior), &[])).flatten();
    Some(property(context, divergence).into_iter().chain(upper).collect())
}

/// The Donsker-Varadhan inequality, for each relative entropy and each exponential moment under its prior.
pub fn learn_change_of_measure(context: &mut Context, goal: &Term) {
    let moments = written_totals(context, goal);
    for divergence in leaves(goal).iter().filter(|leaf| is_divergence(leaf)) {
        let [q, prior] = divergence.arguments() else { continue };
        for (x, integrand) in moments
            .iter()
            .filter(|moment| moment.operands() == std::slice::from_ref(prior))
            .filter_map(Term::open_fresh)
        {
            let Some([g]) = integrand.under(Op::Exp) else { continue };
            meet_conditions(context, Fact::change_of_measure(&x, q, prior, g, g), &[])
                .inspect(|shift| context.learn(shift, true));
        }
    }
}
