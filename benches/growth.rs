//! How time and memory grow: with the rows of an audit, for each theorem, and with the size of a single proof.
//! The arguments `audits` and `shapes` pick one of the two.

mod common;

use std::process::ExitCode;
use std::{fs, io};

use common::{BINARY, Cost, is_picked, passed, side_by_side};
use tempfile::TempDir;

/// Its first paragraph has the imports, and each other one a certificate. The first of those is the peer.
const AUDITS: &str = include_str!("audits.txt");
const ROWS: [usize; 4] = [10, 1_000, 100_000, 1_000_000];
const SIZES: [usize; 3] = [100, 1_000, 10_000];

fn check(folder: &TempDir, proof: &str, runs: usize) -> io::Result<Cost> {
    let path = folder.path().join("proof.bound").display().to_string();
    fs::write(&path, proof)?;
    let [cost] = side_by_side([&[BINARY, "check", &path]], runs)?;
    passed(Cost { output: String::new(), ..cost }, proof.lines().find(|it| it.contains("certificate")).unwrap_or(proof))
}

/// Each column fills its range evenly, in steps of an irrational share of it.
fn table(rows: usize) -> String {
    let row = |at: usize| {
        let within = |prime: f64, low: f64, high: f64| low + (high - low) * (at as f64 * prime.sqrt()).fract();
        let (n, draws, risk) = (within(2., 2e3, 9e4).round(), within(3., 1e3, 2e5), within(5., 0.01, 0.3));
        let (kl, spread, rate, step) =
            (within(7., 0.5, 400.), within(11., 0.001, 0.009), within(13., 0.05, 0.95), within(17., 50., 110.));
        format!("net {at},{n},{draws:.0},{:.0},{risk:.5},{kl:.2},{spread:.5},{rate:.2},{step:.0}\n", n * risk)
    };
    "name,n,draws,errors,risk,kl,spread,rate,step\n".to_owned() + &(1..=rows).map(row).collect::<String>()
}

fn audits() -> io::Result<()> {
    let (imports, certificates) = AUDITS.split_once("\n\n").unwrap_or_default();
    println!("audit                       rows         ms  / first        MB");
    for rows in ROWS {
        let (folder, mut peer) = (TempDir::new()?, None);
        fs::write(folder.path().join("runs.csv"), table(rows))?;
        for certificate in certificates.split("\n\n") {
            let proof = format!("{imports}\nfor row in \"runs.csv\" {{\n{certificate}\n}}");
            let Cost { milliseconds, megabytes, .. } = check(&folder, &proof, if rows > 1_000 { 1 } else { 11 })?;
            let (name, peer) = (certificate.split(' ').nth(1).unwrap_or_default(), *peer.get_or_insert(milliseconds));
            println!("{name:22} {rows:9}  {milliseconds:9.1}  {:7.2}  {megabytes:8.0}", milliseconds / peer);
        }
    }
    Ok(())
}

fn proofs(size: usize) -> [(&'static str, String); 6] {
    let each = |text: &str, between: &str| {
        (1..=size).map(|at| text.replace('@', &at.to_string())).collect::<Vec<_>>().join(between)
    };
    let proof = |space: &str, body: &str, goal: &str| {
        let head = format!("use std.concentration\nuse std.pac_bayes\ncertificate large in bounded(n = 50_000{space})");
        format!("{head} {{\n{body}\nconclude with probability 0.9: {goal}\n}}")
    };
    let posterior = "fix prior on H\nchoose Q on H\nobserve Rhat(Q) = 0.12 and KL(Q, prior) = 75";
    let (listed, by_kl) = (format!(", H = {{{}}}", each("p@", ", ")), "R(Q) <= ? by pac_bayes_kl(delta = 0.1)");
    let others = format!("fix other(1..{size}) in H\n{}\n{posterior}", each("observe Rhat(other(@)) <= 0.3", "\n"));
    let step = format!("step e@: R(p@) <= 0.1 by chernoff_kl(X(z) = loss(p@, z), delta = 0.1 / {size})");
    let events = each(&format!("fix p@ in H\nobserve Rhat(p@) = 0.07\n{step}"), "\n");
    let union = format!("R(best) <= ? by union[best](chernoff_kl(X(z) = loss(best, z), delta = 0.1 / {size}))");
    let (uniform, rising) = (format!("p@: 1 / {size}"), format!("p@: (2 * @ - 1) / {size}^2"));
    let masses = format!("let prior = {{{}}}\nlet Q = {{{}}}", each(&uniform, ", "), each(&rising, ", "));
    let grid = format!("{posterior}\nchoose k in 1..{size}\nobserve k = 3");
    let layers = |factor: &str| vec![factor; size.min(64)].join(" * ");
    let [before, after] = ["normal(mean = 0, sd = 2)", "normal(mean = 0.5, sd = 1)"].map(layers);
    let factors = format!("let prior = {before}\nlet Q = {after}\nobserve Rhat(Q) = 0.12");
    [
        ("observations", proof("", &others, by_kl)),
        ("events", proof("", &events, &format!("{} by {}", each("R(p@) <= 0.1", " and "), each("e@", ", ")))),
        ("union over points", proof(&listed, "choose best in H\nobserve Rhat(best) = 0.07", &union)),
        ("listed masses", proof(&listed, &format!("{masses}\nobserve Rhat(Q) = 0.12"), by_kl)),
        ("geometric grid", proof("", &grid, "R(Q) <= ? by union[k](catoni(C = k / 8, delta = 0.2 / 3^k))")),
        ("factors, up to 64", proof(&format!(", H = {}", layers("real")), &factors, by_kl)),
    ]
}

fn shapes() -> io::Result<()> {
    println!("proof                       size         ms        MB");
    for size in SIZES {
        for (name, proof) in proofs(size) {
            let cost = check(&TempDir::new()?, &proof, 3)?;
            println!("{name:22} {size:9}  {:9.1}  {:8.0}", cost.milliseconds, cost.megabytes);
        }
    }
    Ok(())
}

fn main() -> ExitCode {
    let parts = [("audits", audits as fn() -> io::Result<()>), ("shapes", shapes)];
    common::exit_code(parts.iter().filter(|(name, _)| is_picked(name)).try_for_each(|(_, print)| print()))
}
