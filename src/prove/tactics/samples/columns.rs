//! The hypotheses that give a function's values from arrays, such as `forall i in 1..n: X(S[i]) = t.x[i]`.

use crate::kernel::{Binder, Fact, Head, Op, Sort, Term, Variable};
use crate::prove::context::{Context, QUICK};
use crate::prove::refusal::Refusable;
use crate::prove::shape::{Sides, guarded, linear_in, negated, quotient};
use crate::prove::steps::{detach, simplest_form, specialize};

/// One equation under the quantifiers and guards of a fact.
#[derive(Clone)]
pub struct Column {
    fact: Fact,
    /// Which part to take of each conjunction on the way.
    path: Vec<usize>,
    pub variables: Vec<Variable>,
    pub guards: Vec<Term>,
    /// A declared function at some arguments, or a draw from the reals.
    pub subject: Term,
    pub value: Term,
}

pub fn has_columns(context: &Context) -> bool {
    context.chain().flat_map(|scope| &scope.known.given).any(|fact| is_about_arrays(fact.statement()))
}

fn is_about_arrays(statement: &Term) -> bool {
    statement.has_entries() && matches!(statement.as_binder(), Some((Binder::Forall, _)))
}

pub fn columns(context: &Context) -> Vec<Column> {
    let mut found = Vec::new();
    let given = context.chain().flat_map(|scope| &scope.known.given).filter(|fact| is_about_arrays(fact.statement()));
    for fact in given {
        let (subject, value) = (fact.statement().clone(), Term::truth());
        let start =
            Column { fact: fact.clone(), path: Vec::new(), variables: Vec::new(), guards: Vec::new(), subject, value };
        collect(fact.statement(), start, &mut found);
    }
    found
}

fn collect(statement: &Term, mut column: Column, found: &mut Vec<Column>) {
    if let Some((guard, body)) = guarded(statement) {
        column.guards.push(guard.clone());
        return collect(body, column, found);
    }
    match (statement.head(), statement.arguments(), statement.open_fresh()) {
        (Head::Binder(Binder::Forall, ..), _, Some((variable, body))) => {
            column.variables.push(variable);
            collect(&body, column, found);
        }
        (Head::Op(Op::And), parts, _) => {
            for (position, part) in parts.iter().enumerate() {
                collect(part, Column { path: [&column.path[..], &[position]].concat(), ..column.clone() }, found);
            }
        }
        (Head::Op(Op::Equal), [a, b], _) => {
            let is_subject = |(subject, value): &(&Term, &Term)| {
                let is_function = matches!(subject.head(), Head::Variable(_) | Head::Op(Op::Real));
                let is_indexed = column.variables.iter().any(|variable| subject.mentions(variable));
                is_function && is_indexed && subject.as_variable().is_none() && value.has_entries()
            };
            if let Some((subject, value)) = [(a, b), (b, a)].into_iter().find(is_subject) {
                found.push(Column { subject: subject.clone(), value: value.clone(), ..column });
            }
        }
        _ => {}
    }
}

/// Whether the pattern is the term, at values of the variables that this fills in.
pub fn matches(context: &mut Context, pattern: &Term, term: &Term, values: &mut [(Variable, Option<Term>)]) -> bool {
    let known = values.iter().filter_map(|(variable, value)| Some((variable.into(), value.clone()?)));
    let pattern = &pattern.replace(&known.collect::<Vec<_>>());
    let mut open = values.iter_mut().filter(|(variable, value)| value.is_none() && pattern.mentions(variable));
    let (Some((variable, value)), others) = (open.next(), open.next()) else {
        return pattern == term
            || simplest_form(context, pattern).is_some_and(|it| Some(it) == simplest_form(context, term));
    };
    if pattern.as_variable() == Some(variable) {
        *value = (term.sort() == variable.sort()).then(|| term.clone());
        return value.is_some();
    }
    if *pattern.sort() == Sort::Number && pattern.as_op().is_some_and(|(op, _)| op != Op::Real) && others.is_none() {
        *value = solution(pattern, term, variable);
        return value.is_some();
    }
    if let (Some([number, ..]), None) = (pattern.under(Op::Member), term.under(Op::Member)) {
        return pattern.sort() == term.sort() && matches(context, number, &term.apply(Op::Real), values);
    }
    let mut pairs = pattern.arguments().iter().zip(term.arguments());
    pattern.head() == term.head()
        && pattern.as_binder().is_none()
        && pattern.arguments().len() == term.arguments().len()
        && pairs.all(|(pattern, term)| matches(context, pattern, term, values))
}

/// The value of the variable at which two numbers are equal, if their difference is linear in it.
fn solution(left: &Term, right: &Term, variable: &Variable) -> Option<Term> {
    let (slope, rest) = linear_in(left.fraction()?.minus(&*right.fraction()?)?.numerator(), &variable.into())?;
    Some(negated(&quotient(&rest, &slope)?).to_term())
}

impl Column {
    /// The whole hypothesis that it is a part of.
    pub fn statement(&self) -> &Term {
        self.fact.statement()
    }

    /// The values of the variables at which its subject is the term, if they are in its range.
    pub fn at(&self, context: &mut Context, term: &Term) -> Option<Vec<(Term, Term)>> {
        let mut values: Vec<_> = self.variables.iter().map(|variable| (variable.clone(), None)).collect();
        (self.subject.head() == term.head() && matches(context, &self.subject, term, &mut values)).then_some(())?;
        // A variable that only another part of the fact has may be anything in its range.
        let values = values
            .into_iter()
            .map(|(variable, value)| Some(((&variable).into(), value.or_else(|| self.first_of(&variable))?)));
        let values = values.collect::<Option<Vec<_>>>()?;
        self.guards.iter().all(|guard| context.establish(&guard.replace(&values), QUICK).is_some()).then_some(values)
    }

    fn first_of(&self, variable: &Variable) -> Option<Term> {
        match variable.sort().space() {
            Some(space) => space.as_integers().map(|ends| Term::from(ends.0).as_member(ends)),
            None => Some(1.into()),
        }
    }

    /// `subject = value`, at these values.
    pub fn instance(&self, context: &mut Context, values: &[(Term, Term)]) -> Option<Fact> {
        let (mut fact, mut rest, mut path) = (self.fact.clone(), values.iter(), self.path.iter());
        while !fact.is_equation() {
            fact = match fact.statement().head() {
                Head::Binder(..) => specialize(context, &fact, &rest.next()?.1)?,
                Head::Op(Op::And) => fact.conjunct(*path.next()?).expected()?,
                _ => detach(context, &fact)?,
            };
        }
        context.note(&fact);
        if *fact.left() == self.subject.replace(values) { Some(fact) } else { fact.flipped() }
    }
}
