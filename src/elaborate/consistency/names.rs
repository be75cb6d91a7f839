//! What the text of a block says of its names.

use std::collections::BTreeSet;

use super::hypothesis::Hypothesis;
use super::relations::Equation;
use crate::elaborate::datum::datum_names;
use crate::elaborate::{Block, Cited, Content, Declaration, Origin, Role};
use crate::kernel::{Binder, Head, Op, Sort, Term, Variable};

pub struct Names<'b> {
    pub block: &'b Block,
    pub samples: Vec<Variable>,
    /// The samples that a cited theorem or `markov` may make an event over.
    pub bounded_samples: Vec<Variable>,
    /// The names and data that the size of a sample is made of.
    pub sizes: BTreeSet<Variable>,
    /// The names in an argument of a citation or inside an expectation, which is how a name gets into an event.
    pub parameters: BTreeSet<Variable>,
    /// Fixed names that an assumption about no sample gives a value.
    pub valued: BTreeSet<Variable>,
    /// Chosen numbers that are compared with data which are not fixed, directly or through one another.
    pub read: BTreeSet<Variable>,
}

pub fn declaration<'b>(block: &'b Block, name: &Variable) -> Option<&'b Declaration> {
    let position = block.declarations.binary_search_by(|declared| declared.variable.cmp(name)).ok()?;
    block.declarations.get(position)
}

pub fn is_chosen(block: &Block, name: &Variable) -> bool {
    declaration(block, name).is_some_and(|declared| matches!(declared.role, Role::Chosen))
}

/// The variable that the term is, or is a part or a value of. At a place that a sample picks, it is a statistic.
pub fn whole_of(term: &Term) -> Option<&Variable> {
    match (term.head(), term.arguments()) {
        (Head::Variable(name), places) if places.iter().all(Term::is_sample_free) => Some(name),
        (Head::Op(Op::Real | Op::First | Op::Second), [whole]) => whole_of(whole),
        (Head::Op(Op::Coordinate | Op::Mass), [whole, place]) if place.is_sample_free() => whole_of(whole),
        _ => None,
    }
}

/// The factors of a product: those above the line, and those below it.
pub fn factors(term: &Term) -> (Vec<&Term>, Vec<&Term>) {
    match term.as_op() {
        Some((Op::Negate, [inner])) => factors(inner),
        Some((op @ (Op::Multiply | Op::Divide), [a, b])) => {
            let ((mut above, mut below), (up, down)) = (factors(a), factors(b));
            let (up, down) = if op == Op::Multiply { (up, down) } else { (down, up) };
            above.extend(up);
            below.extend(down);
            (above, below)
        }
        _ => (vec![term], Vec::new()),
    }
}

impl<'b> Names<'b> {
    pub fn new(block: &'b Block, hypotheses: &[Hypothesis], equations: &[Vec<Equation>]) -> Names<'b> {
        let mut names = Names {
            block,
            samples: Vec::new(),
            bounded_samples: Vec::new(),
            sizes: BTreeSet::new(),
            parameters: BTreeSet::new(),
            valued: BTreeSet::new(),
            read: BTreeSet::new(),
        };
        for declared in &block.declarations {
            if let Role::Sample(draws) = &declared.role {
                names.samples.push(declared.variable.clone());
                names.sizes.extend(draws.arguments().last().map(Term::variables).unwrap_or_default());
            }
        }
        names.note_citations();
        let mut sure = Vec::new();
        for (hypothesis, equations) in hypotheses.iter().zip(equations) {
            for (side, value) in equations.iter().filter(|it| !it.is_one_of_several).flat_map(Equation::both_ways) {
                let is_sure = hypothesis.origin != Origin::Observed && side.is_sample_free() && value.is_sample_free();
                sure.extend(is_sure.then_some((side, value)));
            }
        }
        names.note_values(&sure);
        names
    }

    pub fn note_read(&mut self, compared: &[[Term; 2]]) {
        let mut count = usize::MAX;
        while self.read.len() != count {
            count = self.read.len();
            for (side, other) in compared.iter().flat_map(|[a, b]| [(a, b), (b, a)]) {
                let has_data = datum_names(other).iter().any(|name| !name.is_sample_free());
                if has_data || other.variables().iter().any(|name| self.read.contains(name)) {
                    let is_number = |name: &&Variable| name.parameters().iter().all(|sort| *sort == Sort::Number);
                    let chosen = self.set_by(side).into_iter().filter(|name| is_chosen(self.block, name));
                    let numbers: Vec<_> = chosen.filter(is_number).filter(|it| *it.sort() == Sort::Number).collect();
                    self.read.extend(numbers.into_iter().cloned());
                }
            }
        }
    }

    fn note_citations(&mut self) {
        for item in &self.block.items {
            let statement = match &item.content {
                Content::Hypothesis(_, statement) => statement,
                Content::Goal(goal) => &goal.statement,
                _ => continue,
            };
            statement.visit(&mut |part| {
                let is_expectation = matches!(part.as_binder(), Some((Binder::Expectation, _)));
                self.parameters.extend(if is_expectation { part.variables() } else { Vec::new() });
                !is_expectation
            });
            let Content::Goal(goal) = &item.content else { continue };
            for citation in goal.by.iter().flat_map(|citation| citation.with_premises()) {
                self.parameters.extend(citation.arguments().into_iter().flat_map(Term::variables));
                match &citation.cited {
                    Cited::Rule { rule, .. } if rule.makes_event() => {
                        self.bounded_samples.extend(self.block.spoken_samples())
                    }
                    Cited::Theorem { theorem, substitution } => {
                        let concluded = theorem.conclusion().filter(|goal| goal.probability.is_some());
                        let samples = concluded.into_iter().flat_map(|goal| goal.statement.variables());
                        let given = samples.filter(Variable::is_drawn).filter_map(|sample| substitution.value(&sample));
                        self.bounded_samples.extend(given.filter_map(|value| value.body.as_variable().cloned()));
                    }
                    _ => {}
                }
            }
        }
    }

    /// A name has a value if it is set to a term whose numbers all have one.
    fn note_values(&mut self, equations: &[(&Term, &Term)]) {
        let mut count = usize::MAX;
        while self.valued.len() != count {
            count = self.valued.len();
            for (side, value) in equations {
                if let [name] = self.set_by(side)[..]
                    && self.number_without_value(value).is_none()
                {
                    self.valued.insert(name.clone());
                }
            }
        }
    }

    /// Whether it is declared with `fix`, `choose` or `population`, and no assumption has given it a value.
    pub fn is_open(&self, name: &Variable) -> bool {
        !name.is_drawn() && declaration(self.block, name).is_some() && !self.valued.contains(name)
    }

    /// A sample that the term depends on, and that the name may not.
    pub fn unseen(&self, name: &Variable, term: &Term) -> Option<&Variable> {
        self.samples.iter().find(|sample| term.depends_on(sample) && !name.depends_on(sample))
    }

    /// The names that this side of an equation is, or is a part or a multiple of.
    pub fn set_by<'t>(&self, side: &'t Term) -> Vec<&'t Variable> {
        let names = factors(side).0.into_iter().filter_map(whole_of);
        // The size of a sample scales many terms, and is what is set only where it stands with no other name.
        let is_scale = |name: &Variable| self.sizes.contains(name) && side.variables().len() > 1;
        names.filter(|name| self.is_open(name) && !is_scale(name) && self.unseen(name, side).is_none()).collect()
    }

    /// A fixed number in the term that has no value: a name, or a coordinate or an entry of one at a written index.
    pub fn number_without_value(&self, term: &Term) -> Option<Variable> {
        let mut found = None;
        term.visit(&mut |part| {
            let is_number = |name: &&Variable| name.parameters().iter().all(|sort| *sort == Sort::Number);
            let name = whole_of(part).filter(|_| *part.sort() == Sort::Number && part.stands_alone());
            let name = name.filter(is_number).filter(|name| name.is_sample_free() && self.is_open(name));
            found = found.take().or(name.cloned());
            found.is_none() && part.has_variables()
        });
        found
    }
}
