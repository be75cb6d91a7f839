//! The kernel and the library against an oracle that evaluates statements in small finite models.
//!
//! `SUREBOUND_MODELS_SCALE` multiplies the number of cases, and `SUREBOUND_MODELS_SEED` gives other ones. The long run
//! has every mutant, and prints what was reached: `SUREBOUND_MODELS_SCALE=500 cargo test --test models -- --nocapture`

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
