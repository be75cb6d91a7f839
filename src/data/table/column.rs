//! A column of a table, and one cell of it.

use std::sync::Arc;

use super::Table;
use crate::data::node::Part;
use crate::data::origin::Origin;
use crate::data::problem::{counted, quoted};
use crate::data::rows::Cells;
use crate::data::{Node, Number, Problem, numeral};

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
        let (record, columns) = (self.table.row(row), self.table.columns);
        let cells = if record.reach() > columns { record.reach() } else { record.width() };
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
        if !self.table.fits(record) {
            return Err(self.misfit(row));
        }
        let text = record.cell(self.at);
        numeral::read(text, |mark| self.table.marks().settle(self.at, mark))
            .map_err(|fault| fault.explain(&self.cell_place(row), text))
    }

    fn node(&self, row: usize) -> Result<Node, Problem> {
        Ok(Node::new(Cell { column: self.clone(), row }))
    }
}

impl Part for Cell {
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
