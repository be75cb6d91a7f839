//! The library's results, as the rules derived them from `proofs/std`. These are the only facts that are read.
//!
//! The file is built into the kernel, so no caller can offer a fact of its own. Its first line is a hash of the
//! library's text, and each other line a name, a tab and a [`Record`].

use serde::{Deserialize, Serialize};

use super::fact::Support;
use super::{Axiom, Binder, Event, EventOrigin, Fact, Head, Label, Op, Sort, Space, Term, Variable};
use crate::number::Rational;

pub const SHIPPED: &str = include_str!("../../proofs/std/derived.tsv");

/// What a result's block declares. A record names each by its position.
#[derive(Clone, Copy)]
pub struct Declared<'a> {
    pub spaces: &'a [Space],
    pub variables: &'a [Variable],
}

/// A term is a position in `nodes`, and comes after its arguments.
#[derive(Default, Serialize, Deserialize)]
struct Record {
    nodes: Vec<(Top, Vec<usize>)>,
    statement: usize,
    hypotheses: Vec<usize>,
    /// The scope, statement and cost.
    events: Vec<(Vec<usize>, usize, usize, EventOrigin)>,
    axioms: Vec<(Axiom, usize)>,
}

#[derive(PartialEq, Serialize, Deserialize)]
enum Top {
    Number(i64, i64),
    Variable(usize),
    /// With its position in `Declared::sorts`.
    Bound(u32, usize),
    Op(Op),
    Binder(Binder, usize, String),
}

impl Declared<'_> {
    fn sorts(self) -> Vec<Sort> {
        let pairs = self.spaces.iter().flat_map(|a| self.spaces.iter().map(|b| a.product(b)));
        let spaces = self.spaces.iter().cloned().chain(pairs).chain([Space::reals()]);
        [Sort::Number].into_iter().chain(spaces.flat_map(|it| [Sort::Point(it.clone()), Sort::Sample(it)])).collect()
    }
}

impl Record {
    fn place(&mut self, term: &Term, variables: &[Variable], sorts: &[Sort]) -> Option<usize> {
        let sort = |sort: &Sort| sorts.iter().position(|it| it == sort);
        let top = match term.head() {
            Head::Number(value) => Top::Number(value.numerator().to_i64()?, value.denominator().to_i64()?),
            Head::Variable(variable) => Top::Variable(variables.iter().position(|it| it == variable)?),
            Head::Bound(index, its) => Top::Bound(*index, sort(its)?),
            Head::Op(op) => Top::Op(*op),
            Head::Binder(binder, its, label) => Top::Binder(*binder, sort(its)?, label.0.to_string()),
            Head::Point(..) | Head::Masses(_) | Head::Entry(_) => return None,
        };
        let node = (top, term.arguments().iter().map(|it| self.place(it, variables, sorts)).collect::<Option<_>>()?);
        self.nodes.iter().position(|known| *known == node).or_else(|| {
            self.nodes.push(node);
            Some(self.nodes.len() - 1)
        })
    }
}

impl Fact {
    /// The line to ship. `None` if the fact has what a record cannot hold.
    pub fn to_ship(&self, name: &str, declared: Declared) -> Option<String> {
        let (mut record, sorts) = (Record::default(), declared.sorts());
        let mut place = |term: &Term| record.place(term, declared.variables, &sorts);
        let (statement, Support { hypotheses, events, axioms }) = (place(self.statement())?, self.support());
        let hypotheses = hypotheses.iter().map(&mut place).collect::<Option<_>>()?;
        let event = |it: &Event| {
            let scope = it.scope().iter().map(&mut place).collect::<Option<_>>()?;
            Some((scope, place(it.statement())?, place(it.cost())?, it.origin().clone()))
        };
        let events = events.iter().map(event).collect::<Option<_>>()?;
        let axioms = axioms.into_iter().map(|(axiom, says)| Some((axiom, place(&says)?))).collect::<Option<_>>()?;
        let record = serde_json::to_string(&Record { nodes: record.nodes, statement, hypotheses, events, axioms });
        Some(format!("{name}\t{}\n", record.ok()?))
    }

    /// The shipped result of this name. `declared` must come from the library's own text of its block.
    pub fn shipped(name: &str, declared: Declared) -> Option<Fact> {
        let line = SHIPPED.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix('\t'))?;
        let (record, sorts) = (serde_json::from_str::<Record>(line).ok()?, declared.sorts());
        let mut terms: Vec<Term> = Vec::new();
        let all =
            |terms: &[Term], at: &[usize]| at.iter().map(|at| terms.get(*at).cloned()).collect::<Option<Vec<_>>>();
        for (top, arguments) in record.nodes {
            let head = match top {
                Top::Number(above, below) => Head::Number(Rational::from(above).checked_div(&below.into())?),
                Top::Variable(at) => Head::Variable(declared.variables.get(at)?.clone()),
                Top::Bound(index, sort) => Head::Bound(index, sorts.get(sort)?.clone()),
                Top::Op(op) => Head::Op(op),
                Top::Binder(binder, sort, label) => Head::Binder(binder, sorts.get(sort)?.clone(), Label(label.into())),
            };
            terms.push(Term::new(head, all(&terms, &arguments)?));
        }
        let term = |at: usize| terms.get(at).cloned();
        let event = |(scope, statement, cost, origin): (Vec<_>, _, _, _)| {
            Event::new(all(&terms, &scope)?, term(statement)?, term(cost)?, origin).ok()
        };
        let support = Support {
            hypotheses: all(&terms, &record.hypotheses)?,
            events: record.events.into_iter().map(event).collect::<Option<_>>()?,
            axioms: record.axioms.into_iter().map(|(axiom, says)| Some((axiom, term(says)?))).collect::<Option<_>>()?,
        };
        Fact::new(term(record.statement)?, support).ok()
    }
}
