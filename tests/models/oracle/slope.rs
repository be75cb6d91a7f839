//! Derivatives, by carrying a slope along with each value.

use surebound::kernel::{Head, Op, Term};

use super::Missing::{Undefined, Unsure};
use super::functions::{apply, power};
use super::{Evaluator, Outcome, Real, Value};

const ZERO: Real = Real::ZERO;
const ONE: Real = Real::ONE;

/// Whether the term mentions the variable that is bound so many binders above it.
fn varies(term: &Term, depth: u32) -> bool {
    match (term.head(), term.arguments()) {
        (Head::Bound(index, _), _) => *index == depth,
        (Head::Binder(..), [outer @ .., body]) => varies(body, depth + 1) || outer.iter().any(|own| varies(own, depth)),
        (_, operands) => operands.iter().any(|operand| varies(operand, depth)),
    }
}

impl Evaluator<'_> {
    pub(super) fn derivative(&mut self, body: &Term, place: Real) -> Outcome<Real> {
        self.number_at(body, Value::Number(place))?;
        match self.binding(Value::Number(place), |inner| inner.slope(body)) {
            Ok(slope) => Ok(slope),
            Err(_) if matches!(place, Real::Exact(_, ..=100)) && self.has_corner(body, place) => Err(Undefined),
            Err(_) => Err(Unsure),
        }
    }

    /// Whether the body stops or bends sharply here, judged at two distances that are tiny beside the numbers in use.
    fn has_corner(&mut self, body: &Term, place: Real) -> bool {
        let mut bend = |steps: i64| {
            let step = Real::ratio(1, steps);
            let [left, here, right] =
                [place - step, place, place + step].map(|x| self.number_at(body, Value::Number(x)));
            Ok(((left? - here? * 2.into() + right?) * steps.into()).abs())
        };
        match (bend(1 << 20), bend(1 << 26)) {
            (Err(Undefined), Err(Undefined)) => true,
            // A smooth bend would have shrunk 64-fold.
            (Ok(far), Ok(near)) => near.ends().0 > 1e-3 && near.ends().0 > far.ends().1 * 0.9,
            _ => false,
        }
    }

    /// Fails unless each operation is smooth where it is applied.
    fn slope(&mut self, term: &Term) -> Outcome<Real> {
        use Op::*;
        let (op, operands) = match term.head() {
            _ if !varies(term, 0) => return Ok(ZERO),
            Head::Bound(..) => return Ok(ONE),
            Head::Op(op) if !matches!(op, Mass | RelativeEntropy | Real | Datum | IfEqual) => (*op, term.arguments()),
            _ => return Err(Unsure),
        };
        let value = self.number(term)?;
        let jets = operands.iter().map(|own| Ok((self.number(own)?, self.slope(own)?))).collect::<Outcome<Vec<_>>>()?;
        let if_apart = |a: super::Real, b: super::Real, when_less, when_more| match (a.below(b), b.below(a)) {
            (Some(true), _) => Ok(when_less),
            (_, Some(true)) => Ok(when_more),
            _ => Err(Unsure),
        };
        Ok(match (op, &jets[..]) {
            (Add, _) => jets.iter().map(|(_, slope)| *slope).sum(),
            (Multiply, _) => jets.iter().fold((ONE, ZERO), |(a, da), &(b, db)| (a * b, a * db + da * b)).1,
            (Subtract, &[(_, da), (_, db)]) => da - db,
            (Negate, &[(_, da)]) => -da,
            (Divide, &[(_, da), (b, db)]) => (da - value * db).over(b)?,
            (Power, &[(a, da), (b, _)]) if b.is_integer() == Some(true) && !varies(&operands[1], 0) => {
                if b == ZERO {
                    ZERO
                } else {
                    b * power(a, b - ONE)? * da
                }
            }
            (Power, &[(a, da), (b, db)]) => value * (db * a.log()? + (b * da).over(a)?),
            (Exp, &[(_, da)]) => value * da,
            (Log, &[(a, da)]) => da.over(a)?,
            (Abs, &[(a, da)]) => if_apart(a, ZERO, -da, da)?,
            (Min, &[(a, da), (b, db)]) => if_apart(a, b, da, db)?,
            (Max, &[(a, da), (b, db)]) => if_apart(a, b, db, da)?,
            (Floor | Ceil, &[(a, _)]) if a.is_integer() == Some(false) => ZERO,
            (Sinh, &[(a, da)]) => apply(Cosh, &[a])? * da,
            (Cosh, &[(a, da)]) => apply(Sinh, &[a])? * da,
            (Tanh, &[(a, da)]) => da.over(power(apply(Cosh, &[a])?, 2.into())?)?,
            (Kl, &[(q, dq), (p, dp)]) => {
                let (heads, tails) = (q.over(p)?, (ONE - q).over(ONE - p)?);
                dq * heads.over(tails)?.log()? + dp * (tails - heads)
            }
            (NormalCdf, &[(a, da)]) => {
                let peak = super::Real::near(std::f64::consts::TAU.sqrt().recip(), 0.0);
                peak * (a * a).over((-2).into())?.exp() * da
            }
            _ => return Err(Unsure),
        })
    }
}
