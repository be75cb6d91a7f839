//! Going over the citations and terms of a block.

use std::collections::BTreeSet;

use super::{Block, BlockKind, Citation, Cited, Content, Goal, Origin, Role};
use crate::kernel::{Indices, Op, Term, Variable};
use crate::syntax::GoalKind;

/// The parts of a term that are wanted, from the top. They may lie under binders.
pub fn subterms(term: &Term, wanted: impl Fn(&Term) -> bool) -> Vec<Term> {
    let mut found = Vec::new();
    term.visit(&mut |part| {
        found.extend(wanted(part).then(|| part.clone()));
        true
    });
    found
}

impl Citation {
    /// Whether it makes a new event from its premise, as `markov` and `nested` do.
    pub fn makes_event(&self) -> bool {
        match &self.cited {
            Cited::Rule { rule, .. } => rule.makes_event(),
            cited => matches!(cited, Cited::Nested { .. }),
        }
    }

    pub fn premise(&self) -> Option<&Citation> {
        match &self.cited {
            Cited::Fact { .. } | Cited::Theorem { .. } | Cited::Induction => None,
            Cited::Rule { premise, .. } => Some(premise),
            Cited::Union { item, .. } | Cited::Nested { item, .. } => Some(item),
        }
    }

    /// This citation, then its premise, and so on inward.
    pub fn with_premises(&self) -> impl Iterator<Item = &Citation> {
        std::iter::successors(Some(self), |citation| citation.premise())
    }

    /// The terms that it is given, apart from those of its premise.
    pub fn arguments(&self) -> Vec<&Term> {
        match &self.cited {
            Cited::Fact { arguments, .. } => arguments.iter().map(|(_, value)| value).collect(),
            Cited::Theorem { substitution, .. } => substitution.values.iter().map(|(_, value)| &value.body).collect(),
            Cited::Rule { argument, .. } => argument.iter().collect(),
            Cited::Union { indices: Indices::Integers(first, last), .. } => [first].into_iter().chain(last).collect(),
            _ => Vec::new(),
        }
    }

    fn change_terms(&mut self, change: &mut impl FnMut(&Term) -> Term) {
        let (terms, premise): (Vec<&mut Term>, _) = match &mut self.cited {
            Cited::Fact { arguments, .. } => (arguments.iter_mut().map(|(_, value)| value).collect(), None),
            Cited::Theorem { substitution, .. } => {
                (substitution.values.iter_mut().map(|(_, value)| &mut value.body).collect(), None)
            }
            Cited::Rule { premise, argument, .. } => (argument.iter_mut().collect(), Some(premise)),
            Cited::Union { item, indices: Indices::Integers(first, last), .. } => {
                ([first].into_iter().chain(last).collect(), Some(item))
            }
            Cited::Union { item, .. } | Cited::Nested { item, .. } => (Vec::new(), Some(item)),
            Cited::Induction => (Vec::new(), None),
        };
        terms.into_iter().for_each(|term| *term = change(term));
        premise.into_iter().for_each(|premise| premise.change_terms(change));
    }
}

impl Goal {
    pub fn change_terms(&mut self, change: &mut impl FnMut(&Term) -> Term) {
        self.statement = change(&self.statement);
        self.probability.iter_mut().for_each(|(p, _)| *p = change(p));
        self.by.iter_mut().for_each(|citation| citation.change_terms(change));
    }
}

impl Block {
    pub fn goals(&self) -> impl Iterator<Item = &Goal> {
        self.items.iter().filter_map(|item| match &item.content {
            Content::Goal(goal) => Some(&**goal),
            _ => None,
        })
    }

    pub fn conclusion(&self) -> Option<&Goal> {
        self.goals().find(|goal| goal.kind == GoalKind::Conclude)
    }

    /// Whether nothing that it can see varies with the samples: it observes nothing, and its data are all fixed.
    pub fn has_no_values(&self) -> bool {
        self.kind != BlockKind::Certificate && self.table.is_none() && self.data.values.is_empty()
    }

    fn stated_hypotheses(&self) -> impl Iterator<Item = &Term> {
        self.items.iter().filter_map(|item| match &item.content {
            Content::Hypothesis(Origin::Assumed | Origin::Observed, statement) => Some(statement),
            _ => None,
        })
    }

    /// The samples that an assumption or an observation names.
    pub fn spoken_samples(&self) -> Vec<Variable> {
        let samples = self.stated_hypotheses().flat_map(Term::variables).filter(Variable::is_drawn);
        samples.collect::<BTreeSet<_>>().into_iter().collect()
    }

    /// The declared names that an assumption or an observation has as the second argument of a `KL`.
    pub fn spoken_priors(&self) -> Vec<Variable> {
        let mut priors = BTreeSet::new();
        for statement in self.stated_hypotheses() {
            statement.visit(&mut |part| {
                priors.extend(part.under(Op::RelativeEntropy).and_then(|sides| sides.last()?.as_variable().cloned()));
                true
            });
        }
        priors.into_iter().collect()
    }

    /// Changes the terms of the items, and the values that were given in advance.
    pub(super) fn change_terms(&mut self, change: &mut impl FnMut(&Term) -> Term) {
        for declaration in &mut self.declarations {
            if let Role::Sample(draws) = &mut declaration.role {
                *draws = change(draws);
            }
        }
        self.given.iter_mut().for_each(|(_, value)| *value = change(value));
        for item in &mut self.items {
            match &mut item.content {
                Content::Hypothesis(_, term) | Content::Requirement(term) | Content::Show(term) => *term = change(term),
                Content::Goal(goal) => goal.change_terms(change),
                Content::Failed(_) | Content::Blocked(_) => {}
            }
        }
    }
}
