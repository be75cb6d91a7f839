//! The rules that make and change events. Probability enters here, and in Ville's inequality.

use crate::kernel::event::{check_free, in_order, spans};
use crate::kernel::fact::Support;
use crate::kernel::{Axiom, Binder, Event, EventOrigin, Fact, Op, Refusal, Sort, Substitution, Term, Variable};

/// What a union runs over.
#[derive(Clone, Debug)]
pub enum Indices {
    /// From a first integer, to a last one if there is one.
    Integers(Term, Option<Term>),
    /// All the points of a space.
    Points,
}

impl Fact {
    /// The conclusion under the conditions, on the event that they imply it.
    pub(in crate::kernel::rules) fn on_event(
        samples: &[&Variable],
        conditions: Vec<Term>,
        conclusion: Term,
        cost: &Term,
        rule: &str,
    ) -> Result<Fact, Refusal> {
        let scope: Vec<Term> = samples.iter().map(|sample| Term::from(*sample)).collect();
        in_order(&spans(&scope)?)?;
        let statement = Term::op(Op::And, conditions.clone()).implies(conclusion.clone());
        let events = vec![Event::new(scope, statement, cost.clone(), EventOrigin::of(rule))?];
        Fact::new(conclusion, Support { hypotheses: conditions, events, axioms: Vec::new() })
    }

    /// Markov's inequality.
    ///
    /// From `S ~ D`, `E[s ~ D](X) <= c`, `X >= 0` for almost every `s`, `c > 0` and `d > 0`: `X(S) <= c / d`,
    /// except with chance `d`. The sign of `X` is for a fresh sample; what was seen of the drawn one says nothing.
    /// The same is true with `<`, which is stated where `X` has an indicator in it and so may well equal `c / d`.
    ///
    /// With several samples, the expectation is over each in turn, and a later one's law may mention an earlier one.
    pub fn markov(samples: &[&Variable], moment: &Term, c: &Term, d: &Term, rule: &str) -> Result<Fact, Refusal> {
        let (mut x, mut drawn, mut fresh) = (moment.clone(), Vec::new(), Vec::new());
        for sample in samples {
            [moment, c, d].iter().try_for_each(|term| check_free(sample, term))?;
            let (Some((Binder::Expectation, [draws])), Some((s, inner))) = (x.as_binder(), x.open_fresh()) else {
                return Err(Refusal::Shape);
            };
            drawn.push(Term::from(*sample).with(Op::Drawn, draws));
            fresh.push((s, draws.clone()));
            x = inner;
        }
        let sign = fresh.iter().rev().fold(x.at_least(0), |inner, (s, draws)| inner.almost(s, draws));
        let pairs: Vec<_> = fresh.iter().zip(samples).map(|((s, _), sample)| (s.into(), (*sample).into())).collect();
        let mut conditions = vec![moment.at_most(c), sign, c.above(0), d.above(0)];
        conditions.extend(drawn.iter().map(|drawn| drawn.replace(&pairs)));
        let mut relation = Op::AtMost;
        x.visit(&mut |part| {
            relation = if part.as_op().is_some_and(|(op, _)| op.indicated().is_some()) { Op::Less } else { relation };
            part.as_binder().is_none()
        });
        Fact::on_event(samples, conditions, x.replace(&pairs).with(relation, c / d), d, rule)
    }

    /// From `S ~ D` and `A` for almost every `s ~ D`: `A(S)`, on an event that costs nothing.
    /// Being an event stops a later choice from being put into `A`.
    pub fn drawn(sample: &Variable, almost: &Term) -> Result<Fact, Refusal> {
        let Some((Binder::Almost, [draws])) = almost.as_binder() else { return Err(Refusal::Shape) };
        check_free(sample, almost)?;
        let conditions = vec![almost.clone(), Term::from(sample).with(Op::Drawn, draws)];
        Fact::on_event(&[sample], conditions, almost.open(&sample.into()), &0.into(), "almost surely")
    }

    /// From `t(S) <= 0` on events over `S` alone: `E[s ~ D](t(s))` is at most their cost, surely, if it is defined and
    /// `t <= 1` for almost every `s`.
    ///
    /// No hypothesis but `S ~ D`, and nothing else in `t`, may depend on `S`.
    pub fn chance(&self, sample: &Variable, draws: &Term) -> Result<Fact, Refusal> {
        let Some([t, zero]) = self.statement().under(Op::AtMost) else { return Err(Refusal::Shape) };
        let mut scopes = self.events().iter().flat_map(Event::scope);
        let is_over_sample = scopes.all(|part| part.whole_sample() == Some(sample));
        Refusal::Shape.unless(*zero == 0.into() && sample.is_drawn() && is_over_sample)?;
        let (s, cost) = (Variable::new(sample.name(), sample.sort().clone()), Event::total_cost(self.events()));
        let t = t.at(sample, &Term::from(&s));
        let mean = t.expectation(&s, draws);
        let mut hypotheses = self.hypotheses().to_vec();
        hypotheses.retain(|hypothesis| *hypothesis != Term::from(sample).with(Op::Drawn, draws));
        hypotheses.extend([mean.defined(), t.at_most(1).almost(&s, draws), cost.defined()]);
        hypotheses.iter().try_for_each(|hypothesis| check_free(sample, hypothesis))?;
        Fact::new(mean.at_most(cost), Support { hypotheses, events: Vec::new(), axioms: self.support().axioms })
    }

    /// What holds of a drawn sample on no event, and from no hypothesis that mentions it, holds of any sample.
    /// How it was drawn may be a hypothesis, which without an event tells only its size.
    pub fn at_any_sample(&self, sample: &Variable, other: &Variable) -> Result<Fact, Refusal> {
        Refusal::Shape.unless(self.events().is_empty() && sample.is_drawn() && other.sort() == sample.sort())?;
        Refusal::Shape.unless(!self.statement().speaks_of_drawing())?;
        let mut support = self.support();
        for hypothesis in self.hypotheses().iter().filter(|hypothesis| hypothesis.mentions(sample)) {
            let is_plain = |(drawn, law): &(&Term, &Term)| drawn.as_variable() == Some(sample) && !law.mentions(sample);
            // An axiom may say more of a sample from how it was drawn.
            Refusal::NotFree.unless(hypothesis.as_drawing().filter(is_plain).is_some() && support.axioms.is_empty())?;
            support.hypotheses.push(Term::from(other).apply(Op::Size).equals(Term::from(sample).apply(Op::Size)));
        }
        Fact::new(self.statement().at(sample, &other.into()), support)
    }

    /// The union bound. From a fact about a fixed `i`: the fact at any `j` of a sample-free range.
    ///
    /// Each event that mentions `i` becomes the event that it holds for every `i` in the range, at the sum of
    /// its costs, each taken as at least 0. A space may be uncountable, so there the points at which an event
    /// costs nothing are left out, and `j` must not be one of them.
    pub fn union(&self, i: &Variable, indices: &Indices, j: &Term) -> Result<Fact, Refusal> {
        let total = |cost: &Term| match indices {
            Indices::Integers(first, Some(last)) => cost.sum(i, first, last),
            Indices::Integers(first, None) => cost.series(i, Some(first)),
            Indices::Points => cost.series(i, None),
        };
        let frame = total(&0.into());
        Refusal::Shape.unless(*frame.sort() == Sort::Number && i.parameters().is_empty())?;
        for variable in frame.variables().into_iter().chain([i.clone()]) {
            if let Some(sample) = variable.samples().pop() {
                return Err(Refusal::DependsOnSample { variable, sample });
            }
        }
        Refusal::NotFree.unless(!frame.mentions(i))?;
        let mut support = self.support();
        for event in support.events.iter_mut().filter(|event| event.mentions(i)) {
            event.check_varies_alone(i)?;
            // The runs of different indices may be anywhere in their sample.
            let widened =
                |part: &Term| part.whole_sample().filter(|_| part.mentions(i)).map_or(part.clone(), Term::from);
            let mut scope: Vec<Term> = event.scope().iter().map(widened).collect();
            scope.dedup();
            let range = frame.index_range(&i.into()).unwrap_or_else(|| event.cost().above(0));
            let statement = range.implies(event.statement().clone()).forall(i);
            let mut origin = event.origin().clone();
            origin.indices.push(i.name().to_owned());
            *event = Event::new(scope, statement, total(&event.cost().with(Op::Max, 0)), origin)?;
            support.hypotheses.push(range);
        }
        Fact::new(self.statement().clone(), support)?.instantiate(&Substitution::single(i, j))
    }

    /// From `T <= b(t)` (or `<`) for a fixed `t`, on events over one sample: the same for all `t` at once, at no more cost.
    ///
    /// `T` and the costs must not mention `t`, and `b` and the hypotheses on `t` must be free of the sample.
    /// The ways to fail are then nested: each is that `T` is above some number.
    pub fn nested(&self, t: &Variable) -> Result<Fact, Refusal> {
        let Some((Op::AtMost | Op::Less, [statistic, bound])) = self.statement().as_op() else {
            return Err(Refusal::Shape);
        };
        Refusal::NotFree.unless(!statistic.mentions(t))?;
        self.for_all_keys(t, Some(bound), |_| None)
    }

    /// As `nested`, for any statement `A(t)`. The new hypothesis is that, as the sample fell, `A` passes from each `t`
    /// to each greater one, or with `is_rising` false to each smaller one.
    pub fn nested_family(&self, t: &Variable, is_rising: bool) -> Result<Fact, Refusal> {
        let (key, other) = (Term::from(t), Variable::new(&format!("{}'", t.name()), Sort::Number));
        let at_other = |statement: &Term| statement.at(t, &Term::from(&other));
        let order = if is_rising { key.below(&other) } else { key.above(&other) };
        let passes = self.statement().implies(at_other(self.statement()));
        let onward = |range: &Term| at_other(range).and(order).implies(passes).forall(&other);
        self.for_all_keys(t, None, |range| Some(range.implies(onward(range)).forall(t)))
    }

    fn for_all_keys(
        &self,
        t: &Variable,
        bound: Option<&Term>,
        is_nested: impl FnOnce(&Term) -> Option<Term>,
    ) -> Result<Fact, Refusal> {
        let (first, cost) = (self.events().first().ok_or(Refusal::Shape)?, Event::total_cost(self.events()));
        let has_one_scope = self.events().iter().all(|event| event.scope() == first.scope());
        Refusal::Shape.unless(has_one_scope && t.parameters().is_empty())?;
        Refusal::NotFree.unless(!t.is_drawn() && first.scope().iter().chain([&cost]).all(|term| !term.mentions(t)))?;
        self.events().iter().try_for_each(|event| event.check_varies_alone(t))?;
        let (guards, mut hypotheses): (Vec<_>, Vec<_>) =
            self.hypotheses().iter().cloned().partition(|hypothesis| hypothesis.mentions(t));
        for span in spans(first.scope())? {
            guards.iter().chain(bound).chain([&t.into()]).try_for_each(|term| check_free(&span.sample, term))?;
        }
        let range = Term::op(Op::And, guards);
        hypotheses.extend(is_nested(&range));
        let conclusion = range.implies(self.statement().clone()).forall(t);
        let statement = Term::op(Op::And, hypotheses.clone()).implies(conclusion.clone());
        let origin = self.events().iter().rfind(|event| *event.cost() != 0.into()).unwrap_or(first).origin();
        let events = vec![Event::new(first.scope().to_vec(), statement, cost, origin.clone())?];
        Fact::new(conclusion, Support { hypotheses, events, axioms: self.support().axioms })
    }

    /// The same fact, with a change to the origin of each event.
    pub fn credited(&self, change: impl Fn(&mut EventOrigin)) -> Result<Fact, Refusal> {
        let mut support = self.support();
        support.events.iter_mut().for_each(|event| change(event.origin_mut()));
        Fact::new(self.statement().clone(), support)
    }

    /// The conclusion of an axiom under its hypotheses, marked with the axiom.
    ///
    /// With a probability `p`, the block must have one sample. The conclusion then rests on the event that for all
    /// values chosen after the sample, the hypotheses imply it, at cost `1 - p`.
    pub fn axiom(axiom: Axiom, hypotheses: &[Term], conclusion: &Term, p: Option<&Term>) -> Result<Fact, Refusal> {
        let mut events = Vec::new();
        let claim = Term::op(Op::And, hypotheses.to_vec()).implies(conclusion.clone());
        let asserted = claim.and(p.map_or_else(Term::truth, |p| p.at_most(1)));
        Refusal::TooLarge.unless(!asserted.is_oversized())?;
        if let Some(p) = p {
            let (samples, others): (Vec<_>, Vec<_>) = claim.variables().into_iter().partition(Variable::is_drawn);
            let [sample] = samples.as_slice() else { return Err(Refusal::Shape) };
            let chosen = others.iter().rev().filter(|variable| variable.sees_all_of(sample));
            let statement = chosen.fold(claim, |statement, variable| statement.forall(variable));
            events.push(Event::new(vec![sample.into()], statement, Term::from(1) - p, EventOrigin::of(&axiom.name))?);
        }
        Fact::new(
            conclusion.clone(),
            Support { hypotheses: hypotheses.to_vec(), events, axioms: vec![(axiom, asserted)] },
        )
    }
}
