//! An array that is written through a memory map, as by `numpy.memmap`. Python maps it, since Rust cannot safely.

use std::io::{Read, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};

const WRITER: &str = "
import mmap, os, sys
with open(sys.argv[1], 'r+b') as file, mmap.mmap(file.fileno(), 0) as array:
    while value := os.read(0, 1):
        array[-1] = value[0]
        os.write(1, value)
";

pub struct MappedArray(Child);

impl MappedArray {
    /// An `.npy` file of so many bytes, all 0.
    pub fn create(path: &Path, length: usize) -> MappedArray {
        let header = format!("{{'descr': '|u1', 'fortran_order': False, 'shape': ({length},), }}\n");
        let parts = [b"\x93NUMPY\x01\x00", &[header.len() as u8, 0][..], header.as_bytes(), &vec![0; length]];
        std::fs::write(path, parts.concat()).unwrap();
        let mut writer = Command::new("python3");
        writer.args(["-c", WRITER]).arg(path).stdin(Stdio::piped()).stdout(Stdio::piped());
        MappedArray(writer.spawn().expect("this test needs python3"))
    }

    /// After the first call, this leaves the file's times as they are.
    pub fn set_last(&mut self, value: u8) {
        self.0.stdin.as_mut().unwrap().write_all(&[value]).unwrap();
        self.0.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    }
}

impl Drop for MappedArray {
    fn drop(&mut self) {
        // This closes its input, which ends it.
        let _ = self.0.wait();
    }
}
