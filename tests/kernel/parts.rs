//! Sizes, runs and single draws: where they are defined, and what they come to.

use surebound::kernel::{Binder, Extent, Op::*, Refusal::*, Span};

use crate::*;

fn sample(setting: &Setting, name: &str) -> (Variable, Term) {
    declare(name, Sort::Sample(setting.space.clone()))
}

/// The draws of a sample, or one draw or number, where each of these samples is a list.
fn value(term: &Term, samples: &[(&Term, Vec<i64>)]) -> Option<Vec<i64>> {
    if let Some((_, draws)) = samples.iter().find(|(sample, _)| *sample == term) {
        return Some(draws.clone());
    }
    if let Some(number) = term.normal().as_number() {
        return Some(vec![number.to_i64()?]);
    }
    let (op, arguments) = term.as_op()?;
    let parts = arguments.iter().map(|part| value(part, samples)).collect::<Option<Vec<_>>>()?;
    let place = |at: usize| usize::try_from(parts[at][0]).ok();
    Some(match op {
        Size => vec![parts[0].len() as i64],
        Draw => vec![*parts[0].get(place(1)?.checked_sub(1)?)?],
        Run => parts[0].get(place(1)?.checked_sub(1)?..place(2)?).filter(|run| !run.is_empty())?.to_vec(),
        Splice => [parts[0].get(..place(1)?)?, parts[2].get(place(1)?..)?].concat(),
        Replace => {
            let mut draws = parts[0].clone();
            *draws.get_mut(place(1)?.checked_sub(1)?)? = parts[2][0];
            draws
        }
        _ => panic!("{term:?} is not about samples"),
    })
}

/// A comparison is false where a side is undefined.
fn holds(statement: &Term, samples: &[(&Term, Vec<i64>)]) -> bool {
    let sides = |a, b| value(a, samples).zip(value(b, samples));
    match statement.as_op().unwrap() {
        (And, parts) => parts.iter().all(|part| holds(part, samples)),
        (Or, parts) => parts.iter().any(|part| holds(part, samples)),
        (Implies, [guard, then]) => !holds(guard, samples) || holds(then, samples),
        (Equal, [a, b]) => sides(a, b).is_some_and(|(a, b)| a == b),
        (AtMost, [a, b]) => sides(a, b).is_some_and(|(a, b)| a <= b),
        (Less, [a, b]) => sides(a, b).is_some_and(|(a, b)| a < b),
        (Integer, [_]) => true,
        _ => panic!("{statement:?} is no comparison"),
    }
}

/// Each way to make a sample from one, with indices from just below its range to just above.
fn made_from(s: &Term, other: &Term) -> Vec<Term> {
    let mut made = Vec::new();
    for k in (0..=5).map(int) {
        made.extend((0..=5).map(|last| s.run(&k, last)));
        made.push(Term::op(Replace, vec![s.clone(), k.clone(), other.draw(1)]));
        made.push(Term::op(Replace, vec![s.clone(), k.clone(), s.draw(2)]));
        made.push(Term::op(Splice, vec![s.clone(), k.clone(), other.clone()]));
        made.push(Term::op(Splice, vec![s.clone(), k, Term::op(Replace, vec![other.clone(), int(3), s.draw(1)])]));
    }
    made
}

#[test]
fn parts_agree_with_lists() {
    let setting = Setting::new(&[]);
    let (s, t) = (sample(&setting, "s").1, sample(&setting, "t").1);
    let samples = [(&s, vec![11, 12, 13, 14]), (&t, vec![21, 22, 23, 24])];
    let is_defined = |term: &Term| value(term, &samples).is_some();
    for whole in made_from(&s, &t).into_iter().filter(is_defined).chain([s.clone()]) {
        let mut terms = made_from(&whole, &t);
        terms.extend((0..=5).map(|i| whole.draw(i)).chain([whole.apply(Size)]));
        for term in terms.iter().filter(|term| term.arguments().iter().all(is_defined)) {
            let is_ragged = term.under(Splice).is_some() && value(&whole, &samples).unwrap().len() != 4;
            assert_eq!(holds(&term.domain().unwrap(), &samples), is_defined(term) && !is_ragged, "{term:?}");
            let fact = needs(Fact::part_value(term), &[term.defined()]);
            assert!(!is_defined(term) || is_ragged || holds(fact.statement(), &samples), "{term:?}");
        }
    }
}

#[test]
fn each_kind_of_part_has_its_rows() {
    let (setting, [i, j, k]) = (Setting::new(&[]), numbers());
    let (s, t, z) = (sample(&setting, "s").1, sample(&setting, "t").1, Term::from(&setting.z));
    let replaced = |s: &Term| Term::op(Replace, vec![s.clone(), k.clone(), z.clone()]);
    let spliced = |late: &Term| Term::op(Splice, vec![s.clone(), j.clone(), late.clone()]);
    let run = s.run(&i, &j);
    for (term, rows) in [
        (run.apply(Size), 1),
        (replaced(&s).apply(Size), 1),
        (spliced(&t).apply(Size), 1),
        (run.draw(&k), 1),
        (replaced(&s).draw(&i), 2),
        (spliced(&t).draw(&i), 2),
        (run.run(&k, &k), 2),
        (replaced(&replaced(&s)), 2),
        (spliced(&t), 3),
        (spliced(&replaced(&t)), 4),
    ] {
        assert_eq!(Fact::part_value(&term).unwrap().statement().arguments().len(), rows, "{term:?}");
    }
}

#[test]
fn a_mean_is_a_sum_over_the_places_of_the_draws() {
    let (setting, (i, index), [a, b]) = (Setting::new(&[]), number("i"), numbers());
    let (Setting { z, f, .. }, s) = (&setting, sample(&setting, "s").1);
    let mean = |over: &Term| f.expectation(z, &over.apply(Empirical));
    let at = |point: Term| f.at(z, &point);
    for (over, first, last) in [(s.clone(), int(1), s.apply(Size)), (s.run(&a, &b), a.clone(), b.clone())] {
        let (size, sum) = (over.apply(Size), at(s.draw(&index)).sum(&i, &first, &last));
        let conditions = [mean(&over).defined(), size.at_least(1)];
        gives(Fact::mean_as_sum(z, &over, f), mean(&over).equals(&sum / &size), &conditions);
        assert_eq!(mean(&over).written_out(), Some((sum / &size, Vec::new())));
        let each = index.among(&first, &last).implies(at(s.draw(&index)).above(0)).forall(&i);
        let almost = f.above(0).almost(z, &over.apply(Empirical));
        let both_ways = almost.implies(each.clone()).and(each.implies(almost));
        gives(Fact::at_each_draw(z, &over, &f.above(0)), both_ways, &[size.at_least(1)]);
    }
    let (new, size) = (declare("y", z.sort().clone()).1, s.apply(Size));
    let replaced = Term::op(Replace, vec![s.clone(), a.clone(), new.clone()]);
    let moved = mean(&replaced).equals(mean(&s) + (at(new) - at(s.draw(&a))) / &size);
    let conditions = [mean(&replaced).defined(), mean(&s).defined(), size.at_least(1)];
    gives(Fact::mean_replaced(z, &replaced, f), moved, &conditions);
}

#[test]
fn a_run_has_the_laws_of_its_places() {
    let (setting, (i, index), [a, b]) = (Setting::new(&[]), number("i"), numbers());
    let laws = Variable::declare("D", vec![Sort::Number], setting.p.sort().clone(), &[]);
    let factor = |place: Term| Term::call(&laws, vec![place]);
    let independent = |count: Vec<Term>, place| Term::bind(Binder::Independent, &i, count, &factor(place));
    let (law, s) = (independent(vec![setting.n.clone()], index.clone()), sample(&setting, "s").1);
    for (first, its_law) in [
        (int(1), independent(vec![b.clone()], index.clone())),
        (a.clone(), independent(vec![&b - &a + 1], &a - 1 + &index)),
    ] {
        let run = s.run(first, &b);
        gives(Fact::drawn_run(&law, &run), run.with(Drawn, its_law), &[s.with(Drawn, &law), run.defined()]);
    }
    let each = |range: Term| range.implies(factor(index.clone()).defined()).forall(&i);
    let finite = vec![setting.n.integer(), setting.n.at_least(1), each(index.among(&int(1), &setting.n))];
    assert_eq!(law.domain(), Some(Term::op(And, finite)));
    assert_eq!(independent(Vec::new(), index.clone()).domain(), Some(each(index.integer().and(index.at_least(1)))));
    refuses(Fact::adapted(&s, &setting.p), Shape);
}

#[test]
fn a_maximum_and_a_density_have_their_domains() {
    let (Setting { z, p, f, .. }, (i, index), [a, b]) = (Setting::new(&[]), number("i"), numbers());
    let greatest = Term::bind(Binder::Supremum(Extent::Integers), &i, vec![a.clone(), b.clone()], &index.log());
    let each = index.among(&a, &b).implies(index.log().defined()).forall(&i);
    assert_eq!(greatest.domain(), Some(Term::op(And, vec![a.integer(), b.integer(), a.at_most(&b), each])));
    let reweighted = Term::bind(Binder::Reweight, &z, vec![p.clone()], &f);
    assert_eq!(reweighted.domain(), Some(f.at_least(0).almost(&z, &p).and(f.expectation(&z, &p).above(0))));
    let (j, point) = declare("j", Sort::Point(Space::integers(1, 3).unwrap()));
    let (finite, value) = (int(1).with(Uniform, 3), point.apply(Real).log());
    assert_eq!(value.expectation(&j, &finite).domain(), Some(value.defined().almost(&j, &finite)));
}

#[test]
fn spans_are_apart_or_nested_only_where_their_indices_show_it() {
    let (setting, [m]) = (Setting::new(&[]), numbers());
    let s = sample(&setting, "s").0;
    let span =
        |first: &Term, last: Option<&Term>| Span { sample: s.clone(), first: first.clone(), last: last.cloned() };
    let run = |first: i64, last: i64| span(&int(first), Some(&int(last)));
    assert_eq!(run(1, 3).apart_from(&run(4, 5)), Term::truth());
    assert_eq!(run(1, 4).apart_from(&run(4, 5)), Term::falsehood());
    assert_eq!(span(&m, Some(&(&m + 1))).apart_from(&run(1, 5)), int(5).below(&m));
    assert_eq!(span(&m, Some(&m)).apart_from(&run(3, 5)), m.below(3).or(int(5).below(&m)));
    let whole = span(&int(1), None);
    assert!(run(2, 4).lies_in(&run(2, 4), &whole) && run(2, 4).lies_in(&whole, &whole));
    assert!(!run(1, 4).lies_in(&run(2, 4), &whole) && !run(2, 5).lies_in(&run(2, 4), &whole));
    assert!(run(1, 9).lies_in(&run(2, 4), &run(2, 4)) && !whole.lies_in(&run(1, 9), &whole));
    assert!(!span(&m, Some(&m)).lies_in(&run(2, 4), &whole));
}
