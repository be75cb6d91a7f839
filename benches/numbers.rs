//! Time in memory of the numerical jobs that real certificates spend longest on, beside Arb in C and numpy.
//!
//! It needs a C compiler, Debian's `libflint-arb-dev`, and `python3` with numpy. It fails if the results disagree.

mod common;

use std::io;
use std::path::Path;
use std::process::{Command, ExitCode};
use std::sync::Arc;
use std::time::Instant;

use common::RUNS;
use surebound::number::{Array, ArrayFormula, Interval, Method, Rational, Step, Storage};

/// The one that the binary uses.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const ARB_SOURCE: &str = "benches/peers/arb.c";
const NUMPY_SOURCE: &str = "benches/peers/gaussian_kl.py";
const BITS: u32 = f64::MANTISSA_DIGITS;
const ROOT_WIDTH: f64 = 1e-12;
const SUM_WIDTH: f64 = 1e-10;

/// A median time, and an enclosure of the sum of a job's results.
struct Outcome {
    milliseconds: f64,
    lo: f64,
    hi: f64,
}

/// Values spread evenly over a range, in an order that differs with the seed and is the same in every run.
fn column(seed: u64, count: usize, low: f64, high: f64) -> Vec<f64> {
    let next = |state: &u64| Some(state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1));
    let states = std::iter::successors(Some(seed), next).skip(2).take(count);
    states.map(|state| low + (high - low) * (state as f64 / u64::MAX as f64)).collect()
}

fn point(value: f64, bits: u32) -> Interval {
    Interval::point(&Rational::from_f64(value).expect("the inputs are finite"), bits)
}

/// Fails unless each result is within this relative width.
fn ours(width: f64, job: impl Fn() -> Option<Vec<Interval>>) -> io::Result<Outcome> {
    let time = |_| {
        let start = Instant::now();
        std::hint::black_box(job());
        start.elapsed().as_secs_f64() * 1e3
    };
    let mut times: Vec<f64> = (0..RUNS).map(time).collect();
    times.sort_by(f64::total_cmp);
    let is_tight = |result: &Interval| result.upper_f64() - result.lower_f64() <= width * result.lower_f64();
    let results = job().filter(|results| results.iter().all(is_tight));
    let results = results.ok_or_else(|| io::Error::other(format!("a result is missing, or wider than {width:e}")))?;
    let sum = results.iter().fold(Interval::point(&Rational::ZERO, 2 * BITS), |sum, result| sum.add(result));
    Ok(Outcome { milliseconds: times[RUNS / 2], lo: sum.lower_f64(), hi: sum.upper_f64() })
}

fn output(command: &mut Command) -> io::Result<String> {
    let name = command.get_program().display().to_string();
    let output = command.output().map_err(|error| io::Error::other(format!("cannot run {name}: {error}")))?;
    if !output.status.success() {
        return Err(io::Error::other(format!("{name} failed: {}", String::from_utf8_lossy(&output.stderr))));
    }
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

/// Gives the peer its columns in a file, which it reads before it starts its clock.
fn peer(program: &Path, argument: &str, columns: &[Vec<f64>]) -> io::Result<Outcome> {
    let file = tempfile::NamedTempFile::new()?;
    std::fs::write(&file, columns.iter().flatten().flat_map(|value| value.to_ne_bytes()).collect::<Vec<_>>())?;
    let text = output(Command::new(program).arg(argument).arg(file.path()))?;
    match text.split_whitespace().map(str::parse).collect::<Result<Vec<f64>, _>>().as_deref() {
        Ok(&[milliseconds, lo, hi]) => Ok(Outcome { milliseconds, lo, hi }),
        _ => Err(io::Error::other(format!("{} printed {text}", program.display()))),
    }
}

fn print_row(job: &str, ours: &Outcome, name: &str, peer: &Outcome, target: f64) -> io::Result<()> {
    if !(ours.lo <= peer.hi && peer.lo <= ours.hi) {
        let (ours, peer) = ([ours.lo, ours.hi], [peer.lo, peer.hi]);
        return Err(io::Error::other(format!("{job}: we have {ours:?}, and {name} has {peer:?}")));
    }
    let (ratio, width) = (ours.milliseconds / peer.milliseconds, (ours.hi - ours.lo) / ours.lo);
    let (ours, peer, remark) = (ours.milliseconds, peer.milliseconds, if ratio > target { "  (missed)" } else { "" });
    println!("{job:44}  {ours:8.3}  {width:7.0e}  {name:5}  {peer:8.3}  {ratio:6.3}  {target:6.2}{remark}");
    Ok(())
}

fn kl_inverses(arb: &Path, count: usize) -> io::Result<()> {
    let columns = [column(1, count, 0.001, 0.5), column(2, count, 0.001, 0.3)];
    let rows: Vec<_> = columns[0].iter().zip(&columns[1]).map(|(q, c)| (point(*q, BITS), point(*c, BITS))).collect();
    let ours = ours(ROOT_WIDTH, || rows.iter().map(|(q, c)| q.kl_upper(c)).collect())?;
    print_row(&format!("{count} kl inverses"), &ours, "Arb", &peer(arb, "kl-inverses", &columns)?, 0.5)
}

fn gaussian_kl(arb: &Path, count: usize) -> io::Result<()> {
    let ranges = [(1, -0.1, 0.1), (2, 0.02, 0.05), (3, -0.1, 0.1), (4, 0.03, 0.06)];
    let columns = ranges.map(|(seed, low, high)| column(seed, count, low, high));
    let mut formula = ArrayFormula::default();
    let mut push = |step| formula.push(step);
    let array = |values| Arc::new(Array::new(Storage::F64(values)).expect("the inputs are finite"));
    let [m1, s1, m2, s2] = columns.clone().map(|values| push(Step::Entry(array(values), 0.into())));
    let [half, two] = [0.5, 2.0].map(|value| push(Step::Constant(point(value, BITS))));
    let [log_s1, log_s2, gap] = [Step::Log(s1), Step::Log(s2), Step::Subtract(m1, m2)].map(&mut push);
    let [v1, v2, squared_gap] = [s1, s2, gap].map(Step::Square).map(&mut push);
    let [above, below] = [Step::Add(v1, squared_gap), Step::Multiply(two, v2)].map(&mut push);
    let [logs, quotient] = [Step::Subtract(log_s2, log_s1), Step::Divide(above, below)].map(&mut push);
    let both = push(Step::Add(logs, quotient));
    let term = push(Step::Subtract(both, half));

    let ours = ours(SUM_WIDTH, || Some(vec![formula.sum(term, 0, count as i64 - 1, Method::Hardware)?]))?;
    let job = format!("Gaussian KL, {count} weights");
    print_row(&job, &ours, "Arb", &peer(arb, "gaussian-kl", &columns)?, 0.05)?;
    print_row(&job, &ours, "numpy", &peer(Path::new(&common::python()?), NUMPY_SOURCE, &columns)?, 1.5)
}

/// With more bits than a hardware float has, MPFR does the work.
fn clopper_pearson(arb: &Path, k: usize, n: usize, bits: u32) -> io::Result<()> {
    let row = [k as f64, n as f64, 0.05];
    let [successes, trials, chance] = row.map(|value| point(value, bits));
    let ours = ours(ROOT_WIDTH, || Some(vec![successes.binom_upper(&trials, &chance)?]))?;
    let job = format!("Clopper-Pearson, {k} of {n}, {bits} bits");
    print_row(&job, &ours, "Arb", &peer(arb, "clopper-pearson", &[row.to_vec()])?, 1.0)
}

fn print_table() -> io::Result<()> {
    let folder = tempfile::tempdir()?;
    let arb = folder.path().join("arb");
    let libraries = ["-lflint-arb", "-lflint", "-lgmp", "-lm"];
    output(Command::new("cc").args(["-O2", ARB_SOURCE, "-o"]).arg(&arb).args(libraries))?;
    println!("Median wall time. Our Gaussian KL has {} threads, and all else one.\n", rayon::current_num_threads());
    println!("{:44}  {:>8}  {:>7}  {:5}  {:>8}  {:>6}  {:>6}", "job", "ms", "width", "peer", "ms", "/ peer", "target");
    for scale in [1, 10] {
        kl_inverses(&arb, 10_000 * scale)?;
        gaussian_kl(&arb, 1_000_000 * scale)?;
        for bits in [BITS, BITS + 1] {
            clopper_pearson(&arb, 500 * scale, 1_000_000 * scale, bits)?;
        }
    }
    Ok(())
}

fn main() -> ExitCode {
    common::exit_code(print_table())
}
