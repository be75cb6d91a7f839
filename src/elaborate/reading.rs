//! What a block reads from files, gathered for its ledger once its text is read.

use std::collections::HashSet;
use std::rc::Rc;

use super::datum::{Aspect, datum_name, datum_names, with_fixed_values};
use super::scope::Elaborator;
use super::{Block, Cited, Content, Reading, Target};
use crate::kernel::{Op, Sort, Term, Variable};

impl Elaborator<'_> {
    /// Notes what the block read, and leaves its fixed data as plain numbers.
    pub fn finish_data(&mut self) {
        let mut names = Vec::new();
        self.block.change_terms(&mut |term| {
            names.extend(datum_names(term));
            term.clone()
        });
        let mut data = std::mem::take(&mut self.block.data);
        for (name, datum) in names.iter().filter_map(|name| Some((name, self.datum_named(name)?))) {
            if !name.is_sample_free() {
                data.values.entry(name.clone()).or_insert_with(|| datum.value(name));
            }
            data.read.insert(datum.name.clone(), datum);
        }
        for settled in self.timings.settled.borrow().iter() {
            data.read.insert(settled.datum.name.clone(), settled.datum.clone());
            data.settled.extend(settled.samples.is_empty().then(|| settled.clone()));
            if let Some(theorem) = &settled.fixed_by {
                data.inherited.push((settled.datum.clone(), theorem.clone()));
            } else if settled.is_dimension && settled.datum.aspect == Aspect::Value {
                let value = settled.datum.value(&settled.datum.name).body.without_origins();
                let text = value.as_number().map(|number| number.to_short_string()).unwrap_or_default();
                data.fixed.push((settled.datum.name.name().to_owned(), text));
            }
        }
        let from_data = self.block.given.iter().filter(|(_, value)| !datum_names(value).is_empty());
        data.given = from_data.map(|(name, value)| (name.clone(), self.in_names(value))).collect();
        if !data.read.is_empty() {
            data.readings = self.readings();
        }
        for cited in cited_blocks(&self.block) {
            data.read.extend(cited.data.read.clone());
            data.values.extend(cited.data.values.clone());
            data.readings.extend(cited.data.readings.iter().map(|it| Reading { subject: None, ..it.clone() }));
        }
        let mut seen = HashSet::new();
        data.readings.retain(|reading| seen.insert(reading.clone()));
        // A cited fact's quantifier may be taken at an abbreviation that the block does not mention.
        let mut abbreviations = std::mem::take(&mut self.block.abbreviations);
        for (_, value) in &mut abbreviations {
            value.body = with_fixed_values(&self.retimed(&value.body));
            let hidden = datum_names(&value.body).into_iter().filter_map(|name| Some((self.datum_named(&name)?, name)));
            data.values.extend(hidden.map(|(datum, name)| (name.clone(), datum.value(&name))));
        }
        self.block.abbreviations = abbreviations;
        if !names.is_empty() {
            self.block.change_terms(&mut with_fixed_values);
        }
        self.block.data = data;
    }

    /// Each single number of the term under the name that it has in its file. An array shows its name in any case.
    fn in_names(&self, term: &Term) -> Term {
        term.transform(&mut |part, _| {
            let datum = self.datum_named(datum_name(part)?)?;
            let index: Vec<_> = part.arguments().first()?.arguments().iter().map(|it| self.in_names(it)).collect();
            let value = datum.value(&datum.name).apply(&index);
            Some(match value.has_entries() {
                true => value.operands().first()?.clone(),
                false if index.is_empty() => Term::from(&datum.name),
                false => Term::from(&Variable::new(&format!("{}{index:?}", datum.name.name()), Sort::Number)),
            })
        })
    }

    fn readings(&self) -> Vec<Reading> {
        let mut readings = Vec::new();
        for (_, value) in &self.block.given {
            self.collect_readings(value, &mut readings);
        }
        for item in &self.block.items {
            match &item.content {
                Content::Hypothesis(_, statement) => self.collect_readings(statement, &mut readings),
                Content::Goal(goal) => {
                    self.collect_readings(&goal.statement, &mut readings);
                    let arguments = goal.by.iter().flat_map(|it| it.with_premises()).flat_map(|it| it.arguments());
                    arguments.for_each(|argument| self.collect_readings(argument, &mut readings));
                }
                _ => {}
            }
        }
        readings
    }

    /// The largest parts of the term that are formulas in data and in nothing else.
    fn collect_readings(&self, term: &Term, readings: &mut Vec<Reading>) {
        let is_formula = |part: &Term| {
            let is_closed = *part.sort() == Sort::Number && part.stands_alone() && part.has_variables();
            is_closed && !part.without_origins().has_variables() && !self.is_widened(part)
        };
        let reading = |subject: Option<&Term>, formula: &Term| Reading {
            subject: subject.map(with_fixed_values),
            source: self.in_names(formula),
            value: formula.without_origins(),
        };
        term.visit(&mut |part| match part.under(Op::Equal) {
            Some([subject, formula]) if part.stands_alone() && is_formula(formula) && !is_formula(subject) => {
                readings.push(reading(Some(subject), formula));
                self.collect_readings(subject, readings);
                false
            }
            _ if is_formula(part) => {
                readings.push(reading(None, part));
                false
            }
            _ => part.has_variables() && !self.is_rounding(part),
        });
    }

    fn is_rounding(&self, term: &Term) -> bool {
        datum_name(term)
            .and_then(|name| self.datum_named(name))
            .is_some_and(|it| matches!(it.aspect, Aspect::Rounding { .. }))
    }

    /// Whether it is an end of the range that `~=` stands for, or the tolerance in that.
    fn is_widened(&self, term: &Term) -> bool {
        self.is_rounding(term) || term.arguments().iter().any(|part| self.is_rounding(part))
    }
}

fn cited_blocks(block: &Block) -> impl Iterator<Item = &Rc<Block>> {
    let citations = block.goals().flat_map(|goal| &goal.by).flat_map(|citation| citation.with_premises());
    citations.filter_map(|citation| match &citation.cited {
        Cited::Theorem { theorem: block, .. } | Cited::Fact { target: Target::Loose(block), .. } => Some(block),
        _ => None,
    })
}
