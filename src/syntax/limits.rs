//! Limits far above real use, which keep the parser and all that walks its trees within the stack and the memory.

/// How many bytes a proof may have, with the files that it uses.
pub const MAX_FILE_BYTES: u64 = 8 << 20;

/// How many words, numbers and symbols a proof may have, with the files that it uses. Comments have none.
pub const MAX_TOKENS: usize = 1_000_000;

/// How many items a proof may have, with the files that it uses. The header of a block or a `for` is one.
pub const MAX_ITEMS: usize = 60_000;

/// How many brackets of any kind may be open at once.
pub const MAX_BRACKET_NESTING: usize = 200;

/// How deep the tree of a term or statement may be. Each `+` of a flat sum is a level, and so is each `forall`.
/// Every operand of a term is counted as lying at the term's deepest point.
pub const MAX_DEPTH: usize = 2_000;

/// How many digits a literal may have, its exponent aside.
pub const MAX_LITERAL_DIGITS: usize = 10_000;

/// How large the exponent written in a literal may be, with either sign.
pub const MAX_EXPONENT: i64 = 999_999_999;
