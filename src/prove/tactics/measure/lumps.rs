//! Lumps: sums that are known to be integrable though their pieces are not. Their combinations are integrable too.

use crate::kernel::{Fact, Fraction, Term};
use crate::prove::context::{Context, Under};
use crate::prove::shape::{Sides, weighted_pieces};

/// Takes from `rest` a multiple of each lump, so that the lump's first piece goes, and adds those to the parts.
/// A later lump has none of the earlier ones' first pieces, so what is left does not depend on how `rest` was reached.
pub fn take_out_lumps(
    context: &mut Context,
    under: &Under,
    mut rest: Fraction,
    parts: &mut Vec<(Term, Fact)>,
) -> Option<Fraction> {
    let mut lumps: Vec<Fact> = context.chain().flat_map(|scope| scope.known.lumps.iter().rev().cloned()).collect();
    lumps.retain(|lump| lump.left().operands() == std::slice::from_ref(&under.distribution));
    for lump in lumps.into_iter().rev() {
        let body = lump.left().open(&Term::from(&under.x)).fraction()?;
        let pieces = weighted_pieces(&body, &under.x)?;
        let Some((lead, first)) = pieces.iter().find_map(|(weight, piece)| Some((weight.as_constant()?, piece))) else {
            continue;
        };
        let Some((weight, _)) = weighted_pieces(&rest, &under.x)?.into_iter().find(|(_, piece)| piece == first) else {
            continue;
        };
        let multiple = weight.scale(&lead.recip()?);
        rest = rest.minus(&multiple.times(&body)?)?;
        parts.push((multiple.to_term(), lump));
    }
    Some(rest)
}
