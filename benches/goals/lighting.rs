//! The lighting passes, among few particles and among many.

use emberlight::app::{Capture, DeviceLimits};
use emberlight::{
    Area, Burst, Camera, Color, Error, Frame, Lamp, Lighting, Pool, Quality, Result, Simulator, Solids,
};

use crate::measure::Report;

const HD: [u32; 2] = [1280, 720];
const ROUNDS: usize = 31;
/// The first draws the particles again, in the margin. The others go from there to the light that falls on the art.
const PASSES: [&str; 6] = ["surroundings", "gather", "spill", "cascades", "lamps", "faces"];

struct Times {
    surroundings: f64,
    rest: f64,
}

pub fn goals(report: &mut Report) -> Result<()> {
    let mut capture = Capture::new(DeviceLimits::Adapter)?;
    println!("  on {}", capture.adapter());
    let pillars = Solids::from_fn([40, 23], [32.0, 32.0], |x, y| x % 6 == 3 && y % 5 == 2)?;
    let lamps = [200.0, 500.0, 800.0, 1100.0].map(|x| Lamp::new([x, 340.0], 400.0));
    let room = |quality| {
        let lighting = Lighting::default().with_quality(quality);
        Frame::new(Camera::new(HD))
            .with_background(Color::WHITE)
            .with_lighting(lighting)
            .with_solids(&pillars)
            .lamps(&lamps)
    };
    let pool = |count| -> Result<Pool> {
        let mut pool = Pool::new(count as usize, Simulator::Gpu)?;
        pool.play(
            &[Burst::new(count).with_area(Area::Box(1280.0, 720.0)).with_speed(5.0, 5.0)],
            [640.0, 360.0],
        );
        pool.step(1.0);
        Ok(pool)
    };
    let (few, many) = (pool(1000)?, pool(1_000_000)?);

    let frames = [&few, &many].map(|pool| room(Quality::Medium).particles(pool));
    let [with_few, with_many] = lighting_times(&mut capture, &frames)?;
    let (slower, faster) = (with_few.rest.max(with_many.rest), with_few.rest.min(with_many.rest));
    report.at_most(
        "lighting at 1,000 and 1,000,000 particles, less `surroundings`: ms, slower / faster",
        slower,
        faster,
        1.1,
    );
    println!("  `surroundings` at each: {:.2} and {:.2} ms", with_few.surroundings, with_many.surroundings);

    for quality in [Quality::Low, Quality::Medium, Quality::High] {
        let [time] = lighting_times(&mut capture, &[room(quality).particles(&few)])?;
        println!("  lighting at {quality:?} quality: {:.2} ms", time.surroundings + time.rest);
    }
    Ok(())
}

/// The milliseconds that the device spends on each frame's lighting. The frames take turns, and each
/// pass counts at its fastest, since whatever else the machine does can only slow it.
fn lighting_times<const N: usize>(capture: &mut Capture, frames: &[Frame<'_>; N]) -> Result<[Times; N]> {
    let mut fastest = [[f64::INFINITY; PASSES.len()]; N];
    for _ in 0..ROUNDS {
        for (frame, fastest) in frames.iter().zip(&mut fastest) {
            let profile = capture.profile(frame, HD)?;
            for (pass, fastest) in PASSES.into_iter().zip(fastest) {
                let untimed = || Error::Unsupported(format!("the device gave no time for the {pass} pass"));
                let (_, time) = profile.iter().find(|(name, _)| *name == pass).ok_or_else(untimed)?;
                *fastest = fastest.min(time.as_secs_f64() * 1e3);
            }
        }
    }
    Ok(fastest.map(|[surroundings, rest @ ..]| Times { surroundings, rest: rest.iter().sum() }))
}
