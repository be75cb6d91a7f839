//! NumPy's format for one array.

use std::fs::File;
use std::io::{Read, Seek};
use std::sync::Mutex;

use npyz::{DType, Endianness, NpyHeader, Order, TypeChar};

use super::archive::{Reader, Store};
use super::entry;
use super::header::{Header, Kind, too_large, unsupported};
use crate::data::limits::MAX_NPY_HEADER_BYTES;
use crate::data::origin::{Origin, lock};
use crate::data::problem::quoted;
use crate::data::{Node, Problem};

/// The first byte of a pickle, from protocol 2 on.
pub(super) const PICKLE: u8 = 0x80;

struct Npy {
    file: Mutex<File>,
    bytes: u64,
}

pub fn open(file: File, origin: Origin) -> Result<Node, Problem> {
    let npy = Npy { file: Mutex::new(file), bytes: origin.bytes };
    npy.header(0, &origin.name)?;
    Ok(entry::single(origin, npy))
}

impl Npy {
    fn header_from(&self, file: &mut File, place: &str) -> Result<Header, Problem> {
        file.rewind().map_err(|error| Problem::unreadable(place, &error))?;
        read_header(file, self.bytes, place)
    }
}

impl Store for Npy {
    fn header(&self, _: usize, place: &str) -> Result<Header, Problem> {
        self.header_from(&mut lock(&self.file), place)
    }

    fn with_bytes(&self, _: usize, place: &str, read: Reader) -> Result<(), Problem> {
        let file = &mut *lock(&self.file);
        self.header_from(file, place).and_then(|_| read(file))
    }
}

/// Leaves `reader`, which holds `bytes` in all, at the first number.
pub(super) fn read_header(reader: &mut dyn Read, bytes: u64, place: &str) -> Result<Header, Problem> {
    let (written, dictionary) = header_bytes(reader, place)?;
    screen(&String::from_utf8_lossy(&written[dictionary..]), place)?;
    let parsed = NpyHeader::from_reader(written.as_slice()).map_err(|_| damaged(place))?;
    let DType::Plain(element) = parsed.dtype() else { return Err(damaged(place)) };
    let kind = match (element.type_char(), element.size_field()) {
        (TypeChar::Float, 2) => Kind::F16,
        (TypeChar::Float, 4) => Kind::F32,
        (TypeChar::Float, 8) => Kind::F64,
        (TypeChar::Int, 1) => Kind::I8,
        (TypeChar::Int, 2) => Kind::I16,
        (TypeChar::Int, 4) => Kind::I32,
        (TypeChar::Int, 8) => Kind::I64,
        (TypeChar::Uint, 1) => Kind::U8,
        (TypeChar::Uint, 2) => Kind::U16,
        (TypeChar::Uint, 4) => Kind::U32,
        (TypeChar::Uint, 8) => Kind::U64,
        (TypeChar::Bool, 1) => Kind::Bool,
        (TypeChar::Object, _) => return Err(Problem::pickle(place)),
        _ => return Err(unsupported(place, &format!("values of type {}", quoted(&element.to_string())))),
    };
    let mut header = Header::new(kind, parsed.shape().to_vec(), bytes.saturating_sub(written.len() as u64), place)?;
    header.is_big_endian = element.endianness() == Endianness::Big;
    header.is_column_major = parsed.order() == Order::Fortran;
    Ok(header)
}

/// The whole header, and where its dictionary starts.
fn header_bytes(reader: &mut dyn Read, place: &str) -> Result<(Vec<u8>, usize), Problem> {
    let mut written = Vec::new();
    let mut extend = |written: &mut Vec<u8>, count: usize| {
        let start = written.len();
        written.resize(start + count, 0);
        reader.read_exact(&mut written[start..]).map_err(|error| Problem::unreadable(place, &error))
    };
    extend(&mut written, 8)?;
    match written.strip_prefix(b"\x93NUMPY") {
        Some([1, _]) => extend(&mut written, 2)?,
        Some(_) => extend(&mut written, 4)?,
        None if written[0] == PICKLE => return Err(Problem::pickle(place)),
        None => return Err(Problem::new(format!("{place} is not an array as `numpy.save` writes it"))),
    }
    let length = written[8..].iter().rev().fold(0, |length, &byte| length << 8 | u64::from(byte));
    if length > MAX_NPY_HEADER_BYTES {
        return Err(Problem::too_many(place, MAX_NPY_HEADER_BYTES, "bytes of header"));
    }
    let dictionary = written.len();
    extend(&mut written, length as usize)?;
    Ok((written, dictionary))
}

/// `npyz` parses nested brackets with no bound on the work, and multiplies a shape out with no check for overflow.
/// A plain array's header has one pair of braces, and one tuple of lengths.
fn screen(dictionary: &str, place: &str) -> Result<(), Problem> {
    if dictionary.contains('[') {
        return Err(unsupported(place, "records with named fields"));
    }
    let is_flat = dictionary.matches(['{', '(']).count() == 2 && !dictionary.contains('\\');
    let shape = dictionary.split_once('(').and_then(|(_, rest)| rest.split_once(')')).filter(|_| is_flat);
    let (shape, _) = shape.ok_or_else(|| damaged(place))?;
    let mut product: u64 = 1;
    for length in shape.split(',').map(str::trim).filter(|length| !length.is_empty()) {
        if !length.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(damaged(place));
        }
        let longer = length.parse().ok().and_then(|length: u64| product.checked_mul(length.max(1)));
        product = longer.ok_or_else(|| too_large(place))?;
    }
    Ok(())
}

fn damaged(place: &str) -> Problem {
    Problem::new(format!("the header of {place} is damaged"))
}
