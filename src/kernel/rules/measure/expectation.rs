//! Almost everywhere, and expectation. Below, `E(t)` is `E[x ~ D](t)` and `almost A` is `forall x ~ D: A`.

use crate::kernel::{Binder, Fact, Op, Refusal, Sort, Term, Variable};

impl Fact {
    /// From `B`, and `almost A` for some of its hypotheses `A`: `almost B`, if `D` is defined.
    /// The variable must be in no other hypothesis, and in no event.
    pub fn almost(&self, x: &Variable, distribution: &Term, premises: &[&Fact]) -> Result<Fact, Refusal> {
        let mut support = self.support();
        for premise in premises {
            let is_almost =
                premise.statement().as_binder() == Some((Binder::Almost, std::slice::from_ref(distribution)));
            Refusal::Shape.unless(is_almost)?;
            Refusal::NotFree.unless(!premise.statement().mentions(x))?;
            let body = premise.statement().open(&x.into());
            support.hypotheses.retain(|hypothesis| *hypothesis != body);
        }
        Fact::new(self.statement().clone(), support.clone())?.check_arbitrary(x)?;
        premises.iter().for_each(|premise| support.add(&premise.support()));
        support.hypotheses.extend((!distribution.is_total()).then(|| distribution.defined()));
        Fact::new(self.statement().almost(x, distribution), support)
    }

    /// From `almost A`, where `A` does not mention the variable: `A`.
    pub fn drop_almost(&self) -> Result<Fact, Refusal> {
        Refusal::Shape.unless(matches!(self.statement().as_binder(), Some((Binder::Almost, _))))?;
        let (x, body) = self.statement().open_fresh().ok_or(Refusal::Shape)?;
        Refusal::NotFree.unless(!body.mentions(&x))?;
        Fact::derive(body, &[self])
    }

    /// If `E(t)` is defined, `t` is defined almost everywhere.
    pub fn integrand_defined(x: &Variable, distribution: &Term, t: &Term) -> Result<Fact, Refusal> {
        Fact::schema(vec![t.expectation(x, distribution).defined()], t.defined().almost(x, distribution))
    }

    /// If `E(t)` is defined, so is `E(abs(t))`.
    pub fn absolutely_integrable(x: &Variable, distribution: &Term, t: &Term) -> Result<Fact, Refusal> {
        Fact::schema(vec![t.expectation(x, distribution).defined()], t.abs().expectation(x, distribution).defined())
    }

    /// `E(c) = c`, for a defined `c` that does not mention the variable.
    pub fn expectation_of_constant(x: &Variable, distribution: &Term, c: &Term) -> Result<Fact, Refusal> {
        Refusal::NotFree.unless(!c.mentions(x))?;
        Fact::schema(vec![distribution.defined(), c.defined()], c.expectation(x, distribution).equals(c))
    }

    /// `E(c * t + d * u + ...) = c * E(t) + d * E(u) + ...`, if each part is defined, for weights free of `x`.
    pub fn expectation_linear(x: &Variable, distribution: &Term, parts: &[(Term, Term)]) -> Result<Fact, Refusal> {
        Fact::linear(x, parts, vec![distribution.defined()], |term| term.expectation(x, distribution))
    }

    pub(in crate::kernel::rules) fn linear(
        x: &Variable,
        parts: &[(Term, Term)],
        mut conditions: Vec<Term>,
        total: impl Fn(&Term) -> Term,
    ) -> Result<Fact, Refusal> {
        Refusal::NotFree.unless(parts.iter().all(|(weight, _)| !weight.mentions(x)))?;
        conditions.extend(parts.iter().flat_map(|(weight, term)| [weight.defined(), total(term).defined()]));
        let inside = Term::join(Op::Add, parts.iter().map(|(weight, term)| weight * term));
        let outside = Term::join(Op::Add, parts.iter().map(|(weight, term)| weight * total(term)));
        Fact::schema(conditions, total(&inside).equals(outside))
    }

    /// From `almost a <= b` (or `<`), with both expectations defined: `E(a) <= E(b)` (or `<`).
    /// For `=`, only `E(a)` need be defined.
    pub fn expectation_compare(x: &Variable, distribution: &Term, comparison: &Term) -> Result<Fact, Refusal> {
        let Some((relation @ (Op::AtMost | Op::Less | Op::Equal), [a, b])) = comparison.as_op() else {
            return Err(Refusal::Shape);
        };
        let (left, right) = (a.expectation(x, distribution), b.expectation(x, distribution));
        let mut conditions = vec![comparison.almost(x, distribution), left.defined()];
        conditions.extend((relation != Op::Equal).then(|| right.defined()));
        Fact::schema(conditions, left.with(relation, right))
    }

    /// From `almost abs(t) <= b`, with `E(b)` defined: `abs(E(t)) <= E(b)`. So `t` is integrable.
    pub fn dominated(x: &Variable, distribution: &Term, t: &Term, b: &Term) -> Result<Fact, Refusal> {
        let bound = b.expectation(x, distribution);
        let conditions = vec![t.abs().at_most(b).almost(x, distribution), bound.defined()];
        Fact::schema(conditions, t.expectation(x, distribution).abs().at_most(bound))
    }

    /// Fubini's theorem. If `abs(t) <= b` for almost all `x` and `y`, and `b` has a double average, the two
    /// orders of averaging `t` agree. Neither distribution may mention a bound variable.
    pub fn swap(outer: (&Variable, &Term), inner: (&Variable, &Term), t: &Term, b: &Term) -> Result<Fact, Refusal> {
        let ((x, d), (y, f)) = (outer, inner);
        Refusal::NotFree.unless(x != y && [d, f].iter().all(|law| !law.mentions(x) && !law.mentions(y)))?;
        let conditions =
            vec![t.abs().at_most(b).almost(y, f).almost(x, d), b.expectation(y, f).expectation(x, d).defined()];
        Fact::schema(conditions, t.expectation(y, f).expectation(x, d).equals(t.expectation(x, d).expectation(y, f)))
    }

    /// If `KL(Q, prior)` is finite, what holds almost everywhere under the prior does so under `Q`.
    pub fn absolutely_continuous(x: &Variable, q: &Term, prior: &Term, statement: &Term) -> Result<Fact, Refusal> {
        let conditions = vec![q.with(Op::RelativeEntropy, prior).defined(), statement.almost(x, prior)];
        Fact::schema(conditions, statement.almost(x, q))
    }

    /// `KL(Q, Q) = 0`
    pub fn own_relative_entropy(q: &Term) -> Result<Fact, Refusal> {
        Fact::schema(vec![q.defined()], q.with(Op::RelativeEntropy, q).equals(0))
    }

    /// The Donsker-Varadhan inequality: `E[x ~ Q](g) <= KL(Q, prior) + log(E[x ~ prior](exp(g)))`, if the right
    /// side is defined, and under `Q` the term `g` is almost everywhere above an integrable `floor`.
    pub fn change_of_measure(x: &Variable, q: &Term, prior: &Term, g: &Term, floor: &Term) -> Result<Fact, Refusal> {
        let (divergence, moment) = (q.with(Op::RelativeEntropy, prior), g.exp().expectation(x, prior));
        let conditions = vec![
            divergence.defined(),
            moment.defined(),
            floor.expectation(x, q).defined(),
            floor.at_most(g).almost(x, q),
        ];
        Fact::schema(conditions, g.expectation(x, q).at_most(divergence + moment.log()))
    }

    /// The mean of an integrable `t` over a sample from `P^n` has the expectation of `t`.
    pub fn expected_mean(z: &Variable, draws: &Term, t: &Term) -> Result<Fact, Refusal> {
        let (s, population, _) = fresh_sample(draws)?;
        let (mean, expected) = (mean_over(&s, z, t), t.expectation(z, population));
        Fact::schema(vec![draws.defined(), expected.defined()], mean.expectation(&s, draws).equals(expected))
    }

    /// `E[s ~ P^n](exp(n * mean[z in s](t))) = E[z ~ P](exp(t))^n`, if the last expectation is defined.
    pub fn independence(z: &Variable, draws: &Term, t: &Term) -> Result<Fact, Refusal> {
        let (s, population, n) = fresh_sample(draws)?;
        let moment = t.exp().expectation(z, population);
        let product = (n * mean_over(&s, z, t)).exp().expectation(&s, draws);
        Fact::schema(vec![draws.defined(), moment.defined()], product.equals(moment.pow(n)))
    }

    /// `E[s ~ P^n]((mean[z in s](t) - E[z ~ P](t))^2) = Var[z ~ P](t) / n`, if the variance is defined.
    pub fn variance_of_mean(z: &Variable, draws: &Term, t: &Term) -> Result<Fact, Refusal> {
        let (s, population, n) = fresh_sample(draws)?;
        let expected = t.expectation(z, population);
        Refusal::NotFree.unless(!population.mentions(z))?;
        let variance = (t - &expected).pow(2).expectation(z, population);
        let spread = (mean_over(&s, z, t) - &expected).pow(2).expectation(&s, draws);
        Fact::schema(vec![draws.defined(), variance.defined()], spread.equals(variance / n))
    }

    /// From `almost t >= 0` and `E(t) <= 0`: `almost t = 0`.
    pub fn vanishes(x: &Variable, distribution: &Term, t: &Term) -> Result<Fact, Refusal> {
        let conditions = vec![t.at_least(0).almost(x, distribution), t.expectation(x, distribution).at_most(0)];
        Fact::schema(conditions, t.equals(0).almost(x, distribution))
    }

    /// The mean excess of `t` over `a` is the integral of its tail. So if a continuous `g(u)` is nonnegative from `a`
    /// on, and `Pr(t > u) <= -g'(u)` beyond `a`, then `E(max(t - a, 0)) <= g(a)`.
    pub fn tail_integral(
        x: &Variable,
        distribution: &Term,
        t: &Term,
        (u, g): (&Variable, &Term),
        a: &Term,
    ) -> Result<Fact, Refusal> {
        Refusal::NotFree
            .unless(x != u && !a.mentions(x) && [distribution, t, a].iter().all(|part| !part.mentions(u)))?;
        Refusal::Shape.unless(g.is_continuous(u))?;
        let level = Term::from(u);
        let tail = level.with(Op::IfLess, t).expectation(x, distribution);
        let conditions = vec![
            a.defined(),
            level.at_least(a).implies(g.at_least(0)).forall(u),
            level.above(a).implies(tail.at_most(-&g.derivative(u, &level))).forall(u),
        ];
        Fact::schema(conditions, (t - a).with(Op::Max, 0).expectation(x, distribution).at_most(g.at(u, a)))
    }
}

fn mean_over(sample: &Variable, z: &Variable, t: &Term) -> Term {
    t.expectation(z, &Term::from(sample).apply(Op::Empirical))
}

/// A new variable for a sample from `P^n`, with `P` and `n`. Being new, it is in no term that a rule was given.
fn fresh_sample(draws: &Term) -> Result<(Variable, &Term, &Term), Refusal> {
    match (draws.under(Op::Draws), draws.sort()) {
        (Some([population, n]), Sort::SampleDistribution(space)) => {
            Ok((Variable::new("S", Sort::Sample(space.clone())), population, n))
        }
        _ => Err(Refusal::Shape),
    }
}
