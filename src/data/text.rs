//! The text of a file, and the line that an offset is on.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::sync::OnceLock;

use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::bufread::MultiGzDecoder;

use super::Problem;
use super::limits::MAX_TEXT_BYTES;
use super::origin::Origin;

const GZIP_SIGNATURE: [u8; 2] = [0x1f, 0x8b];
/// Lines are counted once for each block of this size, so that no message has to count far.
const BLOCK_BYTES: usize = 1 << 10;

pub struct Text {
    pub origin: Origin,
    pub content: String,
    /// How many lines end before each block.
    lines_before: OnceLock<Vec<usize>>,
}

impl Text {
    /// UTF-8, or what a byte-order mark says. A byte that is not valid becomes U+FFFD, which is part of no number.
    pub fn read(file: File, origin: Origin) -> Result<Text, Problem> {
        let name = &origin.name;
        let too_large = || Problem::too_many(name, MAX_TEXT_BYTES, "bytes of text");
        if origin.bytes > MAX_TEXT_BYTES {
            return Err(too_large());
        }
        let content = decoded(file, origin.bytes).map_err(|error| Problem::unreadable(name, &error))?;
        let content = content.ok_or_else(too_large)?;
        if content.contains('\0') {
            let help = "save text as UTF-8, and the sheet of a workbook as CSV";
            return Err(Problem::new(format!("{name} is not text")).with_help(help));
        }
        if content.trim().is_empty() {
            return Err(Problem::new(format!("{name} is empty")));
        }
        Ok(Text { origin, content, lines_before: OnceLock::new() })
    }

    /// Counting from 1. A line ends with LF, CRLF or CR.
    pub fn line(&self, offset: usize) -> usize {
        let bytes = self.content.as_bytes();
        let ends_line = |&at: &usize| bytes[at] == b'\n' || (bytes[at] == b'\r' && bytes.get(at + 1) != Some(&b'\n'));
        let ends = |start: usize, end: usize| (start..end.min(bytes.len())).filter(ends_line).count();
        let block = offset.min(bytes.len()) / BLOCK_BYTES;
        let count_blocks = || {
            let starts = (0..=bytes.len()).step_by(BLOCK_BYTES);
            starts.scan(0, |sum, start| Some(std::mem::replace(sum, *sum + ends(start, start + BLOCK_BYTES)))).collect()
        };
        let before = if block == 0 { 0 } else { self.lines_before.get_or_init(count_blocks)[block] };
        1 + before + ends(block * BLOCK_BYTES, offset)
    }
}

/// `None` if it is past the limit once unpacked.
fn decoded(file: File, stored_bytes: u64) -> io::Result<Option<String>> {
    let mut file = BufReader::new(file);
    let is_packed = file.fill_buf()?.starts_with(&GZIP_SIGNATURE);
    let expected_bytes = if is_packed { unpacked_size(&mut file)? } else { stored_bytes };
    let bytes: Box<dyn Read> = if is_packed { Box::new(MultiGzDecoder::new(file)) } else { Box::new(file) };
    let mut decoder =
        DecodeReaderBytesBuilder::new().encoding(Some(encoding_rs::UTF_8)).bom_override(true).build(bytes);
    // A buffer that starts at a power of two doubles up to the limit, and never past it.
    let mut content = Vec::new();
    content.try_reserve_exact(expected_bytes.min(MAX_TEXT_BYTES).next_power_of_two() as usize)?;
    decoder.by_ref().take(MAX_TEXT_BYTES).read_to_end(&mut content)?;
    if decoder.read(&mut [0; 4])? > 0 {
        return Ok(None);
    }
    String::from_utf8(content).map(Some).map_err(io::Error::other)
}

/// What the last bytes of a gzip file claim. It is only a hint, since they speak of its last part alone.
fn unpacked_size(file: &mut BufReader<File>) -> io::Result<u64> {
    let mut size = [0; 4];
    file.seek(SeekFrom::End(-4))?;
    file.read_exact(&mut size)?;
    file.rewind()?;
    Ok(u32::from_le_bytes(size).into())
}
