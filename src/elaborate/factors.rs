//! Products of spaces, some of whose factors may not be known yet.

use crate::kernel::Space;

/// Abbreviations could otherwise double a space again and again.
pub const MAX_FACTORS: usize = 64;

/// How many spaces this is the product of, however they are bracketed.
pub fn factor_count(space: &Space) -> usize {
    let as_power = || space.as_power().map_or(1, |(base, _)| 1 + factor_count(base));
    space.factors().map_or_else(as_power, |(a, b)| factor_count(a) + factor_count(b))
}

/// The name of a factor that is not known yet. No declared space can have it.
const BLANK: &str = "?";

/// The name of a whole space that is not known yet.
const UNKNOWN: &str = "??";

pub(super) fn unknown_space() -> Space {
    Space::new(UNKNOWN, Vec::new())
}

/// Whether no part of it is a stand-in, so that a message may name it.
pub(super) fn is_known(space: &Space) -> bool {
    match (space.factors(), space.as_power()) {
        (Some((a, b)), _) => is_known(a) && is_known(b),
        (_, Some((base, _))) => is_known(base),
        _ => ![BLANK, UNKNOWN].contains(&space.name()),
    }
}

pub(super) fn blank() -> Space {
    Space::new(BLANK, Vec::new())
}

pub fn blank_product() -> Space {
    blank().product(&blank())
}

pub(super) fn has_blank(space: &Space) -> bool {
    space.factors().map_or(space.name() == BLANK, |(a, b)| has_blank(a) || has_blank(b))
}

/// The old space with its blanks filled from the new one, unless they disagree.
pub(super) fn filled(old: &Space, new: &Space) -> Option<Space> {
    match (old.factors(), new.factors()) {
        _ if old == new || new.name() == BLANK => Some(old.clone()),
        _ if old.name() == BLANK => Some(new.clone()),
        (Some((a, b)), Some((c, d))) => Some(filled(a, c)?.product(&filled(b, d)?)),
        _ => None,
    }
}
