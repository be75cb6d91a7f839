//! The notices that ship with the program cover what is linked into it. `make notices` writes them again.

mod common;

use std::process::Command;

use common::{BINARY, assert_none, root, run};

#[test]
fn each_linked_crate_has_its_notice() {
    let notices = run(Command::new(BINARY).arg("licenses")).stdout;
    let listing = ["tree", "--locked", "--offline", "--edges", "normal", "--prefix", "none"];
    let linked = run(Command::new(env!("CARGO")).args(listing).current_dir(root())).stdout;
    assert!(linked.contains("\nrug v"), "the crates were not listed");
    let names = linked.lines().map(|line| line.split(' ').take(2).collect::<Vec<_>>().join(" "));
    assert_none(&names.filter(|name| !notices.contains(&format!("  {name}\n"))).collect::<Vec<_>>());
}
