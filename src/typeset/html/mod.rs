//! A report as one HTML file, with MathML and inline SVG. It has no script, and loads nothing.

mod axis;
mod curve;
mod inline;
mod steps;

use super::document::{Document, Line, Part, Picture};
use inline::{class, inline, line, text};

const STYLE: &str = include_str!("style.css");

pub fn html(document: &Document) -> String {
    let title = text(&document.title);
    let body: String = document.parts.iter().map(|each| part(each) + "\n").collect();
    format!(
        r#"<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Report on {title}</title>
<style>
{STYLE}</style>
</head>
<body>
<h1>Report on <code>{title}</code></h1>
{body}</body>
</html>
"#
    )
}

fn part(part: &Part) -> String {
    let paragraph = |content: &Line| format!("<p>{}</p>", line(content));
    match part {
        Part::Heading(title) => format!("<h2>{}</h2>", line(title)),
        Part::Subheading(title) => format!("<h3>{title}</h3>"),
        Part::Paragraph(content) => paragraph(content),
        Part::Conclusion { verdict, lead, statement, remarks } => format!(
            "<div class=\"conclusion {}\">\n{}\n<p class=\"statement\">{}</p>\n{}\n</div>",
            class(*verdict),
            paragraph(lead),
            inline(statement),
            remarks.iter().map(paragraph).collect::<Vec<_>>().join("\n"),
        ),
        Part::List(rows) => {
            let row = |(label, text): &(Line, Line)| format!("<dt>{}</dt><dd>{}</dd>\n", line(label), line(text));
            format!("<dl>\n{}</dl>", rows.iter().map(row).collect::<String>())
        }
        Part::Table { headings, rows } => {
            let cell = |cell: &Line| format!("<td>{}</td>", line(cell));
            let row = |cells: &Vec<Line>| format!("<tr>{}</tr>\n", cells.iter().map(cell).collect::<String>());
            let (head, body) = (headings.join("</th><th>"), rows.iter().map(row).collect::<String>());
            format!("<div class=\"audit\"><table>\n<thead><tr><th>{head}</th></tr></thead>\n{body}</table></div>")
        }
        Part::Drawing { title, picture, caption } => {
            let picture = match picture {
                Picture::Steps { bars, whole } => steps::draw(bars, whole),
                Picture::Curve(plot) => curve::draw(plot),
                Picture::Missing => String::new(),
            };
            format!(
                "<figure>\n<h3>{}</h3>\n{picture}<figcaption>{}</figcaption>\n</figure>",
                line(title),
                line(caption)
            )
        }
    }
}
