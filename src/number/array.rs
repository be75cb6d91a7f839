//! Lists of exact numbers, kept as compactly as a file holds them.

use half::{bf16, f16};

use super::Rational;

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

fn float(value: impl Into<f64>) -> Option<Rational> {
    Rational::from_f64(value.into())
}

fn integer(value: impl Into<i64>) -> Option<Rational> {
    Some(value.into().into())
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

impl Array {
    pub fn new(storage: Storage) -> Result<Array, Flaw> {
        let mut ends: Option<(Rational, Rational)> = None;
        for at in 0..storage.count() {
            let value = storage.get(at).ok_or(Flaw::NotFinite(at))?;
            let (least, greatest) = ends.unwrap_or_else(|| (value.clone(), value.clone()));
            ends = Some((least.min(value.clone()), greatest.max(value)));
        }
        let (least, greatest) = ends.ok_or(Flaw::Empty)?;
        Ok(Array { storage, least, greatest })
    }

    pub fn storage(&self) -> &Storage {
        &self.storage
    }

    /// The least and the greatest value.
    pub fn range(&self) -> (&Rational, &Rational) {
        (&self.least, &self.greatest)
    }
}
