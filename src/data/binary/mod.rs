//! Arrays that are stored as bytes. Opening a file reads its directory alone; an array is loaded when it is used.

mod archive;
mod element;
mod entry;
mod header;
pub mod npy;
pub mod npz;
mod pattern;
pub mod safetensors;
pub mod shards;
