//! Which variables a term mentions, and which samples it may depend on.

use super::{Head, Term, Variable};

impl Term {
    pub fn mentions(&self, variable: &Variable) -> bool {
        self.may_mention(variable)
            && (matches!(self.head(), Head::Variable(found) if found == variable)
                || self.arguments().iter().any(|argument| argument.mentions(variable)))
    }

    /// The free variables, in the order of their declaration.
    pub fn variables(&self) -> Vec<Variable> {
        let mut found = Vec::new();
        self.visit(&mut |term| {
            if let Head::Variable(variable) = term.head() {
                found.push(variable.clone());
            }
            term.has_variables()
        });
        found.sort();
        found.dedup();
        found
    }

    pub fn depends_on(&self, sample: &Variable) -> bool {
        self.variables().iter().any(|variable| variable.depends_on(sample))
    }

    pub fn is_sample_free(&self) -> bool {
        self.variables().iter().all(Variable::is_sample_free)
    }
}
