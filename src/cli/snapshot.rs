//! `surebound snapshot`.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};

use super::effort::Effort;
use super::files::Found;
use super::status::{Status, finish};
use super::workers::{Worker, on_each};
use super::{files, progress};
use crate::check::Verdict;
use crate::diagnostic::Diagnostic;
use crate::present::FileReport;
use crate::report::{self, Colour, Tally};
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
    /// The form of the report
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    #[command(flatten)]
    effort: Effort,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Github,
}

pub(super) fn run(arguments: &Arguments) -> Status {
    let mode = if arguments.update { Mode::Update } else { Mode::Propose };
    let (proofs, orphans) = find(&arguments.paths);
    files::clear_leftovers_beside(snapshots_of(&proofs).chain(orphans.iter().cloned()));
    let is_for_github = matches!(arguments.format, Format::Github);
    let tell = |error: &Diagnostic| {
        if is_for_github { report::annotated_error(error) } else { report::diagnostic(error, Colour::Ansi) }
    };
    let record = |finding: Result<Finding, Diagnostic>| match finding.map(|finding| (finding.record(mode), finding)) {
        Ok((Ok(()), finding)) => (Some(finding), None),
        // The difference is worth seeing even where its proposal cannot be saved.
        Ok((Err(error), finding)) => ((mode == Mode::Propose).then_some(finding), Some(tell(&error))),
        Err(error) => (None, Some(tell(&error))),
    };
    let compare = |worker: &mut Worker, proof: &Path| {
        let file = check(worker, proof);
        let uncertified =
            file.as_ref().map_or(0, |file| Tally::of(file).count(|verdict| verdict != Verdict::Certified));
        (uncertified, record(file.and_then(|file| snapshot::compare(proof, &report::stable(&file)))))
    };
    let unfound = |error: &Diagnostic| (0, (None, Some(tell(error))));
    let compared = progress::while_showing(|| on_each(&proofs, arguments.effort.options(), compare, unfound));
    let uncertified: usize = compared.iter().map(|(count, _)| count).sum();
    let orphaned = orphans.into_iter().map(|snapshot| record(Ok(Finding { snapshot, state: State::Orphaned })));
    let (findings, errors): (Vec<_>, Vec<_>) = compared.into_iter().map(|(_, it)| it).chain(orphaned).unzip();
    let (findings, errors): (Vec<_>, String) =
        (findings.into_iter().flatten().collect(), errors.into_iter().flatten().collect());
    let is_behind = mode == Mode::Propose
        && findings.iter().any(|finding| !matches!(finding.state, State::Unchanged | State::Outdated { .. }));
    let mut output = match is_for_github {
        true => {
            report::annotated_findings(&findings, mode, &files::folder_in_workspace())
                + &errors
                + &report::count_findings(&findings, mode)
        }
        false => report::review(&findings, mode),
    };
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
    finish(&output, if is_for_github { "" } else { &errors }, status)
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

/// Under its bare name, so that its messages are the same however the command named it.
fn check(worker: &mut Worker, proof: &Path) -> Result<FileReport, Diagnostic> {
    let name = proof.file_name().unwrap_or_default().to_string_lossy();
    let file = worker.loader.load_as(proof, &name)?;
    Ok(FileReport::of(worker.checker.check(&file)))
}
