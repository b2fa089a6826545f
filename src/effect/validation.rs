//! What a burst may hold.

use super::burst::{Area, Burst, Paint};
use crate::error::{Error, LARGEST, Result, finite, finite_point, not_negative, within};

impl Burst {
    pub(crate) fn validate(&self) -> Result<()> {
        self.validate_birth()?;
        self.validate_look()?;
        self.validate_children(Self::MAX_DEPTH)
    }

    fn validate_birth(&self) -> Result<()> {
        within("count", self.count, 0..=Self::MAX_COUNT)?;
        if self.life != [f32::INFINITY; 2] {
            range("life", self.life, 0.0, Self::MAX_LIFE)?;
        }
        range("speed", self.speed, -LARGEST, LARGEST)?;
        validate_drag(self.drag)?;
        within("delay", self.delay, 0.0..=Self::MAX_LIFE)?;
        match self.area {
            Area::Point => {}
            Area::Line(extent) | Area::Disc(extent) => not_negative("area", extent)?,
            Area::Box(width, height) => not_negative("area", width).and(not_negative("area", height))?,
            Area::Ring(inner, outer) => range("area", [inner, outer], 0.0, LARGEST)?,
        }
        finite("angle", self.angle)?;
        within("cone", self.cone, 0.0..=360.0)?;
        within("sideways", self.sideways, 0.0..=1000.0)?;
        for axis in 0..2 {
            range("spray", self.spray.map(|corner| corner[axis]), -LARGEST, LARGEST)?;
        }
        within("inherit", self.inherit, -1000.0..=1000.0)?;
        finite_point("acceleration", self.acceleration)
    }

    fn validate_look(&self) -> Result<()> {
        not_negative("intensity", self.intensity)?;
        range("size", self.size, 0.0, LARGEST)?;
        not_negative("width", self.width)?;
        within("trail", self.trail, 0.0..=Self::MAX_TRAIL)?;
        self.growth.validate("growth")?;
        self.gain.validate("gain")?;
        within("fade_in", self.fade_in, 0.0..=1.0)?;
        within("twinkle", self.twinkle, 0.0..=1.0)?;
        if let Paint::Gradient(gradient) = &self.paint {
            gradient.validate("gradient")?;
        }
        self.shades.map_or(Ok(()), |shades| shades.validate("shades"))
    }

    fn validate_children(&self, depth_left: usize) -> Result<()> {
        let refuse = |problem: String| Err(Error::invalid("on_death", problem));
        if self.children().len() > Self::MAX_SUB_BURSTS {
            return refuse(format!("may have at most {} bursts", Self::MAX_SUB_BURSTS));
        }
        self.children().iter().try_for_each(|child| match child {
            _ if depth_left == 0 => refuse(format!("may nest at most {} deep", Self::MAX_DEPTH)),
            _ if child.delay != 0.0 => refuse("may not have a burst with a `delay`".into()),
            _ if child.count > Self::MAX_SUB_COUNT => {
                refuse(format!("may have a `count` of at most {}", Self::MAX_SUB_COUNT))
            }
            _ => {
                child.validate_birth().and(child.validate_look()).and(child.validate_children(depth_left - 1))
            }
        })
    }
}

pub(super) fn validate_drag(drag: f32) -> Result<()> {
    if drag > 0.0 && drag <= 1.0 {
        return Ok(());
    }
    Err(Error::invalid("drag", format!("must be above 0 and at most 1, not {drag}")))
}

pub(super) fn range(name: &'static str, [min, max]: [f32; 2], least: f32, most: f32) -> Result<()> {
    within(name, min, least..=most)?;
    within(name, max, least..=most)?;
    if min > max {
        return Err(Error::invalid(name, format!("is inverted: {min} is above {max}")));
    }
    Ok(())
}
