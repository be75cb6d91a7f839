//! That the layout means what the source does.

use proptest::prelude::*;

use super::{Math, Notation, mathml, tex};
use crate::print::{Decimal, Formula, Relation};
use crate::syntax::{BinaryOp, Expr, ExprKind, parse_term};

fn layout(declared: &[&str], source: &str) -> Option<Math> {
    Notation::new(declared.iter().map(|name| (*name).to_owned()).collect(), &[source]).written(source).layout
}

#[track_caller]
fn assert_tex(cases: &[(&str, &str)]) {
    for (source, expected) in cases {
        assert_eq!(tex::write(&layout(&[], source).unwrap()), *expected, "for {source}");
    }
}

#[test]
fn brackets_stay_where_they_matter() {
    assert_tex(&[
        ("a - (b - c)", "a - (b - c)"),
        ("(a - b) - c", "a - b - c"),
        ("a - -b", "a - ({-}b)"),
        ("a * -b", r"a \cdot ({-}b)"),
        ("-x^2", "{-}x^{2}"),
        ("(-x)^2", "({-}x)^{2}"),
        ("a^b^c", "a^{b^{c}}"),
        ("(a^b)^c", "(a^{b})^{c}"),
        ("(a / b)^2", r"{\left(\frac{a}{b}\right)}^{2}"),
        ("a / b / c", r"\frac{\frac{a}{b}}{c}"),
        ("log(x)^2", r"(\mathrm{log}(x))^{2}"),
        ("factorial(2 * n)", r"(2\,n)!"),
        ("factorial(factorial(n))", "(n!)!"),
        ("sum[k in 1..n](k + 1) * x", r"{\left(\sum_{k = 1}^{n}(k + 1)\right)} \cdot x"),
        ("E[z ~ P](z)^2", r"(\mathbb{E}_{z \sim P}[z])^{2}"),
        ("(forall x: x > 0) and y > 0", r"(\forall x\colon x > 0)\text{ and }y > 0"),
    ]);
}

#[test]
fn a_product_cannot_be_read_as_something_else() {
    assert_tex(&[
        ("2 * 3", r"2 \cdot 3"),
        ("2 * (1 / 3)", r"2 \cdot \frac{1}{3}"),
        ("f * (x + 1)", r"f \cdot (x + 1)"),
        ("a * loss", r"a \cdot \mathrm{loss}"),
        ("Q * Q", r"Q \cdot Q"),
        ("2 * lambda * n", r"2\,\lambda\,n"),
    ]);
}

#[test]
fn a_literal_keeps_its_value_and_its_digits() {
    assert_tex(&[
        ("0.0700", "0.0700"),
        ("2.70%", r"2.70\%"),
        ("(0.5%)^2", r"(0.5\%)^{2}"),
        ("1e-3", "0.001"),
        ("60_000", r"60\,000"),
        ("2.50e12", r"2.50 \times 10^{12}"),
        ("1e9^2", r"(1 \times 10^{9})^{2}"),
        ("5e3%", r"5 \times 10^{1}"),
        ("1e-999999999", r"1 \times 10^{{-}999999999}"),
    ]);
}

#[test]
fn a_printed_formula_is_laid_out_as_its_text_would_be() {
    let formula = Formula::name("run.x").related(Relation::AtMost, Formula::decimal("-2.50e-12"));
    assert_eq!(Notation::default().printed(&formula).layout, layout(&[], "run.x <= -2.50e-12"));
}

#[test]
fn dots_follow_digits_but_no_power_of_ten() {
    let going_on = |fraction: &str| {
        let decimal = Decimal { whole: "0".into(), fraction: fraction.into(), exponent: None, goes_on: true };
        let formula = Formula::name("x").equal_to([Formula::Negated(Box::new(Formula::Number(decimal)))]);
        Notation::default().printed(&formula).layout.as_ref().map(tex::write)
    };
    assert_eq!(going_on("123").as_deref(), Some(r"x = {-}0.123\ldots"));
    assert_eq!(going_on("0000000123"), None);
}

#[test]
fn directions_ends_and_quantifiers_are_kept() {
    assert_tex(&[
        ("a <= b < c", r"a \le b < c"),
        ("a >= b > c", r"a \ge b > c"),
        ("x in [0, 1)", r"x \in [0, 1)"),
        ("x in (-inf, 1]", r"x \in ({-}\infty, 1]"),
        ("k in 0..", r"k \in \lbrace 0, 1, \ldots\rbrace"),
        ("k in n / 2..n", r"k \in \mathbb{Z} \cap {\left[\frac{n}{2}, n\right]}"),
        ("floor(x) != ceil(x)", r"\lfloor x\rfloor \ne \lceil x\rceil"),
        ("up(x, 2) ~= down(x, 2)", r"\mathrm{up}(x, 2) \doteq \mathrm{down}(x, 2)"),
        ("forall y, h ~ Q: y = h", r"\forall y, \text{for almost every }h \sim Q\colon y = h"),
    ]);
}

#[test]
fn two_names_never_look_alike() {
    assert_tex(&[
        ("pi + Rhat + x_1 + Q'", r"\pi + \hat{R} + x_{1} + Q'"),
        ("pi + π", r"\mathrm{pi} + \pi"),
        ("x_1 + x1", r"\mathrm{x\_1} + \mathrm{x1}"),
        ("Rhat + R_hat", r"\mathrm{Rhat} + \mathrm{R\_hat}"),
    ]);
}

#[test]
fn a_redefined_function_loses_its_sign() {
    assert_eq!(tex::write(&layout(&["sqrt"], "sqrt(abs(x))").unwrap()), r"\mathrm{sqrt}(\lvert x\rvert)");
}

#[test]
fn what_cannot_be_laid_out_faithfully_is_left_as_text() {
    let deep = format!("{}2{}", "sqrt(".repeat(45), ")".repeat(45));
    for source in ["a < 1 or a > 2", &deep, &"1".repeat(200)] {
        assert_eq!(layout(&[], source), None, "for {source}");
    }
}

#[test]
fn mathml_escapes_signs_and_text() {
    let written = mathml::write(&layout(&[], r#"row["<b>&"] < 1"#).unwrap());
    assert!(written.contains(r#">"&lt;b&gt;&amp;"</mtext>"#) && written.contains(">&lt;</mo>"), "{written}");
}

/// The layout as a reader takes it: only fractions and exponents group without brackets.
fn read_back(math: &Math) -> String {
    match math {
        Math::Number(digits) => digits.clone(),
        Math::Letter(letter) => letter.to_string(),
        Math::Sign(sign) if sign.glyph.is_empty() => "*".to_owned(),
        Math::Sign(sign) => sign.glyph.to_owned(),
        Math::Row(parts) => parts.iter().map(read_back).collect(),
        Math::Fraction(pair) => format!("(({})/({}))", read_back(&pair[0]), read_back(&pair[1])),
        Math::Power(pair) => format!("{}^({})", read_back(&pair[0]), read_back(&pair[1])),
        Math::Fenced(_, inner, _) => format!("({})", read_back(inner)),
        _ => unreachable!("{math:?} is not arithmetic"),
    }
}

/// In the integers modulo a prime, with a quotient and a power that obey no law, so that any regrouping shows.
fn fingerprint(term: &Expr) -> i64 {
    let value = match &term.kind {
        ExprKind::Literal { digits, .. } => digits.parse().unwrap(),
        ExprKind::Name(name) => name.text.bytes().map(i64::from).sum(),
        ExprKind::Negate(inner) => -fingerprint(inner),
        ExprKind::Binary(operation, left, right) => match (operation, fingerprint(left), fingerprint(right)) {
            (BinaryOp::Add, a, b) => a + b,
            (BinaryOp::Subtract, a, b) => a - b,
            (BinaryOp::Multiply, a, b) => a * b,
            (BinaryOp::Divide, a, b) => a * a + 3 * b + 1,
            (BinaryOp::Power, a, b) => a * a + 7 * b + 5,
        },
        other => unreachable!("{other:?} is not arithmetic"),
    };
    value.rem_euclid(1_000_000_007)
}

fn arithmetic() -> impl Strategy<Value = String> {
    "[a-c2-9]".prop_recursive(4, 16, 2, |inner| {
        prop_oneof![
            1 => inner.clone().prop_map(|term| format!("-({term})")),
            4 => (inner.clone(), "[-+*/^]", inner).prop_map(|(a, sign, b)| format!("({a}){sign}({b})")),
        ]
    })
}

proptest! {
    #[test]
    fn arithmetic_reads_back_as_it_was_written(source in arithmetic()) {
        let seen = read_back(&layout(&[], &source).unwrap());
        prop_assert_eq!(fingerprint(&parse_term(&seen).unwrap()), fingerprint(&parse_term(&source).unwrap()), "{}", seen);
    }
}
