//! Ways forward when the search alone fails: `monotone` and `induction`.

use super::glue::{Sides, conjuncts};
use super::opening::guarded;
use super::rules::Failure;
use super::shape::{leaves, order, sign_statement, sorted, subterms};
use super::{Prover, QUICK};
use crate::kernel::{Binder, Fact, Op, Sort, Term, Variable};

/// The most places between which a monotone function is compared.
const MAX_PLACES: usize = 7;

impl Prover {
    /// From the sign of a derivative on an interval: how the function compares between the places that the goal
    /// speaks of, and the ends of the interval.
    pub(super) fn monotone(&mut self, premise: &Fact, goal: &Term) -> Result<Vec<Fact>, Failure> {
        let (a, body) =
            premise.statement().open_fresh().filter(|(a, _)| *a.sort() == Sort::Number).ok_or(Failure::Shape)?;
        let (range, sign) = guarded(&body).map_or((Term::truth(), &body), |(range, sign)| (range.clone(), sign));
        let is_slope = |part: &Term| part.as_binder() == Some((Binder::Derivative, &[Term::from(&a)]));
        let slope =
            subterms(sign, is_slope).pop().filter(|slope| !slope.open(&0.into()).mentions(&a)).ok_or(Failure::Shape)?;
        let (x, term) = slope.open_fresh().ok_or(Failure::Shape)?;
        let rises = super::shape::contains(sign.arguments().last().ok_or(Failure::Shape)?, &slope);
        let mut places = super::instances::values_for(&term.defined().forall(&x), goal, false);
        places.extend(leaves(goal));
        let ends = range.under(Op::And).unwrap_or(std::slice::from_ref(&range)).iter().flat_map(Term::arguments);
        places.extend(ends.filter(|end| !end.mentions(&a)).cloned().chain([0.into(), 1.into()]));
        let mut seen = Vec::new();
        places.retain(|place| {
            !seen.contains(place) && {
                seen.push(place.clone());
                true
            }
        });
        places.retain(|place| self.defined(&term.at(&x, place)).is_some());
        let places = sorted(places.into_iter().take(MAX_PLACES).collect());
        let shape = if rises { term.clone() } else { -&term };
        let mut facts = Vec::new();
        for (u, v) in places
            .iter()
            .flat_map(|u| places.iter().map(move |v| (u, v)))
            .filter(|(u, v)| u != v && (u.has_variables() || v.has_variables() || !goal.has_variables()))
        {
            for is_strict in [false, true].into_iter().take(if sign.under(Op::Less).is_some() { 2 } else { 1 }) {
                let ordered = u.with(order(is_strict), v);
                if self.establish(&v.with(order(!is_strict), u), QUICK).is_none() {
                    let case = Fact::assume(&ordered)?;
                    let fact = self.supposing(&[&case], |inner| inner.compare_at(premise, (&x, &shape), &case));
                    facts.extend(fact.and_then(|fact| fact.discharge(&ordered).ok()));
                }
            }
        }
        if facts.is_empty() {
            Err(Failure::Unmet(range.at(&a, places.last().unwrap_or(&Term::from(&a)))))
        } else {
            Ok(facts)
        }
    }

    fn compare_at(&mut self, premise: &Fact, (x, shape): (&Variable, &Term), ordered: &Fact) -> Option<Fact> {
        let (u, v, y) = (ordered.left(), ordered.right(), Variable::new(x.name(), Sort::Number));
        let (place, is_strict) = (Term::from(&y), ordered.is_strict());
        let inside = Fact::assume(&place.above(u).and(place.below(v))).ok()?;
        let slope = self.with_variable(&y, std::slice::from_ref(&inside), |inner| {
            let instance = inner.specialize(premise, &place)?;
            let sign = if guarded(instance.statement()).is_some() { inner.detach(&instance)? } else { instance };
            inner.learn(&sign, true);
            inner.establish(&sign_statement(shape.derivative(x, &place), is_strict), QUICK + 1)
        })?;
        let everywhere = slope.discharge(inside.statement()).ok()?.generalize(&y).ok()?;
        self.discharge_all(&Fact::mean_value(x, shape, u, v, is_strict).ok()?, &[ordered, &everywhere]).ok()
    }

    /// `forall k in a..b: A`, from `A` at `a` and the step from `k` to `k + 1`. The error is the one that failed.
    pub fn by_induction(&mut self, goal: &Term) -> Result<Fact, Failure> {
        let (k, body) = goal.open_fresh().ok_or(Failure::Shape)?;
        let (range, claim) = guarded(&body).ok_or(Failure::Shape)?;
        let [is_integer, from, upper @ ..] = range.under(Op::And).ok_or(Failure::Shape)? else {
            return Err(Failure::Shape);
        };
        let first =
            from.arguments().first().filter(|_| is_integer.under(Op::Integer).is_some()).ok_or(Failure::Shape)?;
        let statement = upper.iter().fold(claim.clone(), |claim, limit| limit.implies(claim));
        let next = statement.at(&k, &(Term::from(&k) + 1));
        let start = self.require(&statement.at(&k, first))?;
        let (index, hypothesis) = (Fact::assume(&is_integer.and(from.clone()))?, Fact::assume(&statement)?);
        let step = self.supposing(&[&index, &hypothesis], |inner| inner.require(&next))?;
        let step = step.discharge(&statement)?.discharge(index.statement())?.generalize(&k)?;
        let all = self.discharge_all(&Fact::induction(&k, first, &statement)?, &[&start, &step])?;
        let parts = conjuncts(&Fact::assume(range)?);
        let (lower, limits) = parts.split_at_checked(2).ok_or(Failure::Shape)?;
        let instance = self
            .specialize(&all, &Term::from(&k))
            .ok_or(Failure::Shape)?
            .modus_ponens(&Fact::conjunction(&super::glue::refs(lower))?)?;
        Ok(limits
            .iter()
            .try_fold(instance, |fact, limit| fact.modus_ponens(limit))?
            .discharge(range)?
            .generalize(&k)?)
    }
}
