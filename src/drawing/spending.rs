//! How the failure probability is spent.

use super::estimate::evaluate;
use crate::check::{Scope, paid_events};
use crate::kernel::{Plan, Term};
use crate::present::EventText;
use crate::print::{Formula, Printer};

#[derive(Debug)]
pub struct Spending {
    /// One less the stated probability, exactly.
    pub allowed: Formula,
    /// Events of the ledger, each with the share of what is allowed that it costs.
    pub events: Vec<(EventText, f64)>,
    /// The events whose cost has no closed form, such as a series. The budget shows that they cost at most the rest.
    pub unpriced: Vec<EventText>,
    /// What the other events leave, exactly.
    pub rest: Formula,
    /// Whether they leave nothing.
    pub is_all_spent: bool,
}

impl Spending {
    pub(super) fn of(scope: Scope, printer: &Printer, plan: &Plan, probability: &Term) -> Option<Spending> {
        let allowed = scope.in_advance(&(Term::from(1) - probability));
        if !evaluate(&allowed)?.is_positive() {
            return None;
        }
        let (mut events, mut unpriced, mut rest) = (Vec::new(), Vec::new(), allowed.clone());
        for event in paid_events(scope, plan.events()) {
            let text = EventText::of(printer, &event);
            match evaluate(&(&event.cost / &allowed)) {
                Some(share) => {
                    events.push((text, share.to_f64()));
                    rest = rest - event.cost;
                }
                None => unpriced.push(text),
            }
        }
        let rest = scope.in_advance(&rest);
        let is_all_spent = rest == 0.into();
        Some(Spending {
            allowed: printer.formula(&allowed),
            events,
            unpriced,
            rest: printer.formula(&rest),
            is_all_spent,
        })
    }
}
