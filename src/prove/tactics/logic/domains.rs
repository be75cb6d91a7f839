//! Showing that the operands of a partial operation lie in its domain.

use crate::kernel::{Fact, Op, Sort, Term};
use crate::prove::context::{Context, Limits, QUICK};
use crate::prove::numeric::by_enclosure;
use crate::prove::refusal::Refusable;
use crate::prove::shape::{contains, guarded, is_recurrence, pairs, refs, sorted};
use crate::prove::steps::{instantiate_those, same_value, specialize};

/// The most known terms that one is compared with.
const MAX_ALIKE: usize = 4;

/// What took a deep search is kept, since the quick ones that follow will need it in other forms.
fn learn_hard_won(context: &mut Context, domain: &Fact) {
    let cases = domain.statement().under(Op::Or).unwrap_or_default();
    let case = cases.iter().find_map(|case| context.establish(case, QUICK));
    context.learn(case.as_ref().unwrap_or(domain), false);
}

/// An opaque term is defined if it is known to be so with its operands written another way.
pub fn defined_when_simplified(context: &mut Context, term: &Term) -> Option<Fact> {
    let equations = term.operands().iter().map(|part| context.simplify(part)).collect::<Option<Vec<_>>>()?;
    let simple = term.replace(&pairs(&refs(&equations)));
    let known = (simple != *term).then(|| context.defined(&simple))??;
    known.rewrite(&refs(&equations), &term.defined()).expected()
}

/// An operation is defined if it is known to be so on operands with the same values.
pub fn defined_like_known(context: &mut Context, term: &Term) -> Option<Fact> {
    let known = context.chain().flat_map(|scope| scope.known.occurrences.keys());
    let alike = sorted(known.filter(|other| other.head() == term.head()).cloned().collect());
    alike.iter().rev().take(MAX_ALIKE).find_map(|other| {
        let changed = other.operands().iter().zip(term.operands()).filter(|(a, b)| a != b);
        let equations = changed.map(|(a, b)| same_value(context, a, b)).collect::<Option<Vec<_>>>()?;
        context.defined(other)?.rewrite(&refs(&equations), &term.defined()).attempted()
    })
}

/// A partial function is defined where an instance of a quantified fact speaks of it.
pub fn defined_by_instance(context: &mut Context, application: &Term) -> Option<Fact> {
    instantiate_those(context, &|universal| !is_recurrence(universal), application, false);
    context.update_bounds();
    context.occurrence(application).or_else(|| defined_when_simplified(context, application))
}

/// The condition that the kernel's table of domains gives.
pub fn by_domain_condition(context: &mut Context, term: &Term, limits: Limits) -> Option<Fact> {
    let domain = term.domain()?;
    let quick =
        by_enclosure(context, &term.defined(), false).or_else(|| context.establish(&domain, limits.at_most(QUICK)));
    if quick.is_some() || !limits.exceeds(QUICK) {
        return quick;
    }
    context.establish(&domain, limits).inspect(|fact| learn_hard_won(context, fact))
}

/// A term is defined if it stands, free of the variable, in a quantified fact whose range has a member.
pub fn defined_in_universal(context: &mut Context, term: &Term) -> Option<Fact> {
    let universals = context.gather(|scope| &scope.known.universals);
    universals.iter().filter(|universal| contains(universal.statement(), term)).find_map(|universal| {
        let (x, body) = universal.statement().open_fresh().filter(|(x, _)| *x.sort() == Sort::Number)?;
        let range = guarded(&body).map(|(guard, _)| guard.conjuncts()).unwrap_or_default();
        let ends: Vec<&Term> = range.into_iter().flat_map(Term::arguments).filter(|end| !end.mentions(&x)).collect();
        let middle = Term::join(Op::Add, ends.iter().copied().cloned()) / 2;
        for value in [1.into(), middle].into_iter().chain(ends.iter().map(|end| *end + 1)) {
            let instance = specialize(context, universal, &value)?;
            context.learn(&instance, false);
        }
        context.update_bounds();
        context.occurrence(term)
    })
}
