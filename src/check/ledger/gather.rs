//! Gathering the ledger of a conclusion.

use std::collections::HashSet;

use super::entries::{Figure, Ledger, LedgerEvent, ReadValue};
use super::files::files;
use super::fixed::{Argument, fixed, named_value};
use crate::check::pick::Pick;
use crate::check::scope::Scope;
use crate::elaborate::{Block, Content, Origin, Reading, Role};
use crate::kernel::{Certified, Event, Op, Term, Variable};
use crate::syntax::names_in;

/// `conclusion` is the statement as the user wrote it, and `arguments` are what the block gave to its theorems.
pub fn ledger(scope: Scope, certified: &Certified, conclusion: &str, arguments: &[Argument], tuned: &[Pick]) -> Ledger {
    let (block, events) = (scope.block, certified.plan().events());
    let hypotheses = |is_wanted: fn(Origin, &Term) -> bool| {
        let statements = block.items.iter().filter_map(|item| match &item.content {
            Content::Hypothesis(origin, it) if is_wanted(*origin, it) && !is_totality(*origin, it) => Some(it),
            _ => None,
        });
        statements.cloned().collect()
    };
    let mentioned: HashSet<_> = names_in(conclusion).into_iter().map(|name| name.text).collect();
    let given = block.given.iter().filter(|(name, _)| mentioned.contains(name));
    // The cells of a row are shown by their names, and have a value only in a row.
    let readings = block.data.readings.iter().filter(|reading| !reading.value.has_variables());
    let read = |Reading { subject, source, value }: &Reading| ReadValue {
        subject: subject.clone(),
        source: source.clone(),
        value: Figure::of(value),
    };
    Ledger {
        probability: certified.probability().filter(|p| **p != 1.into()).cloned(),
        fixed: fixed(scope, events, arguments),
        chosen: chosen(block),
        tuned: tuned
            .iter()
            .map(|pick| (pick.variable.clone(), block.table.is_none().then(|| pick.value.clone())))
            .collect(),
        grouping: block.table.as_ref().and_then(|table| Some(table.group.as_ref()?.column.clone())),
        assumed: hypotheses(|origin, _| origin != Origin::Observed),
        restricting: hypotheses(|origin, statement| origin == Origin::Assumed && !statement.is_sample_free()),
        observed: hypotheses(|origin, _| origin == Origin::Observed),
        // A table's cells are hashed once, when all its rows are done.
        files: if block.table.is_none() { files(&[block]) } else { Vec::new() },
        events: paid_events(scope, events),
        given: given.map(|(name, value)| named_value(block, name, value)).collect(),
        read: readings.map(read).collect(),
        axioms: certified.fact().axioms().to_vec(),
    }
}

fn chosen(block: &Block) -> Vec<Variable> {
    let declared = block.declarations.iter().filter(|declaration| matches!(declaration.role, Role::Chosen));
    let declared = declared.map(|declaration| &declaration.variable);
    let mut chosen: Vec<_> = declared.chain(block.data.chosen.iter().map(|(name, _)| name)).cloned().collect();
    chosen.sort();
    chosen
}

/// The events that cost something, by sample and origin.
pub fn paid_events(scope: Scope, events: &[Event]) -> Vec<LedgerEvent> {
    let mut events: Vec<_> = events.iter().filter(|event| *event.cost() != 0.into()).collect();
    events.sort_by_key(|event| (event.sample(), event.scope(), event.origin()));
    let entry = |event: &Event| LedgerEvent {
        scope: event.scope().to_vec(),
        origin: event.origin().clone(),
        cost: scope.plain_cost(event.cost()),
    };
    events.into_iter().map(entry).collect()
}

/// That a declared family has a value at each index goes without saying.
fn is_totality(origin: Origin, statement: &Term) -> bool {
    match (statement.as_op(), statement.arguments().last()) {
        (Some((Op::Equal, [a, b])), _) => a == b && origin == Origin::Declared,
        (Some((Op::Implies, _)) | None, Some(body)) => is_totality(origin, body),
        _ => false,
    }
}
