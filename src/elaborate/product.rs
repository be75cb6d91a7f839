//! Products and powers of spaces or distributions, and the parts of their points.

use super::Elaborated;
use super::datum::with_fixed_values;
use super::factors::{MAX_FACTORS, blank_product, factor_count};
use super::message::lacking_form;
use super::scope::Elaborator;
use super::settled::Settled;
use crate::diagnostic::Code;
use crate::kernel::{Binder, Op, Sort, Space, Term};
use crate::syntax::{Expr, Lacking, Name, Span};

impl Elaborator<'_> {
    pub fn product_space(&self, a: &Space, b: &Space, span: Span) -> Elaborated<Space> {
        if factor_count(a) + factor_count(b) > MAX_FACTORS {
            return Err(self.error(Code::Limit, span, format!("this product has more than {MAX_FACTORS} factors")));
        }
        Ok(a.product(b))
    }

    /// Whether `a * b` is meant as a product of distributions. A variable with no range may yet become one.
    pub fn are_factors(&self, a: &Term, b: &Term) -> bool {
        [a, b].iter().all(|term| matches!(term.sort(), Sort::Distribution(_)) || self.is_open(term))
            && [a, b].iter().any(|term| term.sort().space().is_some())
    }

    pub fn product(&mut self, (a, left): (Term, Span), (b, right): (Term, Span)) -> Elaborated<Term> {
        let (a, b) = (self.expect_over(a, Sort::Distribution, left)?, self.expect_over(b, Sort::Distribution, right)?);
        if let (Some(first), Some(second)) = (a.sort().space(), b.sort().space()) {
            self.product_space(first, second, left.through(right))?;
        }
        Ok(a.with(Op::Product, b))
    }

    /// An integer that is part of a space, and so is fixed even if it is read from a file.
    fn part_of_space(&mut self, expr: &Expr) -> Elaborated<Option<i64>> {
        let written = self.number(expr)?;
        for datum in self.data_in(&written) {
            self.settle(Settled { is_dimension: true, ..Settled::new(datum, &[], &self.place(expr.span)) })?;
        }
        Ok(written.without_origins().as_number().and_then(|count| count.to_i64()))
    }

    /// The number of factors of a power.
    pub fn dimension(&mut self, expr: &Expr) -> Elaborated<i64> {
        self.part_of_space(expr)?.filter(|count| *count >= 1).ok_or_else(|| {
            let error = self.error(Code::Sort, expr.span, "the number of factors must be a known positive integer");
            error.help("write a number, or the length of an array: `len(w.mu)`")
        })
    }

    /// The space `first..last`.
    pub fn integers(&mut self, first: &Expr, last: &Expr) -> Elaborated<Space> {
        let (ends, span) = (self.part_of_space(first)?.zip(self.part_of_space(last)?), first.span.through(last.span));
        let (first, last) = ends.ok_or_else(|| {
            let error = self.error(Code::Sort, span, "the ends of a space must be known integers");
            error.help("write numbers, or the length of an array: `1..len(f.weight)`")
        })?;
        Space::integers(first, last).ok_or_else(|| self.error(Code::EmptyRange, span, "this space has no points"))
    }

    pub fn check_counted_from_one(&mut self, low: &Expr) -> Elaborated<()> {
        match with_fixed_values(&self.number(low)?) == 1.into() {
            true => Ok(()),
            false => Err(self.error(Code::Misuse, low.span, "the factors of a product are counted from 1")),
        }
    }

    pub fn indexed_product(&mut self, name: &Name, (low, high): (&Expr, &Expr), factor: &Expr) -> Elaborated<Term> {
        self.check_counted_from_one(low)?;
        let (count, index) = (self.dimension(high)?, self.bind(name, Sort::Number)?);
        let (span, factor) = (factor.span, self.term(factor)?);
        if *factor.sort() == Sort::Number && !self.is_open(&factor) {
            return Err(lacking_form(Lacking::PRODUCT, Code::Sort, &self.place(span)));
        }
        let factor = self.expect_over(factor, Sort::Distribution, span)?;
        Ok(Term::bind(Binder::Product, &index, vec![count.into()], &factor))
    }

    pub fn part(&mut self, (point, whole): (Term, Span), (position, index): (Term, Span)) -> Elaborated<Term> {
        // Of a variable whose sort is still open, only a sample has a part at an index that varies.
        if matches!(point.sort(), Sort::Sample(_))
            || self.is_open(&point) && point.sort().space().is_none() && position.has_variables()
        {
            return Ok(self.expect_over(point, Sort::Sample, whole)?.draw(position));
        }
        if matches!(point.sort(), Sort::Point(space) if space.as_power().is_some()) {
            return Ok(point.with(Op::Coordinate, position));
        }
        let parts = [(1, Op::First), (2, Op::Second)];
        let Some((_, op)) = parts.into_iter().find(|(number, _)| position == Term::from(*number)) else {
            return Err(self.error(Code::Sort, index, "a point of a product has only the parts 1 and 2").help(
                "longer products nest to the left: the parts in `A * B * C` are `x[1][1]`, `x[1][2]` and `x[2]`",
            ));
        };
        if matches!(point.sort(), Sort::Point(space) if space.factors().is_some()) {
            return Ok(point.apply(op));
        }
        self.want(&point, &Sort::Point(blank_product()));
        Err(self.misfit("a point of a product", &point, whole))
    }
}
