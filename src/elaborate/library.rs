//! The built-in library.

use xxhash_rust::xxh3::Xxh3Default;

use super::contents::contents;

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
    let has_it = |text| contents(text).any(|item| item.keyword != "use" && item.name.text == name);
    LIBRARY.iter().find(|(_, text)| has_it(text)).map(|(module, _)| *module)
}

/// The first line of the results that were derived from this text of the library.
pub fn library_hash() -> String {
    let mut hash = Xxh3Default::new();
    LIBRARY.iter().for_each(|(_, text)| hash.update(text.as_bytes()));
    format!("{:032x}\n", hash.digest128())
}
