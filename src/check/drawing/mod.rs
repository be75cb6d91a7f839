//! The figures that a report draws. They are estimates, made after the verdicts, and no verdict rests on them.

mod estimate;
mod links;
mod parts;
mod spending;
mod temperature;

use std::rc::Rc;

pub use parts::{Meaning, Summand};
pub use spending::Spending;
pub use temperature::Curve;

use super::Checker;
use super::block::Run;
use crate::elaborate::{Block, BlockKind, Content, File, Origin};
use crate::kernel::{Op, Term};
use crate::prove::conjuncts;
use crate::syntax::{GoalKind, Span};
use estimate::{Estimate, Estimator, evaluate};
use links::Links;

/// How much worse than the certified number an estimate may be, as a share of it, and still explain it.
const TOLERANCE: f64 = 1e-9;
/// How much better it may be, beyond the rounding.
const CLOSE: f64 = 0.01;
/// How many sides of a conclusion are drawn.
const MAX_BOUNDS: usize = 4;

/// Of one certificate whose conclusion is certified or assumed.
#[derive(Debug)]
pub struct Drawings {
    pub conclusion: Span,
    /// One for each comparison with a number that the cited results could be followed to.
    pub bounds: Vec<Bound>,
    /// `None` if the conclusion holds surely, or its probability is not a number.
    pub spending: Option<Spending>,
}

#[derive(Debug)]
pub struct Bound {
    /// What is bounded, such as `R(Q)`.
    pub quantity: String,
    pub is_upper: bool,
    /// The number that it was compared with, exactly and as a float.
    pub written_limit: String,
    pub limit: f64,
    /// They add up to the bound before it is rounded.
    pub parts: Vec<Summand>,
    /// The name and value of each temperature that a part mentions.
    pub temperatures: Vec<(String, f64)>,
    pub curves: Vec<Curve>,
}

impl Checker {
    /// The certificates of a `for` are left out: they make a table.
    pub fn drawings(&mut self, file: &File) -> Vec<Drawings> {
        let certificates =
            file.blocks.iter().filter(|block| block.kind == BlockKind::Certificate && block.table.is_none());
        certificates.filter_map(|block| self.drawings_of(block)).collect()
    }

    fn drawings_of(&mut self, block: &Rc<Block>) -> Option<Drawings> {
        let checked = self.block(block);
        let fact = checked.result.as_ref()?;
        let (item, goal) = block.items.iter().find_map(|item| match &item.content {
            Content::Goal(goal) if goal.kind == GoalKind::Conclude => Some((item, goal)),
            _ => None,
        })?;
        let mut run = Run::new(self, block);
        run.hypotheses.assumed.clone_from(&checked.hypotheses);
        for item in &block.items {
            if let Content::Hypothesis(Origin::Observed, statement) = &item.content {
                run.hypotheses.observed.push(statement.clone());
            }
        }
        let links = Links::cited_by(&mut run, goal);
        let unit = goal.unknown.as_ref().map(|own| own.places.map_or(0.0, |places| libm::exp10(-f64::from(places))));
        let sides = conjuncts(fact).into_iter().take(MAX_BOUNDS);
        Some(Drawings {
            conclusion: item.place.span,
            bounds: sides.filter_map(|side| bound(&run, &links, side.statement(), unit)).collect(),
            spending: goal.probability.as_ref().and_then(|(p, _)| Spending::of(&run, &checked.plan, p)),
        })
    }
}

/// `unit` is the most that rounding a `?` may have cost. A number that the user wrote may be as loose as they like.
fn bound(run: &Run, links: &Links, statement: &Term, unit: Option<f64>) -> Option<Bound> {
    let (Op::AtMost | Op::Less, [small, large]) = statement.as_op()? else { return None };
    let is_upper = small.without_origins().has_variables();
    let (target, limit) = if is_upper { (small, large) } else { (large, small) };
    let (written_limit, limit) = (run.printer.print(limit), evaluate(limit)?.to_f64());
    let mut estimator = Estimator::new(run, links);
    // Any other estimate is not the bound that the proof found, so a drawing of it would mislead.
    let explains = |estimate: &Estimate| {
        let slack = (limit - estimate.value.to_f64()) * if is_upper { 1.0 } else { -1.0 };
        let is_close = slack <= CLOSE * limit.abs() + unit.unwrap_or(0.0);
        slack >= -TOLERANCE * limit.abs() && (is_close || unit.is_none() && estimate.is_cited())
    };
    (target.without_origins().has_variables() && limit.is_finite()).then_some(())?;
    let gap = estimator.gap(target, is_upper).filter(explains);
    let estimate = gap.or_else(|| estimator.worst(target, is_upper, &[]).filter(explains))?;
    let parts = parts::of(&estimate, &run.printer)?;
    let used = || links.temperatures.iter().filter_map(|own| Some((own, estimate.temperature(own)?)));
    let is_named = |name: &str| parts.iter().any(|part| part.term.as_ref().is_some_and(|term| term.contains(name)));
    let named = used().map(|(own, value)| (own.variable.name().to_owned(), value)).filter(|(name, _)| is_named(name));
    Some(Bound {
        quantity: run.printer.brief(target),
        is_upper,
        written_limit,
        limit,
        temperatures: named.collect(),
        curves: used().filter_map(|(own, value)| Curve::of(&estimate, own, value, is_upper)).collect(),
        parts,
    })
}
