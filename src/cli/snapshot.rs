//! `surebound snapshot`.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::slice;

use clap::Args;

use super::effort::Effort;
use super::files::Found;
use super::status::{Status, finish};
use super::{files, progress};
use crate::check::{Checker, Verdict};
use crate::diagnostic::Diagnostic;
use crate::elaborate::Loader;
use crate::present::FileReport;
use crate::report::{self, Colour};
use crate::snapshot::{self, Finding, Mode, State};

const EXIT_CODES: &str = "The snapshot of a/b.bound is a/snapshots/b.snap.\n\
    Exits 0 if all are up to date, 1 if one is missing, changed or orphaned, and 2 if it could not run.";

#[derive(Args)]
#[command(after_help = EXIT_CODES)]
pub(super) struct Arguments {
    /// A file or a folder
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Write the snapshots, and remove those of a folder whose proofs are gone
    #[arg(long)]
    update: bool,
    #[command(flatten)]
    effort: Effort,
}

pub(super) fn run(arguments: &Arguments) -> Status {
    let mode = if arguments.update { Mode::Update } else { Mode::Propose };
    let (proofs, orphans) = find(&arguments.paths);
    files::clear_leftovers_beside(snapshots_of(&proofs).chain(orphans.iter().cloned()));
    let mut uncertified = 0;
    let compared = proofs.into_iter().map(|proof| {
        let proof = proof?;
        let file = progress::while_showing(|| check(&proof, &arguments.effort))?;
        uncertified += report::items(slice::from_ref(&file)).filter(|item| item.verdict != Verdict::Certified).count();
        snapshot::compare(&proof, &report::stable(&file))
    });
    let orphaned = orphans.into_iter().map(|snapshot| Ok(Finding { snapshot, state: State::Orphaned }));
    let (mut findings, mut errors) = (Vec::new(), Vec::new());
    for finding in compared.chain(orphaned) {
        match finding.map(|finding| (finding.record(mode), finding)) {
            Ok((Ok(()), finding)) => findings.push(finding),
            // The difference is worth seeing even where its proposal cannot be saved.
            Ok((Err(error), finding)) => {
                errors.push(error);
                findings.extend((mode == Mode::Propose).then_some(finding));
            }
            Err(error) => errors.push(error),
        }
    }
    let is_behind = mode == Mode::Propose
        && findings.iter().any(|finding| !matches!(finding.state, State::Unchanged | State::Outdated { .. }));
    let mut output = report::review(&findings, mode);
    if uncertified > 0 {
        let items = if uncertified == 1 { "1 item is".to_owned() } else { format!("{uncertified} items are") };
        output += &format!("note: {items} not certified; `surebound check` says why\n");
    }
    if is_behind {
        output += "help: to accept this, run the command again with --update\n";
    }
    let status = match errors.is_empty() {
        false => Status::CouldNotRun,
        true if is_behind => Status::NotCertified,
        true => Status::Passed,
    };
    finish(&output, &errors.iter().map(|error| report::diagnostic(error, Colour::Ansi)).collect::<String>(), status)
}

/// The proofs, and the orphaned snapshots in the folders.
fn find(paths: &[PathBuf]) -> (Vec<Found>, Vec<PathBuf>) {
    let (mut proofs, mut orphans) = (Vec::new(), Vec::new());
    for path in paths {
        if !path.is_dir() {
            proofs.push(Ok(path.clone()));
            continue;
        }
        let inside = files::within(path);
        let orphans_before = orphans.len();
        orphans.extend(inside.iter().flatten().filter(|path| snapshot::is_orphan(path)).cloned());
        let has_proofs = inside.iter().any(|file| file.as_ref().map_or(true, |path| files::is_proof(path)));
        // A folder whose last proof was deleted is no mistake.
        if has_proofs || orphans.len() == orphans_before {
            proofs.extend(files::proofs(path, inside));
        }
    }
    // A link to a proof has a snapshot of its own, so only the links on the way to its folder are resolved.
    let place = |proof: &Path| match proof.parent().zip(proof.file_name()) {
        Some((folder, name)) => files::resolved(&Path::new(".").join(folder)).join(name),
        None => proof.to_owned(),
    };
    let proofs = files::distinct(proofs, place);
    // Through a link, a proof may keep its snapshot in another folder's `snapshots`.
    let mut taken: HashSet<_> = snapshots_of(&proofs).map(|snapshot| files::resolved(&snapshot)).collect();
    orphans.retain(|orphan| taken.insert(files::resolved(orphan)));
    (proofs, orphans)
}

fn snapshots_of(proofs: &[Found]) -> impl Iterator<Item = PathBuf> {
    proofs.iter().flatten().filter_map(|proof| snapshot::snapshot_of(proof).ok())
}

/// Alone and under its bare name, so that its messages are the same however the command named it, and with what else.
fn check(proof: &Path, effort: &Effort) -> Result<FileReport, Diagnostic> {
    let name = proof.file_name().unwrap_or_default().to_string_lossy();
    let file = Loader::new().load_as(proof, &name)?;
    Ok(FileReport::of(Checker::new(effort.options()).check(&file)))
}
