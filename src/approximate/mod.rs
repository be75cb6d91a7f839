//! The methods of `Rational` that round it to a decimal or a float. Neither `kernel` nor `number` calls them.
//!
//! No fact rests on them, but a reader relies on a written decimal to lie on the side that was asked for.

mod decimal;
mod float;
#[cfg(test)]
mod tests;
