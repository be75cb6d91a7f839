//! Telling a file that says nothing.

use crate::present::FileReport;
use crate::syntax::{BlockKind, Item, ItemKind, parse_file};

/// A file of definitions alone is sound. One that is blank, or only names other files, would pass with nothing checked.
pub(super) fn says_nothing(file: &FileReport) -> bool {
    let is_definition = |item: &Item| match &item.kind {
        ItemKind::Block(block) => block.kind == BlockKind::Setting,
        kind => matches!(kind, ItemKind::Let { .. }),
    };
    file.blocks.iter().all(|block| block.items.is_empty()) && !parse_file(&file.source.text).iter().any(is_definition)
}
