//! The items of a block: which may stand where, and what follows a failure.

use super::data::Reference;
use super::datum::with_fixed_values;
use super::message::{declared_twice, syntax_error};
use super::scope::{Elaborator, Meaning};
use super::{BlockKind, Content, Elaborated, Goal, Origin, declaration};
use crate::diagnostic::{Code, Diagnostic, Place};
use crate::number::Rational;
use crate::syntax::{self, GoalKind, Item, ItemKind, Name, Span};

/// The keyword and name of an item.
pub fn heading(item: &Item) -> (&'static str, Option<&Name>) {
    match &item.kind {
        ItemKind::Use(_) => ("use", None),
        ItemKind::Data { name, .. } => ("data", Some(name)),
        ItemKind::Loop(_) => ("for", None),
        ItemKind::Block(block) => (block.kind.keyword(), Some(&block.name)),
        ItemKind::Spaces(spaces) => ("space", spaces.first().map(|(name, _)| name)),
        ItemKind::Declare(timing, _) => (declaration::keyword(*timing), None),
        ItemKind::Sample { name, .. } => ("sample", Some(name)),
        ItemKind::Let { name, .. } => ("let", Some(name)),
        ItemKind::Assume(name, _) => ("assume", name.as_ref()),
        ItemKind::Observe(name, _) => ("observe", name.as_ref()),
        ItemKind::Goal(goal) => match goal.kind {
            GoalKind::Claim => ("claim", goal.name.as_ref()),
            GoalKind::Step => ("step", goal.name.as_ref()),
            GoalKind::Conclude => ("conclude", None),
        },
        ItemKind::Show(_) => ("show", None),
        ItemKind::Broken { keyword, name, .. } => (keyword.unwrap_or("item"), name.as_ref()),
    }
}

pub fn gets_verdict(keyword: &str) -> bool {
    matches!(keyword, "claim" | "step" | "conclude" | "show")
}

impl<'a> Elaborator<'a> {
    /// Reads a block, and tells whether others can build on it.
    pub fn named_block(&mut self, written: &'a syntax::Block, clash: Option<Diagnostic>) -> bool {
        let (keyword, name) = (written.kind.keyword(), &written.name);
        let header = self.place(self.block.place.span.through(name.span));
        self.block.name = Some(name.text.clone());
        if let Err(error) = clash.map_or_else(|| self.header(written), Err) {
            self.fail(keyword, Some(name), header.clone(), error);
        }
        written.items.iter().for_each(|item| self.item(item));
        if self.block.is_shipped {
            return true;
        }
        self.retime_block();
        self.check_consistency();
        if self.block.kind == BlockKind::Setting {
            return self.failure.is_none();
        }
        // Text that could not be made out may have been meant as the conclusion.
        if !written.items.iter().any(|item| matches!(heading(item).0, "conclude" | "item")) {
            let error = self.error(Code::Misuse, name.span, format!("this {keyword} has no conclusion"));
            self.fail(keyword, Some(name), header, error.help("end it with `conclude ...`"));
        }
        let conclusions: Vec<_> = self.block.items.iter().filter(|item| item.keyword == "conclude").collect();
        self.failure.is_none() && matches!(conclusions[..], [only] if matches!(only.content, Content::Goal(_)))
    }

    fn header(&mut self, written: &'a syntax::Block) -> Elaborated<()> {
        let error = |message| self.error(Code::Misuse, written.name.span, message);
        match (written.kind == syntax::BlockKind::Axiom, &written.cite) {
            (true, None) => Err(error("an axiom must name its source").help("add `cite \"Author year, Theorem 1\"`")),
            (false, Some(_)) => Err(error("only an axiom has a `cite`").help("put the source in a comment")),
            _ => written.setting.iter().try_for_each(|setting| self.include(setting)),
        }
    }

    pub fn item(&mut self, item: &Item) {
        let ((keyword, name), place) = (heading(item), self.place(item.span));
        let result = match (&item.kind, &self.failure) {
            (ItemKind::Broken { error, .. }, _) => Err(syntax_error(error, &self.place(error.span))),
            (_, Some(failure)) => {
                let message = format!("an earlier part of the block failed: {}", failure.message);
                let mut blocked = Diagnostic::new(None, message).at(&place, "");
                blocked.labels.extend(failure.labels.first().map(|(cause, _)| (cause.clone(), "this failed".into())));
                Err(blocked)
            }
            _ => self.check_position(keyword, item.span).and_then(|()| self.read(item)),
        };
        if keyword == "conclude" {
            self.conclusion.get_or_insert_with(|| place.clone());
        }
        if let Err(error) = result {
            self.fail(keyword, name, place, error);
        }
    }

    pub fn fail(&mut self, keyword: &'static str, name: Option<&Name>, place: Place, error: Diagnostic) {
        if !gets_verdict(keyword) {
            self.failure.get_or_insert_with(|| error.clone());
        }
        if error.code.is_some() {
            self.push(keyword, name, place, Content::Failed(error.into()));
        } else if gets_verdict(keyword) {
            self.push(keyword, name, place, Content::Blocked(error.into()));
        }
    }

    fn check_position(&self, keyword: &str, span: Span) -> Elaborated<()> {
        let (place, help) = match (&self.block.kind, keyword) {
            (_, "use") if self.block.table.is_some() => ("in a `for`", "move it to the top of the file"),
            (BlockKind::Loose, "claim" | "let" | "show" | "data") => return Ok(()),
            (BlockKind::Loose, "step" | "conclude") => ("outside a block", "write `claim`, or put it in a theorem"),
            (BlockKind::Loose, _) => ("outside a block", "put it in a setting, a theorem or a certificate"),
            (_, "use") => ("in a block", "move it to the top of the file"),
            (BlockKind::Setting, _) if gets_verdict(keyword) || keyword == "observe" => (
                "in a setting",
                "a setting holds declarations, `let` and `assume`; move it to a block that includes it",
            ),
            (BlockKind::Theorem, "observe") => ("in a theorem", "write `assume`, or make the block a certificate"),
            (BlockKind::Axiom(_), "observe") => ("in an axiom", "write `assume`"),
            (BlockKind::Axiom(_), "claim" | "step") => {
                ("in an axiom", "an axiom has no proof; make the block a theorem")
            }
            (_, "claim" | "step" | "let" | "show" | "data") => return Ok(()),
            _ if self.conclusion.is_none() => return Ok(()),
            (_, "conclude") => ("after the conclusion", "a block has one conclusion; make the other a `step`"),
            _ => ("after the conclusion", "move it above `conclude`"),
        };
        Err(self.error(Code::Misuse, span, format!("`{keyword}` cannot stand {place}")).help(help))
    }

    /// Adds what an item of the block or of its setting says.
    pub fn read(&mut self, item: &Item) -> Elaborated<()> {
        let content = match &item.kind {
            ItemKind::Spaces(spaces) => {
                return spaces.iter().try_for_each(|(name, points)| self.declare_space(name, points));
            }
            ItemKind::Declare(timing, all) => return self.declare_all(*timing, all),
            ItemKind::Sample { name, law } => return self.declare_sample(name, law, item.span),
            ItemKind::Let { name, parameters, body } => {
                if self.conclusion.as_ref().is_some_and(|conclusion| conclusion.text().contains(&name.text))
                    && self.declared_at(&name.text).is_none()
                    && matches!(self.find(name), Ok(Some(_)))
                {
                    let message = format!("in the conclusion above, `{}` has its imported meaning", name.text);
                    return Err(self.error(Code::Name, name.span, message).help("pick another name"));
                }
                if parameters.is_empty()
                    && let Ok(Reference::Data(data)) = self.reference(body)
                {
                    return self.define(name, Meaning::Data(data));
                }
                let value = self.function(parameters, &[], body)?;
                self.define(name, Meaning::Value(value.clone()))?;
                self.block.abbreviations.push((name.text.clone(), value));
                return Ok(());
            }
            ItemKind::Assume(_, statement) => Content::Hypothesis(Origin::Assumed, self.hypothesis(statement)?),
            ItemKind::Observe(_, statement) => {
                let term = self.hypothesis(statement)?;
                self.check_observable(&term, statement.span)?;
                self.settle_observed_choices(&term, &self.place(item.span))?;
                Content::Hypothesis(Origin::Observed, term)
            }
            ItemKind::Goal(goal) => Content::Goal(self.goal(goal)?.into()),
            ItemKind::Show(term) => Content::Show(self.number(term)?),
            ItemKind::Data { name, path, format } => return self.declare_data(name, path, format.as_ref(), item.span),
            ItemKind::Use(_) | ItemKind::Block(_) | ItemKind::Loop(_) | ItemKind::Broken { .. } => {
                return Err(self.error(Code::Misuse, item.span, "this cannot stand in a block"));
            }
        };
        let (keyword, name) = heading(item);
        name.into_iter().try_for_each(|name| self.check_new_fact(name))?;
        self.push(keyword, name, self.place(item.span), content);
        Ok(())
    }

    fn check_new_fact(&self, name: &Name) -> Elaborated<()> {
        let first = match self.block.kind {
            BlockKind::Loose => self.view.own(|module| &module.facts, &name.text).map(|entry| &entry.place),
            _ => self.facts.get(&name.text).map(|position| &self.block.items[*position].place),
        };
        first.map_or(Ok(()), |first| Err(declared_twice(&name.text, &self.place(name.span), first)))
    }

    fn goal(&mut self, goal: &syntax::Goal) -> Elaborated<Goal> {
        if let (BlockKind::Axiom(_), Some(citation)) = (&self.block.kind, goal.by.first()) {
            let error = self.error(Code::Misuse, citation.span, "an axiom is taken on trust, and has no `by`");
            return Err(error.help("make the block a theorem"));
        }
        let probability = goal.probability.as_ref().map(|written| {
            let term = self.number(written)?;
            if with_fixed_values(&term).as_number().is_some_and(Rational::is_negative) {
                return Err(self.error(Code::ProbabilityBudget, written.span, "a probability cannot be negative"));
            }
            self.check_timing("the probability", &term, &[], written.span)
                .map_err(|error| error.note("the confidence is settled before any data"))?;
            Ok((term, self.place(written.span)))
        });
        let probability = probability.transpose()?;
        let case = goal.case.as_ref().map(|case| self.statement(case, false)).transpose()?;
        let (mut statement, prefix) = self.statement(&goal.statement, self.block.kind == BlockKind::Certificate)?;
        if let Some((condition, _)) = case {
            statement = self.checked(condition.implies(statement), goal.statement.span)?;
        }
        self.tuned.clear();
        let by = self.scoped(|this| {
            this.bound.extend(prefix.variables.iter().cloned());
            goal.by.iter().map(|citation| this.citation(citation)).collect::<Result<_, _>>()
        })?;
        let quantified = prefix.variables.into_iter().map(|(variable, _)| variable).collect();
        let mut written = self.place(goal.statement.span).text();
        goal.case.iter().for_each(|case| written = format!("where {}: {written}", self.place(case.span).text()));
        let has_case = goal.case.is_some();
        Ok(Goal {
            kind: goal.kind,
            written,
            has_case,
            statement,
            quantified,
            unknowns: prefix.unknowns,
            tuned: std::mem::take(&mut self.tuned),
            probability,
            by,
        })
    }
}
