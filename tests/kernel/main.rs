//! The kernel, through its public interface: each side condition of each rule, and each table against an oracle.

mod arithmetic;
mod array;
mod averages;
mod chance;
mod convexity;
mod cover;
mod density;
mod enclose;
mod evaluation;
mod event;
mod expectation;
mod independence;
mod instantiate;
mod logic;
mod martingale;
mod normal;
mod oracle;
mod parts;
mod plan;
mod product;
mod samples;
mod series;
mod shipped;
mod sorts;
mod special;
mod supremum;
mod tables;
mod terms;
mod totals;

use surebound::kernel::{Certified, Fact, Hypotheses, Op, Plan, Refusal, Sort, Space, Term, Variable};
use surebound::number::Rational;

type Outcome = Result<Fact, Refusal>;

fn declare(name: &str, sort: Sort) -> (Variable, Term) {
    let variable = Variable::new(name, sort);
    let term = Term::from(&variable);
    (variable, term)
}

fn number(name: &str) -> (Variable, Term) {
    declare(name, Sort::Number)
}

fn numbers<const N: usize>() -> [Term; N] {
    std::array::from_fn(|index| number(&format!("x{index}")).1)
}

fn int(value: i64) -> Term {
    value.into()
}

fn ratio(numerator: i64, denominator: i64) -> Rational {
    Rational::ratio(numerator, denominator).unwrap()
}

fn assume(statement: &Term) -> Fact {
    Fact::assume(statement).unwrap()
}

/// A numeric function, applied to the arguments.
fn applied(name: &str, arguments: &[&Term]) -> (Variable, Term) {
    let function = Variable::declare(name, arguments.iter().map(|a| a.sort().clone()).collect(), Sort::Number, &[]);
    let term = Term::call(&function, arguments.iter().copied().cloned().collect());
    (function, term)
}

/// A space with a point `z`, two distributions, `n` draws from the first, and two functions of `z`.
struct Setting {
    space: Space,
    z: Variable,
    p: Term,
    q: Term,
    n: Term,
    draws: Term,
    f: Term,
    g: Term,
}

impl Setting {
    fn new(points: &[&str]) -> Setting {
        let space = Space::new("Z", points.iter().map(|point| point.to_string()).collect());
        let (z, point) = declare("z", Sort::Point(space.clone()));
        let [p, q] = ["P", "Q"].map(|name| declare(name, Sort::Distribution(space.clone())).1);
        let [f, g] = ["f", "g"].map(|name| applied(name, &[&point]).1);
        let n = number("n").1;
        Setting { draws: p.with(Op::Draws, &n), space, z, p, q, n, f, g }
    }
}

/// Sealing and pricing a fact against its own events.
trait OnItsEvents {
    fn budget(&self, p: &Term) -> Term;
    fn sealed(&self, goal: &Term, block: &Hypotheses, price: Option<(&Term, &Fact)>) -> Result<Certified, Refusal>;
}

impl OnItsEvents for Fact {
    fn budget(&self, p: &Term) -> Term {
        Plan::of(self).unwrap().budget(p)
    }

    fn sealed(&self, goal: &Term, block: &Hypotheses, price: Option<(&Term, &Fact)>) -> Result<Certified, Refusal> {
        self.seal(goal, block, &Plan::of(self)?, price)
    }
}

/// The rule gives this statement, under exactly these hypotheses.
#[track_caller]
fn gives(outcome: Outcome, statement: Term, hypotheses: &[Term]) {
    assert_eq!(*needs(outcome, hypotheses).statement(), statement);
}

/// The rule applies, under exactly these hypotheses.
#[track_caller]
fn needs(outcome: Outcome, hypotheses: &[Term]) -> Fact {
    let (fact, mut expected) = (outcome.unwrap(), hypotheses.to_vec());
    expected.sort();
    expected.dedup();
    assert_eq!(fact.hypotheses(), expected);
    fact
}

#[track_caller]
fn refuses<T: std::fmt::Debug>(outcome: Result<T, Refusal>, reason: Refusal) {
    assert_eq!(outcome.unwrap_err(), reason);
}
