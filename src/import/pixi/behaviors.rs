//! The form of version 5, which has a list of behaviours.

use super::config::{Acceleration, Config, Scaled, Spawn};
use super::json::Json;
use super::track::{self, Track};
use crate::effect::Flipbook;
use crate::error::Result;
use crate::formats::warnings::Warnings;
use crate::import::numbers::{SECOND, round};
use crate::import::particle_image::{Animation, Art, MAX_FRAMES};
use crate::scene::quoted;

/// The most frames that an animation is filled up to, so that it seems to stop at its end.
const MAX_HELD_FRAMES: f64 = 64.0;

pub(super) fn read(behavior: &Json<'_>, config: &mut Config, warnings: &mut Warnings) -> Result<()> {
    let (name, json) = (behavior.get("type").text()?, behavior.get("config"));
    let scaled = |key| Scaled::new(Track::read(&json.get(key), track::number)?, &json.get("minMult"));
    match name.trim().to_lowercase().as_str() {
        "alpha" => config.alpha = Track::read(&json.get("alpha"), track::number)?,
        "alphastatic" => config.alpha = Track::steady(track::number(&json.get("alpha"))?),
        "color" => config.color = Track::read(&json.get("color"), track::color)?,
        "colorstatic" => config.color = Track::steady(track::color(&json.get("color"))?),
        "scale" => config.scale = scaled("scale")?,
        "scalestatic" => config.scale = Scaled::steady(json.span(["min", "max"])?),
        "blendmode" => config.blend = json.get("blendMode").word()?,
        kind @ ("movespeed" | "movespeedstatic" | "movepath" | "moveacceleration") => {
            warnings.add_if(
                config.speed.factor != Default::default(),
                "of several ways to move, only the last is used",
            );
            config.speed = match kind {
                "movespeedstatic" => Scaled::steady(json.span(["min", "max"])?),
                "moveacceleration" => Scaled::steady(json.span(["minStart", "maxStart"])?),
                _ => scaled("speed")?,
            };
            config.has_path = kind == "movepath";
            config.acceleration = (kind == "moveacceleration").then(|| acceleration(&json)).transpose()?;
        }
        "rotation" => {
            config.rotation = json.span(["minStart", "maxStart"])?;
            config.spin = json.span(["minSpeed", "maxSpeed"])?;
            config.spin_acceleration = json.get("accel").number_or(0.0)?;
        }
        "rotationstatic" => config.rotation = json.span(["min", "max"])?,
        "norotation" => config.fixed_rotation = Some(json.get("rotation").number_or(0.0)?),
        "spawnpoint" => {}
        "spawnshape" => config.spawn = shape(&json)?,
        "spawnburst" => {
            let [start, spacing] = json.pair(["start", "spacing"])?.into();
            config.spawn = Spawn::Fan { start, spacing, distance: json.get("distance").number_or(0.0)? };
        }
        "texturesingle" => config.art = Art { names: names([json.get("texture")])?, ..Art::default() },
        kind @ ("texturerandom" | "textureordered") => {
            config.art = Art { names: names(json.get("textures").items()?)?, ..Art::default() };
            let is_ordered = kind == "textureordered" && config.art.names.len() > 1;
            warnings.add_if(is_ordered, "`textureOrdered` picks its textures at random, and not in turn");
        }
        "animatedsingle" => config.art = animation(&json.get("anim"), config.life.max, warnings)?,
        "animatedrandom" => {
            let list = json.get("anims");
            let mut all = list.items()?;
            let first = all.next().ok_or_else(|| list.expected("a list of animations"))?;
            config.art = animation(&first, config.life.max, warnings)?;
            warnings.add_if(all.next().is_some(), "`animatedRandom` plays only the first of its animations");
        }
        _ => {
            warnings.add(format!("the behaviour {} is not one of Pixi's own, and is left out", quoted(name)))
        }
    }
    Ok(())
}

fn acceleration(json: &Json<'_>) -> Result<Acceleration> {
    Ok(Acceleration {
        vector: json.get("accel").point()?,
        max_speed: json.get("maxSpeed").positive_or(0.0)?,
        turns_texture: json.get("rotate").flag()?,
    })
}

fn shape(json: &Json<'_>) -> Result<Spawn> {
    let (kind, data) = (json.get("type"), json.get("data"));
    match kind.word()?.as_str() {
        "rect" => Spawn::rectangle(&data),
        "polygonalchain" => Spawn::chain(&data),
        "torus" => Ok(Spawn::Torus {
            center: data.point()?,
            radius: data.span(["innerRadius", "radius"])?,
            aims: data.get("affectRotation").flag()?,
        }),
        _ => Err(kind.expected("rect, torus or polygonalChain")),
    }
}

/// Each is a name, or a `texture` with a `count`. Where a game puts in its own textures, there is none.
fn names<'a>(textures: impl IntoIterator<Item = Json<'a>>) -> Result<Vec<String>> {
    let mut names = Vec::new();
    for json in textures {
        let Some(name) = json.value.as_str().or(json.get("texture").value.as_str()) else { continue };
        let count = json.get("count").positive_or(1.0)?.ceil() as usize;
        // One too many is enough to be refused, and no path is longer than this.
        let (count, name) =
            (count.min(MAX_FRAMES + 1 - names.len()), String::from_iter(name.chars().take(4096)));
        names.extend(std::iter::repeat_n(name, count));
    }
    Ok(names)
}

fn animation(json: &Json<'_>, life: f64, warnings: &mut Warnings) -> Result<Art> {
    let (names, rate) = (names(json.get("textures").items()?)?, json.get("framerate"));
    let animation = if rate.word().is_ok_and(|word| word == "matchlife") || rate.number_or(0.0)? < 0.0 {
        Animation { flipbook: Flipbook::Life, least_frames: 0 }
    } else {
        let rate = rate.positive_or(SECOND)?;
        let frames = if json.get("loop").flag()? { 0.0 } else { (life * rate).ceil() };
        let is_held = frames <= MAX_HELD_FRAMES.max(names.len() as f64);
        warnings.add_if(!is_held, "the animation loops, and does not stop at its last frame");
        Animation {
            flipbook: Flipbook::Ticks(round(SECOND / rate)),
            least_frames: if is_held { frames as usize } else { 0 },
        }
    };
    Ok(Art { embedded: None, names, animation: Some(animation) })
}
