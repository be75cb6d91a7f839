//! The sorts of variables that have no range.
//!
//! Such a variable starts as a number. When a use wants another sort, that is noted and the text is read again.
//! A number may become anything, and a point a distribution (`R(Q) + KL(Q, prior)`), so the rereading ends.

use std::collections::BTreeMap;

use super::Elaborated;
use super::message::describe;
use super::scope::Elaborator;
use crate::diagnostic::{Code, Diagnostic};
use crate::kernel::{Sort, Space, Term, Variable};
use crate::syntax::{Name, Span};

/// How often one statement or abbreviation may be read.
const MAX_READINGS: usize = 500;

/// `Sort::Distribution` or `Sort::Sample`.
pub type SortOver = fn(Space) -> Sort;

#[derive(Default)]
pub struct Inference {
    /// By where the variable's name is written. It is kept from one reading to the next.
    sorts: BTreeMap<usize, Sort>,
    open: BTreeMap<Variable, Open>,
    is_revised: bool,
    /// A stand-in was used for a term whose space is not known yet. The reading fails with this if it is the last.
    unsettled: Option<Diagnostic>,
}

#[derive(Clone, Copy)]
struct Open {
    position: usize,
    /// Set if the variable is a draw from the one named at `position`.
    source: Option<SortOver>,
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
        self.inference.open.insert(variable.clone(), Open { position, source: None });
        Ok(variable)
    }

    fn open(&self, term: &Term) -> Option<Open> {
        self.inference.open.get(term.as_variable()?).copied()
    }

    /// Notes that the term is wanted in this sort, which is news if it is a variable with no range.
    pub fn want(&mut self, term: &Term, wanted: &Sort) {
        let Some(Open { position, source }) = self.open(term) else { return };
        let wanted = match (source, wanted) {
            (None, _) => wanted.clone(),
            (Some(source), Sort::Point(space)) => source(space.clone()),
            (Some(_), _) => return,
        };
        let is_news = match (self.inference.sorts.get(&position), &wanted) {
            (None, _) => wanted != Sort::Number,
            (Some(Sort::Point(old)), Sort::Distribution(new)) => old == new,
            _ => false,
        };
        if is_news {
            self.inference.sorts.insert(position, wanted);
            self.inference.is_revised = true;
        }
    }

    pub fn expect(&mut self, term: Term, wanted: &Sort, span: Span) -> Elaborated<Term> {
        if term.sort() == wanted {
            return Ok(term);
        }
        self.want(&term, wanted);
        Err(self.misfit(&describe(wanted), &term, span))
    }

    pub fn misfit(&self, wanted: &str, found: &Term, span: Span) -> Diagnostic {
        self.error(Code::Sort, span, format!("expected {wanted}, found {}", describe(found.sort())))
    }

    /// Checks for a distribution or a sample, on any space. A variable whose space is not known yet gets a stand-in.
    pub fn expect_over(&mut self, term: Term, over: SortOver, span: Span) -> Elaborated<Term> {
        let unknown = over(Space::new("some space", Vec::new()));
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
        let variable = self.bind(name, source.sort().space().cloned().map_or(Sort::Invalid, Sort::Point))?;
        if let Some(open) = self.open(source).filter(|open| open.source.is_some()) {
            self.inference.open.insert(variable.clone(), open);
        }
        Ok(variable)
    }
}
