//! The rules that make and change events. This is the one place where probability enters.

use crate::kernel::event::check_free;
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

/// The conclusion at the drawn sample, under the conditions, on the event that they imply it.
/// The conditions speak of a fresh sample `s`, and nothing given may depend on the drawn one.
fn at_drawn_sample(
    (sample, s, draws): (&Variable, &Variable, &Term),
    mut conditions: Vec<Term>,
    conclusion: &Term,
    cost: &Term,
    rule: &str,
) -> Result<Fact, Refusal> {
    conditions.iter().chain([conclusion]).try_for_each(|term| check_free(sample, term))?;
    Refusal::NotFree.unless(!conditions.iter().any(|condition| condition.mentions(s)))?;
    conditions.push(Term::from(sample).with(Op::Drawn, draws));
    let conclusion = conclusion.at(s, &sample.into());
    let statement = Term::op(Op::And, conditions.clone()).implies(conclusion.clone());
    let events = vec![Event::new(sample, statement, cost.clone(), EventOrigin::of(rule))?];
    Fact::new(conclusion, Support { hypotheses: conditions, events, axioms: Vec::new() })
}

impl Fact {
    /// Markov's inequality.
    ///
    /// From `S ~ D`, `E[s ~ D](X) <= c`, `X >= 0` for almost every `s`, `c > 0` and `d > 0`: `X(S) <= c / d`,
    /// except with chance `d`. The sign of `X` is for a fresh sample; what was seen of the drawn one says nothing.
    /// The same is true with `<`, which is stated where `X` has an indicator in it and so may well equal `c / d`.
    pub fn markov(sample: &Variable, moment: &Term, c: &Term, d: &Term, rule: &str) -> Result<Fact, Refusal> {
        let (Some((Binder::Expectation, [draws])), Some((s, x))) = (moment.as_binder(), moment.open_fresh()) else {
            return Err(Refusal::Shape);
        };
        let conditions = vec![moment.at_most(c), x.at_least(0).almost(&s, draws), c.above(0), d.above(0)];
        let mut relation = Op::AtMost;
        x.visit(&mut |part| {
            relation = if part.as_op().is_some_and(|(op, _)| op.indicated().is_some()) { Op::Less } else { relation };
            part.as_binder().is_none()
        });
        at_drawn_sample((sample, &s, draws), conditions, &x.with(relation, c / d), d, rule)
    }

    /// From `S ~ D` and `A` for almost every `s ~ D`: `A(S)`, on an event that costs nothing.
    /// Being an event stops a later choice from being put into `A`.
    pub fn drawn(sample: &Variable, almost: &Term) -> Result<Fact, Refusal> {
        let (Some((Binder::Almost, [draws])), Some((s, body))) = (almost.as_binder(), almost.open_fresh()) else {
            return Err(Refusal::Shape);
        };
        at_drawn_sample((sample, &s, draws), vec![almost.clone()], &body, &0.into(), "almost surely")
    }

    /// From `t(S) <= 0` on events over `S` alone: `E[s ~ D](t(s))` is at most their cost, surely, if it is defined and
    /// `t <= 1` for almost every `s`.
    ///
    /// No hypothesis but `S ~ D`, and nothing else in `t`, may depend on `S`.
    pub fn chance(&self, sample: &Variable, draws: &Term) -> Result<Fact, Refusal> {
        let Some([t, zero]) = self.statement().under(Op::AtMost) else { return Err(Refusal::Shape) };
        Refusal::Shape.unless(
            *zero == 0.into() && sample.is_drawn() && self.events().iter().all(|event| event.sample() == sample),
        )?;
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
    pub fn at_any_sample(&self, sample: &Variable, other: &Variable) -> Result<Fact, Refusal> {
        Refusal::Shape.unless(self.events().is_empty() && sample.is_drawn() && other.sort() == sample.sort())?;
        Refusal::NotFree.unless(!self.hypotheses().iter().any(|hypothesis| hypothesis.mentions(sample)))?;
        Fact::derive(self.statement().at(sample, &other.into()), &[self])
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
            let range = frame.index_range(&i.into()).unwrap_or_else(|| event.cost().above(0));
            let statement = range.implies(event.statement().clone()).forall(i);
            let mut origin = event.origin().clone();
            origin.indices.push(i.name().to_owned());
            *event = Event::new(event.sample(), statement, total(&event.cost().with(Op::Max, 0)), origin)?;
            support.hypotheses.push(range);
        }
        Fact::new(self.statement().clone(), support)?.instantiate(&Substitution::single(i, j))
    }

    /// From `T <= b(t)` for a fixed `t`, on events over one sample: the same for all `t` at once, at no more cost.
    ///
    /// `T` and the costs must not mention `t`, and `b` and the hypotheses on `t` must be free of the sample.
    /// The ways to fail are then nested: each is that `T` is above some number.
    pub fn nested(&self, t: &Variable) -> Result<Fact, Refusal> {
        let (Some([statistic, bound]), Some(first)) = (self.statement().under(Op::AtMost), self.events().first())
        else {
            return Err(Refusal::Shape);
        };
        let (sample, cost) = (first.sample(), Event::total_cost(self.events()));
        Refusal::Shape
            .unless(self.events().iter().all(|event| event.sample() == sample) && t.parameters().is_empty())?;
        Refusal::NotFree.unless(!statistic.mentions(t) && !cost.mentions(t) && !t.is_drawn())?;
        let (guards, hypotheses): (Vec<_>, Vec<_>) =
            self.hypotheses().iter().cloned().partition(|hypothesis| hypothesis.mentions(t));
        guards.iter().chain([bound, &t.into()]).try_for_each(|term| check_free(sample, term))?;
        let conclusion = Term::op(Op::And, guards).implies(self.statement().clone()).forall(t);
        let statement = Term::op(Op::And, hypotheses.clone()).implies(conclusion.clone());
        let origin = self.events().iter().rfind(|event| *event.cost() != 0.into()).unwrap_or(first).origin();
        let events = vec![Event::new(sample, statement, cost, origin.clone())?];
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
            let chosen = others.iter().rev().filter(|variable| variable.depends_on(sample));
            let statement = chosen.fold(claim, |statement, variable| statement.forall(variable));
            events.push(Event::new(sample, statement, Term::from(1) - p, EventOrigin::of(&axiom.name))?);
        }
        Fact::new(
            conclusion.clone(),
            Support { hypotheses: hypotheses.to_vec(), events, axioms: vec![(axiom, asserted)] },
        )
    }
}
