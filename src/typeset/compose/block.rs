//! A block's section: its conclusion, ledger, drawings and derivation.
//!
//! An item comes as its outcomes on all the rows of a `for`. Outside one it has a single outcome.

use super::audit::tally;
use super::reasons::reasons;
use super::{Composer, verdict};
use crate::check::{ItemKind as Kind, Verdict};
use crate::present::{BlockReport, ItemReport, LedgerText};
use crate::print::Answer;
use crate::report::VERDICTS;
use crate::report::audit::by_item;
use crate::syntax::{self, Goal, Item, ItemKind};
use crate::typeset::document::{Inline, Line, Part, name, words};

impl Composer<'_> {
    pub fn block(&mut self, block: &BlockReport, written: Option<&Item>) {
        match &block.heading {
            Some((kind, title)) => {
                let mut heading = vec![words(format!("{} ", capitalised(kind.keyword()))), name(title)];
                let worst = worst(block, &block.items.iter().collect::<Vec<_>>());
                heading.extend(worst.into_iter().flat_map(|worst| [words(": "), Inline::Verdict(worst)]));
                self.heading(heading);
                let kind = written.map(|item| &item.kind);
                self.section(block, if let Some(ItemKind::Block(written)) = kind { Some(written) } else { None });
            }
            None => {
                self.outside_blocks(written);
                by_item(block).iter().for_each(|rows| self.item(block, rows, written));
            }
        }
        block.audit.iter().for_each(|audit| self.joint(audit));
    }

    fn section(&mut self, block: &BlockReport, written: Option<&syntax::Block>) {
        written.iter().for_each(|block| self.introduce(block));
        let items: Vec<&Item> = written.iter().flat_map(|block| &block.items).collect();
        let mut outcomes = by_item(block);
        let conclusion = outcomes.iter().position(|rows| rows[0].kind == Kind::Conclude).map(|at| outcomes.remove(at));
        let ledger = conclusion.iter().flatten().find_map(|item| item.ledger.as_deref());
        if let Some(rows) = &conclusion {
            self.conclusion(block, rows, ledger, self.position(&items, rows[0]).and_then(|at| goal_of(items[at])));
        }
        if let Some((rows, ledger)) = conclusion.zip(ledger) {
            self.parts.push(Part::Subheading("Ledger"));
            self.list(self.ledger(ledger));
            self.drawings(rows[0], ledger);
        }
        self.parts.push(Part::Subheading(if ledger.is_some() { "Derivation" } else { "As written" }));
        let mut next = 0;
        for rows in &outcomes {
            let position = self.position(&items, rows[0]);
            if let Some(position) = position {
                self.declarations(items.get(next..position).unwrap_or_default(), ledger.is_some());
                next = next.max(position + 1);
            }
            self.item(block, rows, position.map(|position| items[position]));
        }
        self.declarations(items.get(next..).unwrap_or_default(), ledger.is_some());
        self.parts.pop_if(|last| matches!(last, Part::Subheading(_)));
    }

    /// A ledger stands for all but those that a step may mention by name.
    fn declarations(&mut self, items: &[&Item], has_ledger: bool) {
        let is_named = |item: &Item| {
            use ItemKind::{Assume, Data, Let, Observe};
            matches!(item.kind, Let { .. } | Data { .. } | Assume(Some(_), _) | Observe(Some(_), _))
                || gives_value(item)
        };
        let wanted = items.iter().filter(|item| !has_ledger || is_named(item));
        self.list(wanted.filter_map(|item| self.declaration(item)).collect());
    }

    /// The setting that a block is in, and the source of an axiom.
    pub fn introduce(&mut self, block: &syntax::Block) {
        let mut line = Line::new();
        if let Some((setting, arguments)) = &block.setting {
            line.extend([words("In the setting "), name(&setting.text)]);
            for (position, argument) in arguments.iter().enumerate() {
                let argument = Inline::Math(self.setter().of_argument(argument));
                line.extend([words(if position == 0 { ", with " } else { ", " }), argument]);
            }
            line.push(words("."));
        }
        if let Some(source) = block.cite.as_ref().filter(|_| block.kind == syntax::BlockKind::Axiom) {
            line.extend((!line.is_empty()).then(|| words(" ")));
            line.extend([words("Taken on trust. Source: "), Inline::Quote(source.clone())]);
        }
        self.parts.extend((!line.is_empty()).then_some(Part::Paragraph(line)));
    }

    fn conclusion(
        &mut self,
        block: &BlockReport,
        rows: &[&ItemReport],
        ledger: Option<&LedgerText>,
        goal: Option<&Goal>,
    ) {
        let (item, verdict) = (rows[0], worst(block, rows).unwrap_or(Verdict::Blocked));
        let mut lead = match (&block.audit, verdict) {
            (Some(audit), Verdict::Certified) => {
                [tally(audit, rows), vec![words(" For each row, given the ledger")]].concat()
            }
            (Some(audit), _) => [tally(audit, rows), vec![words(" For each row, the file asks for this")]].concat(),
            (None, Verdict::Certified) => vec![Inline::Verdict(verdict), words(" given the ledger")],
            (None, Verdict::Assumed) => vec![Inline::Verdict(verdict), words(" and not proved, given the ledger")],
            (None, _) => vec![Inline::Verdict(verdict), words(" and not certified. The file asks for this")],
        };
        let probability = match ledger {
            Some(ledger) => ledger.probability.as_ref().map(|probability| self.math(probability)),
            None => goal.and_then(|goal| goal.probability.as_ref()).map(|p| Inline::Math(self.setter().of_term(p))),
        };
        lead.extend(probability.into_iter().flat_map(|p| [words(", with probability at least "), p]));
        lead.push(words(":"));
        let cited = goal.filter(|goal| !goal.by.is_empty()).map(|goal| self.citations(&goal.by));
        let opening = words(if ledger.is_some() { "By " } else { "It cites " });
        let mut remarks = Vec::from_iter(cited.map(|cited| [vec![opening], cited, vec![words(".")]].concat()));
        remarks.extend(self.remarks(item));
        self.parts.push(Part::Conclusion { verdict, lead, statement: self.statement(item, goal), remarks });
        block.audit.iter().for_each(|_| self.audit(rows));
    }

    /// Any item but a block's conclusion.
    fn item(&mut self, block: &BlockReport, rows: &[&ItemReport], written: Option<&Item>) {
        let (item, goal) = (rows[0], written.and_then(goal_of));
        let keyword = item.kind.keyword();
        let is_word = keyword.bytes().all(|byte| byte.is_ascii_lowercase());
        let mut line = vec![if is_word { words(capitalised(keyword)) } else { name(keyword) }];
        line.extend(item.name.iter().flat_map(|title| [words(" "), name(title)]));
        let case = goal.and_then(|goal| goal.case.as_ref()).map(|case| Inline::Math(self.setter().of_statement(case)));
        line.extend(case.into_iter().flat_map(|case| [words(", where "), case]));
        let statement = match (written.map(|written| &written.kind), value(item)) {
            (Some(ItemKind::Show(term)), Some(value)) => Some(Inline::Math(self.setter().of_shown(term, value))),
            (Some(ItemKind::Show(term)), None) => Some(Inline::Math(self.setter().of_term(term))),
            (Some(ItemKind::Block(_)), _) => None,
            _ => Some(self.statement(item, goal)),
        };
        line.extend(statement.into_iter().flat_map(|statement| [words(": "), statement]));
        if let Some(goal) = goal.filter(|goal| !goal.by.is_empty()) {
            line.push(words(", by "));
            line.extend(self.citations(&goal.by));
        }
        let remarks = self.remarks(item).into_iter().chain(block.audit.as_ref().map(|audit| tally(audit, rows)));
        let first = (Vec::from_iter(worst(block, rows).map(Inline::Verdict)), line);
        self.list([first].into_iter().chain(remarks.map(|line| (Line::new(), line))).collect());
        block.audit.iter().for_each(|_| self.audit(rows));
    }

    fn statement(&self, item: &ItemReport, goal: Option<&Goal>) -> Inline {
        match (goal, &item.statement) {
            (Some(goal), _) => Inline::Math(self.setter().with_unknown(value(item)).of_statement(&goal.statement)),
            (None, Some(statement)) => Inline::Math(self.notation.written(statement)),
            (None, None) => name(item.place.text()),
        }
    }

    /// How a bound was rounded, and why the item is not certified. A table says these for its rows.
    fn remarks(&self, item: &ItemReport) -> Vec<Line> {
        let rounding = item.rounding.iter().map(|rounding| {
            let lead = words(format!("Before it was {}, the bound was ", rounding.participle()));
            vec![lead, self.math(&rounding.unrounded.formula())]
        });
        // A ledger names the axioms itself.
        let reasons = reasons(item).into_iter().filter(|_| item.ledger.is_none());
        let cost = item.cost.iter().map(|cost| vec![words("It holds except with chance "), self.math(cost)]);
        let vacuous = item.is_vacuous.then(|| vec![words("It is vacuous: no better than the range of its term")]);
        cost.chain(rounding.chain(vacuous).chain(reasons).filter(|_| item.row.is_none())).collect()
    }
}

fn worst(block: &BlockReport, items: &[&ItemReport]) -> Option<Verdict> {
    VERDICTS.into_iter().rfind(|candidate| items.iter().any(|item| verdict(block, item) == *candidate))
}

/// One row's value must not seem to be that of all.
fn value(item: &ItemReport) -> Option<&Answer> {
    item.value.as_ref().filter(|_| item.row.is_none())
}

/// Such as `choose centre = w.mu`.
fn gives_value(item: &Item) -> bool {
    let is_given = |declared: &syntax::Declared| {
        matches!(declared.over, Some(syntax::Over::Compared(syntax::Comparison::Equal, _)))
    };
    matches!(&item.kind, ItemKind::Declare(_, all) if all.iter().any(is_given))
}

fn goal_of(item: &Item) -> Option<&Goal> {
    if let ItemKind::Goal(goal) = &item.kind { Some(goal) } else { None }
}

fn capitalised(word: &str) -> String {
    let mut letters = word.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
