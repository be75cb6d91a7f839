//! `nested`, and the inverses of `kl`.

use super::glue::{Sides, conjuncts};
use super::rules::Failure;
use super::shape::{leaves, linear_in, negated, quotient, subterms};
use super::{Prover, QUICK};
use crate::kernel::{Fact, Op, Refusal, Term, Variable};

impl Prover {
    /// The fact for all `t` at once, as a bound on one statistic. The goal is used if it has that form.
    pub fn for_all_at_once(&mut self, fact: &Fact, t: &Variable, goal: &Term) -> Result<Fact, Failure> {
        let sample = fact.events().first().ok_or(Failure::Shape)?.sample().clone();
        let is_fit = |form: &Term| matches!(form.under(Op::AtMost), Some([statistic, bound]) if !statistic.mentions(t) && !bound.depends_on(&sample));
        let mut forms = vec![fact.statement().clone(), goal.clone()];
        let gap = self.simplified_statement(fact.statement()).and_then(|simple| simple.gap()).map(|(_, gap)| gap);
        for statistic in gap.iter().flat_map(|gap| leaves(&gap.to_term())).filter(|leaf| leaf.depends_on(&sample)) {
            let end = gap
                .as_ref()
                .and_then(|gap| linear_in(gap.numerator(), &statistic))
                .and_then(|(slope, rest)| quotient(&rest, &slope));
            forms.extend(
                end.iter()
                    .flat_map(|end| [statistic.at_most(negated(end).to_term()), (-&statistic).at_most(end.to_term())]),
            );
        }
        let mut refusal = None;
        for form in forms.iter().filter(|form| is_fit(form)) {
            let own = self
                .supposing(&[fact], |inner| inner.establish(form, QUICK + 2))
                .filter(|own| !own.events().is_empty());
            match own.map(|own| own.nested(t)) {
                Some(Ok(all)) => return Ok(all),
                Some(Err(own)) => refusal = Some(own),
                None => {}
            }
        }
        let is_specific = |own: &Refusal| matches!(own, Refusal::DependsOnSample { .. });
        Err(refusal.filter(is_specific).map_or(Failure::Shape, Failure::Refused))
    }

    /// `kl(q, kl_upper(q, c)) <= c`
    pub(super) fn inverse_attained(&mut self, inverse: &Term) -> Option<Fact> {
        inverse.under(Op::KlUpper).and_then(|_| self.property(inverse).pop())
    }

    /// Each known bound on `kl(q, p)` puts `p` between the inverses. The goal says which bound is wanted.
    pub(super) fn learn_kl_inverses(&mut self, goal: &Term) {
        let inverses = subterms(goal, |part| matches!(part.as_op(), Some((Op::KlUpper | Op::KlLower, _))));
        let stated: Vec<Fact> =
            self.gather(|scope| &scope.known.comparisons).into_iter().map(|(fact, _)| fact).collect();
        let is_numeric = goal.arguments().iter().any(|side| !side.has_variables());
        let mut found = Vec::new();
        for fact in &stated {
            for divergence in subterms(fact.statement(), |part| part.under(Op::Kl).is_some()) {
                let [q, p] = divergence.arguments() else { continue };
                let mut bounds: Vec<Term> =
                    inverses.iter().filter_map(|inverse| inverse.arguments().last().cloned()).collect();
                bounds.extend(
                    (is_numeric && *fact.left() == divergence && !fact.is_equation()).then(|| fact.right().clone()),
                );
                let is_own = matches!(p.as_op(), Some((Op::KlUpper | Op::KlLower, _)));
                found.extend(
                    bounds.iter().filter(|_| !is_own).filter_map(|c| self.meet(Fact::kl_inverse(q, p, c), &[])),
                );
            }
        }
        let has_divergence = !subterms(goal, |part| part.under(Op::Kl).is_some()).is_empty();
        for inverse in inverses.iter().filter(|_| has_divergence) {
            found.extend(self.property(inverse).into_iter().filter(|own| own.statement().under(Op::Implies).is_some()));
        }
        found.iter().flat_map(conjuncts).for_each(|fact| self.learn(&fact, true));
    }
}
