//! Including a setting in a block, with the values that the block gives to its names.

use super::message::unknown_argument;
use super::module::View;
use super::scope::Elaborator;
use super::{BlockKind, Elaborated};
use crate::diagnostic::Code;
use crate::kernel::{Sort, Space, Value, Variable};
use crate::syntax::{Argument, ExprKind, Name};

/// The longest chain of settings that each include the next.
const MAX_SETTING_DEPTH: usize = 64;

impl<'a> Elaborator<'a> {
    /// Reads the setting afresh, with the names of its own file. Each argument waits for its declaration.
    pub fn include(&mut self, (name, arguments): &'a (Name, Vec<Argument>)) -> Elaborated<()> {
        let Some(setting) = self.view.setting(name)? else {
            let known = self.view.names(|module| &module.settings);
            return Err(self.view.missing(name, format!("there is no setting `{}`", name.text), known));
        };
        if self.view.level >= MAX_SETTING_DEPTH {
            let message = format!("more than {MAX_SETTING_DEPTH} settings each include the next");
            return Err(self.error(Code::Limit, name.span, message));
        }
        let named = self.by_name(name, arguments, None)?;
        for (label, argument) in &named {
            if let Some((outer, view)) = self.setting_arguments.insert((*label).to_owned(), (argument, self.view)) {
                let message = format!("the setting already gives `{label}` a value");
                let error = self.seen_from(view, |this| this.error(Code::Name, outer.value.span, message));
                return Err(error.at(&self.place(argument.value.span), "it is given here"));
            }
        }
        let (position, level) = (setting.block.name.span.start, self.view.level + 1);
        self.seen_from(View { module: setting.module, position, level, ..self.view }, |this| {
            setting.block.setting.iter().try_for_each(|base| this.include(base))?;
            setting.block.items.iter().try_for_each(|item| this.read(item))
        })?;
        let mut labels = arguments.iter().filter_map(|argument| argument.name.as_ref());
        let Some(unused) = labels.find(|label| self.setting_arguments.contains_key(&label.text)) else { return Ok(()) };
        let declared =
            self.block.declarations.iter().map(|declared| &declared.variable).filter(|variable| !variable.is_drawn());
        let spaces = self.block.spaces.iter().map(|space| space.name());
        let known: Vec<_> = spaces.chain(declared.map(|variable| variable.name())).collect();
        let error = unknown_argument(&name.text, &unused.text, &self.place(unused.span), &known);
        Err(match self.values.get(&unused.text) {
            Some(binding) => error.at(&binding.place, "this cannot be given a value"),
            None => error,
        })
    }

    /// The space of the argument `H = real^10`.
    pub fn given_space(&mut self, name: &Name, argument: &Argument) -> Elaborated<Space> {
        let space = self.space(self.plain(argument)?);
        space.map_err(|error| match (&error.code, &error.help) {
            (Some(Code::Sort | Code::Name), None) => error
                .help(format!("`{0}` is a space: write `{0} = {{a, b}}`, `{0} = 1..7` or `{0} = real^10`", name.text)),
            _ => error,
        })
    }

    /// The points of the argument `H = {h0, h1}`.
    pub fn listing(&self, space: &Name, argument: &Argument, declared: Option<&[Name]>) -> Elaborated<Vec<Name>> {
        let (value, space) = (self.plain(argument)?, &space.text);
        if declared.is_some() {
            return Err(self.error(
                Code::Misuse,
                value.span,
                format!("the setting already lists the points of {space}"),
            ));
        }
        let misfit = |span| {
            let error =
                self.error(Code::Sort, span, format!("`{space}` is a space, and is given by naming its points"));
            error.help(format!("write `{space} = {{a, b}}`"))
        };
        let ExprKind::Set(points) = &value.kind else { return Err(misfit(value.span)) };
        let names = points.iter().map(|point| match &point.kind {
            ExprKind::Name(name) => Ok(name.clone()),
            _ => Err(misfit(point.span)),
        });
        names.collect()
    }

    /// The value of an argument for a `fix` name, whose data are thereby fixed.
    pub fn fixed_argument(
        &mut self,
        name: &Name,
        argument: &Argument,
        signature: (&[Sort], &Sort),
    ) -> Elaborated<Value> {
        let (Value { parameters, body }, span) = (self.argument_for(argument, signature.0)?, argument.value.span);
        // The ledger lists a given number in any case, but a given function only as a definition.
        if !self.data_in(&body).is_empty() && !parameters.is_empty() {
            let parameters: Vec<_> = parameters.iter().map(Variable::name).collect();
            let head = format!("{}({})", name.text, parameters.join(", "));
            self.block.data.fixed.push((head, self.place(span).text()));
        }
        let value = Value { parameters, body: self.fix_data_in(&body, &self.place(span))? };
        self.check_given(name, &value.body, span)?;
        self.conform(&name.text, &value, signature, span)
    }

    /// The value of an argument for a `choose` name, which may depend on the sources as the name may.
    pub fn chosen_argument(
        &mut self,
        name: &Name,
        argument: &Argument,
        signature: (&[Sort], &Sort),
        sources: &[Variable],
    ) -> Elaborated<Value> {
        let (Value { parameters, body }, span) = (self.argument_for(argument, signature.0)?, argument.value.span);
        // A theorem can be cited with other samples, so it cannot say which of them a file has seen.
        let (body, timed) = match self.block.kind {
            BlockKind::Certificate => {
                let body = self.choose_data_in(&body, &name.text, sources, &self.place(span))?;
                (body.clone(), body)
            }
            _ => (body.clone(), body.without_origins()),
        };
        self.check_timing(&format!("the value of `{}`", name.text), &timed, sources, span)?;
        self.conform(&name.text, &Value { parameters, body }, signature, span)
    }

    fn argument_for(&mut self, argument: &Argument, sorts: &[Sort]) -> Elaborated<Value> {
        self.argument_value(argument, &sorts.iter().cloned().map(Some).collect::<Vec<_>>())
    }
}
