//! For each limit of `docs/data-files.md`, a file of any size. `benches/limits.rs` times the same.

use std::fs::{self, File};
use std::io::{self, BufWriter, Seek, Write};
use std::path::Path;
use std::sync::Arc;

use flate2::Compression;
use flate2::write::GzEncoder;
use parquet::data_type::{ByteArray, ByteArrayType, DataType, DoubleType};
use parquet::file::properties::WriterProperties;
use parquet::file::writer::SerializedFileWriter;
use parquet::schema::parser::parse_message_type;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

const GIB: usize = 1 << 30;
/// The memory that is promised, beyond the arrays' own.
pub const MEMORY_BYTES: usize = 2 * GIB;
/// The stack and the allocator each set aside 1 GiB of address space, which takes no memory until it is used.
const RESERVED_BYTES: usize = 2 * GIB;
/// What a number takes in a list that is kept as fractions.
const FRACTION_BYTES: usize = 24;

pub struct DataLimit {
    pub name: &'static str,
    /// The largest size that is read.
    pub most: usize,
    /// The memory of the arrays that the proof loads at that size.
    pub array_bytes: usize,
    file: &'static str,
    /// It calls the file `d`, and is certified at the largest size.
    proof: &'static str,
    write: fn(&mut BufWriter<File>, usize) -> io::Result<()>,
}

impl DataLimit {
    /// Writes the file, and `a.bound` beside it.
    pub fn write(&self, size: usize, folder: &Path) -> io::Result<()> {
        fs::write(folder.join("a.bound"), format!("data d = \"{}\"\n{}\n", self.file, self.proof))?;
        let mut file = BufWriter::new(File::create(folder.join(self.file))?);
        (self.write)(&mut file, size)?;
        file.flush()
    }

    /// For `sh -c`: runs the arguments with no more address space than is promised.
    pub fn capped(&self) -> String {
        format!("ulimit -v {} && exec \"$0\" \"$@\"", (MEMORY_BYTES + RESERVED_BYTES + self.array_bytes) / 1024)
    }
}

/// The limits that a small file reaches.
pub fn small() -> Vec<DataLimit> {
    let limit = |name, most, file, proof, write| DataLimit { name, most, array_bytes: 0, file, proof, write };
    vec![
        limit("levels of JSON", 128, "d.json", "claim d = 7", |file, size| {
            write!(file, "{}7{}", "[".repeat(size), "]".repeat(size))
        }),
        limit("digits of a number", 2_000, "d.json", "claim d > 1", |file, size| repeat(file, "7", size)),
        limit("exponent of a number", 1_000, "d.json", "claim d > 1", |file, size| write!(file, "1e{size}")),
        limit("bytes of an .npy header", 10_000, "d.npy", "claim d = 7", |file, size| {
            npy_header(file, "|u1", 1, size)?;
            file.write_all(&[7])
        }),
        limit("bytes of a .safetensors header", 1 << 24, "d.safetensors", "claim d.a = 7", |file, size| {
            let directory = r#"{"a":{"dtype":"U8","shape":[1],"data_offsets":[0,1]}}"#;
            file.write_all(&(size as u64).to_le_bytes())?;
            write!(file, "{directory}{}\x07", " ".repeat(size - directory.len()))
        }),
        limit("arrays in a file", 100_000, "d.npz", "claim d.a0 = 7", |file, size| {
            let mut archive = ZipWriter::new(file);
            let stored = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
            for number in 0..size {
                archive.start_file(format!("a{number}.npy"), stored)?;
                npy_header(&mut archive, "|u1", 1, 118)?;
                archive.write_all(&[7])?;
            }
            archive.finish().map(drop).map_err(io::Error::other)
        }),
    ]
}

/// The limits that take a large file, or much time.
pub fn large() -> Vec<DataLimit> {
    const COLUMN: &str = "claim sum[i in 1..len(d.x)](d.x[i]) = 7 * len(d.x)";
    const ROWS: usize = 10_000_000;
    const VALUES: usize = 50_000_000;
    let limit = |name, most, array_bytes, file, proof, write| DataLimit { name, most, array_bytes, file, proof, write };
    vec![
        limit("rows of a `for`", 1_000_000, 0, "d.csv", "for row in d { claim log(row.x) <= 2 }", |file, size| {
            writeln!(file, "model,x")?;
            (0..size).try_for_each(|row| writeln!(file, "run {row},1.{row:06}"))
        }),
        limit("rows of a table", ROWS, ROWS * FRACTION_BYTES, "d.csv", COLUMN, |file, size| {
            writeln!(file, "model,x")?;
            repeat(file, "a,7\n", size)
        }),
        limit("lines of JSON Lines", ROWS, ROWS * FRACTION_BYTES, "d.jsonl", COLUMN, |file, size| {
            repeat(file, "{\"x\": 7}\n", size)
        }),
        limit("rows of Parquet", ROWS, ROWS * 8, "d.parquet", COLUMN, |file, size| {
            parquet::<DoubleType>(file, "required double x", &vec![7.0; size])
        }),
        limit("cells of a table", VALUES, 0, "d.csv", "claim d.x[1] = 7", |file, size| {
            writeln!(file, "x,a,b,c,d,e,f,g,h,i")?;
            repeat(file, "7,1,1,1,1,1,1,1,1,1\n", size / 10 - 1)?;
            repeat(file, "7\n", size % 10)
        }),
        limit(
            "values of JSON",
            VALUES,
            VALUES * FRACTION_BYTES,
            "d.json",
            "claim forall i in 1..len(d): d[i] <= 7",
            |file, size| {
                write!(file, "[7")?;
                repeat(file, ",7", size - 2)?;
                write!(file, "]")
            },
        ),
        limit("bytes of a table", GIB, 0, "d.csv", "claim d.x[1] = 7", long_table),
        limit("bytes of a .csv.gz, unpacked", GIB, 0, "d.csv.gz", "claim d.x[1] = 7", |file, size| {
            let mut packed = GzEncoder::new(file, Compression::fast());
            long_table(&mut packed, size)?;
            packed.finish().map(drop)
        }),
        limit("bytes of JSON, with the most values", GIB, 0, "d.json", "claim d.x = 7", |file, size| {
            let (start, items) = ("{\"x\": 7, \"y\": [", VALUES - 6);
            write!(file, "{start}")?;
            repeat(file, "0.123456789012345, ", items)?;
            repeat(file, " ", size - start.len() - 19 * items - 3)?;
            write!(file, "0]}}")
        }),
        limit("MiB of a Parquet column, unpacked", 1023, 0, "d.parquet", "claim d.x[1] = 7", |file, size| {
            let padded = ByteArray::from(format!("7{}", " ".repeat((1 << 20) - 1)).as_str());
            parquet::<ByteArrayType>(file, "required binary x (STRING)", &vec![padded; size])
        }),
        limit(
            "large uint64 in an array",
            VALUES,
            VALUES * (8 + FRACTION_BYTES),
            "d.npy",
            "claim d[1] > 2^63",
            |file, size| {
                npy_header(file, "<u8", size, 118)?;
                file.write_all(&[0xff; 8])?;
                zeros(file, 8 * (size - 1))
            },
        ),
        limit("bytes of an array", 4 * GIB, 4 * GIB, "d.npy", "claim d[1] = 0", |file, size| {
            npy_header(file, "|u1", size, 118)?;
            zeros(file, size)
        }),
    ]
}

fn repeat(file: &mut impl Write, text: &str, count: usize) -> io::Result<()> {
    const AT_ONCE: usize = 1 << 12;
    let block = text.repeat(AT_ONCE);
    (0..count / AT_ONCE).try_for_each(|_| file.write_all(block.as_bytes()))?;
    file.write_all(text.repeat(count % AT_ONCE).as_bytes())
}

/// They take no room on the disk.
fn zeros(file: &mut BufWriter<File>, count: usize) -> io::Result<()> {
    let end = file.stream_position()? + count as u64;
    file.get_ref().set_len(end)
}

fn long_table(file: &mut impl Write, bytes: usize) -> io::Result<()> {
    let (header, row) = ("x,prompt\n", format!("7,{}\n", "a".repeat(125)));
    file.write_all(header.as_bytes())?;
    repeat(file, &row, (bytes - header.len()) / row.len())?;
    repeat(file, "\n", (bytes - header.len()) % row.len())
}

fn npy_header(file: &mut impl Write, kind: &str, count: usize, bytes: usize) -> io::Result<()> {
    let dictionary = format!("{{'descr': '{kind}', 'fortran_order': False, 'shape': ({count},), }}");
    file.write_all(&[&b"\x93NUMPY\x01\x00"[..], &(bytes as u16).to_le_bytes()].concat())?;
    writeln!(file, "{dictionary:width$}", width = bytes - 1)
}

fn parquet<T: DataType>(file: &mut BufWriter<File>, column: &str, values: &[T::T]) -> io::Result<()> {
    let schema = Arc::new(parse_message_type(&format!("message table {{ {column}; }}"))?);
    let properties = WriterProperties::builder().set_dictionary_enabled(false).set_write_batch_size(16);
    let properties = properties.set_compression(parquet::basic::Compression::SNAPPY).build();
    let mut writer = SerializedFileWriter::new(file, schema, Arc::new(properties))?;
    let mut group = writer.next_row_group()?;
    while let Some(mut column) = group.next_column()? {
        column.typed::<T>().write_batch(values, None, None)?;
        column.close()?;
    }
    group.close()?;
    writer.close()?;
    Ok(())
}
