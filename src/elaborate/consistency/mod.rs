//! Hypotheses that contradict what the block declares about timing. They are found in the text, before any proof.
//!
//! No probability rests on these rules: events are planned without the values. They catch a file whose declarations
//! cannot be what its author did, such as a temperature that is called fixed and then set from the posterior.

mod assumptions;
mod equations;
mod hypothesis;
mod names;
mod relations;
mod rows;

use super::datum::datum_name;
use super::scope::Elaborator;
use super::settled::Settled;
use super::{Content, Elaborated, Origin};
use crate::diagnostic::{Diagnostic, Place};
use crate::kernel::Term;
use hypothesis::Hypothesis;
use names::Names;
use relations::Relations;

impl Elaborator<'_> {
    /// Fails the first hypothesis that breaks a rule. Where nothing is drawn, there is no timing to contradict.
    pub fn check_consistency(&mut self) {
        if self.samples.is_empty() {
            return;
        }
        if let Some((position, error)) = self.first_contradiction() {
            self.failure.get_or_insert_with(|| error.clone());
            self.block.items[position].content = Content::Failed(error.into());
        }
    }

    fn first_contradiction(&self) -> Option<(usize, Diagnostic)> {
        let hypotheses = self.block.items.iter().enumerate().filter_map(|(position, item)| match &item.content {
            Content::Hypothesis(..) if item.keyword == "sample" => None,
            Content::Hypothesis(origin, statement) => Some(Hypothesis { position, item, origin: *origin, statement }),
            _ => None,
        });
        // A value that was given to a chosen name says nothing of any other name.
        let (given, hypotheses): (Vec<_>, Vec<_>) =
            hypotheses.partition(|it| it.item.keyword == "choose" && it.origin != Origin::Declared);
        let mut relations = Relations::default();
        let equations: Vec<_> = hypotheses.iter().map(|hypothesis| relations.equations(hypothesis.statement)).collect();
        given.iter().for_each(|hypothesis| _ = relations.equations(hypothesis.statement));
        let mut names = Names::new(&self.block, &hypotheses, &equations);
        names.note_read(&relations.compared);
        let rows: Vec<_> = equations.iter().flatten().flat_map(|equation| self.rows_in(equation)).collect();
        let mut definitions = equations::Definitions::default();
        hypotheses.iter().zip(&equations).find_map(|(hypothesis, equations)| {
            let in_equations = equations.iter().try_for_each(|equation| {
                equations::check_measured_datum(&names, hypothesis, equation)?;
                equations::check_set_name(&names, hypothesis, equation)?;
                self.check_rows_seen(&rows, hypothesis, equation)?;
                definitions.check_tied_name(&names, hypothesis, equation)
            });
            let checked = in_equations
                .and_then(|()| assumptions::check_numbers_from_data(&names, hypothesis))
                .and_then(|()| assumptions::check_numbers_without_values(&names, hypothesis));
            checked.err().map(|error| (hypothesis.position, error))
        })
    }

    /// A bare datum that a chosen name is observed to equal was settled when the name was.
    pub fn settle_observed_choices(&self, observation: &Term, place: &Place) -> Elaborated<()> {
        for equation in Relations::default().equations(observation) {
            for (side, other) in equation.both_ways() {
                let chosen = names::whole_of(side).filter(|name| names::is_chosen(&self.block, name));
                // An entry that is picked from a list keeps the timing of the list.
                let datum = datum_name(other).and_then(|name| self.datum_named(name));
                let datum = datum.filter(|datum| !self.is_in_settled_list(datum));
                if let Some((chosen, datum)) = chosen.zip(datum).filter(|_| !equation.is_one_of_several) {
                    self.settle(Settled::new(datum, std::slice::from_ref(chosen), place))?;
                }
            }
        }
        Ok(())
    }
}
