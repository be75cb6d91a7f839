//! Changes of variable.

use crate::kernel::{Fact, Op, Sort, Substitution, Term, Variable};
use crate::number::Rational;
use crate::prove::context::{Context, Limits, MODERATE};
use crate::prove::numeric::interval;
use crate::prove::refusal::Refusable;
use crate::prove::shape::{contains, is_leaf, leaves, refs, sign_statement, sorted, subterms};
use crate::prove::steps::{prove_ordered, restate};
use crate::prove::tactics::SignGoal;
use crate::prove::tactics::algebra::numeric_end;

/// A fact about a new variable, at a value for which its hypotheses can be shown.
fn at_value(context: &mut Context, fact: &Fact, variable: &Variable, value: &Term) -> Option<Fact> {
    let instance = fact.instantiate(&Substitution::single(variable, value)).expected()?;
    let new = instance.hypotheses().iter().filter(|hypothesis| !fact.hypotheses().contains(hypothesis));
    let proofs = new
        .map(|hypothesis| context.outside_stages(|context| context.establish(hypothesis, MODERATE)))
        .collect::<Option<Vec<_>>>()?;
    instance.given(&refs(&proofs)).expected()
}

/// Brings infinity to 0, where it can be an anchor or the end of a box.
pub fn by_reciprocal(context: &mut Context, SignGoal { polynomial, goal }: &SignGoal, limits: Limits) -> Option<Fact> {
    let (term, is_strict) = (polynomial.to_term(), goal.under(Op::Less).is_some());
    let mut candidates = Some(leaves(&term)).filter(|all| all.len() <= 2)?;
    candidates.retain(|leaf| context.chain().all(|scope| scope.reciprocal.as_ref() != Some(leaf)));
    let is_tail =
        |leaf: &&Term| interval(context, leaf, 64).is_some_and(|range| range.upper().is_none() && range.is_positive());
    let leaf = candidates.iter().find(is_tail)?;
    let t = Variable::new("reciprocal", Sort::Number);
    let given = [
        Fact::assume(&Term::from(&t).above(0)).expected()?,
        Fact::assume(&leaf.equals(Term::from(1) / &t)).expected()?,
    ];
    let fact = context.supposing(&refs(&given), |inner| {
        inner.scope().reciprocal = Some(Term::from(&t));
        prove_ordered(inner, &0.into(), &term, is_strict, limits)
    })?;
    at_value(context, &fact, &t, &(Term::from(1) / leaf))
}

/// Names a product such as `lambda * x`, if that leaves fewer leaves.
pub fn by_naming_product(
    context: &mut Context,
    SignGoal { polynomial, goal }: &SignGoal,
    limits: Limits,
) -> Option<Fact> {
    let (term, is_strict) = (polynomial.to_term(), goal.under(Op::Less).is_some());
    let u = Variable::new("u", Sort::Number);
    let operands = subterms(&term, |part| matches!(part.as_op(), Some((Op::Exp | Op::Log | Op::Power, _))));
    let fractions = operands.iter().filter_map(|application| application.arguments().first()?.fraction());
    let monomials = fractions
        .filter_map(|fraction| fraction.as_polynomial().cloned())
        .flat_map(|polynomial| polynomial.terms().map(|(monomial, _)| monomial.clone()).collect::<Vec<_>>());
    sorted(monomials.filter(|product| product.factors().len() > 1).collect()).iter().find_map(|monomial| {
        let (leaf, _) = monomial.factors().iter().find(|(atom, k)| is_leaf(atom) && k.is_one())?;
        let product = monomial.to_term(&Rational::ONE);
        let solved = [(leaf.clone(), Term::from(&u) * leaf / &product)].map(|(leaf, value)| (leaf, value.normal()));
        let rename = |term: &Term| term.replace(&solved).normal();
        let renamed = rename(&term);
        if leaves(&renamed).len() >= leaves(&term).len() {
            return None;
        }
        let mut known: Vec<Term> = context.bounds().iter().map(|bound| bound.fact.statement().clone()).collect();
        known.retain(|statement| {
            contains(statement, leaf) && leaves(&rename(statement)).iter().all(|part| contains(&renamed, part))
        });
        known = known.iter().map(rename).collect();
        let ends =
            [true, false].map(|is_lower| context.outside_stages(|context| numeric_end(context, &product, is_lower)));
        let named = |end: &Fact| {
            end.statement().map_arguments(|side, _| if *side == product { Term::from(&u) } else { side.clone() })
        };
        known.extend(ends.iter().flatten().map(named));
        let given: Vec<Fact> = known.iter().filter_map(|statement| Fact::assume(statement).expected()).collect();
        let fact = context.with_variable(&u, &given, |inner| {
            inner
                .establish(&renamed.defined(), limits)
                .and_then(|_| prove_ordered(inner, &0.into(), &renamed, is_strict, limits))
        })?;
        let instance = at_value(context, &fact, &u, &product)?;
        restate(context, &instance, &sign_statement(term.clone(), is_strict))
    })
}
