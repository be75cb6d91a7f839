//! The oracle can fail: it catches facts from which one side condition was deleted.

use surebound::kernel::{Binder, Fact, Op, Sort, Substitution, Term, Value, Variable};

use crate::claim::Claim;
use crate::draw::{Draw, has_binder};
use crate::random::Random;
use crate::search::{Effort, examine, examine_claim, search};
use crate::{library, recipes, rules};

/// The random cases in which a deletion must be caught.
const CASES: usize = 3_000;

/// A damaged fact must be found broken where the whole one is not. Its events still hold the deleted condition, and
/// would give it away at once, so they are left out: a fact on events must be caught by its chance of failure.
#[track_caller]
fn catches(rule: &str, damage: impl Fn(&Fact, &mut Claim, &mut Draw)) {
    let is_caught = |case: usize| {
        let mut draw = rules::prepared(rule, case);
        let Ok(fact) = recipes::named(rule).1(&mut draw) else { return false };
        let mut claim = Claim::of_fact(&fact);
        claim.events.take_if(|events| !events.is_empty());
        damage(&fact, &mut claim, &mut draw);
        examine_claim(&claim, &mut draw.random).is_broken() && !examine(&fact, &mut draw.random).is_broken()
    };
    assert!((0..CASES).any(is_caught), "a damaged `{rule}` was never caught");
}

#[track_caller]
fn catches_without(rule: &str, is_deleted: impl Fn(&Term) -> bool) {
    catches(rule, |_, claim, _| claim.hypotheses.retain(|hypothesis| !is_deleted(hypothesis)));
}

/// The term that a statement says is defined.
fn said_defined(statement: &Term) -> Option<&Term> {
    statement.under(Op::Equal).filter(|sides| sides[0] == sides[1]).map(|sides| &sides[0])
}

#[test]
fn markov_on_a_signed_statistic() {
    catches_without("markov", |own| has_binder(own, Binder::Almost));
}

#[test]
fn markov_on_a_sample_of_another_law() {
    catches_without("markov", |own| own.under(Op::Drawn).is_some());
}

#[test]
fn markov_with_a_value_chosen_after_the_sample() {
    catches("markov", |_, claim, draw| {
        let (fixed, chosen) = (draw.words.named("h"), Term::from(&draw.words.named("hS")));
        claim.hypotheses.iter_mut().chain([&mut claim.statement]).for_each(|term| *term = term.at(&fixed, &chosen));
    });
}

#[test]
fn a_union_that_pays_for_one_point() {
    catches("union", |_, claim, _| {
        for cost in &mut claim.costs {
            if let [body] = cost.arguments()
                && has_binder(cost, Binder::Series)
                && body.stands_alone()
            {
                *cost = body.clone();
            }
        }
    });
}

#[test]
fn a_union_at_an_index_outside_its_range() {
    catches_without("union", |own| own.under(Op::And).is_some());
}

#[test]
fn a_null_sample_taken_for_an_impossible_one() {
    catches("drawn", |_, claim, _| claim.events = Some(Vec::new()));
}

#[test]
fn generalizing_a_variable_of_a_hypothesis() {
    catches("assume", |fact, claim, draw| {
        let variable = draw.variable_of(fact);
        claim.statement = claim.statement.forall(&variable);
    });
}

#[test]
fn specializing_at_an_undefined_term() {
    catches_without("specialize", |own| said_defined(own).is_some());
}

#[test]
fn a_posterior_outside_the_prior() {
    let is_divergence = |term: &Term| term.under(Op::RelativeEntropy).is_some();
    catches_without("absolutely_continuous", |own| said_defined(own).is_some_and(is_divergence));
}

#[test]
fn a_listed_expectation_that_skips_a_point_with_mass() {
    catches_without("listed_expectation", |own| own.under(Op::Equal).is_some() && said_defined(own).is_none());
}

#[test]
fn the_logarithm_of_a_product_of_negatives() {
    catches_without("log_of_product", |own| own.under(Op::Less).is_some());
}

#[test]
fn a_power_that_rises_with_a_negative_exponent() {
    catches("monotone", |fact, claim, _| {
        if let Some([_, exponent]) = fact.statement().arguments()[0].under(Op::Power) {
            claim.hypotheses.retain(|own| *own != exponent.above(0));
        }
    });
}

#[test]
fn a_derivative_at_a_kink() {
    // The formal derivative is undefined there, and the rule may not claim that the true one is defined.
    catches("derivative", |fact, claim, _| {
        let [derivative, formal] = fact.statement().arguments() else { return };
        claim.hypotheses.retain(|own| *own != formal.defined());
        claim.statement = derivative.defined();
    });
}

#[test]
fn induction_without_a_first_case() {
    catches_without("induction", |own| own.under(Op::Integer).is_none() && !has_binder(own, Binder::Forall));
}

#[test]
fn a_theorem_that_pays_too_little() {
    let claims = library::claims();
    for name in ["hoeffding", "chernoff_kl", "clopper_pearson", "catoni", "pac_bayes_kl"] {
        let mut claim = claims.iter().find(|(own, _)| own == name).unwrap().1.clone();
        claim.costs[0] = &claim.costs[0] / 4;
        assert!((0..60).any(|case| search(&claim, Effort::THEOREM, &mut Random::of(case)).is_broken()), "{name}");
    }
}

#[test]
fn ville_on_a_game_that_is_not_fair() {
    catches_without("ville", |own| format!("{own:?}").contains("AtMost[Expectation"));
}

#[test]
fn ville_with_a_bet_on_a_draw_that_was_seen() {
    catches("ville_sum", |fact, claim, _| {
        let Some(bets) = fact.statement().variables().into_iter().find(|own| own.name() == "bet") else { return };
        let i = Variable::new("i", Sort::Number);
        let draw = Term::from(fact.events()[0].sample()).draw(&i);
        let late = Variable::from_parts("late", vec![i.clone()], Sort::Number, &[draw]);
        let value = Value { body: Term::call(&late, vec![(&i).into()]), parameters: vec![i] };
        let with_hindsight = Substitution { spaces: Vec::new(), values: vec![(bets, value)] };
        *claim = claim.clone().map(|term| with_hindsight.apply(term).unwrap());
    });
}

#[test]
fn a_draw_made_afresh_that_the_rest_has_seen() {
    catches_without("redraw", |own| own.under(Op::Or).is_some());
}

#[test]
fn a_draw_exchanged_with_one_that_is_seen_apart() {
    catches_without("exchange", |own| matches!(own.as_op(), Some((Op::Or | Op::AtMost, _))));
}

#[test]
fn a_family_of_events_that_are_not_nested() {
    catches_without("nested_family", |own| has_binder(own, Binder::Forall));
}
