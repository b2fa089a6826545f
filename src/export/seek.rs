//! Brings a player to a time, a little at each call.

use crate::scene::ScenePlayer;
use crate::time::ROUNDING;

/// The most ticks of one call. An interface stays live between two, and a compute pool's queue is emptied.
pub(super) const LEG: f64 = 64.0;
/// A pool skips none of a step this long, whatever it costs.
const STEP: f64 = 4.0;

/// Returns whether it is there.
pub(super) fn seek(player: &mut ScenePlayer, time: f64) -> bool {
    let end = time.min(player.elapsed() + LEG);
    // Each step aims at the end, so that roundings do not add up.
    while end - player.elapsed() > ROUNDING / 100.0 {
        player.step((end - player.elapsed()).min(STEP) as f32);
    }
    end == time
}
