//! insta's file format: a YAML header between two lines of dashes, then the text.

const FENCE: &str = "---";
/// insta keeps the field `info` when it accepts a snapshot. Format 1 has no such line.
const FORMAT: &str = "info: format 2";

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Stored {
    /// The name of the proof.
    pub source: String,
    pub is_first_format: bool,
    pub report: String,
}

/// `source` is the name of the proof file. It marks the snapshot as ours.
pub(super) fn with_header(source: &str, report: &str) -> String {
    let is_plain = source.starts_with(char::is_alphanumeric)
        && source.chars().all(|character| character.is_alphanumeric() || "._-".contains(character));
    // A JSON string is also a YAML string.
    let source = if is_plain { source.to_owned() } else { serde_json::Value::from(source).to_string() };
    format!("{FENCE}\nsource: {source}\n{FORMAT}\n{FENCE}\n{report}")
}

/// `None` for any text but the snapshot of a proof, such as the snapshot of a Rust test.
pub(super) fn parse(text: &str) -> Option<Stored> {
    let text = normalised(text.trim_start_matches('\u{feff}'));
    let (header, report) = text.strip_prefix(&format!("{FENCE}\n"))?.split_once(&format!("\n{FENCE}\n"))?;
    let source = header.lines().find_map(|line| line.strip_prefix("source:"))?.trim();
    let source = serde_json::from_str(source).unwrap_or_else(|_| source.trim_matches(['"', '\'']).to_owned());
    let is_first_format = header.lines().all(|line| line != FORMAT);
    source.ends_with(".bound").then(|| Stored { source, is_first_format, report: report.to_owned() })
}

/// Without what git and editors change unasked: the kind of line end, and blanks at the end of a line or the text.
pub(super) fn normalised(text: &str) -> String {
    text.trim_end().lines().flat_map(|line| [line.trim_end(), "\n"]).collect()
}
