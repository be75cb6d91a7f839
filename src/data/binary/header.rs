//! How an array's bytes are laid out, and reading them straight into their typed list.

use std::io::{self, Read};

use zerocopy::{FromBytes, IntoBytes};

use crate::data::Problem;
use crate::data::limits::MAX_ARRAY_BYTES;

/// Small enough that a checksum, or a swap of bytes, finds what was just read in the cache.
const CHUNK_BYTES: usize = 1 << 18;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    F16,
    Bf16,
    F32,
    F64,
    I8,
    I16,
    I32,
    I64,
    U8,
    U16,
    U32,
    U64,
    Bool,
}

pub struct Header {
    pub kind: Kind,
    pub shape: Vec<u64>,
    pub count: usize,
    pub is_big_endian: bool,
    pub is_column_major: bool,
}

impl Kind {
    pub fn bytes(self) -> u64 {
        match self {
            Kind::I8 | Kind::U8 | Kind::Bool => 1,
            Kind::F16 | Kind::Bf16 | Kind::I16 | Kind::U16 => 2,
            Kind::F32 | Kind::I32 | Kind::U32 => 4,
            Kind::F64 | Kind::I64 | Kind::U64 => 8,
        }
    }
}

impl Header {
    /// Little-endian and row-major. The shape must account for exactly the `stored` bytes that follow the header.
    pub fn new(kind: Kind, shape: Vec<u64>, stored: u64, place: &str) -> Result<Header, Problem> {
        let count = shape.iter().fold(1, |count: u64, &length| count.saturating_mul(length));
        let bytes = count.saturating_mul(kind.bytes());
        let count = usize::try_from(count).ok().filter(|_| bytes <= MAX_ARRAY_BYTES).ok_or_else(|| too_large(place))?;
        let sizes = || format!("its header promises {bytes} bytes of numbers, and there are {stored}");
        if bytes > stored {
            return Err(Problem::limit(format!("{place} is cut short: {}", sizes())));
        }
        if bytes < stored {
            return Err(Problem::limit(format!("{place} holds more than one array: {}", sizes()))
                .with_help("save several arrays with `numpy.savez`"));
        }
        Ok(Header { kind, shape, count, is_big_endian: false, is_column_major: false })
    }

    /// Reads the numbers that follow the header, and puts them in row-major order.
    pub fn read<T: FromBytes + IntoBytes + Copy>(&self, reader: &mut dyn Read, values: &mut [T]) -> io::Result<()> {
        let per_chunk = CHUNK_BYTES / size_of::<T>();
        if self.is_column_major && self.count > 0 {
            self.fill_transposed(reader, values, per_chunk)
        } else {
            values.chunks_mut(per_chunk).try_for_each(|chunk| self.fill(reader, chunk))
        }
    }

    fn fill<T: FromBytes + IntoBytes>(&self, reader: &mut dyn Read, values: &mut [T]) -> io::Result<()> {
        let bytes = values.as_mut_bytes();
        reader.read_exact(bytes)?;
        if self.is_big_endian != cfg!(target_endian = "big") {
            bytes.chunks_exact_mut(size_of::<T>()).for_each(<[u8]>::reverse);
        }
        Ok(())
    }

    /// The file's first axis turns fastest, as on an odometer, and each number goes to its row-major place.
    fn fill_transposed<T>(&self, reader: &mut dyn Read, values: &mut [T], per_chunk: usize) -> io::Result<()>
    where
        T: FromBytes + IntoBytes + Copy,
    {
        let mut stride = self.count;
        let mut axes = Vec::new();
        for length in self.shape.iter().map(|&length| length as usize).filter(|&length| length > 1) {
            stride /= length;
            axes.push((0, length, stride));
        }
        let (mut buffer, mut target) = (vec![T::new_zeroed(); per_chunk], 0);
        for done in (0..self.count).step_by(per_chunk) {
            let chunk = &mut buffer[..per_chunk.min(self.count - done)];
            self.fill(reader, chunk)?;
            for &mut value in chunk {
                values[target] = value;
                for (index, length, stride) in &mut axes {
                    (*index, target) = (*index + 1, target + *stride);
                    if index < length {
                        break;
                    }
                    (*index, target) = (0, target - *length * *stride);
                }
            }
        }
        Ok(())
    }
}

pub fn too_large(place: &str) -> Problem {
    Problem::limit(format!("{place} claims more than {MAX_ARRAY_BYTES} bytes, which is the limit for one array"))
}

pub fn unsupported(place: &str, kind: &str) -> Problem {
    Problem::new(format!("{place} holds {kind}, which cannot be read"))
        .with_help("save it as a plain array of integers, or of floats with 16, 32 or 64 bits")
}
