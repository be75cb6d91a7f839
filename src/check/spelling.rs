//! The names that a block has for its terms.

use crate::elaborate::{Block, Content};
use crate::print::Printer;

/// Spells terms with the names that the block has.
pub fn printer(block: &Block) -> Printer {
    let declared = block.declarations.iter().map(|declaration| &declaration.variable);
    let declared = declared.filter(|variable| !variable.parameters().is_empty());
    let defined = block.abbreviations.iter().filter(|(_, value)| !value.parameters.is_empty());
    let functions = declared.map(|variable| variable.name().to_owned()).chain(defined.map(|(name, _)| name.clone()));
    let terms = block.items.iter().filter_map(|item| match &item.content {
        Content::Hypothesis(_, term) | Content::Show(term) => Some(term),
        Content::Goal(goal) => Some(&goal.statement),
        _ => None,
    });
    Printer::new(&block.abbreviations).among(functions.collect(), terms)
}
