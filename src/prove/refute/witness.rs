//! Choosing the values at which to try to refute a statement.

use super::hunt::{Hunt, demands};
use crate::kernel::{Encloser, Op, Sort, Term, Variable};
use crate::meter::{self, Task};
use crate::number::{FLOAT_BITS, Rational};
use crate::prove::context::{Context, Point, Reach};
use crate::prove::numeric::{Dice, interval, middle_of, sampler_for};
use crate::prove::shape::{Curve, contains, sorted, subterms};
use crate::prove::tactics::calculus::{by_boxes, range_ends, stationary_anchors};
use crate::prove::tactics::sums::failing_indices;

const MAX_CORNERS: usize = 256;

/// Values for the opened variables at which the body seems to fail. Unless `is_thorough`, it surely does.
pub fn witnesses(context: &mut Context, body: &Term, variables: &[Variable], is_thorough: bool) -> Vec<Vec<Term>> {
    // An allowance of its own, so that looking for a witness takes nothing from the proof.
    let allowance = if meter::has_run_out() { 0 } else { meter::ITEM_ALLOWANCE / 4 * context.work.effort() };
    meter::with_allowance(allowance, || look_for_witnesses(context, body, variables, is_thorough))
}

fn look_for_witnesses(context: &mut Context, body: &Term, variables: &[Variable], is_thorough: bool) -> Vec<Vec<Term>> {
    if let ([index], true) = (variables, body.has_entries()) {
        return failing_indices(context, body, index).into_iter().map(|k| vec![k.into()]).collect();
    }
    let variables: Vec<Term> = variables.iter().map(Term::from).collect();
    let (mut guards, sampler): (Vec<Term>, _) =
        (context.scope().known.guards.clone(), sampler_for(context, &variables, Reach::All).1());
    guards.retain(|guard| variables.iter().any(|variable| contains(guard, variable)));
    let mut hunt = Hunt { variables, guards, demands: demands(body), sampler, dice: Dice(7) };
    let marks: Vec<Vec<Term>> =
        hunt.variables.clone().iter().map(|variable| landmarks(context, variable, body, is_thorough)).collect();
    let corners = grid(&marks);
    let is_numeric =
        hunt.variables.iter().all(|variable| *variable.sort() == Sort::Number) && !hunt.variables.is_empty();
    if !is_numeric || body.variables().len() > hunt.variables.iter().filter(|variable| contains(body, variable)).count()
    {
        return corners.into_iter().filter(|values| is_thorough && hunt.is_allowed(values)).collect();
    }
    let mut found = corners.iter().find(|values| hunt.fails(values)).cloned().or_else(|| hunt.by_sampling());
    if is_thorough && found.is_none() {
        // Branch and bound finds a narrow spike that sampling misses.
        let stuck = hunt.demands.iter().find_map(|demand| {
            context.stage(20_000, |context| by_boxes(context, &demand.low.at_most(&demand.high), 400)).err()?
        });
        let stuck = stuck.map(|sides| {
            sides.iter().map(|(leaf, low, high)| (leaf.clone(), middle_of(*low, *high))).collect::<Point>()
        });
        found =
            stuck.and_then(|point| hunt.confirm(&point)).or_else(|| hunt.near(&corners)).or_else(|| hunt.by_descent());
    }
    let ties = corners.into_iter().filter(|values| is_thorough && hunt.is_allowed(values) && hunt.may_tie(values));
    found.map(|values| hunt.shortened(values)).into_iter().chain(ties).collect()
}

/// The ends of a variable's range and simple numbers; to be thorough, the statement's literals and huge numbers.
fn landmarks(context: &mut Context, variable: &Term, body: &Term, is_thorough: bool) -> Vec<Term> {
    if let Some(space) = variable.sort().space() {
        return if space.is_listed() {
            Term::points(space)
        } else {
            context
                .gather(|scope| &scope.points)
                .into_iter()
                .filter(|point| point.sort() == variable.sort() && point != variable)
                .collect()
        };
    }
    let mut marks = range_ends(context, variable).concat();
    marks.retain(|end| !end.has_variables());
    marks.push(0.into());
    if is_thorough && !meter::has_run_out() {
        // About what the slope below takes.
        meter::charge(Task::Nodes(body.size().saturating_mul(50)));
        let ends = marks.iter().take(2).cloned().collect::<Vec<_>>();
        marks.extend([Term::join(Op::Add, ends) / 2, 1.into(), (-1).into(), Rational::HALF.into(), 2.into()]);
        let curves = demands(body).into_iter().filter_map(|demand| Curve::new(&(demand.high - demand.low), variable));
        let stationary: Vec<Term> = curves
            .filter(|curve| curve.slope.variables().len() == 1)
            .flat_map(|curve| stationary_anchors(context, &curve))
            .collect();
        marks.extend(stationary);
        marks.extend(subterms(body, |part| part.as_number().is_some()).into_iter().take(12));
        marks.extend(
            [10, 100, 1_000, 10_000]
                .into_iter()
                .flat_map(|k| [k, -k])
                .flat_map(|k| [Term::from(10).pow(k), -&Term::from(10).pow(k)]),
        );
    }
    let range = interval(context, variable, FLOAT_BITS);
    let is_inside = |mark: &Term| {
        Encloser::new(FLOAT_BITS)
            .enclose(mark)
            .zip(range.as_ref())
            .is_none_or(|(enclosure, range)| enclosure.intersect(range).is_some())
    };
    let mut marks = sorted(marks.into_iter().filter(is_inside).collect());
    marks.sort_by_key(|mark| mark.as_number().map_or(64, Rational::bits));
    marks
}

/// Combinations of one mark for each variable, those of early marks first.
fn grid(marks: &[Vec<Term>]) -> Vec<Vec<Term>> {
    let mut rows: Vec<(usize, Vec<Term>)> = vec![(0, Vec::new())];
    for choices in marks {
        let extend = |(rank, row): &(usize, Vec<Term>)| {
            choices
                .iter()
                .enumerate()
                .map(|(at, mark)| (rank + at, [row.clone(), vec![mark.clone()]].concat()))
                .collect::<Vec<_>>()
        };
        rows = rows.iter().flat_map(extend).collect();
        rows.sort_by_key(|(rank, _)| *rank);
        rows.truncate(MAX_CORNERS);
    }
    rows.into_iter().map(|(_, row)| row).collect()
}
