//! A ledger, line by line.

use std::collections::HashSet;
use std::fmt;

use super::spelling::Spelling;
use crate::check::{Fixed, Ledger, LedgerEvent, LedgerFile, NamedValue, ReadValue};
use crate::kernel::{EventOrigin, Term, Variable};
use crate::print::{Formula, Printer};
use crate::syntax::names_in;

/// What a result rests on. Each entry is one line.
#[derive(Clone, Debug)]
pub struct LedgerText {
    /// `None` if the result holds surely.
    pub probability: Option<Formula>,
    /// Each sample or run, and the values taken as fixed before it: `n = 200`, `prior`.
    pub fixed: Vec<(Formula, Vec<Formula>)>,
    pub chosen: Vec<Choice>,
    /// The listed spaces, and the abbreviations and given values that the other lines and the conclusion use.
    pub definitions: Vec<Formula>,
    pub assumed: Vec<Formula>,
    /// The assumptions that depend on a sample. The guarantee covers only the samples that meet them.
    pub restricting: Vec<Formula>,
    pub observed: Vec<Formula>,
    /// The numbers that came from files, each with its source: `Rhat(Q) = run.error = 0.03`.
    pub read: Vec<Formula>,
    pub files: Vec<FileText>,
    pub events: Vec<EventText>,
    /// Each with its source.
    pub axioms: Vec<String>,
}

/// A chosen value, and the samples that it may have been computed from.
#[derive(Clone, Debug)]
pub struct Choice {
    pub name: Formula,
    /// Samples, runs and draws.
    pub samples: Vec<Formula>,
}

#[derive(Clone, Debug)]
pub struct EventText {
    /// The samples or runs that it is about.
    pub scope: Vec<Formula>,
    pub origin: OriginText,
    pub cost: Formula,
}

/// `markov, in bernstein, for each j`. Each clause is our own words, and then a name.
#[derive(Clone, Debug)]
pub struct OriginText {
    pub clauses: Vec<(&'static str, String)>,
}

#[derive(Clone, Debug)]
pub struct FileText {
    /// As it was written.
    pub name: String,
    /// `40 rows, 1 empty row skipped`, or `3 numbers`.
    pub taken: String,
    /// Of the numbers that the proof read from it.
    pub fingerprint: String,
}

/// Things that are equal, such as `k = run.budget = 50`, or a name alone.
#[derive(PartialEq)]
struct Chain(Vec<Formula>);

impl LedgerText {
    /// `conclusion` is the statement as the user wrote it.
    pub(super) fn of(spelling: &Spelling, ledger: &Ledger, conclusion: &str) -> LedgerText {
        let print = |term: &Term| spelling.printer.formula(term);
        let lines = |terms: &[Term]| terms.iter().map(print).collect::<Vec<_>>();
        let (mut assumed, observed) = (lines(&ledger.assumed), lines(&ledger.observed));
        assumed.extend(ledger.grouping.iter().map(|column| {
            Formula::Verbatim(format!(
                "{column} is a fixed function of each draw, and each row's population is that of its group"
            ))
        }));
        let tuned = ledger.tuned.iter().map(|(variable, value)| {
            let Choice { name, samples } = Choice::of(&spelling.printer, variable);
            Choice { name: name.equal_to(value.iter().map(|value| print(&value.clone().into()))), samples }
        });
        let probability = ledger.probability.as_ref().map(print);

        let fixed: Vec<_> = ledger.fixed.iter().map(|(sample, entries)| (sample, fixed(spelling, entries))).collect();
        let all_fixed = || fixed.iter().flat_map(|(_, chains)| chains);
        let mut given: Vec<_> = ledger.given.iter().map(|value| named_value(spelling, value)).collect();
        given.retain(|chain| all_fixed().all(|listed| listed != chain));
        let chains: Vec<&Chain> = all_fixed().chain(&given).collect();

        // A prior that is written out is among what a reviewer must see change.
        let values = chains.iter().filter_map(|chain| chain.0.last());
        let mut names: HashSet<_> = names_in(conclusion).into_iter().map(|name| name.text).collect();
        let shown = assumed.iter().chain(&observed).chain(&probability).chain(values);
        shown.for_each(|formula| formula.collect_names(&mut names));
        let listed = spelling.block.spaces.iter().filter(|space| space.is_listed());
        let mut definitions: Vec<_> = listed.map(|space| Formula::listed_space(space.name(), space.points())).collect();
        definitions.extend(abbreviations_among(spelling, names));
        definitions.extend(given.iter().filter(|chain| chain.0.len() > 1).filter_map(Chain::formula));

        let formulas = |chains: &[Chain]| chains.iter().filter_map(Chain::formula).collect();
        LedgerText {
            probability,
            fixed: fixed.iter().map(|(sample, chains)| (print(sample), formulas(chains))).collect(),
            chosen: ledger.chosen.iter().map(|variable| Choice::of(&spelling.printer, variable)).chain(tuned).collect(),
            definitions,
            assumed,
            restricting: lines(&ledger.restricting),
            observed,
            read: read(spelling, &ledger.read, &chains),
            files: ledger.files.iter().map(FileText::of).collect(),
            events: ledger.events.iter().map(|event| EventText::of(&spelling.printer, event)).collect(),
            axioms: ledger.axioms.iter().map(|axiom| format!("{} ({})", axiom.name, axiom.source)).collect(),
        }
    }

    /// The assumptions that depend on no sample.
    pub fn unrestricting(&self) -> impl Iterator<Item = &Formula> {
        self.assumed.iter().filter(|line| !self.restricting.contains(line))
    }
}

/// A value that several theorems were given is listed once.
fn fixed(spelling: &Spelling, entries: &[Fixed]) -> Vec<Chain> {
    let inherited = |text: &str, theorem: &str| Formula::Verbatim(format!("{text} (by {theorem})"));
    let mut chains = Vec::new();
    for entry in entries {
        let chain = match entry {
            Fixed::Name(variable) => Chain(vec![Formula::name(variable.name())]),
            Fixed::Data { name, source } => Chain(vec![Formula::name(name), Formula::Written(source.clone())]),
            Fixed::Inherited { name, value: None, theorem } => Chain(vec![inherited(name.name(), theorem)]),
            Fixed::Inherited { name, value: Some(value), theorem } => {
                Chain(vec![Formula::name(name.name()), inherited(&value.to_short_string(), theorem)])
            }
            Fixed::Value(value) => named_value(spelling, value),
        };
        if !matches!(entry, Fixed::Value(_)) || !chains.contains(&chain) {
            chains.push(chain);
        }
    }
    chains
}

fn named_value(spelling: &Spelling, NamedValue { name, source, value }: &NamedValue) -> Chain {
    let mut parts = vec![Formula::name(name)];
    parts.extend(source.as_ref().map(|source| spelling.printer.brief_formula(source)));
    parts.push(spelling.figure(value));
    parts.dedup();
    Chain(parts)
}

/// The sources of the numbers from files, except where one of the `listed` values gives its source already.
fn read(spelling: &Spelling, values: &[ReadValue], listed: &[&Chain]) -> Vec<Formula> {
    let chosen = spelling.block.data.chosen.iter();
    let mut lines: Vec<_> =
        chosen.map(|(name, source)| Formula::name(name.name()).equal_to([Formula::Written(source.clone())])).collect();
    for ReadValue { subject, source, value } in values {
        let mut parts = vec![spelling.printer.brief_formula(source), spelling.figure(value)];
        match subject {
            Some(subject) => parts.insert(0, spelling.printer.brief_formula(subject)),
            None if listed.iter().any(|chain| chain.0.get(1..) == Some(&parts[..])) => continue,
            None => {}
        }
        lines.extend(Chain(parts).formula());
    }
    lines
}

/// The definition of each abbreviation among the names, and of those that it uses, so that a change shows in the report.
fn abbreviations_among(spelling: &Spelling, mut names: HashSet<String>) -> Vec<Formula> {
    let (abbreviations, mut lines) = (&spelling.block.abbreviations, Vec::new());
    for (position, (name, value)) in abbreviations.iter().enumerate().rev() {
        if names.contains(name) {
            let (head, body) = spelling.printer.folding(&abbreviations[..position]).definition(name, value);
            body.collect_names(&mut names);
            lines.push(head.equal_to([body]));
        }
    }
    lines.reverse();
    lines
}

impl Chain {
    fn formula(&self) -> Option<Formula> {
        let (first, others) = self.0.split_first()?;
        Some(first.clone().equal_to(others.iter().cloned()))
    }
}

impl Choice {
    /// What stands in the place of the samples, if there are none.
    pub const NO_SAMPLE: &str = "no sample";

    fn of(printer: &Printer, variable: &Variable) -> Choice {
        let indices: Vec<Term> = variable.indices().iter().map(Term::from).collect();
        let runs = variable.runs_at(&indices);
        let whole = variable.samples().into_iter().filter(|sample| variable.sees_all_of(sample));
        let samples =
            whole.map(|sample| Formula::name(sample.name())).chain(runs.iter().map(|run| printer.formula(run)));
        let is_sequence = variable.indices().iter().any(|index| runs.iter().any(|run| run.mentions(index)));
        let name = if is_sequence {
            printer.formula(&Term::call(variable, indices.clone()))
        } else {
            Formula::name(variable.name())
        };
        Choice { name, samples: samples.collect() }
    }
}

fn joined_by_and(formulas: &[Formula]) -> String {
    formulas.iter().map(Formula::to_string).collect::<Vec<_>>().join(" and ")
}

/// `Q from S and T`
impl fmt::Display for Choice {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let samples = if self.samples.is_empty() { Choice::NO_SAMPLE.to_owned() } else { joined_by_and(&self.samples) };
        write!(out, "{} from {samples}", self.name)
    }
}

impl EventText {
    pub(crate) fn of(printer: &Printer, LedgerEvent { scope, origin, cost }: &LedgerEvent) -> EventText {
        let scope = scope.iter().map(|part| printer.formula(part)).collect();
        EventText { scope, origin: OriginText::of(origin), cost: printer.formula(cost) }
    }

    /// `S`, `S[1..500]` or `S and T`
    pub fn sample(&self) -> String {
        joined_by_and(&self.scope)
    }
}

impl OriginText {
    fn of(EventOrigin { rule, block, indices }: &EventOrigin) -> OriginText {
        let mut clauses = vec![("", rule.clone())];
        clauses.extend(block.iter().map(|block| ("in ", block.clone())));
        clauses.extend(indices.iter().map(|index| ("for each ", index.clone())));
        OriginText { clauses }
    }
}

impl fmt::Display for OriginText {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let clauses: Vec<_> = self.clauses.iter().map(|(words, name)| format!("{words}{name}")).collect();
        out.write_str(&clauses.join(", "))
    }
}

impl FileText {
    fn of(LedgerFile { name, summary, count, unread, fingerprint }: &LedgerFile) -> FileText {
        let numbers = || if *count == 1 { "1 number".to_owned() } else { format!("{count} numbers") };
        let mut taken = summary.clone().unwrap_or_else(numbers);
        taken.extend((!unread.is_empty()).then(|| format!(" (not read: {})", unread.join(", "))));
        FileText { name: name.clone(), taken, fingerprint: format!("{fingerprint:012x}") }
    }
}
