//! A pool drops nothing while it has room, names the limit that it hits, and holds memory only while it is used.

use emberlight::{
    Burst, DropCause, Effect, Emitter, Error, Physics, Play, Pool, Simulator, Turbulence, presets,
};

use crate::host::{Host, RGBA, instance};
use crate::stage::{play, scene, strays};
use crate::support::{SIMULATORS, assert_at, bare, devices, particles, pool_with};

const IMMORTAL: Burst = Burst::new(1).with_life(f32::INFINITY, f32::INFINITY);

fn causes(pool: &Pool) -> Vec<(DropCause, u64)> {
    DropCause::ALL
        .iter()
        .map(|&cause| (cause, pool.dropped_by(cause)))
        .filter(|&(_, count)| count > 0)
        .collect()
}

#[test]
fn every_child_is_born_while_there_is_room() {
    for (parents, children) in [(150_000, 1), (15, 10_000)] {
        let scene = scene(&format!(
            "pool.capacity = 150000
            effects.first = [{{ count = {parents}, life = 2, on_death = 'second' }}]
            effects.second = [{{ life = 0.5, on_death = 'third' }}]
            effects.third = [{{ count = {children} }}]
            emitters = [{{ effect = 'first' }}]"
        ));
        for simulator in SIMULATORS {
            let player = play(&scene, simulator, 6.0, 20.0);
            let pool = &player.pools()[0];
            assert_eq!((particles(pool).len(), causes(pool)), (150_000, vec![]), "{simulator:?}");
        }
    }
}

#[test]
fn a_drop_is_counted_under_the_limit_that_caused_it() {
    for simulator in SIMULATORS {
        let causes_after = |capacity, calls: &dyn Fn(&mut Pool)| {
            let mut pool = Pool::new(capacity, simulator).unwrap();
            calls(&mut pool);
            drop(particles(&pool));
            causes(&pool)
        };
        let full = causes_after(10, &|pool| pool.play(&[Burst::new(25)], [0.0; 2]));
        assert_eq!(full, [(DropCause::Capacity, 15)]);
        let invalid = causes_after(10, &|pool| pool.play(&[Burst::new(3)], [f32::NAN; 2]));
        assert_eq!(invalid, [(DropCause::Invalid, 3)]);
        let kinds = causes_after(3000, &|pool| {
            (0..2050).for_each(|i| pool.play(&[Burst::new(1).with_angle(i as f32)], [0.0; 2]));
        });
        assert_eq!(kinds, [(DropCause::Kinds, 2)]);
        let work = causes_after(5000, &|pool| {
            let sparks = Effect::new([Burst::new(10_000).with_life(0.1, 0.1)]).unwrap();
            pool.play(&[Burst::new(200).with_life(0.1, 0.1).with_on_death(sparks)], [0.0; 2]);
            pool.step(1.0);
        });
        assert!(matches!(work[..], [(DropCause::Work, 900_000..1_000_000)]), "{simulator:?}: {work:?}");
    }
}

#[test]
fn a_play_just_outside_its_limits_is_clamped() {
    for simulator in SIMULATORS {
        let mut pool = Pool::new(9, simulator).unwrap();
        let faded = Burst::new(1).with_cone(0.0).with_intensity(std::f32::consts::PI.sin());
        pool.play(&[faded], Play::at([0.0; 2]).with_scale(0.0));
        pool.step(16.0);
        assert_at(particles(&pool)[0].position, [1.0, 0.0], 1e-3, "at the least scale");
        assert_eq!(pool.dropped(), 0);
    }
}

#[test]
fn an_unseen_compute_pool_comes_back_with_the_cpus_particles() {
    for physics in [Physics::new(), Physics::new().with_turbulence(Turbulence::new(0.001, 200.0))] {
        let [cpu, gpu] = SIMULATORS.map(|simulator| {
            let mut pool = pool_with(simulator, 1000, &physics.clone().with_drag(0.9));
            let mut emitter = Emitter::new(&[Burst::new(5)], 1.0).unwrap();
            pool.play(&[IMMORTAL], [0.0; 2]);
            for _ in 0..6000 {
                pool.step(1.0);
                emitter.step(&mut pool, [50.0, 0.0], 1.0);
            }
            assert_eq!((pool.skipped_ticks(), pool.dropped()), (0.0, 0));
            particles(&pool)
        });
        assert_eq!((gpu.len(), strays(&cpu, &gpu, 0.05)), (301, 0));
    }
}

#[test]
fn a_compute_pool_belongs_to_one_renderer_until_it_is_cleared() {
    let devices = &mut *devices();
    let mut pool = Pool::new(100, Simulator::Gpu).unwrap();
    pool.play(&presets::EXPLOSION, [0.0; 2]);
    devices.best.simulate(&pool).unwrap();
    pool.play(&presets::EXPLOSION, [0.0; 2]);
    let error = devices.webgpu.simulate(&pool).unwrap_err();
    assert!(matches!(error, Error::Invalid { name: "pool", .. }), "{error}");
    assert_eq!(devices.best.particles(&pool).unwrap().len(), 40, "the refusal took nothing");

    pool.clear();
    pool.play(&presets::EXPLOSION, [0.0; 2]);
    assert_eq!(devices.webgpu.particles(&pool).unwrap().len(), 20);
}

#[test]
fn dropping_or_clearing_a_pool_frees_its_buffers() {
    let instance = instance();
    let mut host = Host::on(&instance, wgpu_30::Adapter::limits);
    let mut view = host.view(RGBA, [8, 8]);
    let mut buffers_after = |pool: &Pool| {
        let encoder = host.prepare(&mut view, &bare([8, 8]).particles(pool));
        host.finish(encoder);
        instance.generate_report().unwrap().hub.buffers.num_kept_from_user
    };
    for simulator in SIMULATORS {
        let filled = || {
            let mut pool = Pool::new(1000, simulator).unwrap();
            pool.play(&presets::EXPLOSION, [4.0; 2]);
            pool
        };
        let counts = [(); 8].map(|()| buffers_after(&filled()));
        assert_eq!(counts, [counts[0]; 8], "{simulator:?}");
        let mut pool = filled();
        let in_use = buffers_after(&pool);
        pool.clear();
        assert!(buffers_after(&pool) + 3 <= in_use, "{simulator:?} keeps its lanes");
    }
}
