//! Effects as components.

use std::time::Duration;

use bevy::prelude::*;
use bevy::render::renderer::{RenderDevice, RenderQueue};
use bevy_emberlight::emberlight::{self, Bloom, Frame, Play, Pool, wgpu29};
use bevy_emberlight::prelude::*;

use crate::game::{DOT, Game, SIZE, at, turn};
use crate::logs;
use crate::picture::{Picture, assert_lit, assert_near};

/// A red dot that flies along +x at 60 units a second.
const BULLET: &str =
    "{ count = 1, life = 40, cone = 0, speed = 1, style = 'dot', size = 3, color = '#ff0000', gain = 1 }";

#[test]
fn an_effect_looks_as_the_library_alone_draws_it() {
    let mut game = Game::new();
    game.insert(game.camera, EmberlightCamera { shake: 0.0, ..default() });
    let campfire = game.world().add_asset(presets::CAMPFIRE);
    game.spawn((ParticleEffect::new(campfire).with_seed(7), at(10.0, -30.0)));
    game.play(29);
    let in_bevy = game.picture();

    let mut pool = Pool::default();
    pool.start(&presets::CAMPFIRE, Play::at([10.0, 30.0]).with_seed(7));
    (0..30).for_each(|_| pool.step((Duration::from_secs(1) / 60).as_secs_f32() * 60.0));
    let frame = Frame::new(emberlight::Camera::new(SIZE).centered_on([0.0, 0.0]))
        .with_background(emberlight::Color::BLACK)
        .with_bloom(Bloom::default())
        .particles(&pool);
    let world = game.app.world();
    let (device, queue) = (world.resource::<RenderDevice>().wgpu_device(), world.resource::<RenderQueue>());
    let texture = device.create_texture(&crate::game::target(SIZE).texture_descriptor);
    let mut renderer = wgpu29::Renderer::new(device, queue).unwrap();
    let mut view = wgpu29::View::new(&mut renderer, texture.format(), SIZE).unwrap();
    let mut encoder = device.create_command_encoder(&default());
    view.prepare(&mut renderer, &mut encoder, &frame).unwrap();
    let target = &texture.create_view(&default());
    let color = wgpu::RenderPassColorAttachment {
        view: target,
        depth_slice: None,
        resolve_target: None,
        ops: default(),
    };
    let pass = wgpu::RenderPassDescriptor { color_attachments: &[Some(color)], ..default() };
    view.render(&mut encoder.begin_render_pass(&pass));
    queue.submit([encoder.finish()]);

    let distance = in_bevy.distance_to(&Picture::read(world, &texture));
    assert!(in_bevy.brightest() > 200 && distance <= 2, "{distance}");
}

#[test]
fn an_effect_follows_its_transform_its_parent_and_their_visibility() {
    let mut game = Game::new();
    // In a file, y points down.
    let effect = game.start(&DOT.replace("speed", "offset = [12, -6], speed"), at(10.0, 5.0));
    assert_near(game.picture().center_of(0), vec2(22.0, 11.0));
    let poses = [
        (at(-20.0, 0.0).with_rotation(turn(90.0)), vec2(-26.0, 12.0)),
        (Transform::from_scale(vec3(2.0, 3.0, 1.0)), vec2(24.0, 18.0)),
        (Transform::from_scale(vec3(-1.0, 1.0, 1.0)), vec2(-12.0, 6.0)),
        (Transform::from_scale(vec3(1.0, -1.0, 1.0)), vec2(12.0, -6.0)),
        (Transform::from_rotation(Quat::from_rotation_y(std::f32::consts::PI)), vec2(-12.0, 6.0)),
    ];
    for (transform, place) in poses {
        game.insert(effect, transform);
        assert_near(game.picture().center_of(0), place);
    }

    let parent = game.spawn((at(0.0, -20.0).with_rotation(turn(90.0)), Visibility::Visible));
    game.insert(effect, (at(8.0, 0.0), ChildOf(parent)));
    assert_near(game.picture().center_of(0), vec2(-6.0, 0.0));
    game.insert(parent, Visibility::Hidden);
    assert_eq!(game.picture().brightest(), 0);
    game.insert(parent, Visibility::Inherited);
    assert_lit(&game.picture(), &[(-6, 0)], &[]);
    game.edit::<ParticleEffect>(effect).tint = Color::srgb(0.0, 1.0, 1.0);
    assert_eq!(game.picture().brightest(), 0);

    game.despawn(parent);
    let beam =
        game.start("{ count = 1, life = inf, speed = 0, style = 'beam', width = 2 }", at(-30.0, -20.0));
    game.edit::<ParticleEffect>(beam).aim = Some(vec2(30.0, 20.0));
    assert_lit(&game.picture(), &[(15, 10)], &[(15, -20)]);
}

#[test]
fn a_hidden_effect_lights_nothing() {
    let mut game = Game::at_night();
    let lamp = game.start("{ count = 1, life = inf, speed = 0, style = 'lamp', size = 40 }", ());
    assert_lit(&game.picture(), &[(10, 0)], &[]);
    game.insert(lamp, Visibility::Hidden);
    assert_eq!(game.picture().brightest(), 0);
}

#[test]
fn an_effect_ends_when_it_is_despawned_removed_or_stopped() {
    let mut game = Game::new();
    let jet = game.effect("{ count = 1, life = 6, speed = 0, style = 'dot', size = 3 }");
    let endings: [fn(&mut Game, Entity); 3] = [
        Game::despawn,
        |game, entity| _ = game.world().entity_mut(entity).remove::<ParticleEffect>(),
        |game, entity| game.edit::<ParticleEffect>(entity).stop(),
    ];
    for end in endings {
        let entity = game.spawn(ParticleEffect::repeating(jet.clone(), 60.0));
        game.play(10);
        end(&mut game, entity);
        assert_lit(&game.picture(), &[(0, 0)], &[]);
        game.play(7);
        assert_eq!((game.picture().brightest(), game.alive()), (0, 0));
    }

    let entity = game.spawn(ParticleEffect::repeating(jet, 60.0).with_lingers(false));
    game.play(3);
    game.edit::<ParticleEffect>(entity).teleport();
    game.insert(entity, at(40.0, 0.0));
    assert_lit(&game.picture(), &[(0, 0), (40, 0)], &[(20, 0)]);
    game.despawn(entity);
    assert_eq!(game.picture().brightest(), 0);
}

#[test]
fn a_one_shot_despawns_itself_and_another_effect_can_play_again() {
    let mut game = Game::new();
    let flash = game.effect("{ count = 1, life = 5, speed = 0, style = 'dot', size = 3 }");
    let once = game.spawn((ParticleEffect::one_shot(flash.clone()), at(-20.0, 0.0)));
    let kept = game.spawn((ParticleEffect::new(flash.clone()), at(20.0, 0.0)));
    assert_lit(&game.picture(), &[(-20, 0), (20, 0)], &[]);
    game.play(8);
    assert_eq!(game.picture().brightest(), 0);
    assert!(game.world().get_entity(once).is_err() && game.edit::<ParticleEffect>(kept).is_finished());

    game.insert(kept, ParticleEffect::new(flash));
    assert_lit(&game.picture(), &[(20, 0)], &[(-20, 0)]);
    game.play(8);
    game.edit::<ParticleEffect>(kept).effect = game.effect(DOT);
    assert_near(game.picture().center_of(0), vec2(20.0, 0.0));
}

#[test]
fn effects_and_portals_run_on_virtual_time() {
    let mut game = Game::new();
    let bullet = game.start(BULLET, ());
    game.play(4);
    assert_near(game.picture().center_of(0), vec2(5.0, 0.0));
    game.world().resource_mut::<Time<Virtual>>().set_relative_speed(3.0);
    game.play(1);
    assert_near(game.picture().center_of(0), vec2(11.0, 0.0));
    game.edit::<ParticleEffect>(bullet).time_scale = 2.0;
    assert_near(game.picture().center_of(0), vec2(17.0, 0.0));

    game.spawn((Portal2d::vortex(20.0), at(-30.0, 0.0)));
    let before = game.picture();
    game.world().resource_mut::<Time<Virtual>>().pause();
    game.play(3);
    assert_eq!(game.picture().distance_to(&before), 0);
}

#[test]
fn settings_give_gravity_a_capacity_and_a_simulator() {
    let mut game = Game::new();
    for (simulator, capacity) in [(Simulator::Cpu, 10), (Simulator::Gpu, 12)] {
        let settings = ParticleSettings { simulator, capacity, gravity: vec2(0.0, -360.0), ..default() };
        game.world().insert_resource(settings);
        let bullet = game.start(&BULLET.replace("count = 1", "count = 25"), ());
        game.play(19);
        // Each of the 20 ticks moves it before it gains speed.
        assert_near(game.picture().center_of(0), vec2(20.0, -19.0));
        let has_compute = game.world().resource::<RenderDevice>().limits().max_compute_workgroup_size_x > 0;
        let stats = game.world().resource::<ParticleStats>();
        assert_eq!((stats.alive, stats.dropped), (capacity, 25 - capacity as u64), "{simulator:?}");
        assert_eq!(stats.simulator, if has_compute { simulator } else { Simulator::Cpu });
        game.despawn(bullet);
        game.play(22);
    }

    game.world().resource_mut::<ParticleSettings>().capacity = 1 << 30;
    game.start(DOT, ());
    assert_lit(&game.picture(), &[(0, 0)], &[]);
    assert_eq!(logs::count("were not applied: `capacity`"), 1);
    assert_eq!(logs::count("past `ParticleSettings::capacity`"), 1);
}

#[test]
fn an_effect_shakes_the_camera_and_puts_it_back() {
    let mut game = Game::new();
    game.spawn(Sprite::from_color(Color::srgb(0.0, 1.0, 0.0), Vec2::splat(10.0)));
    game.start("{ count = 1, life = 10, speed = 0, intensity = 0, shake = 12, gain = 1 }", ());
    let mut farthest = 0f32;
    for _ in 0..8 {
        let shake = game.world().resource::<ParticleStats>().shake(&default());
        let sprite = game.picture().center_of(1);
        assert!(sprite.distance(-shake) < 1.0, "{sprite} under a shake of {shake}");
        farthest = farthest.max(sprite.length());
    }
    assert!(farthest > 5.0);
    game.play(4);
    assert_near(game.picture().center_of(1), Vec2::ZERO);
    assert_eq!(*game.edit::<Transform>(game.camera), Transform::IDENTITY);
}

#[test]
fn with_pipelined_rendering_an_effect_stays_on_its_sprite() {
    let mut game = Game::pipelined();
    let sprite = Sprite::from_color(Color::srgb(0.0, 1.0, 0.0), vec2(4.0, 40.0));
    let entity = game.start(&DOT.replace("speed", "offset = [0, 30], speed"), (sprite, at(-50.0, 0.0)));
    game.play(2);
    let mut last = 0.0;
    for _ in 0..12 {
        game.edit::<Transform>(entity).translation.x += 8.0;
        let picture = game.picture();
        assert_near(picture.center_of(0), picture.center_of(1) - vec2(0.0, 30.0));
        last = picture.center_of(0).x;
    }
    assert!(last > 35.0, "{last}");
}

#[test]
fn lingering_particles_can_be_cleared_while_time_is_paused() {
    let mut game = Game::new();
    let lasting = "{ count = 1, life = 500, speed = 0, style = 'dot', size = 3, gain = 1 }";
    let [gone, _] = [-20.0, 20.0].map(|x| game.start(lasting, at(x, 0.0)));
    game.play(2);
    game.world().resource_mut::<Time<Virtual>>().pause();
    game.despawn(gone);
    assert!(game.picture().at(-20, 0) > 90);
    game.world().write_message(ClearLingeringParticles);
    let picture = game.picture();
    assert!(picture.at(-20, 0) < 30 && picture.at(20, 0) > 90);
}

#[test]
fn an_effect_starts_after_a_transform_of_nan_and_after_the_last_one_was_stopped() {
    let mut game = Game::new();
    let stream =
        "{ count = 1, rate = 1, duration = inf, life = 3, speed = 0, style = 'dot', size = 3, gain = 1 }";
    let entity = game.start(stream, at(f32::NAN, 0.0));
    game.play(2);
    game.insert(entity, at(20.0, 0.0));
    game.play(2);
    assert!(game.picture().at(20, 0) > 90);

    let next = game.effect(stream);
    game.edit::<ParticleEffect>(entity).stop();
    game.edit::<ParticleEffect>(entity).effect = next;
    game.play(8);
    assert!(game.picture().at(20, 0) > 90);
}

#[test]
fn an_effect_that_was_warmed_up_compiles_nothing() {
    for (simulator, is_warmed) in [(Simulator::Cpu, false), (Simulator::Cpu, true), (Simulator::Gpu, true)] {
        let mut game = Game::new();
        game.world().resource_mut::<ParticleSettings>().simulator = simulator;
        let dot = game.effect(DOT);
        if is_warmed {
            game.insert(game.camera, WarmUpEffects(vec![dot.clone()]));
        }
        game.play(5);
        let before = game.world().resource::<ParticleStats>().compiled_pipelines;
        game.spawn(ParticleEffect::new(dot));
        game.play(5);
        let after = game.world().resource::<ParticleStats>().compiled_pipelines;
        assert!(game.alive() == 1 && after > 0);
        assert_eq!(after == before, is_warmed, "{simulator:?}: from {before} to {after}");
    }
}
