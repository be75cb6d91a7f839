//! What the independence of a fresh sample's draws gives. Below, `L` is the sample's distribution, and `L(i)` its factor.

use crate::kernel::{Binder, Fact, Head, Op, Refusal, Span, Term, Variable};

/// The distribution of an expectation over a sample, with a new variable for the sample, and the integrand.
fn opened(mean: &Term) -> Result<(&Term, Variable, Term), Refusal> {
    match (mean.as_binder(), mean.open_fresh()) {
        (Some((Binder::Expectation, [law])), Some((s, body))) if law.draw_count().is_some() => Ok((law, s, body)),
        _ => Err(Refusal::Shape),
    }
}

/// What it takes for the term to see none of these draws.
fn blind_to(term: &Term, draws: &Span) -> Result<Vec<Term>, Refusal> {
    if let Ok(seen) = term.sight(&draws.sample) {
        return Ok(seen.iter().map(|span| span.apart_from(draws)).collect());
    }
    // The terms of a sum may see runs that move with its index.
    let mut conditions = Vec::new();
    match (term.head(), term.open_fresh()) {
        (Head::Binder(Binder::Sum, ..), Some((k, body))) => {
            let range = term.index_range(&Term::from(&k)).filter(|it| !it.mentions(&draws.sample));
            let each = Term::op(Op::And, blind_to(&body, draws)?);
            conditions.push(range.ok_or(Refusal::NotFree)?.implies(each).forall(&k));
        }
        (Head::Op(_), _) => {
            for argument in term.arguments() {
                conditions.extend(blind_to(argument, draws)?);
            }
        }
        _ => return Err(Refusal::NotFree),
    }
    Ok(conditions)
}

/// Refuses conditions that mention a variable which the rule has made. They would be asked of just one of its values.
fn in_given_terms(conditions: Vec<Term>, given: &[&Term]) -> Result<Vec<Term>, Refusal> {
    let is_given = |variable: Variable| given.iter().any(|term| term.mentions(&variable));
    Refusal::NotFree.unless(conditions.iter().flat_map(Term::variables).all(is_given)).map(|()| conditions)
}

impl Fact {
    /// What holds, for each `i`, of almost every `z ~ L(i)`, holds of each draw of almost every sample.
    pub fn almost_every_draw(law: &Term, i: &Variable, z: &Variable, statement: &Term) -> Result<Fact, Refusal> {
        let (index, s) = (Term::from(i), Variable::new("S", law.sort().draw().ok_or(Refusal::Shape)?));
        let (range, factor) = law.draw_range(&index).zip(law.draw_law(&index)).ok_or(Refusal::Shape)?;
        Refusal::NotFree.unless(!law.mentions(i))?;
        let each = range.implies(statement.at(z, &Term::from(&s).draw(i))).forall(i);
        Fact::schema(vec![law.defined(), range.implies(statement.almost(z, &factor)).forall(i)], each.almost(&s, law))
    }

    /// In a defined `E[s ~ L](u)`, the draw `s[first]`, or the run up to `last`, may be made afresh, if the rest of `u`
    /// does not see it. If the rest sees no draw at all, it is enough that its mean over the new part is defined.
    pub fn redraw(mean: &Term, first: &Term, last: Option<&Term>) -> Result<Fact, Refusal> {
        let (law, s, body) = opened(mean)?;
        let (part, its_law) = match last {
            Some(last) => (Term::from(&s).run(first, last), law.run_law(first, last)),
            None => (Term::from(&s).draw(first), law.draw_law(first)),
        };
        let x = Variable::new(if last.is_some() { "r" } else { "z" }, part.sort().clone());
        let rest = body.replace(&[(part.clone(), Term::from(&x))]);
        let inner = rest.expectation(&x, &its_law.ok_or(Refusal::Shape)?);
        let mut conditions = blind_to(&rest, &part.span().ok_or(Refusal::Shape)?)?;
        conditions.push(if rest.mentions(&s) { mean.defined() } else { inner.defined().and(law.defined()) });
        conditions.extend([first].into_iter().chain(last).filter_map(|end| law.draw_range(end)));
        conditions.extend(last.map(|last| first.at_most(last)));
        Fact::schema(
            in_given_terms(conditions, &[mean, first, last.unwrap_or(first)])?,
            mean.equals(inner.expectation(&s, law)),
        )
    }

    /// A defined `E[s ~ L](u)` is the same with a new draw from `L(k)` put in place of `s[k]`.
    pub fn replace_draw(mean: &Term, k: &Term) -> Result<Fact, Refusal> {
        let (law, s, body) = opened(mean)?;
        let (range, factor) = law.draw_range(k).zip(law.draw_law(k)).ok_or(Refusal::Shape)?;
        let z = Variable::new("z", factor.sort().draw().ok_or(Refusal::Shape)?);
        let changed = body.at(&s, &Term::op(Op::Replace, vec![(&s).into(), k.clone(), (&z).into()]));
        Fact::schema(vec![mean.defined(), range], mean.equals(changed.expectation(&z, &factor).expectation(&s, law)))
    }

    /// A defined `E[s ~ L](u)` is the same with the draws after the first `k` taken from a second sample.
    pub fn splice_samples(mean: &Term, k: &Term) -> Result<Fact, Refusal> {
        let (law, s, body) = opened(mean)?;
        let (late, count) = (Variable::new("T", s.sort().clone()), law.draw_count().flatten().ok_or(Refusal::Shape)?);
        let changed = body.at(&s, &Term::op(Op::Splice, vec![(&s).into(), k.clone(), (&late).into()]));
        let conclusion = mean.equals(changed.expectation(&late, law).expectation(&s, law));
        Fact::schema(vec![mean.defined(), k.among(&0.into(), count)], conclusion)
    }

    /// Identical draws may be permuted. So in a defined `E[s ~ P^n](u)`, the draw `s[k]` may be any of the first
    /// `count >= k`, at random, if the rest of `u` sees those only through means over runs that hold them all.
    pub fn exchange(mean: &Term, k: &Term, count: &Term) -> Result<Fact, Refusal> {
        let (law, s, body) = opened(mean)?;
        Refusal::Shape.unless(law.under(Op::Draws).is_some())?;
        let (draw, run) = (Term::from(&s).draw(k), Term::from(&s).run(1, count));
        let (z, span) = (Variable::new("z", draw.sort().clone()), run.span().ok_or(Refusal::Shape)?);
        let rest = body.replace(&[(draw, Term::from(&z))]);
        let mut conditions =
            vec![mean.defined(), k.among(&1.into(), count), law.draw_range(count).ok_or(Refusal::Shape)?];
        let unordered = rest.transform(&mut |part, _| {
            let over = part.under(Op::Empirical)?.first().filter(|over| over.stands_alone())?.span()?;
            (over.sample == s && over.first == 1.into()).then(|| {
                conditions.extend(over.last.map(|last| count.at_most(last)));
                Term::from(&Variable::new("uniform", part.sort().clone()))
            })
        });
        conditions.extend(blind_to(&unordered, &span)?);
        let exchanged = rest.expectation(&z, &run.apply(Op::Empirical)).expectation(&s, law);
        Fact::schema(in_given_terms(conditions, &[mean, k, count])?, mean.equals(exchanged))
    }
}
