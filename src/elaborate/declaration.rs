//! Spaces, and the names that `population`, `fix` and `choose` declare.

use super::data::Reference;
use super::datum::datum_name;
use super::range::Extent;
use super::scope::{Elaborator, Meaning};
use super::settled::Settled;
use super::statement::guarded;
use super::{BlockKind, Content, Declaration, Elaborated, Origin, Role, Uncovered};
use crate::diagnostic::{Code, Place};
use crate::kernel::{Indices, Sort, Space, Term, Value, Variable};
use crate::syntax::Points;
use crate::syntax::{Comparison, Declared, Expr, ExprKind, Name, Over, Span, Timing};

pub fn keyword(timing: Timing) -> &'static str {
    match timing {
        Timing::Population => "population",
        Timing::Fix => "fix",
        Timing::Choose => "choose",
    }
}

struct Signature {
    parameters: Vec<Variable>,
    domain: Vec<Extent>,
    extent: Extent,
    /// What the name may depend on.
    parts: Vec<Term>,
}

fn terms(variables: &[Variable]) -> Vec<Term> {
    variables.iter().map(Term::from).collect()
}

impl Elaborator<'_> {
    pub fn declare_space(&mut self, name: &Name, points: &Points) -> Elaborated<()> {
        if let Points::Integers(range) = points {
            let space = self.space(range)?;
            return self.define(name, Meaning::Space(space));
        }
        let points = points.listed();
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

    pub fn declare_all(&mut self, timing: Timing, all: &[Declared]) -> Elaborated<()> {
        let mut uncovered = Vec::new();
        for run in all.split_inclusive(|declared| !declared.from.is_empty()) {
            let Some((last, earlier)) = run.split_last().filter(|(last, _)| !last.from.is_empty()) else { continue };
            uncovered.extend(earlier.iter().map(|declared| Uncovered {
                name: declared.name.text.clone(),
                covered: last.name.text.clone(),
                samples: last.from.iter().map(|source| self.place(source.span).text()).collect(),
            }));
        }
        self.block.uncovered.extend(uncovered);
        all.iter().try_for_each(|declared| self.declare(timing, declared))
    }

    fn declare(&mut self, timing: Timing, declared: &Declared) -> Elaborated<()> {
        let Declared { name, span, .. } = declared;
        if let (Some(Over::Compared(Comparison::Equal, text)), []) = (&declared.over, &declared.domain[..])
            && !self.setting_arguments.contains_key(&name.text)
            && let parts = self.sources(timing, declared, &Sort::Number)?
            && self.name_data(timing, name, text, &parts)?
        {
            return Ok(());
        }
        let Signature { parameters, domain, extent, parts } = self.scoped(|this| this.signature(timing, declared))?;
        let (sorts, sort): (Vec<_>, _) = (domain.iter().map(Extent::sort).collect(), extent.sort());
        let variable = Variable::from_parts(&name.text, parameters.clone(), sort.clone(), &parts);
        let sources = variable.samples();

        let mut chosen_value = None;
        if let Some((argument, view)) = self.setting_arguments.remove(&name.text) {
            let value = self.seen_from(view, |this| match timing {
                Timing::Choose => this.chosen_argument(name, argument, (&sorts, &sort), &sources),
                _ => this.fixed_argument(name, argument, (&sorts, &sort)),
            })?;
            let place =
                view.place(argument.name.as_ref().map_or(*span, |label| label.span).through(argument.value.span));
            let indexed = Value { body: value.apply(&terms(&parameters)), parameters: parameters.clone() };
            self.check_parts(
                &format!("the value of `{}`", name.text),
                &indexed.body.without_origins(),
                &variable,
                *span,
            )?;
            let value = if declared.domain.iter().any(|(index, _)| index.is_some()) { indexed } else { value };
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

        let value = Value { body: Term::call(&variable, terms(&parameters)), parameters };
        let ranges = value.parameters.iter().map(Term::from).zip(&domain).chain([(value.body.clone(), &extent)]);
        for range in ranges.filter_map(|(member, extent)| extent.holds_of(&member)) {
            self.check_parts(&format!("the range of `{}`", name.text), &range, &variable, *span)?;
        }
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
    fn name_data(&mut self, timing: Timing, name: &Name, text: &Expr, parts: &[Term]) -> Elaborated<bool> {
        let chosen = Variable::from_parts(&name.text, Vec::new(), Sort::Number, parts);
        let sources = &chosen.samples();
        let (reference, place) = (self.reference(text)?, self.place(text.span));
        let is_chosen = match (timing, &self.block.kind) {
            (Timing::Fix, _) => false,
            (Timing::Choose, BlockKind::Certificate | BlockKind::Setting) => true,
            _ => return Ok(false),
        };
        let meaning = match reference {
            Reference::Data(data) if data.is_list() => {
                let settled = Settled::new(self.array(&data, 1, text.span)?, sources, &place);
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

    /// Reads the ranges and sources of a declared name, with the names of its parameters in scope.
    fn signature(&mut self, timing: Timing, declared: &Declared) -> Elaborated<Signature> {
        let (mut domain, mut named) = (Vec::new(), Vec::new());
        for (index, range) in &declared.domain {
            let extent = self.range(range)?;
            named.push(index.as_ref().map(|index| self.bind(index, extent.sort())).transpose()?);
            domain.push(extent);
        }
        let unnamed = self.fresh_parameters(&domain.iter().map(Extent::sort).collect::<Vec<_>>());
        let parameters = named.into_iter().zip(unnamed).map(|(named, unnamed)| named.unwrap_or(unnamed)).collect();
        let extent = declared.over.as_ref().map_or(Ok(Extent::Whole(Sort::Number)), |over| self.extent(over))?;
        Ok(Signature { parameters, domain, parts: self.sources(timing, declared, &extent.sort())?, extent })
    }

    /// The samples, runs and draws that a name may depend on.
    fn sources(&mut self, timing: Timing, declared: &Declared, sort: &Sort) -> Elaborated<Vec<Term>> {
        match (timing, declared.from.first(), sort) {
            (Timing::Choose, None, _) => Ok(self.samples.iter().map(|(sample, _)| sample.into()).collect()),
            (Timing::Choose, Some(_), _) => declared.from.iter().map(|source| self.source(source)).collect(),
            (_, None, _) => Ok(Vec::new()),
            (
                Timing::Population,
                Some(Expr { kind: ExprKind::Run(whole, ..) | ExprKind::Part(whole, _), .. }),
                Sort::Distribution(space),
            ) => {
                self.announce_sample(whole, space)?;
                declared.from.iter().map(|source| self.source(source)).collect()
            }
            (_, Some(source), _) => {
                let message = format!("`{}` declares what is settled before any sample", keyword(timing));
                Err(self.error(Code::Misuse, source.span, message).help("write `choose` with `from`"))
            }
        }
    }

    /// What a declaration says of a value: that it is defined on its domain, and that it lies in its range.
    fn conditions(&self, value: &Value, domain: &[Extent], extent: &Extent, span: Span) -> Elaborated<Vec<Term>> {
        let is_partial = domain.iter().any(|extent| matches!(extent.sort(), Sort::Number | Sort::Sample(_)));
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
