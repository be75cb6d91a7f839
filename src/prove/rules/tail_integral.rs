//! `tail_integral`: from a bound on the chance of exceeding each level, a bound on the mean.

use super::rule::{Failure, Method, Outcome, Parameter, Rule, discharge_all};
use crate::kernel::{Fact, Op, Term, Variable};
use crate::number::Rational;
use crate::prove::context::{Context, THOROUGH};
use crate::prove::shape::{Sides, exponent_of, guarded, is_expectation, quantifiers, weighted_pieces};
use crate::prove::steps::{simplest_form, simplified_value, under_distribution};

pub const TAIL_INTEGRAL: Rule = Rule {
    name: "tail_integral",
    parameter: Parameter::None,
    usage: "`tail_integral(fact)`",
    premise: "forall t > a: Pr[z ~ P](X > t) <= g(t), where g is a sum of powers, exponentials and normal densities",
    help: |_| Some("the bound must have a finite integral from the lower end of its range on"),
    method: Method::OnQuantifier(|context, _, premise| {
        (quantifiers(premise.statement()).len() == 1).then(|| tail_integral(context, premise))
    }),
};

fn tail_integral(context: &mut Context, premise: &Fact) -> Outcome {
    let (u, body) = premise.statement().open_fresh().ok_or(Failure::Shape)?;
    let level = Term::from(&u);
    let (range, comparison) = guarded(&body).ok_or(Failure::Shape)?;
    let ([start, _], [chance, tail]) = (range.arguments(), comparison.arguments()) else { return Err(Failure::Shape) };
    let (x, indicator) = chance.open_fresh().filter(|_| is_expectation(chance)).ok_or(Failure::Shape)?;
    let (Some((Op::IfLess | Op::IfAtMost, [low, high])), [distribution]) = (indicator.as_op(), chance.operands())
    else {
        return Err(Failure::Shape);
    };
    // The level may stand anywhere in the comparison, as in `mu > Xbar + t`.
    let term = if *low == level { high.clone() } else { (high - low + &level).normal() };
    let beyond = Fact::assume(&level.above(start))?;
    let integral =
        context.with_variable(&u, &[beyond], |inner| integral_beyond(inner, tail, &u)).ok_or(Failure::Shape)?;
    let rule = Fact::tail_integral(&x, distribution, &term, (&u, &integral), start).map_err(|_| Failure::Shape)?;
    let excess = discharge_all(context, &rule, &[])?;
    context.note(&excess);
    let under = under_distribution(context, distribution, x.name()).ok_or(Failure::Shape)?;
    let term = term.at(&x, &Term::from(&under.x));
    let mean = context
        .supposing(&[&excess], |inner| inner.establish(&under.mean(&term).at_most(start + excess.right()), THOROUGH));
    Ok([excess].into_iter().chain(mean).collect())
}

/// A guess at the integral of the term from `u` on: each piece is the derivative of a multiple of one of a few forms.
fn integral_beyond(context: &mut Context, term: &Term, u: &Variable) -> Option<Term> {
    let (level, mut total) = (Term::from(u), Vec::new());
    for (weight, piece) in weighted_pieces(&simplified_value(context, term)?, u)? {
        let written = piece.to_term();
        let mut guesses = vec![written.clone(), &written * &level, &written / &level];
        guesses.extend(piece.denominator().map(|(factor, _)| &written * factor.to_term()));
        let exponent = piece.as_polynomial().and_then(|polynomial| exponent_of(polynomial.as_single()?.0));
        let rate = exponent.map(|exponent| (exponent * -2 / level.pow(2)).normal()).filter(|rate| !rate.mentions(u));
        guesses.extend(rate.map(|rate| (-&(rate.pow(Rational::HALF) * &level)).apply(Op::NormalCdf)));
        total.push(guesses.iter().find_map(|guess| {
            let multiple = simplest_form(context, &(-&written / guess.differentiate(u, &mut Vec::new())?))?;
            (!multiple.mentions(u)).then(|| weight.to_term() * multiple * guess.normal())
        })?);
    }
    Some(Term::join(Op::Add, total))
}
