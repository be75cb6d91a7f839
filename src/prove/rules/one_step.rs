//! Reading a premise as one step of a process: a bound on a mean over the next draw.

use super::premise::{instance_at, isolate};
use crate::kernel::{Binder, Fact, Op, Process, Sort, Term, Variable};
use crate::prove::context::{Context, QUICK};
use crate::prove::shape::{Sides, conjuncts, guarded, is_expectation, subterms};
use crate::prove::steps::same_value;

/// The first index, and the last if there is one, of a statement that begins `forall i in a..b`.
pub fn index_range(statement: &Term) -> Option<(Term, Option<Term>)> {
    let (i, body) = statement.open_fresh().filter(|_| matches!(statement.as_binder(), Some((Binder::Forall, _))))?;
    let (index, range) = (Term::from(&i), guarded(&body)?.0.conjuncts());
    let [is_integer, from, others @ ..] = range.as_slice() else { return None };
    let first =
        from.arguments().first().filter(|first| **is_integer == index.integer() && **from == index.at_least(*first))?;
    let last = others.first().and_then(|to| to.arguments().last().filter(|last| **to == index.at_most(*last)));
    Some((first.clone(), last.cloned()))
}

/// The draws of the sample that the premise speaks of.
fn draws_covered(context: &mut Context, premise: &Term, law: &Term) -> Option<(Term, Option<Term>)> {
    let ((first, last), count) = (index_range(premise).unwrap_or((1.into(), None)), law.draw_count()?);
    let first = if first.as_number().is_some_and(|first| !first.is_positive()) { 1.into() } else { first };
    let reaches = |last: &Term| {
        count.is_some_and(|count| last == count || context.establish(&count.at_most(last), QUICK).is_some())
    };
    Some((first, if last.as_ref().is_none_or(reaches) { count.cloned() } else { last }))
}

/// The terms of the step that the premise states for a sample. What the premise asks is not shown here: the kernel's
/// rule asks it again.
pub fn process_in(context: &mut Context, premise: &Fact, sample: &Variable, law: &Term) -> Option<Process> {
    let label = premise.statement().open_fresh().map_or("i".to_owned(), |(i, _)| i.name().to_owned());
    let i = Variable::new(&label, Sort::Number);
    let (index, (first, last)) = (Term::from(&i), draws_covered(context, premise.statement(), law)?);
    let range = last.as_ref().map_or(index.integer().and(index.at_least(&first)), |last| index.among(&first, last));
    let (range, factor) = (Fact::assume(&range).ok()?, law.draw_law(&index)?);
    let bound = context.with_variable(&i, &[range], |inner| {
        let mut step = if index_range(premise.statement()).is_some() {
            instance_at(inner, premise, &Term::from(&i))?
        } else {
            premise.clone()
        };
        while let Some((guard, _)) = guarded(step.statement()) {
            let guard = Fact::assume(guard).ok()?;
            inner.learn(&guard, false);
            step = step.modus_ponens(&guard).ok()?;
        }
        inner.learn(&step, true);
        conjuncts(&step).iter().find_map(|part| {
            let mut means = subterms(part.statement(), is_expectation);
            means.sort_by_key(|mean| (mean != part.left(), !is_exponential(mean)));
            means.iter().find_map(|mean| {
                let over = mean.operands().first().filter(|over| over.sort() == factor.sort())?;
                (*over == factor || same_value(inner, over, &factor).is_some()).then(|| isolate(inner, mean, part))?
            })
        })
    })?;
    let (z, next) = bound.left().open_fresh()?;
    Some(Process { sample: sample.clone(), law: law.clone(), first, last, i, z, next, before: bound.right().clone() })
}

fn is_exponential(mean: &Term) -> bool {
    mean.arguments().last().is_some_and(|body| body.under(Op::Exp).is_some())
}

/// The same step, with what it averages written as an exponential.
pub fn with_exponent(process: &Process) -> Process {
    let next = if process.next.under(Op::Exp).is_some() { process.next.clone() } else { process.next.log().exp() };
    Process { next, ..process.clone() }
}

/// Shows that each step starts from what the last came to. It does if the step's bound is the value so far, and not if
/// that bounds a factor.
pub fn linked(context: &mut Context, process: &Process) -> Option<Fact> {
    const LINK_ALLOWANCE: u64 = 100_000;
    let link = process.as_supermartingale().ok()?.pop().filter(|_| process.before.depends_on(&process.sample))?;
    context.stage(LINK_ALLOWANCE, |context| context.establish(&link, QUICK))
}
