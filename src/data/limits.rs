//! How much is read. Each limit is far above real use, and `docs/data-files.md` lists them all.

/// The text of a table or a JSON file, unpacked and as UTF-8, so that an offset fits a `u32`. Also a Parquet column.
pub const MAX_TEXT_BYTES: u64 = 1 << 30;
/// The cells of a table, the keys and values of a JSON file, and the numbers of a list that is kept as fractions.
pub const MAX_VALUES: usize = 50_000_000;
/// The keys and values of all the lines of JSON Lines together.
pub const MAX_VALUES_OF_LINES: usize = 120_000_000;
/// The rows of a table, and the records of a JSON Lines file.
pub const MAX_ROWS: usize = 10_000_000;
/// The rows of a `for` times its items, since each outcome is kept.
pub const MAX_AUDIT_ROWS: usize = 1_000_000;
/// The values of the column after `by`.
pub const MAX_GROUPS: usize = 10_000;
/// JSON lists and objects inside each other.
pub const MAX_DEPTH: usize = 128;
/// The characters of one written number.
pub const MAX_NUMERAL_BYTES: usize = 2_000;
/// The written exponent of ten, of either sign.
pub const MAX_EXPONENT: i64 = 1_000;
/// The stored size of one binary array.
pub const MAX_ARRAY_BYTES: u64 = 1 << 32;
/// The arrays in one file.
pub const MAX_ENTRIES: usize = 100_000;
/// The header of an `.npy` array. NumPy has the same limit.
pub const MAX_NPY_HEADER_BYTES: u64 = 10_000;
/// The header of a `.safetensors` file.
pub const MAX_SAFETENSORS_HEADER_BYTES: u64 = 1 << 24;

/// Fewer rows than this are not worth handing to another thread.
pub const ROWS_PER_TASK: usize = 1 << 13;
