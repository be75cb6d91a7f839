//! Relations and connectives.

use super::brackets::Level;
use super::formula::{Formula, Range, Relation};
use super::writer::{Writer, ill_formed};
use crate::kernel::{Binder, Op, Sort, Term};

/// `left <= right`, `left < right` or `left = right`.
#[derive(Clone, Copy)]
pub(super) struct Comparison<'t> {
    pub left: &'t Term,
    pub op: Op,
    pub right: &'t Term,
}

impl<'t> Comparison<'t> {
    pub fn of(statement: &'t Term) -> Option<Comparison<'t>> {
        match statement.as_op()? {
            (op @ (Op::AtMost | Op::Less | Op::Equal), [left, right]) => Some(Comparison { left, op, right }),
            _ => None,
        }
    }

    pub fn sign(self) -> Relation {
        Relation::of(self.op)
    }
}

impl Relation {
    /// The sign of `Op::AtMost`, `Op::Less` or `Op::Equal`.
    pub fn of(comparison: Op) -> Relation {
        match comparison {
            Op::AtMost => Relation::AtMost,
            Op::Less => Relation::Less,
            _ => Relation::Equal,
        }
    }
}

impl Writer<'_> {
    pub fn statement(&mut self, statement: &Term) -> Formula {
        if let Some(term) = finite(statement) {
            return self.call("finite", std::slice::from_ref(term));
        }
        if let Some(term) = infinite(statement) {
            return self.call("infinite", std::slice::from_ref(term));
        }
        if let Some(comparison) = Comparison::of(statement) {
            let Comparison { left, op, right } = comparison;
            let is_reversed = op != Op::Equal && left.as_number().is_some() && right.as_number().is_none();
            return match is_reversed {
                true => self.relation(right, comparison.sign().reversed(), left),
                false => self.relation(left, comparison.sign(), right),
            };
        }
        match statement.as_op() {
            Some((Op::Integer, term)) => self.call("integer", term),
            Some((Op::Drawn | Op::Adapted, [sample, distribution])) => {
                self.relation(sample, Relation::Drawn, distribution)
            }
            Some((Op::Implies, [denied, absurd])) if *absurd == Term::falsehood() => {
                Formula::Not(Box::new(self.write(denied).at(Level::Atom)))
            }
            Some((Op::Implies, [condition, consequence])) => {
                let condition = self.write(condition).at(Level::Disjunction);
                Formula::Implies(Box::new(condition), Box::new(self.write(consequence)))
            }
            Some((Op::Or, _)) => self.disjunction(&operands(Op::Or, statement)),
            Some((Op::And, _)) => self.conjunction(&operands(Op::And, statement)),
            _ => ill_formed(),
        }
    }

    fn relation(&mut self, left: &Term, sign: Relation, right: &Term) -> Formula {
        self.write(left).related(sign, self.write(right))
    }

    fn disjunction(&mut self, cases: &[Term]) -> Formula {
        let Some(first) = cases.first() else { return Formula::name("false") };
        if let Some(Comparison { left, right, .. }) = Comparison::of(first) {
            if cases == [left.below(right), right.below(left)] {
                return self.relation(right, Relation::NotEqual, left);
            }
            let member = |case| Comparison::of(case).filter(|it| it.op == Op::Equal && it.left == left);
            let members = cases.iter().map(|case| Some(member(case)?.right.clone()));
            if let Some(members) = members.collect::<Option<Vec<_>>>() {
                return Formula::In(Box::new(self.write(left)), Box::new(Range::Of(Formula::Set(self.list(&members)))));
            }
        }
        Formula::Or(cases.iter().map(|case| self.write(case).at(Level::Relation)).collect())
    }

    pub fn conjunction(&mut self, mut parts: &[Term]) -> Formula {
        let mut pieces = Vec::new();
        while let [first, ..] = parts {
            let together = self.membership(parts).or_else(|| self.chain(parts));
            let (piece, used) = together.unwrap_or_else(|| (self.write(first), 1));
            pieces.push(piece);
            parts = &parts[used..];
        }
        match pieces.len() {
            0 => Formula::name("true"),
            1 => pieces.remove(0),
            _ => Formula::And(pieces.into_iter().map(|piece| piece.at(Level::Conjunction)).collect()),
        }
    }

    /// `k in 1..n` or `k in 1..`, and how many of the first parts say so.
    fn membership(&mut self, parts: &[Term]) -> Option<(Formula, usize)> {
        let (index, range, used) = self.integer_range(parts)?;
        Some((Formula::In(Box::new(self.write(index)), Box::new(range)), used))
    }

    /// An integer, its range, and how many of the first parts say so.
    pub fn integer_range<'t>(&mut self, parts: &'t [Term]) -> Option<(&'t Term, Range, usize)> {
        let [index] = parts.first()?.under(Op::Integer)? else { return None };
        let at_most = |position: usize| Comparison::of(parts.get(position)?).filter(|it| it.op == Op::AtMost);
        let first = at_most(1).filter(|lower| lower.right == index)?.left;
        let last = at_most(2).filter(|upper| upper.left == index).map(|upper| self.write(upper.right));
        let used = 2 + usize::from(last.is_some());
        Some((index, Range::Integers(self.write(first), last), used))
    }

    /// `a <= x < b`, and how many of the first parts say so.
    fn chain(&mut self, parts: &[Term]) -> Option<(Formula, usize)> {
        let mut links: Vec<Comparison> = Vec::new();
        for link in parts.iter().map_while(|part| Comparison::of(part).filter(|_| finite(part).is_none())) {
            // Two relations that share only a literal are about different things.
            if links.last().is_some_and(|last| last.right != link.left || link.left.as_number().is_some()) {
                break;
            }
            links.push(link);
        }
        let [first, _, ..] = links[..] else { return None };
        let start = Box::new(self.write(first.left));
        let rest = links.iter().map(|link| (link.sign(), self.write(link.right))).collect();
        Some((Formula::Chain(start, rest), links.len()))
    }
}

/// The parts of nested `And`s or `Or`s.
pub(super) fn operands(op: Op, statement: &Term) -> Vec<Term> {
    let mut parts = Vec::new();
    statement.visit(&mut |part| {
        let is_nested = part.under(op).is_some() && infinite(part).is_none();
        parts.extend((!is_nested).then(|| part.clone()));
        is_nested
    });
    parts
}

fn defined(statement: &Term) -> Option<&Term> {
    Comparison::of(statement).filter(|it| it.op == Op::Equal && it.left == it.right).map(|it| it.left)
}

/// An equation between literals is what is left of exact arithmetic, and reads better as one.
fn finite(statement: &Term) -> Option<&Term> {
    defined(statement).filter(|term| *term.sort() == Sort::Number && term.as_number().is_none())
}

/// `infinite(a)` says that `a` is undefined although its parts are defined, or nonnegative almost everywhere.
fn infinite(statement: &Term) -> Option<&Term> {
    let (denial, conditions) = statement.under(Op::And)?.split_first()?;
    let [denied, absurd] = denial.under(Op::Implies)? else { return None };
    let is_condition = |part: &Term| defined(part).is_some() || matches!(part.as_binder(), Some((Binder::Almost, _)));
    let are_conditions = conditions.iter().all(|condition| operands(Op::And, condition).iter().all(is_condition));
    defined(denied).filter(|_| *absurd == Term::falsehood() && are_conditions)
}
