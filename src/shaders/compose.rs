//! Joins a WGSL file and all that it imports into one module.
//!
//! | Line | Meaning |
//! |---|---|
//! | `#import shared/math` | Includes that file of `shaders/`, once |
//! | `#import shapes/*` | Includes every file of the folder |
//! | `#import generated/constants` | Includes text that Rust writes |
//! | `#import $source` | Includes the file that the shader has chosen for `$source` |
//! | `#each shapes …` | Repeats the line for each file of that folder: see `shaders/shared/shape.wgsl` |
//!
//! No crate fits: naga_oil is tied to one major of naga, and wesl needs a newer Rust than this library.

use std::borrow::Cow;

use super::files::{FILES, defining};
use super::{billboard_look, constants, look, user};
use crate::effect::Shader;

/// A module: the file with its entry points, and the file chosen for each `$name` that it imports.
#[derive(Clone, Debug)]
pub(crate) struct Module {
    pub name: &'static str,
    pub choices: Vec<(&'static str, &'static str)>,
    /// The users' functions that `generated/user_shaders` holds.
    pub shaders: Vec<Shader>,
}

impl Module {
    pub fn source(&self) -> String {
        let mut files = vec![self.name];
        let (mut source, mut done) = (String::new(), 0);
        // WGSL lets declarations stand in any order.
        while let Some(&name) = files.get(done) {
            done += 1;
            let text =
                if name == USER_SHADERS { user::dispatcher(self.shaders.len()) } else { text_of(name) };
            for import in self.imports(&text) {
                if !files.contains(&import) {
                    files.push(import);
                }
            }
            source += &text.replace("#import ", "// import ");
        }
        source + &user::texts(&self.shaders)
    }

    /// The files that a text names itself.
    pub(super) fn imports(&self, text: &str) -> Vec<&'static str> {
        let files = |import: &str| {
            let chosen =
                self.choices.iter().find(|(name, _)| *name == import).map_or(import, |choice| choice.1);
            let matches =
                |name: &&str| chosen.strip_suffix('*').map_or(*name == chosen, |dir| name.starts_with(dir));
            let found = Vec::from_iter(names().filter(matches));
            assert!(!found.is_empty(), "{} imports {import}, which is no file", self.name);
            found
        };
        text.lines().filter_map(|line| line.strip_prefix("#import ")).map(str::trim).flat_map(files).collect()
    }
}

type Generator = fn() -> String;

const USER_SHADERS: &str = "generated/user_shaders";
const GENERATED: [(&str, Generator); 4] = [
    (USER_SHADERS, || user::dispatcher(0)),
    ("generated/constants", constants::wgsl),
    ("generated/look", look::wgsl),
    ("generated/billboard_look", billboard_look::wgsl),
];

pub(super) fn names() -> impl Iterator<Item = &'static str> {
    FILES.iter().map(|file| file.0).chain(GENERATED.map(|file| file.0))
}

pub(super) fn text_of(name: &str) -> String {
    let written = FILES.iter().filter(|file| file.0 == name).flat_map(|file| file.1.lines().map(expand));
    let generated = GENERATED.iter().filter(|file| file.0 == name).map(|file| file.1().into());
    written.chain(generated).map(|text| text.into_owned() + "\n").collect()
}

fn expand(line: &str) -> Cow<'_, str> {
    let each = line.trim_start().strip_prefix("#each ").and_then(|rest| rest.split_once(' '));
    let Some((folder, template)) = each else { return line.into() };
    let function =
        template.split("$name_").nth(1).and_then(|call| call.split('(').next()).unwrap_or_default();
    let fill = |name: &str| template.replace("$NAME", &name.to_uppercase()).replace("$name", name) + "\n";
    defining(folder, function).map(fill).collect()
}
