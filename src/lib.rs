//! A proof checker for PAC-Bayes and concentration bounds.

pub mod kernel;
pub mod number;
