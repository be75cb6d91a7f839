//! Checking a `show`.

use super::block::Run;
use super::explain::refuse_undefined;
use super::outcome::{ItemOutcome, Statement};
use super::plan::HiddenGoal;
use super::reason::Reason;
use super::rounding::shown;
use super::setback::{Attempt, Setback};
use crate::elaborate::Item;
use crate::kernel::Term;
use crate::prove;

impl Run<'_> {
    pub fn show(&mut self, item: &Item, term: &Term, outcome: &mut ItemOutcome) -> Attempt<()> {
        outcome.statement = Some(Statement::Shown(term.clone()));
        self.refuse_clash(item)?;
        if self.scope().is_template() {
            return Ok(());
        }
        self.plan_events(&HiddenGoal::defined(term), &item.place)?;
        let (mut prover, digits) = (self.planned_prover(), self.checker.options.digits);
        let Some(fact) = prove::show(&mut prover, term, digits) else {
            refuse_undefined(self.block, &mut prover, &term.defined(), &item.place)?;
            let is_too_large = !term.without_origins().has_variables();
            return Err(Reason::NoEnclosure { term: term.clone(), is_too_large }.at(&item.place).into());
        };
        self.pay_for_proof(&fact);
        let sealed = fact.seal(fact.statement(), &self.hypotheses, &self.plan, None);
        outcome.value = shown(sealed.map_err(Setback::refused_at(&item.place))?.fact(), digits);
        Ok(())
    }
}
