//! Branch and bound: its conditions, and what it proves against the oracle.

use surebound::kernel::{Cut, Op::*, Refusal::*, Stuck};

use crate::oracle::{holds, value};
use crate::*;

fn cover(goal: &Term, coordinates: &[&Term], premises: &[Term], order: usize, mut cut: impl Cutter) -> Outcome {
    let facts: Vec<_> = premises.iter().map(assume).collect();
    let coordinates: Vec<_> = coordinates.iter().copied().cloned().collect();
    Fact::cover(goal, &coordinates, &facts.iter().collect::<Vec<_>>(), (order, 64), &mut cut)
}

trait Cutter: FnMut(Stuck) -> Option<Cut> {}
impl<T: FnMut(Stuck) -> Option<Cut>> Cutter for T {}

/// Halves the widest side, so many times. An unbounded side is cut as if it stopped at 8 or -8.
fn halving(mut cuts: usize) -> impl Cutter {
    move |stuck: Stuck| {
        cuts = cuts.checked_sub(1)?;
        let ends = stuck.sides.iter().cloned().map(|(a, b)| (a.unwrap_or(ratio(-8, 1)), b.unwrap_or(ratio(8, 1))));
        let (side, (low, high)) = ends.enumerate().max_by_key(|(_, (low, high))| high - low)?;
        Some(Cut { side, at: (low + high) * Rational::HALF, is_lower_first: cuts.is_multiple_of(2) })
    }
}

fn within(x: &Term, low: i64, high: i64) -> Vec<Term> {
    vec![x.at_least(low), x.at_most(high)]
}

/// Whether the goal is proved along one coordinate. Every order must agree.
#[track_caller]
fn proves(goal: Term, x: &Term, premises: &[Term]) -> bool {
    let [first, rest @ ..] =
        [0, 2, 3, usize::MAX].map(|order| cover(&goal, &[x], premises, order, halving(200)).is_ok());
    assert_eq!(rest, [first; 3], "{goal:?}");
    first
}

#[test]
fn the_goal_is_an_inequality_and_rests_on_the_premises() {
    let [x] = numbers();
    let (goal, unit) = ((&x * (int(1) - &x)).at_most(ratio(1, 4)), within(&x, 0, 1));
    gives(cover(&goal, &[&x], &unit, 2, halving(0)), goal.clone(), &unit);
    gives(cover(&goal, &[&x, &x, &(&x * 2)], &unit, 2, halving(50)), goal, &unit);
    for goal in [x.equals(2), x.integer(), &x + 1, x.at_most(Term::truth())] {
        refuses(cover(&goal, &[&x], &unit, 2, halving(9)), Shape);
    }
    assert!(proves(x.at_least(0), &x, &unit) && !proves(x.above(0), &x, &unit));
}

#[test]
fn coordinates_and_constants_are_defined() {
    let [x] = numbers();
    for part in [x.log(), applied("f", &[&x]).1] {
        let goal = part.pow(2).at_least(0);
        refuses(cover(&goal, &[&part], &[], 2, halving(9)), Undefined);
        assert!(cover(&goal, &[], &[], 2, halving(9)).is_err());
        needs(cover(&goal, &[&part], &[part.defined()], 2, halving(9)), &[part.defined()]);
    }
    refuses(cover(&(int(0).log() * int(0)).at_most(&x * int(0)), &[&x], &[], 2, halving(9)), Undefined);
}

#[test]
fn the_goal_is_defined_up_to_the_edge() {
    let [x] = numbers();
    for part in [x.log(), (-&x).log(), int(1) / &x, x.pow(-2), x.pow(ratio(-1, 2)), (&x - 1).pow(ratio(5, 2))] {
        for zero in [&part * int(0), part.pow(0) - 1] {
            assert!(!proves((zero + &x).at_least(0), &x, &within(&x, 0, 1)), "{part:?}");
        }
    }
    assert!(!proves(((-&x).log() * int(0) + &x).at_least(0), &x, &within(&x, 1, 2)));
    assert!(proves((&x - &x + x.pow(ratio(3, 2))).at_least(0), &x, &within(&x, 0, 1)));
}

#[test]
fn a_corner_or_a_jump_has_no_slope() {
    let [x] = numbers();
    let third = &x - ratio(1, 3);
    for f in [third.abs(), third.with(Max, -&third), third.pow(2).pow(Rational::HALF), &x - x.apply(Floor)] {
        assert!(!proves(f.above(0), &x, &[x.at_least(ratio(-1, 2)), x.at_most(ratio(3, 4))]), "{f:?}");
    }
    assert!(proves(x.abs().at_most(1), &x, &within(&x, -1, 1)));
    assert!(!proves(int(2).pow(&x).at_most(3), &x, &within(&x, 0, 2)));
}

#[test]
fn a_face_is_at_the_low_values_and_is_not_at_infinity() {
    let [x] = numbers();
    for (y, outward, inward) in [(x.clone(), x.at_least(0), x.at_most(0)), (-&x, x.at_most(0), x.at_least(0))] {
        assert!(proves(y.exp().at_least(&y + 1), &x, std::slice::from_ref(&outward)));
        assert!(!proves(y.exp().above(&y + 1), &x, &[outward]));
        assert!(!proves(y.at_least(-100), &x, &[inward]));
    }
    assert!(!proves(x.pow(2).at_most(100), &x, &[]));
}

#[test]
fn a_piece_is_excluded_only_if_a_premise_fails_on_all_of_it() {
    let [x] = numbers();
    let given = |premise: Term| [within(&x, 0, 4), vec![premise]].concat();
    assert!(proves(x.above(1), &x, &given(x.pow(2).at_least(2))));
    assert!(!proves(x.at_least(ratio(3, 2)), &x, &given(x.pow(2).at_least(2))));
    assert!(!proves(x.above(0), &x, &given(x.pow(2).at_most(0))));
    assert!(!proves(x.above(2), &x, &given((&x - 1).log().at_most(0))));
    assert!(!proves(x.above(1), &x, &given(x.pow(2).at_least(2).or(Term::truth()))));
}

#[test]
fn a_cut_is_inside_a_side_and_both_halves_count() {
    let [x] = numbers();
    let once = |goal: Term, side: usize, at: i64, is_lower_first: bool| {
        let mut cut = Some(Cut { side, at: at.into(), is_lower_first });
        cover(&goal, &[&x], &within(&x, -1, 1), 2, |_: Stuck| cut.take())
    };
    for is_lower_first in [false, true] {
        assert!(once((&x * &x).with(Min, 1).at_least(0), 0, 0, is_lower_first).is_ok());
        refuses(once((&x * &x).with(Min, 1).at_least(0), 1, 0, is_lower_first), Mismatch);
        for y in [x.clone(), -&x] {
            refuses(once(y.with(Max, 0).at_most(0), 0, 0, is_lower_first), Mismatch);
        }
    }
    for at in [-2, -1, 1, 2] {
        let mut calls = 0;
        let cut = |_: Stuck| {
            calls += 1;
            (calls < 9).then(|| Cut { side: 0, at: at.into(), is_lower_first: true })
        };
        refuses(cover(&x.abs().above(0), &[&x], &within(&x, -1, 1), 2, cut), Mismatch);
        assert_eq!(calls, 1);
    }
}

#[test]
fn a_taylor_form_has_its_remainder_and_its_cross_terms() {
    let [x, y] = numbers();
    // On a small square, a remainder of too high a power would be too small.
    for scale in [1, 16] {
        let square: Vec<_> =
            [&x, &y].iter().flat_map(|own| [own.at_least(ratio(-1, scale)), own.at_most(ratio(1, scale))]).collect();
        let [u, v] = [&x, &y].map(|own| own * scale);
        for f in (1..7).map(|k| u.pow(k)).chain([&u * &v, u.pow(2) * v.pow(2)]) {
            for order in 1..7 {
                refuses(cover(&f.at_most(ratio(99, 100)), &[&x, &y], &square, order, halving(0)), Mismatch);
            }
        }
    }
}

/// Less its tangent at 1, a function is a parabola that one Taylor form bounds closely.
#[test]
fn a_taylor_form_has_the_right_curvature() {
    let (v, x) = number("x");
    let near = [x.at_least(ratio(63, 64)), x.at_most(ratio(65, 64))];
    let powers = [-4, -1, 1, 3, 6].map(|halves| (x.pow(ratio(halves, 2)) - 1, ratio(halves, 2)));
    for (f, slope) in powers.into_iter().chain([x.log(), (&x - 1).exp() - 1].map(|f| (f, Rational::ONE))) {
        let bend = (f - (&x - 1) * slope) * 4096;
        let edge = Term::from(Rational::from_f64(value(&bend, &[(v.clone(), 65.0 / 64.0)]).unwrap()).unwrap());
        for (share, is_true) in [(ratio(9, 10), false), (ratio(11, 10), true)] {
            let goal = (&bend / &edge).at_most(share);
            assert_eq!(cover(&goal, &[&x], &near, 4, halving(0)).is_ok(), is_true, "{goal:?}");
        }
    }
}

struct Random(u64);

impl Random {
    fn below(&mut self, count: i64) -> i64 {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.0 >> 33) as i64 % count
    }

    fn term(&mut self, leaves: &[Term; 2], depth: u32) -> Term {
        if depth == 0 {
            return leaves.get(self.below(3) as usize).cloned().unwrap_or_else(|| ratio(self.below(9) - 3, 2).into());
        }
        let (a, b) = (self.term(leaves, depth - 1), self.term(leaves, depth - 1));
        match self.below(14) {
            0..=6 => a.with([Add, Subtract, Subtract, Multiply, Multiply, Divide, Max][self.below(7) as usize], b),
            7 | 8 => a.pow(ratio(self.below(10) - 3, 2)) - b,
            9 => a.exp() - b,
            10 => (a + 2).log() - b,
            11 => a.exp().pow(b),
            12 => a.abs() - b,
            _ => a.pow(2) + b,
        }
    }
}

/// Each claim puts a bound just above or just below the least value on a grid.
#[test]
fn what_is_proved_holds_at_every_sampled_point() {
    let (mut random, mut proved) = (Random(1), 0);
    let ((v, x), (w, y)) = (number("x"), number("y"));
    let leaves = [x.clone(), y.clone()];
    for _ in 0..400 {
        let (f, a, b) = (random.term(&leaves, 2), random.below(4) - 2, random.below(4) - 2);
        let (width, height) = (1 + random.below(2), random.below(3));
        let mut premises = [within(&x, a, a + width), within(&y, b, b + height)].concat();
        premises.extend((random.below(3) == 0).then(|| random.term(&leaves, 1).at_least(0)));
        let along = |start: i64, length: i64| (0..=16 * length).map(move |k| start as f64 + k as f64 / 16.0);
        let points = along(a, width).flat_map(|s| along(b, height).map(move |t| (s, t)));
        let places = points.map(|(s, t)| [(v.clone(), s), (w.clone(), t)]);
        let allowed = places.filter(|place| premises.iter().all(|premise| holds(premise, place, false)));
        let values: Vec<_> = allowed.map(|place| value(&f, &place)).collect();
        let least = values.iter().flatten().copied().reduce(f64::min).unwrap_or(0.0);
        let inner = f.arguments().first().unwrap_or(&x);
        for excess in [1e-9, 1e-3, -1e-2] {
            let bound = Rational::from_f64(least + excess * (1.0 + least.abs())).unwrap();
            let goal = Term::from(bound).with([AtMost, Less][random.below(2) as usize], &f);
            let coordinates = [&x, &y, inner];
            let count = if inner.has_variables() { [1, 2, 2, 2, 3][random.below(5) as usize] } else { 2 };
            if cover(&goal, &coordinates[..count], &premises, 1 + random.below(5) as usize, halving(30)).is_ok() {
                let is_true = values.iter().all(|value| value.is_some() && excess < 0.0);
                assert!(is_true, "{goal:?} from {premises:?}");
                proved += 1;
            }
        }
    }
    assert!(proved > 150, "{proved}");
}

#[test]
fn a_literal_is_no_coordinate() {
    let ([x], third) = (numbers(), Term::from(ratio(1, 3)));
    refuses(cover(&x.pow(&third).below(16), &[&third], &[x.equals(4096)], 2, halving(0)), Shape);
}

#[test]
fn a_face_stands_for_a_piece_on_which_the_premises_hold() {
    let [x] = numbers();
    let tight = |premise: Term| {
        cover(&x.exp().at_least(&x + 1), &[&x], &[within(&x, 0, 1), vec![premise]].concat(), 2, halving(0))
    };
    assert!(tight(x.pow(2).at_most(2)).is_ok());
    // Here a cut may do better, by leaving out the part that has the face.
    refuses(tight((x.pow(2) * 2).at_least(1)), Mismatch);
}

#[test]
fn the_half_that_was_asked_for_comes_first_and_a_point_has_no_slope() {
    let [x, y] = numbers();
    for (is_lower_first, expected) in [(true, (-1, 0)), (false, (0, 1))] {
        let mut seen = Vec::new();
        let cut = |stuck: Stuck| {
            seen.push(stuck.sides[0].clone());
            assert!(stuck.slopes[1].is_none());
            (seen.len() == 1).then_some(Cut { side: 0, at: Rational::ZERO, is_lower_first })
        };
        let premises = [within(&x, -1, 1), within(&y, 2, 2)].concat();
        refuses(cover(&(x.abs() + &y).above(9), &[&x, &y], &premises, 2, cut), Mismatch);
        assert_eq!(seen[1], (Some(expected.0.into()), Some(expected.1.into())));
    }
}

#[test]
fn a_part_without_a_formula_is_a_constant_with_a_range() {
    let (Setting { z, p, .. }, [x]) = (Setting::new(&["a", "b"]), numbers());
    let (mass, bump) = (p.with(Mass, &z), &x * (int(1) - &x));
    let premises = [within(&x, 0, 1), within(&mass, 0, 1)].concat();
    assert!(cover(&(&bump + mass).at_most(ratio(5, 4)), &[&x], &premises, 2, halving(0)).is_ok());
    assert!(cover(&(-&bump * Term::op(Pi, Vec::new())).at_least(-1), &[&x], &premises, 2, halving(0)).is_ok());
    // A power of an exponential has a formula unless it is itself the coordinate.
    let power = x.exp().pow(2);
    assert!(
        cover(&(&power * (int(1) - &power)).at_most(ratio(1, 4)), &[&power], &within(&power, 0, 1), 2, halving(0))
            .is_ok()
    );
    assert!(cover(&x.exp().pow(&x).at_least(x.pow(2) + 1), &[&x], &within(&x, 1, 2), 2, halving(0)).is_ok());
}
