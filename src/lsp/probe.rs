//! What is known of a term where it stands, found by checking a `show` in its item's place.

use super::cursor::Cursor;
use super::project::inner_items;
use crate::check::{Checker, ItemKind as Kind};
use crate::elaborate::{Block, Content, Draft, Role, gets_verdict, heading};
use crate::kernel::Variable;
use crate::print::Answer;
use crate::syntax::{self, BlockKind, Expr, ExprKind, Item, ItemKind, Name};

#[derive(Default)]
pub struct Knowledge {
    /// Set if all this is of the name at the term's head, and not of the term.
    pub head: Option<String>,
    /// The exact value, or an enclosure.
    pub value: Option<Answer>,
    /// Whether hypotheses may have gone into the value.
    pub is_conditional: bool,
    /// The samples that it may depend on. `None` if it could not be read, or there are no samples to speak of.
    pub samples: Option<Vec<String>>,
    pub populations: Vec<String>,
}

/// A term with a bound variable has no value, but the name at its head may still have its samples.
pub fn probe(draft: &mut Draft, checker: &mut Checker, cursor: &Cursor, term: &Expr, written: &str) -> Knowledge {
    let Some(item) = showing(&cursor.path, term) else { return Knowledge::default() };
    let file = draft.try_out(item);
    let Some(block) = file.blocks.last() else { return Knowledge::default() };
    // Out of its binder, such a name could be taken for an imported one.
    let is_bound = |name: &Name| cursor.bound.iter().any(|bound| bound.text == name.text);
    let stands_alone = !cursor.is_redrawn && !syntax::names_in(written).iter().any(is_bound);
    let shown = block.items.iter().find_map(|item| match &item.content {
        Content::Show(term) if stands_alone => Some(term),
        _ => None,
    });
    let mut knowledge = match (shown, &term.kind) {
        (Some(shown), _) => dependence(block, &Vec::from_iter(shown.variables())),
        (None, ExprKind::Name(name) | ExprKind::Call(name, _)) if cursor.touches(name.span) && !is_bound(name) => {
            let known = variables_of(block, name).map(|variables| dependence(block, &variables));
            Knowledge { head: Some(name.text.clone()), ..known.unwrap_or_default() }
        }
        _ => Knowledge::default(),
    };
    // Under `for` each row has a value of its own.
    if shown.is_some() && block.table.is_none() {
        let items = checker.check(&file).blocks.into_iter().flat_map(|block| block.items);
        knowledge.value = items.filter(|item| item.kind == Kind::Show).find_map(|item| item.value);
    }
    knowledge
}

/// The outermost item of the path, cut off after the innermost, with no goals and with a `show` at its end.
fn showing(path: &[&Item], term: &Expr) -> Option<Item> {
    let show = Item { kind: ItemKind::Show(term.clone()), span: term.span };
    let (outer, inner) = path.split_first()?;
    let end = inner.first().map_or(0, |item| item.span.end);
    let is_braced = inner.len() > 1;
    let is_kept = |item: &&Item| {
        let keyword = heading(item).0;
        let is_needed = !gets_verdict(keyword) && !matches!(keyword, "theorem" | "certificate" | "axiom");
        is_needed && (item.span.end < end || item.span.end == end && !is_braced)
    };
    let mut items: Vec<Item> = inner_items(outer).iter().filter(is_kept).cloned().collect();
    let kind = match &outer.kind {
        ItemKind::Block(block) => {
            items.push(show);
            // Any item may stand in a certificate.
            let (name, setting) = (Name { text: String::new(), span: block.name.span }, block.setting.clone());
            ItemKind::Block(syntax::Block { kind: BlockKind::Certificate, name, setting, cite: None, items })
        }
        ItemKind::Loop(written) => {
            items.push(showing(inner, term)?);
            ItemKind::Loop(syntax::Loop {
                row: written.row.clone(),
                table: written.table.clone(),
                format: written.format.clone(),
                by: written.by.clone(),
                items,
            })
        }
        _ => return Some(Item { span: outer.span, ..show }),
    };
    Some(Item { kind, span: outer.span })
}

/// The variables of a name that is no number: a distribution, a sample or a function.
fn variables_of(block: &Block, name: &Name) -> Option<Vec<Variable>> {
    let declared = block.declarations.iter().find(|declared| declared.variable.name() == name.text);
    let abbreviation = || block.abbreviations.iter().rfind(|(defined, _)| *defined == name.text);
    let variables = declared.map(|declared| vec![declared.variable.clone()]);
    variables.or_else(|| Some(Vec::from_iter(abbreviation()?.1.body.variables())))
}

fn dependence(block: &Block, variables: &[Variable]) -> Knowledge {
    let (mut samples, mut populations, mut has_samples) = (Vec::new(), Vec::new(), false);
    for declared in &block.declarations {
        let named = &declared.variable;
        has_samples |= matches!(declared.role, Role::Sample(_));
        match declared.role {
            Role::Sample(_) if variables.iter().any(|variable| variable.depends_on(named)) => {
                samples.push(named.name().into())
            }
            Role::Population if variables.contains(named) => populations.push(named.name().into()),
            _ => {}
        }
    }
    let is_conditional = block.declarations.iter().any(|declared| variables.contains(&declared.variable));
    Knowledge { head: None, value: None, is_conditional, samples: has_samples.then_some(samples), populations }
}
