//! What goes wrong in a host: none of it panics, spoils a later frame or costs the game its data.

use emberlight::{
    Burst, Camera, DrawList, Effect, Emitter, Error, Frame, Palette, Pool, Renderer, Sheet, Simulator,
    Target, Tile, TileMap, View, presets,
};

use crate::host::{CLEAR, Host, Pixels, RGBA, begin, hosts, instance, open_device};
use crate::level::{Level, SIZE};

/// Runs a test on every pairing of device and simulator.
fn on_each(test: impl Fn(&mut Host, Simulator)) {
    let [with_compute, without] = &mut *hosts();
    test(with_compute, Simulator::Gpu);
    test(with_compute, Simulator::Cpu);
    test(without, Simulator::Cpu);
}

/// A new renderer's picture.
fn fresh(host: &Host, frame: &Frame<'_>, size: [u32; 2]) -> Pixels {
    let (device, queue) = (host.device.clone(), host.queue.clone());
    let pixels =
        Host { renderer: Renderer::new(&device, &queue).unwrap(), device, queue }.draw_solo(frame, size);
    assert!(pixels.above(0.8) > 50);
    pixels
}

#[test]
fn after_sizes_of_nothing_and_next_to_nothing_a_frame_is_a_fresh_renderers() {
    on_each(|host, simulator| {
        let (mut level, mut twin) = (Level::new(simulator), Level::new(simulator));
        let mut view = host.view(RGBA, [0, 0]);
        for size in [[0, 0], [1, 1], [2048, 1], [0, 720], [1, 2048], [2, 3]] {
            view.resize(size);
            let pixels = host.draw(&mut view, &level.frame());
            assert!(!size.contains(&0) || pixels.values.iter().all(|&value| value == [0.0; 4]));
            level.pool.step(1.0);
            twin.pool.step(1.0);
        }
        view.resize([1280, 720]);
        let right = fresh(host, &twin.frame(), [1280, 720]);
        host.draw(&mut view, &level.frame()).assert_within(0.0, &right, format!("{simulator:?}"));
    });
}

#[test]
fn resizing_every_frame_leaves_no_trace() {
    on_each(|host, simulator| {
        let level = Level::new(simulator);
        let mut view = host.view(RGBA, SIZE);
        let mut random = fastrand::Rng::with_seed(3);
        for frame in 0..40 {
            let size = [random.u32(1..300), random.u32(1..200)];
            view.resize(size);
            if frame % 4 == 3 {
                let right = host.draw_solo(&level.frame(), size);
                host.draw(&mut view, &level.frame()).assert_within(0.0, &right, format!("{size:?}"));
            } else {
                // Still in flight when its buffers are replaced.
                let mut encoder = host.prepare(&mut view, &level.frame());
                view.render(&mut begin(&mut encoder, &host.texture(RGBA, size, 1), CLEAR));
                view.resize([7, 7]);
                host.queue.submit([encoder.finish()]);
            }
        }
    });
}

#[test]
fn render_draws_nothing_before_prepare_or_after_an_error() {
    on_each(|host, simulator| {
        let (level, twin) = (Level::new(simulator), Level::new(simulator));
        let mut view = host.view(RGBA, SIZE);
        assert_eq!(host.render(host.encoder(), &view, RGBA, CLEAR).above(0.0), 0);

        let too_large = host.device.limits().max_texture_dimension_2d * 2;
        let faults = [
            (SIZE, level.seen_by(Camera::new(SIZE).with_position([f32::NAN, 0.0])), "`position`"),
            (SIZE, level.seen_by(Camera::new([0, 0])), "`size`"),
            ([too_large; 2], level.frame(), "`size`"),
        ];
        for (size, frame, name) in faults {
            view.resize(size);
            let mut encoder = host.encoder();
            let error = view.prepare(&mut host.renderer, &mut encoder, &frame).unwrap_err();
            assert!(error.to_string().starts_with(name), "{error}");
            view.resize(SIZE);
            assert_eq!(host.render(encoder, &view, RGBA, CLEAR).above(0.0), 0);
            let right = host.draw_solo(&twin.frame(), SIZE);
            host.draw(&mut view, &level.frame()).assert_within(0.0, &right, name);
        }
    });
}

/// This is also what a host does that finds its surface lost after it has prepared.
#[test]
fn a_prepare_that_is_never_submitted_costs_nothing() {
    let changes: [fn(&mut Level); 7] = [
        |_| {},
        |level| level.pool.play(&presets::EXPLOSION, [50.0, 20.0]),
        |level| level.pool.step(3.0),
        |level| level.palette.swap(1, 2).unwrap(),
        |level| {
            level.map.fill(0, |x, _| (x > 5).then_some(Tile::new(0))).unwrap();
            level.solids = level.map.solids(["ground"]).unwrap();
        },
        |level| level.pool.clear(),
        |level| level.pool.play(&[Burst::new(30).with_speed(1.0, 4.0)], [30.0, 40.0]),
    ];
    on_each(|host, simulator| {
        // Bit i says whether the frame after change i is dropped.
        for dropped in [0b111_1111, 0b101_0101, 0b010_1010, 0b110_0110, 0b100_0000] {
            let (mut level, mut twin) = (Level::new(simulator), Level::new(simulator));
            let (mut view, mut twin_view) = (host.view(RGBA, SIZE), host.view(RGBA, SIZE));
            for (i, change) in changes.iter().chain(&changes[..1]).enumerate() {
                for level in [&mut level, &mut twin] {
                    change(level);
                    level.pool.play(&presets::THRUSTER, [80.0, 50.0]);
                    level.pool.step(1.0);
                }
                let right = host.draw(&mut twin_view, &twin.frame());
                if dropped >> i & 1 == 0 {
                    let what = format!("{simulator:?}, {dropped:07b}, change {i}");
                    host.draw(&mut view, &level.frame()).assert_within(0.0, &right, what);
                } else if i % 2 == 0 {
                    drop(host.prepare(&mut view, &level.frame()));
                } else {
                    drop(host.prepare(&mut view, &level.frame()).finish());
                }
            }
            assert_eq!(level.pool.len(), twin.pool.len());
        }
    });
}

#[test]
fn a_device_with_too_little_is_refused_with_the_reason() {
    use wgpu_30::{Adapter, Limits};
    type Case = (fn(&Adapter) -> Limits, &'static str);
    let cases: [Case; 3] = [
        (|_| Limits { max_color_attachments: 1, ..Limits::downlevel_webgl2_defaults() }, "color attachments"),
        (
            |_| Limits { max_sampled_textures_per_shader_stage: 8, ..Limits::downlevel_webgl2_defaults() },
            "textures",
        ),
        (|_| Limits { max_samplers_per_shader_stage: 0, ..Limits::downlevel_webgl2_defaults() }, "samplers"),
    ];
    for (limits, lacking) in cases {
        let (device, queue) = open_device(&instance(), limits);
        let error = Renderer::new(&device, &queue).unwrap_err().to_string();
        assert!(error.contains("cannot run the renderer") && error.contains(lacking), "{error}");
    }
}

#[test]
fn after_a_lost_device_a_new_renderer_gives_the_same_picture() {
    let _turn = hosts();
    let (level, mut on_device) = (Level::new(Simulator::Cpu), Level::new(Simulator::Gpu));
    let mut lost = Host::with_compute();
    let mut view = lost.view(RGBA, SIZE);
    lost.draw(&mut view, &on_device.frame());
    let before = lost.draw(&mut view, &level.frame());

    let screen = lost.texture(RGBA, SIZE, 1);
    lost.device.destroy();
    // A host hears of the loss some frames late.
    for size in [SIZE, [200, 100]] {
        on_device.pool.step(1.0);
        view.resize(size);
        let mut encoder = lost.encoder();
        let prepared = view.prepare(&mut lost.renderer, &mut encoder, &on_device.frame());
        assert!(matches!(prepared, Err(Error::DeviceLost)), "{prepared:?}");
        view.render(&mut begin(&mut encoder, &screen, CLEAR));
        lost.queue.submit([encoder.finish()]);
    }
    assert!(matches!(View::new(&mut lost.renderer, RGBA, SIZE), Err(Error::DeviceLost)));
    assert!(matches!(Renderer::new(&lost.device, &lost.queue), Err(Error::DeviceLost)));

    let mut host = Host::with_compute();
    let mut encoder = host.encoder();
    let error = view.prepare(&mut host.renderer, &mut encoder, &level.frame()).unwrap_err();
    assert!(error.to_string().starts_with("`renderer`"), "{error}");
    host.draw_solo(&level.frame(), SIZE).assert_within(0.0, &before, "the same data");

    // A compute pool's particles went with the device, and the pool carries on.
    host.draw_solo(&on_device.frame(), SIZE);
    on_device.pool.clear();
    on_device.pool.play(&presets::EXPLOSION, [48.0, 32.0]);
    host.draw_solo(&on_device.frame(), SIZE);
    assert_eq!(on_device.pool.len(), 20);
}

#[test]
fn a_view_with_nothing_to_draw_records_no_pass() {
    on_each(|host, simulator| {
        let mut level = Level::new(simulator);
        let mut view = host.view(RGBA, SIZE);
        host.draw(&mut view, &level.frame());
        assert!(!view.passes().is_empty());
        level.pool.clear();
        let pixels = host.draw(&mut view, &Frame::new(Camera::new(SIZE)).particles(&level.pool));
        assert_eq!((view.passes(), pixels.above(0.0)), (&[][..], 0));
    });
}

#[test]
fn a_frame_can_be_prepared_on_one_thread_and_rendered_on_another() {
    fn shared<T: Send + Sync>() {}
    shared::<(Renderer, View, Target, Frame<'_>, Error)>();
    shared::<(Pool, Effect, Emitter, Palette, Sheet, TileMap, DrawList)>();
    on_each(|host, simulator| {
        let level = Level::new(simulator);
        let (mut view, frame) = (host.view(RGBA, SIZE), level.frame());
        let encoder =
            std::thread::scope(|scope| scope.spawn(|| host.prepare(&mut view, &frame)).join().unwrap());
        let pixels = host.render(encoder, &view, RGBA, CLEAR);
        pixels.assert_within(0.0, &host.draw_solo(&frame, SIZE), "threads");
        assert!(pixels.above(0.8) > 50);
    });
}
