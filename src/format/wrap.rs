//! Breaks one item into lines. What does not fit is cut at its best seams, and the pieces fill the lines.

use std::ops::Range;

use super::breaks::kept_breaks;
use super::comments::{Remark, Surroundings, surroundings};
use super::joints::{Joint, Seam, joints};
use super::measure::{INDENT, WIDTH, width};
use crate::syntax::{Concrete, Token};

/// Nothing is lined up or indented further right than this, so that there is room left to write in.
const MAX_INDENT: usize = WIDTH / 2;

#[derive(Default)]
pub struct Line<'a> {
    pub indent: usize,
    pub text: String,
    pub remark: Option<Remark<'a>>,
}

impl Line<'_> {
    pub fn width(&self) -> usize {
        self.indent + width(&self.text)
    }
}

/// The tokens of a file, and what stands between them.
pub struct Words<'a> {
    tokens: &'a [Token<'a>],
    joints: Vec<Joint>,
    must_break: Vec<bool>,
    pub around: Vec<Surroundings<'a>>,
}

impl<'a> Words<'a> {
    pub fn of(file: &'a Concrete<'a>) -> Words<'a> {
        let (joints, mut around) = (joints(file), surroundings(file));
        Words { tokens: &file.tokens, must_break: kept_breaks(file, &joints, &mut around), joints, around }
    }

    pub fn wrap(&self, item: Range<usize>, indent: usize) -> Vec<Line<'a>> {
        let mark = self.around[item.start].mark;
        let room_for_mark = mark.map_or(0, |mark| 2 + width(mark.text));
        let mut lines = self.wrap_leaving(room_for_mark, item.clone(), indent);
        if room_for_mark > 0 && lines[0].width() + room_for_mark > WIDTH {
            lines = self.wrap_leaving(0, item, indent);
        }
        lines[0].remark = mark.or(lines[0].remark);
        lines
    }

    fn wrap_leaving(&self, room_for_mark: usize, item: Range<usize>, indent: usize) -> Vec<Line<'a>> {
        let line = Line { indent, ..Line::default() };
        let (done, columns, first) = (Vec::new(), Vec::new(), item.start);
        let mut writer = Writer { words: self, first, indent, room_for_mark, done, line, column: indent, columns };
        writer.fill(item, indent + INDENT);
        writer.done.push(writer.line);
        writer.done
    }

    /// Whether the tokens can stand on one line, within so many columns.
    fn fit(&self, run: Range<usize>, mut room: usize) -> bool {
        run.clone().all(|token| {
            let is_inner = token > run.start;
            let needed = width(self.tokens[token].text) + usize::from(is_inner && !self.joints[token].is_tight);
            !(is_inner && self.must_break[token]) && room.checked_sub(needed).map(|left| room = left).is_some()
        })
    }

    /// A break that a comment forces is as good as one after a colon.
    fn seam(&self, token: usize) -> Seam {
        Some(self.joints[token].seam).filter(|seam| *seam != Seam::Closed).unwrap_or(Seam::Body)
    }

    /// The tokens before which the run is best cut. Seams outside brackets come first.
    fn cuts(&self, run: &Range<usize>) -> Vec<usize> {
        let may_break = |token: &usize| self.joints[*token].seam != Seam::Closed || self.must_break[*token];
        let cost = |token: &usize| (self.joints[*token].depth, self.seam(*token));
        let candidates = (run.start + 1..run.end).filter(may_break);
        let least = candidates.clone().map(|token| cost(&token)).min();
        candidates.filter(|token| Some(cost(token)) == least).collect()
    }
}

struct Writer<'w, 'a> {
    words: &'w Words<'a>,
    /// The item's first token, and its indent.
    first: usize,
    indent: usize,
    room_for_mark: usize,
    done: Vec<Line<'a>>,
    line: Line<'a>,
    /// Where the line ends so far.
    column: usize,
    /// Where each token written so far starts.
    columns: Vec<usize>,
}

impl Writer<'_, '_> {
    /// Writes a run from the current column on. Its further lines are indented by `hang`, unless they line up.
    fn fill(&mut self, run: Range<usize>, hang: usize) {
        let cuts = self.words.cuts(&run);
        let Some(seam) = cuts.first().map(|cut| self.words.seam(*cut)) else { return self.write(run) };
        if self.has_room_for(run.clone(), seam) {
            return self.write(run);
        }
        // Parts of equal standing start in one column.
        let hang = if seam == Seam::And && self.line.text.is_empty() && run.start > self.first {
            self.line.indent
        } else {
            hang
        };
        let (mut start, mut follows_broken_piece) = (run.start, false);
        for end in cuts.into_iter().chain([run.end]) {
            let is_first = start == run.start;
            let indent = self.indent_at(if is_first { end } else { start }, hang);
            if !is_first && (follows_broken_piece || !self.stays_on_line(start..end, seam, indent)) {
                self.break_line(start, indent);
            }
            let (lines_before, starts_line) = (self.done.len(), !is_first && self.line.text.is_empty());
            let is_nested = starts_line || end < run.end;
            self.fill(start..end, if is_nested { indent + INDENT } else { indent.max(hang) });
            (start, follows_broken_piece) = (end, self.done.len() > lines_before);
        }
    }

    /// The first line leaves room for its comment, but no formula is cut for that.
    fn has_room_for(&self, run: Range<usize>, seam: Seam) -> bool {
        let reserved = if self.done.is_empty() && seam <= Seam::Body { self.room_for_mark } else { 0 };
        let used = self.column + usize::from(self.is_spaced(run.start)) + reserved;
        self.words.fit(run, WIDTH.saturating_sub(used))
    }

    fn stays_on_line(&self, piece: Range<usize>, seam: Seam, indent: usize) -> bool {
        // A new line is no gain for an operand that has to be cut anyway.
        let is_cut_anyway = || {
            seam >= Seam::Comparison
                && self.column <= MAX_INDENT
                && !self.words.fit(piece.clone(), WIDTH - indent)
                && !self.words.cuts(&piece).is_empty()
        };
        // A statement that the author broke further on may start where the author started it.
        let kept_break = piece.clone().find(|token| seam == Seam::Body && self.words.must_break[*token]);
        let start = piece.start..kept_break.unwrap_or(piece.end);
        !self.words.must_break[piece.start] && (self.has_room_for(start, seam) || is_cut_anyway())
    }

    /// The indent of a line that starts with this token.
    fn indent_at(&self, token: usize, hang: usize) -> usize {
        let (Joint { depth, anchor, .. }, seam) = (self.words.joints[token], self.words.seam(token));
        if depth == 0 && seam <= Seam::Body {
            return self.indent + INDENT;
        }
        let column = anchor.and_then(|anchor| self.columns.get(anchor - self.first));
        let lined_up = column.map(|column| if seam <= Seam::List { *column } else { column + INDENT });
        lined_up.filter(|column| *column <= MAX_INDENT).unwrap_or(hang.min(MAX_INDENT))
    }

    fn break_line(&mut self, token: usize, indent: usize) {
        self.done.push(std::mem::replace(&mut self.line, Line { indent, ..Line::default() }));
        let asides = self.words.around[token].above.iter();
        self.done.extend(asides.map(|aside| Line { indent, text: aside.text.to_owned(), remark: None }));
        self.column = indent;
    }

    fn is_spaced(&self, token: usize) -> bool {
        !self.line.text.is_empty() && !self.words.joints[token].is_tight
    }

    fn write(&mut self, run: Range<usize>) {
        for token in run {
            if self.is_spaced(token) {
                self.line.text.push(' ');
                self.column += 1;
            }
            self.columns.push(self.column);
            self.line.text += self.words.tokens[token].text;
            self.column += width(self.words.tokens[token].text);
            self.line.remark = self.words.around[token].after;
        }
    }
}
