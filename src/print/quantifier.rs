//! `forall`, with its ranges and its guard.

use super::brackets::Level;
use super::formula::{Binding, End, Formula, Range};
use super::statement::{Comparison, operands};
use super::writer::{Writer, ill_formed};
use crate::kernel::{Binder, Op, Term, Variable};
use crate::kernel::{Sort, Space};

impl Writer<'_> {
    pub fn quantified(&mut self, statement: &Term) -> Formula {
        let (mut bindings, mut guard, mut body) = (Vec::new(), Vec::new(), statement.clone());
        while guard.is_empty()
            && let Some((Binder::Forall | Binder::Almost, outer)) = body.as_binder()
            && let Some((variable, opened)) = self.open(&body)
        {
            let distribution = outer.first().cloned();
            (guard, body) = split_conditions(opened);
            let (declared, used) = match distribution {
                Some(distribution) => (self.drawn(&variable, &distribution), 0),
                None => self.range(&variable, &guard),
            };
            bindings.push(declared);
            guard.drain(..used);
        }
        if bindings.is_empty() {
            return ill_formed();
        }
        let guard = (!guard.is_empty()).then(|| Box::new(self.conjunction(&guard).at(Level::Conjunction)));
        Formula::Forall { bindings, guard, body: Box::new(self.write(&body)) }
    }

    /// The variable with its range, and how many of the first conditions that takes.
    fn range(&mut self, variable: &Variable, conditions: &[Term]) -> (Binding, usize) {
        let (name, bound) = (variable.name().to_owned(), Term::from(variable));
        let inequality = |position: usize| Comparison::of(conditions.get(position)?).filter(|it| it.op != Op::Equal);
        let lower = |position| inequality(position).filter(|it| *it.right == bound && !it.left.mentions(variable));
        let upper = |position| inequality(position).filter(|it| *it.left == bound && !it.right.mentions(variable));
        if let Some((first, last)) =
            variable.sort().space().and_then(Space::as_integers).filter(|_| matches!(variable.sort(), Sort::Point(_)))
        {
            return (Binding::In(name, Range::Integers(self.write(&first.into()), Some(self.write(&last.into())))), 0);
        }
        if conditions.first() == Some(&bound.integer()) && lower(1).is_some() {
            let ends = 2 + usize::from(upper(2).is_some());
            if let Some((_, range, used)) = self.integer_range(&conditions[..ends]) {
                return (Binding::In(name, range), used);
            }
        }
        match (lower(0), upper(1), upper(0)) {
            (Some(lower), Some(upper), _) => {
                let low = End { value: self.write(lower.left), is_closed: lower.op == Op::AtMost };
                let high = End { value: self.write(upper.right), is_closed: upper.op == Op::AtMost };
                (Binding::In(name, Range::Reals(Some(low), Some(high))), 2)
            }
            (Some(lower), None, _) => (Binding::Related(name, lower.sign().reversed(), self.write(lower.left)), 1),
            (None, _, Some(upper)) => (Binding::Related(name, upper.sign(), self.write(upper.right)), 1),
            (None, _, None) => (Binding::Bare(name), 0),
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
