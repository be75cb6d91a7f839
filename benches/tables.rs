//! `surebound check` on tables, per-example files and checkpoints, whole process, beside the scripts that it replaces.
//! Each job is also run at ten times its size. Arguments pick jobs by name.

mod common;

use std::io;
use std::path::Path;
use std::process::{Command, ExitCode};

use common::{BINARY, is_picked, python, side_by_side};
use tempfile::TempDir;

const RUNS: usize = 5;
const PEERS: &str = "benches/peers";
const JOBS: [(&str, u64); 8] = [
    ("audit", 10_000),
    ("test_sets", 10_000),
    ("column", 200_000),
    ("evaluation", 1_000_000),
    ("weights", 10_000_000),
    ("checkpoint", 100_000_000),
    ("vote", 20_000),
    ("betting", 1_000_000),
];

fn print_table() -> io::Result<()> {
    let (python, script) = (python()?, format!("{PEERS}/scripts.py"));
    println!("Median wall time and largest resident memory of {RUNS} runs.\n");
    println!("job              size   ours ms   peer ms  / peer   ours MB   peer MB  stored MB");
    let jobs = JOBS.into_iter().filter(|(job, _)| is_picked(job));
    for (job, size) in jobs.flat_map(|(job, size)| [(job, size), (job, 10 * size)]) {
        let temporary = TempDir::new()?;
        let folder = temporary.path().display().to_string();
        if !Command::new(&python)
            .args(["-B", &format!("{PEERS}/inputs.py"), job, &folder, &size.to_string()])
            .status()?
            .success()
        {
            return Err(io::Error::other("the peers need numpy, scipy and pandas"));
        }
        let stored: u64 = std::fs::read_dir(&folder)?.map(|file| Ok(file?.metadata()?.len())).sum::<io::Result<_>>()?;
        let proof = format!("{folder}/{job}.bound");
        std::fs::copy(Path::new(PEERS).join(format!("{job}.bound")), &proof)?;
        for name in [job].into_iter().chain((job == "checkpoint").then_some("mapped")) {
            let [ours, peer] = side_by_side([&[BINARY, "check", &proof], &[&python, &script, name, &folder]], RUNS)?;
            if !peer.status.success() || !peer.output.lines().all(|line| ours.output.contains(line)) {
                return Err(io::Error::other(format!("on {job}, the peer's {} is not our result", peer.output.trim())));
            }
            let (time, memory) = ([ours.milliseconds, peer.milliseconds], [ours.megabytes, peer.megabytes]);
            println!(
                "{name:10} {size:10}  {:8.0}  {:8.0}  {:6.2}  {:8.0}  {:8.0}  {:9.1}",
                time[0],
                time[1],
                time[0] / time[1],
                memory[0],
                memory[1],
                stored as f64 / 1e6
            );
        }
    }
    Ok(())
}

fn main() -> ExitCode {
    common::exit_code(print_table())
}
