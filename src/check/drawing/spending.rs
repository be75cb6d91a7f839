//! How the failure probability is spent.

use super::estimate::evaluate;
use crate::check::LedgerEvent;
use crate::check::block::Run;
use crate::kernel::{Plan, Term};

#[derive(Debug)]
pub struct Spending {
    /// One less the stated probability, exactly.
    pub allowed: String,
    /// Events of the ledger, each with the share of what is allowed that it costs.
    pub events: Vec<(LedgerEvent, f64)>,
    /// The events whose cost has no closed form, such as a series. The budget shows that they cost at most the rest.
    pub unpriced: Vec<LedgerEvent>,
    /// What the other events leave, exactly.
    pub rest: String,
}

impl Spending {
    pub(super) fn of(run: &Run, plan: &Plan, probability: &Term) -> Option<Spending> {
        let allowed = run.in_advance(&(Term::from(1) - probability));
        let mut paid: Vec<_> = plan.events().iter().filter(|event| *event.cost() != 0.into()).collect();
        // The order of the ledger.
        paid.sort_by_key(|event| (event.sample(), event.origin()));
        evaluate(&allowed)?.is_positive().then_some(())?;
        let (mut events, mut unpriced, mut rest) = (Vec::new(), Vec::new(), allowed.clone());
        for (event, entry) in paid.into_iter().zip(run.events(plan.events())) {
            let cost = run.cost(event.cost());
            match evaluate(&(&cost / &allowed)) {
                Some(share) => {
                    events.push((entry, share.to_f64()));
                    rest = rest - cost;
                }
                None => unpriced.push(entry),
            }
        }
        let [allowed, rest] = [allowed, run.in_advance(&rest)].map(|term| run.printer.print(&term));
        Some(Spending { allowed, events, unpriced, rest })
    }
}
