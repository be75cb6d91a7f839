//! Distributions on spaces whose points are listed.

use super::averages::relevant_averages;
use crate::kernel::{Fact, Head, Op, Term};
use crate::prove::context::{Context, IMMEDIATE, Limits};
use crate::prove::refusal::Refusable;
use crate::prove::shape::{Sides, absurd, conjuncts, is_expectation, is_listed_divergence, leaves, once, refs};
use crate::prove::steps::{meet_conditions, simplified_statement};

pub fn null_masses(context: &mut Context, q: &Term) -> Vec<bool> {
    let points = q.sort().space().map(Term::points).unwrap_or_default();
    let written = matches!(q.head(), Head::Masses(_)).then(|| q.arguments().to_vec());
    let masses = written.unwrap_or_else(|| points.iter().map(|point| q.with(Op::Mass, point)).collect());
    masses.iter().map(|mass| context.establish(&mass.equals(0), IMMEDIATE).is_some()).collect()
}

/// The masses are nonnegative, and add up to 1.
fn mass_facts(context: &mut Context, q: &Term) -> Vec<Fact> {
    let facts = meet_conditions(context, Fact::masses(q), &[]).filter(Sides::is_equation).and_then(|listed| {
        context.note(&listed);
        meet_conditions(context, Fact::in_domain(listed.right()), &[])
    });
    facts.map(|all| conjuncts(&all)).unwrap_or_default()
}

/// The expectation as a sum over the points of a listed space.
pub fn listed_sum(context: &mut Context, expectation: &Term) -> Option<Fact> {
    let (distribution, (x, integrand)) = (expectation.operands().first()?, expectation.open_fresh()?);
    let is_null = null_masses(context, distribution);
    meet_conditions(context, Fact::listed_expectation(&x, distribution, &integrand, &is_null), &[])
}

/// The goal, with each average over a listed space written out in the masses.
pub fn by_listing(context: &mut Context, goal: &Term, limits: Limits) -> Option<Fact> {
    let (in_goal, all) = relevant_averages(context, goal);
    let is_listed = |mean: &Term| {
        is_expectation(mean) && mean.operands().iter().any(|d| d.sort().space().is_some_and(|s| s.is_listed()))
    };
    let mut divergences = leaves(&simplified_statement(context, goal)?);
    divergences.retain(is_listed_divergence);
    if !in_goal.iter().any(is_listed) && divergences.is_empty() {
        return None;
    }
    let mut facts = Vec::new();
    for mean in all.iter().filter(|mean| is_listed(mean)) {
        facts.extend(mass_facts(context, mean.operands().first()?));
        facts.extend(listed_sum(context, mean));
    }
    for divergence in &divergences {
        let [q, prior] = divergence.arguments() else { continue };
        let is_null = null_masses(context, q);
        facts.extend(meet_conditions(context, Fact::listed_relative_entropy(q, prior, &is_null), &[]));
        facts.extend(divergence.arguments().iter().flat_map(|distribution| mass_facts(context, distribution)));
    }
    context.supposing(&refs(&facts), |inner| inner.by_form(goal, limits))
}

/// On a listed space, what holds almost everywhere holds at each point whose mass is not 0.
pub fn learn_at_listed_points(context: &mut Context, almost: &Fact) {
    let Some((x, body)) = almost.statement().open_fresh() else { return };
    let each = Fact::listed_almost(&x, almost.left(), &body)
        .and_then(|both| both.given(&[&Fact::defined(almost.left(), &[almost])?])?.conjunct(0)?.modus_ponens(almost));
    for either in each.iter().flat_map(conjuncts) {
        let Some(mass) = either.left().arguments().first() else { continue };
        let conditional = (|| {
            let (positive, null) = (Fact::assume(&mass.above(0)).expected()?, Fact::assume(either.left()).expected()?);
            let excluded = absurd(&[once(&positive), once(&null)])?;
            let branches = [excluded.cases(either.right(), &[]).expected()?, Fact::assume(either.right()).expected()?];
            either.cases(either.right(), &branches).expected()?.discharge(positive.statement()).expected()
        })();
        conditional.inspect(|conditional| context.learn(conditional, false));
    }
}

/// The mass of a listed point under a distribution whose masses are written out.
pub fn written_mass(context: &mut Context, atom: &Term) -> Option<Fact> {
    let [q, point] = atom.under(Op::Mass)? else { return None };
    let (Head::Masses(_), Head::Point(_, position)) = (q.head(), point.head()) else { return None };
    meet_conditions(context, Fact::masses(q), &[])?.conjunct(*position).expected()
}

pub fn mass_range(context: &mut Context, atom: &Term) -> Option<Vec<Fact>> {
    Some(mass_facts(context, atom.under(Op::Mass)?.first()?))
}
