//! What is known at one point of a block, and the provers that start from it.

use super::rows::Rows;
use crate::elaborate::Block;
use crate::kernel::{Fact, Hypotheses, Op, Term};
use crate::meter;
use crate::prove::{self, Context};

#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub block: &'a Block,
    /// The hypotheses above the present item.
    pub hypotheses: &'a Hypotheses,
    /// The rows that are being derived. They may be those of a `for` that only cites this block.
    pub rows: &'a Rows,
    pub effort: u32,
    /// Where those are only the ones that bear on the item, the points that they name.
    pub points: Option<&'a [Term]>,
}

impl<'a> Scope<'a> {
    pub fn all_hypotheses(self) -> impl Iterator<Item = &'a Term> {
        self.hypotheses.assumed.iter().chain(&self.hypotheses.observed)
    }

    /// Whether the block is being derived for many rows at once.
    pub fn is_template(self) -> bool {
        self.block.table.is_some() && !self.rows.varying.is_empty()
    }

    /// The work that one item may take.
    pub fn allowance(self) -> u64 {
        meter::ITEM_ALLOWANCE * u64::from(self.effort)
    }

    pub fn prover_with<'t>(self, hypotheses: impl Iterator<Item = &'t Term>) -> Context {
        let mut prover = Context::new(self.effort);
        prover.cells = self.block.table.as_ref().map(|_| self.rows.varying.clone()).unwrap_or_default();
        let all = || {
            let declared = self.block.declarations.iter().map(|declaration| &declaration.variable);
            let points = declared.filter(|variable| variable.parameters().is_empty()).map(Term::from);
            points.chain(self.block.spaces.iter().flat_map(Term::points)).collect()
        };
        self.points.map_or_else(all, <[Term]>::to_vec).iter().for_each(|point| prover.introduce(point));
        hypotheses.filter_map(|hypothesis| Fact::assume(hypothesis).ok()).for_each(|fact| prover.add(&fact));
        prover
    }

    pub fn prover(self) -> Context {
        self.prover_with(self.all_hypotheses())
    }

    /// A prover that knows only what was assumed before any data.
    pub fn prover_in_advance(self) -> Context {
        self.prover_with(self.hypotheses.sample_free())
    }

    /// A term in its simplest form, given only what was assumed before any data.
    pub fn in_advance(self, term: &Term) -> Term {
        prove::simplest_form(&mut self.prover_in_advance(), term).unwrap_or_else(|| term.clone())
    }

    /// A cost as a reader would write it. Each part was shown to be positive, so the kernel's floors at 0 are dropped.
    pub fn plain_cost(self, cost: &Term) -> Term {
        fn unclamped(term: &Term) -> Term {
            match term.under(Op::Max) {
                Some([inner, zero]) if *zero == 0.into() => unclamped(inner),
                _ => term.map_arguments(|argument, _| unclamped(argument)),
            }
        }
        // One ledger serves all the rows of a table.
        let is_general = |hypothesis: &&Term| !self.rows.readings.contains(hypothesis);
        let cost = unclamped(cost);
        if cost.as_number().is_some() || prove::has_long_sum(&cost) {
            return cost;
        }
        prove::simplest_form(&mut self.prover_with(self.hypotheses.sample_free().filter(is_general)), &cost)
            .unwrap_or(cost)
    }
}
