//! Seeded random scenes at several frame rates, on both simulators. They are made from the parameter tables,
//! so a new row is tried here by itself.

use emberlight::parameters::Parameters;
use emberlight::{Burst, Effect, EmitterSettings, Particle, PoolSettings, Scene, Simulator};
use fastrand::Rng;

use crate::random_values::{Spread, random_table};
use crate::stage::{outcome, scene, scene_with_walls, strays};
use crate::support::{SIMULATORS, distance};

const SCENES: u64 = 100;
const TICKS: f64 = 30.0;
/// Around the origin, near which all random places lie.
const MAZE: [&str; 8] =
    ["########", "#..#...#", "#.....##", "#......#", "##...#..", "#......#", "#.#.....", "####.###"];
/// How far apart twins may be, in units and ticks.
const ALLOWANCE: f32 = 0.02;
/// Shifts of the emitters and the bounds that are as large as the rounding errors of a run.
const NUDGES: [f32; 8] = [-4e-5, -3e-5, -2e-5, -1e-5, 1e-5, 2e-5, 3e-5, 4e-5];

fn random_scene(seed: u64, nudge: f32) -> Scene {
    let random = &mut Rng::with_seed(seed);
    let mut pool = random_table::<PoolSettings>(random, Spread::Usual).with_capacity(20_000);
    // An edge that a particle rests on takes its shift away.
    if let Some(bounds) = pool.physics().bounds() {
        let bounds = bounds.with_margin(bounds.margin() + nudge.abs());
        pool = pool.clone().with_physics(pool.physics().clone().with_bounds(bounds));
    }
    let has_walls = pool.physics().walls().is_some();
    let empty = if has_walls { scene_with_walls("", &MAZE, 4, [-16, -16]) } else { scene("") };
    let mut scene = empty.with_pool(pool).unwrap();
    for name in ["a", "b"] {
        let burst =
            |random: &mut Rng| random_table::<Burst>(random, Spread::Usual).with_count(random.u32(4..12));
        let effect = Effect::new([burst(random), burst(random)]).unwrap();
        let mut emitter = random_table::<EmitterSettings>(random, Spread::Usual).with_effect(name);
        emitter.set("pool", emberlight::parameters::Value::None).unwrap();
        let play = emitter.play().with_position(emitter.play().position().map(|at| at + nudge));
        scene = scene.with_effect(name, effect).unwrap().with_emitter(emitter.with_play(play)).unwrap();
    }
    scene
}

/// The count, the root of the mean energy, and the mean distance from the origin.
fn totals(particles: &[Particle]) -> [f32; 3] {
    let mean =
        |of: fn(&Particle) -> f32| particles.iter().map(of).sum::<f32>() / particles.len().max(1) as f32;
    let energy = mean(|it| distance(it.velocity, [0.0; 2]).powi(2));
    [particles.len() as f32, energy.sqrt(), mean(|it| distance(it.position, [0.0; 2]))]
}

#[test]
fn any_scene_is_the_same_at_20_60_and_240_hz_on_both_simulators() {
    let (mut exact, mut chaotic, mut failures) = (0, 0, Vec::new());
    for seed in 0..SCENES {
        let scene = random_scene(seed, 0.0);
        let right = outcome(&scene, Simulator::Cpu, TICKS, 60.0);
        // Motion is chaotic where shifts that small grow large. They also show how far its totals wander.
        let nudged = NUDGES.map(|nudge| outcome(&random_scene(seed, nudge), Simulator::Cpu, TICKS, 60.0));
        let is_chaotic = nudged.iter().any(|it| strays(&right, it, ALLOWANCE / 4.0) * 200 > right.len());
        let miss = |found: &[Particle], i: usize| (totals(found)[i] - totals(&right)[i]).abs();
        let wander = |i| nudged.iter().map(|it| miss(it, i)).fold(0.0, f32::max);
        *if is_chaotic { &mut chaotic } else { &mut exact } += usize::from(right.len() > 20);

        let collides = scene.pools().any(|(_, pool)| pool.physics().collisions().is_some());
        for simulator in SIMULATORS.into_iter().take(if collides { 1 } else { 2 }) {
            for fps in [20.0, 60.0, 240.0] {
                let found = outcome(&scene, simulator, TICKS, fps);
                // Rounding decides whether a particle that grazes a corner hits it.
                let holds = strays(&found, &right, ALLOWANCE) <= 2 + right.len() / 50
                    || is_chaotic
                        && (0..3)
                            .all(|i| miss(&found, i) <= 3.0 * wander(i) + 0.03 * totals(&right)[i] + 0.01);
                if !holds {
                    let (strays, [found, right]) =
                        (strays(&found, &right, ALLOWANCE), [&found, &right].map(|it| totals(it)));
                    failures.push(format!(
                        "seed {seed}, {simulator:?} at {fps}: {strays} strays; {found:?}, not {right:?}"
                    ));
                }
            }
        }
    }
    assert!(failures.is_empty(), "{failures:#?}");
    assert!(exact > SCENES as usize / 3 && chaotic > 3, "{exact} exact and {chaotic} chaotic scenes");
}
