//! An explosion of light alone. An effect is data: bursts that are played together.

use emberlight::{Area, Burst, Color, Curve, Easing, Gradient, Style};

/// That of the pool which they are played in.
pub const GRAVITY: f32 = 0.03;

const FIRE: Gradient = Gradient::new(&[
    (0.0, Color::hex(0xffd080)),
    (0.2, Color::hex(0xffa038)),
    (0.55, Color::hex(0xff6018)),
    (1.0, Color::hex(0xd02810)),
]);
const SUDDEN: Curve = Curve::FADE.with_easing(Easing::CubicOut);

const FLASH: Burst = Burst::new(1)
    .with_style(Style::Dot)
    .with_size(11.0, 11.0)
    .with_speed(0.0, 0.0)
    .with_life(18.0, 18.0)
    .with_gradient(FIRE)
    .with_intensity(14.0);

const SHOCK: Burst = Burst::new(1)
    .with_style(Style::Ring)
    .with_size(110.0, 110.0)
    .with_growth(Curve::new(0.05, 1.0).with_easing(Easing::CubicOut))
    .with_width(1.0)
    .with_speed(0.0, 0.0)
    .with_life(26.0, 26.0)
    .with_color(Color::hex(0xffb070))
    .with_gain(SUDDEN)
    .with_intensity(1.2);

/// Many faint discs, which add up to a ball of flame.
const FIREBALL: Burst = Burst::new(320)
    .with_style(Style::Dot)
    .with_size(2.0, 7.0)
    .with_shrink(false)
    .with_speed(0.0, 3.8)
    .with_drag(0.89)
    .with_acceleration([0.0, -0.06])
    .with_life(18.0, 56.0)
    .with_gradient(FIRE)
    .with_intensity(0.11);

const SPARKS: Burst = Burst::new(420)
    .with_speed(1.0, 7.0)
    .with_drag(0.945)
    .with_life(24.0, 72.0)
    .with_width(0.6)
    .with_trail(5.0)
    .with_gradient(FIRE)
    .with_intensity(1.5);

/// A few heavy pieces, whose long trails bend under gravity.
const DEBRIS: Burst = Burst::new(22)
    .with_speed(2.0, 5.0)
    .with_spray([0.0, -0.8], [0.0, -0.8])
    .with_drag(0.968)
    .with_acceleration([0.0, 0.02])
    .with_life(55.0, 105.0)
    .with_width(0.9)
    .with_trail(16.0)
    .with_gradient(FIRE)
    .with_intensity(3.0);

const EMBERS: Burst = Burst::new(200)
    .with_style(Style::Dot)
    .with_size(0.4, 0.9)
    .with_speed(0.3, 5.5)
    .with_drag(0.935)
    .with_life(60.0, 150.0)
    .with_gradient(FIRE)
    .with_twinkle(0.9)
    .with_intensity(3.5);

pub const BLAST: &[Burst] = &[FLASH, SHOCK, FIREBALL, SPARKS, DEBRIS, EMBERS];

/// A blast's reflection: short level streaks that glitter on the water.
pub const GLITTER: &[Burst] = &[glitter(110, 34.0, 0.9), glitter(80, 90.0, 0.3)];

const fn glitter(count: u32, width: f32, intensity: f32) -> Burst {
    Burst::new(count)
        .with_area(Area::Box(width, 34.0))
        .with_cone(0.0)
        .with_speed(-0.9, 0.9)
        .with_drag(0.96)
        .with_acceleration([0.0, -GRAVITY])
        .with_life(20.0, 80.0)
        .with_width(0.6)
        .with_trail(12.0)
        .with_gradient(FIRE)
        .with_twinkle(1.0)
        .with_intensity(intensity)
}
