//! Puts a failure of the grammar into plain words.

use pest::error::{Error, ErrorVariant, InputLocation};

use super::grammar::Rule;
use super::hint::{Failure, general_hint, notation_hint};
use super::lacking::lacking_form;
use super::source::Source;
use super::token::Token;
use super::{Span, SyntaxError, keyword};

/// Ways to go on, the most telling first.
const EXPECTATIONS: [(&[Rule], &str); 17] = [
    (&[Rule::add], "an operator"),
    (&[Rule::colon], "`:`"),
    (&[Rule::comma], "`,`"),
    (&[Rule::close_round], "`)`"),
    (&[Rule::close_square], "`]`"),
    (&[Rule::close_brace], "`}`"),
    (&[Rule::name, Rule::names, Rule::label, Rule::variable, Rule::declared, Rule::space, Rule::option], "a name"),
    (&[Rule::number], "a number"),
    (&[Rule::string], "text in double quotes"),
    (&[Rule::equals], "`=`"),
    (&[Rule::tilde], "`~`"),
    (&[Rule::probability_word], "`probability`"),
    (&[Rule::open_brace, Rule::points], "`{`"),
    (&[Rule::by_word], "`by`"),
    (&[Rule::EOI], "the end"),
    (&[Rule::in_word], "`in`"),
    (&[Rule::open_round], "`(`"),
];

const MOST_EXPECTATIONS: usize = 3;
const LONGEST_QUOTE: usize = 24;

pub fn explain(source: &Source, start: Rule, error: &Error<Rule>) -> SyntaxError {
    let (InputLocation::Pos(offset) | InputLocation::Span((offset, _))) = error.location;
    let (before, after) = source.tokens.split_at(source.index_at(offset));
    let span = after.first().or(before.last()).map_or(Span::default(), |token| token.span);
    // The only failure that is not a mismatch comes from pest's guard on the stack.
    let ErrorVariant::ParsingError { positives: expected, .. } = &error.variant else {
        return SyntaxError::limit(span, "this is nested too deeply to read");
    };
    let failure = Failure { before, after, expected };
    let found = match (after.first(), before.last()) {
        (Some(token), _) => format!(", found {}", quote(token)),
        (None, Some(last)) => format!(" after {}", quote(last)),
        (None, None) => String::new(),
    };
    if before.is_empty() && matches!(start, Rule::whole_item | Rule::whole_header) {
        if after.first().is_some_and(|first| first.text == "}") {
            return SyntaxError::new(span, "this `}` closes no block");
        }
        let help = match after.first().and_then(|first| keyword::meant(first.text)) {
            Some(keyword) => Some(format!("did you mean `{keyword}`?")),
            None => notation_hint(&failure).map(String::from),
        };
        let message = format!("expected a keyword such as `claim`, `let` or `theorem`{found}");
        return SyntaxError { help, ..SyntaxError::new(span, message) };
    }
    if let Some(error) = lacking_form(&failure) {
        return error;
    }
    let notation = notation_hint(&failure).map(String::from);
    let general = general_hint(&failure);
    if let (None, None, Some(opener)) = (&notation, &general, unclosed(&failure)) {
        let help = format!("expected {}{found}", expectation(expected));
        return SyntaxError::new(opener.span, format!("this `{}` is never closed", opener.text)).with_help(help);
    }
    let message = format!("expected {}{found}", expectation(expected));
    SyntaxError { help: notation.or(general), ..SyntaxError::new(span, message) }
}

fn expectation(expected: &[Rule]) -> String {
    let any_of = |rules: &[Rule]| rules.iter().any(|rule| expected.contains(rule));
    if any_of(&[Rule::statement, Rule::relation]) {
        return "a statement".into();
    }
    if any_of(&[Rule::citation]) {
        return "the name of a fact, rule or theorem".into();
    }
    if any_of(&[Rule::term, Rule::negate, Rule::argument, Rule::entry]) {
        return "a term".into();
    }
    let phrases = EXPECTATIONS.iter().filter(|(rules, _)| any_of(rules)).map(|(_, phrase)| *phrase);
    // Any name may be called, which is worth saying only if nothing else would do.
    let phrases = phrases.enumerate().filter(|(index, phrase)| *index == 0 || *phrase != "`(`");
    let phrases: Vec<_> = phrases.map(|(_, phrase)| phrase).take(MOST_EXPECTATIONS).collect();
    match phrases.as_slice() {
        [] => "something else".into(),
        [only] => (*only).into(),
        [others @ .., last] => format!("{} or {last}", others.join(", ")),
    }
}

/// The innermost bracket that is open at the failure, if nothing later closes it.
fn unclosed<'a>(failure: &Failure<'a>) -> Option<&'a Token<'a>> {
    let mut open = 1;
    let is_closed = failure.after.iter().any(|token| {
        open += isize::from(token.opens()) - isize::from(token.closes());
        open == 0
    });
    failure.opener().filter(|_| !is_closed).map(|index| &failure.before[index])
}

fn quote(token: &Token) -> String {
    let shown = token.text.chars().take(LONGEST_QUOTE).map(|character| match character {
        '"' | '\'' | '\\' => character.to_string(),
        // Shows control characters and invisible marks by their code.
        _ => character.escape_debug().to_string(),
    });
    let ellipsis = if token.text.chars().nth(LONGEST_QUOTE).is_some() { "..." } else { "" };
    format!("`{}{ellipsis}`", shown.collect::<String>())
}
