//! What may stand between two tokens: nothing, a space, or a line break.

use crate::syntax::{Branch, Concrete, Rule};

/// The places where a line may break, from the best to the worst.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Seam {
    /// Before `by`.
    Proof,
    /// After the `:` of a name, a probability or a quantifier, and after the `=` of a `let`.
    Body,
    /// Before `where` and `cite`.
    Clause,
    /// After a comma.
    List,
    And,
    Comparison,
    Sum,
    Product,
    /// Only a comment breaks the line here.
    #[default]
    Closed,
}

/// What stands before one token.
#[derive(Clone, Copy, Default)]
pub struct Joint {
    pub is_tight: bool,
    pub seam: Seam,
    /// How many brackets are open.
    pub depth: usize,
    /// The token that a new line lines up with: the first of the list, or the first inside the brackets.
    pub anchor: Option<usize>,
}

/// One for each token, and one for the end of the file.
pub fn joints(file: &Concrete) -> Vec<Joint> {
    let mut joints = vec![Joint::default(); file.tokens.len() + 1];
    for phrase in &file.phrases {
        let mut openers = Vec::new();
        for index in phrase.tokens.clone() {
            (joints[index].depth, joints[index].anchor) = (openers.len(), openers.last().map(|opener| opener + 1));
            if file.tokens[index].opens() {
                openers.push(index);
            } else if file.tokens[index].closes() {
                openers.pop();
            }
        }
        mark(phrase, &mut joints);
    }
    joints
}

fn mark(parent: &Branch, joints: &mut [Joint]) {
    for part in &parent.parts {
        mark(part, joints);
        mark_spaces(parent, part, joints);
        mark_seam(parent, part, joints);
    }
}

fn mark_spaces(parent: &Branch, part: &Branch, joints: &mut [Joint]) {
    let (first, next) = (part.tokens.start, part.tokens.end);
    let tight = match (part.rule, parent.rule) {
        (Rule::open_round | Rule::open_square, Rule::bracket | Rule::group) => next..next + 1,
        (Rule::open_brace, Rule::braces | Rule::points) | (Rule::negate, _) => next..next + 1,
        (Rule::close_round | Rule::close_square | Rule::close_brace, _) => first..next,
        (Rule::dots, Rule::part) => first..first + 2,
        (Rule::comma | Rule::colon | Rule::dots, _) => first..next,
        (Rule::open_round | Rule::open_square | Rule::power | Rule::tight_dots | Rule::part, _) => first..first + 2,
        (Rule::infinity, _) => first + 1..next,
        (Rule::use_word, _) => next + 1..parent.tokens.end,
        (Rule::term, Rule::entry) if is_plain_fraction(part) => {
            joints[first + 1].seam = Seam::Closed;
            first + 1..next
        }
        _ => return,
    };
    joints[tight].iter_mut().for_each(|joint| joint.is_tight = true);
}

/// As in `{h1: 1/2, h2: 1/2}`, where spaces would hide the commas.
fn is_plain_fraction(term: &Branch) -> bool {
    term.parts.iter().map(|part| part.rule).eq([Rule::number, Rule::divide, Rule::number])
}

fn mark_seam(parent: &Branch, part: &Branch, joints: &mut [Joint]) {
    let (first, next) = (part.tokens.start, part.tokens.end);
    let (token, seam) = match (part.rule, parent.rule) {
        (Rule::by_word, _) => (first, Seam::Proof),
        (Rule::colon, Rule::goal | Rule::hypothesis | Rule::quantifier) | (Rule::label, Rule::definition) => {
            (next, Seam::Body)
        }
        (Rule::guard, Rule::quantifier) | (Rule::cite, _) => (first, Seam::Clause),
        (Rule::comma, rule) if rule != Rule::bracket => {
            let by = parent.parts.iter().take_while(|_| rule == Rule::goal).find(|part| part.rule == Rule::by_word);
            let after_keyword = by.unwrap_or(parent).tokens.start + 1;
            if matches!(rule, Rule::goal | Rule::declaration | Rule::spaces | Rule::quantifier) {
                joints[next].anchor = Some(after_keyword);
            }
            (next, Seam::List)
        }
        (Rule::and_word, Rule::statement | Rule::guard | Rule::condition) => (first, Seam::And),
        (Rule::comparison, Rule::relation) => (first, Seam::Comparison),
        (Rule::add | Rule::subtract, _) => (first, Seam::Sum),
        (Rule::multiply | Rule::divide, _) => (first, Seam::Product),
        _ => return,
    };
    joints[token].seam = seam;
}
