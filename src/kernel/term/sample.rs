//! The parts of a sample, and of its distribution.

use super::{Binder, Op, Sort, Term, Variable};

impl Term {
    /// Of a sample: an index, what it is an index of, and its ends. The draws of a run are counted as in the whole.
    pub(in crate::kernel) fn indexed_draws(&self) -> (Variable, &Term, Term, Term) {
        let i = Variable::new("i", Sort::Number);
        match self.under(Op::Run) {
            Some([whole, first, last]) => (i, whole, first.clone(), last.clone()),
            _ => (i, self, 1.into(), self.apply(Op::Size)),
        }
    }

    pub fn draw(&self, index: impl Into<Term>) -> Term {
        self.with(Op::Draw, index)
    }

    pub fn run(&self, first: impl Into<Term>, last: impl Into<Term>) -> Term {
        Term::op(Op::Run, vec![self.clone(), first.into(), last.into()])
    }

    /// The variable that this is, or is a run of.
    pub fn whole_sample(&self) -> Option<&Variable> {
        self.under(Op::Run).and_then(<[Term]>::first).map_or(self.as_variable(), Term::whole_sample)
    }

    /// The sample and its distribution, if this says how a sample was drawn.
    pub fn as_drawing(&self) -> Option<(&Term, &Term)> {
        match self.as_op()? {
            (Op::Drawn | Op::Adapted, [sample, law]) => Some((sample, law)),
            _ => None,
        }
    }

    pub fn speaks_of_drawing(&self) -> bool {
        self.as_drawing().is_some()
            || *self.sort() == Sort::Truth && self.arguments().iter().any(Term::speaks_of_drawing)
    }

    /// How many draws the distribution of a sample makes: `Some(None)` for a stream, and `None` for any other term.
    pub fn draw_count(&self) -> Option<Option<&Term>> {
        match (self.under(Op::Draws), self.as_binder()) {
            (Some(parts), _) => Some(parts.last()),
            (_, Some((Binder::Independent, count))) => Some(count.first()),
            _ => None,
        }
    }

    /// That the distribution of a sample makes a draw at this index.
    pub fn draw_range(&self, i: &Term) -> Option<Term> {
        Some(match self.draw_count()? {
            Some(count) => i.among(&1.into(), count),
            None => i.integer().and(i.at_least(1)),
        })
    }

    /// The factor that the distribution of a sample has at this index.
    pub fn draw_law(&self, i: &Term) -> Option<Term> {
        self.draw_count()?;
        Some(self.under(Op::Draws).and_then(<[Term]>::first).cloned().unwrap_or_else(|| self.open(i)))
    }

    /// The factors that the distribution of a sample has from one index to another.
    pub fn run_law(&self, first: &Term, last: &Term) -> Option<Term> {
        let i = Variable::new("i", Sort::Number);
        let (place, count) = match *first == 1.into() {
            true => (Term::from(&i), last.clone()),
            false => (first - 1 + Term::from(&i), last - first + 1),
        };
        Some(Term::bind(Binder::Independent, &i, vec![count], &self.draw_law(&place)?))
    }
}
