//! A file with its names resolved and its text turned into kernel terms. Nothing in it is proved yet.

use std::rc::Rc;

use super::{BlockData, Table};
use crate::diagnostic::{Diagnostic, Place, Source};
use crate::kernel::Op;
use crate::kernel::{Indices, Space, Substitution, Term, Value, Variable};
use crate::prove::Rule;
use crate::syntax::{self, GoalKind};

#[derive(Debug)]
pub struct File {
    pub source: Rc<Source>,
    /// In the order written. A setting appears only if it has an error of its own.
    pub blocks: Vec<Rc<Block>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum BlockKind {
    Setting,
    Theorem,
    Certificate,
    /// With what it cites.
    Axiom(String),
    /// One item that stands outside any block.
    Loose,
}

impl From<&syntax::Block> for BlockKind {
    fn from(written: &syntax::Block) -> BlockKind {
        match written.kind {
            syntax::BlockKind::Setting => BlockKind::Setting,
            syntax::BlockKind::Theorem => BlockKind::Theorem,
            syntax::BlockKind::Certificate => BlockKind::Certificate,
            syntax::BlockKind::Axiom => BlockKind::Axiom(written.cite.clone().unwrap_or_default()),
        }
    }
}

#[derive(Debug)]
pub struct Block {
    /// It is one of the library's, read without its proof. The kernel has its result.
    pub is_shipped: bool,
    pub kind: BlockKind,
    pub name: Option<String>,
    pub place: Place,
    pub spaces: Vec<Space>,
    /// The declarations of its setting come first.
    pub declarations: Vec<Declaration>,
    /// Names that were given a value in advance: `bounded(n = 200)`, `fix x = 1`. They unfold like abbreviations.
    pub given: Vec<(String, Term)>,
    pub data: BlockData,
    /// The table of the `for` which the block stands in.
    pub table: Option<Rc<Table>>,
    /// Every `let` that the block can see, oldest first, so that terms can be printed as they were written.
    pub abbreviations: Vec<(String, Value)>,
    /// The items of its setting come first.
    pub items: Vec<Item>,
    /// Kept for messages alone.
    pub uncovered: Vec<Uncovered>,
}

/// The `a` of `choose a, b from T`. It may depend on every sample, since a `from` speaks only of the name before it.
#[derive(Debug)]
pub struct Uncovered {
    pub name: String,
    pub covered: String,
    pub samples: Vec<String>,
}

impl Block {
    /// Why a name may depend on a sample, if its declaration seems to say that it does not.
    pub fn uncovered_note(&self, name: &str, sample: &str) -> Option<String> {
        let misleads = |it: &&Uncovered| it.name == name && it.samples.iter().all(|listed| listed != sample);
        let Uncovered { covered, samples, .. } = self.uncovered.iter().find(misleads)?;
        let from = samples.join(" and ");
        Some(format!("`from {from}` covers only {covered}; if it is true of {name} too, write it after each name"))
    }
}

#[derive(Debug)]
pub struct Declaration {
    pub variable: Variable,
    pub role: Role,
    pub place: Place,
}

#[derive(Clone, Debug)]
pub enum Role {
    Population,
    /// With its distribution, `P^n`.
    Sample(Term),
    Fixed,
    Chosen,
}

#[derive(Debug)]
pub struct Item {
    /// The keyword that it starts with.
    pub keyword: &'static str,
    pub name: Option<String>,
    pub place: Place,
    pub content: Content,
}

#[derive(Debug)]
pub enum Content {
    Hypothesis(Origin, Term),
    /// A value given in advance must lie in its name's range. This is proved, not assumed.
    Requirement(Term),
    Goal(Box<Goal>),
    Show(Term),
    /// If it is anything but a claim, step, conclusion or `show`, it blocks the rest of its block.
    Failed(Box<Diagnostic>),
    /// A claim, step, conclusion or `show` that was not read, for the sake of an earlier failure.
    Blocked(Box<Diagnostic>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// A declared range, or that a sample is drawn as declared.
    Declared,
    Assumed,
    Observed,
}

#[derive(Clone, Debug)]
pub struct Goal {
    pub kind: GoalKind,
    /// The statement as it was written, on one line. Arithmetic on literals does not survive in the term.
    pub written: String,
    /// Whether it is a step with `where condition:`, which then opens the written text.
    pub has_case: bool,
    /// With a case, `condition implies statement`.
    pub statement: Term,
    /// The variables of the statement's leading quantifiers, outermost first, as `by` mentions them.
    pub quantified: Vec<Variable>,
    /// Of two, the lower end comes first.
    pub unknowns: Vec<Unknown>,
    pub tuned: Vec<Tuned>,
    pub probability: Option<(Term, Place)>,
    pub by: Vec<Citation>,
}

/// A `?`. In the statement, the variable stands in its place, alone on one side of `<=` or `<`.
#[derive(Clone, Debug)]
pub struct Unknown {
    pub variable: Variable,
    pub places: Option<u32>,
}

/// An argument that is `?`, or the index of `union[j in 1..20]`. It counts as chosen after every sample.
#[derive(Clone, Debug)]
pub struct Tuned {
    pub variable: Variable,
    pub is_index: bool,
}

#[derive(Clone, Debug)]
pub struct Citation {
    pub place: Place,
    pub cited: Cited,
}

impl Goal {
    /// The `?` of a comparison, if it has one, with the term that it bounds and whether from below.
    pub fn asked_in<'t>(&self, comparison: &'t Term) -> Option<(&Unknown, &'t Term, bool)> {
        let (Op::AtMost | Op::Less, [small, large]) = comparison.as_op()? else { return None };
        let unknown = |side: &Term| self.unknowns.iter().find(|it| side.as_variable() == Some(&it.variable));
        unknown(small).map(|it| (it, large, true)).or_else(|| Some((unknown(large)?, small, false)))
    }
}

#[derive(Clone, Debug)]
pub enum Cited {
    /// A hypothesis, claim or step, with values for some of its quantified variables, by their labels.
    Fact { target: Target, arguments: Vec<(String, Term)> },
    /// The substitution covers every space and declaration of the theorem or axiom.
    Theorem { theorem: Rc<Block>, substitution: Substitution },
    Rule {
        rule: &'static Rule,
        premise: Box<Citation>,
        /// For `z in S`, this is the empirical distribution.
        argument: Option<Term>,
        /// The variable of `z ~ P`, as it is written.
        label: String,
    },
    /// Throughout the item, the sample-free `index` stands for the `chosen` integer or point.
    Union { chosen: Variable, index: Variable, indices: Indices, item: Box<Citation> },
    /// The variable is the goal's quantified one of that name, or else a new number that only the item sees.
    Nested { variable: Variable, item: Box<Citation> },
    /// Over the goal's first integer range.
    Induction,
}

#[derive(Clone, Debug)]
pub enum Target {
    /// The position of an earlier item of this block.
    Local(usize),
    /// A claim outside any block, of this file or of one that it uses.
    Loose(Rc<Block>),
}
