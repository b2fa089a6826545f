//! Embeds every file of `shaders/`, so that a new one needs no entry in a list.

use std::path::PathBuf;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=shaders");
    let mut names = Vec::new();
    for folder in fs::read_dir("shaders")? {
        let folder = folder?;
        if folder.file_type()?.is_dir() {
            for file in fs::read_dir(folder.path())? {
                let file = file?.file_name();
                let stem = file.to_str().and_then(|file| file.strip_suffix(".wgsl"));
                names.extend(stem.map(|stem| format!("{}/{stem}", folder.file_name().display())));
            }
        }
    }
    names.sort();
    let entry = |name: &String| {
        let path = format!("/shaders/{name}.wgsl");
        format!("({name:?}, include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), {path:?}))),\n")
    };
    let folder = PathBuf::from(env::var_os("OUT_DIR").ok_or_else(|| io::Error::other("no OUT_DIR"))?);
    fs::write(folder.join("shaders.rs"), format!("&[\n{}]", String::from_iter(names.iter().map(entry))))
}
