//! What is known while one block is read, and what each name means there.

use std::collections::BTreeMap;

use super::Tuned;
use super::data_part::Data;
use super::message::declared_twice;
use super::module::View;
use super::open_sorts::Inference;
use super::settled::Timings;
use super::{Block, BlockData, BlockKind, Content, Elaborated, Item, built_in};
use crate::diagnostic::{Code, Diagnostic, Place};
use crate::kernel::{Indices, Sort, Space, Term, Value, Variable};
use crate::syntax::{Argument, Expr, ExprKind, Name, Span};

/// The most variables that may be bound at once.
const MAX_BOUND_VARIABLES: usize = 2_000;

pub struct Elaborator<'a> {
    pub view: View<'a>,
    pub block: Block,
    pub values: BTreeMap<String, Binding>,
    /// The variables of the enclosing binders, outermost first.
    pub bound: Vec<(Variable, Span)>,
    /// The position of each named fact among the block's items.
    pub facts: BTreeMap<String, usize>,
    /// Each sample with its distribution, `P^n`.
    pub samples: Vec<(Variable, Term)>,
    /// A sample that a population has named, and that is yet to be declared.
    pub announced: Option<Variable>,
    /// What a union runs over, for each declared integer or point.
    pub grids: BTreeMap<Variable, Indices>,
    /// The chosen integer or point of each enclosing `union`, with the index that stands for it.
    pub unions: Vec<(Variable, Variable)>,
    /// What the citations of the present goal leave to the checker.
    pub tuned: Vec<Tuned>,
    pub is_in_hypothesis: bool,
    /// Arguments of the settings being included, each with the view of the text that it is written in.
    pub setting_arguments: BTreeMap<String, (&'a Argument, View<'a>)>,
    pub inference: Inference,
    pub timings: Timings,
    /// The failure that blocks the rest of the block.
    pub failure: Option<Diagnostic>,
    pub conclusion: Option<Place>,
}

pub struct Binding {
    pub meaning: Meaning,
    pub place: Place,
    /// The value that a setting's chosen name was given.
    pub given: Option<Term>,
    /// The level of the text that declares it. A setting does not see the points that its user names.
    level: usize,
}

/// Declared names, given values and abbreviations are all values: a use of one is its body.
#[derive(Clone)]
pub enum Meaning {
    Value(Value),
    Space(Space),
    Data(Data),
}

impl<'a> Elaborator<'a> {
    pub fn new(view: View<'a>, kind: BlockKind, place: &Place) -> Elaborator<'a> {
        let block = Block {
            is_shipped: false,
            kind,
            name: None,
            place: place.clone(),
            spaces: Vec::new(),
            declarations: Vec::new(),
            given: Vec::new(),
            data: BlockData::default(),
            table: view.modules[view.module].table.clone(),
            abbreviations: Vec::new(),
            uncovered: Vec::new(),
            items: Vec::new(),
        };
        Elaborator {
            view,
            block,
            values: BTreeMap::new(),
            bound: Vec::new(),
            facts: BTreeMap::new(),
            samples: Vec::new(),
            announced: None,
            grids: BTreeMap::new(),
            unions: Vec::new(),
            tuned: Vec::new(),
            is_in_hypothesis: false,
            setting_arguments: BTreeMap::new(),
            inference: Inference::default(),
            timings: Timings::default(),
            failure: None,
            conclusion: None,
        }
    }

    pub fn finish(mut self) -> Block {
        if !self.block.items.is_empty() {
            let outer = self.view.abbreviations(&self.block.place.text());
            // An imported function does not hide a built-in one.
            let is_hidden = |(name, value): &(String, Value)| {
                let is_built_in = !value.parameters.is_empty() && built_in::is_built_in(name);
                self.values.contains_key(name) || is_built_in && self.declared_in_file(name).is_none()
            };
            let outer: Vec<_> = outer.into_iter().filter(|abbreviation| !is_hidden(abbreviation)).collect();
            self.block.abbreviations.splice(..0, outer);
        }
        self.check_tensors();
        self.finish_data();
        self.block
    }

    /// Gives the data that were used before their declaration the timing that it states.
    pub fn retime_block(&mut self) {
        let empty = Elaborator::new(self.view, BlockKind::Loose, &self.block.place).block;
        let placeholder = Block { name: self.block.name.clone(), ..empty };
        let mut block = std::mem::replace(&mut self.block, placeholder);
        block.change_terms(&mut |term| self.retimed(term));
        self.block = block;
    }

    pub fn place(&self, span: Span) -> Place {
        self.view.place(span)
    }

    pub fn error(&self, code: Code, span: Span, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(code, message).at(&self.place(span), "")
    }

    pub fn push(&mut self, keyword: &'static str, name: Option<&Name>, place: Place, content: Content) {
        if let Some(name) = name.filter(|_| matches!(keyword, "claim" | "step" | "assume" | "observe")) {
            self.facts.entry(name.text.clone()).or_insert(self.block.items.len());
        }
        let name = name.map(|name| name.text.clone());
        self.block.items.push(Item { keyword, name, place, content });
    }

    /// Reads text that is written elsewhere.
    pub fn seen_from<T>(&mut self, view: View<'a>, read: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.view, view);
        let result = read(self);
        self.view = outer;
        result
    }

    /// The variables that `read` binds go out of scope after it.
    pub fn scoped<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.bound.len();
        let result = read(self);
        self.bound.truncate(outer);
        result
    }

    fn binding(&self, name: &str) -> Option<&Binding> {
        self.values.get(name).filter(|binding| binding.level >= self.view.level)
    }

    pub fn bound_variable(&self, name: &str) -> Option<&(Variable, Span)> {
        self.bound.iter().find(|(variable, _)| variable.name() == name)
    }

    /// Where the name is declared, unless it is unknown or only imported.
    pub fn declared_at(&self, name: &str) -> Option<Place> {
        let bound = self.bound_variable(name).map(|(_, span)| self.place(*span));
        let in_block = bound.or_else(|| Some(self.binding(name)?.place.clone()));
        in_block.or_else(|| self.declared_in_file(name))
    }

    fn declared_in_file(&self, name: &str) -> Option<Place> {
        let value = self.view.own(|module| &module.values, name).map(|entry| &entry.place);
        value.or_else(|| Some(&self.view.own(|module| &module.data, name)?.place)).cloned()
    }

    pub fn check_new(&self, name: &Name) -> Elaborated<()> {
        let instead = match name.text.as_str() {
            "e" => "eps",
            "pi" => "prior` or `π",
            "inf" => "lowest",
            text => {
                let first = self.declared_at(text);
                return first.map_or(Ok(()), |first| Err(declared_twice(text, &self.place(name.span), &first)));
            }
        };
        let error = self.error(Code::Name, name.span, format!("`{}` is a constant, and cannot be declared", name.text));
        Err(error.help(format!("pick another name, such as `{instead}`")))
    }

    pub fn define(&mut self, name: &Name, meaning: Meaning) -> Elaborated<()> {
        self.check_new(name)?;
        let place = self.place(name.span);
        if let Some(point) = self.values.get(&name.text) {
            return Err(declared_twice(&name.text, &point.place, &place));
        }
        self.values.insert(name.text.clone(), Binding { meaning, place, given: None, level: self.view.level });
        Ok(())
    }

    pub fn bind(&mut self, name: &Name, sort: Sort) -> Elaborated<Variable> {
        self.check_new(name)?;
        if self.bound.len() >= MAX_BOUND_VARIABLES {
            return Err(self.error(
                Code::Limit,
                name.span,
                format!("more than {MAX_BOUND_VARIABLES} variables are bound"),
            ));
        }
        let variable = Variable::new(&name.text, sort);
        self.bound.push((variable.clone(), name.span));
        Ok(variable)
    }

    pub fn find(&self, name: &Name) -> Elaborated<Option<Meaning>> {
        Ok(self.look_up(name)?.map(|meaning| match meaning {
            Meaning::Value(Value { parameters, body }) => {
                Meaning::Value(Value { parameters, body: self.retimed(&body) })
            }
            other => other,
        }))
    }

    fn look_up(&self, name: &Name) -> Elaborated<Option<Meaning>> {
        if let Some((variable, _)) = self.bound_variable(&name.text) {
            return Ok(Some(Meaning::Value(Term::from(variable).into())));
        }
        let Some(binding) = self.binding(&name.text) else {
            if self.view.own(|module| &module.data, &name.text).is_none()
                && let Some(abbreviation) = self.view.find(|module| &module.values, name)?
            {
                abbreviation.dimensions.iter().try_for_each(|dimension| self.settle(dimension.clone()))?;
                return Ok(Some(Meaning::Value(abbreviation.value.clone())));
            }
            return Ok(self.view.find(|module| &module.data, name)?.cloned().map(Meaning::Data));
        };
        // A setting may declare a name that its user's file has too. They agree after `bounded(n = n)`.
        let outer = self.view.own(|module| &module.values, &name.text).and_then(|entry| entry.meaning.as_ref());
        let outer = outer.map(|abbreviation| abbreviation.value.body.clone()).or_else(|| {
            self.datum(self.view.own(|module| &module.data, &name.text)?.meaning.as_ref()?, name.span).ok()
        });
        let agrees = match (outer, &binding.meaning) {
            (Some(outer), Meaning::Value(value)) => {
                outer.without_origins() == binding.given.as_ref().unwrap_or(&value.body).without_origins()
            }
            _ => false,
        };
        if let Some(place) = self.declared_in_file(&name.text).filter(|_| !agrees) {
            let error = self.error(Code::Name, name.span, format!("`{}` has two meanings here", name.text));
            return Err(error.at(&place, "this file's").at(&binding.place, "the setting's").help("rename this file's"));
        }
        Ok(Some(binding.meaning.clone()))
    }

    pub fn undeclared(&self, name: &Name) -> Diagnostic {
        let bound = self.bound.iter().map(|(variable, _)| variable.name());
        let declared = self.values.keys().map(String::as_str).chain(self.view.names(|module| &module.values));
        let declared = declared.chain(self.view.names(|module| &module.data));
        let known = bound.chain(built_in::built_in_names().map(|name| -> &str { name })).chain(declared);
        self.view.missing(name, format!("`{}` is not declared", name.text), known)
    }

    /// The space that the text names, if it names one.
    pub fn as_space(&self, expr: &Expr) -> Elaborated<Option<Space>> {
        let ExprKind::Name(name) = &expr.kind else { return Ok(None) };
        Ok(match self.find(name)? {
            Some(Meaning::Space(space)) => Some(space),
            _ => None,
        })
    }
}
