//! All that planning may know of a block. This is the one way in, and it lets no observation and no value through.

use std::collections::HashMap;
use std::rc::Rc;

use crate::check::cite::Names;
use crate::elaborate::{Block, Content, Goal, Item, Origin};
use crate::kernel::{Fact, Op, Plan, Term, Variable};
use crate::syntax::GoalKind;

pub struct Outline {
    pub(super) effort: u32,
    pub(super) block_name: Option<String>,
    pub(super) names: Names,
    pub(super) listed_points: Vec<Term>,
    /// The samples and priors that the block's hypotheses name. No number can change which those are.
    pub(super) spoken_samples: Vec<Variable>,
    pub(super) spoken_priors: Vec<Variable>,
    /// Those so far, each part of a conjunction on its own.
    pub(super) assumptions: Vec<Term>,
    /// For each item so far, what it states. `None` for an observation, and for what states nothing.
    pub(super) items: Vec<Option<Stated>>,
    /// The theorems and loose claims that have been cited, by their addresses.
    pub(super) results: HashMap<*const Block, Stated>,
}

/// A statement that may be cited, with the events that were planned for it.
#[derive(Clone)]
pub(super) struct Stated {
    pub statement: Term,
    pub plan: Plan,
    /// The proof of a theorem that has no values to hide, and all that the theorem assumes.
    pub proof: Option<(Fact, Vec<Term>)>,
}

/// A goal with the values of its data hidden.
pub struct HiddenGoal(pub(super) Goal);

impl HiddenGoal {
    pub fn of(goal: &Goal) -> HiddenGoal {
        let mut goal = goal.clone();
        goal.change_terms(&mut Term::hidden);
        HiddenGoal(goal)
    }

    /// What `show` sets out to prove.
    pub fn defined(term: &Term) -> HiddenGoal {
        HiddenGoal(Goal {
            kind: GoalKind::Claim,
            written: String::new(),
            has_case: false,
            statement: term.hidden().defined(),
            quantified: Vec::new(),
            unknowns: Vec::new(),
            tuned: Vec::new(),
            probability: None,
            by: Vec::new(),
        })
    }
}

/// What a `?` comes to may depend on the data, so the term that it bounds stands in its place.
fn statement_of(goal: &Goal) -> Term {
    if goal.unknowns.is_empty() {
        return goal.statement.hidden();
    }
    goal.statement.hidden().transform(&mut |part, _| goal.asked_in(part).map(|(_, term, _)| term.at_most(term)))
}

impl Outline {
    pub fn new(block: &Block, effort: u32) -> Outline {
        let mut names = Names::of(block);
        names.values.iter_mut().for_each(|(_, value)| *value = value.hidden());
        Outline {
            effort,
            block_name: block.name.clone(),
            names,
            listed_points: block.spaces.iter().flat_map(Term::points).collect(),
            spoken_samples: block.spoken_samples(),
            spoken_priors: block.spoken_priors(),
            assumptions: Vec::new(),
            items: Vec::new(),
            results: HashMap::new(),
        }
    }

    /// Takes in the block's next item, and the plan that it was sealed with.
    pub fn add(&mut self, item: &Item, plan: Plan) {
        let statement = match &item.content {
            Content::Hypothesis(Origin::Declared | Origin::Assumed, statement) | Content::Requirement(statement) => {
                self.assume(&statement.hidden());
                Some(statement.hidden())
            }
            Content::Goal(goal) => Some(statement_of(goal)),
            Content::Hypothesis(Origin::Observed, _) | Content::Show(_) | Content::Failed(_) | Content::Blocked(_) => {
                None
            }
        };
        self.items.push(statement.map(|statement| Stated { statement, plan, proof: None }));
    }

    fn assume(&mut self, statement: &Term) {
        match statement.under(Op::And) {
            Some(parts) => parts.iter().for_each(|part| self.assume(part)),
            None => self.assumptions.extend(statement.has_variables().then(|| statement.clone())),
        }
    }

    /// Takes in a theorem or a loose claim that is cited, with its sealed fact and its assumptions.
    pub fn admit(&mut self, block: &Rc<Block>, result: &Fact, plan: &Plan, assumptions: &[Term]) {
        let Some(goal) = block.conclusion().or(block.goals().next()) else { return };
        self.results.entry(Rc::as_ptr(block)).or_insert_with(|| Stated {
            statement: statement_of(goal),
            plan: plan.clone(),
            proof: block.has_no_values().then(|| (result.clone(), assumptions.to_vec())),
        });
    }
}
