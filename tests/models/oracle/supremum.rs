//! Suprema. Values at points bound one from below, and values on ranges from above.

use surebound::kernel::{Extent, Op, Sort, Term};

use super::Missing::{Undefined, Unsure};
use super::term::integers;
use super::{Evaluator, Model, Outcome, Real, Value, all, require};

/// The integers that are tried one by one, and the pieces into which a real range is cut.
const PIECES: i64 = 16;

impl Evaluator<'_> {
    pub(super) fn supremum(&mut self, extent: Extent, sort: &Sort, ends: &[Value], body: &Term) -> Outcome<Real> {
        let ends: Vec<Real> = ends.iter().map(Value::number).collect();
        let (points, ranges) = match (extent, sort, &ends[..]) {
            (Extent::Every, Sort::Point(space), _) if Model::is_finite(space) => (self.model.points(space), Vec::new()),
            (Extent::Every, Sort::Number, _) => real_range(None, None)?,
            (Extent::Integers, _, [first, last]) => {
                let ends = all([first.integer(), last.integer()])?;
                (ends[1] - ends[0] < 4 * PIECES).then_some(()).ok_or(Unsure)?;
                (integers(ends[0], ends[1]).collect(), Vec::new())
            }
            (Extent::Integers, _, [first]) => {
                let last = first.integer()? + PIECES;
                (integers(last - PIECES, last).collect(), vec![Real::Between(last as f64, f64::INFINITY)])
            }
            (Extent::Reals { lower, upper }, ..) => {
                real_range(lower.map(|op| (op, ends[0])), upper.map(|op| (op, ends[ends.len() - 1])))?
            }
            _ => return Err(Unsure),
        };
        let values = all(points.into_iter().map(|point| self.number_at(body, point)))?;
        let attained = values.into_iter().reduce(Real::max).ok_or(Undefined)?;
        // A range has numbers that do not count, so it cannot show that the body is undefined.
        let bounds =
            all(ranges.into_iter().map(|range| self.number_at(body, Value::Number(range)))).map_err(|_| Unsure)?;
        let above = bounds.into_iter().filter(|bound| bound.at_most(attained) != Some(true));
        match above.map(|bound| bound.ends().1).reduce(f64::max) {
            None => Ok(attained),
            Some(high) if high.is_finite() => Ok(Real::Between(attained.ends().0, high.max(attained.ends().1))),
            Some(_) => Err(Unsure),
        }
    }
}

/// Some members of a range, and pieces that cover it. Each end comes with how it compares with the members.
fn real_range(lower: Option<(Op, Real)>, upper: Option<(Op, Real)>) -> Outcome<(Vec<Value>, Vec<Real>)> {
    let width = Real::from(4);
    let low = lower.map_or_else(|| upper.map_or(-width, |(_, end)| end - width), |(_, end)| end);
    let high = upper.map_or(low + width + width, |(_, end)| end);
    let [has_low, has_high] = [lower, upper].map(|end| !matches!(end, Some((Op::Less, _))));
    require(if has_low && has_high { low.at_most(high) } else { low.below(high) })?;
    let cut = |step: i64| low + (high - low) * Real::ratio(step, PIECES);
    let members = (i64::from(!has_low)..PIECES + i64::from(has_high)).map(|step| Value::Number(cut(step)));
    let mut pieces: Vec<_> =
        (0..PIECES).map(|step| Real::Between(cut(step).ends().0, cut(step + 1).ends().1)).collect();
    pieces.extend(lower.is_none().then(|| Real::Between(f64::NEG_INFINITY, low.ends().1)));
    pieces.extend(upper.is_none().then(|| Real::Between(high.ends().0, f64::INFINITY)));
    Ok((members.collect(), pieces))
}
