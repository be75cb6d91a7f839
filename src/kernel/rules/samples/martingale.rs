//! Supermartingales: Ville's inequality on a drawn sample, and the mean at the end of a fresh one.
//!
//! The conditions of Ville's inequality are about the sample as it fell, and are written inside the event. Those at an
//! index are settled before its draw, so a process that drops to 0 where one first fails is a supermartingale.

use crate::kernel::event::check_free;
use crate::kernel::{Fact, Op, Refusal, Term, Variable};

/// One step of a process, at the index `i` of a sample with the distribution `law`: `E[z ~ law(i)](next) <= before`.
/// Both terms may see the draws before `i`, and no others.
#[derive(Clone, Debug)]
pub struct Process {
    pub sample: Variable,
    pub law: Term,
    /// The draws that the steps take. Only on a stream may there be no last one.
    pub first: Term,
    pub last: Option<Term>,
    pub i: Variable,
    pub z: Variable,
    pub next: Term,
    pub before: Term,
}

impl Process {
    /// That `k` is an integer, and that the draw `shift` after it is one of the process.
    fn range(&self, k: &Term, shift: i64) -> Term {
        let moved = |end: &Term| if shift == 0 { end.clone() } else { end - shift };
        let ends =
            [k.at_least(moved(&self.first))].into_iter().chain(self.last.iter().map(|last| k.at_most(moved(last))));
        Term::op(Op::And, [k.integer()].into_iter().chain(ends).collect())
    }

    fn at_each_index(&self, statement: Term) -> Term {
        self.range(&Term::from(&self.i), 0).implies(statement).forall(&self.i)
    }

    /// That the sample has the draws of the process. Their indices must not depend on it.
    fn ends(&self) -> Result<Vec<Term>, Refusal> {
        let is_endless = self.law.draw_count().ok_or(Refusal::Shape)?.is_none();
        Refusal::Shape.unless(is_endless || self.last.is_some())?;
        let mut conditions = Vec::from_iter(self.last.iter().map(|last| self.first.at_most(last)));
        for end in self.last.iter().chain([&self.first]) {
            check_free(&self.sample, end)?;
            Refusal::NotFree.unless(!end.mentions(&self.i))?;
            conditions.extend(self.law.draw_range(end));
        }
        Ok(conditions)
    }

    fn factor(&self) -> Result<Term, Refusal> {
        self.law.draw_law(&Term::from(&self.i)).ok_or(Refusal::Shape)
    }

    fn at_draw(&self, term: &Term) -> Term {
        term.at(&self.z, &Term::from(&self.sample).draw(&self.i))
    }

    fn step(&self) -> Result<Term, Refusal> {
        let Process { sample, law, i, z, next, before, .. } = self;
        let is_plain = |variable: &Variable| variable.is_sample_free() && variable.parameters().is_empty();
        Refusal::NotFree.unless(is_plain(i) && is_plain(z) && !law.mentions(i) && !before.mentions(z))?;
        for term in [next, before] {
            let refusal = |variable| Refusal::DependsOnSample { variable, sample: sample.clone() };
            term.check_predictable(sample, &i.into()).map_err(refusal)?;
        }
        Ok(next.expectation(z, &self.factor()?).at_most(before))
    }

    /// For a `next` that is `exp(t)`: that each step holds, and `t` at the draw.
    fn as_sum(&self) -> Result<(Term, Term), Refusal> {
        let t = self.next.under(Op::Exp).and_then(<[Term]>::first).ok_or(Refusal::Shape)?;
        Ok((self.at_each_index(self.step()?), self.at_draw(t)))
    }

    /// That `before` is the process: the steps hold, `next` is nonnegative, and each step starts from no more than the
    /// last one came to. Each is asked only where the value so far is defined, which is then almost surely.
    pub fn as_supermartingale(&self) -> Result<Vec<Term>, Refusal> {
        let (so_far, k) = (self.before.defined(), Term::from(&self.i));
        let sign = self.next.defined().implies(self.next.at_least(0)).almost(&self.z, &self.factor()?);
        // Counted from the draw before, each sum in the link ends in a draw that can be taken off.
        let reached = self.at_draw(&self.next).at(&self.i, &(&k + 1));
        let link = reached.defined().implies(self.after(&(&k + 1)).at_most(reached));
        let link = self.range(&k, 1).implies(link).forall(&self.i);
        Ok(vec![self.at_each_index(so_far.implies(self.step()?)), self.at_each_index(sign), link])
    }

    pub fn start(&self) -> Term {
        self.before.at(&self.i, &self.first)
    }

    /// The value of the process after a draw.
    fn after(&self, k: &Term) -> Term {
        self.before.at(&self.i, &(k + 1))
    }

    fn on_event(&self, mut conditions: Vec<Term>, each: Term, d: &Term) -> Result<Fact, Refusal> {
        check_free(&self.sample, d)?;
        Refusal::NotFree.unless(!d.mentions(&self.i))?;
        conditions.extend([d.above(0), Term::from(&self.sample).with(Op::Adapted, &self.law)]);
        Fact::on_event(&[&self.sample], [conditions, self.ends()?].concat(), self.at_each_index(each), d, "ville")
    }

    /// The last index, for a sample that is a plain variable.
    fn count(&self) -> Result<&Term, Refusal> {
        Refusal::NotFree.unless(!self.sample.is_drawn() && !self.law.mentions(&self.sample))?;
        self.last.as_ref().ok_or(Refusal::Shape)
    }
}

impl Fact {
    /// From `E(exp(t)) <= c` at each index, and `d > 0`: each partial sum of `t - log(c)` over the draws is below
    /// `log(1 / d)`, except with chance `d`.
    pub fn ville_sum(process: &Process, d: &Term) -> Result<Fact, Refusal> {
        let ((steps, t), i) = (process.as_sum()?, &process.i);
        let sum = (t - process.before.log()).sum(i, &process.first, &i.into());
        process.on_event(vec![steps], sum.below((Term::from(1) / d).log()), d)
    }

    /// Ville's inequality. A nonnegative supermartingale that starts above 0 stays below that start over `d`, except
    /// with chance `d > 0`.
    pub fn ville(process: &Process, d: &Term) -> Result<Fact, Refusal> {
        let (mut conditions, start) = (process.as_supermartingale()?, process.start());
        conditions.push(start.above(0));
        process.on_event(conditions, process.after(&Term::from(&process.i)).below(start / d), d)
    }

    /// From `E(exp(t)) <= c` at each index of almost every sample, where `c` sees no draw: the exponential of the sum of
    /// `t` has a mean of at most the product of `c`.
    pub fn moment_of_sum(process: &Process) -> Result<Fact, Refusal> {
        let (Process { sample, law, i, before, .. }, (steps, t)) = (process, process.as_sum()?);
        Refusal::NotFree.unless(!before.mentions(sample))?;
        let (first, count) = (&process.first, process.count()?);
        let mean = t.sum(i, first, count).exp().expectation(sample, law);
        let conditions = [process.ends()?, vec![steps.almost(sample, law)]].concat();
        Fact::schema(conditions, mean.at_most(before.log().sum(i, first, count).exp()))
    }

    /// A supermartingale on almost every sample, which starts at no more than `c` and ends at no less than 0, ends with
    /// a mean of at most `c`.
    pub fn final_mean(process: &Process, c: &Term) -> Result<Fact, Refusal> {
        let (Process { sample, law, .. }, end) = (process, process.after(process.count()?));
        Refusal::NotFree.unless(!c.mentions(sample))?;
        let mut conditions = process.as_supermartingale()?;
        conditions.extend([process.start().at_most(c), end.defined().implies(end.at_least(0))]);
        let conditions =
            conditions.iter().map(|condition| condition.almost(sample, law)).chain(process.ends()?).collect();
        Fact::schema(conditions, end.expectation(sample, law).at_most(c))
    }
}
