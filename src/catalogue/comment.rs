//! The comments that describe a module or an item.

const LABELS: [&str; 4] = ["Statement", "Conditions", "Proof", "Source"];

/// The labelled paragraphs above an item, each on one line. The first is the statement.
pub struct Comment {
    pub paragraphs: Vec<(&'static str, String)>,
}

impl Comment {
    /// The comment that ends on the line above `position`, if it has a statement.
    pub fn above(text: &str, position: usize) -> Option<Comment> {
        let before = text.get(..position)?.trim_end_matches([' ', '\t']);
        let mut lines: Vec<_> = before.lines().rev().map_while(|line| line.strip_prefix('#')).collect();
        lines.reverse();
        let paragraph = |label| {
            let opening = format!(" {label}.");
            let mut rest = lines.iter();
            let first = rest.find_map(|line| line.strip_prefix(&opening))?;
            Some((label, joined([first].into_iter().chain(rest.copied().take_while(|line| line.starts_with("  "))))))
        };
        let paragraphs: Vec<_> = LABELS.into_iter().filter_map(paragraph).collect();
        (paragraphs.first()?.0 == LABELS[0]).then_some(Comment { paragraphs })
    }

    /// An axiom's `cite` serves if the comment names no source.
    pub fn or_source(mut self, cite: Option<&String>) -> Comment {
        if self.paragraphs.iter().all(|(label, _)| *label != "Source") {
            self.paragraphs.extend(cite.map(|cite| ("Source", cite.clone())));
        }
        self
    }

    /// The first sentence of the statement.
    pub fn summary(&self) -> &str {
        let statement = self.paragraphs.first().map_or("", |(_, text)| text);
        statement.find(". ").map_or(statement, |stop| &statement[..=stop])
    }
}

/// The title of a module, and the rest of its opening comment.
pub fn opening(text: &str) -> (String, String) {
    let mut lines = text.lines().map_while(|line| line.strip_prefix('#'));
    (lines.next().unwrap_or_default().trim().trim_end_matches('.').to_owned(), joined(lines))
}

fn joined<'t>(lines: impl Iterator<Item = &'t str>) -> String {
    lines.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ")
}
