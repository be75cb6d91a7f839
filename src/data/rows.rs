//! The rows of a file, under every ordinary reading of it.

use std::borrow::Cow;
use std::ops::RangeInclusive;
use std::sync::{Arc, OnceLock};

use super::key::{index, not_one_number, path, ragged};
use super::limits::MAX_AUDIT_ROWS;
use super::model::{Agreed, Cells, Part, Reading, Records};
use super::names::{LABELS, are_alike};
use super::numeral::{is_placeholder, is_word};
use super::origin::{Loaded, checked_array, lock};
use super::problem::counted;
use super::storage::compact;
use super::{Address, Column, Key, Node, Number, Problem, Rows, join};
use crate::number::Array;

/// A column as a list, or the columns whose names start with these keys, such as `risk` above `mean` and `max`.
struct Columns {
    rows: Rows,
    keys: Vec<Key>,
}

impl Rows {
    /// `None` if there is no reading.
    pub(super) fn new(readings: Vec<impl Records + 'static>) -> Option<Rows> {
        Rows::of(readings.into_iter().map(Reading::whole).collect())
    }

    pub(super) fn single(records: impl Records + 'static) -> Rows {
        Rows::by(Reading::whole(records))
    }

    pub(super) fn by(reading: Reading) -> Rows {
        Rows { readings: vec![reading], columns: Arc::default(), settled: OnceLock::new() }
    }

    fn of(readings: Vec<Reading>) -> Option<Rows> {
        if readings.is_empty() {
            return None;
        }
        Some(Rows { readings, columns: Arc::default(), settled: OnceLock::new() })
    }

    /// Only these rows, which count from 1.
    pub(super) fn picked(&self, rows: &RangeInclusive<usize>) -> Result<Rows, Problem> {
        let (first, last) = (*rows.start(), *rows.end());
        let pick = |reading: &Reading| Reading {
            records: reading.records.clone(),
            rows: reading.rows.start + first - 1..reading.rows.start + last,
            is_picked: true,
        };
        let has_them = |reading: &&Reading| (1..=last).contains(&first) && last <= reading.rows.len();
        Rows::of(self.readings.iter().filter(has_them).map(pick).collect()).ok_or_else(|| {
            let count = self.count();
            Problem::new(format!("{} has {}, so no rows {first}..{last}", self.describe(), counted(count, "row")))
        })
    }

    pub(super) fn current(&self) -> &Reading {
        &self.readings[self.settled.get().copied().unwrap_or(0)]
    }

    fn describe(&self) -> String {
        self.current().records.describe()
    }

    /// It may change when the first column is asked for, since the names that a proof uses rule out readings.
    pub fn count(&self) -> usize {
        self.current().rows.len()
    }

    /// How many rows of the file were skipped for being empty.
    pub fn empty_rows(&self) -> usize {
        self.current().records.empty_rows()
    }

    /// Fails if a `for` would keep too many outcomes, with this many for each row.
    pub fn check_audit(&self, items: usize) -> Result<(), Problem> {
        let most = MAX_AUDIT_ROWS / items.max(1);
        if self.readings.iter().all(|reading| reading.rows.len() <= most) {
            return Ok(());
        }
        let (place, items) = (self.describe(), counted(items, "item"));
        Err(Problem::limit(format!("{place} has more than {most} rows, which is the limit for a `for` with {items}"))
            .with_help(format!("take it in parts, such as `as table(rows = 1..{most})`")))
    }

    /// The text that names a row, such as its `model` cell. It is the file's own, so it may hold anything.
    pub fn label(&self, row: usize) -> Option<String> {
        let Reading { records, rows, .. } = self.current();
        let row = rows.clone().nth(row)?;
        if let Some(key) = records.key(row).filter(|key| *key != row.to_string()) {
            return Some(key.into_owned());
        }
        let texts = records.texts(row);
        let named = LABELS.iter().filter_map(|label| texts.iter().find(|(name, _)| are_alike(name, label)));
        let mut labels = named.chain(texts.iter().filter(|(_, text)| is_word(text))).map(|(_, text)| text.clone());
        labels.find(|label| !is_placeholder(label)).map(Cow::into_owned)
    }

    /// What these keys lead to in each row of a `for`. It fails only if no row has it.
    pub fn column(&self, keys: &[Key]) -> Result<Column, Problem> {
        self.settle(self.named(keys)?)
    }

    /// What these keys lead to in the part of `other` that the key of each row of a `for` names.
    pub fn joined(&self, other: &Node, keys: &[Key]) -> Result<Column, Problem> {
        self.settle(self.agreed(|reading| join::cells(reading, other, keys))?)
    }

    /// The whole table, as a part of its file.
    pub(super) fn node(&self) -> Node {
        Node::new(Columns { rows: self.clone(), keys: Vec::new() })
    }

    /// What these keys lead to in each row, as a list.
    pub(super) fn list(&self, keys: Vec<Key>) -> Result<Node, Problem> {
        if !self.readings.iter().any(|reading| reading.records.has_group(&path(&keys))) {
            self.named(&keys)?;
        }
        Ok(Node::new(Columns { rows: self.clone(), keys }))
    }

    /// The number of rows, if all readings have the same.
    pub(super) fn length(&self) -> Result<usize, Problem> {
        match self.readings.iter().position(|reading| reading.rows.len() != self.readings[0].rows.len()) {
            Some(other) => Err(self.ambiguous([0, other], |at| format!("it has {}", self.rows_in(at)))),
            None => self.readings[0].length(),
        }
    }

    fn rows_in(&self, reading: usize) -> String {
        counted(self.readings[reading].rows.len(), "row")
    }

    fn settle(&self, Agreed { column, readings }: Agreed) -> Result<Column, Problem> {
        let settled = *self.settled.get_or_init(|| readings[0]);
        if !readings.contains(&settled) {
            let has = |at| if at == settled { "an earlier column" } else { "this column" };
            return Err(self.ambiguous([settled, readings[0]], |at| format!("it has {}", has(at))));
        }
        self.current().check_totals().map(|()| column)
    }

    fn named(&self, keys: &[Key]) -> Result<Agreed, Problem> {
        if let Some(known) = lock(&self.columns).get(keys) {
            return Ok(known.clone());
        }
        let agreed = self.agreed(|reading| reading.records.clone().column(keys, reading.rows.clone()))?;
        lock(&self.columns).insert(keys.to_vec(), agreed.clone());
        Ok(agreed)
    }

    /// The one rule: all the readings that have numbers in a column must have the same ones.
    fn agreed(&self, cells_in: impl Fn(&Reading) -> Result<Box<dyn Cells>, Problem>) -> Result<Agreed, Problem> {
        let (mut found, mut problems) = (Vec::new(), Vec::new());
        for (at, reading) in self.readings.iter().enumerate() {
            match cells_in(reading) {
                Ok(cells) => found.push((at, Column::new(reading.clone(), cells))),
                Err(problem) if problem.is_ambiguous => return Err(problem),
                Err(problem) => problems.push(problem),
            }
        }
        if found.len() > 1 && found.iter().any(|(_, column)| !column.is_words()) {
            found.retain(|(_, column)| !column.is_words());
        }
        let Some(((first, column), rivals)) = found.split_first() else { return Err(problems.swap_remove(0)) };
        for (other, rival) in rivals {
            let readings = [*first, *other];
            if column.count() != rival.count() {
                return Err(self.ambiguous(readings, |at| format!("it has {}", self.rows_in(at))));
            }
            let number = |at, row| if at == *first { column.get(row).ok() } else { rival.get(row).ok() };
            if let Some(row) = (0..column.count()).find(|&row| number(*first, row) != number(*other, row)) {
                let value =
                    |at| number(at, row).map_or("no number".to_owned(), |number| number.value.to_short_string());
                return Err(self.ambiguous(readings, |at| format!("row {} gives {}", row + 1, value(at))));
            }
        }
        Ok(Agreed { column: column.clone(), readings: found.iter().map(|(at, _)| *at).collect() })
    }

    fn ambiguous(&self, readings: [usize; 2], outcome: impl Fn(usize) -> String) -> Problem {
        let [one, other] = readings.map(|at| format!("{} {}", outcome(at), self.readings[at].records.statement()));
        Problem::new(format!("{} is ambiguous: {one}, and {other}", self.describe()))
    }
}

impl Columns {
    fn matrix_columns(&self) -> Result<Vec<Column>, Problem> {
        // A reading that cuts no line sees one column of words.
        let widths = self.rows.readings.iter().map(|reading| reading.records.matrix_columns());
        let widest = widths.collect::<Result<Vec<_>, _>>()?.into_iter().max_by_key(Vec::len).unwrap_or_default();
        widest.into_iter().map(|key| self.rows.named(&[key]).map(|agreed| agreed.column)).collect()
    }

    fn column(&self) -> Result<Column, Problem> {
        self.rows.named(&self.keys).map(|agreed| agreed.column)
    }
}

impl Part for Columns {
    fn address(&self) -> Address {
        self.column().map_or_else(|_| self.rows.current().records.address(), |column| column.address())
    }

    fn describe(&self) -> String {
        self.column().map_or_else(|_| self.rows.describe(), |column| column.describe())
    }

    fn number(&self) -> Result<Number, Problem> {
        let column = self.column()?;
        if column.count() == 1 { column.get(0) } else { Err(not_one_number(&column.describe(), column.count())) }
    }

    fn child(&self, key: &Key) -> Result<Node, Problem> {
        match key {
            Key::Position(position) if !self.is_table() => {
                let column = self.column()?;
                column.node(index(*position, column.count(), "row", || column.describe())?)
            }
            _ => self.rows.list(self.keys.iter().chain([key]).cloned().collect()),
        }
    }

    fn is_list(&self) -> bool {
        self.column().is_ok_and(|column| column.count() != 1)
    }

    fn is_table(&self) -> bool {
        self.keys.is_empty() && self.column().is_err()
    }

    fn array(&self) -> Loaded {
        self.column()?.array()
    }

    fn count(&self) -> Result<usize, Problem> {
        if self.is_table() { self.rows.length() } else { self.column()?.length() }
    }

    fn axes(&self) -> Result<Vec<usize>, Problem> {
        if self.is_table() {
            return Ok(vec![self.rows.length()?, self.matrix_columns()?.len()]);
        }
        let column = self.column()?;
        let first = column.node(0).ok().filter(|cell| column.count() > 0 && cell.is_list());
        Ok([vec![column.length()?], first.map(|cell| cell.axes()).transpose()?.unwrap_or_default()].concat())
    }

    fn grid(&self) -> Result<(Arc<Array>, Vec<usize>), Problem> {
        let (axes, mut numbers) = (self.axes()?, Vec::new());
        if axes.len() == 1 {
            return Ok((self.array()?, axes));
        }
        if self.is_table() {
            let columns = self.matrix_columns()?;
            for row in 0..axes[0] {
                columns.iter().try_for_each(|column| column.get(row).map(|number| numbers.push(number.value)))?;
            }
        } else {
            let column = self.column()?;
            for cell in (0..axes[0]).map(|row| column.node(row)) {
                let (cell, expected) = (cell?, &axes[1..]);
                let (array, _) =
                    Some(cell.grid()?).filter(|(_, axes)| axes == expected).ok_or_else(|| ragged(&cell.describe()))?;
                numbers.extend((0..array.storage().count()).filter_map(|at| array.storage().get(at)));
            }
        }
        Ok((checked_array(compact(numbers), &self.describe())?, axes))
    }

    fn rows(&self) -> Option<Rows> {
        self.keys.is_empty().then(|| self.rows.clone())
    }

    fn summary(&self) -> Option<String> {
        let Reading { records, rows, .. } = self.rows.current();
        let mut summary = counted(records.count(), "row");
        if rows.len() < records.count() {
            summary = format!("rows {} to {} of {}", rows.start + 1, rows.end, records.count());
        }
        if records.empty_rows() > 0 {
            summary += &format!(", {} skipped", counted(records.empty_rows(), "empty row"));
        }
        Some(summary)
    }
}
