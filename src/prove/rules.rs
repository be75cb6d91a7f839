//! The rules as users spell them. Each finds its premise however it is arranged, and works under `forall`.

use super::average::Under;
use super::glue::{Sides, conjuncts, refs};
use super::opening::guarded;
use super::{Prover, THOROUGH};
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
        sample: Variable,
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

pub type Outcome = Result<Vec<Fact>, Failure>;

/// All the results, or if there is none, the most telling failure.
pub fn merge(outcomes: impl IntoIterator<Item = Outcome>) -> Outcome {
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
            (Rule::Markov { sample, cost, origin }, _) => {
                self.with_moment(premise, false, |prover, bound| prover.markov(bound, sample, cost, origin))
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

    pub(super) fn pointwise_premises(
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
