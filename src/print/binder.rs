//! Expectations, sums, derivatives and laws.

use super::brackets::Level;
use super::formula::{Binding, End, Formula, Operator, Range, Relation};
use super::number::number;
use super::writer::{Writer, ill_formed};
use crate::kernel::{Binder, Extent, Head, Op, Space, Term, Variable};

impl Writer<'_> {
    pub fn binder(&mut self, term: &Term) -> Formula {
        let Some((binder, outer)) = term.as_binder() else { return ill_formed() };
        if let Some(greatest) = self.extreme(term, true) {
            return greatest;
        }
        let Some((variable, body)) = self.open(term) else { return ill_formed() };
        let within = |range| Binding::In(variable.name().to_owned(), range);
        let (head, binding) = match (binder, outer) {
            (Binder::Expectation, [distribution]) => return self.expectation(term, &variable, distribution, &body),
            (Binder::Sum, [first, last]) => ("sum", within(Range::Integers(self.write(first), Some(self.write(last))))),
            (Binder::Series, [first]) => ("sum", within(Range::Integers(self.write(first), None))),
            (Binder::Series, []) => ("sum", within(whole_range(&variable))),
            (Binder::Reweight, [prior]) if prior.under(Op::Uniform).is_some() => {
                ("categorical", within(whole_range(&variable)))
            }
            (Binder::Reweight, [prior]) => {
                let (head, body) =
                    if let Some([exponent]) = body.under(Op::Exp) { ("gibbs", exponent) } else { ("reweight", &body) };
                let binding = self.drawn(&variable, prior);
                return self.applied(head, binding, body);
            }
            (Binder::Independent, []) if !body.mentions(&variable) => {
                return self.write(&body).raised(Formula::name("inf"));
            }
            (Binder::Product | Binder::Independent, count) => {
                ("product", within(Range::Integers(number(&1.into()), count.first().map(|count| self.write(count)))))
            }
            (Binder::Derivative, [place]) => {
                ("deriv", Binding::Related(variable.name().to_owned(), Relation::Equal, self.write(place)))
            }
            (Binder::Law(family), [distribution, values @ ..]) => {
                let binding = self.drawn(&variable, distribution);
                let law = self.applied("law", binding, &body);
                let parameters = family.parameters().iter().copied().zip(self.list(values)).collect();
                return law.related(Relation::Equal, Formula::Law(family.name(), parameters));
            }
            _ => return ill_formed(),
        };
        self.applied(head, binding, &body)
    }

    /// A supremum, or if `is_greatest` is false, the infimum that is minus it.
    pub fn extreme(&mut self, supremum: &Term, is_greatest: bool) -> Option<Formula> {
        let (Binder::Supremum(extent), ends) = supremum.as_binder()? else { return None };
        if !is_greatest && supremum.arguments().last()?.under(Op::Negate).is_none() {
            return None;
        }
        let ends = self.list(ends);
        let (variable, body) = self.open(supremum)?;
        let (is_finite, range) = match extent {
            Extent::Every => {
                (variable.sort().space().is_some_and(|space| space.as_integers().is_some()), whole_range(&variable))
            }
            Extent::Integers => (ends.len() == 2, Range::Integers(ends.first()?.clone(), ends.get(1).cloned())),
            Extent::Reals { lower, upper } => {
                let end = |relation: Option<Op>, value: Option<&Formula>| {
                    Some(End { is_closed: relation? == Op::AtMost, value: value?.clone() })
                };
                (false, Range::Reals(end(lower, ends.first()), end(upper, ends.last())))
            }
        };
        let keyword = [["inf", "min"], ["sup", "max"]][usize::from(is_greatest)][usize::from(is_finite)];
        let body = if is_greatest { &body } else { body.arguments().first()? };
        Some(self.applied(keyword, Binding::In(variable.name().to_owned(), range), body))
    }

    /// The statement of which a term is the indicator.
    pub fn condition(&mut self, term: &Term) -> Option<Formula> {
        fn statement(term: &Term) -> Option<Term> {
            match term.as_op()? {
                (Op::Multiply, factors) => {
                    Some(Term::op(Op::And, factors.iter().map(statement).collect::<Option<_>>()?))
                }
                (op, sides) => Some(Term::op(op.indicated()?, sides.to_vec())),
            }
        }
        Some(self.write(&statement(term)?))
    }

    fn applied(&mut self, head: &'static str, binding: Binding, body: &Term) -> Formula {
        Formula::Binder(head, Box::new(binding), Box::new(self.write(body)))
    }

    /// `z ~ P`
    pub fn drawn(&mut self, variable: &Variable, distribution: &Term) -> Binding {
        Binding::Related(variable.name().to_owned(), Relation::Drawn, self.write(distribution))
    }

    fn expectation(&mut self, whole: &Term, variable: &Variable, distribution: &Term, body: &Term) -> Formula {
        let name = variable.name();
        let keeps_label = matches!(whole.head(), Head::Binder(_, _, label) if *label.0 == *name);
        // A primed name is no declared sample, and nor is one of its own, so its distribution must be spelt out.
        let is_fresh_sample = distribution.draw_count().is_some() && keeps_label && self.is_declared_sample(variable);
        if distribution.under(Op::Empirical).is_none()
            && let Some(condition) = self.condition(body)
        {
            let binding =
                if is_fresh_sample { Binding::Bare(name.to_owned()) } else { self.drawn(variable, distribution) };
            return Formula::Binder("Pr", Box::new(binding), Box::new(condition));
        }
        if is_fresh_sample {
            return self.applied("E", Binding::Bare(name.to_owned()), body);
        }
        let (keyword, body) = if let Some(varying) = variance_of(variable, distribution, body) {
            ("Var", varying)
        } else if let Some([sample]) = distribution.under(Op::Empirical) {
            let binding = Binding::In(name.to_owned(), Range::Of(self.write(sample)));
            return self.applied("mean", binding, body);
        } else if let Some(lifted) = self.lifted(variable, distribution, body) {
            return lifted;
        } else {
            ("E", body)
        };
        let binding = self.drawn(variable, distribution);
        self.applied(keyword, binding, body)
    }

    /// `E[h ~ Q](f(h))` as `f(Q)`, if the variable is one argument and occurs in no other.
    fn lifted(&mut self, variable: &Variable, distribution: &Term, body: &Term) -> Option<Formula> {
        let (name, mut arguments) = self.fold(body).filter(|_| distribution.draw_count().is_none())?;
        let mut mentioning = arguments.iter_mut().filter(|argument| argument.mentions(variable));
        let (Some(argument), None) = (mentioning.next(), mentioning.next()) else { return None };
        (argument.as_variable() == Some(variable)).then(|| *argument = distribution.clone())?;
        Some(self.call(name, &arguments))
    }
}

/// All the values of the variable's sort.
fn whole_range(variable: &Variable) -> Range {
    if let Some((first, last)) = variable.sort().space().and_then(Space::as_integers) {
        return Range::Integers(number(&first.into()), Some(number(&last.into())));
    }
    Range::Of(variable.sort().space().map_or_else(|| Formula::name("real"), space))
}

fn space(whole: &Space) -> Formula {
    match (whole.factors(), whole.as_power()) {
        (Some((first, second)), _) => space(first).joined(Operator::Times, space(second).at(Level::Power)),
        (_, Some((base, count))) => space(base).raised(number(&count.into())),
        _ => Formula::name(whole.name()),
    }
}

/// `t`, if the body is `(t - E(t))^2`.
fn variance_of<'t>(variable: &Variable, distribution: &Term, body: &'t Term) -> Option<&'t Term> {
    let [deviation, exponent] = body.under(Op::Power)? else { return None };
    let [varying, mean] = deviation.under(Op::Subtract)? else { return None };
    (*exponent == Term::from(2) && *mean == varying.expectation(variable, distribution)).then_some(varying)
}
