//! The inequality of Cauchy and Schwarz, for each two averages or sums whose roots have a product that is spoken of.

use super::averages::written_totals;
use super::compare::compare_means;
use crate::kernel::{Fact, Fraction, Op, Term};
use crate::number::Rational;
use crate::prove::context::{Context, MODERATE};
use crate::prove::refusal::Refusable;
use crate::prove::shape::{have_same_frame, in_frame, is_expectation, is_indicator, leaves, varying_pieces};
use crate::prove::steps::prove_conditions;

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
