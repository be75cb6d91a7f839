//! The binary in a user's own repository: starting a proof, snapshots, and CI.

#[path = "../common/mod.rs"]
mod common;

mod ci;
mod files;
mod formats;
mod guide;
mod newcomer;
mod plan;
mod project;
mod snapshots;
mod watch;
