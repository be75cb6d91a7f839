//! Wall time and peak memory of `surebound check`, whole process, on each proof in the folders given as arguments.
//!
//! The peer is what a user would otherwise run: a Python script that computes one bound and checks nothing.

use std::io;
use std::os::unix::process::ExitStatusExt;
use std::path::PathBuf;
use std::process::{Command, ExitCode, ExitStatus, Stdio};
use std::time::Instant;

use walkdir::WalkDir;

const DEFAULT_FOLDERS: [&str; 2] = ["proofs/examples", "proofs/std"];
const PEER: &str = "benches/peer.py";
/// Odd, so that there is a median.
const RUNS: usize = 11;
/// The unit of `ru_maxrss`.
const RSS_BYTES: f64 = if cfg!(target_os = "macos") { 1.0 } else { 1024.0 };

#[derive(Clone, Copy)]
struct Cost {
    milliseconds: f64,
    megabytes: f64,
    status: ExitStatus,
}

/// `Child::wait` does not tell how much memory the child used.
fn run_once(command: &mut Command) -> io::Result<Cost> {
    let start = Instant::now();
    let id = command.stdout(Stdio::null()).spawn()?.id() as libc::pid_t;
    let mut status = 0;
    // SAFETY: `rusage` holds only integers, for which zero is valid.
    let mut usage: libc::rusage = unsafe { std::mem::zeroed() };
    // SAFETY: both pointers are to live values, and nothing else waits for this child.
    if unsafe { libc::wait4(id, &mut status, 0, &mut usage) } < 0 {
        return Err(io::Error::last_os_error());
    }
    Ok(Cost {
        milliseconds: start.elapsed().as_secs_f64() * 1e3,
        megabytes: usage.ru_maxrss as f64 * RSS_BYTES / 1e6,
        status: ExitStatus::from_raw(status),
    })
}

/// The median time and the largest memory.
fn measure(program: &str, arguments: &[&str]) -> io::Result<Cost> {
    let runs = (0..RUNS).map(|_| run_once(Command::new(program).args(arguments)));
    let mut costs = runs.collect::<io::Result<Vec<_>>>()?;
    costs.sort_by(|a, b| a.milliseconds.total_cmp(&b.milliseconds));
    Ok(Cost { megabytes: costs.iter().map(|cost| cost.megabytes).fold(0.0, f64::max), ..costs[RUNS / 2] })
}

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

/// The interpreter itself. `python3` may be a version manager's script, which would slow the peer unfairly.
fn python() -> io::Result<String> {
    let output = Command::new("python3").args(["-c", "import sys; print(sys.executable)"]).output();
    let output = output.map_err(|error| io::Error::other(format!("the peer needs python3: {error}")))?;
    Ok(String::from_utf8_lossy(&output.stdout).trim().to_owned())
}

fn print_table() -> io::Result<()> {
    let proofs = proofs()?;
    let peer = measure(&python()?, &[PEER])?;
    if !peer.status.success() {
        return Err(io::Error::other(format!("{PEER} failed")));
    }
    let width = proofs.iter().map(String::len).fold(PEER.len(), usize::max);
    let print_row = |name: &str, Cost { milliseconds, megabytes, status }| {
        let (time, memory) = (milliseconds / peer.milliseconds, megabytes / peer.megabytes);
        let remark = if status.success() { String::new() } else { format!("  ({status})") };
        println!("{name:width$}  {milliseconds:8.1}  {time:6.2}  {megabytes:8.1}  {memory:6.2}{remark}");
    };
    println!("Median wall time and largest resident memory of {RUNS} runs.\n");
    println!("{:width$}  {:>8}  {:>6}  {:>8}  {:>6}", "file", "ms", "/ peer", "MB", "/ peer");
    print_row(PEER, peer);
    for proof in &proofs {
        print_row(proof, measure(env!("CARGO_BIN_EXE_surebound"), &["check", proof])?);
    }
    Ok(())
}

fn main() -> ExitCode {
    match print_table() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
