//! An explosion on the ground, made of matter and light.

use super::{cloud, colors, colors_at};
use crate::color::Color;
use crate::easing::Easing;
use crate::effect::{Area, Blend, Burst, Curve, Effect, Style, Turbulence};

/// A flash, a fireball that cools to soot, debris, sparks, and smoke that hangs over the embers. It is about 120 units
/// across, and stands on the place of its play. The debris bounces off the pool's bounds or walls.
pub const GRENADE: Effect = Effect::preset(
    const {
        &[
            // Smoke that hangs. It is born first, so that the fire covers it.
            cloud(22)
                .with_life(190.0, 330.0)
                .with_area(Area::Disc(8.0))
                .with_offset([0.0, -12.0])
                .with_angle(-90.0)
                .with_cone(110.0)
                .with_speed(0.3, 4.6)
                .with_drag(0.935)
                .with_acceleration([0.0, -0.01])
                .with_turbulence(Turbulence::new(0.008, 50.0))
                .with_size(15.0, 27.0)
                .with_growth(Curve::new(0.4, 1.5).with_easing(Easing::CubicOut))
                .with_spin(-0.3, 0.3)
                .with_softness(0.12)
                .with_dissolve(Curve::from_keys(&[(0.1, 0.0), (1.0, 0.75)]))
                .with_gradient(colors([0x585250, 0x8c8884]))
                .with_gain(Curve::from_keys(&[(0.04, 0.0), (0.2, 0.8), (0.55, 0.55), (1.0, 0.0)])),
            // Dust that races along the ground.
            cloud(34)
                .with_life(60.0, 140.0)
                .with_offset([0.0, -4.0])
                .with_cone(0.0)
                .with_speed(-6.5, 6.5)
                .with_spray([0.0, -0.3], [0.0, 0.0])
                .with_drag(0.93)
                .with_size(7.0, 13.0)
                .with_growth(Curve::new(0.3, 1.5).with_easing(Easing::CubicOut))
                .with_spin(-0.6, 0.6)
                .with_softness(0.25)
                .with_color(Color::hex(0xa89880))
                .with_gain(Curve::from_keys(&[(0.0, 0.0), (0.06, 0.55), (0.4, 0.28), (1.0, 0.0)])),
            // The fireball's skin, which cools first.
            cloud(52)
                .with_life(60.0, 120.0)
                .with_area(Area::Disc(5.0))
                .with_offset([0.0, -8.0])
                .with_angle(-90.0)
                .with_cone(160.0)
                .with_speed(2.2, 6.4)
                .with_drag(0.885)
                .with_acceleration([0.0, -0.03])
                .with_turbulence(Turbulence::new(0.02, 30.0))
                .with_size(6.0, 16.0)
                .with_growth(Curve::from_keys(&[(0.0, 0.4), (0.06, 0.85), (0.22, 1.15), (1.0, 1.6)]))
                .with_spin(-1.4, 1.4)
                .with_softness(0.05)
                .with_dissolve(Curve::from_keys(&[(0.4, 0.0), (1.0, 0.7)]))
                .with_gradient(colors_at([
                    (0.0, 0xfff0c0),
                    (0.06, 0xffc050),
                    (0.14, 0xf88428),
                    (0.22, 0xa8441c),
                    (0.3, 0x4c2c22),
                    (0.42, 0x383230),
                    (1.0, 0x686462),
                ]))
                .with_gain(Curve::from_keys(&[(0.4, 1.0), (1.0, 0.0)]))
                .with_glow(Curve::from_keys(&[(0.0, 1.5), (0.2, 1.0), (0.36, 0.0)])),
            // Its heart, which rolls up through the soot.
            cloud(26)
                .with_delay_range(1.0, 14.0)
                .with_life(70.0, 130.0)
                .with_area(Area::Disc(9.0))
                .with_offset([0.0, -12.0])
                .with_angle(-90.0)
                .with_cone(110.0)
                .with_speed(0.8, 3.6)
                .with_drag(0.91)
                .with_acceleration([0.0, -0.05])
                .with_turbulence(Turbulence::new(0.025, 26.0))
                .with_size(11.0, 19.0)
                .with_growth(Curve::from_keys(&[(0.0, 0.3), (0.08, 0.9), (0.3, 1.15), (1.0, 1.5)]))
                .with_spin(-1.8, 1.8)
                .with_softness(0.08)
                .with_dissolve(Curve::from_keys(&[(0.4, 0.0), (1.0, 0.7)]))
                .with_gradient(colors_at([
                    (0.0, 0xfff8e0),
                    (0.09, 0xffdc78),
                    (0.2, 0xffa838),
                    (0.31, 0xe0641e),
                    (0.41, 0x70321c),
                    (0.52, 0x3a302c),
                    (1.0, 0x5c5856),
                ]))
                .with_gain(Curve::from_keys(&[(0.0, 0.0), (0.04, 1.0), (0.5, 0.95), (1.0, 0.0)]))
                .with_glow(Curve::from_keys(&[(0.0, 2.0), (0.3, 1.2), (0.55, 0.0)])),
            // Debris.
            Burst::new(18)
                .with_count_range(18, 24)
                .with_life(150.0, 220.0)
                .with_offset([0.0, -3.0])
                .with_angle(-90.0)
                .with_cone(120.0)
                .with_speed(3.0, 8.0)
                .with_drag(0.972)
                .with_acceleration([0.0, 0.13])
                .with_style(Style::Polygon)
                .with_size(1.0, 2.8)
                .with_rotation(0.0, 360.0)
                .with_spin(-18.0, 18.0)
                .with_stretch([1.25, 0.8])
                .with_irregularity(0.5)
                .with_gradient(colors_at([(0.0, 0xffc060), (0.1, 0xe05818), (0.28, 0x403630)]))
                .with_gain(Curve::from_keys(&[(0.85, 1.0), (1.0, 0.0)]))
                .with_blend(Blend::Alpha)
                .with_glow(Curve::from_keys(&[(0.0, 4.0), (0.3, 0.0)])),
            // The flash.
            Burst::new(1)
                .with_life(8.0, 8.0)
                .with_offset([0.0, -10.0])
                .with_speed(0.0, 0.0)
                .with_style(Style::Glow)
                .with_size(64.0, 64.0)
                .with_growth(Curve::new(0.6, 1.0).with_easing(Easing::EaseOut))
                .with_gradient(colors([0xfff0d0, 0xff9030]))
                .with_intensity(2.5)
                .with_gain(Curve::FADE.with_easing(Easing::CubicOut)),
            // The shock wave, flat on the ground.
            Burst::new(1)
                .with_life(18.0, 18.0)
                .with_speed(0.0, 0.0)
                .with_style(Style::Ring)
                .with_size(110.0, 110.0)
                .with_width(4.0)
                .with_growth(Curve::new(0.1, 1.0).with_easing(Easing::CubicOut))
                .with_stretch([1.0, 0.16])
                .with_softness(1.0)
                .with_color(Color::hex(0xffc890))
                .with_intensity(0.8)
                .with_gain(Curve::FADE.with_easing(Easing::EaseOut)),
            // The smoke of the fire that is left.
            cloud(1)
                .with_delay(36.0)
                .with_rate(0.2)
                .with_duration(110.0)
                .with_life(90.0, 150.0)
                .with_area(Area::Line(22.0))
                .with_offset([0.0, -12.0])
                .with_angle(-90.0)
                .with_cone(24.0)
                .with_speed(0.4, 0.7)
                .with_turbulence(Turbulence::new(0.008, 50.0))
                .with_size(8.0, 13.0)
                .with_growth(Curve::new(0.6, 1.9))
                .with_spin(-0.6, 0.6)
                .with_softness(0.2)
                .with_dissolve(Curve::from_keys(&[(0.1, 0.0), (1.0, 0.7)]))
                .with_color(Color::hex(0x787470))
                .with_gain(Curve::from_keys(&[(0.0, 0.0), (0.2, 0.45), (1.0, 0.0)])),
            // That fire, which lights the smoke from below.
            Burst::new(1)
                .with_delay(20.0)
                .with_rate(1.1)
                .with_duration(130.0)
                .with_life(20.0, 40.0)
                .with_area(Area::Line(28.0))
                .with_offset([0.0, -2.0])
                .with_angle(-90.0)
                .with_cone(20.0)
                .with_speed(0.0, 0.2)
                .with_acceleration([0.0, -0.022])
                .with_turbulence(Turbulence::new(0.04, 14.0).with_speed(0.9))
                .with_style(Style::Puff)
                .with_size(2.5, 5.5)
                .with_growth(Curve::from_keys(&[(0.0, 0.5), (0.25, 1.0), (1.0, 0.25)]))
                .with_stretch([0.9, 1.8])
                .with_softness(0.3)
                .with_gradient(colors([0xffd870, 0xff9428, 0xd03808]))
                .with_gain(Curve::from_keys(&[(0.0, 0.0), (0.15, 0.85), (0.7, 0.75), (1.0, 0.0)]))
                .with_blend(Blend::Alpha)
                .with_glow(Curve::new(3.5, 3.5)),
            // Sparks.
            Burst::new(70)
                .with_life(16.0, 50.0)
                .with_offset([0.0, -4.0])
                .with_angle(-90.0)
                .with_cone(170.0)
                .with_speed(4.0, 13.0)
                .with_drag(0.93)
                .with_acceleration([0.0, 0.07])
                .with_width_range(0.3, 0.6)
                .with_trail(4.0)
                .with_gradient(colors([0xfff0c8, 0xffb040, 0xff5018]))
                .with_intensity(3.0),
            // Embers.
            Burst::new(60)
                .with_life(110.0, 280.0)
                .with_offset([0.0, -8.0])
                .with_angle(-90.0)
                .with_cone(160.0)
                .with_speed(1.0, 6.5)
                .with_drag(0.93)
                .with_acceleration([0.0, -0.002])
                .with_turbulence(Turbulence::new(0.025, 30.0))
                .with_style(Style::Dot)
                .with_size(0.4, 0.8)
                .with_gradient(colors([0xffb050, 0xff6820, 0xd02808]))
                .with_intensity(7.0)
                .with_fade_in(0.2)
                .with_twinkle(0.9),
        ]
    },
);
