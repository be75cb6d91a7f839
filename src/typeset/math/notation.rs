//! The choices that hold for a whole report, and the ways into the layout tree.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap, HashSet};

use unicode_normalization::UnicodeNormalization;

use super::{COMMA, DOTS, DRAWN, EQUALS, IN, Math, NEGATIVE, SQUARE, THIN_SPACE, TypesetFormula, name, plain, printed};
use crate::print::{Answer, Formula, Numeral, Relation};
use crate::syntax::{self, Argument, Declared, Expr, Name, Over, Range, Span, Statement};

const ROUGHLY: Math = plain("≈", r"{\approx}");

/// What a reader who does not know the language needs to be told, if it is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Symbol {
    About,
    Rounding,
    Logarithm,
    Mean,
    Indicator,
    Gibbs,
    Reweighting,
    BinaryEntropy,
    EntropyInverse,
    BinomialLimit,
}

#[derive(Default)]
pub struct Notation {
    /// The names that the file declares. A built-in function among them has lost its meaning, and so its sign.
    declared: HashSet<String>,
    /// The names that would look like another if they were styled, such as `pi` beside a prior `π`.
    confusable: HashSet<String>,
    used: RefCell<BTreeSet<Symbol>>,
}

/// Sets the trees that were parsed from one text.
#[derive(Clone, Copy)]
pub struct Setter<'a> {
    pub(super) notation: &'a Notation,
    pub(super) text: &'a str,
    /// What a `?` came to, or one at each end.
    pub(super) unknown: Option<&'a Answer>,
    /// Where the statement that has it starts.
    pub(super) start: usize,
}

impl Notation {
    /// `texts` are all that will be set, and may hold other words too.
    pub fn new(declared: HashSet<String>, texts: &[&str]) -> Notation {
        let text: String =
            texts.iter().map(|text| without_comments(text)).collect::<Vec<_>>().join(" ").nfc().collect();
        let is_separator = |letter: char| {
            letter.is_ascii() && !letter.is_alphanumeric() && !"_'".contains(letter)
                || letter.is_whitespace()
                || "≤≥≠−·×⋅∞".contains(letter)
        };
        let names: HashSet<&str> = text.split(is_separator).chain(declared.iter().map(String::as_str)).collect();
        let mut by_look: HashMap<Math, Vec<&str>> = HashMap::new();
        for (look, word) in names.into_iter().filter_map(|word| Some((name::styled(word)?, word))) {
            by_look.entry(look).or_default().push(word);
        }
        let confusable = by_look.into_values().filter(|names| names.len() > 1).flatten().map(str::to_owned).collect();
        Notation { declared, confusable, used: RefCell::default() }
    }

    pub fn of<'a>(&'a self, text: &'a str) -> Setter<'a> {
        Setter { notation: self, text, unknown: None, start: 0 }
    }

    pub fn used(&self) -> Vec<Symbol> {
        self.used.borrow().iter().copied().collect()
    }

    /// A term or a statement, as the checker prints it.
    pub fn printed(&self, formula: &Formula) -> TypesetFormula {
        TypesetFormula::new(formula.to_string(), self.layout(formula))
    }

    /// A term or a statement that a person wrote in the language.
    pub fn written(&self, text: &str) -> TypesetFormula {
        self.printed(&Formula::Written(text.to_owned()))
    }

    /// A number that is not certified, after the sign that says so.
    pub fn estimate(&self, number: &Formula) -> TypesetFormula {
        let layout = self.layout(number).map(|math| Math::row([ROUGHLY, THIN_SPACE, math]));
        TypesetFormula::new(format!("about {number}"), layout)
    }

    fn layout(&self, formula: &Formula) -> Option<Math> {
        let setter = self.of("");
        match formula {
            Formula::Written(text) => match syntax::parse_statement(text) {
                Ok(statement) => Some(self.of(text).statement(&statement)),
                Err(_) => Some(self.of(text).term(&syntax::parse_term(text).ok()?).math),
            },
            // A side may be a number that goes on, or a user's text.
            Formula::Chain(first, links) => {
                let sign = |relation: Relation| printed::comparison(relation).map_or(DRAWN, |it| setter.comparison(it));
                let mut row = vec![self.layout(first)?];
                for (relation, side) in links {
                    row.extend([sign(*relation), self.layout(side)?]);
                }
                Some(Math::row(row))
            }
            Formula::Number(decimal) if decimal.goes_on => {
                // After a power of ten, the dots would seem to belong to the exponent.
                let digits = setter.term(&printed::literal(decimal)).math;
                matches!(digits, Math::Number(_)).then(|| Math::row([digits, DOTS]))
            }
            Formula::Negated(size) if matches!(&**size, Formula::Number(decimal) if decimal.goes_on) => {
                Some(Math::row([NEGATIVE, self.layout(size)?]))
            }
            _ => match printed::statement(formula) {
                Some(statement) => Some(setter.statement(&statement)),
                None => Some(setter.term(&printed::term(formula)?).math),
            },
        }
    }

    pub(super) fn name(&self, name: &str) -> Math {
        name::styled(name).filter(|_| !self.confusable.contains(name)).unwrap_or_else(|| name::spelt(name))
    }

    pub(super) fn is_declared(&self, name: &str) -> bool {
        self.declared.contains(name)
    }

    pub(super) fn note(&self, symbol: Symbol) {
        self.used.borrow_mut().insert(symbol);
    }
}

impl<'a> Setter<'a> {
    pub fn with_unknown(self, unknown: Option<&'a Answer>) -> Setter<'a> {
        Setter { unknown, ..self }
    }

    pub fn of_term(&self, term: &Expr) -> TypesetFormula {
        TypesetFormula::new(self.source(term.span), Some(self.term(term).math))
    }

    pub fn of_statement(&self, statement: &Statement) -> TypesetFormula {
        let mut source = self.source(statement.span);
        source.extend(self.unknown.map(|value| format!(", with ? = {value}")));
        TypesetFormula::new(source, Some(Setter { start: statement.span.start, ..*self }.statement(statement)))
    }

    /// A term with its exact value, or with an enclosure.
    pub fn of_shown(&self, term: &Expr, answer: &Answer) -> TypesetFormula {
        let number = |numeral: &Numeral| self.notation.layout(&numeral.formula());
        let (sign, right) = match answer {
            Answer::Number(value) => (EQUALS, number(value)),
            Answer::Between(lower, upper) => {
                let ends = number(lower).zip(number(upper));
                (IN, ends.map(|ends| Math::separated(<[Math; 2]>::from(ends), &COMMA).within(SQUARE)))
            }
        };
        let layout = right.map(|right| Math::row([self.term(term).math, sign, right]));
        TypesetFormula::new(format!("{} {} {answer}", self.source(term.span), answer.relation()), layout)
    }

    pub fn of_definition(&self, name: &Name, parameters: &[Name], body: &Expr) -> TypesetFormula {
        TypesetFormula::new(self.source(name.span.through(body.span)), Some(self.definition(name, parameters, body)))
    }

    pub fn of_argument(&self, argument: &Argument) -> TypesetFormula {
        match &argument.name {
            Some(name) => self.of_definition(name, &argument.parameters, &argument.value),
            None => self.of_term(&argument.value),
        }
    }

    /// `z ~ P`. The tree has no span for it, so its source is the text around it.
    pub fn of_binding(&self, name: &Name, over: &Over, around: Span) -> TypesetFormula {
        TypesetFormula::new(self.source(around), Some(self.binding(self.notation.name(&name.text), Some(over))))
    }

    pub fn of_declared(&self, declared: &Declared) -> TypesetFormula {
        let mut head = self.notation.name(&declared.name.text);
        if !declared.domain.is_empty() {
            let parameter = |(index, range): &(Option<Name>, Range)| match index {
                Some(index) => self.binding(self.notation.name(&index.text), Some(&Over::In(range.clone()))),
                None => self.range(range),
            };
            head = Self::applied(head, declared.domain.iter().map(parameter));
        }
        let mut parts = vec![self.binding(head, declared.over.as_ref())];
        for (position, sample) in declared.from.iter().enumerate() {
            parts.extend([Math::Phrase(if position == 0 { " from " } else { " and " }), self.term(sample).math]);
        }
        TypesetFormula::new(self.source(declared.span), Some(Math::row(parts)))
    }

    pub fn of_sample(&self, name: &Name, law: &Expr) -> TypesetFormula {
        let draws = self.term(law).math;
        let source = format!("{} ~ {}", name.text, self.source(law.span));
        TypesetFormula::new(source, Some(Math::row([self.notation.name(&name.text), DRAWN, draws])))
    }

    pub(super) fn slice(&self, span: Span) -> &str {
        self.text.get(span.start..span.end).unwrap_or_default()
    }

    fn source(&self, span: Span) -> String {
        without_comments(self.slice(span))
    }
}

/// On one line. A `#` between quotes, as in a column's name, starts no comment.
fn without_comments(text: &str) -> String {
    let code = |line: &'_ str| {
        let mut is_quoted = false;
        let end = line.find(|letter| {
            is_quoted ^= letter == '"';
            letter == '#' && !is_quoted
        });
        line[..end.unwrap_or(line.len())].trim().to_owned()
    };
    text.split(['\n', '\r']).map(code).filter(|line| !line.is_empty()).collect::<Vec<_>>().join(" ")
}
