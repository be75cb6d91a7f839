//! Why an item was not certified, in the user's mathematics.

use super::block::{Attempt, Run, Setback};
use super::cite::Given;
use crate::diagnostic::{Code, Diagnostic, Place};
use crate::elaborate::{Block, Content, Goal, Item};
use crate::kernel::{Binder, Fact, MAX_SIZE, Op, Refusal, Sort, Term, Variable};
use crate::number::{Direction, Rational};
use crate::print::Printer;
use crate::prove::{Failure, Opening, Prover, Refutation, Rule, Sides, leaves, states_law};

/// The most cited facts that a message repeats.
const MAX_SHOWN: usize = 6;

const VARIANCE_HELP: &str = "the variance under the population needs a bound that is known in advance; with a sample \
    variance, cite `empirical_bernstein` or `pac_bayes_empirical_bernstein`";

fn has_population_variance(term: &Term) -> bool {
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
fn source_of<'b>(block: &'b Block, hypothesis: &Term) -> Option<&'b Item> {
    block.items.iter().find(|item| matches!(&item.content, Content::Hypothesis(_, own) if has_part(own, hypothesis)))
}

impl Run<'_> {
    pub fn refuse_clash(&mut self, item: &Item) -> Attempt<()> {
        let Some(hypotheses) = self.clash() else { return Ok(()) };
        let message = "the hypotheses contradict one another, so anything would follow";
        let mut diagnostic = Diagnostic::new(Code::ContradictoryAssumptions, message).at(&item.place, "");
        let all = self.hypotheses.assumed.iter().chain(&self.hypotheses.observed);
        for hypothesis in all.filter(|own| hypotheses.contains(own)).take(MAX_SHOWN) {
            diagnostic = diagnostic.note(format!("one of them: {}", self.printer.brief(hypothesis)));
            if let Some(source) = source_of(self.block, hypothesis) {
                diagnostic = diagnostic.at(&source.place, "part of the contradiction");
            }
        }
        Err(diagnostic.into())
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
        let (ran_out, resisted) = (prover.ran_out(), prover.resisted().cloned());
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
        let reached = self.best_reached(prover, stuck, &cited.facts).filter(|_| !cited.facts.is_empty());
        let ran_out = ran_out && reached.is_none();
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
        let help = match (&goal.unknown, ran_out) {
            (Some(_), _) if !self.mixes_variances(cited) => {
                "each quantity that is left needs an observed or assumed bound"
            }
            _ if self.mixes_variances(cited) => VARIANCE_HELP,
            (None, true) => "the search reached its work limit: add a step in between, or raise --effort",
            _ => "check the statement, cite the facts that it needs, or add a step in between",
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

    pub fn refutation(
        &self,
        prover: &mut Prover,
        refutation: &Refutation,
        values: &[Term],
        item: &Item,
        goal: &Goal,
    ) -> Diagnostic {
        let assignment =
            |(variable, value): (&Variable, &Term)| format!("{} = {}", variable.name(), self.printer.print(value));
        let witness: Vec<String> = goal.quantified.iter().zip(values).map(assignment).collect();
        let message = if witness.is_empty() {
            "this is false".to_owned()
        } else {
            format!("this is false at {}", witness.join(", "))
        };
        let diagnostic = Diagnostic::new(None, message).at(&item.place, "");
        let [a, b] = refutation.culprit.presupposed() else { return diagnostic };
        let sides = sides(prover, a, b);
        let relation = self.printer.print(&Term::new(refutation.culprit.head().clone(), vec![1.into(), 2.into()]));
        match sides {
            Some((a, b)) => diagnostic.note(format!("it would need {a}{}{b}", relation.trim_matches(['1', '2']))),
            None => diagnostic,
        }
    }

    pub fn refused(&self, refusal: &Refusal, place: &Place) -> Box<Setback> {
        let declared = |diagnostic: Diagnostic, variable: &Variable, label: String| {
            let declaration = self.block.declarations.iter().find(|own| own.variable == *variable);
            declaration.into_iter().fold(diagnostic, |diagnostic, own| diagnostic.at(&own.place, label.clone()))
        };
        match refusal {
            Refusal::DependsOnSample { variable, sample } => {
                let (name, sample) = (variable.name(), sample.name());
                let message = match name == sample {
                    true => format!(
                        "this mentions the drawn sample {sample}, where it must be settled before {sample} is seen"
                    ),
                    false => format!("{name} may depend on {sample}, but must be settled before {sample} is seen"),
                };
                let diagnostic = declared(
                    Diagnostic::new(Code::DependsOnSample, message).at(place, ""),
                    variable,
                    format!("{name} is declared here"),
                );
                diagnostic.help(
                    "fix it in advance, choose it `from` another sample, or pick it from a grid and pay with `union`",
                )
            }
            Refusal::NotUniform { variable, sample } => {
                let message = format!(
                    "there is one event over {} for each {}, and not one for all",
                    sample.name(),
                    variable.name()
                );
                let help = match variable.sort() {
                    Sort::Number => "fix it in advance, or choose it from a grid and pay with `union`",
                    _ => "average over a prior before `markov`, with `tonelli`",
                };
                Diagnostic::new(Code::DependsOnSample, message).at(place, "").help(help)
            }
            Refusal::TooLarge => {
                Diagnostic::new(Code::Limit, format!("a term here has more than {MAX_SIZE} parts")).at(place, "")
            }
            Refusal::Undefined => {
                Diagnostic::new(Code::Undefined, "could not show that a term here is defined").at(place, "")
            }
            Refusal::NotFree => {
                Diagnostic::new(Code::Misuse, "a distribution or a fact here mentions a variable that it may not")
                    .at(place, "")
            }
            Refusal::Shape | Refusal::Mismatch | Refusal::Unsupported => {
                Diagnostic::new(None, "the kernel did not accept the proof that was found").at(place, "")
            }
        }
        .into()
    }

    pub fn failed_rule(&self, rule: &Rule, failure: &Failure, premises: &[Fact], place: &Place) -> Box<Setback> {
        let (name, form, help) = match rule {
            Rule::Integrate { .. } => (
                "integrate",
                "forall z: a <= b",
                "each side must be bounded, dominated, or known to have a finite expectation",
            ),
            Rule::Monotone(_) => (
                "monotone",
                "forall a in I: deriv[x = a](t) >= 0",
                "the places that the goal compares must lie in the interval, or at an end where the function is continuous",
            ),
            Rule::Law => ("law", "law[z ~ P](t) = ...", ""),
            Rule::Independence(_) => ("independence", "E[z ~ P](exp(t)) <= c, for a P that a sample is drawn from", ""),
            Rule::Tonelli(_) => (
                "tonelli",
                "forall h ~ prior: E[S](X) <= c",
                "what is averaged must be nonnegative, and its bound integrable",
            ),
            Rule::Markov { .. } => (
                "markov",
                "E[S](X) <= c",
                "X must be nonnegative for a fresh sample, whatever was observed: try exp(X)",
            ),
            Rule::ChangeOfMeasure(_) => (
                "change_of_measure",
                "E[h ~ prior](exp(g)) <= c",
                "KL must be finite, and g integrable under the posterior or bounded below",
            ),
        };
        match failure {
            Failure::Refused(refusal) => self.refused(refusal, place),
            Failure::Shape => {
                let diagnostic =
                    Diagnostic::new(Code::Misuse, format!("{name} needs a fact of the form {form}")).at(place, "");
                let given = premises
                    .iter()
                    .take(MAX_SHOWN)
                    .map(|fact| format!("it was given: {}", self.printer.brief(fact.statement())));
                given.fold(diagnostic, Diagnostic::note).into()
            }
            Failure::Unmet(condition) => {
                let message = format!("could not show a condition of {name}: {}", self.printer.brief(condition));
                let mut diagnostic = Diagnostic::new(Code::UnmetAssumption, message).at(place, "");
                diagnostic.help = match (name, condition.as_binder()) {
                    ("integrate", Some(_)) => {
                        Some("what holds almost everywhere under one distribution may fail under another".to_owned())
                    }
                    ("markov", None) | ("law" | "independence", _) => None,
                    _ => Some(help.to_owned()),
                };
                diagnostic.into()
            }
        }
    }

    pub fn failed_nesting(&self, failure: &Failure, fact: &Fact, variable: &Variable, place: &Place) -> Box<Setback> {
        if let Failure::Refused(refusal) = failure {
            return self.refused(refusal, place);
        }
        let t = variable.name();
        Diagnostic::new(Code::DependsOnSample, format!("the events for the values of {t} are not seen to be nested"))
            .at(place, "")
            .note(format!("nested needs T <= b({t}), where T and the cost are free of {t}, b is free of the sample, and there is one sample"))
            .note(format!("it was given: {}", self.printer.brief(fact.statement())))
            .help(format!("choose {t} from a grid, and pay with `union`"))
            .into()
    }

    pub fn failed_induction(&self, failure: &Failure, place: &Place) -> Box<Setback> {
        match failure {
            Failure::Refused(refusal) => self.refused(refusal, place),
            Failure::Shape => Diagnostic::new(Code::Misuse, "induction needs a goal of the form forall k in a..: ...")
                .at(place, "")
                .into(),
            Failure::Unmet(goal) => Diagnostic::new(None, "could not carry the induction through")
                .at(place, "")
                .note(format!("left to prove: {}", self.printer.brief(goal)))
                .help("a stronger statement often has an easier step")
                .into(),
        }
    }

    pub fn unmet_assumption(
        &self,
        prover: &mut Prover,
        theorem: &Block,
        general: Option<&Term>,
        condition: &Term,
        place: &Place,
    ) -> Box<Setback> {
        let name = theorem.name.as_deref().unwrap_or("the theorem");
        prover.renew();
        let is_false = prover.is_false(condition);
        let opening = if is_false {
            format!("an assumption of {name} does not hold")
        } else {
            format!("could not show an assumption of {name}")
        };
        let message = format!("{opening}: {}", self.printer.brief(condition));
        let mut diagnostic = Diagnostic::new(Code::UnmetAssumption, message).at(place, "");
        if let Some(source) = general.and_then(|general| source_of(theorem, general))
            && let Content::Hypothesis(_, statement) = &source.content
        {
            let stated = Printer::new(&theorem.abbreviations).brief(statement);
            diagnostic = diagnostic.note(format!("{name} assumes {stated}")).at(&source.place, "assumed here");
        }
        if let Some([sample, _]) = condition.under(Op::Drawn)
            && let Some(drawn) = self
                .hypotheses
                .assumed
                .iter()
                .find(|own| own.under(Op::Drawn).and_then(<[Term]>::first) == Some(sample))
        {
            let help =
                "leave the size and the population to be inferred: the size counts only the draws of this sample";
            return diagnostic.note(format!("it was declared as {}", self.printer.brief(drawn))).help(help).into();
        }
        if let Some(term) = prover.infinite_part(condition) {
            return diagnostic
                .note(format!("{} is infinite", self.printer.brief(&term)))
                .help("no argument can mend this; a loss with a finite variance is covered by `second_moment`")
                .into();
        }
        let help = match is_false {
            _ if has_population_variance(condition) => VARIANCE_HELP,
            true => "change the argument, or use a theorem that does not need this",
            false => {
                "change the argument, assume the condition if it is true, or prove it as a claim and add that to `by`"
            }
        };
        diagnostic.help(help).into()
    }

    pub fn no_instance(&self, binder: Binder, label: &str, value: &Term, place: &Place) -> Box<Setback> {
        let value = self.printer.brief(value);
        match binder {
            Binder::Almost => Diagnostic::new(
                Code::UnmetAssumption,
                format!("the fact holds for almost every {label}, which says nothing of {value}"),
            ),
            _ => Diagnostic::new(
                Code::Undefined,
                format!("could not show that {value}, the value for {label}, is defined"),
            ),
        }
        .at(place, "")
        .into()
    }
}

/// Two values, with enough digits to tell them apart.
fn sides(prover: &mut Prover, a: &Term, b: &Term) -> Option<(String, String)> {
    let mut shown = None;
    for digits in [9, 14, 20, 30, 45, 100] {
        let Some((left, right)) = value(prover, a, digits).zip(value(prover, b, digits)) else { break };
        let [x, y] = [&left, &right].map(|text| text.trim_end_matches("..."));
        let is_cut_short = |own: &str, whole: &str, other: &str| own != whole && other.starts_with(own);
        let is_told = x == left && y == right
            || x.trim_end_matches('0') != y.trim_end_matches('0')
                && !is_cut_short(x, &left, y)
                && !is_cut_short(y, &right, x);
        shown = Some((left, right));
        if is_told {
            break;
        }
    }
    shown
}

/// A term's value as a decimal: exact if that is short, or else its first digits.
fn value(prover: &mut Prover, term: &Term, digits: u32) -> Option<String> {
    let fact = prover.show(term, digits + 3)?;
    let exact = fact.right().as_number();
    let short = exact
        .map(|value| value.to_short_string())
        .filter(|text| text.len() <= digits as usize + 6 && !text.contains('/'));
    let end = exact.or_else(|| fact.left().arguments().first()?.as_number())?;
    let toward_zero = if end.is_negative() { Direction::Up } else { Direction::Down };
    Some(short.unwrap_or_else(|| format!("{}...", end.to_significant(digits, toward_zero))))
}
