//! Expectations, sums, derivatives and laws.

use super::text::{Level, Text};
use super::writer::Writer;
use crate::kernel::{Binder, Extent, Head, Op, Space, Term, Variable};

impl Writer<'_> {
    pub fn binder(&mut self, term: &Term) -> Text {
        let ill_formed = || Level::Atom.of("<ill-formed>");
        let Some((binder, outer)) = term.as_binder() else { return ill_formed() };
        if let Some(greatest) = self.extreme(term, true) {
            return greatest;
        }
        let Some((variable, body)) = self.open(term) else { return ill_formed() };
        let name = variable.name();
        let opening = match (binder, outer) {
            (Binder::Expectation, [distribution]) => return self.expectation(term, &variable, distribution, &body),
            (Binder::Sum, [first, last]) => format!("sum[{name} in {}..{}]", self.string(first), self.string(last)),
            (Binder::Series, [first]) => format!("sum[{name} in {}..]", self.string(first)),
            (Binder::Series, []) => format!("sum[{name} in {}]", variable.sort().space().map_or("", Space::name)),
            (Binder::Reweight, [prior]) => {
                let (keyword, body) =
                    if let Some([exponent]) = body.under(Op::Exp) { ("gibbs", exponent) } else { ("reweight", &body) };
                let opening = format!("{keyword}[{name} ~ {}]", self.string(prior));
                return self.applied(&opening, body);
            }
            (Binder::Product, [count]) => format!("product[{name} in 1..{}]", self.string(count)),
            (Binder::Derivative, [place]) => format!("deriv[{name} = {}]", self.string(place)),
            (Binder::Law(family), [distribution, values @ ..]) => {
                let law = format!("law[{name} ~ {}]({})", self.string(distribution), self.string(&body));
                let pairs = family.parameters().iter().zip(values);
                let given: Vec<_> = pairs.map(|(name, value)| format!("{name} = {}", self.string(value))).collect();
                return Level::Relation.of(format!("{law} = {}({})", family.name(), given.join(", ")));
            }
            _ => return ill_formed(),
        };
        self.applied(&opening, &body)
    }

    /// A supremum, or if `is_greatest` is false, the infimum that is minus it.
    pub fn extreme(&mut self, supremum: &Term, is_greatest: bool) -> Option<Text> {
        let (Binder::Supremum(extent), ends) = supremum.as_binder()? else { return None };
        if !is_greatest && supremum.arguments().last()?.under(Op::Negate).is_none() {
            return None;
        }
        let ends: Vec<String> = ends.iter().map(|end| self.string(end)).collect();
        let (variable, body) = self.open(supremum)?;
        let (is_finite, range) = match extent {
            Extent::Every => (false, variable.sort().space().map_or("real", Space::name).to_owned()),
            Extent::Integers => {
                (ends.len() == 2, format!("{}..{}", ends.first()?, ends.get(1).map_or("", String::as_str)))
            }
            Extent::Reals { lower, upper } => {
                let low = lower.and(ends.first()).map_or("-inf", String::as_str);
                let high = upper.and(ends.last()).map_or("inf", String::as_str);
                let (opening, closing) = (
                    if lower == Some(Op::AtMost) { '[' } else { '(' },
                    if upper == Some(Op::AtMost) { ']' } else { ')' },
                );
                (false, format!("{opening}{low}, {high}{closing}"))
            }
        };
        let keyword = [["inf", "min"], ["sup", "max"]][usize::from(is_greatest)][usize::from(is_finite)];
        let body = if is_greatest { &body } else { body.arguments().first()? };
        Some(self.applied(&format!("{keyword}[{} in {range}]", variable.name()), body))
    }

    /// The statement of which a term is the indicator.
    pub fn condition(&mut self, term: &Term) -> Option<String> {
        fn statement(term: &Term) -> Option<Term> {
            match term.as_op()? {
                (Op::Multiply, factors) => {
                    Some(Term::op(Op::And, factors.iter().map(statement).collect::<Option<_>>()?))
                }
                (op, sides) => Some(Term::op(op.indicated()?, sides.to_vec())),
            }
        }
        Some(self.string(&statement(term)?))
    }

    fn applied(&mut self, opening: &str, body: &Term) -> Text {
        Level::Atom.of(format!("{opening}({})", self.string(body)))
    }

    fn expectation(&mut self, whole: &Term, variable: &Variable, distribution: &Term, body: &Term) -> Text {
        let name = variable.name();
        let keeps_label = matches!(whole.head(), Head::Binder(_, _, label) if *label.0 == *name);
        // A primed name is no declared sample, so its distribution must be spelt out.
        let is_fresh_sample = distribution.under(Op::Draws).is_some() && keeps_label;
        if distribution.under(Op::Empirical).is_none()
            && let Some(condition) = self.condition(body)
        {
            let over = if is_fresh_sample { String::new() } else { format!(" ~ {}", self.string(distribution)) };
            return Level::Atom.of(format!("Pr[{name}{over}]({condition})"));
        }
        if is_fresh_sample {
            return self.applied(&format!("E[{name}]"), body);
        }
        let (keyword, body) = if let Some(varying) = variance_of(variable, distribution, body) {
            ("Var", varying)
        } else if let Some([sample]) = distribution.under(Op::Empirical) {
            let opening = format!("mean[{name} in {}]", self.string(sample));
            return self.applied(&opening, body);
        } else if let Some(lifted) = self.lifted(variable, distribution, body) {
            return lifted;
        } else {
            ("E", body)
        };
        let opening = format!("{keyword}[{name} ~ {}]", self.string(distribution));
        self.applied(&opening, body)
    }

    /// `E[h ~ Q](f(h))` as `f(Q)`, if the variable is one argument and occurs in no other.
    fn lifted(&mut self, variable: &Variable, distribution: &Term, body: &Term) -> Option<Text> {
        let (name, mut arguments) = self.fold(body).filter(|_| distribution.under(Op::Draws).is_none())?;
        let mut mentioning = arguments.iter_mut().filter(|argument| argument.mentions(variable));
        let (Some(argument), None) = (mentioning.next(), mentioning.next()) else { return None };
        (argument.as_variable() == Some(variable)).then(|| *argument = distribution.clone())?;
        Some(self.call(name, &arguments))
    }
}

/// `t`, if the body is `(t - E(t))^2`.
fn variance_of<'t>(variable: &Variable, distribution: &Term, body: &'t Term) -> Option<&'t Term> {
    let [deviation, exponent] = body.under(Op::Power)? else { return None };
    let [varying, mean] = deviation.under(Op::Subtract)? else { return None };
    (*exponent == Term::from(2) && *mean == varying.expectation(variable, distribution)).then_some(varying)
}
