//! Terms that bind a variable: averages, chances, sums, extremes, densities and derivatives.

use super::Elaborated;
use super::message::{did_you_mean, lacking_form};
use super::range::Extent;
use super::scope::Elaborator;
use crate::diagnostic::{Code, Diagnostic};
use crate::kernel::{self, Binder, Op, Sort, Space, Term, Variable};
use crate::syntax::{Comparison, Expr, ExprKind, Lacking, Name, Over, Range, Span};

const FORMS: [(&str, &str); 15] = [
    ("E", "`E[z ~ P](t)`, or `E[S](t)` for a fresh sample; the average over a sample is `mean[z in S](t)`"),
    ("Var", "`Var[z ~ P](t)`"),
    ("mean", "`mean[z in S](t)`; the average over a distribution is `E[z ~ P](t)`"),
    ("sum", "`sum[k in 1..n](t)`, `sum[j in 1..](t)` or `sum[h in H](t)`"),
    ("product", "`product[i in 1..d](D)`, where `D` is a distribution"),
    ("Pr", "`Pr[z ~ P](s)`, or `Pr[S](s)` for a fresh sample, where `s` is a comparison"),
    ("max", "`max[j in 1..N](t)`; over a space or a real range, `sup[h in H](t)`"),
    ("min", "`min[j in 1..N](t)`; over a space or a real range, `inf[h in H](t)`"),
    ("sup", "`sup[h in H](t)` or `sup[x in (0, 1)](t)`"),
    ("inf", "`inf[h in H](t)` or `inf[x in (0, 1)](t)`"),
    ("gibbs", "`gibbs[h ~ prior](g)`"),
    ("reweight", "`reweight[h ~ prior](w)`"),
    ("categorical", "`categorical[j in 1..m](w)`"),
    ("deriv", "`deriv[x = a](t)`"),
    ("law", "`law[z ~ P](t) = normal(mean = m, sd = s)`, as a statement of its own"),
];

/// The words that bind a variable, and `indicator`, which takes a statement.
pub fn form_names() -> impl Iterator<Item = &'static str> {
    FORMS.iter().map(|(head, _)| *head).chain(["indicator"])
}

/// How a word that binds a variable is written.
pub fn binder_form(word: &str) -> Option<&'static str> {
    FORMS.iter().find(|(head, _)| *head == word).map(|(_, form)| *form)
}

impl Elaborator<'_> {
    pub fn binder(
        &mut self,
        head: &Name,
        name: &Name,
        over: Option<&Over>,
        body: &Expr,
        span: Span,
    ) -> Elaborated<Term> {
        self.scoped(|this| match (head.text.as_str(), over) {
            ("E" | "Pr", None) => this.over_fresh_sample(name, body),
            ("E" | "Pr" | "Var", Some(Over::Drawn(distribution))) => {
                let distribution = this.distribution_of_draw(distribution)?;
                let (draw, body) = (this.bind_draw(name, &distribution)?, this.number(body)?);
                let mean = body.expectation(&draw, &distribution);
                Ok(if head.text != "Var" { mean } else { (body - mean).pow(2).expectation(&draw, &distribution) })
            }
            ("mean" | "Pr", Some(Over::In(Range::Of(sample)))) => {
                let sample = this.sample(sample)?;
                let draw = this.bind_draw(name, &sample)?;
                Ok(this.number(body)?.expectation(&draw, &sample.apply(Op::Empirical)))
            }
            ("sum", Some(Over::In(Range::Integers { low, high: Some(high) }))) => {
                let (first, last, index) = (this.number(low)?, this.number(high)?, this.bind(name, Sort::Number)?);
                Ok(this.number(body)?.sum(&index, &first, &last))
            }
            ("sum", Some(Over::In(Range::Integers { low, high: None }))) => {
                let (first, index) = (this.number(low)?, this.bind(name, Sort::Number)?);
                Ok(this.number(body)?.series(&index, Some(&first)))
            }
            ("sum", Some(Over::In(Range::Of(space)))) if !matches!(space.kind, ExprKind::Set(_)) => {
                let space = this.space(space)?;
                let index = this.bind(name, Sort::Point(space))?;
                Ok(this.number(body)?.series(&index, None))
            }
            ("gibbs" | "reweight", Some(Over::Drawn(prior))) => {
                let prior = this.distribution(prior)?;
                let (draw, body) = (this.bind_draw(name, &prior)?, this.number(body)?);
                Ok(Term::bind(
                    Binder::Reweight,
                    &draw,
                    vec![prior],
                    &if head.text == "gibbs" { body.exp() } else { body },
                ))
            }
            ("categorical", Some(Over::In(range @ (Range::Integers { high: Some(_), .. } | Range::Of(_))))) => {
                this.categorical(name, range, body, span)
            }
            ("max" | "min" | "sup" | "inf", Some(over @ (Over::In(_) | Over::Compared(..)))) => {
                this.extreme(head, name, over, body, span)
            }
            ("deriv", Some(Over::Compared(Comparison::Equal, place))) => {
                let (place, variable) = (this.number(place)?, this.bind(name, Sort::Number)?);
                Ok(this.number(body)?.derivative(&variable, &place))
            }
            ("product", Some(Over::In(Range::Integers { low, high: Some(high) }))) => {
                this.indexed_product(name, (low, high), body)
            }
            (text, _) => Err(this.misused_binder(text, span).unwrap_or_else(|| {
                if let Some(lacking) = Lacking::named(text).or((text == "P").then_some(Lacking::CHANCE)) {
                    return lacking_form(lacking, Code::Name, &this.place(head.span));
                }
                let heads = FORMS.map(|(head, _)| head);
                let help = did_you_mean(text, heads).unwrap_or_else(|| format!("these do: {}", heads.join(", ")));
                this.error(Code::Name, head.span, format!("`{text}` does not bind a variable")).help(help)
            })),
        })
    }

    fn categorical(&mut self, name: &Name, range: &Range, weight: &Expr, span: Span) -> Elaborated<Term> {
        let space = match range {
            Range::Integers { low, high: Some(high) } => Some(self.integers(low, high)?),
            Range::Of(space) => Some(self.space(space)?),
            _ => None,
        };
        let Some(((first, last), space)) = space.as_ref().and_then(Space::as_integers).zip(space) else {
            let error = self.error(Code::Sort, span, "`categorical` needs a space of integers");
            return Err(error.help("write `categorical[j in 1..m](w)`, or give masses: `{a: 1/2, b: 1/2}`"));
        };
        let (uniform, point) = (Term::from(first).with(Op::Uniform, last), self.bind(name, Sort::Point(space))?);
        Ok(Term::bind(Binder::Reweight, &point, vec![uniform], &self.number(weight)?))
    }

    /// `max` and `min` promise that the value is attained, so they run over finitely many.
    fn extreme(&mut self, head: &Name, name: &Name, over: &Over, body: &Expr, span: Span) -> Elaborated<Term> {
        let range = self.extent(over)?;
        let variable = self.bind(name, range.sort())?;
        let value = self.number(body)?;
        let is_greatest = matches!(head.text.as_str(), "max" | "sup");
        let signed = |term: Term| if is_greatest { term } else { -&term };
        let (extent, ends, is_finite) = match range {
            Extent::Whole(sort) => (
                kernel::Extent::Every,
                Vec::new(),
                sort.space().is_some_and(|it| it.is_listed() || it.as_integers().is_some()),
            ),
            Extent::Integers(first, last) => {
                let is_finite = last.is_some();
                (kernel::Extent::Integers, [first].into_iter().chain(last).collect(), is_finite)
            }
            Extent::Compared(ends) => {
                let end = |closed, open| {
                    ends.iter().find_map(|(sign, _)| {
                        [(closed, Op::AtMost), (open, Op::Less)]
                            .into_iter()
                            .find_map(|(wanted, op)| (*sign == wanted).then_some(op))
                    })
                };
                let (lower, upper) =
                    (end(Comparison::AtLeast, Comparison::Greater), end(Comparison::AtMost, Comparison::Less));
                (kernel::Extent::Reals { lower, upper }, ends.into_iter().map(|(_, end)| end).collect(), false)
            }
            Extent::Samples(..) => return Err(self.error(Code::Misuse, span, "an extreme cannot run over samples")),
            Extent::Set(members) => {
                // A member must be defined even if the value ignores it.
                let is_ignored = !value.mentions(&variable) && *variable.sort() == Sort::Number;
                let value = if is_ignored { value + Term::from(0) * Term::from(&variable) } else { value };
                let values = members.iter().map(|member| value.at(&variable, member));
                let extreme = values.reduce(|a, b| a.with(if is_greatest { Op::Max } else { Op::Min }, b));
                return extreme.ok_or_else(|| self.error(Code::EmptyRange, span, "the range is empty"));
            }
        };
        if !is_finite && matches!(head.text.as_str(), "max" | "min") {
            let message = format!("`{}` runs over finitely many values, and this range may have more", head.text);
            let bound = if is_greatest { "sup" } else { "inf" };
            let help = format!("write `{bound}` in its place, which need not be attained");
            return Err(self.error(Code::Misuse, span, message).help(help));
        }
        Ok(signed(Term::bind(Binder::Supremum(extent), &variable, ends, &signed(value))))
    }

    /// `None` unless the word binds a variable.
    pub fn misused_binder(&self, word: &str, span: Span) -> Option<Diagnostic> {
        let form = binder_form(word)?;
        Some(self.error(Code::Misuse, span, format!("`{word}` is not used this way")).help(format!("write {form}")))
    }

    fn over_fresh_sample(&mut self, name: &Name, body: &Expr) -> Elaborated<Term> {
        let (sample, draws) = self.declared_sample(name)?;
        if draws.depends_on(&sample) && draws.variables().iter().all(|it| !it.is_file()) {
            let message = format!("{} cannot be drawn afresh, since its laws depend on its own draws", name.text);
            return Err(self.error(Code::DependsOnSample, name.span, message).help("bound one step, and cite `ville`"));
        }
        let fresh = Variable::new(sample.name(), sample.sort().clone());
        let integrand = self.number(body)?.at(&sample, &Term::from(&fresh));
        self.check_redrawn(&sample, &integrand, body.span)?;
        Ok(integrand.expectation(&fresh, &draws))
    }
}
