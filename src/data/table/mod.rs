//! CSV and its relatives, as scripts and spreadsheets save them.

mod column;
mod delimiter;
mod grid;
mod header;
mod layout;
mod reading;
mod records;
mod stated;

use std::fs::File;
use std::sync::Arc;

pub use grid::Delimiter;
use grid::Grid;
use reading::Table;
pub use stated::Stated;

use super::origin::Origin;
use super::text::Text;
use super::{Node, Problem, Rows};

pub fn open(file: File, origin: Origin, stated: &Stated) -> Result<Node, Problem> {
    let text = Arc::new(Text::read(file, origin)?);
    let mut readings = Vec::new();
    for candidate in delimiter::candidates(&text, stated)? {
        let grid = Arc::new(Grid::read(&text, candidate.cut, usize::MAX)?);
        for layout in candidate.layouts {
            readings.push(Table::new(text.clone(), grid.clone(), candidate.cut.delimiter, stated.decimal, layout)?);
        }
    }
    Rows::new(readings).map(|rows| rows.node()).ok_or_else(|| {
        Problem::new(format!("{} has no header, and its rows differ in their number of cells", text.origin.name))
    })
}
