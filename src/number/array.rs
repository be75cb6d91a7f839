//! Lists of exact numbers, kept as compactly as a file holds them.

use std::sync::OnceLock;

use half::{bf16, f16};

use super::Rational;
use super::order::{greater, lesser};

#[derive(Debug)]
pub enum Storage {
    F16(Vec<f16>),
    Bf16(Vec<bf16>),
    F32(Vec<f32>),
    F64(Vec<f64>),
    I8(Vec<i8>),
    I16(Vec<i16>),
    I32(Vec<i32>),
    I64(Vec<i64>),
    U8(Vec<u8>),
    U16(Vec<u16>),
    U32(Vec<u32>),
    Exact(Vec<Rational>),
}

/// A nonempty list of reals. A float stands for the exact value that it stores.
#[derive(Debug)]
pub struct Array {
    storage: Storage,
    least: Rational,
    greatest: Rational,
    is_whole: OnceLock<bool>,
}

/// Why some stored values are no array.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    Empty,
    /// The first NaN or infinity, counting from 0.
    NotFinite(usize),
}

macro_rules! by_kind {
    ($storage:expr, $values:ident => $floats:expr, $integers:expr, $exact:expr) => {
        match $storage {
            Storage::F16($values) => $floats,
            Storage::Bf16($values) => $floats,
            Storage::F32($values) => $floats,
            Storage::F64($values) => $floats,
            Storage::I8($values) => $integers,
            Storage::I16($values) => $integers,
            Storage::I32($values) => $integers,
            Storage::I64($values) => $integers,
            Storage::U8($values) => $integers,
            Storage::U16($values) => $integers,
            Storage::U32($values) => $integers,
            Storage::Exact($values) => $exact,
        }
    };
}
pub(super) use by_kind;

fn float(value: impl Into<f64>) -> Option<Rational> {
    Rational::from_f64(value.into())
}

fn integer(value: impl Into<i64>) -> Option<Rational> {
    Some(value.into().into())
}

/// The integer part, if it fits.
fn whole(value: impl Into<f64>) -> i64 {
    value.into() as i64
}

/// Every float too large for `i64` is an integer.
fn is_integer(value: impl Into<f64> + Copy) -> bool {
    whole(value) as f64 == value.into() || value.into().abs() >= i64::MAX as f64
}

impl Storage {
    pub fn count(&self) -> usize {
        by_kind!(self, values => values.len(), values.len(), values.len())
    }

    /// Counting from 0. `None` past the end, and for a NaN or an infinity.
    pub fn get(&self, at: usize) -> Option<Rational> {
        by_kind!(self, values => float(*values.get(at)?), integer(*values.get(at)?), values.get(at).cloned())
    }
}

/// The least and the greatest of some values, and whether all pass a test. Independent lanes let it be vectorised.
fn scan<T: Copy + PartialOrd>(values: &[T], test: impl Fn(T) -> bool) -> Option<(T, T, bool)> {
    const LANES: usize = 32;
    let first = *values.first()?;
    let (mut least, mut greatest, mut all_pass) = ([first; LANES], [first; LANES], true);
    for row in values.chunks(LANES) {
        for ((value, least), greatest) in row.iter().zip(&mut least).zip(&mut greatest) {
            (*least, *greatest) = (lesser(*least, *value), greater(*greatest, *value));
            all_pass &= test(*value);
        }
    }
    Some((least.into_iter().reduce(lesser)?, greatest.into_iter().reduce(greater)?, all_pass))
}

impl Array {
    pub fn new(storage: Storage) -> Result<Array, Flaw> {
        let ends = by_kind!(
            &storage,
            values => match scan(values, |value| value.is_finite()) {
                Some((least, greatest, true)) => float(least).zip(float(greatest)),
                _ => return Err(values.iter().position(|x| !x.is_finite()).map_or(Flaw::Empty, Flaw::NotFinite)),
            },
            scan(values, |_| true).and_then(|(least, greatest, _)| integer(least).zip(integer(greatest))),
            values.iter().min().cloned().zip(values.iter().max().cloned())
        );
        let (least, greatest) = ends.ok_or(Flaw::Empty)?;
        Ok(Array { storage, least, greatest, is_whole: OnceLock::new() })
    }

    /// Whether every element is an integer.
    pub fn is_whole(&self) -> bool {
        *self.is_whole.get_or_init(|| {
            by_kind!(
                &self.storage,
                values => values.iter().all(|value| is_integer(*value)),
                !values.is_empty(),
                values.iter().all(Rational::is_integer)
            )
        })
    }

    /// The exact sum of the elements `first..=last`, counting from 0.
    ///
    /// `None` if one is out of range, for floats unless they are all integers of 32 bits, and past [`super::MAX_BITS`].
    pub fn total(&self, first: i64, last: i64) -> Option<Rational> {
        if first > last {
            return Some(Rational::ZERO);
        }
        let range = usize::try_from(first).ok()?..=usize::try_from(last).ok()?;
        let are_counts = || self.is_whole() && self.least.abs().max(self.greatest.abs()) <= i64::from(u32::MAX).into();
        let sum: i128 = by_kind!(
            &self.storage,
            values => values.get(range).filter(|_| are_counts())?.iter().map(|value| i128::from(whole(*value))).sum(),
            values.get(range)?.iter().map(|value| i128::from(*value)).sum(),
            return values.get(range)?.iter().try_fold(Rational::ZERO, |sum, value| (sum + value).within_limit())
        );
        Some(Rational::dyadic(sum.into(), 0))
    }

    pub fn storage(&self) -> &Storage {
        &self.storage
    }

    /// The least and the greatest value.
    pub fn range(&self) -> (&Rational, &Rational) {
        (&self.least, &self.greatest)
    }
}
