//! Finds the keys of a burst that do nothing beside its other keys.

use super::parameters::IdleKeys;
use super::{Area, Blend, Burst, Gradient, Heading, Report, Style, Texture};

impl Burst {
    /// The keys that it sets and has no use for, and whatever else keeps it from looking as meant. A scene's warnings
    /// include these.
    ///
    /// ```
    /// use emberlight::{Burst, Style};
    ///
    /// let dots = Burst::new(9).with_style(Style::Dot).with_trail(3.0);
    /// let idle = dots.idle_keys().next().unwrap();
    /// assert_eq!((idle.keys, idle.reason), (&["trail"][..], "`trail` is only for a streak"));
    /// assert_eq!(dots.with_style(Style::Streak).idle_keys().count(), 0);
    /// ```
    #[doc(alias = "warnings")]
    pub fn idle_keys(&self) -> impl Iterator<Item = IdleKeys> {
        let found = RULES.iter().filter(move |rule| (rule.holds)(self));
        found.map(|&Rule { keys, reason, advice, .. }| IdleKeys { keys, reason, advice })
    }
}

/// An [`IdleKeys`], and the bursts that it is true of.
struct Rule {
    holds: fn(&Burst) -> bool,
    keys: &'static [&'static str],
    reason: &'static str,
    advice: Option<&'static str>,
}

const DEFAULT: &Burst = &Burst::DEFAULT;

const RULES: &[Rule] = &[
    Rule {
        holds: |it| it.size != DEFAULT.size && is(it, Style::Streak),
        keys: &["size"],
        reason: "`size` does nothing to a streak",
        advice: Some(r#"write `width` or `trail`, or `style = "dot"`"#),
    },
    Rule {
        holds: |it| it.size != DEFAULT.size && is(it, Style::Splat),
        keys: &["size"],
        reason: "`size` does nothing to a splat",
        advice: Some(r#"write `style = "dot"`"#),
    },
    Rule {
        holds: |it| {
            it.width != DEFAULT.width
                && !is(it, Style::Streak)
                && !is(it, Style::Ring)
                && !it.style.is_stroke()
        },
        keys: &["width"],
        reason: "`width` is only for a streak, a ring, a beam, an arc, a bolt or a ribbon",
        advice: Some("write `size`"),
    },
    Rule {
        holds: |it| it.size != DEFAULT.size && it.style.is_stroke() && !is(it, Style::Arc),
        keys: &["size"],
        reason: "`size` does nothing to a beam, a bolt or a ribbon",
        advice: Some("write `width`"),
    },
    Rule {
        holds: |it| it.to != DEFAULT.to && !is(it, Style::Beam) && !is(it, Style::Bolt) && it.along == 0.0,
        keys: &["to"],
        reason: "`to` is only for a beam or a bolt, or for a burst with `along`",
        advice: None,
    },
    Rule {
        holds: |it| it.sweep != DEFAULT.sweep && !is(it, Style::Arc),
        keys: &["sweep"],
        reason: "`sweep` is only for an arc",
        advice: None,
    },
    Rule {
        holds: |it| {
            (it.jitter, it.branches, it.every) != (DEFAULT.jitter, DEFAULT.branches, DEFAULT.every)
                && !is(it, Style::Bolt)
        },
        keys: &["jitter", "branches", "every"],
        reason: "`jitter`, `branches` and `every` are only for a bolt",
        advice: None,
    },
    Rule {
        holds: |it| {
            !it.style.is_stroke()
                && (it.taper, it.reveal, it.retract, it.scroll, it.tiling)
                    != (DEFAULT.taper, DEFAULT.reveal, DEFAULT.retract, DEFAULT.scroll, DEFAULT.tiling)
        },
        keys: &["taper", "reveal", "retract", "scroll", "tiling"],
        reason: "`taper`, `reveal`, `retract`, `scroll` and `tiling` are only for a beam, an arc, a bolt or a ribbon",
        advice: None,
    },
    Rule {
        holds: |it| {
            it.style.is_stroke()
                && (it.speed, it.cone, it.heading) == (DEFAULT.speed, DEFAULT.cone, DEFAULT.heading)
        },
        keys: &[],
        reason: "it flies off in a random direction, as any particle does",
        advice: Some("write `speed = 0`, or a `cone`"),
    },
    Rule {
        holds: |it| {
            it.blend == Blend::Distort
                && (it.color != DEFAULT.color && !has_alpha(it) || it.depth != DEFAULT.depth)
        },
        keys: &["color", "depth"],
        reason: r#"`color` and `depth` do nothing with `blend = "distort"`"#,
        advice: Some("write `intensity` for how far it bends"),
    },
    Rule {
        holds: |it| {
            it.life.min.is_infinite()
                && [it.gain, it.growth, it.reveal].iter().any(|curve| curve.at(0.0) == 0.0)
        },
        keys: &[],
        reason: "with `life = inf` a curve stays at its start, and `gain`, `growth` or `reveal` starts at 0",
        advice: Some("write a `life`"),
    },
    Rule {
        holds: |it| it.heading == Heading::Inward && !has_area(it),
        keys: &[],
        reason: r#"`heading = "inward"` needs an `area` to come from"#,
        advice: Some("to pull toward the play, write a negative `radial`"),
    },
    Rule {
        holds: |it| {
            it.scroll != 0.0 && it.style.is_stroke() && it.texture.is_none() && it.dissolve.is_always(0.0)
        },
        keys: &["scroll"],
        reason: "`scroll` moves only a `texture` or `dissolve`",
        advice: Some("a shader can move by `shape.seconds`"),
    },
    Rule {
        holds: |it| {
            is(it, Style::Ribbon) && it.rate.is_some() && (it.count.max > 1 || it.life.min < it.life.max)
        },
        keys: &[],
        reason: "a ribbon joins all the particles of its burst, which should die in order",
        advice: Some("write `count = 1` and one `life`"),
    },
    Rule {
        holds: |it| {
            it.sector != DEFAULT.sector
                && it.start_radius.is_none()
                && !matches!(it.area, Area::Disc(_) | Area::Ring(..))
        },
        keys: &["sector"],
        reason: "`sector` is only for a `start_radius`, or an `area` that is a disc or a ring",
        advice: None,
    },
    Rule {
        holds: |it| it.end_radius != DEFAULT.end_radius && it.heading != Heading::Inward,
        keys: &["end_radius"],
        reason: r#"`end_radius` is only for `heading = "inward"`"#,
        advice: None,
    },
    Rule {
        holds: |it| {
            it.end_size.is_some()
                && (is(it, Style::Streak)
                    || is(it, Style::Splat)
                    || it.style.is_stroke() && !is(it, Style::Arc))
        },
        keys: &["end_size"],
        reason: "`end_size` does nothing to a streak, a splat, a beam, a bolt or a ribbon",
        advice: Some("write `growth`"),
    },
    Rule {
        holds: |it| it.varies_in_color() && !it.style.is_figure(),
        keys: &["color_variance", "end_color_variance", "gain_variance", "end_gain_variance"],
        reason: "`color_variance`, `end_color_variance`, `gain_variance` and `end_gain_variance` do nothing to a beam, an arc, a bolt, a ribbon or a lamp",
        advice: Some("write `shades`"),
    },
    Rule {
        holds: |it| {
            it.draw_order != DEFAULT.draw_order && !(it.blend == Blend::Alpha && it.style.is_figure())
        },
        keys: &["draw_order"],
        reason: "`draw_order` is only for matter that is no beam, arc, bolt or ribbon",
        advice: None,
    },
    Rule {
        holds: |it| it.trail != DEFAULT.trail && !is(it, Style::Streak),
        keys: &["trail"],
        reason: "`trail` is only for a streak",
        advice: Some(r#"write `style = "streak"`"#),
    },
    Rule {
        holds: |it| it.speed != DEFAULT.speed && it.heading == Heading::Inward,
        keys: &["speed"],
        reason: r#"`speed` does nothing with `heading = "inward"`"#,
        advice: Some("a shorter `life` is faster"),
    },
    Rule {
        holds: |it| it.cone != DEFAULT.cone && it.heading != Heading::Cone && has_area(it),
        keys: &["cone"],
        reason: r#"`cone` is only for `heading = "cone"`"#,
        advice: Some("write `sideways`"),
    },
    Rule {
        holds: |it| it.texture.is_some() && it.size == DEFAULT.size && it.style.is_figure(),
        keys: &[],
        reason: "the `texture` is only 2 units wide",
        advice: Some("write a `size`"),
    },
    Rule {
        holds: |it| {
            (is(it, Style::Puff) || is(it, Style::Glow) || is(it, Style::Arc) || has_corners(it))
                && it.size == DEFAULT.size
        },
        keys: &[],
        reason: "a shape is only 2 units wide",
        advice: Some("write a `size`"),
    },
    Rule {
        holds: |it| !has_corners(it) && (it.sides, it.irregularity) != (DEFAULT.sides, DEFAULT.irregularity),
        keys: &["sides", "irregularity"],
        reason: "`sides` and `irregularity` are only for a star or a polygon",
        advice: None,
    },
    Rule {
        holds: |it| is(it, Style::Lamp) && it.size == DEFAULT.size && it.shake == 0.0,
        keys: &[],
        reason: "a lamp reaches only 1 unit",
        advice: Some("write a `size`"),
    },
    Rule {
        holds: |it| is(it, Style::Lamp) && it.sheet().is_some_and(|(_, frames)| frames.count > 1),
        keys: &["frames"],
        reason: "a lamp shines with its whole `texture`, and shows no `frames`",
        advice: None,
    },
    Rule {
        holds: |it| it.notch != DEFAULT.notch && !is(it, Style::Star),
        keys: &["notch"],
        reason: "`notch` is only for a star",
        advice: None,
    },
    Rule {
        holds: |it| {
            it.sheet().is_some_and(|(_, frames)| frames.count == 1) && it.flipbook != DEFAULT.flipbook
        },
        keys: &["flipbook"],
        reason: "`flipbook` has only one frame to show",
        advice: Some("write `frames = [columns, rows]`"),
    },
    Rule {
        holds: |it| it.texture().zip(it.frames).is_some_and(is_miscut),
        keys: &[],
        reason: "`frames` does not cut the `texture` into equal frames: it counts columns and rows, not texels",
        advice: None,
    },
    Rule {
        holds: |it| it.texture.is_some() && it.style != DEFAULT.style && it.style.is_figure(),
        keys: &["style"],
        reason: "`style` does nothing beside a `texture`",
        advice: None,
    },
    Rule {
        holds: |it| {
            it.texture.is_none()
                && (it.frames, it.flipbook, it.filter) != (None, DEFAULT.flipbook, DEFAULT.filter)
        },
        keys: &["frames", "flipbook", "filter"],
        reason: "`frames`, `flipbook` and `filter` need a `texture`",
        advice: None,
    },
    Rule {
        holds: |it| it.blend == Blend::Alpha && !it.style.is_stroke() && it.texture().is_some_and(is_opaque),
        keys: &[],
        reason: "the `texture` has no transparency, so it is a solid square",
        advice: Some(r#"one that is drawn on black needs `blend = "add"`"#),
    },
    Rule {
        holds: |it| it.blend != Blend::Alpha && (it.lit, it.glow) != (DEFAULT.lit, DEFAULT.glow),
        keys: &["lit", "glow"],
        reason: "`lit` and `glow` are only for matter",
        advice: Some(r#"write `blend = "alpha"`"#),
    },
    Rule {
        holds: |it| it.blend == Blend::Alpha && it.intensity != DEFAULT.intensity && it.glow.is_always(0.0),
        keys: &["intensity"],
        reason: "`intensity` does nothing to matter that has no `glow`",
        advice: Some("write `gain` for its opacity"),
    },
    Rule {
        holds: |it| has_alpha(it) && !it.heeds_alpha(),
        keys: &[],
        reason: "a plain mark of light ignores a colour's alpha",
        advice: Some("write `gain`"),
    },
    Rule {
        holds: |it| it.is_local() && (it.walls.is_some() || it.report == Some(Report::Hits)),
        keys: &["walls"],
        reason: "local particles hit no walls",
        advice: Some(r#"write `space = "world"`"#),
    },
    Rule {
        holds: |it| it.tag != 0 && it.report.is_none(),
        keys: &["tag"],
        reason: "`tag` is only for events",
        advice: Some("write a `report`"),
    },
];

/// Whether it is drawn in this style. A texture takes the place of a figure.
fn is(burst: &Burst, style: Style) -> bool {
    burst.style == style && (burst.texture.is_none() || !style.is_figure())
}

fn has_corners(burst: &Burst) -> bool {
    is(burst, Style::Star) || is(burst, Style::Polygon)
}

fn has_area(burst: &Burst) -> bool {
    burst.area != Area::Point || burst.start_radius.is_some()
}

fn has_alpha(burst: &Burst) -> bool {
    let colors = burst.gradient.iter().flat_map(Gradient::stops).map(|&(_, color)| color);
    colors.chain([burst.color]).any(|color| color.a < 255)
}

fn is_miscut((texture, grid): (&Texture, [u32; 2])) -> bool {
    texture.size().into_iter().zip(grid).any(|(side, frames)| !side.is_multiple_of(frames))
}

fn is_opaque(texture: &Texture) -> bool {
    texture.texels().is_some_and(|texels| texels.iter().all(|texel| texel.a == 255))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::effect::parameters::Parameters;

    #[test]
    fn every_key_is_a_row_that_its_reason_names() {
        for Rule { keys, reason, .. } in RULES {
            for key in *keys {
                assert!(Burst::parameter(key).is_ok() && reason.contains(key), "{key}: {reason}");
            }
        }
    }
}
