//! Arguments by name, and values that may be functions.

use std::collections::BTreeMap;

use super::Elaborated;
use super::call::is_unsorted;
use super::message::{describe, unknown_argument};
use super::scope::Elaborator;
use super::term::{as_number, as_point};
use crate::data::counted;
use crate::diagnostic::{Code, Diagnostic};
use crate::kernel::{Sort, Term, Value, Variable};
use crate::syntax::{Argument, Expr, ExprKind, Name, Span};

impl Elaborator<'_> {
    /// The arguments by their names, each of which must be known and given once.
    pub fn by_name<'e>(
        &self,
        owner: &Name,
        arguments: impl IntoIterator<Item = &'e Argument>,
        known: Option<&[&str]>,
    ) -> Elaborated<BTreeMap<&'e str, &'e Argument>> {
        let mut named = BTreeMap::new();
        for argument in arguments {
            let Some(name) = &argument.name else {
                let message = format!("`{}` takes its arguments by name", owner.text);
                return Err(self.error(Code::Misuse, argument.value.span, message).help("write `name = value`"));
            };
            if let Some(known) = known.filter(|known| !known.contains(&name.text.as_str())) {
                return Err(unknown_argument(&owner.text, &name.text, &self.place(name.span), known));
            }
            if named.insert(name.text.as_str(), argument).is_some() {
                return Err(self.given_twice(&name.text, name.span));
            }
        }
        Ok(named)
    }

    fn given_twice(&self, name: &str, span: Span) -> Diagnostic {
        self.error(Code::Name, span, format!("`{name}` is given twice"))
    }

    /// One term for each parameter, given by position or by name.
    pub fn arrange<'e>(
        &self,
        owner: &Name,
        arguments: impl IntoIterator<Item = &'e Argument>,
        parameters: &[&str],
    ) -> Elaborated<Vec<&'e Expr>> {
        let mut slots = vec![None; parameters.len()];
        for (position, argument) in arguments.into_iter().enumerate() {
            let position = match &argument.name {
                None => position,
                Some(name) => parameters
                    .iter()
                    .position(|parameter| *parameter == name.text)
                    .ok_or_else(|| unknown_argument(&owner.text, &name.text, &self.place(name.span), parameters))?,
            };
            let Some(slot) = slots.get_mut(position) else {
                return Err(self.error(
                    Code::Sort,
                    argument.value.span,
                    format!("`{}` has too many arguments", owner.text),
                ));
            };
            if slot.replace(self.plain(argument)?).is_some() {
                return Err(self.given_twice(parameters[position], argument.value.span));
            }
        }
        let missing = |name| self.error(Code::Sort, owner.span, format!("`{}` needs a value for `{name}`", owner.text));
        slots.into_iter().zip(parameters).map(|(slot, name)| slot.ok_or_else(|| missing(name))).collect()
    }

    /// The text of an argument that cannot be a function.
    pub fn plain<'e>(&self, argument: &'e Argument) -> Elaborated<&'e Expr> {
        match argument.parameters.first() {
            Some(parameter) => Err(self.error(Code::Sort, parameter.span, "this argument is not a function")),
            None => Ok(&argument.value),
        }
    }

    /// A parameter takes the sort at its position in `sorts` if there is one, and else that of its use.
    pub fn function(&mut self, parameters: &[Name], sorts: &[Option<Sort>], body: &Expr) -> Elaborated<Value> {
        self.infer(body.span, |this| {
            let bound = parameters.iter().enumerate().map(|(position, name)| match sorts.get(position) {
                Some(Some(sort)) => this.bind(name, sort.clone()),
                _ => this.bind_open(name),
            });
            Ok(Value { parameters: bound.collect::<Result<_, _>>()?, body: this.term(body)? })
        })
    }

    /// `x = t`, `X(z) = t`, or `loss = spread` with the name of a function.
    pub fn argument_value(&mut self, argument: &Argument, sorts: &[Option<Sort>]) -> Elaborated<Value> {
        match &argument.value.kind {
            ExprKind::Name(name) if argument.parameters.is_empty() => self.value(name),
            _ => self.function(&argument.parameters, sorts, &argument.value),
        }
    }

    /// Checks a value against the signature of `name`, and gives its unused parameters their sorts.
    pub fn conform(&self, name: &str, value: &Value, signature: (&[Sort], &Sort), span: Span) -> Elaborated<Value> {
        let (sorts, sort) = signature;
        let kind = |arity| {
            if arity == 0 { "a single value".into() } else { format!("a function of {}", counted(arity, "argument")) }
        };
        let misfit = |wanted: String, found: String| {
            self.error(Code::Sort, span, format!("`{name}` must {wanted}, not {found}"))
        };
        if value.parameters.len() != sorts.len() {
            let error = misfit(format!("be {}", kind(sorts.len())), kind(value.parameters.len()));
            let names: Vec<_> =
                self.fresh_parameters(sorts).iter().map(|parameter| parameter.name().to_owned()).collect();
            return Err(if sorts.is_empty() {
                error
            } else {
                error.help(format!("write `{name}({}) = ...`", names.join(", ")))
            });
        }
        let mut parameters = Vec::new();
        for (parameter, wanted) in value.parameters.iter().zip(sorts) {
            if parameter.sort() != wanted && !is_unsorted(value, parameter) {
                return Err(misfit(format!("take {}", describe(wanted)), describe(parameter.sort())));
            }
            parameters.push(Variable::new(parameter.name(), wanted.clone()));
        }
        let body =
            if *sort == Sort::Number { Some(as_number(value.body.clone())) } else { as_point(&value.body, sort) };
        let value = &Value { body: body.unwrap_or_else(|| value.body.clone()), parameters: value.parameters.clone() };
        if value.body.sort() != sort {
            let verb = if sorts.is_empty() { "be" } else { "give" };
            return Err(misfit(format!("{verb} {}", describe(sort)), describe(value.body.sort())));
        }
        Ok(Value { body: value.apply(&parameters.iter().map(Term::from).collect::<Vec<_>>()), parameters })
    }

    /// Variables for the parameters of a declared function, named after their spaces.
    pub fn fresh_parameters(&self, sorts: &[Sort]) -> Vec<Variable> {
        let mut uses = BTreeMap::new();
        let fresh = sorts.iter().map(|sort| {
            let stem = match sort.space() {
                Some(space) if !space.is_declared() => "x".to_owned(),
                Some(space) => space.name().to_lowercase(),
                None => "k".to_owned(),
            };
            let is_taken = self.values.contains_key(&stem) || stem == "e";
            let number = *uses.entry(stem.clone()).and_modify(|uses| *uses += 1).or_insert(usize::from(is_taken));
            Variable::new(&if number == 0 { stem } else { format!("{stem}{}", number + 1) }, sort.clone())
        });
        fresh.collect()
    }
}
