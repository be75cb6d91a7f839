//! Ranges: what they say of a quantified variable, a declared name or a term.

use super::Elaborated;
use super::scope::Elaborator;
use crate::diagnostic::Code;
use crate::kernel::{Op, Sort, Space, Term};
use crate::syntax::{BinaryOp, Comparison, End, Expr, ExprKind, Over, Range, Span};

/// A range with its ends read.
pub enum Extent {
    Whole(Sort),
    Compared(Vec<(Comparison, Term)>),
    Integers(Term, Option<Term>),
    Set(Vec<Term>),
    /// The samples of one size.
    Samples(Space, Term),
}

impl Extent {
    pub fn sort(&self) -> Sort {
        let example = match self {
            Extent::Whole(sort) => return sort.clone(),
            Extent::Compared(ends) => ends.first().map(|(_, end)| end),
            Extent::Samples(space, _) => return Sort::Sample(space.clone()),
            Extent::Integers(..) => None,
            Extent::Set(members) => members.first(),
        };
        example.map_or(Sort::Number, |example| example.sort().clone())
    }

    /// That the term lies in the range, unless every value of its sort does.
    pub fn holds_of(&self, term: &Term) -> Option<Term> {
        Some(match self {
            Extent::Whole(_) => return None,
            Extent::Compared(ends) => Term::join(Op::And, ends.iter().map(|(sign, end)| compare(term, *sign, end))),
            Extent::Integers(first, Some(last)) => term.among(first, last),
            Extent::Integers(first, None) => term.integer().and(term.at_least(first)),
            Extent::Samples(_, size) => term.apply(Op::Size).equals(size),
            Extent::Set(members) => Term::join(Op::Or, members.iter().map(|member| term.equals(member))),
        })
    }
}

/// `~=` is exact here; a statement widens it to the digits written before it comes to this.
pub fn compare(left: &Term, sign: Comparison, right: &Term) -> Term {
    match sign {
        Comparison::Less => left.below(right),
        Comparison::AtMost => left.at_most(right),
        Comparison::Equal | Comparison::About => left.equals(right),
        Comparison::NotEqual => left.differs(right),
        Comparison::AtLeast => left.at_least(right),
        Comparison::Greater => left.above(right),
    }
}

impl Elaborator<'_> {
    pub fn extent(&mut self, over: &Over) -> Elaborated<Extent> {
        match over {
            Over::In(range) => self.range(range),
            Over::On(space) => Ok(Extent::Whole(Sort::Distribution(self.space(space)?))),
            Over::Compared(Comparison::Equal, value) => Ok(Extent::Set(vec![self.equatable(value)?])),
            Over::Compared(sign, end) => Ok(Extent::Compared(vec![(*sign, self.number(end)?)])),
            Over::Drawn(distribution) => Err(self
                .error(Code::Misuse, distribution.span, "only a sample is drawn")
                .help("write `sample S ~ P^n`")),
        }
    }

    pub fn range(&mut self, range: &Range) -> Elaborated<Extent> {
        match range {
            Range::Real { low: None, high: None } => Ok(Extent::Whole(Sort::Number)),
            Range::Real { low, high } => {
                let signs = [(Comparison::AtLeast, Comparison::Greater), (Comparison::AtMost, Comparison::Less)];
                let mut ends = Vec::new();
                for (end, (closed, open)) in [low, high].into_iter().zip(signs) {
                    if let Some(End { value, is_closed }) = end {
                        ends.push((if *is_closed { closed } else { open }, self.number(value)?));
                    }
                }
                Ok(Extent::Compared(ends))
            }
            Range::Integers { low, high } => {
                Ok(Extent::Integers(self.number(low)?, high.as_ref().map(|high| self.number(high)).transpose()?))
            }
            Range::Of(set) => match &set.kind {
                ExprKind::Set(written) => {
                    let mut members: Vec<Term> = Vec::new();
                    for member in written {
                        members.push(match members.first() {
                            Some(first) => self.term_of(member, first.sort())?,
                            None => self.equatable(member)?,
                        });
                    }
                    Ok(Extent::Set(members))
                }
                _ if self.names_reals(set) => Ok(Extent::Whole(Sort::Number)),
                _ => match self.sample_space(set)? {
                    Some((space, size)) => Ok(Extent::Samples(space, size)),
                    None => Ok(Extent::Whole(Sort::Point(self.space(set)?))),
                },
            },
        }
    }

    fn names_reals(&self, expr: &Expr) -> bool {
        matches!(&expr.kind, ExprKind::Name(name) if name.text == "real" && self.declared_at("real").is_none())
    }

    pub fn space(&mut self, expr: &Expr) -> Elaborated<Space> {
        if let Some(space) = self.as_space(expr)? {
            return Ok(space);
        }
        match &expr.kind {
            ExprKind::Binary(BinaryOp::Multiply, left, right) => {
                let (a, b) = (self.space(left)?, self.space(right)?);
                self.product_space(&a, &b, expr.span)
            }
            ExprKind::Binary(BinaryOp::Power, base, count) => Ok(self.space(base)?.power(self.dimension(count)?)),
            ExprKind::Integers(first, last) => self.integers(first, last),
            _ if self.names_reals(expr) => Ok(Space::reals()),
            _ => {
                let found = self.term(expr)?;
                Err(self.misfit("a space or a range", &found, expr.span))
            }
        }
    }

    /// A number, a point or a distribution.
    pub fn equatable(&mut self, expr: &Expr) -> Elaborated<Term> {
        let term = self.term(expr)?;
        self.check_equatable(&term, expr.span).map(|()| term)
    }

    pub fn check_equatable(&self, term: &Term, span: Span) -> Elaborated<()> {
        match term.sort() {
            Sort::Number | Sort::Point(_) | Sort::Distribution(_) => Ok(()),
            _ => Err(self.misfit("a number, a point or a distribution", term, span)),
        }
    }
}
