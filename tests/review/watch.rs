//! `surebound check --watch`.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use crate::common::mapped::MappedArray;
use crate::project::Project;

/// Only so that a missed change fails the test, and does not hang it.
const PATIENCE: Duration = Duration::from_secs(300);

struct Watching(Child, Receiver<String>);

impl Watching {
    fn start(project: &Project, paths: &str) -> Watching {
        let mut command = project.command(&format!("check --watch --color never {paths}"));
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let (lines, (sender, receiver)) = (BufReader::new(child.stdout.take().unwrap()).lines(), mpsc::channel());
        thread::spawn(move || lines.map_while(Result::ok).try_for_each(|line| sender.send(line)));
        Watching(child, receiver)
    }

    #[track_caller]
    fn prints(&self, text: &str) {
        while !self.1.recv_timeout(PATIENCE).expect(text).contains(text) {}
    }
}

impl Drop for Watching {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

#[test]
fn a_file_is_checked_again_when_it_or_what_it_reads_is_saved() {
    let project = Project::of(&[("p/a.bound", "show 100 + 1"), ("lib/b.bound", "let b = 2")]);
    let watching = Watching::start(&project, "p/a.bound");
    watching.prints("101");
    project.write("p/swap", "use \"../lib/b.bound\"\nshow 100 + b");
    fs::rename(project.path("p/swap"), project.path("p/a.bound")).unwrap();
    watching.prints("102");
    project.write("lib/b.bound", "let b = 3");
    watching.prints("103");
    project.write("p/a.bound", "data run = \"out/last/run.json\"\nshow 100 + run.x");
    watching.prints("error[data]");
    for x in [4, 5] {
        project.write("p/out/last/run.json", format!("{{\"x\": {x}}}"));
        watching.prints(&format!("10{x}"));
        fs::remove_dir_all(project.path("p/out")).unwrap();
    }
}

#[test]
fn a_folder_is_checked_again_when_a_proof_comes_or_goes() {
    let project = Project::of(&[("a.bound", "show 1"), ("b.bound", "show 2")]);
    let watching = Watching::start(&project, ".");
    watching.prints("in 2 files");
    project.write("new/deep/c.bound", "show 3");
    watching.prints("in 3 files");
    project.remove("a.bound");
    watching.prints("in 2 files");
}

#[test]
fn a_link_that_is_pointed_elsewhere_is_followed() {
    let proof = "data run = \"data/last/run.json\"\nshow 100 + run.x";
    for named in ["p", "p/current", "p/current/a.bound"] {
        let project = Project::of(&[("v1/a.bound", "show 100 + 1"), ("v2/a.bound", proof)]);
        project.write("runs/2/run.json", "{\"x\": 2}");
        project.write("runs/3/run.json", "{\"x\": 3}");
        project.link("v2/data/last", "../../runs/2");
        project.link("p/current", "../v1");
        let watching = Watching::start(&project, named);
        watching.prints("101");
        project.link("p/current", "../v2");
        watching.prints("102");
        project.link("v2/data/last", "../../runs/3");
        watching.prints("103");
    }
}

#[test]
fn a_write_through_a_memory_map_is_noticed() {
    for length in [10, 20_000_000] {
        let project = Project::of(&[("a.bound", "data w = \"w.npy\"\nshow 100 + w[len(w)]")]);
        let mut array = MappedArray::create(&project.path("w.npy"), length);
        array.set_last(1);
        let watching = Watching::start(&project, "a.bound");
        watching.prints("101");
        array.set_last(2);
        watching.prints("102");
    }
}
