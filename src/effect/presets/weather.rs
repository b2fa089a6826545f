//! Effects that fill a picture.

use super::colors;
use crate::color::Color;
use crate::easing::Easing;
use crate::effect::{Area, Burst, Curve, Effect, Style};

/// Drops from a line 400 units wide, which splash about 180 below. Emit it twice a tick.
pub const RAIN: Effect = Effect::preset(
    const {
        &[
            // Near.
            Burst::new(1)
                .with_life(30.0, 36.0)
                .with_area(Area::Line(400.0))
                .with_angle(100.0)
                .with_cone(1.0)
                .with_speed(5.4, 5.6)
                .with_width(0.6)
                .with_trail(4.0)
                .with_color(Color::hex(0xa0c8ff))
                .with_intensity(0.9)
                .with_gain(Curve::new(0.6, 1.0))
                .then(SPLASH),
            // Far.
            Burst::new(5)
                .with_life(40.0, 46.0)
                .with_area(Area::Line(400.0))
                .with_angle(100.0)
                .with_cone(2.0)
                .with_speed(3.2, 3.8)
                .with_width(0.4)
                .with_trail(3.0)
                .with_color(Color::hex(0x6890e0))
                .with_intensity(0.35)
                .with_gain(Curve::new(1.0, 0.3)),
        ]
    },
);

const SPLASH: Effect = Effect::preset(
    const {
        &[
            Burst::new(5)
                .with_life(10.0, 20.0)
                .with_angle(-90.0)
                .with_cone(130.0)
                .with_speed(0.4, 1.2)
                .with_acceleration([0.0, 0.09])
                .with_width(0.5)
                .with_trail(3.0)
                .with_color(Color::hex(0xb8dcff))
                .with_intensity(1.6),
            Burst::new(1)
                .with_life(16.0, 16.0)
                .with_speed(0.0, 0.0)
                .with_style(Style::Dot)
                .with_size(1.0, 1.0)
                .with_color(Color::hex(0xb8dcff))
                .with_intensity(1.5),
        ]
    },
);

/// Flakes from a line 440 units wide, which fall about 180. Emit it every other tick.
pub const SNOW: Effect = Effect::preset(
    const {
        &[
            // Far.
            Burst::new(3)
                .with_life(380.0, 460.0)
                .with_area(Area::Line(440.0))
                .with_angle(80.0)
                .with_cone(30.0)
                .with_speed(0.3, 0.5)
                .with_drag(0.97)
                .with_acceleration([0.002, 0.013])
                .with_style(Style::Dot)
                .with_size(0.5, 0.7)
                .with_shrink(false)
                .with_color(Color::hex(0xa8c4ff))
                .with_intensity(0.7)
                .with_gain(Curve::FADE.with_easing(Easing::QuartIn))
                .with_twinkle(0.3),
            // Near.
            Burst::new(1)
                .with_life(240.0, 300.0)
                .with_area(Area::Line(440.0))
                .with_angle(80.0)
                .with_cone(30.0)
                .with_speed(0.6, 0.9)
                .with_drag(0.97)
                .with_acceleration([0.004, 0.022])
                .with_style(Style::Dot)
                .with_size(0.7, 1.4)
                .with_shrink(false)
                .with_color(Color::hex(0xe8f0ff))
                .with_intensity(1.2)
                .with_gain(Curve::FADE.with_easing(Easing::QuartIn)),
        ]
    },
);

/// Slow lights that wax and wane in a box of 320×180. Emit it 0.4 times a tick.
pub const FIREFLIES: Effect = Effect::preset(
    const {
        &[Burst::new(1)
            .with_life(120.0, 260.0)
            .with_area(Area::Box(320.0, 180.0))
            .with_speed(0.05, 0.3)
            .with_drag(0.985)
            .with_style(Style::Dot)
            .with_size(0.6, 1.5)
            .with_shrink(false)
            .with_shades(colors([0xa0ff50, 0xf0ff70, 0xffc848]))
            .with_intensity(9.0)
            .with_fade_in(0.45)
            .with_gain(Curve::FADE.with_easing(Easing::SineInOut))
            .with_twinkle(0.25)]
    },
);
