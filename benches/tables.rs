//! `surebound check` on a table of runs and on an archive of weights, whole process, beside the scripts that it
//! replaces. Each job is also run at ten times its size.

mod common;

use std::io;
use std::path::Path;
use std::process::{Command, ExitCode};

use common::{BINARY, Cost, python, run_within};
use tempfile::TempDir;

const RUNS: usize = 5;
const TIME_LIMIT: u32 = 120;
const PEERS: &str = "benches/peers";
const JOBS: [(&str, u64); 4] =
    [("audit", 10_000), ("audit", 100_000), ("weights", 10_000_000), ("weights", 100_000_000)];

/// The two take turns, so that a change in the machine's load falls on both.
fn side_by_side(commands: [(&str, &[&str]); 2]) -> io::Result<[Cost; 2]> {
    let mut costs = [Vec::new(), Vec::new()];
    for _ in 0..RUNS {
        for ((program, arguments), own) in commands.iter().zip(&mut costs) {
            own.push(run_within(program, arguments, TIME_LIMIT)?);
        }
    }
    Ok(costs.map(common::median))
}

/// Both count the rows whose reported bound holds, or both compute one KL.
fn agree(job: &str, ours: &str, theirs: &str) -> bool {
    let Ok(theirs) = theirs.trim().parse::<f64>() else { return false };
    let figure = match job {
        "audit" => ours.lines().last().and_then(|line| line.split_once(" certified")?.0.parse::<f64>().ok()),
        _ => ours.split_once(" in [").and_then(|(_, rest)| rest.split_once(',')?.0.parse().ok()),
    };
    figure.is_some_and(|ours| (ours - theirs).abs() <= 1e-9 * theirs)
}

fn print_table() -> io::Result<()> {
    let (python, script) = (python()?, format!("{PEERS}/scripts.py"));
    println!("Median wall time and largest resident memory of {RUNS} runs.\n");
    println!("job            size   ours ms   peer ms  / peer   ours MB   peer MB  stored MB");
    for (job, size) in JOBS {
        let temporary = TempDir::new()?;
        let folder = temporary.path().display().to_string();
        if !Command::new(&python)
            .args([&script, &format!("write-{job}"), &folder, &size.to_string()])
            .status()?
            .success()
        {
            return Err(io::Error::other("the peers need numpy and scipy"));
        }
        let stored: u64 = std::fs::read_dir(&folder)?.map(|file| Ok(file?.metadata()?.len())).sum::<io::Result<_>>()?;
        let proof = format!("{folder}/{job}.bound");
        std::fs::copy(Path::new(PEERS).join(format!("{job}.bound")), &proof)?;
        let [ours, peer] = side_by_side([(BINARY, &["check", &proof]), (&python, &[&script, job, &folder])])?;
        if !agree(job, &ours.output, &peer.output) {
            return Err(io::Error::other(format!("on {job}, the peer's {} is not our result", peer.output.trim())));
        }
        let (time, memory) = ([ours.milliseconds, peer.milliseconds], [ours.megabytes, peer.megabytes]);
        println!(
            "{job:8} {size:10}  {:8.0}  {:8.0}  {:6.2}  {:8.0}  {:8.0}  {:9.1}",
            time[0],
            time[1],
            time[0] / time[1],
            memory[0],
            memory[1],
            stored as f64 / 1e6
        );
    }
    Ok(())
}

fn main() -> ExitCode {
    common::exit_code(print_table())
}
