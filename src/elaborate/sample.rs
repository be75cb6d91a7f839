//! Samples and streams: how they are drawn, and their runs and draws.

use super::datum::with_fixed_values;
use super::scope::{Elaborator, Meaning};
use super::{Content, Declaration, Elaborated, Origin, Role};
use crate::diagnostic::Code;
use crate::kernel::{Binder, Op, Sort, Space, Term, Variable};
use crate::syntax::{BinaryOp, Expr, ExprKind, Name, Over, Range, Span};

impl Elaborator<'_> {
    pub fn declare_sample(&mut self, name: &Name, law: &Expr, span: Span) -> Elaborated<()> {
        let draws = self.scoped(|this| this.sample_law(law))?;
        let draws = self.checked(draws, span)?;
        let announced = self.announced.take_if(|sample| sample.name() == name.text);
        let mut samples: Vec<_> = self.samples.iter().map(|(sample, _)| sample.clone()).collect();
        samples.extend(announced.clone());
        self.check_timing(&format!("the way that {} is drawn", name.text), &draws, &samples, span)?;
        let variable = match announced {
            Some(variable) => variable,
            None => {
                let space = draws.sort().space().ok_or_else(|| self.misfit("a distribution", &draws, span))?;
                let variable = Variable::sample(&name.text, space.clone(), &draws.variables());
                self.define(name, Meaning::Value(Term::from(&variable).into()))?;
                variable
            }
        };
        let is_adapted = draws.depends_on(&variable) && draws.variables().iter().all(|it| !it.is_file());
        if is_adapted {
            self.check_adapted(&variable, &draws, span)?;
        }
        let drawn =
            self.checked(Term::from(&variable).with(if is_adapted { Op::Adapted } else { Op::Drawn }, &draws), span)?;
        self.samples.push((variable.clone(), draws.clone()));
        let position = self.block.declarations.partition_point(|declared| declared.variable < variable);
        let declaration = Declaration { variable, role: Role::Sample(draws), place: self.place(span) };
        self.block.declarations.insert(position, declaration);
        self.push("sample", Some(name), self.place(span), Content::Hypothesis(Origin::Declared, drawn));
        Ok(())
    }

    fn sample_law(&mut self, law: &Expr) -> Elaborated<Term> {
        let (index, size, factor) = match &law.kind {
            ExprKind::Binary(BinaryOp::Power, factor, size) => (None, (!is_endless(size)).then_some(size), factor),
            ExprKind::Binder { variable, over: Some(Over::In(Range::Integers { low, high })), body, .. } => {
                self.check_counted_from_one(low)?;
                (Some(variable), high.as_ref(), body)
            }
            _ => return Err(self.error(Code::Misuse, law.span, "a sample is drawn from `P^n`")),
        };
        let count = size.map(|size| self.sample_size(size)).transpose()?;
        let index = index.map_or(Ok(Variable::new("i", Sort::Number)), |index| self.bind(index, Sort::Number))?;
        Ok(Term::bind(Binder::Independent, &index, count.into_iter().collect(), &self.distribution(factor)?))
    }

    /// What follows `~`: the distribution of a point, or of a sample of finitely many draws. A product is one of
    /// samples as `Z^n` is a space of them.
    pub fn distribution_of_draw(&mut self, expr: &Expr) -> Elaborated<Term> {
        let size = match &expr.kind {
            ExprKind::Binary(BinaryOp::Power, _, size) if !is_endless(size) => None,
            ExprKind::Binder { head, over: Some(Over::In(Range::Integers { high: Some(high), .. })), .. }
                if head.text == "product" && !matches!(high.kind, ExprKind::Literal { .. }) =>
            {
                Some(self.number(high)?)
            }
            _ => return self.distribution(expr),
        };
        let is_a_size = |size: &Term| self.samples.iter().any(|(_, draws)| draws.draw_count() == Some(Some(size)));
        if size.as_ref().is_none_or(|size| size.without_origins().has_variables() || is_a_size(size)) {
            let law = self.scoped(|this| this.sample_law(expr))?;
            if size.is_none_or(|size| self.counts_draws(law.sort().space(), &size)) {
                return Ok(law);
            }
        }
        self.distribution(expr)
    }

    /// Whether a number has no value, or is the size of a declared sample from the space.
    fn counts_draws(&self, space: Option<&Space>, size: &Term) -> bool {
        let is_its_size = |draws: &Term| draws.sort().space() == space && draws.draw_count() == Some(Some(size));
        size.without_origins().has_variables() || self.samples.iter().any(|(_, draws)| is_its_size(draws))
    }

    fn sample_size(&mut self, size: &Expr) -> Elaborated<Term> {
        let count = self.number(size)?;
        // A given size has a range of its own to answer to.
        let is_given =
            matches!(&size.kind, ExprKind::Name(size) if self.block.given.iter().any(|(given, _)| *given == size.text));
        if !is_given
            && with_fixed_values(&count).as_number().is_some_and(|count| !count.is_integer() || !count.is_positive())
        {
            return Err(self.error(Code::Undefined, size.span, "the size of a sample must be a positive integer"));
        }
        Ok(count)
    }

    /// A population that depends on earlier draws names their sample before that is declared.
    pub fn announce_sample(&mut self, whole: &Expr, space: &Space) -> Elaborated<()> {
        let ExprKind::Name(name) = &whole.kind else { return Ok(()) };
        if self.declared_at(&name.text).is_some() || self.announced.is_some() {
            return Ok(());
        }
        let earlier: Vec<_> = self.samples.iter().map(|(sample, _)| sample.clone()).collect();
        let sample = Variable::sample(&name.text, space.clone(), &earlier);
        self.define(name, Meaning::Value(Term::from(&sample).into()))?;
        self.announced = Some(sample);
        Ok(())
    }

    fn check_adapted(&self, sample: &Variable, draws: &Term, span: Span) -> Elaborated<()> {
        let i = Term::from(&Variable::new("i", Sort::Number));
        let count = draws.operands().iter().map(|part| part.check_predictable(sample, &1.into()));
        let factor = draws.draw_law(&i).map(|law| law.check_predictable(sample, &i));
        count.chain(factor).collect::<Result<(), _>>().map_err(|culprit| {
            let name = sample.name();
            self.dependence(
                format!("the law of a draw of {name} may depend on that draw, or a later one"),
                span,
                &culprit,
                sample,
            )
            .help(format!("let it see the earlier draws alone: `from {name}[1..i - 1]`"))
        })
    }

    /// What follows `from`: a declared sample, or a run or a draw of one.
    pub fn source(&mut self, expr: &Expr) -> Elaborated<Term> {
        let written = self.term(expr)?;
        let part = written.under(Op::Real).and_then(<[Term]>::first).unwrap_or(&written);
        let whole = part.under(Op::Draw).and_then(<[Term]>::first).unwrap_or(part).whole_sample();
        match whole.is_some_and(Variable::is_drawn) {
            true => Ok(part.clone()),
            false => Err(self.misfit("a declared sample", &written, expr.span)),
        }
    }

    pub fn run(&mut self, whole: &Expr, first: &Expr, last: &Expr) -> Elaborated<Term> {
        let sample = self.any_sample(whole)?;
        Ok(sample.run(with_fixed_values(&self.number(first)?), with_fixed_values(&self.number(last)?)))
    }

    /// A sample or a stream.
    pub fn any_sample(&mut self, expr: &Expr) -> Elaborated<Term> {
        let term = self.term(expr)?;
        self.expect_over(term, Sort::Sample, expr.span)
    }

    /// A sample that is no stream.
    pub fn sample(&mut self, expr: &Expr) -> Elaborated<Term> {
        let sample = self.any_sample(expr)?;
        self.check_finite(&sample, expr.span).map(|()| sample)
    }

    pub fn is_stream(&self, sample: &Term) -> bool {
        match sample.as_op() {
            Some((Op::Replace | Op::Splice, [whole, ..])) => self.is_stream(whole),
            _ => self.as_sample(sample).is_some_and(|(_, draws)| draws.draw_count() == Some(None)),
        }
    }

    pub fn check_finite(&self, sample: &Term, span: Span) -> Elaborated<()> {
        if !self.is_stream(sample) {
            return Ok(());
        }
        let error = self.error(Code::Misuse, span, "a stream has no end, and so no mean and no length");
        Err(error.help("take its first draws: `S[1..n]`"))
    }

    /// An argument of an abbreviation must not carry a stream into a mean or a length of its body.
    pub fn check_finite_within(&self, term: &Term, span: Span) -> Elaborated<()> {
        let mut outcome = Ok(());
        term.visit(&mut |part| {
            if let Some((Op::Empirical | Op::Size, [sample])) = part.as_op() {
                outcome = outcome.clone().and(self.check_finite(sample, span));
            }
            true
        });
        outcome
    }

    /// A declared sample, with its distribution.
    pub fn declared_sample(&self, name: &Name) -> Elaborated<(Variable, Term)> {
        let term = self.name(name)?;
        self.as_sample(&term).ok_or_else(|| self.misfit("a declared sample", &term, name.span))
    }

    /// The distribution of a term that is a declared sample.
    pub fn as_sample(&self, term: &Term) -> Option<(Variable, Term)> {
        self.samples.iter().find(|(sample, _)| term.as_variable() == Some(sample)).cloned()
    }

    /// The distribution of a declared sample, or of a run of one.
    pub fn law_of(&self, sample: &Term) -> Option<Term> {
        match sample.under(Op::Run) {
            Some([whole, first, last]) => self.law_of(whole)?.run_law(first, last),
            _ => self.as_sample(sample).map(|(_, draws)| draws),
        }
    }

    /// `Z^n` as the samples of that size: if `n` has no value, or is a name for the size of a sample from `Z`.
    pub fn sample_space(&mut self, expr: &Expr) -> Elaborated<Option<(Space, Term)>> {
        let ExprKind::Binary(BinaryOp::Power, base, count) = &expr.kind else { return Ok(None) };
        let Some(space) = self.as_space(base)?.filter(|_| !matches!(count.kind, ExprKind::Literal { .. })) else {
            return Ok(None);
        };
        let size = self.number(count)?;
        Ok(self.counts_draws(Some(&space), &size).then_some((space, size)))
    }
}

fn is_endless(size: &Expr) -> bool {
    matches!(&size.kind, ExprKind::Name(size) if size.text == "inf")
}
