use super::limits::*;
use super::*;

/// A term with every operation in brackets.
fn shape(expr: &Expr) -> String {
    match &expr.kind {
        ExprKind::Literal { digits, exponent: 0 } => digits.clone(),
        ExprKind::Literal { digits, exponent } => format!("{digits}e{exponent}"),
        ExprKind::Name(name) => name.text.clone(),
        ExprKind::Negate(value) => format!("(-{})", shape(value)),
        ExprKind::Binary(operator, left, right) => {
            format!("({}{}{})", shape(left), ['+', '-', '*', '/', '^'][*operator as usize], shape(right))
        }
        other => format!("{other:?}"),
    }
}

/// The text of each item, marked `!` if it is broken, with the items of a block after its name.
fn outline(text: &str) -> Vec<String> {
    fn walk(text: &str, items: &[Item]) -> Vec<String> {
        let line = |item: &Item| match (&item.kind, &text[item.span.start..item.span.end]) {
            (ItemKind::Block(block), _) => format!("{} [{}]", block.name.text, walk(text, &block.items).join("; ")),
            (ItemKind::Loop(table), _) => format!("{} [{}]", table.row.text, walk(text, &table.items).join("; ")),
            (ItemKind::Broken { error, .. }, written) => {
                assert!(text.get(error.span.start..error.span.end).is_some() && error.message.len() < 400);
                format!("!{written}")
            }
            (_, written) => written.to_owned(),
        };
        items.iter().map(line).collect()
    }
    walk(text, &parse_file(text))
}

fn only_item(text: &str) -> ItemKind {
    let mut items = parse_file(text);
    assert_eq!(items.len(), 1, "{text}");
    items.remove(0).kind
}

fn error_of(text: &str) -> SyntaxError {
    match only_item(text) {
        ItemKind::Broken { error, .. } => error,
        _ => panic!("{text} parsed"),
    }
}

fn on_main_sized_stack(test: fn()) {
    std::thread::Builder::new().stack_size(8 << 20).spawn(test).unwrap().join().unwrap();
}

#[test]
fn precedence_literals_and_names() {
    for (text, expected) in [
        ("-x^2", "(-(x^2))"),
        ("a^b^c", "(a^(b^c))"),
        ("2^-3 * x", "((2^(-3))*x)"),
        ("a * -b - c - d", "(((a*(-b))-c)-d)"),
        ("a·b × c − d", "(((a*b)*c)-d)"),
        ("60_000 + 1e-3", "(60000+1e-3)"),
        ("2.70%", "270e-4"),
        ("\u{feff}R\u{302}₁′\u{a0}/\re\u{301} # note", "(R\u{302}₁′/é)"),
    ] {
        assert_eq!(shape(&parse_term(text).unwrap()), expected);
    }
}

#[test]
fn spans_hold_brackets_and_no_trailing_space() {
    let text = " (λ + 1) * f  # note\n";
    let span = parse_term(text).unwrap().span;
    assert_eq!(&text[span.start..span.end], "(λ + 1) * f");
}

#[test]
fn forall_extends_to_the_right() {
    let statement = parse_statement("(a < b) and forall h ~ p, t > 0 where t < 1: t < 2 and finite(t)").unwrap();
    let StatementKind::And(parts) = statement.kind else { panic!() };
    let [_, Statement { kind: StatementKind::Forall { variables, guard: Some(_), body }, .. }] = &parts[..] else {
        panic!()
    };
    assert!(variables.len() == 2 && matches!(body.kind, StatementKind::And(_)));
}

#[test]
fn ranges() {
    let range = |text: &str| match parse_statement(&format!("x in {text}")).map(|statement| statement.kind) {
        Ok(StatementKind::In(_, range)) => Some(range),
        _ => None,
    };
    assert!(matches!(range("(-∞, +inf)"), Some(Range::Real { low: None, high: None })));
    assert!(matches!(range("[0, inf)"), Some(Range::Real { low: Some(End { is_closed: true, .. }), high: None })));
    assert!(matches!(range("(n + 1)..2 * n"), Some(Range::Integers { high: Some(_), .. })));
    assert!(matches!(range("1.. "), Some(Range::Integers { high: None, .. })));
    assert!(matches!(range("{0, 1}"), Some(Range::Of(_))));
    assert!(["(inf, 0)", "(0, -inf)", "1.. n", "[0, 1] + 1"].iter().all(|text| range(text).is_none()));
}

#[test]
fn citations_tell_premises_from_values() {
    use CitationArgument::{Binder, Premise, Value};
    let text = "step a < b by markov(law(f), d), union[j](g), integrate(f, z in S), lawful(x), markov(f(z) = 1)";
    let ItemKind::Goal(goal) = only_item(text) else { panic!() };
    let arguments: Vec<_> = goal.by.iter().map(|citation| &citation.arguments[..]).collect();
    assert!(matches!(
        arguments[..],
        [[Premise(_), Value(_)], [Premise(_)], [Premise(_), Binder(..)], [Value(_)], [Value(_)]]
    ));
}

#[test]
fn no_word_is_reserved_and_line_breaks_mean_nothing() {
    let items = [
        "fix step, index, n in 1..",
        "sample sample ~ (Q * Q)^step",
        "choose on on space from from and sample, law",
        "let from(E) = on",
        "claim step: forall sample in 1..step where sample < step: step <= data by show",
        "step where step < 1: step < 2 by step",
        "step claim where a < b: a < use",
        "conclude with probability step: for <= ?",
        "show step",
        "use std.data",
        "data as = \"log\" as table(delimiter = \";\", rows = 1..40)",
        "data b = \"log\" as json",
        "show as",
    ];
    assert_eq!(outline(&items.join(" ")), items);
    assert_eq!(outline(&items.join(" ").replace(' ', "\r")), items.map(|item| item.replace(' ', "\r")));
}

#[test]
fn an_error_breaks_its_own_item_and_no_other() {
    for bad in [
        "claim x <= 2y",
        "claim a <= 0,05",
        "assume x < 1 or x > 2",
        "claim a < 2 step + 1",
        "let a = f(",
        "claim x < 1\nfor all x",
        "fix",
        "conclud x = x",
    ] {
        let text = format!("theorem t {{ fix x\n{bad}\nclaim x = x }} show 1");
        assert_eq!(outline(&text), [&format!("t [fix x; !{bad}; claim x = x]"), "show 1"]);
    }
}

#[test]
fn broken_blocks() {
    assert_eq!(outline("theorem a { fix x theorem b { } }"), ["a [fix x; !{]", "b []", "!}"]);
    assert_eq!(outline("theorem { fix x fix 2 } show 1"), ["!theorem { fix x fix 2 }", "!fix 2", "show 1"]);
    assert_eq!(outline("show 1\nlemma a { fix x } show 2"), ["show 1", "!lemma a { fix x }", "show 2"]);
    assert_eq!(outline("for r in \"a\" { theorem a { } } show 1"), ["r [a []]", "show 1"]);
    assert_eq!(outline("axiom a cite \"#\" in s(H = {h}) { } axiom b in s cite \"\" { }"), ["a []", "b []"]);
    let ItemKind::Broken { keyword, name, .. } = only_item("step tail: x <") else { panic!() };
    assert_eq!((keyword.unwrap(), name.unwrap().text), ("step", "tail".into()));
}

#[test]
fn habits_get_help_at_the_right_place() {
    for (text, place, help) in [
        ("show 2x", "x", "`*`"),
        ("show 2(x+1)", "(", "`*`"),
        ("show a b", "b", "`*`"),
        ("show a ** 2", "*", "`^`"),
        ("show \\lambda", "\\", "LaTeX"),
        ("show e^{x}", "{x}", "round"),
        ("show 0,05", ",", "point"),
        ("show max(x, 0,05)", "05", "point"),
        ("fix x in [0, 0,5]", ",", "point"),
        ("show .5", ".", "both sides"),
        ("show 5.", ".", "both sides"),
        ("claim a == b", "=", "single"),
        ("claim a =< b", "<", "`<=`"),
        ("claim a => b", ">", "`>=`"),
        ("show |x|", "|", "abs"),
        ("show x²", "²", "`^`"),
        ("show √x", "√", "sqrt"),
        ("show x // step one", "// step one", "`#`"),
        ("show x;", ";", "no `;`"),
        ("claim a < b or b < a", "or", "case"),
        ("use “a.bound”", "“a.bound”", "straight"),
        ("show KL(Q || P)", "|", "KL(Q, P)"),
        ("claim E[z ~ P] <= 1", "<=", "E[z ~ P](f(z))"),
        ("claim exp(f(x) <= 1", "(", "`)`"),
        ("claim forall x > 0 x < 1", "x", "`:`"),
        ("claim tail x < 1", "x", "`:`"),
        ("conclud x < 1", "conclud", "`conclude`"),
        ("lemma a { }", "lemma", "`theorem`"),
        ("sample S ~ P^2 * n", "P^2 * n", "P^(2 * n)"),
    ] {
        let error = error_of(text);
        assert_eq!(&text[error.span.start..error.span.end], place, "{text}: {error:?}");
        assert!(error.help.as_ref().is_some_and(|given| given.contains(help)), "{text}: {error:?}");
    }
}

#[test]
fn nesting_takes_no_exponential_time() {
    on_main_sized_stack(|| {
        for (start, open, inside, close) in [
            ("show ", "(", "x", ")"),
            ("show ", "f(a = ", "x", ")"),
            ("show ", "{", "x", ": 1}"),
            ("show ", "sum[k in (", "x", ")..n](k)"),
            ("claim ", "(", "a < b", ")"),
            ("step ", "forall x where (", "a < b", "): a < b"),
            ("step a < b by ", "markov(", "f", ", d)"),
            ("step a < b by ", "union[j](", "f", ")"),
        ] {
            let nest = |inside| format!("{start}{}{inside}{}", open.repeat(100), close.repeat(100));
            assert!(!matches!(only_item(&nest(inside)), ItemKind::Broken { .. }), "{open}");
            assert!(!error_of(&nest("a +")).is_limit);
        }
    });
}

#[test]
fn limits_refuse_what_is_past_them_and_nothing_less() {
    on_main_sized_stack(|| {
        for (limit, open, inside, close) in [
            (MAX_BRACKET_NESTING, "f(", "x < 1", ")"),
            (MAX_DEPTH - 2, "x + ", "x < 1", ""),
            (MAX_DEPTH - 2, "x^", "x < 1", ""),
            (MAX_DEPTH - 2, "-", "x < 1", ""),
            (MAX_DEPTH - 2, "forall x: ", "x < 1", ""),
            (MAX_LITERAL_DIGITS, "7", " < 1", ""),
        ] {
            let (left, right) = inside.split_at(inside.len() - 4);
            let parse = |n| parse_statement(&format!("{}{left}{}{right}", open.repeat(n), close.repeat(n)));
            assert!(parse(limit).is_ok(), "{open}");
            assert!([limit + 1, 50_000].iter().all(|n| parse(*n).is_err_and(|error| error.is_limit)), "{open}");
        }
        let towers = format!("{}x{}", format!("{}(", "-".repeat(1_500)).repeat(20), ")".repeat(20));
        for text in [&towers, "1e99999999999999999999", "1e-9223372036854775808", "?(99999999999)"] {
            assert!(parse_term(text).unwrap_err().is_limit);
        }
    });
}

#[test]
fn any_run_of_tokens_is_accounted_for() {
    let words: Vec<_> =
        "claim step theorem for fix forall in by E x é 1 .. . , : = | ( ) [ ] { } \" “ - ^ ? \n".split(' ').collect();
    let mut state = 1u64;
    let mut pick = || {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1);
        format!("{}{}", words[(state >> 33) as usize % words.len()], if state >> 62 == 0 { "" } else { " " })
    };
    for length in (0..20_000).map(|round| round % 12) {
        let text: String = (0..length).map(|_| pick()).collect();
        let _ = (outline(&text), parse_term(&text), parse_statement(&text));
        let items = parse_file(&text);
        let is_covered = |at| items.iter().any(|item| (item.span.start..item.span.end).contains(&at));
        assert!(text.char_indices().all(|(at, character)| character.is_whitespace() || is_covered(at)), "{text}");
    }
}

#[test]
fn certificates_and_steps_can_be_passed_over() {
    let text =
        "certificate a in s(H = {h}) { let D = {h: 1} conclude 1 + } claim b: 1 = 1 certificate c {} theorem d {}";
    let starts: Vec<_> =
        parse_without(text, &["certificate"]).iter().map(|item| &text[item.span.start..][..7]).collect();
    assert_eq!(starts, ["claim b", "theorem"]);
    let outline = parse_without("theorem t { step a: 1 + \n step b: 1 = 1 by a \n conclude 1 = 1 }", &["step"]);
    let [Item { kind: ItemKind::Block(block), .. }] = &outline[..] else { panic!("{outline:?}") };
    assert!(matches!(&block.items[..], [Item { kind: ItemKind::Goal(goal), .. }] if goal.kind == GoalKind::Conclude));
}

#[test]
fn a_long_text_has_the_tokens_of_its_parts() {
    let part = "claim λ: x[\"a # b\"] <= 1e-3 # \"no\r\n  and 1..2 \"open\n";
    let words = |text| super::tokenize(text).unwrap().iter().map(|token| (token.rule, token.text)).collect::<Vec<_>>();
    let long = part.repeat(5_000) + &"# the end\n".repeat(10_000);
    assert!(words(&long) == words(part).repeat(5_000));
}
