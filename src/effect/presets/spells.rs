//! Magic that a character stands in.

use super::{colors, still};
use crate::color::Color;
use crate::easing::Easing;
use crate::effect::SimulationSpace::Local;
use crate::effect::{Align, Area, Blend, Burst, Curve, Effect, Heading, Style};

/// Rings on the ground, motes that spiral in, and stars that rise. Play it at the feet.
pub const HEAL: Effect = Effect::preset(
    const {
        &[
            // A ring on the ground.
            Burst::new(2)
                .with_space(Local)
                .with_delay_range(0.0, 24.0)
                .with_life(44.0, 44.0)
                .with_speed(0.0, 0.0)
                .with_style(Style::Ring)
                .with_size(30.0, 30.0)
                .with_width(2.0)
                .with_growth(Curve::new(0.2, 1.0).with_easing(Easing::CubicOut))
                .with_stretch([1.0, 0.3])
                .with_softness(0.6)
                .with_gradient(colors([0x70f0a0, 0x10b858]))
                .with_blend(Blend::Alpha)
                .with_glow(Curve::new(2.0, 2.0)),
            // A column of light.
            Burst::new(1)
                .with_space(Local)
                .with_life(80.0, 80.0)
                .with_offset([0.0, -20.0])
                .with_speed(0.0, 0.0)
                .with_style(Style::Glow)
                .with_size(26.0, 26.0)
                .with_stretch([1.0, 1.7])
                .with_color(Color::hex(0x40ff98))
                .with_intensity(0.14)
                .with_gain(Curve::from_keys(&[(0.0, 0.0), (0.2, 1.0), (1.0, 0.0)])),
            // Motes that spiral in.
            Burst::new(14)
                .with_space(Local)
                .with_life(50.0, 50.0)
                .with_area(Area::Ring(26.0, 26.0))
                .with_even(true)
                .with_heading(Heading::Inward)
                .with_orbit(4.0, 4.0)
                .with_width(0.7)
                .with_trail(5.0)
                .with_gradient(colors([0x30e080, 0xc0ffb0]))
                .with_intensity(1.2)
                .with_gain(Curve::even(&[0.0, 1.0, 1.0, 0.0])),
            // Stars that rise.
            Burst::new(18)
                .with_space(Local)
                .with_delay_range(0.0, 50.0)
                .with_life(36.0, 56.0)
                .with_area(Area::Box(40.0, 10.0))
                .with_offset([0.0, -6.0])
                .with_angle(-90.0)
                .with_cone(6.0)
                .with_speed(0.7, 1.4)
                .with_pace(Curve::new(1.4, 0.4))
                .with_style(Style::Star)
                .with_size(3.0, 6.0)
                .with_growth(Curve::from_keys(&[(0.0, 0.0), (0.2, 1.0), (1.0, 0.2)]))
                .with_sides(4)
                .with_notch(0.7)
                .with_gradient(colors([0xd0ffb0, 0x38e078, 0x10b060]))
                .with_gain(Curve::from_keys(&[(0.7, 1.0), (1.0, 0.0)]))
                .with_twinkle(0.2)
                .with_blend(Blend::Alpha)
                .with_glow(Curve::new(2.0, 2.0)),
        ]
    },
);

/// The size and the gain of all the parts of a shield.
const SWELL: Curve =
    Curve::from_keys(&[(0.0, 0.3), (0.03, 0.85), (0.06, 1.05), (0.1, 1.0), (0.88, 1.0), (1.0, 1.12)]);
const HOLD: Curve = Curve::from_keys(&[(0.0, 0.0), (0.04, 1.0), (0.88, 1.0), (1.0, 0.0)]);

/// A bubble 36 units in radius, which stands for two and a half seconds.
pub const SHIELD: Effect = Effect::preset(
    const {
        &[
            // The lens.
            still(1)
                .with_space(Local)
                .with_life(150.0, 150.0)
                .with_style(Style::Dot)
                .with_size(38.0, 38.0)
                .with_shrink(false)
                .with_growth(SWELL)
                .with_intensity(3.0)
                .with_gain(HOLD)
                .with_blend(Blend::Distort),
            // The glow within the skin.
            still(1)
                .with_space(Local)
                .with_life(150.0, 150.0)
                .with_style(Style::Arc)
                .with_size(31.0, 31.0)
                .with_width(6.0)
                .with_sweep([0.0, 360.0])
                .with_growth(SWELL)
                .with_softness(1.0)
                .with_color(Color::hex(0x1060f0).with_alpha(0x60))
                .with_gain(HOLD)
                .with_blend(Blend::Alpha)
                .with_glow(Curve::new(1.5, 1.5)),
            // The skin.
            still(1)
                .with_space(Local)
                .with_life(150.0, 150.0)
                .with_style(Style::Arc)
                .with_size(36.0, 36.0)
                .with_width(1.3)
                .with_sweep([0.0, 360.0])
                .with_growth(SWELL)
                .with_softness(0.5)
                .with_color(Color::hex(0x30a8ff))
                .with_gain(HOLD)
                .with_twinkle(0.1)
                .with_blend(Blend::Alpha)
                .with_glow(Curve::new(3.0, 3.0)),
            // A highlight.
            still(1)
                .with_space(Local)
                .with_life(150.0, 150.0)
                .with_style(Style::Arc)
                .with_size(30.0, 30.0)
                .with_width(2.6)
                .with_sweep([-165.0, -100.0])
                .with_taper(Curve::even(&[0.0, 0.8, 1.0, 0.8, 0.0]))
                .with_growth(SWELL)
                .with_softness(0.6)
                .with_color(Color::hex(0xd0f4ff))
                .with_gain(HOLD),
            // Currents that run around it.
            still(1)
                .with_space(Local)
                .with_delay(6.0)
                .with_rate(0.12)
                .with_duration(116.0)
                .with_life(24.0, 36.0)
                .with_style(Style::Arc)
                .with_size(36.0, 36.0)
                .with_width_range(0.6, 1.4)
                .with_rotation(0.0, 360.0)
                .with_stretch([1.0, 0.4])
                .with_sweep([0.0, 300.0])
                .with_taper(Curve::even(&[0.0, 0.5, 1.0, 0.0]))
                .with_reveal(Curve::even(&[0.0, 0.6, 1.0]))
                .with_retract(Curve::even(&[0.0, 0.2, 1.0]))
                .with_color(Color::hex(0x70d8ff))
                .with_intensity(1.3)
                .with_gain(Curve::even(&[0.0, 1.0, 1.0, 0.0])),
            // Cells that light up.
            still(18)
                .with_space(Local)
                .with_delay(8.0)
                .with_rate(0.05)
                .with_duration(120.0)
                .with_life(14.0, 34.0)
                .with_area(Area::Ring(27.0, 27.0))
                .with_even(true)
                .with_style(Style::Polygon)
                .with_size(4.6, 4.6)
                .with_sides(6)
                .with_align(Align::Outward)
                .with_stretch([0.7, 1.0])
                .with_color(Color::hex(0x40a8ff))
                .with_intensity(0.3)
                .with_gain(Curve::even(&[0.0, 1.0, 0.0]))
                .with_twinkle(0.5),
            // The wave as it opens.
            still(1)
                .with_space(Local)
                .with_life(22.0, 22.0)
                .with_style(Style::Ring)
                .with_size(60.0, 60.0)
                .with_width(1.0)
                .with_growth(Curve::new(0.2, 1.0).with_easing(Easing::CubicOut))
                .with_color(Color::hex(0x70d8ff))
                .with_intensity(2.0)
                .with_gain(Curve::FADE.with_easing(Easing::EaseOut)),
        ]
    },
);

/// A column of golden light, about 90 units high. Play it at the feet.
pub const LEVEL_UP: Effect = Effect::preset(
    const {
        &[
            // A ring on the ground.
            still(2)
                .with_space(Local)
                .with_delay_range(0.0, 18.0)
                .with_life(40.0, 40.0)
                .with_style(Style::Ring)
                .with_size(50.0, 50.0)
                .with_width(2.4)
                .with_growth(Curve::new(0.2, 1.0).with_easing(Easing::CubicOut))
                .with_stretch([1.0, 0.28])
                .with_softness(0.5)
                .with_gradient(colors([0xffe080, 0xff9020]))
                .with_blend(Blend::Alpha)
                .with_glow(Curve::new(2.0, 2.0)),
            // The pool of light.
            still(1)
                .with_space(Local)
                .with_life(80.0, 80.0)
                .with_style(Style::Glow)
                .with_size(36.0, 36.0)
                .with_stretch([1.0, 0.3])
                .with_color(Color::hex(0xffb840))
                .with_intensity(2.0)
                .with_gain(Curve::from_keys(&[(0.0, 0.0), (0.08, 1.0), (1.0, 0.0)])),
            // Rays.
            Burst::new(26)
                .with_space(Local)
                .with_delay_range(0.0, 40.0)
                .with_life(24.0, 40.0)
                .with_area(Area::Box(40.0, 5.0))
                .with_angle(-90.0)
                .with_cone(0.0)
                .with_speed(0.0, 0.5)
                .with_style(Style::Beam)
                .with_to([0.0, -88.0])
                .with_width_range(0.8, 6.0)
                .with_taper(Curve::from_keys(&[(0.0, 0.4), (0.1, 1.0), (1.0, 0.0)]))
                .with_reveal(Curve::new(0.1, 1.0).with_easing(Easing::CubicOut))
                .with_softness(0.8)
                .with_gradient(colors([0xffd870, 0xff9828]))
                .with_intensity(0.45)
                .with_gain(Curve::even(&[0.0, 1.0, 0.5, 0.0])),
            // Bands that wind upward.
            Burst::new(5)
                .with_space(Local)
                .with_delay_range(0.0, 40.0)
                .with_life(42.0, 42.0)
                .with_angle(-90.0)
                .with_cone(0.0)
                .with_speed(1.7, 2.1)
                .with_drag(0.985)
                .with_style(Style::Arc)
                .with_size(27.0, 27.0)
                .with_width(3.0)
                .with_rotation(-12.0, -6.0)
                .with_growth(Curve::new(1.0, 0.6))
                .with_stretch([1.0, 0.3])
                .with_sweep([-120.0, 240.0])
                .with_taper(Curve::even(&[0.0, 0.4, 1.0, 0.0]))
                .with_reveal(Curve::new(0.0, 1.0).with_easing(Easing::EaseOut))
                .with_retract(Curve::new(0.0, 1.0).with_easing(Easing::EaseIn))
                .with_gradient(colors([0xfff0b0, 0xffb830]))
                .with_gain(Curve::even(&[1.0, 1.0, 0.6]))
                .with_blend(Blend::Alpha)
                .with_glow(Curve::new(2.5, 2.5)),
            // Stars.
            Burst::new(22)
                .with_space(Local)
                .with_delay_range(0.0, 50.0)
                .with_life(30.0, 54.0)
                .with_area(Area::Box(56.0, 10.0))
                .with_offset([0.0, -8.0])
                .with_angle(-90.0)
                .with_cone(16.0)
                .with_speed(1.2, 3.0)
                .with_drag(0.97)
                .with_style(Style::Star)
                .with_size(2.5, 6.0)
                .with_growth(Curve::from_keys(&[(0.0, 0.0), (0.2, 1.0), (1.0, 0.1)]))
                .with_sides(4)
                .with_notch(0.75)
                .with_gradient(colors([0xfff8d0, 0xffc030]))
                .with_gain(Curve::STEADY)
                .with_twinkle(0.2)
                .with_blend(Blend::Alpha)
                .with_glow(Curve::new(2.5, 2.5)),
            // The light.
            still(1)
                .with_space(Local)
                .with_life(80.0, 80.0)
                .with_offset([0.0, -20.0])
                .with_style(Style::Lamp)
                .with_size(100.0, 100.0)
                .with_color(Color::hex(0xffc060))
                .with_intensity(0.6)
                .with_gain(Curve::from_keys(&[(0.0, 0.0), (0.1, 1.0), (1.0, 0.0)])),
        ]
    },
);
