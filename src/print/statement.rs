//! Relations and connectives.

use super::text::{Level, Text};
use super::writer::Writer;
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

    pub fn sign(self) -> &'static str {
        comparison_sign(self.op)
    }

    pub fn reversed_sign(self) -> String {
        self.sign().replace('<', ">")
    }
}

/// The sign of `Op::AtMost`, `Op::Less` or `Op::Equal`.
pub fn comparison_sign(relation: Op) -> &'static str {
    match relation {
        Op::AtMost => "<=",
        Op::Less => "<",
        _ => "=",
    }
}

impl Writer<'_> {
    pub fn statement(&mut self, statement: &Term) -> Text {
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
                true => self.relation(right, &comparison.reversed_sign(), left),
                false => self.relation(left, comparison.sign(), right),
            };
        }
        match statement.as_op() {
            Some((Op::Integer, term)) => self.call("integer", term),
            Some((Op::Drawn, [sample, distribution])) => self.relation(sample, "~", distribution),
            Some((Op::Implies, [denied, absurd])) if *absurd == Term::falsehood() => {
                Level::Relation.of(format!("not {}", self.write(denied).at(Level::Atom)))
            }
            Some((Op::Implies, [condition, consequence])) => {
                let condition = self.write(condition).at(Level::Disjunction);
                Level::Open.of(format!("{condition} implies {}", self.string(consequence)))
            }
            Some((Op::Or, _)) => self.disjunction(&operands(Op::Or, statement)),
            Some((Op::And, _)) => self.conjunction(&operands(Op::And, statement)),
            _ => Level::Atom.of("<ill-formed>"),
        }
    }

    fn relation(&mut self, left: &Term, sign: &str, right: &Term) -> Text {
        Level::Relation.of(format!("{} {sign} {}", self.string(left), self.string(right)))
    }

    fn disjunction(&mut self, cases: &[Term]) -> Text {
        let Some(first) = cases.first() else { return Level::Atom.of("false") };
        if let Some(Comparison { left, right, .. }) = Comparison::of(first) {
            if cases == [left.below(right), right.below(left)] {
                return self.relation(right, "!=", left);
            }
            let member = |case| Comparison::of(case).filter(|it| it.op == Op::Equal && it.left == left);
            let members = cases.iter().map(|case| Some(member(case)?.right.clone()));
            if let Some(members) = members.collect::<Option<Vec<_>>>() {
                return Level::Relation.of(format!("{} in {{{}}}", self.string(left), self.list(&members)));
            }
        }
        let cases: Vec<_> = cases.iter().map(|case| self.write(case).at(Level::Relation)).collect();
        Level::Disjunction.of(cases.join(" or "))
    }

    pub fn conjunction(&mut self, mut parts: &[Term]) -> Text {
        let mut pieces = Vec::new();
        while let [first, ..] = parts {
            let together = self.integer_range(parts).or_else(|| self.chain(parts));
            let (piece, used) = together.unwrap_or_else(|| (self.write(first), 1));
            pieces.push(piece);
            parts = &parts[used..];
        }
        match pieces.len() {
            0 => Level::Atom.of("true"),
            1 => pieces.remove(0),
            _ => {
                let pieces: Vec<_> = pieces.into_iter().map(|piece| piece.at(Level::Conjunction)).collect();
                Level::Conjunction.of(pieces.join(" and "))
            }
        }
    }

    /// `k in 1..n` or `k in 1..`, and how many of the first parts say so.
    pub fn integer_range(&mut self, parts: &[Term]) -> Option<(Text, usize)> {
        let [index] = parts.first()?.under(Op::Integer)? else { return None };
        let at_most = |position: usize| Comparison::of(parts.get(position)?).filter(|it| it.op == Op::AtMost);
        let first = at_most(1).filter(|lower| lower.right == index)?.left;
        let last = at_most(2).filter(|upper| upper.left == index).map(|upper| self.string(upper.right));
        let used = 2 + usize::from(last.is_some());
        let range = format!("{} in {}..{}", self.string(index), self.string(first), last.unwrap_or_default());
        Some((Level::Relation.of(range), used))
    }

    /// `a <= x < b`, and how many of the first parts say so.
    fn chain(&mut self, parts: &[Term]) -> Option<(Text, usize)> {
        let mut links: Vec<Comparison> = Vec::new();
        for link in parts.iter().map_while(|part| Comparison::of(part).filter(|_| finite(part).is_none())) {
            // Two relations that share only a literal are about different things.
            if links.last().is_some_and(|last| last.right != link.left || link.left.as_number().is_some()) {
                break;
            }
            links.push(link);
        }
        let [first, _, ..] = links[..] else { return None };
        let mut chain = self.string(first.left);
        for link in &links {
            chain += &format!(" {} {}", link.sign(), self.string(link.right));
        }
        Some((Level::Relation.of(chain), links.len()))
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
