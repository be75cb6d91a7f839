//! Every theorem, axiom and claim of the library, as it is stated.

use surebound::elaborate::{Block, BlockKind, LIBRARY, Loader};

use crate::claim::Claim;
use crate::random::Random;
use crate::search::{Effort, search};
use crate::tally::{Tally, cases};

/// They have irrational sums, or assume something of every positive real or of every draw of a stream.
const ONLY_PLAUSIBLE: &[&str] = &[
    "basel",
    "kl_from_dual",
    "sub_gamma",
    "maximal_inequality",
    "betting",
    "coin_step",
    "kl_of_counts",
    "pair_exchange",
    "parted_on_average",
];

/// They assume that a function of a number is convex, rises or obeys a recurrence, and a model's functions are random.
const OUT_OF_REACH: &[&str] = &[
    "convex_comparator",
    "influence_root",
    "catoni_estimator",
    "coin_chain",
    "tail_log_concave_step",
    "tail_log_concave",
    "hinge_next",
    "hinge_bound",
    "tail_sums",
    "hinge_tail",
    "geometric_majorant",
    "ratio_before",
    "ratio_after",
    "bentkus_tail_of",
    "unsafe_fails",
    "sequence_of_tests",
    "monotone_threshold",
];

/// The certificates are left out: they are examples of the theorems, at sizes that cannot be enumerated.
pub fn claims() -> Vec<(String, Claim)> {
    let mut loader = Loader::with_library_proofs();
    let blocks = LIBRARY.iter().flat_map(|(module, _)| loader.library_results(module));
    let stated = blocks.filter(|block| block.kind != BlockKind::Certificate);
    let name = |block: &Block| block.name.clone().or_else(|| block.items[0].name.clone());
    stated.filter_map(|block| Some((name(&block)?, Claim::of_block(&block).unwrap()))).collect()
}

#[test]
fn no_model_breaks_a_theorem_or_an_axiom() {
    let (claims, mut tally) = (claims(), Tally::default());
    let starts_a_claim = |line: &&str| ["theorem ", "axiom ", "claim "].iter().any(|word| line.starts_with(word));
    assert_eq!(claims.len(), LIBRARY.iter().flat_map(|(_, text)| text.lines()).filter(starts_a_claim).count());
    for (name, claim) in &claims {
        for case in cases(3) {
            tally.add(name, case, &search(claim, Effort::THEOREM, &mut Random::of((name, case))));
        }
    }
    tally.finish("library");
    tally.assert_reached(
        claims.iter().map(|(name, _)| name.as_str()).filter(|name| !OUT_OF_REACH.contains(name)),
        ONLY_PLAUSIBLE,
    );
}
