//! Trying one tactic on the conclusion of a small theorem.

use super::goal::{GapGoal, SignGoal, SizeGoal};
use crate::elaborate::{Content, Loader};
use crate::kernel::{Fact, Op, Term};
use crate::prove::context::{Context, THOROUGH};
use crate::prove::refusal::take_unexpected_refusals;
use crate::prove::shape::{Sides, sign_statement};
use crate::prove::solvers::cite;
use crate::prove::steps::{enter_expectation, simplified_statement};
use crate::prove::table::{Row, first_success};

pub const DRAW: &str = "space Z fix P on Z";

/// A context that has been given the theorem's hypotheses as if they were cited, and its conclusion.
pub fn stated(items: &str) -> (Context, Term) {
    let file = Loader::new().load_text("example", &format!("theorem example {{ {items} }}"));
    let (mut context, mut conclusion) = (Context::new(1), None);
    for item in &file.blocks[0].items {
        match &item.content {
            Content::Hypothesis(_, statement) => cite(&mut context, &Fact::assume(statement).unwrap()),
            Content::Goal(goal) => conclusion = Some(goal.statement.clone()),
            other => panic!("{items}: {other:?}"),
        }
    }
    (context, conclusion.unwrap())
}

/// The kind of goal that a conclusion gives to a tactic.
pub trait Goal: Sized + 'static {
    fn of(context: &mut Context, conclusion: &Term) -> Self;
    /// What a proof must state, if that is known beforehand.
    fn statement(&self) -> Option<Term>;
}

impl Goal for Term {
    fn of(_: &mut Context, conclusion: &Term) -> Term {
        conclusion.clone()
    }

    fn statement(&self) -> Option<Term> {
        Some(self.clone())
    }
}

impl Goal for GapGoal {
    fn of(context: &mut Context, conclusion: &Term) -> GapGoal {
        let (relation, gap) = simplified_statement(context, conclusion).unwrap().gap().unwrap();
        GapGoal { gap, is_strict: relation == Op::Less }
    }

    fn statement(&self) -> Option<Term> {
        Some(sign_statement(self.gap.to_term(), self.is_strict))
    }
}

impl Goal for SignGoal {
    fn of(context: &mut Context, conclusion: &Term) -> SignGoal {
        let gap = GapGoal::of(context, conclusion);
        SignGoal { polynomial: gap.gap.as_polynomial().unwrap().clone(), goal: gap.statement().unwrap() }
    }

    fn statement(&self) -> Option<Term> {
        Some(self.goal.clone())
    }
}

/// From `finite(E[z ~ P](piece))`.
impl Goal for SizeGoal {
    fn of(context: &mut Context, conclusion: &Term) -> SizeGoal {
        let (under, integrand) = enter_expectation(context, &conclusion.arguments()[0]).unwrap();
        SizeGoal { under, piece: integrand.normal() }
    }

    fn statement(&self) -> Option<Term> {
        None
    }
}

fn attempt<G, R>(context: &mut Context, tactic: &Row<G, R>, goal: &G) -> Option<R> {
    let result = first_success(context, std::slice::from_ref(tactic), goal, THOROUGH);
    assert!(take_unexpected_refusals().is_empty());
    result
}

/// The tactic proves the first conclusion from these declarations, and not the second.
#[track_caller]
pub fn proves<G: Goal>(tactic: Row<G>, declarations: &str, true_one: &str, other: &str) {
    for (conclusion, is_expected) in [(true_one, true), (other, false)] {
        let (mut context, statement) = stated(&format!("{declarations} conclude {conclusion}"));
        let goal = G::of(&mut context, &statement);
        let proof = attempt(&mut context, &tactic, &goal);
        assert_eq!(proof.is_some(), is_expected, "{conclusion}");
        proof.iter().zip(goal.statement()).for_each(|(proof, wanted)| assert_eq!(*proof.statement(), wanted));
    }
}

/// Given the left side of the concluded equation, the tactic finds a value with the normal form of the right side.
#[track_caller]
pub fn rewrites(tactic: Row<Term>, items: &str) {
    let (mut context, equation) = stated(items);
    let [term, value] = equation.arguments() else { panic!("{items}") };
    context.defined(&term.normal());
    let found = attempt(&mut context, &tactic, &term.normal()).expect(items);
    assert_eq!((found.left().normal(), found.right().normal()), (term.normal(), value.normal()));
}

/// Given the term in the conclusion `finite(term)`, the tactic gives a fact. Without the last declaration it does not.
#[track_caller]
pub fn shows_defined(tactic: Row<Term>, declarations: &str, needed: &str, term: &str) {
    for (more, is_expected) in [(needed, true), ("", false)] {
        let (mut context, statement) = stated(&format!("{declarations} {more} conclude finite({term})"));
        assert_eq!(attempt(&mut context, &tactic, &statement.arguments()[0]).is_some(), is_expected, "{term}");
    }
}

/// Given the right side of the conclusion `a <= atom`, the tactic lists a fact with that gap.
#[track_caller]
pub fn lists(tactic: Row<Term, Vec<Fact>>, items: &str) {
    let (mut context, wanted) = stated(items);
    let facts = attempt(&mut context, &tactic, &wanted.arguments()[1]).expect(items);
    let mut gap = |statement: &Term| Some(simplified_statement(&mut context, statement)?.gap()?.1);
    let wanted = gap(&wanted).unwrap();
    assert!(facts.iter().any(|fact| gap(fact.statement()).as_ref() == Some(&wanted)), "{facts:?}");
}
