//! Magic that a character stands in.

use super::colors;
use crate::color::Color;
use crate::easing::Easing;
use crate::effect::{Area, Blend, Burst, Curve, Effect, Heading, Style};

/// Rings on the ground, motes that spiral in, and stars that rise. Play it at the feet.
pub const HEAL: Effect = Effect::preset(
    const {
        &[
            // A ring on the ground.
            Burst::new(2)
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
                .with_life(80.0, 80.0)
                .with_offset([0.0, -20.0])
                .with_speed(0.0, 0.0)
                .with_style(Style::Glow)
                .with_size(26.0, 26.0)
                .with_stretch([1.0, 1.7])
                .with_color(Color::hex(0x40ff98))
                .with_intensity(0.14)
                .with_gain(Curve::placed(&[(0.0, 0.0), (0.2, 1.0), (1.0, 0.0)])),
            // Motes that spiral in.
            Burst::new(14)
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
                .with_growth(Curve::placed(&[(0.0, 0.0), (0.2, 1.0), (1.0, 0.2)]))
                .with_sides(4)
                .with_notch(0.7)
                .with_gradient(colors([0xd0ffb0, 0x38e078, 0x10b060]))
                .with_gain(Curve::placed(&[(0.7, 1.0), (1.0, 0.0)]))
                .with_twinkle(0.2)
                .with_blend(Blend::Alpha)
                .with_glow(Curve::new(2.0, 2.0)),
        ]
    },
);
