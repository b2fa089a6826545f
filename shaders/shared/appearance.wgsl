// All that a style has to make a mark from.

#import generated/look
#import shared/particle

struct Appearance {
    particle: Particle,
    // The values of its burst, by name.
    look: Look,
    // Its place, in device pixels.
    center: vec2f,
    // Its own size in world units, with its growth and the scale of its play.
    size: f32,
    // The width of a stroke, in device pixels.
    width: f32,
    // The factor on its size at this age.
    growth: f32,
    // Which of its marks to make, counted from 0.
    piece: f32,
    light: vec3f,
}
