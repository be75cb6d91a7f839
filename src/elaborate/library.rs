//! The built-in library.

use std::sync::LazyLock;

use crate::syntax::{ItemKind, parse_citable};

/// Each module's name and text.
pub const LIBRARY: &[(&str, &str)] = &[
    ("std.learning", include_str!("../../proofs/std/learning.bound")),
    ("std.scalar", include_str!("../../proofs/std/scalar.bound")),
    ("std.series", include_str!("../../proofs/std/series.bound")),
    ("std.norms", include_str!("../../proofs/std/norms.bound")),
    ("std.moments", include_str!("../../proofs/std/moments.bound")),
    ("std.kl", include_str!("../../proofs/std/kl.bound")),
    ("std.binomial", include_str!("../../proofs/std/binomial.bound")),
    ("std.chernoff", include_str!("../../proofs/std/chernoff.bound")),
    ("std.sample_variance", include_str!("../../proofs/std/sample_variance.bound")),
    ("std.variance", include_str!("../../proofs/std/variance.bound")),
    ("std.finite_classes", include_str!("../../proofs/std/finite_classes.bound")),
    ("std.tails", include_str!("../../proofs/std/tails.bound")),
    ("std.unequal", include_str!("../../proofs/std/unequal.bound")),
    ("std.martingales", include_str!("../../proofs/std/martingales.bound")),
    ("std.differences", include_str!("../../proofs/std/differences.bound")),
    ("std.median_of_means", include_str!("../../proofs/std/median_of_means.bound")),
    ("std.concentration", include_str!("../../proofs/std/concentration.bound")),
    ("std.change_of_measure", include_str!("../../proofs/std/change_of_measure.bound")),
    ("std.maurer", include_str!("../../proofs/std/maurer.bound")),
    ("std.relative_entropy", include_str!("../../proofs/std/relative_entropy.bound")),
    ("std.posterior_variance", include_str!("../../proofs/std/posterior_variance.bound")),
    ("std.heavy_tails", include_str!("../../proofs/std/heavy_tails.bound")),
    ("std.divergences", include_str!("../../proofs/std/divergences.bound")),
    ("std.oracles", include_str!("../../proofs/std/oracles.bound")),
    ("std.votes", include_str!("../../proofs/std/votes.bound")),
    ("std.algorithms", include_str!("../../proofs/std/algorithms.bound")),
    ("std.pac_bayes", include_str!("../../proofs/std/pac_bayes.bound")),
    ("std.sequential", include_str!("../../proofs/std/sequential.bound")),
    ("std.bentkus", include_str!("../../proofs/std/bentkus.bound")),
    ("std.risk_control", include_str!("../../proofs/std/risk_control.bound")),
];

/// A copy of a library module is that module.
pub fn is_library_text(text: &str) -> bool {
    LIBRARY.iter().any(|(_, module)| *module == text)
}

/// The module that has a block, claim or abbreviation of this name.
pub fn module_with(name: &str) -> Option<&'static str> {
    static NAMES: LazyLock<Vec<(String, &str)>> = LazyLock::new(|| {
        let items =
            LIBRARY.iter().flat_map(|(module, text)| parse_citable(text).into_iter().map(|item| (item, *module)));
        let named = items.filter_map(|(item, module)| match item.kind {
            ItemKind::Block(block) => Some((block.name.text, module)),
            ItemKind::Goal(goal) => Some((goal.name?.text, module)),
            ItemKind::Let { name, .. } => Some((name.text, module)),
            _ => None,
        });
        named.collect()
    });
    NAMES.iter().find(|(known, _)| known == name).map(|(_, module)| *module)
}
