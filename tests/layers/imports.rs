//! Which file of a crate names something that is defined in which other.

use std::collections::{BTreeMap, BTreeSet};

use proc_macro2::{TokenStream, TokenTree};
use syn::visit::{self, Visit};
use syn::{Attribute, Item, ItemMod, ItemUse, Meta, UseTree, Visibility};

/// The names that lead from the root of the crate to a module, or to something in one.
pub type Route = Vec<String>;

/// What one file says of other modules. Each path is as written, and starts from the file's own module.
#[derive(Default)]
struct File {
    /// The path behind each name that a `use` brings in.
    aliases: BTreeMap<String, Route>,
    /// The modules of `pub use module::*`.
    globs: Vec<Route>,
    /// The names of its own items.
    defined: BTreeSet<String>,
    /// The paths in code and in private `use` items.
    mentioned: BTreeSet<Route>,
    /// The paths in `pub use` items.
    exported: BTreeSet<Route>,
}

/// The files of a crate, by module.
pub struct Crate(BTreeMap<Route, File>);

impl Crate {
    /// Follows the `mod` items from the root, but not those of tests. `source` gives the text of a module's file.
    pub fn read(source: &dyn Fn(&[String]) -> String) -> Crate {
        let (mut files, mut pending) = (BTreeMap::new(), vec![Route::new()]);
        while let Some(module) = pending.pop() {
            let tree = syn::parse_file(&source(&module)).unwrap_or_else(|error| panic!("{module:?}: {error}"));
            let mut reader = Reader { file: File::default(), children: Vec::new(), inline_depth: 0 };
            reader.visit_file(&tree);
            pending.extend(reader.children.into_iter().map(|child| [&module[..], &[child]].concat()));
            files.insert(module, reader.file);
        }
        Crate(files)
    }

    /// Each module, with each that defines something that it uses. To export a name again is not to use it.
    pub fn imports(&self) -> BTreeSet<(Route, Route)> {
        self.links(|file| &file.mentioned)
    }

    /// Each module, with each that defines something that it exports again.
    pub fn exports(&self) -> BTreeSet<(Route, Route)> {
        self.links(|file| &file.exported)
    }

    fn links(&self, paths: fn(&File) -> &BTreeSet<Route>) -> BTreeSet<(Route, Route)> {
        let mut links = BTreeSet::new();
        for (module, file) in &self.0 {
            links.extend(paths(file).iter().map(|path| (module.clone(), self.home(module, path))));
        }
        links.retain(|(user, home)| user != home);
        links
    }

    /// The module that defines what the path names. For a name from outside the crate, the one that brought it in.
    fn home(&self, module: &[String], path: &[String]) -> Route {
        let Some((first, rest)) = path.split_first() else { return module.to_vec() };
        let child = [module, std::slice::from_ref(first)].concat();
        match first.as_str() {
            "crate" => self.home(&[], rest),
            "super" => self.home(&module[..module.len() - 1], rest),
            "self" => self.home(module, rest),
            _ => match self.0[module].aliases.get(first) {
                _ if self.0.contains_key(&child) => self.home(&child, rest),
                Some(alias) if alias[0] != *first => self.home(module, &[alias, rest].concat()),
                _ => self.glob_with(module, first).unwrap_or_else(|| module.to_vec()),
            },
        }
    }

    /// The child that defines the name, among those of which the module exports everything.
    fn glob_with(&self, module: &[String], name: &str) -> Option<Route> {
        let mut children = self.0[module].globs.iter().map(|glob| [module, glob].concat());
        children.find(|child| self.0.get(child).is_some_and(|file| file.defined.contains(name)))
    }
}

struct Reader {
    file: File,
    /// The modules that this file declares, and that have files of their own.
    children: Vec<String>,
    /// How many inline modules lie around the code that is being read. They count as parts of the file.
    inline_depth: usize,
}

impl Reader {
    /// The path as it would be written outside any inline module.
    fn outside_inline_modules(&self, path: &[String]) -> Route {
        let climbed = path.iter().take(self.inline_depth).take_while(|name| *name == "super").count();
        path[climbed..].to_vec()
    }

    /// A lone name in lower case is taken for a local variable, which may well be named like a module.
    fn mention(&mut self, path: &[String]) {
        if !matches!(path, [name] if name.starts_with(char::is_lowercase)) {
            self.file.mentioned.insert(self.outside_inline_modules(path));
        }
    }

    fn read_use(&mut self, prefix: &[String], tree: &UseTree, is_export: bool) {
        let extended = |name: &syn::Ident| [prefix, &[name.to_string()]].concat();
        let (path, name) = match tree {
            UseTree::Path(step) => return self.read_use(&extended(&step.ident), &step.tree, is_export),
            UseTree::Group(group) => return group.items.iter().for_each(|item| self.read_use(prefix, item, is_export)),
            UseTree::Name(leaf) if leaf.ident == "self" => (prefix.to_vec(), prefix.last().cloned()),
            UseTree::Name(leaf) => (extended(&leaf.ident), Some(leaf.ident.to_string())),
            UseTree::Rename(leaf) => (extended(&leaf.ident), Some(leaf.rename.to_string())),
            UseTree::Glob(_) => (prefix.to_vec(), None),
        };
        let path = self.outside_inline_modules(&path);
        match name {
            Some(name) => _ = self.file.aliases.insert(name, path.clone()),
            None if is_export => self.file.globs.push(path.clone()),
            None => {}
        }
        if is_export { &mut self.file.exported } else { &mut self.file.mentioned }.insert(path);
    }

    /// The arguments of a macro have no grammar, so each run of names joined by `::` is taken for a path.
    fn read_tokens(&mut self, tokens: TokenStream) {
        let (mut path, mut colons) = (Route::new(), 0);
        for token in tokens {
            if matches!(&token, TokenTree::Punct(mark) if mark.as_char() == ':') {
                colons += 1;
                continue;
            }
            if std::mem::take(&mut colons) != 2 {
                self.mention(&std::mem::take(&mut path));
            }
            match token {
                TokenTree::Ident(name) => path.push(name.to_string()),
                TokenTree::Group(group) => self.read_tokens(group.stream()),
                TokenTree::Punct(_) | TokenTree::Literal(_) => {}
            }
        }
        self.mention(&path);
    }
}

fn is_for_tests(attribute: &Attribute) -> bool {
    matches!(&attribute.meta, Meta::List(list) if list.path.is_ident("cfg") && list.tokens.to_string() == "test")
}

impl Visit<'_> for Reader {
    fn visit_item(&mut self, item: &Item) {
        let name = match item {
            Item::Const(item) => Some(&item.ident),
            Item::Enum(item) => Some(&item.ident),
            Item::Fn(item) => Some(&item.sig.ident),
            Item::Static(item) => Some(&item.ident),
            Item::Struct(item) => Some(&item.ident),
            Item::Trait(item) => Some(&item.ident),
            Item::Type(item) => Some(&item.ident),
            _ => None,
        };
        self.file.defined.extend(name.map(ToString::to_string));
        visit::visit_item(self, item);
    }

    fn visit_item_mod(&mut self, module: &ItemMod) {
        if module.attrs.iter().any(is_for_tests) {
            return;
        }
        match &module.content {
            None => self.children.push(module.ident.to_string()),
            Some((_, items)) => {
                self.inline_depth += 1;
                items.iter().for_each(|item| self.visit_item(item));
                self.inline_depth -= 1;
            }
        }
    }

    fn visit_item_use(&mut self, item: &ItemUse) {
        self.read_use(&[], &item.tree, !matches!(item.vis, Visibility::Inherited));
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.mention(&path.segments.iter().map(|segment| segment.ident.to_string()).collect::<Route>());
        visit::visit_path(self, path);
    }

    /// What is called by a lone name is a function, and perhaps one that this file exports from another.
    fn visit_expr_call(&mut self, call: &syn::ExprCall) {
        if let syn::Expr::Path(function) = &*call.func
            && let Some(path) = function.path.get_ident().and_then(|name| self.file.aliases.get(&name.to_string()))
        {
            self.file.mentioned.insert(path.clone());
        }
        visit::visit_expr_call(self, call);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        self.visit_path(&call.path);
        self.read_tokens(call.tokens.clone());
    }

    /// `pub(super)` names a module, but uses nothing of it.
    fn visit_visibility(&mut self, _: &Visibility) {}
}
