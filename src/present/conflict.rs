//! Why the hypotheses cannot all be right.

use super::spelling::{MAX_SHOWN, Spelling, find_hypothesis, says};
use crate::check::{Conflict, Misfit, Uncovered};
use crate::diagnostic::Diagnostic;
use crate::kernel::Term;
use crate::number::Rational;

pub fn conflicting(spelling: &Spelling, conflict: &Conflict) -> Diagnostic {
    match conflict {
        Conflict::Hypotheses(hypotheses) => contradiction(spelling, hypotheses),
        Conflict::FractionalCount { hypothesis, count, sample_size } => {
            let nearest = (count + Rational::HALF).floor();
            says("the hypotheses contradict one another: no whole count gives this mean")
                .note(format!("{} would need a count of {}", spelling.brief(hypothesis), count.to_short_string()))
                .help(format!(
                    "the nearest is {nearest}: write `{nearest} / {sample_size}`; for a rate that was rounded or saved as a \
                     float, write `~= rate` or `= round(n * rate) / n`"
                ))
        }
        Conflict::Misfit(misfit) => misfitting(spelling, misfit),
        Conflict::ContradictedByRow { hypothesis, row, equation, subject, value } => {
            let value =
                value.as_ref().map_or("has no value".to_owned(), |value| format!("= {}", spelling.brief(value)));
            let diagnostic = says(format!("row {row} contradicts a hypothesis: {} {value}", spelling.brief(subject)))
                .note(format!("it is observed as {}", spelling.brief(equation)))
                .note(format!("it breaks {}", spelling.brief(hypothesis)))
                .help("correct the row or the hypothesis; if the value marks a failed row, say what that counts as: `max(t.x[i], 0)`");
            let source = find_hypothesis(spelling.block, |part| part == hypothesis);
            source
                .into_iter()
                .fold(diagnostic, |diagnostic, (source, _)| diagnostic.at(&source.place, "the hypothesis"))
        }
    }
}

fn misfitting(spelling: &Spelling, Misfit { equation, why }: &Misfit) -> Diagnostic {
    let diagnostic = match why {
        Uncovered::Draws { first, last, size } => {
            says(format!("draws {first} to {last} are observed, and the sample has draws 1 to {size}"))
                .help("take its size from the file: `n = len(t)`")
        }
        Uncovered::Axis { array, axis, length, positions } => {
            let taken = positions.map_or("no unbroken run".to_owned(), |(first, last)| format!("{first} to {last}"));
            let name = array.name();
            match axis {
                Some(axis) => says(format!("axis {axis} of {name} has {length} entries, and the observation takes {taken}"))
                    .help(format!("if the matrix is the other way round, swap its indices; an axis has `len({name}, {axis})` entries")),
                None => says(format!("{name} has {length} entries, and the observation takes {taken}"))
                    .help("take the size from the file, `n = len(t)`, or say which rows are the sample: `as table(rows = 1..300)`"),
            }
        }
        Uncovered::Twice { array, first } => {
            says(format!("entry {first} of {} is observed as two different draws", array.name()))
                .help("give each sample rows of its own")
        }
        Uncovered::Sorted => {
            says("draws are observed from a sorted list, which is not the order that they were drawn in")
                .help("observe them from the list as it is stored")
        }
    };
    diagnostic.note(format!("it is observed as {}", spelling.brief(equation)))
}

fn contradiction(spelling: &Spelling, hypotheses: &[Term]) -> Diagnostic {
    let mut diagnostic = says("the hypotheses contradict one another, so anything would follow");
    for hypothesis in hypotheses.iter().take(MAX_SHOWN) {
        diagnostic = diagnostic.note(format!("one of them: {}", spelling.brief(hypothesis)));
        if let Some((source, _)) = find_hypothesis(spelling.block, |part| part == hypothesis) {
            diagnostic = diagnostic.at(&source.place, "part of the contradiction");
        }
    }
    diagnostic
}
