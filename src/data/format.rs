//! Which reader a file goes to.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::path::Path;

use super::origin::Origin;
use super::{Node, Problem, binary, json, table};

type Reader = fn(File, Origin) -> Result<Node, Problem>;

/// Opens a file by its extension, in any letter case. Messages call it `name`.
pub fn open(path: &Path, name: &str) -> Result<Node, Problem> {
    let extension = path.extension().and_then(OsStr::to_str).unwrap_or_default().to_ascii_lowercase();
    let read = reader(&extension, name)?;
    let unreadable = |error| Problem::unreadable(name, &error);
    // Asked before opening, because opening a pipe waits for a writer.
    let metadata = fs::metadata(path).map_err(unreadable)?;
    if !metadata.is_file() {
        return Err(Problem::new(format!("{name} is not an ordinary file")));
    }
    let canonical = fs::canonicalize(path).map_err(unreadable)?;
    read(File::open(path).map_err(unreadable)?, Origin::new(name, &canonical, metadata.len()))
}

fn reader(extension: &str, name: &str) -> Result<Reader, Problem> {
    let unknown = |help| Problem::new(format!("{name} is not a kind of data file that can be read")).with_help(help);
    match extension {
        "csv" | "tsv" | "txt" => Ok(table::open),
        "json" => Ok(json::open),
        "jsonl" | "ndjson" => Ok(json::open_lines),
        "npy" => Ok(binary::npy::open),
        "npz" => Ok(binary::npz::open),
        "safetensors" => Ok(binary::safetensors::open),
        "pkl" | "pickle" | "pt" | "pth" | "ckpt" | "joblib" => Err(Problem::pickle(name)),
        "xlsx" | "xls" | "ods" => Err(unknown("save the sheet as CSV")),
        _ => Err(unknown("the name must end in .csv, .tsv, .txt, .json, .jsonl, .ndjson, .npy, .npz or .safetensors")),
    }
}
