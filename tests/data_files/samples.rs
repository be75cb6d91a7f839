//! Statistics of a sample that is observed from a file, against plain floats.

use std::process::Command;

use crate::common::{BINARY, root, run};
use crate::{assert_certified, assert_refused, check};

const ROWS: usize = 300;

fn loss(row: usize) -> f64 {
    (row * 37 % 101) as f64 / 100.0
}

fn table() -> String {
    let row = |row| format!("{},{},{}\n", ["b", "a", "b"][row % 3], loss(row), u8::from(row % 7 == 0));
    "kind,loss,wrong\n".to_owned() + &(0..ROWS).map(row).collect::<String>()
}

fn observed(goal: &str) -> String {
    format!(
        "use std.concentration\ndata t = \"t.csv\"
        certificate c in spread_draws(n = len(t)) {{
          observe forall i in 1..n: X(S[i]) = t.loss[i]
          {goal}
        }}"
    )
}

#[test]
fn any_mean_over_the_sample_is_worked_out() {
    let mean_of = |rows: std::ops::Range<usize>, f: &dyn Fn(f64) -> f64| {
        rows.clone().map(|row| f(loss(row))).sum::<f64>() / rows.len() as f64
    };
    let mean = mean_of(0..ROWS, &|x| x);
    for (term, value) in [
        ("Xbar", mean),
        ("Vn", mean_of(0..ROWS, &|x| (x - mean).powi(2)) * 300.0 / 299.0),
        ("mean[z in S](exp(-X(z)))", mean_of(0..ROWS, &|x| (-x).exp())),
        ("mean[z in S](indicator(X(z) <= 0.37))", mean_of(0..ROWS, &|x| f64::from(x <= 0.37))),
        ("mean[z in S[101..150]](X(z)^2)", mean_of(100..150, &|x| x * x)),
        ("sum[i in 1..n](X(S[i]) / i)", (0..ROWS).map(|row| loss(row) / (row + 1) as f64).sum()),
    ] {
        let goal = format!("conclude {} <= {term} <= {}", value - 1e-9, value + 1e-9);
        assert_certified(&[("t.csv", &table())], &observed(&goal));
    }
}

#[test]
fn a_row_out_of_range_is_named_with_its_value() {
    let spoilt = table().replacen("\na,0.47,", "\na,-1,", 1);
    let proof = observed("conclude Xbar <= 1");
    assert_refused(&[("t.csv", &spoilt)], &proof, "row 5");
    assert_refused(&[("t.csv", &spoilt)], &proof, "X(S[5]) = -1");
}

#[test]
fn a_sample_may_be_observed_in_two_parts() {
    let proof = "data d = \"d.json\"
        certificate c in unit_draws(n = 4) {
          observe forall i in 1..2: X(S[i]) = d.a[i]
          observe forall i in 3..4: X(S[i]) = d.b[i - 2]
          conclude X(S[1]) + X(S[4]) = 0.9
        }";
    assert_certified(
        &[("d.json", r#"{"a": [0.1, 0.2], "b": [0.4, 0.8]}"#)],
        &format!("use std.concentration\n{proof}"),
    );
}

#[test]
fn a_report_draws_the_bounds_that_rows_give() {
    for template in ["evaluation", "compare", "best-of", "any-range"] {
        let proof = format!("src/guide/templates/{template}.bound");
        let page = run(Command::new(BINARY).args(["report", "--format", "html", &proof]).current_dir(root())).stdout;
        assert!(page.contains("is made of") && !page.contains("Not drawn"), "{template}");
    }
}

#[test]
fn groups_come_in_the_order_of_their_first_rows() {
    let proof =
        "data t = \"t.csv\"\nfor part in t by kind { show sum[i in 1..len(part)](part.wrong[i]) + 1000 * len(part) }";
    let wrong = |is_a: bool| (0..ROWS).filter(|row| (row % 3 == 1) == is_a && row % 7 == 0).count();
    let output = check(&[("t.csv", &table())], proof).stdout;
    let rows: Vec<_> =
        output.lines().skip(2).take(2).map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    assert_eq!(
        rows,
        [format!("1 b certified {}", 200_000 + wrong(false)), format!("2 a certified {}", 100_000 + wrong(true))]
    );
    assert_refused(&[("t.csv", &table().replacen("\na,", "\n,", 1))], proof, "row 2 has no value");
    assert_refused(&[("t.csv", &table().replacen("\na,", "\nA,", 1))], proof, "has both `A` and `a`");
    let accented = table().replacen("\na,", "\ne\u{301},", 1).replace("\na,", "\né,");
    assert!(check(&[("t.csv", &accented)], proof).stdout.contains(&(100_000 + wrong(true)).to_string()));
}

#[test]
fn sums_over_a_matrix_work_in_either_order() {
    let cell = |i: usize, j: usize| (i * 31 + j * 17) % 10;
    let rows: Vec<Vec<_>> = (0..700).map(|i| (0..400).map(|j| cell(i, j)).collect()).collect();
    let by_rows: usize = rows.iter().map(|row| row.iter().sum::<usize>().pow(2)).sum();
    let by_columns: usize = (0..400).map(|j| (0..700).map(|i| cell(i, j) * i).max().unwrap()).sum();
    let proof = format!(
        "data L = \"L.json\"
        claim sum[i in 1..len(L, 1)](sum[j in 1..len(L, 2)](L[i, j])^2) = {by_rows}
        claim sum[j in 1..400](max[i in 1..700](L[i, j] * (i - 1))) = {by_columns}"
    );
    assert_certified(&[("L.json", &format!("{rows:?}"))], &proof);
}

#[test]
fn a_sorted_list_rises() {
    let claim = "sorted(t.loss)[1] = 0 and sorted(t.loss)[300] = 1 and forall i in 1..299: sorted(t.loss)[i] <= sorted(t.loss)[i + 1]";
    assert_certified(&[("t.csv", &table())], &format!("data t = \"t.csv\"\nclaim {claim}"));
}
