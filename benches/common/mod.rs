//! Measuring a whole process.

#![allow(dead_code, reason = "each benchmark uses only a part")]

use std::io::{self, Read};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitCode, ExitStatus, Stdio};
use std::time::Instant;

pub const BINARY: &str = env!("CARGO_BIN_EXE_surebound");
/// Odd, so that there is a median.
pub const RUNS: usize = 11;
/// A run is stopped after this many seconds.
pub const TIME_LIMIT: u32 = 10;
const LONG_TIME_LIMIT: u32 = 120;
/// The unit of `ru_maxrss`.
const RSS_BYTES: f64 = if cfg!(target_os = "macos") { 1.0 } else { 1024.0 };

#[derive(Clone)]
pub struct Cost {
    pub milliseconds: f64,
    pub megabytes: f64,
    pub status: ExitStatus,
    pub output: String,
}

pub fn run_once(program: &str, arguments: &[&str]) -> io::Result<Cost> {
    run_within(program, arguments, TIME_LIMIT)
}

/// `Child::wait` does not tell how much memory the child used.
pub fn run_within(program: &str, arguments: &[&str], seconds: u32) -> io::Result<Cost> {
    let mut command = Command::new(program);
    command.args(arguments).stdin(Stdio::null()).stdout(Stdio::piped());
    let set_alarm = move || {
        // SAFETY: `alarm` has no precondition. Its signal ends the program that the child goes on to run.
        unsafe { libc::alarm(seconds) };
        Ok(())
    };
    // SAFETY: the closure makes one call, which is safe between `fork` and `exec`.
    unsafe { command.pre_exec(set_alarm) };
    let start = Instant::now();
    let mut child = command.spawn().map_err(|error| io::Error::other(format!("cannot run {program}: {error}")))?;
    let mut output = String::new();
    child.stdout.take().expect("the output is piped").read_to_string(&mut output)?;
    let mut status = 0;
    // SAFETY: `rusage` holds only integers, for which zero is valid.
    let mut usage: libc::rusage = unsafe { std::mem::zeroed() };
    // SAFETY: both pointers are to live values, and nothing else waits for this child.
    if unsafe { libc::wait4(child.id() as libc::pid_t, &mut status, 0, &mut usage) } < 0 {
        return Err(io::Error::last_os_error());
    }
    Ok(Cost {
        milliseconds: start.elapsed().as_secs_f64() * 1e3,
        megabytes: usage.ru_maxrss as f64 * RSS_BYTES / 1e6,
        status: ExitStatus::from_raw(status),
        output,
    })
}

pub fn measure(program: &str, arguments: &[&str]) -> io::Result<Cost> {
    (0..RUNS).map(|_| run_once(program, arguments)).collect::<io::Result<_>>().map(median)
}

/// The commands take turns, so that a change in the machine's load falls on all.
pub fn side_by_side<const N: usize>(commands: [&[&str]; N], runs: usize) -> io::Result<[Cost; N]> {
    let mut costs = [const { Vec::new() }; N];
    for _ in 0..runs {
        for (command, own) in commands.iter().zip(&mut costs) {
            own.push(run_within(command[0], &command[1..], LONG_TIME_LIMIT)?);
        }
    }
    Ok(costs.map(median))
}

/// Whether the arguments name it, or name nothing. Cargo adds `--bench`.
pub fn is_picked(name: &str) -> bool {
    let picked: Vec<_> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    picked.is_empty() || picked.iter().any(|it| it == name)
}

pub fn passed(cost: Cost, what: &str) -> io::Result<Cost> {
    if cost.status.success() { Ok(cost) } else { Err(io::Error::other(format!("{what} ended with {}", cost.status))) }
}

/// The median time and the largest memory.
pub fn median(mut costs: Vec<Cost>) -> Cost {
    costs.sort_by(|a, b| a.milliseconds.total_cmp(&b.milliseconds));
    let megabytes = costs.iter().map(|cost| cost.megabytes).fold(0.0, f64::max);
    Cost { megabytes, ..costs.swap_remove(costs.len() / 2) }
}

/// The interpreter itself. `python3` may be a version manager's script, which would slow a peer unfairly.
pub fn python() -> io::Result<String> {
    let output = Command::new("python3").args(["-c", "import sys; print(sys.executable)"]).output();
    let output = output.map_err(|error| io::Error::other(format!("the peer needs python3: {error}")))?;
    Ok(String::from_utf8_lossy(&output.stdout).trim().to_owned())
}

pub fn exit_code(result: io::Result<()>) -> ExitCode {
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
