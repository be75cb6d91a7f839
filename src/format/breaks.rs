//! The line breaks of the author's that stay.
//!
//! One at a seam is kept, since it often shows the shape of a formula. Any other is closed, unless a comment needs it.

use super::comments::Surroundings;
use super::joints::{Joint, Seam};
use crate::syntax::Concrete;

/// For each token, whether a line must break before it. That is never so of an item's first token.
pub fn kept_breaks(file: &Concrete, joints: &[Joint], around: &mut [Surroundings]) -> Vec<bool> {
    let mut is_kept = vec![false; joints.len()];
    for phrase in &file.phrases {
        let inner = phrase.tokens.start + 1..phrase.tokens.end;
        for token in inner.clone() {
            if let Some(seam) = seam_beside(token, joints, file).filter(|seam| inner.contains(seam)) {
                move_break(around, token, seam);
            }
        }
        for token in inner.clone() {
            let is_at_seam = around[token].starts_line && joints[token].seam != Seam::Closed;
            is_kept[token] = is_at_seam || follows_comment(around, token);
        }
        // Two comments cannot share a line.
        let has_two = around[phrase.tokens.start].mark.is_some()
            && around[phrase.tokens.clone()].iter().any(|token| token.after.is_some());
        if let Some(second_line) = inner.into_iter().find(|token| around[*token].starts_line) {
            is_kept[second_line] |= has_two;
        }
    }
    is_kept
}

/// Where a break before this token belongs, if the author put it on the other side of an operator or a comma.
fn seam_beside(token: usize, joints: &[Joint], file: &Concrete) -> Option<usize> {
    if joints[token].seam != Seam::Closed {
        None
    } else if !matches!(joints[token - 1].seam, Seam::Body | Seam::List | Seam::Closed) {
        Some(token - 1)
    } else {
        (file.tokens[token].text == "," && joints[token + 1].seam == Seam::List).then_some(token + 1)
    }
}

/// The comments go with it.
fn move_break(around: &mut [Surroundings], from: usize, to: usize) {
    if around[from].starts_line && !around[to].starts_line {
        (around[from].starts_line, around[to].starts_line) = (false, true);
        around[to].above = std::mem::take(&mut around[from].above);
        around[to - 1].after = around[from - 1].after.take();
    }
}

fn follows_comment(around: &[Surroundings], token: usize) -> bool {
    around[token - 1].after.is_some() || !around[token].above.is_empty()
}
