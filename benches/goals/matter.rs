//! What matter costs: plain, lit, glowing, procedural, and sorted on the device.

use emberlight::app::{Capture, DeviceLimits};
use emberlight::{
    Blend, Burst, Camera, Color, Curve, Frame, Lamp, Lighting, Mark, Pool, Result, Simulator, Style, Texture,
};

use crate::measure::{Report, medians};
use crate::sparks::{HD, SPARK};

const PUFFS: u32 = 10_000;
const ROUNDS: usize = 21;

pub fn goals(report: &mut Report) -> Result<()> {
    let capture = &std::cell::RefCell::new(Capture::new(DeviceLimits::Adapter)?);
    println!("  on {}", capture.borrow().adapter());
    let cone = |i: u32| 1.0 - ((i % 32) as f32 - 15.5).hypot((i / 32) as f32 - 15.5) / 16.0;
    let texture = Texture::new(
        [32, 32],
        Vec::from_iter((0..1024).map(|i| Color::WHITE.with_alpha((255.0 * cone(i)) as u8))),
    )?;
    let cloud =
        SPARK.with_count(PUFFS).with_blend(Blend::Alpha).with_size(8.0, 8.0).with_rotation(0.0, 360.0);
    let textured = cloud.clone().with_texture(texture);
    let pool = |burst: Burst, simulator| {
        let mut pool = Pool::new(PUFFS as usize, simulator)?;
        pool.play(&[burst], [640.0, 360.0]);
        Ok::<_, emberlight::Error>(pool)
    };
    let (plain, on_device) =
        (pool(textured.clone(), Simulator::Cpu)?, pool(textured.clone(), Simulator::Gpu)?);
    let (glowing, procedural) = (
        pool(textured.with_glow(Curve::STEADY), Simulator::Cpu)?,
        pool(cloud.with_style(Style::Puff), Simulator::Cpu)?,
    );

    // The mark gives bloom and spill their work in every frame.
    let room = || {
        Frame::new(Camera::new(HD)).with_background(Color::hex(0x808080)).mark(Mark::dot([640.0, 600.0], 9.0))
    };
    let lit = || room().with_lighting(Lighting::default()).lamp(Lamp::new([400.0, 360.0], 500.0));
    let frames = [
        room(),
        room().particles(&plain),
        room().particles(&on_device),
        room().particles(&procedural),
        lit(),
        lit().particles(&plain),
        lit().particles(&glowing),
    ];
    let mut works = frames.each_ref().map(|frame| move || capture.borrow_mut().draw(frame, HD).map(drop));
    let [empty, plain, on_device, procedural, lit_empty, lit, glowing] =
        medians(ROUNDS, works.each_mut().map(|work| work as _))?;

    println!(
        "  whole frames of {PUFFS} puffs, in ms: none {empty:.1}, textured {plain:.1}, sorted on the device {on_device:.1}, procedural {procedural:.1}"
    );
    println!("  with lighting: none {lit_empty:.1}, textured {lit:.1}, glowing {glowing:.1}");
    report.at_most(
        "what matter adds to a frame: ms, with lighting / without",
        lit - lit_empty,
        plain - empty,
        1.2,
    );
    Ok(())
}
