//! Branch and bound. The caller says where to cut; each piece is checked here.

use crate::kernel::enclosure::TaylorProgram;
use crate::kernel::rules::logic::Evidence;
use crate::kernel::{Encloser, Fact, Op, Refusal, Term};
use crate::number::{Interval, Rational};

/// The ends of one side of a box. `None` is unbounded.
pub type Side = (Option<Rational>, Option<Rational>);

/// Cut a side at a number inside it.
pub struct Cut {
    pub side: usize,
    pub at: Rational,
    pub is_lower_first: bool,
}

/// A box on which the goal was not seen to hold, and the range of the gap's slope along each side, where it has one.
pub struct Stuck<'a> {
    pub sides: &'a [Side],
    pub slopes: &'a [Option<Interval>],
}

struct Cover {
    gap: TaylorProgram,
    /// The gaps of the premises.
    constraints: Vec<TaylorProgram>,
    is_strict: bool,
    order: usize,
    precision: u32,
}

impl Fact {
    /// `a <= b` or `a < b`, over the box that the premises give to the coordinates, which must be defined.
    ///
    /// A piece is done if a premise is false on all of it, or if the gap's enclosure or its Taylor form of this
    /// order has the sign. Where the gap is monotone along a side, the face at its lower values stands for the piece.
    pub fn cover(
        goal: &Term,
        coordinates: &[Term],
        premises: &[&Fact],
        (order, precision): (usize, u32),
        cut: &mut dyn FnMut(Stuck) -> Option<Cut>,
    ) -> Result<Fact, Refusal> {
        let Some((relation @ (Op::AtMost | Op::Less), [a, b])) = goal.as_op() else { return Err(Refusal::Shape) };
        Refusal::Shape.unless(coordinates.iter().all(|coordinate| coordinate.as_number().is_none()))?;
        let evidence = Evidence::of(premises);
        Refusal::Undefined.unless(coordinates.iter().all(|coordinate| evidence.shows_defined(coordinate)))?;
        let mut encloser = Encloser::new(precision);
        premises.iter().for_each(|premise| encloser.learn(premise.statement()));
        let side = |coordinate: &Term| {
            encloser.enclose(coordinate).map_or((None, None), |range| (range.lower(), range.upper()))
        };
        let whole: Vec<Side> = coordinates.iter().map(side).collect();
        let mut program = |gap: Term| TaylorProgram::new(&gap, coordinates, &mut encloser, precision);
        let gap = program(b - a).ok_or(Refusal::Undefined)?;
        let constraint = |premise: &&Fact| match premise.statement().as_op()? {
            (Op::AtMost | Op::Less | Op::Equal, [a, b]) if !coordinates.contains(a) && !coordinates.contains(b) => {
                program(b - a)
            }
            _ => None,
        };
        let constraints = premises.iter().filter_map(constraint).collect();
        let cover = Cover { gap, constraints, is_strict: relation == Op::Less, order: order.clamp(1, 12), precision };
        cover.check(whole, cut).ok_or(Refusal::Mismatch)?;
        Fact::derive(goal.clone(), premises)
    }
}

impl Cover {
    fn check(&self, whole: Vec<Side>, cut: &mut dyn FnMut(Stuck) -> Option<Cut>) -> Option<()> {
        // A face stands for points off it, so a premise's failing there excuses nothing.
        let mut pending = vec![(whole, false)];
        while let Some((mut sides, is_face)) = pending.pop() {
            let range = |(low, high): &Side| Interval::between(low.as_ref(), high.as_ref(), self.precision);
            let cell: Vec<Interval> = sides.iter().map(range).collect();
            let value = |program: &TaylorProgram| program.jet(&cell, 0, 0)?.pop();
            let is_excluded = || self.constraints.iter().filter_map(value).any(|gap| gap.is_negative());
            if value(&self.gap).is_some_and(|gap| self.has_sign(&gap)) || !is_face && is_excluded() {
                continue;
            }
            let slope = |along: usize| (!is_point(&sides[along])).then(|| self.gap.jet(&cell, along, 1)?.pop())?;
            let slopes: Vec<Option<Interval>> = (0..sides.len()).map(slope).collect();
            let face = sides.iter().zip(&slopes).enumerate().find_map(|(along, ((low, high), slope))| {
                let slope = slope.as_ref()?;
                let end = low
                    .as_ref()
                    .filter(|_| slope.is_nonnegative())
                    .or(high.as_ref().filter(|_| slope.is_nonpositive()));
                Some((along, end?.clone())).filter(|_| self.constraints.is_empty() || is_face || self.is_inside(&cell))
            });
            if let Some((along, end)) = face {
                sides[along] = (Some(end.clone()), Some(end));
                pending.push((sides, true));
            } else if !self.taylor_form(&sides, &cell).is_some_and(|gap| self.has_sign(&gap)) {
                let Cut { side, at, is_lower_first } = cut(Stuck { sides: &sides, slopes: &slopes })?;
                let (low, high) = sides.get(side)?.clone();
                let is_inside = low.as_ref().is_none_or(|low| *low < at) && high.as_ref().is_none_or(|high| at < *high);
                if !is_inside {
                    return None;
                }
                let mut halves = [(Some(at.clone()), high), (low, Some(at))];
                halves.rotate_left(usize::from(!is_lower_first));
                pending.extend(halves.map(|half| {
                    sides[side] = half;
                    (sides.clone(), is_face)
                }));
            }
        }
        Some(())
    }

    fn is_inside(&self, cell: &[Interval]) -> bool {
        self.constraints
            .iter()
            .all(|gap| gap.jet(cell, 0, 0).is_some_and(|jet| jet.iter().all(Interval::is_nonnegative)))
    }

    fn has_sign(&self, gap: &Interval) -> bool {
        if self.is_strict { gap.is_positive() } else { gap.is_nonnegative() }
    }

    /// Moves from the centre one coordinate at a time, each by Taylor's theorem with Lagrange's remainder.
    fn taylor_form(&self, sides: &[Side], cell: &[Interval]) -> Option<Interval> {
        let centre = |(low, high): &Side| {
            Some(Interval::point(&((low.as_ref()? + high.as_ref()?) * Rational::HALF), self.precision))
        };
        let mut place = sides.iter().map(centre).collect::<Option<Vec<_>>>()?;
        let mut total = self.gap.jet(&place, 0, 0)?.pop()?;
        for (along, range) in cell.iter().enumerate().filter(|(along, _)| !is_point(&sides[*along])) {
            let (mut coefficients, offset) = (self.gap.jet(&place, along, self.order - 1)?, range.sub(&place[along]));
            place[along] = range.clone();
            coefficients.push(self.gap.jet(&place, along, self.order)?.pop()?);
            for (k, coefficient) in coefficients.iter().enumerate().skip(1) {
                total = total.add(&coefficient.mul(&offset.powi(k as i64)?));
            }
        }
        Some(total)
    }
}

fn is_point((low, high): &Side) -> bool {
    low.is_some() && low == high
}
