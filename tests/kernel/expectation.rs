//! Almost everywhere, expectation, and listed spaces.

use surebound::kernel::{Head, Refusal::*};

use crate::*;

#[test]
fn almost_everywhere() {
    let Setting { z, p, q, n, draws, space, f, g } = Setting::new(&[]);
    let (a, b) = (f.above(0), g.above(0));
    let premise = a.and(b.clone()).almost(&z, &p);
    let part = assume(&a.and(b.clone())).conjunct(0).unwrap();
    gives(part.almost(&z, &p, &[&assume(&premise)]), a.almost(&z, &p), std::slice::from_ref(&premise));
    refuses(part.almost(&z, &p, &[]), NotFree);
    refuses(part.almost(&z, &q, &[&assume(&premise)]), Shape);
    let (y, _) = declare("y", z.sort().clone());
    refuses(assume(&a).almost(&z, &p, &[&assume(&a.almost(&y, &p))]), NotFree);
    let (s, _) = declare("s", Sort::Sample(space));
    needs(Fact::defined(&n, &[]).unwrap().almost(&s, &draws, &[]), &[draws.defined()]);
    let constant = n.above(0).almost(&z, &p);
    gives(assume(&constant).drop_almost(), n.above(0), &[constant]);
    refuses(assume(&premise).drop_almost(), NotFree);
    refuses(assume(&n.above(0)).drop_almost(), Shape);
}

#[test]
fn expectations() {
    let Setting { z, p, n: c, f, g, .. } = Setting::new(&[]);
    let (e, almost) = (|t: &Term| t.expectation(&z, &p), |statement: Term| statement.almost(&z, &p));
    gives(Fact::integrand_defined(&z, &p, &f), almost(f.defined()), &[e(&f).defined()]);
    gives(Fact::absolutely_integrable(&z, &p, &f), e(&f.abs()).defined(), &[e(&f).defined()]);
    gives(Fact::expectation_of_constant(&z, &p, &c), e(&c).equals(&c), &[p.defined(), c.defined()]);
    refuses(Fact::expectation_of_constant(&z, &p, &f), NotFree);
    let linear = |weight: &Term| Fact::expectation_linear(&z, &p, &[(weight.clone(), f.clone())]);
    gives(linear(&c), e(&(&c * &f)).equals(&c * e(&f)), &[p.defined(), c.defined(), e(&f).defined()]);
    refuses(linear(&g), NotFree);
    for (relation, count) in [(Op::AtMost, 3), (Op::Less, 3), (Op::Equal, 2)] {
        let conditions = [almost(f.with(relation, &g)), e(&f).defined(), e(&g).defined()];
        let outcome = Fact::expectation_compare(&z, &p, &f.with(relation, &g));
        gives(outcome, e(&f).with(relation, e(&g)), &conditions[..count]);
    }
    refuses(Fact::expectation_compare(&z, &p, &f.differs(&g)), Shape);
    gives(Fact::dominated(&z, &p, &f, &g), e(&f).abs().at_most(e(&g)), &[almost(f.abs().at_most(&g)), e(&g).defined()]);
}

#[test]
fn swapping() {
    let Setting { z, p, q, f, g, .. } = Setting::new(&[]);
    let (y, point) = declare("y", z.sort().clone());
    let t = &f * g.at(&z, &point);
    let double = |t: &Term| t.expectation(&y, &q).expectation(&z, &p);
    let conditions = [t.abs().at_most(&g).almost(&y, &q).almost(&z, &p), double(&g).defined()];
    let swapped = t.expectation(&z, &p).expectation(&y, &q);
    gives(Fact::swap((&z, &p), (&y, &q), &t, &g), double(&t).equals(swapped), &conditions);
    refuses(Fact::swap((&z, &p), (&z, &q), &t, &g), NotFree);
    let kernel = Variable::declare("K", vec![z.sort().clone()], p.sort().clone(), &[]);
    for varying in [&y, &z].map(|x| Term::call(&kernel, vec![x.into()])) {
        refuses(Fact::swap((&z, &varying), (&y, &q), &t, &g), NotFree);
        refuses(Fact::swap((&z, &p), (&y, &varying), &t, &g), NotFree);
    }
}

#[test]
fn relative_entropy() {
    let Setting { z, p, q, f, g, .. } = Setting::new(&[]);
    let (kl, moment, a) = (q.with(Op::RelativeEntropy, &p), g.exp().expectation(&z, &p), f.above(0));
    gives(Fact::absolutely_continuous(&z, &q, &p, &a), a.almost(&z, &q), &[kl.defined(), a.almost(&z, &p)]);
    gives(Fact::own_relative_entropy(&q), q.with(Op::RelativeEntropy, &q).equals(0), &[q.defined()]);
    gives(Fact::property(&kl), Term::op(Op::And, vec![kl.at_least(0)]), &[kl.defined()]);
    let conditions = [kl.defined(), moment.defined(), f.expectation(&z, &q).defined(), f.at_most(&g).almost(&z, &q)];
    gives(Fact::change_of_measure(&z, &q, &p, &g, &f), g.expectation(&z, &q).at_most(kl + moment.log()), &conditions);
}

#[test]
fn samples() {
    let Setting { space, z, p, n, draws, f, .. } = Setting::new(&[]);
    let (s, sample) = declare("s", Sort::Sample(space));
    let empirical = sample.apply(Op::Empirical);
    let (mean, expected, moment) = (f.expectation(&z, &empirical), f.expectation(&z, &p), f.exp().expectation(&z, &p));
    let unbiased = mean.expectation(&s, &draws).equals(&expected);
    gives(Fact::expected_mean(&z, &draws, &f), unbiased, &[draws.defined(), expected.defined()]);
    let product = (&n * mean).exp().expectation(&s, &draws).equals(moment.pow(&n));
    gives(Fact::independence(&z, &draws, &f), product, &[draws.defined(), moment.defined()]);
    refuses(Fact::independence(&z, &p, &f), Shape);
}

#[test]
fn variance_of_mean() {
    let Setting { space, z, p, n, draws, f, .. } = Setting::new(&[]);
    let (s, sample) = declare("s", Sort::Sample(space));
    let (mean, expected) = (f.expectation(&z, &sample.apply(Op::Empirical)), f.expectation(&z, &p));
    let variance = (&f - &expected).pow(2).expectation(&z, &p);
    let spread = (mean - &expected).pow(2).expectation(&s, &draws);
    gives(
        Fact::variance_of_mean(&z, &draws, &f),
        spread.equals(&variance / &n),
        &[draws.defined(), variance.defined()],
    );
    refuses(Fact::variance_of_mean(&z, &p, &f), Shape);
    let varying = Term::call(&Variable::declare("K", vec![z.sort().clone()], p.sort().clone(), &[]), vec![(&z).into()]);
    refuses(Fact::variance_of_mean(&z, &varying.with(Op::Draws, &n), &f), NotFree);
}

#[test]
fn listed_spaces() {
    let Setting { space, z, p, q, f, .. } = Setting::new(&["a", "b"]);
    let (point, a, b) = (Term::from(&z), Term::point(&space, 0), Term::point(&space, 1));
    let mass = |point: &Term| q.with(Op::Mass, point);
    gives(Fact::listed_point(&point), point.equals(&a).or(point.equals(&b)), &[point.defined()]);
    refuses(Fact::listed_point(&Term::from(&Setting::new(&[]).z)), Shape);
    gives(Fact::distinct_points(&a, &b), Term::falsehood(), &[a.equals(&b)]);
    for (left, right) in [(&a, &a), (&a, &point), (&point, &a), (&a, &Term::point(&space, 2))] {
        refuses(Fact::distinct_points(left, right), Shape);
    }
    let written = Term::new(Head::Masses(space.clone()), vec![mass(&a), mass(&b)]);
    gives(Fact::masses(&q), q.equals(&written), &[q.defined()]);
    let [left, right] = [&a, &b].map(|point| written.with(Op::Mass, point).equals(mass(point)));
    gives(Fact::masses(&written), left.and(right), &[written.defined()]);
    let [left, right] = [&a, &b].map(|point| mass(point).equals(0).or(f.at(&z, point).above(0)));
    let (almost, each) = (f.above(0).almost(&z, &q), left.and(right));
    gives(
        Fact::listed_almost(&z, &q, &f.above(0)),
        almost.implies(each.clone()).and(each.implies(almost)),
        &[q.defined()],
    );
    let total = mass(&a) * f.at(&z, &a);
    let conditions = [mass(&b).equals(0), total.defined()];
    gives(Fact::listed_expectation(&z, &q, &f, &[false, true]), f.expectation(&z, &q).equals(total), &conditions);
    refuses(Fact::listed_expectation(&z, &q, &f, &[false]), Shape);
    let certain = Term::new(Head::Masses(space.clone()), vec![int(1), int(0)]);
    let conditions = [int(0).equals(0), (int(1) * f.at(&z, &a)).defined(), certain.defined()];
    needs(Fact::listed_expectation(&z, &certain, &f, &[false, true]), &conditions);
    let total = mass(&a) * (mass(&a) / p.with(Op::Mass, &a)).log();
    let conditions = [mass(&b).equals(0), total.defined()];
    gives(
        Fact::listed_relative_entropy(&q, &p, &[false, true]),
        q.with(Op::RelativeEntropy, &p).equals(total),
        &conditions,
    );
}
