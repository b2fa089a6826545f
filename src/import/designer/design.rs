//! An effect as Particle Designer has it: in seconds, pixels and degrees, each value with a variance.

use glam::{DVec2, DVec4};

use super::blending::usual_factors;
use super::fields::Fields;
use crate::effect::pool::MAX_CAPACITY;
use crate::error::{Error, Result, within};
use crate::import::numbers::Span;
use crate::import::particle_image::Art;

/// Starling's indices have 16 bits.
const STARLING_CAPACITY: f64 = 16_383.0;
/// To Cocos, an end size or an end radius of this is that of the start.
const AS_AT_THE_START: f64 = -1.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Player {
    Cocos,
    Starling,
}

/// Its y points down and its angles run clockwise, whichever way its player has them.
#[derive(Debug)]
pub(in crate::import) struct Design {
    pub(super) player: Player,
    pub capacity: usize,
    pub art: Art,
    pub(super) duration: f64,
    /// `emissionRate`, or 0.
    pub(super) stated_rate: f64,
    pub(super) life: Span,
    pub(super) angle: Span,
    pub(super) motion: Motion,
    /// Whether `yCoordFlipped` is -1.
    pub(super) is_flipped: bool,
    /// A particle's width. Without an end, it keeps it.
    pub(super) size: Span,
    pub(super) end_size: Option<Span>,
    /// These three are for the start, and then for the end.
    pub(super) rotation: [Span; 2],
    pub(super) color: [DVec4; 2],
    pub(super) color_variance: [DVec4; 2],
    /// OpenGL's factors for the source and the destination.
    pub(super) blend: [u32; 2],
}

#[derive(Debug)]
pub(super) enum Motion {
    Gravity(Gravity),
    Radius(Radius),
}

#[derive(Debug)]
pub(super) struct Gravity {
    /// The sides of the box that particles start in.
    pub area: DVec2,
    pub speed: Span,
    pub gravity: DVec2,
    pub radial: Span,
    pub tangential: Span,
    pub faces_heading: bool,
}

#[derive(Debug)]
pub(super) struct Radius {
    pub start: Span,
    /// Without it, a particle keeps its distance.
    pub end: Option<Span>,
    pub turning: Span,
}

impl Design {
    pub(super) fn read(fields: &Fields, player: Player) -> Result<Self> {
        if let Some(key) = ["maxParticles", "particleLifespan"].iter().find(|key| fields.text(key).is_none())
        {
            return Err(Error::Malformed(format!("it is not a particle effect: it has no `{key}`")));
        }
        let is_cocos = player == Player::Cocos;
        let down = if is_cocos { -1.0 } else { 1.0 };
        let varied = |key: &str, variance: &str| {
            Ok::<_, Error>(Span::around(fields.number(key)?, fields.number(variance)?))
        };
        let span = |key: &str| varied(key, &format!("{key}Variance"));
        let end = |key: &str| {
            let is_unchanged = is_cocos && fields.number(key)? == AS_AT_THE_START;
            span(key).map(|span| (!is_unchanged).then_some(span))
        };
        let point = |key: &str| {
            Ok::<_, Error>(DVec2::new(
                fields.number(&format!("{key}x"))?,
                down * fields.number(&format!("{key}y"))?,
            ))
        };
        let color = |key: &str| {
            let [r, g, b, a] =
                ["Red", "Green", "Blue", "Alpha"].map(|part| fields.number(&format!("{key}{part}")));
            Ok::<_, Error>(DVec4::new(r?, g?, b?, a?))
        };
        // The earliest files have `particleType` and `blendAdditive`.
        let motion = match fields.number_or("emitterType", fields.number("particleType")?)? {
            0.0 => Motion::Gravity(Gravity {
                area: 2.0 * point("sourcePositionVariance")?.abs(),
                speed: span("speed")?,
                gravity: point("gravity")?,
                radial: varied("radialAcceleration", "radialAccelVariance")?,
                tangential: varied("tangentialAcceleration", "tangentialAccelVariance")?.times(down),
                faces_heading: is_cocos && fields.flag("rotationIsDir"),
            }),
            1.0 => Motion::Radius(Radius {
                start: span("maxRadius")?,
                end: end("minRadius")?,
                turning: span("rotatePerSecond")?.times(down),
            }),
            other => {
                return Err(Error::invalid(
                    "emitterType",
                    format!("must be 0 for gravity or 1 for radius, not {other}"),
                ));
            }
        };
        let capacity = fields.number("maxParticles")?.trunc();
        within("maxParticles", capacity, 1.0..=MAX_CAPACITY.into())?;
        let [source, destination] = usual_factors(fields.flag("blendAdditive"));
        let factor = |key, usual: u32| fields.number_or(key, usual.into()).map(|factor| factor as u32);
        Ok(Self {
            player,
            capacity: if is_cocos { capacity } else { capacity.min(STARLING_CAPACITY) } as usize,
            art: Art {
                embedded: fields.image("textureImageData"),
                names: Vec::from_iter(fields.text("textureFileName").map(String::from)),
                animation: None,
            },
            duration: fields.number_or("duration", -1.0)?,
            stated_rate: fields.number("emissionRate")?,
            life: span("particleLifespan")?,
            angle: span("angle")?.times(down),
            motion,
            is_flipped: is_cocos && fields.number("yCoordFlipped")? == -1.0,
            size: span("startParticleSize")?,
            end_size: end("finishParticleSize")?,
            rotation: [span("rotationStart")?, span("rotationEnd")?],
            color: [color("startColor")?, color("finishColor")?],
            color_variance: [color("startColorVariance")?.abs(), color("finishColorVariance")?.abs()],
            blend: [factor("blendFuncSource", source)?, factor("blendFuncDestination", destination)?],
        })
    }
}
