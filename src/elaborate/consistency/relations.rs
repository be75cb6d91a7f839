//! The equations that a hypothesis asserts, however they are written.

use std::collections::HashSet;

use crate::elaborate::walk::subterms;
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

/// What the hypotheses so far compare.
#[derive(Default)]
pub struct Relations {
    pub compared: Vec<[Term; 2]>,
    /// Two that face each other are an equation.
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
            variables.extend(subterms(guard, |part| part.under(Op::Equal).is_some()).iter().flat_map(Term::variables));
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

/// The sides of a comparison, with `a - b` beside 0 and `a / b` beside 1 taken as `a` beside `b`.
fn sides<'t>(left: &'t Term, right: &'t Term) -> (&'t Term, &'t Term) {
    let parts = |term: &'t Term, neutral: &Term| match term.as_op() {
        Some((Op::Subtract, [a, b])) if *neutral == 0.into() => Some((a, b)),
        Some((Op::Divide, [a, b])) if *neutral == 1.into() => Some((a, b)),
        _ => None,
    };
    parts(left, right).or_else(|| parts(right, left).map(|(a, b)| (b, a))).unwrap_or((left, right))
}

fn is_draw(body: &Term) -> bool {
    matches!(body.under(Op::Real).and_then(<[Term]>::first).unwrap_or(body).head(), Head::Bound(..))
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
            (Head::Op(Op::Equal), [a, b]) if a != b => {
                let (a, b) = sides(a, b);
                self.compared.push([a.clone(), b.clone()]);
                equation(a, b)
            }
            // The law of a draw itself is the distribution that it is drawn from.
            (Head::Binder(Binder::Law(_), ..), [distribution, parameters @ .., body]) if is_draw(body) => {
                let is_later = |parameter: &&Term| {
                    parameter.variables().iter().flat_map(Variable::samples).any(|it| !distribution.depends_on(&it))
                };
                parameters.iter().filter(is_later).flat_map(|parameter| equation(distribution, parameter)).collect()
            }
            (Head::Op(Op::Less), [low, high]) => {
                let (low, high) = sides(low, high);
                self.compared.push([low.clone(), high.clone()]);
                Vec::new()
            }
            (Head::Op(Op::AtMost), [low, high]) => {
                let (low, high) = sides(low, high);
                let (low, high) = (centre(low, Op::Subtract), centre(high, Op::Add));
                self.compared.push([low.clone(), high.clone()]);
                self.inequalities.insert((low.clone(), high.clone()));
                let is_faced = low != high && self.inequalities.contains(&(high.clone(), low.clone()));
                if is_faced { equation(low, high) } else { Vec::new() }
            }
            _ => Vec::new(),
        }
    }
}
