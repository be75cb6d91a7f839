//! Gives each datum of a block its one timing, and refuses a second.

use std::rc::Rc;

use super::Elaborated;
use super::datum::{Aspect, Datum, datum_name, datum_names};
use super::scope::Elaborator;
use super::settled::Settled;
use crate::diagnostic::{Code, Diagnostic, Place};
use crate::kernel::{Op, Sort, Term, Variable};

impl Elaborator<'_> {
    pub fn datum_named(&self, name: &Variable) -> Option<Rc<Datum>> {
        let met = self.timings.data.borrow().get(name).cloned();
        met.or_else(|| self.view.modules.iter().find_map(|module| module.data_names.borrow().get(name)?.upgrade()))
    }

    /// The datum, with the timing that it has so far.
    pub fn timed(&self, datum: &Rc<Datum>) -> Variable {
        let settled = self.timings.settled.borrow();
        let covering = settled.iter().enumerate().filter(|(_, settled)| settled.covers(datum));
        // What stands outside any block is used in many, each with timings of its own.
        let covering = covering.filter(|_| self.block.name.is_some());
        let name = match covering.min_by_key(|(_, settled)| !settled.is_of_length()) {
            None => datum.name.clone(),
            Some((position, settled)) => {
                let text = settled.chosen_as.as_deref().unwrap_or(datum.name.name());
                let new = || Variable::declare(text, datum.name.parameters().to_vec(), Sort::Number, &settled.samples);
                self.timings.timed_names.borrow_mut().entry((datum.name.clone(), position)).or_insert_with(new).clone()
            }
        };
        self.timings.data.borrow_mut().insert(name.clone(), datum.clone());
        name
    }

    /// The term with each of its data at the timing that it has so far.
    pub fn retimed(&self, term: &Term) -> Term {
        if self.timings.settled.borrow().is_empty() {
            return term.clone();
        }
        term.transform(
            &mut |part, _| match (datum_name(part).and_then(|name| self.datum_named(name)), part.arguments()) {
                (Some(datum), [name, value]) => {
                    let index = name.arguments().iter().map(|index| self.retimed(index)).collect();
                    Some(Term::call(&self.timed(&datum), index).with(Op::Datum, self.retimed(value)))
                }
                _ => (!part.has_variables()).then(|| part.clone()),
            },
        )
    }

    pub fn is_in_settled_list(&self, datum: &Datum) -> bool {
        self.timings
            .settled
            .borrow()
            .iter()
            .any(|list| matches!(list.datum.aspect, Aspect::Entries(_)) && list.covers(datum))
    }

    pub fn data_in(&self, term: &Term) -> Vec<Rc<Datum>> {
        datum_names(term).iter().filter_map(|name| self.datum_named(name)).collect()
    }

    pub fn settle(&self, new: Settled) -> Elaborated<()> {
        let mut settled = self.timings.settled.borrow_mut();
        if let Some(old) = settled.iter().find(|old| old.contradicts(&new)) {
            let (text, earlier) = (new.datum.name.name(), old.datum.name.name());
            let message = format!("{text} is {} here, but {earlier} is already {}", new.in_words(), old.in_words());
            return Err(Diagnostic::new(Code::DependsOnSample, message)
                .at(&new.place, "")
                .at(&old.place, "its timing is declared here")
                .note("a number in a file was settled at one time")
                .help("read what was settled at each time from a field of its own; for a second name, write `let`"));
        }
        if !settled.iter().any(|old| old.datum.name == new.datum.name) {
            settled.push(new);
        }
        Ok(())
    }

    /// Takes all the data of a term as fixed in advance.
    pub fn fix_data_in(&self, term: &Term, place: &Place) -> Elaborated<Term> {
        self.check_fixed_indices(term, place)?;
        self.data_in(term).into_iter().try_for_each(|datum| self.settle(Settled::new(datum, &[], place)))?;
        Ok(self.retimed(term))
    }

    /// Picking an entry by a result is the commonest way to tune, so it is never fixed along with the entry.
    fn check_fixed_indices(&self, term: &Term, place: &Place) -> Elaborated<()> {
        let mut late = None;
        term.visit(&mut |part| {
            let indices = part.under(Op::Datum).and_then(<[Term]>::first).map(Term::arguments).unwrap_or_default();
            late = late.take().or_else(|| indices.iter().flat_map(datum_names).find(|name| !name.is_sample_free()));
            part.has_variables()
        });
        let Some(index) = late else { return Ok(()) };
        let index = index.name();
        Err(Diagnostic::new(Code::DependsOnSample, format!("the index {index} may depend on the sample"))
            .at(place, "")
            .note("what it picks is fixed only if the index is")
            .help(format!(
                "if it was set in advance, declare `fix k = {index}` first; if it was picked afterwards, \
                 `choose j in 1..10`, `observe j = {index}`, and pay with `union[j](...)`"
            )))
    }

    /// Takes the data of a term as chosen from the sources. Data with an earlier timing keep it, so that a prior and a
    /// posterior can share a fixed width, but they cannot be all the data that the choice is made of.
    pub fn choose_data_in(&self, term: &Term, name: &str, sources: &[Variable], place: &Place) -> Elaborated<Term> {
        let data = self.data_in(term);
        let is_new = |datum: &Rc<Datum>| self.timed(datum).is_file();
        let is_chosen_too =
            |datum: &Rc<Datum>| self.timed(datum).samples() == Settled::new(datum.clone(), sources, place).samples;
        let has_own = data.iter().any(|datum| is_new(datum) || is_chosen_too(datum));
        for datum in data.iter().filter(|datum| !has_own || is_new(datum)) {
            self.settle(Settled { chosen_as: Some(name.to_owned()), ..Settled::new(datum.clone(), sources, place) })?;
        }
        Ok(self.retimed(term))
    }
}
