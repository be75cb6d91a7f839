//! Infinite sums, and sums over a space: linearity, and the closed forms.

use super::average::pieces;
use super::glue::{Sides, refs};
use super::shape::{exponent_of, linear_in};
use super::{Depth, Prover, QUICK};
use crate::kernel::{Fact, Fraction, Op, Term, Variable};

impl Prover {
    /// `series = other`, where the search proves their terms equal. It may choose the other's term.
    fn series_like(
        &mut self,
        series: &Term,
        search: &dyn Fn(&mut Prover, &Term, &Term) -> Option<Fact>,
    ) -> Option<Fact> {
        let (k, term) = series.open_fresh()?;
        let each = self.for_each_index(series, &k, |inner| search(inner, &term, &Term::from(&k)))?;
        let other = each.0.right().series(&k, series.operands().first());
        self.meet(Fact::series_compare(series, Op::Equal, &other), &[&each.1])
    }

    /// An equation with the series on its left, which also shows it defined.
    pub(super) fn series_value(&mut self, series: &Term, depth: Depth) -> Option<Fact> {
        if let Ok(listed) = Fact::series_listed(series) {
            return self.meet(Ok(listed), &[]);
        }
        let ((k, term), first) = (series.open_fresh()?, series.operands().first());
        let (simple, all) =
            self.for_each_index(series, &k, |inner| inner.defined_at(&term, depth).and(inner.simplify(&term)))?;
        let (mut parts, mut known) = (Vec::new(), Vec::new());
        let split = pieces(&*simple.right().fraction()?, &k)?;
        for (weight, piece) in &split {
            parts.push((weight.to_term(), piece.to_term()));
            known.extend(self.summable(piece, &k, first));
        }
        let is_known = self.occurrence(series).is_some();
        if known.len() < parts.len() && is_known {
            // It is its own evidence: its simplified form is defined, and so is a positive multiple of that.
            let whole = simple.right().series(&k, first);
            let same = self.series_like(&whole, &|inner, own, at| inner.establish(&own.equals(series.open(at)), 0));
            let same =
                same.or_else(|| self.meet(Fact::series_compare(series, Op::Equal, &whole), &[&all])?.flipped())?;
            self.note(&same);
            let [(weight, piece)] = parts.as_slice() else { return same.flipped() };
            let scaled =
                self.meet(Fact::series_linear(&k, first, &[(Term::from(1) / weight, simple.right().clone())]), &[]);
            let Some(scaled) = scaled else { return same.flipped() };
            self.note(&scaled);
            let unit = self.series_like(&piece.series(&k, first), &|inner, own, at| {
                inner.establish(&own.equals(scaled.left().open(at)), 0)
            })?;
            known = vec![Fact::defined(unit.left(), &[&unit]).ok()?];
        }
        known.iter().for_each(|fact| self.note(fact));
        let linear = self.meet(Fact::series_linear(&k, first, &parts), &[])?;
        self.note(&linear);
        let same =
            self.series_like(series, &|inner, own, at| inner.establish(&own.equals(linear.left().open(at)), 0))?;
        let total = same.then(&linear)?;
        total.rewrite(&refs(&known), &series.equals(total.right().replace(&super::glue::pairs(&refs(&known))))).ok()
    }

    /// An equation with the series of a piece on its left: its closed form, or itself if it is known to be finite.
    fn summable(&mut self, piece: &Fraction, k: &Variable, first: Option<&Term>) -> Option<Fact> {
        let series = piece.to_term().series(k, first);
        let rule = first.and_then(|first| self.closed_series(piece, k, first));
        let known = rule.or_else(|| Fact::defined(&series.normal(), &[&self.occurrence(&series.normal())?]).ok())?;
        self.note(&known);
        let ratio = known.left().open(&k.into()).fraction().and_then(|own| piece.times(&own.recip()?))?.to_term();
        let scaled = self.meet(Fact::series_linear(k, first, &[(ratio, known.left().open(&k.into()))]), &[])?;
        self.note(&scaled);
        let same =
            self.series_like(&series, &|inner, own, at| inner.establish(&own.equals(scaled.left().open(at)), QUICK))?;
        let total = same.then(&scaled)?;
        total.rewrite(&[&known], &series.equals(total.right().replace(&super::glue::pairs(&[&known])))).ok()
    }

    fn closed_series(&mut self, piece: &Fraction, k: &Variable, first: &Term) -> Option<Fact> {
        if let Some(exponent) = piece.as_polynomial().and_then(|own| exponent_of(own.as_single()?.0)) {
            let rate = (exponent / k).normal();
            return (!rate.mentions(k)).then(|| self.meet(Fact::series_geometric(first, &rate), &[]))?;
        }
        let (_, factors) = self.factorize(piece)?;
        let offset = |(factor, _): &(crate::kernel::Polynomial, i64)| {
            let (slope, rest) = linear_in(factor, &k.into())?;
            Some(super::shape::quotient(&rest, &slope)?.to_term())
        };
        let [a, b] = <[Term; 2]>::try_from(factors.iter().map(offset).collect::<Option<Vec<_>>>()?).ok()?;
        let lower = [(&a, &b), (&b, &a)].into_iter().find(|(low, high)| (*high - *low).normal() == 1.into())?.0;
        self.meet(Fact::series_telescoping(first, lower), &[])
    }

    /// A partial sum is at most each known series with its terms.
    pub(super) fn partial_sum_bound(&mut self, sum: &Term) -> Option<Fact> {
        let ([first, last], (k, term)) = (sum.operands(), sum.open_fresh()?) else { return None };
        let series = term.series(&k, Some(first));
        self.occurrence(&series)?;
        self.meet(Fact::series_partial(&series, last), &[])
    }
}
