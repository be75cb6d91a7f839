//! Proving a comparison of averages or sums from one at each draw or index.

use super::compare::{POINTWISE_ALLOWANCE, compare_means};
use crate::kernel::{Fact, Monomial, Op, Polynomial, Sort, Term, Variable};
use crate::number::Rational;
use crate::prove::context::{Context, Limits, THOROUGH};
use crate::prove::refusal::Refusable;
use crate::prove::shape::{
    Sides, contains, group, have_same_frame, in_frame, is_expectation, is_sum, is_total, leaves,
};
use crate::prove::steps::{enter_expectation, prove_conditions, simplest_form, simplified_statement};

/// The most ways in which a comparison of averages is read as one at each draw.
const MAX_READINGS: usize = 8;
/// What one reading of a constant may spend.
const GIVEN_ALLOWANCE: u64 = 20_000;

/// A comparison that is linear in the averages over one distribution, or in the sums over one range, from the same for
/// each draw or index. The averages are those of the simplified goal.
pub fn by_pointwise(context: &mut Context, goal: &Term, limits: Limits) -> Option<Fact> {
    let simple = simplified_statement(context, goal)?;
    pointwise_in(context, goal, &simple, limits)
}

/// As `by_pointwise`, with the averages as they were written, if simplifying takes one apart or moves it.
pub fn by_pointwise_as_written(context: &mut Context, goal: &Term, limits: Limits) -> Option<Fact> {
    let is_changed = |total: &Term| {
        is_total(total) && simplest_form(context, total).is_some_and(|simple| !have_same_frame(&simple, total))
    };
    leaves(goal).iter().any(is_changed).then(|| pointwise_in(context, goal, goal, limits))?
}

fn pointwise_in(context: &mut Context, goal: &Term, form: &Term, limits: Limits) -> Option<Fact> {
    let totals: Vec<Term> = leaves(form).into_iter().filter(|leaf| is_total(leaf) && !leaf.runs_over_array()).collect();
    let mut frames = totals.clone();
    frames.sort_by_key(|total| total.operands().first().map(|over| (over.sort().space().cloned(), over.clone())));
    frames.dedup_by(|a, b| have_same_frame(a, b));
    frames.iter().find_map(|frame| {
        let (x, _) = frame.open_fresh()?;
        // A sum of expectations is the expectation of a sum.
        let body_of = |total: &Term| match total.open_fresh() {
            _ if have_same_frame(total, frame) => Some(total.open(&Term::from(&x))),
            Some((k, term)) if is_sum(total) && is_expectation(frame) && have_same_frame(&term, frame) => {
                in_frame(total, &k, &term.open(&Term::from(&x)))
            }
            _ => None,
        };
        let named = totals.iter().filter(|total| body_of(total).is_some());
        let named: Vec<(Term, Term)> =
            named.map(|total| (total.clone(), Term::from(&Variable::new("total", Sort::Number)))).collect();
        let (relation, gap) = form.replace(&named).gap()?;
        let unnamed: Vec<(Term, Term)> = named.iter().map(|(total, name)| (name.clone(), total.clone())).collect();
        let is_inside_another = |total: &Term| totals.iter().any(|other| other != total && contains(other, total));
        let mut integrands = vec![Vec::new()];
        for (monomial, weight) in group(gap.numerator(), |atom| named.iter().any(|(_, name)| name == atom)) {
            let whole = monomial.to_term(&Rational::ONE).replace(&unnamed);
            let constant = match frame.operands() {
                [first, last] => &whole / (last - first + 1),
                _ => whole.clone(),
            };
            let body = body_of(&whole);
            let (is_linear, piece) = (body.is_some(), body.unwrap_or_else(|| constant.clone()));
            for (factor, scale) in weight.terms() {
                let weight =
                    gap.with_numerator(Polynomial::single(factor.clone(), scale.clone())).to_term().replace(&unnamed);
                // A mean that another integrand speaks of may have to stay a constant, in some of its terms.
                let may_stay = is_linear && is_inside_another(&whole) && integrands.len() < MAX_READINGS;
                let choices = [Some(&piece), may_stay.then_some(&constant)];
                let extended = |choice: &Term| {
                    integrands
                        .iter()
                        .map(|terms: &Vec<Term>| [terms.clone(), vec![&weight * choice]].concat())
                        .collect::<Vec<_>>()
                };
                integrands = choices.into_iter().flatten().flat_map(extended).collect();
            }
        }
        totals
            .iter()
            .filter(|total| have_same_frame(total, frame) && is_expectation(total))
            .for_each(|total| _ = enter_expectation(context, total));
        let mut integrands =
            integrands.into_iter().map(|terms| Term::join(Op::Add, terms)).filter(|integrand| integrand.mentions(&x));
        let totalled = integrands.find_map(|integrand| {
            let (zero, total) = (in_frame(frame, &x, &0.into())?, in_frame(frame, &x, &integrand)?);
            if is_expectation(frame) {
                return compare_means(context, &zero, &total, relation);
            }
            let rule = Fact::sum_compare(&zero, relation, &total).attempted()?;
            context.stage(POINTWISE_ALLOWANCE, |context| prove_conditions(context, &rule, &[], THOROUGH))
        })?;
        context.supposing(&[&totalled], |inner| inner.by_form(goal, limits))
    })
}

/// As `by_pointwise`, with the goal's constant read as a multiple of totals whose values are given, as a density's is.
pub fn by_pointwise_with_given(context: &mut Context, goal: &Term, limits: Limits) -> Option<Fact> {
    let (relation, gap) = goal.gap()?;
    let constant = Some(gap.as_polynomial()?.coefficient(&Monomial::default())).filter(|value| !value.is_zero())?;
    let frame = leaves(goal).into_iter().find(is_total)?;
    let stated = context.gather(|scope| &scope.known.comparisons);
    let is_given = |fact: &&Fact| {
        fact.is_equation()
            && have_same_frame(fact.left(), &frame)
            && fact.right().as_number().is_some_and(|value| !value.is_zero())
    };
    let ones: Vec<Term> =
        stated.iter().map(|(fact, _)| fact).filter(is_given).map(|fact| fact.left() / fact.right()).take(2).collect();
    let halves = ones.first().map(|first| (first + ones.get(1).cloned().unwrap_or_else(|| 1.into())) / 2);
    ones.iter().cloned().chain(halves).find_map(|one| {
        let [low, high] = goal.arguments() else { return None };
        let form = low.with(relation, high + Term::from(constant.clone()) * (one - 1));
        context.stage(GIVEN_ALLOWANCE, |context| pointwise_in(context, goal, &form, limits))
    })
}
