//! Short ways to write terms and statements.

use super::{Binder, Head, Label, Op, Space, Term, Variable};
use crate::number::Rational;

impl From<Rational> for Term {
    fn from(value: Rational) -> Term {
        Term::new(Head::Number(value), Vec::new())
    }
}

impl From<i64> for Term {
    fn from(value: i64) -> Term {
        Rational::from(value).into()
    }
}

impl From<&Variable> for Term {
    fn from(variable: &Variable) -> Term {
        Term::call(variable, Vec::new())
    }
}

impl From<&Term> for Term {
    fn from(term: &Term) -> Term {
        term.clone()
    }
}

macro_rules! operator {
    ($trait:ident, $method:ident, $op:expr) => {
        impl<T: Into<Term>> std::ops::$trait<T> for Term {
            type Output = Term;
            fn $method(self, other: T) -> Term {
                Term::op($op, vec![self, other.into()])
            }
        }
        impl<T: Into<Term>> std::ops::$trait<T> for &Term {
            type Output = Term;
            fn $method(self, other: T) -> Term {
                self.with($op, other)
            }
        }
    };
}

operator!(Add, add, Op::Add);
operator!(Sub, sub, Op::Subtract);
operator!(Mul, mul, Op::Multiply);
operator!(Div, div, Op::Divide);

impl std::ops::Neg for &Term {
    type Output = Term;
    fn neg(self) -> Term {
        self.apply(Op::Negate)
    }
}

impl Term {
    pub fn op(op: Op, arguments: Vec<Term>) -> Term {
        Term::new(Head::Op(op), arguments)
    }

    pub fn call(function: &Variable, arguments: Vec<Term>) -> Term {
        Term::new(Head::Variable(function.clone()), arguments)
    }

    pub fn point(space: &Space, index: usize) -> Term {
        Term::new(Head::Point(space.clone(), index), Vec::new())
    }

    pub fn points(space: &Space) -> Vec<Term> {
        (0..space.points().len()).map(|index| Term::point(space, index)).collect()
    }

    pub fn apply(&self, op: Op) -> Term {
        Term::op(op, vec![self.clone()])
    }

    pub fn with(&self, op: Op, other: impl Into<Term>) -> Term {
        Term::op(op, vec![self.clone(), other.into()])
    }

    /// `Add`, `Multiply`, `And` or `Or` of the parts; a single part stands for itself.
    pub fn join(op: Op, parts: impl IntoIterator<Item = Term>) -> Term {
        match <[Term; 1]>::try_from(parts.into_iter().collect::<Vec<_>>()) {
            Ok([only]) => only,
            Err(parts) => Term::op(op, parts),
        }
    }

    pub fn pow(&self, exponent: impl Into<Term>) -> Term {
        self.with(Op::Power, exponent)
    }

    pub fn exp(&self) -> Term {
        self.apply(Op::Exp)
    }

    pub fn log(&self) -> Term {
        self.apply(Op::Log)
    }

    pub fn abs(&self) -> Term {
        self.apply(Op::Abs)
    }

    pub fn at_most(&self, other: impl Into<Term>) -> Term {
        self.with(Op::AtMost, other)
    }

    pub fn at_least(&self, other: impl Into<Term>) -> Term {
        other.into().at_most(self)
    }

    pub fn below(&self, other: impl Into<Term>) -> Term {
        self.with(Op::Less, other)
    }

    pub fn above(&self, other: impl Into<Term>) -> Term {
        other.into().below(self)
    }

    pub fn equals(&self, other: impl Into<Term>) -> Term {
        self.with(Op::Equal, other)
    }

    /// Both numbers are defined, and they differ.
    pub fn differs(&self, other: impl Into<Term>) -> Term {
        let other = other.into();
        self.above(&other).or(self.below(&other))
    }

    pub fn defined(&self) -> Term {
        self.equals(self)
    }

    pub fn integer(&self) -> Term {
        self.apply(Op::Integer)
    }

    /// An integer from `first` to `last`.
    pub fn among(&self, first: &Term, last: &Term) -> Term {
        Term::op(Op::And, vec![self.integer(), self.at_least(first), self.at_most(last)])
    }

    pub fn and(&self, other: Term) -> Term {
        self.with(Op::And, other)
    }

    pub fn or(&self, other: Term) -> Term {
        self.with(Op::Or, other)
    }

    pub fn implies(&self, other: Term) -> Term {
        self.with(Op::Implies, other)
    }

    pub fn truth() -> Term {
        Term::op(Op::And, Vec::new())
    }

    pub fn falsehood() -> Term {
        Term::op(Op::Or, Vec::new())
    }

    pub fn negation(&self) -> Term {
        self.implies(Term::falsehood())
    }

    /// Binds `variable` in `body`. The `outer` arguments stay outside its scope.
    pub fn bind(binder: Binder, variable: &Variable, mut outer: Vec<Term>, body: &Term) -> Term {
        outer.push(body.close(variable));
        Term::new(Head::Binder(binder, variable.sort().clone(), Label(variable.name().into())), outer)
    }

    pub fn forall(&self, variable: &Variable) -> Term {
        Term::bind(Binder::Forall, variable, Vec::new(), self)
    }

    pub fn almost(&self, variable: &Variable, distribution: &Term) -> Term {
        Term::bind(Binder::Almost, variable, vec![distribution.clone()], self)
    }

    pub fn expectation(&self, variable: &Variable, distribution: &Term) -> Term {
        Term::bind(Binder::Expectation, variable, vec![distribution.clone()], self)
    }

    pub fn sum(&self, index: &Variable, first: &Term, last: &Term) -> Term {
        Term::bind(Binder::Sum, index, vec![first.clone(), last.clone()], self)
    }

    /// With no first index, the sum is over all points of the variable's space.
    pub fn series(&self, index: &Variable, first: Option<&Term>) -> Term {
        Term::bind(Binder::Series, index, first.into_iter().cloned().collect(), self)
    }

    /// The statement that something holds throughout this binder's range: at each index of a sum, series or supremum,
    /// or at almost every draw of an expectation. `statement` is given the variable, and the body there.
    pub fn at_each(&self, statement: impl FnOnce(&Term, &Term) -> Term) -> Option<Term> {
        let (variable, body) = self.open_fresh()?;
        let holds = statement(&Term::from(&variable), &body);
        Some(match self.as_binder()? {
            (Binder::Expectation, [distribution]) => holds.almost(&variable, distribution),
            (Binder::Sum | Binder::Series | Binder::Supremum(_), _) => self
                .index_range(&Term::from(&variable))
                .map_or(holds.clone(), |range| range.implies(holds))
                .forall(&variable),
            _ => return None,
        })
    }

    /// That a value is an index of this sum, series or supremum. One over a whole space asks nothing.
    pub fn index_range(&self, k: &Term) -> Option<Term> {
        if let Some((Binder::Supremum(super::Extent::Reals { lower, upper }), ends)) = self.as_binder() {
            let from = lower.zip(ends.first()).map(|(relation, end)| end.with(relation, k));
            let to = upper.zip(ends.last()).map(|(relation, end)| k.with(relation, end));
            return Some(Term::join(super::Op::And, from.into_iter().chain(to)));
        }
        match self.operands() {
            [first, last] => Some(k.among(first, last)),
            [first] => Some(k.integer().and(k.at_least(first))),
            _ => None,
        }
    }

    pub fn derivative(&self, variable: &Variable, place: &Term) -> Term {
        Term::bind(Binder::Derivative, variable, vec![place.clone()], self)
    }
}
