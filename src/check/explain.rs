//! Why a goal was not proved, in the user's mathematics.

use super::Verdict;
use super::block::{Attempt, Run, Setback};
use super::evaluate::Given;
use super::vacuous::Unevaluated;
use crate::diagnostic::{Code, Diagnostic};
use crate::elaborate::{Block, Content, Goal, Item};
use crate::kernel::{Binder, Fact, Op, Sort, Term, Variable};
use crate::number::{Direction, Rational};
use crate::prove::{Opening, Prover, leaves, states_law};

/// The most cited facts that a message repeats.
pub const MAX_SHOWN: usize = 6;

pub const VARIANCE_HELP: &str = "the variance under the population needs a bound that is known in advance; with a sample \
    variance, cite `empirical_bernstein` or `pac_bayes_empirical_bernstein`";

pub fn has_population_variance(term: &Term) -> bool {
    let is_variance = || {
        let (Some((Binder::Expectation, [distribution])), Some(body)) = (term.as_binder(), term.arguments().last())
        else {
            return None;
        };
        let mean = body.under(Op::Power)?.first()?.under(Op::Subtract)?.last()?;
        Some(distribution.as_variable().is_some() && mean.operands() == term.operands())
    };
    is_variance() == Some(true) || term.arguments().iter().any(has_population_variance)
}

fn has_part(statement: &Term, part: &Term) -> bool {
    statement == part || statement.under(Op::And).is_some_and(|parts| parts.iter().any(|own| has_part(own, part)))
}

/// The item of a block that made this a hypothesis.
pub fn source_of<'b>(block: &'b Block, hypothesis: &Term) -> Option<&'b Item> {
    block.items.iter().find(|item| matches!(&item.content, Content::Hypothesis(_, own) if has_part(own, hypothesis)))
}

impl Run<'_> {
    pub fn refuse_clash(&mut self, item: &Item) -> Attempt<()> {
        let Some(hypotheses) = self.clash() else { return self.refuse_fractional_count(item) };
        let message = "the hypotheses contradict one another, so anything would follow";
        let mut diagnostic = Diagnostic::new(Code::ContradictoryAssumptions, message).at(&item.place, "");
        let all = self.hypotheses.assumed.iter().chain(&self.hypotheses.observed);
        for hypothesis in all.filter(|own| hypotheses.contains(own)).take(MAX_SHOWN) {
            diagnostic = diagnostic.note(format!("one of them: {}", self.printer.brief(hypothesis)));
            if let Some(source) = source_of(self.block, hypothesis) {
                diagnostic = diagnostic.at(&source.place, "part of the contradiction");
            }
        }
        Err(Setback::definite(Verdict::Rejected, diagnostic))
    }

    /// Why a part of a hypothesis was not shown to be defined.
    pub fn undefined_term(&self, prover: &mut Prover, definedness: &Term, item: &Item) -> Box<Setback> {
        let unexplained = || {
            let term = self.printer.brief(definedness.arguments().first().unwrap_or(definedness));
            Diagnostic::new(Code::Undefined, format!("could not show that {term} is defined"))
                .at(&item.place, "")
                .into()
        };
        let mut setback = self.refuse_undefined(prover, definedness, item).err().unwrap_or_else(unexplained);
        setback.diagnostic.help =
            Some("a comparison with an undefined side is false, so this cannot have held".to_owned());
        setback
    }

    pub fn refuse_undefined(&self, prover: &mut Prover, statement: &Term, item: &Item) -> Attempt<()> {
        prover.renew();
        let Some(gap) = prover.gap_in(statement).filter(|_| !prover.ran_out()) else { return Ok(()) };
        let term = self.printer.brief(&gap.term);
        let is_integral = gap.term.under(Op::RelativeEntropy).is_some()
            || matches!(gap.term.as_binder(), Some((Binder::Expectation, _)));
        let diagnostic = |what: &str| {
            Diagnostic::new(Code::Undefined, format!("could not show that {term} is {what}")).at(&item.place, "")
        };
        if let Some((index, value, general)) = &gap.index {
            let message = format!("{} is not defined at {} = {value}", self.printer.brief(general), index.name());
            let needs = gap.condition.as_ref().map(|own| format!(", which needs {}", self.printer.brief(own)));
            let note = format!("indices count from 1; there it has {term}{}", needs.unwrap_or_default());
            let diagnostic = Diagnostic::new(Code::Undefined, message).at(&item.place, "").note(note);
            return Err(Setback::definite(Verdict::Rejected, diagnostic));
        }
        Err(match (&gap.condition, gap.term.as_binder()) {
            (_, Some((Binder::Derivative, _))) => {
                diagnostic("defined").note("a derivative must exist from both sides, off any kink or end of a domain")
            }
            (_, Some((Binder::Series, _))) => diagnostic("finite")
                .note("its terms must be nonnegative, and only geometric and telescoping sums are known uncited")
                .help("cite a fact that contains the sum, such as `basel`, or assume a bound on it"),
            _ if is_integral && prover.prove_quickly(&gap.term.defined().negation()).is_some() => {
                Diagnostic::new(Code::Undefined, format!("{term} is not finite")).at(&item.place, "")
            }
            _ if is_integral && let Some(law) = self.uncited_law(prover) => {
                diagnostic("finite").help(format!("a law is used only where it is cited: add `by law({law})`"))
            }
            _ if is_integral => diagnostic("finite")
                .help(format!("bound what it averages, cite a fact that contains it, or assume finite({term})")),
            (Some(condition), _) => diagnostic("defined")
                .note(format!("it needs {}", self.printer.brief(condition)))
                .help("narrow the range, or add the condition as an assumption or a `where` guard"),
            (None, _) => diagnostic("defined"),
        }
        .into())
    }

    /// Whether a cited bound needs a variance under the population, of which nothing is assumed.
    fn mixes_variances(&self, cited: &Given) -> bool {
        let is_needed =
            cited.facts.iter().any(|fact| !fact.events().is_empty() && has_population_variance(fact.statement()));
        is_needed && !self.hypotheses.assumed.iter().any(has_population_variance)
    }

    fn uncited_law(&self, prover: &Prover) -> Option<&str> {
        let is_law = |item: &&Item| matches!(&item.content, Content::Hypothesis(_, own) if states_law(own));
        self.block.items.iter().filter(|_| !prover.uses_laws()).find(is_law)?.name.as_deref()
    }

    pub fn unproved(
        &self,
        prover: &mut Prover,
        opening: &Opening,
        cited: &Given,
        item: &Item,
        goal: &Goal,
    ) -> Box<Setback> {
        let resisted = prover.resisted().cloned();
        if let Some((condition, place)) = cited.unmet.first() {
            let message = format!("could not show the cited fact's condition: {}", self.printer.brief(condition));
            return Diagnostic::new(Code::UnmetAssumption, message).at(place, "").into();
        }
        if let Err(setback) = self.refuse_undefined(prover, &opening.body, item) {
            return setback;
        }
        prover.renew();
        let parts = opening.body.under(Op::And).unwrap_or(std::slice::from_ref(&opening.body));
        let stuck =
            parts.iter().find(|part| parts.len() == 1 || prover.prove_briefly(part).is_none()).unwrap_or(&opening.body);
        let message = match (&goal.unknown, goal.by.is_empty()) {
            (Some(_), _) => "found no numeric bound",
            (None, true) => "could not show this from the hypotheses",
            (None, false) => "could not show this from the cited facts",
        };
        let mut diagnostic = Diagnostic::new(None, message).at(&item.place, "");
        for fact in cited.facts.iter().take(MAX_SHOWN) {
            diagnostic = diagnostic.note(format!("`by` gives: {}", self.printer.brief(fact.statement())));
        }
        if let (Some(unknown), [a, b]) = (&goal.unknown, stuck.arguments()) {
            let is_lower = a.as_variable() == Some(&unknown.variable);
            if let Some(Unevaluated::Lacking(lacking)) =
                self.unevaluated(if is_lower { b } else { a }, is_lower, &cited.facts)
            {
                diagnostic = diagnostic.note(self.lacks(&lacking));
            }
        }
        let reached = self.best_reached(prover, stuck, &cited.facts).filter(|_| !cited.facts.is_empty());
        diagnostic = diagnostic.note(
            reached.unwrap_or_else(|| format!("left to prove: {}", self.left_to_prove(stuck, &cited.facts, goal))),
        );
        if let Some(sides) = resisted {
            let mut sides: Vec<_> = sides.iter().collect();
            sides.sort_by_key(|(leaf, ..)| leaf.as_variable().cloned());
            let end = |value: f64| {
                Rational::from_f64(value).map_or(format!("{value}"), |own| own.to_significant(6, Direction::Down))
            };
            let ranges = sides.into_iter().map(|(leaf, low, high)| {
                match (self.printer.brief(leaf), (high - low).abs() <= 1e-5 * low.abs()) {
                    (name, true) => format!("{name} = {}", end(*high)),
                    (name, false) => format!("{name} in [{}, {}]", end(*low), end(*high)),
                }
            });
            diagnostic = diagnostic.note(format!("the search gave up near {}", ranges.collect::<Vec<_>>().join(", ")));
        }
        let help = match &goal.unknown {
            _ if self.mixes_variances(cited) => VARIANCE_HELP,
            Some(_) => "each quantity that is left needs an observed or assumed bound",
            None => "check the statement, cite the facts that it needs, or add a step in between",
        };
        diagnostic.help(help).into()
    }

    /// Where the goal bounds a term by a number: the best such bound that was found.
    fn best_reached(&self, prover: &mut Prover, stuck: &Term, cited: &[Fact]) -> Option<String> {
        let (Op::AtMost | Op::Less, [a, b]) = stuck.as_op()? else { return None };
        let is_lower = (a.has_variables() != b.has_variables()).then_some(b.has_variables())?;
        let found = prover.compute(if is_lower { b } else { a }, is_lower, false, None, cited)?;
        Some(format!("the best bound found is {}", self.printer.brief(found.fact.statement())))
    }

    /// Each expectation stands as a symbol, so that what is left is in the user's own terms.
    fn left_to_prove(&self, stuck: &Term, cited: &[Fact], goal: &Goal) -> String {
        let mut symbols: Vec<(Term, Term)> = Vec::new();
        for leaf in cited.iter().map(Fact::statement).chain([stuck]).flat_map(leaves) {
            if leaf.as_variable().is_none() && symbols.iter().all(|(known, _)| *known != leaf) {
                symbols.push((leaf.clone(), Term::from(&Variable::new(&self.printer.print(&leaf), Sort::Number))));
            }
        }
        let mut prover = self.prover_with(self.hypotheses.sample_free());
        prover.open(&goal.statement, &goal.quantified);
        let facts = cited.iter().filter_map(|fact| Fact::assume(&fact.statement().replace(&symbols)).ok());
        facts.for_each(|fact| prover.cite(&fact));
        self.printer.brief(&prover.left_to_prove(&stuck.replace(&symbols)).unwrap_or_else(|| stuck.clone()))
    }
}
