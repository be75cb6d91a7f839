//! A theorem's temperatures.

use crate::check::Checked;
use crate::elaborate::{Block, Content, Declaration, Role};
use crate::kernel::{Op, Sort, Substitution, Term, Variable};
use crate::prove::leaves;

/// A parameter that trades one part of a bound against another, and that any value in its range would do for.
pub struct Temperature {
    pub theorem: String,
    parameter: Variable,
    /// It stands for the parameter in the cited bound.
    pub variable: Variable,
    pub value: Term,
    /// The comparisons that make up its range.
    pub range: Vec<Term>,
    pub is_fixed: bool,
}

impl Temperature {
    /// Adds the theorem's temperatures to those known, and makes the substitution leave them as variables.
    pub fn open_all(theorem: &Block, checked: &Checked, given: &mut Substitution, known: &mut Vec<Temperature>) {
        let (Some(name), Some(result)) = (&theorem.name, &checked.result) else { return };
        let mut opened = Vec::new();
        for Declaration { variable: parameter, role, .. } in &theorem.declarations {
            let Some((_, value)) = given.values.iter_mut().find(|(variable, _)| variable == parameter) else {
                continue;
            };
            if !is_temperature(parameter, theorem, result.statement(), &checked.hypotheses) {
                continue;
            }
            // Two citations with one value share an event, so they must move together.
            let is_same = |other: &Temperature| other.parameter == *parameter && other.value == value.body;
            let position = known.iter().position(is_same).unwrap_or_else(|| {
                let namesakes = known.iter().filter(|other| other.parameter.name() == parameter.name()).count();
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
    let is_range = |condition: &Term| {
        matches!(condition.as_op(), Some((Op::Less | Op::AtMost, _))) && leaves(condition).iter().all(is_parameter)
    };
    let is_priced = theorem.items.iter().any(|item| match &item.content {
        Content::Goal(goal) => goal.probability.as_ref().is_some_and(|(p, _)| p.mentions(parameter)),
        _ => false,
    });
    *parameter.sort() == Sort::Number
        && occurrences >= 2
        && !is_priced
        && leaves(conclusion).iter().all(|leaf| is_parameter(leaf) || !leaf.mentions(parameter))
        && hypotheses.iter().filter(|hypothesis| hypothesis.mentions(parameter)).all(is_range)
}
