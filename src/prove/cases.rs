//! What to try when algebra alone fails: more instances and lemmas, case splits, and calculus.

use super::digest::Bound;
use super::glue::{Sides, absurd, conjuncts, once};
use super::opening::guarded;
use super::shape::{any_part, contains, leaves, linear_in, opposite, subterms};
use super::{Prover, QUICK, THOROUGH};
use crate::kernel::{Fact, Head, Op, Sort, Term};
use crate::number::Rational;

/// The most splits on one path.
const MAX_SPLITS: usize = 8;
/// The most values of an integer that are tried one by one.
const MAX_ENUMERATED: i64 = 64;

impl Prover {
    /// The goal, from each case of a disjunction. A case that is contradictory needs no search.
    pub(super) fn split(
        &mut self,
        either: &Fact,
        goal: &Term,
        search: &mut dyn FnMut(&mut Prover) -> Option<Fact>,
    ) -> Option<Fact> {
        let mut branches = Vec::new();
        for case in either.statement().arguments() {
            branches.push(self.supposing(&[&Fact::assume(case).ok()?], |inner| {
                inner.propagate(case);
                inner.reconsider_pieces();
                match inner.contradiction() {
                    Some(falsehood) => falsehood.cases(goal, &[]).ok(),
                    None => search(inner),
                }
            })?);
        }
        either.cases(goal, &branches).ok()
    }

    /// Where a case rules out one of two known alternatives, the other holds. It is learned before the case's own
    /// equations are simplified, since they may need the sign that it gives.
    fn propagate(&mut self, case: &Term) {
        let parts = Fact::assume(case).map(|case| conjuncts(&case)).unwrap_or_default();
        for either in self.gather(|scope| &scope.known.disjunctions) {
            let [a, b] = either.statement().arguments() else { continue };
            for (excluded, left) in [(a, b), (b, a)] {
                let is_opposite = |part: &&Fact| opposite(excluded).is_some_and(|own| own == *part.statement());
                let fact = parts.iter().find(is_opposite).and_then(|part| {
                    let falsehood =
                        absurd(&[once(part), once(&Fact::assume(excluded).ok()?)])?.cases(left, &[]).ok()?;
                    let mut branches = [falsehood, Fact::assume(left).ok()?];
                    branches.rotate_left(usize::from(excluded == b));
                    either.cases(left, &branches).ok()
                });
                fact.inspect(|fact| self.learn(fact, false));
            }
        }
    }

    /// A case may decide which piece of a function applies, in facts that were simplified outside it.
    fn reconsider_pieces(&mut self) {
        let mut bounds = self.gather(|scope| &scope.bounds);
        bounds.retain(|bound| {
            any_part(bound.fact.statement(), &|part| is_piecewise(part) && part.under(Op::Kl).is_none())
        });
        self.scope().pending.extend(bounds.iter().map(|bound| (bound.fact.clone(), bound.is_cited)));
    }

    pub(super) fn by_cases(&mut self, goal: &Term) -> Option<Fact> {
        self.with_more_facts(goal).or_else(|| self.split_further(goal, &mut Vec::new()))
    }

    fn with_more_facts(&mut self, goal: &Term) -> Option<Fact> {
        self.digest();
        let mut before = self.revision();
        self.instantiate_for(goal, true);
        self.simplified_statement(goal).inspect(|simple| self.instantiate_for(simple, false));
        self.learn_about_sums(goal);
        self.learn_kl_inverses(goal);
        for (fact, _) in self.gather(|scope| &scope.known.comparisons).iter().filter(|(_, is_cited)| *is_cited) {
            self.instantiate_for(fact.statement(), false);
        }
        self.learn_jensen(goal);
        let mut retry = |prover: &mut Prover| {
            let has_grown = prover.revision() > before;
            let fact = has_grown.then(|| prover.by_form(goal, THOROUGH)).flatten();
            before = prover.revision();
            fact
        };
        retry(self)
            .or_else(|| {
                self.compare_averages(goal);
                retry(self)
            })
            .or_else(|| self.pointwise(goal))
            .or_else(|| self.by_listing(goal))
    }

    fn split_further(&mut self, goal: &Term, used: &mut Vec<Term>) -> Option<Fact> {
        self.work.spend(10)?;
        let next = (used.len() < MAX_SPLITS).then(|| self.next_split(goal, used)).flatten();
        let Some(either) = next else {
            return self.by_implicit_bound(goal).or_else(|| self.by_calculus(goal)).or_else(|| self.by_negation(goal));
        };
        used.push(either.statement().clone());
        let fact = self.split(&either, goal, &mut |inner| {
            let direct = inner.by_form(goal, THOROUGH).or_else(|| inner.with_more_facts(goal));
            direct.or_else(|| inner.split_further(goal, used))
        });
        used.pop();
        fact
    }

    /// Assuming the opposite lets bounds on integers be rounded, and guards be met.
    fn by_negation(&mut self, goal: &Term) -> Option<Fact> {
        goal.as_op().filter(|(op, _)| matches!(op, Op::AtMost | Op::Less))?;
        self.by_refuting(goal, |prover, contrary| {
            prover.supposing(&[contrary], |inner| inner.stage(20_000, Prover::contradiction))
        })
    }

    /// Where a known inequality limits a leaf without being solved for it, the two change places: it is refuted
    /// from the goal's opposite, which can be solved.
    fn by_implicit_bound(&mut self, goal: &Term) -> Option<Fact> {
        let (relation, gap) = self.simplified_statement(goal)?.gap()?;
        let solved: Vec<Term> =
            leaves(goal).into_iter().filter(|leaf| linear_in(gap.numerator(), leaf).is_some()).collect();
        let limits = |bound: &Bound, leaf: &Term| bound.leaves.contains(leaf) && linear_in(&bound.gap, leaf).is_none();
        let bounds = self.bounds();
        let bound =
            bounds.iter().find(|bound| !bound.fact.is_equation() && solved.iter().any(|leaf| limits(bound, leaf)))?;
        (relation != Op::Equal && self.chain().all(|scope| scope.hidden.is_none())).then_some(())?;
        self.by_refuting(goal, |prover, contrary| {
            prover.supposing(&[contrary], |inner| {
                inner.scope().hidden = Some(bound.fact.statement().clone());
                inner.stage(100_000, |own| own.clash(&bound.fact, THOROUGH))
            })
        })
    }

    /// A disjunction that bears on the goal, and is not yet decided.
    fn next_split(&mut self, goal: &Term, used: &[Term]) -> Option<Fact> {
        let simple = self.simplified_statement(goal).unwrap_or_else(|| goal.clone());
        let mut context = vec![simple.clone()];
        context.extend(self.bounds().iter().filter(|bound| bound.is_cited).map(|bound| bound.fact.statement().clone()));
        let relevant: Vec<Term> = context.iter().flat_map(leaves).collect();
        context.extend(self.connected(&relevant).1.iter().map(|bound| bound.fact.statement().clone()));
        let is_new = |prover: &mut Prover, either: &Fact| {
            let mut cases = either.statement().arguments().iter();
            !used.contains(either.statement()) && cases.all(|case| prover.establish(case, QUICK).is_none())
        };
        let mut candidates = Vec::new();
        for point in goal.variables().iter().map(Term::from).filter(|term| matches!(term.sort(), Sort::Point(_))) {
            candidates.extend(self.meet(Fact::listed_point(&point), &[]));
        }
        // Unfolding `kl` makes long terms, and a guard or a cited case may well settle things first.
        let pieces = context.iter().flat_map(|statement| subterms(statement, is_piecewise));
        let (late, early): (Vec<Term>, Vec<Term>) = pieces.partition(|term| term.under(Op::Kl).is_some());
        candidates.extend(early.iter().filter_map(|term| self.pieces(term)));
        simple.visit(&mut |part| {
            let base =
                part.under(Op::Power).filter(|_| is_piecewise(part) && !part.stands_alone()).and_then(<[Term]>::first);
            candidates.extend(
                base.filter(|base| base.stands_alone())
                    .and_then(|base| self.meet(Fact::trichotomy(base, &0.into()), &[])),
            );
            true
        });
        let bears = |statement: &Term| {
            let is_shared = |leaf: &Term| context.iter().any(|known| contains(known, leaf));
            leaves(statement).iter().any(is_shared) || *goal == Term::falsehood()
        };
        let known: Vec<Fact> =
            self.gather(|s| &s.known.disjunctions).into_iter().filter(|f| bears(f.statement())).collect();
        for implication in self.gather(|scope| &scope.known.implications) {
            let Some((guard, conclusion)) = guarded(implication.statement()) else { continue };
            if self.stated(conclusion).is_none() && bears(conclusion) {
                candidates.extend(self.open_part_of(guard));
            }
        }
        candidates
            .extend(late.iter().filter(|term| !super::range::has_inverse(term)).filter_map(|term| self.pieces(term)));
        candidates.extend(known);
        if let Some([first, ..]) = goal.under(Op::Or) {
            candidates.extend(self.open_part_of(first));
        }
        let found = candidates.into_iter().find(|either| is_new(self, either));
        found.or_else(|| {
            leaves(&simple)
                .iter()
                .filter_map(|leaf| self.enumerate(leaf))
                .find(|either| !used.contains(either.statement()))
        })
    }

    /// The cases of the first part of a condition that is not yet known.
    fn open_part_of(&mut self, condition: &Term) -> Option<Fact> {
        let parts = conjuncts(&Fact::assume(condition).ok()?);
        let part = parts.iter().find(|part| self.establish(part.statement(), QUICK).is_none())?;
        match part.statement().as_op()? {
            (Op::Equal, [a, b]) if a != b => self.meet(Fact::trichotomy(a, b), &[]),
            (Op::Or, [first, ..]) => self.open_part_of(&first.arguments().first()?.equals(first.arguments().last()?)),
            _ => opposite(part.statement()).and_then(|_| self.dichotomy(part.statement())),
        }
    }

    fn pieces(&mut self, term: &Term) -> Option<Fact> {
        match term.under(Op::Power) {
            Some([base, _]) => self.meet(Fact::trichotomy(base, &0.into()), &[]),
            _ => self.property(term).into_iter().find(|fact| fact.statement().under(Op::Or).is_some()),
        }
    }

    /// `k = a or k >= a + 1`, in effect, for an integer with few values left.
    fn enumerate(&mut self, leaf: &Term) -> Option<Fact> {
        self.stated(&leaf.integer())?;
        let range = self.interval(leaf, 64)?;
        let (low, high) = (range.lower()?.ceil(), range.upper()?.floor());
        let width = (&high - &low).to_i64().filter(|width| (0..MAX_ENUMERATED).contains(width))?;
        self.meet(Fact::trichotomy(leaf, &(low + Rational::from(width / 2)).into()), &[])
    }
}

fn is_piecewise(term: &Term) -> bool {
    match (term.head(), term.arguments()) {
        (Head::Op(Op::Power), [_, exponent]) => exponent.as_number().is_none(),
        (head, _) => matches!(head, Head::Op(Op::Abs | Op::Min | Op::Max | Op::Kl)),
    }
}
