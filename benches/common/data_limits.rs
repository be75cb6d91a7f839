//! What each limit on data files costs just under it and just over.

#[path = "../../tests/limits/data.rs"]
mod data;

use std::io;

use tempfile::TempDir;

use crate::common::{BINARY, run_within};

const SECONDS: u32 = 120;

/// Fails if an answer is not the expected one, or takes more memory than is promised. Each is run once.
pub fn print() -> io::Result<()> {
    println!("{:46}  {:>8}  {:>8}  {:>8}  {:>8}  {:>8}", "data limit", "at: ms", "MB", "arrays", "over: ms", "MB");
    for limit in data::small().into_iter().chain(data::large()) {
        let folder = TempDir::new()?;
        let path = folder.path().join("a.bound").display().to_string();
        let cost_at = |size| {
            limit.write(size, folder.path())?;
            run_within("sh", &["-c", &limit.capped(), BINARY, "check", &path], SECONDS)
        };
        let (under, over) = (cost_at(limit.most)?, cost_at(limit.most + 1)?);
        let (name, arrays) = (limit.name, limit.array_bytes as f64 / 1e6);
        let [at, past] = [&under, &over].map(|cost| format!("{:8.1}  {:8.1}", cost.milliseconds, cost.megabytes));
        println!("{name:46}  {at}  {arrays:8.1}  {past}");
        let fits = under.megabytes.max(over.megabytes) <= arrays + data::MEMORY_BYTES as f64 / 1e6;
        if !(fits && under.status.success() && over.output.contains("error[limit]")) {
            return Err(io::Error::other(format!("{name}: not the expected answer, or too much memory")));
        }
    }
    println!();
    Ok(())
}
