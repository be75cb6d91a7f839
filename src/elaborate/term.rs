//! Terms: literals, names, arithmetic and tables of masses.

use super::cell::tolerance;
use super::scope::{Elaborator, Meaning};
use super::{Elaborated, built_in};
use crate::data::Number;
use crate::data::counted;
use crate::diagnostic::{Code, Diagnostic};
use crate::kernel::{Head, MAX_DEPTH, MAX_SIZE, Op, Sort, Term, Value};
use crate::number::Rational;
use crate::syntax::{BinaryOp, Expr, ExprKind, Name, Span};

/// A point of the reals, or of a space of integers, is a number until a point is asked for.
pub fn as_number(term: Term) -> Term {
    if matches!(term.sort(), Sort::Point(space) if space.is_numeric()) { term.apply(Op::Real) } else { term }
}

/// The point that a number is.
pub fn as_point(number: &Term, wanted: &Sort) -> Option<Term> {
    match (number.under(Op::Real), wanted) {
        (Some([point]), _) if point.sort() == wanted => Some(point.clone()),
        (_, Sort::Point(space)) if *number.sort() == Sort::Number => Some(number.as_member(space.as_integers()?)),
        _ => None,
    }
}

impl Elaborator<'_> {
    pub fn term(&mut self, expr: &Expr) -> Elaborated<Term> {
        let term = match &expr.kind {
            ExprKind::Literal { digits, exponent } => self.literal(digits, *exponent, expr.span),
            ExprKind::Name(name) => self.name(name),
            ExprKind::Negate(operand) => self.number(operand).map(|operand| -&operand),
            ExprKind::Binary(operator, left, right) => self.binary(*operator, left, right),
            ExprKind::Call(name, arguments) => self.call(name, arguments, expr.span),
            ExprKind::Binder { head, variable, over, body } => {
                self.binder(head, variable, over.as_ref(), body, expr.span)
            }
            ExprKind::Part(..) | ExprKind::Cell(..) | ExprKind::Field(..) => {
                self.reference(expr).and_then(|reference| self.term_from(reference, expr.span))
            }
            ExprKind::Run(whole, first, last) => self.run(whole, first, last),
            ExprKind::Indicator(condition) => self.indicator(condition),
            ExprKind::Masses(entries) => self.masses(entries, expr.span),
            ExprKind::Set(_) | ExprKind::Integers(..) | ExprKind::Unknown { .. } => Err(self.misplaced(expr)),
        };
        let term = term.map(as_number);
        self.checked(term?, expr.span)
    }

    pub fn term_of(&mut self, expr: &Expr, sort: &Sort) -> Elaborated<Term> {
        let term = self.term(expr)?;
        self.expect(term, sort, expr.span)
    }

    pub fn number(&mut self, expr: &Expr) -> Elaborated<Term> {
        self.term_of(expr, &Sort::Number)
    }

    pub fn distribution(&mut self, expr: &Expr) -> Elaborated<Term> {
        let term = self.term(expr)?;
        self.expect_over(term, Sort::Distribution, expr.span)
    }

    /// Every term passes through here as it is built, so that none that is invalid gets out or grows further.
    pub fn checked(&self, term: Term, span: Span) -> Elaborated<Term> {
        if term.is_oversized() {
            let error = self.error(Code::Limit, span, "this is too large once its abbreviations are unfolded");
            return Err(error.note(format!("the limits are {MAX_SIZE} symbols and {MAX_DEPTH} levels of nesting")));
        }
        if *term.sort() == Sort::Invalid {
            return Err(self.error(Code::Sort, span, "the parts of this do not fit together"));
        }
        Ok(term)
    }

    fn literal(&self, digits: &str, exponent: i64, span: Span) -> Elaborated<Term> {
        self.exactly(Rational::from_decimal(digits, exponent), span).map(Term::from)
    }

    /// The tolerance of `~=`, for a number in the proof.
    pub fn half_unit(&self, value: Rational, last_digit: i64, is_rate: bool, span: Span) -> Elaborated<Term> {
        self.exactly(tolerance(&Number { value, last_digit: Some(last_digit) }, is_rate), span).map(Term::from)
    }

    pub fn exactly(&self, value: Option<Rational>, span: Span) -> Elaborated<Rational> {
        let too_long = || self.error(Code::Limit, span, "this number has too many digits to hold exactly");
        value.ok_or_else(too_long)
    }

    /// What a name stands for, which may be a function.
    pub fn value(&self, name: &Name) -> Elaborated<Value> {
        let text = name.text.as_str();
        match (self.find(name)?, text) {
            (Some(Meaning::Value(value)), _) => Ok(value),
            (Some(Meaning::Data(data)), _) => self.datum(&data, name.span).map(Value::from),
            (Some(Meaning::Space(_)), _) => {
                Err(self.error(Code::Sort, name.span, format!("`{text}` is a space, and a value is needed here")))
            }
            (None, "e") => Ok(Term::from(1).exp().into()),
            (None, "pi") => Ok(Term::op(Op::Pi, Vec::new()).into()),
            (None, "inf") => Err(self
                .error(Code::Misuse, name.span, "infinity can only be an end of a range")
                .help("write `finite(a)` or `infinite(a)`")),
            (None, _) if built_in::is_built_in(text) => {
                Err(self.error(Code::Sort, name.span, format!("`{text}` is a function, and needs its arguments")))
            }
            (None, _) => Err(self.undeclared(name)),
        }
    }

    pub fn name(&self, name: &Name) -> Elaborated<Term> {
        let Value { parameters, body } = self.value(name)?;
        if parameters.is_empty() {
            return Ok(body);
        }
        let needs = counted(parameters.len(), "argument");
        Err(self.error(Code::Sort, name.span, format!("`{}` is a function, and needs {needs}", name.text)))
    }

    fn binary(&mut self, operator: BinaryOp, left: &Expr, right: &Expr) -> Elaborated<Term> {
        let op = match operator {
            BinaryOp::Add => Op::Add,
            BinaryOp::Subtract => Op::Subtract,
            BinaryOp::Multiply => Op::Multiply,
            BinaryOp::Divide => Op::Divide,
            BinaryOp::Power => Op::Power,
        };
        let (a, b) = (self.term(left)?, self.term(right)?);
        if op == Op::Multiply && self.are_factors(&a, &b) {
            return self.product((a, left.span), (b, right.span));
        }
        if op == Op::Power && matches!(a.sort(), Sort::Distribution(_)) {
            let error = self.error(Code::Misuse, left.span.through(right.span), "only a sample is drawn from a power");
            return Err(error
                .help("write `Q * Q` or `product[i in 1..3](Q)` for independent draws, or declare `sample S ~ Q^n`"));
        }
        Ok(self.expect(a, &Sort::Number, left.span)?.with(op, self.expect(b, &Sort::Number, right.span)?))
    }

    fn masses(&mut self, entries: &[(Expr, Expr)], span: Span) -> Elaborated<Term> {
        let (mut listed, mut masses) = (None, Vec::new());
        for (point, mass) in entries {
            let term = match &listed {
                Some(space) => self.term_of(point, &Sort::Point(Clone::clone(space)))?,
                None => self.term(point)?,
            };
            let Head::Point(space, position) = term.head() else {
                let error = self.error(Code::Sort, point.span, "a mass belongs to a named point of a listed space");
                return Err(error.help("list the points: `space H = {h1, h2}`, or `in learning(H = {h1, h2})`"));
            };
            masses.resize(space.points().len(), None);
            if masses[*position].replace(self.number(mass)?).is_some() {
                return Err(self.error(Code::Name, point.span, "this point already has a mass"));
            }
            listed = Some(space.clone());
        }
        let space = listed.ok_or_else(|| self.error(Code::Sort, span, "a distribution needs at least one point"))?;
        Ok(Term::new(Head::Masses(space), masses.into_iter().map(|mass| mass.unwrap_or_else(|| 0.into())).collect()))
    }

    fn misplaced(&self, expr: &Expr) -> Diagnostic {
        let (message, help) = match expr.kind {
            ExprKind::Set(_) => {
                ("a set stands only after `in`", "for a distribution, give masses: `{h1: 1/2, h2: 1/2}`")
            }
            ExprKind::Integers(..) => {
                ("a range stands only after `in`, or for a space", "for one number, write it alone")
            }
            _ => (
                "`?` cannot stand here",
                "in a certificate, write `R(Q) <= ?` or `? <= R(Q) <= ?`, or give it to a theorem: `lambda = ?`",
            ),
        };
        self.error(Code::Misuse, expr.span, message).help(help)
    }
}
