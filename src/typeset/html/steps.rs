//! Parts that add up to a whole, as a waterfall. It is a table, so that its labels can be MathML.

use super::axis::Scale;
use super::inline::line;
use crate::typeset::document::Bar;

/// The least width of a bar that is not zero, in per cent.
const HAIRLINE: f64 = 0.3;

pub fn draw(bars: &[Bar], whole: &Bar) -> String {
    let mut ends = vec![0.0];
    ends.extend(bars.iter().scan(0.0, |end, bar| {
        *end += bar.length;
        Some(*end)
    }));
    let scale = Scale::spanning(ends.iter().copied().chain([whole.length]), 0.0, 100.0 - HAIRLINE);
    let row = |bar: &Bar, start: f64, class: &str| {
        let (from, to) = (scale.place(start), scale.place(start + bar.length));
        let width = if bar.length == 0.0 { 0.0 } else { (to - from).abs().max(HAIRLINE) };
        let shape = format!(r#"<rect x="{:.2}%" width="{width:.2}%" height="100%"/>"#, from.min(to));
        let (label, figure) = (line(&bar.label), line(&bar.figure));
        format!(
            "<tr class=\"{class}\"><th>{label}</th><td><svg aria-hidden=\"true\">{shape}</svg></td><td>{figure}</td></tr>\n"
        )
    };
    let class = |bar: &Bar| match bar.length < 0.0 {
        _ if bar.is_remainder => "remainder",
        true => "fall",
        false => "rise",
    };
    let rows: String = bars.iter().zip(&ends).map(|(bar, start)| row(bar, *start, class(bar))).collect();
    format!("<table class=\"steps\">\n{rows}{}</table>\n", row(whole, 0.0, "whole"))
}
