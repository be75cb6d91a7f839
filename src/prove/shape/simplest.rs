//! The plainest fraction near a guess.

use crate::number::Rational;

/// The number of least denominator in a closed range, and of those the nearest to 0. The ends may be in any order.
pub fn simplest_between(a: &Rational, b: &Rational) -> Rational {
    let (low, high) = (a.min(b), a.max(b));
    if low.is_positive() {
        simplest_positive(low.clone(), high.clone())
    } else if high.is_negative() {
        -simplest_positive(-high, -low)
    } else {
        Rational::ZERO
    }
}

/// Follows the continued fraction that the ends share, until an integer lies between them.
fn simplest_positive(mut low: Rational, mut high: Rational) -> Rational {
    let mut shared = Vec::new();
    while low.ceil() > high
        && let Some(next) = (&high - low.floor()).recip().zip((&low - low.floor()).recip())
    {
        shared.push(low.floor());
        (low, high) = next;
    }
    shared.iter().rfold(low.ceil(), |rest, whole| whole + rest.recip().unwrap_or_default())
}

#[test]
fn the_simplest_has_the_least_denominator() {
    let fractions: Vec<_> = (-20..20).flat_map(|a| [1, 3, 7, 12].map(|b| Rational::ratio(a, b).unwrap())).collect();
    for (a, b) in fractions.iter().flat_map(|a| fractions.iter().map(move |b| (a, b))) {
        let (low, high, simplest) = (a.min(b), a.max(b), simplest_between(a, b));
        let least = (1..).map(Rational::from).find(|scale| (low * scale).ceil() <= high * scale).unwrap();
        assert!((low..=high).contains(&&simplest) && simplest.denominator() == least, "{a} {b}");
    }
}
