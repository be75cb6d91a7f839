//! A theorem's temperatures, and the bound as a function of each.

use super::estimate::Estimate;
use crate::check::block::Checked;
use crate::elaborate::{Block, Content, Declaration, Role};
use crate::kernel::{Op, Sort, Substitution, Term, Variable};
use crate::number::Rational;
use crate::prove::leaves;

/// How many powers of ten the first, coarse pass looks to either side of the chosen value.
const REACH: f64 = 4.0;
/// How many the curve shows beyond the chosen and the best value.
const MARGIN: f64 = 1.5;
const STEPS: u32 = 160;

/// A parameter that trades one part of a bound against another, and that any value in its range would do for.
pub struct Temperature {
    theorem: String,
    parameter: Variable,
    /// It stands for the parameter in the cited bound.
    pub variable: Variable,
    pub value: Term,
    /// The comparisons that make up its range.
    pub range: Vec<Term>,
    is_fixed: bool,
}

#[derive(Debug)]
pub struct Curve {
    pub theorem: String,
    pub name: String,
    /// Whether the theorem needs the value to be settled before the sample.
    pub is_fixed: bool,
    /// Each point is a temperature, which is positive, and the bound at it.
    pub points: Vec<(f64, f64)>,
    pub chosen: (f64, f64),
    pub best: (f64, f64),
}

impl Temperature {
    /// Adds the theorem's temperatures to those known, and makes the substitution leave them as variables.
    pub fn open_all(theorem: &Block, checked: &Checked, given: &mut Substitution, known: &mut Vec<Temperature>) {
        let (Some(name), Some(result)) = (&theorem.name, &checked.result) else { return };
        let mut opened = Vec::new();
        for Declaration { variable: parameter, role, .. } in &theorem.declarations {
            let Some((_, value)) = given.values.iter_mut().find(|(own, _)| own == parameter) else { continue };
            if !is_temperature(parameter, theorem, result.statement(), &checked.hypotheses) {
                continue;
            }
            // Two citations with one value share an event, so they must move together.
            let is_same = |own: &Temperature| own.parameter == *parameter && own.value == value.body;
            let position = known.iter().position(is_same).unwrap_or_else(|| {
                let namesakes = known.iter().filter(|own| own.parameter.name() == parameter.name()).count();
                known.push(Temperature {
                    theorem: name.clone(),
                    parameter: parameter.clone(),
                    variable: Variable::new(&(parameter.name().to_owned() + &"'".repeat(namesakes)), Sort::Number),
                    value: value.body.clone(),
                    range: Vec::new(),
                    is_fixed: matches!(role, Role::Fixed),
                });
                known.len() - 1
            });
            value.body = Term::from(&known[position].variable);
            opened.push(position);
        }
        for position in opened {
            let Temperature { parameter, range, .. } = &mut known[position];
            let conditions = checked.hypotheses.iter().filter(|hypothesis| hypothesis.mentions(parameter));
            range.extend(conditions.map(|condition| given.apply(condition).unwrap_or_else(Term::falsehood)));
        }
    }
}

/// It occurs twice in the bound, and nothing but its own range is assumed of it. An assumption such as a bound on
/// an exponential moment is known only at the value that was given.
fn is_temperature(parameter: &Variable, theorem: &Block, conclusion: &Term, hypotheses: &[Term]) -> bool {
    let mut occurrences = 0;
    conclusion.visit(&mut |part| {
        occurrences += usize::from(part.as_variable() == Some(parameter));
        part.mentions(parameter)
    });
    let is_parameter = |leaf: &Term| leaf.as_variable().is_some();
    let is_range =
        |own: &Term| matches!(own.as_op(), Some((Op::Less | Op::AtMost, _))) && leaves(own).iter().all(is_parameter);
    let is_priced = theorem.items.iter().any(|item| match &item.content {
        Content::Goal(goal) => goal.probability.as_ref().is_some_and(|(p, _)| p.mentions(parameter)),
        _ => false,
    });
    *parameter.sort() == Sort::Number
        && occurrences >= 2
        && !is_priced
        && leaves(conclusion).iter().all(|leaf| is_parameter(leaf) || !leaf.mentions(parameter))
        && hypotheses.iter().filter(|own| own.mentions(parameter)).all(is_range)
}

impl Curve {
    pub(super) fn of(estimate: &Estimate, temperature: &Temperature, chosen: f64, is_upper: bool) -> Option<Curve> {
        (chosen > 0.0 && chosen.is_normal()).then_some(())?;
        let chosen = (chosen, estimate.value.to_f64());
        let badness = |point: &(f64, f64)| if is_upper { point.1 } else { -point.1 };
        let best_of = |points: &[(f64, f64)]| {
            points
                .iter()
                .copied()
                .fold(chosen, |best, point| if badness(&point) < badness(&best) { point } else { best })
        };
        let sweep = |from: f64, to: f64| -> Vec<_> {
            let at = |step| libm::exp10(from + (to - from) * f64::from(step) / f64::from(STEPS));
            (0..=STEPS).filter_map(|step| Some((at(step), bound_at(estimate, temperature, at(step))?))).collect()
        };
        let centre = libm::log10(chosen.0);
        let coarse = sweep(centre - REACH, centre + REACH);
        let best = best_of(&coarse);
        // The curve is cut where it has left both the best and the chosen value well behind.
        let ceiling = badness(&best) + (1.6 * (badness(&chosen) - badness(&best))).max(0.6 * best.1.abs());
        let (other, stride) = (libm::log10(best.0), 2.0 * REACH / f64::from(STEPS));
        let shown = coarse.iter().filter(|point| badness(point) <= ceiling).map(|point| libm::log10(point.0));
        let (from, to) = shown.fold((centre, centre), |(from, to), own| (own.min(from), own.max(to)));
        let (from, to) = (from.max(centre.min(other) - MARGIN), to.min(centre.max(other) + MARGIN));
        let mut points = sweep(from - stride, to + stride);
        points.retain(|point| badness(point) <= ceiling);
        points.push(chosen);
        points.sort_by(|a, b| a.0.total_cmp(&b.0));
        (points.len() > 2).then(|| Curve {
            theorem: temperature.theorem.clone(),
            name: temperature.variable.name().to_owned(),
            is_fixed: temperature.is_fixed,
            chosen,
            best: best_of(&points),
            points,
        })
    }
}

/// `None` outside the temperature's range.
fn bound_at(estimate: &Estimate, temperature: &Temperature, value: f64) -> Option<f64> {
    let change = [(Term::from(&temperature.variable), Term::from(Rational::from_f64(value)?))];
    let holder = estimate.holder_of(temperature)?;
    for condition in &temperature.range {
        let (relation, [small, large]) = condition.as_op()? else { return None };
        let gap = holder.value_of(&(large - small), &change)?;
        (gap.is_positive() || gap.is_zero() && relation == Op::AtMost).then_some(())?;
    }
    Some(estimate.value_of(&estimate.term, &change)?.to_f64()).filter(|bound| bound.is_finite())
}
