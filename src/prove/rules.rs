//! The rules as users spell them. Each finds its premise however it is arranged, and works under `forall`.

use super::average::Under;
use super::glue::{Sides, conjuncts, refs};
use super::opening::guarded;
use super::shape::{is_expectation, linear_in, negated, quotient, subterms};
use super::{Prover, QUICK, THOROUGH};
use crate::kernel::{Binder, Fact, Head, Op, Refusal, Sort, Term, Variable};

pub enum Rule {
    Integrate {
        label: String,
        distribution: Term,
    },
    Law,
    /// With the goal, which says what moment is wanted of a law.
    Independence(Term),
    /// The distributions to try for a premise that holds of every point.
    Tonelli(Vec<Term>),
    Markov {
        cost: Term,
        origin: String,
    },
    ChangeOfMeasure(Term),
    /// With the goal, which says where the function is to be compared.
    Monotone(Term),
}

pub enum Failure {
    /// The premise does not have the form that the rule needs.
    Shape,
    Unmet(Term),
    Refused(Refusal),
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Failure {
        Failure::Refused(refusal)
    }
}

type Outcome = Result<Vec<Fact>, Failure>;

/// All the results, or if there is none, the most telling failure.
fn merge(outcomes: impl IntoIterator<Item = Outcome>) -> Outcome {
    let (mut facts, mut failure) = (Vec::new(), Failure::Shape);
    for outcome in outcomes {
        match outcome {
            Ok(more) => facts.extend(more),
            Err(own) if matches!(failure, Failure::Shape) => failure = own,
            Err(_) => {}
        }
    }
    if facts.is_empty() { Err(failure) } else { Ok(facts) }
}

/// The label and sort of each leading quantifier.
pub fn quantifiers(statement: &Term) -> Vec<(&str, &Sort)> {
    match (statement.head(), statement.arguments().last()) {
        (Head::Binder(Binder::Forall | Binder::Almost, sort, label), Some(body)) => {
            [vec![(&*label.0, sort)], quantifiers(body)].concat()
        }
        _ => guarded(statement).map(|(_, conclusion)| quantifiers(conclusion)).unwrap_or_default(),
    }
}

impl Prover {
    /// `named` are the variables that a quantifier of the same name is taken at.
    pub fn apply(&mut self, rule: &Rule, premises: &[Fact], named: &[Variable]) -> Outcome {
        merge(
            premises.iter().flat_map(conjuncts).map(|premise| self.apply_to(rule, &premise, named)).collect::<Vec<_>>(),
        )
    }

    fn apply_to(&mut self, rule: &Rule, premise: &Fact, named: &[Variable]) -> Outcome {
        let binders = quantifiers(premise.statement());
        let is_quantified = premise.statement().as_binder().is_some() && !binders.is_empty();
        match (rule, binders.split_first().filter(|_| is_quantified)) {
            (Rule::Law, _) => {
                super::laws::states_law(premise.statement()).then(|| vec![premise.clone()]).ok_or(Failure::Shape)
            }
            (Rule::Integrate { label, distribution }, Some((first, rest)))
                if Some(first.1) == distribution.sort().draw().as_ref()
                    && (first.0 == label || !rest.contains(&(label, first.1))) =>
            {
                self.integrate(premise, distribution, label, named)
            }
            (Rule::Tonelli(candidates), Some(((label, sort @ Sort::Point(_)), rest)))
                if rest.iter().all(|(_, sort)| sort.space().is_none()) =>
            {
                let mut distributions = premise.statement().operands().to_vec();
                distributions.extend(candidates.iter().filter(|own| own.sort().draw().as_ref() == Some(sort)).cloned());
                distributions.truncate(if premise.statement().operands().is_empty() { 4 } else { 1 });
                merge(distributions.iter().map(|own| self.tonelli(premise, own, label, named)).collect::<Vec<_>>())
            }
            (Rule::Monotone(goal), Some((_, []))) => self.monotone(premise, goal),
            (_, Some(_)) => self.under_quantifier(rule, premise, named),
            _ if guarded(premise.statement()).is_some() => self.under_guard(rule, premise, named),
            (Rule::Independence(goal), _) if super::laws::states_law(premise.statement()) => {
                self.independence_for(goal)
            }
            (Rule::Independence(_), _) => self.with_moment(premise, true, |prover, bound| {
                prover.variance_of_mean(bound).unwrap_or_else(|| prover.independence(bound))
            }),
            (Rule::Markov { cost, origin }, _) => {
                self.with_moment(premise, false, |prover, bound| prover.markov(bound, cost, origin))
            }
            (Rule::ChangeOfMeasure(posterior), _) => self.change_of_measure(premise, posterior),
            _ => Err(Failure::Shape),
        }
    }

    fn under_guard(&mut self, rule: &Rule, premise: &Fact, named: &[Variable]) -> Outcome {
        if let Some(conclusion) = self.detach(premise) {
            self.learn(&conclusion, true);
            return self.apply(rule, &[conclusion], named);
        }
        let guard = Fact::assume(premise.left())?;
        let conclusion = premise.modus_ponens(&guard)?;
        let results = self
            .supposing(&[&guard, &conclusion], |inner| inner.apply(rule, std::slice::from_ref(&conclusion), named))?;
        Ok(results.iter().map(|fact| fact.discharge(guard.statement())).collect::<Result<_, _>>()?)
    }

    fn under_quantifier(&mut self, rule: &Rule, premise: &Fact, named: &[Variable]) -> Outcome {
        let (x, _) = premise.statement().open_fresh().ok_or(Failure::Shape)?;
        let at = |prover: &mut Prover, value: &Term| {
            let instance = prover.instance(premise, value).ok_or(Failure::Shape)?;
            prover.learn(&instance, true);
            prover.apply(rule, &[instance], named)
        };
        if let Some(same) =
            named.iter().rfind(|own| own.name() == x.name() && own.sort() == x.sort() && own.parameters().is_empty())
            && let Ok(results) = at(self, &same.into())
        {
            return Ok(results);
        }
        let general = match premise.statement().operands().first() {
            Some(distribution) => self.under(distribution, x.name()).ok_or(Failure::Shape).and_then(|under| {
                let results = self.within(under.scope, |inner| at(inner, &Term::from(&under.x)))?;
                results.iter().map(|fact| Ok(self.close_draw(under.scope, &under.x, fact)?)).collect()
            }),
            None => {
                let scope = self.new_scope(Some(&x));
                let results = self.within(scope, |inner| at(inner, &Term::from(&x)));
                results.and_then(|results| results.iter().map(|fact| Ok(fact.generalize(&x)?)).collect())
            }
        };
        general.or_else(|failure| {
            let points = self.gather(|scope| &scope.points).into_iter().filter(|point| point.sort() == x.sort());
            merge([Err(failure)].into_iter().chain(points.map(|point| at(self, &point))).collect::<Vec<_>>())
        })
    }

    /// A quantified fact at a value. For an almost-everywhere fact, that must be a variable drawn in scope.
    pub fn instance(&mut self, quantified: &Fact, value: &Term) -> Option<Fact> {
        if quantified.statement().operands().is_empty() {
            return self.specialize(quantified, value);
        }
        self.import_almosts(None);
        self.stated(&quantified.statement().open(value))
    }

    /// The comparisons that a fact gives here: its quantifiers are taken by name or at the points in scope.
    fn comparisons(&mut self, fact: &Fact, named: &[Variable]) -> Vec<Fact> {
        let mut found = Vec::new();
        for part in conjuncts(fact) {
            let inner: Vec<Fact> = match part.statement().open_fresh() {
                Some((x, _)) => {
                    let same = named.iter().rfind(|own| own.name() == x.name()).map(|same| vec![same.into()]);
                    let values = same.unwrap_or_else(|| self.gather(|scope| &scope.points));
                    values.iter().filter_map(|value| self.instance(&part, value)).collect()
                }
                None if guarded(part.statement()).is_some() => self.detach(&part).into_iter().collect(),
                None => {
                    self.learn(&part, true);
                    found.extend(part.statement().gap().map(|_| part));
                    continue;
                }
            };
            found.extend(inner.iter().flat_map(|fact| self.comparisons(fact, named)));
        }
        found
    }

    fn pointwise_premises(
        &mut self,
        premise: &Fact,
        distribution: &Term,
        label: &str,
        named: &[Variable],
    ) -> Result<(Under, Vec<Fact>), Failure> {
        self.require(&distribution.defined())?;
        let under = self.under(distribution, label).ok_or(Failure::Shape)?;
        let x = Term::from(&under.x);
        let instance = self.within(under.scope, |inner| inner.instance(premise, &x));
        let instance =
            instance.ok_or_else(|| Failure::Unmet(premise.statement().open(&x).almost(&under.x, distribution)))?;
        let comparisons = self.within(under.scope, |inner| inner.comparisons(&instance, named));
        Ok((under, comparisons))
    }

    pub(super) fn require(&mut self, condition: &Term) -> Result<Fact, Failure> {
        self.establish(condition, THOROUGH).ok_or_else(|| Failure::Unmet(condition.clone()))
    }

    /// Proves each hypothesis of a rule or theorem.
    pub fn discharge_all(&mut self, rule: &Fact, at_hand: &[&Fact]) -> Result<Fact, Failure> {
        let mut proofs = Vec::new();
        for condition in rule.hypotheses() {
            let known = at_hand.iter().find(|fact| fact.statement() == condition);
            proofs.push(known.map_or_else(|| self.require(condition), |fact| Ok((*fact).clone()))?);
        }
        Ok(rule.given(&refs(&proofs))?)
    }

    fn integrate(&mut self, premise: &Fact, distribution: &Term, label: &str, named: &[Variable]) -> Outcome {
        let (under, comparisons) = self.pointwise_premises(premise, distribution, label, named)?;
        let mut outcomes = Vec::new();
        for pointwise in comparisons {
            let sides = [pointwise.right(), pointwise.left()].map(|side| self.require(&under.mean(side).defined()));
            if pointwise.left().under(Op::Abs).is_some() && !pointwise.is_equation() {
                let weak = self.within(under.scope, |inner| {
                    inner.restate(&pointwise, &pointwise.left().at_most(pointwise.right()))
                });
                let size = weak.and_then(|weak| self.mean_size(&under, &weak)).inspect(|size| self.note(size));
                outcomes.extend(size.map(|size| Ok(vec![size])));
            }
            let averaged = self.averaged(&under, &pointwise, &[]).or_else(|| {
                let flipped = pointwise.flipped().filter(|_| pointwise.is_equation())?;
                self.averaged(&under, &flipped, &[])
            });
            let failure = sides.into_iter().find_map(Result::err).unwrap_or(Failure::Shape);
            outcomes.push(averaged.map(|fact| vec![fact]).ok_or(failure));
        }
        merge(outcomes)
    }

    /// `mean <= c`, from a comparison in which the mean or its logarithm occurs linearly.
    fn isolate(&mut self, mean: &Term, premise: &Fact) -> Option<Fact> {
        if premise.left() == mean && !super::shape::contains(premise.right(), mean) {
            return self.linear_from(&mean.at_most(premise.right()), std::slice::from_ref(premise));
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
    fn with_moment(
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
    fn as_exponential(&mut self, mean: &Term) -> Result<(Variable, Term, Fact), Failure> {
        let (x, integrand) = mean.open_fresh().ok_or(Failure::Shape)?;
        let exponent = integrand.under(Op::Exp).and_then(<[Term]>::first).cloned().unwrap_or_else(|| integrand.log());
        let moment = exponent.exp().expectation(&x, mean.operands().first().ok_or(Failure::Shape)?);
        let same = self.establish(&moment.equals(mean), QUICK).ok_or(Failure::Shape)?;
        Ok((x, exponent, same))
    }

    /// The samples in scope for which `is_wanted` holds of the distribution, less those that a term depends on.
    fn samples_free_of(&mut self, term: &Term, is_wanted: impl Fn(&Term) -> bool) -> Result<Vec<Fact>, Failure> {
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
    fn independence_for(&mut self, goal: &Term) -> Outcome {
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
    fn variance_of_mean(&mut self, bound: &Fact) -> Option<Outcome> {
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

    fn independence(&mut self, bound: &Fact) -> Outcome {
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

    fn tonelli(&mut self, premise: &Fact, distribution: &Term, label: &str, named: &[Variable]) -> Outcome {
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
    fn swap_bound(&mut self, outer: &Under, bound: &Fact) -> Outcome {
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

    fn markov(&mut self, bound: &Fact, cost: &Term, origin: &str) -> Outcome {
        let (moment, c) = (bound.left(), bound.right());
        let mut samples = self.gather(|scope| &scope.known.samples);
        samples.retain(|drawn| {
            moment.operands().first().is_some_and(|draws| self.same_value(drawn.right(), draws).is_some())
        });
        let samples: Vec<&Variable> = samples.iter().filter_map(|drawn| drawn.left().as_variable()).collect();
        let is_named =
            |sample: &&&Variable| matches!(moment.head(), Head::Binder(_, _, label) if *label.0 == *sample.name());
        // Samples of one distribution and size share `E[S]`, so it serves for each; only those used are paid for.
        let (named, others): (Vec<_>, Vec<_>) = samples.iter().partition(|sample| is_named(sample));
        let apply = |sample: &&Variable| {
            Ok(vec![self.discharge_all(&Fact::markov(sample, moment, c, cost, origin)?, &[bound])?])
        };
        let mut outcomes = named.into_iter().chain(others).map(apply);
        let first = outcomes.next().ok_or(Failure::Shape)?;
        merge([first].into_iter().chain(outcomes).collect::<Vec<_>>())
    }

    fn change_of_measure(&mut self, premise: &Fact, posterior: &Term) -> Outcome {
        let is_moment =
            |term: &Term| is_expectation(term) && term.operands().iter().all(|own| own.sort() == posterior.sort());
        let mut moments = subterms(premise.statement(), is_moment);
        moments.sort_by_key(|moment| moment.arguments().last().is_none_or(|body| body.under(Op::Exp).is_none()));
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

    /// Changes the body of a quantified fact at a new variable, and quantifies again.
    pub fn for_each_value<E>(
        &mut self,
        quantified: &Fact,
        change: impl FnOnce(&mut Prover, &Fact) -> Result<Fact, E>,
    ) -> Result<Fact, Option<E>> {
        let (x, _) = quantified.statement().open_fresh().ok_or(None)?;
        let (scope, distribution) = (self.new_scope(Some(&x)), quantified.statement().operands().first());
        let changed = self.within(scope, |inner| {
            distribution.inspect(|distribution| inner.draw(&x, distribution));
            inner.learn(quantified, true);
            let instance = inner.instance(quantified, &Term::from(&x)).ok_or(None)?;
            change(inner, &instance).map_err(Some)
        })?;
        if distribution.is_some() { self.close_draw(scope, &x, &changed) } else { changed.generalize(&x) }
            .map_err(|_| None)
    }

    /// Runs a task with a fixed `index` in place of a chosen variable, in all that was added or cited.
    pub fn with_index<T>(&mut self, chosen: &Variable, index: &Variable, task: impl FnOnce(&mut Prover) -> T) -> T {
        let renaming = crate::kernel::Substitution::single(chosen, &index.into());
        let mut renamed = self.gather(|scope| &scope.known.given);
        renamed.retain(|fact| fact.statement().mentions(chosen));
        let renamed: Vec<Fact> = renamed.iter().filter_map(|fact| fact.instantiate(&renaming).ok()).collect();
        self.supposing(&[], |inner| {
            inner.introduce(&index.into());
            renamed.iter().for_each(|fact| inner.add(fact));
            task(inner)
        })
    }
}
