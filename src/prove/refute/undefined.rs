//! Finding the part of a statement that cannot be shown defined.

use crate::kernel::{Fact, Op, Term, Variable};
use crate::prove::context::{Context, QUICK, THOROUGH};
use crate::prove::refusal::Refusable;
use crate::prove::shape::{conjuncts, is_expectation, sorted};
use crate::prove::steps::enter_expectation;
use crate::prove::tactics::sums::MAX_SUSPECTS;

/// A term that could not be shown defined, though its operands could.
pub struct Gap {
    pub term: Term,
    /// The part of its domain that was not shown.
    pub condition: Option<Term>,
    /// In a sum or product over arrays: the index, its value, and the term as it stands for every index.
    pub index: Option<(Variable, i64, Term)>,
}

/// The first term of a statement that cannot be shown defined.
pub fn gap_in(context: &mut Context, statement: &Term) -> Option<Gap> {
    if let Some((Op::And | Op::Or, parts)) = statement.as_op() {
        return parts.iter().find_map(|part| gap_in(context, part));
    }
    statement.presupposed().iter().find_map(|side| gap_in_term(context, side))
}

fn gap_in_term(context: &mut Context, term: &Term) -> Option<Gap> {
    if context.defined_at(term, THOROUGH).is_some() {
        return None;
    }
    let inside = term.operands().iter().find_map(|part| gap_in_term(context, part)).or_else(|| {
        let (under, integrand) = is_expectation(term).then(|| enter_expectation(context, term))??;
        context.within(under.scope, |inner| gap_in_term(inner, &integrand))
    });
    inside.or_else(|| gap_at_index(context, term)).or_else(|| {
        let parts = term.domain().and_then(|domain| Fact::assume(&domain).expected()).map(|all| conjuncts(&all));
        let mut conditions = parts.iter().flatten().map(|part| part.statement().clone());
        let condition = conditions.find(|part| context.establish(part, QUICK).is_none());
        Some(Gap { term: term.clone(), condition, index: None })
    })
}

/// The first index at which the term of a sum, or the factor of a product, is not defined.
fn gap_at_index(context: &mut Context, whole: &Term) -> Option<Gap> {
    let (range, (index, body)) = (whole.literal_ends().filter(|_| whole.has_entries())?, whole.open_fresh()?);
    let conditions = match body.under(Op::Normal) {
        Some([mean, sd]) => vec![mean.abs().at_least(0), sd.above(0)],
        _ => vec![body.abs().at_least(0)],
    };
    let suspects =
        conditions.iter().filter_map(|condition| condition.doubtful_indices(&index, range, MAX_SUSPECTS)).flatten();
    sorted(suspects.collect()).into_iter().find_map(|k| {
        let gap = gap_in_term(context, &whole.open(&k.into()).without_origins())?;
        Some(Gap { index: Some((index.clone(), k, body.clone())), ..gap })
    })
}
