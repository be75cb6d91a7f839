//! Choosing the cases to split a goal into.

use super::cases::in_each_case;
use crate::kernel::{Fact, Op, Sort, Term};
use crate::number::{FLOAT_BITS, Rational};
use crate::prove::context::{Context, Limits, QUICK, Reach};
use crate::prove::numeric::{connected, interval};
use crate::prove::refusal::Refusable;
use crate::prove::shape::{
    Sides, any_part, conjuncts, contains, guarded, has_inverse, is_application, is_listed_divergence, is_piecewise,
    leaves, opposite, subterms,
};
use crate::prove::steps::{
    detach, dichotomy, if_rule_fits, meet_conditions, property, simplest_form, simplified_statement,
};

/// The most values of an integer that are tried one by one.
const MAX_ENUMERATED: i64 = 64;
/// The most splits on one path through cases that were stated.
const MAX_STATED_SPLITS: usize = 8;

/// A disjunction that bears on the goal, and is not yet decided.
pub fn next_split(context: &mut Context, goal: &Term, used: &[Term]) -> Option<Fact> {
    let simple = simplified_statement(context, goal).unwrap_or_else(|| goal.clone());
    let mut statements = vec![simple.clone()];
    statements
        .extend(context.bounds().iter().filter(|bound| bound.is_cited).map(|bound| bound.fact.statement().clone()));
    let relevant: Vec<Term> = statements.iter().flat_map(leaves).collect();
    statements.extend(connected(context, &relevant, Reach::All).1.iter().map(|bound| bound.fact.statement().clone()));
    let is_new = |context: &mut Context, either: &Fact| {
        let mut cases = either.statement().arguments().iter();
        !used.contains(either.statement()) && cases.all(|case| context.establish(case, QUICK).is_none())
    };
    let mut candidates = Vec::new();
    for point in goal.variables().iter().map(Term::from).filter(|term| matches!(term.sort(), Sort::Point(_))) {
        candidates.extend(if_rule_fits(context, Fact::listed_point(&point), &[]));
    }
    // Unfolding `kl` makes long terms, and a guard or a cited case may well settle things first.
    let pieces = statements.iter().flat_map(|statement| subterms(statement, is_piecewise));
    let (late, early): (Vec<Term>, Vec<Term>) = pieces.partition(|term| term.under(Op::Kl).is_some());
    candidates.extend(early.iter().filter_map(|term| cases_of_function(context, term)));
    simple.visit(&mut |part| {
        let base =
            part.under(Op::Power).filter(|_| is_piecewise(part) && !part.stands_alone()).and_then(<[Term]>::first);
        candidates.extend(
            base.filter(|base| base.stands_alone())
                .and_then(|base| meet_conditions(context, Fact::trichotomy(base, &0.into()), &[])),
        );
        true
    });
    let bears = |statement: &Term| {
        let is_shared = |leaf: &Term| statements.iter().any(|known| contains(known, leaf));
        leaves(statement).iter().any(is_shared) || *goal == Term::falsehood()
    };
    let known: Vec<Fact> =
        context.gather(|s| &s.known.disjunctions).into_iter().filter(|f| bears(f.statement())).collect();
    for implication in context.gather(|scope| &scope.known.implications) {
        let Some((guard, conclusion)) = guarded(implication.statement()) else { continue };
        if context.stated(conclusion).is_none() && bears(conclusion) {
            candidates.extend(open_part_of(context, guard));
        }
    }
    candidates
        .extend(late.iter().filter(|term| !has_inverse(term)).filter_map(|term| cases_of_function(context, term)));
    candidates.extend(known);
    // A relative entropy can be written out once it is known which masses are 0.
    for q in
        leaves(&simple).iter().filter(|leaf| is_listed_divergence(leaf)).filter_map(|leaf| leaf.arguments().first())
    {
        for point in q.sort().space().map(Term::points).unwrap_or_default() {
            candidates.extend(meet_conditions(context, Fact::trichotomy(&q.with(Op::Mass, point), &0.into()), &[]));
        }
    }
    if let Some([first, ..]) = goal.under(Op::Or) {
        candidates.extend(open_part_of(context, first));
    }
    let found = candidates.into_iter().find(|either| is_new(context, either));
    found.or_else(|| {
        leaves(&simple)
            .iter()
            .filter_map(|leaf| halved_range(context, leaf))
            .find(|either| !used.contains(either.statement()))
    })
}

/// A goal that was shown case by case, if those cases leave nothing out.
pub fn by_stated_cases(context: &mut Context, goal: &Term) -> Option<Fact> {
    in_stated_cases(context, goal, MAX_STATED_SPLITS)
}

fn in_stated_cases(context: &mut Context, goal: &Term, splits: usize) -> Option<Fact> {
    let mut cases = context.gather(|scope| &scope.known.implications);
    cases.retain(|case| guarded(case.statement()).is_some_and(|(_, conclusion)| conclusion == goal));
    if let Some(fact) = cases.iter().find_map(|case| detach(context, case)) {
        return Some(fact);
    }
    let either = cases.iter().filter(|_| splits > 0).find_map(|case| open_case_of(context, case.left()))?;
    in_each_case(context, &either, goal, &mut |inner| {
        in_stated_cases(inner, goal, splits - 1).or_else(|| inner.establish(goal, QUICK))
    })
}

/// As `open_part_of`, for a condition of which no part is known to be false.
fn open_case_of(context: &mut Context, condition: &Term) -> Option<Fact> {
    let mut opposites = condition.conjuncts().into_iter().filter_map(opposite);
    opposites.all(|opposite| context.establish(&opposite, QUICK).is_none()).then(|| open_part_of(context, condition))?
}

/// The cases of the first part of a condition that is not yet known.
fn open_part_of(context: &mut Context, condition: &Term) -> Option<Fact> {
    let parts = conjuncts(&Fact::assume(condition).expected()?);
    let part = parts.iter().find(|part| context.establish(part.statement(), QUICK).is_none())?;
    match part.statement().as_op()? {
        (Op::Equal, [a, b]) if a != b => meet_conditions(context, Fact::trichotomy(a, b), &[]),
        (Op::Or, [first, ..]) => open_part_of(context, &first.arguments().first()?.equals(first.arguments().last()?)),
        _ => opposite(part.statement()).and_then(|_| dichotomy(context, part.statement())),
    }
}

fn cases_of_function(context: &mut Context, term: &Term) -> Option<Fact> {
    match term.under(Op::Power) {
        Some([base, _]) => meet_conditions(context, Fact::trichotomy(base, &0.into()), &[]),
        _ => property(context, term).into_iter().find(|fact| fact.statement().under(Op::Or).is_some()),
    }
}

/// A goal about a sequence at an integer with few values, one value at a time. Facts about its entries then apply.
pub fn at_each_value(context: &mut Context, goal: &Term, limits: Limits) -> Option<Fact> {
    let is_entry = |part: &Term| is_application(part) && part.arguments().iter().any(|it| it.as_number().is_some());
    let known = context.gather(|scope| &scope.known.comparisons);
    let mut indices = Vec::new();
    goal.visit(&mut |call| {
        let has_entry =
            |(fact, _): &(Fact, bool)| any_part(fact.statement(), &|it| it.head() == call.head() && is_entry(it));
        if is_application(call) && !call.is_total_step() && known.iter().any(has_entry) {
            indices.extend(call.arguments().iter().filter(|it| it.as_variable().is_some()).cloned());
        }
        true
    });
    indices.iter().find_map(|index| value_by_value(context, goal, index, limits, true))
}

fn value_by_value(context: &mut Context, goal: &Term, index: &Term, limits: Limits, is_first: bool) -> Option<Fact> {
    let is_open = simplest_form(context, index)? == *index;
    match halved_range(context, index).filter(|_| is_open) {
        Some(either) => {
            in_each_case(context, &either, goal, &mut |inner| value_by_value(inner, goal, index, limits, false))
        }
        None => (!is_first).then(|| context.by_form(goal, limits))?,
    }
}

/// `k = a or k >= a + 1`, in effect, for an integer with few values left.
fn halved_range(context: &mut Context, leaf: &Term) -> Option<Fact> {
    context.stated(&leaf.integer())?;
    let range = interval(context, leaf, FLOAT_BITS)?;
    let (low, high) = (range.lower()?.ceil(), range.upper()?.floor());
    let width = (&high - &low).to_i64().filter(|width| (0..MAX_ENUMERATED).contains(width))?;
    meet_conditions(context, Fact::trichotomy(leaf, &(low + Rational::from(width / 2)).into()), &[])
}
