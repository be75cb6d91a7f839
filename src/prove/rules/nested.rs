//! `nested`: one event for all the values of a variable.

use super::rule::Failure;
use crate::kernel::{Fact, Op, Refusal, Term, Variable};
use crate::prove::context::{Context, DEEP};
use crate::prove::shape::{leaves, linear_in, negated, quotient};
use crate::prove::steps::simplified_statement;

/// The fact for all `t` at once, as a bound on one statistic. The goal is used if it has that form.
pub fn for_all_at_once(context: &mut Context, fact: &Fact, t: &Variable, goal: &Term) -> Result<Fact, Failure> {
    let sample = fact.events().first().ok_or(Failure::Shape)?.sample().clone();
    let is_fit = |form: &Term| matches!(form.under(Op::AtMost), Some([statistic, bound]) if !statistic.mentions(t) && !bound.depends_on(&sample));
    let mut forms = vec![fact.statement().clone(), goal.clone()];
    let gap = simplified_statement(context, fact.statement()).and_then(|simple| simple.gap()).map(|(_, gap)| gap);
    for statistic in gap.iter().flat_map(|gap| leaves(&gap.to_term())).filter(|leaf| leaf.depends_on(&sample)) {
        let end = gap
            .as_ref()
            .and_then(|gap| linear_in(gap.numerator(), &statistic))
            .and_then(|(slope, rest)| quotient(&rest, &slope));
        forms.extend(
            end.iter()
                .flat_map(|end| [statistic.at_most(negated(end).to_term()), (-&statistic).at_most(end.to_term())]),
        );
    }
    let mut refusal = None;
    for form in forms.iter().filter(|form| is_fit(form)) {
        let proof =
            context.supposing(&[fact], |inner| inner.establish(form, DEEP)).filter(|proof| !proof.events().is_empty());
        match proof.map(|proof| proof.nested(t)) {
            Some(Ok(all)) => return Ok(all),
            Some(Err(reason)) => refusal = Some(reason),
            None => {}
        }
    }
    let is_specific = |reason: &Refusal| matches!(reason, Refusal::DependsOnSample { .. });
    Err(refusal.filter(is_specific).map_or(Failure::Shape, Failure::Refused))
}
