//! Proof mutation: whatever is still certified after a small change to a proof must hold in the models, or else
//! follow from the formulas that it cites.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use surebound::check::{Checker, ItemKind, ItemOutcome};
use surebound::elaborate::{Block, BlockKind, File, Loader, is_library_text};
use surebound::kernel::Term;
use tempfile::TempDir;

use crate::claim::Claim;
use crate::edits::{Edit, edits};
use crate::formula::{Formula, recompute};
use crate::judge::Finding;
use crate::oracle::Model;
use crate::random::Random;
use crate::search::{Effort, search};
use crate::tally::{Tally, cases};

const STACK_BYTES: usize = 256 << 20;

pub fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("proofs")
}

/// The name and text of each proof, or of those whose names start with `SUREBOUND_MODELS_FILES`.
pub fn proofs() -> Vec<(String, String)> {
    let paths = walkdir::WalkDir::new(root()).sort_by_file_name().into_iter().map(|entry| entry.unwrap().into_path());
    let name = |path: &Path| path.strip_prefix(root()).unwrap().display().to_string();
    let files = paths.filter(|path| path.extension().is_some_and(|end| end == "bound"));
    let wanted = std::env::var("SUREBOUND_MODELS_FILES").unwrap_or_default();
    files
        .filter(|path| name(path).starts_with(&wanted))
        .map(|path| (name(&path), std::fs::read_to_string(path).unwrap()))
        .collect()
}

fn stated(block: &Block) -> Option<String> {
    Claim::of_block(block).map(|claim| claim.to_string())
}

/// An item that was certified, on one row if it stands in a `for`.
struct Certified {
    claim: Claim,
    formulas: Option<Vec<Formula>>,
}

impl Certified {
    fn new(block: &Block, item: &ItemOutcome) -> Option<Certified> {
        let position = block.items.iter().position(|own| own.place.span == item.place.span).unwrap();
        let cells = block.table.iter().flat_map(|table| table.cells()).zip(item.row.iter().cycle());
        let row: Vec<_> =
            cells.map(|(cell, row)| ((&cell.variable).into(), cell.value(row.number - 1).unwrap().into())).collect();
        let on_row = |term: &Term| term.replace(&row);
        let claim = Claim::of_item(block, position, item.value.as_ref().map(ToString::to_string).as_deref())?
            .map(on_row)
            .opened();
        // A step about a sample holds on events that it has not paid for, so it promises nothing that could be tested.
        let is_promise = item.kind != ItemKind::Step || claim.statement.is_sample_free();
        is_promise.then(|| Certified {
            claim,
            formulas: Formula::cited_by(block, position).map(|all| all.iter().map(|own| own.map(on_row)).collect()),
        })
    }

    fn in_models(&self, random: &mut Random) -> Finding {
        let fits = self.claim.terms().all(Model::can_hold);
        if fits { search(&self.claim, Effort::THEOREM, random) } else { Finding::Unreached }
    }

    fn by_formula(&self, random: &mut Random) -> Finding {
        self.formulas.as_ref().map_or(Finding::Unreached, |formulas| recompute(&self.claim, formulas, random))
    }

    /// With the name of the test that had the most to say.
    fn test(&self, random: &mut Random) -> (Finding, &'static str) {
        let in_models = self.in_models(random);
        let by_formula = if in_models <= Finding::Plausible { self.by_formula(random) } else { Finding::Unreached };
        if by_formula > in_models { (by_formula, "by formula") } else { (in_models, "in models") }
    }
}

/// One loader and one checker serve all the mutants of a file, so that the library is checked once for them.
struct Bench {
    loader: Loader,
    checker: Checker,
    /// It has copies of the files beside the proof, which a mutant may read.
    folder: TempDir,
    originals: BTreeSet<Option<String>>,
    is_library: bool,
}

impl Bench {
    fn new(name: &str, text: &str) -> Bench {
        let (loader, checker, originals) = Default::default();
        let mut bench =
            Bench { loader, checker, folder: TempDir::new().unwrap(), originals, is_library: is_library_text(text) };
        for path in root().join(name).parent().unwrap().read_dir().unwrap().map(|entry| entry.unwrap().path()) {
            if path.is_file() {
                std::fs::copy(&path, bench.folder.path().join(path.file_name().unwrap())).unwrap();
            }
        }
        bench.originals = bench.load(text).blocks.iter().map(|block| stated(block)).collect();
        bench
    }

    fn load(&mut self, text: &str) -> Rc<File> {
        let path = self.folder.path().join(format!("{}.bound", Random::of(text).word()));
        std::fs::write(&path, text).unwrap();
        self.loader.load(&path).unwrap()
    }

    /// What is certified from the edit on in the block that was edited, and in those whose statements it changed.
    fn certified(&mut self, edit: &Edit) -> Vec<Certified> {
        let file = self.load(&edit.text);
        let edited = file.blocks.iter().rfind(|block| block.place.span.start <= edit.offset);
        let is_new = |block: &Block| !self.originals.contains(&stated(block));
        let is_axiom = |block: &Block| matches!(block.kind, BlockKind::Axiom(_));
        // In an edited copy of the library, its axioms count as the user's own. They are still true if unchanged.
        let are_axioms_true = self.is_library && !file.blocks.iter().any(|block| is_axiom(block) && is_new(block));
        let is_affected = |block: &&Rc<Block>| is_new(block) || edited.is_some_and(|own| Rc::ptr_eq(own, block));
        let blocks: Vec<_> = file.blocks.iter().filter(is_affected).filter(|own| !is_axiom(own)).cloned().collect();
        let outcome = self.checker.check(&File { source: file.source.clone(), blocks: blocks.clone() });
        let mut certified = Vec::new();
        for (block, outcome) in blocks.iter().zip(&outcome.blocks) {
            let passes =
                |item: &&ItemOutcome| item.verdict.passes(are_axioms_true) && item.place.span.end > edit.offset;
            certified.extend(outcome.items.iter().filter(passes).filter_map(|item| Certified::new(block, item)));
        }
        certified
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

    let (mut items, mut whole, mut refused) = (Tally::default(), Tally::default(), 0);
    for mutants in order.chunk_by(|a, b| a.0 == b.0) {
        let (name, text) = &proofs[mutants[0].0];
        let (edits, mut bench) = (edits(text), Bench::new(name, text));
        for &(_, own) in mutants {
            let (edit, mut random) = (&edits[own], Random::of((name, own, cases.start)));
            let line = edit.text[..edit.offset].matches('\n').count();
            let place = format!("{name}:{}: {}", line + 1, edit.text.lines().nth(line).unwrap());
            let mut findings = Vec::new();
            for certified in bench.certified(edit) {
                let (finding, test) = certified.test(&mut random);
                items.add(test, own, &finding.placed(&place));
                findings.push(finding);
            }
            match Finding::most(findings) {
                Some(finding) => whole.add(edit.kind, own, &finding),
                None => refused += 1,
            }
        }
    }
    println!("{} of the {total} mutants of {} files: in {refused}, nothing was certified", order.len(), proofs.len());
    items.finish("items still certified");
    whole.finish("mutants with such an item");
}

pub fn on_a_large_stack(work: fn()) {
    std::thread::Builder::new().stack_size(STACK_BYTES).spawn(work).unwrap().join().unwrap();
}

#[test]
fn nothing_breaks_a_certified_mutant() {
    on_a_large_stack(run);
}

#[test]
fn a_weaker_mutant_reaches_the_oracle_and_a_false_one_is_not_certified() {
    on_a_large_stack(|| {
        let text = "claim forall x in [0, 1]: x^2 <= 1";
        let mut bench = Bench::new("std/new.bound", text);
        let mut certified =
            |end: &str| bench.certified(edits(text).iter().find(|own| own.text.ends_with(end)).unwrap());
        assert!(certified("(1 / 2)").is_empty());
        assert_eq!(certified("(1 * 2)")[0].in_models(&mut Random::of(0)), Finding::Held(0.0));
    });
}

#[test]
fn the_formula_catches_a_last_digit_a_confidence_and_a_condition() {
    on_a_large_stack(|| {
        let finding = |probability: &str, bound: &str, lambda: &str| {
            let text = format!(
                "use std.pac_bayes certificate c in bounded(n = 200) {{ fix prior on H choose Q on H
                   assume V(Q) <= 0.25 observe KL(Q, prior) = 1 and Rhat(Q) = 0.1
                   conclude with probability {probability}: R(Q) <= {bound} by bernstein(lambda = {lambda}, delta = 0.05) }}"
            );
            let block = Loader::new().load_text("c", &text).blocks[0].clone();
            let formulas = Formula::cited_by(&block, block.items.len() - 1).unwrap();
            recompute(&Claim::of_block(&block).unwrap(), &formulas, &mut Random::of(0))
        };
        // 0.1 + (1 + log(20)) / 200 + 0.25 * 3/4 = 0.3074787
        assert_eq!(finding("0.95", "0.30748", "1"), Finding::Held(0.0));
        for (probability, bound, lambda) in
            [("0.95", "0.30747", "1"), ("0.96", "0.30748", "1"), ("0.95", "0.30748", "4")]
        {
            assert!(finding(probability, bound, lambda).is_broken(), "{probability} {bound} {lambda}");
        }
    });
}
