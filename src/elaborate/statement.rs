//! Statements: relations, quantifiers and laws.

use super::call::MAX_PLACES;
use super::data::Reference;
use super::message::did_you_mean;
use super::range::compare;
use super::scope::Elaborator;
use super::{Content, Elaborated, Item, Unknown};
use crate::diagnostic::Code;
use crate::kernel::{Binder, Family, Head, Op, Sort, Term, Variable};
use crate::syntax::{Comparison, End, Expr, ExprKind, Name, Over, Range, Span, Statement, StatementKind};

/// What a goal needs to know of the leading quantifiers of its statement, and of the relation under them.
#[derive(Default)]
pub struct Prefix {
    pub variables: Vec<(Variable, Span)>,
    pub allows_unknown: bool,
    pub unknowns: Vec<Unknown>,
}

/// What a quantified variable runs over.
enum Scope {
    Every(Option<Term>),
    AlmostEvery(Term),
}

fn is_unknown(expr: &Expr) -> bool {
    matches!(expr.kind, ExprKind::Unknown { .. })
}

fn conjunction(parts: Vec<Term>) -> Term {
    let flat = parts.iter().flat_map(Term::outer_conjuncts);
    Term::join(Op::And, flat.cloned())
}

/// 1 where the statement holds, and 0 where it fails.
pub fn indicator_of(statement: &Term) -> Option<Term> {
    let each = |parts: &[Term]| parts.iter().map(indicator_of).collect::<Option<Vec<_>>>();
    Some(match statement.as_op()? {
        (Op::AtMost, [a, b]) => a.with(Op::IfAtMost, b),
        (Op::Less, [a, b]) => a.with(Op::IfLess, b),
        (Op::Equal, [a, b]) if a.under(Op::IfEqual).is_some() && *b == 0.into() => Term::from(1) - a,
        (Op::Equal, [a, b]) => a.with(Op::IfEqual, b),
        (Op::Integer, [a]) => a.with(Op::IfEqual, a.apply(Op::Floor)),
        (Op::And, parts) => Term::join(Op::Multiply, each(parts)?),
        (Op::Implies, [guard, body]) => indicator_of(guard)?.with(Op::IfAtMost, indicator_of(body)?),
        (Op::Or, cases) => match cases.first()?.under(Op::Less) {
            Some([b, a]) if *statement == a.differs(b) => Term::from(1) - a.with(Op::IfEqual, b),
            _ => each(cases)?.into_iter().reduce(|a, b| a.with(Op::Max, b))?,
        },
        _ => return None,
    })
}

impl Elaborator<'_> {
    /// A whole statement, with the sorts of its variables settled.
    pub fn statement(&mut self, statement: &Statement, allows_unknown: bool) -> Elaborated<(Term, Prefix)> {
        self.infer(statement.span, |this| {
            let mut prefix = Prefix { allows_unknown, ..Prefix::default() };
            Ok((this.leading(statement, &mut prefix)?, prefix))
        })
    }

    pub fn hypothesis(&mut self, statement: &Statement) -> Elaborated<Term> {
        self.is_in_hypothesis = true;
        let read = self.statement(statement, false);
        self.is_in_hypothesis = false;
        Ok(read?.0)
    }

    /// The product of the indicators of a condition's comparisons.
    pub fn indicator(&mut self, condition: &Statement) -> Elaborated<Term> {
        let statement = self.inner(condition)?;
        indicator_of(&statement)
            .ok_or_else(|| self.error(Code::Misuse, condition.span, "an indicator takes comparisons, joined by `and`"))
    }

    fn inner(&mut self, statement: &Statement) -> Elaborated<Term> {
        self.leading(statement, &mut Prefix::default())
    }

    fn leading(&mut self, statement: &Statement, prefix: &mut Prefix) -> Elaborated<Term> {
        let term = match &statement.kind {
            StatementKind::Chain(first, links) => self.chain(first, links, prefix),
            StatementKind::In(member, Range::Real { low: Some(low), high: Some(high) })
                if is_unknown(&low.value) || is_unknown(&high.value) =>
            {
                let sign = |end: &End| if end.is_closed { Comparison::AtMost } else { Comparison::Less };
                self.between((&low.value, sign(low)), member, (sign(high), &high.value), prefix)
            }
            StatementKind::In(member, range) => self.membership(member, range),
            StatementKind::Finite(terms) => {
                terms.iter().map(|term| Ok(self.number(term)?.defined())).collect::<Result<_, _>>().map(conjunction)
            }
            StatementKind::Infinite(term) => self.infinite(term),
            StatementKind::And(parts) => {
                parts.iter().map(|part| self.inner(part)).collect::<Result<_, _>>().map(conjunction)
            }
            StatementKind::Forall { variables, guard, body } => {
                self.scoped(|this| this.forall(variables, guard.as_deref(), body, prefix))
            }
        };
        self.checked(term?, statement.span)
    }

    fn forall(
        &mut self,
        variables: &[(Name, Option<Over>)],
        guard: Option<&Statement>,
        body: &Statement,
        prefix: &mut Prefix,
    ) -> Elaborated<Term> {
        let mut binders = Vec::new();
        for (name, over) in variables {
            let (variable, scope) = self.quantify(name, over.as_ref())?;
            prefix.variables.push((variable.clone(), name.span));
            binders.push((variable, scope));
        }
        let guard = guard.map(|guard| self.inner(guard)).transpose()?;
        let inside = guarded(guard, self.leading(body, prefix)?);
        binders.into_iter().rev().try_fold(inside, |inside, (variable, scope)| {
            let closed = match scope {
                Scope::Every(range) => guarded(range, inside).forall(&variable),
                Scope::AlmostEvery(distribution) => inside.almost(&variable, &distribution),
            };
            self.checked(closed, body.span)
        })
    }

    fn quantify(&mut self, name: &Name, over: Option<&Over>) -> Elaborated<(Variable, Scope)> {
        let Some(over) = over else { return Ok((self.bind_open(name)?, Scope::Every(None))) };
        if let Some(distribution) = self.drawn_from(over)? {
            return Ok((self.bind_draw(name, &distribution)?, Scope::AlmostEvery(distribution)));
        }
        let extent = self.extent(over)?;
        let variable = self.bind(name, extent.sort())?;
        let range = extent.holds_of(&Term::from(&variable));
        Ok((variable, Scope::Every(range)))
    }

    /// The distribution of `~ P`, or the empirical one of `in S`.
    pub fn drawn_from(&mut self, over: &Over) -> Elaborated<Option<Term>> {
        Ok(match over {
            Over::Drawn(distribution) => Some(self.distribution_of_draw(distribution)?),
            Over::In(Range::Of(set)) => match &set.kind {
                ExprKind::Name(name) => {
                    let sample = self.name(name).ok().filter(|term| matches!(term.sort(), Sort::Sample(_)));
                    sample.iter().try_for_each(|sample| self.check_finite(sample, set.span))?;
                    sample.map(|sample| sample.apply(Op::Empirical))
                }
                ExprKind::Run(..) => Some(self.sample(set)?.apply(Op::Empirical)),
                _ => None,
            },
            _ => None,
        })
    }

    fn membership(&mut self, member: &Expr, range: &Range) -> Elaborated<Term> {
        let (term, extent) = (self.term(member)?, self.range(range)?);
        let term = self.expect(term, &extent.sort(), member.span)?;
        Ok(extent.holds_of(&term).unwrap_or_else(|| term.defined()))
    }

    fn chain(&mut self, first: &Expr, links: &[(Comparison, Expr)], prefix: &mut Prefix) -> Elaborated<Term> {
        use Comparison::*;
        match (&first.kind, links) {
            (ExprKind::Binder { head, variable, over: Some(Over::Drawn(source)), body }, [(Equal, law)])
                if head.text == "law" =>
            {
                return self.scoped(|this| this.law(variable, source, body, law));
            }
            (_, [(sign @ (Less | AtMost | AtLeast | Greater), second)]) => {
                let (left, right) = (
                    self.side(first, prefix)?,
                    if is_unknown(first) { self.number(second) } else { self.side(second, prefix) }?,
                );
                return Ok(compare(&left, *sign, &right));
            }
            (_, [(below @ (Less | AtMost), middle), (above @ (Less | AtMost), last)])
                if is_unknown(first) || is_unknown(last) =>
            {
                return self.between((first, *below), middle, (*above, last), prefix);
            }
            _ => {}
        }
        let (mut relations, mut left) = (Vec::new(), (self.term(first)?, first));
        for (sign, written) in links {
            let right = (self.term(written)?, written);
            relations.push(self.relation(left, *sign, right.clone())?);
            left = right;
        }
        Ok(conjunction(relations))
    }

    fn between(
        &mut self,
        (low, below): (&Expr, Comparison),
        middle: &Expr,
        (above, high): (Comparison, &Expr),
        prefix: &mut Prefix,
    ) -> Elaborated<Term> {
        let (low, middle, high) = (self.side(low, prefix)?, self.number(middle)?, self.side(high, prefix)?);
        Ok(compare(&low, below, &middle).and(compare(&middle, above, &high)))
    }

    /// An end of an inequality, which may be a `?`.
    fn side(&mut self, expr: &Expr, prefix: &mut Prefix) -> Elaborated<Term> {
        match expr.kind {
            ExprKind::Unknown { places: Some(places) } if i64::from(places) > MAX_PLACES => {
                Err(self.error(Code::Limit, expr.span, format!("the number of places must be at most {MAX_PLACES}")))
            }
            ExprKind::Unknown { places } if prefix.allows_unknown => {
                let variable = Variable::new("?", Sort::Number);
                prefix.unknowns.push(Unknown { variable: variable.clone(), places });
                Ok(Term::from(&variable))
            }
            _ => self.number(expr),
        }
    }

    fn relation(&mut self, (a, left): (Term, &Expr), sign: Comparison, (b, right): (Term, &Expr)) -> Elaborated<Term> {
        if sign == Comparison::NotEqual && matches!(a.sort(), Sort::Point(_)) {
            let b = self.expect(b, a.sort(), right.span)?;
            return Ok(a.with(Op::IfEqual, b).equals(0));
        }
        let mut sort = Sort::Number;
        if sign == Comparison::Equal {
            self.check_equatable(&a, left.span)?;
            self.want(&a, b.sort());
            sort = a.sort().clone();
        }
        let (a, b) = (self.expect(a, &sort, left.span)?, self.expect(b, &sort, right.span)?);
        if sign != Comparison::About {
            return Ok(compare(&a, sign, &b));
        }
        let unsigned = if let ExprKind::Negate(operand) = &right.kind { operand } else { right };
        let is_rate = self.is_in_hypothesis && self.is_rate(&a);
        let half_unit = match (&unsigned.kind, self.reference(unsigned)?) {
            (ExprKind::Literal { exponent, .. }, _) => {
                self.half_unit(b.as_number().cloned().unwrap_or_default(), *exponent, is_rate, right.span)?
            }
            (_, Reference::Data(data)) => self.rounding_of(&data, is_rate, right.span)?,
            _ => {
                let message = "the right side of `~=` must be a number written in digits, here or in a data file";
                let error = self.error(Code::Misuse, right.span, message);
                return Err(error.note("its last digit tells how close the two sides are"));
            }
        };
        Ok(a.at_least(&b - &half_unit).and(a.at_most(b + half_unit)))
    }

    /// Whether it is made of a mean over a sample that may be a count over the sample's size.
    fn is_rate(&self, term: &Term) -> bool {
        let says_whole = |term: &Term| {
            let mut is_whole = false;
            term.visit(&mut |part| {
                is_whole |=
                    part.as_op().is_some_and(|(op, _)| matches!(op, Op::Or | Op::Integer) || op.indicated().is_some());
                !is_whole
            });
            is_whole
        };
        let is_assumed_whole = |item: &Item| {
            let Content::Hypothesis(_, statement) = &item.content else { return false };
            statement
                .conjuncts()
                .into_iter()
                .any(|part| matches!(part.head(), Head::Binder(_, Sort::Point(_), _)) && says_whole(part))
        };
        match term.as_binder() {
            Some((_, [over])) if over.under(Op::Empirical).is_some() => {
                says_whole(term) || self.block.items.iter().any(is_assumed_whole)
            }
            Some(_) => false,
            None => term.arguments().iter().any(|part| self.is_rate(part)),
        }
    }

    fn infinite(&mut self, expr: &Expr) -> Elaborated<Term> {
        let term = self.number(expr)?;
        let undefined = term.defined().negation();
        if let (Some((Binder::Expectation, [distribution])), Some((draw, body))) = (term.as_binder(), term.open_fresh())
        {
            return Ok(undefined.and(body.at_least(0).almost(&draw, distribution)));
        }
        match term.under(Op::RelativeEntropy) {
            Some([posterior, prior]) => Ok(Term::op(Op::And, vec![undefined, posterior.defined(), prior.defined()])),
            _ => Err(self.error(Code::Misuse, expr.span, "only an expectation or a `KL` can be infinite")),
        }
    }

    fn law(&mut self, name: &Name, source: &Expr, body: &Expr, law: &Expr) -> Elaborated<Term> {
        let names = Family::ALL.map(Family::name);
        let listed = || format!("the laws are {}", names.join(", "));
        let ExprKind::Call(written, arguments) = &law.kind else {
            return Err(self.error(Code::Misuse, law.span, "expected a law with its parameters").help(listed()));
        };
        let Some(family) = Family::ALL.into_iter().find(|family| family.name() == written.text) else {
            let error = self.error(Code::Name, written.span, format!("there is no law `{}`", written.text));
            return Err(error.help(did_you_mean(&written.text, names).unwrap_or_else(listed)));
        };
        let distribution = self.distribution(source)?;
        let mut outer = vec![distribution.clone()];
        for parameter in self.arrange(written, arguments, family.parameters())? {
            outer.push(self.number(parameter)?);
        }
        let draw = self.bind_draw(name, &distribution)?;
        Ok(Term::bind(Binder::Law(family), &draw, outer, &self.number(body)?))
    }
}

pub fn guarded(guard: Option<Term>, body: Term) -> Term {
    match guard {
        Some(guard) => guard.implies(body),
        None => body,
    }
}
