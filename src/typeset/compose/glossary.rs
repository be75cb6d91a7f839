//! The closing section, which tells a reader who has not seen the language what the report means.

use super::Composer;
use crate::check::ItemKind;
use crate::present::FileReport;
use crate::typeset::document::{Inline, Line, Part, words};
use crate::typeset::math::Symbol;

const GUARANTEE: &str = "A certified conclusion with probability $p$ says this: the chance that every assumption and \
    observation in its ledger holds while the conclusion fails is at most $1 - p$, given the axioms listed there. No \
    checker can know that a value listed as fixed was really picked before the data.";
const STEPS: &str = "A certified claim or step follows from the hypotheses of its block. A step may also rest on \
    events, whose chances of failing only the conclusion pays for.";

impl Composer<'_> {
    pub fn glossary(&mut self, outcome: &FileReport) {
        let items = || outcome.blocks.iter().filter(|block| block.heading.is_some()).flat_map(|block| &block.items);
        let has_ledger = items().any(|item| item.ledger.is_some());
        let has_steps = items().any(|item| matches!(item.kind, ItemKind::Claim | ItemKind::Step));
        let notes = [has_ledger.then_some(GUARANTEE), has_steps.then_some(STEPS)];
        let notes: Vec<_> = notes.into_iter().flatten().map(|text| Part::Paragraph(self.prose(text))).collect();
        let entry = |(label, text)| (vec![Inline::Math(self.notation.written(label))], self.prose(text));
        let rows: Vec<_> = self.notation.used().into_iter().flat_map(entries).copied().map(entry).collect();
        if !notes.is_empty() || !rows.is_empty() {
            self.parts.push(Part::Heading(vec![words("How to read this report")]));
            self.parts.extend(notes);
            self.list(rows);
        }
    }

    /// Our own text, with formulas between dollar signs.
    fn prose(&self, text: &str) -> Line {
        let pieces = text.split('$').enumerate();
        pieces
            .map(
                |(position, piece)| {
                    if position % 2 == 0 { words(piece) } else { Inline::Math(self.notation.written(piece)) }
                },
            )
            .collect()
    }
}

fn entries(symbol: Symbol) -> &'static [(&'static str, &'static str)] {
    match symbol {
        Symbol::About => &[("a ~= b", "$a$ is within half a unit of the last digit written in $b$.")],
        Symbol::Rounding => &[
            ("up(x, d)", "$x$ rounded toward plus infinity at $d$ decimal places."),
            ("down(x, d)", "$x$ rounded toward minus infinity at $d$ decimal places."),
        ],
        Symbol::Logarithm => &[("log(x)", "The natural logarithm.")],
        Symbol::Mean => &[(
            "mean[z in S](t)",
            "The average of $t$ over the sample $S$. Where a function of a point is given a distribution, as in \
             $f(Q)$, it is averaged over that.",
        )],
        Symbol::Indicator => &[("indicator(a <= b)", "$1$ if the statement holds, and otherwise $0$.")],
        Symbol::Gibbs => {
            &[("gibbs[h ~ P](g)", "The distribution whose density against $P$ is proportional to $exp(g)$.")]
        }
        Symbol::Reweighting => {
            &[("reweight[h ~ P](w)", "The distribution whose density against $P$ is proportional to $w$.")]
        }
        Symbol::BinaryEntropy => &[("kl(q, p)", "The relative entropy between coins of bias $q$ and $p$.")],
        Symbol::EntropyInverse => &[
            ("kl_upper(q, c)", "The supremum of the $p in [0, 1]$ with $kl(q, p) <= c$."),
            ("kl_lower(q, c)", "The infimum of the same."),
        ],
        Symbol::BinomialLimit => &[
            ("binom_upper(k, n, d)", "The upper Clopper-Pearson limit for $k$ of $n$, which fails with chance $d$."),
            ("binom_lower(k, n, d)", "The lower one."),
        ],
    }
}
