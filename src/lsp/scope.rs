//! The names that can be used at a position, and where each is declared.

use super::cursor::{Cursor, Mention, Namespace, declared_names, quantified};
use super::project::{Project, Text, inner_items};
use crate::syntax::{Block, ExprKind, Item, ItemKind, Name};

#[derive(Clone, Copy)]
pub struct Symbol<'a> {
    pub name: &'a Name,
    pub namespace: Namespace,
    pub home: &'a Text,
    /// The item that declares it. A bound variable has none.
    pub item: Option<&'a Item>,
}

impl Project {
    /// Nearest first, so that the first of a name is the one that is meant.
    pub fn visible<'a>(&'a self, cursor: &Cursor<'a>) -> Vec<Symbol<'a>> {
        let home = self.edited();
        let mut symbols: Vec<_> = cursor.bound.iter().rev().map(|name| Symbol::value(name, home, None)).collect();
        for item in cursor.path.iter().rev() {
            symbols.extend(declared_in(inner_items(item), home, cursor.offset));
            match &item.kind {
                ItemKind::Block(block) => symbols.extend(self.inherited(block, home)),
                ItemKind::Loop(table_loop) => symbols.push(Symbol::value(&table_loop.row, home, Some(item))),
                _ => {}
            }
        }
        symbols.extend(self.outside_blocks(home, cursor.offset));
        symbols
    }

    pub fn resolve<'a>(&'a self, cursor: &Cursor<'a>) -> Option<Symbol<'a>> {
        let Mention { name, namespace, callee } = cursor.mention.as_ref()?;
        let found = find(self.visible(cursor), &callee.unwrap_or(name).text, *namespace)?;
        if callee.is_some() { find(self.parameters(found), &name.text, Namespace::Value) } else { Some(found) }
    }

    /// The names that a theorem, a setting or a quantified fact can be given values for.
    pub fn parameters<'a>(&'a self, callee: Symbol<'a>) -> Vec<Symbol<'a>> {
        let statement = match callee.item.map(|item| &item.kind) {
            Some(ItemKind::Block(block)) => {
                let declared = declared_in(&block.items, callee.home, usize::MAX);
                return declared.chain(self.inherited(block, callee.home)).filter(Symbol::is_parameter).collect();
            }
            Some(ItemKind::Goal(goal)) => &goal.statement,
            Some(ItemKind::Assume(_, statement) | ItemKind::Observe(_, statement)) => statement,
            _ => return Vec::new(),
        };
        quantified(statement).into_iter().map(|name| Symbol::value(name, callee.home, None)).collect()
    }

    /// What a block has from its setting, from the setting of that, and so on.
    fn inherited<'a>(&'a self, mut block: &'a Block, mut home: &'a Text) -> Vec<Symbol<'a>> {
        let (mut symbols, mut seen) = (Vec::new(), Vec::<&Block>::new());
        while let Some((name, arguments)) = &block.setting {
            // `H = {a, b}` declares the points.
            let sets = arguments.iter().filter_map(|argument| match &argument.value.kind {
                ExprKind::Set(points) => Some(points),
                _ => None,
            });
            symbols.extend(sets.flatten().filter_map(|point| match &point.kind {
                ExprKind::Name(name) => Some(Symbol::value(name, home, None)),
                _ => None,
            }));
            seen.push(block);
            let is_new = |symbol: &Symbol| seen.iter().all(|block| !std::ptr::eq(&block.name, symbol.name));
            let candidates = self.outside_blocks(home, name.span.start).into_iter().filter(is_new);
            let Some(found) = find(candidates, &name.text, Namespace::Setting) else { break };
            let Some(ItemKind::Block(setting)) = found.item.map(|item| &item.kind) else { break };
            (block, home) = (setting, found.home);
            symbols.extend(declared_in(&block.items, home, usize::MAX));
        }
        symbols
    }

    /// The file's own names, and then those that it imports.
    fn outside_blocks<'a>(&'a self, home: &'a Text, offset: usize) -> Vec<Symbol<'a>> {
        let (mut texts, mut symbols) = (vec![home], Vec::new());
        let mut next = 0;
        while let Some(&text) = texts.get(next) {
            let end = if next == 0 { offset } else { usize::MAX };
            symbols.extend(declared_in(&text.items, text, end));
            for item in text.items.iter().filter(|item| item.span.start <= end) {
                let ItemKind::Use(import) = &item.kind else { continue };
                let is_new = |used: &&Text| texts.iter().all(|known| known.origin != used.origin);
                texts.extend(self.used(text, import).filter(is_new));
            }
            next += 1;
        }
        symbols
    }
}

impl<'a> Symbol<'a> {
    fn value(name: &'a Name, home: &'a Text, item: Option<&'a Item>) -> Symbol<'a> {
        Symbol { name, namespace: Namespace::Value, home, item }
    }

    fn is_parameter(&self) -> bool {
        let declares =
            |item: &Item| matches!(item.kind, ItemKind::Declare(..) | ItemKind::Spaces(_) | ItemKind::Sample { .. });
        self.item.is_some_and(declares)
    }
}

/// The names of the items that start no later than `offset`.
pub fn declared_in<'a>(items: &'a [Item], home: &'a Text, offset: usize) -> impl Iterator<Item = Symbol<'a>> {
    items.iter().filter(move |item| item.span.start <= offset).flat_map(move |item| {
        declared_names(item).into_iter().map(move |(name, namespace)| Symbol {
            name,
            namespace,
            home,
            item: Some(item),
        })
    })
}

pub fn find<'a>(symbols: impl IntoIterator<Item = Symbol<'a>>, name: &str, namespace: Namespace) -> Option<Symbol<'a>> {
    symbols.into_iter().find(|symbol| symbol.name.text == name && symbol.namespace == namespace)
}
