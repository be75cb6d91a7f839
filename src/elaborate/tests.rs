use super::*;
use crate::kernel::{Sort, Term};

/// What became of each item that is neither a hypothesis nor a requirement.
fn outcomes(text: &str) -> Vec<&'static str> {
    outcomes_of(&Loader::new().load_text("test", text))
}

fn outcomes_of(file: &File) -> Vec<&'static str> {
    let outcome = |item: &Item| match &item.content {
        Content::Hypothesis(..) | Content::Requirement(_) => None,
        Content::Goal(_) | Content::Show(_) => Some("read"),
        Content::Failed(error) => error.code.map(|code| code.as_str()),
        Content::Blocked(_) => Some("blocked"),
    };
    file.blocks.iter().flat_map(|block| &block.items).filter_map(outcome).collect()
}

fn certificate(items: &str) -> String {
    format!("use std.learning\ncertificate c in bounded(n = 10) {{ fix prior on H choose Q on H {items} }}")
}

fn goals(file: &File) -> Vec<&Goal> {
    let items = file.blocks.iter().flat_map(|block| &block.items);
    items.filter_map(|item| if let Content::Goal(goal) = &item.content { Some(&**goal) } else { None }).collect()
}

fn assert_same_statement(items: &str) {
    let file = Loader::new().load_text("test", &certificate(items));
    let [first, second] = goals(&file)[..] else { panic!("{:?}", outcomes_of(&file)) };
    assert_eq!(first.statement, second.statement);
}

const HOLDOUT: &str =
    "theorem holdout { space Z fix D on Z, m in 1.., X(Z), c sample S ~ D^m conclude mean[z in S](X(z)) <= c }";

#[test]
fn the_library_has_no_errors() {
    for (module, text) in LIBRARY {
        let file = Loader::with_library_proofs().load_text(module, text);
        assert!(outcomes_of(&file).iter().all(|outcome| *outcome == "read"), "{module}");
    }
}

#[test]
fn a_call_is_lifted_before_it_is_unfolded() {
    assert_same_statement("claim V(Q) = 0 conclude E[h ~ Q](E[z ~ P]((loss(h, z) - R(h))^2)) = 0");
}

#[test]
fn a_rounded_figure_is_within_half_its_last_digit() {
    assert_same_statement("claim R(Q) ~= -2.70% conclude -0.02705 <= R(Q) <= -0.02695");
}

#[test]
fn sorts_come_from_use() {
    assert_same_statement("claim forall a, b: a = b and R(b) = 0 conclude forall a in H, b in H: a = b and R(b) = 0");
    assert_same_statement("let B(D) = R(D) + KL(D, prior) claim B(Q) = 0 conclude R(Q) + KL(Q, prior) = 0");
    assert_same_statement("let B(D, F) = KL(D, F) + E[h ~ F](R(h)) claim B(Q, Q) = 0 conclude KL(Q, Q) + R(Q) = 0");
    assert_eq!(outcomes(&certificate("let B(D) = E[h ~ D](1) conclude 0 = 0")), ["sort", "blocked"]);
}

#[test]
fn the_drawn_sample_stays_out_of_a_fresh_one() {
    assert_eq!(outcomes(&certificate("conclude E[S](Rhat(Q)) <= 1")), ["depends-on-sample"]);
    let through_argument = "let f(a) = E[S](Rhat(prior) - a) claim f(1) = 0 conclude f(Rhat(prior)) = 0";
    assert_eq!(outcomes(&certificate(through_argument)), ["read", "depends-on-sample"]);
}

#[test]
fn a_sample_tells_its_space_distribution_and_size() {
    let citing = certificate("sample W ~ Q^7 conclude 0 = 0 by holdout(S = W, X = Rhat, c = 1)");
    let file = Loader::new().load_text("test", &format!("{HOLDOUT} {citing}"));
    let Cited::Theorem { substitution, .. } = &goals(&file)[1].by[0].cited else { panic!() };
    assert_eq!(substitution.spaces[0].to.name(), "H");
    assert_eq!(substitution.values[0].1.body.as_variable().unwrap().name(), "Q");
    assert_eq!(substitution.values[1].1.body, Term::from(7));
    assert!(matches!(substitution.values[2].1.parameters[0].sort(), Sort::Point(_)));
}

#[test]
fn only_a_union_lets_a_chosen_value_in() {
    let items =
        "choose j in 1..3 let c = j / 2 step 0 = 0 by holdout(X(z) = 1) conclude 0 = 0 by union[j](holdout(X(z) = 1))";
    assert_eq!(outcomes(&format!("{HOLDOUT} {}", certificate(items))), ["read", "depends-on-sample", "read"]);
}

#[test]
fn a_failed_declaration_blocks_the_rest_but_hides_no_syntax_error() {
    let items = "observe R(Q) = 0 claim 0 = 0 claim 1 + = 2 conclude 0 = 0";
    assert_eq!(outcomes(&certificate(items)), ["not-observable", "blocked", "syntax", "blocked"]);
}

#[test]
fn a_fresh_sample_can_be_observed_only_if_its_distribution_is_known() {
    assert_eq!(outcomes(&certificate("observe E[S](Rhat(prior)) = 0 conclude 0 = 0")), ["not-observable", "blocked"]);
    assert_eq!(
        outcomes(&certificate("sample W ~ Q^1 observe E[W](mean[h in W](Rhat(h))) = 0 conclude 0 = 0")),
        ["read"]
    );
}

#[test]
fn a_name_has_one_meaning() {
    assert_eq!(outcomes("claim forall x: forall x: x = x"), ["name"]);
    assert_eq!(outcomes(&format!("let n = 10 {}", certificate("conclude n = 10"))), ["read"]);
    assert_eq!(outcomes(&format!("let n = 11 {}", certificate("conclude n = 10"))), ["name"]);
    assert_eq!(outcomes("use std.learning let z = 1 theorem t in bounded(H = {h}) { conclude R(h) <= z }"), ["read"]);
}

#[test]
fn abbreviations_cannot_explode() {
    let lets: String = (1..60).map(|k| format!("let f{k}(x) = f{0}(x) + f{0}(x + 1)\n", k - 1)).collect();
    assert_eq!(outcomes(&format!("let f0(x) = x {lets} show f59(1)")), ["limit", "blocked"]);
}

#[test]
fn a_failed_import_is_an_error_and_blocks_missing_names() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.bound"), "use \"b.bound\" show one show two").unwrap();
    std::fs::write(folder.path().join("b.bound"), "use \"a.bound\" let one = 1").unwrap();
    let file = Loader::new().load(&folder.path().join("a.bound")).unwrap();
    assert_eq!(outcomes_of(&file), ["import", "read", "blocked"]);
}

const TANDEM: &str = "let tandem(x, z) = loss(x[1], z) * loss(x[2], z) let T(x) = E[z ~ P](tandem(x, z))";

#[test]
fn the_factors_of_a_product_come_from_use() {
    assert_same_statement("claim forall x: loss(x[2], x[1]) = 0 conclude forall x in Z * H: loss(x[2], x[1]) = 0");
    let parts = "R(x[1][1]) = loss(x[1][2], x[2])";
    assert_same_statement(&format!("claim forall x: {parts} conclude forall x in H * H * Z: {parts}"));
    assert_same_statement(&format!("{TANDEM} let B(D) = T(D * D) claim B(Q) = 0 conclude E[x ~ Q * Q](T(x)) = 0"));
    assert_same_statement(&format!("{TANDEM} let B(D) = T(Q * D) claim B(prior) = 0 conclude T(Q * prior) = 0"));
    let mean = "(R(x[1]) + R(x[2]))";
    assert_same_statement(&format!("let B(D) = E[x ~ D]{mean} claim B(Q * Q) = 0 conclude E[x ~ Q * Q]{mean} = 0"));
}

#[test]
fn a_part_needs_a_known_product() {
    for wrong in ["forall x: R(x[1]) = 0", "forall x in H * H * H: R(x[3]) = 0", "R(Q[1]) = 0", "forall x: x[1] = x"] {
        assert_eq!(outcomes(&certificate(&format!("conclude {wrong}"))), ["sort"], "{wrong}");
    }
    let lets: String = (1..20).map(|k| format!("let D{k} = D{0} * D{0}\n", k - 1)).collect();
    assert_eq!(outcomes(&certificate(&format!("let D0 = Q {lets} conclude 0 = 0"))), ["limit", "blocked"]);
}

#[test]
fn a_theorem_takes_a_product_for_a_space_and_finds_the_factors_of_its_own() {
    let pairs = "theorem pairs { space A, B fix D on A, F on B, m in 1.. sample W ~ (D * F)^m conclude 0 = 0 }";
    let items = "sample W ~ (Q * P)^7 conclude 0 = 0 by pairs, holdout(S = W, X(x) = loss(x[1], x[2]), c = 1)";
    let file = Loader::new().load_text("test", &format!("{HOLDOUT} {pairs} {}", certificate(items)));
    let spaces = goals(&file)[2].by.iter().flat_map(|citation| match &citation.cited {
        Cited::Theorem { substitution, .. } => substitution.spaces.iter().map(|map| map.to.name()),
        _ => panic!(),
    });
    assert_eq!(spaces.collect::<Vec<_>>(), ["H", "Z", "H * Z"]);
}

#[test]
fn a_union_runs_over_an_open_range_or_a_space() {
    let outcome = |items: &str| outcomes(&format!("{HOLDOUT} {}", certificate(items)))[1];
    assert_eq!(outcome("choose j in 1.. conclude 0 = 0 by union[j](holdout(X(z) = 1, c = j))"), "read");
    assert_eq!(outcome("choose g in H conclude 0 = 0 by union[g](holdout(X(z) = loss(g, z), c = 1))"), "read");
    assert_eq!(outcome("choose c > 0 conclude 0 = 0 by union[c](holdout(X(z) = 1))"), "misuse");
}

#[test]
fn nested_takes_the_variable_of_the_goal_or_a_new_one() {
    let outcome = |items: &str| outcomes(&format!("{HOLDOUT} {}", certificate(items)))[1];
    assert_eq!(outcome("conclude 0 = 0 by nested[c](holdout(X(z) = 1))"), "read");
    assert_eq!(outcome("conclude 0 = 0 by nested[c](holdout(X(z) = 1)), holdout(X(z) = 1)"), "name");
    assert_eq!(outcome("choose c conclude 0 = 0 by nested[c](holdout(X(z) = 1))"), "misuse");
    let items = certificate("conclude forall c > 0: 0 <= c by nested[c](holdout(X(z) = 1))");
    let file = Loader::new().load_text("test", &format!("{HOLDOUT} {items}"));
    let goal = goals(&file)[1];
    assert!(matches!(&goal.by[0].cited, Cited::Nested { variable, .. } if *variable == goal.quantified[0]));
}
