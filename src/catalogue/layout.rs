//! Wrapped lines and labelled columns.

const WIDTH: usize = 100;
/// Room for the longest label of an entry, and a gap.
pub const LABEL_WIDTH: usize = 12;

/// The text after `opening`, broken at spaces. Later lines are indented by `indent`.
pub fn wrapped(opening: &str, text: &str, indent: usize) -> String {
    let (mut output, mut column) = (opening.to_owned(), opening.chars().count());
    for (position, word) in text.split_whitespace().enumerate() {
        let length = word.chars().count();
        if position > 0 && column + 1 + length > WIDTH {
            output += &format!("\n{:indent$}", "");
            column = indent;
        } else if position > 0 {
            output.push(' ');
            column += 1;
        }
        output += word;
        column += length;
    }
    output + "\n"
}

/// Lines of the language in a column, with each section's label beside its first.
pub fn labelled(sections: &[(&str, Vec<String>)]) -> String {
    let rows = sections.iter().flat_map(|(label, lines)| [*label].into_iter().chain(std::iter::repeat("")).zip(lines));
    rows.map(|(label, line)| wrapped(&format!("{label:LABEL_WIDTH$}"), line, LABEL_WIDTH + 2)).collect()
}
