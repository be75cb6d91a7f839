//! One pass over a block: its hypotheses gather, and each goal is checked from those above it.

use super::ledger::Argument;
use super::plan::{HiddenGoal, Outline};
use super::template::{Pending, Template};
use super::{Checker, ItemOutcome, Verdict};
use crate::diagnostic::{Code, Diagnostic};
use crate::elaborate::{Block, Content, Item, Target, gets_verdict};
use crate::kernel::{Fact, Hypotheses, Plan, Sort, Term, Variable};
use crate::number::{Direction, Rational};
use crate::print::Printer;
use crate::prove::{Prover, Sides};
use crate::syntax::GoalKind;

pub struct Checked {
    pub outcomes: Vec<ItemOutcome>,
    /// The conclusion, or the claim of a loose block, if it is certified or assumed.
    pub result: Option<Fact>,
    /// The events that the result was sealed with.
    pub plan: Plan,
    pub hypotheses: Vec<Term>,
    /// For each outcome, how to repeat it on a row of the table, where that is known.
    pub templates: Vec<Option<Template>>,
}

/// A verdict other than `certified`, and why.
pub struct Setback {
    pub verdict: Verdict,
    pub diagnostic: Diagnostic,
    /// Whether more work could not have changed it.
    pub is_definite: bool,
}

impl From<Diagnostic> for Box<Setback> {
    fn from(diagnostic: Diagnostic) -> Box<Setback> {
        Setback::new(if diagnostic.code.is_some() { Verdict::Rejected } else { Verdict::Undecided }, diagnostic)
    }
}

impl Setback {
    pub fn new(verdict: Verdict, diagnostic: Diagnostic) -> Box<Setback> {
        Box::new(Setback { verdict, diagnostic, is_definite: false })
    }

    pub fn definite(verdict: Verdict, diagnostic: Diagnostic) -> Box<Setback> {
        Box::new(Setback { verdict, diagnostic, is_definite: true })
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
    pub outline: Outline,
    /// The events that the present item may rest on.
    pub plan: Plan,
    /// What the present item of a `for` has left for each row to show.
    pub pending: Pending,
    /// The hypotheses that contradict one another, as last looked for, and how many there then were.
    clash: Option<(usize, Option<Vec<Term>>)>,
}

impl<'a> Run<'a> {
    pub fn new(checker: &'a mut Checker, block: &'a Block) -> Run<'a> {
        let assumed = block.table.as_ref().map(|_| checker.rows.readings.clone()).unwrap_or_default();
        Run {
            outline: Outline::new(block, checker.options.effort),
            checker,
            block,
            printer: super::ledger::printer(block),
            hypotheses: Hypotheses { assumed, ..Hypotheses::default() },
            pending: Pending::default(),
            facts: Vec::new(),
            arguments: Vec::new(),
            plan: Plan::default(),
            clash: None,
        }
    }

    pub fn finish(mut self) -> Checked {
        let (mut outcomes, mut result, mut failed) = (Vec::new(), None, None::<&Item>);
        let (mut templates, mut plan) = (Vec::new(), Plan::default());
        for item in &self.block.items {
            let mut outcome = blank(item);
            let attempt = self.metered(&item.place, |run| match (&item.content, failed) {
                (Content::Failed(diagnostic), _) => Err(Setback::definite(Verdict::Rejected, diagnostic.clone())),
                (Content::Blocked(diagnostic), _) => Err(Setback::definite(Verdict::Blocked, diagnostic.clone())),
                (Content::Goal(_) | Content::Show(_), Some(cause)) => {
                    let diagnostic = Diagnostic::new(None, "a declaration above it failed").at(&item.place, "");
                    Err(Setback::definite(Verdict::Blocked, diagnostic.at(&cause.place, "this one")))
                }
                (Content::Hypothesis(..) | Content::Requirement(_), Some(_)) => Ok(None),
                (Content::Hypothesis(origin, statement), None) => run.hypothesis(item, *origin, statement),
                (Content::Requirement(condition), None) => run.require(item, condition).map(|()| None),
                (Content::Goal(goal), None) => run.goal(item, goal, &mut outcome).map(Some),
                (Content::Show(term), None) => run.show(item, term, &mut outcome).map(|()| None),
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
                    outcome.is_vacuous = false;
                    (outcome.statement, outcome.rounding) = (Some(goal.written.clone()), None);
                }
                failed = failed.or((!is_goal).then_some(item));
                None
            });
            if let Content::Goal(goal) = &item.content
                && (goal.kind == GoalKind::Conclude || self.block.name.is_none())
            {
                (result, plan) = (fact.clone(), self.plan.clone());
            }
            self.facts.push(fact);
            if is_goal || outcome.verdict != Verdict::Certified {
                templates.push(self.template(item, &outcome));
                outcomes.push(outcome);
            }
            self.outline.add(item, std::mem::take(&mut self.plan));
        }
        Checked { outcomes, result, plan, hypotheses: self.hypotheses.assumed, templates }
    }

    /// What citing an earlier item gives, if it is certified.
    pub fn result_of(&mut self, target: &Target) -> Option<Fact> {
        match target {
            Target::Local(position) => self.facts.get(*position).cloned().flatten(),
            Target::Loose(block) => self.checker.block(block).result.clone(),
        }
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
        self.plan_events(&HiddenGoal::defined(term), &item.place)?;
        let (mut prover, digits) = (self.planned_prover(), self.checker.options.digits);
        let Some(fact) = prover.show(term, digits) else {
            self.refuse_undefined(&mut prover, &term.defined(), item)?;
            let message = format!("found no finite enclosure of {}", self.printer.brief(term));
            let is_too_large = !term.without_origins().has_variables();
            return Err(Diagnostic::new(is_too_large.then_some(Code::Limit), message).at(&item.place, "").into());
        };
        self.pay_for_proof(&fact);
        let sealed = fact.seal(fact.statement(), &self.hypotheses, &self.plan, None);
        let sealed = sealed.map_err(|refusal| self.refused(&refusal, &item.place))?;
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
        is_vacuous: false,
        cost: None,
        diagnostic: None,
        ledger: None,
        row: None,
        plan: None,
    }
}
