//! A column of a table, and one cell of it.

use std::sync::Arc;

use super::Table;
use crate::data::address::places;
use crate::data::names::are_alike;
use crate::data::node::Part;
use crate::data::origin::Origin;
use crate::data::problem::{counted, quoted};
use crate::data::rows::Cells;
use crate::data::{Address, Node, Number, Problem, numeral};

/// The labels of a last row that a spreadsheet has worked out from the others.
const SUMMARIES: [&str; 7] = ["total", "totals", "grand total", "sum", "mean", "average", "avg"];

#[derive(Clone)]
pub struct TableColumn {
    pub table: Arc<Table>,
    pub at: usize,
}

struct Cell {
    column: TableColumn,
    row: usize,
}

impl TableColumn {
    fn heading(&self) -> String {
        match self.table.names.get(self.at) {
            Some(name) if !name.is_empty() => format!("column {}", quoted(name)),
            _ => format!("column {}", self.at + 1),
        }
    }

    fn row_place(&self, row: usize) -> String {
        format!("row {} (line {}) of {}", row + 1, self.table.row(row).line, self.table.origin.name)
    }

    fn cell_place(&self, row: usize) -> String {
        format!("{} in {}", self.heading(), self.row_place(row))
    }

    fn misfit(&self, row: usize) -> Problem {
        let (record, columns) = (self.table.row(row), self.table.fit.columns);
        let cells = if record.reach() > columns { record.reach() } else { record.width() };
        if cells == columns {
            return Problem::new(format!("{} may lack a cell: other rows have one more", self.row_place(row)));
        }
        let problem = Problem::new(format!(
            "{} has {} where the table has {}, so {} cannot be told from its neighbours",
            self.row_place(row),
            counted(cells, "cell"),
            counted(columns, "column"),
            self.heading()
        ));
        problem.with_help(if cells > columns {
            "put quotation marks around a cell that holds the delimiter"
        } else {
            "write an empty cell for each missing value"
        })
    }
}

impl Cells for TableColumn {
    fn address(&self) -> Address {
        self.table.origin.address([places(self.at, 0..self.count() as u64)])
    }

    fn origin(&self) -> &Origin {
        &self.table.origin
    }

    fn identity(&self) -> String {
        format!("{}[{}]", self.table.origin.name, self.at + 1)
    }

    fn describe(&self) -> String {
        format!("{} of {}", self.heading(), self.table.origin.name)
    }

    fn count(&self) -> usize {
        self.table.rows.len()
    }

    fn get(&self, row: usize) -> Result<Number, Problem> {
        let record = self.table.row(row);
        if !self.table.fit.admits(record) {
            return Err(self.misfit(row));
        }
        let text = record.cell(self.at);
        numeral::read(text, |mark| self.table.marks().settle(self.at, mark))
            .map_err(|fault| fault.explain(&self.cell_place(row), text))
    }

    fn node(&self, row: usize) -> Result<Node, Problem> {
        Ok(Node::new(Cell { column: self.clone(), row }))
    }

    fn check_list(&self) -> Result<(), Problem> {
        let is_summary = |cell: &&str| SUMMARIES.iter().any(|word| are_alike(cell.trim_end_matches(':'), word));
        let Some(last) = self.count().checked_sub(1) else { return Ok(()) };
        // A word that other rows have too is a value, such as the name of a reduction.
        let is_alone = |&(at, _): &(usize, &str)| (0..last).all(|row| !is_summary(&self.table.row(row).cell(at)));
        match self.table.row(last).cells().enumerate().filter(|(_, cell)| is_summary(cell)).find(is_alone) {
            Some((_, label)) if last > 0 => {
                let message =
                    format!("{} says {}, so it may sum up the other rows", self.row_place(last), quoted(label));
                Err(Problem::new(message).with_help("delete or rename that row to use a column as a list"))
            }
            _ => Ok(()),
        }
    }
}

impl Part for Cell {
    fn address(&self) -> Address {
        self.column.table.origin.address([places(self.column.at, self.row as u64..self.row as u64 + 1)])
    }

    fn identity(&self) -> String {
        format!("{}[{}]", self.column.identity(), self.row + 1)
    }

    fn describe(&self) -> String {
        self.column.cell_place(self.row)
    }

    fn number(&self) -> Result<Number, Problem> {
        self.column.get(self.row)
    }
}
