//! Samples, their parts and their laws, and the values that see only some draws.

use std::rc::Rc;

use surebound::kernel::{Op, Term, Variable};

use super::Missing::{Undefined, Unsure};
use super::term::integers;
use super::{Evaluator, Outcome, Value, all, require};

/// A model follows a stream for so many draws.
const HORIZON: i64 = 3;
const MAX_DRAWS: i64 = 4;

impl Value {
    /// The distribution of a sample with these laws.
    fn of_draws(factors: Vec<Value>) -> Outcome<Value> {
        let same =
            factors.iter().map(|factor| if *factor == factors[0] { Some(true) } else { factor.equals(&factors[0]) });
        Ok(match same.collect::<Option<Vec<_>>>().ok_or(Unsure)?.contains(&false) {
            true => Value::Unequal(factors.into()),
            false => Value::Draws(Rc::new(factors[0].clone()), factors.len() as i64),
        })
    }

    /// The law of each draw, for the distribution of a sample that is short enough to list.
    pub fn laws_of_draws(&self) -> Option<Vec<Value>> {
        match self {
            Value::Draws(population, n @ ..=MAX_DRAWS) => Some(vec![Value::clone(population); *n as usize]),
            Value::Unequal(factors) => Some(factors.to_vec()),
            Value::Endless(start) => start.laws_of_draws(),
            _ => None,
        }
    }

    /// The sample that has these draws, under this distribution.
    pub fn outcome(&self, draws: Vec<Value>) -> Value {
        let start = Value::Tuple(draws.into());
        if let Value::Endless(_) = self { Value::Endless(Rc::new(start)) } else { start }
    }

    pub fn draws(&self) -> &[Value] {
        if let Value::Endless(start) = self { start.parts() } else { self.parts() }
    }

    /// Counting from 0.
    fn position(&self, index: &Value) -> Outcome<usize> {
        let position = usize::try_from(index.number().integer()? - 1).map_err(|_| Undefined)?;
        let beyond = if let Value::Endless(_) = self { Unsure } else { Undefined };
        (position < self.draws().len()).then_some(position).ok_or(beyond)
    }
}

pub(super) fn part(op: Op, operands: &[Value]) -> Outcome<Value> {
    let (sample, mut draws) = (&operands[0], operands[0].draws().to_vec());
    match (op, &operands[1..]) {
        (Op::Size, []) => {
            return Ok(Value::Number(if let Value::Endless(_) = sample { 0 } else { draws.len() as i64 }.into()));
        }
        (Op::Draw, [index]) => return Ok(draws[sample.position(index)?].clone()),
        (Op::Run, [first, last]) => {
            let ends = all([first, last].map(|end| sample.position(end)))?;
            require(Some(ends[0] <= ends[1]))?;
            return Ok(Value::Tuple(draws[ends[0]..=ends[1]].into()));
        }
        (Op::Replace, [index, point]) => draws[sample.position(index)?] = point.clone(),
        (Op::Splice, [count, late]) => {
            require(Some(part(Op::Size, &operands[..1]) == part(Op::Size, &operands[2..])))?;
            let kept = if count.number().integer()? == 0 { 0 } else { sample.position(count)? + 1 };
            draws[kept..].clone_from_slice(&late.draws()[kept..]);
        }
        _ => panic!("{op:?} is no part of a sample"),
    }
    Ok(sample.outcome(draws))
}

impl Evaluator<'_> {
    pub(super) fn independent_draws(&mut self, count: Option<&Value>, factor: &Term) -> Outcome<Value> {
        let length = count.map_or(Ok(HORIZON), |count| count.number().integer())?;
        require(Some(length >= 1))?;
        (length <= MAX_DRAWS).then_some(()).ok_or(Unsure)?;
        let law = Value::of_draws(all(integers(1, length).map(|i| self.binding(i, |inner| inner.value(factor))))?)?;
        Ok(if count.is_some() { law } else { Value::Endless(Rc::new(law)) })
    }

    /// The distribution of a drawn sample whose draws are independent, or of a run of one.
    pub(super) fn actual_law(&mut self, sample: &Term) -> Outcome<Value> {
        let Some([whole, first, last]) = sample.under(Op::Run) else {
            let independent = sample.as_variable().filter(|sample| !self.model.adapted.contains_key(sample));
            return independent.and_then(|sample| self.model.laws.get(sample)).cloned().ok_or(Unsure);
        };
        let law = self.actual_law(whole)?;
        let operands = [law.outcome(law.laws_of_draws().ok_or(Unsure)?), self.value(first)?, self.value(last)?];
        Value::of_draws(part(Op::Run, &operands)?.parts().to_vec())
    }

    /// The draws that a variable is declared to see at these arguments, of the samples that it sees in part.
    pub(super) fn seen_by(&mut self, variable: &Variable, arguments: &[Value]) -> Outcome<Vec<Value>> {
        let runs = variable.runs_at(&variable.indices().iter().map(Term::from).collect::<Vec<_>>());
        if runs.is_empty() {
            return Ok(Vec::new());
        }
        let mut model = self.model.clone();
        variable.indices().iter().zip(arguments).for_each(|(index, value)| model.set(index, value.clone()));
        let mut seen = Vec::new();
        for run in &runs {
            let operands = Evaluator::new(&model).values(run.arguments())?;
            let [first, last] = [&operands[1], &operands[operands.len() - 1]].map(Value::number);
            for (index, draw) in integers(1, MAX_DRAWS + 1).zip(operands[0].draws()) {
                let is_seen = first.at_most(index.number()).zip(index.number().at_most(last)).ok_or(Unsure)?;
                seen.extend((is_seen == (true, true)).then(|| draw.clone()));
            }
        }
        Ok(seen)
    }
}
