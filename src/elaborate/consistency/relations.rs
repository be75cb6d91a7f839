//! The equations that a hypothesis asserts, however they are written.

use std::collections::HashSet;

use crate::kernel::{Binder, Head, Op, Term, Variable};

pub struct Equation {
    sides: [Term; 2],
    /// It is one case of `x in {a, b}`.
    pub is_one_of_several: bool,
}

impl Equation {
    pub fn both_ways(&self) -> [(&Term, &Term); 2] {
        let [left, right] = &self.sides;
        [(left, right), (right, left)]
    }
}

/// The inequalities of the hypotheses so far. Two that face each other are an equation.
#[derive(Default)]
pub struct Relations {
    inequalities: HashSet<(Term, Term)>,
}

/// A binder's body at a new variable. A draw depends on all that its distribution does, and a variable that a guard
/// equates with a term depends on all that the term does.
pub fn opened(binder: &Term) -> Option<(Variable, Term)> {
    let Head::Binder(kind, sort, label) = binder.head() else { return None };
    let sources = match kind {
        Binder::Expectation | Binder::Almost | Binder::Law(_) => binder.operands().first()?.variables(),
        Binder::Forall => equated_in_guards(binder),
        _ => Vec::new(),
    };
    let variable = Variable::declare(&label.0, Vec::new(), sort.clone(), &sources);
    let body = binder.open(&Term::from(&variable));
    Some((variable, body))
}

fn equated_in_guards(statement: &Term) -> Vec<Variable> {
    let mut variables = Vec::new();
    match (statement.head(), statement.arguments()) {
        (Head::Binder(Binder::Forall, ..), [body]) => return equated_in_guards(body),
        (Head::Op(Op::Implies), [guard, body]) => {
            guard.visit(&mut |part| {
                variables.extend(part.under(Op::Equal).map(|_| part.variables()).unwrap_or_default());
                true
            });
            variables.extend(equated_in_guards(body));
        }
        _ => {}
    }
    variables
}

/// `b`, if the term is `b` widened by a tolerance, as `~=` widens its right side.
fn centre(end: &Term, widening: Op) -> &Term {
    match end.under(widening) {
        Some([centre, _]) if centre.under(Op::Datum).is_some() => centre,
        _ => end,
    }
}

impl Relations {
    pub fn equations(&mut self, statement: &Term) -> Vec<Equation> {
        let equation = |a: &Term, b: &Term| vec![Equation { sides: [a.clone(), b.clone()], is_one_of_several: false }];
        match (statement.head(), statement.arguments()) {
            (Head::Op(Op::And), parts) => parts.iter().flat_map(|part| self.equations(part)).collect(),
            (Head::Op(Op::Or), cases) => {
                let equations = cases.iter().flat_map(|case| Relations::default().equations(case));
                equations.map(|equation| Equation { is_one_of_several: cases.len() > 1, ..equation }).collect()
            }
            (Head::Op(Op::Implies), [_, body]) => self.equations(body),
            (Head::Binder(Binder::Forall | Binder::Almost, ..), _) => {
                opened(statement).map(|(_, body)| self.equations(&body)).unwrap_or_default()
            }
            (Head::Op(Op::Equal), [a, b]) if a != b => equation(a, b),
            (Head::Op(Op::AtMost), [low, high]) => {
                let (low, high) = (centre(low, Op::Subtract), centre(high, Op::Add));
                self.inequalities.insert((low.clone(), high.clone()));
                let is_faced = low != high && self.inequalities.contains(&(high.clone(), low.clone()));
                if is_faced { equation(low, high) } else { Vec::new() }
            }
            _ => Vec::new(),
        }
    }
}
