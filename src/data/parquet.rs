//! Parquet tables. Opening a file reads its directory alone; a column is loaded when it is used.

use std::borrow::Cow;
use std::cell::Cell;
use std::fs::File;
use std::ops::Range;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Mutex, Once, OnceLock};

use half::f16;
use num_bigint::BigInt;
use parquet::basic::{ConvertedType, LogicalType, Type};
use parquet::column::reader::get_typed_column_reader;
use parquet::data_type::{
    BoolType, ByteArray, ByteArrayType, DataType, DoubleType, FixedLenByteArrayType, FloatType, Int32Type, Int64Type,
};
use parquet::errors::ParquetError;
use parquet::file::reader::{FileReader, SerializedFileReader};
use parquet::schema::types::ColumnDescPtr;

use super::address::places;
use super::key::index;
use super::limits::{MAX_ROWS, MAX_TEXT_BYTES};
use super::model::{Cells, Records};
use super::origin::{Origin, lock};
use super::problem::{quoted, shown};
use super::{Address, Key, Node, Number, Problem, Rows, names, numeral};
use crate::number::{Rational, Storage};

/// A column of strings that are longer than this on average holds no labels, and is not loaded to look for one.
const MAX_LABEL_BYTES: u64 = 64;
/// The most strings that are loaded to look for labels.
const MAX_LABELS: usize = 1_000_000;

struct Table {
    origin: Origin,
    /// Its readers share one position in the file.
    reader: Mutex<SerializedFileReader<File>>,
    count: usize,
    columns: Vec<Stored>,
}

struct Stored {
    /// With a dot before each field of a record.
    name: String,
    kind: ColumnDescPtr,
    unpacked_bytes: u64,
    values: OnceLock<Result<Values, Problem>>,
}

/// `None` stands for a null.
enum Values {
    Floats(Vec<Option<f64>>),
    /// With the exponent of the last digit, for decimals.
    Exact(Vec<Option<Rational>>, Option<i64>),
    Strings(Vec<Option<ByteArray>>),
}

struct ParquetColumn {
    table: Arc<Table>,
    at: usize,
}

pub fn open(file: File, origin: Origin) -> Result<Node, Problem> {
    let reader = guarded(&origin.name, || SerializedFileReader::new(file))?;
    let (metadata, size) = (reader.metadata(), |claimed: i64| u64::try_from(claimed).unwrap_or(u64::MAX));
    let groups = metadata.row_groups().iter();
    let count = groups.clone().map(|group| size(group.num_rows())).fold(0, u64::saturating_add);
    if count > MAX_ROWS as u64 {
        return Err(Problem::too_many(&origin.name, MAX_ROWS, "rows"));
    }
    let stored = |(at, kind): (usize, &ColumnDescPtr)| {
        let chunks = groups.clone().filter_map(|group| group.columns().get(at));
        let unpacked_bytes = chunks.map(|chunk| size(chunk.uncompressed_size())).fold(0, u64::saturating_add);
        Stored {
            name: kind.path().string().replace(".list.element", ""),
            kind: kind.clone(),
            unpacked_bytes,
            values: OnceLock::new(),
        }
    };
    let columns = metadata.file_metadata().schema_descr().columns().iter().enumerate().map(stored).collect();
    Ok(Rows::single(Table { origin, reader: Mutex::new(reader), count: count as usize, columns }).node())
}

/// The `parquet` crate panics on some damaged files. That is a problem of the file, so it is caught and not printed.
fn guarded<T>(name: &str, read: impl FnOnce() -> Result<T, ParquetError>) -> Result<T, Problem> {
    thread_local!(static IS_READING: Cell<bool> = const { Cell::new(false) });
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if !IS_READING.get() {
                report(info);
            }
        }));
    });
    IS_READING.set(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(read));
    IS_READING.set(false);
    let cause = match outcome {
        Ok(Ok(value)) => return Ok(value),
        Ok(Err(error)) => format!(": {}", shown(error.to_string().trim_start_matches("Parquet error: "))),
        Err(_) => String::new(),
    };
    Err(Problem::new(format!("{name} is not a Parquet file, or is damaged{cause}")))
}

impl Table {
    fn values(&self, at: usize) -> Result<&Values, Problem> {
        self.columns[at].values.get_or_init(|| self.load(at)).as_ref().map_err(Problem::clone)
    }

    fn load(&self, at: usize) -> Result<Values, Problem> {
        use ConvertedType::{DECIMAL, INT_8, INT_16, INT_32, INT_64, NONE, UINT_8, UINT_16, UINT_32, UINT_64, UTF8};
        let Stored { name, kind, unpacked_bytes, .. } = &self.columns[at];
        let place = format!("column {} of {}", quoted(name), self.origin.name);
        if *unpacked_bytes > MAX_TEXT_BYTES {
            return Err(Problem::too_many(&place, MAX_TEXT_BYTES, "bytes when unpacked"));
        }
        // A time in nanoseconds has a logical type alone, and must not pass for a plain integer.
        let is_plain = kind.converted_type() != NONE || kind.logical_type_ref().is_none();
        let last_digit = -i64::from(kind.type_scale());
        let decimal = |units: BigInt| {
            let size = Rational::from_decimal(&units.magnitude().to_string(), last_digit)?;
            Some(if units < BigInt::ZERO { -size } else { size })
        };
        let (whole, decimals) =
            (|values| Values::Exact(values, None), |values| Values::Exact(values, Some(last_digit)));
        let integer = |value: i64| Some(Rational::from(value));
        Ok(match (kind.physical_type(), kind.converted_type()) {
            _ if kind.max_rep_level() > 0 => return Err(Problem::new(format!("{place} holds lists, not numbers"))),
            (Type::FLOAT, _) => Values::Floats(self.read::<FloatType, _>(at, |value| Some(value.into()))?),
            (Type::DOUBLE, _) => Values::Floats(self.read::<DoubleType, _>(at, Some)?),
            (Type::FIXED_LEN_BYTE_ARRAY, _) if kind.logical_type_ref() == Some(&LogicalType::Float16) => {
                Values::Floats(self.read::<FixedLenByteArrayType, _>(at, |bytes| {
                    Some(f16::from_le_bytes(bytes.data().try_into().ok()?).into())
                })?)
            }
            (Type::BOOLEAN, _) => whole(self.read::<BoolType, _>(at, |value| integer(value.into()))?),
            (Type::INT32, NONE | INT_8 | INT_16 | INT_32) if is_plain => {
                whole(self.read::<Int32Type, _>(at, |value| integer(value.into()))?)
            }
            (Type::INT32, UINT_8 | UINT_16 | UINT_32) => {
                whole(self.read::<Int32Type, _>(at, |value| integer(value.cast_unsigned().into()))?)
            }
            (Type::INT64, NONE | INT_64) if is_plain => whole(self.read::<Int64Type, _>(at, integer)?),
            (Type::INT64, UINT_64) => whole(
                self.read::<Int64Type, _>(at, |value| Rational::from_decimal(&value.cast_unsigned().to_string(), 0))?,
            ),
            (Type::INT32, DECIMAL) => decimals(self.read::<Int32Type, _>(at, |units| decimal(units.into()))?),
            (Type::INT64, DECIMAL) => decimals(self.read::<Int64Type, _>(at, |units| decimal(units.into()))?),
            (Type::FIXED_LEN_BYTE_ARRAY, DECIMAL) => {
                decimals(self.read::<FixedLenByteArrayType, _>(at, |units| {
                    decimal(BigInt::from_signed_bytes_be(units.data()))
                })?)
            }
            (Type::BYTE_ARRAY, UTF8) => Values::Strings(self.read::<ByteArrayType, _>(at, Some)?),
            _ => return Err(Problem::new(format!("{place} holds dates or other values that are not numbers"))),
        })
    }

    /// One value for each row.
    fn read<S: DataType, T>(&self, at: usize, convert: impl Fn(S::T) -> Option<T>) -> Result<Vec<Option<T>>, Problem> {
        let (reader, present) = (lock(&self.reader), self.columns[at].kind.max_def_level());
        guarded(&self.origin.name, || {
            let mut all = Vec::with_capacity(self.count);
            for group in 0..reader.num_row_groups() {
                let group = reader.get_row_group(group)?;
                let (count, mut levels, mut values) = (group.metadata().num_rows() as usize, Vec::new(), Vec::new());
                let mut column = get_typed_column_reader::<S>(group.get_column_reader(at)?);
                // Asking for one more shows a column that is too long.
                if column.read_records(count + 1, Some(&mut levels), None, &mut values)?.0 != count {
                    return Err(ParquetError::General("its columns differ in length".to_owned()));
                }
                let mut values = values.into_iter();
                let is_null = |row: usize| levels.get(row).is_some_and(|&level| level != present);
                all.extend((0..count).map(|row| if is_null(row) { None } else { values.next().and_then(&convert) }));
            }
            Ok(all)
        })
    }
}

impl Records for Table {
    fn describe(&self) -> String {
        self.origin.name.clone()
    }

    fn address(&self) -> Address {
        self.origin.whole()
    }

    fn count(&self) -> usize {
        self.count
    }

    fn place(&self, row: usize) -> String {
        format!("row {} of {}", row + 1, self.origin.name)
    }

    fn column(self: Arc<Self>, keys: &[Key], _: Range<usize>) -> Result<Box<dyn Cells>, Problem> {
        let (file, names) = (self.describe(), self.columns.iter().map(|column| column.name.as_str()));
        let at = match keys {
            [Key::Position(position)] => index(*position, self.columns.len(), "column", || file)?,
            _ => names::column(names, keys, &file)?,
        };
        self.values(at)?;
        Ok(Box::new(ParquetColumn { table: self, at }))
    }

    fn texts(&self, row: usize) -> Vec<(Cow<'_, str>, Cow<'_, str>)> {
        let may_label = |(_, column): &(usize, &Stored)| {
            column.kind.converted_type() == ConvertedType::UTF8
                && column.unpacked_bytes <= MAX_LABEL_BYTES * (self.count as u64 + 100)
        };
        let text = |at| match self.values(at) {
            Ok(Values::Strings(strings)) => strings[row].as_ref().map(|bytes| String::from_utf8_lossy(bytes.data())),
            _ => None,
        };
        let columns = self.columns.iter().enumerate().filter(may_label).take(MAX_LABELS / self.count);
        columns.map(|(at, column)| (column.name.as_str().into(), text(at).unwrap_or_default())).collect()
    }

    fn has_group(&self, group: &str) -> bool {
        self.columns.iter().any(|column| names::is_in_group(&column.name, group))
    }
}

impl Cells for ParquetColumn {
    fn address(&self, rows: Range<usize>) -> Address {
        self.table.origin.address([places(self.at, rows.start as u64..rows.end as u64)])
    }

    fn heading(&self) -> String {
        format!("column {}", quoted(&self.table.columns[self.at].name))
    }

    fn get(&self, row: usize) -> Result<Number, Problem> {
        let place = || format!("{} in {}", self.heading(), self.table.place(row));
        let number = match self.table.values(self.at)? {
            Values::Floats(floats) => {
                floats[row].and_then(Rational::from_f64).map(|value| Number { value, last_digit: None })
            }
            Values::Exact(values, last_digit) => {
                values[row].clone().map(|value| Number { value, last_digit: *last_digit })
            }
            Values::Strings(strings) => {
                let text = strings[row].as_ref().map(|bytes| String::from_utf8_lossy(bytes.data())).unwrap_or_default();
                return numeral::read_string(&text).map_err(|fault| fault.explain(&place(), &text));
            }
        };
        number.ok_or_else(|| Problem::new(format!("{} is null, NaN or infinite", place())))
    }

    fn text(&self, row: usize) -> Option<Cow<'_, str>> {
        let Values::Strings(strings) = self.table.values(self.at).ok()? else { return None };
        Some(strings[row].as_ref().map(|bytes| String::from_utf8_lossy(bytes.data())).unwrap_or_default())
    }

    fn stored(&self, rows: Range<usize>) -> Option<Storage> {
        let Values::Floats(floats) = self.table.values(self.at).ok()? else { return None };
        floats[rows]
            .iter()
            .map(|value| value.filter(|value| value.is_finite()))
            .collect::<Option<_>>()
            .map(Storage::F64)
    }
}
