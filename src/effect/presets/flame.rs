//! Things that burn.

use super::colors;
use crate::color::Color;
use crate::easing::Easing;
use crate::effect::{Area, Burst, Curve, Effect, Heading, Style};

/// A large explosion of about 550 particles: a flash, a ring, a fireball, sparks, debris and embers.
pub const BLAST: Effect = Effect::preset(
    const {
        &[
            // The flash.
            Burst::new(8)
                .with_life(6.0, 16.0)
                .with_speed(0.0, 0.0)
                .with_style(Style::Dot)
                .with_size(3.0, 16.0)
                .with_color(Color::hex(0xfff0d0))
                .with_intensity(3.0)
                .with_gain(Curve::FADE.with_easing(Easing::EaseOut)),
            // The ring.
            Burst::new(1)
                .with_life(18.0, 18.0)
                .with_speed(0.0, 0.0)
                .with_style(Style::Ring)
                .with_size(82.0, 82.0)
                .with_width(0.8)
                .with_growth(Curve::new(0.05, 1.0).with_easing(Easing::EaseOut))
                .with_gradient(colors([0xfff0d8, 0xff9038, 0xff3808]))
                .with_intensity(3.0)
                .with_gain(Curve::FADE.with_easing(Easing::EaseOut)),
            // The fireball: many faint discs, which sum to a soft one.
            Burst::new(320)
                .with_life(20.0, 56.0)
                .with_area(Area::Disc(5.0))
                .with_heading(Heading::Outward)
                .with_speed(0.2, 4.0)
                .with_drag(0.9)
                .with_acceleration([0.0, -0.014])
                .with_style(Style::Dot)
                .with_size(2.0, 7.0)
                .with_shrink(false)
                .with_growth(Curve::new(0.5, 1.5).with_easing(Easing::EaseOut))
                .with_gradient(colors([0xffe0a0, 0xff8828, 0xe03810, 0x801808]))
                .with_intensity(0.22)
                .with_gain(Curve::FADE.with_easing(Easing::EaseOut)),
            // Sparks.
            Burst::new(120)
                .with_life(18.0, 48.0)
                .with_speed(1.5, 9.0)
                .with_drag(0.92)
                .with_acceleration([0.0, 0.03])
                .with_width(0.45)
                .with_trail(6.0)
                .with_gradient(colors([0xfff8e0, 0xffb848, 0xff5018]))
                .with_intensity(3.0),
            // Debris.
            Burst::new(12)
                .with_life(50.0, 80.0)
                .with_speed(2.0, 5.5)
                .with_spray([0.0, -1.0], [0.0, -1.0])
                .with_drag(0.965)
                .with_acceleration([0.0, 0.06])
                .with_width(0.8)
                .with_trail(14.0)
                .with_gradient(colors([0xffe0a0, 0xff8828, 0xe03008]))
                .with_intensity(4.0),
            // Embers.
            Burst::new(90)
                .with_life(60.0, 120.0)
                .with_speed(0.5, 5.0)
                .with_drag(0.93)
                .with_acceleration([0.0, 0.008])
                .with_style(Style::Dot)
                .with_size(0.5, 0.8)
                .with_gradient(colors([0xffc060, 0xff6020, 0xc02008]))
                .with_intensity(3.0)
                .with_fade_in(0.15)
                .with_twinkle(0.9),
        ]
    },
);

/// A rocket that climbs about 100 units and bursts into stars of its own colour, which crackle as they die.
pub const FIREWORKS: Effect = Effect::preset(
    const {
        &[Burst::new(1)
            .with_life(46.0, 58.0)
            .with_angle(-90.0)
            .with_cone(24.0)
            .with_speed(3.1, 3.8)
            .with_drag(0.99)
            .with_acceleration([0.0, 0.03])
            .with_width(0.6)
            .with_trail(14.0)
            .with_shades(colors([0x60e0ff, 0x7090ff, 0xe070ff, 0xff5868, 0xffa040, 0xffd870]))
            .with_intensity(3.0)
            .with_gain(Curve::new(1.0, 0.4))
            .with_twinkle(0.4)
            .then(SHELL)]
    },
);

const SHELL: Effect = Effect::preset(
    const {
        &[
            // The flash.
            Burst::new(3)
                .with_life(6.0, 12.0)
                .with_speed(0.0, 0.0)
                .with_style(Style::Dot)
                .with_size(2.0, 6.0)
                .with_intensity(4.0),
            // The outer stars.
            Burst::new(70)
                .with_life(56.0, 76.0)
                .with_speed(1.7, 2.5)
                .with_drag(0.96)
                .with_acceleration([0.0, 0.016])
                .with_width(0.45)
                .with_trail(32.0)
                .with_intensity(3.0)
                .with_gain(Curve::FADE.with_easing(Easing::EaseIn))
                .then(CRACKLE),
            // The heart.
            Burst::new(50)
                .with_life(50.0, 70.0)
                .with_speed(0.5, 1.5)
                .with_drag(0.96)
                .with_acceleration([0.0, 0.014])
                .with_width(0.45)
                .with_trail(24.0)
                .with_color(Color::hex(0xffe0c0))
                .with_intensity(2.5),
            // Glitter.
            Burst::new(70)
                .with_life(50.0, 90.0)
                .with_speed(0.3, 2.4)
                .with_drag(0.96)
                .with_acceleration([0.0, 0.012])
                .with_style(Style::Dot)
                .with_size(0.5, 0.5)
                .with_intensity(5.0)
                .with_fade_in(0.3)
                .with_twinkle(0.9),
        ]
    },
);

const CRACKLE: Effect = Effect::preset(
    const {
        &[Burst::new(3)
            .with_life(14.0, 34.0)
            .with_speed(0.1, 0.5)
            .with_drag(0.92)
            .with_acceleration([0.0, 0.012])
            .with_style(Style::Dot)
            .with_size(0.5, 0.5)
            .with_intensity(6.0)
            .with_twinkle(1.0)]
    },
);

/// Flames and embers. Emit it once a tick; a little [`Turbulence`](crate::Turbulence) makes it lick.
pub const FIRE: Effect = Effect::preset(
    const {
        &[
            // The body.
            Burst::new(13)
                .with_life(26.0, 58.0)
                .with_area(Area::Disc(10.0))
                .with_angle(-90.0)
                .with_cone(40.0)
                .with_speed(0.3, 0.8)
                .with_drag(0.96)
                .with_acceleration([0.0, -0.07])
                .with_style(Style::Dot)
                .with_size(3.0, 7.0)
                .with_gradient(colors([0xff9838, 0xff8820, 0xf04810, 0xa01808]))
                .with_intensity(0.14)
                .with_fade_in(0.2),
            // Tongues.
            Burst::new(9)
                .with_life(22.0, 54.0)
                .with_area(Area::Disc(9.0))
                .with_angle(-90.0)
                .with_cone(20.0)
                .with_speed(0.4, 1.0)
                .with_drag(0.96)
                .with_acceleration([0.0, -0.07])
                .with_width(2.4)
                .with_trail(10.0)
                .with_growth(Curve::new(1.0, 0.2))
                .with_gradient(colors([0xffe0a0, 0xff9828, 0xf04010]))
                .with_intensity(0.2)
                .with_fade_in(0.2),
            // Embers.
            Burst::new(1)
                .with_life(20.0, 100.0)
                .with_area(Area::Disc(10.0))
                .with_angle(-90.0)
                .with_cone(80.0)
                .with_speed(0.4, 1.6)
                .with_drag(0.97)
                .with_acceleration([0.0, -0.035])
                .with_width(0.5)
                .with_trail(2.0)
                .with_gradient(colors([0xffe0a0, 0xff8020, 0xe03008]))
                .with_intensity(4.0)
                .with_fade_in(0.2)
                .with_twinkle(0.8),
        ]
    },
);

/// A welder's shower, which splinters as it cools. Emit it once a tick, over a floor to bounce on.
pub const SPARKS: Effect = Effect::preset(
    const {
        &[
            Burst::new(6)
                .with_life(24.0, 80.0)
                .with_angle(-90.0)
                .with_cone(100.0)
                .with_speed(1.0, 5.2)
                .with_drag(0.985)
                .with_acceleration([0.0, 0.09])
                .with_width(0.45)
                .with_trail(7.0)
                .with_gradient(colors([0xfff0d0, 0xffc860, 0xff8020, 0xd02808]))
                .with_intensity(3.0)
                .then(SPLINTERS),
            // The arc.
            Burst::new(1)
                .with_life(2.0, 5.0)
                .with_speed(0.0, 0.0)
                .with_style(Style::Dot)
                .with_size(1.0, 3.5)
                .with_color(Color::hex(0xd0e4ff))
                .with_intensity(10.0),
        ]
    },
);

const SPLINTERS: Effect = Effect::preset(
    const {
        &[Burst::new(2)
            .with_life(4.0, 9.0)
            .with_speed(0.4, 1.4)
            .with_inherit(0.4)
            .with_drag(0.9)
            .with_width(0.4)
            .with_trail(3.0)
            .with_color(Color::hex(0xffa848))
            .with_intensity(1.5)]
    },
);
