//! What an entry takes, assumes and concludes, as written, with its setting spelt out and its proof left out.

use super::parsed::Parsed;
use crate::syntax::{Block, BlockKind, GoalKind, Item, ItemKind, Name};

#[derive(Default)]
pub struct Signature {
    arguments: Vec<String>,
    assumptions: Vec<String>,
    conclusion: Vec<String>,
    /// Each name with its definition, oldest first.
    definitions: Vec<(String, String)>,
}

impl Signature {
    pub fn of(item: &Item, module: &Parsed, library: &[Parsed]) -> Signature {
        let mut signature = Signature::default();
        for source in library {
            let definitions = source.items.iter().filter(|item| matches!(item.kind, ItemKind::Let { .. }));
            definitions.for_each(|definition| signature.add(definition, source, &[]));
        }
        match &item.kind {
            ItemKind::Block(block) => signature.add_block(block, module, library),
            ItemKind::Goal(claim) => signature.conclusion.push(module.line(claim.statement.span)),
            _ => {}
        }
        signature.drop_unmentioned();
        signature
    }

    /// The parts that are not empty, each with its label.
    pub fn sections(&self) -> Vec<(&'static str, Vec<String>)> {
        let sections = [
            ("Arguments", self.arguments.clone()),
            ("Assumes", self.assumptions.clone()),
            ("Concludes", self.conclusion.clone()),
            ("Where", self.definitions.iter().map(|(_, text)| text.clone()).collect()),
        ];
        sections.into_iter().filter(|(_, lines)| !lines.is_empty()).collect()
    }

    fn add_block(&mut self, block: &Block, module: &Parsed, library: &[Parsed]) {
        let (mut chain, mut given) = (vec![(block, module)], Vec::new());
        while let Some(&(Block { setting: Some((name, arguments)), .. }, user)) = chain.last() {
            for (label, value) in
                arguments.iter().filter_map(|argument| Some((argument.name.as_ref()?, &argument.value)))
            {
                given.push((label.text.clone(), user.line(label.span.through(value.span))));
            }
            let is_new = |setting: &Block| chain.iter().all(|(seen, _)| !std::ptr::eq(*seen, setting));
            let mut homes = [user].into_iter().chain(library);
            let found = homes.find_map(|home| Some((home.block(BlockKind::Setting, &name.text)?.0, home)));
            let Some(found) = found.filter(|(setting, _)| is_new(setting)) else { break };
            chain.push(found);
        }
        for (block, home) in chain.into_iter().rev() {
            block.items.iter().for_each(|item| self.add(item, home, &given));
        }
    }

    /// A name that is `given` a value in a header is a definition, and no argument.
    fn add(&mut self, item: &Item, module: &Parsed, given: &[(String, String)]) {
        let written = module.line(item.span);
        let (keyword, rest) = written.split_once(' ').unwrap_or_default();
        let value = |name: &Name| given.iter().find(|(label, _)| *label == name.text).cloned();
        match &item.kind {
            ItemKind::Spaces(_) | ItemKind::Sample { .. } => self.arguments.push(written),
            ItemKind::Declare(_, all) => {
                self.definitions.extend(all.iter().filter_map(|declared| value(&declared.name)));
                let open = all.iter().filter(|declared| value(&declared.name).is_none());
                let open: Vec<_> = open.map(|declared| module.line(declared.span)).collect();
                self.arguments.extend((!open.is_empty()).then(|| format!("{keyword} {}", open.join(", "))));
            }
            ItemKind::Let { name, .. } => self.definitions.push((name.text.clone(), rest.to_owned())),
            ItemKind::Assume(_, statement) => self.assumptions.push(module.line(statement.span)),
            ItemKind::Goal(goal) if goal.kind == GoalKind::Conclude => {
                let chance = goal.probability.as_ref().map(|p| format!("with probability {}:", module.line(p.span)));
                self.conclusion.extend(chance.into_iter().chain([module.line(goal.statement.span)]));
            }
            _ => {}
        }
    }

    /// Newest first, since a definition mentions only older ones, and hides an imported one of its name.
    fn drop_unmentioned(&mut self) {
        let mut shown = [&self.arguments[..], &self.assumptions, &self.conclusion].concat();
        for (name, text) in std::mem::take(&mut self.definitions).into_iter().rev() {
            let is_hidden = self.definitions.iter().any(|(newer, _)| *newer == name);
            if !is_hidden && shown.iter().any(|line| mentions(line, &name)) {
                shown.push(text.clone());
                self.definitions.insert(0, (name, text));
            }
        }
    }
}

fn mentions(line: &str, name: &str) -> bool {
    line.split(|letter: char| !letter.is_alphanumeric() && !matches!(letter, '_' | '\'')).any(|word| word == name)
}
