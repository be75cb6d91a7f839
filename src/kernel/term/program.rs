//! A term flattened to a list of steps, so that it can be evaluated many times, and each shared part once.

use std::collections::HashMap;

use super::Term;

/// Says what each part of a term becomes. [`Program`] does the walking and the sharing.
pub trait Compiler: Sized {
    type Step;

    /// An equal term that is to be compiled in place of this one.
    fn replacement(&self, term: &Term) -> Option<Term>;

    /// The step that computes the term. It gets the positions of its operands from [`Program::place`].
    fn step(&mut self, term: &Term, program: &mut Program<Self::Step>) -> Option<Self::Step>;
}

/// The steps that have been compiled so far. Each uses only earlier ones.
pub struct Program<Step> {
    steps: Vec<Step>,
    positions: HashMap<Term, usize>,
}

impl<Step> Program<Step> {
    /// The steps of a term, of which the last gives its value. `None` if the compiler has no step for some part.
    pub fn compile(term: &Term, compiler: &mut impl Compiler<Step = Step>) -> Option<Vec<Step>> {
        let mut program = Program { steps: Vec::new(), positions: HashMap::new() };
        program.place(term, compiler)?;
        Some(program.steps)
    }

    /// The position of the step that computes the term, which is added unless it is there already.
    pub fn place(&mut self, term: &Term, compiler: &mut impl Compiler<Step = Step>) -> Option<usize> {
        if let Some(position) = self.positions.get(term) {
            return Some(*position);
        }
        if let Some(replacement) = compiler.replacement(term) {
            return self.place(&replacement, compiler);
        }
        let step = compiler.step(term, self)?;
        let position = self.steps.len();
        self.steps.push(step);
        self.positions.insert(term.clone(), position);
        Some(position)
    }

    pub fn place_all(&mut self, terms: &[Term], compiler: &mut impl Compiler<Step = Step>) -> Option<Vec<usize>> {
        terms.iter().map(|term| self.place(term, compiler)).collect()
    }
}
