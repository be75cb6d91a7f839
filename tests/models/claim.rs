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
    /// If given, the chance is over these samples alone, whatever the others are.
    pub over: Option<Vec<Variable>>,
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
        let mut samples: Vec<_> = event.scope().iter().map(|part| part.whole_sample().unwrap().clone()).collect();
        samples.dedup();
        let (costs, over) = (vec![event.cost().clone()], Some(samples));
        Claim { hypotheses: Vec::new(), statement: event.statement().clone(), costs, events: None, over }
    }

    /// The last goal of a block.
    pub fn of_block(block: &Block) -> Option<Claim> {
        Claim::as_written(block).map(Claim::opened)
    }

    pub fn as_written(block: &Block) -> Option<Claim> {
        Claim::of_item(block, block.items.iter().rposition(|item| matches!(item.content, Content::Goal(_)))?, None)
    }

    /// A goal or a `show`, under the hypotheses above it, with the value that was printed for it.
    pub fn of_item(block: &Block, position: usize, printed: Option<&str>) -> Option<Claim> {
        let mut hypotheses = Vec::new();
        for item in &block.items[..position] {
            if let Content::Hypothesis(_, statement) = &item.content {
                add_parts(&mut hypotheses, statement);
            }
        }
        let (statement, p) = match &block.items[position].content {
            Content::Goal(goal) => {
                let ends = printed.into_iter().flat_map(|printed| printed.trim_matches(['[', ']']).split(", "));
                let mut answered = goal.statement.clone();
                for (unknown, digits) in goal.unknowns.iter().zip(ends) {
                    answered = answered.at(&unknown.variable, &read(digits)?);
                }
                (answered, &goal.probability)
            }
            Content::Show(term) => match printed?.trim_matches(['[', ']']).split_once(", ") {
                Some((low, high)) => (term.at_least(read(low)?).and(term.at_most(read(high)?)), &None),
                None => (term.equals(read(printed?)?), &None),
            },
            _ => return None,
        };
        Some(Claim::with_probability(hypotheses, statement, p.as_ref().map(|(p, _)| p)))
    }

    /// Free variables are tried at more values than a grid has. With a probability they would say less.
    pub fn opened(mut self) -> Claim {
        while self.costs.is_empty() {
            self.statement = match (self.statement.as_binder(), self.statement.under(Op::Implies)) {
                (Some((Binder::Forall, _)), _) => self.statement.open_fresh().unwrap().1,
                (_, Some([guard, body])) => {
                    add_parts(&mut self.hypotheses, guard);
                    body.clone()
                }
                _ => break,
            };
        }
        self
    }

    pub fn map(self, mut change: impl FnMut(&Term) -> Term) -> Claim {
        let [hypotheses, costs] = [&self.hypotheses, &self.costs].map(|terms| terms.iter().map(&mut change).collect());
        Claim { hypotheses, costs, statement: change(&self.statement), ..self }
    }

    pub fn terms(&self) -> impl Iterator<Item = &Term> {
        self.hypotheses.iter().chain([&self.statement]).chain(&self.costs).chain(self.events.iter().flatten())
    }

    /// Those that it mentions, and the samples that they may depend on.
    pub fn variables(&self) -> Vec<Variable> {
        let mentioned = self.terms().flat_map(Term::variables).chain(self.over.iter().flatten().cloned());
        let in_runs = |own: &Variable| -> Vec<_> { own.runs_at(&[]).iter().flat_map(Term::variables).collect() };
        let mentioned = mentioned.flat_map(|own| in_runs(&own).into_iter().chain([own]));
        let mut variables: Vec<_> = mentioned.flat_map(|own| own.samples().into_iter().chain([own])).collect();
        variables.sort();
        variables.dedup();
        variables
    }
}

fn read(number: &str) -> Option<Term> {
    let file = Loader::new().load_term(number);
    if let Content::Show(value) = &file.blocks[0].items[0].content { Some(value.clone()) } else { None }
}

pub fn add_parts(hypotheses: &mut Vec<Term>, statement: &Term) {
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
