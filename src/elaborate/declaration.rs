//! Spaces, samples, and the names that `population`, `fix` and `choose` declare.

use super::data::Reference;
use super::datum::{datum_name, with_fixed_values};
use super::range::Extent;
use super::scope::{Elaborator, Meaning};
use super::settled::Settled;
use super::statement::guarded;
use super::{BlockKind, Content, Declaration, Elaborated, Origin, Role, Uncovered};
use crate::diagnostic::{Code, Place};
use crate::kernel::{Indices, Op, Sort, Space, Term, Value, Variable};
use crate::syntax::{Comparison, Declared, Expr, ExprKind, Name, Over, Span, Timing};

pub fn keyword(timing: Timing) -> &'static str {
    match timing {
        Timing::Population => "population",
        Timing::Fix => "fix",
        Timing::Choose => "choose",
    }
}

impl Elaborator<'_> {
    pub fn declare_space(&mut self, name: &Name, points: Option<&[Name]>) -> Elaborated<()> {
        let (view, points) = match self.setting_arguments.remove(&name.text) {
            Some((argument, view)) if points.is_none() && !matches!(argument.value.kind, ExprKind::Set(_)) => {
                let space = self.seen_from(view, |this| this.given_space(name, argument))?;
                return self.define(name, Meaning::Space(space));
            }
            Some((argument, view)) => (view, self.seen_from(view, |this| this.listing(name, argument, points))?),
            None => (self.view, points.unwrap_or_default().to_vec()),
        };
        let space = Space::new(&name.text, points.iter().map(|point| point.text.clone()).collect());
        self.define(name, Meaning::Space(space.clone()))?;
        self.block.spaces.push(space.clone());
        let mut named = points.iter().zip(Term::points(&space));
        self.seen_from(view, |this| named.try_for_each(|(name, point)| this.define(name, Meaning::Value(point.into()))))
    }

    pub fn declare_sample(&mut self, name: &Name, distribution: &Expr, size: &Expr, span: Span) -> Elaborated<()> {
        let (source, count) = (self.distribution(distribution)?, self.number(size)?);
        // A given size has a range of its own to answer to.
        let is_given =
            matches!(&size.kind, ExprKind::Name(size) if self.block.given.iter().any(|(given, _)| *given == size.text));
        if !is_given
            && with_fixed_values(&count).as_number().is_some_and(|count| !count.is_integer() || !count.is_positive())
        {
            return Err(self.error(Code::Undefined, size.span, "the size of a sample must be a positive integer"));
        }
        let draws = self.checked(source.with(Op::Draws, count), span)?;
        let samples: Vec<_> = self.samples.iter().map(|(sample, _)| sample.clone()).collect();
        self.check_timing(&format!("the way that {} is drawn", name.text), &draws, &samples, span)?;
        let space = source.sort().space().ok_or_else(|| self.misfit("a distribution", &source, distribution.span))?;
        let variable = Variable::sample(&name.text, space.clone(), &draws.variables());
        let drawn = self.checked(Term::from(&variable).with(Op::Drawn, &draws), span)?;
        self.define(name, Meaning::Value(Term::from(&variable).into()))?;
        self.samples.push((variable.clone(), draws.clone()));
        self.block.declarations.push(Declaration { variable, role: Role::Sample(draws), place: self.place(span) });
        self.push("sample", Some(name), self.place(span), Content::Hypothesis(Origin::Declared, drawn));
        Ok(())
    }

    pub fn declare_all(&mut self, timing: Timing, all: &[Declared]) -> Elaborated<()> {
        for run in all.split_inclusive(|declared| !declared.from.is_empty()) {
            let Some((last, earlier)) = run.split_last().filter(|(last, _)| !last.from.is_empty()) else { continue };
            self.block.uncovered.extend(earlier.iter().map(|declared| Uncovered {
                name: declared.name.text.clone(),
                covered: last.name.text.clone(),
                samples: last.from.iter().map(|sample| sample.text.clone()).collect(),
            }));
        }
        all.iter().try_for_each(|declared| self.declare(timing, declared))
    }

    fn declare(&mut self, timing: Timing, declared: &Declared) -> Elaborated<()> {
        let Declared { name, span, .. } = declared;
        let sources = self.sources(timing, &declared.from)?;
        if let (Some(Over::Compared(Comparison::Equal, text)), []) = (&declared.over, &declared.domain[..])
            && !self.setting_arguments.contains_key(&name.text)
            && self.name_data(timing, name, text, &sources)?
        {
            return Ok(());
        }
        let domain = declared.domain.iter().map(|range| self.range(range)).collect::<Result<Vec<_>, _>>()?;
        let extent = declared.over.as_ref().map_or(Ok(Extent::Whole(Sort::Number)), |over| self.extent(over))?;
        let (sorts, sort): (Vec<_>, _) = (domain.iter().map(Extent::sort).collect(), extent.sort());

        let mut chosen_value = None;
        if let Some((argument, view)) = self.setting_arguments.remove(&name.text) {
            let value = self.seen_from(view, |this| match timing {
                Timing::Choose => this.chosen_argument(name, argument, (&sorts, &sort), &sources),
                _ => this.fixed_argument(name, argument, (&sorts, &sort)),
            })?;
            let place =
                view.place(argument.name.as_ref().map_or(*span, |label| label.span).through(argument.value.span));
            for condition in self.conditions(&value, &domain, &extent, *span)? {
                self.push(keyword(timing), Some(name), place.clone(), Content::Requirement(condition));
            }
            // A theorem observes nothing, so there only data can make a value vary with the sample.
            let may_vary =
                self.block.kind == BlockKind::Certificate || value.body.variables().iter().any(Variable::is_file);
            if timing != Timing::Choose || !may_vary {
                return self.give(name, value);
            }
            chosen_value = Some((value, place));
        }
        if let (Timing::Fix, Some(Over::Compared(Comparison::Equal, text)), Extent::Set(value), []) =
            (timing, &declared.over, &extent, &domain[..])
            && let [value] = &value[..]
        {
            self.check_given(name, value, text.span)?;
            return self.give(name, value.clone().into());
        }

        let parameters = self.fresh_parameters(&sorts);
        let variable = Variable::declare(&name.text, sorts, sort, &sources);
        let value = Value { body: Term::call(&variable, parameters.iter().map(Term::from).collect()), parameters };
        let conditions = self.conditions(&value, &domain, &extent, *span)?;
        for condition in &conditions {
            self.check_timing(&format!("the range of `{}`", name.text), condition, &sources, *span).map_err(
                |error| {
                    let error = error.note("a range may depend only on the samples that its name may");
                    error.help("state it with `assume` or `observe`, so that the ledger lists it")
                },
            )?;
        }
        self.define(name, Meaning::Value(value))?;
        let place = self.place(*span);
        for condition in conditions {
            self.push(keyword(timing), Some(name), place.clone(), Content::Hypothesis(Origin::Declared, condition));
        }
        if let Some((given, place)) = chosen_value {
            self.observe_given(name, &variable, given, &domain, place);
        }
        self.record(timing, variable, extent, place);
        Ok(())
    }

    /// A value that is given to a chosen name is what the name was observed to be, so the name stays chosen.
    fn observe_given(&mut self, name: &Name, variable: &Variable, given: Value, domain: &[Extent], place: Place) {
        let equation = Term::call(variable, given.parameters.iter().map(Term::from).collect()).equals(&given.body);
        let everywhere = given.parameters.iter().zip(domain).rev().fold(equation, |equation, (parameter, extent)| {
            guarded(extent.holds_of(&Term::from(parameter)), equation).forall(parameter)
        });
        let origin = if self.block.kind == BlockKind::Certificate { Origin::Observed } else { Origin::Assumed };
        self.push("choose", Some(name), place, Content::Hypothesis(origin, everywhere));
        self.values.entry(name.text.clone()).and_modify(|binding| binding.given = Some(given.body));
    }

    /// `fix x = run.x` and `choose x = run.x`, which say when data was settled. False if the text takes none.
    fn name_data(&mut self, timing: Timing, name: &Name, text: &Expr, sources: &[Variable]) -> Elaborated<bool> {
        let (reference, place) = (self.reference(text)?, self.place(text.span));
        let is_chosen = match (timing, &self.block.kind) {
            (Timing::Fix, _) => false,
            (Timing::Choose, BlockKind::Certificate | BlockKind::Setting) => true,
            _ => return Ok(false),
        };
        let meaning = match reference {
            Reference::Data(data) if data.is_list() => {
                let settled = Settled::new(self.array(&data, text.span)?, sources, &place);
                self.settle(Settled { chosen_as: is_chosen.then(|| name.text.clone()), ..settled })?;
                self.block.data.fixed.extend((!is_chosen).then(|| (name.text.clone(), data.text.clone())));
                Meaning::Data(data)
            }
            reference => {
                let term = self.term_from(reference, text.span)?;
                let is_read = datum_name(&term).is_some() || term.variables().iter().any(Variable::is_file);
                let value = match is_chosen {
                    true if is_read => self.choose_data_in(&term, &name.text, sources, &place)?,
                    // What is worked out from data is most often tuned on it, so only a number as it was read is fixed.
                    false if datum_name(&term).is_some() => self.fix_data_in(&term, &place)?,
                    _ => return Ok(false),
                };
                self.check_timing(&format!("the value of `{}`", name.text), &value, sources, text.span)?;
                match is_chosen {
                    true => self.block.abbreviations.push((name.text.clone(), value.clone().into())),
                    false => self.block.given.push((name.text.clone(), value.clone())),
                }
                Meaning::Value(value.into())
            }
        };
        if is_chosen {
            self.block
                .data
                .chosen
                .push((Variable::declare(&name.text, Vec::new(), Sort::Number, sources), place.text()));
        }
        self.define(name, meaning).map(|()| true)
    }

    fn record(&mut self, timing: Timing, variable: Variable, extent: Extent, place: Place) {
        let indices = match extent {
            Extent::Integers(first, last) => Some(Indices::Integers(first, last)),
            _ => matches!(variable.sort(), Sort::Point(_)).then_some(Indices::Points),
        };
        self.grids.extend(indices.map(|indices| (variable.clone(), indices)));
        let role = match timing {
            Timing::Population => Role::Population,
            Timing::Fix => Role::Fixed,
            Timing::Choose => Role::Chosen,
        };
        self.block.declarations.push(Declaration { variable, role, place });
    }

    /// The samples that a name may depend on.
    fn sources(&self, timing: Timing, from: &[Name]) -> Elaborated<Vec<Variable>> {
        match (timing, from.first()) {
            (Timing::Choose, None) => Ok(self.samples.iter().map(|(sample, _)| sample.clone()).collect()),
            (Timing::Choose, Some(_)) => from.iter().map(|name| Ok(self.declared_sample(name)?.0)).collect(),
            (_, None) => Ok(Vec::new()),
            (_, Some(sample)) => {
                let message = format!("`{}` declares what is settled before any sample", keyword(timing));
                Err(self.error(Code::Misuse, sample.span, message).help("write `choose` with `from`"))
            }
        }
    }

    /// What a declaration says of a value: that it is defined on its domain, and that it lies in its range.
    fn conditions(&self, value: &Value, domain: &[Extent], extent: &Extent, span: Span) -> Elaborated<Vec<Term>> {
        let is_partial = domain.iter().any(|extent| extent.sort() == Sort::Number);
        let claims = is_partial.then(|| value.body.defined()).into_iter().chain(extent.holds_of(&value.body));
        let close = |claim| {
            value.parameters.iter().zip(domain).rev().try_fold(
                self.checked(claim, span)?,
                |claim, (parameter, extent)| {
                    self.checked(guarded(extent.holds_of(&Term::from(parameter)), claim).forall(parameter), span)
                },
            )
        };
        claims.map(close).collect()
    }

    fn give(&mut self, name: &Name, value: Value) -> Elaborated<()> {
        self.define(name, Meaning::Value(value.clone()))?;
        if value.parameters.is_empty() {
            self.block.given.push((name.text.clone(), value.body));
        } else {
            self.block.abbreviations.push((name.text.clone(), value));
        }
        Ok(())
    }

    pub fn check_given(&self, name: &Name, value: &Term, span: Span) -> Elaborated<()> {
        self.check_timing(&format!("the value of `{}`", name.text), value, &[], span).map_err(|error| {
            let help = error.help.clone().unwrap_or("to name a statistic, write `let`".to_owned());
            error.note("a value given in advance is settled before any data").help(help)
        })
    }
}
