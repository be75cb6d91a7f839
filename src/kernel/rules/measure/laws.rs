//! The table of laws. Each `match` here has a case for each family.

use crate::kernel::{Binder, Fact, Family, Op, Refusal, Term};
use crate::number::Rational;

/// The highest moment in the table.
pub const MAX_MOMENT: i64 = 16;

/// An expectation has the value if `finite`, and is undefined if `infinite`.
struct Row {
    finite: Term,
    value: Term,
    infinite: Term,
}

impl Row {
    fn always(value: Term) -> Row {
        Row { finite: Term::truth(), value, infinite: Term::falsehood() }
    }
}

impl Family {
    /// The condition on the parameters, and what holds of `t` almost everywhere.
    fn support(self, parameters: &[Term], t: &Term) -> Option<(Term, Term)> {
        match (self, parameters) {
            (Family::Normal, [_, positive]) | (Family::StudentT, [positive]) => Some((positive.above(0), t.defined())),
            (Family::Exponential, [mean]) => Some((mean.above(0), t.above(0))),
            (Family::Bernoulli, [p]) => Some((p.at_least(0).and(p.at_most(1)), t.equals(0).or(t.equals(1)))),
            _ => None,
        }
    }

    /// `E(t^k)`, for `k >= 1`.
    fn moment(self, parameters: &[Term], k: i64) -> Option<Row> {
        match (self, parameters) {
            (Family::Normal, [mean, sd]) => {
                let next = |(lower, last): (Term, Term), j: i64| (last.clone(), mean * last + sd.pow(2) * j * lower);
                Some(Row::always((1..k).fold((1.into(), mean.clone()), next).1))
            }
            (Family::Exponential, [mean]) => Some(Row::always(mean.pow(k) * Rational::from(k).factorial()?)),
            (Family::Bernoulli, [p]) => Some(Row::always(p.clone())),
            (Family::StudentT, [df]) => {
                let even = || Term::join(Op::Multiply, (1..=k / 2).map(|j| df * (2 * j - 1) / (df - 2 * j)));
                Some(Row {
                    finite: df.above(k),
                    value: if k % 2 == 1 { 0.into() } else { even() },
                    infinite: df.at_most(k),
                })
            }
            _ => None,
        }
    }

    /// `E(exp(c * t))`
    fn exponential_moment(self, parameters: &[Term], c: &Term) -> Option<Row> {
        match (self, parameters) {
            (Family::Normal, [mean, sd]) => Some(Row::always((c * mean + (c * sd).pow(2) / 2).exp())),
            (Family::Exponential, [mean]) => {
                let (rate, one) = (c * mean, Term::from(1));
                Some(Row { finite: rate.below(1), value: &one / (&one - &rate), infinite: rate.at_least(1) })
            }
            (Family::Bernoulli, [p]) => Some(Row::always(Term::from(1) - p + p * c.exp())),
            (Family::StudentT, _) => Some(Row { finite: c.equals(0), value: 1.into(), infinite: c.differs(0) }),
            _ => None,
        }
    }
}

fn parts(law: &Term) -> Result<(Family, &Term, &[Term]), Refusal> {
    match law.as_binder() {
        Some((Binder::Law(family), [distribution, parameters @ ..])) => Ok((family, distribution, parameters)),
        _ => Err(Refusal::Shape),
    }
}

/// `(finite implies E = value) and (infinite implies E is undefined)`, for the expectation of `integrand(t)`.
fn state(law: &Term, row: Option<Row>, integrand: impl Fn(&Term) -> Term) -> Result<Term, Refusal> {
    let (row, (x, t)) = row.zip(law.open_fresh()).ok_or(Refusal::Shape)?;
    let expectation = integrand(&t).expectation(&x, parts(law)?.1);
    Ok(row.finite.implies(expectation.equals(row.value)).and(row.infinite.implies(expectation.defined().negation())))
}

impl Fact {
    /// From a law: its parameters are valid, and its term lies in the support almost everywhere.
    pub fn law_support(law: &Term) -> Result<Fact, Refusal> {
        let (family, distribution, parameters) = parts(law)?;
        let (x, t) = law.open_fresh().ok_or(Refusal::Shape)?;
        let (valid, support) = family.support(parameters, &t).ok_or(Refusal::Shape)?;
        Fact::schema(vec![law.clone()], valid.and(support.almost(&x, distribution)))
    }

    /// From a law of `t`: when `E(t^k)` is defined, and its value.
    pub fn law_moment(law: &Term, k: i64) -> Result<Fact, Refusal> {
        Refusal::Shape.unless((1..=MAX_MOMENT).contains(&k))?;
        let (family, _, parameters) = parts(law)?;
        Fact::schema(vec![law.clone()], state(law, family.moment(parameters, k), |t| t.pow(k))?)
    }

    /// From a law of `t` and a defined `c`: when `E(exp(c * t))` is defined, and its value.
    pub fn law_exponential_moment(law: &Term, c: &Term) -> Result<Fact, Refusal> {
        let (family, _, parameters) = parts(law)?;
        let conclusion = state(law, family.exponential_moment(parameters, c), |t| (c * t).exp())?;
        Fact::schema(vec![law.clone(), c.defined()], conclusion)
    }

    /// From a normal law of `t`, and defined `b` and `c`: when `E(exp(b * t + c * t^2))` is defined, and its value.
    pub fn law_quadratic_moment(law: &Term, b: &Term, c: &Term) -> Result<Fact, Refusal> {
        let (Family::Normal, _, [mean, sd]) = parts(law)? else { return Err(Refusal::Shape) };
        let room = Term::from(1) - c * sd.pow(2) * 2;
        let value = ((b * mean + c * mean.pow(2) + (b * sd).pow(2) / 2) / &room).exp() / room.pow(Rational::HALF);
        let row = Row { finite: room.above(0), value, infinite: room.at_most(0) };
        let conclusion = state(law, Some(row), |t| (b * t + c * t.pow(2)).exp())?;
        Fact::schema(vec![law.clone(), b.defined(), c.defined()], conclusion)
    }
}
