//! The inequality of Cauchy and Schwarz, for each two averages or sums whose roots have a product that is spoken of.

use super::averages::written_totals;
use super::compare::compare_means;
use crate::kernel::{Fact, Fraction, Op, Term};
use crate::number::Rational;
use crate::prove::context::{Context, MODERATE};
use crate::prove::refusal::Refusable;
use crate::prove::shape::{
    contains, have_same_frame, in_frame, is_expectation, is_indicator, is_total, leaves, subterms, varying_pieces,
};
use crate::prove::steps::prove_conditions;
use crate::prove::tactics::sums::compare_sums;

/// What comparing one total with that of a product may spend.
const PRODUCT_ALLOWANCE: u64 = 30_000;

pub fn cauchy_schwarz_instances(context: &mut Context, goal: &Term) -> Vec<Fact> {
    let (totals, mut found) = (written_totals(context, goal), Vec::new());
    let in_goal = leaves(goal);
    for (position, total) in totals.iter().enumerate() {
        let Some((x, body)) = total.open_fresh() else { continue };
        let bodies = |totals: &[Term]| -> Vec<Term> {
            totals
                .iter()
                .filter(|other| have_same_frame(other, total))
                .map(|other| other.open(&Term::from(&x)))
                .collect()
        };
        let spoken: Vec<Fraction> = bodies(&totals).iter().flat_map(|body| varying_pieces(body, &x)).collect();
        let is_spoken = |term: &Term| varying_pieces(term, &x).iter().all(|piece| spoken.contains(piece));
        let a = root_of(&body);
        for b in bodies(&totals[..position]).iter().map(root_of).chain([1.into()]) {
            let product = &a * &b;
            // A term times an indicator is often the term itself, which comparing the two averages then shows.
            let is_wanted =
                is_spoken(&product) || b != 1.into() && in_goal.contains(total) && is_indicator(&a) != is_indicator(&b);
            let parts = a.under(Op::Max).filter(|_| b == 1.into() && in_goal.contains(total) && is_expectation(total));
            for part in parts.unwrap_or_default().iter().filter(|part| part.mentions(&x)) {
                let [part, whole] = [part, &a].map(|body| in_frame(total, &x, body));
                found.extend(
                    part.zip(whole).and_then(|(part, whole)| compare_means(context, &part, &whole, Op::AtMost)),
                );
            }
            let is_wanted = is_wanted || parts.is_some();
            let sizes = [a.abs(), if b == 1.into() { b.clone() } else { b.abs() }];
            let has_sizes = is_spoken(&product.abs()) || is_spoken(&(&sizes[0] * &sizes[1]));
            for [a, b] in [is_wanted.then_some([a.clone(), b]), has_sizes.then_some(sizes)].into_iter().flatten() {
                let rule = Fact::cauchy_schwarz(total, &x, &a, &b).expected();
                found.extend(rule.and_then(|rule| prove_conditions(context, &rule, &[], MODERATE)));
                if let Some((factor, _)) =
                    [(&a, &b), (&b, &a)].into_iter().find(|(_, other)| is_indicator(other) && is_expectation(total))
                {
                    let [whole, part] = [factor.clone(), &a * &b].map(|body| in_frame(total, &x, &body));
                    found.extend(
                        whole.zip(part).and_then(|(whole, part)| compare_means(context, &whole, &part, Op::AtMost)),
                    );
                }
            }
        }
    }
    found
}

/// For a goal that compares a total with a product of two others: Cauchy-Schwarz for those, and that it is at most
/// the total of the product of their roots.
pub fn roots_of_products(context: &mut Context, goal: &Term) -> Vec<Fact> {
    let totals: Vec<Term> = leaves(goal).into_iter().filter(|leaf| is_total(leaf) && !leaf.runs_over_array()).collect();
    let [a, b, c] = totals.as_slice() else { return Vec::new() };
    let mut bounded = |[third, a, b]: [&Term; 3]| {
        let is_product = |part: &Term| part.under(Op::Multiply).is_some() && contains(part, a) && contains(part, b);
        subterms(goal, is_product).iter().find(|product| !contains(product, third))?;
        let (x, _) = third.open_fresh().filter(|_| have_same_frame(a, third) && have_same_frame(b, third))?;
        let [a, b] = [a, b].map(|total| root_of(&total.open(&Term::from(&x))));
        let product = in_frame(third, &x, &(&a * &b))?;
        let below = context.stage(PRODUCT_ALLOWANCE, |context| match is_expectation(third) {
            true => compare_means(context, third, &product, Op::AtMost),
            false => compare_sums(context, third, &product),
        })?;
        Some(vec![
            below,
            prove_conditions(context, &Fact::cauchy_schwarz(third, &x, &a, &b).expected()?, &[], MODERATE)?,
        ])
    };
    [[a, b, c], [b, a, c], [c, a, b]].into_iter().find_map(&mut bounded).unwrap_or_default()
}

/// A term whose square is this one, with no root where one can be avoided.
fn root_of(term: &Term) -> Term {
    match term.as_op() {
        Some((Op::Power, [base, k])) if *k == 2.into() => base.clone(),
        Some((Op::Power, [base, k])) => base.pow(k / 2),
        Some((Op::Exp, [exponent])) => (exponent / 2).exp(),
        Some((op @ (Op::Multiply | Op::Divide), factors)) => Term::op(op, factors.iter().map(root_of).collect()),
        _ if is_indicator(term) => term.clone(),
        _ => term.pow(Rational::HALF),
    }
}
