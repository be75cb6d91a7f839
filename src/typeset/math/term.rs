//! The layout of terms.

use super::level::{Level, Set};
use super::{
    COLON, COMMA, CURLY, Class, EQUALS, Fence, Math, NEGATIVE, ROUND, SQUARE, Setter, Sign, Symbol, THIN_SPACE, fence,
    infix, name, number, plain,
};
use crate::syntax::{Argument, BinaryOp, Comparison, Expr, ExprKind, Name, Over, Range};

const BARS: Fence = fence(["|", "|"], [r"\lvert", r"\rvert"]);
const FLOOR: Fence = fence(["⌊", "⌋"], [r"\lfloor", r"\rfloor"]);
const CEILING: Fence = fence(["⌈", "⌉"], [r"\lceil", r"\rceil"]);
const EVALUATED: Fence = fence(["", "|"], [".", r"\rvert"]);

impl Setter<'_> {
    pub(super) fn term(&self, term: &Expr) -> Set {
        match &term.kind {
            ExprKind::Literal { digits, exponent } => {
                number::literal(digits, *exponent, self.slice(term.span).trim_end_matches([')', ' ']).ends_with('%'))
            }
            ExprKind::Name(name) if name.text == "real" && !self.notation.is_declared("real") => {
                Level::Atom.of(plain("ℝ", r"\mathbb{R}"))
            }
            ExprKind::Name(name) => Level::Atom.of(self.notation.name(&name.text)),
            ExprKind::Negate(inner) => Level::Signed.of(Math::row([NEGATIVE, self.term(inner).at(Level::Product)])),
            ExprKind::Binary(operation, left, right) => self.binary(*operation, left, right),
            ExprKind::Call(name, arguments) => self.call(&name.text, arguments),
            ExprKind::Binder { head, variable, over, body } => self.binder(&head.text, variable, over.as_ref(), body),
            ExprKind::Indicator(condition) => {
                self.notation.note(Symbol::Indicator);
                Level::Atom.of(Math::row([plain("𝟏", r"\mathbf{1}"), self.statement(condition).within(CURLY)]))
            }
            ExprKind::Part(whole, index) => {
                Level::Atom.of(Math::row([self.term(whole).at(Level::Atom), self.term(index).math.within(SQUARE)]))
            }
            ExprKind::Integers(first, last) => {
                Level::Sum.of(Math::row([self.term(first).math, plain("..", ".."), self.term(last).math]))
            }
            ExprKind::Cell(whole, indices) => {
                let indices = Math::separated(indices.iter().map(|index| self.term(index).math), &COMMA);
                Level::Atom.of(Math::row([self.term(whole).at(Level::Atom), indices.within(SQUARE)]))
            }
            ExprKind::Run(whole, first, last) => {
                let ends = Math::row([self.term(first).math, plain("..", ".."), self.term(last).math]);
                Level::Atom.of(Math::row([self.term(whole).at(Level::Atom), ends.within(SQUARE)]))
            }
            ExprKind::Field(whole, field) => {
                let field = match name::spelt(&field.text) {
                    Math::Text(_) => Math::Text(format!("\"{}\"", field.text)).within(SQUARE),
                    word => Math::row([plain(".", "."), word]),
                };
                Level::Atom.of(Math::row([self.term(whole).at(Level::Atom), field]))
            }
            ExprKind::Masses(masses) => {
                let entry =
                    |(point, mass): &(Expr, Expr)| Math::row([self.term(point).math, COLON, self.term(mass).math]);
                Level::Atom.of(Math::separated(masses.iter().map(entry), &COMMA).within(CURLY))
            }
            ExprKind::Set(members) => {
                Level::Atom
                    .of(Math::separated(members.iter().map(|member| self.term(member).math), &COMMA).within(CURLY))
            }
            // It stands alone on its side, so it never needs brackets.
            ExprKind::Unknown { .. } => Level::Atom.of(match self.unknown {
                Some(answer) => {
                    let is_second =
                        self.text.get(self.start..term.span.start).is_some_and(|before| before.contains('?'));
                    let value = if is_second { answer.ends().1 } else { answer.ends().0 }.formula();
                    self.notation.printed(&value).layout.unwrap_or_else(|| Math::Text(value.to_string()))
                }
                None => plain("?", "{?}"),
            }),
        }
    }

    fn binary(&self, operation: BinaryOp, left: &Expr, right: &Expr) -> Set {
        let sum = |sign| Level::Sum.of(Math::row([self.term(left).math, sign, self.term(right).at(Level::Operator)]));
        match operation {
            BinaryOp::Add => sum(infix("+", "+")),
            BinaryOp::Subtract => sum(infix("−", "-")),
            BinaryOp::Multiply => self.product(left, right),
            BinaryOp::Divide => {
                Level::Power.of(Math::Fraction(Box::new([self.term(left).math, self.term(right).math])))
            }
            BinaryOp::Power => self.power(left, right),
        }
    }

    fn product(&self, left: &Expr, right: &Expr) -> Set {
        let left = self.term(left);
        let level = if left.level == Level::Signed { Level::Signed } else { Level::Product };
        let left = if left.level == Level::Signed { left.math } else { left.at(Level::Product) };
        let right = self.term(right).at(Level::Power);
        let sign = if can_abut(&left, &right) { THIN_SPACE } else { infix("⋅", r"\cdot") };
        level.of(Math::row([left, sign, right]))
    }

    fn power(&self, base: &Expr, exponent: &Expr) -> Set {
        let is_endless = matches!(&exponent.kind, ExprKind::Name(name) if name.text == "inf");
        let exponent = if is_endless { plain("∞", r"\infty") } else { self.term(exponent).math };
        Level::Power.of(self.term(base).at(Level::Atom).raised(exponent))
    }

    fn call(&self, name: &str, arguments: &[Argument]) -> Set {
        let is_positional = arguments.iter().all(|argument| argument.name.is_none());
        if is_positional && !self.notation.is_declared(name) {
            let values: Vec<&Expr> = arguments.iter().map(|argument| &argument.value).collect();
            if let Some(set) = self.built_in(name, &values) {
                return set;
            }
        }
        let argument = |argument: &Argument| match &argument.name {
            Some(name) => self.definition(name, &argument.parameters, &argument.value),
            None => self.term(&argument.value).math,
        };
        Level::Atom.of(Self::applied(self.notation.name(name), arguments.iter().map(argument)))
    }

    fn built_in(&self, name: &str, arguments: &[&Expr]) -> Option<Set> {
        let math = |term: &Expr| self.term(term).math;
        // Under an exponent these take brackets, since `log(x)^2` is read in two ways.
        let function =
            |head: Math| Level::Power.of(Self::applied(head, arguments.iter().map(|argument| math(argument))));
        let explained = |symbol, set| {
            self.notation.note(symbol);
            set
        };
        let divergence = |a, b| {
            let pair = Math::row([math(a), THIN_SPACE, plain("‖", r"\Vert"), THIN_SPACE, math(b)]);
            Level::Power.of(Math::row([Math::word(name), pair.within(ROUND)]))
        };
        Some(match (name, arguments) {
            ("sqrt", [x]) => Level::Power.of(Math::Root(Box::new(math(x)))),
            ("abs", [x]) => Level::Atom.of(math(x).within(BARS)),
            ("floor", [x]) => Level::Atom.of(math(x).within(FLOOR)),
            ("ceil", [x]) => Level::Atom.of(math(x).within(CEILING)),
            ("factorial", [x]) => Level::Power.of(Math::row([self.term(x).at(Level::Atom), plain("!", "!")])),
            ("binomial", [n, k]) => Level::Atom.of(Math::Binomial(Box::new([math(n), math(k)]))),
            ("KL", [q, p]) => divergence(q, p),
            ("kl", [q, p]) => explained(Symbol::BinaryEntropy, divergence(q, p)),
            ("kl_upper" | "kl_lower", _) => {
                self.notation.note(Symbol::BinaryEntropy);
                explained(Symbol::EntropyInverse, function(Math::word(name)))
            }
            ("binom_upper" | "binom_lower", _) => explained(Symbol::BinomialLimit, function(Math::word(name))),
            ("up" | "down", _) => explained(Symbol::Rounding, function(Math::word(name))),
            ("log", _) => explained(Symbol::Logarithm, function(Math::word(name))),
            ("log2" | "log10", _) => function(Math::word("log").indexed(Math::Number(name["log".len()..].to_owned()))),
            ("exp" | "ln" | "sinh" | "cosh" | "tanh", _) => function(Math::word(name)),
            _ => return None,
        })
    }

    fn binder(&self, head: &str, variable: &Name, over: Option<&Over>, body: &Expr) -> Set {
        let variable = self.notation.name(&variable.text);
        let body = match &body.kind {
            ExprKind::Indicator(condition) if head == "Pr" => Level::Sum.of(self.statement(condition)),
            _ => self.term(body),
        };
        let operator = match (head, over) {
            ("sum", _) => return self.big(Sign::new("∑", r"\sum", Class::Prefix), variable, over, body),
            ("product", _) => return self.big(Sign::new("⨂", r"\bigotimes", Class::Prefix), variable, over, body),
            ("deriv", Some(Over::Compared(Comparison::Equal, _))) => {
                let d = || Math::word("d");
                let operator = Math::Fraction(Box::new([d(), Math::row([d(), variable.clone()])]));
                let derivative = Math::row([operator, THIN_SPACE, body.at(Level::Atom)]).within(EVALUATED);
                return Level::Operator.of(derivative.indexed(self.binding(variable, over)));
            }
            ("E", _) => plain("𝔼", r"\mathbb{E}"),
            ("Pr" | "max" | "min" | "sup" | "inf", _) => Math::word(head),
            ("gibbs" | "reweight", _) => {
                self.notation.note(if head == "gibbs" { Symbol::Gibbs } else { Symbol::Reweighting });
                Math::word(head)
            }
            ("mean", _) => {
                self.notation.note(Symbol::Mean);
                Math::word(head)
            }
            _ => name::spelt(head),
        };
        Level::Power.of(Math::row([operator.indexed(self.binding(variable, over)), body.math.within(SQUARE)]))
    }

    fn big(&self, sign: Sign, variable: Math, over: Option<&Over>, body: Set) -> Set {
        let (below, above) = match over {
            Some(Over::In(Range::Integers { low, high })) => {
                let last = high.as_ref().map_or(plain("∞", r"\infty"), |high| self.term(high).math);
                (Math::row([variable, EQUALS, self.term(low).math]), Some(Box::new(last)))
            }
            _ => (self.binding(variable, over), None),
        };
        Level::Operator.of(Math::row([Math::Limits(sign, Box::new(below), above), body.at(Level::Power)]))
    }

    /// `f(x, y) = body`
    pub(super) fn definition(&self, name: &Name, parameters: &[Name], body: &Expr) -> Math {
        let mut head = self.notation.name(&name.text);
        if !parameters.is_empty() {
            head = Self::applied(head, parameters.iter().map(|parameter| self.notation.name(&parameter.text)));
        }
        Math::row([head, EQUALS, self.term(body).math])
    }

    pub(super) fn applied(function: Math, arguments: impl Iterator<Item = Math>) -> Math {
        Math::row([function, Math::separated(arguments, &COMMA).within(ROUND)])
    }
}

/// Whether a product needs no dot. It does wherever it could be read as one number, a mixed fraction, a call, or
/// one name; and between capitals, which are often distributions or spaces.
fn can_abut(left: &Math, right: &Math) -> bool {
    fn base(math: &Math) -> &Math {
        match math {
            Math::Power(pair) | Math::Subscript(pair) => base(&pair[0]),
            Math::Accent(_, inner) => inner,
            _ => math,
        }
    }
    let last = if let Math::Row(parts) = left { parts.last() } else { Some(left) };
    let first = if let Math::Row(parts) = right { parts.first() } else { Some(right) };
    match (last.map(base), first.map(base)) {
        (Some(Math::Number(_)), Some(Math::Letter(_) | Math::Word(_) | Math::Root(_))) => true,
        (Some(Math::Number(_)), Some(Math::Fenced(open, ..))) => *open == ROUND[0] && last == last.map(base),
        (Some(Math::Letter(a)), Some(Math::Letter(b))) => !(a.is_uppercase() && b.is_uppercase()),
        _ => false,
    }
}
