//! What a rule that users cite is made of.

use crate::kernel::{Fact, Refusal, Term, Variable};
use crate::prove::context::{Context, THOROUGH};
use crate::prove::shape::refs;

pub enum Failure {
    /// The premise does not have the form that the rule needs.
    Shape,
    Unmet(Term),
    Refused(Refusal),
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Failure {
        Failure::Refused(refusal)
    }
}

pub type Outcome = Result<Vec<Fact>, Failure>;

/// All the results, or if there is none, the most telling failure.
pub fn merge(outcomes: impl IntoIterator<Item = Outcome>) -> Outcome {
    let (mut facts, mut failure) = (Vec::new(), Failure::Shape);
    for outcome in outcomes {
        match outcome {
            Ok(more) => facts.extend(more),
            Err(reason) if matches!(failure, Failure::Shape) => failure = reason,
            Err(_) => {}
        }
    }
    if facts.is_empty() { Err(failure) } else { Ok(facts) }
}

pub fn require(context: &mut Context, condition: &Term) -> Result<Fact, Failure> {
    context.establish(condition, THOROUGH).ok_or_else(|| Failure::Unmet(condition.clone()))
}

/// Proves each hypothesis of a rule or theorem.
pub fn discharge_all(context: &mut Context, rule: &Fact, at_hand: &[&Fact]) -> Result<Fact, Failure> {
    let mut proofs = Vec::new();
    for condition in rule.hypotheses() {
        let known = at_hand.iter().find(|fact| fact.statement() == condition);
        proofs.push(known.map_or_else(|| require(context, condition), |fact| Ok((*fact).clone()))?);
    }
    Ok(rule.given(&refs(&proofs))?)
}

/// A rule that is cited as `name(premise)` or `name(premise, argument)`.
pub struct Rule {
    pub name: &'static str,
    pub parameter: Parameter,
    /// How it is written, for a message.
    pub usage: &'static str,
    /// The form that its premise must have, for a message.
    pub premise: &'static str,
    /// What to say when this condition of it could not be shown.
    pub help: fn(&Term) -> Option<&'static str>,
    pub(super) method: Method,
}

/// What follows the premise in a citation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Parameter {
    None,
    /// `z ~ P` or `z in S`.
    Draw,
    /// `h ~ prior`. Without it, the likeliest distributions are tried.
    OptionalPrior,
    /// The chance that the rule's event may fail. Only a rule that makes an event has one.
    Cost,
    Posterior,
}

pub(super) enum Method {
    /// The premise is its own result.
    Selects(fn(&Term) -> bool),
    /// Is given the premise under all its quantifiers and guards.
    OnBody(fn(&mut Context, &Application, &Fact) -> Outcome),
    /// As `OnBody`. The second is given, besides, a premise that is quantified over the index of a draw.
    OnBodyOrIndex(fn(&mut Context, &Application, &Fact) -> Outcome, fn(&mut Context, &Application, &Fact) -> Outcome),
    /// Is given the premise at each quantifier in turn, and answers `None` to go on to the next.
    OnQuantifier(fn(&mut Context, &Application, &Fact) -> Option<Outcome>),
}

/// A rule with what one citation gives it.
pub struct Application<'a> {
    pub rule: &'static Rule,
    /// The name of the variable in `z ~ P`.
    pub label: &'a str,
    /// The argument, or for a prior that was left out, the distributions to try.
    pub arguments: Vec<Term>,
    /// The goal under its leading quantifiers and guards.
    pub goal: &'a Term,
    /// The variables that a quantifier of the same name is taken at.
    pub named: Vec<Variable>,
    /// For a rule that makes an event: the sample that it is about, and the block to credit it to.
    pub event: Option<(Variable, Option<String>)>,
}

impl Rule {
    pub fn makes_event(&self) -> bool {
        self.parameter == Parameter::Cost
    }

    pub fn only_selects(&self) -> bool {
        matches!(self.method, Method::Selects(_))
    }
}

impl std::fmt::Debug for Rule {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(self.name)
    }
}
