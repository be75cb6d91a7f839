//! A term as it is shown: the tree from which both its plain text and its typeset form are made.

use std::collections::HashSet;

use super::decimal::Decimal;

/// Each bracket of the plain text is in the tree. The functions of `brackets` put them there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Formula {
    Number(Decimal),
    /// The name of a datum is its path, as the user wrote it: `run.kl`.
    Name(String),
    /// A term that is kept as the user wrote it.
    Written(String),
    /// Text that is not laid out as mathematics.
    Verbatim(String),
    /// A formula of which only the first `length` characters are shown.
    Cut {
        whole: Box<Formula>,
        length: usize,
    },
    Bracketed(Box<Formula>),
    Negated(Box<Formula>),
    /// Terms or factors, taken from left to right.
    Sum(Box<Formula>, Vec<(Operator, Formula)>),
    Product(Box<Formula>, Vec<(Operator, Formula)>),
    Power(Box<Formula>, Box<Formula>),
    Call(String, Vec<Formula>),
    /// `normal(mean = 0, sd = 1)`
    Law(&'static str, Vec<(&'static str, Formula)>),
    /// `x[1]`
    Part(Box<Formula>, Box<Formula>),
    /// `L[i, j]`
    Cell(Box<Formula>, Vec<Formula>),
    /// `S[a..b]`
    Run(Box<Formula>, Box<Formula>, Box<Formula>),
    Pair(Vec<Formula>),
    Set(Vec<Formula>),
    Masses(Vec<(String, Formula)>),
    Indicator(Box<Formula>),
    /// `E[z ~ P](t)`. The body of `Pr` is a statement.
    Binder(&'static str, Box<Binding>, Box<Formula>),
    /// `a <= b < c`
    Chain(Box<Formula>, Vec<(Relation, Formula)>),
    In(Box<Formula>, Box<Range>),
    Not(Box<Formula>),
    And(Vec<Formula>),
    Or(Vec<Formula>),
    Implies(Box<Formula>, Box<Formula>),
    Forall {
        bindings: Vec<Binding>,
        guard: Option<Box<Formula>>,
        body: Box<Formula>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Plus,
    Minus,
    Times,
    Divide,
    /// The bar of a rational number, which has no space around it: `2/3`.
    Ratio,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    Less,
    AtMost,
    Equal,
    NotEqual,
    AtLeast,
    Greater,
    /// `~`
    Drawn,
}

/// A variable, and what it runs over.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Binding {
    Bare(String),
    /// `z ~ P` or `x > 0`
    Related(String, Relation, Formula),
    In(String, Range),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Range {
    Integers(Formula, Option<Formula>),
    /// An infinite end is `None`.
    Reals(Option<End>, Option<End>),
    /// A space, a sample or a set.
    Of(Formula),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct End {
    pub value: Formula,
    pub is_closed: bool,
}

impl Formula {
    pub fn name(name: impl Into<String>) -> Formula {
        Formula::Name(name.into())
    }

    pub fn related(self, relation: Relation, right: Formula) -> Formula {
        Formula::Chain(Box::new(self), vec![(relation, right)])
    }

    /// `self = b = c`, or `self` alone.
    pub fn equal_to(self, others: impl IntoIterator<Item = Formula>) -> Formula {
        let links: Vec<_> = others.into_iter().map(|other| (Relation::Equal, other)).collect();
        if links.is_empty() { self } else { Formula::Chain(Box::new(self), links) }
    }

    /// `H = {h1, h2}`
    pub fn listed_space(name: &str, points: impl IntoIterator<Item = impl Into<String>>) -> Formula {
        Formula::name(name).equal_to([Formula::Set(points.into_iter().map(Formula::name).collect())])
    }

    /// Adds the names of the values and functions that a reader meets in it.
    pub fn collect_names(&self, names: &mut HashSet<String>) {
        if let Formula::Name(name) | Formula::Call(name, _) = self {
            names.insert(name.clone());
        }
        self.parts().into_iter().for_each(|part| part.collect_names(names));
    }

    fn parts(&self) -> Vec<&Formula> {
        use Formula::*;
        match self {
            Number(_) | Name(_) | Written(_) | Verbatim(_) => Vec::new(),
            Cut { whole: inner, .. } | Bracketed(inner) | Negated(inner) | Indicator(inner) | Not(inner) => vec![inner],
            Power(a, b) | Part(a, b) | Implies(a, b) => vec![a, b],
            Cell(whole, indices) => [&**whole].into_iter().chain(indices).collect(),
            Run(whole, first, last) => vec![whole, first, last],
            Call(_, parts) | Pair(parts) | Set(parts) | And(parts) | Or(parts) => parts.iter().collect(),
            Sum(first, rest) | Product(first, rest) => [&**first].into_iter().chain(values(rest)).collect(),
            Chain(first, rest) => [&**first].into_iter().chain(values(rest)).collect(),
            Law(_, parameters) => values(parameters).collect(),
            Masses(masses) => values(masses).collect(),
            Binder(_, binding, body) => [binding.parts(), vec![body]].concat(),
            In(member, range) => [vec![&**member], range.parts()].concat(),
            Forall { bindings, guard, body } => {
                bindings.iter().flat_map(Binding::parts).chain(guard.as_deref()).chain([&**body]).collect()
            }
        }
    }
}

fn values<Key>(pairs: &[(Key, Formula)]) -> impl Iterator<Item = &Formula> {
    pairs.iter().map(|(_, value)| value)
}

impl Binding {
    fn parts(&self) -> Vec<&Formula> {
        match self {
            Binding::Bare(_) => Vec::new(),
            Binding::Related(_, _, value) => vec![value],
            Binding::In(_, range) => range.parts(),
        }
    }
}

impl Range {
    fn parts(&self) -> Vec<&Formula> {
        match self {
            Range::Integers(first, last) => [first].into_iter().chain(last).collect(),
            Range::Reals(low, high) => low.iter().chain(high).map(|end| &end.value).collect(),
            Range::Of(set) => vec![set],
        }
    }
}

impl Relation {
    /// The relation with its sides swapped.
    pub(super) fn reversed(self) -> Relation {
        match self {
            Relation::Less => Relation::Greater,
            Relation::AtMost => Relation::AtLeast,
            Relation::AtLeast => Relation::AtMost,
            Relation::Greater => Relation::Less,
            Relation::Equal | Relation::NotEqual | Relation::Drawn => self,
        }
    }
}
