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

#[test]
fn a_supremum_is_the_least_bound_of_a_range_with_a_member() {
    let ((k, value), [a, b, bound, member]) = (number("k"), numbers());
    let over = |extent| Term::bind(Binder::Supremum(extent), &k, vec![a.clone(), b.clone()], &value.exp());
    let each = |range: Term| range.implies(value.exp().at_most(&bound)).forall(&k);
    let maximum = over(Extent::Integers);
    let conditions = [each(value.among(&a, &b)), member.among(&a, &b), a.integer(), b.integer()];
    gives(Fact::supremum_least(&maximum, &bound, &member), maximum.at_most(&bound), &conditions);
    let half_open = over(Extent::Reals { lower: Some(Op::AtMost), upper: Some(Op::Less) });
    let within = |x: &Term| a.at_most(x).and(x.below(&b));
    needs(Fact::supremum_least(&half_open, &bound, &member), &[each(within(&value)), within(&member)]);
}

#[test]
fn a_short_maximum_is_the_greatest_of_its_values() {
    let ((k, value), Setting { z, f, space, .. }) = (number("k"), Setting::new(&["a", "b"]));
    let up_to = |last| Term::bind(Binder::Supremum(Extent::Integers), &k, vec![int(1), int(last)], &value.log());
    let listed = Term::bind(Binder::Supremum(Extent::Every), &z, Vec::new(), &f);
    let at = |index| f.at(&z, &Term::point(&space, index));
    for (maximum, greatest) in
        [(up_to(2), int(1).log().with(Op::Max, int(2).log())), (listed, at(0).with(Op::Max, at(1)))]
    {
        gives(Fact::maximum_written_out(&maximum), maximum.equals(&greatest), &[greatest.defined()]);
    }
    assert!(Fact::maximum_written_out(&up_to(2_000)).is_ok());
    refuses(Fact::maximum_written_out(&up_to(2_001)), TooLarge);
}
