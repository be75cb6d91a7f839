//! `surebound report`. Nothing here needs TeX or a browser.

mod common;

use std::path::Path;
use std::process::Command;

use common::{BINARY, Output, files, root, run};
use surebound::check::{Checker, Verdict};
use surebound::cli::with_large_stack;
use surebound::drawing::{Drawings, DrawnBound, Meaning, drawings};
use surebound::elaborate::Loader;
use surebound::present::{FileReport, ItemReport};
use surebound::report::audit::by_item;
use surebound::typeset;
use tempfile::TempDir;

const FORMATS: [&str; 3] = ["latex", "markdown", "html"];

fn report_in(folder: &Path, arguments: &[&str]) -> Output {
    run(Command::new(BINARY).arg("report").args(arguments).current_dir(folder))
}

fn report(file: &str, format: &str) -> String {
    report_in(&root().join("tests/reports"), &["--format", format, file]).stdout
}

fn assert_snapshot(name: &str, text: &str) {
    insta::with_settings!({ snapshot_path => "reports/snapshots", prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!(name, text);
    });
}

fn folder_with(text: &str) -> TempDir {
    let folder = TempDir::new().unwrap();
    std::fs::write(folder.path().join("a.bound"), text).unwrap();
    folder
}

fn drawings_at(path: &Path) -> Vec<Drawings> {
    with_large_stack(|| drawings(&mut Checker::default(), &Loader::new().load(path).unwrap()))
}

/// Of the last certificate of an example.
fn drawings_of(example: &str) -> Drawings {
    drawings_at(&root().join(format!("proofs/examples/{example}.bound"))).pop().unwrap()
}

/// Of a certificate with these last items.
fn drawings_with(items: &str) -> Drawings {
    let folder = folder_with(&format!("use std.pac_bayes\ncertificate c in {items} }}"));
    drawings_at(&folder.path().join("a.bound")).pop().unwrap()
}

#[track_caller]
fn assert_parts(bound: &DrawnBound, expected: &[f64]) {
    let found: Vec<f64> = bound.parts.iter().map(|part| part.value).collect();
    let is_near = found.iter().zip(expected).all(|(found, expected)| (found - expected).abs() < 1e-6);
    assert!(is_near && found.len() == expected.len(), "{found:?} is not {expected:?}");
}

#[test]
fn each_format_has_its_snapshot() {
    for format in FORMATS {
        assert_snapshot(&format!("tour_{format}"), &without_pictures(&report("tour.bound", format)));
    }
    assert_snapshot("audit_markdown", &report("audit.bound", "markdown"));
}

/// The style and the points of a curve would drown a diff.
fn without_pictures(text: &str) -> String {
    let body = text.split_once("</style>\n").map_or(text, |(_, body)| body);
    body.lines().filter(|line| !line.starts_with("<polyline")).map(|line| format!("{line}\n")).collect()
}

#[test]
fn it_exits_as_check_does() {
    let axiom = "axiom a cite \"B\" { conclude 1 < 2 }";
    for (text, options, code) in [
        ("claim 1 < 2", &[][..], 0),
        ("claim 2 < 1", &[], 1),
        ("claim (", &[], 1),
        (axiom, &[], 1),
        (axiom, &["--allow-axioms"], 0),
        ("# nothing", &[], 2),
    ] {
        let output = report_in(folder_with(text).path(), &[&["a.bound"], options].concat());
        assert_eq!(
            (output.code, output.stderr.is_empty(), output.stdout.is_empty()),
            (code, code == 0, code == 2),
            "{text}"
        );
        assert_eq!(output.stdout.contains("**certified**"), text == "claim 1 < 2", "{text}");
    }
    for path in ["missing.bound", "."] {
        assert_eq!(report_in(folder_with("").path(), &[path]).code, 2);
    }
}

#[test]
fn an_axiom_of_the_library_is_not_called_certified() {
    let output = report_in(&root().join("proofs/std"), &["series.bound"]);
    assert!(output.stdout.contains("## Axiom `basel`: **ASSUMED**"), "{}", output.stdout);
}

#[test]
fn a_bound_that_overspends_shows_no_number_and_no_drawing() {
    let text = common::read(&root().join("tests/reports/tour.bound"));
    assert!(report("tour.bound", "html").contains("0.1147"));
    let folder = folder_with(&text.replace("probability 0.95", "probability 0.99"));
    for format in FORMATS {
        let written = report_in(folder.path(), &["--format", format, "a.bound"]).stdout;
        assert!(written.contains("probability-budget") && !written.contains("0.114") && !written.contains("<svg"));
    }
}

#[test]
fn every_verdict_of_the_rejected_proofs_is_shown() {
    for path in files("proofs/rejected", "bound") {
        with_large_stack(|| {
            let (file, mut checker) = (Loader::new().load(&path).unwrap(), Checker::default());
            let outcome = FileReport::of(checker.check(&file));
            let html = typeset::html(&typeset::compose(&file, &outcome, &drawings(&mut checker, &file)));
            let has_failed = |item: &&ItemReport| !matches!(item.verdict, Verdict::Certified | Verdict::Assumed);
            let failed = outcome.blocks.iter().flat_map(by_item).filter(|rows| rows.iter().any(has_failed)).count();
            let shown = [r#"<dt><b class="verdict bad">"#, r#"<div class="conclusion bad">"#];
            assert_eq!(
                shown.map(|mark| html.matches(mark).count()).iter().sum::<usize>(),
                failed,
                "{}",
                path.display()
            );
        });
    }
}

#[test]
fn users_text_stays_text() {
    let both = |format| report("text.bound", format) + &report("audit.bound", format);
    let html = both("html");
    assert!(html.contains("&lt;script&gt;alert(1)&lt;/script&gt; &amp;amp;") && html.contains("&lt;b&gt;a|b"));
    assert!(["<script", "<b>", "<i>", "<error", "\u{202e}"].iter().all(|markup| !html.contains(markup)));

    let latex = both("latex");
    assert!(latex.contains(r"\textbackslash{}input\{x\} \$x\textasciicircum{}2\$ 100\% \#1 \textasciitilde{}"));
    assert!(latex.contains(r"-{}- @me Müller \ensuremath{\lambda} [U+4E2D]") && latex.contains(r"\& 50\%"));
    assert_eq!(latex.matches(r"\end{document}").count(), 2);

    assert_snapshot("text_markdown", &report("text.bound", "markdown"));
}

#[test]
fn a_file_name_stays_text() {
    let folder = TempDir::new().unwrap();
    std::fs::write(folder.path().join("a_&`.bound"), "claim 1 < 2").unwrap();
    for (format, title) in
        FORMATS.into_iter().zip([r"a\_\&\textasciigrave{}.bound", "`` a_&`.bound ``", "a_&amp;`.bound"])
    {
        assert!(report_in(folder.path(), &["--format", format, "a_&`.bound"]).stdout.contains(title), "{format}");
    }
}

#[test]
fn html_loads_nothing_and_labels_its_estimates() {
    let html = report("tour.bound", "html");
    assert!(["src=", "href=", "url(", "@import", "http:", "https:"].iter().all(|link| !html.contains(link)));
    assert_eq!(html.matches("<figure>").count(), 3);
    assert_eq!(html.matches("floating-point estimate").count(), 2);
    assert!(!html.contains("NaN"));
}

#[test]
fn a_sum_is_drawn_as_its_summands() {
    let (lambda, n) = (1.5, 200.0);
    let variance = lambda * 0.01 / (2.0 * (1.0 - lambda / 3.0));
    let expected = [0.18, 2.0 / (lambda * n), 200_f64.ln() / (lambda * n), variance];
    assert_parts(&drawings_of("temperature_grid").bounds[0], &expected);
}

#[test]
fn chained_bounds_are_drawn_from_the_observed_average() {
    let Drawings { bounds, spending, .. } = drawings_of("monte_carlo");
    assert_parts(&bounds[0], &[0.0198415, 0.001112, 0.003817, 0.016426]);
    assert_eq!(bounds[0].parts[1].meaning, Meaning::Margin("chernoff_kl".to_owned()));
    assert!(bounds[0].curves.is_empty());
    let spending = spending.unwrap();
    let shares: Vec<_> =
        spending.events.iter().map(|(event, share)| (event.sample(), (share * 35.0).round())).collect();
    assert_eq!(shares, [("S".into(), 25.0), ("W".into(), 10.0)]);
    assert_eq!([spending.allowed.to_string(), spending.rest.to_string()], ["0.035", "0"]);
}

#[test]
fn a_lower_bound_falls_from_its_average() {
    let bound = &drawings_of("smoothing_radius").bounds[0];
    assert!(!bound.is_upper);
    // Half of the normal quantile at 0.999, and the way from there to 1.500100.
    assert_parts(bound, &[1.545116, -0.045016]);
}

#[test]
fn a_series_of_costs_takes_what_the_other_events_leave() {
    let spending = drawings_of("occam_subsampled").spending.unwrap();
    assert_eq!((spending.events.len(), spending.unpriced.len(), &*spending.rest.to_string()), (1, 1, "0.01"));
}

#[test]
fn the_curve_is_the_cited_bound_at_other_temperatures() {
    let curve = &drawings_of("temperature_grid").bounds[0].curves[0];
    let complexity = (2.0 + 200_f64.ln()) / 200.0;
    for (lambda, bound) in &curve.points {
        assert!((0.18 + complexity / lambda + lambda * 0.01 / (2.0 * (1.0 - lambda / 3.0)) - bound).abs() < 1e-9);
    }
    let root = (2.0 * complexity / 0.01).sqrt();
    assert!((curve.best.0 - root / (1.0 + root / 3.0)).abs() < 0.03 && curve.chosen.0 == 1.5 && curve.is_fixed);
}

#[test]
fn the_curve_stays_where_the_theorem_gives_a_bound() {
    let limited = drawings_of("own_bernstein");
    assert!(limited.bounds[0].curves[0].points.iter().all(|(lambda, _)| *lambda <= 1.0));
    // Past 2 * (n - 1) / n, solving for V(Q) would turn the inequality round.
    let solved = drawings_with(
        "spread(n = 10_000, delta = 0.05) { observe KL(Q, prior) = 40 and Vn(Q) = 0.01
         conclude with probability 0.95: V(Q) <= ? by pac_bayes_variance(gamma = 0.5)",
    );
    assert!(solved.bounds[0].curves[0].points.iter().all(|(gamma, bound)| *gamma < 2.0 && *bound > 0.0));
}

#[test]
fn a_temperature_that_an_assumption_ties_down_has_no_curve() {
    for example in ["exponential_losses", "gaussian_loss"] {
        assert!(drawings_of(example).bounds[0].curves.is_empty(), "{example}");
    }
}

#[test]
fn an_estimate_that_is_not_the_certified_bound_is_not_drawn() {
    let drawings = drawings_with(
        "unit_draws(n = 100) { conclude with probability 0.95: exp(n * kl(Xbar, mu)) <= 400 by markov(maurer, 0.05)",
    );
    assert!(drawings.bounds.is_empty() && drawings.spending.is_some());
}
