//! A block's section: its conclusion, ledger, drawings and derivation.

use super::{Composer, verdict};
use crate::check::{BlockOutcome, ItemOutcome, Verdict};
use crate::report::VERDICTS;
use crate::syntax::{self, Goal, Item, ItemKind};
use crate::typeset::document::{Inline, Line, Part, name, words};

impl Composer<'_> {
    pub fn block(&mut self, block: &BlockOutcome, written: Option<&Item>) {
        let Some((keyword, title)) = &block.heading else {
            let rows = block.items.iter().flat_map(|item| self.item(item, item.verdict, written)).collect();
            return self.loose(rows);
        };
        let mut heading = vec![words(format!("{} ", capitalised(keyword))), name(title)];
        let worst = VERDICTS.into_iter().rfind(|own| block.items.iter().any(|item| verdict(block, item) == *own));
        heading.extend(worst.into_iter().flat_map(|worst| [words(": "), Inline::Verdict(worst)]));
        self.parts.push(Part::Heading(heading));
        let written = written.and_then(|item| if let ItemKind::Block(block) = &item.kind { Some(block) } else { None });
        written.iter().for_each(|block| self.introduce(block));

        let items = written.map_or(&[][..], |block| &block.items);
        let conclusion = block.items.iter().find(|item| item.keyword == "conclude");
        if let Some(conclusion) = conclusion {
            let goal = self.position(items, conclusion).and_then(|position| goal_of(&items[position]));
            self.conclusion(conclusion, verdict(block, conclusion), goal);
        }
        let ledger = conclusion.and_then(|conclusion| Some((conclusion, conclusion.ledger.as_ref()?)));
        if let Some((conclusion, ledger)) = ledger {
            self.parts.push(Part::Subheading("Ledger"));
            self.list(self.ledger(ledger));
            self.drawings(conclusion, ledger);
        }
        let rows = self.derivation(block, items, conclusion);
        if !rows.is_empty() {
            self.parts.push(Part::Subheading(if ledger.is_some() { "Derivation" } else { "As written" }));
            self.list(rows);
        }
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
            line.extend([words("Taken on trust, and not proved here. Source: "), Inline::Quote(source.clone())]);
        }
        self.parts.extend((!line.is_empty()).then_some(Part::Paragraph(line)));
    }

    fn conclusion(&mut self, item: &ItemOutcome, verdict: Verdict, goal: Option<&Goal>) {
        let (opening, probability) = match &item.ledger {
            Some(ledger) => (
                if verdict == Verdict::Certified { " given the ledger" } else { " and not proved, given the ledger" },
                ledger.probability.as_ref().map(|probability| self.math(probability)),
            ),
            None => {
                let asked = goal.and_then(|goal| goal.probability.as_ref());
                (
                    " and not certified. The file asks for this",
                    asked.map(|own| Inline::Math(self.setter().of_term(own))),
                )
            }
        };
        let mut lead = vec![Inline::Verdict(verdict), words(opening)];
        lead.extend(probability.into_iter().flat_map(|own| [words(", with probability at least "), own]));
        lead.push(words(":"));
        let statement = self.statement(item, goal).unwrap_or_else(|| name(item.place.text()));
        let mut remarks = Vec::from_iter(self.rounding(item));
        let cited = goal.filter(|goal| !goal.by.is_empty()).map(|goal| self.citations(&goal.by));
        let opening = words(if item.ledger.is_some() { "By " } else { "It cites " });
        remarks.extend(cited.map(|cited| [vec![opening], cited, vec![words(".")]].concat()));
        remarks.extend(reasons(item));
        self.parts.push(Part::Conclusion { verdict, lead, statement, remarks });
    }

    /// The items other than the conclusion, among the declarations that the ledger does not stand for.
    fn derivation(&self, block: &BlockOutcome, items: &[Item], conclusion: Option<&ItemOutcome>) -> Vec<(Line, Line)> {
        let has_ledger = conclusion.is_some_and(|conclusion| conclusion.ledger.is_some());
        let is_wanted = |item: &&Item| match &item.kind {
            ItemKind::Let { .. } | ItemKind::Data { .. } => true,
            // A step may cite it by its name.
            ItemKind::Assume(Some(_), _) | ItemKind::Observe(Some(_), _) => true,
            _ => !has_ledger,
        };
        let declarations = |items: &[Item]| -> Vec<_> {
            items.iter().filter(is_wanted).filter_map(|item| self.declaration(item)).collect()
        };
        let (mut rows, mut next) = (Vec::new(), 0);
        for item in block.items.iter().filter(|item| conclusion.is_none_or(|own| !std::ptr::eq(own, *item))) {
            let position = self.position(items, item);
            if let Some(position) = position {
                rows.extend(declarations(items.get(next..position).unwrap_or_default()));
                next = next.max(position + 1);
            }
            rows.extend(self.item(item, verdict(block, item), position.map(|position| &items[position])));
        }
        rows.extend(declarations(items.get(next..).unwrap_or_default()));
        rows
    }

    /// The row of an item with a verdict, and those of the reasons for it.
    fn item(&self, item: &ItemOutcome, verdict: Verdict, written: Option<&Item>) -> Vec<(Line, Line)> {
        let goal = written.and_then(goal_of);
        let mut line = vec![Inline::Quote(item.keyword.clone())];
        if item.keyword.bytes().all(|byte| byte.is_ascii_lowercase()) {
            line = vec![words(capitalised(&item.keyword))];
        }
        line.extend(item.name.iter().flat_map(|own| [words(" "), name(own)]));
        let case = goal.and_then(|goal| goal.case.as_ref());
        line.extend(
            case.into_iter().flat_map(|case| [words(", where "), Inline::Math(self.setter().of_statement(case))]),
        );
        let statement = match (written.map(|written| &written.kind), &item.value) {
            (Some(ItemKind::Show(term)), Some(value)) => Some(Inline::Math(self.setter().of_shown(term, value))),
            (Some(ItemKind::Show(term)), None) => Some(Inline::Math(self.setter().of_term(term))),
            (Some(ItemKind::Block(_)), _) => None,
            _ => self.statement(item, goal).or_else(|| Some(name(item.place.text()))),
        };
        line.extend(statement.into_iter().flat_map(|statement| [words(": "), statement]));
        if let Some(goal) = goal.filter(|goal| !goal.by.is_empty()) {
            line.push(words(", by "));
            line.extend(self.citations(&goal.by));
        }
        let remarks = self.rounding(item).into_iter().chain(reasons(item));
        [(vec![Inline::Verdict(verdict)], line)].into_iter().chain(remarks.map(|line| (Line::new(), line))).collect()
    }

    fn statement(&self, item: &ItemOutcome, goal: Option<&Goal>) -> Option<Inline> {
        match goal {
            Some(goal) => {
                Some(Inline::Math(self.setter().with_unknown(item.value.as_deref()).of_statement(&goal.statement)))
            }
            None => item.statement.as_ref().map(|statement| self.math(statement)),
        }
    }

    fn rounding(&self, item: &ItemOutcome) -> Option<Line> {
        let rounding = item.rounding.as_ref()?;
        Some(match rounding.split_once(", ") {
            Some((digits, rounded)) => {
                vec![words(format!("Before it was {rounded}, the bound was ")), self.math(digits)]
            }
            None => vec![Inline::Quote(rounding.clone())],
        })
    }
}

/// Why an item is not certified.
pub fn reasons(item: &ItemOutcome) -> Vec<Line> {
    // The ledger names the axioms.
    let Some(diagnostic) = item.diagnostic.as_ref().filter(|_| item.ledger.is_none()) else { return Vec::new() };
    let opening = diagnostic.code.map_or("Reason: ".to_owned(), |code| format!("Reason ({}): ", code.as_str()));
    let notes = diagnostic.notes.iter().map(|note| vec![words("Note: "), Inline::Quote(note.clone())]);
    [vec![words(opening), Inline::Quote(diagnostic.message.clone())]].into_iter().chain(notes).collect()
}

fn goal_of(item: &Item) -> Option<&Goal> {
    if let ItemKind::Goal(goal) = &item.kind { Some(goal) } else { None }
}

fn capitalised(word: &str) -> String {
    let mut letters = word.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
