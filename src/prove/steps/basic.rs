//! Small derived rules, whose side conditions a quick search proves.

use crate::kernel::{Fact, Refusal, Summand, Term};
use crate::number::Rational;
use crate::prove::context::{Context, Limits, QUICK};
use crate::prove::refusal::Refusable;
use crate::prove::shape::{Sides, absurd, conjuncts, once, opposite, refs, weighted};

/// The goal as a sum of the summands, with its sides shown defined.
#[track_caller]
pub fn combine(context: &mut Context, goal: &Term, summands: &[Summand]) -> Option<Fact> {
    ask_to_combine(context, goal, summands)?.expected()
}

/// A comparison with the same gap as the fact's.
#[track_caller]
pub fn restate(context: &mut Context, fact: &Fact, goal: &Term) -> Option<Fact> {
    if fact.statement() == goal { Some(fact.clone()) } else { combine(context, goal, &[once(fact)]) }
}

/// `a = b`, by multiplying out.
#[track_caller]
pub fn identity(context: &mut Context, a: &Term, b: &Term) -> Option<Fact> {
    combine(context, &a.equals(b), &[])
}

/// `0 <= term^2`
pub fn square_sign(context: &mut Context, term: &Term) -> Option<Fact> {
    let square = term.pow(2);
    match square.as_number() {
        Some(_) => combine(context, &square.at_least(0), &[]),
        None => meet_conditions(context, Fact::property(&square), &[])?.conjunct(0).expected(),
    }
}

/// `comparison or its opposite`, for an inequality.
pub fn dichotomy(context: &mut Context, comparison: &Term) -> Option<Fact> {
    let [a, b] = comparison.arguments() else { return None };
    let either = comparison.or(opposite(comparison)?);
    let three = meet_conditions(context, Fact::trichotomy(a, b), &[])?;
    let mut branches = Vec::new();
    for case in three.statement().arguments() {
        let case = Fact::assume(case).expected()?;
        let sign = |side: &Term| [Rational::ONE, -Rational::ONE].map(|weight| (side.clone(), weight));
        let mut attempts = either.arguments().iter().flat_map(sign);
        let side =
            attempts.find_map(|(side, weight)| Fact::combine(&side, &[weighted(weight, &case)], &[]).attempted())?;
        branches.push(side.weaken(&either).expected()?);
    }
    three.cases(&either, &branches).expected()
}

/// An inequality, from a refutation of its opposite.
pub fn by_refuting(
    context: &mut Context,
    goal: &Term,
    refute: impl FnOnce(&mut Context, &Fact) -> Option<Fact>,
) -> Option<Fact> {
    let either = dichotomy(context, goal)?;
    let falsehood = refute(context, &Fact::assume(either.right()).expected()?)?;
    either.cases(goal, &[Fact::assume(goal).expected()?, falsehood.cases(goal, &[]).expected()?]).expected()
}

/// From `a <= b` and `b <= a`: `a = b`.
pub fn antisymmetry(context: &mut Context, below: &Fact, above: &Fact) -> Option<Fact> {
    let (a, b) = (below.left(), below.right());
    let goal = a.equals(b);
    let excluded = |case: Term, other: &Fact| {
        absurd(&[once(&Fact::assume(&case).expected()?), once(other)])?.cases(&goal, &[]).expected()
    };
    let branches = [excluded(a.below(b), above)?, Fact::assume(&goal).expected()?, excluded(a.above(b), below)?];
    meet_conditions(context, Fact::trichotomy(a, b), &[])?.cases(&goal, &branches).expected()
}

/// From `A implies B`: `B`, if a quick search shows `A`.
pub fn detach(context: &mut Context, implication: &Fact) -> Option<Fact> {
    implication.modus_ponens(&context.establish(implication.left(), QUICK)?).expected()
}

pub fn property(context: &mut Context, term: &Term) -> Vec<Fact> {
    if_rule_fits(context, Fact::property(term), &[]).map(|all| conjuncts(&all)).unwrap_or_default()
}

pub fn specialize(context: &mut Context, universal: &Fact, value: &Term) -> Option<Fact> {
    universal.specialize(&context.defined(value)?).expected()
}

/// Falsehood, from a comparison and a proof of its opposite.
pub fn clash(context: &mut Context, comparison: &Fact, limits: Limits) -> Option<Fact> {
    let contrary = context.establish(&opposite(comparison.statement())?, limits)?;
    if !comparison.is_equation() {
        return absurd(&[once(comparison), once(&contrary)]);
    }
    let cases = contrary.statement().arguments().iter().zip([Rational::ONE, -Rational::ONE]);
    let excluded = |(case, weight)| absurd(&[once(&Fact::assume(case).expected()?), weighted(weight, comparison)]);
    contrary.cases(&Term::falsehood(), &cases.map(excluded).collect::<Option<Vec<_>>>()?).expected()
}

/// Removes the conditions of a kernel rule, by the facts at hand or else by a quick search.
#[track_caller]
pub fn meet_conditions(context: &mut Context, rule: Result<Fact, Refusal>, at_hand: &[&Fact]) -> Option<Fact> {
    prove_conditions(context, &rule.expected()?, at_hand, QUICK)
}

/// Removes the conditions of a kernel rule, by the facts at hand or else by a search within the limits.
pub fn prove_conditions(context: &mut Context, rule: &Fact, at_hand: &[&Fact], limits: Limits) -> Option<Fact> {
    context.work.spend(rule.statement().size() as usize / 16);
    let mut proofs = Vec::new();
    for condition in rule.hypotheses() {
        proofs.push(match at_hand.iter().find(|fact| fact.statement() == condition) {
            Some(fact) => (*fact).clone(),
            None => context.establish(condition, limits)?,
        });
    }
    rule.given(&refs(&proofs)).expected()
}

/// As `meet_conditions`, for a rule that may not fit the terms that it was given.
pub fn if_rule_fits(context: &mut Context, rule: Result<Fact, Refusal>, at_hand: &[&Fact]) -> Option<Fact> {
    meet_conditions(context, Ok(rule.attempted()?), at_hand)
}

/// As `combine`, for summands that may not add up to the goal.
pub fn try_combine(context: &mut Context, goal: &Term, summands: &[Summand]) -> Option<Fact> {
    ask_to_combine(context, goal, summands)?.attempted()
}

fn ask_to_combine(context: &mut Context, goal: &Term, summands: &[Summand]) -> Option<Result<Fact, Refusal>> {
    context.work.spend(4 + goal.size() as usize / 2);
    let sides = goal.arguments().iter().filter(|side| !side.is_total());
    let defined = sides.map(|side| context.defined(side)).collect::<Option<Vec<_>>>()?;
    Some(Fact::combine(goal, summands, &refs(&defined)))
}
