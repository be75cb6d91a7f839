//! Puts the items' lines together, with indents, blank lines and comments.

use super::comments::Surroundings;
use super::measure::{INDENT, WIDTH, width};
use super::wrap::{Line, Words};
use crate::syntax::{Branch, Concrete, Rule};

const BYTE_ORDER_MARK: &str = "\u{FEFF}";

/// Whether a blank line stands at some place.
#[derive(Clone, Copy)]
enum Blank {
    Never,
    AsWritten,
    Always,
}

pub fn lay_out(file: &Concrete) -> String {
    let words = Words::of(file);
    let mut page = Page { lines: Vec::new(), indent: 0, blank: Blank::Never };
    for phrase in &file.phrases {
        let first = &words.around[phrase.tokens.start];
        if phrase.rule == Rule::close_brace {
            page.close_block(first);
        } else {
            page.lead_up_to(first, opens_block(phrase));
            page.lines.extend(words.wrap(phrase.tokens.clone(), page.indent));
            if opens_block(phrase) {
                (page.indent, page.blank) = (page.indent + INDENT, Blank::Never);
            }
        }
    }
    words.around.last().into_iter().for_each(|end| page.add_asides(end, None));
    page.text(file.text)
}

fn opens_block(phrase: &Branch) -> bool {
    matches!(phrase.rule, Rule::header | Rule::loop_header)
}

struct Page<'a> {
    lines: Vec<Line<'a>>,
    indent: usize,
    /// Before the next line.
    blank: Blank,
}

impl<'a> Page<'a> {
    fn separate(&mut self, is_wanted: bool) {
        if matches!((self.blank, is_wanted), (Blank::Always, _) | (Blank::AsWritten, true)) {
            self.lines.push(Line::default());
        }
        self.blank = Blank::AsWritten;
    }

    /// The comments above a token. A blank line goes before the one at `set_off`.
    fn add_asides(&mut self, token: &Surroundings, set_off: Option<usize>) {
        for (index, aside) in token.above.iter().enumerate() {
            self.separate(aside.follows_blank_line || set_off == Some(index));
            self.lines.push(Line { indent: self.indent, text: aside.text.to_owned(), remark: None });
        }
    }

    /// A block is set off by a blank line, which goes above the comments that describe it.
    fn lead_up_to(&mut self, first: &Surroundings, is_block: bool) {
        let is_set_off = first.follows_blank_line || first.above.iter().any(|aside| aside.follows_blank_line);
        self.add_asides(first, (is_block && !is_set_off).then_some(0));
        self.separate(first.follows_blank_line || is_block && first.above.is_empty());
    }

    fn close_block(&mut self, brace: &Surroundings<'a>) {
        self.add_asides(brace, None);
        self.indent -= INDENT;
        let is_empty = matches!(self.blank, Blank::Never);
        match self.lines.last_mut().filter(|header| is_empty && header.remark.and(brace.after).is_none()) {
            Some(header) => {
                header.text.push('}');
                header.remark = header.remark.or(brace.after);
            }
            None => self.lines.push(Line { indent: self.indent, text: "}".to_owned(), remark: brace.after }),
        }
        self.blank = Blank::Always;
    }

    fn text(&self, original: &str) -> String {
        let is_crlf = original.split_once('\n').is_some_and(|(first_line, _)| first_line.ends_with('\r'));
        let mut text = String::from(if original.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK } else { "" });
        let share_a_column = |a: &Line, b: &Line| a.remark.and(b.remark).is_some() && a.indent == b.indent;
        for lines in self.lines.chunk_by(share_a_column) {
            let column = remark_column(lines);
            for line in lines {
                text += &format!("{}{}", " ".repeat(line.indent), line.text);
                if let Some(remark) = line.remark {
                    text += &format!("{}  {}", " ".repeat(column.saturating_sub(line.width())), remark.text);
                }
                text += if is_crlf { "\r\n" } else { "\n" };
            }
        }
        text
    }
}

/// The width to pad these lines to. Their comments line up if the author meant them to, and there is room.
fn remark_column(lines: &[Line]) -> usize {
    let remarks = || lines.iter().filter_map(|line| line.remark);
    let widest = lines.iter().map(Line::width).max().unwrap_or(0);
    let has_room = remarks().all(|remark| widest + 2 + width(remark.text) <= WIDTH);
    if has_room && remarks().any(|remark| remark.is_padded) { widest } else { 0 }
}
