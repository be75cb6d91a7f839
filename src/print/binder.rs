//! Expectations, sums, derivatives and laws.

use super::text::{Level, Text};
use super::writer::Writer;
use crate::kernel::{Binder, Head, Op, Space, Term, Variable};

impl Writer<'_> {
    pub fn binder(&mut self, term: &Term) -> Text {
        let ill_formed = || Level::Atom.of("<ill-formed>");
        let Some((binder, outer)) = term.as_binder() else { return ill_formed() };
        let Some((variable, body)) = self.open(term) else { return ill_formed() };
        let name = variable.name();
        let opening = match (binder, outer) {
            (Binder::Expectation, [distribution]) => return self.expectation(term, &variable, distribution, &body),
            (Binder::Sum, [first, last]) => format!("sum[{name} in {}..{}]", self.string(first), self.string(last)),
            (Binder::Series, [first]) => format!("sum[{name} in {}..]", self.string(first)),
            (Binder::Series, []) => format!("sum[{name} in {}]", variable.sort().space().map_or("", Space::name)),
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

    fn applied(&mut self, opening: &str, body: &Term) -> Text {
        Level::Atom.of(format!("{opening}({})", self.string(body)))
    }

    fn expectation(&mut self, whole: &Term, variable: &Variable, distribution: &Term, body: &Term) -> Text {
        let name = variable.name();
        let keeps_label = matches!(whole.head(), Head::Binder(_, _, label) if *label.0 == *name);
        // A primed name is no declared sample, so its distribution must be spelt out.
        if distribution.under(Op::Draws).is_some() && keeps_label {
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
