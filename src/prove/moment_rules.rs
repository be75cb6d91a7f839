//! The rules that take a bound on a moment: `independence`, `tonelli`, `markov` and `change_of_measure`.

use super::average::Under;
use super::glue::{Sides, refs};
use super::rules::{Failure, Outcome, merge};
use super::shape::{is_expectation, linear_in, negated, quotient, subterms};
use super::{Prover, QUICK};
use crate::kernel::{Fact, Op, Refusal, Sort, Term, Variable};

impl Prover {
    /// `mean <= c`, from a comparison in which the mean or its logarithm occurs linearly.
    pub(super) fn isolate(&mut self, mean: &Term, premise: &Fact) -> Option<Fact> {
        if premise.left() == mean && (premise.right() == mean || !super::shape::contains(premise.right(), mean)) {
            let goal = mean.at_most(premise.right());
            let as_stated = (*premise.statement() == goal).then(|| premise.clone());
            return as_stated.or_else(|| self.linear_from(&goal, std::slice::from_ref(premise)));
        }
        let solve = |gap: &crate::kernel::Fraction, atom: &Term| {
            let (slope, rest) = linear_in(gap.numerator(), &atom.normal())?;
            Some(negated(&quotient(&rest, &slope)?).to_term())
        };
        let (_, gap) = premise.statement().gap()?;
        let mut candidates = vec![solve(&gap, mean), solve(&gap, &mean.log()).map(|end| end.exp())];
        // Failing those, the bound may hide behind a factor or a power that simplifying takes out.
        let logarithms = self.simplify(&mean.log()).zip(self.simplify_comparison(premise)).and_then(|(log, simple)| {
            let inner =
                subterms(log.right(), |part| part.under(Op::Log).is_some_and(|own| own.iter().any(is_expectation)))
                    .pop()?;
            let end = solve(&simple.statement().gap()?.1, &inner)?;
            Some(log.right().replace(&[(inner, end)]).exp())
        });
        candidates.push(logarithms);
        candidates.into_iter().flatten().find_map(|end| self.establish(&mean.at_most(end), QUICK + 2))
    }

    /// Applies a rule to each expectation that the premise bounds from above.
    pub(super) fn with_moment(
        &mut self,
        premise: &Fact,
        is_one_draw: bool,
        mut rule: impl FnMut(&mut Prover, &Fact) -> Outcome,
    ) -> Outcome {
        let is_moment = |term: &Term| {
            is_expectation(term)
                && term.operands().iter().any(|own| matches!(own.sort(), Sort::Distribution(_)) == is_one_draw)
        };
        let mut moments = subterms(premise.statement(), is_moment);
        moments.sort_by_key(|moment| {
            (moment.arguments().last().is_none_or(|body| body.under(Op::Exp).is_none()), moment != premise.left())
        });
        let bound = moments.iter().find_map(|moment| self.isolate(moment, premise)).ok_or(Failure::Shape)?;
        let is_exact = premise.is_equation() && premise.statement().arguments() == bound.statement().arguments();
        rule(self, if is_exact && is_one_draw { premise } else { &bound })
    }

    /// The same bound, on an integrand written as `exp(t)`, and `t`.
    pub(super) fn as_exponential(&mut self, mean: &Term) -> Result<(Variable, Term, Fact), Failure> {
        let (x, integrand) = mean.open_fresh().ok_or(Failure::Shape)?;
        let exponent = integrand.under(Op::Exp).and_then(<[Term]>::first).cloned().unwrap_or_else(|| integrand.log());
        let moment = exponent.exp().expectation(&x, mean.operands().first().ok_or(Failure::Shape)?);
        let same = self.establish(&moment.equals(mean), QUICK).ok_or(Failure::Shape)?;
        Ok((x, exponent, same))
    }

    /// The samples in scope for which `is_wanted` holds of the distribution, less those that a term depends on.
    pub(super) fn samples_free_of(
        &mut self,
        term: &Term,
        is_wanted: impl Fn(&Term) -> bool,
    ) -> Result<Vec<Fact>, Failure> {
        let mut samples = self.gather(|scope| &scope.known.samples);
        samples.retain(|drawn| is_wanted(drawn.right()));
        let dependence = |drawn: &Fact| {
            let sample = drawn.left().as_variable()?.clone();
            let variable = term.variables().into_iter().find(|variable| variable.depends_on(&sample))?;
            Some(Refusal::DependsOnSample { variable, sample })
        };
        let refusal = samples.first().and_then(dependence);
        samples.retain(|drawn| dependence(drawn).is_none());
        refusal.filter(|_| samples.is_empty()).map_or(Ok(samples), |refusal| Err(refusal.into()))
    }

    /// For each `E[S](exp(a))` of the goal, where `a` is linear in means over `S`: the moment of one draw.
    pub(super) fn independence_for(&mut self, goal: &Term) -> Outcome {
        let one_draw = |prover: &mut Prover, product: &Term| {
            let (under, integrand) = prover.enter(product)?;
            let [population, n] = under.distribution.under(Op::Draws)? else { return None };
            let z = Variable::new("z", population.sort().draw()?);
            let exponent = integrand.under(Op::Exp)?.first()?.transform(&mut |part, _| {
                let sample = part.operands().first()?.under(Op::Empirical)?.first()?;
                (sample.as_variable() == Some(&under.x) && part.stands_alone()).then(|| part.open(&Term::from(&z)))
            });
            let moment = (exponent / n).exp().expectation(&z, population);
            (!moment.mentions(&under.x)).then(|| prover.defined(&moment))?
        };
        let moments: Vec<Fact> =
            subterms(goal, is_expectation).iter().filter_map(|product| one_draw(self, product)).collect();
        merge(moments.iter().map(|moment| self.independence(moment)).collect::<Vec<_>>())
    }

    /// `None` unless the bound is on a variance.
    pub(super) fn variance_of_mean(&mut self, bound: &Fact) -> Option<Outcome> {
        let (z, square) = bound.left().open_fresh()?;
        let (term, population) =
            (square.under(Op::Power)?.first()?.under(Op::Subtract)?.first()?, bound.left().operands().first()?);
        (square == (term - term.expectation(&z, population)).pow(2)).then_some(())?;
        let samples = self.samples_free_of(bound.statement(), |draws| draws.arguments().first() == Some(population));
        let mut spread = |drawn: &Fact| {
            let spread = self.discharge_all(&Fact::variance_of_mean(&z, drawn.right(), term)?, &[])?;
            let goal = spread.left().at_most(bound.right() / drawn.right().arguments().last().ok_or(Failure::Shape)?);
            let fact = self.supposing(&[&spread, bound], |inner| inner.require(&goal))?;
            Ok(vec![fact])
        };
        Some(samples.and_then(|samples| merge(samples.iter().map(&mut spread).collect::<Vec<_>>())))
    }

    pub(super) fn independence(&mut self, bound: &Fact) -> Outcome {
        let (z, exponent, same) = self.as_exponential(bound.left())?;
        let population = bound.left().operands().first();
        let samples = self.samples_free_of(bound.statement(), |draws| draws.arguments().first() == population)?;
        merge(
            samples
                .iter()
                .map(|drawn| {
                    let product = self.discharge_all(&Fact::independence(&z, drawn.right(), &exponent)?, &[])?;
                    let (size, c) = (drawn.right().arguments().last().ok_or(Failure::Shape)?, bound.right());
                    let product = product.rewrite(&[&same], &product.left().equals(bound.left().pow(size)))?;
                    if bound.is_equation() {
                        return Ok(vec![product.rewrite(&[bound], &product.left().equals(c.pow(size)))?]);
                    }
                    let powers = Fact::monotone(Op::Power, &[c.clone(), size.clone()], 0, bound.left(), c, false)?;
                    let powers = self.discharge_all(&powers, &[bound])?;
                    Ok(vec![powers.rewrite(&[&product], &product.left().at_most(powers.right()))?])
                })
                .collect::<Vec<_>>(),
        )
    }

    pub(super) fn tonelli(&mut self, premise: &Fact, distribution: &Term, label: &str, named: &[Variable]) -> Outcome {
        let (outer, comparisons) = self.pointwise_premises(premise, distribution, label, named)?;
        let mut outcomes = Vec::new();
        for comparison in &comparisons {
            let mut means = subterms(comparison.statement(), is_expectation);
            means.sort_by_key(|mean| {
                (mean != comparison.left(), mean.operands().iter().all(|own| own.under(Op::Draws).is_none()))
            });
            let bound = self.within(outer.scope, |inner| means.iter().find_map(|mean| inner.isolate(mean, comparison)));
            outcomes.push(bound.ok_or(Failure::Shape).and_then(|bound| self.swap_bound(&outer, &bound)));
        }
        merge(outcomes)
    }

    /// From `E[y ~ F](X) <= c` under the outer distribution, with `X >= 0`.
    pub(super) fn swap_bound(&mut self, outer: &Under, bound: &Fact) -> Outcome {
        let (inner, integrand) = self.within(outer.scope, |scope| scope.enter(bound.left())).ok_or(Failure::Shape)?;
        self.samples_free_of(&outer.distribution, |draws| *draws == inner.distribution)?;
        if inner.distribution.mentions(&outer.x) {
            return Err(Refusal::NotFree.into());
        }
        let unmet = || {
            Failure::Unmet(
                integrand.at_least(0).almost(&inner.x, &inner.distribution).almost(&outer.x, &outer.distribution),
            )
        };
        let own_size = |scope: &mut Prover, term: &Term, sign: Fact| {
            scope.supposing(&[&sign], |case| case.establish(&term.abs().at_most(term), QUICK))
        };
        let sign = self.within(inner.scope, |scope| scope.prove(&integrand.at_least(0))).ok_or_else(unmet)?;
        let size = self.within(inner.scope, |scope| own_size(scope, &integrand, sign)).ok_or_else(unmet)?;
        self.require(&outer.mean(bound.right()).defined())?;
        let below = self.within(outer.scope, |scope| {
            let own = scope.mean_size(&inner, &size)?;
            scope.linear_from(&own.left().at_most(bound.right()), &[own.clone(), bound.clone()])
        });
        let integrable = below.and_then(|below| self.mean_size(outer, &below)).ok_or_else(unmet)?;
        self.note(&integrable);
        let (averaged, swapped) =
            self.averaged(outer, bound, &[]).zip(self.swap(outer, &inner, &integrand, &size)).ok_or_else(unmet)?;
        Ok(vec![averaged.rewrite(&[&swapped], &swapped.right().at_most(averaged.right()))?])
    }

    /// A condition that is not shown stays as a hypothesis. The event has its conditions inside it, so it is the
    /// same event either way.
    pub(super) fn markov(&mut self, bound: &Fact, sample: &Variable, cost: &Term, origin: &str) -> Outcome {
        let moment = bound.left();
        let draws = moment.operands().first().ok_or(Failure::Shape)?;
        self.establish(&Term::from(sample).with(Op::Drawn, draws), QUICK).ok_or(Failure::Shape)?;
        let event = Fact::markov(sample, moment, bound.right(), cost, origin)?;
        let others = event.hypotheses().iter().filter(|condition| *condition != bound.statement());
        let mut proofs: Vec<Fact> = others.filter_map(|condition| self.prove_briefly(condition)).collect();
        proofs.push(bound.clone());
        Ok(vec![event.given(&refs(&proofs))?])
    }

    pub(super) fn change_of_measure(&mut self, premise: &Fact, posterior: &Term) -> Outcome {
        let is_moment =
            |term: &Term| is_expectation(term) && term.operands().iter().all(|own| own.sort() == posterior.sort());
        let mut moments = subterms(premise.statement(), is_moment);
        let is_exponential =
            |moment: &Term| moment.arguments().last().is_some_and(|body| body.under(Op::Exp).is_some());
        moments.sort_by_key(|moment| (!is_exponential(moment), !super::shape::contains(premise.left(), moment)));
        let moment = moments.first().ok_or(Failure::Shape)?;
        let (x, g, same) = self.as_exponential(moment)?;
        let prior = moment.operands().first().ok_or(Failure::Shape)?;
        let divergence = self.require(&posterior.with(Op::RelativeEntropy, prior).defined())?;
        self.note(&divergence);
        let constant_floor = |prover: &mut Prover| {
            let under = prover.under(posterior, x.name())?;
            let own = g.at(&x, &Term::from(&under.x));
            let end = prover.within(under.scope, |inner| inner.extreme(&own, true, &|end| !end.mentions(&under.x)));
            end.map(|end| end.left().clone())
        };
        let integrable = g.expectation(&x, posterior).defined();
        let floor = self.establish(&integrable, QUICK).map(|_| g.clone()).or_else(|| constant_floor(self));
        let floor = floor.map_or_else(|| self.require(&integrable).map(|_| g.clone()), Ok)?;
        let shift = self.discharge_all(&Fact::change_of_measure(&x, posterior, prior, &g, &floor)?, &[])?;
        self.note(&shift);
        let shift = shift.rewritten(&[&same]).unwrap_or(shift);
        let stated = self.isolate(moment, premise).and_then(|bound| {
            let logs = self.meet(
                Fact::monotone(Op::Log, std::slice::from_ref(moment), 0, moment, bound.right(), false),
                &[&bound],
            )?;
            let goal = shift.left().at_most(divergence.left() + logs.right());
            self.combine(&goal, &[super::glue::once(&shift), super::glue::once(&logs)])
        });
        Ok(stated.into_iter().chain([shift]).collect())
    }
}
