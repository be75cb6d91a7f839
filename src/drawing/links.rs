//! The results that a conclusion cites, each solved for the quantity that it bounds.

use std::collections::HashSet;
use std::rc::Rc;

use super::summands::summands;
use super::temperature::Temperature;
use crate::check::{Checker, Scope};
use crate::elaborate::{Block, Cited, Content, Goal, Target};
use crate::kernel::{Op, Substitution, Term};
use crate::number::Rational;
use crate::prove::{Context, conjuncts, leaves, simplest_form};

/// `quantity <= bound`, or `quantity >= bound`.
pub struct Link {
    /// The position in `Links::sources` of the result that says so.
    pub source: usize,
    pub quantity: Term,
    pub is_upper: bool,
    /// Its temperatures are left as variables.
    pub bound: Term,
}

#[derive(Default)]
pub struct Links {
    /// The name of each theorem or step.
    pub sources: Vec<String>,
    pub links: Vec<Link>,
    pub temperatures: Vec<Temperature>,
}

struct Gathering<'a> {
    checker: &'a mut Checker,
    scope: Scope<'a>,
    prover: Context,
    found: Links,
    seen_steps: HashSet<usize>,
}

impl Links {
    /// What the goal cites, directly or through steps.
    pub fn cited_by(checker: &mut Checker, scope: Scope, goal: &Goal) -> Links {
        let prover = scope.prover();
        let mut gathering = Gathering { checker, scope, prover, found: Links::default(), seen_steps: HashSet::new() };
        goal.by.iter().for_each(|citation| gathering.follow(&citation.cited, &[]));
        gathering.found
    }

    /// The term with each temperature at the value that it was given.
    pub fn as_given(&self, term: &Term) -> Term {
        self.temperatures.iter().fold(term.clone(), |term, it| term.at(&it.variable, &it.value))
    }
}

impl Gathering<'_> {
    /// `indices` pairs each index of an enclosing union with the choice that it stands for.
    fn follow(&mut self, cited: &Cited, indices: &[(Term, Term)]) {
        match cited {
            Cited::Theorem { theorem, substitution } => _ = self.theorem(theorem, substitution, indices),
            Cited::Union { chosen, index, item, .. } => {
                self.follow(&item.cited, &[indices, &[(index.into(), chosen.into())]].concat());
            }
            Cited::Fact { target: Target::Local(position), .. } if self.seen_steps.insert(*position) => {
                let Some(item) = self.scope.block.items.get(*position) else { return };
                let Content::Goal(step) = &item.content else { return };
                step.by.iter().for_each(|citation| self.follow(&citation.cited, &[]));
                if step.unknowns.is_empty() {
                    self.found.sources.push(item.name.clone().unwrap_or_default());
                    self.statement(&step.statement);
                }
            }
            _ => {}
        }
    }

    fn theorem(&mut self, theorem: &Rc<Block>, given: &Substitution, indices: &[(Term, Term)]) -> Option<()> {
        let checked = self.checker.block(theorem);
        let general = checked.result.as_ref()?;
        let mut substitution = given.clone();
        substitution.values.iter_mut().for_each(|(_, value)| value.body = value.body.replace(indices));
        Temperature::open_all(theorem, &checked, &mut substitution, &mut self.found.temperatures);
        self.found.sources.push(theorem.name.clone()?);
        for part in conjuncts(general) {
            self.statement(&substitution.apply(part.statement())?);
        }
        Some(())
    }

    fn statement(&mut self, statement: &Term) {
        match statement.as_op() {
            Some((Op::And, parts)) => parts.iter().for_each(|part| self.statement(part)),
            Some((Op::AtMost | Op::Less, [small, large])) => {
                // The side that is bounded is the one that speaks of the population.
                let is_unknown = |side: &Term| leaves(side).iter().any(|leaf| !is_measured(self.scope, leaf));
                let (solves_small, solves_large) = (is_unknown(small), is_unknown(large));
                if solves_small {
                    self.solve(small, true, large.clone());
                }
                if solves_large && (!solves_small || leaves(large) == [large.clone()]) {
                    self.solve(large, false, small.clone());
                }
            }
            _ => {}
        }
    }

    fn is_positive(&mut self, factor: &Term) -> bool {
        self.prover.prove_briefly(&self.found.as_given(factor).above(0)).is_some()
    }

    /// Peels a side down to its quantities.
    fn solve(&mut self, side: &Term, is_upper: bool, bound: Term) {
        match side.as_op() {
            Some((Op::Subtract, [a, b])) => {
                self.solve(a, is_upper, b + &bound);
                self.solve(b, !is_upper, a - &bound);
            }
            Some((Op::Abs, [inner])) if is_upper => {
                self.solve(inner, false, -&bound);
                self.solve(inner, true, bound);
            }
            Some((Op::Multiply, [factor, rest])) if self.is_positive(factor) => {
                let affected =
                    self.found.temperatures.iter_mut().filter(|temperature| factor.mentions(&temperature.variable));
                affected.for_each(|temperature| temperature.range.push(factor.above(0)));
                self.solve(rest, is_upper, bound / factor);
            }
            _ if leaves(side) == [side.clone()] => {
                let source = self.found.sources.len().saturating_sub(1);
                let rescaled = self.rescaled(side).map(|(quantity, offset, scale)| {
                    let is_upper = is_upper == scale.is_positive();
                    let scaled = summands(&bound).into_iter().map(|part| Term::from(scale.clone()) * part);
                    Link { source, quantity, is_upper, bound: Term::join(Op::Add, scaled.chain([offset.into()])) }
                });
                self.found.links.push(Link { source, quantity: side.clone(), is_upper, bound });
                self.found.links.extend(rescaled);
            }
            _ => {}
        }
    }

    /// The quantity that is an offset plus a multiple of this one, as a loss's mean is of that of the rescaled loss.
    fn rescaled(&mut self, side: &Term) -> Option<(Term, Rational, Rational)> {
        let simple = simplest_form(&mut self.prover, side).filter(|simple| leaves(simple) != [simple.clone()])?;
        let [quantity] = <[Term; 1]>::try_from(leaves(&simple)).ok()?;
        let [at_0, at_1] = [0, 1].map(|at| simple.replace(&[(quantity.clone(), at.into())]).normal());
        let line = &at_0 + (&at_1 - &at_0) * &quantity;
        (line.normal() == simple.normal()).then_some(())?;
        let scale = (at_1.as_number()? - at_0.as_number()?).recip()?;
        Some((quantity, -(at_0.as_number()? * &scale), scale))
    }
}

/// Whether an observation speaks of this quantity itself, or of each draw that it is a mean over.
pub fn is_measured(scope: Scope, quantity: &Term) -> bool {
    let is_mean = quantity.operands().first().is_some_and(|over| over.under(Op::Empirical).is_some());
    let gives_rows = |observation: &Term| observation.has_entries() && observation.as_binder().is_some();
    scope.hypotheses.observed.iter().any(|it| leaves(it).contains(quantity) || is_mean && gives_rows(it))
}
