//! When a surface is configured again, and when it is made anew.

use crate::error::{Error, Result};

/// A window that is being minimised or moved to another screen may refuse to be configured for a moment.
const MOST_REFUSALS: u32 = 3;

/// What a surface says when it is asked for a texture.
pub(super) enum Acquired<T> {
    Optimal(T),
    Suboptimal(T),
    Outdated,
    Lost,
    /// It is hidden, or took too long.
    NotNow,
    Failed(Error),
}

/// The calls on wgpu's surface. Tests stand in for it, because no software driver gives most of its answers.
pub(super) trait Surface {
    type Texture;

    /// Makes the surface first, if it has been released.
    fn configure(&mut self, size: [u32; 2]) -> Result<()>;

    /// wgpu panics unless `configure` has succeeded.
    fn acquire(&mut self) -> Acquired<Self::Texture>;

    fn release(&mut self);
}

pub(super) struct Swapchain<S> {
    pub surface: S,
    /// None while the surface needs configuring.
    size: Option<[u32; 2]>,
    /// Whether the last texture was.
    was_suboptimal: bool,
    /// In a row.
    refusals: u32,
}

impl<S: Surface> Swapchain<S> {
    pub fn new(surface: S) -> Self {
        Self { surface, size: None, was_suboptimal: false, refusals: 0 }
    }

    /// The next texture to draw to, if there is one now. The last must have been presented or dropped.
    pub fn acquire(&mut self, size: [u32; 2]) -> Result<Option<S::Texture>> {
        if size.contains(&0) {
            return Ok(None);
        }
        // The second try keeps a window that is being resized from missing frames.
        for _ in 0..2 {
            if self.size != Some(size) && !self.configure(size)? {
                break;
            }
            match self.surface.acquire() {
                Acquired::Optimal(texture) => {
                    self.was_suboptimal = false;
                    return Ok(Some(texture));
                }
                Acquired::Suboptimal(texture) => {
                    // Once only: some surfaces stay suboptimal, and configuring waits for the device.
                    if !std::mem::replace(&mut self.was_suboptimal, true) {
                        self.invalidate();
                    }
                    return Ok(Some(texture));
                }
                Acquired::Outdated => self.invalidate(),
                Acquired::Lost => self.release(),
                Acquired::NotNow => break,
                Acquired::Failed(error) => {
                    self.invalidate();
                    return Err(error);
                }
            }
        }
        Ok(None)
    }

    /// Has the surface configured before its next texture.
    pub fn invalidate(&mut self) {
        self.size = None;
    }

    /// Drops the surface. The next texture comes from a new one.
    pub fn release(&mut self) {
        self.surface.release();
        self.invalidate();
    }

    /// Whether new surfaces keep failing too.
    pub fn is_broken(&self) -> bool {
        self.refusals >= MOST_REFUSALS
    }

    /// Returns whether it worked.
    fn configure(&mut self, size: [u32; 2]) -> Result<bool> {
        let Err(error) = self.surface.configure(size) else {
            (self.size, self.refusals) = (Some(size), 0);
            return Ok(true);
        };
        self.release();
        self.refusals = self.refusals.saturating_add(1);
        if self.is_broken() || matches!(error, Error::DeviceLost) { Err(error) } else { Ok(false) }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::VecDeque;

    use super::Acquired::*;
    use super::*;

    const SIZE: [u32; 2] = [4, 3];

    #[derive(Default)]
    struct Scripted {
        answers: VecDeque<Acquired<()>>,
        /// How many calls of `configure` fail first.
        refusals: u32,
        calls: Vec<&'static str>,
    }

    impl Surface for Scripted {
        type Texture = ();

        fn configure(&mut self, _: [u32; 2]) -> Result<()> {
            self.calls.push("configure");
            let Some(left) = self.refusals.checked_sub(1) else { return Ok(()) };
            self.refusals = left;
            Err(Error::Device("refused".into()))
        }

        fn acquire(&mut self) -> Acquired<()> {
            self.calls.push("acquire");
            self.answers.pop_front().unwrap_or(Optimal(()))
        }

        fn release(&mut self) {
            self.calls.push("release");
        }
    }

    fn answering(answers: impl Into<VecDeque<Acquired<()>>>) -> Swapchain<Scripted> {
        Swapchain::new(Scripted { answers: answers.into(), ..Scripted::default() })
    }

    /// The calls of one frame, and then what came of them.
    fn frame(swapchain: &mut Swapchain<Scripted>, size: [u32; 2]) -> String {
        let outcome = match swapchain.acquire(size) {
            Ok(texture) => texture.map_or("skip", |()| "draw").into(),
            Err(error) => error.to_string(),
        };
        String::from_iter(swapchain.surface.calls.drain(..).map(|call| format!("{call}, "))) + &outcome
    }

    fn frames<const N: usize>(swapchain: &mut Swapchain<Scripted>) -> [String; N] {
        std::array::from_fn(|_| frame(swapchain, SIZE))
    }

    #[test]
    fn it_is_configured_for_each_new_size_and_never_for_an_empty_one() {
        let mut swapchain = answering([]);
        assert_eq!(
            [[0, 0], SIZE, SIZE, [4, 0], SIZE, [5, 3]].map(|size| frame(&mut swapchain, size)),
            [
                "skip",
                "configure, acquire, draw",
                "acquire, draw",
                "skip",
                "acquire, draw",
                "configure, acquire, draw"
            ]
        );
    }

    #[test]
    fn a_suboptimal_surface_is_configured_once_each_time_that_it_turns_so() {
        let answers = [Suboptimal(()), Suboptimal(()), Suboptimal(()), Optimal(()), Suboptimal(())];
        let (again, plain) = ("configure, acquire, draw", "acquire, draw");
        assert_eq!(frames(&mut answering(answers)), [again, again, plain, plain, plain, again]);
    }

    #[test]
    fn an_outdated_or_lost_surface_is_drawn_to_in_the_same_frame() {
        assert_eq!(
            frames(&mut answering([Optimal(()), Outdated, Optimal(()), Lost])),
            [
                "configure, acquire, draw",
                "acquire, configure, acquire, draw",
                "acquire, release, configure, acquire, draw"
            ]
        );
    }

    #[test]
    fn a_frame_is_skipped_if_the_surface_is_hidden_or_stays_outdated() {
        assert_eq!(
            frames(&mut answering([NotNow, Outdated, Outdated])),
            ["configure, acquire, skip", "acquire, configure, acquire, skip", "configure, acquire, draw"]
        );
    }

    #[test]
    fn a_validation_error_is_passed_on() {
        assert_eq!(
            frames(&mut answering([Failed(Error::Device("invalid".into()))])),
            ["configure, acquire, invalid", "configure, acquire, draw"]
        );
    }

    #[test]
    fn a_surface_that_refuses_is_never_asked_for_a_texture_and_is_an_error_at_last() {
        let refusing = |refusals| Swapchain::new(Scripted { refusals, ..Scripted::default() });
        let (mut brief, mut lasting, skip) = (refusing(2), refusing(3), "configure, release, skip");
        assert_eq!(frames(&mut brief), [skip, skip, "configure, acquire, draw"]);
        assert_eq!(frames(&mut lasting), [skip, skip, "configure, release, refused"]);
        assert!(lasting.is_broken() && !brief.is_broken());
    }
}
