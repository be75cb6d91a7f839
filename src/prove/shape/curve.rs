//! A term as a function of one of its leaves.

use crate::kernel::{Sort, Term, Variable};

/// A term as a function of one leaf, for which `y` stands.
#[derive(Clone)]
pub struct Curve {
    pub leaf: Term,
    pub y: Variable,
    pub shape: Term,
    /// The formal derivative, at the leaf.
    pub slope: Term,
}

impl Curve {
    pub fn new(term: &Term, leaf: &Term) -> Option<Curve> {
        let y = Variable::new(leaf.as_variable().map_or("y", Variable::name), Sort::Number);
        let shape = term.replace(&[(leaf.clone(), Term::from(&y))]);
        let slope = shape.differentiate(&y, &mut Vec::new())?.at(&y, leaf);
        Some(Curve { leaf: leaf.clone(), y, shape, slope })
    }

    pub fn at(&self, place: &Term) -> Term {
        self.shape.at(&self.y, place)
    }
}
