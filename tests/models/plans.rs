//! Whatever the data files and the observed numbers say, a certificate's events and their costs are the same.

use std::collections::BTreeMap;
use std::path::Path;

use surebound::check::{Checker, ItemOutcome};
use surebound::elaborate::Loader;
use tempfile::TempDir;

use crate::edits::{edits, numerals};
use crate::mutants::{on_a_large_stack, proofs, root};
use crate::random::Random;
use crate::tally::cases;

const VARIANTS: usize = 3;

/// The events of each goal, by its block and its place in the block, and by the values that the block fixes.
type Events = BTreeMap<(usize, usize, String), Vec<String>>;

fn events(item: &ItemOutcome) -> Option<Vec<String>> {
    let events = item.plan.as_ref()?.events().iter();
    let mut events: Vec<_> = events.map(|it| format!("{:?} at {:?}", it.statement(), it.cost())).collect();
    events.sort();
    Some(events)
}

/// The text with about a third of its numbers changed.
fn varied(text: &str, random: &mut Random) -> String {
    let mut varied = text.to_owned();
    for range in numerals(text).into_iter().rev() {
        let Ok(number) = text[range.clone()].replace('_', "").parse::<f64>() else { continue };
        let others = [0.0, 0.5, 1.0, number / 2.0, (number / 2.0).ceil(), number + 1.0];
        if random.one_in(3) {
            varied.replace_range(range, &random.pick(&others).to_string());
        }
    }
    varied
}

struct Bench {
    loader: Loader,
    checker: Checker,
    scratch: TempDir,
    runs: usize,
}

impl Bench {
    /// With `random`, the observations and the text files beside the proof are varied.
    fn events(&mut self, beside: &Path, text: &str, mut random: Option<&mut Random>) -> Events {
        let mut vary = |text: &str| random.as_deref_mut().map_or_else(|| text.to_owned(), |it| varied(text, it));
        self.runs += 1;
        let folder = self.scratch.path().join(self.runs.to_string());
        std::fs::create_dir(&folder).unwrap();
        for path in beside.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
            let name = path.file_name().unwrap().to_str().unwrap();
            if text.contains(&format!("\"{name}\"")) {
                let is_table = name.ends_with(".json") || name.ends_with(".csv");
                let bytes = std::fs::read(&path).unwrap();
                let bytes = if is_table { vary(&String::from_utf8(bytes).unwrap()).into_bytes() } else { bytes };
                std::fs::write(folder.join(name), bytes).unwrap();
            }
        }
        let mut line = |line: &str| if line.trim_start().starts_with("observe") { vary(line) } else { line.to_owned() };
        std::fs::write(folder.join("varied.bound"), text.lines().map(|it| line(it) + "\n").collect::<String>())
            .unwrap();
        let file = self.loader.load(&folder.join("varied.bound")).unwrap();
        let mut found = Events::new();
        for (position, (block, outcome)) in file.blocks.iter().zip(self.checker.check(&file).blocks).enumerate() {
            for item in &outcome.items {
                let place = block.items.iter().position(|it| it.place.span == item.place.span).unwrap();
                let Some(events) = events(item) else { continue };
                let known = found.entry((position, place, format!("{:?}", block.given))).or_insert(events.clone());
                assert_eq!(*known, events, "the rows of a table rest on different events:\n{text}");
            }
        }
        found
    }
}

/// Compares each text with variants of it. Gives how many goals with events were compared, and what differed.
fn compare(name: &str, texts: &[String], variants: usize) -> (usize, Vec<String>) {
    let (loader, checker) = Default::default();
    let mut bench = Bench { loader, checker, scratch: TempDir::new().unwrap(), runs: 0 };
    let (beside, mut compared, mut faults) = (root().join(name).parent().unwrap().to_owned(), 0, Vec::new());
    for text in texts {
        let mut random = Random::of((text, cases(1).start));
        let mut known = bench.events(&beside, text, None);
        for _ in 0..variants {
            for (goal, events) in bench.events(&beside, text, Some(&mut random)) {
                compared += usize::from(!events.is_empty() && known.contains_key(&goal));
                if *known.entry(goal.clone()).or_insert_with(|| events.clone()) != events {
                    faults.push(format!("{name}: block {}, item {}", goal.0 + 1, goal.1 + 1));
                }
            }
        }
    }
    (compared, faults)
}

fn certificates() -> Vec<(String, String)> {
    proofs().into_iter().filter(|(_, text)| text.contains("observe ") || text.contains("data ")).collect()
}

fn finish(what: &str, results: impl Iterator<Item = (usize, Vec<String>)>) {
    let (counts, faults): (Vec<_>, Vec<_>) = results.unzip();
    let (compared, mut faults) = (counts.iter().sum::<usize>(), faults.concat());
    faults.dedup();
    println!("{what}: {compared} goals with events were compared with their variants");
    assert!(faults.is_empty(), "the events changed with the values in\n{}", faults.join("\n"));
    assert!(compared > 0);
}

#[test]
fn no_value_changes_the_events_of_a_proof() {
    on_a_large_stack(|| {
        let is_library = |name: &str| name.starts_with("std/");
        let variants = |name: &str| cases(if is_library(name) { 1 } else { VARIANTS }).len();
        finish("proofs", certificates().into_iter().map(|(name, text)| compare(&name, &[text], variants(&name))));
    });
}

#[test]
fn no_value_changes_the_events_of_mutants() {
    on_a_large_stack(|| {
        let (proofs, cases) = (certificates(), cases(16));
        let of_file = |file: usize| edits(&proofs[file].1).into_iter().map(move |edit| (file, edit.text));
        let mut mutants: Vec<_> = (0..proofs.len()).flat_map(of_file).collect();
        let total = mutants.len();
        mutants.sort_by_cached_key(|(_, text)| Random::of((text, cases.start)).word());
        mutants.truncate(cases.len());
        mutants.sort();
        let results = mutants.chunk_by(|a, b| a.0 == b.0).map(|of_one| {
            compare(&proofs[of_one[0].0].0, &of_one.iter().map(|(_, text)| text.clone()).collect::<Vec<_>>(), 2)
        });
        finish(&format!("{} of {total} mutants", mutants.len()), results);
    });
}
