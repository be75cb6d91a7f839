//! Among the numbers that satisfy some statements, those that come nearest to breaking a comparison.

use surebound::kernel::{Op, Term, Variable};
use surebound::number::Rational;

use crate::oracle::{Evaluator, Model, Real, Truth, Value};
use crate::random::Random;

/// No number is pushed further than this.
const REACH: f64 = 4_096.0;
const REPAIRS: usize = 300;
const ROUNDS: usize = 8;

pub struct Region {
    statements: Vec<Term>,
    /// Each equation for a variable is used up to remove it, since a search would never meet one.
    solved: Vec<(Variable, Term)>,
}

fn set(model: &Model, variable: &Variable, value: f64) -> Model {
    const SCALE: i64 = 1 << 36;
    let mut moved = model.clone();
    moved.set(variable, Value::Number(Real::ratio((value * SCALE as f64) as i64, SCALE)));
    moved
}

fn number(term: &Term, model: &Model) -> Option<f64> {
    Evaluator::new(model).number(term).ok().map(Real::middle)
}

/// The value of a part without variables, so that one that is slow to work out is worked out once.
pub fn constant(part: &Term) -> Option<Term> {
    let model = Some(Model::new(&[], &mut Random::of(0))).filter(|_| !part.has_variables() && part.stands_alone())?;
    Rational::from_f64(number(part, &model)?).map(Term::from)
}

/// The sides of a comparison that are a bare variable, each with the other side.
fn bare_sides(statement: &Term) -> Vec<(&Variable, &Term)> {
    let Some((Op::AtMost | Op::Less | Op::Equal, [a, b])) = statement.as_op() else { return Vec::new() };
    [(a, b), (b, a)].into_iter().filter_map(|(side, other)| Some((side.as_variable()?, other))).collect()
}

impl Region {
    pub fn new(mut statements: Vec<Term>) -> Region {
        let mut solved = Vec::new();
        let solution = |statement: &Term| {
            let mut sides = bare_sides(statement).into_iter().filter(|_| statement.under(Op::Equal).is_some());
            sides.find(|(variable, other)| !other.mentions(variable)).map(|(x, value)| (x.clone(), value.clone()))
        };
        while let Some((variable, value)) = statements.iter().find_map(solution) {
            statements.iter_mut().for_each(|statement| *statement = statement.at(&variable, &value));
            solved.push((variable, value));
        }
        let is_slow = |part: &Term| matches!(part.as_op(), Some((Op::BinomUpper | Op::BinomLower, _)));
        let fold = |statement: &Term| statement.transform(&mut |part, _| is_slow(part).then(|| constant(part))?);
        Region { statements: statements.iter().map(fold).collect(), solved }
    }

    fn reduce(&self, term: &Term) -> Term {
        self.solved.iter().fold(term.clone(), |term, (variable, value)| term.at(variable, value))
    }

    /// Unknown if the statement has a variable to which the model gives no value.
    pub fn truth(&self, statement: &Term, model: &Model) -> Truth {
        let statement = self.reduce(statement);
        let is_settled = statement.variables().iter().all(|variable| model.has(variable));
        if is_settled { Evaluator::new(model).truth(&statement) } else { Truth::Unknown }
    }

    fn unmet(&self, model: &Model) -> Vec<&Term> {
        let mut evaluator = Evaluator::new(model);
        self.statements.iter().filter(|statement| evaluator.truth(statement) != Truth::True).collect()
    }

    fn member(&self, variables: &[Variable], random: &mut Random) -> Option<Model> {
        let mut model = Model::new(variables, random);
        for _ in 0..REPAIRS {
            let unmet = self.unmet(&model);
            let Some(blamed) = (!unmet.is_empty()).then(|| random.pick(&unmet)) else { return Some(model) };
            let (sides, own) = (bare_sides(blamed), Some(blamed.variables()).filter(|own| !own.is_empty())?);
            let mut moved = model.clone();
            match sides.first().and_then(|(variable, other)| Some((*variable, number(other, &model)?))) {
                Some((variable, end)) if random.one_in(2) => {
                    moved = set(&model, variable, end + random.pick(&[-1e-6, 0.0, 1e-6]))
                }
                _ if random.one_in(2) => moved.redraw(&random.pick(&own), random),
                _ => moved = set(&model, &random.pick(&own), 0.9f64.powi(random.below(60) as i32)),
            }
            if self.unmet(&moved).len() <= unmet.len() {
                model = moved;
            }
        }
        None
    }

    /// Moves one variable to the edge of the region, by bisection.
    fn push(&self, model: &Model, variable: &Variable, mut outside: f64) -> Model {
        let (mut best, mut inside) = (model.clone(), number(&variable.into(), model).unwrap());
        for _ in 0..44 {
            let middle = (inside + outside) / 2.0;
            let moved = set(model, variable, middle);
            if self.unmet(&moved).is_empty() { (best, inside) = (moved, middle) } else { outside = middle }
        }
        best
    }

    /// A member at which `a <= b` has the largest `a - b` that was found, and that excess.
    pub fn furthest_against(&self, comparison: &Term, random: &mut Random) -> Option<(Model, f64)> {
        let (Op::AtMost | Op::Less, [a, b]) = comparison.as_op()? else { return None };
        let excess = self.reduce(&(a - b));
        let variables = Term::op(Op::And, [&self.statements[..], &[excess.defined()]].concat()).variables();
        let mut best = self.member(&variables, random)?;
        for _ in 0..if variables.is_empty() { 0 } else { ROUNDS * variables.len() } {
            // A variable that the comparison does not mention may make room for one that it does.
            let start = self.push(&best, &random.pick(&variables), random.pick(&[-REACH, REACH]));
            for (variable, outside) in excess.variables().iter().flat_map(|own| [(own, -REACH), (own, REACH)]) {
                let moved = self.push(&start, variable, outside);
                if number(&excess, &moved) > number(&excess, &best) {
                    best = moved;
                }
            }
        }
        number(&excess, &best).map(|excess| (best, excess))
    }
}
