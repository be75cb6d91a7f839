//! Audits of tables and sums over arrays, through the binary, against plain floats.

mod common;

use std::fmt::Write;
use std::process::Command;

use common::{BINARY, run};
use serde_json::Value;
use tempfile::TempDir;

fn check(files: &[(&str, &str)], format: &str, threads: &str) -> String {
    let folder = TempDir::new().unwrap();
    files.iter().for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
    let mut command = Command::new(BINARY);
    command.args(["check", files[0].0, "--format", format]).env("RAYON_NUM_THREADS", threads);
    run(command.current_dir(folder.path())).stdout
}

fn report(proof: &str, table: &str) -> Value {
    let text = check(&[("a.bound", proof), ("t.csv", table)], "json", "2");
    serde_json::from_str::<Value>(&text).unwrap()["files"][0].take()
}

fn figure(item: &Value, field: &str) -> f64 {
    item[field].as_str().unwrap_or_else(|| panic!("no {field} in {item}")).parse().unwrap()
}

/// By bisection, between `q` and `end`.
fn kl_inverse(q: f64, c: f64, end: f64) -> f64 {
    let (mut inside, mut outside) = (q, end);
    for _ in 0..100 {
        let p = (inside + outside) / 2.0;
        *if q * (q / p).ln() + (1.0 - q) * ((1.0 - q) / (1.0 - p)).ln() <= c { &mut inside } else { &mut outside } = p;
    }
    inside
}

fn certificate(setting: &str, rest: &str) -> String {
    format!(
        "use std.concentration use std.pac_bayes for row in \"t.csv\" {{ certificate c in bounded(n = row.n) {{
           fix delta = row.delta {setting} {rest} }} }}"
    )
}

const POSTERIOR: &str = "fix prior on H choose Q on H observe KL(Q, prior) = row.kl and Rhat(Q) = row.q";

/// Rows of `n`, `delta`, `q` and `kl`, with a reported bound that is a hair too good on every third row.
fn table(bound: impl Fn([f64; 4]) -> f64, hair: f64) -> (String, Vec<f64>) {
    let (mut text, mut bounds) = ("n,delta,q,kl,reported\n".to_owned(), Vec::new());
    for k in 0..30 {
        let row = [2000 + 500 * (k % 7), 1 + k % 2, 2 + k, 3 * k].map(f64::from);
        let [n, delta, q, kl] = [row[0], row[1] / 1000.0, row[2] / 100.0, row[3]];
        bounds.push(bound([n, delta, q, kl]));
        let reported = bounds[bounds.len() - 1] + if k % 3 == 0 { -hair } else { hair };
        writeln!(text, "{n},{delta},{q},{kl},{reported}").unwrap();
    }
    (text, bounds)
}

fn pac_bayes_kl([n, delta, q, kl]: [f64; 4]) -> f64 {
    kl_inverse(q, (kl + (2.0 * n.sqrt() / delta).ln()) / n, 1.0)
}

fn assert_audit(file: &Value, bounds: &[f64], hair: f64) {
    let items = file["items"].as_array().unwrap();
    assert_eq!(items.len(), bounds.len());
    for (k, (item, bound)) in items.iter().zip(bounds).enumerate() {
        assert_eq!(item["row"], k + 1);
        assert_eq!(item["verdict"], if k % 3 == 0 { "undecided" } else { "certified" }, "{item}");
        assert!((-1e-14..1e-6).contains(&((figure(item, "bound") - bound) * hair.signum())), "{item} for {bound}");
        assert!(k % 3 != 0 || (figure(item, "shortfall") / hair.abs() - 1.0).abs() < 0.02, "{item}");
    }
    // 15 rows at 0.001, and 15 at 0.002.
    assert_eq!(file["tables"][0]["probability"], "0.955");
}

#[test]
fn an_audit_tells_a_bound_from_one_a_hair_too_low() {
    let (table, bounds) = table(pac_bayes_kl, 1e-11);
    let proof = certificate(POSTERIOR, "conclude with probability 1 - delta: R(Q) <= row.reported by pac_bayes_kl");
    assert_audit(&report(&proof, &table), &bounds, 1e-11);
}

#[test]
fn a_lower_bound_falls_short_when_it_is_too_high() {
    let (table, bounds) = table(|[n, delta, q, _]| kl_inverse(q, -delta.ln() / n, 0.0), -1e-9);
    let rest = "conclude with probability 1 - delta: R(h) >= row.reported by chernoff_kl_lower(X(z) = loss(h, z))";
    assert_audit(&report(&certificate("fix h in H observe Rhat(h) = row.q", rest), &table), &bounds, -1e-9);
}

#[test]
fn each_row_gets_its_own_value() {
    let (table, bounds) = table(pac_bayes_kl, 0.0);
    let proof = certificate(POSTERIOR, "conclude with probability 1 - delta: R(Q) <= ?(7) by pac_bayes_kl");
    let values: Vec<_> =
        report(&proof, &table)["items"].as_array().unwrap().iter().map(|it| figure(it, "value")).collect();
    assert_eq!(values, bounds.iter().map(|bound| (bound * 1e7).ceil() / 1e7).collect::<Vec<_>>());
}

#[test]
fn a_row_that_overspends_fails_alone() {
    let proof = certificate(POSTERIOR, "conclude with probability 0.999: R(Q) <= 1 / 2 by pac_bayes_kl");
    for (k, item) in report(&proof, &table(pac_bayes_kl, 0.0).0)["items"].as_array().unwrap().iter().enumerate() {
        assert_eq!(item["code"].as_str(), (k % 2 == 1).then_some("probability-budget"), "{item}");
        assert_eq!(item["verdict"] == "certified", k % 2 == 0, "{item}");
    }
}

#[test]
fn text_stays_text_in_a_spreadsheet() {
    let table = "name,x\n=SUM(A1),-1\n\"a;@b\",2\n";
    let text = check(&[("a.bound", "for r in \"t.csv\" { claim -r.x^3 <= 0 }"), ("t.csv", table)], "csv", "1");
    let rows: Vec<_> = csv::Reader::from_reader(text.as_bytes()).into_records().map(Result::unwrap).collect();
    let fields = |row: usize| rows[row].iter().skip(3).take(4).collect::<Vec<_>>();
    assert_eq!(fields(0), ["'-r.x^3 <= 0", "1", "'=SUM(A1)", "refuted"]);
    assert_eq!(fields(1), ["'-r.x^3 <= 0", "2", "a;@b", "certified"]);
    assert!(text.contains("\"a;@b\"") && rows[1][7].parse() == Ok(-8.0), "{text}");
}

#[test]
fn a_divergence_has_the_same_digits_on_any_number_of_threads() {
    let weights: Vec<_> = (0..70_000).map(|k| (f64::from(k % 997) / 1024.0, -f64::from(k % 61))).collect();
    let table = weights.iter().fold("mu,rho\n".to_owned(), |text, (mu, rho)| text + &format!("{mu},{rho}\n"));
    let proof = "data w = \"t.csv\" show KL(product[i in 1..len(w.mu)](normal(w.mu[i], log(1 + exp(w.rho[i])))),
                   product[i in 1..len(w.mu)](normal(mean = 0, sd = 0.5)))";
    let [one, five] = ["1", "5"].map(|threads| check(&[("a.bound", proof), ("t.csv", &table)], "text", threads));
    assert_eq!(one, five);
    let term = |(mu, rho): &(f64, f64)| {
        let sd = rho.exp().ln_1p();
        (0.5 / sd).ln() + 2.0 * (sd * sd + mu * mu) - 0.5
    };
    let low: f64 = one.split_once(" in [").and_then(|(_, rest)| rest.split_once(',')).expect(&one).0.parse().unwrap();
    assert!((low / weights.iter().map(term).sum::<f64>() - 1.0).abs() < 1e-10, "{one}");
}

#[test]
fn a_theorem_that_wins_on_one_row_alone_is_used_there() {
    let row = |k| if k == 1 { "5000,0.01,0.001,10\n".to_owned() } else { format!("5000,0.01,0.4{k},{}\n", 10 + k % 3) };
    let rest = "conclude with probability 0.98: R(Q) <= ?(5) by mcallester, catoni(C = 2)";
    let file =
        report(&certificate(POSTERIOR, rest), &(0..40).fold("n,delta,q,kl\n".to_owned(), |text, k| text + &row(k)));
    let catoni = (1.0 - (-0.002 - (10.0 + 100_f64.ln()) / 5000.0).exp()) / (1.0 - (-2_f64).exp());
    assert!((0.0..1e-5).contains(&(figure(&file["items"][1], "value") - catoni)), "{}", file["items"][1]);
}

#[test]
fn a_rejected_row_gives_no_confidence_back() {
    let proof = "for row in \"t.csv\" { certificate c { fix p = row.p conclude with probability p: row.x <= 1 } }";
    assert_eq!(report(proof, "p,x\n0.8,0\n1.6,0\n0.8,0\n")["tables"][0]["probability"], "0.6");
}

#[test]
fn a_step_is_not_false_because_what_it_cites_is() {
    let proof = "for row in \"t.csv\" { certificate c { choose y observe y >= row.x
        claim a: row.x <= 0.5 step s where y <= 0.4: row.x <= 0.5 by a conclude 0 <= 1 } }";
    let file = report(proof, "x\n0.9\n0.1\n0.2\n0.3\n0.25\n");
    assert_eq!([&file["items"][0]["verdict"], &file["items"][1]["verdict"]], ["refuted", "blocked"]);
}

#[test]
fn a_row_that_no_experiment_could_give_is_rejected() {
    let setting = "fix prior on H choose Q on H observe sqrt(KL(Q, prior)) = row.root / 10 and Rhat(Q) = 0.1";
    let proof = certificate(setting, "conclude with probability 0.9: R(Q) <= ? by pac_bayes_kl");
    let table = [-1, 1, 2, 3, 4].iter().fold("n,delta,root\n".to_owned(), |text, k| text + &format!("900,0.1,{k}\n"));
    let file = report(&proof, &table);
    assert_eq!([&file["items"][0]["code"], &file["items"][1]["verdict"]], ["contradictory-assumptions", "certified"]);
}
