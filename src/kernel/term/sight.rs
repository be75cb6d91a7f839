//! Which draws of a sample a term may depend on.
//!
//! Indices are compared with the values of data hidden, so that both phases of a check decide alike.

use super::{Binder, Extent, Head, Op, Term, Variable};

/// The draws of a sample from one index on, to a last one if there is one. Neither index depends on that sample.
#[derive(Clone, Debug)]
pub struct Span {
    pub sample: Variable,
    pub first: Term,
    pub last: Option<Term>,
}

/// The sign of `b - a`, if that is the same number whatever the variables are.
fn sign_of_gap(a: &Term, b: &Term) -> Option<std::cmp::Ordering> {
    Some((b - a).hidden().normal().as_number()?.cmp(&0.into()))
}

/// An index that is missing lies beyond all others.
fn is_at_most(a: Option<&Term>, b: Option<&Term>) -> bool {
    b.is_none_or(|b| a.and_then(|a| sign_of_gap(a, b)).is_some_and(|sign| sign.is_ge()))
}

impl Span {
    /// That the two have no draw in common. It is plain truth or falsehood where the indices show which.
    pub fn apart_from(&self, other: &Span) -> Term {
        let mut cases = Vec::new();
        for (early, late) in [(self, other), (other, self)] {
            let Some(last) = &early.last else { continue };
            match sign_of_gap(last, &late.first) {
                Some(sign) if sign.is_gt() => return Term::truth(),
                Some(_) => {}
                None if late.first == 1.into() => {}
                None => cases.push(last.below(&late.first)),
            }
        }
        Term::join(Op::Or, cases)
    }

    pub fn ends_before(&self, index: &Term) -> bool {
        self.last.as_ref().and_then(|last| sign_of_gap(last, index)).is_some_and(|sign| sign.is_gt())
    }

    /// Whether each draw that this has in common with `scope` is plainly one of `outer`.
    pub fn lies_in(&self, outer: &Span, scope: &Span) -> bool {
        [self, scope].iter().any(|span| is_at_most(Some(&outer.first), Some(&span.first)))
            && [self, scope].iter().any(|span| is_at_most(span.last.as_ref(), outer.last.as_ref()))
    }

    /// A span that holds this one at each integer `k` from `low` to `high`.
    fn throughout(self, k: &Variable, ends: Option<(&Term, &Term)>) -> Option<Span> {
        let extreme = |end: &Term, is_least: bool| {
            if !end.mentions(k) {
                return Some(end.clone());
            }
            let ((low, high), slope) = (ends?, sign_of_gap(end, &end.at(k, &(Term::from(k) + 1)))?);
            Some(end.at(k, if slope.is_ge() == is_least { low } else { high }))
        };
        Some(Span { first: extreme(&self.first, true)?, last: Some(extreme(self.last.as_ref()?, false)?), ..self })
    }
}

impl Term {
    /// Which draws a sample variable is, or a run or a draw of one. `None` if an index depends on the sample.
    pub fn span(&self) -> Option<Span> {
        let Some((Op::Run | Op::Draw, [whole, ends @ ..])) = self.as_op() else {
            return Some(Span { sample: self.as_variable()?.clone(), first: 1.into(), last: None });
        };
        let Span { sample, first, .. } = whole.span()?;
        let place = |end: &Term| if first == 1.into() { end.clone() } else { &first - 1 + end };
        let (first, last) = (place(ends.first()?), ends.last().map(place));
        ends.iter().all(|end| !end.depends_on(&sample)).then_some(Span { sample, first, last })
    }

    /// Checks that this sees only draws before the index. The error is a variable through which it may see another.
    pub fn check_predictable(&self, sample: &Variable, index: &Term) -> Result<(), Variable> {
        match self.sight(sample)?.iter().all(|span| span.ends_before(index)) {
            true => Ok(()),
            false => Err(self.variables().into_iter().rfind(|it| it.depends_on(sample)).unwrap_or(sample.clone())),
        }
    }

    /// Spans that hold all the draws that this may depend on. The error is a variable through which it may depend on any.
    pub fn sight(&self, sample: &Variable) -> Result<Vec<Span>, Variable> {
        let Some(culprit) = self.variables().into_iter().rfind(|variable| variable.depends_on(sample)) else {
            return Ok(Vec::new());
        };
        if let Some(span) = self.span().filter(|span| span.sample == *sample && span.last.is_some()) {
            return Ok(vec![span]);
        }
        if let Some([early, k, late]) = self.under(Op::Splice)
            && let Some(span) = early.run(1, k).span().filter(|span| span.sample == *sample)
        {
            return Ok([vec![span], late.sight(sample)?].concat());
        }
        let outer = self.as_binder().map_or(self.arguments(), |(_, outer)| outer);
        let mut spans = outer.iter().map(|part| part.sight(sample)).collect::<Result<Vec<_>, _>>()?.concat();
        if let Head::Variable(variable) = self.head() {
            if variable.sees_all_of(sample) {
                return Err(variable.clone());
            }
            for run in variable.runs_at(self.arguments()).iter().filter(|run| run.mentions(sample)) {
                spans.push(run.span().filter(|span| span.sample == *sample).ok_or_else(|| variable.clone())?);
            }
        } else if let Some((k, body)) = self.open_fresh() {
            let ends = match self.as_binder() {
                Some((Binder::Sum | Binder::Supremum(Extent::Integers), [low, high])) if spans.is_empty() => {
                    Some((low, high))
                }
                _ => None,
            };
            for span in body.sight(sample)? {
                spans.push(span.throughout(&k, ends).ok_or_else(|| culprit.clone())?);
            }
        }
        Ok(spans)
    }
}
