//! What a subcommand works on: a scene, which may show an art file alone.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use emberlight::app::Capture;
use emberlight::{
    Asset, DropCause, Error, Import, LeftOut, Pool, Result, Scene, ScenePlayer, Simulator, Watcher,
};

use crate::messages::tell;

pub fn is_scene(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
}

/// Reads a scene or an art file, and passes on its warnings. Returns their number too.
pub fn load(path: &Path) -> Result<(Scene, usize)> {
    load_watched(path, &mut Watcher::new())
}

/// Also adds the file to `watcher`, and those that it names.
pub fn load_watched(path: &Path, watcher: &mut Watcher) -> Result<(Scene, usize)> {
    let scene = if is_scene(path) {
        Scene::load_watched(path, watcher)?
    } else {
        watcher.add(path);
        // Either says more than that the extension is unknown.
        if path.metadata().map_err(|cause| Error::from(cause).in_file(path, None))?.is_dir() {
            return Err(Error::other("this is a folder: name a file in it").in_file(path, None));
        }
        let asset = Asset::load(path).map_err(|error| advice_for_effect(path).unwrap_or(error))?;
        asset.files.iter().for_each(|file| watcher.add(file));
        Scene::from_asset(asset)
    };
    let warnings = scene.warnings();
    warnings.iter().for_each(|warning| tell(format_args!("warning: {}: {warning}", path.display())));
    Ok((scene, warnings.len()))
}

/// What to do with a file that is an effect from another tool.
fn advice_for_effect(path: &Path) -> Option<Error> {
    let read = |path: &Path| io::read_to_string(File::open(path)?.take(Import::MAX_BYTES as u64));
    let advice = format!(
        "this is an effect from another tool: make a scene of it with `emberlight import {} -o OUT.toml`",
        path.display()
    );
    (path.is_file() && Import::is_effect(path, read)).then(|| Error::other(advice).in_file(path, None))
}

/// Starts what was read from `path`.
pub fn start(scene: Scene, path: &Path, simulator: Simulator) -> Result<ScenePlayer> {
    ScenePlayer::new(scene, simulator).map_err(|cause| cause.in_file(path, None))
}

/// Carries out what its compute pools have queued.
pub fn simulate(player: &ScenePlayer, capture: &mut Capture) -> Result<()> {
    player.pools().iter().try_for_each(|pool| capture.simulate(pool))
}

pub fn live(player: &ScenePlayer) -> usize {
    player.pools().iter().map(Pool::len).sum()
}

/// Says which limits have dropped particles or skipped time.
pub fn warn_of_limits<'a>(pools: impl IntoIterator<Item = &'a Pool>) {
    let mut skipped = 0.0;
    for pool in pools {
        for &cause in DropCause::ALL {
            let (dropped, capacity) = (pool.dropped_by(cause), pool.capacity());
            if dropped > 0 {
                tell(format_args!(
                    "warning: in the pool of {capacity}, {dropped} particles were dropped: {cause}"
                ));
            }
        }
        skipped = pool.skipped_ticks().ceil().max(skipped);
    }
    if skipped > 0.0 {
        tell(format_args!(
            "warning: {skipped} ticks of a `prewarm` or a long step were skipped: they are past the limit on a frame's work"
        ));
    }
}

/// Says what a picture lacks of its frame.
pub fn warn_of_left_out(LeftOut { invalid, marks, lamps, .. }: LeftOut) {
    let parts = [
        (invalid, "marks, portals or lamps", "their values are invalid"),
        (marks, "marks", "they are past the limit on the pixels that a frame may cover"),
        (lamps, "lamps", "they are past the limit on the area that a frame may light"),
    ];
    for (count, things, why) in parts.into_iter().filter(|(count, ..)| *count > 0) {
        tell(format_args!("warning: {count} {things} were left out: {why}"));
    }
}
