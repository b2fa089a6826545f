//! Shows a scene at any time, forward or back.

use emberlight::{Pool, Result, Scene, ScenePlayer, Simulator};

/// The ticks between snapshots, until there are too many.
const FIRST_STRIDE: u64 = 8;
const MAX_SNAPSHOTS: usize = 128;
/// The most particles in all snapshots: about 150 MB.
const MAX_PARTICLES: usize = 4_000_000;

/// A player that can go back. It always comes to a tick by steps of one from tick 0, as `emberlight render` does, so
/// the particles at a tick never depend on the way there. Snapshots save it most of those steps.
#[derive(Debug)]
pub struct Seeker {
    /// At each multiple of the stride.
    snapshots: Vec<ScenePlayer>,
    stride: u64,
    /// At a whole tick.
    exact: ScenePlayer,
    /// Ahead of `exact` by one step: a share of a tick, or all that there was no time for.
    ahead: Option<ScenePlayer>,
    time: f64,
}

impl Seeker {
    /// A scene at tick 0.
    pub fn new(scene: Scene) -> Result<Self> {
        let exact = ScenePlayer::new(scene, Simulator::Cpu)?;
        Ok(Self { snapshots: vec![exact.try_clone()?], stride: FIRST_STRIDE, exact, ahead: None, time: 0.0 })
    }

    /// The scene at the time last sought.
    pub fn player(&self) -> &ScenePlayer {
        self.ahead.as_ref().unwrap_or(&self.exact)
    }

    /// False while the player has come by one long step. That gives the same particles up to rounding, and
    /// further calls of [`seek`](Self::seek) mend it.
    pub fn is_exact(&self) -> bool {
        self.exact.elapsed() == self.time.floor()
    }

    /// Goes to a time, by single ticks for as long as `has_time` allows. Returns whether the player has changed.
    pub fn seek(&mut self, time: f64, mut has_time: impl FnMut() -> bool) -> Result<bool> {
        let has_moved = std::mem::replace(&mut self.time, time) != time;
        if !has_moved && self.is_exact() {
            return Ok(false);
        }
        let nearest = &self.snapshots[((time as u64 / self.stride) as usize).min(self.snapshots.len() - 1)];
        if !(nearest.elapsed() - 1.0..=time).contains(&self.exact.elapsed()) {
            self.exact = nearest.try_clone()?;
        }
        while !self.is_exact() {
            self.exact.step(1.0);
            self.remember()?;
            if !has_time() {
                break;
            }
        }
        if !has_moved && !self.is_exact() {
            return Ok(false);
        }
        let rest = (time - self.exact.elapsed()) as f32;
        self.ahead = (rest > 0.0).then(|| self.exact.try_clone()).transpose()?;
        self.ahead.iter_mut().for_each(|player| player.step(rest));
        Ok(true)
    }

    fn remember(&mut self) -> Result<()> {
        if self.exact.elapsed() as u64 != self.snapshots.len() as u64 * self.stride {
            return Ok(());
        }
        self.snapshots.push(self.exact.try_clone()?);
        let particles: usize = self.snapshots.iter().flat_map(ScenePlayer::pools).map(Pool::len).sum();
        if self.snapshots.len() > MAX_SNAPSHOTS || particles > MAX_PARTICLES {
            self.stride *= 2;
            self.snapshots.retain(|snapshot| (snapshot.elapsed() as u64).is_multiple_of(self.stride));
        }
        Ok(())
    }
}
