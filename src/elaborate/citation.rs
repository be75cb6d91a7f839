//! The items of a `by`: facts and rules. Theorems have a file of their own.

use super::message::rests_on_failure;
use super::scope::Elaborator;
use super::settled::Settled;
use super::{BlockKind, Citation, Cited, Content, Elaborated, Item, Target};
use crate::diagnostic::{Code, Diagnostic};
use crate::kernel::{Binder, Head, Op, Sort, Term};
use crate::syntax::{self, Argument, CitationArgument, Expr, Name, Over};

/// Each rule, and how it is written.
const RULES: [(&str, &str); 10] = [
    ("integrate", "`integrate(fact, z ~ P)` or `integrate(fact, z in S)`"),
    ("law", "`law(fact)`"),
    ("independence", "`independence(fact)`"),
    ("tonelli", "`tonelli(fact)` or `tonelli(fact, h ~ prior)`"),
    ("markov", "`markov(fact, delta)`"),
    ("change_of_measure", "`change_of_measure(fact, Q)`"),
    ("union", "`union[j](item)`"),
    ("nested", "`nested[t](item)`"),
    ("monotone", "`monotone(fact)`"),
    ("induction", "`induction`, with no arguments"),
];

pub fn rule_names() -> impl Iterator<Item = &'static str> {
    RULES.iter().map(|(name, _)| *name)
}

/// The labels and sorts of the variables that a statement holds for.
fn quantified<'t>(statement: &'t Term, found: &mut Vec<(&'t str, &'t Sort)>) {
    match (statement.head(), statement.arguments()) {
        (Head::Binder(Binder::Forall | Binder::Almost, sort, label), [.., body]) => {
            found.push((&label.0, sort));
            quantified(body, found);
        }
        (Head::Op(Op::Implies), [_, conclusion]) => quantified(conclusion, found),
        (Head::Op(Op::And), parts) => parts.iter().for_each(|part| quantified(part, found)),
        _ => {}
    }
}

impl Elaborator<'_> {
    pub fn citation(&mut self, written: &syntax::Citation) -> Elaborated<Citation> {
        let cited = match (&written.index, written.arguments.split_first()) {
            (_, Some((CitationArgument::Premise(premise), rest))) => self.rule(written, premise, rest),
            (Some(_), _) => Err(self.misused(written)),
            (None, _) => self.named(written),
        };
        Ok(Citation { place: self.place(written.span), cited: cited? })
    }

    fn misused(&self, written: &syntax::Citation) -> Diagnostic {
        let name = written.name.text.as_str();
        let error = |message: String| self.error(Code::Misuse, written.span, message);
        match RULES.iter().find(|(rule, _)| *rule == name) {
            Some((_, form)) => error(format!("`{name}` is not used this way")).help(format!("write {form}")),
            None if written.index.is_some() => error(format!("`{name}` takes no index")).help("write `union[j](item)`"),
            None => error(format!("`{name}` takes its arguments by name")).help("write `name = value`"),
        }
    }

    fn values<'e>(
        &self,
        written: &syntax::Citation,
        arguments: &'e [CitationArgument],
    ) -> Elaborated<Vec<&'e Argument>> {
        let values = arguments.iter().map(|argument| match argument {
            CitationArgument::Value(value) => Ok(value),
            _ => Err(self.misused(written)),
        });
        values.collect()
    }

    fn named(&mut self, written: &syntax::Citation) -> Elaborated<Cited> {
        let name = &written.name;
        if let Some(&position) = self.facts.get(&name.text) {
            let statement = self.stated(name, &self.block.items[position])?;
            return self.fact(Target::Local(position), &statement, written);
        }
        let Some(block) = self.view.find(|module| &module.facts, name)? else {
            return match name.text.as_str() {
                "induction" if written.arguments.is_empty() => Ok(Cited::Induction),
                text if RULES.iter().any(|(rule, _)| *rule == text) => Err(self.misused(written)),
                text => {
                    let facts = self.view.names(|module| &module.facts).chain(self.facts.keys().map(String::as_str));
                    let known = RULES.iter().map(|(rule, _)| *rule).chain(facts);
                    Err(self.view.missing(name, format!("there is no fact, theorem or rule `{text}` above"), known))
                }
            };
        };
        match (&block.kind, &block.items[..]) {
            (BlockKind::Loose, [claim]) => self.fact(Target::Loose(block.clone()), &self.stated(name, claim)?, written),
            (BlockKind::Theorem | BlockKind::Axiom(_), _) => {
                for settled in &block.data.settled {
                    self.settle(Settled { fixed_by: block.name.clone(), ..settled.clone() })?;
                }
                let substitution = self.substitution(block, written, self.values(written, &written.arguments)?)?;
                Ok(Cited::Theorem { theorem: block.clone(), substitution })
            }
            _ => Err(self
                .error(Code::Misuse, name.span, format!("`{}` is a certificate, and cannot be cited", name.text))
                .note("a certificate is one concrete case, with its own observations")
                .help("state what is reusable as a theorem")),
        }
    }

    fn stated(&self, name: &Name, item: &Item) -> Elaborated<Term> {
        match &item.content {
            Content::Hypothesis(_, statement) => Ok(statement.clone()),
            Content::Goal(goal) => Ok(goal.statement.clone()),
            _ => Err(rests_on_failure(&name.text, &self.place(name.span), &item.place)),
        }
    }

    fn fact(&mut self, target: Target, statement: &Term, written: &syntax::Citation) -> Elaborated<Cited> {
        let (given, mut variables, mut arguments) = (self.values(written, &written.arguments)?, Vec::new(), Vec::new());
        if !given.is_empty() {
            quantified(statement, &mut variables);
        }
        let labels: Vec<_> = variables.iter().map(|(label, _)| *label).collect();
        let mut named = self.by_name(&written.name, given, Some(&labels))?;
        for (label, sort) in variables {
            if let Some(argument) = named.remove(label) {
                let value = self.term_of(self.plain(argument)?, sort)?;
                arguments.push((label.to_owned(), self.indexed(&value)));
            }
        }
        Ok(Cited::Fact { target, arguments })
    }

    fn rule(
        &mut self,
        written: &syntax::Citation,
        premise: &syntax::Citation,
        rest: &[CitationArgument],
    ) -> Elaborated<Cited> {
        let rule = written.name.text.as_str();
        match (rule, &written.index, rest) {
            ("union", Some(index), []) => return self.union(index, premise),
            ("nested", Some(name), []) => return self.nested(name, premise),
            (_, Some(_), _) => return Err(self.misused(written)),
            _ => {}
        }
        let premise = Box::new(self.citation(premise)?);
        Ok(match (rule, rest) {
            ("integrate", [CitationArgument::Binder(label, over)]) => {
                Cited::Integrate { premise, label: label.text.clone(), distribution: self.integrated(written, over)? }
            }
            ("law", []) => Cited::Law(premise),
            ("independence", []) => Cited::Independence(premise),
            ("monotone", []) => Cited::Monotone(premise),
            ("tonelli", []) => Cited::Tonelli { premise, distribution: None },
            ("tonelli", [CitationArgument::Binder(_, over)]) => {
                Cited::Tonelli { premise, distribution: Some(self.integrated(written, over)?) }
            }
            ("markov", [CitationArgument::Value(argument)]) => {
                let cost = self.number(self.second(written, argument, &["delta", "d"])?)?;
                Cited::Markov { premise, cost: self.indexed(&cost) }
            }
            ("change_of_measure", [CitationArgument::Value(argument)]) => {
                let posterior = self.distribution(self.second(written, argument, &["Q", "posterior"])?)?;
                Cited::ChangeOfMeasure { premise, posterior: self.indexed(&posterior) }
            }
            _ => return Err(self.misused(written)),
        })
    }

    /// A rule's second argument, given by position or by one of its names.
    fn second<'e>(&self, written: &syntax::Citation, argument: &'e Argument, names: &[&str]) -> Elaborated<&'e Expr> {
        if argument.name.is_some() {
            self.by_name(&written.name, [argument], Some(names))?;
        }
        self.plain(argument)
    }

    fn integrated(&mut self, written: &syntax::Citation, over: &Over) -> Elaborated<Term> {
        match self.drawn_from(over)? {
            Some(distribution) => Ok(self.indexed(&distribution)),
            None => self.extent(over).and_then(|_| Err(self.misused(written))),
        }
    }
}
