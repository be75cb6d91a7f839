//! The texts that must travel with the program. `cargo install` copies nothing else, so they are built in.

pub(super) const TEXTS: [&str; 6] = [
    include_str!("../../notices/NOTICE.txt"),
    include_str!("../../LICENSE-MIT"),
    include_str!("../../LICENSE-APACHE"),
    include_str!("../../notices/LGPL-3.txt"),
    include_str!("../../notices/GPL-3.txt"),
    include_str!("../../notices/CRATES.txt"),
];
