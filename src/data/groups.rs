//! The rows of a table that share the value of a column.

use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use unicode_normalization::{UnicodeNormalization, is_nfc};

use super::limits::MAX_GROUPS;
use super::model::{Cells, Reading, Records};
use super::problem::quoted;
use super::{Address, Column, Key, Node, Number, Problem, Rows};

struct Group {
    whole: Rows,
    /// Among those of the whole.
    rows: Vec<usize>,
}

struct GroupCells {
    group: Arc<Group>,
    column: Column,
}

impl Rows {
    /// Each value of a column, in order of first appearance, with the table of the rows that have it.
    pub fn groups(&self, keys: &[Key]) -> Result<Vec<(String, Node)>, Problem> {
        let column = self.column(keys)?;
        let (mut positions, mut groups) = (HashMap::<Cow<str>, usize>::new(), Vec::new());
        for row in 0..column.length()? {
            let label = label(&column, row)?;
            let position = *positions.entry(label).or_insert_with_key(|label| {
                groups.push((label.to_string(), Vec::new()));
                groups.len() - 1
            });
            if position >= MAX_GROUPS {
                return Err(Problem::too_many(&column.describe(), MAX_GROUPS, "different values"));
            }
            groups[position].1.push(row);
        }
        check_distinct(groups.iter().map(|(label, _)| label.as_str()), &column)?;
        // The whole table was searched for totals and notes.
        let table = |rows| Reading { is_picked: true, ..Reading::whole(Group { whole: self.clone(), rows }) };
        Ok(groups.into_iter().map(|(label, rows)| (label, Rows::by(table(rows)).node())).collect())
    }
}

/// Text as it is written, but for the spaces around it: `1.1` and `1.10` may be two versions.
fn label(column: &Column, row: usize) -> Result<Cow<'_, str>, Problem> {
    let label = match column.text(row) {
        Some(Cow::Borrowed(text)) => text.trim().into(),
        Some(text) => text.trim().to_owned().into(),
        None => Cow::Owned(column.get(row)?.value.to_short_string()),
    };
    let label = if is_nfc(&label) { label } else { Cow::Owned(label.nfc().collect()) };
    match label.is_empty() || label == "null" {
        true => {
            Err(Problem::new(format!("row {} has no value in {}, so it is in no group", row + 1, column.describe()))
                .with_help("give such rows a value of their own, such as `other`"))
        }
        false => Ok(label),
    }
}

/// `Law`, `law` and `law.` are more likely one group than three.
fn check_distinct<'a>(labels: impl Iterator<Item = &'a str>, column: &Column) -> Result<(), Problem> {
    let mut seen = HashMap::new();
    for label in labels {
        let plain: String = label.trim_end_matches('.').nfkc().flat_map(char::to_lowercase).collect();
        if let Some(other) = seen.insert(plain, label) {
            let (column, other, label) = (column.describe(), quoted(other), quoted(label));
            return Err(Problem::new(format!("{column} has both {other} and {label}, which may be one group or two"))
                .with_help("spell them alike, or give one a name that differs in a letter"));
        }
    }
    Ok(())
}

impl Group {
    fn of_whole(&self, row: usize) -> (&dyn Records, usize) {
        let Reading { records, rows, .. } = self.whole.current();
        (&**records, rows.start + self.rows[row])
    }
}

impl Records for Group {
    fn describe(&self) -> String {
        self.whole.current().records.describe()
    }

    fn address(&self) -> Address {
        self.whole.current().records.address()
    }

    fn count(&self) -> usize {
        self.rows.len()
    }

    fn place(&self, row: usize) -> String {
        let (records, row) = self.of_whole(row);
        records.place(row)
    }

    fn column(self: Arc<Self>, keys: &[Key], _: Range<usize>) -> Result<Box<dyn Cells>, Problem> {
        Ok(Box::new(GroupCells { column: self.whole.column(keys)?, group: self }))
    }

    fn texts(&self, row: usize) -> Vec<(Cow<'_, str>, Cow<'_, str>)> {
        let (records, row) = self.of_whole(row);
        records.texts(row)
    }

    fn has_group(&self, name: &str) -> bool {
        self.whole.current().records.has_group(name)
    }
}

impl Cells for GroupCells {
    /// That of the whole column, so that all its groups have one timing.
    fn address(&self, _: Range<usize>) -> Address {
        self.column.address()
    }

    fn heading(&self) -> String {
        self.column.0.cells.heading()
    }

    fn get(&self, row: usize) -> Result<Number, Problem> {
        self.column.get(self.group.rows[row])
    }

    fn node(&self, row: usize) -> Option<Result<Node, Problem>> {
        Some(self.column.node(self.group.rows[row]))
    }
}
