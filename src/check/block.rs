//! One pass over a block: its hypotheses gather, and each goal is checked from those above it.

use super::ledger::Argument;
use super::template::{Pending, Template};
use super::{Checker, ItemOutcome, Verdict};
use crate::diagnostic::{Code, Diagnostic};
use crate::elaborate::{Block, Content, Item, Origin, gets_verdict};
use crate::kernel::{Fact, Hypotheses, Op, Sort, Term, Variable};
use crate::meter;
use crate::number::{Direction, Rational};
use crate::print::Printer;
use crate::prove::{Prover, Sides};
use crate::syntax::GoalKind;

pub struct Checked {
    pub outcomes: Vec<ItemOutcome>,
    /// The conclusion, or the claim of a loose block, if it is certified or assumed.
    pub result: Option<Fact>,
    pub hypotheses: Vec<Term>,
    /// For each outcome, how to repeat it on a row of the table, where that is known.
    pub templates: Vec<Option<Template>>,
}

/// A verdict other than `certified`, and why.
pub struct Setback {
    pub verdict: Verdict,
    pub diagnostic: Diagnostic,
}

impl From<Diagnostic> for Box<Setback> {
    fn from(diagnostic: Diagnostic) -> Box<Setback> {
        Setback::new(if diagnostic.code.is_some() { Verdict::Rejected } else { Verdict::Undecided }, diagnostic)
    }
}

impl Setback {
    pub fn new(verdict: Verdict, diagnostic: Diagnostic) -> Box<Setback> {
        Box::new(Setback { verdict, diagnostic })
    }
}

pub type Attempt<T> = Result<T, Box<Setback>>;

pub struct Run<'a> {
    pub checker: &'a mut Checker,
    pub block: &'a Block,
    pub printer: Printer,
    /// Each part of a conjunction is a hypothesis of its own, so that a sample-free part counts as such.
    pub hypotheses: Hypotheses,
    /// For each item so far, what citing it gives.
    pub facts: Vec<Option<Fact>>,
    pub arguments: Vec<Argument>,
    /// The facts with events that the present item has cited.
    pub offered: Vec<Fact>,
    /// What the present item of a `for` has left for each row to show.
    pub pending: Pending,
    /// The hypotheses that contradict one another, as last looked for, and how many there then were.
    clash: Option<(usize, Option<Vec<Term>>)>,
}

impl<'a> Run<'a> {
    pub fn new(checker: &'a mut Checker, block: &'a Block) -> Run<'a> {
        let assumed = block.table.as_ref().map(|_| checker.rows.readings.clone()).unwrap_or_default();
        Run {
            checker,
            block,
            printer: super::ledger::printer(block),
            hypotheses: Hypotheses { assumed, ..Hypotheses::default() },
            pending: Pending::default(),
            facts: Vec::new(),
            arguments: Vec::new(),
            offered: Vec::new(),
            clash: None,
        }
    }

    pub fn finish(mut self) -> Checked {
        let (mut outcomes, mut result, mut failed) = (Vec::new(), None, None::<&Item>);
        let mut templates = Vec::new();
        for item in &self.block.items {
            let mut outcome = blank(item);
            self.offered.clear();
            let allowance = meter::ITEM_ALLOWANCE * u64::from(self.checker.options.effort);
            let attempt = meter::with_allowance(allowance, || match (&item.content, failed) {
                (Content::Failed(diagnostic), _) => Err(Setback::new(Verdict::Rejected, diagnostic.clone())),
                (Content::Blocked(diagnostic), _) => Err(Setback::new(Verdict::Blocked, diagnostic.clone())),
                (Content::Goal(_) | Content::Show(_), Some(cause)) => {
                    let diagnostic = Diagnostic::new(None, "a declaration above it failed").at(&item.place, "");
                    Err(Setback::new(Verdict::Blocked, diagnostic.at(&cause.place, "this one")))
                }
                (Content::Hypothesis(origin, statement), _) => Ok(self.suppose(*origin, statement)),
                (Content::Requirement(_), Some(_)) => Ok(None),
                (Content::Requirement(condition), None) => self.require(item, condition).map(|()| None),
                (Content::Goal(goal), None) => self.goal(item, goal, &mut outcome).map(Some),
                (Content::Show(term), None) => self.show(item, term, &mut outcome).map(|()| None),
            });
            let is_goal = gets_verdict(&item.keyword);
            let fact = attempt.unwrap_or_else(|setback| {
                (outcome.verdict, outcome.diagnostic) = (setback.verdict, Some(setback.diagnostic));
                // A number that was not certified must not be there to copy.
                outcome.row.take_if(|_| !matches!(setback.verdict, Verdict::Undecided | Verdict::Refuted));
                outcome.ledger.take_if(|_| outcome.row.is_none());
                if outcome.value.take().is_some()
                    && let Content::Goal(goal) = &item.content
                {
                    (outcome.statement, outcome.rounding) = (Some(goal.written.clone()), None);
                }
                failed = failed.or((!is_goal).then_some(item));
                None
            });
            if let Content::Goal(goal) = &item.content
                && (goal.kind == GoalKind::Conclude || self.block.name.is_none())
            {
                result = fact.clone();
            }
            self.facts.push(fact);
            if is_goal || outcome.verdict != Verdict::Certified {
                templates.push(self.template(item, &outcome));
                outcomes.push(outcome);
            }
        }
        Checked { outcomes, result, hypotheses: self.hypotheses.assumed, templates }
    }

    fn suppose(&mut self, origin: Origin, statement: &Term) -> Option<Fact> {
        if let Some(parts) = statement.under(Op::And) {
            let parts = parts.iter().map(|part| self.suppose(origin, part)).collect::<Option<Vec<_>>>()?;
            return Fact::conjunction(&parts.iter().collect::<Vec<_>>()).ok();
        }
        let list =
            if origin == Origin::Observed { &mut self.hypotheses.observed } else { &mut self.hypotheses.assumed };
        list.push(statement.clone());
        Fact::assume(statement).ok()
    }

    pub fn prover_with<'t>(&self, hypotheses: impl Iterator<Item = &'t Term>) -> Prover {
        let mut prover = Prover::new(self.checker.options.effort);
        prover.keep(self.block.table.as_ref().map(|_| self.checker.rows.varying.clone()).unwrap_or_default());
        let declared = self.block.declarations.iter().map(|declaration| &declaration.variable);
        let points = declared.filter(|variable| variable.parameters().is_empty()).map(Term::from);
        points.chain(self.block.spaces.iter().flat_map(Term::points)).for_each(|point| prover.introduce(&point));
        hypotheses.filter_map(|hypothesis| Fact::assume(hypothesis).ok()).for_each(|fact| prover.add(&fact));
        prover
    }

    pub fn prover(&self) -> Prover {
        self.prover_with(self.hypotheses.assumed.iter().chain(&self.hypotheses.observed))
    }

    /// The hypotheses that can be seen to contradict one another, if any.
    pub fn clash(&mut self) -> Option<Vec<Term>> {
        let count = self.hypotheses.assumed.len() + self.hypotheses.observed.len();
        if count > 0 && self.clash.as_ref().is_none_or(|(seen, _)| *seen < count) {
            let mut prover = self.prover();
            let assumed = self.hypotheses.assumed.iter().filter_map(|hypothesis| Fact::assume(hypothesis).ok());
            assumed.for_each(|fact| _ = prover.use_laws_of(&fact));
            // No space is empty.
            for space in self.block.spaces.iter().filter(|space| !space.is_listed()) {
                prover.introduce(&Term::from(&Variable::new("any", Sort::Point(space.clone()))));
            }
            self.clash = Some((count, prover.inconsistency().map(|falsehood| falsehood.hypotheses().to_vec())));
        }
        self.clash.clone()?.1
    }

    fn require(&mut self, item: &Item, condition: &Term) -> Attempt<()> {
        self.prover_with(self.hypotheses.sample_free()).prove(condition).map(drop).ok_or_else(|| {
            let message = format!("a value given in advance is not in its range: {}", self.printer.brief(condition));
            Diagnostic::new(Code::UnmetAssumption, message).at(&item.place, "").into()
        })
    }

    fn show(&mut self, item: &Item, term: &Term, outcome: &mut ItemOutcome) -> Attempt<()> {
        let has_data = term.has_entries() || term.without_origins() != *term;
        let written = item.place.text().strip_prefix("show").map(|rest| rest.trim().to_owned());
        outcome.statement = Some(written.filter(|_| has_data).unwrap_or_else(|| self.printer.print(term)));
        self.refuse_clash(item)?;
        if self.is_template() {
            return Ok(());
        }
        let (mut prover, digits) = (self.prover(), self.checker.options.digits);
        let Some(fact) = prover.show(term, digits) else {
            self.refuse_undefined(&mut prover, &term.defined(), item)?;
            let message = format!("found no finite enclosure of {}", self.printer.brief(term));
            let is_too_large = !term.without_origins().has_variables();
            let help = meter::has_run_out().then(|| "the arithmetic reached its work limit: raise --effort".to_owned());
            let diagnostic = Diagnostic::new(is_too_large.then_some(Code::Limit), message).at(&item.place, "");
            return Err(Diagnostic { help, ..diagnostic }.into());
        };
        let sealed = fact
            .seal(fact.statement(), &self.hypotheses, None)
            .map_err(|refusal| self.refused(&refusal, &item.place))?;
        outcome.value = shown(sealed.fact(), digits);
        Ok(())
    }
}

/// The value or the enclosure that `Prover::show` found.
pub fn shown(fact: &Fact, digits: u32) -> Option<String> {
    let end = |comparison: Option<&Term>, direction| {
        let literal = comparison?.arguments().iter().find_map(Term::as_number)?;
        Some(literal.to_significant(digits, direction))
    };
    let parts = fact.statement().arguments();
    match fact.right().as_number() {
        Some(value) => Some(exactly(value, digits)),
        None => end(parts.first(), Direction::Down)
            .zip(end(parts.last(), Direction::Up))
            .map(|(low, high)| format!("[{low}, {high}]")),
    }
}

/// An exact value, or an enclosure of one that is too long to read.
fn exactly(value: &Rational, digits: u32) -> String {
    let exact = value.to_short_string();
    if exact.len() <= 60.max(digits as usize) {
        return exact;
    }
    format!("[{}, {}]", value.to_significant(digits, Direction::Down), value.to_significant(digits, Direction::Up))
}

pub fn blank(item: &Item) -> ItemOutcome {
    ItemOutcome {
        keyword: item.keyword.clone(),
        name: item.name.clone(),
        place: item.place.clone(),
        verdict: Verdict::Certified,
        statement: None,
        value: None,
        rounding: None,
        cost: None,
        diagnostic: None,
        ledger: None,
        row: None,
    }
}
