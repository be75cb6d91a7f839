//! Which terms can be built at all: each head on each list of arguments, against the signatures of the language.

use std::collections::BTreeSet;

use surebound::kernel::{Binder, Extent, Family, Head, Label, Op::*};

use crate::*;

/// One term of each sort, under a short name. `A` is an opaque space, `B` a listed one, and `R` the reals.
struct Pool {
    terms: Vec<(String, Term)>,
    listed: Space,
}

fn name(sort: &Sort) -> String {
    let space = sort.space().map_or(String::new(), |space| space.name().replace("real", "R").replace(' ', ""));
    match sort {
        Sort::Number => "n".to_owned(),
        Sort::Truth => "t".to_owned(),
        Sort::Point(_) => space,
        Sort::Sample(_) => format!("s{space}"),
        Sort::Distribution(_) => format!("d{space}"),
        Sort::SampleDistribution(_) => format!("ds{space}"),
        Sort::Invalid => "invalid".to_owned(),
    }
}

impl Pool {
    fn new() -> Pool {
        let (a, b) = (Space::new("A", Vec::new()), Space::new("B", vec!["yes".into(), "no".into()]));
        let points = [a.clone(), b.clone(), Space::reals(), a.product(&b), a.power(2)].map(Sort::Point);
        let others = [Sort::Sample, Sort::Distribution, Sort::SampleDistribution];
        let sorts = points.into_iter().chain(others.iter().flat_map(|of| [of(a.clone()), of(b.clone())]));
        let terms = [number("x").1, Term::truth()].into_iter().chain(sorts.map(|sort| declare("v", sort).1));
        Pool { terms: terms.map(|term| (name(term.sort()), term)).collect(), listed: b }
    }

    fn get(&self, wanted: &str) -> &Term {
        &self.terms.iter().find(|(own, _)| own == wanted).unwrap().1
    }

    /// Each valid use of the head, as `n n > t`. Longer lists take fewer sorts, to keep them few.
    fn signatures(&self, head: &Head, longest: usize) -> BTreeSet<String> {
        let all: Vec<&str> = self.terms.iter().map(|(own, _)| own.as_str()).collect();
        let lists = (0..=longest).flat_map(|length| {
            let choices = if length <= 2 { &all[..] } else { &["n", "t", "dA"] };
            let longer = |list: Vec<_>| choices.iter().map(move |last| [&list[..], &[*last]].concat());
            (0..length).fold(vec![Vec::new()], |lists, _| lists.into_iter().flat_map(longer).collect())
        });
        let sort = |list: &[&str]| {
            name(Term::new(head.clone(), list.iter().map(|own| self.get(own).clone()).collect()).sort())
        };
        lists
            .map(|list| format!("{} > {}", list.join(" "), sort(&list)))
            .filter(|own| !own.ends_with("invalid"))
            .collect()
    }

    #[track_caller]
    fn allows(&self, head: Head, longest: usize, expected: &str) {
        let expected = expected.split(", ").filter(|own| !own.is_empty()).map(str::to_owned).collect();
        assert_eq!(self.signatures(&head, longest), expected, "{head:?}");
    }
}

#[test]
fn operations() {
    let pool = Pool::new();
    let values = || pool.terms.iter().map(|(own, _)| own).filter(|own| *own != "t");
    let equal = values().map(|own| format!("{own} {own} > t")).collect::<Vec<_>>().join(", ");
    for (ops, expected) in [
        (&[Add][..], " > n, n > n, n n > n, n n n > n"),
        (&[Pi], " > n"),
        (&[Exp, NormalQuantile], "n > n"),
        (&[Power, KlLower], "n n > n"),
        (&[BinomCdf], "n n n > n"),
        (&[Normal], "n n > dR"),
        (&[Real], "R > n"),
        (&[AtMost, Less], "n n > t"),
        (&[Integer], "n > t"),
        (&[Equal], &equal),
        (&[And], " > t, t > t, t t > t, t t t > t"),
        (&[Implies], "t t > t"),
        (&[Empirical], "sA > dA, sB > dB"),
        (&[First], "A*B > A"),
        (&[Second], "A*B > B"),
        (&[Coordinate], "A^2 n > A"),
        (&[Product], "dA dA > dA*A, dA dB > dA*B, dB dA > dB*A, dB dB > dB*B"),
        (&[Draws], "dA n > dsA, dB n > dsB"),
        (&[Mass], "dB B > n"),
        (&[RelativeEntropy], "dA dA > n, dB dB > n"),
        (&[Drawn], "sA dsA > t, sB dsB > t"),
        (&[Datum], "n n > n"),
    ] {
        ops.iter().for_each(|op| pool.allows(Head::Op(*op), 3, expected));
    }
    let pairs = pool.signatures(&Head::Op(Pair), 3);
    assert!(pairs.len() == 25 && pairs.contains("A*B A*B > A*B*(A*B)"), "{pairs:?}");
    assert_eq!(*int(2).with(Datum, 1).sort(), Sort::Invalid);
}

#[test]
fn binders() {
    let pool = Pool::new();
    for (binder, uses) in [
        (Binder::Expectation, ["", "dA n > n", "dsA n > n"]),
        (Binder::Almost, ["", "dA t > t", "dsA t > t"]),
        (Binder::Forall, ["t > t"; 3]),
        (Binder::Sum, ["n n n > n", "", ""]),
        (Binder::Series, ["n n > n", "n > n", ""]),
        (Binder::Derivative, ["n n > n", "", ""]),
        (Binder::Law(Family::Bernoulli), ["", "dA n n > t", ""]),
        (Binder::Law(Family::Normal), ["", "dA n n n > t", ""]),
        (Binder::Reweight, ["", "dA n > dA", ""]),
        (Binder::Supremum(Extent::Every), ["n > n", "n > n", ""]),
        (Binder::Supremum(Extent::Integers), ["n n > n, n n n > n", "", ""]),
        (Binder::Supremum(Extent::Reals { lower: Some(Less), upper: None }), ["n n > n", "", ""]),
        (Binder::Supremum(Extent::Reals { lower: Some(Less), upper: Some(AtMost) }), ["n n n > n", "", ""]),
        (Binder::Supremum(Extent::Reals { lower: Some(Equal), upper: None }), [""; 3]),
        // Its count must be a literal.
        (Binder::Product, [""; 3]),
    ] {
        for (bound, expected) in ["n", "A", "sA", "t"].into_iter().zip(uses.into_iter().chain([""])) {
            pool.allows(Head::Binder(binder, pool.get(bound).sort().clone(), Label("v".into())), 4, expected);
        }
    }
    let independent =
        |bound: &str| Head::Binder(Binder::Independent, pool.get(bound).sort().clone(), Label("i".into()));
    pool.allows(independent("n"), 4, "dA > dsA, dB > dsB, n dA > dsA, n dB > dsB");
    pool.allows(independent("A"), 1, "");
    let product = |bound: &str, count: Rational, body: &str| {
        let head = Head::Binder(Binder::Product, pool.get(bound).sort().clone(), Label("i".into()));
        name(Term::new(head, vec![count.into(), pool.get(body).clone()]).sort())
    };
    assert_eq!(product("n", Rational::ONE, "dA"), "dA^1");
    let misfits = [("A", 2, "dA"), ("n", 0, "dA"), ("n", 3, "dA"), ("n", 2, "A"), ("n", 2, "n")];
    assert_eq!(misfits.map(|(bound, halves, body)| product(bound, ratio(halves, 2), body)), ["invalid"; 5]);
}

#[test]
fn leaves() {
    let pool = Pool::new();
    let (opaque, listed) = (pool.get("A").sort().space().unwrap(), &pool.listed);
    let function = |parameter: Sort, sort: Sort| Head::Variable(Variable::declare("f", vec![parameter], sort, &[]));
    for (head, expected) in [
        (Head::Number(Rational::ONE), " > n"),
        (function(Sort::Point(opaque.clone()), Sort::Number), "A > n"),
        (function(Sort::Truth, Sort::Number), ""),
        (function(Sort::Number, Sort::Truth), ""),
        (Head::Bound(0, Sort::Number), " > n"),
        (Head::Bound(0, Sort::Truth), ""),
        (Head::Bound(surebound::kernel::MAX_DEPTH, Sort::Number), ""),
        (Head::Point(listed.clone(), 1), " > B"),
        (Head::Point(listed.clone(), 2), ""),
        (Head::Masses(listed.clone()), "n n > dB"),
        (Head::Masses(opaque.clone()), ""),
        (crate::array::array(&[1.0])(pool.get("n")).head().clone(), "n > n"),
    ] {
        pool.allows(head, 3, expected);
    }
}

#[test]
fn names() {
    let a = Space::new("A", Vec::new());
    let spaces = [a.power(2), a.power(2).power(3), a.product(&Space::reals()).power(2)];
    assert_eq!(spaces.each_ref().map(Space::name), ["A^2", "(A^2)^3", "(A * real)^2"]);
    let laws = Family::ALL.map(|family| format!("{}({})", family.name(), family.parameters().join(", ")));
    assert_eq!(laws, ["normal(mean, sd)", "exponential(mean)", "bernoulli(p)", "student_t(df)"]);
}
