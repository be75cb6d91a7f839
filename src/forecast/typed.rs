//! Where a file types the number that is to vary, and the bounds that its certificates state.

use crate::diagnostic::Diagnostic;
use crate::elaborate::constant;
use crate::number::Rational;
use crate::syntax::{
    self, BlockKind, Expr, ExprKind, GoalKind, Item, ItemKind, Range, Rule, Span, Statement, StatementKind, Token,
};

/// One certificate.
pub struct Subject {
    pub name: String,
    /// Its position among the file's items.
    pub position: usize,
    pub typed: Rational,
    /// Each `NAME = number` that it can see.
    pub places: Vec<Span>,
    /// The observations that divide by the name, as a count over `n` does.
    pub moving: Vec<Span>,
    pub conclusion: Span,
    pub limits: Vec<Limit>,
    /// Whether those are numbers to reach.
    pub has_target: bool,
}

/// A side of the conclusion that is a number or a `?`.
pub struct Limit {
    pub span: Span,
    pub is_upper: bool,
    pub value: Option<Rational>,
}

fn literal(text: &str) -> Option<Rational> {
    constant(&syntax::parse_term(text).ok()?)
}

/// The numbers that are the whole of what the name is set to.
fn typed_numbers(text: &str, name: &str) -> Vec<(Span, Rational)> {
    let tokens = syntax::tokenize(text).unwrap_or_default();
    let goes_on = |token: &Token| matches!(token.text, "+" | "-" | "−" | "*" | "·" | "×" | "/" | "^" | "..");
    let typed = |at: usize| {
        let [word, sign, number, rest @ ..] = &tokens[at..] else { return None };
        let is_alone =
            !tokens[..at].last().is_some_and(|it| goes_on(it) || it.text == ".") && !rest.first().is_some_and(goes_on);
        let is_set = word.rule == Rule::name && word.text == name && sign.text == "=" && is_alone;
        Some((number.span, is_set.then(|| literal(number.text))??))
    };
    (0..tokens.len()).filter_map(typed).collect()
}

fn limits(statement: &Statement) -> Vec<(&Expr, bool)> {
    use syntax::Comparison::{AtLeast, AtMost, Greater, Less};
    let ends: Vec<(&Expr, bool)> = match &statement.kind {
        StatementKind::Chain(first, links) => match (links.first(), links.last()) {
            (Some((Less | AtMost, _)), Some((_, last))) => vec![(first, false), (last, true)],
            (Some((Greater | AtLeast, _)), Some((_, last))) => vec![(first, true), (last, false)],
            _ => Vec::new(),
        },
        StatementKind::In(_, Range::Real { low: Some(low), high: Some(high) }) => {
            vec![(&low.value, false), (&high.value, true)]
        }
        _ => Vec::new(),
    };
    ends.into_iter()
        .filter(|(end, _)| constant(end).is_some() || matches!(end.kind, ExprKind::Unknown { .. }))
        .collect()
}

pub fn subjects(text: &str, items: &[Item], name: &str) -> Result<Vec<Subject>, Diagnostic> {
    let (numbers, mut found) = (typed_numbers(text, name), Vec::new());
    let is_shared = |item: &Item| match &item.kind {
        ItemKind::Block(block) => block.kind == BlockKind::Setting,
        kind => matches!(kind, ItemKind::Let { .. }),
    };
    for (position, item) in items.iter().enumerate() {
        let ItemKind::Block(block @ syntax::Block { kind: BlockKind::Certificate, .. }) = &item.kind else { continue };
        let within = |item: &Item| {
            let span = item.span.start..item.span.end;
            numbers.iter().filter(move |(number, _)| span.contains(&number.start))
        };
        let mut seen: Vec<_> = within(item).collect();
        if seen.is_empty() {
            seen.extend(items[..position].iter().filter(|item| is_shared(item)).flat_map(within));
        }
        let conclusion = block.items.iter().find_map(|item| match &item.kind {
            ItemKind::Goal(goal) if goal.kind == GoalKind::Conclude => Some(&goal.statement),
            _ => None,
        });
        let (Some((_, typed)), Some(conclusion)) = (seen.first(), conclusion) else { continue };
        if let Some((_, other)) = seen.iter().find(|(_, value)| value != typed) {
            let (block, [one, other]) = (&block.name.text, [typed, other].map(Rational::to_short_string));
            let error =
                Diagnostic::new(None, format!("for certificate {block}, `{name}` is typed as both {one} and {other}"));
            return Err(error.help("give the one to vary a name of its own, with `let`"));
        }
        let is_moving = |item: &&Item| {
            let tokens = syntax::tokenize(&text[item.span.start..item.span.end]).unwrap_or_default();
            let is_divisor = |pair: &[Token]| pair[0].text == "/" && pair[1].text == name;
            tokens.first().is_some_and(|it| it.text == "observe") && tokens.windows(2).any(is_divisor)
        };
        let limits = limits(conclusion);
        found.push(Subject {
            name: block.name.text.clone(),
            position,
            typed: typed.clone(),
            places: seen.iter().map(|(span, _)| *span).collect(),
            moving: block.items.iter().filter(is_moving).map(|item| item.span).collect(),
            conclusion: conclusion.span,
            has_target: limits.iter().all(|(end, _)| constant(end).is_some()),
            limits: limits
                .into_iter()
                .map(|(end, is_upper)| Limit { span: end.span, is_upper, value: constant(end) })
                .collect(),
        });
    }
    let error = Diagnostic::new(None, format!("no certificate outside a `for` has `{name} =` and a typed number"));
    let help = format!("a plan comes before the data: write `{name} = 1000`, and observe the figures that you expect");
    if found.is_empty() { Err(error.help(help)) } else { Ok(found) }
}
