//! Sorts a scene's bursts into those that a loop folds and those that it cannot.

use super::plays::{Plays, whole_plays};
use crate::effect::{Burst, Effect, EmitterSettings, PoolSettings, Style};
use crate::error::Result;
use crate::export::timeline::Span;
use crate::scene::Scene;

/// The most periods that what is folded may last.
const MAX_COPIES: usize = 64;

pub(super) struct Folding {
    /// The emitters of one period, which starts at 0.
    pub folded: Vec<(EmitterSettings, Effect)>,
    /// The periods until all of theirs is gone.
    pub copies: usize,
    /// The rest, at the scene's own times.
    pub unfolded: Vec<(EmitterSettings, Effect)>,
}

enum Fate {
    /// It is over before the span.
    Absent,
    /// It plays as this, and is gone so many ticks after its emitter's first play.
    Folded(Box<Burst>, f64),
    Unfolded,
}

impl Folding {
    pub fn of(scene: &Scene, span: Span) -> Result<Self> {
        let pools = Vec::from_iter(scene.pools().map(|(_, pool)| pool));
        // Each copy has the whole capacity.
        let room = Scene::MAX_PARTICLES / pools.iter().map(PoolSettings::capacity).sum::<usize>();
        let longest = span.ticks * room.clamp(2, MAX_COPIES) as f64;

        let mut folding = Self { folded: Vec::new(), copies: 1, unfolded: Vec::new() };
        for (emitter, effect) in scene.seeded_emitters()? {
            let Some(plays) = Plays::of(&emitter, span, scene.camera()) else { continue };
            let ageing = slowest_ageing(&pools[scene.pool_number(&emitter)?]);
            // A burst's random numbers come from its place in its effect, so one that is left out keeps that.
            let [mut folded, mut unfolded] = [(); 2].map(|()| vec![Burst::new(0); effect.len()]);
            for (number, burst) in effect.iter().enumerate() {
                match fate(burst, &plays, span, ageing, longest) {
                    Fate::Absent => {}
                    Fate::Folded(burst, ticks) => {
                        let periods = (f64::from(plays.emitter.start) + ticks) / span.ticks;
                        (folded[number], folding.copies) = (*burst, folding.copies.max(periods as usize + 1));
                    }
                    Fate::Unfolded => unfolded[number] = burst.clone(),
                }
            }
            let parts =
                [(&mut folding.folded, plays.emitter, folded), (&mut folding.unfolded, emitter, unfolded)];
            for (part, emitter, bursts) in parts {
                if bursts.iter().any(|burst| burst.count.max > 0) {
                    part.push((emitter, Effect::new(bursts)?));
                }
            }
        }
        Ok(folding)
    }
}

fn slowest_ageing(pool: &PoolSettings) -> f64 {
    f64::from(pool.physics.ageing * pool.bands.iter().copied().reduce(f32::min).unwrap_or(1.0))
}

/// `longest` is the most ticks that can be folded.
fn fate(burst: &Burst, plays: &Plays, span: Span, ageing: f64, longest: f64) -> Fate {
    let lasts = |burst: &Burst| {
        let repeats = burst.rate.map_or(0.0, |_| burst.duration);
        f64::from(burst.delay.max + repeats) + f64::from(burst.span()) / ageing
    };
    if plays.last + lasts(burst) <= span.from {
        return Fate::Absent;
    }
    let (mut cut, mut is_cut) = (burst.clone(), plays.is_cut);
    match (burst.rate, plays.journey) {
        (Some(_), Some(journey)) => cut.duration = burst.duration.min(journey as f32),
        // Repeats that end, from several plays, overlap in the scene too.
        (Some(_), None) if plays.count > 1.0 && burst.duration.is_finite() => {}
        (Some(rate), None) if f64::from(burst.duration) > span.ticks => {
            (cut.rate, cut.duration) = (Some(whole_plays(rate, span.ticks).1), span.ticks as f32);
            is_cut = true;
        }
        _ => {}
    }
    let ticks = plays.ticks + lasts(&cut);
    // What was there before the span, and stays all through the dissolve, is held and not played again.
    let stands = burst.rate.is_none()
        && plays.last + f64::from(burst.delay.max) < span.from
        && plays.first + f64::from(burst.life.min) / ageing >= span.to() + span.ticks;
    // Each copy of a ribbon would have two ends of its own.
    let tears = is_cut && burst.style == Style::Ribbon;
    if ticks <= longest && !stands && !tears { Fate::Folded(cut.into(), ticks) } else { Fate::Unfolded }
}
