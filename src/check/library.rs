//! The library's results: taking one as it is shipped, and deriving them all anew.

use std::rc::Rc;

use super::checker::{Checked, Checker};
use super::hypothesis::suppose;
use crate::elaborate::{Block, Content, LIBRARY, Loader, library_hash};
use crate::kernel::{Declared, Fact, Hypotheses, Plan, SHIPPED};

fn with_declared<T>(block: &Block, task: impl FnOnce(&str, Declared) -> T) -> T {
    let variables: Vec<_> = block.declarations.iter().map(|it| it.variable.clone()).collect();
    task(&full_name(block), Declared { spaces: &block.spaces, variables: &variables })
}

/// Such as `std.chernoff.hoeffding`.
fn full_name(block: &Block) -> String {
    let name = block.name.as_ref().or_else(|| block.items.first()?.name.as_ref());
    format!("{}.{}", block.place.source.name, name.map_or("", String::as_str))
}

impl Checker {
    pub(super) fn shipped(&mut self, block: &Block) -> Checked {
        let mut hypotheses = Hypotheses::default();
        for item in &block.items {
            if let Content::Hypothesis(origin, statement) = &item.content {
                suppose(&mut hypotheses, *origin, statement);
            }
        }
        let is_stated = |fact: &Fact| block.goals().last().is_some_and(|goal| goal.statement == *fact.statement());
        let found =
            with_declared(block, Fact::shipped).filter(is_stated).and_then(|it| Some((Plan::of(&it).ok()?, it)));
        let (plan, result) = found.unzip();
        self.axioms.extend(result.iter().filter(|fact| !fact.axioms().is_empty()).cloned());
        let (outcomes, tuned, templates) = Default::default();
        Checked { outcomes, result, plan: plan.unwrap_or_default(), hypotheses: hypotheses.assumed, tuned, templates }
    }

    fn line_to_ship(&mut self, block: &Rc<Block>) -> Option<String> {
        let result = self.block(block).result.clone()?;
        with_declared(block, |name, declared| result.to_ship(name, declared))
    }
}

/// The whole library, derived from its proofs.
pub struct Rederived {
    /// What `proofs/std/derived.tsv` must hold.
    pub text: String,
    pub count: usize,
    /// The results that are not certified, or that this build ships or reads back in another form.
    pub differing: Vec<String>,
}

impl Rederived {
    pub fn library() -> Rederived {
        let (mut with_proofs, mut as_shipped, mut checker) =
            (Loader::with_library_proofs(), Loader::new(), Checker::default());
        let mut found = Rederived { text: library_hash(), count: 0, differing: Vec::new() };
        for (module, _) in LIBRARY {
            let shipped = as_shipped.library_results(module);
            for (position, block) in with_proofs.library_results(module).iter().enumerate() {
                let line = checker.line_to_ship(block);
                let read_back =
                    shipped.get(position).filter(|it| it.is_shipped).and_then(|it| checker.line_to_ship(it));
                found.differing.extend((line.is_none() || line != read_back).then(|| full_name(block)));
                found.text.extend(line);
                found.count += 1;
            }
        }
        found
    }

    pub fn is_as_shipped(&self) -> bool {
        self.differing.is_empty() && self.text.lines().eq(SHIPPED.lines())
    }
}
