//! Each documented limit on proofs, with an input just under it and one just over.

use std::fs;
use std::path::Path;

/// The figures are those of `docs/command-line.md`.
pub struct Boundary {
    pub name: &'static str,
    /// The largest size that is within the limit.
    pub most: usize,
    /// Gives the proof of a size, and writes what else it needs into the folder.
    pub proof: fn(usize, &Path) -> String,
    /// A part of the answer when the size is one more.
    pub refusal: &'static str,
}

impl Boundary {
    /// Writes `a.bound`.
    pub fn write(&self, size: usize, folder: &Path) {
        fs::write(folder.join("a.bound"), (self.proof)(size, folder)).unwrap();
    }
}

/// Those that keep the whole of a proof in memory.
pub const COMMANDS: [&str; 3] = ["check", "fmt", "report"];

const LIMIT: &str = "error[limit]";
const TRUE: &str = "claim 1 < 2\n";

fn comments(bytes: usize) -> String {
    "#\n".repeat(bytes / 2 - 1) + &"#".repeat(1 + bytes % 2) + "\n"
}

/// So many words and symbols, in lines that are not too deep.
fn sums(tokens: usize) -> String {
    let rest = tokens % 1000;
    let line = format!("show {}1\n", "1 + ".repeat(499));
    line.repeat(tokens / 1000 - 1) + &format!("show {}1\n", "-".repeat(998 + rest))
}

fn uses(name: &str, text: String, folder: &Path) -> String {
    fs::write(folder.join(name), text).unwrap();
    format!("use \"{name}\"\n")
}

/// The limits on a proof's text, which each command that reads one must stand.
pub fn of_size() -> Vec<Boundary> {
    vec![
        Boundary {
            name: "bytes",
            most: 8 << 20,
            proof: |size, _| comments(size - TRUE.len()) + TRUE,
            refusal: "than 8 MiB",
        },
        Boundary { name: "words and symbols", most: 1_000_000, proof: |size, _| sums(size), refusal: "than 1000000" },
        Boundary { name: "items", most: 60_000, proof: |size, _| "show 1\n".repeat(size), refusal: "than 60000" },
    ]
}

/// The other limits.
pub fn of_content() -> Vec<Boundary> {
    let boundary = |name, most, proof, refusal| Boundary { name, most, proof, refusal };
    vec![
        boundary(
            "bytes, with used files",
            8 << 20,
            |size, folder| {
                let start = uses("b.bound", comments(4 << 20), folder) + TRUE;
                comments(size - (4 << 20) - start.len()) + &start
            },
            LIMIT,
        ),
        boundary(
            "words and symbols, with used files",
            1_000_000,
            |size, folder| uses("b.bound", sums(size - 6), folder) + TRUE,
            LIMIT,
        ),
        boundary(
            "items, in a used chain of citations",
            60_000,
            |size, folder| {
                let chain = (2..size - 1).map(|k| format!("claim c{k}: 1 < 2 by c{}\n", k - 1));
                let used = "claim c1: 1 < 2\n".to_owned() + &chain.collect::<String>();
                uses("b.bound", used, folder) + &format!("claim 1 < 2 by c{}", size - 2)
            },
            LIMIT,
        ),
        boundary(
            "items, with those of settings",
            500_000,
            |size, _| {
                let setting = |name, items| format!("setting {name} {{ {} }}\n", "assume 1 < 2 ".repeat(items));
                let theorems: String =
                    (0..499).map(|k| format!("theorem t{k} in large {{ conclude 1 < 2 }}\n")).collect();
                setting("large", 999) + &theorems + &setting("rest", size - 499_999) + "theorem last { conclude 1 < 2 }"
            },
            "more than 500000 items",
        ),
        boundary(
            "a chain of imports",
            64,
            |size, folder| (1..size).fold(String::new(), |used, k| uses(&format!("{k}.bound"), used, folder)) + TRUE,
            "more than 64 files",
        ),
        boundary(
            "a chain of settings",
            64,
            |size, _| {
                let chain: String = (1..size).map(|k| format!("setting s{} in s{k} {{}}\n", k + 1)).collect();
                format!("setting s1 {{}}\n{chain}theorem t in s{size} {{ conclude 1 < 2 }}")
            },
            LIMIT,
        ),
        boundary("brackets", 200, |size, _| format!("show {}1{}", "(".repeat(size), ")".repeat(size)), LIMIT),
        boundary("depth as written", 2_000, |size, _| format!("show {}pi", "pi + ".repeat(size - 1)), LIMIT),
        boundary(
            "depth unfolded",
            4_000,
            |size, _| {
                let chain: String = (2..size).map(|k| format!("let a{k} = a{} + pi\n", k - 1)).collect();
                format!("let a1 = pi\n{chain}claim a{} > 0", size - 1)
            },
            LIMIT,
        ),
        boundary(
            "nodes unfolded",
            200_000,
            |size, _| {
                // Each `a` has 999 nodes. Each `+`, `-` and `pi` is one, as are `>` and `0`.
                let (a, signs) = ("pi + ".repeat(499) + "pi", "-".repeat(size - 199 * 1000 - 3));
                format!("let a = {a}\nlet b = {signs}pi\nclaim {}b > 0", "a + ".repeat(199))
            },
            LIMIT,
        ),
        boundary(
            "bound variables",
            2_000,
            |size, _| format!("claim forall {}x0: 1 < 2", (1..size).map(|k| format!("x{k}, ")).collect::<String>()),
            LIMIT,
        ),
        boundary(
            "factors of a space",
            64,
            |size, _| format!("theorem t {{ fix x in {}real conclude 1 < 2 }}", "real * ".repeat(size - 1)),
            LIMIT,
        ),
        boundary("digits of a literal", 10_000, |size, _| format!("claim {} > 0", "9".repeat(size)), LIMIT),
        boundary("exponent of a literal", 39_456, |size, _| format!("claim 1e{size} > 0 and 1e-{size} > 0"), LIMIT),
        boundary("places of up", 1_000, |size, _| format!("show up(pi, {size})"), LIMIT),
        boundary(
            "monomials",
            4_000,
            |size, _| {
                // Parts of 100 terms keep it shallow.
                let terms = |form: fn(usize) -> String| {
                    let all: Vec<_> = (1..=size).map(form).collect();
                    all.chunks(100).map(|part| format!("({})", part.join(" + "))).collect::<Vec<_>>().join(" + ")
                };
                format!(
                    "claim forall x, y: y * ({}) = {}",
                    terms(|k| format!("x^{k}")),
                    terms(|k| format!("y * x^{k}"))
                )
            },
            "undecided",
        ),
        boundary(
            "terms of a sum, written out",
            2_000,
            |size, _| format!("claim sum[k in 1..{size}](1 / k) - 3 / 2 = sum[k in 3..{size}](1 / k)"),
            "undecided",
        ),
        boundary(
            "terms of a sum, enclosed",
            100_000,
            |size, _| format!("show sum[k in 1..{size}](1 / (k + pi))"),
            LIMIT,
        ),
        boundary(
            "terms of a sum that mentions data",
            1_000_000,
            |size, folder| {
                fs::write(folder.join("w.json"), "[1, 2]").unwrap();
                format!("data w = \"w.json\"\nshow sum[k in 1..{size}](1 / (k + sum[i in 1..2](exp(w[i]))))")
            },
            LIMIT,
        ),
        boundary(
            "order of a moment",
            16,
            |size, _| format!("claim E[x ~ normal(mean = 1, sd = 1)](x^{size}) > 1000"),
            "error[undefined]",
        ),
        boundary(
            "bits of an exact power",
            131_072,
            // The denominator has two of the bits.
            |size, _| format!("claim floor(2^{0} / 3) < 2^{0} / 3", size - 3),
            "undecided",
        ),
        boundary("bits of precision", 16_384, |size, _| format!("claim exp(2^-{}) > 1", size - 1), "undecided"),
    ]
}
