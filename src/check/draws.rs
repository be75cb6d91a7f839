//! Holding the hypotheses to each row of the arrays that the draws are observed from. This only refuses.

use std::collections::BTreeMap;

use super::coverage::{Index, check_coverage};
use super::reason::Conflict;
use super::scope::Scope;
use crate::elaborate::indicator_of;
use crate::kernel::{Binder, Encloser, Extent, Fact, Head, Op, Sort, Space, Term, Variable};
use crate::number::Rational;
use crate::prove::{self, Column, Context};

/// The most rows at which intervals leave a hypothesis in doubt that are looked at exactly.
const MAX_DOUBTFUL: usize = 1_000;

/// Why the arrays and the hypotheses cannot both be right.
pub fn misfit_of_rows(scope: Scope) -> Option<Conflict> {
    scope.all_hypotheses().find(|hypothesis| hypothesis.has_entries())?;
    let mut prover = scope.prover();
    let columns: Vec<_> =
        prove::columns(&prover).into_iter().filter_map(|column| indexed(&mut prover, column)).collect();
    if let Err(misfit) = check_coverage(scope, &mut prover, &columns) {
        return Some(Conflict::Misfit(*misfit));
    }
    let (quantified, plain): (Vec<_>, Vec<_>) =
        scope.all_hypotheses().partition(|it| matches!(it.as_binder(), Some((Binder::Forall | Binder::Almost, _))));
    for hypothesis in plain {
        let is_about = |(column, _): &&(Column, _)| {
            column.subject.variables().iter().any(|it| !it.parameters().is_empty() && hypothesis.mentions(it))
        };
        if let Some((column, _)) = columns.iter().find(is_about)
            && let Some(indicator) = in_arrays(&mut prover, hypothesis, &[])
            && Encloser::new(128).enclose(&indicator).is_some_and(|range| range.is_nonpositive())
        {
            return Some(Conflict::Hypotheses(vec![column.statement().clone(), hypothesis.clone()]));
        }
    }
    quantified.into_iter().flat_map(|hypothesis| columns.iter().map(move |column| (hypothesis, column))).find_map(
        |(hypothesis, (column, indices))| {
            let at = within(&mut prover, indices, &mut |inner| {
                let mut instances = Vec::new();
                collect_instances(inner, scope, hypothesis, &Opened::default(), column, &mut instances);
                let mut indicators = instances.iter().filter_map(|instance| in_arrays(inner, instance, indices));
                indicators.find_map(|it| (!holds_throughout(&it)).then(|| first_failure(&it, indices))?)
            })?;
            let values: Vec<_> = indices.iter().zip(&at).map(|((index, _), at)| (index.into(), (*at).into())).collect();
            let value = prove::simplest_form(&mut prover, &column.value.replace(&values));
            let (equation, subject) = (column.subject.equals(&column.value), column.subject.replace(&values));
            let row = indices.iter().zip(at).find(|((index, _), _)| is_of_draws(column, index)).map_or(0, |(_, at)| at);
            Some(Conflict::ContradictedByRow { hypothesis: hypothesis.clone(), row, equation, subject, value })
        },
    )
}

fn is_of_draws(column: &Column, index: &Variable) -> bool {
    let draws = prove::draws_of(&column.subject);
    draws.is_empty() || draws.iter().any(|draw| draw.mentions(index))
}

/// The column with a number for each point of a space of integers, and the ranges of those, the longest first.
fn indexed(prover: &mut Context, mut column: Column) -> Option<(Column, Vec<Index>)> {
    let mut indices = Vec::new();
    let mut variables = column.variables.clone();
    variables.retain(|it| column.subject.mentions(it) || column.value.mentions(it));
    for variable in variables {
        if let Some(ends) = variable.sort().space().and_then(Space::as_integers) {
            let index = Variable::new(variable.name(), Sort::Number);
            let pairs = [
                (Term::from(&variable).apply(Op::Real), (&index).into()),
                ((&variable).into(), Term::from(&index).as_member(ends)),
            ];
            (column.subject, column.value) = (column.subject.replace(&pairs), column.value.replace(&pairs));
            indices.push((index, ends));
        } else {
            let index = Term::from(&variable);
            let comparisons: Vec<_> =
                column.guards.iter().flat_map(Term::conjuncts).filter_map(|it| it.under(Op::AtMost)).collect();
            let mut end = |side: usize| {
                let sides = comparisons.iter().find(|sides| sides[1 - side] == index)?;
                prove::simplest_form(prover, &sides[side])?.as_number()?.to_i64()
            };
            indices.push((variable, (end(0)?, end(1)?)));
        }
    }
    indices.sort_by_key(|(index, (first, last))| (!is_of_draws(&column, index), first.saturating_sub(*last)));
    Some((column, indices))
}

fn within<T>(prover: &mut Context, indices: &[Index], task: &mut dyn FnMut(&mut Context) -> Option<T>) -> Option<T> {
    let Some(((index, (first, last)), rest)) = indices.split_first() else { return task(prover) };
    let range = Fact::assume(&Term::from(index).among(&(*first).into(), &(*last).into())).ok()?;
    prover.with_variable(index, &[range], |inner| within(inner, rest, task))
}

/// The variables and guards above a part of a hypothesis. A variable for almost every draw has its distribution.
#[derive(Clone, Default)]
struct Opened {
    variables: Vec<(Variable, Option<Term>)>,
    guards: Vec<Term>,
}

/// What each part of a statement says of the column's subject.
fn collect_instances(
    prover: &mut Context,
    scope: Scope,
    statement: &Term,
    above: &Opened,
    column: &Column,
    found: &mut Vec<Term>,
) {
    let mut opened = above.clone();
    match (statement.head(), statement.arguments(), statement.open_fresh()) {
        (Head::Binder(Binder::Forall | Binder::Almost, ..), _, Some((variable, body))) => {
            opened.variables.push((variable, statement.operands().first().cloned()));
            collect_instances(prover, scope, &body, &opened, column, found);
        }
        (Head::Op(Op::Implies), [guard, body], _) if *body != Term::falsehood() => {
            opened.guards.push(guard.clone());
            collect_instances(prover, scope, body, &opened, column, found);
        }
        (Head::Op(Op::And), parts, _) if !parts.iter().all(is_on_literals) => {
            parts.iter().for_each(|part| collect_instances(prover, scope, part, above, column, found));
        }
        _ => statement.visit(&mut |part| {
            let mut values: Vec<_> = above.variables.iter().map(|(variable, _)| (variable.clone(), None)).collect();
            if part.stands_alone()
                && part.head() == column.subject.head()
                && prove::matches(prover, part, &column.subject, &mut values)
            {
                let instance = above.at(scope, statement, values).filter(|instance| !found.contains(instance));
                found.extend(instance);
            }
            true
        }),
    }
}

/// The two ends of a range are checked in one pass.
fn is_on_literals(statement: &Term) -> bool {
    matches!(statement.as_op(), Some((Op::AtMost | Op::Less, sides)) if sides.iter().any(|side| side.as_number().is_some()))
}

impl Opened {
    /// The guarded statement at these values, unless it says nothing of them.
    fn at(&self, scope: Scope, statement: &Term, values: Vec<(Variable, Option<Term>)>) -> Option<Term> {
        let mut pairs = Vec::new();
        for ((variable, over), (_, value)) in self.variables.iter().zip(values) {
            let Some(value) = value else { continue };
            if let Some(over) = over {
                let [sample, index] = value.under(Op::Draw)? else { return None };
                let (_, law) =
                    scope.hypotheses.assumed.iter().filter_map(Term::as_drawing).find(|(drawn, _)| *drawn == sample)?;
                (law.draw_law(index).as_ref() == Some(over) || *over == sample.apply(Op::Empirical)).then_some(())?;
            }
            pairs.push((Term::from(variable), value));
        }
        let is_needed =
            |guard: &&Term| self.variables.iter().all(|(it, _)| !guard.mentions(it) || statement.mentions(it));
        let guards = self.guards.iter().filter(|guard| is_needed(guard) || !is_range(guard));
        Some(guards.rfold(statement.clone(), |body, guard| guard.implies(body)).replace(&pairs))
    }
}

fn is_range(guard: &Term) -> bool {
    guard.under(Op::And).and_then(<[Term]>::first).is_some_and(|first| first.under(Op::Integer).is_some())
}

/// The indicator of a statement, as a formula in arrays. `None` if it has a quantity that they do not give, or if it
/// only says again what the column is.
fn in_arrays(prover: &mut Context, statement: &Term, indices: &[Index]) -> Option<Term> {
    let indices: Vec<_> = indices.iter().map(|(index, _)| index.clone()).collect();
    let (mut guards, mut body) = (Vec::new(), statement);
    while let Some([guard, inner]) = body.under(Op::Implies).filter(|parts| parts[1] != Term::falsehood()) {
        if prover.prove_quickly(guard).is_none() {
            prover.prove_quickly(&guard.implies(Term::falsehood())).is_none().then_some(())?;
            guards.push(guard);
        }
        body = inner;
    }
    if let Some([a, b]) = body.under(Op::Equal)
        && prove::in_arrays(prover, a, &indices) == prove::in_arrays(prover, b, &indices)
    {
        return None;
    }
    let guarded = guards.into_iter().rfold(body.clone(), |body, guard| guard.implies(body));
    prove::in_arrays(prover, &indicator_of(&guarded)?, &indices)
        .filter(|it| it.variables().iter().all(|it| indices.contains(it)))
}

/// Whether an indicator is 1 for all that lies within the ranges of its arrays, so that no row need be looked at.
fn holds_throughout(indicator: &Term) -> bool {
    let mut entries = BTreeMap::new();
    indicator.visit(&mut |part| {
        let Head::Entry(array) = part.head() else { return true };
        entries.insert(part.clone(), array.values().clone());
        false
    });
    let is_one = |encloser: &mut Encloser, term: &Term| encloser.enclose(term).is_some_and(|range| range.is_positive());
    if let [(entry, array)] = entries.iter().collect::<Vec<_>>()[..]
        && let (least, greatest) = array.range()
        && greatest - least <= Rational::ONE
        && array.is_whole()
    {
        let at = |end: &Rational| indicator.replace(&[(entry.clone(), end.clone().into())]);
        return [least, greatest].into_iter().all(|end| is_one(&mut Encloser::new(256), &at(end)));
    }
    let mut encloser = Encloser::new(256);
    entries.iter().for_each(|(entry, array)| encloser.narrow(entry, Some(array.range().0), Some(array.range().1)));
    is_one(&mut encloser, indicator)
}

/// The first values of the indices at which an indicator is surely 0.
fn first_failure(indicator: &Term, indices: &[Index]) -> Option<Vec<i64>> {
    let Some(((index, ends), rest)) = indices.split_first() else {
        let has_failed = Encloser::new(256).enclose(indicator).is_none_or(|range| range.is_nonpositive());
        return has_failed.then(Vec::new);
    };
    let least = |inner: Term, (index, (first, last)): &Index| {
        -&Term::bind(Binder::Supremum(Extent::Integers), index, vec![(*first).into(), (*last).into()], &-&inner)
    };
    let throughout = rest.iter().fold(indicator.clone(), least).above(0);
    throughout
        .doubtful_indices(index, *ends, MAX_DOUBTFUL)?
        .into_iter()
        .find_map(|at| first_failure(&indicator.at(index, &at.into()), rest).map(|later| [vec![at], later].concat()))
}
