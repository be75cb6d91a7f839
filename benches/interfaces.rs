//! One small certificate through each way of calling Surebound, and a folder of 1,000 of them.

mod common;

use std::process::ExitCode;
use std::{fs, io};

use common::{BINARY, Cost, passed, python, run_once, side_by_side};
use tempfile::TempDir;

const SMALL_RUNS: usize = 101;
const FOLDER_RUNS: usize = 5;
const FILES: usize = 1_000;

fn print_row(job: &str, ours: f64, peer: &str, its: &Cost) {
    println!("{job:36} {ours:9.2}  {peer:28} {:9.2}  {:6.2}", its.milliseconds, ours / its.milliseconds);
}

fn compare(job: &str, ours: &[&str], peer: &str, its: &[&str], runs: usize) -> io::Result<[Cost; 2]> {
    let [ours, its] = side_by_side([ours, its], runs)?;
    let (ours, its) = (passed(ours, job)?, passed(its, peer)?);
    print_row(job, ours.milliseconds, peer, &its);
    Ok([ours, its])
}

fn one_certificate(proof: &str) -> io::Result<()> {
    let python = python()?;
    let (peer, script) = ("a bisection in python -S", [&python, "-S", "benches/peer.py"]);
    for (command, formats) in [("check", ["text", "json", "csv"]), ("report", ["markdown", "latex", "html"])] {
        for format in formats {
            let job = format!("{command} --format {format}");
            let [ours, its] = compare(&job, &[BINARY, command, "--format", format, proof], peer, &script, SMALL_RUNS)?;
            if !ours.output.contains(its.output.trim()) {
                return Err(io::Error::other(format!("{job} does not give the peer's {}", its.output.trim())));
            }
        }
    }
    let [start] = side_by_side([&[&python, "-S", "-c", "pass"]], SMALL_RUNS)?;
    let [calls] = side_by_side([&[&python, "-B", "benches/calls.py", BINARY, proof]], FOLDER_RUNS)?;
    let each = passed(calls, "calls.py")?.output.trim().parse().map_err(io::Error::other)?;
    print_row("one of 1,000 calls from Python", each, "the start of python -S", &start);
    Ok(())
}

fn many_files(folder: &str) -> io::Result<()> {
    let (check, on_one_core) = ([BINARY, "check", folder], ["taskset", "--cpu-list", "0", BINARY, "check", folder]);
    let [all, one] = compare("check, 1,000 files", &check, "the same on one core", &on_one_core, FOLDER_RUNS)?;
    if all.output != one.output {
        return Err(io::Error::other("the report depends on the number of cores"));
    }
    passed(run_once(BINARY, &["snapshot", "--update", folder])?, "snapshot --update")?;
    compare("snapshot, 1,000 files", &[BINARY, "snapshot", folder], "check", &check, FOLDER_RUNS).map(drop)
}

fn print_table() -> io::Result<()> {
    let (temporary, template) = (TempDir::new()?, run_once(BINARY, &["new", "pac-bayes-kl"])?.output);
    let folder = temporary.path().display().to_string();
    for file in 0..FILES {
        fs::write(format!("{folder}/{file}.bound"), template.replace("10_000", &(10_000 + file).to_string()))?;
    }
    println!("{:36} {:>9}  {:28} {:>9}  {:>6}", "job", "ms", "peer", "ms", "/ peer");
    one_certificate(&format!("{folder}/0.bound"))?;
    many_files(&folder)?;
    let [library] = side_by_side([&[BINARY, "library", "--verify"]], FOLDER_RUNS)?;
    let library = passed(library, "library --verify")?;
    println!("library --verify: {:.0} ms, {:.0} MB", library.milliseconds, library.megabytes);
    Ok(())
}

fn main() -> ExitCode {
    common::exit_code(print_table())
}
