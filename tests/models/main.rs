//! The kernel and the library against an oracle that evaluates statements in small finite models.
//!
//! `SUREBOUND_MODELS_SCALE` multiplies the number of cases, and `SUREBOUND_MODELS_SEED` gives other ones. To see what
//! was reached: `SUREBOUND_MODELS_SCALE=100 cargo test --test models -- --nocapture`

mod claim;
mod deletions;
mod draw;
mod edits;
mod judge;
mod library;
mod mutants;
mod oracle;
mod random;
mod recipes;
mod rules;
mod search;
mod sequences;
mod tally;
mod vocabulary;
