//! The text of every WGSL file.

/// The files of `shaders/`, by names such as `shared/math`. `build.rs` lists them.
pub(super) const FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/shaders.rs"));

/// The files of a folder that define the function `NAME_{suffix}`, by that name.
pub(super) fn defining(folder: &str, suffix: &str) -> impl Iterator<Item = &'static str> {
    FILES.iter().filter_map(move |&(path, text)| {
        path.strip_prefix(folder)?
            .strip_prefix('/')
            .filter(|name| text.contains(&format!("fn {name}_{suffix}(")))
    })
}
