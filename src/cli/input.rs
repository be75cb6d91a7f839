//! A proof on standard input.

use std::io::{self, Read};
use std::path::Path;
use std::rc::Rc;

use crate::diagnostic::Diagnostic;
use crate::elaborate::{File, Loader, MAX_FILE_BYTES};

pub(super) fn is_standard_input(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// A file, or standard input for `-`.
pub(super) fn load(loader: &mut Loader, path: &Path) -> Result<Rc<File>, Diagnostic> {
    if !is_standard_input(path) {
        return loader.load(path);
    }
    let text = read().map_err(|cause| Diagnostic::new(None, format!("cannot read standard input: {cause}")))?;
    Ok(loader.load_text("<stdin>", &text))
}

pub(super) fn read() -> Result<String, String> {
    let mut bytes = Vec::new();
    io::stdin().take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes).map_err(|error| error.kind().to_string())?;
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(format!("it is larger than {} MiB", MAX_FILE_BYTES >> 20));
    }
    String::from_utf8(bytes).map_err(|_| "it is not UTF-8 text".to_owned())
}
