//! A report as a LaTeX document, whose body can be pasted into a paper.

use super::document::{Document, Inline, Line, Part, Tone};
use super::latex_text::escape;
use super::math::tex;

/// A long table is cut into pieces that fit a page, since `longtable` fails in a paper of two columns.
const ROWS_TOGETHER: usize = 25;

const PREAMBLE: &str = r"\documentclass{article}
\usepackage[margin=25mm]{geometry}
\usepackage{lmodern}
% To put the body into a paper, load these packages there.
\usepackage[T1]{fontenc}
\usepackage{amsmath,amssymb,graphicx}
\begin{document}
\begingroup
\raggedright
\setlength{\parindent}{0pt}
\setlength{\parskip}{0.6ex plus 0.2ex}
\setlength{\lineskiplimit}{2pt}
\setlength{\lineskip}{3pt}
% A label, and what it labels.
\def\sureboundrow#1#2{\par\hangindent=8.5em\leavevmode\sbox0{#1\quad}%
  \ifdim\wd0<8.5em\makebox[8.5em][l]{\usebox0}\else\usebox0\fi#2\par}
% Shrinks what cannot be broken, if it is wider than this share of a line.
\providecommand{\sureboundfit}[2][0.72]{{\sbox0{$\displaystyle#2$}%
  \ifdim\wd0>#1\linewidth\resizebox{#1\linewidth}{!}{\usebox0}\else\usebox0\fi}}
\setlength{\fboxsep}{1.5pt}
\renewcommand{\arraystretch}{1.15}
";

pub fn latex(document: &Document) -> String {
    let body: String = document.parts.iter().map(part).collect();
    let title = escape(&document.title);
    format!("{PREAMBLE}\n\\section*{{Report on \\texttt{{{title}}}}}\n{body}\n\\par\\endgroup\n\\end{{document}}\n")
}

fn part(part: &Part) -> String {
    match part {
        Part::Heading(title) => format!("\n\\subsection*{{{}}}\n", line(title)),
        Part::Subheading(title) => format!("\n\\subsubsection*{{{title}}}\n"),
        Part::Paragraph(text) => format!("\n{}\n", line(text)),
        Part::Conclusion { lead, statement, remarks, .. } => {
            let remarks: String = remarks.iter().map(|remark| format!("\n{}\n", line(remark))).collect();
            // No page break may part a statement from its verdict.
            let statement = format!("{{\\centering\\interlinepenalty=10000 {}\\par}}", inline(statement));
            format!("\n{}\\par\\nopagebreak\n{statement}\n{remarks}", line(lead))
        }
        Part::List(rows) => {
            let row = |(label, text): &(Line, Line)| format!("\\sureboundrow{{{}}}{{{}}}\n", line(label), line(text));
            format!("\n{}", rows.iter().map(row).collect::<String>())
        }
        Part::Table { headings, rows } => rows.chunks(ROWS_TOGETHER).map(|rows| table(headings, rows)).collect(),
        Part::Drawing { .. } => String::new(),
    }
}

fn table(headings: &[&str], rows: &[Vec<Line>]) -> String {
    let row = |cells: &Vec<Line>| format!("{} \\\\\n", cells.iter().map(line).collect::<Vec<_>>().join(" & "));
    let (columns, head) = ("l".repeat(headings.len()), headings.join(" & "));
    let body: String = rows.iter().map(row).collect();
    format!(
        "\n\\sureboundfit[1]{{\\begin{{tabular}}{{{columns}}}\n\\hline\n{head} \\\\\n\\hline\n{body}\\hline\n\\end{{tabular}}}}\n"
    )
}

fn line(line: &Line) -> String {
    line.iter().map(inline).collect()
}

fn inline(inline: &Inline) -> String {
    let typewritten = |text| format!(r"\texttt{{{}}}", escape(text));
    match inline {
        Inline::Words(text) | Inline::Quote(text) => escape(text),
        Inline::Name(text) => typewritten(text),
        Inline::Math(formula) => match &formula.layout {
            Some(math) if math.is_tall() => format!(r"$\displaystyle {}$", tex::write_fitted(math, r"\sureboundfit")),
            Some(math) => format!("${}$", tex::write_fitted(math, r"\sureboundfit")),
            None => typewritten(&formula.source),
        },
        Inline::Verdict(verdict) => match Tone::of(*verdict) {
            Tone::Good => format!(r"\textbf{{{}}}", verdict.as_str()),
            Tone::Doubtful | Tone::Bad => format!(r"\fbox{{\textbf{{{}}}}}", verdict.as_str().to_uppercase()),
        },
    }
}
