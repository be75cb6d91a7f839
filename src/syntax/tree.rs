//! A file as it was written, with the place of each part.

/// A range of bytes in the source text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    pub start: usize,
    pub end: usize,
}

/// A name, in NFC.
#[derive(Clone, Debug)]
pub struct Name {
    pub text: String,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct SyntaxError {
    pub span: Span,
    pub message: String,
    pub help: Option<String>,
    /// The text may be well formed, but it is past a stated limit.
    pub is_limit: bool,
}

#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum ExprKind {
    /// `digits * 10^exponent`, with every written digit kept: `2.70%` is `270` and `-4`.
    Literal {
        digits: String,
        exponent: i64,
    },
    Name(Name),
    Negate(Box<Expr>),
    Binary(BinaryOp, Box<Expr>, Box<Expr>),
    Call(Name, Vec<Argument>),
    /// `E[z ~ P](t)`, `E[S](t)`, `Var[..]`, `mean[z in S]`, `sum[k in 1..n]`, `deriv[x = a]`, `law[z ~ P]`.
    Binder {
        head: Name,
        variable: Name,
        over: Option<Over>,
        body: Box<Expr>,
    },
    /// `indicator(s)`. `Pr[z ~ P](s)` is a binder with this for its body.
    Indicator(Box<Statement>),
    /// `x[1]` or `w.mu[i]`
    Part(Box<Expr>, Box<Expr>),
    /// `L[i, j]`
    Cell(Box<Expr>, Vec<Expr>),
    /// `S[a..b]`
    Run(Box<Expr>, Box<Expr>, Box<Expr>),
    /// `run.kl` or `row["test error"]`
    Field(Box<Expr>, Name),
    /// `{h1: 1/2, h2: 1/2}`
    Masses(Vec<(Expr, Expr)>),
    /// `1..m`, as a space
    Integers(Box<Expr>, Box<Expr>),
    /// `{h1, h2}`
    Set(Vec<Expr>),
    /// `?` or `?(5)`
    Unknown {
        places: Option<u32>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BinaryOp {
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
}

/// `0.8`, `lambda = 0.8` or `X(z) = loss(h, z)`.
#[derive(Clone, Debug)]
pub struct Argument {
    pub name: Option<Name>,
    pub parameters: Vec<Name>,
    pub value: Expr,
}

/// What a variable runs over, or what a declared name lies in.
#[derive(Clone, Debug)]
pub enum Over {
    /// `~ P`
    Drawn(Box<Expr>),
    /// `in ...`
    In(Range),
    /// `> 0`, `>= 0`, `< 3`, `<= 1`, `!= 0` or `= a`
    Compared(Comparison, Box<Expr>),
    /// `on H`, in a declaration
    On(Box<Expr>),
}

#[derive(Clone, Debug)]
pub enum Range {
    /// `[a, b)`. An end of `inf` or `-inf` is `None`.
    Real { low: Option<End>, high: Option<End> },
    /// `a..b` or `a..`
    Integers { low: Box<Expr>, high: Option<Box<Expr>> },
    /// A space, a sample or a set such as `{0, 1}`.
    Of(Box<Expr>),
}

#[derive(Clone, Debug)]
pub struct End {
    pub value: Box<Expr>,
    pub is_closed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    Less,
    AtMost,
    Equal,
    NotEqual,
    AtLeast,
    Greater,
    /// `~=`
    About,
}

#[derive(Clone, Debug)]
pub struct Statement {
    pub kind: StatementKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum StatementKind {
    /// `a <= b < c`
    Chain(Expr, Vec<(Comparison, Expr)>),
    In(Expr, Range),
    Finite(Vec<Expr>),
    Infinite(Expr),
    And(Vec<Statement>),
    Forall {
        variables: Vec<(Name, Option<Over>)>,
        guard: Option<Box<Statement>>,
        body: Box<Statement>,
    },
}

/// One item of a `by`: `moment`, `bernstein(lambda = 1)`, `markov(swap, delta)`, `union[j](...)`.
#[derive(Clone, Debug)]
pub struct Citation {
    pub name: Name,
    pub index: Option<Name>,
    /// The range of `union[j in 1..20]`.
    pub over: Option<Over>,
    pub arguments: Vec<CitationArgument>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum CitationArgument {
    /// The first argument of a rule.
    Premise(Citation),
    /// `z ~ P` or `z in S`
    Binder(Name, Over),
    Value(Argument),
}

/// One name of a `fix`, `choose` or `population`: `loss(H, Z) in [0, 1]`, `candidate(1..9) on H from T`.
#[derive(Clone, Debug)]
pub struct Declared {
    pub name: Name,
    /// Each range, with the name that it is given: `i in 1..n`.
    pub domain: Vec<(Option<Name>, Range)>,
    pub over: Option<Over>,
    /// Samples, runs and draws.
    pub from: Vec<Expr>,
    pub span: Span,
}

/// What a declaration says of the points of its space.
#[derive(Clone, Debug)]
pub enum Points {
    Opaque,
    Listed(Vec<Name>),
    Integers(Expr),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Timing {
    Population,
    Fix,
    Choose,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GoalKind {
    Claim,
    Step,
    Conclude,
}

#[derive(Clone, Debug)]
pub struct Goal {
    pub kind: GoalKind,
    pub name: Option<Name>,
    /// `step name where condition: ...`
    pub case: Option<Statement>,
    pub probability: Option<Expr>,
    pub statement: Statement,
    pub by: Vec<Citation>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BlockKind {
    Setting,
    Theorem,
    Certificate,
    Axiom,
}

#[derive(Clone, Debug)]
pub struct Block {
    pub kind: BlockKind,
    pub name: Name,
    pub setting: Option<(Name, Vec<Argument>)>,
    pub cite: Option<String>,
    pub items: Vec<Item>,
}

#[derive(Clone, Debug)]
pub enum Import {
    /// `use std.learning`, as its dotted path
    Library(String),
    /// `use "lemmas.bound"`
    File(String),
}

/// `for row in "runs.csv" { ... }`
#[derive(Clone, Debug)]
pub struct Loop {
    pub row: Name,
    pub table: Table,
    pub format: Option<Format>,
    /// The way to the column after `by`. With none, the items are checked for each row.
    pub by: Vec<Name>,
    pub items: Vec<Item>,
}

/// `as table(header = 1, rows = 1..40)`
#[derive(Clone, Debug)]
pub struct Format {
    pub name: Name,
    pub options: Vec<(Name, OptionValue)>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum OptionValue {
    Text(String),
    Count(usize),
    Range(usize, usize),
}

#[derive(Clone, Debug)]
pub enum Table {
    File(String, Span),
    /// `results.runs`
    Data(Expr),
}

#[derive(Clone, Debug)]
pub struct Item {
    pub kind: ItemKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum ItemKind {
    Use(Import),
    /// `data run = "run.json"`
    Data {
        name: Name,
        path: String,
        format: Option<Format>,
    },
    Block(Block),
    Loop(Loop),
    Spaces(Vec<(Name, Points)>),
    Declare(Timing, Vec<Declared>),
    /// `sample S ~ P^n`, `sample S ~ P^inf` or `sample S ~ product[i in 1..n](D(i))`
    Sample {
        name: Name,
        law: Expr,
    },
    Let {
        name: Name,
        parameters: Vec<Name>,
        body: Expr,
    },
    Assume(Option<Name>, Statement),
    Observe(Option<Name>, Statement),
    Goal(Box<Goal>),
    Show(Expr),
    /// Text that did not parse, with what it seems to have been meant as.
    Broken {
        keyword: Option<&'static str>,
        name: Option<Name>,
        error: SyntaxError,
    },
}

impl Points {
    pub fn listed(&self) -> Option<&[Name]> {
        if let Points::Listed(names) = self { Some(names) } else { None }
    }
}

impl BlockKind {
    pub fn keyword(self) -> &'static str {
        match self {
            BlockKind::Setting => "setting",
            BlockKind::Theorem => "theorem",
            BlockKind::Certificate => "certificate",
            BlockKind::Axiom => "axiom",
        }
    }
}

impl Span {
    /// From the start of this span to the end of `last`.
    pub fn through(self, last: Span) -> Span {
        Span { start: self.start, end: last.end }
    }
}

impl SyntaxError {
    pub(super) fn new(span: Span, message: impl Into<String>) -> Self {
        Self { span, message: message.into(), help: None, is_limit: false }
    }

    pub(super) fn limit(span: Span, message: impl Into<String>) -> Self {
        Self { is_limit: true, ..Self::new(span, message) }
    }

    pub(super) fn with_help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }
}

pub(super) type Parsed<T> = Result<T, SyntaxError>;
