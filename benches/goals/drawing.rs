//! Drawing by compute, beside drawing by quads.

use emberlight::app::{Capture, DeviceLimits};
use emberlight::{Area, Bloom, Burst, Camera, Drawing, Frame, Pool, Result, Simulator, Style};

use crate::measure::{Report, medians};
use crate::sparks::{FIRE, HD};

pub fn goals(report: &mut Report) -> Result<()> {
    let (mut compute, mut quads) =
        (Capture::new(DeviceLimits::Adapter)?, Capture::new(DeviceLimits::Adapter)?);
    compute.set_drawing(Drawing::Compute)?;
    quads.set_drawing(Drawing::Quads)?;
    println!("  on {}", compute.adapter());

    let everywhere = |count| {
        Burst::new(count).with_gradient(FIRE).with_area(Area::Box(1280.0, 720.0)).with_speed(5.0, 5.0)
    };
    let dots = everywhere(1000).with_style(Style::Dot).with_size(100.0, 100.0).with_shrink(false);
    let cases = [
        ("100,000 streaks of 1.6 × 5 px", everywhere(100_000), HD, 3.0),
        ("100,000 sparks on one pixel", Burst::new(100_000).with_speed(0.0, 0.0), HD, 1.0),
        ("1,000 dots of radius 100", dots, HD, 1.0),
        ("10,000 streaks 200 px long", everywhere(10_000).with_speed(200.0, 200.0), HD, 1.0),
        ("100,000 streaks at 3840×2160", everywhere(100_000), [3840, 2160], 1.0),
    ];
    for (what, burst, size, goal) in cases {
        // A compute pool lives on one device, so each gets its own.
        let pool = || -> Result<Pool> {
            let mut pool = Pool::new(100_000, Simulator::Gpu)?;
            pool.play(std::slice::from_ref(&burst), [640.0, 360.0]);
            pool.step(1.0);
            Ok(pool)
        };
        let (for_quads, for_compute) = (pool()?, pool()?);
        let empty = Frame::new(Camera::new(HD)).with_bloom(Bloom::OFF);
        let (by_quads, by_compute) = (empty.clone().particles(&for_quads), empty.particles(&for_compute));
        let [slow, fast] = medians(
            7,
            [&mut || quads.draw(&by_quads, size).map(drop), &mut || {
                compute.draw(&by_compute, size).map(drop)
            }],
        )?;
        report.at_least(&format!("{what}: ms by quads / by compute"), slow, fast, goal);
    }
    Ok(())
}
