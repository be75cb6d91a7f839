//! Lists of tensors that a proof takes entry by entry, and that must so match tensor by tensor.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::datum::{Datum, datum_name};
use super::scope::Elaborator;
use super::{Content, Elaborated};
use crate::data::Arrangement;
use crate::diagnostic::{Code, Diagnostic};
use crate::kernel::{Binder, Op, Sort, Term};

/// A joined list for each factor of each space. Any two distributions there may meet in a cited theorem's `KL`.
type Factors = BTreeMap<(Sort, usize), Rc<Datum>>;

impl Elaborator<'_> {
    /// Fails the first item that pairs lists of tensors whose names or shapes differ.
    pub fn check_tensors(&mut self) {
        let mut factors = Factors::new();
        let failure = self.block.items.iter().enumerate().find_map(|(position, item)| {
            let terms = match &item.content {
                Content::Hypothesis(_, term) | Content::Requirement(term) | Content::Show(term) => vec![term],
                Content::Goal(goal) => {
                    let citations = goal.by.iter().flat_map(|citation| citation.with_premises());
                    citations.flat_map(|citation| citation.arguments()).chain([&goal.statement]).collect()
                }
                Content::Failed(_) | Content::Blocked(_) => Vec::new(),
            };
            let error = terms.into_iter().try_for_each(|term| self.check_within(term, &mut factors)).err()?;
            Some((position, error.at(&item.place, "")))
        });
        if let Some((position, error)) = failure {
            self.block.items[position].content = Content::Failed(error.into());
        }
    }

    fn check_within(&self, term: &Term, factors: &mut Factors) -> Elaborated<()> {
        if !term.has_entries() {
            return Ok(());
        }
        let parts = factors_of(term);
        for (position, part) in parts.iter().enumerate() {
            let Some((index, body)) = part.open_fresh() else {
                part.arguments().iter().try_for_each(|argument| self.check_within(argument, factors))?;
                continue;
            };
            let mut indexed = Vec::new();
            body.visit(&mut |inner| {
                let datum =
                    datum_name(inner).filter(|_| inner.mentions(&index)).and_then(|name| self.datum_named(name));
                indexed.extend(datum.filter(|datum| matches!(datum.arrangement, Arrangement::Joined(_))));
                inner.has_entries()
            });
            if let (Some((Binder::Product, _)), Some(first)) = (part.as_binder(), indexed.first()) {
                indexed.insert(0, factors.entry((term.sort().clone(), position)).or_insert(first.clone()).clone());
            }
            indexed.iter().try_for_each(|other| check_alike(&indexed[0], other))?;
            part.operands().iter().chain([&body]).try_for_each(|inner| self.check_within(inner, factors))?;
        }
        Ok(())
    }
}

fn factors_of(term: &Term) -> Vec<&Term> {
    term.under(Op::Product).map_or(vec![term], |parts| parts.iter().flat_map(factors_of).collect())
}

fn check_alike(one: &Datum, other: &Datum) -> Elaborated<()> {
    let (Arrangement::Joined(left), Arrangement::Joined(right)) = (&one.arrangement, &other.arrangement) else {
        return Ok(());
    };
    let Some(at) = (0..left.len().max(right.len())).find(|at| left.get(*at) != right.get(*at)) else { return Ok(()) };
    let has = |datum: &Datum, tensor: Option<&(String, Vec<u64>)>| match tensor {
        Some((text, shape)) => format!("{} has `{text}`, of the shape {shape:?}", datum.name.name()),
        None => format!("{} has no more", datum.name.name()),
    };
    let message = format!("the tensors of {} and {} do not correspond", one.name.name(), other.name.name());
    Err(Diagnostic::new(Code::Data, message)
        .note(format!("as tensor {}, {}, and {}", at + 1, has(one, left.get(at)), has(other, right.get(at))))
        .help("write the patterns so that `*` matches the same text in both, and save both in one layout"))
}
