//! Repeating an item on many rows at once, with each cell as the entry of an array at one index.
//!
//! It settles the rows that hardware floats can. The others are left to `template`, which takes one at a time.

use std::sync::Arc;

use rayon::prelude::*;

use super::cells::Cells;
use super::figures::{Figures, MAX_EXACT_SIZE};
use super::template::{Form, Proof, RowBound, Template};
use crate::elaborate::indicator_of;
use crate::kernel::{Fact, Head, Sort, Stored, Term, Variable};
use crate::number::{Array, Rational, Storage, Table};

/// Fewer rows than this are not worth handing to another thread.
const ROWS_PER_TASK: usize = 256;

/// Rows of one class have the same outcome, but for their figures.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Class {
    Met,
    Vacuous,
    Short,
}

pub type Settled = Option<(Class, Option<Figures>)>;

pub struct Batch<'a> {
    cells: &'a Cells,
    rows: &'a [usize],
    index: Variable,
    /// Each cell, and its value at the index.
    values: Vec<(Term, Term)>,
}

impl<'a> Batch<'a> {
    pub fn of(cells: &'a Cells, rows: &'a [usize]) -> Option<Batch<'a>> {
        let mut batch = Batch { cells, rows, index: Variable::new("row", Sort::Number), values: Vec::new() };
        cells.columns(rows).try_for_each(|(cell, numbers)| batch.add(cell, numbers.collect()))?;
        Some(batch)
    }

    fn add(&mut self, cell: Term, numbers: Vec<Rational>) -> Option<()> {
        let array = Array::new(Storage::Exact(numbers)).ok()?;
        let value = match array.range() {
            (least, greatest) if least == greatest => least.clone().into(),
            _ => Term::new(Head::Entry(Stored::new("cell", Arc::new(array))), vec![Term::from(&self.index)]),
        };
        self.values.push((cell, value));
        Some(())
    }

    fn ends(&self) -> (i64, i64) {
        (1, self.rows.len() as i64)
    }

    fn at_index(&self, term: &Term) -> Term {
        term.without_origins().replace(&self.values)
    }

    fn tabulated(&self, term: &Term) -> Option<Table> {
        self.at_index(term).tabulated(&self.index, self.ends())
    }

    /// Unsettles the rows on which a statement is not plainly true.
    fn require(&self, statement: &Term, settled: &mut [Settled]) -> Option<()> {
        let holds = indicator_of(&self.at_index(statement)).map(|indicator| indicator.above(0));
        let doubtful = holds?.doubtful_indices(&self.index, self.ends(), usize::MAX)?;
        doubtful.into_iter().for_each(|index| settled[index as usize - 1] = None);
        Some(())
    }

    /// For each row, unless none can be settled in this way.
    pub fn settle(&self, template: &Template) -> Option<Vec<Settled>> {
        let (proof, bound) = match &template.form {
            Form::Fixed => (None, None),
            Form::Show(_) => return None,
            Form::Proof(proof) => (Some(proof), proof.bound.as_ref()),
        };
        let mut settled =
            bound.map_or(Some(vec![Some((Class::Met, None)); self.rows.len()]), |it| self.standings(it))?;
        let compared = bound.map(|bound| bound.comparison.with(&bound.end));
        let guards = proof.iter().flat_map(|proof| &proof.guards).filter(|guard| Some(*guard) != compared.as_ref());
        template.conditions.iter().chain(guards).try_for_each(|statement| self.require(statement, &mut settled))?;
        proof.map_or(Some(()), |proof| self.certify(proof, &settled)).map(|()| settled)
    }

    fn standings(&self, RowBound { comparison, end, trivial, range }: &RowBound) -> Option<Vec<Settled>> {
        let (sense, bounds) = (comparison.sense, self.tabulated(end)?);
        let reported = if sense.unknown.is_none() { Some(self.tabulated(&comparison.reported)?) } else { None };
        let exact = [end, &comparison.reported].map(|term| {
            (term.size() <= MAX_EXACT_SIZE).then(|| self.at_index(term).exact_at(std::slice::from_ref(&self.index)))?
        });
        // What holds with nothing cited, which a `?` or a reported bound may be no better than.
        let uncited =
            if sense.unknown.is_some() { range.as_ref().map(|(range, _)| &range.end) } else { trivial.as_ref() };
        let uncited = if let Some(uncited) = uncited { Some(self.tabulated(uncited)?) } else { None };
        let is_evaluated = range.as_ref().is_none_or(|(_, is_evaluated)| *is_evaluated);
        let standing = |at: usize| {
            let exactly = || exact.each_ref().map(|value| value.as_ref()?(&[at as i64 + 1]));
            let figures = sense.figures(&bounds.get(at)?, || Some((reported.as_ref()?.get(at)?, exactly())))?;
            let stated = figures.reported.as_deref().unwrap_or(&figures.bound).value();
            let is_no_better = uncited.as_ref().map_or(Some(false), |uncited| {
                let range = uncited.get(at)?;
                let [low, high] = [range.lower()?, range.upper()?]
                    .map(|end| if sense.is_lower { *stated <= end } else { *stated >= end });
                (low == high).then_some(low)
            });
            let class = match (sense.unknown, &figures.shortfall) {
                (Some(_), _) if is_no_better? => is_evaluated.then_some(Class::Vacuous)?,
                (_, Some(_)) => (!is_no_better?).then_some(Class::Short)?,
                _ => Class::Met,
            };
            Some((class, Some(figures)))
        };
        Some((0..self.rows.len()).into_par_iter().with_min_len(ROWS_PER_TASK).map(standing).collect())
    }

    /// Has the kernel prove the guards at every index of the rows that pass, and seal the fact at any one of them.
    fn certify(&self, proof: &Proof, settled: &[Settled]) -> Option<()> {
        let passing = self.rows.iter().zip(settled).filter_map(|(row, it)| Some((*row, it.as_ref()?)));
        let (rows, figures): (Vec<_>, Vec<_>) =
            passing.filter(|(_, (class, _))| *class != Class::Short).map(|(row, (_, figures))| (row, figures)).unzip();
        let mut passing = match rows.len() {
            0 => return Some(()),
            count if count == self.rows.len() => {
                Batch { index: self.index.clone(), values: self.values.clone(), ..*self }
            }
            _ => Batch::of(self.cells, &rows)?,
        };
        if let Some(comparison) = proof.bound.as_ref().map(|it| &it.comparison).filter(|it| it.sense.unknown.is_some())
        {
            let answers = figures.into_iter().flatten().map(|figures| figures.bound.value().clone());
            passing.add(comparison.reported.clone(), answers.collect())?;
        }
        passing.seal(proof)
    }

    fn seal(&self, proof: &Proof) -> Option<()> {
        let (index, (first, last)) = (Term::from(&self.index), self.ends());
        let mut readings: Vec<Term> = self.values.iter().map(|(cell, value)| cell.equals(value)).collect();
        let read = readings.iter().map(Fact::assume).collect::<Result<Vec<_>, _>>().ok()?;
        let in_range = Fact::assume(&index.among(&first.into(), &last.into())).ok()?;
        let prove = |guard: &Term| {
            let each = Fact::each_index(&self.index, self.ends(), &guard.replace(&self.values))?;
            let at_index = each.specialize(&Fact::defined(&index, &[])?)?.modus_ponens(&in_range)?;
            at_index.rewrite(&read.iter().collect::<Vec<_>>(), guard)
        };
        let guards = proof.guards.iter().map(prove).collect::<Result<Vec<_>, _>>().ok()?;
        readings.push(in_range.statement().clone());
        proof.seal(&guards, readings)
    }
}
