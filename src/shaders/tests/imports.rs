//! A file imports exactly the files whose names it uses.

use std::collections::BTreeSet;

use super::validity::variants;
use crate::shaders::compose::{names, text_of};

/// The words of a file's code, each with the word before it and the character after it. Members,
/// which follow a dot, and attributes are left out.
fn words(name: &str) -> Vec<(String, String, char)> {
    let text = text_of(name);
    let lines = text.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.split("//").next());
    let code = Vec::from_iter(lines).join("\n").replace("var<", "var ");
    let (mut words, mut before, mut after_word) = (Vec::new(), String::new(), ' ');
    for piece in code.split_inclusive(|c: char| !c.is_alphanumeric() && c != '_') {
        let mut word = piece.to_owned();
        let after = word.pop().unwrap();
        if !word.is_empty() && !matches!(after_word, '.' | '@') {
            words.push((std::mem::replace(&mut before, word.clone()), word, after));
        }
        after_word = after;
    }
    words
}

/// The names that a file declares for other files: those on lines that are not indented.
fn declared(name: &str) -> BTreeSet<String> {
    let name_in = |line: &str| {
        let keywords = ["fn ", "struct ", "const ", "override ", "var ", "var<"];
        let rest = keywords.iter().find_map(|keyword| Some(line.split_once(keyword)?.1))?;
        let head = rest.split(['(', ':', '=', '{']).next()?;
        head.split_whitespace().last().map(String::from)
    };
    text_of(name).lines().filter(|line| !line.starts_with([' ', '/'])).filter_map(name_in).collect()
}

/// The names that a file uses and does not declare, as a variable, argument or member either.
fn used(name: &str) -> BTreeSet<String> {
    let words = words(name);
    let is_local = |(before, _, after): &&(String, String, char)| {
        matches!(before.as_str(), "let" | "var") || (*after == ':' && before != "case")
    };
    let mut own = declared(name);
    own.extend(words.iter().filter(is_local).map(|(_, word, _)| word.clone()));
    let free = words
        .iter()
        .filter(|(_, word, after)| !own.contains(word) || (*after == '(' && !declared(name).contains(word)));
    free.map(|(_, word, _)| word.clone()).collect()
}

#[test]
fn every_file_says_what_it_imports() {
    let anywhere: BTreeSet<String> = names().flat_map(declared).collect();
    for name in names() {
        let used = &used(name) & &anywhere;
        for shader in variants(name) {
            let imports = shader.imports(&text_of(name));
            let imported: BTreeSet<String> = imports.iter().copied().flat_map(declared).collect();
            assert_eq!(&used - &imported, BTreeSet::new(), "{name} does not import the file of these");
            // `shared/fullscreen` brings an entry point, which only Rust names.
            for import in imports.into_iter().filter(|&import| import != "shared/fullscreen") {
                assert!(!declared(import).is_disjoint(&used), "{name} does not use {import}");
            }
        }
    }
}

#[test]
fn no_files_import_each_other() {
    for shader in names().flat_map(variants) {
        let mut reached = shader.imports(&text_of(shader.name));
        let mut done = 0;
        while let Some(&name) = reached.get(done) {
            assert_ne!(name, shader.name, "it imports itself, by way of one of {reached:?}");
            let new =
                Vec::from_iter(shader.imports(&text_of(name)).into_iter().filter(|it| !reached.contains(it)));
            reached.extend(new);
            done += 1;
        }
    }
}
