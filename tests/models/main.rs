//! The kernel and the library against an oracle that evaluates statements in small finite models.
//!
//! `SUREBOUND_MODELS_SCALE` multiplies the number of cases, and `SUREBOUND_MODELS_SEED` gives other ones. With
//! `--nocapture`, each test prints what it reached.

mod claim;
mod counter_models;
mod deletions;
mod draw;
mod edits;
mod experiments;
mod extreme;
mod formula;
mod integrability;
mod judge;
mod library;
mod mutants;
mod oracle;
mod plans;
mod random;
mod recipes;
mod rules;
mod search;
mod sequences;
mod tally;
mod vocabulary;
