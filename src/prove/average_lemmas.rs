//! Comparisons of averages that follow from comparing what they average.

use super::glue::Sides;
use super::shape::{exponent_of, group, is_expectation, is_leaf, leaves, order, sorted};
use super::{Prover, THOROUGH};
use crate::kernel::{Fact, Op, Term};
use crate::number::Rational;

/// What one pointwise comparison may spend.
const POINTWISE_ALLOWANCE: u64 = 60_000;
/// The most averages that the goal's are compared with.
const MAX_COMPARED: usize = 8;

impl Prover {
    /// From a comparison of the integrand with a constant: that of the expectation.
    pub(super) fn average_bound(
        &mut self,
        mean: &Term,
        search: &dyn Fn(&mut Prover, &Term) -> Option<Fact>,
    ) -> Option<Fact> {
        let (under, integrand) = self.enter(mean)?;
        let pointwise = self.within(under.scope, |inner| search(inner, &integrand))?;
        let constant = if *pointwise.left() == integrand { pointwise.right() } else { pointwise.left() };
        let same = self.mean_of_constant(&under, constant)?;
        let averaged = self.averaged(&under, &pointwise, &[&Fact::defined(same.left(), &[&same]).ok()?])?;
        let side = |side: &Term| if side == same.left() { constant.clone() } else { side.clone() };
        let goal = side(averaged.left()).with(order(averaged.is_strict()), side(averaged.right()));
        averaged.rewrite(&[&same], &goal).ok()
    }

    /// An average lies within the range of what it averages.
    pub(super) fn average_range(&mut self, mean: &Term) -> Vec<Fact> {
        let mut facts = Vec::new();
        for is_lower in [true, false] {
            facts.extend(self.average_bound(mean, &|inner, integrand| inner.numeric_end(integrand, is_lower)));
            facts.extend(self.average_bound(mean, &|inner, integrand| inner.symbolic_end(integrand, is_lower)));
        }
        facts
    }

    /// A comparison with a literal, strict if that is plain to see.
    pub(super) fn numeric_end(&mut self, term: &Term, is_lower: bool) -> Option<Fact> {
        let with = |end: &Term, op| if is_lower { end.with(op, term) } else { term.with(op, end) };
        let found = self.literal_end(term, is_lower);
        let is_weak = |end: &Term| is_lower && end.as_number().is_some_and(Rational::is_negative);
        if found.as_ref().is_none_or(|(end, _)| is_weak(end)) {
            let sign = [Op::Less, Op::AtMost].into_iter().find_map(|op| self.establish(&with(&0.into(), op), 1));
            return sign.or_else(|| found?.1);
        }
        let (end, weak) = found?;
        let may_be_strict = !self.looks_zero_somewhere(&(term - &end));
        may_be_strict.then(|| self.establish(&with(&end, Op::Less), 0)).flatten().or(weak)
    }

    /// For a leaf, a known bound that does not vary with the scope's variable.
    pub(super) fn symbolic_end(&mut self, term: &Term, is_lower: bool) -> Option<Fact> {
        let x = self.scope().variable.clone()?;
        let simple = self.simplify(term)?;
        is_leaf(simple.right()).then_some(())?;
        let (linked, _) = self.connected(std::slice::from_ref(simple.right()));
        linked.iter().any(|leaf| !leaf.mentions(&x)).then_some(())?;
        let end = self.extreme(simple.right(), is_lower, &|end| !end.mentions(&x) && end.has_variables())?;
        let goal = if is_lower { end.left().at_most(term) } else { term.at_most(end.right()) };
        end.rewrite(&[&simple], &goal).ok()
    }

    /// `E(a) <= E(b)`, by a search under the distribution.
    fn compare_means(&mut self, low: &Term, high: &Term, relation: Op) -> Option<Fact> {
        let (under, integrand) = self.enter(low)?;
        let goal = integrand.with(relation, self.enter(high)?.1);
        let search = |inner: &mut Prover| inner.stage(POINTWISE_ALLOWANCE, |inner| inner.establish(&goal, THOROUGH));
        // Models know nothing of what ties nested averages together, so only a plain integrand is screened.
        let gap = goal.arguments().last()? - &integrand;
        let is_plain = leaves(&gap).iter().all(|leaf| !is_expectation(leaf) || !leaf.mentions(&under.x));
        let is_hopeless = |inner: &mut Prover| {
            let has_cases = inner.chain().any(|scope| {
                scope.variable.is_some()
                    && scope.known.disjunctions.iter().any(|own| own.left().under(Op::Equal).is_some())
            });
            is_plain && !has_cases && inner.simplest(&gap).is_some_and(|simple| inner.looks_negative_somewhere(&simple))
        };
        let pointwise = self.within(under.scope, |inner| (!is_hopeless(inner)).then(|| search(inner))?)?;
        self.averaged(&under, &pointwise, &[])
    }

    /// The averages and sums that the goal or the facts speak of, the goal's first.
    fn averages(&mut self, goal: &Term) -> (Vec<Term>, Vec<Term>) {
        let own = self.simplified_statement(goal).map(|simple| leaves(&simple)).unwrap_or_default();
        let mut others = self.connected(&own).0;
        others.extend(self.bounds().iter().flat_map(|bound| bound.leaves.clone()));
        others.extend(self.gather(|scope| &scope.rewrites).iter().map(|rewrite| rewrite.left().clone()));
        let only_binders =
            |terms: Vec<Term>| sorted(terms.into_iter().filter(|term| term.as_binder().is_some()).collect());
        (only_binders(own), only_binders(others))
    }

    /// Compares the goal's averages with the others.
    pub(super) fn compare_averages(&mut self, goal: &Term) {
        let (own, all) = self.averages(goal);
        let mut found = Vec::new();
        for mean in own.iter().take(MAX_COMPARED) {
            let is_kin = |other: &&Term| other.head() == mean.head() && other.operands() == mean.operands();
            for other in all.iter().filter(is_kin).filter(|other| *other != mean).take(MAX_COMPARED) {
                for (low, high) in [(mean, other), (other, mean)] {
                    found.extend(match is_expectation(mean) {
                        true => self.compare_means(low, high, Op::AtMost),
                        false => self.stage(POINTWISE_ALLOWANCE, |prover| prover.compare_sums(low, high)),
                    });
                }
            }
        }
        found.iter().for_each(|fact| self.learn(fact, false));
    }

    pub(super) fn learn_jensen(&mut self, goal: &Term) {
        for mean in self.averages(goal).1.iter().filter(|mean| is_expectation(mean)).take(MAX_COMPARED) {
            self.jensen(mean).inspect(|fact| self.learn(fact, true));
        }
    }

    /// `E(t)^2 <= E(t^2)`, `exp(E(t)) <= E(exp(t))` or `E(log(t)) <= log(E(t))`, as the average of a tangent.
    fn jensen(&mut self, mean: &Term) -> Option<Fact> {
        let (under, integrand) = self.enter(mean)?;
        let value = integrand.fraction()?;
        let (monomial, _) = value.as_polynomial()?.as_single()?;
        if let Some([inner]) = integrand.under(Op::Log) {
            let (ratio, mean) = (inner / under.mean(inner), under.mean(inner));
            let tangent = integrand.at_most(mean.log() + &ratio - 1);
            let pointwise = self.within(under.scope, |scope| {
                let own = scope.property(&ratio.log()).into_iter().next()?;
                let (simple, goal) =
                    (scope.simplify_comparison(&own)?, scope.simplify(&(tangent.arguments().last()? - &integrand))?);
                let sign = scope
                    .linear_from(&goal.right().at_least(0), &[simple])?
                    .rewrite(&[&goal], &goal.left().at_least(0))
                    .ok()?;
                scope.restate(&sign, &tangent)
            })?;
            return self.averaged(&under, &pointwise, &[]);
        }
        let centred = |term: &Term| term - under.mean(term);
        let (low, high) = match exponent_of(monomial) {
            Some(exponent) => (centred(&exponent) + 1, centred(&exponent).exp()),
            None => {
                let halves = monomial
                    .factors()
                    .iter()
                    .map(|(atom, k)| (k * Rational::HALF).is_integer().then(|| atom.pow(k * Rational::HALF)));
                (0.into(), centred(&Term::join(Op::Multiply, halves.collect::<Option<Vec<_>>>()?)).pow(2))
            }
        };
        let pointwise = self.within(under.scope, |inner| {
            inner.property(&high).into_iter().find(|fact| *fact.statement() == low.at_most(&high))
        })?;
        self.averaged(&under, &pointwise, &[])
    }

    /// A comparison that is linear in the averages over one distribution, from the same for each draw.
    pub(super) fn pointwise(&mut self, goal: &Term) -> Option<Fact> {
        let (relation, gap) = self.simplified_statement(goal)?.gap()?;
        let means: Vec<Term> = leaves(&gap.to_term()).into_iter().filter(is_expectation).collect();
        let mut distributions = sorted(means.iter().filter_map(|mean| mean.operands().first().cloned()).collect());
        distributions.sort_by_key(|distribution| distribution.sort().space().cloned());
        distributions.iter().find_map(|distribution| {
            let is_over = |atom: &Term| is_expectation(atom) && atom.operands().first() == Some(distribution);
            let (under, _) = self.enter(means.iter().find(|mean| is_over(mean))?)?;
            let mut terms = Vec::new();
            for (monomial, weight) in group(gap.numerator(), is_over) {
                let piece = match monomial.factors() {
                    [(mean, k)] if k.is_one() => self.enter(mean)?.1,
                    _ => monomial.to_term(&Rational::ONE),
                };
                terms.push(gap.with_numerator(weight).to_term() * piece);
            }
            let total = Term::join(Op::Add, terms);
            let zero = under.mean(&0.into());
            let averaged =
                total.mentions(&under.x).then(|| self.compare_means(&zero, &under.mean(&total), relation))??;
            self.supposing(&[&averaged], |inner| inner.by_form(goal, THOROUGH))
        })
    }

    /// The goal, with each average over a listed space written out in the masses.
    pub(super) fn by_listing(&mut self, goal: &Term) -> Option<Fact> {
        let (own, all) = self.averages(goal);
        let is_listed = |mean: &Term| {
            is_expectation(mean) && mean.operands().iter().any(|d| d.sort().space().is_some_and(|s| s.is_listed()))
        };
        own.iter().any(is_listed).then_some(())?;
        let mut facts = Vec::new();
        for mean in all.iter().filter(|mean| is_listed(mean)) {
            facts.extend(self.mass_facts(mean.operands().first()?));
            facts.extend(self.listed_sum(mean));
        }
        self.supposing(&super::glue::refs(&facts), |inner| inner.by_form(goal, THOROUGH))
    }
}
