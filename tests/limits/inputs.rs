//! Input far past the limits, and long files within them. `benches/limits.rs` times the same.

use std::io::{Cursor, Write};
use std::path::Path;

/// For `sh -c`: runs the arguments with 2 GiB of address space.
pub const CAPPED: &str = "ulimit -v 2097152 && exec \"$0\" \"$@\"";

fn joined(count: usize, between: &str, part: fn(usize) -> String) -> String {
    (1..=count).map(part).collect::<Vec<_>>().join(between)
}

/// What each is, the proof, and a part of the answer.
pub fn oversized() -> Vec<(&'static str, String, &'static str)> {
    const LIMIT: &str = "error[limit]";
    let chain = |first: &str, next: fn(usize) -> String| format!("let {first}\n{}", joined(60, "", next));
    let functions = chain("f0(x) = x + pi", |k| format!("let f{k}(x) = f{0}(f{0}(x))\n", k - 1));
    let values = chain("a0 = pi", |k| format!("let a{k} = sqrt(a{0}) + exp(a{0})\n", k - 1));
    vec![
        ("100,000 nested brackets", format!("claim {}1{} = 1", "(".repeat(100_000), ")".repeat(100_000)), LIMIT),
        ("a flat sum of 200,000 terms", format!("claim {}1 > 0", "1 + ".repeat(199_999)), LIMIT),
        ("a literal of 100,000 digits", format!("claim {} > 0", "9".repeat(100_000)), LIMIT),
        ("1e999999999999", "show 1e999999999999".to_owned(), LIMIT),
        ("9^9^9^9", "show 9^9^9^9".to_owned(), LIMIT),
        ("factorial(10^12)", "show factorial(10^12)".to_owned(), LIMIT),
        ("up(pi, 10^12)", "show up(pi, 10^12)".to_owned(), LIMIT),
        ("a sum over 10^12 indices", "show sum[k in 1..10^12](1 / (k + pi))".to_owned(), LIMIT),
        ("100,000 slow terms", "show sum[k in 1..99999](normal_quantile(k / 100000))".to_owned(), "raise --effort"),
        ("100,000 long terms", format!("show sum[k in 1..99999]({})", joined(1_500, " + ", |j| format!("exp(1 / (k + {j}))"))), "raise --effort"),
        ("200 tails of 10^9 trials", format!("claim {} < 1", joined(200, " + ", |j| format!("binom_upper(5e8 + {j}, 1e9, 0.05)"))), "undecided"),
        ("1,500 absolute values", format!("claim forall x, y: {} >= abs(x)", joined(1_500, " + ", |j| format!("abs(x + {j} * y)"))), "raise --effort"),
        ("1,500 maxima", format!("claim forall x, y: {} >= 1500 * x", joined(1_500, " + ", |j| format!("max(x, {j} * y)"))), "raise --effort"),
        ("1,500 maxima in a hypothesis", format!("theorem t {{\nfix x in [0, 1], y\nassume {} >= 1500 * x\nconclude abs(y) + max(x, y) <= 1\n}}", joined(1_500, " + ", |j| format!("max(x, {j} * y)"))), "undecided"),
        ("300 denominators", format!("claim forall x in [0, 1]: {} <= 0", joined(300, " + ", |j| format!("1 / (x + {j}) - 1 / (x^2 + {j})"))), "raise --effort"),
        ("60 functions that each apply the last twice", functions + "claim f60(1) > 0", LIMIT),
        ("60 values that each use the last twice", values + "claim a60 > 0", LIMIT),
        (
            "five variables to the power 5,000",
            "claim forall a, b, c, d, f: (a + b + c + d + f)^5000 <= 5^4999 * (a^5000 + b^5000 + c^5000 + d^5000 + f^5000)".to_owned(),
            "undecided",
        ),
        ("an .npz whose header lies", "data w = \"lying.npz\"\nshow w.mean[1]".to_owned(), LIMIT),
    ]
}

/// Its one array promises 10^11 floats, and has two.
pub fn write_lying_archive(folder: &Path) {
    let header = "{'descr': '<f4', 'fortran_order': False, 'shape': (100000000000,), }\n";
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    archive.start_file("mean.npy", zip::write::SimpleFileOptions::default()).unwrap();
    archive
        .write_all(&[b"\x93NUMPY\x01\x00", &[header.len() as u8, 0][..], header.as_bytes(), &[0; 8]].concat())
        .unwrap();
    std::fs::write(folder.join("lying.npz"), archive.finish().unwrap().into_inner()).unwrap();
}

/// Proofs of so many items, each of which uses the one before.
pub fn long(count: usize) -> [(&'static str, String); 3] {
    let lines = |line| joined(count, "", line);
    let steps = lines(|k| format!("  step s{k}: exp(x) <= 3 + {k} by s{}\n", k - 1));
    let claims = lines(|k| format!("claim c{k}: pi <= 4 + {k} by c{}\n", k - 1));
    let abbreviations = lines(|k| format!("let a{k} = a{} + 1\nclaim a{k} = {k}\n", k - 1));
    [
        (
            "steps",
            format!("theorem long {{\n  fix x in [0, 1]\n  step s0: exp(x) <= 3\n{steps}  conclude x <= 1\n}}\n"),
        ),
        ("claims", format!("claim c0: pi <= 4\n{claims}")),
        ("abbreviations", format!("let a0 = 0\n{abbreviations}")),
    ]
}
