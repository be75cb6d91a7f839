//! What a result rests on, printed from the kernel's terms.

use super::block::Run;
use super::{Ledger, LedgerEvent};
use crate::elaborate::{Content, Origin, Role};
use crate::kernel::{Certified, Fact, Sort, Term};
use crate::number::Direction;
use crate::prove::Prover;

/// The significant digits shown of a fixed value that is not a short rational.
const DIGITS: u32 = 9;

impl Run<'_> {
    pub fn ledger(&self, certified: &Certified) -> Ledger {
        let fact = certified.fact();
        let hypotheses = |is_wanted: fn(Origin) -> bool| {
            let statements = self.block.items.iter().filter_map(|item| match &item.content {
                Content::Hypothesis(origin, statement) if is_wanted(*origin) => Some(self.printer.print(statement)),
                _ => None,
            });
            statements.collect()
        };
        Ledger {
            probability: certified.probability().filter(|p| **p != 1.into()).map(|p| self.printer.print(p)),
            fixed: self.fixed(fact),
            assumed: hypotheses(|origin| origin != Origin::Observed),
            observed: hypotheses(|origin| origin == Origin::Observed),
            events: self.events(fact),
            axioms: fact.axioms().iter().map(|axiom| format!("{} ({})", axiom.name, axiom.source)).collect(),
        }
    }

    /// Those that cost nothing are left out.
    pub fn events(&self, fact: &Fact) -> Vec<LedgerEvent> {
        let mut events: Vec<_> = fact.events().iter().filter(|event| *event.cost() != 0.into()).collect();
        events.sort_by_key(|event| (event.sample(), event.origin()));
        let entry = |event: &crate::kernel::Event| LedgerEvent {
            sample: event.sample().name().to_owned(),
            origin: event.origin().to_owned(),
            cost: self.printer.print(&self.in_advance(event.cost())),
        };
        events.into_iter().map(entry).collect()
    }

    /// For each sample with an event, all that the events take to be settled before it.
    fn fixed(&self, fact: &Fact) -> Vec<(String, Vec<String>)> {
        let mut fixed = Vec::new();
        for sample in self.block.declarations.iter().map(|own| &own.variable).filter(|own| own.is_drawn()) {
            let events: Vec<_> =
                fact.events().iter().filter(|event| event.sample() == sample && *event.cost() != 0.into()).collect();
            if events.is_empty() {
                continue;
            }
            let declared =
                self.block.declarations.iter().filter(|own| !matches!(own.role, Role::Population | Role::Sample(_)));
            let mentioned = declared.filter(|own| events.iter().any(|event| event.mentions(&own.variable)));
            let mut names: Vec<String> = mentioned.map(|own| own.variable.name().to_owned()).collect();
            names.extend(self.block.given.iter().map(|(name, value)| format!("{name} = {}", self.figure(value))));
            for (name, value) in
                self.arguments.iter().filter(|(_, value)| *value.sort() == Sort::Number && !value.has_variables())
            {
                let entry = format!("{name} = {}", self.figure(value));
                names.extend((!names.contains(&entry)).then_some(entry));
            }
            fixed.push((sample.name().to_owned(), names));
        }
        fixed
    }

    /// A number as it is, or its first digits if it is irrational.
    pub fn figure(&self, term: &Term) -> String {
        let is_closed = *term.sort() == Sort::Number && !term.has_variables() && term.as_number().is_none();
        let shown = is_closed.then(|| Prover::new(1).show(term, DIGITS + 3)).flatten();
        let digits = shown.and_then(|fact| match fact.statement().arguments() {
            [_, exact] if exact.as_number().is_some() => Some(self.printer.print(exact)),
            [low, _] => {
                let end = low.arguments().first()?.as_number()?;
                Some(format!(
                    "{}...",
                    end.to_significant(DIGITS, if end.is_negative() { Direction::Up } else { Direction::Down })
                ))
            }
            _ => None,
        });
        digits.unwrap_or_else(|| self.printer.brief(term))
    }
}
