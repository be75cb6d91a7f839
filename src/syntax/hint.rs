//! Help for what people type out of habit from papers and other languages.

use super::grammar::Rule;
use super::keyword;
use super::token::Token;

pub const DECIMAL_COMMA: &str = "write decimals with a point, as in `0.05`, and group digits with `_`, as in `60_000`";

/// The tokens on each side of the place where the grammar stopped, and what it would have taken there.
pub struct Failure<'a> {
    pub before: &'a [Token<'a>],
    pub after: &'a [Token<'a>],
    pub expected: &'a [Rule],
}

impl Failure<'_> {
    /// The index in `before` of the innermost open bracket.
    pub fn opener(&self) -> Option<usize> {
        let mut closed = 0;
        self.before.iter().rposition(|token| {
            closed += isize::from(token.closes()) - isize::from(token.opens());
            closed < 0
        })
    }

    /// The word before the square bracket that is open, or that has just been closed.
    fn binder_head(&self) -> Option<&str> {
        let before = match self.before {
            [inside @ .., last] if last.text == "]" && self.expected == [Rule::open_round] => inside,
            all => all,
        };
        match &before[..=Failure { before, ..*self }.opener()?] {
            [.., head, opener] if opener.text == "[" && head.rule == Rule::name && head.text != "in" => Some(head.text),
            _ => None,
        }
    }

    fn has_decimal_comma(&self) -> bool {
        let is_split = |a: &Token, comma: &Token, b: &Token| {
            [a.rule, b.rule] == [Rule::number; 2] && comma.text == "," && a.touches(comma) && comma.touches(b)
        };
        match (self.before, self.after) {
            ([.., a], [comma, b, ..]) if is_split(a, comma, b) => true,
            ([.., a, comma], [b, ..]) if is_split(a, comma, b) => true,
            // In `[0,5, 1]` the grammar stops only at the next comma.
            ([.., a, comma, b], [next, ..]) => next.text == "," && is_split(a, comma, b),
            _ => false,
        }
    }
}

/// Help for a sign or word that is spelt otherwise here.
pub fn notation_hint(failure: &Failure) -> Option<&'static str> {
    let previous = failure.before.last();
    let found = failure.after.first().map_or("", |token| token.text);
    let next = failure.after.get(1);
    let is_number = |token: Option<&Token>| token.is_some_and(|token| token.rule == Rule::number);
    Some(match (previous.map_or("", |token| token.text), found) {
        _ if failure.has_decimal_comma() => DECIMAL_COMMA,
        ("*", "*") => "write a power with `^`",
        ("=", "=") => "write equality with a single `=`",
        ("=", "<") | (_, "⩽" | "≦") => "write `<=`",
        ("=", ">") => "write `>=`; for an implication, write `forall x where condition: statement`",
        ("<", ">") | ("/", "=") => "write `!=`",
        (_, "=") if next.is_some_and(|next| next.text == "=") => {
            "write a comparison as a number with `indicator(a = b)`"
        }
        (_, ":") if next.is_some_and(|next| next.text == "=") => "define with a plain `=`",
        (_, "\\") => "LaTeX is not read here: write `lambda` or `λ`, `a / b`, `sqrt(x)`, `<=`",
        (_, "$") => "LaTeX is not read here: leave out the `$`",
        (_, "{") if previous.is_some_and(|word| word.text.ends_with('_')) => "write a subscript plainly: `x_1`",
        (_, ".") if is_number(previous) || is_number(next) => "a point has digits on both sides: `0.5`, `5.0`",
        (_, ".") => "an item needs no full stop, and a field follows its dot with no space: `run.kl`",
        (_, "|" | "‖" | "∥") if failure.opener().is_some_and(|at| at > 0 && is_divergence(&failure.before[at - 1])) => {
            "separate the two with a comma: `KL(Q, P)`"
        }
        (_, "|") if !failure.expected.contains(&Rule::add) => "write an absolute value as `abs(x)`",
        (_, "|") => "there is no `or`: take each case in a `step name where condition: ...`",
        (_, "for" | "when") => "conditions come first: `forall x in [0, 1] where condition: statement`",
        ("with", _) if failure.expected.contains(&Rule::probability_word) => "write `with probability 0.95:`",
        (_, "&" | "∧") => "write `and`",
        (_, "√") => "write `sqrt(x)`",
        (_, "⁰" | "¹" | "²" | "³" | "⁴" | "⁵" | "⁶" | "⁷" | "⁸" | "⁹" | "⁻" | "ⁿ" | "ⁱ") => {
            "write a power with `^`: `x^2`"
        }
        (_, ";") => "items need no `;` between them, and lists take `,`",
        (_, "!") => "write `factorial(n)`, or `!=` for a difference",
        (_, "%") => "`%` follows its number with no space, and a comment starts with `#`",
        (_, "∀") => "write `forall`",
        (_, "∈") => "write `in`",
        (_, "≈") => "write `~=`",
        (_, "–" | "—") => "this is a dash; write a minus sign as `-`",
        (_, "'" | "‘" | "’") => "text goes in straight double quotes, and a prime is a straight `'` after a name",
        _ if found.starts_with("//") || (found == "/" && next.is_some_and(|next| next.text == "*")) => {
            "a comment starts with `#`"
        }
        _ if found.starts_with(['“', '”', '„']) => "use straight quotes: `\"`",
        _ if found.starts_with('"') && found.matches('"').count() == 1 => "close the text with `\"` on the same line",
        _ => return None,
    })
}

fn is_divergence(word: &Token) -> bool {
    word.text.eq_ignore_ascii_case("kl")
}

/// Help for something left out.
pub fn general_hint(failure: &Failure) -> Option<String> {
    let found = failure.after.first();
    let found_operand = found.filter(|token| {
        matches!(token.rule, Rule::name | Rule::number) && !keyword::is_connective(token.text) || token.text == "("
    });
    let expects = |rule| failure.expected.contains(&rule);
    let is_apart = failure.before.last().zip(found).is_none_or(|(previous, found)| !previous.touches(found));
    let help = match failure.before {
        [.., dots] if dots.text == ".." && found_operand.is_some() => "no space stands after `..` in `1..n`",
        [_, _] if expects(Rule::colon) && found_operand.is_some() => "put `:` after a name, or `*` between factors",
        _ if expects(Rule::colon) && is_apart && failure.opener().is_none() => "put `:` before the statement",
        _ if expects(Rule::add) && found_operand.is_some() => {
            let misspelt =
                found.filter(|_| is_apart && failure.after.len() > 2).and_then(|word| keyword::meant(word.text));
            return Some(match misspelt.filter(|keyword| found.is_some_and(|word| word.text != *keyword)) {
                Some(keyword) => format!("did you mean `{keyword}`?"),
                None => "write `*` to multiply, and brackets to call: `2 * x`, `log(x)`".into(),
            });
        }
        _ => match failure.binder_head()? {
            "E" | "Var" | "law" => "say what is drawn, then give the term in round brackets: `E[z ~ P](f(z))`",
            "Pr" => "say what is drawn, then give the comparison in round brackets: `Pr[z ~ P](X(z) > t)`",
            "gibbs" | "reweight" => "give the prior, then the term in round brackets: `gibbs[h ~ prior](g(h))`",
            "max" | "min" | "sup" | "inf" => {
                "give the variable, then the term in round brackets: `max[j in 1..N](a(j))` or `sup[h in H](f(h))`"
            }
            "mean" | "sum" | "deriv" => "give the variable, then the term in round brackets: `sum[k in 1..n](k^2)`",
            _ if expects(Rule::close_square) && found.is_none_or(|token| token.text == "(") => return None,
            _ => "only a point of a product has an index: `x[1]` or `x[2]`",
        },
    };
    Some(help.into())
}
