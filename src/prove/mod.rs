//! Search. Nothing here is trusted: it may guess and fail, and every step that it keeps goes through the kernel.
//!
//! A goal is taken apart (`logic`), shown defined (`defined`) and put in a form in which equal things meet
//! (`simplify`). What is left is the sign of a quotient of polynomials (`sign`).

mod algebra;
mod anchors;
mod arrays;
mod average;
mod average_lemmas;
mod bound;
mod boxes;
mod calculus;
mod cases;
mod cells;
mod change;
mod counterexample;
mod defined;
mod derived;
mod digest;
mod eliminate;
mod estimate;
mod factor;
mod glue;
mod hints;
mod instances;
mod integrable;
mod laws;
mod lemmas;
mod linear;
mod logic;
mod model;
mod moment_rules;
mod nested;
mod nonlinear;
mod null_events;
mod opening;
mod orthant;
mod range;
mod refute;
mod rules;
mod scope;
mod series;
mod shape;
mod sign;
mod simplest;
mod simplex;
mod simplify;
mod simplify_functions;
mod slide;
mod squares;
mod sums;
mod work;

use std::collections::HashMap;
use std::rc::Rc;

pub use bound::{Computed, DEFAULT_DIGITS};
pub use cells::RowBound;
pub use defined::Gap;
pub use glue::Sides;
pub use glue::conjuncts;
pub use laws::states_law;
pub use null_events::holds_almost_everywhere;
pub use opening::Opening;
pub use refute::Refutation;
pub use rules::{Failure, Rule, quantifiers};
pub use shape::{leaves, opposite};
pub use simplest::simplest_between;

use crate::kernel::{Plan, Polynomial, Term};

/// How many steps of elimination a search may chain.
type Depth = u32;
/// For the side conditions that come up by the hundred.
const QUICK: Depth = 2;
/// For what the user asked. At this depth, case splits and calculus are tried too.
const THOROUGH: Depth = 7;

/// What is known for one item, and the search for what follows from it.
pub struct Prover {
    #[expect(clippy::vec_box, reason = "a scope is large, and moving them all as the list grows showed in profiles")]
    scopes: Vec<Box<scope::Scope>>,
    /// The position of the current scope.
    at: usize,
    work: work::Work,
    /// How many more derivatives the current search may take.
    derivatives: u32,
    /// A quick search for a sign in variables alone leaves out the bounds that have expectations in them.
    is_shallow: bool,
    /// Whether the next models are to leave out the cited bounds that have functions in them.
    skips_cited: bool,
    /// The hypotheses whose laws may be used. A law would often settle what the user asked a theorem to bound.
    cited_laws: Vec<Term>,
    /// The variables that stand for the cells of any row of a table.
    cells: Vec<Term>,
    /// The events that a proof may rest on, if it is to be sealed against a plan.
    plan: Option<Plan>,
    resisted: Option<boxes::Resisted>,
    models: HashMap<Vec<Term>, Rc<Vec<estimate::Point>>>,
    factors: std::collections::BTreeMap<Polynomial, Vec<(Polynomial, i64)>>,
}

impl Prover {
    /// The work limit is `effort` times the usual one.
    pub fn new(effort: u32) -> Prover {
        Prover {
            scopes: vec![Box::default()],
            at: 0,
            work: work::Work::new(effort),
            derivatives: 0,
            is_shallow: false,
            skips_cited: false,
            cited_laws: Vec::new(),
            cells: Vec::new(),
            plan: None,
            resisted: None,
            models: HashMap::new(),
            factors: Default::default(),
        }
    }
}
