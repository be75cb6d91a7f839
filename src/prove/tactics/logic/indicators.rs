//! Indicators, and powers that do not tell the cases of a function apart.

use crate::kernel::{Fact, Op, Term};
use crate::number::Rational;
use crate::prove::context::{Context, IMMEDIATE, QUICK};
use crate::prove::refusal::Refusable;
use crate::prove::shape::{is_indicator, pairs};
use crate::prove::steps::{clash, identity, property};

/// `indicator(s) = 1` or `indicator(s) = 0`, if the facts decide `s`.
pub fn decided_indicator(context: &mut Context, indicator: &Term) -> Option<Fact> {
    let either = property(context, indicator).pop()?;
    let cases = either.statement().arguments();
    let condition = |case: &Term| case.arguments().first().cloned();
    let (decided, proof) = cases.iter().find_map(|case| Some((case, context.establish(&condition(case)?, QUICK)?)))?;
    let goal = decided.arguments().last()?;
    let mut branch = |case: &Term| {
        let assumed = Fact::assume(case).expected()?;
        if case == decided {
            return assumed.conjunct(1).expected();
        }
        let other = assumed.conjunct(0).expected()?;
        let (holds, fails) = if case == cases.first()? { (&other, &proof) } else { (&proof, &other) };
        let falsehood = match fails.statement().under(Op::Implies) {
            Some(_) => fails.modus_ponens(holds).expected()?,
            None => context.supposing(&[fails], |inner| clash(inner, holds, IMMEDIATE))?,
        };
        falsehood.cases(goal, &[]).expected()
    };
    either.cases(goal, &cases.iter().map(&mut branch).collect::<Option<Vec<_>>>()?).expected()
}

/// `indicator(s)^k = indicator(s)` for a positive `k`, and `abs(t)^k = t^k` for an even one.
pub fn plain_power(context: &mut Context, atom: &Term, exponent: &Rational) -> Option<Fact> {
    let value = match atom.under(Op::Abs) {
        Some([inner]) if (exponent * Rational::HALF).is_integer() && exponent.is_positive() => {
            inner.pow(exponent.clone())
        }
        _ if is_indicator(atom) && exponent.is_positive() && !exponent.is_one() => atom.clone(),
        _ => return None,
    };
    let (either, goal) = (property(context, atom).pop()?, atom.pow(exponent.clone()).equals(value));
    let mut branch = |case: &Term| {
        let equation = Fact::assume(case).expected()?.conjunct(1).expected()?;
        let [power, value] = [0, 1].map(|side| goal.arguments()[side].replace(&pairs(&[&equation])));
        identity(context, &power, &value)?.rewrite(&[&equation], &goal).expected()
    };
    let branches = either.statement().arguments().iter().map(&mut branch).collect::<Option<Vec<_>>>()?;
    either.cases(&goal, &branches).expected()
}
