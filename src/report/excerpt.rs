//! The parts of the source that a diagnostic points at, made safe and short.

use std::ops::Range;
use std::rc::Rc;

use annotate_snippets::{AnnotationKind, Element, Origin, Snippet};

use super::escape::escaped;
use super::lines::{LineCache, Lines};
use crate::diagnostic::{Place, Source};

/// The most characters shown of a line.
const MAX_WIDTH: usize = 160;
/// How many of those come before the mark, where the start of a line is cut.
const LEAD: usize = 50;
/// Marks further apart get separate excerpts, so that no excerpt costs as much as its file.
const MAX_LINES_APART: usize = 200;
/// The renderer shows a line that lies this near a mark, and folds the others.
const CONTEXT_LINES: usize = 2;
const CUT: &str = "...";

/// A label, on the first line of its span.
struct Mark<'a> {
    source: &'a Rc<Source>,
    line: usize,
    column: usize,
    /// The line as shown.
    text: String,
    /// Within `text`.
    span: Range<usize>,
    is_cut: bool,
    kind: AnnotationKind,
    label: String,
}

pub(super) fn excerpts(labels: &[(Place, String)], cache: &mut LineCache) -> Vec<Element<'static>> {
    let mut groups: Vec<Vec<Mark>> = Vec::new();
    for (place, label) in labels {
        let kind = if groups.is_empty() { AnnotationKind::Primary } else { AnnotationKind::Context };
        let mark = Mark::new(place, label, kind, cache.lines(&place.source));
        match groups.iter_mut().find(|group| group[0].shares_excerpt(&mark)) {
            Some(group) => group.push(mark),
            None => groups.push(vec![mark]),
        }
    }
    groups.iter().flat_map(|group| excerpt(&group[0], group, cache.lines(group[0].source))).collect()
}

impl<'a> Mark<'a> {
    fn new(place: &'a Place, label: &str, kind: AnnotationKind, lines: &Lines) -> Mark<'a> {
        let line = lines.index(place.span.start);
        let range = lines.range(line);
        let whole = &place.source.text[range.clone()];
        let within = |offset: usize| {
            let offset = offset.saturating_sub(range.start).min(whole.len());
            (0..=offset).rfind(|at| whole.is_char_boundary(*at)).unwrap_or(0)
        };
        let (start, end) = (within(place.span.start), within(place.span.end.max(place.span.start)));
        let is_cut = first_characters(whole).len() < whole.len();
        let from = whole[..start].char_indices().nth_back(LEAD).filter(|_| is_cut).map_or(0, |(at, _)| at);
        let to = from + first_characters(&whole[from..]).len();
        let (opening, closing) = (if from > 0 { CUT } else { "" }, if to < whole.len() { CUT } else { "" });
        let shown_at = |offset: usize| opening.len() + escaped(&whole[from..offset.min(to)]).len();
        Mark {
            source: &place.source,
            line,
            column: whole[..start].chars().count(),
            text: format!("{opening}{}{closing}", escaped(&whole[from..to])),
            span: shown_at(start)..shown_at(end),
            is_cut,
            kind,
            label: escaped(label),
        }
    }

    fn shares_excerpt(&self, other: &Mark) -> bool {
        let is_near = self.line.abs_diff(other.line) <= MAX_LINES_APART;
        Rc::ptr_eq(self.source, other.source) && is_near && !self.is_cut && !other.is_cut
    }
}

fn first_characters(line: &str) -> &str {
    line.char_indices().nth(MAX_WIDTH).map_or(line, |(end, _)| &line[..end])
}

/// The position is given apart from the text, since the renderer would count columns in the text as cut.
fn excerpt(main: &Mark, marks: &[Mark], lines: &Lines) -> [Element<'static>; 2] {
    let (first, last) = marks.iter().fold((main.line, main.line), |(a, b), mark| (a.min(mark.line), b.max(mark.line)));
    let (mut text, mut annotations) = (String::new(), Vec::new());
    for line in first..=last {
        let on_line = || marks.iter().filter(|mark| mark.line == line);
        annotations.extend(on_line().map(|mark| {
            let label = (!mark.label.is_empty()).then(|| mark.label.clone());
            mark.kind.span(text.len() + mark.span.start..text.len() + mark.span.end).label(label)
        }));
        if let Some(mark) = on_line().next() {
            text += &mark.text;
        } else if marks.iter().any(|mark| mark.line.abs_diff(line) <= CONTEXT_LINES) {
            let whole = &main.source.text[lines.range(line)];
            let shown = first_characters(whole);
            text += &(escaped(shown) + if shown.len() < whole.len() { CUT } else { "" });
        }
        text.push('\n');
    }
    let origin = Origin::path(escaped(&main.source.name)).line(main.line + 1).char_column(main.column + 1);
    [origin.into(), Snippet::source(text).line_start(first + 1).annotations(annotations).into()]
}
