//! A conclusion at sizes that no model reaches, against the formulas of the theorems that it cites.
//!
//! Each average and relative entropy becomes an unknown number. The unknowns are then pushed as far against the
//! conclusion as the hypotheses and the formulas let them go.

use std::collections::BTreeMap;

use surebound::elaborate::{Block, Citation, Cited, Content, Role, Target};
use surebound::kernel::{Binder, Head, Indices, Op, Sort, Term, Variable};

use crate::claim::{Claim, add_parts};
use crate::extreme::{Region, constant};
use crate::judge::Finding;
use crate::oracle::{Model, Truth};
use crate::random::Random;
use crate::search::examine_claim;

/// The terms of an endless union whose costs are added up.
const UNION_TERMS: i64 = 50;
const MODEL_SEARCHES: usize = 8;
/// Far more than the search for an extreme is off by.
const MARGIN: f64 = 1e-3;

/// A cited theorem, with its arguments put in.
#[derive(Clone)]
pub struct Formula {
    conditions: Term,
    result: Term,
    cost: Term,
    /// The theorem and what was fixed in it. One event serves all chosen values, and is paid for once.
    event: String,
}

impl Formula {
    /// `None` if the proof makes an event by a rule, and so has no formula to compare with.
    pub fn cited_by(block: &Block, position: usize) -> Option<Vec<Formula>> {
        let Content::Goal(goal) = &block.items[position].content else { return Some(Vec::new()) };
        Some(goal.by.iter().map(|citation| Formula::of(block, citation)).collect::<Option<Vec<_>>>()?.concat())
    }

    fn of(block: &Block, citation: &Citation) -> Option<Vec<Formula>> {
        match &citation.cited {
            Cited::Theorem { theorem, substitution } => {
                let Claim { hypotheses, statement, costs, .. } = Claim::as_written(theorem)?;
                let fixed = theorem.declarations.iter().filter(|own| !matches!(own.role, Role::Chosen));
                let values: Vec<_> = fixed.map(|own| substitution.value(&own.variable).map(|own| &own.body)).collect();
                Some(vec![Formula {
                    conditions: substitution.apply(&Term::op(Op::And, hypotheses))?,
                    result: substitution.apply(&statement)?,
                    cost: substitution.apply(&Term::join(Op::Add, costs))?,
                    event: format!("{:?} {values:?}", theorem.name),
                }])
            }
            Cited::Fact { target: Target::Local(position), .. } => Formula::cited_by(block, *position),
            Cited::Union { chosen, index, indices, item } => {
                let total = |cost: Term| match indices {
                    // Under two unions, each part of a theorem may need only one of them.
                    Indices::Integers(first, last) if !matches!(item.cited, Cited::Union { .. }) => {
                        cost.at(chosen, &index.into()).sum(index, first, &last.clone().unwrap_or(first + UNION_TERMS))
                    }
                    _ => cost,
                };
                let each = Formula::of(block, item)?.into_iter().map(|own| Formula { cost: total(own.cost), ..own });
                Some(each.map(|own| own.map(|term| term.at(index, &chosen.into()))).collect())
            }
            _ if citation.makes_event() => None,
            Cited::Rule { rule, .. } if rule.parameter == surebound::prove::Parameter::Posterior => None,
            _ => Some(Vec::new()),
        }
    }

    pub fn map(&self, change: impl FnMut(&Term) -> Term) -> Formula {
        let [conditions, result, cost] = [&self.conditions, &self.result, &self.cost].map(change);
        Formula { conditions, result, cost, event: self.event.clone() }
    }
}

/// Writes `E(t / c)` as `E(t) / c`, so that both have one unknown.
fn with_divisors_outside(term: &Term) -> Term {
    let term = term.map_arguments(|argument, _| with_divisors_outside(argument));
    match (term.as_binder(), term.arguments().last().and_then(|body| body.under(Op::Divide))) {
        (Some((Binder::Expectation, [distribution])), Some([t, c])) if c.as_number().is_some() => {
            Term::new(term.head().clone(), vec![distribution.clone(), t.clone()]) / c
        }
        _ => term,
    }
}

/// The parts that have no formula, each with the number that stands for it.
#[derive(Default)]
struct Unknowns(Vec<(Term, Term)>);

impl Unknowns {
    fn put_into(&mut self, term: &Term) -> Term {
        with_divisors_outside(&term.without_origins()).transform(&mut |part, _| {
            let is_opaque = match part.head() {
                Head::Variable(_) => !part.arguments().is_empty(),
                Head::Op(op) => matches!(op, Op::RelativeEntropy | Op::Mass),
                Head::Binder(binder, ..) => *binder == Binder::Expectation,
                _ => false,
            };
            (is_opaque && part.stands_alone() && *part.sort() == Sort::Number).then(|| {
                if self.0.iter().all(|(known, _)| known != part) {
                    let unknown = || Term::from(&Variable::new(&format!("{part:?}"), Sort::Number));
                    self.0.push((part.clone(), constant(part).unwrap_or_else(unknown)));
                }
                self.0.iter().find(|(known, _)| known == part).unwrap().1.clone()
            })
        })
    }

    /// How the unknowns compare with 0, with 1 and with one another, unless a finite model shows otherwise.
    fn relations(&self, general: &[Term], random: &mut Random) -> Vec<Term> {
        let varying = self.0.iter().filter(|(_, unknown)| unknown.has_variables());
        let (entropies, others): (Vec<_>, Vec<_>) =
            varying.partition(|(part, _)| part.under(Op::RelativeEntropy).is_some());
        let ends = [0, 1].map(|end| (Term::from(end), Term::from(end)));
        let mut relations: Vec<_> = entropies.iter().map(|(_, unknown)| unknown.at_least(0)).collect();
        let sides: Vec<_> = others.into_iter().chain(&ends).collect();
        for ((a, low), (b, high)) in
            sides.iter().flat_map(|a| sides.iter().map(move |b| (a, b))).filter(|(a, b)| a != b)
        {
            let claim = Claim::with_probability([general, &[a.defined(), b.defined()]].concat(), a.at_most(b), None);
            let holds = match claim.terms().all(Model::can_hold) {
                true => !(0..MODEL_SEARCHES).any(|_| examine_claim(&claim, random).is_broken()),
                false => *a == 0.into() || *b == 1.into(),
            };
            relations.extend(holds.then(|| low.at_most(high)));
            let is_second_moment = matches!(a.as_binder(), Some((Binder::Expectation, _)))
                && *b == a.map_arguments(|part, binders| if binders == 1 { part.pow(2) } else { part.clone() });
            relations.extend(is_second_moment.then(|| low.pow(2).at_most(high)));
        }
        // The same quantity may be written in two ways, and a search would never meet both inequalities.
        let is_mutual = |own: &&Term| relations.contains(&own.arguments()[0].at_least(&own.arguments()[1]));
        let equations = relations.iter().filter(is_mutual).map(|own| Term::op(Op::Equal, own.arguments().to_vec()));
        equations.chain(relations.clone()).collect()
    }
}

/// The parts of the statements that speak of numbers alone.
fn arithmetic<'a>(statements: impl IntoIterator<Item = &'a Term>) -> Vec<Term> {
    let mut parts = Vec::new();
    statements.into_iter().for_each(|statement| add_parts(&mut parts, statement));
    parts.retain(|part| part.variables().iter().all(|own| *own.sort() == Sort::Number && own.parameters().is_empty()));
    parts
}

pub fn recompute(claim: &Claim, formulas: &[Formula], random: &mut Random) -> Finding {
    let mut unknowns = Unknowns::default();
    let formulas: Vec<_> = formulas.iter().map(|own| own.map(|term| unknowns.put_into(term))).collect();
    let plain = claim.clone().map(|term| unknowns.put_into(term));
    let general: Vec<_> = claim.hypotheses.iter().filter(|own| own.as_binder().is_some()).cloned().collect();
    let known = [arithmetic(&plain.hypotheses), unknowns.relations(&general, random)].concat();
    let region = |is_used: &dyn Fn(&&Formula) -> bool| {
        Region::new([known.clone(), arithmetic(formulas.iter().filter(is_used).map(|own| &own.result))].concat())
    };
    let (whole, mut findings) = (region(&|_| true), Vec::new());
    for goal in &arithmetic([&plain.statement]) {
        let Some((worst, excess)) = whole.furthest_against(goal, random) else { continue };
        let mut excess_with =
            |is_used: &dyn Fn(&&Formula) -> bool| Some(region(is_used).furthest_against(goal, random)?.1);
        let unmet = |formulas: &[&Formula]| {
            let events: BTreeMap<_, _> = formulas.iter().map(|own| (&own.event, own.cost.clone())).collect();
            let budget = Term::join(Op::Add, events.into_values()).at_most(Term::join(Op::Add, plain.costs.clone()));
            let conditions =
                formulas.iter().map(|own| &own.conditions).chain((!plain.costs.is_empty()).then_some(&budget));
            arithmetic(conditions).into_iter().find(|own| whole.truth(own, &worst) == Truth::False)
        };
        let mut used: Vec<_> = formulas.iter().collect();
        if unmet(&used).is_some() {
            used.retain(|one| excess_with(&|own| own.event != one.event).is_some_and(|excess| excess > MARGIN));
        }
        let report = |what: &Term| Finding::Broken(format!("{what:?} fails:\n{claim}where\n{worst}"));
        findings.push(match (whole.truth(goal, &worst), unmet(&used)) {
            // If the formulas add nothing, the proof rested on something else.
            (Truth::False, _) if excess_with(&|_| false).is_some_and(|more| more > excess + MARGIN) => report(goal),
            (Truth::True | Truth::Likely, Some(unmet)) => report(&unmet),
            (Truth::True, _) => Finding::Held(0.0),
            (Truth::Likely, _) => Finding::Plausible,
            _ => Finding::Unreached,
        });
    }
    Finding::most(findings).unwrap_or(Finding::Unreached)
}
