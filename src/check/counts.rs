//! A mean of whole numbers that no sample can have.

use super::Verdict;
use super::block::{Attempt, Run, Setback};
use crate::diagnostic::{Code, Diagnostic};
use crate::elaborate::Item;
use crate::kernel::{Binder, Op, Term};
use crate::number::{Direction, Rational};

impl Run<'_> {
    /// The search does not know that a sum of whole numbers is whole. This only refuses, so it needs no fact of that.
    pub fn refuse_fractional_count(&self, item: &Item) -> Attempt<()> {
        for hypothesis in self.hypotheses.assumed.iter().chain(&self.hypotheses.observed) {
            let Some([left, right]) = hypothesis.under(Op::Equal) else { continue };
            let found = self.fractional_count(left, right).or_else(|| self.fractional_count(right, left));
            let Some((count, size)) = found else { continue };
            let message = "the hypotheses contradict one another: no whole count gives this mean";
            let (below, written) = (count.to_places(0, Direction::Down), count.to_short_string());
            let above = count.to_places(0, Direction::Up);
            let (below, above) = (below.unwrap_or_default(), above.unwrap_or_default());
            let diagnostic = Diagnostic::new(Code::ContradictoryAssumptions, message)
                .at(&item.place, "")
                .note(format!("{} would need a count of {written}", self.printer.brief(hypothesis)))
                .help(format!("give the count itself, as in `{below} / {size}` or `{above} / {size}`"));
            return Err(Setback::definite(Verdict::Rejected, diagnostic));
        }
        Ok(())
    }

    /// The sum that this mean of whole numbers would need, if it is not whole, and the size of the sample.
    fn fractional_count(&self, mean: &Term, value: &Term) -> Option<(Rational, Rational)> {
        let Some((Binder::Expectation, [over])) = mean.as_binder() else { return None };
        let sample = over.under(Op::Empirical)?.first()?;
        let size = self.hypotheses.assumed.iter().find_map(|hypothesis| match hypothesis.under(Op::Drawn)? {
            [drawn, draws] if drawn == sample => draws.under(Op::Draws)?.last()?.as_number().cloned(),
            _ => None,
        })?;
        let count = value.without_origins().as_number()? * &size;
        if count.is_integer() {
            return None;
        }
        let (draw, summand) = mean.open_fresh()?;
        self.prover().prove_briefly(&summand.integer().forall(&draw)).map(|_| (count, size))
    }
}
