//! How soon input past a limit is answered, and how the time grows with the length of a file, in 2 GiB.

mod common;
#[path = "../tests/limits/inputs.rs"]
mod inputs;

use std::io;
use std::process::ExitCode;

use common::{BINARY, Cost, measure};
use tempfile::TempDir;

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
    common::exit_code(print_tables())
}
