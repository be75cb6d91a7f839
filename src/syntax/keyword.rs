//! The words that start an item, and guesses at which one was meant.

const BLOCKS: [&str; 4] = ["setting", "theorem", "certificate", "axiom"];

const ITEMS: [&str; 15] = [
    "use",
    "space",
    "population",
    "sample",
    "fix",
    "choose",
    "let",
    "assume",
    "observe",
    "claim",
    "step",
    "conclude",
    "show",
    "data",
    "for",
];

/// What other systems call our items.
const SYNONYMS: [(&str, &str); 10] = [
    ("lemma", "theorem"),
    ("corollary", "theorem"),
    ("proposition", "theorem"),
    ("import", "use"),
    ("include", "use"),
    ("def", "let"),
    ("define", "let"),
    ("suppose", "assume"),
    ("assert", "claim"),
    ("have", "step"),
];

pub fn keywords() -> impl Iterator<Item = &'static str> {
    BLOCKS.into_iter().chain(ITEMS)
}

pub fn starts_block(word: &str) -> bool {
    BLOCKS.contains(&word)
}

pub fn starts_item(word: &str) -> bool {
    starts_block(word) || ITEMS.contains(&word)
}

/// Whether the word carries an item on after a complete term or name.
pub fn is_connective(word: &str) -> bool {
    matches!(word, "and" | "by" | "cite" | "from" | "in" | "on" | "where")
}

/// The keyword that `word` is, or seems to stand for.
pub fn meant(word: &str) -> Option<&'static str> {
    if starts_item(word) {
        return keywords().find(|keyword| *keyword == word);
    }
    if !(3..=16).contains(&word.len()) || is_connective(word) {
        return None;
    }
    let word = word.to_lowercase();
    let synonym = SYNONYMS.iter().find(|(other, _)| *other == word).map(|(_, keyword)| *keyword);
    let is_near = |keyword: &&str| strsim::osa_distance(keyword, &word) <= if keyword.len() > 6 { 2 } else { 1 };
    // Too many ordinary names are near `data` or `for`.
    synonym.or_else(|| keywords().filter(|keyword| !matches!(*keyword, "data" | "for")).find(is_near))
}
