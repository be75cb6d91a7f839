//! The safetensors format: a JSON directory, and then the bytes of each tensor.

use std::fs::File;
use std::io::Read;

use positioned_io::Cursor;
use safetensors::tensor::{Dtype, Metadata, TensorInfo};

use super::archive::{Reader, Store};
use super::entry;
use super::header::{Header, Kind, unsupported};
use crate::data::limits::MAX_SAFETENSORS_HEADER_BYTES;
use crate::data::origin::Origin;
use crate::data::problem::shown;
use crate::data::{Node, Problem};

pub(super) struct Safetensors {
    file: File,
    /// Where the offsets of the tensors count from.
    start: u64,
    tensors: Vec<TensorInfo>,
}

pub fn open(file: File, origin: Origin) -> Result<Node, Problem> {
    let (names, store) = directory(file, &origin.name, origin.bytes)?;
    entry::named(origin, names, store)
}

/// The names of the tensors in a file of so many bytes, in order.
pub(super) fn directory(mut file: File, name: &str, bytes: u64) -> Result<(Vec<String>, Safetensors), Problem> {
    let unreadable = |error| Problem::unreadable(name, &error);
    let mut length = [0; 8];
    file.read_exact(&mut length).map_err(unreadable)?;
    if length.starts_with(b"PK\x03\x04") {
        return Err(Problem::new(format!("{name} is a zip archive, such as `torch.save` writes, and not safetensors"))
            .with_help("save it with `safetensors.torch.save_file`"));
    }
    let length = u64::from_le_bytes(length);
    if length > MAX_SAFETENSORS_HEADER_BYTES {
        return Err(Problem::too_many(name, MAX_SAFETENSORS_HEADER_BYTES, "bytes of header"));
    }
    let start = 8 + length;
    let lies = |promised: u64| {
        Problem::limit(format!("the header of {name} promises {promised} bytes, and there are {bytes}"))
    };
    if start > bytes {
        return Err(lies(start));
    }
    let mut directory = vec![0; length as usize];
    file.read_exact(&mut directory).map_err(unreadable)?;
    // This also checks that the tensors follow one another, each as long as its shape says.
    let metadata: Metadata = serde_json::from_slice(&directory)
        .map_err(|error| Problem::new(format!("the header of {name} is damaged: {}", shown(&error.to_string()))))?;
    let end = start.saturating_add(metadata.data_len() as u64);
    if end != bytes {
        return Err(lies(end));
    }
    let mut entries: Vec<_> = metadata.tensors().into_iter().map(|(name, info)| (name, info.clone())).collect();
    entries.sort_by(|left, right| left.0.cmp(&right.0));
    let (names, tensors) = entries.into_iter().unzip();
    Ok((names, Safetensors { file, start, tensors }))
}

impl Store for Safetensors {
    fn header(&self, at: usize, place: &str) -> Result<Header, Problem> {
        let TensorInfo { dtype, shape, data_offsets: (start, end) } = &self.tensors[at];
        let kind = match dtype {
            Dtype::F16 => Kind::F16,
            Dtype::BF16 => Kind::Bf16,
            Dtype::F32 => Kind::F32,
            Dtype::F64 => Kind::F64,
            Dtype::I8 => Kind::I8,
            Dtype::I16 => Kind::I16,
            Dtype::I32 => Kind::I32,
            Dtype::I64 => Kind::I64,
            Dtype::U8 => Kind::U8,
            Dtype::U16 => Kind::U16,
            Dtype::U32 => Kind::U32,
            Dtype::U64 => Kind::U64,
            Dtype::BOOL => Kind::Bool,
            other => return Err(unsupported(place, &format!("values of type `{other:?}`"))),
        };
        Header::new(kind, shape.iter().map(|&length| length as u64).collect(), (end - start) as u64, place)
    }

    fn with_bytes(&self, at: usize, _: &str, read: Reader) -> Result<(), Problem> {
        read(&mut Cursor::new_pos(&self.file, self.start + self.tensors[at].data_offsets.0 as u64))
    }
}
