//! What the rules on suprema refuse.

use surebound::kernel::{Binder, Extent, Refusal::*};

use crate::*;

#[test]
fn only_a_maximum_is_attained_or_written_out() {
    let ((k, value), Setting { z, f, .. }) = (number("k"), Setting::new(&[]));
    let over = |extent, ends: &[i64]| {
        Term::bind(Binder::Supremum(extent), &k, ends.iter().copied().map(int).collect(), &value)
    };
    let half_open = Extent::Reals { lower: Some(Op::AtMost), upper: Some(Op::Less) };
    let over_space = Term::bind(Binder::Supremum(Extent::Every), &z, Vec::new(), &f);
    for supremum in [over(half_open, &[0, 1]), over(Extent::Integers, &[0]), over(Extent::Every, &[]), over_space] {
        refuses(Fact::maximum_attained(&supremum, &Term::truth()), Shape);
        refuses(Fact::maximum_written_out(&supremum), Shape);
    }
    refuses(Fact::maximum_written_out(&over(Extent::Integers, &[1, 0])), Shape);
    refuses(Fact::maximum_written_out(&over(Extent::Integers, &[1, 1_000_000])), TooLarge);
}

#[test]
fn a_sum_is_no_supremum() {
    let (k, value) = number("k");
    let sum = value.sum(&k, &int(1), &int(2));
    refuses(Fact::supremum_above(&sum), Shape);
    refuses(Fact::supremum_least(&sum, &int(2), &int(1)), Shape);
}
