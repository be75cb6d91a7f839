//! Finds where an item ends, whether or not it is well formed.
//!
//! No word is reserved, but operands and the things between them alternate. So a keyword where an operand is due
//! is a name, and a keyword after an operand starts an item. Layout only decides between readings that are both errors.

use super::grammar::Rule;
use super::keyword;
use super::token::Token;

/// How far the `{` of a `for` is looked for.
const MAX_TABLE_TOKENS: usize = 64;

/// How many tokens the first item has: at least one, if there are any.
/// Where a block may start, its header counts as an item, up to and including the `{`.
pub fn item_length(tokens: &[Token], may_open_block: bool) -> usize {
    let mut operand_is_due = true;
    let (mut brackets, mut braces) = (0usize, 0usize);
    for (index, token) in tokens.iter().enumerate() {
        let next = tokens.get(index + 1);
        let previous = tokens[..index].last();
        match token.text {
            "{" if may_open_block && (!operand_is_due || brackets == 0) => return index + 1,
            "}" if braces == 0 => return index.max(1),
            "{" => braces += 1,
            "}" => braces -= 1,
            "(" | "[" => brackets += 1,
            ")" | "]" => brackets = brackets.saturating_sub(1),
            _ => {}
        }
        let Some(previous) = previous else { continue };
        if token.rule != Rule::name {
            operand_is_due = wants_operand(token, next);
        } else if starts_item(previous, &tokens[index..], operand_is_due, brackets + braces > 0) {
            return index;
        } else if operand_is_due {
            operand_is_due = token.text == "forall"
                || matches!((previous.text, token.text), ("conclude", "with") | ("with", "probability"))
                || (index, previous.text, token.text) == (1, "step", "where");
        } else {
            operand_is_due = keyword::is_connective(token.text);
        }
    }
    tokens.len()
}

fn wants_operand(token: &Token, next: Option<&Token>) -> bool {
    match token.text {
        ".." => next.is_some_and(|next| token.touches(next)),
        "-" | "−" | ":" | "\\" => true,
        _ => token.opens() || token.is_infix(),
    }
}

fn starts_item(previous: &Token, rest: &[Token], operand_is_due: bool, in_brackets: bool) -> bool {
    let [word, after @ ..] = rest else { return false };
    // A trailing `for all x` or `for x in [0, 1]` is a faulty part of the item before it.
    if word.text == "for" {
        let [_, link, table, rest @ ..] = after else { return false };
        let is_in_field =
            |token: &&Token| matches!(token.rule, Rule::name | Rule::string) || ".[]".contains(token.text);
        let after_table =
            rest.iter().take(MAX_TABLE_TOKENS).find(|token| matches!(token.text, "as" | "by") || !is_in_field(token));
        let is_named = table.rule == Rule::name && after_table.is_some_and(|next| matches!(next.text, "{" | "as"));
        // In `claim x > 0 for x in A by fact`, no brace follows.
        let after_column = rest.iter().take(MAX_TABLE_TOKENS).find(|token| token.text != "," && !is_in_field(token));
        let is_grouped = after_table.is_some_and(|it| it.text == "by") && after_column.is_some_and(|it| it.text == "{");
        let is_named = is_named || table.rule == Rule::name && is_grouped;
        return link.text == "in" && (table.rule == Rule::string || is_named);
    }
    let next = after.first();
    // Two operands never stand side by side, so a word before one is no name.
    let precedes_operand = next.is_some_and(|next| match next.rule {
        Rule::name => !keyword::is_connective(next.text) && !keyword::starts_item(next.text),
        rule => matches!(rule, Rule::number | Rule::string),
    });
    if !keyword::starts_item(word.text) {
        let stands_like_keyword = word.starts_line && precedes_operand && !operand_is_due && !in_brackets;
        return stands_like_keyword && keyword::meant(word.text).is_some();
    }
    if operand_is_due {
        return precedes_operand;
    }
    // In `2step` and `2 step + 1` the word is a factor that lacks its `*`.
    let is_factor = in_brackets
        || (previous.rule == Rule::number && previous.touches(word))
        || next.is_none_or(|next| next.is_infix() || next.closes());
    word.starts_line || precedes_operand || !is_factor
}
