//! What stands at one position of a text.

use super::project::{Text, inner_items};
use crate::elaborate::heading;
use crate::syntax::{
    Argument, Citation, CitationArgument, Expr, ExprKind, Goal, Item, ItemKind, Name, Over, Range, Span, Statement,
    StatementKind, Table,
};

/// Facts and settings are named apart from values.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Namespace {
    Value,
    Fact,
    Setting,
}

pub struct Mention<'a> {
    pub name: &'a Name,
    pub namespace: Namespace,
    /// For the name of an argument, the fact or setting that takes it.
    pub callee: Option<&'a Name>,
}

pub struct Cursor<'a> {
    pub offset: usize,
    /// The `for` and the block around the position, and the last item to start at or before it.
    pub path: Vec<&'a Item>,
    pub mention: Option<Mention<'a>>,
    /// The smallest term around the position, literals aside.
    pub term: Option<&'a Expr>,
    /// The variables and parameters in scope, outermost first.
    pub bound: Vec<&'a Name>,
    /// Whether it is in the body of an `E[S]`, of which the drawn sample says nothing.
    pub is_redrawn: bool,
}

impl<'a> Cursor<'a> {
    pub fn at(text: &'a Text, offset: usize) -> Cursor<'a> {
        let mut cursor =
            Cursor { offset, path: Vec::new(), mention: None, term: None, bound: Vec::new(), is_redrawn: false };
        let mut items = text.items.as_slice();
        while let Some(item) = items.iter().filter(|item| item.span.start <= offset).max_by_key(|item| item.span.start)
        {
            let is_closed = is_braced(item) && item.span.end <= offset && text.slice(item.span).ends_with('}');
            if is_closed {
                break;
            }
            cursor.path.push(item);
            items = inner_items(item);
        }
        if let Some(item) = cursor.path.last() {
            cursor.item(item);
        }
        cursor
    }

    /// The end counts, since that is where the caret is after a word is typed.
    pub fn touches(&self, span: Span) -> bool {
        (span.start..=span.end).contains(&self.offset)
    }

    fn name(&mut self, name: &'a Name, namespace: Namespace, callee: Option<&'a Name>) {
        if self.touches(name.span) {
            self.mention = Some(Mention { name, namespace, callee });
        }
    }

    fn value(&mut self, name: &'a Name) {
        self.name(name, Namespace::Value, None);
    }

    fn bind(&mut self, name: &'a Name) {
        self.bound.extend((name.span.start <= self.offset).then_some(name));
        self.value(name);
    }

    fn item(&mut self, item: &'a Item) {
        declared_names(item).into_iter().for_each(|(name, namespace)| self.name(name, namespace, None));
        match &item.kind {
            ItemKind::Block(block) => block.setting.iter().for_each(|(setting, arguments)| {
                self.name(setting, Namespace::Setting, None);
                arguments.iter().for_each(|argument| self.argument(argument, Some((setting, Namespace::Setting))));
            }),
            ItemKind::Loop(table_loop) => {
                self.value(&table_loop.row);
                if let Table::Data(table) = &table_loop.table {
                    self.term(table);
                }
            }
            ItemKind::Declare(_, all) => all.iter().for_each(|declared| {
                for (index, range) in &declared.domain {
                    self.range(range);
                    index.iter().for_each(|index| self.bind(index));
                }
                self.over(declared.over.as_ref());
                self.terms(&declared.from);
            }),
            ItemKind::Sample { law, .. } => self.term(law),
            ItemKind::Let { parameters, body, .. } => {
                parameters.iter().for_each(|parameter| self.bind(parameter));
                self.term(body);
            }
            ItemKind::Assume(_, statement) | ItemKind::Observe(_, statement) => self.statement(statement),
            ItemKind::Goal(goal) => self.goal(goal),
            ItemKind::Show(term) => self.term(term),
            ItemKind::Use(_) | ItemKind::Data { .. } | ItemKind::Spaces(_) | ItemKind::Broken { .. } => {}
        }
    }

    fn goal(&mut self, goal: &'a Goal) {
        self.terms(&goal.probability);
        goal.case.iter().chain([&goal.statement]).for_each(|statement| self.statement(statement));
        if self.offset > goal.statement.span.end {
            self.bound.extend(quantified(&goal.statement));
        }
        goal.by.iter().for_each(|citation| self.citation(citation));
    }

    fn citation(&mut self, citation: &'a Citation) {
        if !self.touches(citation.span) {
            return;
        }
        self.name(&citation.name, Namespace::Fact, None);
        self.over(citation.over.as_ref());
        citation
            .index
            .iter()
            .for_each(|index| if citation.over.is_some() { self.bind(index) } else { self.value(index) });
        for argument in &citation.arguments {
            match argument {
                CitationArgument::Premise(premise) => self.citation(premise),
                CitationArgument::Binder(_, over) => self.over(Some(over)),
                CitationArgument::Value(value) => self.argument(value, Some((&citation.name, Namespace::Fact))),
            }
        }
    }

    fn argument(&mut self, argument: &'a Argument, callee: Option<(&'a Name, Namespace)>) {
        if let Some((label, (callee, namespace))) = argument.name.as_ref().zip(callee) {
            self.name(label, namespace, Some(callee));
        }
        if self.offset <= argument.value.span.end {
            argument.parameters.iter().for_each(|parameter| self.bind(parameter));
        }
        self.term(&argument.value);
    }

    fn statement(&mut self, statement: &'a Statement) {
        match &statement.kind {
            _ if !self.touches(statement.span) => {}
            StatementKind::Chain(first, rest) => {
                self.terms([first].into_iter().chain(rest.iter().map(|(_, side)| side)))
            }
            StatementKind::In(term, range) => {
                self.term(term);
                self.range(range);
            }
            StatementKind::Finite(terms) => self.terms(terms),
            StatementKind::Infinite(term) => self.term(term),
            StatementKind::And(parts) => parts.iter().for_each(|part| self.statement(part)),
            StatementKind::Forall { variables, guard, body } => {
                for (variable, over) in variables {
                    self.bind(variable);
                    self.over(over.as_ref());
                }
                guard.iter().chain([body]).for_each(|part| self.statement(part));
            }
        }
    }

    fn over(&mut self, over: Option<&'a Over>) {
        match over {
            Some(Over::Drawn(term) | Over::Compared(_, term) | Over::On(term)) => self.term(term),
            Some(Over::In(range)) => self.range(range),
            None => {}
        }
    }

    fn range(&mut self, range: &'a Range) {
        match range {
            Range::Real { low, high } => self.terms(low.iter().chain(high).map(|end| &*end.value)),
            Range::Integers { low, high } => self.terms([&**low].into_iter().chain(high.as_deref())),
            Range::Of(term) => self.term(term),
        }
    }

    fn terms(&mut self, terms: impl IntoIterator<Item = &'a Expr>) {
        terms.into_iter().for_each(|term| self.term(term));
    }

    fn term(&mut self, term: &'a Expr) {
        if !self.touches(term.span) || matches!(term.kind, ExprKind::Literal { .. }) {
            return;
        }
        self.term = Some(term);
        match &term.kind {
            ExprKind::Name(name) => self.value(name),
            ExprKind::Field(inner, _) if self.offset < inner.span.end => self.term(inner),
            ExprKind::Negate(inner) => self.term(inner),
            ExprKind::Binary(_, left, right) | ExprKind::Part(left, right) | ExprKind::Integers(left, right) => {
                self.terms([&**left, right])
            }
            ExprKind::Cell(whole, indices) => self.terms([&**whole].into_iter().chain(indices)),
            ExprKind::Run(whole, first, last) => self.terms([&**whole, first, last]),
            ExprKind::Call(function, arguments) => {
                self.value(function);
                arguments.iter().for_each(|argument| self.argument(argument, None));
            }
            ExprKind::Binder { variable, over, body, .. } => {
                // `E[S]` names a sample that is declared already.
                if over.is_some() {
                    self.bind(variable)
                } else {
                    self.value(variable)
                }
                self.over(over.as_ref());
                self.is_redrawn |= over.is_none() && self.touches(body.span);
                self.term(body);
            }
            ExprKind::Masses(masses) => self.terms(masses.iter().flat_map(|(point, mass)| [point, mass])),
            ExprKind::Set(points) => self.terms(points),
            ExprKind::Indicator(condition) => self.statement(condition),
            ExprKind::Literal { .. } | ExprKind::Unknown { .. } | ExprKind::Field(..) => {}
        }
    }
}

pub fn is_braced(item: &Item) -> bool {
    matches!(item.kind, ItemKind::Block(_) | ItemKind::Loop(_))
}

/// The names that an item leaves behind it, even if it is broken.
pub fn declared_names(item: &Item) -> Vec<(&Name, Namespace)> {
    let (keyword, name) = heading(item);
    let names = match &item.kind {
        ItemKind::Spaces(all) => {
            all.iter().flat_map(|(space, points)| points.listed().into_iter().flatten().chain([space])).collect()
        }
        ItemKind::Declare(_, all) => all.iter().map(|declared| &declared.name).collect(),
        _ => Vec::from_iter(name),
    };
    let namespace = match keyword {
        "setting" => Namespace::Setting,
        "claim" | "step" | "assume" | "observe" | "theorem" | "certificate" | "axiom" => Namespace::Fact,
        _ => Namespace::Value,
    };
    names.into_iter().map(|name| (name, namespace)).collect()
}

/// The variables of a statement's leading quantifiers, which a `by` can name.
pub fn quantified(mut statement: &Statement) -> Vec<&Name> {
    let mut names = Vec::new();
    while let StatementKind::Forall { variables, body, .. } = &statement.kind {
        names.extend(variables.iter().map(|(name, _)| name));
        statement = body;
    }
    names
}
