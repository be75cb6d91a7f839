//! Lists of exact numbers, kept as compactly as a file holds them.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use half::{bf16, f16};
use multiversion::multiversion;
use num_traits::{Bounded, PrimInt, Signed};
use rayon::prelude::*;
use zerocopy::{FromBytes, Immutable, IntoBytes};

use super::Rational;

/// The values in one task of a thread.
const SCANNED_AT_ONCE: usize = 1 << 16;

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
    /// Units of the last of so many places, which are at most [`super::SHORT_PLACES`].
    Decimal(Vec<i64>, u32),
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
    ($storage:expr, $values:ident => $floats:expr, $integers:expr, $places:pat => $decimals:expr, $exact:expr) => {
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
            Storage::Decimal($values, $places) => $decimals,
            Storage::Exact($values) => $exact,
        }
    };
}
pub(super) use by_kind;

/// A stored float. The conversions of `half` branch, and so keep a loop from being vectorised.
pub trait Binary: Copy + Send + Sync + Into<f64> + FromBytes + IntoBytes + Immutable {
    /// The integer of its size.
    type Bits: PrimInt + Signed + Send + Sync + FromBytes + IntoBytes + Immutable;

    /// Exact, if it is finite.
    fn widened(self) -> f64;
}

impl Binary for f16 {
    type Bits = i16;

    #[inline(always)]
    fn widened(self) -> f64 {
        // In the places of an `f32` the bits make a number that is too small by the difference of the two biases.
        let bits = u32::from(self.to_bits());
        f64::from(f32::from_bits((bits & 0x8000) << 16 | (bits & 0x7fff) << 13)) * (1_u128 << 112) as f64
    }
}

impl Binary for bf16 {
    type Bits = i16;

    #[inline(always)]
    fn widened(self) -> f64 {
        f32::from_bits(u32::from(self.to_bits()) << 16).into()
    }
}

impl Binary for f32 {
    type Bits = i32;

    #[inline(always)]
    fn widened(self) -> f64 {
        self.into()
    }
}

impl Binary for f64 {
    type Bits = i64;

    #[inline(always)]
    fn widened(self) -> f64 {
        self
    }
}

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
        by_kind!(self, values => values.len(), values.len(), _ => values.len(), values.len())
    }

    /// Counting from 0. `None` past the end, and for a NaN or an infinity.
    pub fn get(&self, at: usize) -> Option<Rational> {
        by_kind!(self, values => float(*values.get(at)?), integer(*values.get(at)?), places => Some(Rational::short_decimal(*values.get(at)?, *places)), values.get(at).cloned())
    }
}

/// The least and the greatest of some values, by a key that is its own inverse.
fn scan<T: Copy + Ord + Send + Sync>(values: &[T], key: impl Fn(T) -> T + Sync) -> Option<[T; 2]> {
    let both = |a: [T; 2], b: [T; 2]| [a[0].min(b[0]), a[1].max(b[1])];
    Some(values.par_chunks(SCANNED_AT_ONCE).filter_map(|run| scan_run(run, &key)).reduce_with(both)?.map(&key))
}

#[multiversion(targets("x86_64+avx512f+avx512bw", "x86_64+avx2"))]
fn scan_run<T: Copy + Ord>(values: &[T], key: impl Fn(T) -> T) -> Option<[T; 2]> {
    let mut ends = [key(*values.first()?); 2];
    for value in values {
        ends = [ends[0].min(key(*value)), ends[1].max(key(*value))];
    }
    Some(ends)
}

/// The least and the greatest of some floats. Their bits are compared as integers, which a processor does many at a
/// time, and which puts each NaN beyond an infinity.
fn float_ends<T: Binary>(values: &[T]) -> Option<(Rational, Rational)> {
    let in_order = |bits: T::Bits| if bits.is_negative() { bits ^ T::Bits::max_value() } else { bits };
    let ends = scan(<[T::Bits]>::ref_from_bytes(values.as_bytes()).ok()?, in_order)?;
    let [least, greatest] = ends.map(|bits| float(T::read_from_bytes(bits.as_bytes()).ok()?));
    least.zip(greatest)
}

/// Decimals have few denominators, so the numerators of each are added up first.
fn sum_of_fractions(values: &[Rational]) -> Option<Rational> {
    let (mut numerators, mut long) = (BTreeMap::<i64, i128>::new(), Vec::new());
    for value in values {
        match value.small_parts() {
            Some((numerator, denominator)) => *numerators.entry(denominator).or_default() += i128::from(numerator),
            None => long.push(Some(value.clone())),
        }
    }
    let short =
        numerators.into_iter().map(|(below, above)| Rational::dyadic(above.into(), 0).checked_div(&below.into()));
    short.chain(long).try_fold(Rational::ZERO, |sum, value| (sum + value?).within_limit())
}

impl Array {
    pub fn new(storage: Storage) -> Result<Array, Flaw> {
        let ends = by_kind!(
            &storage,
            values => match float_ends(values) {
                None => return Err(values.iter().position(|x| !x.is_finite()).map_or(Flaw::Empty, Flaw::NotFinite)),
                ends => ends,
            },
            scan(values, |it| it).and_then(|[least, greatest]| integer(least).zip(integer(greatest))),
            places => scan(values, |it| it).map(|ends| ends.map(|end| Rational::short_decimal(end, *places)).into()),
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
                places => values.iter().all(|units| units % 10_i64.pow(*places) == 0),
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
            places => {
                let units: i128 = values.get(range)?.iter().map(|units| i128::from(*units)).sum();
                return Some(Rational::times_power_of_ten(units.into(), -i64::from(*places)));
            },
            return sum_of_fractions(values.get(range)?)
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
