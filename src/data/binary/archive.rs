//! The arrays of one file, and loading some of them as one list.

use std::io::Read;
use std::sync::OnceLock;

use rayon::prelude::*;
use zerocopy::{FromBytes, IntoBytes};

use super::header::{Header, Kind, too_large};
use crate::data::Problem;
use crate::data::address::{Address, places};
use crate::data::limits::{MAX_ARRAY_BYTES, MAX_VALUES};
use crate::data::origin::{Loaded, Origin, checked_array};
use crate::data::problem::quoted;
use crate::data::storage::concatenated;
use crate::number::{Rational, Storage};

pub type Reader<'a> = &'a mut dyn FnMut(&mut dyn Read) -> Result<(), Problem>;

/// The arrays of one file, by their index in it. `place` is how a message names the array.
pub trait Store: Send + Sync {
    fn header(&self, at: usize, place: &str) -> Result<Header, Problem>;

    /// Gives `read` the bytes of the numbers.
    fn with_bytes(&self, at: usize, place: &str, read: Reader) -> Result<(), Problem>;
}

pub struct Archive {
    pub origin: Origin,
    /// Empty for a file that is one array.
    pub names: Vec<String>,
    headers: Vec<OnceLock<Result<Header, Problem>>>,
    store: Box<dyn Store>,
}

impl Archive {
    pub fn new(origin: Origin, names: Vec<String>, store: impl Store + 'static) -> Archive {
        let headers = (0..names.len().max(1)).map(|_| OnceLock::new()).collect();
        Archive { origin, names, headers, store: Box::new(store) }
    }

    pub fn describe(&self, at: usize) -> String {
        let file = &self.origin.name;
        self.names.get(at).map_or_else(|| file.clone(), |name| format!("{} of {file}", quoted(name)))
    }

    pub fn header(&self, at: usize) -> Result<&Header, Problem> {
        self.headers[at].get_or_init(|| self.store.header(at, &self.describe(at))).as_ref().map_err(Problem::clone)
    }

    pub fn address(&self, arrays: &[usize]) -> Address {
        let count = |at| self.header(at).map_or(1, |header| header.count as u64);
        self.origin.address(arrays.iter().map(|&at| places(at, 0..count(at))))
    }

    /// It is loaded once.
    pub fn array(&self, at: usize) -> Loaded {
        self.origin.array(self.address(&[at]), || self.load(&[at], &self.describe(at)))
    }

    /// These arrays one after another. Those of one type are read straight into their places.
    pub fn load(&self, arrays: &[usize], place: &str) -> Loaded {
        let headers = arrays.iter().map(|&at| self.header(at)).collect::<Result<Vec<_>, _>>()?;
        if headers.iter().map(|header| header.count as u64 * header.kind.bytes()).sum::<u64>() > MAX_ARRAY_BYTES {
            return Err(too_large(place));
        }
        let storage = match headers.first().filter(|first| headers.iter().all(|header| header.kind == first.kind)) {
            Some(first) => self.storage(first.kind, arrays, place)?,
            None => concatenated(arrays.iter().map(|&at| self.narrowest(at)).collect::<Result<_, _>>()?),
        };
        checked_array(storage, place).map_err(|problem| {
            let flawed = arrays.iter().filter(|&&at| arrays.len() > 1 && self.header(at).is_ok_and(|it| it.count > 0));
            flawed.into_iter().find_map(|&at| self.load(&[at], &self.describe(at)).err()).unwrap_or(problem)
        })
    }

    /// A network's counters are 64-bit integers, which would otherwise make fractions of all its weights.
    fn narrowest(&self, at: usize) -> Result<Storage, Problem> {
        let (place, header) = (self.describe(at), self.header(at)?);
        Ok(match self.storage(header.kind, &[at], &place)? {
            Storage::I64(values) => {
                let short: Option<_> = values.iter().map(|&value| value.try_into().ok()).collect();
                short.map_or(Storage::I64(values), Storage::I32)
            }
            other => other,
        })
    }

    fn storage(&self, kind: Kind, arrays: &[usize], place: &str) -> Result<Storage, Problem> {
        Ok(match kind {
            Kind::F16 => Storage::F16(self.values(arrays, place)?),
            Kind::Bf16 => Storage::Bf16(self.values(arrays, place)?),
            Kind::F32 => Storage::F32(self.values(arrays, place)?),
            Kind::F64 => Storage::F64(self.values(arrays, place)?),
            Kind::I8 => Storage::I8(self.values(arrays, place)?),
            Kind::I16 => Storage::I16(self.values(arrays, place)?),
            Kind::I32 => Storage::I32(self.values(arrays, place)?),
            Kind::I64 => Storage::I64(self.values(arrays, place)?),
            Kind::U8 => Storage::U8(self.values(arrays, place)?),
            Kind::U16 => Storage::U16(self.values(arrays, place)?),
            Kind::U32 => Storage::U32(self.values(arrays, place)?),
            Kind::U64 => unsigned(self.values(arrays, place)?, place)?,
            Kind::Bool => Storage::U8(self.values(arrays, place)?.into_iter().map(|byte: u8| byte.min(1)).collect()),
        })
    }

    fn values<T: FromBytes + IntoBytes + Copy + Send>(&self, arrays: &[usize], place: &str) -> Result<Vec<T>, Problem> {
        let headers = arrays.iter().map(|&at| self.header(at)).collect::<Result<Vec<_>, _>>()?;
        let mut values = T::new_vec_zeroed(headers.iter().map(|header| header.count).sum())
            .map_err(|_| Problem::limit(format!("there is not enough memory for {place}")))?;
        let mut rest = &mut values[..];
        let parts: Vec<_> =
            headers.iter().map(|header| rest.split_off_mut(..header.count).unwrap_or_default()).collect();
        let fill = |((part, header), &at): ((&mut [T], &&Header), &usize)| {
            let place = self.describe(at);
            let mut read =
                |bytes: &mut dyn Read| header.read(bytes, part).map_err(|error| Problem::unreadable(&place, &error));
            self.store.with_bytes(at, &place, &mut read)
        };
        let outcomes: Vec<_> = parts.into_par_iter().zip(&headers).zip(arrays).map(fill).collect();
        outcomes.into_iter().collect::<Result<(), _>>().map(|()| values)
    }
}

/// Unsigned 64-bit integers that were read as signed ones. Only those from `2^63` on need more room.
fn unsigned(values: Vec<i64>, place: &str) -> Result<Storage, Problem> {
    if values.iter().all(|&value| value >= 0) {
        return Ok(Storage::I64(values));
    }
    if values.len() > MAX_VALUES {
        return Err(Problem::too_many(place, MAX_VALUES, "integers of 64 bits with no sign"));
    }
    let wrap = Rational::from(1 << 32) * Rational::from(1 << 32);
    let exact = |value: i64| if value < 0 { Rational::from(value) + wrap.clone() } else { Rational::from(value) };
    Ok(Storage::Exact(values.into_iter().map(exact).collect()))
}
