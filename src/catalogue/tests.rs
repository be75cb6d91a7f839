use super::{Catalogue, layout, markdown, read, text};

const BASE: &str = "\
# Settings.
#
# Shared by all.

let twice(x) = 2 * x
setting base { fix n in 1.., a > 0  let half = a / 2  let unused = 1  assume small: a <= 1 }
";

const BOUNDS: &str = "\
# Bounds

use std.base

# Statement.  Half is at most 0.5 when a is
#             small. Hence the name.
# Conditions. None.
# An aside that is not shown.
theorem halved in base(n = 3) {
  fix delta in (0, 1)  # a remark
  let b = twice(half)
  let inner = 1
  step half <= inner
  conclude with probability 1 - delta: b <= n
    by small
}

certificate halved_example {
  conclude 1 <= 2
}

# Statement.  This comment is apart from the claim below.

claim internal: 1 <= 2

# Statement.  Taken on trust.
axiom trusted cite \"A book\" { conclude 1 <= 2 }

# Statement.  Squares are nonnegative.
claim square: forall x: x^2 >= 0 by internal
";

fn catalogue() -> Catalogue {
    read::catalogue(&[("std.base", BASE), ("std.bounds", BOUNDS)])
}

fn shown(name: &str) -> String {
    text::entry(catalogue().find(name).unwrap())
}

#[test]
fn the_list_has_the_first_sentence_of_each_statement() {
    let expected = "\
std.base: Settings
  Shared by all.

std.bounds: Bounds
  halved   Half is at most 0.5 when a is small.
  trusted  Taken on trust.
  square   Squares are nonnegative.

";
    assert!(text::list(&catalogue()).starts_with(expected));
}

#[test]
fn an_entry_spells_out_its_setting_and_leaves_out_its_proof() {
    let expected = "\
halved: theorem in `base`

Statement   Half is at most 0.5 when a is small. Hence the name.
Conditions  None.

Arguments   fix a > 0
            fix delta in (0, 1)
Assumes     a <= 1
Concludes   with probability 1 - delta:
            b <= n
Where       twice(x) = 2 * x
            n = 3
            half = a / 2
            b = twice(half)

use std.bounds

certificate halved_example {
  conclude 1 <= 2
}
";
    assert_eq!(shown("halved"), expected);
    assert!(shown("trusted").contains("Source      A book\n"));
    assert!(shown("square").ends_with("\n\nConcludes   forall x: x^2 >= 0\n\nuse std.bounds\n"));
}

#[test]
fn only_public_names_are_found_or_offered() {
    let help = |name| catalogue().find(name).err().and_then(|error| error.help).unwrap();
    assert_eq!(help("halvde"), "did you mean `halved`?");
    assert_eq!(help("internal"), help("interna"));
}

#[test]
fn a_setting_that_includes_itself_ends() {
    let catalogue = read::catalogue(&[("loop", "setting a in a { fix x }\n# Statement. S.\ntheorem t in a {}")]);
    assert!(text::entry(catalogue.find("t").unwrap()).contains("fix x"));
}

#[test]
fn formulas_in_prose_are_no_markup() {
    assert_eq!(markdown::escaped("a*b * c <= E[S](X), `E[S](a*b)`"), r"a\*b * c <= E[S]\(X), `E[S](a*b)`");
}

#[test]
fn long_lines_hang() {
    let word = "x".repeat(60);
    assert_eq!(layout::wrapped("a ", &format!("{word} b {word}"), 2), format!("a {word} b\n  {word}\n"));
}
