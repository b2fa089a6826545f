//! What an export asks of a scene, and changes in it.

use super::Scene;
use crate::color::Color;
use crate::effect::Burst;

impl Scene {
    /// Its effects alone, as for a sprite: with no background, backdrop or map to see, and a camera that does not shake.
    /// Walls still stop particles and light, and matter is still lit. It is for playing, and not for saving.
    // Shared with the command, and not part of the API.
    #[doc(hidden)]
    #[must_use]
    pub fn without_scenery(mut self) -> Self {
        (self.art.map, self.art.backdrop, self.art.backdrop_normals) = (None, None, None);
        (self.document.background, self.shakes) = (Color::TRANSPARENT, false);
        self
    }

    /// Whether something fills its whole picture.
    pub(crate) fn has_background(&self) -> bool {
        self.document.background.a > 0 || self.art.backdrop.is_some()
    }

    /// Whether any of its tiles or its shaders follow the clock.
    pub(crate) fn has_timed_art(&self) -> bool {
        let is_timed = |burst: &Burst| burst.shader.as_ref().is_some_and(|it| it.text().contains("seconds"));
        // Every sub-effect is among the named ones.
        self.effects().any(|(_, effect)| effect.iter().any(is_timed))
            || self.art.map.as_ref().is_some_and(|map| map.tileset.is_animated())
    }

    /// Has it move smoothly. Returns the rate that it was stepped at, if any.
    pub(crate) fn take_frame_rate(&mut self) -> Option<f32> {
        self.art.pixel_mode.as_mut()?.fps.take()
    }
}
