//! How many cases are run, and what came of them.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::judge::Finding;

fn setting(name: &str, default: usize) -> usize {
    std::env::var(name).map_or(default, |text| text.parse().unwrap_or_else(|_| panic!("{name} must be a count")))
}

/// The numbers of the cases to run, of which the quick run has so many. Each seed has cases of its own.
pub fn cases(quick: usize) -> Range<usize> {
    let first = setting("SUREBOUND_MODELS_SEED", 0) * 1_000_000_000;
    first..first + quick * setting("SUREBOUND_MODELS_SCALE", 1)
}

#[derive(Default)]
struct Row {
    cases: usize,
    held: usize,
    plausible: usize,
    /// The largest share of the allowed chance of failure that a model used.
    tightness: f64,
}

#[derive(Default)]
pub struct Tally {
    rows: BTreeMap<String, Row>,
    broken: Vec<String>,
}

impl Tally {
    pub fn add(&mut self, name: &str, case: usize, finding: &Finding) {
        let row = self.rows.entry(name.to_owned()).or_default();
        row.cases += 1;
        match finding {
            Finding::Unreached => {}
            Finding::Plausible => row.plausible += 1,
            Finding::Held(share) => (row.held, row.tightness) = (row.held + 1, row.tightness.max(*share)),
            Finding::Broken(report) => self.broken.push(format!("{name}, case {case}: {report}")),
        }
    }

    /// Prints the counts, and fails with the shortest reports if anything was broken.
    pub fn finish(&mut self, title: &str) {
        let mut table = format!("{title:32} {:>9} {:>9} {:>9} {:>9}\n", "cases", "reached", "plausible", "tightness");
        let mut total = Row::default();
        for row in self.rows.values() {
            total.cases += row.cases;
            total.held += row.held;
            total.plausible += row.plausible;
            total.tightness = total.tightness.max(row.tightness);
        }
        for (name, row) in self.rows.iter().map(|(name, row)| (name.as_str(), row)).chain([("in all", &total)]) {
            table += &format!("{name:32} {:9} {:9} {:9} {:9.2}\n", row.cases, row.held, row.plausible, row.tightness);
        }
        println!("{table}");
        self.broken.sort_by_key(String::len);
        let shortest = &self.broken[..self.broken.len().min(4)];
        assert!(shortest.is_empty(), "{} cases were broken\n\n{}", self.broken.len(), shortest.join("\n"));
    }

    /// A test that never applies would pass for ever. Those excepted must at least be plausible.
    pub fn assert_reached<'a>(&self, names: impl IntoIterator<Item = &'a str>, only_plausible: &[&str]) {
        let is_reached = |name: &&str| {
            self.rows.get(*name).is_some_and(|row| row.held > 0 || row.plausible > 0 && only_plausible.contains(name))
        };
        let missed: Vec<_> = names.into_iter().filter(|name| !is_reached(name)).collect();
        assert!(missed.is_empty(), "never reached: {missed:?}");
    }
}
