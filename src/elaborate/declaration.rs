//! Spaces, samples, and the names that `population`, `fix` and `choose` declare.

use super::range::Extent;
use super::scope::{Elaborator, Meaning};
use super::statement::guarded;
use super::{Content, Declaration, Elaborated, Origin, Role};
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
            matches!(&size.kind, ExprKind::Name(size) if self.block.given.iter().any(|(own, _)| *own == size.text));
        if !is_given && count.as_number().is_some_and(|count| !count.is_integer() || !count.is_positive()) {
            return Err(self.error(Code::Undefined, size.span, "the size of a sample must be a positive integer"));
        }
        let draws = self.checked(source.with(Op::Draws, count), span)?;
        let space = source.sort().space().ok_or_else(|| self.misfit("a distribution", &source, distribution.span))?;
        let variable = Variable::sample(&name.text, space.clone(), &draws.variables());
        let drawn = self.checked(Term::from(&variable).with(Op::Drawn, &draws), span)?;
        self.define(name, Meaning::Value(Term::from(&variable).into()))?;
        self.samples.push((variable.clone(), draws.clone()));
        self.block.declarations.push(Declaration { variable, role: Role::Sample(draws), place: self.place(span) });
        self.push("sample", Some(name), self.place(span), Content::Hypothesis(Origin::Declared, drawn));
        Ok(())
    }

    pub fn declare(&mut self, timing: Timing, declared: &Declared) -> Elaborated<()> {
        let Declared { name, span, .. } = declared;
        let sources = self.sources(timing, &declared.from)?;
        let domain = declared.domain.iter().map(|range| self.range(range)).collect::<Result<Vec<_>, _>>()?;
        let extent = declared.over.as_ref().map_or(Ok(Extent::Whole(Sort::Number)), |over| self.extent(over))?;
        let (sorts, sort): (Vec<_>, _) = (domain.iter().map(Extent::sort).collect(), extent.sort());

        if let Some((argument, view)) = self.setting_arguments.remove(&name.text) {
            let value = self.seen_from(view, |this| this.given_value(name, argument, (&sorts, &sort)))?;
            let place =
                view.place(argument.name.as_ref().map_or(*span, |label| label.span).through(argument.value.span));
            for condition in self.conditions(&value, &domain, &extent, *span)? {
                self.push(keyword(timing), Some(name), place.clone(), Content::Requirement(condition));
            }
            return self.give(name, value);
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
        self.record(timing, variable, extent, place);
        Ok(())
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
            error.note("a value given in advance is settled before any data").help("to name a statistic, write `let`")
        })
    }
}
