//! A bound against its temperature.

use super::axis::{Scale, linear_ticks, logarithmic_ticks};
use super::inline::line;
use crate::typeset::document::{Plot, rough};

const WIDTH: f64 = 640.0;
const HEIGHT: f64 = 250.0;
const LEFT: f64 = 64.0;
const RIGHT: f64 = WIDTH - 28.0;
const TOP: f64 = 24.0;
const BOTTOM: f64 = HEIGHT - 24.0;
/// The room between the curve and the lower edge.
const CLEARANCE: f64 = 14.0;

pub fn draw(plot: &Plot) -> String {
    let across = Scale::spanning(plot.points.iter().map(|point| libm::log10(point.0)), LEFT, RIGHT);
    let up = Scale::spanning(plot.points.iter().map(|point| point.1), BOTTOM - CLEARANCE, TOP);
    let place = |(x, y): (f64, f64)| (across.place(libm::log10(x)), up.place(y));
    let mut shapes = Vec::new();
    for tick in linear_ticks(up.low, up.high) {
        let y = up.place(tick);
        shapes.push(format!(r#"<path class="grid" d="M{LEFT} {y:.1}H{RIGHT}"/>"#));
        shapes.push(label(LEFT - 8.0, y + 4.0, "end", &rough(tick)));
    }
    for tick in logarithmic_ticks(libm::exp10(across.low), libm::exp10(across.high)) {
        let x = across.place(libm::log10(tick));
        shapes.push(format!(r#"<path class="grid" d="M{x:.1} {TOP}V{BOTTOM}"/>"#));
        shapes.push(label(x, BOTTOM + 17.0, "middle", &rough(tick)));
    }
    let points: Vec<_> = plot.points.iter().map(|point| place(*point)).map(|(x, y)| format!("{x:.1},{y:.1}")).collect();
    shapes.push(format!(r#"<polyline class="curve" points="{}"/>"#, points.join(" ")));
    let ((x, y), (best_x, best_y)) = (place(plot.chosen), place(plot.best));
    shapes.push(format!(r#"<circle class="best" cx="{best_x:.1}" cy="{best_y:.1}" r="4"/>"#));
    if (best_x - x).abs() > 20.0 {
        shapes.push(label(best_x, best_y - 10.0, "middle", "best"));
    }
    shapes.push(format!(r#"<path class="marker" d="M{x:.1} {}V{BOTTOM}"/>"#, TOP - 6.0));
    shapes.push(format!(r#"<circle class="chosen" cx="{x:.1}" cy="{y:.1}" r="4.5"/>"#));
    shapes.push(label(x, TOP - 11.0, "middle", "chosen"));
    format!(
        "<p class=\"axis\">{}</p>\n<svg class=\"plot\" viewBox=\"0 0 {WIDTH} {HEIGHT}\" role=\"img\" \
         aria-label=\"The estimated bound against the temperature\">\n{}\n</svg>\n<p class=\"axis across\">{}</p>\n",
        line(&plot.up),
        shapes.join("\n"),
        line(&plot.across),
    )
}

fn label(x: f64, y: f64, anchor: &str, text: &str) -> String {
    format!(r#"<text x="{x:.1}" y="{y:.1}" text-anchor="{anchor}">{text}</text>"#)
}
