//! Lightning, heat and ice.

use super::{colors, still};
use crate::color::Color;
use crate::easing::Easing;
use crate::effect::{Align, Area, Blend, Burst, Curve, Effect, Heading, Style};

/// A bolt that strikes 140 units down, or wherever [`Play::with_to`](crate::Play::with_to) aims it.
pub const LIGHTNING: Effect = Effect::preset(
    const {
        &[
            // The bolt, which strikes three times.
            still(1)
                .with_life(28.0, 28.0)
                .with_style(Style::Bolt)
                .with_to([0.0, 140.0])
                .with_width(1.5)
                .with_taper(Curve::new(1.0, 0.7))
                .with_reveal(Curve::from_keys(&[(0.0, 0.0), (0.1, 1.0)]))
                .with_jitter(20.0)
                .with_branches(6)
                .with_every(10.0)
                .with_gradient(colors([0xd0dcff, 0x98a8ff, 0x9060ff]))
                .with_intensity(7.0)
                .with_gain(Curve::from_keys(&[
                    (0.0, 1.0),
                    (0.2, 1.0),
                    (0.35, 0.2),
                    (0.37, 1.0),
                    (0.7, 0.1),
                    (0.73, 0.6),
                    (1.0, 0.0),
                ])),
            // Threads that flicker beside it.
            still(2)
                .with_delay(2.0)
                .with_life(12.0, 22.0)
                .with_style(Style::Bolt)
                .with_to([0.0, 140.0])
                .with_width(0.4)
                .with_jitter(26.0)
                .with_branches(3)
                .with_every(3.0)
                .with_color(Color::hex(0x8090ff))
                .with_intensity(1.6),
            // The flash where it hits.
            still(1)
                .with_delay(3.0)
                .with_life(24.0, 24.0)
                .with_along(1.0)
                .with_to([0.0, 140.0])
                .with_style(Style::Glow)
                .with_size(30.0, 30.0)
                .with_stretch([1.0, 0.5])
                .with_color(Color::hex(0x8898ff))
                .with_intensity(1.6)
                .with_gain(Curve::FADE.with_easing(Easing::EaseOut)),
            // Sparks.
            Burst::new(46)
                .with_delay_range(2.0, 5.0)
                .with_life(14.0, 40.0)
                .with_along(1.0)
                .with_to([0.0, 140.0])
                .with_angle(-90.0)
                .with_cone(170.0)
                .with_speed(1.5, 6.0)
                .with_drag(0.93)
                .with_acceleration([0.0, 0.07])
                .with_width(0.5)
                .with_trail(4.0)
                .with_gradient(colors([0xffffff, 0x90b0ff, 0x8050ff]))
                .with_intensity(3.0),
            // The light, and the thunder.
            still(1)
                .with_delay(2.0)
                .with_life(28.0, 28.0)
                .with_along(0.8)
                .with_to([0.0, 140.0])
                .with_style(Style::Lamp)
                .with_size(200.0, 200.0)
                .with_color(Color::hex(0xa0b0ff))
                .with_intensity(0.9)
                .with_gain(Curve::even(&[1.0, 0.3, 0.7, 0.1, 0.3, 0.0]))
                .with_shake(2.0),
        ]
    },
);

/// Hot air that rises from a line 40 units long, until the pool is cleared. It shows only by what it bends.
pub const HEAT_HAZE: Effect = Effect::preset(
    const {
        &[Burst::new(1)
            .with_rate(0.25)
            .with_life(50.0, 80.0)
            .with_area(Area::Line(40.0))
            .with_angle(-90.0)
            .with_cone(14.0)
            .with_speed(0.5, 0.9)
            .with_style(Style::Puff)
            .with_size(14.0, 20.0)
            .with_growth(Curve::new(0.8, 1.3))
            .with_stretch([1.2, 0.5])
            .with_intensity(1.0)
            .with_gain(Curve::even(&[0.0, 1.0, 0.8, 0.0]))
            .with_blend(Blend::Distort)]
    },
);

/// Glass or ice, about 24 units in radius, that cracks and bursts.
pub const SHATTER: Effect = Effect::preset(
    const {
        &[
            // Cracks.
            Burst::new(9)
                .with_life(11.0, 11.0)
                .with_even(true)
                .with_speed(0.01, 0.01)
                .with_align(Align::Velocity)
                .with_style(Style::Bolt)
                .with_to([28.0, 0.0])
                .with_width(1.1)
                .with_taper(Curve::new(1.0, 0.1))
                .with_reveal(Curve::from_keys(&[(0.0, 0.2), (0.5, 1.0)]))
                .with_jitter(2.5)
                .with_branches(1)
                .with_every(f32::INFINITY)
                .with_color(Color::hex(0xd0f0ff))
                .with_gain(Curve::even(&[1.0, 1.0, 1.0, 0.0]))
                .with_blend(Blend::Alpha)
                .with_glow(Curve::new(3.0, 3.0)),
            // Shards.
            Burst::new(38)
                .with_delay(7.0)
                .with_life(44.0, 72.0)
                .with_area(Area::Disc(22.0))
                .with_heading(Heading::Outward)
                .with_speed(0.6, 3.2)
                .with_spray([0.0, -1.0], [0.0, -0.6])
                .with_drag(0.97)
                .with_acceleration([0.0, 0.1])
                .with_style(Style::Polygon)
                .with_size(2.0, 7.0)
                .with_sides(3)
                .with_irregularity(0.5)
                .with_stretch([1.2, 0.7])
                .with_rotation(0.0, 360.0)
                .with_spin(-12.0, 12.0)
                .with_shades(colors([0x2870d8, 0x78c8ff, 0xf0fcff]))
                .with_gain(Curve::even(&[0.9, 0.9, 0.9, 0.0]))
                .with_blend(Blend::Alpha)
                .with_glow(Curve::from_keys(&[(0.0, 2.0), (0.2, 0.7), (1.0, 0.4)])),
            // The flash.
            still(1)
                .with_delay(6.0)
                .with_life(12.0, 12.0)
                .with_style(Style::Glow)
                .with_size(36.0, 36.0)
                .with_color(Color::hex(0xa0d8ff))
                .with_intensity(2.5)
                .with_gain(Curve::FADE.with_easing(Easing::EaseOut))
                .with_shake(2.0),
            // Glints.
            Burst::new(24)
                .with_delay_range(7.0, 30.0)
                .with_life(8.0, 18.0)
                .with_area(Area::Disc(44.0))
                .with_heading(Heading::Outward)
                .with_speed(0.0, 0.8)
                .with_acceleration([0.0, 0.04])
                .with_style(Style::Star)
                .with_size(2.0, 4.5)
                .with_growth(Curve::even(&[0.0, 1.0, 0.0]))
                .with_sides(4)
                .with_notch(0.85)
                .with_color(Color::hex(0xe0f6ff))
                .with_intensity(3.0)
                .with_gain(Curve::STEADY),
            // Splinters.
            Burst::new(50)
                .with_delay(7.0)
                .with_life(14.0, 40.0)
                .with_area(Area::Disc(12.0))
                .with_heading(Heading::Outward)
                .with_speed(1.5, 6.0)
                .with_drag(0.92)
                .with_acceleration([0.0, 0.06])
                .with_width(0.4)
                .with_trail(2.0)
                .with_color(Color::hex(0xb0e4ff))
                .with_intensity(2.0),
            // The shock wave.
            still(1)
                .with_delay(7.0)
                .with_life(18.0, 18.0)
                .with_style(Style::Ring)
                .with_size(70.0, 70.0)
                .with_width(14.0)
                .with_growth(Curve::new(0.2, 1.0).with_easing(Easing::EaseOut))
                .with_intensity(4.0)
                .with_blend(Blend::Distort),
        ]
    },
);
