//! Looking at the parts of terms and statements.

use crate::kernel::{Binder, Head, Op, Sort, Space, Term, Variable};

pub fn is_expectation(term: &Term) -> bool {
    matches!(term.as_binder(), Some((Binder::Expectation, _)))
}

pub fn is_exp(term: &Term) -> bool {
    term.under(Op::Exp).is_some()
}

/// A number that arithmetic cannot see into.
pub fn is_leaf(term: &Term) -> bool {
    let compares_points =
        term.under(Op::IfEqual).is_some_and(|sides| sides.iter().any(|side| *side.sort() != Sort::Number));
    let is_opaque = compares_points || matches!(term.head(), Head::Op(Op::Mass | Op::RelativeEntropy | Op::Real));
    (is_opaque || matches!(term.head(), Head::Variable(_) | Head::Entry(_) | Head::Binder(..)))
        && *term.sort() == Sort::Number
}

/// The distinct subterms outside all leaves that pass the test, from the smallest.
pub fn subterms(term: &Term, test: impl Fn(&Term) -> bool) -> Vec<Term> {
    let mut found = Vec::new();
    term.visit(&mut |part| {
        found.extend((part.stands_alone() && test(part)).then(|| part.clone()));
        !is_leaf(part)
    });
    sorted(found)
}

pub fn leaves(term: &Term) -> Vec<Term> {
    subterms(term, is_leaf)
}

/// Whether intervals can tell its value to any precision.
pub fn is_numeric(term: &Term) -> bool {
    leaves(term).iter().all(|leaf| leaf.runs_over_array() && !leaf.has_variables())
}

pub fn sorted<T: Ord>(mut items: Vec<T>) -> Vec<T> {
    items.sort();
    items.dedup();
    items
}

/// Whether any subterm passes the test, under binders too.
pub fn any_part(term: &Term, test: &impl Fn(&Term) -> bool) -> bool {
    test(term) || term.arguments().iter().any(|argument| any_part(argument, test))
}

pub fn contains(term: &Term, part: &Term) -> bool {
    term.size() >= part.size() && (term == part || term.arguments().iter().any(|argument| contains(argument, part)))
}

/// `0 <= term`, or `0 < term`.
pub fn sign_statement(term: Term, is_strict: bool) -> Term {
    Term::from(0).with(order(is_strict), term)
}

pub fn order(is_strict: bool) -> Op {
    if is_strict { Op::Less } else { Op::AtMost }
}

/// The comparison that holds of two defined numbers exactly when this one does not.
pub fn opposite(comparison: &Term) -> Option<Term> {
    match comparison.as_op()? {
        (Op::AtMost, [a, b]) => Some(b.below(a)),
        (Op::Less, [a, b]) => Some(b.at_most(a)),
        (Op::Equal, [a, b]) if *a.sort() == Sort::Number => Some(a.differs(b)),
        _ => None,
    }
}

/// The guard and the conclusion of an implication that is not a negation.
pub fn guarded(statement: &Term) -> Option<(&Term, &Term)> {
    match statement.under(Op::Implies)? {
        [guard, conclusion] if *conclusion != Term::falsehood() => Some((guard, conclusion)),
        _ => None,
    }
}

/// The label and sort of each leading quantifier.
pub fn quantifiers(statement: &Term) -> Vec<(&str, &Sort)> {
    match (statement.head(), statement.arguments().last()) {
        (Head::Binder(Binder::Forall | Binder::Almost, sort, label), Some(body)) => {
            [vec![(&*label.0, sort)], quantifiers(body)].concat()
        }
        _ => guarded(statement).map(|(_, conclusion)| quantifiers(conclusion)).unwrap_or_default(),
    }
}

/// A function that is enclosed by finding a root, which is slow.
pub fn is_inverse(term: &Term) -> bool {
    use Op::*;
    matches!(term.as_op(), Some((KlUpper | KlLower | BinomCdf | BinomUpper | BinomLower | NormalQuantile, _)))
}

pub fn has_inverse(term: &Term) -> bool {
    any_part(term, &is_inverse)
}

pub fn states_law(statement: &Term) -> bool {
    any_part(statement, &|part| matches!(part.as_binder(), Some((Binder::Law(_), _))))
}

pub fn has_partial_integrand(term: &Term) -> bool {
    is_expectation(term)
        && term
            .arguments()
            .last()
            .is_some_and(|body| any_part(body, &|part| !part.stands_alone() && !part.is_total_step()))
}

/// Whether the statement says anything of almost every draw from the distribution.
pub fn holds_almost_everywhere(statement: &Term, distribution: &Term) -> bool {
    any_part(statement, &|part| match part.as_binder() {
        Some((Binder::Almost | Binder::Law(_), [over, ..])) => over == distribution,
        Some((Binder::Expectation, [over])) => over == distribution && has_partial_integrand(part),
        _ => false,
    })
}

pub fn is_piecewise(term: &Term) -> bool {
    match (term.head(), term.arguments()) {
        (Head::Op(Op::Power), [_, exponent]) => exponent.as_number().is_none(),
        (head, _) => is_indicator(term) || matches!(head, Head::Op(Op::Abs | Op::Min | Op::Max | Op::Kl)),
    }
}

pub fn is_sum(term: &Term) -> bool {
    matches!(term.as_binder(), Some((Binder::Sum, _)))
}

pub fn is_series(term: &Term) -> bool {
    matches!(term.as_binder(), Some((Binder::Series, _)))
}

pub fn is_derivative(term: &Term) -> bool {
    matches!(term.as_binder(), Some((Binder::Derivative, _)))
}

pub fn is_indexed_product(term: &Term) -> bool {
    matches!(term.as_binder(), Some((Binder::Product, _)))
}

pub fn is_divergence(term: &Term) -> bool {
    term.under(Op::RelativeEntropy).is_some()
}

/// A declared function at some arguments.
pub fn is_application(term: &Term) -> bool {
    matches!(term.head(), Head::Variable(_))
}

pub fn is_indicator(term: &Term) -> bool {
    term.as_op().is_some_and(|(op, _)| op.indicated().is_some())
}

pub fn is_supremum(term: &Term) -> bool {
    matches!(term.as_binder(), Some((Binder::Supremum(_), _)))
}

pub fn is_reweighted(term: &Term) -> bool {
    matches!(term.as_binder(), Some((Binder::Reweight, _)))
}

/// An expectation or a finite sum.
pub fn is_total(term: &Term) -> bool {
    is_expectation(term) || is_sum(term)
}

/// Whether two binders run over the same distribution or range.
pub fn have_same_frame(a: &Term, b: &Term) -> bool {
    a.head() == b.head() && a.operands() == b.operands()
}

/// The binder of `frame`, around another body.
pub fn in_frame(frame: &Term, x: &Variable, body: &Term) -> Option<Term> {
    let (binder, outer) = frame.as_binder()?;
    Some(Term::bind(binder, x, outer.to_vec(), body))
}

/// The items in their order, each only the first time that it occurs.
pub fn distinct<T: PartialEq>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut found = Vec::new();
    for item in items {
        if !found.contains(&item) {
            found.push(item);
        }
    }
    found
}

pub fn is_listed_divergence(term: &Term) -> bool {
    term.under(Op::RelativeEntropy).and_then(|both| both.first()?.sort().space()).is_some_and(Space::is_listed)
}

pub fn is_sample_part(term: &Term) -> bool {
    matches!(term.as_op(), Some((Op::Size | Op::Draw | Op::Run | Op::Replace | Op::Splice, _)))
}

/// The single draws in a term that make sense outside its binders.
pub fn draws_of(term: &Term) -> Vec<Term> {
    let mut draws = Vec::new();
    term.visit(&mut |part| {
        draws.extend((part.stands_alone() && part.under(Op::Draw).is_some()).then(|| part.clone()));
        true
    });
    sorted(draws)
}

/// Whether an index is a few steps past a variable, as `k + 1` is in an induction.
pub fn ends_in_step(last: &Term) -> bool {
    let offset = last.fraction().and_then(|value| Some(value.as_polynomial()?.coefficient(&Default::default())));
    last.has_variables() && offset.is_some_and(|offset| offset.is_positive() && offset <= 8.into())
}
