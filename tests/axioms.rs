//! The library's axiom, and its three hardest moments, on small cases, by enumeration in floats. The arithmetic shares no code with the checker.

mod common;

use std::f64::consts::PI;

use common::{files, read};

/// Room for rounding, where a bound holds with equality.
const SLACK: f64 = 1e-9;

/// Values in [0, 1], each with its positive chance.
struct Law(Vec<(f64, f64)>);

/// All the samples that have the same count of each value.
struct Outcome {
    log_chance: f64,
    sum: f64,
    sum_of_squares: f64,
}

impl Law {
    fn coin(p: f64) -> Law {
        Law(vec![(0.0, 1.0 - p), (1.0, p)])
    }

    fn mean(&self) -> f64 {
        self.0.iter().map(|(value, chance)| value * chance).sum()
    }

    fn variance(&self) -> f64 {
        self.0.iter().map(|(value, chance)| (value - self.mean()).powi(2) * chance).sum()
    }

    /// The expectation of `exp(exponent)` over `n` independent draws.
    fn moment(&self, n: u32, exponent: impl Fn(&Outcome) -> f64) -> f64 {
        outcomes(&self.0, n).iter().map(|outcome| (outcome.log_chance + exponent(outcome)).exp()).sum()
    }
}

fn outcomes(atoms: &[(f64, f64)], n: u32) -> Vec<Outcome> {
    let Some((&(value, chance), others)) = atoms.split_first() else {
        return vec![Outcome { log_chance: 0.0, sum: 0.0, sum_of_squares: 0.0 }];
    };
    let (mut all, mut log_ways) = (Vec::new(), 0.0);
    for count in 0..=n {
        let k = f64::from(count);
        if count == n || !others.is_empty() {
            all.extend(outcomes(others, n - count).iter().map(|rest| Outcome {
                log_chance: rest.log_chance + log_ways + k * chance.ln(),
                sum: rest.sum + k * value,
                sum_of_squares: rest.sum_of_squares + k * value * value,
            }));
        }
        log_ways += ((f64::from(n) - k) / (k + 1.0)).ln();
    }
    all
}

fn coins() -> [Law; 7] {
    [0.001, 0.05, 0.2, 0.5, 0.7, 0.9, 0.999].map(Law::coin)
}

fn three_valued() -> [Law; 4] {
    [
        [(0.0, 0.25), (0.5, 0.5), (1.0, 0.25)],
        [(0.0, 0.49), (0.3, 0.02), (1.0, 0.49)],
        [(0.0, 0.9), (0.1, 0.09), (1.0, 0.01)],
        [(0.2, 0.1), (0.9, 0.3), (1.0, 0.6)],
    ]
    .map(|atoms| Law(atoms.to_vec()))
}

/// Each law, with the largest sample to enumerate.
fn cases() -> impl Iterator<Item = (Law, u32)> {
    coins().map(|law| (law, 300)).into_iter().chain(three_valued().map(|law| (law, 40)))
}

fn kl(q: f64, p: f64) -> f64 {
    let part = |q: f64, p: f64| if q > 0.0 { q * (q / p).ln() } else { 0.0 };
    part(q, p) + part(1.0 - q, 1.0 - p)
}

/// The largest rate at which at most `k` successes in `n` trials have chance `delta` or more.
fn binom_upper(k: u32, n: u32, delta: f64) -> f64 {
    let (mut low, mut high) = (0.0, 1.0);
    for _ in 0..45 {
        let middle = (low + high) / 2.0;
        if chance_of(middle, n, |count| count <= k) >= delta { low = middle } else { high = middle }
    }
    high
}

/// The chance that the count of successes in `n` trials at rate `p` passes the test.
fn chance_of(p: f64, n: u32, test: impl Fn(u32) -> bool) -> f64 {
    Law::coin(p).moment(n, |outcome| if test(outcome.sum as u32) { 0.0 } else { f64::NEG_INFINITY })
}

#[test]
fn the_library_has_no_axiom_but_the_basel_sum() {
    let text: String = files("proofs/std", "bound").iter().map(|path| read(path)).collect();
    let words: Vec<_> = text.lines().flat_map(|line| line.split('#').next().unwrap().split_whitespace()).collect();
    let mut names: Vec<_> = words.windows(2).filter(|pair| pair[0] == "axiom").map(|pair| pair[1]).collect();
    names.sort_unstable();
    assert_eq!(names, ["basel"]);
}

#[test]
fn the_enumeration_has_the_right_mass_mean_and_variance() {
    for (law, n) in cases() {
        let size = f64::from(n);
        assert!((law.moment(n, |_| 0.0) - 1.0).abs() < SLACK);
        assert!((law.moment(n, |outcome| (outcome.sum / size).ln()) - law.mean()).abs() < SLACK);
        assert!((law.moment(n, |outcome| sample_variance(outcome, size).ln()) - law.variance()).abs() < SLACK);
    }
}

#[test]
fn maurer_holds_from_one_draw_on() {
    for (law, largest) in cases() {
        for n in 1..=largest {
            let size = f64::from(n);
            let moment = law.moment(n, |outcome| size * kl(outcome.sum / size, law.mean()));
            assert!(moment <= 2.0 * size.sqrt() + SLACK, "{moment} at n = {n} for {:?}", law.0);
        }
    }
    // One toss of a coin attains the bound.
    assert!((Law::coin(0.2).moment(1, |outcome| kl(outcome.sum, 0.2)) - 2.0).abs() < SLACK);
}

#[test]
fn clopper_pearson_covers_at_the_worst_rates() {
    for n in (1..=20).chain([50, 100]) {
        for delta in [0.001, 0.05, 0.5, 0.9] {
            let limits: Vec<_> = (0..=n).map(|k| binom_upper(k, n, delta)).collect();
            let failure = |p: f64| chance_of(p, n, |count| p > limits[count as usize]);
            // Just above a limit, the bound fails as often as it may.
            for p in limits[..n as usize].iter().map(|limit| limit + 1e-12) {
                assert!((delta - 1e-6..=delta + SLACK).contains(&failure(p)), "n = {n}, delta = {delta}, p = {p}");
            }
            for p in (1..100).map(|percent| f64::from(percent) / 100.0) {
                assert!(failure(p) <= delta + SLACK, "n = {n}, delta = {delta}, p = {p}");
            }
        }
    }
}

fn sample_variance(outcome: &Outcome, size: f64) -> f64 {
    (outcome.sum_of_squares - outcome.sum.powi(2) / size).max(0.0) / (size - 1.0)
}

#[test]
fn the_sample_variance_has_its_moment() {
    for (law, largest) in cases() {
        for n in 2..=largest {
            for lambda in [0.001, 0.01, 0.1, 0.5, 1.0, 2.0, 10.0] {
                let (size, variance) = (f64::from(n), law.variance());
                let offset = (lambda * size).powi(2) * variance / (2.0 * (size - 1.0));
                let moment = law.moment(n, |it| lambda * size * (variance - sample_variance(it, size)) - offset);
                assert!(moment <= 1.0 + SLACK, "{moment} at n = {n} and lambda = {lambda} for {:?}", law.0);
            }
        }
    }
}

#[test]
fn the_basel_sum_lies_between_its_integral_bounds() {
    for terms in [1, 10, 1_000, 100_000] {
        let partial: f64 = (1..=terms).rev().map(|j| f64::from(j).powi(-2)).sum();
        let tail = PI * PI / 6.0 - partial;
        assert!(1.0 / f64::from(terms + 1) < tail && tail < 1.0 / f64::from(terms), "{terms} terms");
    }
}
