//! The walks over a term: `visit` reads it, and `transform` rebuilds it.

use super::{Op, Term};

impl Term {
    /// Visits subterms from the top, bodies of binders too, going inside those for which `enter` is true.
    pub fn visit(&self, enter: &mut impl FnMut(&Term) -> bool) {
        if enter(self) {
            self.arguments().iter().for_each(|argument| argument.visit(enter));
        }
    }

    /// The parts of a conjunction, however it is bracketed. Any other statement is its own one part.
    pub fn conjuncts(&self) -> Vec<&Term> {
        match self.under(Op::And) {
            Some(parts) => parts.iter().flat_map(Term::conjuncts).collect(),
            None => vec![self],
        }
    }

    /// The parts of a conjunction, which may be conjunctions themselves. Any other statement is its own one part.
    pub fn outer_conjuncts(&self) -> &[Term] {
        self.under(Op::And).unwrap_or(std::slice::from_ref(self))
    }

    /// Rebuilds from the top. `change` sees a subterm and the number of binders above it, and gives
    /// the replacement, or `None` to look inside.
    pub fn transform(&self, change: &mut impl FnMut(&Term, u32) -> Option<Term>) -> Term {
        self.transform_at(0, change)
    }

    fn transform_at(&self, depth: u32, change: &mut impl FnMut(&Term, u32) -> Option<Term>) -> Term {
        change(self, depth)
            .unwrap_or_else(|| self.map_arguments(|argument, binders| argument.transform_at(depth + binders, change)))
    }

    /// This term's head on new arguments. `map` is told how many binders (0 or 1) an argument is under.
    pub fn map_arguments(&self, map: impl FnMut(&Term, u32) -> Term) -> Term {
        let arguments = self.mapped_arguments(map);
        let is_unchanged = arguments == self.arguments();
        if is_unchanged { self.clone() } else { Term::new(self.head().clone(), arguments) }
    }

    fn mapped_arguments(&self, mut map: impl FnMut(&Term, u32) -> Term) -> Vec<Term> {
        let count = self.arguments().len();
        self.arguments().iter().enumerate().map(|(at, argument)| map(argument, self.head().binds(at, count))).collect()
    }
}
