//! Things that smoke, or raise dust.

use super::{cloud, colors, colors_at};
use crate::color::Color;
use crate::easing::Easing;
use crate::effect::{Area, Blend, Burst, Curve, Effect, Heading, Style, Turbulence};

/// Flames, coals, embers and smoke. One play burns until the pool is cleared.
pub const CAMPFIRE: Effect = Effect::preset(
    const {
        &[
            // Smoke.
            cloud(1)
                .with_rate(0.16)
                .with_life(150.0, 220.0)
                .with_area(Area::Line(10.0))
                .with_offset([0.0, -26.0])
                .with_angle(-90.0)
                .with_cone(20.0)
                .with_speed(0.45, 0.7)
                .with_drag(0.985)
                .with_acceleration([0.001, -0.008])
                .with_turbulence(Turbulence::new(0.012, 44.0))
                .with_size(9.0, 14.0)
                .with_growth(Curve::new(0.6, 2.3))
                .with_spin(-0.5, 0.5)
                .with_softness(0.25)
                .with_dissolve(Curve::from_keys(&[(0.3, 0.0), (1.0, 0.7)]))
                .with_gradient(colors([0x706a66, 0xa8a4a0]))
                .with_gain(Curve::from_keys(&[(0.0, 0.0), (0.18, 0.42), (0.5, 0.26), (1.0, 0.0)])),
            // Coals.
            Burst::new(1)
                .with_rate(0.45)
                .with_life(70.0, 110.0)
                .with_area(Area::Box(26.0, 3.0))
                .with_offset([0.0, 3.0])
                .with_speed(0.0, 0.0)
                .with_style(Style::Polygon)
                .with_size(1.8, 3.4)
                .with_rotation(0.0, 360.0)
                .with_irregularity(0.35)
                .with_sides(6)
                .with_gradient(colors([0x301810, 0xe85818, 0x902408, 0x241410]))
                .with_gain(Curve::from_keys(&[(0.0, 0.0), (0.15, 1.0), (0.85, 1.0), (1.0, 0.0)]))
                .with_blend(Blend::Alpha)
                .with_glow(Curve::even(&[0.3, 2.0, 1.0, 0.2])),
            // Flames are matter, so that they keep their colour by day.
            Burst::new(1)
                .with_rate(1.3)
                .with_life(24.0, 46.0)
                .with_area(Area::Line(18.0))
                .with_offset([0.0, -3.0])
                .with_heading(Heading::Inward)
                .with_acceleration([0.0, -0.045])
                .with_drag(0.97)
                .with_turbulence(Turbulence::new(0.06, 16.0).with_speed(0.9))
                .with_style(Style::Puff)
                .with_size(4.5, 7.5)
                .with_growth(Curve::from_keys(&[(0.0, 0.6), (0.2, 1.0), (0.6, 0.75), (1.0, 0.2)]))
                .with_rotation(-12.0, 12.0)
                .with_stretch([0.85, 1.6])
                .with_softness(0.1)
                .with_dissolve(Curve::from_keys(&[(0.35, 0.0), (1.0, 0.6)]))
                .with_gradient(colors_at([
                    (0.0, 0xfff0b0),
                    (0.22, 0xffc848),
                    (0.55, 0xff8420),
                    (1.0, 0xc83008),
                ]))
                .with_gain(Curve::from_keys(&[(0.0, 0.0), (0.12, 0.85), (0.7, 0.8), (1.0, 0.0)]))
                .with_blend(Blend::Alpha)
                .with_glow(Curve::new(2.2, 2.2)),
            // The heat in the middle.
            Burst::new(1)
                .with_rate(0.25)
                .with_life(16.0, 30.0)
                .with_area(Area::Line(8.0))
                .with_offset([0.0, -7.0])
                .with_angle(-90.0)
                .with_cone(20.0)
                .with_speed(0.1, 0.5)
                .with_style(Style::Glow)
                .with_size(9.0, 15.0)
                .with_stretch([1.0, 1.3])
                .with_gradient(colors([0xffc870, 0xff7020]))
                .with_intensity(0.45)
                .with_gain(Curve::even(&[0.0, 1.0, 0.0])),
            // Embers.
            Burst::new(0)
                .with_count_range(0, 2)
                .with_rate(0.16)
                .with_life(50.0, 130.0)
                .with_area(Area::Line(14.0))
                .with_offset([0.0, -8.0])
                .with_angle(-90.0)
                .with_cone(50.0)
                .with_speed(0.5, 1.4)
                .with_drag(0.97)
                .with_acceleration([0.0, -0.022])
                .with_turbulence(Turbulence::new(0.07, 22.0).with_speed(0.5))
                .with_width_range(0.4, 0.8)
                .with_trail(2.5)
                .with_gradient(colors([0xffd080, 0xff7020, 0xd02808]))
                .with_intensity(5.0)
                .with_twinkle(0.7),
        ]
    },
);

/// A column of smoke, about 130 units high. One play goes on until the pool is cleared.
pub const SMOKE: Effect = Effect::preset(
    const {
        &[cloud(1)
            .with_rate(0.28)
            .with_life(150.0, 230.0)
            .with_area(Area::Disc(3.0))
            .with_angle(-90.0)
            .with_cone(24.0)
            .with_speed(0.7, 1.1)
            .with_drag(0.98)
            .with_acceleration([0.001, -0.011])
            .with_turbulence(Turbulence::new(0.012, 48.0))
            .with_size(9.0, 14.0)
            .with_growth(Curve::from_keys(&[(0.0, 0.3), (0.2, 1.1), (1.0, 2.4)]))
            .with_spin(-0.6, 0.6)
            .with_softness(0.2)
            .with_dissolve(Curve::from_keys(&[(0.35, 0.0), (1.0, 0.65)]))
            .with_gradient(colors([0x58565a, 0xb0aeb2]))
            .with_gain(Curve::from_keys(&[(0.0, 0.0), (0.05, 0.85), (0.45, 0.5), (1.0, 0.0)]))]
    },
);

/// The dust and grit of a landing.
pub const DUST: Effect = Effect::preset(
    const {
        &[
            // Clouds that roll out to both sides.
            cloud(20)
                .with_life(34.0, 60.0)
                .with_area(Area::Line(8.0))
                .with_offset([0.0, -3.0])
                .with_cone(0.0)
                .with_speed(-2.6, 2.6)
                .with_spray([0.0, -0.4], [0.0, 0.0])
                .with_drag(0.91)
                .with_acceleration([0.0, -0.008])
                .with_size(5.0, 9.0)
                .with_growth(Curve::new(0.35, 1.3).with_easing(Easing::CubicOut))
                .with_spin(-2.0, 2.0)
                .with_softness(0.22)
                .with_dissolve(Curve::from_keys(&[(0.25, 0.0), (1.0, 0.6)]))
                .with_color(Color::hex(0xd0bc9c))
                .with_gain(Curve::from_keys(&[(0.0, 0.85), (0.4, 0.65), (1.0, 0.0)])),
            // Grit.
            Burst::new(6)
                .with_count_range(6, 10)
                .with_life(18.0, 30.0)
                .with_area(Area::Line(8.0))
                .with_offset([0.0, -1.0])
                .with_angle(-90.0)
                .with_cone(120.0)
                .with_speed(1.0, 2.2)
                .with_acceleration([0.0, 0.13])
                .with_style(Style::Polygon)
                .with_size(0.5, 1.1)
                .with_rotation(0.0, 360.0)
                .with_spin(-20.0, 20.0)
                .with_irregularity(0.5)
                .with_color(Color::hex(0x786650))
                .with_gain(Curve::from_keys(&[(0.7, 1.0), (1.0, 0.0)]))
                .with_blend(Blend::Alpha),
        ]
    },
);
