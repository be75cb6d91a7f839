//! The rows of a table audit, read back from the lines under its item.

#[derive(Clone, Copy, Default)]
pub(super) struct Row<'a> {
    pub number: &'a str,
    pub label: &'a str,
    pub verdict: &'a str,
    /// The certified bound, or what `show` found. Like `reported`, it may be empty.
    pub value: &'a str,
    pub reported: &'a str,
}

/// None if the item has no table. Cells are found by their headings' columns, since any may be empty.
pub(super) fn rows<'a>(lines: &[&'a str]) -> Vec<Row<'a>> {
    let mut table = lines.iter().copied().skip_while(|line| !line.starts_with("row "));
    let Some(headings) = table.next() else { return Vec::new() };
    let row = |line: &'a str| {
        let start = |heading| line.char_indices().nth(headings.find(heading)?).map(|(at, _)| at);
        let cell = |heading| start(heading).and_then(|at| line[at..].split("  ").next());
        let (number, label) = line[..start("verdict")?].split_once(' ')?;
        number.parse::<usize>().ok()?;
        Some(Row {
            number,
            label: label.trim(),
            verdict: cell("verdict")?,
            value: cell("bound").or(cell("value")).unwrap_or_default(),
            reported: cell("reported").unwrap_or_default(),
        })
    };
    table.map_while(row).collect()
}

impl Row<'_> {
    pub fn title(&self) -> String {
        match self.label {
            "" => format!("row {}", self.number),
            label => format!("row {} ({label})", self.number),
        }
    }
}
