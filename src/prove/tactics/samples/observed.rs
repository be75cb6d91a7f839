//! Working out means, sums and maxima from the values that arrays give, and over spaces of integers.

use super::columns::{Column, columns, has_columns};
use crate::kernel::{Binder, Fact, Head, Op, Sort, Space, Term, Variable};
use crate::prove::context::{Context, DEEP};
use crate::prove::numeric::by_enclosure;
use crate::prove::refusal::Refusable;
use crate::prove::shape::{Sides, any_part, guarded, is_leaf, pairs, refs, subterms};
use crate::prove::steps::{if_rule_fits, same_value, simplest_form};

fn is_on_integers(sort: &Sort) -> bool {
    sort.space().and_then(Space::as_integers).is_some()
}

/// An average, sum, supremum or relative entropy on a space of integers.
fn runs_over_integers(term: &Term) -> bool {
    match term.head() {
        Head::Binder(_, sort, _) => is_on_integers(sort),
        _ => term.under(Op::RelativeEntropy).is_some_and(|both| is_on_integers(both[0].sort())),
    }
}

pub fn is_aggregate(term: &Term) -> bool {
    *term.sort() == Sort::Number && (term.as_binder().is_some() || term.under(Op::RelativeEntropy).is_some())
}

/// The term as a formula in arrays, the indices, and the cells of a row. Nothing is proved of it.
pub fn in_arrays(context: &mut Context, term: &Term, indices: &[Variable]) -> Option<Term> {
    let (columns, known) = (columns(context), known_choices(context, term));
    formula(context, &columns, &term.replace(&pairs(&refs(&known))), indices)
}

/// The values of the term's points and distributions on spaces of integers.
fn known_choices(context: &mut Context, term: &Term) -> Vec<Fact> {
    let named = term.variables().into_iter().filter(|it| it.parameters().is_empty() && is_on_integers(it.sort()));
    let value = |name: Term| match name.sort() {
        Sort::Point(space) => {
            let number = context.simplify(&name.apply(Op::Real)).filter(|it| it.right().as_number().is_some())?;
            let [there, value] = [number.left(), number.right()].map(|it| Some(it.as_member(space.as_integers()?)));
            round_trip(context, &there?)?.flipped()?.rewrite(&[&number], &name.equals(value?)).expected()
        }
        _ => context.simplify(&name).filter(|equation| equation.left() != equation.right()),
    };
    named.map(|it| Term::from(&it)).filter_map(value).collect()
}

fn formula(context: &mut Context, columns: &[Column], term: &Term, indices: &[Variable]) -> Option<Term> {
    context.work.spend(1)?;
    let is_local = indices.iter().any(|index| term.mentions(index));
    if term.as_number().is_some() || is_local && term.as_variable().is_some() {
        return (*term.sort() == Sort::Number).then(|| term.clone());
    }
    if let Some((column, values)) = columns.iter().find_map(|column| Some((column, column.at(context, term)?))) {
        return context.nested(|context| formula(context, columns, &column.value.replace(&values), indices));
    }
    if let Some(number) = term.under(Op::Real).and_then(|point| point.first()?.under(Op::Member)?.first()) {
        return formula(context, columns, number, indices);
    }
    let written_out = term.written_out().map(|(value, _)| value);
    let worked_out = match (&written_out, term.head()) {
        (Some(value), _) => formula(context, columns, value, indices),
        (_, Head::Op(_) | Head::Entry(_)) if term.arguments().iter().all(|part| *part.sort() == Sort::Number) => {
            let parts = term.arguments().iter().map(|part| formula(context, columns, part, indices));
            return Some(Term::new(term.head().clone(), parts.collect::<Option<_>>()?));
        }
        _ => total(context, columns, term, indices),
    };
    // What is being worked out must not be simplified, which would ask for it again.
    let is_part = !(is_local || is_aggregate(term) && indices.is_empty());
    worked_out.or_else(|| {
        let value = is_part.then(|| simplest_form(context, term))??;
        (value.as_number().is_some() || written_out.is_none() && context.is_in_cells(&value)).then_some(value)
    })
}

fn total(context: &mut Context, columns: &[Column], term: &Term, indices: &[Variable]) -> Option<Term> {
    let ((_, first, last), (k, body)) = (term.as_total()?, term.open_fresh()?);
    let ends = vec![formula(context, columns, first, indices)?, formula(context, columns, last, indices)?];
    let range = Fact::assume(&Term::from(&k).among(&ends[0], &ends[1])).expected()?;
    let inside = [indices, std::slice::from_ref(&k)].concat();
    let body = context.with_variable(&k, &[range], |inner| formula(inner, columns, &body, &inside))?;
    let total = Term::bind(term.as_binder()?.0, &k, ends, &body);
    // Simplifying would put in this value later, and the long sum around it would then be added up a second time.
    let value = (!indices.is_empty() && !total.has_variables()).then(|| total.normal());
    Some(value.filter(|value| value.as_number().is_some()).unwrap_or(total))
}

/// `aggregate = a formula in arrays`, which also shows it defined.
pub fn by_observed_values(context: &mut Context, aggregate: &Term) -> Option<Fact> {
    if !has_columns(context) && !any_part(aggregate, &runs_over_integers) {
        return None;
    }
    let columns = columns(context);
    let is_observed =
        |part: &Term| runs_over_integers(part) || columns.iter().any(|it| it.subject.head() == part.head());
    any_part(aggregate, &is_observed).then_some(())?;
    if let Some(outer) = context.outer_for(aggregate) {
        return context.within(outer, |outer| by_observed_values(outer, aggregate));
    }
    if let Some(known) = context.chain().find_map(|scope| scope.memo.evaluated.get(aggregate)) {
        return Some(known.clone());
    }
    let known = known_choices(context, aggregate);
    let old = aggregate.replace(&pairs(&refs(&known)));
    let new = formula(context, &columns, &old, &[]).filter(|new| *new != old)?;
    let rule = Fact::evaluated(&old, &new).expected()?;
    let mut meet = |condition: &Term| match *condition == new.defined() {
        true => by_enclosure(context, condition, false).or_else(|| context.defined_at(&new, DEEP)),
        false => by_columns(context, &columns, condition),
    };
    let proofs = rule.hypotheses().iter().map(&mut meet).collect::<Option<Vec<_>>>()?;
    let equation =
        rule.given(&refs(&proofs)).and_then(|it| it.rewrite(&refs(&known), &aggregate.equals(&new))).expected()?;
    context.note(&equation);
    context.scope().memo.evaluated.insert(aggregate.clone(), equation.clone());
    Some(equation)
}

/// Proves a condition of `Fact::evaluated`.
fn by_columns(context: &mut Context, columns: &[Column], condition: &Term) -> Option<Fact> {
    if let Some(parts) = condition.under(Op::And) {
        let parts = parts.iter().map(|part| by_columns(context, columns, part)).collect::<Option<Vec<_>>>()?;
        return Fact::conjunction(&refs(&parts)).expected();
    }
    if let (Some((Binder::Forall, _)), Some((k, inner))) = (condition.as_binder(), condition.open_fresh())
        && let Some((range, body)) = guarded(&inner)
    {
        let each =
            context.with_variable(&k, &[Fact::assume(range).expected()?], |inner| by_columns(inner, columns, body))?;
        return each.discharge(range).and_then(|each| each.generalize(&k)).expected();
    }
    let found = condition
        .under(Op::Equal)
        .and_then(|sides| columns.iter().find_map(|it| Some((it, it.at(context, &sides[0])?, sides))));
    let Some((column, values, [old, new])) = found else { return context.establish(condition, DEEP) };
    let instance = column.instance(context, &values)?;
    let from_old =
        if instance.left() == old { instance } else { same_value(context, old, instance.left())?.then(&instance)? };
    let rule = Fact::evaluated(from_old.right(), new).expected()?;
    let mut meet = |inner: &Term| match *inner == new.defined() {
        true => context.defined_at(new, DEEP),
        false => context.nested(|context| by_columns(context, columns, inner)),
    };
    let proofs = rule.hypotheses().iter().map(&mut meet).collect::<Option<Vec<_>>>();
    from_old.then(
        &proofs
            .and_then(|proofs| rule.given(&refs(&proofs)).expected())
            .or_else(|| same_value(context, from_old.right(), new))?,
    )
}

/// An equation for each aggregate of the term that arrays give. Multiplied out first, they would be slower and less exact.
pub fn observed_parts(context: &mut Context, term: &Term) -> Vec<Fact> {
    let aggregates =
        if has_columns(context) { subterms(term, |part| is_leaf(part) && is_aggregate(part)) } else { Vec::new() };
    aggregates.iter().filter_map(|aggregate| by_observed_values(context, aggregate)).collect()
}

/// From a number to its point and back, or the other way.
pub fn round_trip(context: &mut Context, term: &Term) -> Option<Fact> {
    if_rule_fits(context, Fact::round_trip(term), &[])
}
