//! Frames like a game's: a lit level that scrolls, with 30 lamps, 200 sprites and 50 effects of many kinds.

use std::path::Path;

use emberlight::app::{Capture, DeviceLimits};
use emberlight::{
    Camera, Color, DrawList, Effect, Frame, IndexedImage, Lamp, LayerStyle, Lighting, Occluder, Palette,
    Physics, Play, Pool, Result, Sheet, Simulator, Solids, Sprite, Tile, TileMap, Walls, presets,
};

use crate::measure::{Report, medians};

const FULL_HD: [u32; 2] = [1920, 1080];
const VIEW: [u32; 2] = [640, 360];
/// A little more than the view, so that some of everything is just out of sight.
const CELLS: [u32; 2] = [48, 26];
const CELL: u32 = 16;
const ROUNDS: usize = 31;

/// How many of each, and the ticks from one play to the next. At 0 it runs by itself.
const EFFECTS: [(usize, Effect, u32); 14] = [
    (8, presets::CAMPFIRE, 0),
    (5, presets::SMOKE, 0),
    (2, presets::HEAT_HAZE, 0),
    (2, presets::SHIELD, 0),
    (4, presets::MAGIC, 1),
    (3, presets::SPARKS, 1),
    (5, presets::MUZZLE_FLASH, 9),
    (6, presets::WALL_HIT, 11),
    (4, presets::DUST, 23),
    (4, presets::EXPLOSION, 37),
    (2, presets::SLASH, 29),
    (2, presets::HEAL, 71),
    (1, presets::LIGHTNING, 43),
    (2, presets::GRENADE, 97),
];

struct Level {
    palette: Palette,
    map: TileMap,
    solids: Solids,
    sheet: Sheet,
    lamps: Vec<Lamp>,
    crates: Vec<Occluder>,
    actors: Vec<[f32; 2]>,
    sprites: DrawList,
    pool: Pool,
    plays: Vec<(Effect, Play, u32)>,
    tick: u32,
}

impl Level {
    fn new(simulator: Simulator) -> Result<Self> {
        let is_wall = |x: u32, y: u32| x % 12 == 5 && y % 13 < 7 || y % 13 == 9 && x % 12 < 6;
        // A flagstone, a brick and an actor.
        let image = IndexedImage::from_fn([3 * CELL, CELL], |x, y| match x / CELL {
            0 => 1 + u16::from(x == 0 || y == 0),
            1 => 3 + u16::from(y % 8 == 0 || (x + y / 8 * 8) % CELL == 0),
            _ => 5 * u16::from((x % CELL).abs_diff(8) + y.abs_diff(8) < 6),
        })?;
        let sheet = Sheet::from_grid(&image, [CELL; 2])?;
        let mut map = TileMap::new(CELLS, [CELL; 2], &sheet)?;
        let [floor, walls] =
            [map.add_layer("floor", LayerStyle::new())?, map.add_layer("walls", LayerStyle::new())?];
        map.fill(floor, |_, _| Some(Tile::new(0)))?;
        map.fill(walls, |x, y| is_wall(x as u32, y as u32).then(|| Tile::new(1)))?;
        let solids = map.solids(["walls"])?;

        let mut random = fastrand::Rng::with_seed(19);
        let mut place = || loop {
            let [x, y] = CELLS.map(|cells| random.u32(..cells));
            if !is_wall(x, y) {
                break [x, y].map(|cell| (cell as f32 + 0.5) * CELL as f32);
            }
        };
        let lamp = |(i, position): (usize, _)| {
            let color = Color::hex([0xffb060, 0xffd8a0, 0x70a8ff][i % 3]);
            Lamp::new(position, 60.0 + 3.0 * i as f32)
                .with_color(color)
                .with_intensity(0.8)
                .with_cone(if i % 5 == 0 { 70.0 } else { 360.0 })
        };
        let lamps = (0..30).map(|i| (i, place())).map(lamp).collect();
        let crates = (0..12).map(|_| Occluder::rectangle(place(), [10.0, 10.0])).collect();
        let actors = (0..200).map(|_| place()).collect();

        let (mut pool, mut plays) = (Pool::new(20_000, simulator)?, Vec::new());
        pool.set_physics(Physics::new().with_walls(Walls::new(solids.clone())))?;
        for (count, effect, interval) in EFFECTS {
            for play in (0..count).map(|_| Play::at(place()).with_scale(0.6)) {
                if interval == 0 {
                    pool.start(&effect, play);
                } else {
                    plays.push((effect.clone(), play, interval));
                }
            }
        }
        let palette =
            Palette::from_colors([0x78747c, 0x545060, 0x9a6a52, 0x584038, 0x80b078].map(Color::hex))?;
        Ok(Self {
            palette,
            map,
            solids,
            sheet,
            lamps,
            crates,
            actors,
            sprites: DrawList::new(),
            pool,
            plays,
            tick: 0,
        })
    }

    fn next_frame(&mut self) -> Frame<'_> {
        self.tick += 1;
        for (i, (effect, play, interval)) in (0..).zip(&self.plays) {
            if (self.tick + 17 * i).is_multiple_of(*interval) {
                self.pool.play(effect, *play);
            }
        }
        self.pool.step(1.0);
        let sway = |phase: f32| (self.tick as f32 / 40.0 + phase).sin();
        self.sprites.clear();
        for &[x, y] in &self.actors {
            self.sprites
                .sprite(Sprite::new(&self.sheet, 2).with_position([x + 6.0 * sway(y), y + 6.0 * sway(x)]));
        }
        Frame::new(Camera::new(VIEW).with_position([64.0 + 50.0 * sway(0.0), 28.0]))
            .with_lighting(Lighting::new(0.08).with_shadows(true))
            .with_solids(&self.solids)
            .tiles(&self.map, &self.palette)
            .sprites(&self.sprites, &self.palette)
            .lamps(&self.lamps)
            .occluders(&self.crates)
            .particles(&self.pool)
    }
}

fn settled(simulator: Simulator) -> Result<(Level, Capture)> {
    let (mut level, mut capture) = (Level::new(simulator)?, Capture::new(DeviceLimits::Adapter)?);
    for _ in 0..240 {
        level.next_frame();
        capture.simulate(&level.pool)?;
    }
    Ok((level, capture))
}

pub fn goals(report: &mut Report) -> Result<()> {
    let ((mut level, mut capture), (mut on_device, mut other)) =
        (settled(Simulator::Cpu)?, settled(Simulator::Gpu)?);
    println!("  on {}, with {} particles", capture.adapter(), level.pool.len());
    let [cpu, gpu] = medians(
        ROUNDS,
        [&mut || capture.draw(&level.next_frame(), FULL_HD).map(drop), &mut || {
            other.draw(&on_device.next_frame(), FULL_HD).map(drop)
        }],
    )?;
    report.at_most("ms a frame: the default simulator / the compute simulator", cpu, gpu, 1.05);

    let mut passes: Vec<(&str, Vec<f64>)> = Vec::new();
    for _ in 0..ROUNDS {
        for (name, time) in capture.profile(&level.next_frame(), FULL_HD)? {
            let milliseconds = time.as_secs_f64() * 1e3;
            match passes.iter_mut().find(|(known, _)| *known == name) {
                Some((_, times)) => times.push(milliseconds),
                None => passes.push((name, vec![milliseconds])),
            }
        }
    }
    for (name, mut times) in passes {
        times.sort_by(f64::total_cmp);
        println!("  {name:<18}{:>8.1} ms", times[times.len() / 2]);
    }
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("game.png");
    println!("  its picture is {}", path.display());
    capture.screenshot(&level.next_frame(), FULL_HD)?.save_png(path)
}
