//! Wall time and peak memory of `surebound prove`, whole process, beside Sollya and z3, on `tests/lemmas.tsv`.
//!
//! Arguments pick rows by their ids. `docs/performance.md` describes the method.

mod common;
mod peers;

use std::process::ExitCode;
use std::{fs, io};

use common::{BINARY, Cost, RUNS, TIME_LIMIT, measure, run_once};
use peers::{Claim, sollya, z3};
use tempfile::NamedTempFile;

const TABLE: &str = "tests/lemmas.tsv";

struct Peer {
    program: &'static str,
    scripts: fn(&Claim) -> Vec<String>,
    verdict: fn(&str) -> &'static str,
}

const PEERS: [Peer; 2] = [
    Peer { program: "sollya", scripts: sollya::scripts, verdict: sollya::verdict },
    Peer { program: "z3", scripts: z3::scripts, verdict: z3::verdict },
];

enum Attempt {
    CannotState,
    Unsettled,
    Settled(Cost),
}

struct Row<'a> {
    id: &'a str,
    ours: Cost,
    is_settled: bool,
    peers: Vec<Attempt>,
}

/// A wrong verdict is an error, since it would make the times meaningless.
fn settles(program: &str, verdict: &str, expected: &str) -> io::Result<bool> {
    match verdict {
        "undecided" => Ok(false),
        _ if verdict == expected => Ok(true),
        _ => Err(io::Error::other(format!("{program} says `{verdict}`, and should say `{expected}`"))),
    }
}

impl Peer {
    /// The peer is charged only for its fastest script that settles the claim.
    fn attempt(&self, claim: &Claim, expected: &str) -> io::Result<Attempt> {
        let (scripts, mut costs) = ((self.scripts)(claim), Vec::new());
        for script in &scripts {
            let file = NamedTempFile::new()?;
            fs::write(&file, script)?;
            let arguments = [&*file.path().to_string_lossy()];
            let Cost { status, output, .. } = run_once(self.program, &arguments)?;
            // A run that reaches the time limit has no exit code.
            if status.code().is_some_and(|code| code != 0) {
                return Err(io::Error::other(format!("{} cannot run\n{script}{output}", self.program)));
            }
            if settles(self.program, (self.verdict)(&output), expected)? {
                costs.push(measure(self.program, &arguments)?);
            }
        }
        let fastest = costs.into_iter().min_by(|a, b| a.milliseconds.total_cmp(&b.milliseconds));
        Ok(fastest.map_or(if scripts.is_empty() { Attempt::CannotState } else { Attempt::Unsettled }, Attempt::Settled))
    }
}

impl Attempt {
    fn milliseconds(&self) -> Option<f64> {
        if let Attempt::Settled(cost) = self { Some(cost.milliseconds) } else { None }
    }

    fn cell(&self) -> String {
        match self {
            Attempt::CannotState => format!("{:>9}  {:6}", "-", ""),
            Attempt::Unsettled => format!("{:>9}  {:6}", "unsettled", ""),
            Attempt::Settled(cost) => cell(cost),
        }
    }
}

fn cell(cost: &Cost) -> String {
    format!("{:9.1}  {:6.1}", cost.milliseconds, cost.megabytes)
}

impl Row<'_> {
    fn measure(line: &str) -> io::Result<Row<'_>> {
        let [id, expected, statement, ..] = line.split('\t').collect::<Vec<_>>()[..] else {
            return Err(io::Error::other("the row has too few fields"));
        };
        let claim = Claim::parse(statement).ok_or_else(|| io::Error::other("the claim cannot be translated"))?;
        let ours = measure(BINARY, &["prove", statement])?;
        let is_settled = settles("surebound", ours.output.split_whitespace().next().unwrap_or("undecided"), expected)?;
        let peers = PEERS.iter().map(|peer| peer.attempt(&claim, expected)).collect::<io::Result<_>>()?;
        Ok(Row { id, ours, is_settled, peers })
    }

    /// Our time over the faster peer's, if one settles the claim. It is infinite if we do not.
    fn ratio(&self) -> Option<f64> {
        let fastest = self.peers.iter().filter_map(Attempt::milliseconds).min_by(f64::total_cmp)?;
        Some(if self.is_settled { self.ours.milliseconds / fastest } else { f64::INFINITY })
    }

    fn print(&self) {
        let peers: Vec<_> = self.peers.iter().map(Attempt::cell).collect();
        let ratio = self.ratio().map_or("-".into(), |ratio| format!("{ratio:.2}"));
        let remark = if self.is_settled { "" } else { "  (undecided)" };
        println!("{:4}  {}  {}  {ratio:>6}{remark}", self.id, cell(&self.ours), peers.join("  "));
    }
}

fn print_summary(rows: &[Row]) {
    println!("\nsurebound settles {} of {}.", rows.iter().filter(|row| row.is_settled).count(), rows.len());
    for (position, peer) in PEERS.iter().enumerate() {
        let attempts = || rows.iter().map(|row| &row.peers[position]);
        let stated = attempts().filter(|attempt| !matches!(attempt, Attempt::CannotState)).count();
        let settled = attempts().filter_map(Attempt::milliseconds).count();
        println!("{} settles {settled} of the {stated} that it can state.", peer.program);
    }
    let mut ratios: Vec<_> = rows.iter().filter_map(Row::ratio).collect();
    ratios.sort_by(f64::total_cmp);
    if let count @ 1.. = ratios.len() {
        let median = ratios[(count - 1) / 2].midpoint(ratios[count / 2]);
        println!("Median ratio to the faster peer, over the {count} that a peer settles: {median:.2}");
    }
    for (is_settled, label) in [(true, "settled"), (false, "undecided")] {
        let group = rows.iter().filter(|row| row.is_settled == is_settled);
        if let Some(row) = group.max_by(|a, b| a.ours.milliseconds.total_cmp(&b.ours.milliseconds)) {
            println!("Our slowest {label} row: {}, {:.1} ms", row.id, row.ours.milliseconds);
        }
    }
    println!("Our peak memory: {:.1} MB", rows.iter().map(|row| row.ours.megabytes).fold(0.0, f64::max));
}

fn print_table() -> io::Result<()> {
    let table = fs::read_to_string(TABLE)?;
    let mut lines: Vec<_> = table.lines().filter(|line| !line.starts_with('#')).skip(1).collect();
    // Cargo adds `--bench`.
    let ids: Vec<_> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    if !ids.is_empty() {
        let find = |id: &String| {
            let line = lines.iter().find(|line| line.split('\t').next() == Some(id));
            line.copied().ok_or_else(|| io::Error::other(format!("{TABLE} has no row {id}")))
        };
        lines = ids.iter().map(find).collect::<io::Result<_>>()?;
    }
    println!("Median wall time and largest resident memory of {RUNS} runs, each of at most {TIME_LIMIT} s.");
    println!("A peer with `-` cannot state the claim.\n");
    let heading = |name: &str| format!("{:>9}  {:>6}", format!("{name} ms"), "MB");
    println!("{:4}  {}  {}  {:>6}", "id", heading("our"), PEERS.map(|peer| heading(peer.program)).join("  "), "ratio");
    let rows = lines.iter().map(|line| {
        Row::measure(line).inspect(Row::print).map_err(|error| io::Error::other(format!("{error}, in\n{line}")))
    });
    print_summary(&rows.collect::<io::Result<Vec<_>>>()?);
    Ok(())
}

fn main() -> ExitCode {
    common::exit_code(print_table())
}
