//! One pass over a block: its hypotheses gather, and each goal is checked from those above it.

use std::rc::Rc;

use super::checker::{Checked, Checker};
use super::cite::Names;
use super::clash::Clash;
use super::focus::{Focus, Links};
use super::ledger::Argument;
use super::limit::metered;
use super::outcome::{BlockOutcome, FileOutcome, ItemOutcome};
use super::pick::Pick;
use super::plan::Outline;
use super::reason::Reason;
use super::scope::Scope;
use super::setback::{Attempt, Setback};
use super::template::Pending;
use super::verdict::Verdict;
use crate::elaborate::{Block, Cited, Content, File, Goal, Item, Target};
use crate::kernel::{Fact, Hypotheses, Plan, Term};
use crate::meter;
use crate::prove::Context;
use crate::syntax::GoalKind;

pub struct Run<'a> {
    pub checker: &'a mut Checker,
    pub block: &'a Block,
    /// Each part of a conjunction is a hypothesis of its own, so that a sample-free part counts as such.
    pub hypotheses: Hypotheses,
    /// For each item so far, what citing it gives.
    pub facts: Vec<Option<Fact>>,
    pub arguments: Vec<Argument>,
    /// What the checker picked for the present goal, and for all so far.
    pub picks: Vec<Pick>,
    pub tuned: Vec<Pick>,
    pub outline: Outline,
    /// The events that the present item may rest on.
    pub plan: Plan,
    /// What the present item of a `for` has left for each row to show.
    pub pending: Pending,
    clash: Clash,
    /// Present if the block is large.
    links: Option<Links>,
    focus: Option<Focus>,
    pub names: Rc<Names>,
}

impl Checker {
    pub fn check(&mut self, file: &File) -> FileOutcome {
        let mut blocks = Vec::new();
        let table_of = |block: &Block| block.table.as_ref().map(Rc::as_ptr);
        let is_later_group =
            |block: &Block| block.table.as_ref().and_then(|it| it.group.as_ref()).is_some_and(|it| it.position > 0);
        for group in file.blocks.chunk_by(|a, b| table_of(a) == table_of(b) || is_later_group(b)) {
            match group.first().and_then(|block| block.table.as_ref()) {
                Some(table) if table.group.is_some() => blocks.extend(self.audit_groups(group)),
                Some(table) => blocks.extend(self.audit(table, group)),
                None => blocks.extend(group.iter().map(|block| BlockOutcome {
                    block: block.clone(),
                    items: self.block(block).outcomes.clone(),
                    audit: None,
                })),
            }
        }
        FileOutcome { source: file.source.clone(), blocks }
    }

    pub(crate) fn block(&mut self, block: &Rc<Block>) -> Rc<Checked> {
        if let Some((_, checked)) = self.cache(block).get(&Rc::as_ptr(block)) {
            return checked.clone();
        }
        let checked = Rc::new(if block.is_shipped { self.shipped(block) } else { Run::new(self, block).finish() });
        self.cache(block).insert(Rc::as_ptr(block), (block.clone(), checked.clone()));
        checked
    }
}

impl<'a> Run<'a> {
    fn new(checker: &'a mut Checker, block: &'a Block) -> Run<'a> {
        let assumed = block.table.as_ref().map(|_| checker.rows.readings.clone()).unwrap_or_default();
        Run {
            outline: Outline::new(block, checker.options.effort),
            checker,
            block,
            hypotheses: Hypotheses { assumed, ..Hypotheses::default() },
            pending: Pending::default(),
            facts: Vec::new(),
            arguments: Vec::new(),
            picks: Vec::new(),
            tuned: Vec::new(),
            plan: Plan::default(),
            clash: Clash::default(),
            links: Links::of(block),
            focus: None,
            names: Rc::new(Names::of(block)),
        }
    }

    fn finish(mut self) -> Checked {
        let (mut outcomes, mut result, mut failed) = (Vec::new(), None, None::<&Item>);
        let (mut templates, mut plan) = (Vec::new(), Plan::default());
        for item in &self.block.items {
            let mut outcome = ItemOutcome::blank(item);
            let attempt = metered(self.scope().allowance(), &item.place, || self.item(item, failed, &mut outcome));
            let fact = attempt.unwrap_or_else(|setback| {
                withdraw(&mut outcome, *setback);
                failed = failed.or(outcome.kind.is_declaration().then_some(item));
                None
            });
            if let Content::Goal(goal) = &item.content
                && (goal.kind == GoalKind::Conclude || self.block.name.is_none())
            {
                (result, plan) = (fact.clone(), self.plan.clone());
            }
            self.facts.push(fact);
            self.picks.clear();
            self.focus = None;
            if !outcome.kind.is_declaration() || outcome.verdict != Verdict::Certified {
                templates.push(self.template(item, &outcome));
                outcomes.push(outcome);
            }
            self.outline.add(item, std::mem::take(&mut self.plan));
        }
        Checked { outcomes, result, plan, hypotheses: self.hypotheses.assumed, tuned: self.tuned, templates }
    }

    /// Gives what citing the item gives. `failed` is the first declaration above it that failed.
    fn item(&mut self, item: &Item, failed: Option<&Item>, outcome: &mut ItemOutcome) -> Attempt<Option<Fact>> {
        let stop = |verdict, reason: Reason| Err(Setback::definite(verdict, reason.at(&item.place)));
        match (&item.content, failed) {
            (Content::Failed(diagnostic), _) => stop(Verdict::Rejected, Reason::Unreadable((**diagnostic).clone())),
            (Content::Blocked(diagnostic), _) => stop(Verdict::Blocked, Reason::Unreadable((**diagnostic).clone())),
            (Content::Goal(_) | Content::Show(_), Some(declaration)) => {
                stop(Verdict::Blocked, Reason::FailedDeclaration(declaration.place.clone()))
            }
            (Content::Hypothesis(..) | Content::Requirement(_), Some(_)) => Ok(None),
            (Content::Hypothesis(origin, statement), None) => self.hypothesis(item, *origin, statement),
            (Content::Requirement(condition), None) => match self.scope().prover_in_advance().prove(condition) {
                Some(_) => Ok(None),
                None => Err(Reason::OutOfRange(condition.clone()).at(&item.place).into()),
            },
            (Content::Goal(goal), None) => self.goal(item, goal, outcome).map(Some),
            (Content::Show(term), None) => self.show(item, term, outcome).map(|()| None),
        }
    }

    /// What the searches for the present item are given.
    pub fn scope(&self) -> Scope<'_> {
        self.scope_in(self.focus.as_ref())
    }

    pub fn scope_in<'s>(&'s self, focus: Option<&'s Focus>) -> Scope<'s> {
        let (rows, effort) = (&self.checker.rows, self.checker.options.effort);
        let (hypotheses, points) = focus.map_or((&self.hypotheses, None), |it| (&it.hypotheses, Some(&it.points[..])));
        Scope { block: self.block, hypotheses, rows, effort, points }
    }

    /// In a large block, leaves out of the searches what does not bear on the goal.
    pub fn focus_on(&mut self, goal: &Goal) {
        let Some(links) = self.links.take() else { return };
        let cited =
            goal.by.iter().flat_map(|citation| citation.with_premises()).filter_map(|citation| match &citation.cited {
                Cited::Fact { target, .. } => Some(self.result_of(target)?.statement().clone()),
                Cited::Theorem { theorem, substitution } => substitution.apply(&theorem.conclusion()?.statement),
                _ => None,
            });
        let cited: Vec<_> = cited.collect();
        (self.focus, self.links) = (links.on_goal(&self.hypotheses, goal, &cited), Some(links));
    }

    pub fn prover_with<'t>(&self, hypotheses: impl Iterator<Item = &'t Term>) -> Context {
        self.scope().prover_with(hypotheses)
    }

    /// What citing an earlier item gives, if it is certified.
    pub fn result_of(&mut self, target: &Target) -> Option<Fact> {
        match target {
            Target::Local(position) => self.facts.get(*position).cloned().flatten(),
            Target::Loose(block) => self.checker.block(block).result.clone(),
        }
    }

    /// Fails if the hypotheses can be seen to contradict one another.
    pub fn refuse_clash(&mut self, item: &Item) -> Attempt<()> {
        self.links.iter_mut().for_each(|links| links.update(&self.hypotheses));
        let mut clash = std::mem::take(&mut self.clash);
        while let Some(focus) = self.links.as_mut().and_then(|links| links.next_fresh(&self.hypotheses)) {
            // Each part has an allowance of its own, so that their number does not use up the item's.
            meter::with_allowance(self.scope().allowance(), || clash.search(self.scope_in(focus.as_ref())));
        }
        let reason = clash.find(self.links.is_none().then(|| self.scope()));
        self.clash = clash;
        reason.map_or(Ok(()), |reason| {
            Err(Setback::definite(Verdict::Rejected, Reason::Conflict(reason).at(&item.place)))
        })
    }
}

/// Marks an item as failed. A number that was not certified must not be there to copy.
fn withdraw(outcome: &mut ItemOutcome, setback: Setback) {
    (outcome.verdict, outcome.cause) = (setback.verdict, Some(Rc::new(setback.cause)));
    outcome.row.take_if(|_| !matches!(setback.verdict, Verdict::Undecided | Verdict::Refuted));
    outcome.ledger.take_if(|_| outcome.row.is_none());
    if outcome.value.take().is_some() {
        (outcome.is_vacuous, outcome.rounding) = (false, Vec::new());
    }
}
