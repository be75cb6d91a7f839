//! Limits far above real use, which keep the parser and all that walks its trees within the stack.

/// How many brackets of any kind may be open at once.
pub const MAX_BRACKET_NESTING: usize = 200;

/// How deep the tree of a term or statement may be. Each `+` of a flat sum is a level, and so is each `forall`.
/// Every operand of a term is counted as lying at the term's deepest point.
pub const MAX_DEPTH: usize = 2_000;

/// How many digits a literal may have, its exponent aside.
pub const MAX_LITERAL_DIGITS: usize = 10_000;

/// How large the exponent written in a literal may be, with either sign.
pub const MAX_EXPONENT: i64 = 999_999_999;
