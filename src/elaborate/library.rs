//! The built-in library.

use std::sync::LazyLock;

use crate::syntax::{ItemKind, parse_file};

/// Each module's name and text.
pub const LIBRARY: &[(&str, &str)] = &[
    ("std.learning", include_str!("../../proofs/std/learning.bound")),
    ("std.pac_bayes", include_str!("../../proofs/std/pac_bayes.bound")),
];

/// The module that has a block, claim or abbreviation of this name.
pub fn module_with(name: &str) -> Option<&'static str> {
    static NAMES: LazyLock<Vec<(String, &str)>> = LazyLock::new(|| {
        let items = LIBRARY.iter().flat_map(|(module, text)| parse_file(text).into_iter().map(|item| (item, *module)));
        let named = items.filter_map(|(item, module)| match item.kind {
            ItemKind::Block(block) => Some((block.name.text, module)),
            ItemKind::Goal(goal) => Some((goal.name?.text, module)),
            ItemKind::Let { name, .. } => Some((name.text, module)),
            _ => None,
        });
        named.collect()
    });
    NAMES.iter().find(|(own, _)| own == name).map(|(_, module)| *module)
}
