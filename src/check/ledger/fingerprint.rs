//! A short hash of exact numbers. Equal numbers give equal bytes, whatever type a file stored them in.

use rayon::prelude::*;
use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use crate::number::{Binary, Rational, Storage};

/// The entries that are hashed together. Snapshots store fingerprints, so this and the encoding must not change.
const BLOCK: usize = 1 << 13;
/// No float in a file has these bits, since both are NaNs.
const RATIO: [u8; 8] = [0xff; 8];
const MISSING: [u8; 8] = (u64::MAX - 1).to_le_bytes();

#[derive(Default)]
pub struct Fingerprint(Xxh3);

impl Fingerprint {
    /// `None` stands for a cell that is no number.
    pub fn add_numbers(&mut self, numbers: impl Iterator<Item = Option<Rational>>) {
        let (mut hash, mut bytes) = (Xxh3::new(), Vec::new());
        for number in numbers {
            encode(number, &mut bytes);
            if bytes.len() >= BLOCK {
                hash.update(bytes.drain(..).as_slice());
            }
        }
        hash.update(&bytes);
        self.0.update(&hash.digest().to_le_bytes());
    }

    pub fn add_array(&mut self, array: &Storage) {
        let starts = (0..array.count()).into_par_iter().step_by(BLOCK);
        let hashes: Vec<u64> = starts
            .map(|start| {
                let block = start..array.count().min(start + BLOCK);
                match array {
                    Storage::F16(values) => hash_floats(&values[block], Binary::widened),
                    Storage::Bf16(values) => hash_floats(&values[block], Binary::widened),
                    Storage::F32(values) => hash_floats(&values[block], Binary::widened),
                    Storage::F64(values) => hash_floats(&values[block], Binary::widened),
                    Storage::U8(values) => hash_floats(&values[block], f64::from),
                    Storage::I8(values) => hash_floats(&values[block], f64::from),
                    _ => {
                        let mut bytes = Vec::with_capacity(3 * size_of::<u64>() * block.len());
                        block.for_each(|at| encode(array.get(at), &mut bytes));
                        xxh3_64(&bytes)
                    }
                }
            })
            .collect();
        hashes.iter().for_each(|hash| self.0.update(&hash.to_le_bytes()));
    }

    pub fn finish(&self) -> u64 {
        self.0.digest() >> 16
    }
}

/// Adding 0 makes the two zeros one.
fn float_bytes(value: f64) -> [u8; 8] {
    (value + 0.0).to_le_bytes()
}

fn hash_floats<T: Copy>(values: &[T], exactly: impl Fn(T) -> f64) -> u64 {
    let bytes: Vec<_> = values.iter().map(|value| float_bytes(exactly(*value))).collect();
    xxh3_64(bytes.as_flattened())
}

fn encode(number: Option<Rational>, bytes: &mut Vec<u8>) {
    let Some(number) = number else { return bytes.extend(MISSING) };
    let ratio = |above: i64, below: i64| [RATIO, above.to_le_bytes(), below.to_le_bytes()];
    match number.small_parts() {
        Some((above, below)) if below.unsigned_abs().is_power_of_two() && above as f64 as i128 == i128::from(above) => {
            bytes.extend(float_bytes(number.to_f64()));
        }
        Some((above, below)) => bytes.extend_from_slice(ratio(above, below).as_flattened()),
        None if Rational::from_f64(number.to_f64()).as_ref() == Some(&number) => {
            bytes.extend(float_bytes(number.to_f64()))
        }
        None => bytes.extend([&RATIO, number.to_string().as_bytes(), b";"].concat()),
    }
}
