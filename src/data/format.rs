//! Which reader a file goes to.

use std::fs::{self, File};
use std::path::Path;

use super::origin::Origin;
use super::{Node, Problem, Stated, binary, json, parquet, table};

/// What a proof says of a file, after `as`.
#[derive(Clone, Debug)]
pub enum Format {
    Table(Stated),
    Json,
    JsonLines,
    Parquet,
}

/// Opens a file as its format, or else by its extension, in any letter case. Messages call it `name`.
pub fn open(path: &Path, name: &str, format: Option<&Format>) -> Result<Node, Problem> {
    let file_name = path.file_name().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
    let extension = file_name.trim_end_matches(".gz").rsplit_once('.').map_or("", |(_, extension)| extension);
    let unknown = |help| Problem::new(format!("{name} is not a kind of data file that can be read")).with_help(help);
    let unstated = Stated::default();
    let stated = if let Some(Format::Table(stated)) = format { stated } else { &unstated };
    let read_table = |file, origin| table::open(file, origin, stated);
    let read_shards = |file, origin| binary::shards::open(file, origin, path.parent().unwrap_or(path));
    // `as table(rows = ...)` also picks the rows of a file whose name gives it another format.
    let read: &dyn Fn(File, Origin) -> Result<Node, Problem> = match (format, extension) {
        (_, "pkl" | "pickle" | "pt" | "pth" | "ckpt" | "joblib") => return Err(Problem::pickle(name)),
        (_, "xlsx" | "xlsm" | "xlsb" | "xls" | "ods" | "numbers") => return Err(unknown("save the sheet as CSV")),
        (Some(Format::Json), _) => &json::open,
        (Some(Format::JsonLines), _) => &json::open_lines,
        (Some(Format::Parquet), _) => &parquet::open,
        (Some(_), _) if stated.cuts_text() => &read_table,
        (None, _) if file_name.ends_with(".safetensors.index.json") => &read_shards,
        (_, "json") => &json::open,
        (_, "jsonl" | "ndjson") => &json::open_lines,
        (_, "parquet" | "pq") => &parquet::open,
        (Some(_), _) | (None, "csv" | "tsv" | "txt") => &read_table,
        (None, "npy") => &binary::npy::open,
        (None, "npz") => &binary::npz::open,
        (None, "safetensors") => &binary::safetensors::open,
        (None, _) => {
            return Err(unknown(
                "write `as table`, `as json`, `as jsonl` or `as parquet` after the path; \
                 an array's file must end in .npy, .npz or .safetensors",
            ));
        }
    };
    let unreadable = |error| Problem::unreadable(name, &error);
    // Asked before opening, because opening a pipe waits for a writer.
    let metadata = fs::metadata(path).map_err(unreadable)?;
    if !metadata.is_file() {
        return Err(Problem::new(format!("{name} is not an ordinary file")));
    }
    let origin = Origin::new(name, &fs::canonicalize(path).map_err(unreadable)?, metadata.len());
    let whole = read(File::open(path).map_err(unreadable)?, origin)?;
    match &stated.rows {
        Some(picked) => whole.picked(picked),
        None => Ok(whole),
    }
}
