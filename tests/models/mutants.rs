//! Proof mutation: whatever is still certified after a small change to a proof must hold in the models.

use std::collections::BTreeSet;
use std::path::Path;
use std::rc::Rc;

use surebound::check::{Checker, Verdict};
use surebound::elaborate::{Block, BlockKind, File, Loader, is_library_text};

use crate::claim::Claim;
use crate::edits::{Edit, edits};
use crate::judge::Finding;
use crate::oracle::Model;
use crate::random::Random;
use crate::search::{Effort, search};
use crate::tally::{Tally, cases};

const STACK_BYTES: usize = 256 << 20;

/// The name and text of each proof that reads no data. The oracle knows no arrays but its own.
fn proofs() -> Vec<(String, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("proofs");
    let paths = walkdir::WalkDir::new(&root).sort_by_file_name().into_iter().map(|entry| entry.unwrap().into_path());
    let read = |path: &Path| (path.strip_prefix(&root).unwrap().display().to_string(), std::fs::read_to_string(path));
    let files = paths.filter(|path| path.extension().is_some_and(|end| end == "bound")).map(|path| read(&path));
    let reads_data = |text: &str| text.lines().any(|line| line.starts_with("data ") || line.starts_with("for "));
    files.map(|(name, text)| (name, text.unwrap())).filter(|(_, text)| !reads_data(text)).collect()
}

fn stated(block: &Block) -> Option<String> {
    Claim::of_block(block).map(|claim| claim.to_string())
}

/// One loader and one checker serve all the mutants of a file, so that the library is checked once for them.
struct Bench {
    loader: Loader,
    checker: Checker,
    originals: BTreeSet<Option<String>>,
    is_library: bool,
}

impl Bench {
    fn new(text: &str) -> Bench {
        let mut loader = Loader::new();
        let originals = loader.load_text("original", text).blocks.iter().map(|block| stated(block)).collect();
        Bench { loader, checker: Checker::default(), originals, is_library: is_library_text(text) }
    }

    /// What is certified of the block that was edited, and of those whose statements the edit changed.
    fn certified(&mut self, edit: &Edit) -> Vec<Claim> {
        let file = self.loader.load_text("mutant", &edit.text);
        let edited = file.blocks.iter().rfind(|block| block.place.span.start <= edit.offset);
        let is_new = |block: &Block| !self.originals.contains(&stated(block));
        let is_axiom = |block: &Block| matches!(block.kind, BlockKind::Axiom(_));
        // In an edited copy of the library, its axioms count as the user's own. They are still true if unchanged.
        let are_axioms_true = self.is_library && !file.blocks.iter().any(|block| is_axiom(block) && is_new(block));
        let is_affected = |block: &&Rc<Block>| is_new(block) || edited.is_some_and(|own| Rc::ptr_eq(own, block));
        let blocks: Vec<_> = file.blocks.iter().filter(is_affected).filter(|own| !is_axiom(own)).cloned().collect();
        let outcome = self.checker.check(&File { source: file.source.clone(), blocks: blocks.clone() });
        let mut claims = Vec::new();
        for (block, outcome) in blocks.iter().zip(&outcome.blocks) {
            // A step holds on events that it has not paid for, so it promises nothing that could be tested.
            for item in outcome.items.iter().filter(|item| ["claim", "conclude"].contains(&item.keyword.as_str())) {
                if item.verdict == Verdict::Certified || item.verdict == Verdict::Assumed && are_axioms_true {
                    let position = block.items.iter().position(|own| own.place.span == item.place.span).unwrap();
                    claims.push(Claim::of_item(block, position, item.value.as_deref()).unwrap());
                }
            }
        }
        claims
    }
}

fn run() {
    let proofs = proofs();
    let count = |file: usize| edits(&proofs[file].1).len();
    let mut order: Vec<_> = (0..proofs.len()).flat_map(|file| (0..count(file)).map(move |own| (file, own))).collect();
    let (total, cases) = (order.len(), cases(16));
    order.sort_by_key(|&(file, own)| Random::of((&proofs[file].0, own, cases.start)).word());
    order.truncate(cases.len());
    order.sort();

    let (mut tally, mut refused) = (Tally::default(), 0);
    for mutants in order.chunk_by(|a, b| a.0 == b.0) {
        let (name, text) = &proofs[mutants[0].0];
        let (edits, mut bench) = (edits(text), Bench::new(text));
        for &(_, own) in mutants {
            let (edit, mut random) = (&edits[own], Random::of((name, own, cases.start)));
            let test = |claim: &Claim| match claim.terms().all(Model::can_hold) {
                true => search(claim, Effort::THEOREM, &mut random),
                false => Finding::Unreached,
            };
            let findings = bench.certified(edit).iter().map(test).collect::<Vec<_>>();
            match findings.into_iter().reduce(|most, next| if next > most { next } else { most }) {
                Some(Finding::Broken(report)) => {
                    let line = edit.text[..edit.offset].matches('\n').count();
                    let place = format!("{name}:{}: {}", line + 1, edit.text.lines().nth(line).unwrap());
                    tally.add(edit.kind, own, &Finding::Broken(format!("{place}\n{report}")));
                }
                Some(finding) => tally.add(edit.kind, own, &finding),
                None => refused += 1,
            }
        }
    }
    println!("{} of the {total} mutants of {} files: in {refused}, nothing was certified", order.len(), proofs.len());
    tally.finish("mutants still certified");
}

fn on_a_large_stack(work: fn()) {
    std::thread::Builder::new().stack_size(STACK_BYTES).spawn(work).unwrap().join().unwrap();
}

#[test]
fn no_model_breaks_a_certified_mutant() {
    on_a_large_stack(run);
}

#[test]
fn a_weaker_mutant_reaches_the_oracle_and_a_false_one_is_not_certified() {
    on_a_large_stack(|| {
        let text = "claim forall x in [0, 1]: x^2 <= 1";
        let mut bench = Bench::new(text);
        let mut certified =
            |end: &str| bench.certified(edits(text).iter().find(|own| own.text.ends_with(end)).unwrap());
        assert!(certified("(1 / 2)").is_empty());
        assert_eq!(search(&certified("(1 * 2)")[0], Effort::THEOREM, &mut Random::of(0)), Finding::Held(0.0));
    });
}
