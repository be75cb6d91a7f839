//! What a fact or a theorem asserts, in the form that the oracle tests.

use surebound::elaborate::{Block, Content, Loader};
use surebound::kernel::{Binder, Event, Fact, Op, Term, Variable};

/// The chance that the hypotheses hold while the statement fails is at most the sum of the costs.
#[derive(Clone)]
pub struct Claim {
    pub hypotheses: Vec<Term>,
    pub statement: Term,
    /// Each counts as at least 0.
    pub costs: Vec<Term>,
    /// If given, the statement never fails where the hypotheses and all of these hold.
    pub events: Option<Vec<Term>>,
    /// If given, the chance is over this sample alone, whatever the others are.
    pub over: Option<Variable>,
}

impl Claim {
    pub fn with_probability(hypotheses: Vec<Term>, statement: Term, p: Option<&Term>) -> Claim {
        let costs = p.iter().map(|p| Term::from(1) - *p).collect();
        Claim { hypotheses, statement, costs, events: p.is_none().then(Vec::new), over: None }
    }

    pub fn of_fact(fact: &Fact) -> Claim {
        Claim {
            hypotheses: fact.hypotheses().to_vec(),
            statement: fact.statement().clone(),
            costs: fact.events().iter().map(|event| event.cost().clone()).collect(),
            events: Some(fact.events().iter().map(|event| event.statement().clone()).collect()),
            over: None,
        }
    }

    pub fn of_event(event: &Event) -> Claim {
        let (costs, over) = (vec![event.cost().clone()], Some(event.sample().clone()));
        Claim { hypotheses: Vec::new(), statement: event.statement().clone(), costs, events: None, over }
    }

    /// The last goal of a block.
    pub fn of_block(block: &Block) -> Option<Claim> {
        Claim::of_item(block, block.items.iter().rposition(|item| matches!(item.content, Content::Goal(_)))?, None)
    }

    /// A goal, under the hypotheses above it. The digits, if given, are those that were printed for its `?`.
    pub fn of_item(block: &Block, position: usize, digits: Option<&str>) -> Option<Claim> {
        let Content::Goal(goal) = &block.items[position].content else { return None };
        let mut hypotheses = Vec::new();
        for item in &block.items[..position] {
            if let Content::Hypothesis(_, statement) = &item.content {
                add_parts(&mut hypotheses, statement);
            }
        }
        let mut statement = goal.statement.clone();
        if let Some((unknown, digits)) = goal.unknown.as_ref().zip(digits) {
            let file = Loader::new().load_term(digits);
            let Content::Show(value) = &file.blocks[0].items[0].content else { return None };
            statement = statement.at(&unknown.variable, value);
        }
        // Free variables are tried at more values than a grid has. With a probability they would say less.
        while goal.probability.is_none() {
            statement = match (statement.as_binder(), statement.under(Op::Implies)) {
                (Some((Binder::Forall, _)), _) => statement.open_fresh()?.1,
                (_, Some([guard, body])) => {
                    add_parts(&mut hypotheses, guard);
                    body.clone()
                }
                _ => break,
            };
        }
        Some(Claim::with_probability(hypotheses, statement, goal.probability.as_ref().map(|(p, _)| p)))
    }

    pub fn terms(&self) -> impl Iterator<Item = &Term> {
        self.hypotheses.iter().chain([&self.statement]).chain(&self.costs).chain(self.events.iter().flatten())
    }

    /// Those that it mentions, and the samples that they may depend on.
    pub fn variables(&self) -> Vec<Variable> {
        let mentioned = self.terms().flat_map(Term::variables).chain(self.over.clone());
        let mut variables: Vec<_> = mentioned.flat_map(|own| own.samples().into_iter().chain([own])).collect();
        variables.sort();
        variables.dedup();
        variables
    }
}

fn add_parts(hypotheses: &mut Vec<Term>, statement: &Term) {
    match statement.under(Op::And) {
        Some(parts) => parts.iter().for_each(|part| add_parts(hypotheses, part)),
        None => hypotheses.push(statement.clone()),
    }
}

impl std::fmt::Display for Claim {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.hypotheses.iter().try_for_each(|hypothesis| writeln!(out, "  given {hypothesis:?}"))?;
        self.events.iter().flatten().try_for_each(|event| writeln!(out, "  on {event:?}"))?;
        writeln!(out, "  holds {:?}\n  at the cost {:?}", self.statement, self.costs)
    }
}
