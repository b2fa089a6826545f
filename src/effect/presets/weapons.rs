//! Blades, guns and missiles.

use super::{colors, colors_at, still};
use crate::color::Color;
use crate::easing::Easing;
use crate::effect::SimulationSpace::Local;
use crate::effect::{Align, Area, Blend, Burst, Curve, Effect, Style, Turbulence};

/// The sweep of a blade 46 units long, toward the play's angle.
pub const SLASH: Effect = Effect::preset(
    const {
        &[
            // The wake.
            still(1)
                .with_life(22.0, 22.0)
                .with_style(Style::Arc)
                .with_size(36.0, 36.0)
                .with_width(17.0)
                .with_stretch([1.2, 0.75])
                .with_sweep([-135.0, 120.0])
                .with_taper(Curve::even(&[0.0, 0.25, 0.6, 0.9, 1.0, 0.75, 0.0]))
                .with_reveal(Curve::from_keys(&[(0.0, 0.0), (0.6, 1.0)]).with_easing(Easing::QuartOut))
                .with_retract(Curve::from_keys(&[(0.1, 0.0), (1.0, 0.6)]))
                .with_softness(0.5)
                .with_dissolve(Curve::from_keys(&[(0.25, 0.0), (1.0, 1.0)]))
                .with_gradient(colors([0x58c8ff, 0x2070f0, 0x5030d0]))
                .with_gain(Curve::even(&[0.85, 0.7, 0.0]))
                .with_blend(Blend::Alpha)
                .with_glow(Curve::new(1.2, 1.2)),
            // The edge.
            still(1)
                .with_life(18.0, 18.0)
                .with_style(Style::Arc)
                .with_size(42.0, 42.0)
                .with_width(6.0)
                .with_stretch([1.17, 0.78])
                .with_sweep([-135.0, 120.0])
                .with_taper(Curve::even(&[0.0, 0.15, 0.45, 0.85, 1.0, 0.7, 0.0]))
                .with_reveal(Curve::from_keys(&[(0.0, 0.0), (0.73, 1.0)]).with_easing(Easing::QuartOut))
                .with_retract(Curve::from_keys(&[(0.1, 0.0), (1.0, 1.0)]))
                .with_gradient(colors([0xffffff, 0xc0f0ff, 0x60b0ff]))
                .with_gain(Curve::STEADY)
                .with_blend(Blend::Alpha)
                .with_glow(Curve::new(2.5, 2.5)),
            // Lines of speed.
            still(4)
                .with_life(14.0, 20.0)
                .with_style(Style::Arc)
                .with_size(26.0, 50.0)
                .with_width_range(0.4, 1.0)
                .with_rotation(-4.0, 4.0)
                .with_stretch([1.17, 0.78])
                .with_sweep([-120.0, 130.0])
                .with_taper(Curve::even(&[0.0, 1.0, 0.0]))
                .with_reveal(Curve::new(0.0, 1.0).with_easing(Easing::QuartOut))
                .with_retract(Curve::new(0.0, 1.0).with_easing(Easing::EaseOut))
                .with_color(Color::hex(0xa0e0ff))
                .with_intensity(2.0),
            // Sparks off the tip.
            Burst::new(16)
                .with_delay_range(2.0, 6.0)
                .with_life(8.0, 20.0)
                .with_area(Area::Box(6.0, 30.0))
                .with_offset([46.0, 4.0])
                .with_angle(65.0)
                .with_cone(70.0)
                .with_speed(1.0, 4.0)
                .with_drag(0.88)
                .with_width(0.5)
                .with_trail(3.0)
                .with_gradient(colors([0xffffff, 0x60b0ff]))
                .with_intensity(3.0),
        ]
    },
);

/// A beam that fires for a second along the play's angle, 160 units far or as [`Play::with_to`](crate::Play::with_to) aims it.
pub const LASER: Effect = Effect::preset(
    const {
        &[
            // The sheath.
            still(1)
                .with_space(Local)
                .with_life(60.0, 60.0)
                .with_style(Style::Beam)
                .with_to([160.0, 0.0])
                .with_width(7.0)
                .with_taper(Curve::from_keys(&[(0.0, 0.3), (0.04, 1.0), (0.97, 0.85), (1.0, 0.4)]))
                .with_reveal(Curve::from_keys(&[(0.0, 0.0), (0.06, 1.0)]))
                .with_growth(Curve::from_keys(&[
                    (0.0, 0.4),
                    (0.08, 1.5),
                    (0.18, 1.0),
                    (0.8, 1.0),
                    (1.0, 0.0),
                ]))
                .with_softness(0.7)
                .with_color(Color::hex(0xff1840))
                .with_gain(Curve::STEADY)
                .with_twinkle(0.15)
                .with_blend(Blend::Alpha)
                .with_glow(Curve::new(2.0, 2.0)),
            // The core.
            still(1)
                .with_space(Local)
                .with_life(57.0, 57.0)
                .with_style(Style::Beam)
                .with_to([160.0, 0.0])
                .with_width(2.0)
                .with_reveal(Curve::from_keys(&[(0.0, 0.0), (0.063, 1.0)]))
                .with_growth(Curve::from_keys(&[
                    (0.0, 0.4),
                    (0.08, 1.6),
                    (0.18, 1.0),
                    (0.8, 1.0),
                    (1.0, 0.0),
                ]))
                .with_softness(0.4)
                .with_color(Color::hex(0xffd0c8))
                .with_intensity(2.5)
                .with_gain(Curve::STEADY),
            // Threads that crackle around it.
            still(2)
                .with_space(Local)
                .with_delay(4.0)
                .with_life(48.0, 48.0)
                .with_style(Style::Bolt)
                .with_to([160.0, 0.0])
                .with_width(0.45)
                .with_jitter(7.0)
                .with_branches(0)
                .with_every(2.0)
                .with_color(Color::hex(0xff6080))
                .with_intensity(1.5)
                .with_gain(Curve::even(&[1.0, 1.0, 1.0, 0.0])),
            // The muzzle.
            still(1)
                .with_space(Local)
                .with_life(60.0, 60.0)
                .with_style(Style::Glow)
                .with_size(15.0, 15.0)
                .with_color(Color::hex(0xff4858))
                .with_intensity(3.0)
                .with_gain(Curve::from_keys(&[(0.0, 2.0), (0.15, 1.0), (0.8, 1.0), (1.0, 0.0)]))
                .with_twinkle(0.3),
            // The spot that it burns.
            still(1)
                .with_space(Local)
                .with_delay(3.0)
                .with_rate(0.5)
                .with_duration(50.0)
                .with_life(7.0, 7.0)
                .with_along(1.0)
                .with_to([160.0, 0.0])
                .with_style(Style::Glow)
                .with_size(10.0, 18.0)
                .with_color(Color::hex(0xff6848))
                .with_intensity(1.2),
            // Sparks.
            Burst::new(3)
                .with_delay(3.0)
                .with_rate(1.0)
                .with_duration(50.0)
                .with_life(10.0, 30.0)
                .with_along(1.0)
                .with_to([160.0, 0.0])
                .with_speed(1.5, 5.0)
                .with_drag(0.93)
                .with_acceleration([0.0, 0.07])
                .with_width(0.5)
                .with_trail(3.0)
                .with_gradient(colors([0xfff0d0, 0xff9040, 0xff2030]))
                .with_intensity(3.0),
            // The light of that spot.
            still(1)
                .with_space(Local)
                .with_delay(3.0)
                .with_life(57.0, 57.0)
                .with_along(1.0)
                .with_to([160.0, 0.0])
                .with_style(Style::Lamp)
                .with_size(90.0, 90.0)
                .with_color(Color::hex(0xff6050))
                .with_intensity(0.7)
                .with_gain(Curve::even(&[1.0, 1.0, 1.0, 1.0, 0.0]))
                .with_twinkle(0.3),
        ]
    },
);

/// The exhaust of a missile that faces the play's angle. Emit it once a tick from something that moves.
pub const MISSILE: Effect = Effect::preset(
    const {
        &[
            // The trail.
            Burst::new(1)
                .with_life(70.0, 70.0)
                .with_angle(180.0)
                .with_cone(0.0)
                .with_speed(0.3, 0.3)
                .with_drag(0.96)
                .with_turbulence(Turbulence::new(0.016, 26.0))
                .with_style(Style::Ribbon)
                .with_width(3.0)
                .with_growth(Curve::new(0.7, 5.0).with_easing(Easing::EaseOut))
                .with_softness(0.8)
                .with_gradient(colors_at([(0.0, 0xffc070), (0.12, 0xf0e8e0), (1.0, 0xb8bcc8)]))
                .with_gain(Curve::even(&[0.9, 0.45, 0.15, 0.0]))
                .with_blend(Blend::Alpha)
                .with_glow(Curve::from_keys(&[(0.0, 1.5), (0.14, 0.0)])),
            // Billows along it.
            Burst::new(1)
                .with_life(40.0, 80.0)
                .with_speed(0.0, 0.25)
                .with_drag(0.96)
                .with_turbulence(Turbulence::new(0.016, 26.0))
                .with_style(Style::Puff)
                .with_size(4.0, 7.0)
                .with_growth(Curve::new(0.2, 1.6).with_easing(Easing::EaseOut))
                .with_rotation(0.0, 360.0)
                .with_softness(0.3)
                .with_color(Color::hex(0xe0dcdc))
                .with_gain(Curve::even(&[0.0, 0.55, 0.3, 0.0]))
                .with_blend(Blend::Alpha),
            // The flame.
            Burst::new(1)
                .with_life(8.0, 8.0)
                .with_angle(180.0)
                .with_cone(0.0)
                .with_speed(1.0, 1.0)
                .with_style(Style::Ribbon)
                .with_width(4.5)
                .with_taper(Curve::from_keys(&[(0.0, 0.5), (0.12, 1.0), (1.0, 0.0)]))
                .with_softness(0.4)
                .with_gradient(colors([0xfff8e0, 0xffc040, 0xff5010]))
                .with_gain(Curve::even(&[1.0, 1.0, 0.3]))
                .with_twinkle(0.2)
                .with_blend(Blend::Alpha)
                .with_glow(Curve::new(3.0, 3.0)),
            // The nozzle.
            still(1)
                .with_life(2.0, 2.0)
                .with_offset([-3.0, 0.0])
                .with_inherit(1.0)
                .with_style(Style::Glow)
                .with_size(6.0, 8.0)
                .with_stretch([1.6, 0.8])
                .with_color(Color::hex(0xffa050))
                .with_intensity(1.6),
            // Sparks.
            Burst::new(1)
                .with_life(8.0, 22.0)
                .with_angle(180.0)
                .with_cone(50.0)
                .with_speed(0.5, 2.0)
                .with_drag(0.94)
                .with_width(0.5)
                .with_trail(2.0)
                .with_gradient(colors([0xffe0a0, 0xff5010]))
                .with_intensity(3.0),
        ]
    },
);

/// One shot from a barrel that faces the play's angle.
pub const MUZZLE_FLASH: Effect = Effect::preset(
    const {
        &[
            // Smoke.
            Burst::new(5)
                .with_life(20.0, 40.0)
                .with_offset([6.0, 0.0])
                .with_cone(30.0)
                .with_speed(0.5, 3.0)
                .with_drag(0.87)
                .with_acceleration([0.0, -0.015])
                .with_style(Style::Puff)
                .with_size(5.0, 8.0)
                .with_growth(Curve::new(0.4, 1.3).with_easing(Easing::EaseOut))
                .with_rotation(0.0, 360.0)
                .with_softness(0.4)
                .with_color(Color::hex(0xb8b4b0))
                .with_gain(Curve::even(&[0.0, 0.3, 0.15, 0.0]))
                .with_blend(Blend::Alpha),
            // Burning gas.
            Burst::new(9)
                .with_life(4.0, 7.0)
                .with_area(Area::Box(20.0, 2.0))
                .with_offset([15.0, 0.0])
                .with_cone(24.0)
                .with_speed(1.0, 4.0)
                .with_drag(0.7)
                .with_style(Style::Puff)
                .with_size(3.5, 6.5)
                .with_growth(Curve::new(0.9, 1.3))
                .with_rotation(-20.0, 20.0)
                .with_stretch([1.6, 0.85])
                .with_softness(0.3)
                .with_dissolve(Curve::new(0.1, 0.8))
                .with_gradient(colors([0xffa830, 0xf04810]))
                .with_gain(Curve::even(&[0.9, 0.7, 0.0]))
                .with_blend(Blend::Alpha)
                .with_glow(Curve::new(2.0, 2.0)),
            // Spikes to the sides.
            Burst::new(6)
                .with_life(4.0, 4.0)
                .with_even(true)
                .with_cone(190.0)
                .with_speed(0.01, 0.01)
                .with_align(Align::Velocity)
                .with_rotation(-10.0, 10.0)
                .with_style(Style::Beam)
                .with_to([13.0, 0.0])
                .with_width_range(1.2, 3.0)
                .with_taper(Curve::even(&[0.4, 1.0, 0.4, 0.0]))
                .with_reveal(Curve::new(0.8, 1.0))
                .with_retract(Curve::even(&[0.0, 0.1, 0.8]))
                .with_softness(0.6)
                .with_gradient(colors([0xffc860, 0xff6818]))
                .with_intensity(2.2),
            // Tongues.
            still(4)
                .with_life(3.0, 5.0)
                .with_rotation(-11.0, 11.0)
                .with_style(Style::Beam)
                .with_to([44.0, 0.0])
                .with_width_range(2.0, 5.0)
                .with_taper(Curve::even(&[0.4, 1.0, 0.6, 0.25, 0.0]))
                .with_reveal(Curve::new(0.8, 1.0))
                .with_retract(Curve::even(&[0.0, 0.1, 0.6]))
                .with_softness(0.7)
                .with_gradient(colors([0xffd880, 0xff7820]))
                .with_intensity(1.3),
            // The core.
            still(1)
                .with_life(4.0, 4.0)
                .with_offset([6.0, 0.0])
                .with_style(Style::Glow)
                .with_size(7.0, 7.0)
                .with_stretch([1.7, 0.8])
                .with_color(Color::hex(0xfff0c8))
                .with_intensity(4.0),
            // Sparks.
            Burst::new(1)
                .with_count_range(5, 9)
                .with_life(5.0, 13.0)
                .with_cone(36.0)
                .with_speed(4.0, 10.0)
                .with_drag(0.85)
                .with_width(0.35)
                .with_trail(1.5)
                .with_gradient(colors([0xfff0c0, 0xff7020]))
                .with_intensity(3.0),
            // The case.
            Burst::new(1)
                .with_life(36.0, 36.0)
                .with_offset([-10.0, 0.0])
                .with_angle(-115.0)
                .with_cone(20.0)
                .with_speed(1.6, 2.2)
                .with_acceleration([0.0, 0.13])
                .with_style(Style::Hard)
                .with_size(1.0, 1.0)
                .with_stretch([2.6, 1.2])
                .with_spin(14.0, 26.0)
                .with_color(Color::hex(0xe8b850))
                .with_gain(Curve::even(&[1.0, 1.0, 1.0, 0.0]))
                .with_blend(Blend::Alpha)
                .with_glow(Curve::new(0.3, 0.3)),
            // The light, and the kick.
            still(1)
                .with_life(6.0, 6.0)
                .with_offset([12.0, 0.0])
                .with_style(Style::Lamp)
                .with_size(80.0, 80.0)
                .with_color(Color::hex(0xff9848))
                .with_intensity(0.5)
                .with_shake(1.0),
        ]
    },
);
