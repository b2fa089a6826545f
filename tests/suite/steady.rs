//! A steady frame allocates nothing and makes no GPU object, in this crate's own code.
//!
//! wgpu allocates as it records, so each allocation is traced to the code that asked for it. The traces
//! are not `std`'s: that allocates under its own lock, as it does for wgpu when `RUST_BACKTRACE` is set,
//! and would wait here for itself.

#![allow(unsafe_code, reason = "an allocator cannot be written without it")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::{Cell, RefCell};
use std::path::Path;

use backtrace::{Backtrace, BacktraceSymbol};
use emberlight::{
    Blend, Burst, Collisions, Color, Depth, DrawList, EffectHandle, EffectLibrary, Emitter, IndexedImage,
    Label, Lamp, Lighting, Palette, Physics, Play, Pool, Portal, Shader, Sheet, SheetFont, Simulator, Solids,
    Sprite, Style, Texture, Vortex, Walls, presets,
};
use wgpu_30 as wgpu;

use crate::game::effect_with;
use crate::host::Host;
use crate::level::Level;
use crate::random_values::SHADER_FILE;
use crate::support::{bare, pool_with};

thread_local! {
    static TRACING: Cell<bool> = const { Cell::new(false) };
    static TRACES: RefCell<Vec<Backtrace>> = const { RefCell::new(Vec::new()) };
}

struct Tracer;

#[global_allocator]
static ALLOCATOR: Tracer = Tracer;

// SAFETY: every request goes to the system's allocator unchanged.
unsafe impl GlobalAlloc for Tracer {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        if TRACING.replace(false) {
            TRACES.with_borrow_mut(|traces| traces.push(Backtrace::new_unresolved()));
            TRACING.set(true);
        }
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, layout) }
    }
}

/// The calls that led to an allocation, from the innermost to the first in this crate, if it is at fault.
fn fault_in(mut trace: Backtrace) -> Option<String> {
    const MAKERS: [&str; 5] = ["buffer", "texture", "bind_group", "pipeline", "sampler"];
    trace.resolve();
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let calls: Vec<&BacktraceSymbol> = trace.frames().iter().flat_map(|frame| frame.symbols()).collect();
    let ours = calls.iter().position(|call| call.filename().is_some_and(|file| file.starts_with(&source)))?;
    let describe = |call: &&BacktraceSymbol| {
        Some(format!("{} at {}:{}", call.name()?, call.filename()?.display(), call.lineno()?))
    };
    // Dependencies have no debug information, so only their names are known.
    let name = |call: &&BacktraceSymbol| describe(call).or_else(|| Some(call.name()?.to_string()));
    let lines: Vec<String> = calls[..=ours].iter().filter_map(name).collect();
    let (_, inner) = lines.split_last()?;
    let makes = |line: &String| line.contains("Device::create_") && MAKERS.iter().any(|it| line.contains(it));
    (inner.iter().any(makes) || !inner.iter().any(|line| line.contains("wgpu"))).then(|| lines.join("\n"))
}

/// The traces of what `work` allocates in this crate, and of the GPU objects that it makes.
fn faults_of(work: impl FnOnce()) -> Vec<String> {
    TRACING.set(true);
    work();
    TRACING.set(false);
    TRACES.take().into_iter().filter_map(fault_in).collect()
}

#[test]
fn the_tracer_lets_std_capture_a_backtrace() {
    assert_eq!(faults_of(|| drop(std::backtrace::Backtrace::force_capture())), [""; 0]);
}

#[test]
fn a_steady_frame_makes_nothing() {
    let mut host = Host::with_compute();
    for simulator in [Simulator::Cpu, Simulator::Gpu] {
        let (level, mut pool) = (Level::new(simulator), Pool::new(400, simulator).unwrap());
        let collisions = (simulator == Simulator::Cpu).then_some(Collisions::new(0.5));
        pool.set_physics(Physics::new().with_collisions(collisions)).unwrap();
        let mut thruster = Emitter::new(&presets::THRUSTER, 3.0).unwrap();
        let mut fire = Pool::new(400, simulator).unwrap();
        let texture = Texture::new([2, 2], [Color::WHITE; 4]).unwrap();
        let flakes = Burst::new(2)
            .with_texture(texture)
            .with_rate(1.0)
            .with_delay_range(0.0, 3.0)
            .with_orbit(1.0, 2.0);
        fire.play(&[flakes.clone().with_blend(Blend::Alpha), flakes.with_depth(Depth::Front)], [48.0, 30.0]);
        fire.play(&presets::CAMPFIRE[2..3], [48.0, 60.0]);
        let shader = Shader::new(SHADER_FILE, "shader.wgsl").unwrap();
        let repeating =
            |style| Burst::new(1).with_style(style).with_cone(0.0).with_rate(0.25).with_life(20.0, 20.0);
        let shapes = [
            repeating(Style::Arc).with_size(9.0, 9.0).with_shader(shader),
            repeating(Style::Ribbon).with_blend(Blend::Alpha),
            repeating(Style::Lamp).with_size(30.0, 30.0).with_shake(2.0),
            repeating(Style::Puff).with_blend(Blend::Distort),
            Burst::new(1)
                .with_style(Style::Bolt)
                .with_speed(0.0, 0.0)
                .with_life(900.0, 900.0)
                .with_every(900.0),
        ];
        fire.play(&shapes, [20.0, 30.0]);
        let vortex = Portal::new([60.0, 30.0], 9.0).with_vortex(Vortex::new());
        let mut view = host.view(wgpu::TextureFormat::Rgba8Unorm, [96, 64]);
        let mut play_frame = || {
            pool.step(1.0);
            fire.step(1.0);
            thruster.step(&mut pool, [30.0, 20.0], 1.0);
            pool.play(&presets::EXPLOSION, [20.0, 20.0]);
            let frame = level.frame().with_lighting(Lighting::default()).lamp(Lamp::new([9.0, 9.0], 30.0));
            let encoder = host.prepare(&mut view, &frame.particles(&pool).particles(&fire).portal(vortex));
            host.finish(encoder);
        };
        let first = faults_of(&mut play_frame);
        assert!(first.iter().any(|trace| trace.contains("create_texture")), "the tracer misses GPU objects");
        assert!(first.iter().any(|trace| trace.contains("src/sim/")), "the tracer misses allocations");
        (0..150).for_each(|_| play_frame());
        let steady = faults_of(|| (0..2).for_each(|_| play_frame()));
        assert!(steady.is_empty(), "{simulator:?}: {}", steady[0]);
    }
}

#[test]
fn a_library_makes_nothing_while_nothing_is_saved() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("sub")).unwrap();
    std::fs::write(folder.path().join("sub/a.toml"), "effects.e = [{ style = 'dot', shader = 'a.wgsl' }]")
        .unwrap();
    std::fs::write(folder.path().join("sub/a.wgsl"), SHADER_FILE).unwrap();
    let mut library = EffectLibrary::load(folder.path()).unwrap();
    // These span several rounds of polling.
    let steady = faults_of(|| {
        for _ in 0..40 {
            assert!(!library.reload_if_saved().unwrap());
            assert!(library.effect("e").is_ok() && library.effect("explosion").is_ok());
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
    });
    assert_eq!(steady, [""; 0]);
}

#[test]
fn a_steady_frame_of_a_game_makes_nothing() {
    let mut host = Host::with_compute();
    let held = effect_with(
        "{ rate = 1, count = [1, 2], delay = [0, 2], life = 3, speed = 6, report = 'all', on_death = 'pop' },
        { space = 'local', style = 'lamp', life = inf }, { space = 'local', style = 'star', rate = 1, life = 4 }",
        "effects.pop = [{ life = 2, walls = { mode = 'stick' } }]",
    );
    let sheet = Sheet::from(&IndexedImage::new([1, 1], [1]).unwrap());
    let (font, palette) = (SheetFont::new(&sheet, "1").unwrap(), Palette::new());
    for simulator in [Simulator::Cpu, Simulator::Gpu] {
        let walls = Walls::new(Solids::from_fn([8, 8], [8.0, 8.0], |x, _| x == 4).unwrap());
        let mut pool = pool_with(simulator, 400, &Physics::new().with_walls(walls));
        let (mut handles, mut list) = ([EffectHandle::default(); 8], DrawList::new());
        let (mut view, mut heard) = (host.view(wgpu::TextureFormat::Rgba8Unorm, [96, 64]), 0);
        let mut play_frame = |tick: usize| {
            pool.effect(handles[tick % 8]).kill();
            handles[tick % 8] = pool.start(&held, Play::at([20.0, 30.0]).with_seed(tick as u32 % 8));
            pool.effect(handles[(tick + 2) % 8]).stop();
            pool.effect(handles[(tick + 4) % 8]).set_position([24.0, 30.0]).set_time_scale(0.5);
            pool.set_solid([1, 1], tick.is_multiple_of(2)).unwrap();
            pool.step(1.0);
            pool.effect(handles[(tick + 5) % 8]).set_angle(30.0).set_tint(Color::BLACK);
            heard += std::iter::from_fn(|| pool.poll_event()).count();
            list.clear();
            (0..50).for_each(|i| {
                list.sprite(Sprite::new(&sheet, 0).with_position([9.0, -i as f32]).with_angle(9.0))
            });
            list.sort_by_y();
            list.label(Label::new(&font, format_args!("{tick}")));
            let frame = bare([96, 64]).with_lighting(Lighting::default()).with_solids(pool.solids().unwrap());
            let encoder = host.prepare(&mut view, &frame.particles(&pool).sprites(&list, &palette));
            host.finish(encoder);
        };
        (0..300).for_each(&mut play_frame);
        let steady = faults_of(|| (300..303).for_each(&mut play_frame));
        assert!(steady.is_empty() && heard > 300, "{simulator:?}, {heard} events: {:?}", steady.first());
    }
}
