//! When each datum was settled. Within a block it has one timing, however it is spelt and wherever it is used.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use super::datum::{Aspect, Datum, Numbers};
use crate::diagnostic::Place;
use crate::kernel::{Sort, Variable};

/// That a datum depends on no samples but these.
#[derive(Clone, Debug)]
pub struct Settled {
    pub datum: Rc<Datum>,
    pub samples: Vec<Variable>,
    /// The name that `choose` gave it.
    pub chosen_as: Option<String>,
    pub is_dimension: bool,
    /// The cited theorem that takes it as fixed, if the block itself does not.
    pub fixed_by: Option<String>,
    pub place: Place,
}

#[derive(Default)]
pub struct Timings {
    pub settled: RefCell<Vec<Settled>>,
    /// By a datum's first name and the position of what settles it: the name that has that timing.
    pub(super) timed_names: RefCell<BTreeMap<(Variable, usize), Variable>>,
    /// The datum of each name that has been met.
    pub(super) data: RefCell<BTreeMap<Variable, Rc<Datum>>>,
}

impl Settled {
    pub fn new(datum: Rc<Datum>, sources: &[Variable], place: &Place) -> Settled {
        let samples = Variable::declare("", Vec::new(), Sort::Number, sources).samples();
        Settled { datum, samples, chosen_as: None, is_dimension: false, fixed_by: None, place: place.clone() }
    }

    pub(super) fn is_of_length(&self) -> bool {
        matches!(self.datum.aspect, Aspect::Length(_))
    }

    /// An array's timing passes to its entries, and to its length unless that has one of its own.
    pub(super) fn covers(&self, datum: &Datum) -> bool {
        let is_entry = matches!(self.datum.aspect, Aspect::Entries(_))
            && !matches!(datum.aspect, Aspect::Length(_))
            && matches!(datum.numbers, Numbers::One(_))
            && self.datum.address.overlaps(&datum.address);
        let is_same =
            self.datum.address == datum.address && (!self.is_of_length() || datum.aspect == self.datum.aspect);
        is_same || is_entry
    }

    pub(super) fn contradicts(&self, other: &Settled) -> bool {
        self.samples != other.samples
            && self.is_of_length() == other.is_of_length()
            && match self.is_of_length() {
                true => (&self.datum.address, self.datum.aspect) == (&other.datum.address, other.datum.aspect),
                false => self.datum.address.overlaps(&other.datum.address),
            }
    }

    pub(super) fn in_words(&self) -> String {
        let samples: Vec<_> = self.samples.iter().map(Variable::name).collect();
        if samples.is_empty() {
            "fixed in advance".to_owned()
        } else {
            format!("chosen from {}", samples.join(" and "))
        }
    }
}
