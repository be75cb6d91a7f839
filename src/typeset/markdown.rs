//! A report as Markdown, with mathematics as GitHub and GitLab write it.

use super::document::{Document, Inline, Line, Part, Tone};
use super::math::{TypesetFormula, tex};
use crate::report::escaped;

pub fn markdown(document: &Document) -> String {
    let parts = document.parts.iter().filter_map(part).map(|text| format!("\n{text}\n"));
    format!("# Report on {}\n{}", code(&document.title), parts.collect::<String>())
}

fn part(part: &Part) -> Option<String> {
    Some(match part {
        Part::Heading(title) => format!("## {}", line(title)),
        Part::Subheading(title) => format!("### {title}"),
        Part::Paragraph(text) => line(text),
        Part::Conclusion { lead, statement, remarks, .. } => {
            let shown = if let Inline::Math(formula) = statement { typeset(formula) } else { None };
            let shown = shown.map_or_else(|| inline(statement), |math| format!("```math\n{math}\n```"));
            [line(lead), shown].into_iter().chain(remarks.iter().map(line)).collect::<Vec<_>>().join("\n\n")
        }
        Part::List(rows) => {
            let rows = rows.iter().map(|(label, text)| row([label, text]));
            ["| | |\n|---|---|".to_owned()].into_iter().chain(rows).collect::<Vec<_>>().join("\n")
        }
        Part::Table { headings, rows } => {
            let head = format!("| {} |\n|{}", headings.join(" | "), "---|".repeat(headings.len()));
            [head].into_iter().chain(rows.iter().map(row)).collect::<Vec<_>>().join("\n")
        }
        Part::Drawing { .. } => return None,
    })
}

fn row<'l>(cells: impl IntoIterator<Item = &'l Line>) -> String {
    // A bar ends a cell even inside a code span.
    let cells: Vec<_> = cells.into_iter().map(|cell| line(cell).replace('|', r"\|")).collect();
    format!("| {} |", cells.join(" | "))
}

fn line(line: &Line) -> String {
    line.iter().map(inline).collect()
}

fn inline(inline: &Inline) -> String {
    match inline {
        Inline::Words(text) => text.clone(),
        // Backslashes would not do: hosts find mentions, issue numbers and links in the text after unescaping it.
        Inline::Name(text) | Inline::Quote(text) => code(text),
        Inline::Math(formula) => typeset(formula).map_or_else(|| code(&formula.source), |math| format!("$`{math}`$")),
        Inline::Verdict(verdict) => match Tone::of(*verdict) {
            Tone::Good => format!("**{}**", verdict.as_str()),
            Tone::Doubtful | Tone::Bad => format!("**{}**", verdict.as_str().to_uppercase()),
        },
    }
}

/// Renderers disagree on escapes inside `\text`, so a formula with a user's text in it is not typeset.
fn typeset(formula: &TypesetFormula) -> Option<String> {
    formula.layout.as_ref().filter(|math| !math.has_text()).map(tex::write)
}

fn code(text: &str) -> String {
    let text = escaped(text);
    let longest = text.split(|letter| letter != '`').map(str::len).max().unwrap_or(0);
    let (fence, space) = ("`".repeat(longest + 1), if longest > 0 || text.is_empty() { " " } else { "" });
    format!("{fence}{space}{text}{space}{fence}")
}
