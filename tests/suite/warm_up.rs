//! Pipelines are compiled when they are first needed, or ahead by a warm-up.

use emberlight::{
    Burst, Camera, Color, Depth, Effect, Frame, Lamp, Lighting, Occluder, Play, Pool, Shader, Simulator,
    Style, Target, Texture, presets,
};
use wgpu_30 as wgpu;

use crate::host::{CLEAR, Host, RGBA, instance};
use crate::level::{Level, SIZE};
use crate::support::between;

#[test]
fn a_frame_compiles_only_what_it_draws_with() {
    let mut host = Host::with_compute();
    let mut view = host.view(RGBA, SIZE);
    assert_eq!(host.renderer.compiled_pipelines(), 0);

    let mut pool = Pool::default();
    pool.play(&presets::EXPLOSION, [48.0, 32.0]);
    pool.step(4.0);
    let frame = Frame::new(Camera::new(SIZE)).particles(&pool);
    assert!(host.draw(&mut view, &frame).above(0.5) > 0);
    // Four for marks, two to downsample, four for bloom, and the composite with its extent.
    assert_eq!(host.renderer.compiled_pipelines(), 12);

    host.draw_solo(&frame, [200, 100]);
    assert_eq!(host.renderer.compiled_pipelines(), 12, "views share them");
}

/// Plays effects at random, in and around the picture, and fails on a frame that compiles anything.
fn play_after_warm_up(mut host: Host, simulator: Simulator, is_lit: bool, effects: &[Effect]) {
    let (level, occluder) = (Level::new(Simulator::Cpu), Occluder::rectangle([170.0, 20.0], [6.0, 6.0]));
    let backdrop = |camera| {
        let frame = Frame::new(camera).with_background(Color::BLACK);
        let lit =
            frame.clone().tiles(&level.map, &level.palette).with_solids(&level.solids).occluder(&occluder);
        if is_lit { lit.with_lighting(Lighting::new(0.3).with_shadows(true)) } else { frame }
    };
    let (mut view, mut pool) = (host.view(RGBA, SIZE), Pool::new(20_000, simulator).unwrap());
    view.warm_up(&mut host.renderer, &backdrop(Camera::new(SIZE)).particles(&pool), effects).unwrap();
    let warmed = host.renderer.compiled_pipelines();

    let random = &mut fastrand::Rng::with_seed(19);
    for round in 0..60 {
        // It scrolls from the walls to the occluder, and past both.
        let left = 4.0 * round as f32;
        let camera = Camera::new(SIZE).with_position([left, 0.0]);
        let (mut chosen, mut handles) = (Vec::new(), Vec::new());
        for _ in 0..random.usize(1..5) {
            let index = random.usize(..effects.len());
            let play = Play::at([left + between(random, -20.0, 116.0), between(random, -20.0, 84.0)])
                .with_scale(0.3);
            if random.bool() {
                pool.play(&effects[index], play);
            } else {
                handles.push(pool.start(&effects[index], play));
            }
            chosen.push(index);
        }
        for ticks in [1.0, 6.0, 20.0, 40.0] {
            pool.step(ticks);
            handles.iter().for_each(|&handle| _ = pool.effect(handle).set_position([left + 48.0, ticks]));
            handles.pop().inspect(|&handle| pool.effect(handle).kill());
            let encoder = host.prepare(&mut view, &backdrop(camera).particles(&pool));
            host.finish(encoder);
            assert_eq!(
                host.renderer.compiled_pipelines(),
                warmed,
                "round {round}: {chosen:?}, {:?}",
                view.passes()
            );
        }
        pool.clear();
    }
}

fn all_presets() -> Vec<Effect> {
    presets::ALL.iter().map(|(_, effect)| effect.clone()).collect()
}

#[test]
fn no_mix_of_warmed_effects_compiles_in_a_lit_level() {
    play_after_warm_up(Host::with_compute(), Simulator::Cpu, true, &all_presets());
}

#[test]
fn nor_in_a_compute_pool() {
    let effects = [presets::EXPLOSION, presets::FIREWORKS, presets::GRENADE, presets::SHIELD];
    play_after_warm_up(Host::with_compute(), Simulator::Gpu, false, &effects);
}

#[test]
fn nor_does_the_first_lamp_of_a_lit_game() {
    let mut host = Host::with_compute();
    let (level, mut view) = (Level::new(Simulator::Cpu), host.view(RGBA, SIZE));
    let dark = Frame::new(Camera::new(SIZE))
        .with_lighting(Lighting::new(0.3).with_shadows(true))
        .with_solids(&level.solids)
        .tiles(&level.map, &level.palette);
    view.warm_up(&mut host.renderer, &dark, []).unwrap();
    let warmed = host.renderer.compiled_pipelines();
    host.draw(&mut view, &dark.lamp(Lamp::new([48.0, 32.0], 60.0)));
    assert_eq!(host.renderer.compiled_pipelines(), warmed);
}

fn shaded(name: &str, value: f32) -> Effect {
    let shader =
        Shader::new(&format!("fn shade(shape: Shape) -> vec4f {{ return vec4f({value:?}); }}"), name)
            .unwrap();
    Effect::new([Burst::new(2).with_style(Style::Glow).with_shader(shader)]).unwrap()
}

#[test]
fn nor_with_users_shaders_and_no_compute() {
    let crowd = Effect::new([Burst::new(4000).with_trail(16.0)]).unwrap();
    let host = Host::on(&instance(), |_| wgpu::Limits::downlevel_webgl2_defaults());
    play_after_warm_up(
        host,
        Simulator::Cpu,
        false,
        &[shaded("a", 0.5), crowd, presets::EXPLOSION, shaded("b", 1.0)],
    );
}

#[test]
fn a_warm_up_leaves_the_game_and_its_picture_alone() {
    let mut host = Host::with_compute();
    let [warmed, cold] = [true, false].map(|is_warmed| {
        let (mut level, mut view) = (Level::new(Simulator::Gpu), host.view(RGBA, SIZE));
        host.draw(&mut view, &level.frame());
        level.pool.step(2.0);
        if is_warmed {
            view.warm_up(&mut host.renderer, &level.frame(), [&presets::EXPLOSION]).unwrap();
            assert_eq!(host.render(host.encoder(), &view, RGBA, CLEAR).above(0.0), 0);
        }
        host.draw(&mut view, &level.frame())
    });
    warmed.assert_within(0.0, &cold, "after a warm-up");
}

#[test]
fn any_target_can_be_warmed() {
    let mut host = Host::with_compute();
    let target = Target::new(RGBA).with_samples(4).with_depth(wgpu::TextureFormat::Depth24PlusStencil8);
    let frame = Frame::new(Camera::new(SIZE));
    host.view(target, SIZE).warm_up(&mut host.renderer, &frame, [&presets::EXPLOSION]).unwrap();
    assert!(host.renderer.compiled_pipelines() > 0);

    let error = host.view(target, [0, 0]).warm_up(&mut host.renderer, &frame, []).unwrap_err();
    assert!(error.to_string().contains("size"), "{error}");
}

#[test]
fn more_shaders_than_a_view_holds_are_compiled_once() {
    let effects = Vec::from_iter((0..Shader::MAX_IN_VIEW + 8).map(|i| shaded(&i.to_string(), i as f32)));
    let mut host = Host::with_compute();
    host.view(RGBA, SIZE).warm_up(&mut host.renderer, &Frame::new(Camera::new(SIZE)), &effects).unwrap();
    // The billboards, two to downsample, four for bloom, and the composite with its extent.
    assert_eq!(host.renderer.compiled_pipelines(), 9);
}

#[test]
fn bursts_that_share_a_layer_are_warmed_together() {
    let dot = Texture::new(
        [3, 3],
        crate::support::texels_of([3, 3], |x, y| Color::WHITE.with_alpha(255 * u8::from((x, y) == (1, 1)))),
    );
    let varied = Burst::new(2).with_texture(dot.unwrap()).with_end_size(1.0, 3.0);
    let bursts = [Burst::new(2).with_style(Style::Glow), varied.clone().with_depth(Depth::Front), varied];
    // Effects are tried from the last to the first.
    let effects = Vec::from_iter(bursts.into_iter().rev().map(|burst| Effect::new([burst]).unwrap()));
    play_after_warm_up(Host::with_compute(), Simulator::Cpu, false, &effects);
}
