//! Each test writes its own files, and reads them through the public interface.

mod addresses;
mod arrays;
mod files;
mod json;
mod numerals;
mod readings;
mod tables;

use std::fs;

use tempfile::TempDir;

use super::{Address, Format, Key, Node, Number, Problem, open};

/// A file that lasts as long as this does.
struct Saved {
    _folder: TempDir,
    opened: Result<Node, Problem>,
}

fn save(name: &str, contents: impl AsRef<[u8]>) -> Saved {
    save_as(name, contents, None)
}

fn save_as(name: &str, contents: impl AsRef<[u8]>, format: Option<Format>) -> Saved {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join(name);
    fs::write(&path, contents).unwrap();
    Saved { opened: open(&path, name, format.as_ref()), _folder: folder }
}

/// `runs/2/kl`, where digits are a position.
fn keys(path: &str) -> Vec<Key> {
    let key = |piece: &str| piece.parse().map_or_else(|_| Key::Name(piece.to_owned()), Key::Position);
    path.split('/').filter(|piece| !piece.is_empty()).map(key).collect()
}

/// The exact value, or the message.
fn written(number: Result<Number, Problem>) -> String {
    number.map_or_else(|problem| problem.message, |number| number.value.to_short_string())
}

impl Saved {
    fn at(&self, path: &str) -> Result<Node, Problem> {
        keys(path).iter().try_fold(self.opened.clone()?, |node, key| node.child(key))
    }

    fn number(&self, path: &str) -> String {
        written(self.at(path).and_then(|node| node.number()))
    }

    fn count(&self, path: &str) -> String {
        self.at(path).and_then(|node| node.count()).map_or_else(|problem| problem.message, |count| count.to_string())
    }

    fn address(&self, path: &str) -> Address {
        self.at(path).unwrap().address()
    }

    /// The exact values parted by spaces, or the message.
    fn array(&self, path: &str) -> String {
        match self.at(path).and_then(|node| node.array()) {
            Ok(array) => {
                let values = (0..array.storage().count()).map(|at| array.storage().get(at).unwrap().to_short_string());
                values.collect::<Vec<_>>().join(" ")
            }
            Err(problem) => problem.message,
        }
    }

    /// The value or the message for each row, or the one message for the whole column.
    fn column(&self, path: &str) -> Vec<String> {
        let cells = self.at("").and_then(|node| node.rows()).and_then(|rows| {
            let column = rows.column(&keys(path))?;
            Ok((0..rows.count()).map(|row| written(column.get(row))).collect())
        });
        cells.unwrap_or_else(|problem| vec![problem.message])
    }

    fn labels(&self) -> Vec<String> {
        let rows = self.at("").unwrap().rows().unwrap();
        (0..rows.count()).map(|row| rows.label(row).unwrap_or_default()).collect()
    }

    fn problem(&self, path: &str) -> Problem {
        self.at(path).and_then(|node| node.array()).unwrap_err()
    }
}
