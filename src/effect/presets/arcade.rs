//! Small, plain effects for a game with many at once.

use super::colors;
use crate::color::Color;
use crate::easing::Easing;
use crate::effect::{Area, Burst, Curve, Effect, Heading, Style};

/// Hot streaks, and slower chunks that outlast them.
pub const EXPLOSION: Effect = Effect::preset(
    const {
        &[
            Burst::new(14)
                .with_color(Color::hex(0xffc860))
                .with_speed(2.0, 6.0)
                .with_life(18.0, 34.0)
                .with_drag(0.9),
            Burst::new(6)
                .with_style(Style::Dot)
                .with_size(1.6, 1.6)
                .with_color(Color::hex(0xff9040))
                .with_speed(1.0, 3.5)
                .with_life(26.0, 46.0)
                .with_drag(0.93),
        ]
    },
);

/// Exhaust behind a ship that faces the play's angle. Emit it once a tick.
pub const THRUSTER: Effect = Effect::preset(
    const {
        &[Burst::new(3)
            .with_color(Color::hex(0x90e0ff))
            .with_angle(180.0)
            .with_cone(0.0)
            .with_speed(2.4, 4.6)
            .with_sideways(0.22)
            .with_life(10.0, 20.0)
            .with_drag(0.9)]
    },
);

/// Whole pixels from orange to yellow, thrown up to fall again. Play it once, or every ten ticks.
pub const FOUNTAIN: Effect = Effect::preset(
    const {
        &[Burst::new(32)
            .with_life(90.0, 90.0)
            .with_area(Area::Line(8.0))
            .with_speed(0.0, 0.0)
            .with_spray([-1.2, -3.0], [1.2, -1.2])
            .with_acceleration([0.0, 0.06])
            .with_style(Style::Hard)
            .with_size(2.0, 2.0)
            .with_shades(colors([0xff7733, 0xffff33]))
            .with_gain(Curve::FADE.with_easing(Easing::EaseIn))]
    },
);

/// A small, green puff.
pub const PICKUP: Effect = Effect::preset(
    const {
        &[Burst::new(12)
            .with_life(16.0, 28.0)
            .with_speed(1.5, 4.0)
            .with_drag(0.9)
            .with_style(Style::Dot)
            .with_size(1.3, 1.3)
            .with_color(Color::hex(0x80ffb0))]
    },
);

/// A shot's spark on a wall.
pub const WALL_HIT: Effect = Effect::preset(
    const {
        &[Burst::new(5)
            .with_life(8.0, 16.0)
            .with_speed(1.5, 4.0)
            .with_drag(0.82)
            .with_color(Color::hex(0xc0ffff))]
    },
);

/// Streaks that converge from far away, and arrive as they die.
pub const MATERIALISE: Effect = Effect::preset(
    const {
        &[Burst::new(52)
            .with_life(30.0, 30.0)
            .with_area(Area::Ring(208.0, 312.0))
            .with_heading(Heading::Inward)
            .with_color(Color::hex(0x90e0ff))]
    },
);
