//! Circles of imports among the members of one folder: its files, its `mod.rs`, and each subfolder as a whole.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::fmt;

use crate::imports::Crate;

/// Each member of a folder, with the members that it imports.
type Graph = BTreeMap<String, BTreeSet<String>>;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Circle {
    /// Within `src`.
    pub folder: String,
    /// Each imports the next, and the last imports the first.
    members: Vec<String>,
}

impl fmt::Display for Circle {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "src/{}: {} -> {}", self.folder, self.members.join(" -> "), self.members[0])
    }
}

/// A shortest circle through each import that lies on one.
pub fn find(library: &Crate) -> BTreeSet<Circle> {
    let mut folders: BTreeMap<String, Graph> = BTreeMap::new();
    for (user, home) in library.imports() {
        // A variable may be declared to see a run, whose ends are terms.
        if user == ["kernel", "term", "variable"] && home == ["kernel", "term", "node"] {
            continue;
        }
        let shared = user.iter().zip(&home).take_while(|(a, b)| a == b).count();
        let member = |module: &[String]| module.get(shared).cloned().unwrap_or_else(|| "mod".to_owned());
        folders.entry(user[..shared].join("/")).or_default().entry(member(&user)).or_default().insert(member(&home));
    }
    let mut circles = BTreeSet::new();
    for (folder, graph) in &folders {
        for (user, imported) in graph {
            for mut members in imported.iter().filter_map(|next| shortest_path(graph, next, user)) {
                let first = (0..members.len()).min_by_key(|at| &members[*at]).unwrap();
                members.rotate_left(first);
                circles.insert(Circle { folder: folder.clone(), members });
            }
        }
    }
    circles
}

fn shortest_path(graph: &Graph, from: &str, to: &str) -> Option<Vec<String>> {
    let (mut paths, mut seen) = (VecDeque::from([vec![from.to_owned()]]), BTreeSet::new());
    while let Some(path) = paths.pop_front() {
        let last = path.last()?;
        if last == to {
            return Some(path);
        }
        for next in graph.get(last).into_iter().flatten().filter(|next| seen.insert(*next)) {
            paths.push_back([&path[..], std::slice::from_ref(next)].concat());
        }
    }
    None
}

/// The circles of a small crate, with more code in `shop/price.rs` and in `shop/mod.rs`.
fn example(in_price: &str, in_mod: &str) -> Vec<String> {
    let source = |module: &[String]| match module.join("/").as_str() {
        "" => "mod shop;".to_owned(),
        "shop" => format!("mod cart; mod price; mod till; pub use cart::*; pub use price::Price; {in_mod}"),
        "shop/cart" => "use super::Price; pub struct Cart(Vec<Price>);".to_owned(),
        "shop/price" => format!("pub struct Price; {in_price}"),
        "shop/till" => "mod receipt; pub use receipt::total;".to_owned(),
        "shop/till/receipt" => "pub fn total(cart: &crate::shop::Cart) {}".to_owned(),
        other => panic!("the example has no module {other}"),
    };
    find(&Crate::read(&source)).iter().map(ToString::to_string).collect()
}

#[test]
fn a_circle_is_found_through_exports_macros_and_subfolders() {
    assert_eq!(example("use super::Cart;", ""), ["src/shop: cart -> price -> cart"]);
    assert_eq!(example("fn f() { vec![crate::shop::Cart::new()]; }", ""), ["src/shop: cart -> price -> cart"]);
    assert_eq!(example("use super::till::{total as sum};", ""), ["src/shop: cart -> price -> till -> cart"]);
    assert_eq!(example("use super::Tax;", "struct Tax(Price);"), ["src/shop: mod -> price -> mod"]);
}

#[test]
fn exports_visibility_and_tests_make_no_circle() {
    assert!(example("use super::Tax;", "struct Tax;").is_empty());
    assert!(example("pub(super) fn f() {}", "struct Tax(Price);").is_empty());
    assert!(example("#[cfg(test)] mod tests { use crate::shop::Cart; }", "").is_empty());
}
