//! A second opinion: certified closed numeric claims, as goals for Coq Interval.
//!
//! Nothing here certifies. The intervals of this crate only choose how Coq goes about a goal.

mod claims;
mod comment;
mod goal;
mod notation;
mod omission;

use crate::check::FileOutcome;
use crate::elaborate::File;
use comment::comment;
use goal::Goal;

const PRELUDE: &str = include_str!("prelude.v");

#[derive(Default)]
pub struct Export {
    pub text: String,
    pub goals: usize,
    /// One for each item that has no goal, or a weaker one than it states.
    pub notices: Vec<String>,
}

/// Every item of the file becomes a theorem, or a comment that says why it does not.
pub fn coq(file: &File, outcome: &FileOutcome) -> Export {
    let heading = comment(&format!("The certified closed numeric claims of {}", file.source.name));
    let mut export = Export { text: format!("{heading}\n{PRELUDE}"), ..Export::default() };
    for claims::Claim { line, written, statement } in claims::of(file, outcome) {
        export.text += &format!("\n{}\n", comment(&format!("Line {line}: {written}")));
        let goal = statement.and_then(|statement| Goal::of(&statement));
        let notice = match &goal {
            Ok(goal) => goal.weakening().map(|how| format!("weakened: {how}")),
            Err(omission) => Some(format!("not exported: {omission}")),
        };
        if let Some(notice) = notice {
            export.text += &format!("{}\n", comment(&notice));
            export.notices.push(format!("line {line} is {notice}"));
        }
        if let Ok(goal) = goal {
            export.goals += 1;
            export.text += &goal.theorem(&format!("goal_{}_line_{line}", export.goals));
        }
    }
    export
}
