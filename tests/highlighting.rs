//! The TextMate grammar knows the words that the checker does.

mod common;

use common::{assert_none, read, root};
use serde_json::Value;
use surebound::elaborate::{built_in_names, form_names, rule_names};
use surebound::syntax::keywords;

fn json(name: &str) -> Value {
    serde_json::from_str(&read(&root().join("grammar").join(name))).unwrap()
}

#[test]
fn each_keyword_rule_and_function_is_highlighted() {
    let grammar = json("surebound.tmLanguage.json");
    let patterns = grammar["patterns"].as_array().unwrap().iter().filter_map(|pattern| pattern["match"].as_str());
    let words: Vec<_> = patterns.flat_map(|pattern| pattern.split(['(', ':', '|', ')'])).collect();
    let known = keywords().chain(rule_names()).chain(built_in_names()).chain(form_names());
    let missing = known.filter(|word| !words.contains(word));
    assert_none(&missing.map(|word| format!("the grammar lacks `{word}`")).collect::<Vec<_>>());
}

#[test]
fn the_extension_names_its_files() {
    let contributed = &json("package.json")["contributes"];
    let (language, grammar) = (&contributed["languages"][0], &contributed["grammars"][0]);
    assert_eq!(json(grammar["path"].as_str().unwrap())["scopeName"], grammar["scopeName"]);
    assert_eq!(json(language["configuration"].as_str().unwrap())["comments"]["lineComment"], "#");
    assert_eq!(language["id"], grammar["language"]);
}
