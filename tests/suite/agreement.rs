//! Seeded random effects, physics and call sequences, on both simulators.

use emberlight::app::{Capture, LightMap};
use emberlight::parameters::Parameters;
use emberlight::{
    Area, Attractor, Bloom, Bounds, BoundsMode, Burst, Camera, Color, Curve, Effect, Emitter, Frame,
    Gradient, Heading, Palette, Particle, Physics, Play, Pool, PoolSettings, Simulator, Solids, Style,
    Turbulence, Walls,
};
use fastrand::Rng;

use crate::random_values::{Spread, random_table, random_value};
use crate::stage::strays;
use crate::support::{SIMULATORS, assert_near, bare, devices, particles, pool_with, total};

/// Draws values in their usual ranges or, if `wild`, now and then anything at all.
struct Dice {
    random: Rng,
    wild: bool,
    /// Whether it also draws the styles that the host reads.
    all_styles: bool,
}

impl Dice {
    fn value(&mut self, low: f32, high: f32) -> f32 {
        if self.wild && self.random.u8(..25) == 0 {
            return self.pick([0.0, 1e-30, 1.0, -1.0, 1e3, 1e9, -1e9, 1e30, f32::NAN, f32::INFINITY]);
        }
        low + (high - low) * self.random.f32()
    }

    fn point(&mut self, low: f32, high: f32) -> [f32; 2] {
        [self.value(low, high), self.value(low, high)]
    }

    fn pick<T, const N: usize>(&mut self, choices: [T; N]) -> T {
        self.random.choice(choices).unwrap()
    }

    fn maybe<T>(&mut self, value: T) -> Option<T> {
        self.random.bool().then_some(value)
    }

    fn style(&mut self) -> Style {
        let (row, mut burst) = (Burst::parameter("style").unwrap(), Burst::new(1));
        burst.set(row.name, random_value(&mut self.random, row, Spread::Usual)).unwrap();
        if self.all_styles || !is_read_by_the_host(&burst) { burst.style() } else { self.style() }
    }

    fn burst(&mut self, depth: u32) -> Burst {
        let [a, b] = self.point(1.0, 9.0);
        let burst = Burst::new(self.random.u32(1..20))
            .with_area(self.pick([
                Area::Point,
                Area::Line(a),
                Area::Box(a, b),
                Area::Disc(a),
                Area::Ring(a, a + b),
            ]))
            .with_heading(self.pick([Heading::Cone, Heading::Outward, Heading::Inward]))
            .with_style(self.style())
            .with_life(self.value(3.0, 8.0), self.value(8.0, 30.0))
            .with_speed(self.value(0.0, 1.0), self.value(1.0, 4.0))
            .with_size(self.value(0.0, 1.0), self.value(1.0, 4.0))
            .with_spray(self.point(-1.0, 0.0), self.point(0.0, 1.0))
            .with_acceleration(self.point(-0.1, 0.1))
            .with_angle(self.value(-720.0, 720.0))
            .with_cone(self.value(0.0, 360.0))
            .with_sideways(self.value(0.0, 0.5))
            .with_inherit(self.value(0.0, 1.0))
            .with_drag(self.value(0.8, 1.0))
            .with_width(self.value(0.5, 4.0))
            .with_trail(self.value(0.0, 5.0))
            .with_intensity(self.value(0.0, 3.0))
            .with_growth(Curve::new(self.value(0.0, 2.0), self.value(0.0, 2.0)))
            .with_shades(Gradient::even(&[Color::hex(0xff4000), Color::hex(0x4080ff)]));
        match (depth > 0 && self.random.bool()).then(|| Effect::new([self.burst(depth - 1)])) {
            Some(Ok(children)) => burst.with_on_death(children),
            _ => burst,
        }
    }

    fn play(&mut self) -> Play {
        let play = Play::at(self.point(20.0, 44.0)).with_velocity(self.point(-1.0, 1.0));
        play.with_angle(self.value(0.0, 360.0)).with_scale(self.value(0.5, 2.0))
    }

    fn physics(&mut self) -> Physics {
        let mode = self.pick([BoundsMode::Bounce, BoundsMode::Wrap, BoundsMode::Kill]);
        let bounds = Bounds::new(mode, self.point(0.0, 9.0), self.point(55.0, 64.0))
            .with_roughness(self.value(0.0, 1.0));
        let solids = Solids::from_fn([8, 8], [8.0, 8.0], |_, _| self.random.u8(..6) == 0).unwrap();
        let walls = Walls::new(solids).with_kill(self.random.bool()).with_restitution(self.value(0.0, 1.0));
        let eddies = Turbulence::new(self.value(0.0, 0.1), self.value(20.0, 50.0));
        Physics::new()
            .with_gravity(self.point(-0.1, 0.1))
            .with_drag(self.value(0.9, 1.0))
            .with_ageing(self.value(0.5, 1.5))
            .with_bounds(self.maybe(bounds))
            .with_walls(self.maybe(walls))
            .with_turbulence(self.maybe(eddies))
    }

    /// One call of the pool's API. Errors are the right answer to wild values.
    fn call(&mut self, pool: &mut Pool) {
        let outcome = match self.random.u8(..20) {
            0 => pool.set_physics(self.physics()),
            1 => pool.set_attractors(&[Attractor::new(self.point(0.0, 64.0), self.value(-20.0, 20.0))
                .with_swirl(self.value(-1.0, 1.0))]),
            2 => pool.set_bands(&self.point(0.0, 2.0)[..self.random.usize(..3)]),
            3 if self.wild => return pool.clear(),
            3 | 4 => return pool.emit(&self.burst(1), self.point(0.0, 64.0), self.point(-3.0, 3.0)),
            5..=8 => {
                return pool
                    .play(&[self.burst(2), self.burst(0).with_delay(self.value(0.0, 4.0))], self.play());
            }
            9 => Effect::new([self.burst(0)])
                .and_then(|effect| Emitter::new(&effect, self.value(0.0, 3.0)))
                .map(|mut emitter| {
                    (0..2).for_each(|_| emitter.step(pool, self.play(), self.value(0.0, 2.0)));
                }),
            _ => return pool.step(self.value(0.0, 2.5)),
        };
        assert!(self.wild || outcome.is_ok(), "{outcome:?}");
    }
}

#[test]
fn both_simulators_give_the_same_particles() {
    let mut compared = 0;
    for seed in 0..60 {
        let [cpu, gpu] = SIMULATORS.map(|simulator| {
            let mut dice = Dice { random: Rng::with_seed(seed), wild: false, all_styles: true };
            let mut pool = pool_with(simulator, 100_000, &dice.physics());
            for _ in 0..30 {
                dice.call(&mut pool);
                devices().best.simulate(&pool).unwrap();
            }
            particles(&pool)
        });
        // Rounding decides whether a particle that grazes a corner hits it.
        let strays = strays(&cpu, &gpu, 0.05);
        assert!(
            strays * 100 <= cpu.len(),
            "seed {seed}: {strays} strays among {} and {}",
            cpu.len(),
            gpu.len()
        );
        compared += cpu.len();
    }
    assert!(compared > 10_000, "{compared}");
}

/// The light of a pool after these calls, on each simulator.
fn light_on_both(calls: impl Fn(&mut Pool)) -> [LightMap; 2] {
    SIMULATORS.map(|simulator| {
        let mut pool = Pool::new(100_000, simulator).unwrap();
        calls(&mut pool);
        let palette = Palette::from_colors([Color::hex(0xff8040); 32]).unwrap();
        devices()
            .best
            .light(&bare([64, 64]).with_particle_palette(&palette).particles(&pool), [64, 64])
            .unwrap()
    })
}

/// The light of each channel, and how much of it the two pictures have in different places.
fn totals_and_differences([cpu, gpu]: &[LightMap; 2]) -> [[f32; 2]; 3] {
    [0, 1, 2].map(|channel| {
        let pairs = cpu.pixels().iter().zip(gpu.pixels()).map(|(a, b)| (a[channel], b[channel]));
        pairs.fold([0.0; 2], |[total, apart], (a, b)| [total + a, apart + (a - b).abs()])
    })
}

#[test]
fn a_tint_a_scale_and_shades_reach_particles_and_their_children_on_both_simulators() {
    let (tint, shade) = (Color::hex(0xffc080), Color::hex(0x80ffc0));
    let dot = Burst::new(1).with_style(Style::Dot).with_size(2.0, 2.0).with_gain(Curve::STEADY);
    let child = dot.clone().with_speed(0.0, 0.0).with_shades(Gradient::even(&[shade]));
    let parent = dot.with_cone(0.0).with_life(4.0, 4.0).with_shades(Gradient::even(&[shade]));
    let effect = [parent.with_on_death(Effect::new([child]).unwrap())];
    // The parent flies at 3 units a tick. Its child is shaded again, where the parent died.
    for (ticks, x, shadings) in [(2.0, 26.0, 1), (6.0, 32.0, 2)] {
        let color = [0, 1, 2].map(|c| tint.to_linear()[c] * shade.to_linear()[c].powi(shadings));
        let lights = light_on_both(|pool| {
            pool.play(&effect, Play::at([20.0, 32.0]).with_tint(tint).with_scale(3.0));
            pool.step(ticks);
        });
        for (light, simulator) in lights.iter().zip(SIMULATORS) {
            let middle = light.pixel(x as u32, 32);
            let what = format!("{simulator:?} after {ticks} ticks");
            (0..3).for_each(|channel| assert_near(middle[channel], color[channel].into(), 0.03, &what));
            // A scale is stored in steps of 2%.
            assert_near(total(light) / f64::from(middle[0]), 36.0 * std::f64::consts::PI, 0.025, &what);
        }
    }
}

#[test]
fn both_simulators_give_each_particle_the_same_shade() {
    let shades = Gradient::even(&[Color::hex(0xff0000), Color::hex(0x0000ff)]);
    let dust = Burst::new(200).with_style(Style::Splat).with_area(Area::Box(60.0, 60.0)).with_shades(shades);
    let lights = light_on_both(|pool| pool.play(std::slice::from_ref(&dust), [32.0, 32.0]));
    let [[red, red_apart], _, [blue, blue_apart]] = totals_and_differences(&lights);
    assert!(red > 40.0 && blue > 40.0 && red_apart + blue_apart < 0.2, "{red_apart}, {blue_apart}");
    let is_only =
        |own: usize| lights[1].pixels().iter().any(|pixel| pixel[own] > 0.3 && pixel[2 - own] == 0.0);
    assert!(is_only(0) && is_only(2), "both ends of the gradient are used");
}

/// A new row of either table is tried here by itself.
#[test]
fn both_simulators_give_the_same_picture_of_any_burst_and_play() {
    let mut seen = 0;
    for seed in 0..280 {
        let lights = light_on_both(|pool| {
            let random = &mut Rng::with_seed(seed);
            let play = random_table::<Play>(random, Spread::Usual).with_position([32.0, 32.0]);
            let burst = random_table::<Burst>(random, Spread::Usual).with_blend(emberlight::Blend::Add);
            let steps = [burst.delay()[1], 1.5, 2.0];
            pool.play(&[burst], play);
            steps.into_iter().for_each(|ticks| pool.step(ticks));
        });
        let channels = totals_and_differences(&lights);
        for [total, apart] in channels {
            assert!(apart <= 0.01 * total + 0.01, "seed {seed}: {apart} of {total} is elsewhere");
        }
        seen += usize::from(channels[0][0] > 0.5);
    }
    assert!(seen > 60, "only {seen} pictures show anything");
}

/// A pool must stay finite. Blending shows a NaN, which the compute path's integer sums would hide.
fn assert_sound(pool: &Pool, room: usize, capture: &mut Capture, seed: u64) {
    let frame = Frame::new(Camera::new([64, 64])).with_bloom(Bloom::new(1.0)).particles(pool);
    let light = capture.light(&frame, [64, 64]).unwrap();
    let what = format!("seed {seed} on {:?}", pool.simulator());
    assert!(light.pixels().as_flattened().iter().all(|value| (0.0..=1000.0).contains(value)), "{what}");
    let sparks = capture.particles(pool).unwrap();
    assert!(sparks.len() <= room && pool.len() <= room, "{what}");
    let finite = |spark: &Particle| {
        [spark.position, spark.previous, spark.velocity].as_flattened().iter().all(|v| v.is_finite())
    };
    assert_eq!(sparks.iter().find(|spark| !finite(spark)), None, "{what}");
}

/// A compute pool has its capacity once more for these.
fn is_read_by_the_host(burst: &Burst) -> bool {
    use emberlight::Style::{Arc, Beam, Bolt, Lamp, Ribbon};
    matches!(burst.style(), Beam | Arc | Bolt | Ribbon | Lamp)
        || burst.shake() > 0.0
        || burst.space() == emberlight::SimulationSpace::Local && burst.along() > 0.0
        || burst.on_death().is_some_and(|effect| effect.iter().any(is_read_by_the_host))
}

/// Each simulator by blended quads, and the compute simulator by integer sums too.
fn on_every_path(mut check: impl FnMut(Simulator, &mut Capture)) {
    let devices = &mut *devices();
    check(Simulator::Cpu, &mut devices.webgl2);
    check(Simulator::Gpu, &mut devices.quads);
    check(Simulator::Gpu, &mut devices.best);
}

#[test]
fn no_sequence_of_calls_breaks_a_pool_or_its_picture() {
    on_every_path(|simulator, capture| {
        for (seed, all_styles) in (0..40).flat_map(|seed| [(seed, false), (seed, true)]) {
            let mut dice = Dice { random: Rng::with_seed(seed), wild: true, all_styles };
            let mut pool = Pool::new(dice.pick([1, 50, 300]), simulator).unwrap();
            let room = pool.capacity() * if all_styles && simulator == Simulator::Gpu { 2 } else { 1 };
            for _ in 0..4 {
                (0..25).for_each(|_| dice.call(&mut pool));
                assert_sound(&pool, room, capture, seed);
            }
        }
    });
}

#[test]
fn no_values_at_the_limits_of_their_rows_break_a_pool_or_its_picture() {
    on_every_path(|simulator, capture| {
        for seed in 0..60 {
            let random = &mut Rng::with_seed(seed);
            let settings = random_table::<PoolSettings>(random, Spread::Extreme).with_capacity(60);
            let physics = settings.physics().clone().with_collisions(None);
            let mut pool = Pool::from_settings(&settings.with_physics(physics), simulator).unwrap();
            let mut room = pool.capacity();
            for ticks in [0.5, 3.0] {
                let burst = random_table::<Burst>(random, Spread::Extreme);
                if simulator == Simulator::Gpu && is_read_by_the_host(&burst) {
                    room = 2 * pool.capacity();
                }
                pool.play(&[burst], random_table::<Play>(random, Spread::Extreme));
                pool.step(ticks);
                assert_sound(&pool, room, capture, seed);
            }
        }
    });
}
