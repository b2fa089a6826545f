//! Cuts an emitter to the plays of one period.

use glam::Vec2;

use crate::camera::Camera;
use crate::effect::{Burst, EmitterSettings};
use crate::export::timeline::Span;
use crate::sim::series::plays_within;

/// An emitter travels if it crosses this share of the view in a period. Copies of a slower one would pile up.
const LEAST_TRAVEL: f32 = 1.0 / 8.0;

pub(super) struct Plays {
    /// The times of the first and the last in the scene.
    pub first: f64,
    pub last: f64,
    /// What makes those of one period, how many they are, and the ticks from the first of them to the last.
    pub emitter: EmitterSettings,
    pub count: f64,
    pub ticks: f64,
    /// Whether they are a piece of a longer run, which their copies continue.
    pub is_cut: bool,
    /// The ticks until it has left the view, if it travels. It then plays all the way, and a copy follows it.
    pub journey: Option<f64>,
}

impl Plays {
    /// `None` if there are none before the span ends.
    pub fn of(whole: &EmitterSettings, span: Span, camera: Camera) -> Option<Self> {
        let (first, velocity) =
            (f64::from(whole.start - whole.prewarm), whole.play.velocity.unwrap_or_default());
        if first >= span.to() || whole.rate == Some(0.0) {
            return None;
        }
        let place_at = |time: f64| whole.play.position + velocity * (time - f64::from(whole.start)) as f32;
        let journey = journey(place_at(first), velocity, span.ticks, camera);

        let mut rate = whole.rate.unwrap_or(1.0);
        let duration = f64::from(whole.duration.unwrap_or(f32::INFINITY) + whole.prewarm);
        let all = whole.rate.map_or(1.0, |rate| plays_within(duration, rate));
        let last = first + (all - 1.0) / f64::from(rate);
        let (mut start, mut count) = (first, all);
        let (in_period, even_rate) = whole_plays(rate, span.ticks);
        let is_cut = journey.is_none() && all > in_period;
        if is_cut {
            // From its last play before the span, whose place and beat the loop keeps.
            start += ((span.from - first) * f64::from(rate)).floor().clamp(0.0, all - 1.0) / f64::from(rate);
            (count, rate) = (in_period, even_rate);
        } else if let Some(journey) = journey {
            count = all.min(plays_within(journey, rate));
        }
        let emitter = EmitterSettings {
            rate: whole.rate.and(Some(rate)),
            start: (start - span.from).rem_euclid(span.ticks) as f32,
            duration: whole.rate.and(Some(((count - 0.5) / f64::from(rate)) as f32)),
            prewarm: 0.0,
            play: whole.play.with_position(place_at(start)),
            ..whole.clone()
        };
        Some(Self { first, last, emitter, count, ticks: (count - 1.0) / f64::from(rate), is_cut, journey })
    }
}

/// The nearest whole number of plays in a period, though at least one, and their rate.
pub(super) fn whole_plays(rate: f32, period: f64) -> (f64, f32) {
    let plays = (f64::from(rate) * period).round().max(1.0);
    (plays, ((plays / period) as f32).min(Burst::MAX_RATE))
}

/// The ticks until what sets off from `place` is well past the view. `None` if it is too slow to count as travelling.
fn journey(place: Vec2, velocity: Vec2, period: f64, camera: Camera) -> Option<f64> {
    let middle = Vec2::from(camera.screen_to_world(camera.size.as_vec2() / 2.0));
    let (diagonal, speed) = (camera.size.as_vec2().length() / camera.zoom, velocity.length());
    let ticks = || ((middle - place).dot(velocity / speed) + diagonal) / speed;
    (speed * period as f32 >= LEAST_TRAVEL * diagonal).then(|| ticks().clamp(1.0, Burst::MAX_DURATION).into())
}
