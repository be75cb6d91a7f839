//! The rows of a ledger.

use super::Composer;
use crate::present::{Choice, EventText, FileText, LedgerText};
use crate::print::Formula;
use crate::typeset::document::{Inline, Line, joined, name, words};

impl Composer<'_> {
    pub fn ledger(&self, ledger: &LedgerText) -> Vec<(Line, Line)> {
        let formulas = |lines: &[Formula]| lines.iter().map(|line| vec![self.math(line)]).collect::<Vec<_>>();
        let mut rows = labelled("where", formulas(&ledger.definitions));
        for (sample, values) in ledger.fixed.iter().filter(|(_, values)| !values.is_empty()) {
            rows.push((vec![words("fixed before "), self.math(sample)], joined(formulas(values), ", ")));
        }
        rows.extend(labelled("chosen", ledger.chosen.iter().map(|choice| self.choice(choice))));
        rows.extend(labelled("assumed", ledger.unrestricting().map(|line| vec![self.math(line)])));
        let restrictions = ledger.restricting.iter().map(|line| vec![words("samples with "), self.math(line)]);
        rows.extend(labelled("restricted to", restrictions));
        rows.extend(labelled("observed", formulas(&ledger.observed)));
        rows.extend(labelled("read", formulas(&ledger.read)));
        rows.extend(labelled("data", ledger.files.iter().map(file)));
        for event in &ledger.events {
            let cost = vec![words(": fails with chance at most "), self.math(&event.cost)];
            rows.push(([vec![words("event on ")], self.all_of(&event.scope)].concat(), [origin(event), cost].concat()));
        }
        let axioms = ledger.axioms.iter().map(|axiom| vec![Inline::Quote(axiom.clone())]);
        rows.extend(labelled("axioms", axioms.chain(ledger.axioms.is_empty().then(|| vec![words("none")]))));
        rows
    }

    /// `Q from S and T`
    fn choice(&self, choice: &Choice) -> Line {
        let sources =
            if choice.samples.is_empty() { vec![words(Choice::NO_SAMPLE)] } else { self.all_of(&choice.samples) };
        [vec![self.math(&choice.name), words(" from ")], sources].concat()
    }

    pub fn all_of(&self, samples: &[Formula]) -> Line {
        joined(samples.iter().map(|sample| vec![self.math(sample)]), " and ")
    }
}

fn file(file: &FileText) -> Line {
    vec![name(&file.name), words(format!(": {}, fingerprint ", file.taken)), name(&file.fingerprint)]
}

/// `markov, in bernstein, for each j`
pub fn origin(event: &EventText) -> Line {
    joined(event.origin.clauses.iter().map(|(opening, named)| vec![words(*opening), name(named)]), ", ")
}

/// The label stands beside the first line only.
pub fn labelled(label: &str, lines: impl IntoIterator<Item = Line>) -> Vec<(Line, Line)> {
    [vec![words(label)]].into_iter().chain(std::iter::repeat(Line::new())).zip(lines).collect()
}
