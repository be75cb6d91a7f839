//! Forms that papers use and the language lacks, each with what to write instead.

use super::grammar::Rule;
use super::hint::Failure;
use super::token::Token;
use super::{Span, SyntaxError};

#[derive(Clone, Copy)]
pub struct Lacking {
    /// Completes "the language has no".
    form: &'static str,
    pub help: &'static str,
}

const fn lacks(form: &'static str, help: &'static str) -> Lacking {
    Lacking { form, help }
}

const OR: Lacking =
    lacks("`or`", "take each case in a `step name where condition: ...`; for one of some values, write `x in {0, 1}`");
const NOT: Lacking = lacks("`not`", "turn the comparison round: the opposite of `a <= b` is `a > b`");
const EXISTS: Lacking = lacks("`exists`", "name the witness with `let`, and state what holds of it");
const IMPLIES: Lacking = lacks("`implies`", "conditions come first: `forall x where condition: statement`");
const IFF: Lacking = lacks("`iff`", "state each direction: `forall x where condition: statement`");
const IF: Lacking = lacks(
    "`if`",
    "in a term, write `a * indicator(x > 0) + b * indicator(x <= 0)`; in a statement, `forall x where condition: ...`",
);
const CHANCE: Lacking = lacks(
    "`P(...)` or `Pr(...)` without a draw",
    "write `Pr[z ~ P](X(z) > t)` for one draw, or `Pr[S](...)` for a fresh sample",
);
const INDICATOR: Lacking = lacks("such notation for an indicator", "write `indicator(x > 0)`");
const CONDITIONAL: Lacking = lacks(
    "conditional expectation or probability",
    "given an event, divide: `E[z ~ P](t * indicator(s)) / Pr[z ~ P](s)`; given one of two independent draws, average \
     over the other",
);
const NORM: Lacking = lacks("norms", "write the sum out: `sqrt(sum[i in 1..d](w(i)^2))`; for a number, `abs(x)`");
const INTEGRAL: Lacking =
    lacks("integrals", "write an average over a distribution, `E[z ~ P](t)`, or a sum, `sum[k in 1..](t)`");
const LIMIT: Lacking =
    lacks("limits", "state a bound for each `n`, with `forall n in 1..: ...`; a series is `sum[k in 1..](t)`");
const MINIMISER: Lacking = lacks(
    "`argmin`",
    "write `choose g in H` and `assume forall h: f(g) <= f(h)`; the least value is `inf[h in H](f(h))`",
);
const MAXIMISER: Lacking = lacks(
    "`argmax`",
    "write `choose g in H` and `assume forall h: f(g) >= f(h)`; the greatest value is `sup[h in H](f(h))`",
);
const COVARIANCE: Lacking = lacks("covariance", "write `E[z ~ P](X(z) * Y(z)) - E[z ~ P](X(z)) * E[z ~ P](Y(z))`");
const PRODUCT: Lacking =
    lacks("product of numbers over a range", "for positive factors, write `exp(sum[k in 1..n](log(t)))`");
const TRIGONOMETRY: Lacking = lacks(
    "trigonometric functions",
    "declare a function with the range that you need, `fix f(real) in [-1, 1]`, and assume the rest",
);

impl Lacking {
    pub const PRODUCT: Lacking = PRODUCT;
    pub const CHANCE: Lacking = CHANCE;

    /// What a word usually stands for. No word is reserved, so this is asked only where one has no other meaning.
    pub fn named(word: &str) -> Option<Lacking> {
        Some(match word {
            "or" | "∨" => OR,
            "not" | "¬" => NOT,
            "exists" | "∃" => EXISTS,
            "implies" | "⇒" | "⟹" => IMPLIES,
            "iff" | "⇔" | "⟺" => IFF,
            "if" | "then" | "else" => IF,
            "Prob" | "prob" | "ℙ" => CHANCE,
            "𝟙" | "𝟏" | "𝕀" | "Ind" => INDICATOR,
            "norm" | "‖" | "∥" => NORM,
            "integral" | "int" | "∫" => INTEGRAL,
            "lim" | "limit" | "limsup" | "liminf" => LIMIT,
            "argmin" => MINIMISER,
            "argmax" => MAXIMISER,
            "Cov" | "cov" => COVARIANCE,
            "prod" | "∏" => PRODUCT,
            "sin" | "cos" | "tan" | "arcsin" | "arccos" | "arctan" | "asin" | "acos" | "atan" => TRIGONOMETRY,
            _ => return None,
        })
    }

    pub fn message(self) -> String {
        format!("the language has no {}", self.form)
    }
}

/// The error, if the grammar stopped at a form that the language lacks.
pub(super) fn lacking_form(failure: &Failure) -> Option<SyntaxError> {
    let (span, lacking) = at_sign(failure).or_else(|| at_word(failure)).or_else(|| around_brackets(failure))?;
    Some(SyntaxError::new(span, lacking.message()).with_help(lacking.help))
}

/// `E[z ~ P](t | s)`, `||w||`, `a || b` and `1{x > 0}`.
fn at_sign(failure: &Failure) -> Option<(Span, Lacking)> {
    let (found, follows_term) = (failure.after.first()?, failure.expected.contains(&Rule::add));
    let is_doubled = failure.after.get(1).is_some_and(|next| next.text == "|" && found.touches(next));
    let head = head_of_brackets(failure).map_or("", |head| head.text);
    let lacking = match found.text {
        "|" | "‖" | "∥" if head.eq_ignore_ascii_case("kl") => return None,
        "|" if is_doubled => {
            if follows_term {
                OR
            } else {
                NORM
            }
        }
        "|" if follows_term && matches!(head, "]" | "E" | "Var" | "Pr" | "P") => CONDITIONAL,
        "|" if head == "E" && failure.expected.contains(&Rule::close_square) => CONDITIONAL,
        "{" | "[" | "(" if failure.before.last()?.text == "1" && opens_comparison(failure.after) => INDICATOR,
        "{" if matches!(failure.before.last()?.text, "I" | "1_") => INDICATOR,
        "‖" | "∥" => NORM,
        _ => return None,
    };
    Some((found.span, lacking))
}

/// `a or b`, and `not a`, where the grammar took the word for a name and stopped after it.
fn at_word(failure: &Failure) -> Option<(Span, Lacking)> {
    let is_logical = |word: &&Token| {
        matches!(
            word.text,
            "or" | "not" | "exists" | "implies" | "iff" | "if" | "then" | "else" | "lim" | "𝟙" | "𝟏" | "𝕀"
        )
    };
    let found = failure.after.first().filter(|word| is_logical(word) || word.rule != Rule::name);
    let words = failure.before.last().filter(is_logical).into_iter().chain(found);
    let is_divergence = head_of_brackets(failure).is_some_and(|head| head.text.eq_ignore_ascii_case("kl"));
    words.filter(|_| !is_divergence).find_map(|word| Some((word.span, Lacking::named(word.text)?)))
}

/// `P(X > t)`, `I(x > 0)` and `lim[n -> inf](t)`, where the grammar stopped inside the brackets or just after them.
fn around_brackets(failure: &Failure) -> Option<(Span, Lacking)> {
    if let [inside @ .., last] = failure.before
        && last.text == "]"
        && failure.expected == [Rule::open_round]
    {
        let has_binding = |at: usize| inside[at..].iter().any(|token| matches!(token.text, "~" | "in"));
        let closed = Failure { before: inside, ..*failure };
        return head_of_brackets(&closed)
            .filter(|_| !closed.opener().is_some_and(has_binding))
            .and_then(event_notation);
    }
    let head = head_of_brackets(failure)?;
    let is_at_comparison = failure.after.first().is_some_and(|found| found.rule == Rule::comparison);
    event_notation(head).filter(|_| is_at_comparison).or_else(|| {
        let is_unlike_call = is_at_comparison || failure.opener().is_some_and(|at| failure.before[at].text == "[");
        Some((head.span, Lacking::named(head.text).filter(|_| is_unlike_call)?))
    })
}

fn event_notation(head: &Token) -> Option<(Span, Lacking)> {
    match head.text {
        "P" | "Pr" | "Prob" | "ℙ" => Some((head.span, CHANCE)),
        "I" | "Ind" | "ind" | "𝟙" | "𝟏" | "𝕀" => Some((head.span, INDICATOR)),
        _ => None,
    }
}

/// The token before the innermost open bracket.
fn head_of_brackets<'a>(failure: &Failure<'a>) -> Option<&'a Token<'a>> {
    failure.before.get(failure.opener()?.checked_sub(1)?)
}

/// Whether the bracket that the tokens start with has a comparison in it.
fn opens_comparison(tokens: &[Token]) -> bool {
    let mut open = 0;
    let mut inside = tokens.iter().take_while(|token| {
        open += isize::from(token.opens()) - isize::from(token.closes());
        open > 0
    });
    inside.any(|token| token.rule == Rule::comparison)
}
