//! The parser that pest makes from the grammar, and its `Rule`s.

#[derive(pest_derive::Parser)]
#[grammar = "grammar/surebound.pest"]
pub struct Grammar;
