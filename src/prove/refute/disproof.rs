//! Proving a statement false, with an exact witness if it is quantified.

use crate::kernel::{Binder, Fact, Head, Op, Term};
use crate::prove::context::{Context, Limits, QUICK, THOROUGH};
use crate::prove::refusal::Refusable;
use crate::prove::shape::{Sides, conjuncts, guarded, leaves};
use crate::prove::steps::{almost_surely, clash, specialize};
use crate::prove::tactics::logic::{contradiction, in_each_case};

pub struct Refutation {
    /// `not goal`
    pub fact: Fact,
    /// The comparison that is false, at the witness.
    pub culprit: Term,
}

/// `not goal`, with these values for its leading quantifiers.
pub fn refute(context: &mut Context, goal: &Term, values: &[Term], is_thorough: bool) -> Option<Refutation> {
    let (mut instance, mut values) = (Fact::assume(goal).expected()?, values.iter());
    loop {
        instance = match (guarded(instance.statement()), instance.statement().head()) {
            (Some((guard, _)), _) => instance.modus_ponens(&context.establish(guard, QUICK)?).expected()?,
            (_, Head::Binder(Binder::Forall, ..)) => specialize(context, &instance, values.next()?)?,
            _ => break,
        };
    }
    let parts = conjuncts(&instance);
    let mut attempts = [QUICK, THOROUGH]
        .into_iter()
        .take(1 + usize::from(is_thorough))
        .flat_map(|limits| parts.iter().map(move |part| (part, limits)));
    attempts.find_map(|(part, limits)| {
        let falsehood = context.stage(200_000, |context| contradict(context, part, limits))?;
        Some(Refutation { fact: falsehood.discharge(goal).expected()?, culprit: part.statement().clone() })
    })
}

/// Whether a statement can be seen to contradict what is known. This only words a message.
pub fn is_false(context: &mut Context, statement: &Term) -> bool {
    Fact::assume(statement).is_ok_and(|fact| context.supposing(&[&fact], inconsistency).is_some())
}

/// An expectation or relative entropy that the statement needs, and that is known to be infinite.
pub fn infinite_part(context: &mut Context, statement: &Term) -> Option<Term> {
    match statement.head() {
        Head::Binder(Binder::Forall | Binder::Almost, sort, _) => {
            let points = sort.space().map(Term::points).unwrap_or_default();
            points.iter().take(8).find_map(|point| infinite_part(context, &statement.open(point)))
        }
        _ => {
            let mut parts = statement.presupposed().iter().flat_map(leaves).filter(|leaf| !leaf.is_total());
            parts.find(|leaf| context.establish(&leaf.defined().negation(), QUICK).is_some())
        }
    }
}

fn contradict(context: &mut Context, fact: &Fact, limits: Limits) -> Option<Fact> {
    match fact.statement().as_op()? {
        (Op::Or, cases) => {
            let excluded = |case: &Term| contradict(context, &Fact::assume(case).expected()?, limits);
            fact.cases(&Term::falsehood(), &cases.iter().map(excluded).collect::<Option<Vec<_>>>()?).expected()
        }
        (Op::Implies, [condition, _]) if guarded(fact.statement()).is_none() => {
            fact.modus_ponens(&context.establish(condition, limits)?).expected()
        }
        (Op::Equal, [a, b]) if a == b => None,
        _ => clash(context, fact, limits),
    }
}

/// Falsehood, if the facts can be seen to be contradictory, at some point of a space or in each of some cases.
pub fn inconsistency(context: &mut Context) -> Option<Fact> {
    context.stage(150_000, |context| {
        let direct = contradiction(context);
        let mut disjunctions = context.gather(|scope| &scope.known.disjunctions).into_iter();
        let by_cases = |context: &mut Context, either: Fact| {
            in_each_case(context, &either, &Term::falsehood(), &mut |inner| contradiction(inner))
        };
        let mut almosts = context.gather(|scope| &scope.known.almosts).into_iter();
        let almost_everywhere = |context: &mut Context, almost: Fact| {
            almost_surely(context, almost.left(), "x", |inner, _| contradiction(inner))?.drop_almost().expected()
        };
        direct
            .or_else(|| disjunctions.find_map(|either| by_cases(context, either)))
            .or_else(|| almosts.find_map(|almost| almost_everywhere(context, almost)))
    })
}
