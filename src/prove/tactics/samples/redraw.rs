//! Taking one draw out of an expectation over a sample.

use crate::kernel::{Fact, Op, Term, Variable};
use crate::prove::context::{Context, Under};
use crate::prove::shape::is_expectation;
use crate::prove::steps::if_rule_fits;

/// The ends of each single draw, and then of each run, that the piece takes from the fresh sample.
fn parts_taken(s: &Variable, piece: &Term) -> Vec<Vec<Term>> {
    let mut parts = Vec::new();
    piece.visit(&mut |part| {
        if let Some((Op::Draw | Op::Run, [sample, ends @ ..])) = part.as_op()
            && sample.as_variable() == Some(s)
            && ends.iter().all(|end| end.stands_alone() && !end.mentions(s))
        {
            parts.push(ends.to_vec());
        }
        true
    });
    parts.sort_by_key(|ends| (ends.len(), ends.clone()));
    parts.dedup();
    // The last draw is taken out first, and so ends up innermost.
    let is_later = |a: &[Term], b: &[Term]| {
        a.len() == b.len() && (&a[0] - &b[0]).normal().as_number().is_some_and(|gap| gap.is_positive())
    };
    let later = |ends: &Vec<Term>| parts.iter().filter(|other| is_later(other, ends)).count();
    let mut ranked: Vec<_> = parts.iter().map(|ends| ((ends.len(), later(ends)), ends.clone())).collect();
    ranked.sort();
    ranked.into_iter().map(|(_, ends)| ends).collect()
}

/// A mean over a sample, with a part that the rest does not see made afresh. Unless the mean `is_defined`, there must
/// be no rest.
pub fn redrawn(context: &mut Context, mean: &Term, is_defined: bool) -> Option<Fact> {
    mean.operands().first()?.draw_count()?;
    let (s, piece) = mean.open_fresh()?;
    parts_taken(&s, &piece).iter().find_map(|ends| {
        let rule = Fact::redraw(mean, ends.first()?, ends.get(1));
        let needs_mean = rule.as_ref().is_ok_and(|rule| rule.hypotheses().contains(&mean.defined()));
        (is_defined || !needs_mean).then(|| if_rule_fits(context, rule, &[]))?
    })
}

/// A defined `E(piece)`, with a draw that the rest sees only through means replaced by any draw, or any up to it.
pub fn exchanged(context: &mut Context, under: &Under, piece: &Term) -> Option<Fact> {
    let (size, mean) = (under.distribution.draw_count()??, under.mean(piece));
    parts_taken(&under.x, piece).iter().find_map(|ends| {
        let [k] = ends.as_slice() else { return None };
        [size, k].into_iter().find_map(|count| if_rule_fits(context, Fact::exchange(&mean, k, count), &[]))
    })
}

/// `E[s](E[x](u))` as a mean over `s` alone, where `u` sees `x` as a part that is put into `s`: one draw, or the
/// later draws. The kernel's rule goes the other way, so the fact has the shorter mean on its left.
pub fn rejoined(context: &mut Context, under: &Under, piece: &Term) -> Option<Fact> {
    under.distribution.draw_count()?;
    let (x, body) = piece.open_fresh().filter(|_| is_expectation(piece))?;
    let mut joins = Vec::new();
    body.visit(&mut |part| {
        let is_join =
            matches!(part.as_op(), Some((Op::Replace | Op::Splice, [.., last])) if last.as_variable() == Some(&x));
        joins.extend((is_join && part.stands_alone()).then(|| part.clone()));
        true
    });
    let (op, [_, k, _]) = joins.first()?.as_op()? else { return None };
    let undone: Vec<_> =
        joins.iter().filter_map(|join| Some((join.clone(), join.arguments().first()?.clone()))).collect();
    // What sees the new draw alone sees that draw of the sample, once it is put in.
    let body = body.replace(&undone);
    let body = if op == Op::Replace { body.at(&x, &Term::from(&under.x).draw(k)) } else { body };
    let shorter = Some(under.mean(&body)).filter(|mean| !mean.mentions(&x))?;
    let rule = if op == Op::Replace { Fact::replace_draw } else { Fact::splice_samples };
    if_rule_fits(context, rule(&shorter, k), &[])
}
