//! Ties each comment to a token, so that it stays with it when lines are broken or joined.

use super::measure::has_line_break;
use crate::syntax::{Comment, Concrete, Rule};

/// A comment that ends a line of code.
#[derive(Clone, Copy)]
pub struct Remark<'a> {
    pub text: &'a str,
    /// The author set it off by more than the usual two spaces, as for a column of comments.
    pub is_padded: bool,
}

/// A comment on a line of its own.
#[derive(Clone, Copy)]
pub struct Aside<'a> {
    pub text: &'a str,
    pub follows_blank_line: bool,
}

/// All that the author put around one token, spaces aside.
#[derive(Clone, Default)]
pub struct Surroundings<'a> {
    pub above: Vec<Aside<'a>>,
    pub starts_line: bool,
    pub follows_blank_line: bool,
    pub after: Option<Remark<'a>>,
    /// Of an item's first token: the comment of its first line, which stays on that line however the item wraps.
    pub mark: Option<Remark<'a>>,
}

/// One for each token, and one for the end of the file.
pub fn surroundings<'a>(file: &Concrete<'a>) -> Vec<Surroundings<'a>> {
    let mut all = vec![Surroundings::default(); file.tokens.len() + 1];
    let items = file.phrases.iter().filter(|phrase| phrase.rule != Rule::close_brace);
    let mut item_starts = items.map(|item| item.tokens.start).peekable();
    // The last item to start on the current line.
    let mut marked: Option<usize> = None;
    for token in 0..all.len() {
        let gap = file.gap_before(token);
        let mut position = gap.start;
        for Comment { text, start } in file.comments_before(token) {
            let space = &file.text[position..start];
            if token == 0 || has_line_break(space) {
                all[token].above.push(Aside { text, follows_blank_line: has_blank_line(space) });
            } else {
                let place = match marked {
                    Some(item) => &mut all[item].mark,
                    None => &mut all[token - 1].after,
                };
                *place = Some(Remark { text, is_padded: space.len() > 2 || space.contains('\t') });
            }
            position = start + text.len();
        }
        let space = &file.text[position..gap.end];
        (all[token].starts_line, all[token].follows_blank_line) = (has_line_break(space), has_blank_line(space));
        marked = item_starts.next_if_eq(&token).or(marked.filter(|_| !all[token].starts_line));
    }
    all
}

fn has_blank_line(space: &str) -> bool {
    space.matches('\n').count().max(space.matches('\r').count()) > 1
}
