//! All that the window loop draws over a game.

use super::{Game, Stats, banner, ink, key_list};
use crate::{ArtStats, DrawList, Frame};

pub(super) const STATS_KEY: (&str, &str) = ("`", "stats");

pub(super) struct Overlay<'a> {
    pub stats: Stats,
    pub shows_stats: bool,
    /// Each key, and what it does.
    keys: &'a [(&'a str, &'a str)],
    /// The keys, and the game's message.
    text: DrawList,
}

impl<'a> Overlay<'a> {
    pub fn new(keys: &'a [(&'a str, &'a str)]) -> Self {
        Self { stats: Stats::new(), shows_stats: false, keys, text: ink::overlay() }
    }

    /// The game's frame, with the overlay. Nothing covers its message.
    pub fn over<'f>(&'f mut self, game: &'f dyn Game, art: ArtStats) -> Frame<'f> {
        let (mut frame, message) = (game.frame(), game.message());
        self.text.clear();
        // A palette may have no colours in which the message can be read.
        frame.pixel_mode.take_if(|_| message.is_some());
        if !self.keys.is_empty() {
            key_list::draw(&mut self.text, &frame.camera, self.keys.iter().copied().chain([STATS_KEY]));
        }
        let top = message.map_or(0.0, |message| banner::draw(&mut self.text, &frame.camera, message));
        if !self.keys.is_empty() || message.is_some() {
            frame = frame.sprites(&self.text, &ink::PALETTE);
        }
        if self.shows_stats { self.stats.over(frame, top, art, |stats| game.stats(stats)) } else { frame }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::{Capture, DeviceLimits, Input};
    use crate::{Camera, Color, PixelMode, Result};

    /// Its palette would hide any text.
    struct Mistaken(PixelMode);

    impl Game for Mistaken {
        fn update(&mut self, _: &Input) -> Result<()> {
            Ok(())
        }

        fn frame(&self) -> Frame<'_> {
            Frame::new(Camera::new([320, 180])).with_pixel_mode(&self.0)
        }

        fn message(&self) -> Option<&str> {
            Some("a.toml:2: unknown key")
        }
    }

    #[test]
    fn neither_the_statistics_nor_a_palette_hide_the_message() -> Result<()> {
        let game = Mistaken(PixelMode::new(&[Color::BLACK]));
        let (mut capture, mut overlay) = (Capture::new(DeviceLimits::WebGl2)?, Overlay::new(&[]));
        let alone = capture.screenshot(&overlay.over(&game, ArtStats::default()), [320, 180])?;
        overlay.shows_stats = true;
        let both = capture.screenshot(&overlay.over(&game, ArtStats::default()), [320, 180])?;
        let banner = alone.pixels().iter().take_while(|pixel| pixel.a > 0).count();
        assert!(banner > 320 * 8 && alone.pixels()[..banner] == both.pixels()[..banner]);
        assert!(alone.pixels()[..banner].iter().any(|pixel| pixel.r > 128));
        assert!(alone.pixels() != both.pixels());
        Ok(())
    }
}
