//! Natural deduction, instantiation, and definedness.

use surebound::kernel::{Binder, Fact, Head, Op::*, Refusal::Shape};
use surebound::kernel::{Sort, Space, SpaceMap, Substitution, Term, Value, Variable};

use super::events::{markov_near, observed_mean};
use super::{Attempt, Recipe, borrowed};
use crate::claim::Claim;
use crate::draw::{Draw, has_binder};

pub const RECIPES: &[Recipe] = &[
    ("assume", |d| Fact::assume(&d.statement(2))),
    ("given", given),
    ("discharge", |d| {
        let fact = d.any_premise();
        fact.discharge(&hypothesis(d, &fact))
    }),
    ("modus_ponens", |d| {
        let rule = d.premise(|own| own.under(Implies).is_some(), |d| d.statement(1).implies(d.statement(1)));
        let side = usize::from(d.one_in(6));
        rule.modus_ponens(&d.proof(rule.statement().arguments().get(side).ok_or(Shape)?))
    }),
    ("conjunction", |d| Fact::conjunction(&borrowed(&d.several(0, 3, Draw::any_premise)))),
    ("conjunct", |d| {
        let both = |d: &mut Draw| d.statement(1).with(d.pick(&[And, And, Or]), d.statement(1));
        d.premise(|own| own.under(And).is_some(), both).conjunct(d.random.below(3))
    }),
    ("weaken", |d| {
        let fact = d.any_premise();
        fact.weaken(&d.statement(1).with(d.pick(&[Or, Or, And]), fact.statement()))
    }),
    ("cases", cases),
    ("generalize", |d| {
        let fact = d.any_premise();
        let x = d.variable_of(&fact);
        if d.one_in(4) { fact } else { freed(&fact, &x)? }.generalize(&x)
    }),
    ("specialize", |d| {
        let general = d.premise(|own| has_binder(own, Binder::Forall), |d| d.universal(1));
        let Head::Binder(_, sort, _) = general.statement().head() else { return Err(Shape) };
        let (value, other) = (d.term(sort, 1), d.term(sort, 0));
        let equation = if d.one_in(4) { value.equals(other) } else { value.defined() };
        general.specialize(&d.proof(&equation))
    }),
    ("rewrite", rewrite),
    ("instantiate", |d| d.pick(&[instantiate, instantiate, change_space, put_in_an_event, put_an_undefined_term])(d)),
    ("defined", |d| {
        let term = partial_term(d);
        let mut premises = d.several(0, 1, Draw::any_premise);
        if d.one_in(3) {
            let (x, distribution) = d.measure();
            let (mean, sum) = (term.expectation(&x, &distribution), term.sum(&d.index(), &d.end(), &d.end()));
            let holder = d.pick(&[mean.at_most(3), sum.at_most(3), term.defined().or(Term::truth())]);
            premises.push(d.proof(&holder));
        } else {
            let conditions = term.operands().iter().map(Term::defined).chain(term.domain());
            premises.extend(conditions.filter_map(|condition| (!d.one_in(6)).then(|| d.proof(&condition))));
        }
        Fact::defined(&term, &borrowed(&premises))
    }),
    ("in_domain", |d| Fact::in_domain(&partial_term(d))),
];

fn hypothesis(d: &mut Draw, fact: &Fact) -> Term {
    if fact.hypotheses().is_empty() || d.one_in(8) { d.statement(0) } else { d.pick(fact.hypotheses()) }
}

/// The fact with each hypothesis on the variable moved into its statement.
pub fn freed(fact: &Fact, variable: &Variable) -> Attempt {
    let mut guards = fact.hypotheses().iter().filter(|hypothesis| hypothesis.mentions(variable));
    guards.try_fold(fact.clone(), |fact, guard| fact.discharge(guard))
}

fn partial_term(d: &mut Draw) -> Term {
    let (sort, space, k) = (d.any_sort(), d.words.listed.clone(), d.index());
    match d.random.below(12) {
        0 => d.term(&sort, 2),
        1 => d.draws(),
        2 | 3 => d.rare(1),
        4 => d.sum(1),
        5 => d.number(0).with(Normal, d.number(1)),
        6 => Term::bind(Binder::Product, &k, vec![2.into()], &d.about(&k, |d| d.distribution(&space))),
        7 => {
            let (x, distribution) = d.measure();
            d.of(&x, 1).expectation(&x, &distribution)
        }
        _ => d.application(0),
    }
}

fn given(d: &mut Draw) -> Attempt {
    let fact = d.any_premise();
    let proofs = d.several(1, 2, |d| {
        let (wanted, other) = (hypothesis(d, &fact), d.any_premise());
        d.proof(&other.statement().implies(wanted)).modus_ponens(&other).unwrap_or(other)
    });
    fact.given(&borrowed(&proofs))
}

fn cases(d: &mut Draw) -> Attempt {
    let split = d.premise(|own| own.under(Or).is_some(), |d| Term::op(Or, d.several(0, 3, |d| d.statement(0))));
    let (cases, goal) = (split.statement().arguments(), d.statement(1));
    let mut branch = |own: &Term| {
        // A branch that leans on another case must keep it as a hypothesis.
        let used = if d.one_in(4) { d.pick(cases) } else { own.clone() };
        d.proof(&used.implies(goal.clone())).modus_ponens(&Fact::assume(&used)?)
    };
    split.cases(&goal, &cases.iter().map(&mut branch).collect::<Result<Vec<_>, _>>()?)
}

fn rewrite(d: &mut Draw) -> Attempt {
    let fact = d.any_premise();
    let equations = d.several(1, 2, |d| {
        let old = d.part_of(fact.statement(), |part| part.sort().is_value()).unwrap_or_else(|| 0.into());
        let is_about_it = |own: &Term| own.under(Equal).is_some_and(|sides| sides[0] == old);
        d.premise(is_about_it, |d| old.equals(d.term(old.sort(), 0)))
    });
    let sides = equations.iter().filter_map(|equation| equation.statement().under(Equal));
    let pairs: Vec<_> = sides.map(|sides| (sides[0].clone(), sides[1].clone())).collect();
    let target = fact.statement().map_arguments(|own, _| if d.one_in(4) { own.clone() } else { own.replace(&pairs) });
    fact.rewrite(&borrowed(&equations), &target)
}

fn instantiate(d: &mut Draw) -> Attempt {
    let fact = d.any_premise();
    let variables = Claim::of_fact(&fact).variables();
    let values = d.several(usize::from(!variables.is_empty()), variables.len().min(2), |d| {
        let variable = d.pick(&variables);
        let parameters: Vec<_> = variable.parameters().iter().map(|sort| d.variable(sort)).collect();
        let body = match parameters.last() {
            Some(parameter) => d.of(parameter, 1),
            None => d.term(variable.sort(), 1),
        };
        (variable, Value { parameters, body })
    });
    fact.instantiate(&Substitution { spaces: Vec::new(), values })
}

/// A value computed from a sample, for a fixed one. That is sound only if the event is over the other sample.
fn put_in_an_event(d: &mut Draw) -> Attempt {
    let (centre, mean) = (d.index(), observed_mean(d));
    markov_near(d, &Term::from(&centre))?.instantiate(&Substitution::single(&centre, &mean))
}

/// Into a fact that relies on a variable's having a value, or on a function's needing its argument.
fn put_an_undefined_term(d: &mut Draw) -> Attempt {
    let (x, function, term) = (d.index(), d.words.named("partial"), d.application(0));
    if d.one_in(2) {
        return Fact::defined(&d.of(&x, 1), &[])?.instantiate(&Substitution::single(&x, &term));
    }
    let applied = d.proof(&Term::call(&function, vec![term.clone()]).defined());
    let value = Value { body: d.of(&x, 2), parameters: vec![x] };
    Fact::defined(&term, &[&applied])?
        .instantiate(&Substitution { spaces: Vec::new(), values: vec![(function, value)] })
}

/// Moves a fact to another space, with a new variable for each one that the move affects.
fn change_space(d: &mut Draw) -> Attempt {
    let about_points = d.pick(&["listed_point", "distinct_points", "masses", "listed_expectation"]);
    let fact = if d.one_in(2) { super::named(about_points).1(d)? } else { d.any_premise() };
    let from = d.space();
    let count = if d.one_in(3) { d.random.below(4) } else { from.points().len() };
    let to = Space::new("moved", (0..count).map(|index| format!("m{index}")).collect());
    let (shift, stride) = (d.random.below(3), d.pick(&[0, 1, 1, 2]));
    let points = (0..from.points().len()).map(|index| (shift + stride * index) % count.max(1)).collect();
    let mut substitution = Substitution { spaces: vec![SpaceMap { from, to, points }], values: Vec::new() };
    let mut samples = Vec::<(Variable, Variable)>::new();
    for old in Claim::of_fact(&fact).variables() {
        let sorts: Vec<Sort> = old.parameters().iter().map(|sort| substitution.sort(sort)).collect();
        let sources = samples.iter().filter(|(own, _)| old.depends_on(own)).map(|(_, new)| new.clone());
        let (name, sort) = (format!("{}'", old.name()), substitution.sort(old.sort()));
        let new = match old.is_drawn() {
            true => Variable::sample(&name, sort.space().ok_or(Shape)?.clone(), &[]),
            false => Variable::declare(&name, sorts.clone(), sort, &sources.collect::<Vec<_>>()),
        };
        let parameters: Vec<_> = sorts.into_iter().map(|sort| Variable::new("p", sort)).collect();
        let body = Term::call(&new, parameters.iter().map(Term::from).collect());
        samples.extend(old.is_drawn().then(|| (old.clone(), new)));
        substitution.values.push((old, Value { parameters, body }));
    }
    fact.instantiate(&substitution)
}
