//! Operations on the kernel's polynomials that only the search needs.

use crate::kernel::{Monomial, Polynomial, Term};
use crate::number::Rational;

impl Monomial {
    pub fn filter(&self, keep: impl Fn(&Term) -> bool) -> Monomial {
        let kept = self.factors().iter().filter(|(atom, _)| keep(atom));
        kept.map(|(atom, exponent)| Monomial::power(atom, exponent.clone()))
            .reduce(|a, b| a.times(&b))
            .unwrap_or_default()
    }
}

impl Polynomial {
    pub fn as_single(&self) -> Option<(&Monomial, &Rational)> {
        self.leading().filter(|_| self.term_count() == 1)
    }

    pub fn plus(&self, other: &Polynomial) -> Polynomial {
        let mut sum = self.clone();
        other.terms().for_each(|(monomial, coefficient)| sum.add_term(monomial.clone(), coefficient.clone()));
        sum
    }

    pub fn minus(&self, other: &Polynomial) -> Polynomial {
        self.plus(&other.scale(&-Rational::ONE))
    }
}
