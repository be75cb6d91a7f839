//! Finding out why a goal was not proved.

use super::evaluate::Given;
use super::reason::{Reason, Remainder, Undefined, Unevaluated, Unproved};
use super::scope::Scope;
use super::setback::{Attempt, Setback};
use super::spelling::printer;
use super::vacuous::unevaluated;
use super::verdict::Verdict;
use crate::diagnostic::Place;
use crate::elaborate::{Block, Content, Goal, Item};
use crate::kernel::{Binder, Extent, Fact, Op, Sort, Term, Variable};
use crate::prove::{self, Context, leaves, states_law};

/// By how many characters what is left to prove may be longer than the goal.
const MAX_EXTRA_LENGTH: usize = 40;

pub fn has_population_variance(term: &Term) -> bool {
    let is_variance = || {
        let (Some((Binder::Expectation, [distribution])), Some(body)) = (term.as_binder(), term.arguments().last())
        else {
            return None;
        };
        let mean = body.under(Op::Power)?.first()?.under(Op::Subtract)?.last()?;
        Some(distribution.as_variable().is_some() && mean.operands() == term.operands())
    };
    is_variance() == Some(true) || term.arguments().iter().any(has_population_variance)
}

/// Why a part of a hypothesis was not shown to be defined.
pub fn undefined_hypothesis(block: &Block, prover: &mut Context, definedness: &Term, place: &Place) -> Box<Setback> {
    let undefined = undefined_part(block, prover, definedness).unwrap_or_else(|| {
        let term = definedness.arguments().first().unwrap_or(definedness).clone();
        Undefined::Partial { term, condition: None }
    });
    rejection(undefined, Reason::UndefinedHypothesis, place)
}

/// Fails if some term of the statement cannot be shown to be defined.
pub fn refuse_undefined(block: &Block, prover: &mut Context, statement: &Term, place: &Place) -> Attempt<()> {
    undefined_part(block, prover, statement).map_or(Ok(()), |part| Err(rejection(part, Reason::Undefined, place)))
}

fn rejection(undefined: Undefined, reason: fn(Undefined) -> Reason, place: &Place) -> Box<Setback> {
    let is_definite = matches!(undefined, Undefined::AtIndex { .. });
    Box::new(Setback { verdict: Verdict::Rejected, cause: reason(undefined).at(place), is_definite })
}

fn undefined_part(block: &Block, prover: &mut Context, statement: &Term) -> Option<Undefined> {
    prover.work.renew();
    let gap = prove::gap_in(prover, statement).filter(|_| prover.work.has_more())?;
    let (term, condition) = (gap.term, gap.condition);
    if let Some((index, value, general)) = gap.index {
        return Some(Undefined::AtIndex { general, index, value, part: term, condition });
    }
    let binder = term.as_binder().map(|(binder, _)| binder);
    let is_integral = term.under(Op::RelativeEntropy).is_some() || binder == Some(Binder::Expectation);
    Some(match binder {
        Some(Binder::Derivative) => Undefined::Derivative(term),
        Some(Binder::Series) => Undefined::Series(term),
        Some(Binder::Supremum(extent)) if extent != Extent::Integers || term.operands().len() < 2 => {
            extreme(term, statement)
        }
        Some(Binder::Reweight) => {
            let is_gibbs = term.arguments().last().is_some_and(|weight| weight.under(Op::Exp).is_some());
            Undefined::Density { term, is_gibbs, condition }
        }
        _ if !is_integral => Undefined::Partial { term, condition },
        _ if prover.prove_quickly(&term.defined().negation()).is_some() => Undefined::Infinite(term),
        _ => Undefined::Integral { term, uncited_law: uncited_law(block, prover) },
    })
}

/// An infimum is minus the supremum of minus its body.
fn extreme(supremum: Term, statement: &Term) -> Undefined {
    let mut infimum = None;
    if supremum.arguments().last().is_some_and(|body| body.under(Op::Negate).is_some()) {
        statement.visit(&mut |part| {
            if part.under(Op::Negate).and_then(<[Term]>::first) == Some(&supremum) {
                infimum = Some(part.clone());
            }
            infimum.is_none()
        });
    }
    Undefined::Extreme { is_supremum: infimum.is_none(), term: infimum.unwrap_or(supremum) }
}

fn uncited_law(block: &Block, prover: &Context) -> Option<String> {
    let is_law = |item: &&Item| matches!(&item.content, Content::Hypothesis(_, statement) if states_law(statement));
    block.items.iter().filter(|_| prover.cited_laws.is_empty()).find(is_law)?.name.clone()
}

/// Why the search failed on `body`, which is the goal under its leading quantifiers.
pub fn unproved(
    scope: Scope,
    prover: &mut Context,
    goal: &Goal,
    body: &Term,
    cited: &Given,
    place: &Place,
) -> Box<Setback> {
    let resisted = prover.resisted.clone();
    if let Some((condition, place)) = cited.unmet.first() {
        return Reason::CitedCondition(condition.clone()).at(place).into();
    }
    if let Err(setback) = refuse_undefined(scope.block, prover, body, place) {
        return setback;
    }
    prover.work.renew();
    let (cited, parts) = (&cited.facts, body.outer_conjuncts());
    let stuck = parts.iter().find(|part| parts.len() == 1 || prover.prove_briefly(part).is_none()).unwrap_or(body);
    let lacking = lacking(scope, goal, stuck, cited);
    let remainder = match best_bound(prover, stuck, cited).filter(|_| !cited.is_empty()) {
        Some(bound) => Remainder::BestBound(bound),
        None => remainder(scope, prover, goal, stuck, cited),
    };
    let needs_variance = |fact: &Fact| !fact.events().is_empty() && has_population_variance(fact.statement());
    let unproved = Unproved {
        has_unknown: !goal.unknowns.is_empty(),
        has_citations: !goal.by.is_empty(),
        cited: cited.iter().map(|fact| fact.statement().clone()).collect(),
        lacking,
        remainder,
        resisted,
        mixes_variances: cited.iter().any(needs_variance)
            && !has_population_variance(stuck)
            && !scope.hypotheses.assumed.iter().any(has_population_variance),
    };
    Reason::Unproved(unproved).at(place).into()
}

/// The quantities without which the cited bound of a `?` has no value.
fn lacking(scope: Scope, goal: &Goal, stuck: &Term, cited: &[Fact]) -> Vec<Term> {
    let Some((_, term, is_lower)) = goal.asked_in(stuck) else { return Vec::new() };
    match unevaluated(scope, term, is_lower, cited) {
        Some(Unevaluated::Lacking(quantities)) => quantities,
        Some(Unevaluated::Unrelated) | None => Vec::new(),
    }
}

/// Where the goal bounds a term by a number: the best such statement that can be proved.
fn best_bound(prover: &mut Context, stuck: &Term, cited: &[Fact]) -> Option<Term> {
    let (Op::AtMost | Op::Less, [a, b]) = stuck.as_op()? else { return None };
    let is_lower = (a.has_variables() != b.has_variables()).then_some(b.has_variables())?;
    Some(prove::compute(prover, if is_lower { b } else { a }, is_lower, false, None, cited)?.fact.statement().clone())
}

/// What the cited bounds reduce the goal to is worth proving only if it may be true, and is not much longer.
fn remainder(scope: Scope, prover: &mut Context, goal: &Goal, stuck: &Term, cited: &[Fact]) -> Remainder {
    let printer = printer(scope.block);
    let length = |term: &Term| printer.print(term).len();
    let is_short = |reduced: &Term| length(reduced) <= length(stuck) + MAX_EXTRA_LENGTH;
    match reduced(scope, goal, stuck, cited).filter(|reduced| reduced.has_variables() && is_short(reduced)) {
        Some(reduced) if prove::looks_false(prover, &reduced) => Remainder::DeadEnd { goal: stuck.clone(), reduced },
        Some(reduced) => Remainder::LeftToProve(reduced),
        None => Remainder::LeftToProve(stuck.clone()),
    }
}

/// Each expectation stands as a variable meanwhile, so that what is left is in the user's terms.
fn reduced(scope: Scope, goal: &Goal, stuck: &Term, cited: &[Fact]) -> Option<Term> {
    let (printer, mut symbols) = (printer(scope.block), Vec::<(Term, Term)>::new());
    for leaf in cited.iter().map(Fact::statement).chain([stuck]).flat_map(leaves) {
        if leaf.as_variable().is_none() && symbols.iter().all(|(known, _)| *known != leaf) {
            symbols.push((leaf.clone(), Term::from(&Variable::new(&printer.print(&leaf), Sort::Number))));
        }
    }
    let mut prover = scope.prover_in_advance();
    prove::open_goal(&mut prover, &goal.statement, &goal.quantified);
    let facts = cited.iter().filter_map(|fact| Fact::assume(&fact.statement().replace(&symbols)).ok());
    facts.for_each(|fact| prover.cite(&fact));
    let reduced = prove::left_to_prove(&mut prover, &stuck.replace(&symbols))?;
    let leaves: Vec<_> = symbols.into_iter().map(|(leaf, symbol)| (symbol, leaf)).collect();
    Some(reduced.replace(&leaves))
}
