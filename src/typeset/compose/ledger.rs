//! The rows of a ledger.

use super::Composer;
use crate::check::{Ledger, LedgerEvent, LedgerFile};
use crate::typeset::document::{Inline, Line, joined, name, words};

impl Composer<'_> {
    pub fn ledger(&self, ledger: &Ledger) -> Vec<(Line, Line)> {
        let formulas = |lines: &[String]| lines.iter().map(|line| vec![self.math(line)]).collect::<Vec<_>>();
        let mut rows = labelled("where", formulas(&ledger.definitions));
        for (sample, values) in ledger.fixed.iter().filter(|(_, values)| !values.is_empty()) {
            rows.push((vec![words("fixed before "), self.math(sample)], joined(formulas(values), ", ")));
        }
        rows.extend(labelled("chosen", ledger.chosen.iter().map(|line| self.choice(line))));
        let about_problem = ledger.assumed.iter().filter(|line| !ledger.restricting.contains(line));
        rows.extend(labelled("assumed", about_problem.map(|line| vec![self.math(line)])));
        let restrictions = ledger.restricting.iter().map(|line| vec![words("samples with "), self.math(line)]);
        rows.extend(labelled("restricted to", restrictions));
        rows.extend(labelled("observed", formulas(&ledger.observed)));
        rows.extend(labelled("read", formulas(&ledger.read)));
        rows.extend(labelled("data", ledger.files.iter().map(file)));
        for event in &ledger.events {
            let cost = vec![words(": fails with chance at most "), self.math(&event.cost)];
            rows.push((vec![words("event on "), self.math(&event.sample)], [origin(event), cost].concat()));
        }
        let axioms = ledger.axioms.iter().map(|axiom| vec![Inline::Quote(axiom.clone())]);
        rows.extend(labelled("axioms", axioms.chain(ledger.axioms.is_empty().then(|| vec![words("none")]))));
        rows
    }

    /// `Q from S and T`
    fn choice(&self, line: &str) -> Line {
        let Some((chosen, sources)) = line.split_once(" from ") else { return vec![name(line)] };
        let source = |own| vec![if own == "no sample" { words(own) } else { self.math(own) }];
        [vec![self.math(chosen), words(" from ")], joined(sources.split(" and ").map(source), " and ")].concat()
    }
}

fn file(file: &LedgerFile) -> Line {
    vec![name(&file.name), words(format!(": {}, fingerprint ", file.taken)), name(&file.fingerprint)]
}

/// `markov, in bernstein, for each j`
pub fn origin(event: &LedgerEvent) -> Line {
    let clause = |clause: &str| {
        let opening = ["in ", "for each "].into_iter().find(|opening| clause.starts_with(opening)).unwrap_or_default();
        vec![words(opening), name(&clause[opening.len()..])]
    };
    joined(event.origin.split(", ").map(clause), ", ")
}

/// The label stands beside the first line only.
pub fn labelled(label: &str, lines: impl IntoIterator<Item = Line>) -> Vec<(Line, Line)> {
    [vec![words(label)]].into_iter().chain(std::iter::repeat(Line::new())).zip(lines).collect()
}
