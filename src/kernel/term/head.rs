//! What stands at the top of a term, above its arguments.

use std::cmp::Ordering;
use std::rc::Rc;

use super::stored::entry;
use super::{Binder, Op, Sort, Space, Stored, Variable};
use crate::number::Rational;

/// The name of a bound variable. It serves printing alone, so all labels are equal.
#[derive(Clone, Debug)]
pub struct Label(pub Rc<str>);

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Head {
    Number(Rational),
    /// With arguments, the application of a function.
    Variable(Variable),
    /// The number of binders between this variable and the one that binds it.
    Bound(u32, Sort),
    /// A point of a listed space.
    Point(Space, usize),
    /// A distribution on a listed space, with one argument for each point.
    Masses(Space),
    /// The entry of an array at one argument, or at one for each axis. They count from 1.
    Entry(Stored),
    Op(Op),
    Binder(Binder, Sort, Label),
}

impl Head {
    /// The value at rational arguments, where it is defined, rational and of modest size.
    pub(super) fn exact(&self, arguments: &[&Rational]) -> Option<Rational> {
        match (self, arguments) {
            (Head::Op(op), _) => op.exact(arguments),
            (Head::Entry(array), _) => entry(array.values(), &array.lengths(arguments.len())?, arguments),
            _ => None,
        }
    }

    /// 1 if the argument at this position, of `count` arguments, is under this head's binder, else 0.
    pub(super) fn binds(&self, position: usize, count: usize) -> u32 {
        u32::from(matches!(self, Head::Binder(..)) && position + 1 == count)
    }
}

impl Ord for Label {
    fn cmp(&self, _: &Label) -> Ordering {
        Ordering::Equal
    }
}

impl PartialOrd for Label {
    fn partial_cmp(&self, other: &Label) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Label {
    fn eq(&self, _: &Label) -> bool {
        true
    }
}

impl Eq for Label {}
