//! The identities by which each built-in function is simplified.

use super::glue::{Sides, conjuncts, once, product};
use super::shape::{is_numeric, negated, sign_statement};
use super::{Prover, QUICK};
use crate::kernel::{Fact, Fraction, Head, Monomial, Op, Term, small_factors};
use crate::number::{MAX_PRECISION, Rational};

/// Bases with their exponents.
type Powers = Vec<(Term, Rational)>;

impl Prover {
    /// An equation for a defined application whose operands are simplified.
    pub(super) fn rewrite_function(&mut self, atom: &Term, op: Op) -> Option<Fact> {
        match (op, atom.arguments()) {
            (Op::Exp, [a]) => self.meet(Fact::exp_of_log(a.under(Op::Log)?.first()?), &[]),
            (Op::Log, [a]) => match a.under(Op::Exp) {
                Some([inner]) => self.meet(Fact::log_of_exp(inner), &[]),
                _ => self.split_log(atom, a),
            },
            (Op::Power, [base, exponent]) => match exponent.as_number() {
                Some(exponent) => self.split_root(atom, base, exponent),
                None => self.property(atom).iter().skip(1).find_map(|conditional| self.detach(conditional)),
            },
            (Op::Abs | Op::Min | Op::Max, _) => self.decided_piece(atom).or_else(|| self.oriented_abs(atom)),
            (Op::Kl, _) if !atom.has_variables() => self.closed_kl(atom),
            (Op::Floor | Op::Ceil, [a]) => self.rounded(atom, a),
            (Op::Sinh | Op::Cosh | Op::Tanh, _) => self.property(atom).pop(),
            (Op::Factorial, [n]) => {
                let offset = n.fraction()?.as_polynomial()?.coefficient(&Monomial::default());
                let step = self.property(atom).pop().filter(|_| offset.is_positive() && offset <= 8.into())?;
                n.has_variables().then(|| self.detach(&step))?
            }
            (Op::Mass, [q, point]) => match (q.head(), point.head()) {
                (Head::Masses(_), Head::Point(_, position)) => {
                    self.meet(Fact::masses(q), &[])?.conjunct(*position).ok()
                }
                _ => None,
            },
            (Op::RelativeEntropy, [q, prior]) if q == prior => self.meet(Fact::own_relative_entropy(q), &[]),
            (Op::First | Op::Second, _) => self.meet(Fact::part_of_pair(atom), &[]),
            (Op::RelativeEntropy, [q, _]) if q.under(Op::Product).is_some() => {
                self.meet(Fact::product_relative_entropy(atom), &[])
            }
            (Op::RelativeEntropy, [q, _]) if q.under(Op::Normal).is_some() || q.as_binder().is_some() => {
                self.relative_entropy_in_closed_form(atom)
            }
            (Op::KlLower | Op::BinomLower, _) if atom.has_variables() => self.property(atom).pop(),
            (Op::RelativeEntropy, [q, prior]) if matches!(q.head(), Head::Masses(_)) => {
                let is_null = self.null_masses(q);
                self.meet(Fact::listed_relative_entropy(q, prior, &is_null), &[])
            }
            _ => None,
        }
    }

    pub(super) fn null_masses(&mut self, q: &Term) -> Vec<bool> {
        let points = q.sort().space().map(Term::points).unwrap_or_default();
        let written = matches!(q.head(), Head::Masses(_)).then(|| q.arguments().to_vec());
        let masses = written.unwrap_or_else(|| points.iter().map(|point| q.with(Op::Mass, point)).collect());
        masses.iter().map(|mass| self.establish(&mass.equals(0), 0).is_some()).collect()
    }

    /// A number of known sign as a product of powers of positive terms, with proofs that they are.
    /// Factors of unknown sign are left together as one. With `is_strict` false, a factor may be 0.
    fn positive_factors(&mut self, term: &Term, is_strict: bool) -> Option<(Powers, Vec<Fact>)> {
        let value = term.fraction()?;
        let (scale, factors) = self.factorize(&value)?;
        let (mut found, mut signs) = (Vec::new(), Vec::new());
        let mut rest = Fraction::from(if scale.is_positive() { Rational::ONE } else { -Rational::ONE });
        let whole = self.meet(Fact::in_domain(&if is_strict { term.log() } else { term.pow(Rational::HALF) }), &[]);
        let mut quotient = product(&[]);
        for (factor, power) in factors {
            let (base, exponent) = match factor.as_single().map(|(monomial, _)| monomial.factors()) {
                Some([(atom, exponent)]) => (atom.clone(), exponent * Rational::from(power)),
                _ => (factor.to_term(), power.into()),
            };
            let base_value = Fraction::clone(&*base.fraction()?);
            let weak =
                |prover: &mut Prover| (!is_strict && power > 0).then(|| prover.sign(&base_value, false, QUICK))?;
            match self.sign(&base_value, true, QUICK).or_else(|| weak(self)) {
                Some(sign) if sign.is_positive || exponent.is_integer() => {
                    let positive = if sign.is_positive { base } else { negated(&base_value).to_term() };
                    rest = rest.scale(&sign.unit().checked_pow(power)?);
                    let size = self.sign(&Fraction::from(factor), sign.fact.is_strict(), QUICK)?;
                    quotient.gaps.push((size.fact, -power));
                    signs.push(sign.fact);
                    found.push((positive, exponent));
                }
                _ if !is_strict && power > 0 && power % 2 == 0 => found.push((base.abs(), exponent)),
                _ => rest = rest.times(&Fraction::from(factor).pow(power)?)?,
            }
        }
        found.extend(small_factors(&scale.abs()).into_iter().map(|(prime, count)| (prime.into(), count.into())));
        if rest.as_constant().is_none_or(|unit| !unit.is_one()) {
            // The rest has the sign of the whole, once the positive factors are divided out.
            quotient.gaps.push((whole?, 1));
            quotient.weight = scale.abs().recip()?;
            let goal = sign_statement(rest.to_term(), is_strict);
            signs.push(self.combine(&goal, &[quotient]).or_else(|| self.establish(&goal, QUICK))?);
            found.push((rest.to_term(), Rational::ONE));
        }
        let is_trivial = matches!(found.as_slice(), [(_, exponent)] if exponent.is_one());
        (!is_trivial).then_some((found, signs))
    }

    fn split_log(&mut self, atom: &Term, argument: &Term) -> Option<Fact> {
        let (factors, signs) = self.positive_factors(argument, true)?;
        let law = self.meet(Fact::log_of_product(&factors), &super::glue::refs(&signs))?;
        self.note(&law);
        self.combine(&atom.equals(law.right()), &[once(&law)])
    }

    fn split_root(&mut self, root: &Term, radicand: &Term, exponent: &Rational) -> Option<Fact> {
        radicand.as_number().is_none().then_some(())?;
        let (factors, signs) = self.positive_factors(radicand, false)?;
        let law = self.meet(Fact::power_of_product(&factors, exponent), &super::glue::refs(&signs))?;
        self.note(&law);
        let direct = self.combine(&root.equals(law.right()), &[once(&law)]);
        direct.or_else(|| {
            // With an absolute value among the factors, the product is the radicand in each case of its sign.
            let product = law.left().arguments().first()?;
            let goal = product.equals(radicand);
            let (size, _) = factors.iter().find(|(factor, _)| factor.under(Op::Abs).is_some())?;
            let either = self.property(size).pop()?;
            let same = self.split(&either, &goal, &mut |inner| inner.establish(&goal, QUICK))?;
            law.rewrite(&[&same], &root.equals(law.right())).ok()
        })
    }

    /// The piece of `abs`, `min` or `max` that applies, if the facts decide it.
    fn decided_piece(&mut self, atom: &Term) -> Option<Fact> {
        let either = self.property(atom).pop()?;
        let goal = either.statement().arguments().iter().find_map(|case| {
            let [condition, equation] = case.arguments() else { return None };
            Some((self.establish(condition, QUICK)?, equation.clone()))
        });
        let (condition, goal) = goal?;
        let mut branches = Vec::new();
        for case in either.statement().arguments() {
            let case = Fact::assume(case).ok()?;
            let (other, equation) = (case.conjunct(0).ok()?, case.conjunct(1).ok()?);
            branches.push(match *equation.statement() == goal {
                true => equation,
                false => equation
                    .then(&self.antisymmetry(&other, &condition)?)
                    .filter(|fact| *fact.statement() == goal)
                    .or_else(|| equation.then(&self.antisymmetry(&condition, &other)?))?,
            });
        }
        either.cases(&goal, &branches).ok()
    }

    fn closed_kl(&mut self, atom: &Term) -> Option<Fact> {
        let either = self.property(atom).pop()?;
        let is_open =
            |case: &&Term| case.arguments().first().is_some_and(|condition| self.establish(condition, 0).is_some());
        let goal = either.statement().arguments().iter().find(is_open)?.arguments().last()?.clone();
        let branch = |case: &Term| {
            let mut parts = conjuncts(&Fact::assume(case).ok()?);
            let equation = parts.pop().filter(|equation| *equation.statement() == goal);
            equation.or_else(|| parts.iter().find_map(|part| self.clash(part, 0))?.cases(&goal, &[]).ok())
        };
        either.cases(&goal, &either.statement().arguments().iter().map(branch).collect::<Option<Vec<_>>>()?).ok()
    }

    /// `abs(c * a) = abs(c) * abs(a)`, so that `abs(a - b)` and `abs(b - a)` meet.
    fn oriented_abs(&mut self, atom: &Term) -> Option<Fact> {
        let value = atom.under(Op::Abs)?.first()?.fraction()?;
        let scale = value.numerator().leading()?.1.clone();
        let unit = value.scale(&scale.recip().filter(|inverse| !inverse.is_one())?).to_term().abs();
        let goal = atom.equals(&unit * scale.abs());
        let (outer, inner) = (self.property(atom).pop()?, self.property(&unit).pop()?);
        let mut outer_branches = Vec::new();
        for first in outer.statement().arguments() {
            let mut branches = Vec::new();
            for second in inner.statement().arguments() {
                let facts = [first, second].map(|case| Fact::assume(case).map(|case| conjuncts(&case)));
                let facts: Vec<Fact> = facts.into_iter().flatten().flatten().collect();
                branches.push(self.linear_from(&goal, &facts)?);
            }
            outer_branches.push(inner.cases(&goal, &branches).ok()?);
        }
        outer.cases(&goal, &outer_branches).ok()
    }

    fn rounded(&mut self, atom: &Term, argument: &Term) -> Option<Fact> {
        if let Some(is_integer) = self.establish(&argument.integer(), QUICK) {
            let mut facts = self.property(atom);
            for difference in [atom - argument, argument - atom] {
                let above = self.linear_from(&difference.above(-1), &facts)?;
                let integer = self.meet(Fact::integer(&difference), &[&is_integer])?;
                facts.push(self.meet(Fact::discrete(&difference, &-Rational::ONE), &[&above, &integer])?);
            }
            return self.linear_from(&atom.equals(argument), &facts);
        }
        let limit = if is_numeric(atom) { MAX_PRECISION } else { 64 };
        let mut precisions = std::iter::successors(Some(64), |bits| Some(bits * 4)).take_while(|bits| *bits <= limit);
        precisions.find_map(|precision| {
            let range = self.interval(atom, precision)?;
            let value = range.lower().filter(|value| Some(value) == range.upper().as_ref())?;
            self.enclosed(&atom.equals(value), precision)
        })
    }
}
