//! `surebound check --watch`.

use std::collections::BTreeSet;
use std::io::{self, IsTerminal};
use std::path::{self, Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use notify::{Config, Event, RecommendedWatcher, RecursiveMode, Watcher};

use super::arguments::Task;
use super::{Run, Status, fail, files, finish, input};
use crate::diagnostic::Diagnostic;

/// An editor saves in several steps. This lets it finish.
const PAUSE: Duration = Duration::from_millis(100);
const CLEAR_SCREEN: &str = "\x1b[2J\x1b[H";
const WAITING: &str = "watching for changes; press Ctrl-C to stop\n";

/// What a run depends on, with links resolved, as events name it.
struct Inputs {
    /// Any proof that appears under these counts.
    folders: BTreeSet<PathBuf>,
    /// Those that were read, or looked for.
    files: BTreeSet<PathBuf>,
}

/// Checks again after each change. It returns only if it cannot go on.
pub(super) fn run(task: &Task, paths: &[PathBuf]) -> Status {
    if paths.iter().any(|path| input::is_standard_input(path)) {
        return fail(&Diagnostic::new(None, "standard input cannot be watched").help("name a file or a folder"));
    }
    let mut inputs = Inputs::new(paths, &[]);
    loop {
        // The watch starts first, so that a save during the run is not missed.
        let watched = inputs.watched();
        let (_watcher, events) = match start(&watched) {
            Ok(started) => started,
            Err(error) if watched == inputs.watched() => {
                return fail(&Diagnostic::new(None, format!("cannot watch for changes: {error}")));
            }
            // A folder went away in between.
            Err(_) => continue,
        };
        let run = Run::of(task);
        inputs = Inputs::new(paths, &run.inputs);
        if !inputs.watched().is_subset(&watched) {
            continue;
        }
        if io::stdout().is_terminal() {
            // This is no colour, so it does not go through the stream that drops those.
            print!("{CLEAR_SCREEN}");
        }
        run.present(task);
        finish("", WAITING, Status::Passed);
        // After an error, a change may have been missed.
        events.iter().find(|event| event.as_ref().map_or(true, |event| inputs.is_changed_by(event)));
        thread::sleep(PAUSE);
    }
}

fn start(
    watched: &BTreeSet<(PathBuf, RecursiveMode)>,
) -> notify::Result<(RecommendedWatcher, Receiver<notify::Result<Event>>)> {
    let (sender, events) = mpsc::channel();
    let mut watcher = RecommendedWatcher::new(sender, Config::default().with_follow_symlinks(false))?;
    watched.iter().try_for_each(|(folder, mode)| watcher.watch(folder, *mode))?;
    Ok((watcher, events))
}

impl Inputs {
    fn new(named: &[PathBuf], read: &[PathBuf]) -> Inputs {
        let folders = named.iter().filter(|path| path.is_dir()).map(|path| resolved(path));
        // A link changes when it is replaced, and when its target does.
        let both_ends = |path: &PathBuf| {
            let link = path.parent().zip(path.file_name()).map(|(folder, name)| resolved(folder).join(name));
            link.into_iter().chain([resolved(path)])
        };
        let files = named.iter().chain(read).filter(|path| !path.is_dir()).flat_map(both_ends);
        Inputs { folders: folders.collect(), files: files.collect() }
    }

    /// A file is watched through its folder, since many editors save by replacing it.
    fn watched(&self) -> BTreeSet<(PathBuf, RecursiveMode)> {
        let is_covered = |path: &Path| self.folders.iter().any(|folder| path.starts_with(folder) && folder.is_dir());
        let around =
            self.files.iter().chain(&self.folders).filter_map(|path| path.ancestors().find(|own| own.is_dir()));
        let mode = |path| if is_covered(path) { RecursiveMode::Recursive } else { RecursiveMode::NonRecursive };
        let is_inner = |path: &Path| path.parent().is_some_and(is_covered);
        around.filter(|path| !is_inner(path)).map(|path| (path.to_owned(), mode(path))).collect()
    }

    fn is_changed_by(&self, event: &Event) -> bool {
        let may_hold_proofs = |path: &Path| {
            let mut inner = self.folders.iter().filter_map(|folder| path.strip_prefix(folder).ok());
            inner.any(|inner| !inner.iter().any(files::is_hidden)) && (files::is_proof(path) || path.is_dir())
        };
        let matters = |path: &PathBuf| self.files.iter().any(|file| file.starts_with(path)) || may_hold_proofs(path);
        // The run's own reading is reported too.
        event.need_rescan() || !event.kind.is_access() && event.paths.iter().any(matters)
    }
}

/// Absolute, and canonical as far as it exists.
fn resolved(path: &Path) -> PathBuf {
    let path = path::absolute(Path::new(".").join(path)).unwrap_or_default();
    let existing =
        path.ancestors().find_map(|start| Some((start.canonicalize().ok()?, path.strip_prefix(start).ok()?)));
    existing.map(|(start, rest)| start.iter().chain(rest).collect()).unwrap_or_default()
}
