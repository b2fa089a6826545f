//! Scenes for tests to play.

use emberlight::{Particle, Scene, ScenePlayer, Simulator};
use tempfile::TempDir;

use crate::support::{SIMULATORS, devices, frames, particles};

/// The frame rates at which a scene must be the same.
pub const RATES: [f64; 4] = [20.0, 60.0, 144.0, 240.0];

/// Each simulator at each of [`RATES`].
pub fn every_run() -> impl Iterator<Item = (Simulator, f64)> {
    SIMULATORS.into_iter().flat_map(|simulator| RATES.map(|fps| (simulator, fps)))
}

#[track_caller]
pub fn scene(text: &str) -> Scene {
    Scene::parse(text, "test").unwrap()
}

/// A scene whose walls are those of [`map_of`].
#[track_caller]
pub fn scene_with_walls(text: &str, rows: &[&str], cell: u32, corner: [i32; 2]) -> Scene {
    let text = format!("map = 'map.tmx'\nsolid = ['walls']\n{text}");
    Scene::parse(&text, map_of(rows, cell, corner).path().join("test")).unwrap()
}

/// A folder with a `map.tmx`, whose layer `walls` has a tile for each `#` of these rows. Its top left is at `x`, `y`.
pub fn map_of(rows: &[&str], cell: u32, [x, y]: [i32; 2]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let mut tile =
        png::Encoder::new(std::fs::File::create(folder.path().join("tile.png")).unwrap(), cell, cell);
    tile.set_color(png::ColorType::Grayscale);
    tile.write_header().unwrap().write_image_data(&vec![128; (cell * cell) as usize]).unwrap();

    let cells =
        Vec::from_iter(rows.concat().chars().map(|letter| if letter == '#' { "1" } else { "0" })).join(",");
    let size = format!("width='{}' height='{}'", rows[0].len(), rows.len());
    let map = format!(
        "<map {size} tilewidth='{cell}' tileheight='{cell}'>
            <tileset firstgid='1' tilewidth='{cell}' tileheight='{cell}'><image source='tile.png'/></tileset>
            <layer name='walls' {size} offsetx='{x}' offsety='{y}'><data encoding='csv'>{cells}</data></layer>
        </map>"
    );
    std::fs::write(folder.path().join("map.tmx"), map).unwrap();
    folder
}

/// Plays a scene as a game does, which shows a compute pool after each frame.
pub fn play(scene: &Scene, simulator: Simulator, ticks: f64, fps: f64) -> ScenePlayer {
    let mut player = ScenePlayer::new(scene.clone(), simulator).unwrap();
    let mut devices = (simulator == Simulator::Gpu).then(devices);
    for step in [0.0].into_iter().chain(frames(ticks, fps)) {
        player.step(step);
        if let Some(devices) = &mut devices {
            player.pools().iter().for_each(|pool| devices.best.simulate(pool).unwrap());
        }
    }
    player
}

/// The particles of the default pool after that, from left to right.
pub fn outcome(scene: &Scene, simulator: Simulator, ticks: f64, fps: f64) -> Vec<Particle> {
    let mut found = particles(&play(scene, simulator, ticks, fps).pools()[0]);
    found.sort_by(|a, b| a.position[0].total_cmp(&b.position[0]));
    found
}

/// How many particles of either list have no twin in the other, within this many units and ticks.
pub fn strays(some: &[Particle], others: &[Particle], allowance: f32) -> usize {
    let numbers = |it: &Particle| [it.position, it.velocity, [it.age, 0.0]].into_iter().flatten();
    let alike = |a: &Particle, b: &Particle| {
        a.life == b.life && numbers(a).zip(numbers(b)).all(|(a, b)| (a - b).abs() <= allowance)
    };
    let unmatched = |some: &[Particle], others: &[Particle]| {
        let mut others = others.to_vec();
        others.sort_by(|a, b| a.position[0].total_cmp(&b.position[0]));
        let has_twin = |a: &Particle| {
            let first = others.partition_point(|b| a.position[0] - b.position[0] > allowance);
            others[first..]
                .iter()
                .take_while(|b| b.position[0] - a.position[0] <= allowance)
                .any(|b| alike(a, b))
        };
        some.iter().filter(|a| !has_twin(a)).count()
    };
    unmatched(some, others) + unmatched(others, some)
}
