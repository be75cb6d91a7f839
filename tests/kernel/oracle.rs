//! The meaning of terms in floating point, written from the language's definitions and not from the kernel's tables.

use std::f64::consts::{PI, SQRT_2};

use surebound::kernel::{Binder, Extent, Head};

use crate::*;

pub type Place = [(Variable, f64)];

/// The number that parts those below it from the rest.
fn bisect(mut low: f64, mut high: f64, is_below: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..100 {
        let middle = (low + high) / 2.0;
        *(if is_below(middle) { &mut low } else { &mut high }) = middle;
    }
    if low.abs() < 1e-14 { 0.0 } else { (low + high) / 2.0 }
}

fn kl(q: f64, p: f64) -> f64 {
    let part = |a: f64, b: f64| if a == 0.0 { 0.0 } else { a * (a / b).ln() };
    part(q, p) + part(1.0 - q, 1.0 - p)
}

fn choose(n: f64, k: f64) -> f64 {
    (0..k as i32).map(f64::from).fold(1.0, |product, i| product * (n - i) / (i + 1.0))
}

fn binom_cdf(k: f64, n: f64, p: f64) -> f64 {
    (0..=k as i32).map(|i| choose(n, i.into()) * p.powi(i) * (1.0 - p).powi(n as i32 - i)).sum()
}

fn normal_cdf(x: f64) -> f64 {
    libm::erfc(-x / SQRT_2) / 2.0
}

/// A sum that cancels down to rounding error is 0.
fn add(terms: &[f64]) -> f64 {
    let sum: f64 = terms.iter().sum();
    if sum.abs() < 1e-13 * terms.iter().map(|term| term.abs()).sum::<f64>() { 0.0 } else { sum }
}

fn apply(op: Op, operands: &[f64]) -> Option<f64> {
    use Op::*;
    let natural = |n: f64| n >= 0.0 && n.fract() == 0.0;
    let unit = |p: f64| (0.0..=1.0).contains(&p);
    let trials = |k: f64, n: f64| natural(k) && natural(n) && k <= n;
    let limit = |k: f64, n: f64, d: f64| trials(k, n) && n >= 1.0 && 0.0 < d && d < 1.0;
    Some(match (op, operands) {
        (Add, _) => add(operands),
        (Multiply, _) => operands.iter().product(),
        (Subtract, &[a, b]) => add(&[a, -b]),
        (Divide, &[a, b]) => a / b,
        (Negate, &[a]) => -a,
        (Power, &[a, b]) => a.powf(b),
        (Pi, _) => PI,
        (Exp, &[a]) => a.exp(),
        (Log, &[a]) => a.ln(),
        (Abs, &[a]) => a.abs(),
        (Min, &[a, b]) => a.min(b),
        (Max, &[a, b]) => a.max(b),
        (IfAtMost, &[a, b]) => f64::from(a <= b),
        (IfLess, &[a, b]) => f64::from(a < b),
        (IfEqual, &[a, b]) => f64::from(a == b),
        (Floor, &[a]) => a.floor(),
        (Ceil, &[a]) => a.ceil(),
        (Sinh, &[a]) => a.sinh(),
        (Cosh, &[a]) => a.cosh(),
        (Tanh, &[a]) => a.tanh(),
        (Factorial, &[n]) if natural(n) => (1..=n as i32).map(f64::from).product(),
        (Binomial, &[n, k]) if natural(n) && natural(k) => choose(n, k),
        (Kl, &[q, p]) if unit(q) && unit(p) => kl(q, p),
        (KlUpper, &[q, c]) if unit(q) && c >= 0.0 => bisect(q, 1.0, |p| kl(q, p) <= c),
        (KlLower, &[q, c]) if unit(q) && c >= 0.0 => bisect(0.0, q, |p| kl(q, p) > c),
        (BinomCdf, &[k, n, p]) if trials(k, n) && unit(p) => binom_cdf(k, n, p),
        (BinomUpper, &[k, n, d]) if limit(k, n, d) => bisect(0.0, 1.0, |p| binom_cdf(k, n, p) >= d),
        (BinomLower, &[k, n, d]) if limit(k, n, d) => bisect(0.0, 1.0, |p| 1.0 - binom_cdf(k - 1.0, n, p) < d),
        (NormalCdf, &[x]) => normal_cdf(x),
        (NormalQuantile, &[p]) if 0.0 < p && p < 1.0 => bisect(-9.0, 9.0, |x| normal_cdf(x) < p),
        _ => return None,
    })
}

pub fn is_close(a: f64, b: f64) -> bool {
    (a - b).abs() <= 1e-6 * (1.0 + a.abs().max(b.abs()))
}

/// `None` if the term is undefined, or too large for a float.
pub fn value(term: &Term, place: &Place) -> Option<f64> {
    let operands = term.operands().iter().map(|operand| value(operand, place)).collect::<Option<Vec<_>>>()?;
    let body = |at: f64| term.open_fresh().and_then(|(x, body)| value(&body, &[place, &[(x, at)]].concat()));
    let result = match (term.head(), operands.as_slice()) {
        (Head::Number(number), _) => number.to_f64(),
        (Head::Variable(variable), _) => place.iter().find(|(own, _)| own == variable).unwrap().1,
        (Head::Op(op), _) => apply(*op, &operands)?,
        (Head::Binder(Binder::Sum, ..), &[a, b]) => {
            add(&(a as i32..=b as i32).map(|k| body(k.into())).collect::<Option<Vec<_>>>()?)
        }
        (Head::Binder(Binder::Supremum(Extent::Integers), ..), &[a, b]) => {
            (a as i32..=b as i32).map(|k| body(k.into())).reduce(|a, b| Some(a?.max(b?)))??
        }
        (Head::Entry(array), indices) => {
            let mut position = 0.0;
            for (index, length) in indices.iter().zip(array.lengths(indices.len())?) {
                (index.fract() == 0.0 && (1.0..=length as f64).contains(index)).then_some(())?;
                position = position * length as f64 + index - 1.0;
            }
            array.values().storage().get(position as usize)?.to_f64()
        }
        (Head::Binder(Binder::Derivative, ..), &[a]) => {
            const STEP: f64 = 1e-5;
            let (left, right) = ((body(a)? - body(a - STEP)?) / STEP, (body(a + STEP)? - body(a)?) / STEP);
            ((left - right).abs() < 1e-2 * (1.0 + left.abs())).then_some((left + right) / 2.0)?
        }
        _ => panic!("no value for {term:?}"),
    };
    result.is_finite().then_some(result)
}

/// Only a `lenient` reading forgives rounding error in `<=` and `=`.
pub fn holds(statement: &Term, place: &Place, lenient: bool) -> bool {
    match statement.as_op().unwrap() {
        (Op::And, parts) => parts.iter().all(|part| holds(part, place, lenient)),
        (Op::Or, parts) => parts.iter().any(|part| holds(part, place, lenient)),
        (Op::Implies, [a, b]) => !holds(a, place, false) || holds(b, place, lenient),
        (Op::Integer, [a]) => value(a, place).is_some_and(|a| a.fract() == 0.0),
        (relation, [a, b]) => value(a, place).zip(value(b, place)).is_some_and(|(a, b)| {
            let is_equal = a == b || lenient && is_close(a, b);
            relation != Op::Equal && a < b || relation != Op::Less && is_equal
        }),
        _ => panic!("no truth value for {statement:?}"),
    }
}

/// Every way to give the variables values from a grid that holds the edges of each domain.
pub fn grid(variables: &[Variable]) -> Vec<Vec<(Variable, f64)>> {
    variables.iter().fold(vec![Vec::new()], |places, variable| {
        let values = [-2.0, -1.0, -0.5, 0.0, 0.25, 0.5, 1.0, 2.0, 3.0];
        places.iter().flat_map(|place| values.map(|at| [place, &[(variable.clone(), at)][..]].concat())).collect()
    })
}

/// The hypotheses hold somewhere on the grid, and the statement holds wherever they do.
#[track_caller]
pub fn assert_sound(outcome: Outcome) {
    let fact = outcome.unwrap();
    let conditions = Term::op(Op::And, fact.hypotheses().to_vec());
    let mut places = grid(&conditions.and(fact.statement().clone()).variables());
    places.retain(|place| holds(&conditions, place, false));
    assert!(!places.is_empty(), "{conditions:?} never holds");
    for place in places {
        assert!(holds(fact.statement(), &place, true), "{:?} fails at {place:?}", fact.statement());
    }
}
