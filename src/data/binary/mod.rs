//! Arrays that are stored as bytes. Opening a file reads its directory alone; an array is loaded when it is used.

mod entry;
mod header;
pub mod npy;
pub mod npz;
pub mod safetensors;

use header::Header;

use super::Problem;
use crate::number::Storage;

/// The arrays of one file, by their index in it. `place` is how a message names the array.
trait Store: Send + Sync {
    fn header(&self, at: usize, place: &str) -> Result<Header, Problem>;
    fn load(&self, at: usize, place: &str) -> Result<Storage, Problem>;
}
