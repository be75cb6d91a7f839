use super::Printer;
use crate::kernel::{Binder, Family, Head, Op, Sort, Space, Term, Value, Variable};

fn variables<const N: usize>(names: [&str; N]) -> [Variable; N] {
    names.map(|name| Variable::new(name, Sort::Number))
}

fn numbers<const N: usize>(names: [&str; N]) -> [Term; N] {
    variables(names).map(|variable| Term::from(&variable))
}

fn ratio(numerator: i64, denominator: i64) -> Term {
    Term::from(numerator) / denominator
}

#[track_caller]
fn assert_prints<const N: usize>(printer: &Printer, cases: [(Term, &str); N]) {
    for (term, expected) in cases {
        assert_eq!(printer.print(&term), expected);
    }
}

#[test]
fn brackets_stand_only_where_they_matter() {
    let [a, b, c] = &numbers(["a", "b", "c"]);
    let cases = [
        (-&a.pow(2), "-a^2"),
        ((-a).pow(2), "(-a)^2"),
        (-&-a, "-(-a)"),
        (-&(a + b), "-(a + b)"),
        (a - (b - c), "a - (b - c)"),
        (a - b - c, "a - b - c"),
        (a - -b, "a - (-b)"),
        (a + (b + c) * -1, "a + (b + c) * (-1)"),
        (a + Term::from(-1) * (b + c), "a - (b + c)"),
        (a / (b * c), "a / (b * c)"),
        (a / b * c, "a / b * c"),
        (a / ratio(2, 3), "a / (2/3)"),
        (a.pow(b).pow(c), "(a^b)^c"),
        (a.pow(b.pow(c)), "a^b^c"),
        (a.pow(-b), "a^(-b)"),
        (a.pow(ratio(1, 3)), "a^(1/3)"),
        (Term::from(-2).pow(a), "(-2)^a"),
        ((a + b).pow(ratio(1, 2)), "sqrt(a + b)"),
        (Term::from(1).exp().pow(a), "e^a"),
        ((a * 1000).apply(Op::Ceil) / 1000, "up(a, 3)"),
        ((a * Term::from(10).pow(b)).apply(Op::Floor) / Term::from(10).pow(b), "down(a, b)"),
        ((a * 2000).apply(Op::Ceil) / 2000, "ceil(a * 2000) / 2000"),
    ];
    assert_prints(&Printer::default(), cases);
}

#[test]
fn normal_forms_read_as_ordinary_formulas() {
    let [a, b, c, x] = &numbers(["a", "b", "c", "x"]);
    let product = |factors: &[Term]| Term::op(Op::Multiply, factors.to_vec());
    let cases = [
        (product(&[(-2).into(), b.clone(), c.pow(-1), (x - 3).pow(-1)]) + a, "a - 2 * b / (c * (x - 3))"),
        (product(&[a.exp().pow(-2), c.clone(), b.exp()]), "c * exp(b - 2 * a)"),
        ((-x).exp().normal(), "exp(-x)"),
        ((x / 3).normal(), "x / 3"),
        ((Term::from(1) - x).normal(), "1 - x"),
        ((Term::from(-1) / (x + 1)).normal(), "-1 / (x + 1)"),
        (x.pow(ratio(-1, 2)), "1 / sqrt(x)"),
        ((a / b).pow(-1), "1 / (a / b)"),
    ];
    assert_prints(&Printer::default(), cases);
}

#[test]
fn statements_use_the_short_forms() {
    let [x, k] = &variables(["x", "k"]);
    let [a, n] = &numbers(["a", "n"]);
    let (at_x, at_k) = (&Term::from(x), &Term::from(k));
    let guarded = a.below(n).implies(at_x.at_most(at_k));
    let over_k = at_k.among(&1.into(), n).implies(guarded).forall(k);
    let cases = [
        (a.defined(), "finite(a)"),
        (a.above(0), "a > 0"),
        (a.differs(n), "a != n"),
        (a.equals(0).or(a.equals(1)), "a in {0, 1}"),
        (a.equals(0).or(n.equals(1)), "a = 0 or n = 1"),
        (a.at_least(0).and(a.below(n)).and(a.differs(1)), "0 <= a < n and a != 1"),
        (n.integer().and(n.at_least(1)), "n in 1.."),
        (
            at_x.at_least(0).and(at_x.below(1)).implies(over_k).forall(x),
            "forall x in [0, 1), k in 1..n where a < n: x <= k",
        ),
        (at_x.above(0).implies(at_x.above(a)).forall(x).and(a.above(1)), "(forall x > 0: a < x) and a > 1"),
        (at_x.below(at_x.pow(2)).implies(at_x.above(0)).forall(x), "forall x where x < x^2: x > 0"),
    ];
    assert_prints(&Printer::default(), cases);
}

#[test]
fn a_clashing_label_gets_a_prime() {
    let [free, outer, inner] = &variables(["k", "k", "k"]);
    let total =
        (Term::from(inner) * outer * free).sum(inner, &1.into(), &outer.into()).sum(outer, &1.into(), &9.into());
    assert_prints(&Printer::default(), [(total, "sum[k' in 1..9](sum[k'' in 1..k'](k'' * k' * k))")]);
}

#[test]
fn abbreviations_fold_exactly() {
    let (hypotheses, data) = (Space::new("H", vec!["h1".into(), "h2".into()]), Space::new("Z", Vec::new()));
    let (h, z) = (&Variable::new("h", Sort::Point(hypotheses.clone())), &Variable::new("z", Sort::Point(data.clone())));
    let p = &Term::from(&Variable::new("P", Sort::Distribution(data.clone())));
    let q = &Term::from(&Variable::new("Q", Sort::Distribution(hypotheses.clone())));
    let [s, fresh] = &["S", "S"].map(|name| Variable::sample(name, data.clone(), &[]));
    let function = Variable::declare("loss", vec![h.sort().clone(), z.sort().clone()], Sort::Number, &[]);
    let loss = &Term::call(&function, vec![h.into(), z.into()]);
    let mean_over = |sample: &Variable| loss.expectation(z, &Term::from(sample).apply(Op::Empirical));
    let risk = loss.expectation(z, p);
    let variance = (loss - &risk).pow(2).expectation(z, p);
    let draws = &p.with(Op::Draws, 200);
    let uniform = Term::new(Head::Masses(hypotheses), vec![ratio(1, 2), ratio(1, 2)]);
    let unbounded = loss.exp().expectation(z, p).defined().negation().and(loss.exp().at_least(0).almost(z, p));
    let law = Term::bind(Binder::Law(Family::Normal), z, vec![p.clone(), 0.into(), 1.into()], loss);

    let unfolded = [
        (variance.clone(), "Var[z ~ P](loss(h, z))"),
        (mean_over(s), "mean[z in S](loss(h, z))"),
        (risk.expectation(h, q), "E[h ~ Q](E[z ~ P](loss(h, z)))"),
        (Term::from(s).with(Op::Drawn, draws), "S ~ P^200"),
        (q.with(Op::RelativeEntropy, uniform), "KL(Q, {h1: 0.5, h2: 0.5})"),
        (unbounded, "infinite(E[z ~ P](exp(loss(h, z))))"),
        (law, "law[z ~ P](loss(h, z)) = normal(mean = 0, sd = 1)"),
    ];
    assert_prints(&Printer::default(), unfolded);

    let bodies = [("R", risk.clone()), ("Rhat", mean_over(s)), ("V", variance.clone()), ("tiny", loss.clone())];
    let printer = Printer::new(&bodies.map(|(name, body)| (name.into(), Value { parameters: vec![h.clone()], body })));
    let gap = mean_over(fresh) - mean_over(s);
    let folded = [
        (variance.expectation(h, q).at_most(ratio(1, 100)), "V(Q) <= 0.01"),
        ((&risk - mean_over(s)).expectation(s, draws).above(0).almost(h, q), "forall h ~ Q: E[S](R(h) - Rhat(h)) > 0"),
        (mean_over(fresh).expectation(fresh, draws) - mean_over(s), "E[S](Rhat(h)) - Rhat(h)"),
        (gap.expectation(fresh, draws), "E[S' ~ P^200](mean[z in S'](loss(h, z)) - Rhat(h))"),
        (loss.clone(), "loss(h, z)"),
    ];
    assert_prints(&printer, folded);
}

#[test]
fn an_argument_never_mentions_a_variable_that_the_body_binds() {
    let [k, x] = &variables(["k", "x"]);
    let total = |summand: Term| (summand * k).sum(k, &1.into(), &9.into());
    let printer = Printer::new(&[("f".into(), Value { parameters: vec![x.clone()], body: total(x.into()) })]);
    assert_prints(&printer, [(total(2.into()), "f(2)"), (total(k.into()), "sum[k in 1..9](k * k)")]);
}

#[test]
fn long_text_is_abridged_visibly() {
    let printer = Printer::default();
    assert_eq!(printer.print(&Term::from(3).pow(300)), "1.3689147905858837599...e143");
    let [x] = numbers(["λ"]);
    let long = Term::op(Op::Add, vec![x; 1000]);
    assert!(!printer.print(&long).contains("..."));
    assert!(printer.brief(&long).ends_with("...") && printer.brief(&long).chars().count() < 310);
}

#[test]
fn series_and_products_are_spelt_as_in_the_language() {
    let space = Space::new("H", Vec::new());
    let [j] = &variables(["j"]);
    let q = Term::from(&Variable::new("Q", Sort::Distribution(space.clone())));
    let x = Variable::new("x", Sort::Point(space.product(&space)));
    let f = Variable::declare("f", vec![Sort::Point(space)], Sort::Number, &[]);
    let (first, square) = (Term::from(&x).apply(Op::First), q.with(Op::Product, &q));
    let cases = [
        (Term::from(2).pow(j).series(j, Some(&1.into())), "sum[j in 1..](2^j)"),
        (Term::call(&f, vec![first.clone()]).series(&x, None), "sum[x in H * H](f(x[1]))"),
        (first.with(Op::Pair, Term::from(&x).apply(Op::Second)), "(x[1], x[2])"),
        (square.with(Op::Product, &square).with(Op::Draws, 3), "(Q * Q * (Q * Q))^3"),
    ];
    assert_prints(&Printer::default(), cases);
}

#[test]
fn a_shortened_numeral_is_the_same_or_is_refused() {
    use crate::number::{Direction, Rational};
    use crate::print::Numeral;

    let third = Rational::ratio(-1, 3).unwrap();
    let short = [Numeral::to_significant(&third, 9, Direction::Up), Numeral::exact(Rational::HALF)];
    for numeral in short.into_iter().chain(Numeral::to_places(&third, 4, Direction::Down)) {
        assert_eq!(numeral.shortened().map(Numeral::from), Some(numeral));
    }
    let long = [Numeral::to_significant(&third, 11, Direction::Up), Numeral::first_digits(&third, 3)];
    assert!(long.into_iter().chain([Numeral::exact(third)]).all(|numeral| numeral.shortened().is_none()));
}
