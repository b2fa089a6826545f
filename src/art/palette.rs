//! The colours that indices stand for, and the effects that change them over time.

use std::ops::RangeInclusive;

use crate::color::Color;
use crate::easing::Easing;
use crate::effect::parameters::Limits;
use crate::error::{Error, Result};
use crate::revision::Revision;
use crate::time::{ROUNDING, passed};

/// Up to 65,536 colours with alpha, by slot. Slot 0 is always transparent.
///
/// Changing a slot recolours everything drawn with it, and uploads nothing but the palette.
///
/// ```
/// use emberlight::{Color, Palette};
///
/// let [a, b, c] = [0x102040, 0x204080, 0x4080c0].map(Color::hex);
/// let mut palette = Palette::from_colors([a, b, c])?;
/// palette.cycle(1..=3, 1)?;
/// assert_eq!([1, 2, 3].map(|slot| palette.get(slot)), [b, c, a]);
/// # Ok::<(), emberlight::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Palette {
    slots: Vec<Slot>,
    fade: Option<Fade>,
    /// Oldest first, each with the ticks that it has left. They never touch the slots.
    flashes: Vec<(Color, f64)>,
    pub(crate) revision: Revision,
}

#[derive(Clone, Copy, Debug, Default)]
struct Slot {
    color: Color,
    /// Where a running fade began.
    faded_from: Color,
    emission: f32,
}

#[derive(Clone, Copy, Debug)]
struct Fade {
    age: f64,
    ticks: f64,
    easing: Easing,
}

impl Palette {
    /// The most slots, slot 0 included.
    pub const MAX_SLOTS: usize = 1 << 16;
    /// The strongest emission.
    pub const MAX_EMISSION: f32 = 64.0;

    /// A palette in which every slot is transparent.
    pub fn new() -> Self {
        Self { slots: vec![Slot::default()], fade: None, flashes: Vec::new(), revision: Revision::next() }
    }

    /// A palette with these colours in slots 1, 2, 3 and so on.
    pub fn from_colors(colors: impl IntoIterator<Item = Color>) -> Result<Self> {
        let slots = colors.into_iter().map(|color| Slot { color, faded_from: color, emission: 0.0 });
        let mut palette = Self::new();
        palette.slots.extend(slots.take(Self::MAX_SLOTS));
        if palette.slots.len() > Self::MAX_SLOTS {
            return Err(Error::invalid("colors", "must be at most 65,535"));
        }
        Ok(palette)
    }

    /// One more than the highest slot that has been set.
    pub fn slot_count(&self) -> usize {
        self.slots.len()
    }

    /// The colour that a slot shows now, fades and flashes included. A slot never set is transparent.
    pub fn get(&self, slot: u16) -> Color {
        let color =
            self.slots.get(usize::from(slot)).map_or(Color::TRANSPARENT, |slot| slot.shown(self.fade));
        match self.flashes.last() {
            Some(&(flash, _)) if color.a > 0 => {
                color.lerp(flash, f32::from(flash.a) / 255.0).with_alpha(color.a)
            }
            _ => color,
        }
    }

    /// The first slot whose true colour is this one: the way to a colour of imported art.
    pub fn find(&self, color: Color) -> Option<u16> {
        self.slots.iter().position(|slot| slot.color == color).map(|slot| slot as u16)
    }

    /// Gives a slot other than 0 its true colour.
    pub fn set(&mut self, slot: u16, color: Color) -> Result<()> {
        let slot = &mut self.edit(slot..=slot)?[0];
        (slot.color, slot.faded_from) = (color, color);
        Ok(())
    }

    /// How strongly a slot glows under lighting.
    pub fn emission(&self, slot: u16) -> f32 {
        self.slots.get(usize::from(slot)).map_or(0.0, |slot| slot.emission)
    }

    /// Makes a slot glow under lighting: it gives off its colour times `emission`. Default 0.
    pub fn set_emission(&mut self, slot: u16, emission: f32) -> Result<()> {
        let emission = Limits::new(0.0, Self::MAX_EMISSION.into()).try_clamp("emission", emission)?;
        self.edit(slot..=slot)?[0].emission = emission;
        Ok(())
    }

    /// Rotates the colours of a range, with their emission. One step turns ABC into BCA.
    pub fn cycle(&mut self, slots: RangeInclusive<u16>, steps: i32) -> Result<()> {
        let slots = self.edit(slots)?;
        slots.rotate_left(steps.rem_euclid(slots.len() as i32) as usize);
        Ok(())
    }

    /// Exchanges the colours of two slots, with their emission.
    pub fn swap(&mut self, a: u16, b: u16) -> Result<()> {
        let slots = self.edit(a.min(b)..=a.max(b))?;
        slots.swap(0, slots.len() - 1);
        Ok(())
    }

    /// Fades from the present colours to those of `target`, as [`step`](Self::step) passes `ticks`.
    ///
    /// Slots past the end of `target` keep their true colours.
    pub fn fade_to(&mut self, target: &Self, ticks: f32, easing: Easing) -> Result<()> {
        let ticks = Limits::NOT_NEGATIVE.try_clamp("ticks", ticks)?;
        self.slots.resize(self.slots.len().max(target.slots.len()), Slot::default());
        for (index, slot) in self.slots.iter_mut().enumerate() {
            slot.faded_from = slot.shown(self.fade);
            slot.color = target.slots.get(index).unwrap_or(slot).color;
        }
        self.fade = (ticks > 0.0).then_some(Fade { age: 0.0, ticks: ticks.into(), easing });
        self.revision = Revision::next();
        Ok(())
    }

    /// Covers every slot with `color`, as strongly as its alpha, until `ticks` have passed.
    ///
    /// Of overlapping flashes the newest shows. When the last ends, the true colours are back.
    pub fn flash(&mut self, color: Color, ticks: f32) -> Result<()> {
        let ticks = Limits::NOT_NEGATIVE.try_clamp("ticks", ticks)?;
        if ticks > 0.0 {
            self.flashes.retain(|&(_, left)| left > ticks.into());
            self.flashes.push((color, ticks.into()));
            self.revision = Revision::next();
        }
        Ok(())
    }

    /// Passes time for fades and flashes.
    pub fn step(&mut self, ticks: f32) {
        let (ticks, flashes) = (passed(ticks), self.flashes.len());
        self.flashes.retain_mut(|(_, left)| {
            *left -= ticks;
            *left > ROUNDING
        });
        if self.fade.is_some() || self.flashes.len() != flashes {
            self.revision = Revision::next();
        }
        let fade = self.fade.map(|fade| Fade { age: fade.age + ticks, ..fade });
        self.fade = fade.filter(|fade| fade.ticks - fade.age > ROUNDING);
    }

    pub(crate) fn glows(&self) -> bool {
        self.slots.iter().any(|slot| slot.emission > 0.0)
    }

    fn edit(&mut self, slots: RangeInclusive<u16>) -> Result<&mut [Slot]> {
        let (first, last) = (usize::from(*slots.start()), usize::from(*slots.end()));
        if first == 0 {
            return Err(Error::invalid("slot", "must not be 0, which is always transparent"));
        }
        if first > last {
            return Err(Error::invalid("slots", format!("must not run backward, as {first}..={last} does")));
        }
        self.slots.resize(self.slots.len().max(last + 1), Slot::default());
        self.revision = Revision::next();
        Ok(&mut self.slots[first..=last])
    }
}

impl Default for Palette {
    fn default() -> Self {
        Self::new()
    }
}

impl Slot {
    fn shown(&self, fade: Option<Fade>) -> Color {
        fade.map_or(self.color, |Fade { age, ticks, easing }| {
            self.faded_from.lerp(self.color, easing.apply((age / ticks) as f32))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const RED: Color = Color::hex(0xff0000);
    const BLUE: Color = Color::hex(0x0000ff);

    #[test]
    fn slot_0_stays_transparent_and_the_last_slot_works() {
        let mut palette = Palette::new();
        assert!(palette.set(0, RED).unwrap_err().to_string().contains("transparent"));
        palette.set(u16::MAX, RED).unwrap();
        palette.flash(Color::WHITE, 1.0).unwrap();
        assert_eq!([0, 9, u16::MAX].map(|slot| palette.get(slot).a), [0, 0, 255]);
        assert_eq!(palette.find(RED), Some(u16::MAX));
        assert!(Palette::from_colors(std::iter::repeat(RED)).is_err());
    }

    #[test]
    fn cycling_back_and_swapping_carry_the_emission() {
        let mut palette = Palette::from_colors([RED, BLUE, Color::WHITE]).unwrap();
        palette.set_emission(1, 2.0).unwrap();
        palette.cycle(1..=3, -1).unwrap();
        palette.swap(3, 2).unwrap();
        assert_eq!([1, 2, 3].map(|slot| palette.get(slot)), [Color::WHITE, BLUE, RED]);
        assert_eq!([1, 2, 3].map(|slot| palette.emission(slot)), [0.0, 0.0, 2.0]);
        assert!(palette.cycle(RangeInclusive::new(3, 1), 1).is_err());
    }

    #[test]
    fn overlapping_flashes_end_on_the_true_colours() {
        let mut palette = Palette::from_colors([RED]).unwrap();
        palette.flash(Color::WHITE, 10.0).unwrap();
        palette.step(2.0);
        palette.flash(Color::BLACK, 3.0).unwrap();
        palette.set(1, BLUE).unwrap();
        let shown = [2.0, 1.0, 5.0].map(|ticks| {
            palette.step(ticks);
            palette.get(1)
        });
        assert_eq!(shown, [Color::BLACK, Color::WHITE, BLUE]);
    }

    #[test]
    fn a_fade_follows_its_easing_and_can_be_turned_round() {
        let [black, white] = [Color::BLACK, Color::WHITE].map(|color| Palette::from_colors([color]).unwrap());
        let mut palette = black.clone();
        palette.fade_to(&white, 10.0, Easing::EaseIn).unwrap();
        palette.step(5.0);
        assert_eq!(palette.get(1).r, 64);
        palette.fade_to(&black, 4.0, Easing::Linear).unwrap();
        palette.step(2.0);
        assert_eq!(palette.get(1).r, 32);
        palette.step(2.0);
        let settled = palette.revision;
        palette.step(1.0);
        assert_eq!((palette.get(1), palette.revision), (Color::BLACK, settled));
    }
}
