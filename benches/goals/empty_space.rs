//! A picture that is mostly dark, beside one that has light all over.

use emberlight::app::{Capture, DeviceLimits};
use emberlight::{Camera, Color, Frame, Pool, Result, Simulator, presets};

use crate::measure::{Report, medians};
use crate::sparks::{HD, Sparks};

const FULL_HD: [u32; 2] = [1920, 1080];

pub fn goals(report: &mut Report) -> Result<()> {
    let (mut dark, mut full) = (Capture::new(DeviceLimits::Adapter)?, Capture::new(DeviceLimits::Adapter)?);
    println!("  on {}", dark.adapter());
    let mut pool = Pool::default();
    pool.play(&presets::EXPLOSION, [100.0, 100.0]);
    pool.step(12.0);
    let corner = Frame::new(Camera::new(HD)).with_background(Color::BLACK).particles(&pool);
    for (live, name) in [(1500, "1,500"), (10_000, "10,000")] {
        let mut sparks = Sparks::new(live, 2 * live, Simulator::Cpu)?;
        let [little, much] = medians(
            41,
            [&mut || dark.draw(&corner, FULL_HD).map(drop), &mut || {
                full.draw(&sparks.next_frame(), FULL_HD).map(drop)
            }],
        )?;
        report.at_most(
            &format!("ms at 1920×1080: an explosion in a corner / {name} sparks all over"),
            little,
            much,
            0.333,
        );
    }
    Ok(())
}
