//! What each limit costs just under it and just over, how soon input far past one is answered,
//! and how the time grows with the length of a file, in 2 GiB.

#[path = "../tests/limits/boundaries.rs"]
mod boundaries;
mod common;
#[path = "common/data_limits.rs"]
mod data_limits;
#[path = "../tests/limits/inputs.rs"]
mod inputs;

use std::io;
use std::process::ExitCode;

use boundaries::Boundary;
use common::{BINARY, Cost, measure, median, run_within};
use tempfile::TempDir;

/// Some of these take seconds.
const BOUNDARY_RUNS: usize = 3;
const BOUNDARY_SECONDS: u32 = 60;

/// Fails if either answer is not the expected one.
fn print_boundary(boundary: &Boundary, command: &str) -> io::Result<()> {
    let folder = TempDir::new()?;
    let path = folder.path().join("a.bound").display().to_string();
    let script = format!("{} 2>&1", inputs::CAPPED);
    let cost_at = |size| {
        let costs = (0..BOUNDARY_RUNS).map(|_| {
            // `fmt` rewrites it.
            boundary.write(size, folder.path());
            run_within("sh", &["-c", &script, BINARY, command, &path], BOUNDARY_SECONDS)
        });
        costs.collect::<io::Result<_>>().map(median)
    };
    let (under, over) = (cost_at(boundary.most)?, cost_at(boundary.most + 1)?);
    let name = format!("{command}: {}", boundary.name);
    if !under.status.success() || over.status.success() || !over.output.contains(boundary.refusal) {
        return Err(io::Error::other(format!("{name}: not the expected answer")));
    }
    let [under, over] = [under, over].map(|cost| format!("{:8.1}  {:8.1}", cost.milliseconds, cost.megabytes));
    println!("{name:46}  {under}  {over}");
    Ok(())
}

fn print_boundaries() -> io::Result<()> {
    println!("{:46}  {:>8}  {:>8}  {:>8}  {:>8}", "limit", "at: ms", "MB", "over: ms", "MB");
    for boundary in boundaries::of_size() {
        boundaries::COMMANDS.iter().try_for_each(|command| print_boundary(&boundary, command))?;
    }
    boundaries::of_content().iter().try_for_each(|boundary| print_boundary(boundary, "check"))?;
    println!();
    Ok(())
}

fn print_tables() -> io::Result<()> {
    let folder = TempDir::new()?;
    inputs::write_lying_archive(folder.path());
    let path = folder.path().join("a.bound").display().to_string();
    let check = |proof: &str| -> io::Result<Cost> {
        std::fs::write(&path, proof)?;
        measure("sh", &["-c", inputs::CAPPED, BINARY, "check", &path])
    };
    println!("{:46}  {:>8}  {:>8}", "input", "ms", "MB");
    for (name, proof, answer) in inputs::oversized() {
        let Cost { milliseconds, megabytes, output, .. } = check(&proof)?;
        let remark = if output.contains(answer) { "" } else { "  (not the expected answer)" };
        println!("{name:46}  {milliseconds:8.1}  {megabytes:8.1}{remark}");
    }
    println!("\n{:46}  {:>8}  {:>8}  {:>8}", "10,000 items", "ms", "MB", "/ 1,000");
    for ((name, short), (_, long)) in inputs::long(1_000).into_iter().zip(inputs::long(10_000)) {
        let (short, Cost { milliseconds, megabytes, status, .. }) = (check(&short)?, check(&long)?);
        let remark = if status.success() { "" } else { "  (not certified)" };
        println!("{name:46}  {milliseconds:8.1}  {megabytes:8.1}  {:8.1}{remark}", milliseconds / short.milliseconds);
    }
    Ok(())
}

fn main() -> ExitCode {
    common::exit_code(data_limits::print().and_then(|()| print_boundaries()).and_then(|()| print_tables()))
}
