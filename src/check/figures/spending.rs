//! How the failure probability is spent.

use super::estimate::evaluate;
use crate::check::LedgerEvent;
use crate::check::block::Run;
use crate::kernel::{Fact, Op, Term};

#[derive(Debug)]
pub struct Spending {
    /// One less the stated probability, exactly.
    pub allowed: String,
    /// Each event of the ledger, and the share of what is allowed that it costs.
    pub events: Vec<(LedgerEvent, f64)>,
    /// What is left, exactly, unless that is nothing.
    pub unspent: Option<String>,
}

impl Spending {
    pub(super) fn of(run: &Run, fact: &Fact, probability: &Term) -> Option<Spending> {
        let allowed = run.in_advance(&(Term::from(1) - probability));
        let mut paid: Vec<_> = fact.events().iter().filter(|event| *event.cost() != 0.into()).collect();
        // The order of the ledger.
        paid.sort_by_key(|event| (event.sample(), event.origin()));
        let costs: Vec<Term> = paid.iter().map(|event| run.cost(event.cost())).collect();
        let shares = costs.iter().map(|cost| Some(evaluate(&(cost / &allowed))?.to_f64()));
        let shares = shares.collect::<Option<Vec<_>>>()?;
        let unspent = run.in_advance(&(&allowed - Term::join(Op::Add, costs)));
        evaluate(&allowed)?.is_positive().then(|| Spending {
            allowed: run.printer.print(&allowed),
            events: run.events(fact).into_iter().zip(shares).collect(),
            unspent: (unspent != 0.into()).then(|| run.printer.print(&unspent)),
        })
    }
}
