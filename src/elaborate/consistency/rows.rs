//! The rows that a sample is observed from are its draws, so a formula in them depends on those draws.

use std::rc::Rc;

use super::hypothesis::Hypothesis;
use super::names::{declaration, factors};
use super::relations::Equation;
use crate::data::Arrangement;
use crate::diagnostic::{Code, Diagnostic};
use crate::elaborate::datum::{Aspect, Datum, datum_name};
use crate::elaborate::scope::Elaborator;
use crate::elaborate::walk::subterms;
use crate::elaborate::{Elaborated, Origin};
use crate::kernel::{Head, Op, Sort, Span, Term, Variable};

/// Position `k` on one axis of an array belongs to draw `k + shift` of a sample.
#[derive(Clone)]
pub struct Rows {
    sample: Variable,
    array: Rc<Datum>,
    axis: usize,
    shift: Term,
}

fn parts(term: &Term, op: Op) -> Vec<Term> {
    subterms(term, |part| part.under(op).is_some())
}

/// The indices of an entry of an array.
fn indices(datum: &Term) -> &[Term] {
    datum.arguments().first().map_or(&[], Term::arguments)
}

impl Elaborator<'_> {
    fn datum_of(&self, term: &Term) -> Option<Rc<Datum>> {
        self.datum_named(datum_name(term)?)
    }

    /// The arrays that an observation reads in step with the draws of a sample.
    pub(super) fn rows_in(&self, equation: &Equation) -> Vec<Rows> {
        let mut found = Vec::new();
        for (side, value) in equation.both_ways() {
            let draws = parts(side, Op::Draw).into_iter().filter(Term::stands_alone).filter_map(|draw| draw.span());
            for Span { sample, first: draw, .. } in draws.filter(|draw| draw.first.without_origins().has_variables()) {
                for entry in
                    parts(value, Op::Datum).iter().filter(|it| datum_name(it).is_some_and(|it| it.depends_on(&sample)))
                {
                    let Some(array) = self.datum_of(entry).filter(|it| it.arrangement != Arrangement::Sorted) else {
                        continue;
                    };
                    for (axis, index) in indices(entry).iter().enumerate().filter(|(_, index)| index.stands_alone()) {
                        let shift = (&draw - index).without_origins().normal();
                        if shift.as_number().is_some() {
                            found.push(Rows { sample: sample.clone(), array: array.clone(), axis, shift });
                        }
                    }
                }
            }
        }
        found
    }

    /// No observation works out a declared function from rows whose draws it may not see there.
    pub(super) fn check_rows_seen(&self, all: &[Rows], hypothesis: &Hypothesis, equation: &Equation) -> Elaborated<()> {
        // Its own reading comes first, where two observations take an array's rows for different draws.
        let all = &[&self.rows_in(equation), all].concat();
        let is_declared = |part: &&Term| match part.head() {
            Head::Variable(name) => declaration(&self.block, name).is_some(),
            _ => part.under(Op::Real).is_some(),
        };
        let sides = equation.both_ways().into_iter().filter(|_| hypothesis.origin != Origin::Declared);
        for (side, value) in sides.filter(|(side, _)| factors(side).0.iter().any(is_declared)) {
            let reads_rows = |rows: &&Rows| parts(value, Op::Datum).iter().any(|it| self.shares_rows(rows, it, side));
            for Rows { sample, .. } in all.iter().filter(reads_rows) {
                let Ok(allowed) = side.sight(sample) else { continue };
                let is_allowed = |seen: &Span| allowed.iter().any(|span| seen.lies_in(span, seen));
                if !self.in_draws(value, side, sample, all).sight(sample).is_ok_and(|seen| seen.iter().all(is_allowed))
                {
                    return Err(sees_too_much(hypothesis, sample));
                }
            }
        }
        Ok(())
    }

    /// Another column of the table may log what was chosen before each draw, so it counts only for a function of draws.
    fn shares_rows(&self, rows: &Rows, term: &Term, side: &Term) -> bool {
        let Some(datum) = self.datum_of(term).filter(|_| term.depends_on(&rows.sample)) else { return false };
        let is_beside = datum.address.file() == rows.array.address.file()
            && datum.file.contents.is_table()
            && !parts(side, Op::Draw).is_empty();
        matches!(datum.aspect, Aspect::Value | Aspect::Entries(_))
            && (is_beside || datum.address.overlaps(&rows.array.address))
    }

    /// The value with each entry of a row as a function of its draw, and with other data as plain numbers.
    fn in_draws(&self, value: &Term, side: &Term, sample: &Variable, all: &[Rows]) -> Term {
        let is_for_each = side.variables().iter().any(|name| declaration(&self.block, name).is_none());
        value.transform(&mut |part, _| {
            let datum = self.datum_of(part)?;
            let inner: Vec<_> = indices(part).iter().map(|index| self.in_draws(index, side, sample, all)).collect();
            let mut shared = all.iter().filter(|rows| rows.sample == *sample && self.shares_rows(rows, part, side));
            let own = shared.clone().find(|rows| rows.array.address == datum.address);
            let arguments = match own.or_else(|| shared.next()) {
                Some(rows) if datum.aspect == rows.array.aspect && datum.arrangement != Arrangement::Sorted => {
                    let index = indices(part).get(rows.axis)?.without_origins();
                    [inner, vec![Term::from(sample).draw(index + &rows.shift)]].concat()
                }
                // A single cell does not say which row it is in. It may be that of a single draw.
                Some(_) if is_for_each || own.is_some() => return Some(part.clone()),
                _ => inner,
            };
            let sorts = arguments.iter().map(|argument| argument.sort().clone()).collect();
            Some(Term::call(&Variable::declare("entry", sorts, Sort::Number, &[]), arguments))
        })
    }
}

fn sees_too_much(hypothesis: &Hypothesis, sample: &Variable) -> Diagnostic {
    let sample = sample.name();
    Diagnostic::new(Code::DependsOnSample, format!("this works out a value from draws of {sample} that it may not see"))
        .at(&hypothesis.item.place, "")
        .note(format!("the rows of the file are the draws of {sample}, and a function of one draw sees only that row"))
        .help(
            "take a scale, a threshold or a model from what was fixed in advance, or pay for the choice with `union`; \
             a bet sees only the rows before its own",
        )
}
