//! Writing the library's results, and reading them back. `tests/library.rs` does it for all of them.

use surebound::kernel::{Declared, Op::*, SHIPPED};

use crate::*;

const NOTHING: Declared = Declared { spaces: &[], variables: &[] };

#[test]
fn a_record_is_read_as_the_fact_that_it_was_written_from() {
    let ((x, rate), (t, weight)) = (number("x"), number("t"));
    let chord = (&rate * &weight).exp().at_most(int(1) - &weight + &weight * rate.exp());
    let fact = Fact::shipped("std.scalar.chord", NOTHING).unwrap();
    assert_eq!(*fact.statement(), weight.at_least(0).and(weight.at_most(1)).implies(chord.forall(&x)).forall(&t));
    let line = fact.to_ship("std.scalar.chord", NOTHING).unwrap();
    assert!(line.starts_with("std.scalar.chord\t") && SHIPPED.contains(&line));
    assert!(Fact::shipped("std.scalar", NOTHING).is_none());
}

#[test]
fn a_record_names_variables_and_sorts_by_their_positions() {
    let ([x, y], space) = ([number("x"), number("y")], Space::new("Z", Vec::new()));
    let (z, point) = declare("z", Sort::Point(space.clone()));
    let fact = assume(&y.1.below(&x.1).and(point.with(Equal, &point).forall(&z)));
    let line = fact.to_ship("a", Declared { spaces: &[space], variables: &[x.0, y.0] }).unwrap();
    assert!(line.contains(r#"[[{"Variable":1},[]],[{"Variable":0},[]],[{"Op":"Less"},[0,1]],[{"Bound":[0,1]},[]]"#));
    assert!(fact.to_ship("a", NOTHING).is_none());
}
