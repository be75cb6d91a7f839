//! Why a citation gave nothing. Both phases stop in these ways, and `present` puts them into words.

use std::rc::Rc;

use crate::diagnostic::Place;
use crate::elaborate::Block;
use crate::kernel::{Binder, Fact, Refusal, Term, Variable};
use crate::prove::{self, Context, Failure, Rule, infinite_part};

pub struct Stopped {
    pub obstacle: Obstacle,
    pub place: Place,
}

pub type Cite<T> = Result<T, Box<Stopped>>;

pub enum Obstacle {
    /// What is cited is not certified.
    Blocked,
    Refused(Refusal),
    /// An event would be made from an observation.
    Observation,
    /// A rule that makes an event is cited where nothing is drawn.
    NoSample,
    Rule {
        rule: &'static Rule,
        failure: Failure,
        premises: Vec<Fact>,
    },
    Nesting {
        failure: Failure,
        fact: Fact,
        variable: Variable,
    },
    NoInstance {
        binder: Binder,
        label: String,
        value: Term,
    },
    /// A condition of a planned event was not shown.
    EventCondition {
        condition: Term,
        /// The rule is `ville`.
        is_sequential: bool,
    },
    Unmet(Unmet),
    CostNotPositive(Term),
}

/// What a cited theorem needs of its arguments.
#[derive(Clone)]
pub struct Condition {
    pub theorem: Rc<Block>,
    /// As the theorem assumes it, unless it only says that an argument is defined.
    pub general: Option<Term>,
    pub instance: Term,
    pub place: Place,
}

pub struct Unmet {
    pub condition: Condition,
    pub is_false: bool,
    pub infinite_part: Option<Term>,
}

impl Obstacle {
    pub fn at(self, place: &Place) -> Box<Stopped> {
        Box::new(Stopped { obstacle: self, place: place.clone() })
    }
}

pub fn refused(place: &Place) -> impl Fn(Refusal) -> Box<Stopped> {
    |refusal| Obstacle::Refused(refusal).at(place)
}

impl Condition {
    pub fn prove(&self, prover: &mut Context) -> Cite<Fact> {
        prover.prove(&self.instance).ok_or_else(|| self.unmet(prover))
    }

    pub fn unmet(&self, prover: &mut Context) -> Box<Stopped> {
        prover.work.renew();
        let (is_false, infinite_part) =
            (prove::is_false(prover, &self.instance), infinite_part(prover, &self.instance));
        Obstacle::Unmet(Unmet { condition: self.clone(), is_false, infinite_part }).at(&self.place)
    }
}
