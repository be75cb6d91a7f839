//! The sorts of variables that have no range.
//!
//! Such a variable starts as a number. When a use wants another sort, that is noted and the text is read again.
//! A number may become anything, and a point a distribution (`R(Q) + KL(Q, prior)`), so the rereading ends.
//! A use as `x[1]` makes it a point of a product of blanks, which other uses fill in.

use std::collections::BTreeMap;

use super::Elaborated;
use super::factors::{MAX_FACTORS, blank, factor_count, filled, has_blank, is_known, unknown_space};
use super::message::describe;
use super::open_sorts::{Inference, Open, SortOver};
use super::scope::Elaborator;
use super::term::as_point;
use crate::diagnostic::{Code, Diagnostic};
use crate::kernel::{Op, Sort, Term, Variable};
use crate::syntax::{Name, Span};

/// How often one statement or abbreviation may be read.
const MAX_READINGS: usize = 500;

/// What a variable's sort becomes after one more use.
fn revised(old: &Sort, wanted: &Sort) -> Option<Sort> {
    let Some(known) = old.space() else { return Some(wanted.clone()) };
    let space = filled(known, wanted.space()?).filter(|space| factor_count(space) <= MAX_FACTORS)?;
    let kind = if matches!((old, wanted), (Sort::Point(_), Sort::Distribution(_))) { wanted } else { old };
    Some(kind.map_space(|_| space))
}

impl Elaborator<'_> {
    /// Reads until the sorts are settled. Calls do not nest, since no term holds a statement.
    pub fn infer<T>(&mut self, span: Span, mut read: impl FnMut(&mut Self) -> Elaborated<T>) -> Elaborated<T> {
        let mut sorts = BTreeMap::new();
        for _ in 0..MAX_READINGS {
            self.inference = Inference { sorts, ..Inference::default() };
            let result = self.scoped(&mut read);
            let learned = std::mem::take(&mut self.inference);
            if !learned.is_revised {
                return result.and_then(|value| learned.unsettled.map_or(Ok(value), Err));
            }
            sorts = learned.sorts;
        }
        let error = self.error(Code::Limit, span, "too many variables here take their space from their use");
        Err(error.help("give them their spaces: `forall h in H`"))
    }

    /// Binds a variable whose sort comes from its use.
    pub fn bind_open(&mut self, name: &Name) -> Elaborated<Variable> {
        let position = name.span.start;
        let variable = self.bind(name, self.inference.sorts.get(&position).cloned().unwrap_or(Sort::Number))?;
        if variable.sort().space().is_some_and(has_blank) {
            let message = format!("nothing here tells which space each part of `{}` is in", name.text);
            let error = self.error(Code::Sort, name.span, message);
            self.inference.unsettled = Some(error.help("use each part with a declared function, or write `in H * H`"));
        }
        self.inference.open.insert(variable.clone(), Open { position, source: None });
        Ok(variable)
    }

    fn open(&self, term: &Term) -> Option<Open> {
        self.inference.open.get(term.as_variable()?).copied()
    }

    pub fn is_open(&self, term: &Term) -> bool {
        self.open(term).is_some()
    }

    /// Notes that the term is wanted in this sort, which may be news of the variables with no range that it is made of.
    pub fn want(&mut self, term: &Term, wanted: &Sort) {
        match (term.as_op(), wanted) {
            (Some((Op::First, [whole])), Sort::Point(space)) => self.want(whole, &Sort::Point(space.product(&blank()))),
            (Some((Op::Second, [whole])), Sort::Point(space)) => self.want(whole, &Sort::Point(blank().product(space))),
            (Some((Op::Draw, [whole, _])), Sort::Point(space)) => self.want(whole, &Sort::Sample(space.clone())),
            (Some((Op::Run | Op::Replace | Op::Splice, [whole, ..])), Sort::Sample(_)) => self.want(whole, wanted),
            (Some((Op::Multiply | Op::Product, [a, b])), Sort::Point(space) | Sort::Distribution(space)) => {
                if let Some((first, second)) = space.factors() {
                    self.want(a, &Sort::Distribution(first.clone()));
                    self.want(b, &Sort::Distribution(second.clone()));
                }
            }
            _ => self.want_variable(term, wanted),
        }
    }

    fn want_variable(&mut self, term: &Term, wanted: &Sort) {
        let Some(Open { position, source }) = self.open(term) else { return };
        let wanted = match (source, wanted) {
            (None, _) => wanted.clone(),
            (Some(source), Sort::Point(space) | Sort::Distribution(space) | Sort::Sample(space)) => {
                source(space.clone())
            }
            (Some(_), _) => return,
        };
        let old = self.inference.sorts.get(&position).unwrap_or(&Sort::Number);
        if let Some(new) = revised(old, &wanted).filter(|new| new != old) {
            self.inference.sorts.insert(position, new);
            self.inference.is_revised = true;
        }
    }

    pub fn expect(&mut self, term: Term, wanted: &Sort, span: Span) -> Elaborated<Term> {
        if term.sort() == wanted {
            return Ok(term);
        }
        if let Some(point) = as_point(&term, wanted).filter(|_| !self.is_open(&term)) {
            return Ok(point);
        }
        self.want(&term, wanted);
        Err(self.misfit(&describe(wanted), &term, span))
    }

    pub fn misfit(&self, wanted: &str, found: &Term, span: Span) -> Diagnostic {
        let described = describe(found.sort());
        if found.sort().space().is_none_or(is_known) {
            return self.error(Code::Sort, span, format!("expected {wanted}, found {described}"));
        }
        let message = match wanted == described {
            true => "nothing here tells which space this is in".to_owned(),
            false => format!("expected {wanted}, found {described} whose space is not known"),
        };
        self.error(Code::Sort, span, message).help("give each variable its space, as in `forall x in H * H`")
    }

    /// Checks for a distribution or a sample, on any space. A variable whose space is not known yet gets a stand-in.
    pub fn expect_over(&mut self, term: Term, over: SortOver, span: Span) -> Elaborated<Term> {
        let unknown = over(unknown_space());
        match (term.sort().space(), self.open(&term)) {
            (Some(space), _) if *term.sort() == over(space.clone()) => return Ok(term),
            (Some(space), _) => self.want(&term, &over(space.clone())),
            (None, Some(open)) => {
                let error = self.error(Code::Sort, span, "nothing here tells which space this is on");
                self.inference.unsettled = Some(error.help("use it with a declared function or distribution"));
                let stand_in = Variable::new("?", unknown);
                self.inference.open.insert(stand_in.clone(), Open { source: Some(over), ..open });
                return Ok(Term::from(&stand_in));
            }
            (None, None) => {}
        }
        let wanted = if matches!(unknown, Sort::Sample(_)) { "a sample" } else { "a distribution" };
        Err(self.misfit(wanted, &term, span))
    }

    /// Binds one draw from a distribution or sample. The use of the draw may tell the space of its source.
    pub fn bind_draw(&mut self, name: &Name, source: &Term) -> Elaborated<Variable> {
        let variable = self.bind(
            name,
            source.sort().draw().or(source.sort().space().cloned().map(Sort::Point)).unwrap_or(Sort::Invalid),
        )?;
        if let Some(open) = self.open(source) {
            let over = if matches!(source.sort(), Sort::Sample(_)) { Sort::Sample } else { Sort::Distribution };
            self.inference.open.insert(variable.clone(), Open { source: Some(over), ..open });
        }
        Ok(variable)
    }
}
