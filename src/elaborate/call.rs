//! Applying functions: the user's, which may be lifted to a distribution, and the built-in ones.

use super::Elaborated;
use super::binder::binder_form;
use super::built_in::{BUILT_IN, BuiltIn};
use super::data::Reference;
use super::message::{describe, lacking_form};
use super::scope::{Elaborator, Meaning};
use crate::data::counted;
use crate::diagnostic::{Code, Diagnostic};
use crate::kernel::{Family, Op, Sort, Space, Term, Value, Variable};
use crate::number::Rational;
use crate::syntax::{Argument, Expr, Lacking, Name, Span};

/// The most decimal places of `up` and `down`, on either side of the point.
pub const MAX_PLACES: i64 = 1_000;

impl Elaborator<'_> {
    pub fn call(&mut self, name: &Name, arguments: &[Argument], span: Span) -> Elaborated<Term> {
        let text = name.text.as_str();
        let built_in = BUILT_IN.iter().find(|(known, _)| *known == text).map(|(_, function)| *function);
        // An import hides nothing, so only a function declared here takes the place of a built-in one.
        let meaning = if built_in.is_none() || self.declared_at(text).is_some() { self.find(name)? } else { None };
        match (meaning, built_in) {
            (Some(Meaning::Value(function)), _) if !function.parameters.is_empty() => {
                let arguments = self.positional(name, arguments, function.parameters.len(), span)?;
                self.apply(&function, &arguments, span)
            }
            (_, Some(function)) => self.built_in(function, name, arguments, span),
            (None, None) if Family::ALL.iter().any(|family| family.name() == text) => Err(self
                .error(Code::Misuse, span, format!("`{text}` is a law, and only `normal` is also a distribution"))
                .help(format!("state the law of a term: `law[z ~ P](t) = {text}(...)`"))),
            (None, None) if text == "indicator" => Err(self
                .error(Code::Misuse, span, "`indicator` takes a statement, and this is a term")
                .help("compare it with something: `indicator(x > 0)`")),
            (None, None) if text == "key" => Err(self
                .error(Code::Misuse, span, "`key` gives an index into a file, and no number")
                .help("under `for row in run.results`, write `run.sizes[key(row)]`")),
            (None, None) if binder_form(text).is_some() => Err(self
                .error(Code::Misuse, name.span, format!("`{text}` needs a variable in square brackets"))
                .help(format!("write {}", binder_form(text).unwrap_or_default()))),
            (_, None) => {
                let sort = self.name(name).map_err(|error| self.as_lacking(name, error))?.sort().clone();
                let error = self.error(Code::Sort, span, format!("`{text}` is {}, not a function", describe(&sort)));
                Err(match sort {
                    Sort::Number => error.help(format!("to multiply, write `{text} * (...)`")),
                    Sort::Distribution(_) => error.help(format!("for a chance, write `Pr[z ~ {text}](X(z) > t)`")),
                    _ => error,
                })
            }
        }
    }

    /// An undeclared function may be one that the language lacks.
    fn as_lacking(&self, name: &Name, undeclared: Diagnostic) -> Diagnostic {
        let lacking = Lacking::named(&name.text).filter(|_| undeclared.code == Some(Code::Name));
        lacking.map_or(undeclared, |lacking| lacking_form(lacking, Code::Name, &self.place(name.span)))
    }

    fn positional<'e>(
        &self,
        function: &Name,
        arguments: &'e [Argument],
        wanted: usize,
        span: Span,
    ) -> Elaborated<Vec<&'e Expr>> {
        if let Some(label) = arguments.iter().find_map(|argument| argument.name.as_ref()) {
            return Err(self.error(
                Code::Sort,
                label.span,
                format!("`{}` takes its arguments by position", function.text),
            ));
        }
        if arguments.len() != wanted {
            let message = format!("`{}` takes {}, not {}", function.text, counted(wanted, "argument"), arguments.len());
            return Err(self.error(Code::Sort, span, message));
        }
        Ok(arguments.iter().map(|argument| &argument.value).collect())
    }

    /// A distribution in place of a point averages the whole call, and so is never put into the function's body.
    fn apply(&mut self, function: &Value, arguments: &[&Expr], span: Span) -> Elaborated<Term> {
        let (mut values, mut lifted) = (Vec::new(), None);
        for (parameter, argument) in function.parameters.iter().zip(arguments) {
            let term = self.term(argument)?;
            values.push(match (parameter.sort(), term.sort()) {
                (Sort::Point(wanted), Sort::Distribution(space)) if wanted == space => {
                    let point = Variable::new(parameter.name(), parameter.sort().clone());
                    if lifted.replace((point.clone(), term)).is_some() {
                        let error = self.error(Code::Sort, argument.span, "only one argument may be a distribution");
                        return Err(error.help("write one of the averages out: `E[z ~ P](f(Q, z))`"));
                    }
                    Term::from(&point)
                }
                _ if is_unsorted(function, parameter) => term,
                (wanted, _) => self.expect(term, wanted, argument.span)?,
            });
        }
        let body = self.checked(function.apply(&values), span)?;
        if !values.iter().all(Term::is_sample_free) {
            self.check_fresh_draws(&body, span)?;
        }
        if values.iter().any(|value| self.is_stream(value)) {
            self.check_finite_within(&body, span)?;
        }
        match lifted {
            None => Ok(body),
            Some((point, distribution)) if *body.sort() == Sort::Number => Ok(body.expectation(&point, &distribution)),
            Some(_) => Err(self.misfit("a number to average over the distribution", &body, span)),
        }
    }

    fn built_in(&mut self, function: BuiltIn, name: &Name, arguments: &[Argument], span: Span) -> Elaborated<Term> {
        let wanted = match function {
            BuiltIn::Plain(_, wanted) => wanted,
            BuiltIn::Extreme(_) => arguments.len().max(2),
            BuiltIn::Round(_) | BuiltIn::RelativeEntropy | BuiltIn::Normal => 2,
            BuiltIn::Replace | BuiltIn::Splice => 3,
            BuiltIn::Length => arguments.len().clamp(1, 2),
            BuiltIn::LogBase(_) | BuiltIn::Sqrt | BuiltIn::Empirical | BuiltIn::Nearest | BuiltIn::Sorted => 1,
        };
        let arguments = match function {
            BuiltIn::Normal => self.arrange(name, arguments, Family::Normal.parameters())?,
            _ => self.positional(name, arguments, wanted, span)?,
        };
        let first = arguments[0];
        Ok(match function {
            BuiltIn::Plain(op, _) => {
                Term::op(op, arguments.iter().map(|argument| self.number(argument)).collect::<Result<_, _>>()?)
            }
            BuiltIn::Extreme(op) => arguments[1..].iter().try_fold(self.number(first)?, |extreme, next| {
                let next = self.number(next)?;
                self.checked(extreme.with(op, next), span)
            })?,
            BuiltIn::Round(op) => {
                let (value, scale) = (self.number(first)?, Term::from(10).pow(self.places(arguments[1])?));
                (value * &scale).apply(op) / scale
            }
            BuiltIn::Nearest => (self.number(first)? + Rational::HALF).apply(Op::Floor),
            BuiltIn::Sorted => {
                let error = self.error(Code::Sort, span, "`sorted` gives a list, and one number is needed here");
                return Err(error.help("take an entry, such as `sorted(t.score)[90]`"));
            }
            BuiltIn::LogBase(base) => self.number(first)?.log() / Term::from(base).log(),
            BuiltIn::Sqrt => self.number(first)?.pow(Rational::HALF),
            BuiltIn::RelativeEntropy => self.relative_entropy(first, arguments[1])?,
            BuiltIn::Length => match self.reference(first) {
                Ok(Reference::Term(sample)) if matches!(sample.sort(), Sort::Sample(_)) && arguments.len() == 1 => {
                    self.sample(first)?.apply(Op::Size)
                }
                _ => self.length(first, arguments.get(1).copied())?,
            },
            BuiltIn::Replace | BuiltIn::Splice => {
                let (op, over): (_, fn(Space) -> Sort) = match function {
                    BuiltIn::Replace => (Op::Replace, Sort::Point),
                    _ => (Op::Splice, Sort::Sample),
                };
                let (index, part) = (self.number(arguments[1])?, self.term(arguments[2])?);
                let sample = match part.sort().space() {
                    Some(space) => self.term_of(first, &Sort::Sample(space.clone()))?,
                    None => self.any_sample(first)?,
                };
                let sort = sample.sort().space().cloned().map_or(Sort::Invalid, over);
                Term::op(op, vec![sample, index, self.expect(part, &sort, arguments[2].span)?])
            }
            BuiltIn::Normal => self.number(first)?.with(Op::Normal, self.number(arguments[1])?),
            BuiltIn::Empirical => self.sample(first)?.apply(Op::Empirical),
        })
    }

    /// It keeps the origin of any data in it, on which what is rounded then depends.
    fn places(&mut self, expr: &Expr) -> Elaborated<Term> {
        let written = self.number(expr)?;
        let places = written.without_origins().as_number().and_then(Rational::to_i64);
        places.is_some_and(|places| (-MAX_PLACES..=MAX_PLACES).contains(&places)).then_some(written).ok_or_else(|| {
            let message = format!("the number of places must be a known integer of size at most {MAX_PLACES}");
            self.error(Code::Limit, expr.span, message)
        })
    }

    fn relative_entropy(&mut self, left: &Expr, right: &Expr) -> Elaborated<Term> {
        let (posterior, prior) = (self.term(left)?, self.term(right)?);
        if let Some(space) = posterior.sort().space().or(prior.sort().space()) {
            let sort = Sort::Distribution(space.clone());
            let posterior = self.expect(posterior, &sort, left.span)?;
            return Ok(posterior.with(Op::RelativeEntropy, self.expect(prior, &sort, right.span)?));
        }
        // Either this is an error, or a later use tells the space and this is read again.
        let stand_in = self.expect_over(posterior, Sort::Distribution, left.span);
        let stand_in = stand_in.map_err(|error| error.help("between two numbers, write `kl(q, p)`"))?;
        Ok(stand_in.with(Op::RelativeEntropy, &stand_in))
    }
}

/// Whether nothing gave the parameter a sort, so that it accepts anything.
pub fn is_unsorted(function: &Value, parameter: &Variable) -> bool {
    *parameter.sort() == Sort::Number && !function.body.mentions(parameter)
}
