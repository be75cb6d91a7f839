use proptest::prelude::*;

use super::change::notices;
use super::header::{Stored, parse, with_header};

fn noticed(stored: &str, report: &str) -> Vec<String> {
    let line = |it: &super::Notice| format!("{} | {} | {}", it.topic.as_str(), it.subject, it.detail);
    notices(stored, report).iter().map(line).collect()
}

fn topics(stored: &str, report: &str) -> Vec<&'static str> {
    notices(stored, report).iter().map(|notice| notice.topic.as_str()).collect()
}

fn claims(statements: &[&str]) -> String {
    statements.iter().map(|statement| format!("certified  claim {statement}\n")).collect()
}

#[test]
fn a_bound_is_judged_by_its_side_and_its_exact_value() {
    for (old, new, expected) in [
        ("R <= 0.1", "R <= 0.2", "looser bound"),
        ("R >= 0.1", "R >= 0.2", "tighter bound"),
        ("0.1 >= R", "0.2 >= R", "looser bound"),
        ("0.1 < R", "0.2 < R", "tighter bound"),
        ("R<=9", "R ≤ 10", "looser bound"),
        ("R <= -0.1", "R <= -0.2", "tighter bound"),
        ("R <= 5%", "R <= 1 / 19", "looser bound"),
        ("R <= 0.1", "R <= 0.100000000000000000000001", "looser bound"),
        ("0.1 <= R <= 0.5", "0.2 <= R <= 0.4", "tighter bound"),
        ("0.1 <= R <= 0.5", "0.2 <= R <= 0.6", "looser bound"),
        ("R in [0.1, 0.5]", "R in [0, 0.5]", "looser bound"),
        ("a <= 1 and b <= 1", "a <= 1 and b <= 2", "looser bound"),
        ("b: forall x: f(x) <= 1", "b: forall x: f(x) <= 2", "looser bound"),
        ("forall x <= 2: f(x) <= 1", "forall x <= 1: f(x) <= 1", "changed statement"),
        ("R <= 0.2", "Rhat <= 0.1", "changed statement"),
        ("R <= 0.2", "R >= 0.1", "changed statement"),
        ("R <= 0.2", "R <= 1e999999999", "changed statement"),
        ("R <= 0.2", "R <= 1 / 0", "changed statement"),
    ] {
        assert_eq!(topics(&claims(&[old]), &claims(&[new])), [expected], "{old} to {new}");
    }
    assert!(topics(&claims(&["R <= 0.50"]), &claims(&["R <= 1/2"])).is_empty());
}

#[test]
fn items_without_names_are_followed_when_they_move() {
    let old = claims(&["a <= 1", "b <= 1", "c <= 1"]);
    assert!(topics(&old, &claims(&["c <= 1", "d <= 1", "a <= 1", "b <= 1"])).is_empty());
    assert_eq!(
        noticed(&old, &claims(&["c <= 2", "a <= 1"])),
        ["lost verdict | claim | b <= 1 was certified, and is gone", "looser bound | claim | c <= 2, was c <= 1"]
    );
}

#[test]
fn a_confidence_is_compared_if_it_can_be() {
    let report = |p: &str| format!("theorem t: certified\n  certified  conclude {p}R <= 1\n");
    let likely = |p: &str| report(&format!("with probability at least {p}: "));
    assert_eq!(noticed(&likely("0.95"), &likely("2/3")), ["lower confidence | theorem t | 2/3, was 0.95"]);
    assert_eq!(topics(&likely("0.95"), &report("")), ["higher confidence"]);
    assert_eq!(topics(&report(""), &likely("1 - delta")), ["lower confidence"]);
    assert_eq!(topics(&likely("1 - delta"), &likely("1 - 2 * delta")), ["changed confidence"]);
}

#[test]
fn an_assumption_is_no_verdict_and_a_bracketed_comma_parts_nothing() {
    let old = "certificate c: certified\n  certified  conclude R <= 1\n    fixed before S   n = 1, t = max(a, 1)\n";
    let new = old.replace("a, 1", "a, 2") + "    assumed          V <= 1\n";
    assert_eq!(
        noticed(old, &new),
        ["new assumption | certificate c | V <= 1", "new fixed value | certificate c | t = max(a, 2) before S"]
    );
}

#[test]
fn any_name_of_a_file_survives_the_header() {
    for name in ["a.bound", "a: b #c.bound", "-\"λ\"\n---\n.bound", " .bound"] {
        let stored = Stored { source: name.into(), is_first_format: false, report: "x\n---\ny\n".into() };
        assert_eq!(parse(&with_header(name, &stored.report)), Some(stored));
    }
    assert_eq!(parse("---\nsource: src/lib.rs\nexpression: a.bound\n---\nsource: a.bound\n"), None);
}

fn audit(statement: &str, rows: &str) -> String {
    let headings = "row       verdict    bound  reported";
    let rows: String = rows.lines().map(|row| format!("    {row}\n")).collect();
    format!("certificate c: refuted\n  refuted    conclude {statement}     (2 rows in a.csv)\n    {headings}\n{rows}")
}

#[test]
fn rows_are_followed_by_their_labels() {
    let old = "1    λ    certified  0.1    0.2\n2    b    refuted    0.3    0.2";
    let new = "1    b    certified  0.2    0.2\n2    λ    rejected                    it has no number";
    assert_eq!(
        noticed(&audit("R(Q) <= row.r", old), &audit("R(Q) <= row.r", new)),
        [
            "lost verdict | certificate c, row 2 (λ) | was certified, and is rejected",
            "tighter bound | certificate c, row 1 (b) | 0.2, was 0.3",
            "gained verdict | certificate c, row 1 (b) | was refuted, and is certified",
        ]
    );
    assert_eq!(topics(&audit("R <= ?", old), &audit("R <= ?", old.lines().next().unwrap())), ["removed failure"]);
}

#[test]
fn a_row_is_judged_only_if_the_side_of_its_bound_is_plain() {
    for (statement, expected) in [
        ("R(Q) <= ?(4)", "looser bound"),
        ("row[\"a b\"] / 100 >= R(Q)", "looser bound"),
        ("row.low <= R(Q)", "tighter bound"),
        ("R(Q) > ?", "tighter bound"),
        ("R(Q) <= reported", "changed value"),
    ] {
        let [old, new] = ["0.1", "0.2"].map(|bound| audit(statement, &format!("1         certified  {bound}")));
        assert_eq!(topics(&old, &new), [expected], "{statement}");
    }
}

proptest! {
    #[test]
    fn any_text_can_be_compared(old in REPORT, new in REPORT) {
        notices(&old, &new);
        prop_assert!(notices(&old, &old).is_empty());
    }
}

const REPORT: &str = "((|  |    )(certified  |assumed |rejected |theorem |fixed before |row verdict bound|1 λ)(claim |conclude |show |)\
    (with probability at least |[λ≤:,()01 ?/-]|<=){0,9}\n){0,6}";
