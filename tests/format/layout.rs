//! Each rule of the layout, on a small text.

use surebound::format::{Refusal, format};
use surebound::syntax::Concrete;

#[track_caller]
fn becomes(text: &str, expected: &str) {
    assert_eq!(format(text).unwrap(), expected);
    assert_eq!(format(expected).unwrap(), expected, "the result is not stable");
}

#[track_caller]
fn stays(text: &str) {
    becomes(text, text);
}

/// A name of so many columns.
fn long(letter: &str, columns: usize) -> String {
    letter.repeat(columns)
}

#[test]
fn operators_are_spaced_and_brackets_are_not() {
    becomes("show - x ^ - 2+f ( a,b )*( 1-y )/2", "show -x^-2 + f(a, b) * (1 - y) / 2\n");
    becomes("show E [ z~P ] ( w .mu [ i ]+row [ \"a  b\" ] )", "show E[z ~ P](w.mu[i] + row[\"a  b\"])\n");
    becomes("use std . learning use\"a.bound\"", "use std.learning\nuse \"a.bound\"\n");
    becomes(
        "claim(a<1 and b≤? ( 2 ))by union [ j ] ( f ( x=1 ) )",
        "claim (a < 1 and b ≤ ?(2)) by union[j](f(x = 1))\n",
    );
    becomes("show KL({ a :1 / 2,b:1-1/2 },Q)", "show KL({a: 1/2, b: 1 - 1 / 2}, Q)\n");
}

#[test]
fn a_range_keeps_its_meaning() {
    becomes("claim forall k in 1 ..n,x in( 0,+inf ) :k>0", "claim forall k in 1..n, x in (0, +inf): k > 0\n");
    becomes("claim forall k in 1..\nwhere k>2:k>0", "claim forall k in 1..\n    where k > 2:\n  k > 0\n");
    stays("setting s {\n  choose k in 1.. from S\n  fix j in 1.., c(1..9) on H\n}\n");
    becomes("claim X(S[1 .. n][2])>0", "claim X(S[1..n][2]) > 0\n");
}

#[test]
fn blocks_are_indented_and_set_off() {
    becomes(
        "\n\nlet a=1\n# About s.\nsetting s{\n\n\tfix x\n\n\n\nfix y\n\n}setting t in s(x=1){\n}\nshow a\n\n\n",
        "let a = 1\n\n# About s.\nsetting s {\n  fix x\n\n  fix y\n}\n\nsetting t in s(x = 1) {}\n\nshow a\n",
    );
    becomes(
        "for row in \"a.csv\"{certificate c{conclude row.x<1}}",
        "for row in \"a.csv\" {\n  certificate c {\n    conclude row.x < 1\n  }\n}\n",
    );
}

#[test]
fn a_stated_format_is_spaced_like_a_call() {
    becomes(
        "data t=\"log\"as  table ( header=1,rows = 1..40 )",
        "data t = \"log\" as table(header = 1, rows = 1..40)\n",
    );
    becomes(
        "show 1\nfor row in run.all as table(rows=1..2){show row.x}",
        "show 1\n\nfor row in run.all as table(rows = 1..2) {\n  show row.x\n}\n",
    );
}

#[test]
fn a_break_at_a_seam_stays_and_any_other_closes() {
    stays("claim a: x <= y\n  by b\n");
    stays("claim a: x\n    <= y\n    <= z\n  by b\n");
    stays("claim a: forall x:\n  x < 1\n  and x > 0\n  by b,\n     c\n");
    becomes("claim\na\n: f(\nx\n)^\n2 <= y", "claim a: f(x)^2 <= y\n");
    becomes("claim x <= a +\nb by\nc\n, d", "claim x <= a\n    + b\n  by c,\n     d\n");
}

#[test]
fn a_long_item_breaks_at_its_best_seam() {
    let [a, b, c] = ["a", "b", "c"].map(|letter| long(letter, 50));
    becomes(&format!("claim {a} <= {b} by {c}"), &format!("claim {a} <= {b}\n  by {c}\n"));
    becomes(
        &format!("claim n: forall x in [0, 1]: {a} <= {b}"),
        &format!("claim n: forall x in [0, 1]:\n  {a} <= {b}\n"),
    );
    becomes(&format!("claim n: x <= {a} + {b} - {c}"), &format!("claim n:\n  x <= {a} + {b}\n    - {c}\n"));
    becomes(&format!("show max({a}, {b}, {c})"), &format!("show max({a}, {b},\n         {c})\n"));
    stays(&format!("show {}\n", long("a", 200)));
}

#[test]
fn a_line_is_measured_in_columns() {
    stays(&format!("claim {} <= 1 by b\n", long("R̂", 104)));
    becomes(&format!("claim {} <= 1 by b", long("R̂", 105)), &format!("claim {} <= 1\n  by b\n", long("R̂", 105)));
}

#[test]
fn a_mark_stays_on_the_first_line_of_its_item() {
    let (a, b) = (long("a", 60), long("b", 60));
    becomes(&format!("claim {a} < 1 by {b} # expect: x"), &format!("claim {a} < 1  # expect: x\n  by {b}\n"));
    becomes("claim x <= # expect: x\n 1", "claim x  # expect: x\n  <= 1\n");
    becomes(
        "theorem t { fix x conclude x < 1 } # expect: x",
        "theorem t {\n  fix x\n  conclude x < 1  # expect: x\n}\n",
    );
    becomes("claim # one\n x < 1 # two", "claim  # one\n  x < 1  # two\n");
}

#[test]
fn comments_keep_their_text_and_their_place() {
    stays("# Title\n#\n# Statement.  One\n#             two.\nclaim a: 1 < 2\n\n#the end\n");
    becomes("setting s { # a\n# b  \nfix x\n\n      # c\n} # d", "setting s {  # a\n  # b\n  fix x\n\n  # c\n}  # d\n");
    becomes("claim 1 < 2 by a,\n# why\nb # and\n", "claim 1 < 2\n  by a,\n     # why\n     b  # and\n");
    stays("# nothing else\n");
    stays("");
}

#[test]
fn comments_line_up_if_the_author_padded_one() {
    stays("let a = 1  # one\nlet bcd = 2  # two\n");
    becomes("let a=1   # one\nlet bcd=2 # two\n", "let a = 1    # one\nlet bcd = 2  # two\n");
}

#[test]
fn line_endings_and_a_byte_order_mark_stay() {
    becomes("\u{FEFF}# a\r\n\r\n\r\nshow  1 # b\r\nshow\u{A0}2\n", "\u{FEFF}# a\r\n\r\nshow 1  # b\r\nshow 2\r\n");
    becomes("# a\rshow 1\r\rshow 2", "# a\nshow 1\n\nshow 2\n");
}

#[test]
fn a_syntax_error_anywhere_is_refused() {
    for text in ["show 1 +", "theorem t { fix x", "for r in \"a\" { theorem t { step } }", "}", "show \"a"] {
        assert!(matches!(format(text), Err(Refusal::Syntax(_))), "{text}");
    }
}

#[test]
fn the_guard_sees_each_kind_of_change() {
    let same = |a, b| Concrete::parse(a).unwrap().reads_like(&Concrete::parse(b).unwrap());
    assert!(same("show 1+2 # a", "# a\nshow 1 + 2"));
    assert!(!same("show 1 + 2", "show 1 + 3"));
    assert!(!same("show 1 # a", "show 1"));
    // The same tokens, but the first range ends at `show`.
    assert!(!same("fix k in 1..show - x", "fix k in 1.. show - x"));
}
