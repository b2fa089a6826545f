//! Spells, and things in space.

use super::colors;
use crate::color::Color;
use crate::easing::Easing;
use crate::effect::{Area, Burst, Curve, Effect, Heading, Style};

/// A ring of force 80 units in radius, with a wake.
pub const SHOCKWAVE: Effect = Effect::preset(
    const {
        &[
            // The front.
            Burst::new(1)
                .with_life(40.0, 40.0)
                .with_speed(0.0, 0.0)
                .with_style(Style::Ring)
                .with_size(80.0, 80.0)
                .with_width(1.0)
                .with_growth(Curve::new(0.0, 1.0).with_easing(Easing::CubicOut))
                .with_gradient(colors([0xffffff, 0x70d0ff, 0x3050ff]))
                .with_intensity(5.0)
                .with_gain(Curve::FADE.with_easing(Easing::EaseOut)),
            // The haze behind it.
            Burst::new(16)
                .with_life(40.0, 40.0)
                .with_speed(0.0, 0.0)
                .with_style(Style::Ring)
                .with_size(72.0, 78.0)
                .with_width(4.0)
                .with_growth(Curve::new(0.0, 1.0).with_easing(Easing::CubicOut))
                .with_gradient(colors([0x80d0ff, 0x4070ff, 0x7030e0]))
                .with_intensity(0.09)
                .with_gain(Curve::FADE.with_easing(Easing::EaseOut)),
            // The wake.
            Burst::new(420)
                .with_life(20.0, 44.0)
                .with_speed(3.8, 6.9)
                .with_drag(0.92)
                .with_width(0.4)
                .with_trail(7.0)
                .with_gradient(colors([0xe0f8ff, 0x50a0ff, 0x7040ff]))
                .with_intensity(1.0),
            // The flash.
            Burst::new(4)
                .with_life(10.0, 18.0)
                .with_speed(0.0, 0.0)
                .with_style(Style::Dot)
                .with_size(3.0, 10.0)
                .with_color(Color::hex(0xc0e8ff))
                .with_intensity(3.0),
        ]
    },
);

/// Wisps and glitter that circle a charm. Emit it once a tick.
pub const MAGIC: Effect = Effect::preset(
    const {
        &[
            // Wisps.
            Burst::new(2)
                .with_life(40.0, 70.0)
                .with_area(Area::Ring(26.0, 30.0))
                .with_heading(Heading::Outward)
                .with_angle(100.0)
                .with_speed(0.9, 1.5)
                .with_drag(0.97)
                .with_acceleration([0.0, -0.016])
                .with_width(0.6)
                .with_trail(16.0)
                .with_gradient(colors([0x80f0ff, 0xa060ff, 0xff40b0]))
                .with_intensity(2.2)
                .with_fade_in(0.25),
            // Glitter.
            Burst::new(3)
                .with_life(40.0, 100.0)
                .with_area(Area::Ring(24.0, 32.0))
                .with_heading(Heading::Outward)
                .with_angle(70.0)
                .with_speed(0.1, 1.0)
                .with_drag(0.97)
                .with_acceleration([0.0, -0.012])
                .with_style(Style::Dot)
                .with_size(0.5, 1.1)
                .with_shades(colors([0x80e8ff, 0xc090ff, 0xff90d8]))
                .with_intensity(4.0)
                .with_fade_in(0.15)
                .with_twinkle(1.0),
            // Threads drawn inward.
            Burst::new(2)
                .with_life(24.0, 40.0)
                .with_area(Area::Ring(16.0, 28.0))
                .with_heading(Heading::Inward)
                .with_width(0.5)
                .with_trail(8.0)
                .with_color(Color::hex(0x9080ff))
                .with_intensity(1.2)
                .with_gain(Curve::new(0.0, 1.0)),
            // The charm.
            Burst::new(1)
                .with_life(8.0, 16.0)
                .with_speed(0.0, 0.0)
                .with_style(Style::Dot)
                .with_size(1.0, 6.0)
                .with_color(Color::hex(0xc8b0ff))
                .with_intensity(1.0)
                .with_fade_in(0.3),
        ]
    },
);

/// A bright head and a glittering tail. Emit it twice a tick from something that moves.
pub const COMET: Effect = Effect::preset(
    const {
        &[
            // The head.
            Burst::new(1)
                .with_life(5.0, 5.0)
                .with_speed(0.0, 0.0)
                .with_style(Style::Dot)
                .with_size(2.6, 2.6)
                .with_color(Color::hex(0xe0f8ff))
                .with_intensity(3.0),
            // The tail.
            Burst::new(14)
                .with_life(20.0, 60.0)
                .with_area(Area::Disc(2.0))
                .with_speed(0.0, 0.3)
                .with_drag(0.98)
                .with_style(Style::Dot)
                .with_size(1.2, 2.6)
                .with_shrink(false)
                .with_growth(Curve::new(0.8, 2.0))
                .with_gradient(colors([0xa0f0ff, 0x3090ff, 0x6030e0]))
                .with_intensity(0.12)
                .with_gain(Curve::FADE.with_easing(Easing::EaseOut)),
            // Glitter.
            Burst::new(3)
                .with_life(30.0, 90.0)
                .with_speed(0.1, 0.7)
                .with_inherit(0.2)
                .with_drag(0.96)
                .with_style(Style::Dot)
                .with_size(0.5, 0.8)
                .with_gradient(colors([0xffffff, 0x80d0ff, 0xc070ff]))
                .with_intensity(3.0)
                .with_twinkle(0.9),
        ]
    },
);

/// Streams that circle 80 units out. Emit it once a tick, on an [`Attractor`](crate::Attractor) of strength
/// 130 to draw them in. That keeps about 1,600 alive.
pub const VORTEX: Effect = Effect::preset(
    const {
        &[Burst::new(10)
            .with_life(120.0, 200.0)
            .with_area(Area::Ring(70.0, 84.0))
            .with_heading(Heading::Outward)
            .with_angle(100.0)
            .with_speed(0.8, 1.1)
            .with_drag(0.992)
            .with_width(0.5)
            .with_trail(5.0)
            .with_gradient(colors([0x4030e0, 0xb040e0, 0xff7060, 0xffd090]))
            .with_intensity(1.3)
            .with_fade_in(0.3)
            .with_gain(Curve::FADE.with_easing(Easing::QuartIn))]
    },
);

/// Stars that rush outward. Emit it once a tick from the middle of the picture.
pub const WARP: Effect = Effect::preset(
    const {
        &[Burst::new(6)
            .with_life(30.0, 50.0)
            .with_area(Area::Ring(6.0, 60.0))
            .with_heading(Heading::Outward)
            .with_speed(1.5, 6.0)
            .with_width(0.7)
            .with_trail(8.0)
            .with_growth(Curve::new(0.3, 1.4))
            .with_shades(colors([0x6090ff, 0xffffff, 0xb080ff]))
            .with_intensity(2.5)
            .with_fade_in(0.5)
            .with_gain(Curve::FADE.with_easing(Easing::CubicIn))]
    },
);
