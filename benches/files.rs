//! Wall time and peak memory of `surebound check`, whole process, on each proof in the folders given as arguments.
//!
//! The peer is what a user would otherwise run: a Python script that computes one bound and checks nothing.

mod common;

use std::io;
use std::path::PathBuf;
use std::process::ExitCode;

use common::{BINARY, Cost, RUNS, measure, python};
use walkdir::WalkDir;

const DEFAULT_FOLDERS: [&str; 2] = ["proofs/examples", "proofs/std"];
const PEER: &str = "benches/peer.py";

fn proofs() -> io::Result<Vec<String>> {
    // Cargo adds `--bench`.
    let mut folders: Vec<_> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    if folders.is_empty() {
        folders.extend(DEFAULT_FOLDERS.map(String::from));
    }
    let entries = folders.iter().flat_map(|folder| WalkDir::new(folder).sort_by_file_name());
    let mut paths = entries.map(|entry| Ok(entry?.into_path())).collect::<io::Result<Vec<PathBuf>>>()?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "bound"));
    if paths.is_empty() {
        return Err(io::Error::other(format!("there are no proofs in {}", folders.join(", "))));
    }
    Ok(paths.iter().map(|path| path.display().to_string()).collect())
}

fn print_table() -> io::Result<()> {
    let proofs = proofs()?;
    let peer = measure(&python()?, &["-S", PEER])?;
    if !peer.status.success() {
        return Err(io::Error::other(format!("{PEER} failed")));
    }
    let width = proofs.iter().map(String::len).fold(PEER.len(), usize::max);
    let print_row = |name: &str, Cost { milliseconds, megabytes, status, .. }| {
        let (time, memory) = (milliseconds / peer.milliseconds, megabytes / peer.megabytes);
        let remark = if status.success() { String::new() } else { format!("  ({status})") };
        println!("{name:width$}  {milliseconds:8.1}  {time:6.2}  {megabytes:8.1}  {memory:6.2}{remark}");
    };
    println!("Median wall time and largest resident memory of {RUNS} runs.\n");
    println!("{:width$}  {:>8}  {:>6}  {:>8}  {:>6}", "file", "ms", "/ peer", "MB", "/ peer");
    print_row(PEER, peer.clone());
    for proof in &proofs {
        print_row(proof, measure(BINARY, &["check", proof])?);
    }
    Ok(())
}

fn main() -> ExitCode {
    common::exit_code(print_table())
}
