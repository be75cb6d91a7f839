//! A user's folder, outside the checkout.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

use crate::common::{BINARY, Output, read, run};

pub struct Project(TempDir);

impl Project {
    pub fn of(files: &[(&str, &str)]) -> Project {
        let project = Project(TempDir::new().unwrap());
        files.iter().for_each(|(name, text)| project.write(name, text));
        project
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn has(&self, name: &str) -> bool {
        self.path(name).exists()
    }

    pub fn read(&self, name: &str) -> String {
        read(&self.path(name))
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    #[track_caller]
    pub fn edit(&self, name: &str, old: &str, new: &str) {
        assert!(self.read(name).contains(old), "{name} has no `{old}`");
        self.write(name, self.read(name).replace(old, new));
    }

    /// Makes a symbolic link, or points one elsewhere in one step.
    pub fn link(&self, name: &str, target: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::os::unix::fs::symlink(target, self.path(".link")).unwrap();
        fs::rename(self.path(".link"), self.path(name)).unwrap();
    }

    pub fn remove(&self, name: &str) {
        fs::remove_file(self.path(name)).unwrap();
    }

    /// `arguments` are parted at spaces.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(BINARY);
        command.args(arguments.split(' ')).current_dir(&self.0).env_remove("GITHUB_WORKSPACE");
        command
    }

    #[track_caller]
    pub fn run(&self, arguments: &str, code: i32) -> Output {
        let output = run(&mut self.command(arguments));
        assert_eq!(output.code, code, "`{arguments}`: {}{}", output.stdout, output.stderr);
        output
    }

    /// The notices of `snapshot .`, each with single spaces.
    #[track_caller]
    pub fn notices(&self) -> Vec<String> {
        let output = self.run("snapshot .", 1).stdout;
        let above_the_diff = output.lines().skip(1).take_while(|line| !line.starts_with("@@"));
        above_the_diff.map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect()
    }
}

#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "no `{part}` in:\n{text}");
}
