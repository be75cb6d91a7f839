//! The form in which a list of numbers is kept.

use rayon::prelude::*;

use super::limits::ROWS_PER_TASK;
use crate::number::{Rational, Storage};

/// The number in each of so many rows, read in parallel. The error is that of the first bad row.
pub fn collected<E: Send>(count: usize, number: impl Fn(usize) -> Result<Rational, E> + Sync) -> Result<Storage, E> {
    let runs = (0..count).into_par_iter().step_by(ROWS_PER_TASK).map(|start| {
        let mut values = Vec::with_capacity(ROWS_PER_TASK.min(count));
        for row in start..count.min(start + ROWS_PER_TASK) {
            values.push(number(row)?);
        }
        Ok(compact(values))
    });
    runs.collect::<Vec<_>>().into_iter().collect::<Result<_, _>>().map(concatenated)
}

/// As bytes, integers or short decimals, if they all are.
pub fn compact(values: Vec<Rational>) -> Storage {
    let bytes = values.iter().map(|value| value.to_i64()?.try_into().ok()).collect::<Option<_>>();
    bytes.map(Storage::U8).or_else(|| decimals(&values)).unwrap_or(Storage::Exact(values))
}

fn decimals(values: &[Rational]) -> Option<Storage> {
    let (mut units, mut places, mut scale) = (Vec::with_capacity(values.len()), 0, 1_i64);
    for value in values {
        let (numerator, denominator) = value.small_parts()?;
        while scale % denominator != 0 {
            (places, scale) = (places + 1, scale.checked_mul(10)?);
            scale_up(&mut units, 1)?;
        }
        units.push(numerator.checked_mul(scale / denominator)?);
    }
    Some(if places == 0 { Storage::I64(units) } else { Storage::Decimal(units, places) })
}

fn scale_up(units: &mut [i64], places: u32) -> Option<()> {
    let scale = 10_i64.pow(places);
    units.iter_mut().try_for_each(|units| units.checked_mul(scale).map(|scaled| *units = scaled))
}

fn joined_decimals(parts: &[Storage], count: usize) -> Option<Storage> {
    let places_of = |part: &Storage| match part {
        Storage::Decimal(_, places) => Some(*places),
        _ => matches!(part, Storage::U8(_) | Storage::I64(_)).then_some(0),
    };
    let most = parts.iter().try_fold(0, |most, part| Some(places_of(part)?.max(most)))?;
    let mut all = Vec::with_capacity(count);
    for part in parts {
        let start = all.len();
        match part {
            Storage::Decimal(units, _) | Storage::I64(units) => all.extend(units),
            Storage::U8(bytes) => all.extend(bytes.iter().map(|byte| i64::from(*byte))),
            _ => return None,
        }
        scale_up(&mut all[start..], most - places_of(part)?)?;
    }
    Some(Storage::Decimal(all, most))
}

/// One after another, in the narrowest of a few forms that holds them all exactly. No fraction is a NaN, so in
/// place of that form comes the part that has one, for the caller to refuse.
pub fn concatenated(parts: Vec<Storage>) -> Storage {
    let count = parts.iter().map(Storage::count).sum();
    macro_rules! widened {
        ($wide:ident from $($kind:ident),+) => {
            if parts.iter().all(|part| matches!(part, $(Storage::$kind(_))|+)) {
                let mut all = Vec::with_capacity(count);
                for part in parts {
                    match part {
                        $(Storage::$kind(values) => widen(&mut all, values),)+
                        _ => {}
                    }
                }
                return Storage::$wide(all);
            }
        };
    }
    widened!(U8 from U8);
    widened!(I64 from U8, U16, U32, I8, I16, I32, I64);
    widened!(F32 from U8, U16, I8, I16, F16, Bf16, F32);
    widened!(F64 from U8, U16, U32, I8, I16, I32, F16, Bf16, F32, F64);
    if let Some(decimals) = joined_decimals(&parts, count) {
        return decimals;
    }
    let mut all = Vec::with_capacity(count);
    for part in parts {
        match part {
            Storage::Exact(values) => all.extend(values),
            _ => match (0..part.count()).map(|at| part.get(at)).collect::<Option<Vec<_>>>() {
                Some(values) => all.extend(values),
                None => return part,
            },
        }
    }
    Storage::Exact(all)
}

fn widen<T, W: From<T>>(all: &mut Vec<W>, values: Vec<T>) {
    all.extend(values.into_iter().map(W::from));
}
