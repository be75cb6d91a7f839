//! The drawings of each certificate.

use std::rc::Rc;

use super::curve::Curve;
use super::estimate::{Estimate, Estimator, evaluate};
use super::links::Links;
use super::parts::{self, Summand};
use super::spending::Spending;
use super::temperature::Temperature;
use crate::check::{Checker, Pick, Rows, Scope, printer};
use crate::elaborate::{Block, BlockKind, Content, File, Origin};
use crate::kernel::{Hypotheses, Op, Term};
use crate::print::{Formula, Printer};
use crate::prove::conjuncts;
use crate::syntax::{GoalKind, Span};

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
    pub bounds: Vec<DrawnBound>,
    /// `None` if the conclusion holds surely, or its probability is not a number.
    pub spending: Option<Spending>,
}

#[derive(Debug)]
pub struct DrawnBound {
    /// What is bounded, such as `R(Q)`.
    pub quantity: Formula,
    pub is_upper: bool,
    /// The number that it was compared with, exactly and as a float.
    pub written_limit: Formula,
    pub limit: f64,
    /// They add up to the bound before it is rounded.
    pub parts: Vec<Summand>,
    /// The name and value of each temperature that a part mentions.
    pub temperatures: Vec<(String, f64)>,
    pub curves: Vec<Curve>,
}

/// The certificates of a `for` are left out: they make a table.
pub fn drawings(checker: &mut Checker, file: &File) -> Vec<Drawings> {
    let certificates = file.blocks.iter().filter(|block| block.kind == BlockKind::Certificate && block.table.is_none());
    certificates.filter_map(|block| drawings_of(checker, block)).collect()
}

fn drawings_of(checker: &mut Checker, block: &Rc<Block>) -> Option<Drawings> {
    let checked = checker.block(block);
    let fact = checked.result.as_ref()?;
    let (item, goal) = block.items.iter().find_map(|item| match &item.content {
        Content::Goal(goal) if goal.kind == GoalKind::Conclude => Some((item, goal)),
        _ => None,
    })?;
    let mut hypotheses = Hypotheses { assumed: checked.hypotheses.clone(), ..Hypotheses::default() };
    for item in &block.items {
        if let Content::Hypothesis(Origin::Observed, statement) = &item.content {
            hypotheses.observed.push(statement.clone());
        }
    }
    hypotheses.observed.extend(checked.tuned.iter().map(Pick::equation));
    let scope =
        Scope { block, hypotheses: &hypotheses, rows: &Rows::default(), effort: checker.options.effort, points: None };
    let (links, printer) = (Links::cited_by(checker, scope, goal), printer(block));
    let unit =
        goal.unknowns.first().map(|unknown| unknown.places.map_or(0.0, |places| libm::exp10(-f64::from(places))));
    let sides = conjuncts(fact).into_iter().take(MAX_BOUNDS);
    Some(Drawings {
        conclusion: item.place.span,
        bounds: sides.filter_map(|side| bound(scope, &printer, &links, side.statement(), unit)).collect(),
        spending: goal.probability.as_ref().and_then(|(p, _)| Spending::of(scope, &printer, &checked.plan, p)),
    })
}

/// `unit` is the most that rounding a `?` may have cost. A number that the user wrote may be as loose as they like.
fn bound(scope: Scope, printer: &Printer, links: &Links, statement: &Term, unit: Option<f64>) -> Option<DrawnBound> {
    let (Op::AtMost | Op::Less, [small, large]) = statement.as_op()? else { return None };
    let is_upper = small.without_origins().has_variables();
    let (target, limit) = if is_upper { (small, large) } else { (large, small) };
    let (written_limit, limit) = (printer.formula(limit), evaluate(limit)?.to_f64());
    let mut estimator = Estimator::new(scope, links);
    // Any other estimate is not the bound that the proof found, so a drawing of it would mislead.
    let explains = |estimate: &Estimate| {
        let slack = (limit - estimate.value.to_f64()) * if is_upper { 1.0 } else { -1.0 };
        let is_close = slack <= CLOSE * limit.abs() + unit.unwrap_or(0.0);
        slack >= -TOLERANCE * limit.abs() && (is_close || unit.is_none() && estimate.is_cited())
    };
    if !target.without_origins().has_variables() || !limit.is_finite() {
        return None;
    }
    let gap = estimator.gap(target, is_upper).filter(explains);
    let estimate = gap.or_else(|| estimator.worst(target, is_upper, &[]).filter(explains))?;
    let pieces = parts::pieces(&estimate)?;
    let used =
        || links.temperatures.iter().filter_map(|temperature| Some((temperature, estimate.temperature(temperature)?)));
    let is_named = |temperature: &Temperature| {
        pieces.iter().flat_map(|piece| &piece.term).any(|term| term.mentions(&temperature.variable))
    };
    let named = used().filter(|(temperature, _)| is_named(temperature));
    let named = named.map(|(temperature, value)| (temperature.variable.name().to_owned(), value));
    Some(DrawnBound {
        quantity: printer.brief_formula(target),
        is_upper,
        written_limit,
        limit,
        temperatures: named.collect(),
        curves: used().filter_map(|(temperature, value)| Curve::of(&estimate, temperature, value, is_upper)).collect(),
        parts: pieces.iter().map(|piece| Summand::of(piece, printer)).collect::<Option<_>>()?,
    })
}
