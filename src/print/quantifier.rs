//! `forall`, with its ranges and its guard.

use super::statement::{Comparison, operands};
use super::text::{Level, Text};
use super::writer::Writer;
use crate::kernel::{Binder, Op, Term, Variable};

impl Writer<'_> {
    pub fn quantified(&mut self, statement: &Term) -> Text {
        let (mut variables, mut guard, mut body) = (Vec::new(), Vec::new(), statement.clone());
        while guard.is_empty()
            && let Some((Binder::Forall | Binder::Almost, outer)) = body.as_binder()
            && let Some((variable, opened)) = self.open(&body)
        {
            let distribution = outer.first().cloned();
            (guard, body) = split_conditions(opened);
            let (declared, used) = match distribution {
                Some(distribution) => (format!("{} ~ {}", variable.name(), self.string(&distribution)), 0),
                None => self.range(&variable, &guard),
            };
            variables.push(declared);
            guard.drain(..used);
        }
        if variables.is_empty() {
            return Level::Atom.of("<ill-formed>");
        }
        let mut opening = format!("forall {}", variables.join(", "));
        if !guard.is_empty() {
            opening += &format!(" where {}", self.conjunction(&guard).at(Level::Conjunction));
        }
        Level::Open.of(format!("{opening}: {}", self.string(&body)))
    }

    /// The variable with its range, and how many of the first conditions that takes.
    fn range(&mut self, variable: &Variable, conditions: &[Term]) -> (String, usize) {
        let (name, bound) = (variable.name(), Term::from(variable));
        let inequality = |position: usize| Comparison::of(conditions.get(position)?).filter(|it| it.op != Op::Equal);
        let lower = |position| inequality(position).filter(|it| *it.right == bound && !it.left.mentions(variable));
        let upper = |position| inequality(position).filter(|it| *it.left == bound && !it.right.mentions(variable));
        if conditions.first() == Some(&bound.integer()) && lower(1).is_some() {
            let ends = 2 + usize::from(upper(2).is_some());
            if let Some((range, used)) = self.integer_range(&conditions[..ends]) {
                return (range.string, used);
            }
        }
        match (lower(0), upper(1), upper(0)) {
            (Some(lower), Some(upper), _) => {
                let open = if lower.op == Op::Less { '(' } else { '[' };
                let close = if upper.op == Op::Less { ')' } else { ']' };
                (format!("{name} in {open}{}, {}{close}", self.string(lower.left), self.string(upper.right)), 2)
            }
            (Some(lower), None, _) => (format!("{name} {} {}", lower.reversed_sign(), self.string(lower.left)), 1),
            (None, _, Some(upper)) => (format!("{name} {} {}", upper.sign(), self.string(upper.right)), 1),
            (None, _, None) => (name.to_owned(), 0),
        }
    }
}

/// The conditions of the leading implications, and what they imply.
fn split_conditions(mut statement: Term) -> (Vec<Term>, Term) {
    let mut conditions = Vec::new();
    while let Some([condition, rest]) = statement.under(Op::Implies)
        && *rest != Term::falsehood()
    {
        conditions.extend(operands(Op::And, condition));
        statement = rest.clone();
    }
    (conditions, statement)
}
