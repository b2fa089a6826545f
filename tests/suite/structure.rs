//! The source has no circle of imports, so it can be read from the bottom up.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use syn::visit::{self, Visit};

/// The names of a module, or of an item in one, from the root of its crate.
type Name = Vec<String>;

/// What a file names of its own crate, outside its tests.
#[derive(Default)]
struct Module {
    name: Name,
    /// Each name that a `use` brings in, and where from.
    aliases: BTreeMap<String, Name>,
    /// All paths but those that it only exports again.
    imports: Vec<Name>,
}

impl Module {
    fn absolute(&self, path: &[String]) -> Name {
        let mut name = self.name.clone();
        for step in path {
            match step.as_str() {
                "crate" => name.clear(),
                "super" => drop(name.pop()),
                "self" => {}
                _ => name.push(step.clone()),
            }
        }
        name
    }

    fn add_use(&mut self, tree: &syn::UseTree, path: &[String], is_export: bool) {
        let extended = |step: &syn::Ident| [path, &[step.to_string()]].concat();
        let (path, alias) = match tree {
            syn::UseTree::Path(it) => return self.add_use(&it.tree, &extended(&it.ident), is_export),
            syn::UseTree::Group(it) => {
                return it.items.iter().for_each(|it| self.add_use(it, path, is_export));
            }
            syn::UseTree::Name(it) => (extended(&it.ident), it.ident.to_string()),
            syn::UseTree::Rename(it) => (extended(&it.ident), it.rename.to_string()),
            syn::UseTree::Glob(_) => (path.to_vec(), "*".into()),
        };
        let name = self.absolute(&path);
        self.imports.extend((!is_export).then(|| name.clone()));
        self.aliases.insert(alias, name);
    }
}

impl Visit<'_> for Module {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.add_use(&item.tree, &[], !matches!(item.vis, syn::Visibility::Inherited));
    }

    fn visit_item_mod(&mut self, _: &syn::ItemMod) {}

    fn visit_visibility(&mut self, _: &syn::Visibility) {}

    fn visit_path(&mut self, path: &syn::Path) {
        let steps = Vec::from_iter(path.segments.iter().map(|step| step.ident.to_string()));
        self.imports.extend((steps.len() > 1).then(|| self.absolute(&steps)));
        visit::visit_path(self, path);
    }
}

fn read_modules(folder: &Path, name: &[String], modules: &mut BTreeMap<Name, Module>) {
    for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let stem = path.file_stem().unwrap().to_str().unwrap().to_owned();
        let own = Vec::from_iter((!["mod", "lib", "main"].contains(&stem.as_str())).then_some(stem));
        let name = [name, &own].concat();
        if path.is_dir() && name != ["bin"] {
            read_modules(&path, &name, modules);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let mut module = Module { name: name.clone(), ..Module::default() };
            module.visit_file(&syn::parse_file(&std::fs::read_to_string(path).unwrap()).unwrap());
            modules.insert(name, module);
        }
    }
}

/// The module that defines a name, after all exports. A name that is not found stays with the last module.
fn home(name: &[String], modules: &BTreeMap<Name, Module>) -> Name {
    let length = (0..=name.len()).rfind(|&length| modules.contains_key(&name[..length])).unwrap();
    let (module, rest) = name.split_at(length);
    let aliases = &modules[module].aliases;
    match rest.first().and_then(|item| aliases.get(item)).filter(|target| !name.starts_with(target)) {
        Some(target) if target.len() < 8 => home(&[target, &rest[1..]].concat(), modules),
        _ => module.to_vec(),
    }
}

/// A circle of files that import each other, if the crate in this folder has one.
fn circle_in(folder: &Path) -> Option<Vec<String>> {
    let mut modules = BTreeMap::new();
    read_modules(folder, &[], &mut modules);
    let targets = |module: &Module| {
        let homes = module.imports.iter().map(|name| home(name, &modules));
        BTreeSet::from_iter(homes.filter(|home| *home != module.name))
    };
    let mut left = BTreeMap::from_iter(modules.values().map(|module| (&module.name, targets(module))));
    // Take away what imports nothing that is left. Whatever remains leads into a circle.
    while let Some(&free) = left.keys().find(|&&name| left[name].iter().all(|it| !left.contains_key(it))) {
        left.remove(free);
    }
    let mut path = vec![*left.keys().next()?];
    loop {
        let next = left[path.last()?].iter().find(|name| left.contains_key(name))?;
        if let Some(start) = path.iter().position(|&name| name == next) {
            return Some(path[start..].iter().map(|name| name.join("::")).collect());
        }
        path.push(next);
    }
}

#[test]
fn no_files_import_each_other() {
    for folder in ["src", "src/bin/emberlight"] {
        assert_eq!(circle_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)), None, "in {folder}");
    }
}

#[test]
fn a_circle_is_found_through_exports() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name, text| std::fs::write(folder.path().join(name), text).unwrap();
    write("lib.rs", "mod a; mod b; pub use a::A; pub use b::B;");
    write("a.rs", "use crate::B; pub struct A(B);");
    write("b.rs", "pub struct B;");
    assert_eq!(circle_in(folder.path()), None);
    write("b.rs", "pub struct B(Box<super::A>);");
    assert_eq!(circle_in(folder.path()), Some(vec!["a".into(), "b".into()]));
}
