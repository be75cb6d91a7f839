//! The items of a `by`: facts and rules. Theorems have a file of their own.

use super::message::rests_on_failure;
use super::scope::Elaborator;
use super::settled::Settled;
use super::{BlockKind, Citation, Cited, Content, Elaborated, Item, Target};
use crate::diagnostic::{Code, Diagnostic};
use crate::kernel::{Binder, Head, Op, Sort, Term};
use crate::prove::{Parameter, RULES};
use crate::syntax::{self, Argument, CitationArgument, Expr, Name, Over};

/// The rules that bind a variable or shape the whole proof, and how each is written.
const BINDING_RULES: [(&str, &str); 3] =
    [("union", "`union[j](item)`"), ("nested", "`nested[t](item)`"), ("induction", "`induction`, with no arguments")];

/// Each rule's name, and how it is written.
fn usages() -> impl Iterator<Item = (&'static str, &'static str)> {
    RULES.iter().map(|rule| (rule.name, rule.usage)).chain(BINDING_RULES)
}

pub fn rule_names() -> impl Iterator<Item = &'static str> {
    usages().map(|(name, _)| name)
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
        match usages().find(|(rule, _)| *rule == name) {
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
        let Some(block) = self.view.fact(name)? else {
            return match name.text.as_str() {
                "induction" if written.arguments.is_empty() => Ok(Cited::Induction),
                text if rule_names().any(|rule| rule == text) => Err(self.misused(written)),
                text => {
                    let facts = self.view.names(|module| &module.facts).chain(self.facts.keys().map(String::as_str));
                    let known = rule_names().map(|rule| -> &str { rule }).chain(facts);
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
            ("union", Some(index), []) => {
                return match &written.over {
                    Some(over) => self.tuned_union(index, over, premise),
                    None => self.union(index, premise),
                };
            }
            ("nested", Some(name), []) if written.over.is_none() => return self.nested(name, premise),
            (_, Some(_), _) => return Err(self.misused(written)),
            _ => {}
        }
        let premise = Box::new(self.citation(premise)?);
        let rule = *RULES.iter().find(|known| known.name == rule).ok_or_else(|| self.misused(written))?;
        let (argument, label) = match (rule.parameter, rest) {
            (Parameter::None | Parameter::OptionalPrior, []) => (None, ""),
            (Parameter::Draw | Parameter::OptionalPrior, [CitationArgument::Binder(label, over)]) => {
                (Some(self.integrated(written, over)?), label.text.as_str())
            }
            (Parameter::Cost, [CitationArgument::Value(argument)]) => {
                (Some(self.number(self.second(written, argument, &["delta", "d"])?)?), "")
            }
            (Parameter::Posterior, [CitationArgument::Value(argument)]) => {
                (Some(self.distribution(self.second(written, argument, &["Q", "posterior"])?)?), "")
            }
            _ => return Err(self.misused(written)),
        };
        Ok(Cited::Rule { rule, premise, argument: argument.map(|term| self.indexed(&term)), label: label.to_owned() })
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
            Some(distribution) => Ok(distribution),
            None => self.extent(over).and_then(|_| Err(self.misused(written))),
        }
    }
}
