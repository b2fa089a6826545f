//! The form that the editor writes, and that of versions 3 and 4, which has lists. It means what version 5 upgrades it to.

use glam::DVec2;

use super::config::{Acceleration, Config, Scaled, Spawn};
use super::json::Json;
use super::track::{self, Track};
use crate::error::Result;
use crate::import::numbers::Span;

pub(super) fn read(root: &Json<'_>, config: &mut Config) -> Result<()> {
    for (key, reader, track) in [
        ("alpha", track::number as track::Reader, &mut config.alpha),
        ("color", track::color, &mut config.color),
    ] {
        if root.get(key).is_given() {
            *track = Track::read(&root.get(key), reader)?;
        }
    }
    for (key, least, scaled) in [
        ("speed", "minimumSpeedMultiplier", &mut config.speed),
        ("scale", "minimumScaleMultiplier", &mut config.scale),
    ] {
        let json = root.get(key);
        if json.is_given() {
            let least = if json.get("list").is_given() { root.get(least) } else { json.get(least) };
            *scaled = Scaled::new(Track::read(&json, track::number)?, &least)?;
        }
    }
    let (vector, is_upright) = (root.get("acceleration").point()?, root.get("noRotation").flag()?);
    if vector != DVec2::ZERO {
        let max_speed = root.get("maxSpeed").positive_or(0.0)?;
        config.speed = Scaled::steady(config.speed.factor.times(config.speed.track.start()));
        config.acceleration = Some(Acceleration { vector, max_speed, turns_texture: !is_upright });
    } else {
        config.has_path = root.get("extraData").get("path").is_given();
    }
    config.rotation = root.get("startRotation").span(["min", "max"])?;
    config.fixed_rotation = is_upright.then_some(0.0);
    config.spin = root.get("rotationSpeed").span(["min", "max"])?;
    config.spin_acceleration = root.get("rotationAcceleration").number_or(0.0)?;
    config.blend = root.get("blendMode").word()?;
    config.spawn = spawn(root)?;
    Ok(())
}

fn spawn(root: &Json<'_>) -> Result<Spawn> {
    let (kind, circle) = (root.get("spawnType"), root.get("spawnCircle"));
    Ok(match kind.word()?.as_str() {
        "" | "point" => Spawn::Point,
        "rect" => Spawn::rectangle(&root.get("spawnRect"))?,
        "circle" => Spawn::Torus {
            center: circle.point()?,
            radius: Span::new(0.0, circle.get("r").number()?),
            aims: false,
        },
        "ring" => Spawn::Torus { center: circle.point()?, radius: circle.span(["minR", "r"])?, aims: true },
        "polygonalchain" => Spawn::chain(&root.get("spawnPolygon"))?,
        "burst" => {
            let [start, spacing] = root.pair(["angleStart", "particleSpacing"])?.into();
            Spawn::Fan { start, spacing, distance: 0.0 }
        }
        _ => return Err(kind.expected("point, rect, circle, ring, burst or polygonalChain")),
    })
}
