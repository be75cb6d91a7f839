use std::rc::Rc;

use super::{Colour, diagnostic};
use crate::diagnostic::{Diagnostic, Place, Source};
use crate::syntax::Span;

fn pointing(text: &str, start: usize, end: usize) -> String {
    let source = Rc::new(Source { name: "a.bound".into(), text: text.into(), is_built_in: false });
    diagnostic(&Diagnostic::new(None, "wrong").at(&Place { source, span: Span { start, end } }, "here"), Colour::Plain)
}

fn pointing_at_x(text: &str) -> String {
    let start = text.find('x').unwrap();
    pointing(text, start, start + 1)
}

#[test]
fn positions_are_those_of_an_editor() {
    assert!(pointing_at_x("\u{feff}λ x").contains("a.bound:1:3"));
    assert!(pointing_at_x("a\r\nb\rc\n\nx").contains("a.bound:5:1"));
    assert!(pointing_at_x("\t数 x").contains("1:4\n  |\n1 |     数 x\n  |        ^ here"));
}

#[test]
fn a_long_line_is_cut_around_the_mark() {
    let report = pointing_at_x(&format!("{0}x{0}", "λ".repeat(50_000)));
    assert!(report.contains("a.bound:1:50001") && report.contains("λxλ") && report.len() < 1_000);
}

#[test]
fn any_span_is_shown_without_control_characters() {
    for text in ["", "\n", "\u{feff}数\t\u{1b}[2J\r\n\u{9b}R\u{302}\r\r\u{202e}\0\n"] {
        for (start, end) in (0..text.len() + 2).flat_map(|start| (0..text.len() + 2).map(move |end| (start, end))) {
            let report = pointing(text, start, end);
            assert!(report.contains("^ here"), "{start}..{end}: {report}");
            assert!(!report.replace('\n', "").contains(super::escape::is_control));
        }
    }
}
