//! Effects that a game holds: moving, pausing, stopping and killing them.

use emberlight::{Burst, Color, DropCause, Effect, EffectHandle, Emitter, Physics, Play, Pool, Simulator};
use fastrand::Rng;

use crate::canvas::{SIZE, difference, moment};
use crate::game::{Game, effect, effect_with, one};
use crate::random_values::{Spread, random_table};
use crate::stage::strays;
use crate::support::{SIMULATORS, assert_at, assert_near, bare, devices, particles, total};

const DRIP: &str = "{ rate = 1, speed = 0, life = 100 }";

fn games() -> impl Iterator<Item = Game> {
    Game::each(const { &Physics::new() })
}

#[test]
fn a_started_effect_that_is_left_alone_is_the_played_one() {
    let mut compared = 0;
    for seed in 0..150 {
        let random = &mut Rng::with_seed(seed);
        let burst = |random: &mut Rng| random_table::<Burst>(random, Spread::Usual);
        let effect = Effect::new([burst(random), burst(random)]).unwrap();
        let play = random_table::<Play>(random, Spread::Usual);
        let [mut played, mut started] = [(); 2].map(|()| Game::new(Simulator::Cpu, 45.0, &Physics::new()));
        played.pool.play(&effect, play);
        started.pool.start(&effect, play);
        played.wait(12.0);
        started.wait(12.0);
        let (right, found) = (played.particles(), started.particles());
        let has_local_children = |burst: &Burst| format!("{:?}", burst.on_death()).contains("Local");
        if !effect.iter().any(has_local_children) && played.pool.dropped() == 0 {
            assert!(
                strays(&found, &right, 0.02) <= right.len() / 50,
                "seed {seed}: {} and {}",
                found.len(),
                right.len()
            );
            compared += usize::from(!right.is_empty());
        }
    }
    assert!(compared > 80, "{compared}");
}

#[test]
fn births_are_spread_along_the_way_and_through_the_turn() {
    let spray = effect("{ rate = 2, speed = 1, cone = 0, life = 100 }");
    for mut game in games() {
        let handle = game.pool.start(&spray, Play::at([0.0, 0.0]).with_angle(350.0));
        game.run(18.0, |pool, time| {
            _ = pool.effect(handle).set_position([3.0 * time, 0.0]).set_angle((350.0 + 5.0 * time) % 360.0)
        });
        let found = game.particles();
        assert_eq!(found.len(), 37, "{game:?}");
        for particle in found {
            let (born, age) = (18.0 - particle.age, particle.age);
            let (sin, cos) = (350.0 + 5.0 * born).to_radians().sin_cos();
            assert_at(particle.position, [3.0 * born + cos * age, sin * age], 0.02, &game);
        }
    }
}

#[test]
fn a_long_step_that_is_cut_into_slices_has_one_straight_way() {
    let stirred = effect("{ rate = 0.5, speed = 0, life = 500, turbulence = { strength = 0 }, inherit = 0 }");
    for simulator in SIMULATORS {
        let mut game = Game::new(simulator, 0.5, &Physics::new());
        let handle = game.pool.start(&stirred, [0.0, 0.0]);
        game.run(120.0, |pool, _| _ = pool.effect(handle).set_position([240.0, 0.0]));
        let found = game.particles();
        assert_eq!(found.len(), 61);
        found.iter().for_each(|it| assert_at(it.position, [240.0 - 2.0 * it.age, 0.0], 0.01, &game));
    }
}

#[test]
fn a_teleport_leaves_no_trail_no_ribbon_and_no_velocity() {
    let trail =
        effect("{ rate = 4, speed = 0, inherit = 1, life = 100, style = 'ribbon', width = 4, gain = 1 }");
    for mut game in games() {
        let handle = game.pool.start(&trail, [10.0, 48.0]);
        game.wait(3.0);
        game.pool.effect(handle).teleport([86.0, 48.0]);
        game.wait(3.0);
        let found = game.particles();
        assert_eq!(found.len(), 25, "{game:?}");
        assert!(found.iter().all(|it| [10.0, 86.0].contains(&it.position[0])), "{game:?}");
        assert!(
            total(&devices().best.light(&bare(SIZE).particles(&game.pool), SIZE).unwrap()) < 40.0,
            "{game:?}"
        );
    }
}

#[test]
fn a_time_scale_runs_all_of_one_effect_and_nothing_else() {
    let more = "effects.pop = [{ count = 3, life = 30 }]";
    let fountain = effect_with(
        "{ rate = 0.7, count = [1, 3], delay = [2, 6], life = [5, 20], drag = 0.9, acceleration = [0, 0.1], on_death = 'pop' }",
        more,
    );
    let at = |x: f32| Play::at([x, 0.0]).with_seed(5);
    for time_scale in [0.25, 3.0] {
        let mut right = Vec::new();
        for (x, ticks) in [(0.0, 24.0 * f64::from(time_scale)), (500.0, 24.0)] {
            let mut plain = Game::new(Simulator::Cpu, 60.0, &Physics::new());
            plain.pool.play(&fountain, at(x));
            plain.wait(ticks);
            right.extend(plain.particles());
        }
        for mut game in games() {
            let [scaled, _] = [0.0, 500.0].map(|x| game.pool.start(&fountain, at(x)));
            game.pool.effect(scaled).set_time_scale(time_scale);
            game.wait(24.0);
            game.assert_has(&right);
        }
    }
}

#[test]
fn a_paused_effect_waits_for_longer_than_its_lives_and_goes_on() {
    let sparks = effect("{ rate = 1, life = 8, shake = 3 }, { rate = 1, life = 8 }");
    let mut plain = Game::new(Simulator::Cpu, 60.0, &Physics::new());
    plain.pool.play(&sparks, [0.0, 0.0]);
    plain.wait(9.0);
    for mut game in games() {
        let handle = game.pool.start(&sparks, [0.0, 0.0]);
        game.wait(6.0);
        game.pool.effect(handle).set_paused(true);
        game.wait(30.0);
        assert_eq!(
            (game.pool.is_finished(handle), game.pool.is_empty(), game.pool.shake()),
            (false, false, [0.0; 2])
        );
        game.pool.effect(handle).set_paused(false);
        game.wait(3.0);
        game.assert_has(&plain.particles());
    }
}

#[test]
fn a_rate_multiplies_repeats_saves_nothing_up_and_keeps_the_duration() {
    let timed = effect("{ rate = 1, duration = 24, speed = 0, life = 100 }");
    for mut game in games() {
        let handle = game.pool.start(&timed, [0.0, 0.0]);
        for (rate, ticks, count) in [(3.0, 6.0, 19), (0.0, 6.0, 19), (0.5, 6.0, 22), (2.0, 30.0, 33)] {
            game.pool.effect(handle).set_rate_scale(rate);
            game.wait(ticks);
            assert_eq!(game.particles().len(), count, "{game:?}");
        }
    }
}

#[test]
fn a_stopped_effect_lives_out_its_particles_and_is_then_done() {
    let more = "effects.pop = [{ life = 6 }]";
    let effects = [
        (effect_with("{ rate = 1, life = 12, on_death = 'pop' }, { delay = 50 }", more), 18.0),
        (effect("{ rate = 1, life = 12, style = 'lamp' }, { life = 3 }"), 12.0),
        (effect("{ life = inf }, { life = inf, style = 'beam' }"), 15.0),
        (effect_with("{ life = 9, on_death = 'stays' }", "effects.stays = [{ life = inf }]"), 24.0),
    ];
    for (effect, ticks) in effects {
        for mut game in games() {
            let handle = game.pool.start(&effect, [0.0, 0.0]);
            game.wait(6.0);
            game.pool.effect(handle).stop();
            game.wait(9.0);
            assert!(!game.pool.is_finished(handle) && !game.particles().is_empty(), "{game:?}");
            game.wait(ticks - 9.0);
            assert!(game.pool.is_finished(handle) && game.particles().is_empty(), "{game:?}, {ticks}");
            game.wait(60.0);
            assert!(game.pool.is_empty(), "{game:?}");
        }
    }
}

#[test]
fn a_kill_shows_at_once_and_takes_only_its_own() {
    let more = "effects.pop = [{ style = 'dot', size = 2, life = 50, speed = 0, gain = 1, on_death = 'explosion', report = 'all' }]";
    let mixed = effect_with(
        "{ life = 1, speed = 0, on_death = 'pop' }, { style = 'glow', size = 6, speed = 0, gain = 1 }, { style = 'arc', size = 5, speed = 0, gain = 1 }, { delay = 9 }",
        more,
    );
    for mut game in games() {
        let [left, _] = [20.0, 76.0].map(|x| game.pool.start(&mixed, [x, 48.0]));
        game.wait(3.0);
        game.pool.effect(left).kill();
        assert!(game.pool.is_finished(left));
        for count in [3, 3, 3, 4] {
            let light = devices().best.light(&bare(SIZE).particles(&game.pool), SIZE).unwrap();
            assert!(moment(&light, |x, _| f64::from(x < 0.0)) < 1e-6, "{game:?}");
            assert_eq!((game.particles().len(), game.pool.len()), (count, count), "{game:?}");
            game.wait(2.5);
        }
        assert!(game.events.is_empty());
    }
}

#[test]
fn a_tint_reaches_the_living_and_their_children_and_keeps_their_shades() {
    let more = "effects.pop = [{ style = 'dot', size = 4, speed = 0, gain = 1 }]";
    let shaded =
        effect_with("{ life = 1, speed = 0, shades = ['#bcbcbc', '#bcbcbc'], on_death = 'pop' }", more);
    for mut game in games() {
        let handle = game.pool.start(&shaded, Play::at([48.0, 48.0]).with_tint(Color::BLACK));
        game.wait(3.0);
        for (tint, share) in [(Color::WHITE, 0.5), (Color::hex(0xbc0000), 0.25)] {
            game.pool.effect(handle).set_tint(tint);
            for _ in 0..2 {
                let light = devices().best.light(&bare(SIZE).particles(&game.pool), SIZE).unwrap();
                assert_near(light.pixels()[48 * 96 + 48][0], share, 0.03, format!("{game:?}"));
                game.wait(3.0);
            }
        }
    }
}

#[test]
fn an_opacity_is_a_factor_on_the_gain_of_everything_born_before_or_after() {
    let looks = [
        "style = 'dot', shrink = false, size = 9, offset = [-30, -30]",
        "style = 'star', size = 9, offset = [0, -30]",
        "style = 'polygon', size = 9, offset = [30, -30], blend = 'alpha', color = '#ff2020'",
        "style = 'arc', size = 9, width = 4, offset = [-30, 20], blend = 'alpha'",
        "style = 'glow', size = 20, offset = [30, -22], blend = 'distort', intensity = 9",
    ];
    let picture = |game: &Game| {
        let frame = bare(SIZE).with_background(Color::hex(0x304050)).particles(&game.pool);
        devices().best.screenshot(&frame, SIZE).unwrap()
    };
    let bursts = |keys: &str| looks.map(|look| format!("{{ {look}, speed = 0, {keys} }}")).join(",");
    for (first, keys) in [(None, ""), (None, "delay = 4, "), (Some("add"), ""), (Some("alpha"), "")] {
        let of_gain = |gain: f32| {
            let bursts = bursts(&format!("{keys}gain = {gain}"));
            let Some(blend) = first else { return effect(&bursts) };
            effect_with(
                &format!("{{ life = 4, speed = 0, blend = '{blend}', on_death = 'p' }}"),
                &format!("effects.p = [{bursts}]"),
            )
        };
        for simulator in SIMULATORS {
            let mut game = Game::new(simulator, 60.0, &Physics::new());
            let handle = game.pool.start(&of_gain(1.0), [48.0, 48.0]);
            game.pool.effect(handle).set_opacity(0.2);
            game.wait(6.0);
            for opacity in [0.2, 0.0, 1.0] {
                let mut right = Game::new(Simulator::Cpu, 60.0, &Physics::new());
                right.pool.play(&of_gain(opacity), [48.0, 48.0]);
                right.wait(6.0);
                game.pool.effect(handle).set_opacity(opacity);
                assert!(
                    difference(&picture(&game), &picture(&right)) <= 3,
                    "{game:?}, {first:?}, {keys}{opacity}"
                );
            }
        }
    }
}

#[test]
fn what_is_local_at_the_far_end_of_a_beam_goes_with_its_aim() {
    let tip = effect("{ space = 'local', along = 1, to = [30, 0], offset = [2, 0], speed = 0, life = inf }");
    for mut game in games() {
        let handle = game.pool.start(&tip, [0.0, 0.0]);
        game.pool.effect(handle).set_angle(90.0);
        game.wait(3.0);
        assert_at(game.particles()[0].position, [0.0, 32.0], 0.01, &game);
        game.run(6.0, |pool, time| {
            _ = pool.effect(handle).set_to([time, 5.0]).set_position([100.0, 0.0]).set_angle(20.0 * time)
        });
        assert_at(game.particles()[0].position, [107.0, 5.0], 0.01, &game);
    }
}

#[test]
fn a_living_beam_is_aimed() {
    for space in ["world", "local"] {
        let beam =
            effect(&format!("{{ style = 'beam', speed = 0, life = inf, width = 2, space = '{space}' }}"));
        for mut game in games() {
            let handle = game.pool.start(&beam, [48.0, 48.0]);
            game.wait(3.0);
            game.pool.effect(handle).set_position([38.0, 48.0]).set_to([0.0, 40.0]);
            for _ in 0..2 {
                let light = devices().best.light(&bare(SIZE).particles(&game.pool), SIZE).unwrap();
                let middle = [moment(&light, |x, _| x), moment(&light, |_, y| y)].map(|it| it as f32);
                assert_at(middle, [if space == "local" { -10.0 } else { -5.0 }, 20.0], 0.2, &game);
                game.wait(3.0);
            }
        }
    }
}

#[test]
fn a_stale_handle_is_harmless_even_when_its_slot_has_another_effect() {
    let drip = effect(DRIP);
    for mut game in games() {
        let old = game.pool.start(&drip, [0.0, 0.0]);
        game.pool.effect(old).kill();
        game.wait(3.0);
        let new = game.pool.start(&drip, [5.0, 5.0]);
        for stale in [old, EffectHandle::default(), Pool::default().start(&drip, [0.0, 0.0])] {
            let mut effect = game.pool.effect(stale);
            effect
                .teleport([f32::NAN; 2])
                .set_position([9.0, 9.0])
                .set_paused(true)
                .set_rate_scale(0.0)
                .stop();
            effect.kill();
            assert!(game.pool.is_finished(stale));
        }
        game.wait(3.0);
        assert!(!game.pool.is_finished(new) && game.pool.dropped() == 0);
        assert_eq!(Vec::from_iter(game.particles().iter().map(|it| it.position)), [[5.0, 5.0]; 4]);
        game.pool.clear();
        assert!(game.pool.is_finished(new));
    }
    assert_eq!(size_of::<EffectHandle>(), 8);
}

#[test]
fn nonsense_is_refused_and_counted_and_so_is_one_effect_too_many() {
    let (mut pool, drip) = (Pool::default(), effect(DRIP));
    let nowhere = pool.start(&drip, [f32::NAN, 0.0]);
    let handle = pool.start(&drip, [5.0, 5.0]);
    pool.effect(handle).set_position([f32::INFINITY, 0.0]).set_scale(f32::NAN).set_stretch([0.0, 1.0]);
    pool.effect(handle).set_time_scale(99.0).set_rate_scale(f32::NAN).set_opacity(1.01).set_opacity(-9.0);
    pool.step(2.0);
    assert!(pool.is_finished(nowhere) && pool.particles().unwrap().all(|it| it.position == [5.0, 5.0]));
    assert_eq!((pool.len(), pool.dropped_by(DropCause::Invalid)), (3, 6));

    let late = one(Burst::new(2).with_delay(5.0).with_life(1.0, 1.0));
    let handles = Vec::from_iter((0..Pool::MAX_RUNNING).map(|_| pool.start(&late, [0.0, 0.0])));
    assert_eq!(handles.iter().filter(|&&it| pool.is_finished(it)).count(), 1);
    assert_eq!(pool.dropped_by(DropCause::Running), 2);
    pool.step(7.0);
    let next = pool.start(&late, [0.0, 0.0]);
    assert!(!pool.is_finished(next), "the slots are not free again");
}

#[test]
fn a_replaced_effect_starts_again_under_its_handle() {
    let [old, other] = [(); 2].map(|()| effect("{ life = inf, speed = 0 }"));
    let new = effect(
        "{ life = 70, speed = 0, offset = [3, 0] }, { life = 80, speed = 0, offset = [4, 0], style = 'lamp' }",
    );
    for mut game in games() {
        let [handle, stopped] = [10.0, 30.0].map(|x| game.pool.start(&old, [x, 0.0]));
        game.pool.start(&other, [20.0, 0.0]);
        game.wait(3.0);
        game.pool.effect(handle).set_scale(2.0);
        game.pool.effect(stopped).stop();
        game.pool.replace_effects([(&old, &new)]);
        game.wait(6.0);
        assert_eq!(
            Vec::from_iter(game.particles().iter().map(|it| it.position[0])),
            [16.0, 18.0, 20.0, 30.0],
            "{game:?}"
        );
        game.pool.effect(handle).kill();
        assert_eq!(game.particles().len(), 2);
    }
}

#[test]
fn a_replaced_effect_keeps_its_mortal_particles_and_its_repeat() {
    let [old, new] = [1, 3].map(|count| effect(&format!("{{ count = {count}, life = 100 }}")));
    for mut game in games() {
        let handle = game.pool.start_repeating(&old, [0.0, 0.0], 1.0);
        game.wait(6.0);
        game.pool.replace_effects([(&old, &new)]);
        game.wait(9.0);
        // It starts again after one frame, of 3 ticks at the most.
        assert!([7 + 3 * 7, 7 + 3 * 9].contains(&game.particles().len()), "{game:?}");
        game.pool.effect(handle).set_paused(true).stop();
        game.wait(102.0);
        assert!(game.pool.is_finished(handle));
    }
}

#[test]
fn an_effect_that_is_started_repeating_is_an_emitter_with_a_handle() {
    let mixed = effect("{ count = [1, 3], delay = 2, life = 9 }, { count = 2, life = 7 }");
    let (mut right, play) =
        (Game::new(Simulator::Cpu, 60.0, &Physics::new()), Play::at([0.0, 0.0]).with_seed(3));
    let mut emitter = Emitter::new(&mixed, 0.7).unwrap();
    right.wait(21.0);
    emitter.step(&mut right.pool, play, 21.0);
    for mut game in games() {
        let handle = game.pool.start_repeating(&mixed, play, 0.7);
        game.wait(21.0);
        game.assert_has(&right.particles());
        game.pool.effect(handle).set_rate_scale(0.0);
        game.wait(12.0);
        assert!(game.particles().is_empty() && !game.pool.is_finished(handle));
        let nonsense = game.pool.start_repeating(&mixed, play, f32::NAN);
        assert!(game.pool.is_finished(nonsense) && game.pool.dropped_by(DropCause::Invalid) > 0);
    }
}

#[test]
fn what_is_immortal_or_paused_outlasts_any_hitch() {
    for (life, is_paused) in [("inf", false), ("2", true)] {
        let still = effect(&format!(
            "{{ style = 'dot', size = 4, speed = 0, life = {life} }}, {{ style = 'arc', size = 9, speed = 0, life = {life} }}"
        ));
        for simulator in SIMULATORS {
            let mut game = Game::new(simulator, 0.6, &Physics::new());
            let handle = game.pool.start(&still, [48.0, 48.0]);
            game.pool.effect(handle).set_paused(is_paused);
            let light =
                |game: &Game| total(&devices().best.light(&bare(SIZE).particles(&game.pool), SIZE).unwrap());
            let before = light(&game);
            game.wait(300.0);
            // These would take the rows of its kinds, if those had expired.
            (0..100).for_each(|i| game.pool.play(&[Burst::new(1).with_angle(i as f32)], [-99.0, 0.0]));
            game.wait(100.0);
            assert_near(light(&game), before, 1e-3, format!("{game:?}"));
        }
    }
}

#[test]
fn a_stopped_effect_fades_alike_everywhere_and_can_be_moved_meanwhile() {
    let bursts = "{ life = inf, speed = 0, style = 'lamp', space = 'local' }, { life = 4, speed = 0, on_death = 'stays' }";
    let fading = effect_with(bursts, "effects.stays = [{ life = inf, speed = 0, report = 'deaths' }]");
    for mut game in games() {
        let handle = game.pool.start(&fading, [0.0, 0.0]);
        game.pool.effect(handle).stop();
        game.run(12.0, |pool, time| _ = pool.effect(handle).set_position([time, 0.0]).set_angle(time));
        assert_at(game.particles()[1].position, [12.0, 0.0], 0.01, &game);
        game.wait(9.0);
        assert!(
            matches!(game.events[..], [(time, _)] if (time - 19.0).abs() < 0.01),
            "{game:?}: {:?}",
            game.events
        );
    }
}

#[test]
fn a_kill_gives_its_room_back_at_once() {
    let full = effect("{ count = 100, life = inf }");
    for simulator in SIMULATORS {
        let (mut pool, mut handle) = (Pool::new(100, simulator).unwrap(), EffectHandle::default());
        for _ in 0..3 {
            pool.effect(handle).kill();
            handle = pool.start(&full, [0.0, 0.0]);
            pool.step(1.0);
            assert_eq!((particles(&pool).len(), pool.dropped()), (100, 0), "{simulator:?}");
        }
    }
}
