//! How a pool's particles shake a camera.

use glam::Vec2;

use super::anchor::direction;
use super::pool::Pool;
use super::random::{draw, hash, unit};

/// The camera swings to a new place this often, in ticks: 24 times a second, which a display at 60 Hz still shows.
const SWING: f64 = 2.5;
/// How far a swing may turn from going straight back, in turns.
const SCATTER: f32 = 0.16;

impl Pool {
    /// How far its bursts' [`shake`](crate::Burst::with_shake) moves a camera now, in world units. It is the same at
    /// any frame rate, and on both simulators. It fades with a running effect's opacity, and stops while that is paused.
    ///
    /// ```
    /// use emberlight::{Burst, Camera, Frame, Pool};
    ///
    /// let mut pool = Pool::default();
    /// pool.play(&[Burst::new(1).with_life(20.0, 20.0).with_shake(4.0)], [160.0, 90.0]);
    /// pool.step(1.0);
    /// let frame = Frame::new(Camera::new([320, 180]).moved_by(pool.shake())).particles(&pool);
    /// assert_ne!(frame.camera().position(), [0.0, 0.0]);
    /// ```
    pub fn shake(&self) -> [f32; 2] {
        let strengths = self.read_where(|burst| burst.shake > 0.0).map(|(burst, state, anchor)| {
            let effect = self.running.directive_of(anchor.effect_id);
            let share = effect.map_or(1.0, |it| if it.time_scale > 0.0 { it.opacity } else { 0.0 });
            burst.shake * burst.gain.at(state.share()) * state.scale() * share
        });
        (path_at(self.time.now / SWING) * strengths.fold(0.0, f32::max)).into()
    }
}

/// A smooth path within the unit circle, which crosses the middle on each swing.
fn path_at(swings: f64) -> Vec2 {
    let end = |number: u32| {
        let [angle, reach] = [0, 1].map(|index| unit(draw(hash(number), index)));
        // An odd number of steps goes once around, so that it favours no axis.
        direction((number % 15 * 7) as f32 / 15.0 + SCATTER * (angle - 0.5)) * (0.7 + 0.3 * reach)
    };
    let (number, share) = (swings.floor() as i64 as u32, (swings - swings.floor()) as f32);
    end(number).lerp(end(number.wrapping_add(1)), share * share * (3.0 - 2.0 * share))
}
