//! Convex functions, and Jensen's inequality.

use surebound::kernel::{Binder, Convex, Fact, Op::*, Term};
use surebound::number::Rational;

use super::averages::frame;
use super::{Attempt, Recipe};
use crate::draw::{Draw, has_binder};

pub const RECIPES: &[Recipe] = &[
    ("kl_convex", |d| at_values(Fact::kl_convex()?, || share(d))),
    ("convex_by_derivative", |d| {
        let function = function(d);
        let (ends, t) = ([d.number(0), d.number(0)], share(d));
        let mut values = ends.into_iter();
        at_values(Fact::convex_by_derivative(&function)?, || values.next().unwrap_or(t.clone()))
    }),
    // The oracle is never sure that a function is convex, so that comes from the other two rules.
    ("jensen", |d| {
        let (x, frame) = frame(d);
        let function = if d.one_in(4) { Convex::kl() } else { function(d) };
        let count = function.variables.len();
        let convex = if count == 2 { Fact::kl_convex()? } else { Fact::convex_by_derivative(&function)? };
        let values = d.several(count, count, |d| d.of(&x, 0));
        let weight = d.one_in(2).then(|| d.of(&x, 0));
        Fact::jensen(&frame, &x, &function, &values, weight.as_ref())?.given(&[&convex])
    }),
];

/// Puts values for the leading quantifiers, which are too many for the oracle to go through.
pub fn at_values(mut fact: Fact, mut value: impl FnMut() -> Term) -> Attempt {
    while has_binder(fact.statement(), Binder::Forall) {
        fact = fact.specialize(&Fact::assume(&value().defined())?)?;
    }
    Ok(fact)
}

fn share(d: &mut Draw) -> Term {
    Rational::ratio(d.pick(&[0, 1, 2, 3, 4]), 4).unwrap().into()
}

/// Of one number, on a range. Many are convex on only a part of the line.
fn function(d: &mut Draw) -> Convex {
    let variable = d.index();
    let v = Term::from(&variable);
    let ends = [d.end().with(d.pick(&[AtMost, Less]), &v), v.with(d.pick(&[AtMost, Less]), d.end())];
    let region = Term::op(And, ends.into_iter().filter(|_| d.one_in(2)).collect());
    let values = [v.pow(2), v.pow(3), v.exp(), -&v.log(), v.pow(d.rational()), -&v.abs(), d.of(&variable, 2)];
    Convex { variables: vec![variable], region, value: d.pick(&values) }
}
