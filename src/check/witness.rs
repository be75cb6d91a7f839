//! Showing where a refuted statement fails.

use super::block::Run;
use super::digits::first_digits;
use crate::diagnostic::Diagnostic;
use crate::elaborate::{Goal, Item};
use crate::kernel::{Term, Variable};
use crate::prove::{Prover, Refutation, Sides};

impl Run<'_> {
    pub fn refutation(
        &self,
        prover: &mut Prover,
        refutation: &Refutation,
        values: &[Term],
        item: &Item,
        goal: &Goal,
    ) -> Diagnostic {
        let assignment =
            |(variable, value): (&Variable, &Term)| format!("{} = {}", variable.name(), self.printer.print(value));
        let witness: Vec<String> = goal.quantified.iter().zip(values).map(assignment).collect();
        let message = if witness.is_empty() {
            "this is false".to_owned()
        } else {
            format!("this is false at {}", witness.join(", "))
        };
        let diagnostic = Diagnostic::new(None, message).at(&item.place, "");
        let [a, b] = refutation.culprit.presupposed() else { return diagnostic };
        let sides = sides(prover, a, b);
        let relation = self.printer.print(&Term::new(refutation.culprit.head().clone(), vec![1.into(), 2.into()]));
        match sides {
            Some((a, b)) => diagnostic.note(format!("it would need {a}{}{b}", relation.trim_matches(['1', '2']))),
            None => diagnostic,
        }
    }
}

/// Two values, with enough digits to tell them apart.
fn sides(prover: &mut Prover, a: &Term, b: &Term) -> Option<(String, String)> {
    let mut shown = None;
    for digits in [9, 14, 20, 30, 45, 100] {
        let Some((left, right)) = value(prover, a, digits).zip(value(prover, b, digits)) else { break };
        let [x, y] = [&left, &right].map(|text| text.trim_end_matches("..."));
        let is_cut_short = |own: &str, whole: &str, other: &str| own != whole && other.starts_with(own);
        let is_told = x == left && y == right
            || x.trim_end_matches('0') != y.trim_end_matches('0')
                && !is_cut_short(x, &left, y)
                && !is_cut_short(y, &right, x);
        shown = Some((left, right));
        if is_told {
            break;
        }
    }
    shown
}

/// A term's value as a decimal: exact if that is short, or else its first digits.
fn value(prover: &mut Prover, term: &Term, digits: u32) -> Option<String> {
    let fact = prover.show(term, digits + 3)?;
    let exact = fact.right().as_number();
    let short = exact
        .map(|value| value.to_short_string())
        .filter(|text| text.len() <= digits as usize + 6 && !text.contains('/'));
    let end = exact.or_else(|| fact.left().arguments().first()?.as_number())?;
    Some(short.unwrap_or_else(|| first_digits(end, digits)))
}
