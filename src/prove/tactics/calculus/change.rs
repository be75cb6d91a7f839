//! Changes of variable.

use super::cascade::by_cutting;
use crate::kernel::{Fact, Op, Sort, Substitution, Term, Variable};
use crate::number::{FLOAT_BITS, Rational};
use crate::prove::context::{Context, Limits, MODERATE, Reach};
use crate::prove::numeric::{estimates, interval};
use crate::prove::refusal::Refusable;
use crate::prove::shape::{Sides, contains, is_leaf, leaves, refs, sign_statement, sorted, subterms};
use crate::prove::steps::{dichotomy, prove_ordered, restate, same_value};
use crate::prove::tactics::SignGoal;
use crate::prove::tactics::algebra::numeric_end;
use crate::prove::tactics::logic::in_each_case;

/// A fact about a new variable, at a value for which its hypotheses can be shown.
pub fn at_value(context: &mut Context, fact: &Fact, variable: &Variable, value: &Term) -> Option<Fact> {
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
    let is_tail = |leaf: &&Term| {
        interval(context, leaf, FLOAT_BITS).is_some_and(|range| range.upper().is_none() && range.is_positive())
    };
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

/// A function of one leaf that is its own mirror image needs a proof on the lower half of its range only.
pub fn by_symmetry(context: &mut Context, SignGoal { polynomial, goal }: &SignGoal, limits: Limits) -> Option<Fact> {
    let (term, is_strict) = (polynomial.to_term(), goal.under(Op::Less).is_some());
    let [leaf] = &leaves(&term)[..] else { return None };
    let range = interval(context, leaf, FLOAT_BITS)?;
    let (low, high) = range.lower().zip(range.upper()).filter(|(low, high)| low < high)?;
    let (middle, mirror) = (Term::from((&low + &high) * Rational::HALF), Term::from(&low + &high) - leaf);
    let at = |term: &Term, place: &Term| term.replace(&[(leaf.clone(), place.clone())]);
    let differences = estimates(context, &(at(&term, &mirror) - &term), Reach::All);
    if differences.iter().any(|difference| difference.is_surely_negative() || difference.is_surely_positive()) {
        return None;
    }
    let same = same_value(context, &at(&term, &mirror), &term)?;
    let half = Variable::new(leaf.as_variable()?.name(), Sort::Number);
    let u = Term::from(&half);
    let is_open = context.establish(&leaf.above(low.clone()), MODERATE).is_some();
    let ends = [if is_open { u.above(low) } else { u.at_least(low) }, u.at_most(&middle)];
    let given: Vec<Fact> = ends.iter().filter_map(|end| Fact::assume(end).expected()).collect();
    let fact = context.with_variable(&half, &given, |inner| {
        inner.establish(&at(&term, &u).defined(), MODERATE)?;
        let polynomial = at(&term, &u).fraction()?.as_polynomial()?.clone();
        let sign = SignGoal { goal: sign_statement(polynomial.to_term(), is_strict), polynomial };
        // No derivative settled the whole range, so a cut is the likelier way on its half too.
        let cut = by_cutting(inner, &sign, limits).and_then(|fact| restate(inner, &fact, &at(goal, &u)));
        cut.or_else(|| prove_ordered(inner, &0.into(), &at(&term, &u), is_strict, limits))
    })?;
    let (either, mut places) = (dichotomy(context, &leaf.at_most(middle))?, [leaf, &mirror].into_iter());
    in_each_case(context, &either, goal, &mut |inner| {
        let instance = at_value(inner, &fact, &half, places.next()?)?;
        if instance.statement() == goal { Some(instance) } else { instance.then(&same) }
    })
}
