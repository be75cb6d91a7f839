//! One statement as a theorem, with a proof that Coq Interval can be expected to finish.

use super::notation::Notation;
use super::omission::Omission;
use crate::kernel::{Encloser, Op, Term};

/// Coq gets twice the first of these that settles the statement here.
const PRECISIONS: [u32; 3] = [64, 256, 1024];
/// Intervals cannot prove an identity, but they can show that its sides agree to this many places.
const TIE_PLACES: i64 = 30;

pub struct Goal {
    /// The statement, and then the conditions of its functions.
    parts: Vec<String>,
    /// Floors and ceilings, the outer ones first, each with its value.
    settled: Vec<(String, String)>,
    bits: u32,
    is_weakened: bool,
}

impl Goal {
    /// A statement that looks false is exported like any other, for Coq to refuse.
    pub fn of(stated: &Term) -> Result<Goal, Omission> {
        let mut notation = Notation::default();
        notation.write(stated)?;
        let Notation { conditions, roundings, .. } = notation;
        let is_met = |bits: &u32| {
            let mut judge = Judge::new(*bits, &[]);
            conditions.iter().all(|condition| judge.truth(condition) == Some(true))
        };
        let least_bits = PRECISIONS.into_iter().find(is_met).ok_or(Omission::AtEdge)?;
        let precisions = PRECISIONS.into_iter().filter(|bits| *bits >= least_bits);
        let mut judges: Vec<Judge> = precisions.map(|bits| Judge::new(bits, &roundings)).collect();
        let statement = judges.last_mut().map_or(stated.clone(), |finest| finest.without_ties(stated));
        let judge = judges.iter_mut().find_map(|judge| judge.truth(&statement).map(|_| judge));
        let Judge { settled, bits, .. } = judge.ok_or(Omission::Unenclosed)?;

        let mut notation = Notation::default();
        let parts = [&statement].into_iter().chain(&conditions).map(|part| notation.write(part));
        let parts = parts.collect::<Result<_, _>>()?;
        let settled = settled.iter().rev().map(|(term, value)| Ok((notation.write(term)?, notation.write(value)?)));
        Ok(Goal {
            parts,
            settled: settled.collect::<Result<_, _>>()?,
            bits: 2 * *bits,
            is_weakened: statement != *stated,
        })
    }

    pub fn weakening(&self) -> Option<String> {
        let how = || format!("intervals cannot tell its sides apart, so the goal allows an error of 1e-{TIE_PLACES}");
        self.is_weakened.then(how)
    }

    pub fn theorem(&self, name: &str) -> String {
        let (suffix, bits) = (if self.is_weakened { "_nearly" } else { "" }, self.bits);
        let settle = |(term, value): &(String, String)| format!("  settle {term} {value} {bits}%positive.\n");
        let (statement, steps) = (self.parts.join("\n  /\\ "), self.settled.iter().map(settle).collect::<String>());
        format!("Theorem {name}{suffix} :\n  {statement}.\nProof.\n{steps}  confirm {bits}%positive.\nQed.\n")
    }
}

/// Foresees what intervals of one precision can show.
struct Judge {
    bits: u32,
    encloser: Encloser,
    settled: Vec<(Term, Term)>,
}

impl Judge {
    fn new(bits: u32, roundings: &[Term]) -> Judge {
        let mut encloser = Encloser::new(bits);
        let settle = |rounded: &Term| {
            let range = encloser.enclose(rounded)?;
            Some((rounded.clone(), range.lower().filter(|low| Some(low) == range.upper().as_ref())?.into()))
        };
        let settled = roundings.iter().filter_map(settle).collect();
        Judge { bits, encloser, settled }
    }

    /// `None` if it cannot be told.
    fn truth(&mut self, statement: &Term) -> Option<bool> {
        match statement.as_op()? {
            (op @ (Op::And | Op::Or), parts) => {
                let (decisive, truths) = (op == Op::Or, parts.iter().map(|part| self.truth(part)).collect::<Vec<_>>());
                if truths.contains(&Some(decisive)) {
                    Some(decisive)
                } else {
                    (!truths.contains(&None)).then_some(!decisive)
                }
            }
            (relation, [a, b]) => {
                let is_exact = a == b || self.is_arithmetic(a) && self.is_arithmetic(b);
                let (a, b) = (a.replace(&self.settled), b.replace(&self.settled));
                if is_exact && a == b {
                    return Some(relation != Op::Less);
                }
                let gap = self.encloser.enclose(&(b - a))?;
                (gap.is_positive() || gap.is_negative()).then(|| gap.is_positive() && relation != Op::Equal)
            }
            _ => None,
        }
    }

    /// Whether Coq can compute it exactly, once the floors and ceilings are settled.
    fn is_arithmetic(&self, term: &Term) -> bool {
        match term.as_op() {
            Some((Op::Add | Op::Subtract | Op::Multiply | Op::Divide | Op::Negate, parts)) => {
                parts.iter().all(|part| self.is_arithmetic(part))
            }
            _ => term.as_number().is_some() || self.settled.iter().any(|(rounded, _)| rounded == term),
        }
    }

    /// The statement, with some slack in each comparison that leaves it in doubt.
    fn without_ties(&mut self, statement: &Term) -> Term {
        let slack = Term::from(10).pow(-TIE_PLACES);
        match statement.as_op() {
            _ if self.truth(statement).is_some() => statement.clone(),
            Some((Op::And | Op::Or, _)) => statement.map_arguments(|part, _| self.without_ties(part)),
            Some((Op::Equal, [a, b])) => (a - b).abs().at_most(slack),
            Some((_, [a, b])) => (a - b).at_most(slack),
            _ => statement.clone(),
        }
    }
}
