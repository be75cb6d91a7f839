//! How large a proof is. Checking takes memory for each byte, token and item, so each has a limit.

use std::ops::AddAssign;

use super::limits::{MAX_FILE_BYTES, MAX_ITEMS, MAX_TOKENS};
use super::{Span, SyntaxError};

#[derive(Clone, Copy, Default)]
pub struct Size {
    pub bytes: usize,
    pub tokens: usize,
    pub items: usize,
}

impl Size {
    /// Fails if a proof of this size is past a limit.
    pub fn check(self) -> Result<(), SyntaxError> {
        let limit = if self.bytes as u64 > MAX_FILE_BYTES {
            format!("{} MiB", MAX_FILE_BYTES >> 20)
        } else if self.tokens > MAX_TOKENS {
            format!("{MAX_TOKENS} words and symbols")
        } else if self.items > MAX_ITEMS {
            format!("{MAX_ITEMS} items")
        } else {
            return Ok(());
        };
        let message = format!("this proof, with any files that it uses, has more than {limit}");
        let help = "split it into proofs that are checked apart, or put its numbers in a table and use `for`";
        Err(SyntaxError::limit(Span::default(), message).with_help(help))
    }
}

impl AddAssign for Size {
    fn add_assign(&mut self, other: Size) {
        self.bytes += other.bytes;
        self.tokens += other.tokens;
        self.items += other.items;
    }
}
