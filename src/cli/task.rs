//! `surebound check`, `eval` and `prove`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::slice;

use super::arguments::{Format, Task};
use super::blank::says_nothing;
use super::status::{Status, finish_pieces, output_colour};
use super::workers::{Worker, on_each};
use super::{files, guide, input};
use crate::check::Options;
use crate::diagnostic::{Code, Diagnostic};
use crate::elaborate::File;
use crate::present::FileReport;
use crate::report::{self, Colour, Form, Section, Tally};

/// What came of one file, in words. Unlike its report, it can leave the thread that checked it.
#[derive(Default)]
pub(super) struct Told {
    section: Option<Section>,
    /// Why it could not be checked at all, as the report says it.
    error: Option<String>,
    /// For standard error.
    messages: String,
    /// The value of a term, alone.
    value: Option<String>,
    says_nothing: bool,
    first_code: Option<Code>,
    inputs: Vec<PathBuf>,
}

pub(super) struct Run {
    form: Form,
    files: Vec<Told>,
}

impl Told {
    fn error(form: &Form, error: &Diagnostic) -> Told {
        // GitHub's runner reads both streams, and users' text is safe only inside an annotation.
        let is_shown = !matches!(form, Form::Github { .. });
        let messages = if is_shown { report::diagnostic(error, Colour::Ansi) } else { String::new() };
        Told { error: Some(form.error(error)), messages, ..Told::default() }
    }

    pub fn of(worker: &mut Worker, form: &Form, file: Result<Rc<File>, Diagnostic>) -> Told {
        let inputs = worker.loader.take_inputs();
        let file = match file {
            Ok(file) => FileReport::of(worker.checker.check(&file)),
            Err(error) => return Told { inputs, ..Told::error(form, &error) },
        };
        let first_code = report::items(slice::from_ref(&file)).find_map(|item| item.diagnostic.as_ref()?.code);
        Told {
            section: Some(form.section(&file)),
            says_nothing: says_nothing(&file),
            first_code,
            inputs,
            ..Told::default()
        }
    }

    fn value(worker: &mut Worker, term: &str) -> Told {
        let file = [FileReport::of(worker.checker.check(&worker.loader.load_term(term)))];
        let errors = report::items(&file).filter_map(|item| item.diagnostic.as_ref());
        Told {
            section: Some(Form::Csv.section(&file[0])),
            value: Some(report::items(&file).filter_map(|item| Some(format!("{}\n", item.value.as_ref()?))).collect()),
            first_code: errors.clone().find_map(|error| error.code),
            messages: errors.map(|error| report::diagnostic(error, Colour::Ansi)).collect(),
            ..Told::default()
        }
    }
}

impl Run {
    pub fn of(task: &Task) -> Run {
        let form = match task.format() {
            Format::Text => Form::Terminal(output_colour()),
            Format::Json => Form::Json,
            Format::Csv => Form::Csv,
            Format::Github => {
                Form::Github { folder: files::folder_in_workspace(), allows_axioms: task.allows_axioms() }
            }
        };
        let files = match task {
            Task::Check { paths, effort, .. } => {
                let check = |worker: &mut Worker, path: &Path| {
                    let file = input::load(&mut worker.loader, path);
                    Told::of(worker, &form, file)
                };
                on_each(&files::find(paths), effort.options(), check, |error| Told::error(&form, error))
            }
            Task::Eval { term, digits, .. } => {
                let mut worker = Worker::new(Options { digits: *digits, ..Options::default() });
                let file = (!matches!(form, Form::Terminal(_))).then(|| worker.loader.load_term(term));
                vec![if let Some(file) = file {
                    Told::of(&mut worker, &form, Ok(file))
                } else {
                    Told::value(&mut worker, term)
                }]
            }
            Task::Prove { statement, effort, .. } => {
                let mut worker = Worker::new(effort.options());
                let file = worker.loader.load_statement(statement);
                vec![Told::of(&mut worker, &form, Ok(file))]
            }
        };
        Run::over(form, files)
    }

    pub fn over(form: Form, mut files: Vec<Told>) -> Run {
        if files.iter().all(|file| file.says_nothing) {
            let error = Diagnostic::new(None, "there is nothing to check");
            files.push(Told::error(&form, &error.help("add a `claim`, a `theorem` or a `certificate`")));
        }
        Run { form, files }
    }

    /// Each file that was read, or looked for.
    pub fn inputs(&self) -> BTreeSet<PathBuf> {
        self.files.iter().flat_map(|file| file.inputs.clone()).collect()
    }

    pub fn present(self, task: &Task) -> Status {
        let tally: Tally = self.files.iter().filter_map(|file| Some(file.section.as_ref()?.tally)).sum();
        let status = match tally.count(|verdict| !verdict.passes(task.allows_axioms())) {
            _ if self.files.iter().any(|file| file.error.is_some()) => Status::CouldNotRun,
            0 => Status::Passed,
            _ => Status::NotCertified,
        };
        let code =
            self.files.iter().find_map(|file| file.first_code).filter(|_| matches!(self.form, Form::Terminal(_)));
        let messages: String =
            self.files.iter().map(|file| file.messages.clone()).chain(code.and_then(guide::hint)).collect();
        finish_pieces(&self.output(), &messages, status)
    }

    /// The streams drop colour where it is unwanted.
    pub fn output(self) -> Vec<String> {
        if let [Told { value: Some(value), .. }] = &self.files[..] {
            return vec![value.clone()];
        }
        let (sections, errors): (Vec<_>, Vec<_>) =
            self.files.into_iter().map(|file| (file.section, file.error)).unzip();
        self.form.report(sections.into_iter().flatten().collect(), errors.into_iter().flatten().collect())
    }
}
