//! Indicators, and the rules that lead from the drawn sample back to any sample.

use surebound::kernel::{Encloser, Refusal::*};

use crate::*;

struct Case {
    setting: Setting,
    sample: Variable,
    s: Variable,
    /// A mean over the fresh sample `s`.
    mean: Term,
    late: Variable,
}

impl Case {
    fn new() -> Case {
        let setting = Setting::new(&[]);
        let sample = Variable::sample("S", setting.space.clone(), &[]);
        let (s, fresh) = declare("s", sample.sort().clone());
        let late = Variable::declare("late", Vec::new(), Sort::Number, std::slice::from_ref(&sample));
        Case { mean: setting.f.expectation(&setting.z, &fresh.apply(Op::Empirical)), setting, sample, s, late }
    }

    /// The statement about `s`, of a drawn sample, on an event.
    fn drawn(&self, sample: &Variable, statement: &Term) -> Fact {
        Fact::drawn(sample, &statement.almost(&self.s, &self.setting.draws)).unwrap()
    }
}

#[test]
fn markov_is_strict_for_an_indicator() {
    let Case { setting, sample, s, mean, .. } = Case::new();
    let x = mean.with(Op::IfLess, 0);
    let fact = Fact::markov(&[&sample], &x.expectation(&s, &setting.draws), &int(1), &int(1), "markov").unwrap();
    assert_eq!(*fact.statement(), x.at(&s, &Term::from(&sample)).below(1));
}

#[test]
fn chance_takes_nothing_else_from_the_sample() {
    let case = Case::new();
    let Case { setting: Setting { draws, q, n, space, .. }, sample, mean, late, .. } = &case;
    let fact = case.drawn(sample, &mean.at_most(0));
    assert!(fact.chance(sample, draws).unwrap().events().is_empty());
    let beside = |other: &Fact| Fact::conjunction(&[&fact, other]).unwrap().conjunct(0).unwrap().chance(sample, draws);
    let too_late = |variable: &Variable| DependsOnSample { variable: variable.clone(), sample: sample.clone() };
    refuses(beside(&assume(fact.statement())), too_late(sample));
    refuses(beside(&assume(&Term::from(late).above(0))), too_late(late));
    refuses(fact.chance(sample, &q.with(Op::Draws, n)), too_late(sample));
    let nothing = Term::from(late) - late;
    refuses(Fact::combine(&nothing.at_most(0), &[], &[]).unwrap().chance(sample, draws), too_late(late));

    let other = Variable::sample("T", space.clone(), &[]);
    refuses(beside(&case.drawn(&other, &mean.at_most(0))), Shape);
    refuses(case.drawn(sample, &mean.at_most(1)).chance(sample, draws), Shape);
    refuses(assume(&int(0).at_most(0)).chance(&case.s, draws), Shape);
}

#[test]
fn any_sample_shares_no_event_and_no_hypothesis() {
    let case = Case::new();
    let Case { sample, s, mean, .. } = &case;
    let (fresh, on_event) = (mean.at_most(0), case.drawn(sample, &mean.at_most(0)));
    let seen = on_event.statement();
    let trivial = assume(seen).discharge(seen).unwrap();
    gives(trivial.at_any_sample(sample, s), fresh.implies(fresh.clone()), &[]);
    refuses(assume(seen).at_any_sample(sample, s), NotFree);
    let was_drawn = Term::from(sample).with(Op::Drawn, &case.setting.draws);
    refuses(on_event.discharge(&was_drawn).unwrap().at_any_sample(sample, s), Shape);
    refuses(on_event.at_any_sample(sample, s), Shape);
    refuses(trivial.at_any_sample(s, sample), Shape);
    refuses(trivial.at_any_sample(sample, &case.late), Shape);
    refuses(assume(&was_drawn).discharge(&was_drawn).unwrap().at_any_sample(sample, s), Shape);
    let sized = |sample: Term, law: Term| Fact::drawn_size(&sample.with(Op::Drawn, law)).unwrap();
    let of_its_own_size = case.setting.p.with(Op::Draws, Term::from(sample).apply(Op::Size));
    refuses(sized(sample.into(), of_its_own_size).at_any_sample(sample, s), NotFree);
    refuses(sized(Term::from(sample).run(1, 2), case.setting.draws.clone()).at_any_sample(sample, s), NotFree);
}

#[test]
fn an_indicator_is_enclosed_as_both_values_unless_its_sides_are_apart() {
    let x = number("x").1;
    let (zero, one, both) = ((0, 0), (1, 1), (0, 1));
    let rows = [
        ((-2, -1), [one, one, zero]),
        ((-1, 0), [one, both, both]),
        ((0, 0), [one, zero, one]),
        ((0, 1), [both, zero, both]),
        ((-1, 1), [both, both, both]),
        ((1, 2), [zero, zero, zero]),
    ];
    for ((low, high), expected) in rows {
        let mut encloser = Encloser::new(64);
        encloser.narrow(&x, Some(&low.into()), Some(&high.into()));
        for (op, (least, greatest)) in [Op::IfAtMost, Op::IfLess, Op::IfEqual].into_iter().zip(expected) {
            let range = encloser.enclose(&x.with(op, 0)).unwrap();
            assert_eq!(
                (range.lower(), range.upper()),
                (Some(least.into()), Some(greatest.into())),
                "{op:?} {low} {high}"
            );
        }
    }
    assert!(Encloser::new(64).enclose(&x.log().with(Op::IfLess, 0)).is_none());
}

#[test]
fn an_indicator_is_one_or_zero_as_its_relation_holds() {
    let (Setting { z, .. }, [a, b]) = (Setting::new(&[]), numbers());
    let (z, other) = (Term::from(&z), declare("y", z.sort().clone()).1);
    for (indicator, holds, fails) in [
        (a.with(Op::IfAtMost, &b), a.at_most(&b), a.above(&b)),
        (a.with(Op::IfLess, &b), a.below(&b), a.at_least(&b)),
        (a.with(Op::IfEqual, &b), a.equals(&b), a.differs(&b)),
        (z.with(Op::IfEqual, &other), z.equals(&other), z.equals(&other).negation()),
    ] {
        let cases = holds.and(indicator.equals(1)).or(fails.and(indicator.equals(0)));
        let known = vec![indicator.integer(), indicator.at_least(0), indicator.at_most(1), cases];
        gives(Fact::property(&indicator), Term::op(Op::And, known), &[indicator.defined()]);
    }
}
