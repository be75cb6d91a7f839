//! Terms and statements: immutable trees whose bound variables are indices.
//!
//! A term remembers its expansion as a fraction, whose atoms are terms, so those types are declared here together.

use std::cell::{OnceCell, RefCell};
use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

use super::formation::{self, Argument, MAX_DEPTH};
use super::{Binder, Head, Op, Sort, Variable};
use crate::meter::{self, Bill, Task};
use crate::number::Rational;

/// The most nodes in a term, once abbreviations are unfolded.
pub const MAX_SIZE: u32 = 200_000;

/// A term, or a statement if its sort is `Truth`. Building one never fails: a misfit has the sort `Invalid`.
#[derive(Clone)]
pub struct Term(Rc<Node>);

struct Node {
    head: Head,
    arguments: Vec<Term>,
    sort: Sort,
    /// Of the structure and the names, so that it is the same in every run.
    hash: u64,
    /// Of the structure and the variables themselves. It tells apart terms that only look alike.
    exact_hash: u64,
    size: u32,
    depth: u32,
    /// How many enclosing binders the term needs.
    loose: u32,
    variable_filter: u64,
    is_total: bool,
    has_entries: bool,
    fraction: OnceCell<(Expansion, Rc<Bill>)>,
}

#[derive(Clone)]
pub(super) enum Expansion {
    /// Kept apart so that a term never holds a reference to itself.
    Atom,
    Fraction(Rc<Fraction>),
    TooLarge,
}

/// A quotient of polynomials.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Fraction {
    pub(super) numerator: Polynomial,
    /// Primitive polynomials of two or more terms, each nonzero, with their multiplicities.
    pub(super) denominator: BTreeMap<Polynomial, u64>,
}

/// A sum of monomials, each with a nonzero coefficient.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Polynomial(pub(super) BTreeMap<Monomial, Rational>);

/// Distinct atoms in increasing order, each with a nonzero exponent.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Monomial(pub(super) Vec<(Term, Rational)>);

impl Argument for Term {
    fn head(&self) -> &Head {
        &self.0.head
    }

    fn sort(&self) -> &Sort {
        &self.0.sort
    }
}

impl Term {
    /// An operation on literals is replaced by its exact value, where it has one, and equal factors by `P^n`.
    pub fn new(head: Head, arguments: Vec<Term>) -> Term {
        meter::charge(Task::Nodes(1));
        if matches!(head, Head::Op(_) | Head::Entry(_))
            && arguments.iter().all(|argument| argument.as_number().is_some())
            && let Some(value) = head.exact(&arguments.iter().filter_map(Term::as_number).collect::<Vec<_>>())
        {
            return Term::new(Head::Number(value), Vec::new());
        }
        if let (Head::Binder(Binder::Independent, ..), [count, factor]) = (&head, arguments.as_slice())
            && factor.stands_alone()
        {
            return Term::new(Head::Op(Op::Draws), vec![factor.clone(), count.clone()]);
        }
        let size = arguments.iter().fold(1u32, |size, argument| size.saturating_add(argument.0.size));
        let depth = 1 + arguments.iter().map(|argument| argument.0.depth).max().unwrap_or(0);
        let sort = formation::sort_of(&head, &arguments).filter(|_| size <= MAX_SIZE && depth <= MAX_DEPTH);
        let mut hasher = Mixer(0);
        let (mut loose, mut variable_filter) = (0, 0);
        match &head {
            Head::Number(value) => (0, value).hash(&mut hasher),
            Head::Variable(variable) => {
                (1, variable.name()).hash(&mut hasher);
                variable_filter = variable.filter_bit();
            }
            Head::Bound(index, _) => {
                (2, index).hash(&mut hasher);
                loose = index.saturating_add(1);
            }
            Head::Point(_, index) => (3, index).hash(&mut hasher),
            Head::Masses(_) => 4.hash(&mut hasher),
            Head::Entry(array) => (7, array.name()).hash(&mut hasher),
            Head::Op(op) => (5, op).hash(&mut hasher),
            Head::Binder(binder, ..) => (6, binder).hash(&mut hasher),
        }
        let mut exact = Mixer(hasher.finish());
        if let Head::Variable(variable) = &head {
            exact.write_u64(variable.identity());
        }
        for (position, argument) in arguments.iter().enumerate() {
            exact.write_u64(argument.0.exact_hash);
            hasher.write_u64(argument.0.hash);
            variable_filter |= argument.0.variable_filter;
            loose = loose.max(argument.0.loose.saturating_sub(head.binds(position, arguments.len())));
        }
        let mut valued = arguments.iter().skip(usize::from(head == Head::Op(Op::Datum)));
        let is_total = formation::is_total(&head, &arguments) && valued.all(Term::is_total);
        let has_entries = matches!(head, Head::Entry(_)) || arguments.iter().any(Term::has_entries);
        // An invalid term drops its arguments, so that no walk over it is long or deep.
        let arguments = if sort.is_some() { arguments } else { Vec::new() };
        let (sort, hash, fraction) = (sort.unwrap_or(Sort::Invalid), hasher.finish(), OnceCell::new());
        Term::share(Node {
            head,
            arguments,
            sort,
            hash,
            exact_hash: exact.finish(),
            size,
            depth,
            loose,
            variable_filter,
            is_total,
            has_entries,
            fraction,
        })
    }

    /// Reuses a recent node that is the same in every way. This saves comparing and expanding it again.
    fn share(node: Node) -> Term {
        const SLOT_BITS: u32 = 13;
        thread_local!(static RECENT: RefCell<Vec<Option<Term>>> = RefCell::new(vec![None; 1 << SLOT_BITS]));
        let mut slot = Mixer(node.hash);
        slot.write_u64(node.variable_filter);
        let label = |head: &Head| if let Head::Binder(_, _, label) = head { Some(label.0.clone()) } else { None };
        let is_same = |old: &Term| {
            (old.0.hash, old.0.size, old.arguments().len()) == (node.hash, node.size, node.arguments.len())
                && node.sort != Sort::Invalid
                && old.arguments().iter().zip(&node.arguments).all(|(a, b)| a.is_same_node(b))
                && (old.head(), old.sort(), label(old.head())) == (&node.head, &node.sort, label(&node.head))
        };
        let position = (slot.finish() >> (64 - SLOT_BITS)) as usize;
        RECENT.with_borrow(|recent| recent[position].clone().filter(is_same)).unwrap_or_else(|| {
            let term = Term(Rc::new(node));
            RECENT.with_borrow_mut(|recent| recent[position].replace(term.clone()));
            term
        })
    }

    pub fn head(&self) -> &Head {
        &self.0.head
    }

    pub fn arguments(&self) -> &[Term] {
        &self.0.arguments
    }

    pub fn sort(&self) -> &Sort {
        &self.0.sort
    }

    pub fn size(&self) -> u32 {
        self.0.size
    }

    pub fn is_oversized(&self) -> bool {
        self.0.size > MAX_SIZE || self.0.depth > MAX_DEPTH
    }

    /// Whether it is defined whatever its variables are, by its form alone.
    pub fn is_total(&self) -> bool {
        self.0.is_total
    }

    /// Whether it makes sense outside any binder.
    pub fn stands_alone(&self) -> bool {
        self.0.loose == 0
    }

    pub fn has_variables(&self) -> bool {
        self.0.variable_filter != 0
    }

    pub fn has_entries(&self) -> bool {
        self.0.has_entries
    }

    pub fn as_number(&self) -> Option<&Rational> {
        Argument::as_number(self)
    }

    pub fn as_variable(&self) -> Option<&Variable> {
        match self.head() {
            Head::Variable(variable) if self.arguments().is_empty() => Some(variable),
            _ => None,
        }
    }

    pub fn as_op(&self) -> Option<(Op, &[Term])> {
        match self.head() {
            Head::Op(op) => Some((*op, self.arguments())),
            _ => None,
        }
    }

    /// The arguments, if this is an application of `op`.
    pub fn under(&self, op: Op) -> Option<&[Term]> {
        (*self.head() == Head::Op(op)).then(|| self.arguments())
    }

    /// The binder and the arguments outside its scope. `open` gives the body.
    pub fn as_binder(&self) -> Option<(Binder, &[Term])> {
        match self.head() {
            Head::Binder(binder, ..) => Some((*binder, self.arguments().split_last()?.1)),
            _ => None,
        }
    }

    /// `false` only if the variable does not occur. It takes no walk over the term.
    pub(super) fn may_mention(&self, variable: &Variable) -> bool {
        self.0.variable_filter & variable.filter_bit() != 0
    }

    /// How many enclosing binders the term needs.
    pub(super) fn loose(&self) -> u32 {
        self.0.loose
    }

    pub(in crate::kernel) fn exact_hash(&self) -> u64 {
        self.0.exact_hash
    }

    pub(super) fn expansion(&self) -> &OnceCell<(Expansion, Rc<Bill>)> {
        &self.0.fraction
    }

    fn is_same_node(&self, other: &Term) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

/// A hash that is the same in every release of Rust, since the order of terms rests on it.
struct Mixer(u64);

impl Hasher for Mixer {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|byte| self.write_u64(u64::from(*byte)));
    }

    fn write_u64(&mut self, word: u64) {
        self.0 = (self.0.rotate_left(27) ^ word).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

impl Ord for Term {
    #[inline]
    fn cmp(&self, other: &Term) -> Ordering {
        if self.is_same_node(other) {
            return Ordering::Equal;
        }
        // An invalid term has lost its arguments, so it is equal to no other.
        if self.0.sort == Sort::Invalid && other.0.sort == Sort::Invalid {
            return (self.0.size, self.0.hash, Rc::as_ptr(&self.0)).cmp(&(
                other.0.size,
                other.0.hash,
                Rc::as_ptr(&other.0),
            ));
        }
        let by_structure = || self.head().cmp(other.head()).then_with(|| self.arguments().cmp(other.arguments()));
        (self.0.size, self.0.hash).cmp(&(other.0.size, other.0.hash)).then_with(by_structure)
    }
}

impl PartialOrd for Term {
    fn partial_cmp(&self, other: &Term) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Term {
    fn eq(&self, other: &Term) -> bool {
        self.is_same_node(other) || self.0.hash == other.0.hash && self.cmp(other).is_eq()
    }
}

impl Eq for Term {}

impl Hash for Term {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.0.hash);
    }
}

impl std::fmt::Debug for Term {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.head() {
            Head::Number(value) => write!(out, "{value}"),
            Head::Variable(variable) => write!(out, "{}", variable.name()),
            Head::Bound(index, _) => write!(out, "#{index}"),
            Head::Point(space, index) => write!(out, "{}.{index}", space.name()),
            Head::Masses(space) => write!(out, "{}", space.name()),
            Head::Entry(array) => write!(out, "{}", array.name()),
            Head::Op(op) => write!(out, "{op:?}"),
            Head::Binder(binder, ..) => write!(out, "{binder:?}"),
        }?;
        if self.arguments().is_empty() { Ok(()) } else { write!(out, "{:?}", self.arguments()) }
    }
}
