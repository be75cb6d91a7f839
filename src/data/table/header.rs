//! The names that the lines above a table's rows give to its columns.

use super::grid::Record;

/// More lines than this above the last one of a header are titles.
const MAX_UPPER_LINES: usize = 4;

#[derive(Clone, Default)]
pub struct Header {
    /// For each column, all that it may be called, the fullest name first: `risk.mean`, `mean`.
    pub names: Vec<Vec<String>>,
    /// With the empty cells at the end.
    pub width: usize,
    pub is_quoted: bool,
    /// Whether it has several lines, and no name there for an index.
    pub leaves_index_unnamed: bool,
}

impl Header {
    /// `width` is that of the rows.
    pub fn of<'a>(above: &[Record<'a>], width: usize, is_title: impl Fn(Record<'a>) -> bool) -> Header {
        let mut lines: Vec<Record> =
            above.iter().copied().filter(|&line| !line.is_comment() && !is_title(line)).collect();
        let Some(&last) = lines.last() else {
            return above.iter().rev().find_map(|&line| Header::in_comment(line, width)).unwrap_or_default();
        };
        // Above another line, a first cell alone is a title.
        lines.retain(|line| {
            line.width() == last.width() && (line.reach() > 1 || line.width() == 1 || line.start() == last.start())
        });
        let lines = &lines[lines.len().saturating_sub(MAX_UPPER_LINES + 1)..];
        let reach = lines.iter().map(|line| line.reach()).max().unwrap_or(0);
        let mut names = vec![Vec::<String>::new(); reach];
        for line in lines.iter().rev() {
            // A line that names each column does so alone too, as above a line of units.
            let is_whole = !line.has_number() && line.reach() + 1 >= reach && names_each_column(*line);
            let mut merged = "";
            for (name, names) in line.cells().zip(&mut names) {
                // A spreadsheet writes the name of merged cells once.
                merged = if name.is_empty() { merged } else { name };
                match names.first() {
                    Some(lower) if !merged.is_empty() => names.insert(0, format!("{merged}.{lower}")),
                    None if !name.is_empty() => names.push(name.to_owned()),
                    _ => {}
                }
                if is_whole && !name.is_empty() && !names.iter().any(|known| known == name) {
                    names.push(name.to_owned());
                }
            }
        }
        if let Some(first) = names.first_mut() {
            first.extend(last.cell(0).strip_prefix('#').map(str::to_owned));
        }
        let leaves_index_unnamed =
            lines.len() > 1 && (last.cell(0).is_empty() || lines.iter().copied().any(repeats_a_name));
        Header { names, width: last.width(), is_quoted: last.is_quoted(0), leaves_index_unnamed }
    }

    /// NumPy writes `# ` before the header.
    fn in_comment(line: Record, width: usize) -> Option<Header> {
        let mut names: Vec<Vec<String>> = line.cells().map(|name| vec![name.to_owned()]).collect();
        match line.cell(0).strip_prefix('#')? {
            "" => drop(names.remove(0)),
            first => names[0].insert(0, first.trim().to_owned()),
        }
        (names.len() == width).then(|| Header { names, width, ..Header::default() })
    }
}

/// Whether the line could be a header by itself. An index column needs no name.
pub fn names_each_column(line: Record) -> bool {
    (1..line.reach()).all(|at| !line.cell(at).is_empty()) && !repeats_a_name(line)
}

/// As the upper one of two header lines does, for each column of a group.
pub fn repeats_a_name(line: Record) -> bool {
    (1..line.reach()).any(|at| !line.cell(at).is_empty() && line.cell(at) == line.cell(at - 1))
}
