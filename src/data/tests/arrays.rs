use std::io::{Cursor, Write};
use std::sync::Arc;

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::save;

fn npy_with(dictionary: &str, data: &[u8]) -> Vec<u8> {
    [b"\x93NUMPY\x01\x00", &(dictionary.len() as u16 + 1).to_le_bytes()[..], dictionary.as_bytes(), b"\n", data]
        .concat()
}

pub fn npy(kind: &str, shape: &str, data: &[u8]) -> Vec<u8> {
    npy_with(&format!("{{'descr': '{kind}', 'fortran_order': False, 'shape': ({shape}), }}"), data)
}

fn floats(values: &[f32]) -> Vec<u8> {
    npy("<f4", &format!("{},", values.len()), &values.iter().flat_map(|value| value.to_le_bytes()).collect::<Vec<_>>())
}

pub fn npz(method: CompressionMethod, entries: &[(&str, Vec<u8>)]) -> Vec<u8> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in entries {
        writer.start_file(*name, SimpleFileOptions::default().compression_method(method)).unwrap();
        writer.write_all(bytes).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

pub fn safetensors(directory: &str, data: &[u8]) -> Vec<u8> {
    [&(directory.len() as u64).to_le_bytes(), directory.as_bytes(), data].concat()
}

#[test]
fn every_type_is_exact_in_either_byte_order() {
    for (kind, big_endian, value) in [
        ("f2", &[0xbe, 0x00][..], "-3/2"),
        ("f4", &0.1_f32.to_be_bytes(), "13421773/134217728"),
        ("f8", &0.1_f64.to_be_bytes(), "3602879701896397/36028797018963968"),
        ("i1", &[0xfe], "-2"),
        ("i2", &(-300_i16).to_be_bytes(), "-300"),
        ("i4", &(-70_000_i32).to_be_bytes(), "-70000"),
        ("i8", &(i64::MIN + 1).to_be_bytes(), "-9223372036854775807"),
        ("u1", &[0xfe], "254"),
        ("u2", &[0xff, 0xfe], "65534"),
        ("u4", &(u32::MAX - 1).to_be_bytes(), "4294967294"),
        ("u8", &7_u64.to_be_bytes(), "7"),
        ("u8", &(u64::MAX - 1).to_be_bytes(), "18446744073709551614"),
        ("b1", &[2], "1"),
    ] {
        let little_endian: Vec<u8> = big_endian.iter().rev().copied().collect();
        for file in [npy(&format!(">{kind}"), "", big_endian), npy(&format!("<{kind}"), "1, 1", &little_endian)] {
            let number = save("w.npy", file).at("").unwrap().number().unwrap();
            assert_eq!((number.value.to_string(), number.last_digit), (value.to_owned(), None), "{kind}");
        }
    }
}

#[test]
fn fortran_order_is_read_row_major() {
    // Longer than one chunk, so that the position carries over.
    let (a, b, c) = (70_u32, 31, 50);
    let stored = (0..c).flat_map(|k| (0..b).flat_map(move |j| (0..a).map(move |i| (i * b + j) * c + k)));
    let data: Vec<u8> = stored.flat_map(u32::to_le_bytes).collect();
    let file = npy_with("{'descr': '<u4', 'fortran_order': True, 'shape': (70, 1, 31, 50), }", &data);
    let expected: Vec<String> = (0..a * b * c).map(|value| value.to_string()).collect();
    assert!(save("w.npy", file).array("") == expected.join(" "));
}

#[test]
fn an_archive_loads_only_what_is_used_and_only_once() {
    for method in [CompressionMethod::Stored, CompressionMethod::Deflated] {
        let entries = [
            ("mu.npy", floats(&[0.5, -2.0])),
            ("sd.npy", floats(&[1.0, 2.0, f32::NAN])),
            ("config.npy", npy("|O", "", b"\x80\x04.")),
        ];
        let weights = save("w.npz", npz(method, &entries));
        assert_eq!(weights.array("mu"), "0.5 -2");
        assert_eq!(weights.number("mu/2"), "-2");
        assert_eq!(weights.number("mu/3"), "`mu` of w.npz has 2 elements, so no element 3");
        assert_eq!(weights.number("mu"), "`mu` of w.npz holds 2 values, where one number is needed");
        assert!(Arc::ptr_eq(&weights.at("mu").unwrap().array().unwrap(), &weights.at("MU").unwrap().array().unwrap()));
        assert_eq!(weights.at("sd").unwrap().count().unwrap(), 3);
        assert_eq!(weights.array("sd"), "`sd` of w.npz has a NaN or an infinity at index 3");
        assert!(weights.array("config").starts_with("`config` of w.npz is a Python pickle"));
        assert!(weights.problem("mus").help.unwrap().starts_with("it has `mu`"));
    }
}

#[test]
fn a_changed_byte_fails_the_checksum() {
    let mut file = npz(CompressionMethod::Stored, &[("mu.npy", npy("|u1", "4,", b"abcd"))]);
    let at = file.windows(4).position(|bytes| bytes == b"abcd").unwrap();
    file[at] += 1;
    assert_eq!(save("w.npz", file).array("mu"), "`mu` of w.npz is damaged: it does not match its checksum");
}

#[test]
fn a_dotted_name_is_one_key_or_several() {
    let directory = r#"{"__metadata__": {"format": "pt"},
        "fc1.weight": {"dtype": "BF16", "shape": [2, 1], "data_offsets": [0, 4]},
        "fc1": {"dtype": "U8", "shape": [], "data_offsets": [4, 5]},
        "fc2.scale": {"dtype": "F8_E4M3", "shape": [1], "data_offsets": [5, 6]}}"#;
    let weights = save("w.safetensors", safetensors(directory, &[0xc0, 0x3f, 0x00, 0xc0, 9, 0]));
    assert_eq!(weights.array("fc1.weight"), "1.5 -2");
    assert_eq!(weights.address("FC1/weight"), weights.address("fc1.weight"));
    assert_ne!(weights.address("fc1"), weights.address("fc1.weight"));
    assert_eq!(weights.number("fc1"), "9");
    assert_eq!(weights.array("fc2"), "`fc2` of w.safetensors is a set of named arrays, where one is needed");
    assert!(weights.array("fc2/scale").contains("`F8_E4M3`, which cannot be read"));
}

#[test]
fn a_header_that_lies_about_size_is_past_a_limit() {
    for shape in ["3,", "1,", "1000000000,", "99999999999,", "4294967296, 4294967296, 4", "99999999999999999999999,"] {
        assert!(save("w.npy", npy("<f4", shape, &[0; 8])).problem("").is_limit, "{shape}");
    }
    assert!(save("w.npy", b"\x93NUMPY\x02\x00\xff\xff\xff\xff").problem("").is_limit);
    assert!(save("w.safetensors", u64::MAX.to_le_bytes()).problem("").is_limit);
    let directory = r#"{"w": {"dtype": "U8", "shape": [1000000000], "data_offsets": [0, 1000000000]}}"#;
    assert!(save("w.safetensors", safetensors(directory, &[0])).problem("w").is_limit);

    let entry = npy("|u1", "1000000000,", &[]);
    let claimed = (1_000_000_000 + entry.len() as u32).to_le_bytes();
    let mut file = npz(CompressionMethod::Deflated, &[("w.npy", entry)]);
    let central = file.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    for size in [22, central + 24] {
        file[size..size + 4].copy_from_slice(&claimed);
    }
    assert!(save("w.npz", file).problem("w").is_limit);
}

#[test]
fn arrays_of_other_things_are_refused() {
    assert_eq!(
        save("w.npy", npy("<c8", "", &[0; 8])).array(""),
        "w.npy holds values of type `<c8`, which cannot be read"
    );
    assert_eq!(save("w.npy", npy("<f4", "0, 3", &[])).array(""), "w.npy holds no numbers");
    let records = npy_with("{'descr': [('a', '<f4')], 'fortran_order': False, 'shape': (), }", &[0; 4]);
    assert!(save("w.npy", records).array("").contains("records with named fields"));
    assert_eq!(save("w.npy", npy_with(&"(".repeat(5000), &[])).array(""), "the header of w.npy is damaged");
}
