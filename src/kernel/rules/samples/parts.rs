//! Sizes, runs and single draws. Nothing here is about chance.

use crate::kernel::{Fact, Op, Refusal, Term, Variable};

fn size_by(law: &Term) -> Result<Term, Refusal> {
    Ok(law.draw_count().ok_or(Refusal::Shape)?.cloned().unwrap_or_else(|| 0.into()))
}

impl Fact {
    /// A sample has the size that it was drawn with.
    pub fn drawn_size(drawing: &Term) -> Result<Fact, Refusal> {
        let (sample, law) = drawing.as_drawing().ok_or(Refusal::Shape)?;
        Fact::schema(vec![drawing.clone()], sample.apply(Op::Size).equals(size_by(law)?))
    }

    /// So has almost every sample from a distribution.
    pub fn fresh_size(law: &Term) -> Result<Fact, Refusal> {
        let s = Variable::new("S", law.sort().draw().ok_or(Refusal::Shape)?);
        Fact::schema(vec![law.defined()], Term::from(&s).apply(Op::Size).equals(size_by(law)?).almost(&s, law))
    }

    /// A defined run of independent draws has their laws. It is for an event to ask that its ends were fixed.
    pub fn drawn_run(law: &Term, run: &Term) -> Result<Fact, Refusal> {
        let Some([sample, first, last]) = run.under(Op::Run) else { return Err(Refusal::Shape) };
        let conclusion = run.with(Op::Drawn, law.run_law(first, last).ok_or(Refusal::Shape)?);
        Fact::schema(vec![sample.with(Op::Drawn, law), run.defined()], conclusion)
    }

    /// An independent draw has its law whatever came before it.
    pub fn adapted(sample: &Term, law: &Term) -> Result<Fact, Refusal> {
        law.draw_count().ok_or(Refusal::Shape)?;
        Fact::schema(vec![sample.with(Op::Drawn, law)], sample.with(Op::Adapted, law))
    }

    /// What a defined size, draw or sample is, in terms of the samples that it is made from. The result is a conjunction
    /// of rows `guard implies equation`.
    pub fn part_value(term: &Term) -> Result<Fact, Refusal> {
        use Op::*;
        let Some((op, [whole, rest @ ..])) = term.as_op() else { return Err(Refusal::Shape) };
        let always = |value: Term| (Term::truth(), value);
        let (size, replace) = (whole.apply(Size), |s: &Term, i, z| Term::op(Replace, vec![s.clone(), i, z]));
        let splice = |k: Term, late: &Term| Term::op(Splice, vec![whole.clone(), k, late.clone()]);
        let mut rows = match (op, whole.as_op(), rest) {
            (Size, Some((Run, [_, a, b])), []) => vec![always(b - a + 1)],
            (Size, Some((Replace | Splice, [s, ..])), []) => vec![always(s.apply(Size))],
            (Draw, Some((Run, [s, a, _])), [i]) => vec![always(s.draw(a - 1 + i))],
            (Draw, Some((Replace, [s, k, z])), [i]) => vec![(i.equals(k), z.clone()), (i.differs(k), s.draw(i))],
            (Draw, Some((Splice, [s, k, t])), [i]) => vec![(i.at_most(k), s.draw(i)), (i.above(k), t.draw(i))],
            (Run, Some((Run, [s, a, _])), [i, j]) => vec![always(s.run(a - 1 + i, a - 1 + j))],
            (Replace, Some((Replace, [s, k, _])), [i, z]) => vec![(i.equals(k), replace(s, i.clone(), z.clone()))],
            (Splice, _, [k, late]) => match late.under(Replace) {
                Some([t, i, z]) => vec![(i.above(k), replace(&splice(k.clone(), t), i.clone(), z.clone()))],
                _ => Vec::new(),
            },
            _ => Vec::new(),
        };
        rows.extend(match (op, rest) {
            (Run, [a, b]) => vec![(a.equals(1).and(b.equals(&size)), whole.clone())],
            (Replace, [i, z]) => vec![(z.equals(whole.draw(i)), whole.clone())],
            (Splice, [k, t]) => {
                vec![
                    (k.equals(0), t.clone()),
                    (k.equals(&size).and(k.at_least(1)), whole.clone()),
                    (k.at_least(1), replace(&splice(k - 1, t), k.clone(), whole.draw(k))),
                ]
            }
            _ => Vec::new(),
        });
        let rows = rows.into_iter().map(|(guard, value)| guard.implies(term.equals(value)));
        Fact::schema(vec![term.defined()], Term::op(And, rows.collect()))
    }

    /// A defined mean over a finite sample is the sum over its draws, divided by their number.
    pub fn mean_as_sum(z: &Variable, sample: &Term, t: &Term) -> Result<Fact, Refusal> {
        let ((i, whole, first, last), size) = (sample.indexed_draws(), sample.apply(Op::Size));
        let mean = t.expectation(z, &sample.apply(Op::Empirical));
        let sum = t.at(z, &whole.draw(&i)).sum(&i, &first, &last);
        Fact::schema(vec![mean.defined(), size.at_least(1)], mean.equals(sum / size))
    }

    /// A defined mean over a finite sample with one draw replaced, from the mean over the sample.
    pub fn mean_replaced(z: &Variable, replaced: &Term, t: &Term) -> Result<Fact, Refusal> {
        let Some([sample, i, new]) = replaced.under(Op::Replace) else { return Err(Refusal::Shape) };
        let ([after, before], size) =
            ([replaced, sample].map(|it| t.expectation(z, &it.apply(Op::Empirical))), sample.apply(Op::Size));
        let change = (t.at(z, new) - t.at(z, &sample.draw(i))) / &size;
        Fact::schema(vec![after.defined(), before.defined(), size.at_least(1)], after.equals(before + change))
    }

    /// Under the uniform distribution on a finite sample, "almost every draw" is "each draw", and the other way round.
    pub fn at_each_draw(z: &Variable, sample: &Term, statement: &Term) -> Result<Fact, Refusal> {
        let ((i, whole, first, last), size) = (sample.indexed_draws(), sample.apply(Op::Size));
        let each = Term::from(&i).among(&first, &last).implies(statement.at(z, &whole.draw(&i))).forall(&i);
        let almost = statement.almost(z, &sample.apply(Op::Empirical));
        Fact::schema(vec![size.at_least(1)], almost.implies(each.clone()).and(each.implies(almost)))
    }
}
