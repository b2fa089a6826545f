//! The keys of a burst that do nothing beside its other keys.

use crate::effect::{Area, Blend, Burst, Gradient, Heading, Report, Style, Texture};

/// The keys that a burst sets and its style or heading has no use for, with what to write for each.
pub(super) fn idle_keys(burst: &Burst, has_walls: bool) -> impl Iterator<Item = &'static str> {
    let (texture, default) = (burst.texture(), Burst::new(1));
    let is_stroke = burst.style.is_stroke();
    let is = |style| (texture.is_none() || !burst.style.is_figure()) && burst.style == style;
    let has_end = is(Style::Beam) || is(Style::Bolt);
    let has_corners = is(Style::Star) || is(Style::Polygon);
    let is_miscut = |(texture, grid): (&Texture, [u32; 2])| {
        texture.size().into_iter().zip(grid).any(|(side, frames)| !side.is_multiple_of(frames))
    };
    let has_area = burst.area != Area::Point || burst.start_radius.is_some();
    let is_matter = burst.blend == Blend::Alpha;
    let is_opaque =
        |texture: &Texture| texture.texels().is_some_and(|texels| texels.iter().all(|it| it.a == 255));
    let colors = burst.gradient.iter().flat_map(Gradient::stops).map(|&(_, color)| color);
    let has_alpha = colors.chain([burst.color]).any(|color| color.a < 255);
    let [size, width, trail] =
        [burst.size != default.size, burst.width != default.width, burst.trail != default.trail];
    let keys = [
        (
            size && is(Style::Streak),
            r#"`size` does nothing to a streak: write `width` or `trail`, or `style = "dot"`"#,
        ),
        (size && is(Style::Splat), r#"`size` does nothing to a splat: write `style = "dot"`"#),
        (
            width && !is(Style::Streak) && !is(Style::Ring) && !is_stroke,
            "`width` is only for a streak, a ring, a beam, an arc, a bolt or a ribbon: write `size`",
        ),
        (
            size && is_stroke && !is(Style::Arc),
            "`size` does nothing to a beam, a bolt or a ribbon: write `width`",
        ),
        (
            burst.to != default.to && !has_end && burst.along == 0.0,
            "`to` is only for a beam or a bolt, or for a burst with `along`",
        ),
        (burst.sweep != default.sweep && !is(Style::Arc), "`sweep` is only for an arc"),
        (
            (burst.jitter, burst.branches, burst.every) != (default.jitter, default.branches, default.every)
                && !is(Style::Bolt),
            "`jitter`, `branches` and `every` are only for a bolt",
        ),
        (
            !is_stroke
                && (burst.taper, burst.reveal, burst.retract, burst.scroll, burst.tiling)
                    != (default.taper, default.reveal, default.retract, default.scroll, default.tiling),
            "`taper`, `reveal`, `retract`, `scroll` and `tiling` are only for a beam, an arc, a bolt or a ribbon",
        ),
        (
            is_stroke
                && burst.speed == default.speed
                && burst.cone == default.cone
                && burst.heading == default.heading,
            "it flies off in a random direction, as any particle does: write `speed = 0`, or a `cone`",
        ),
        (
            burst.blend == Blend::Distort
                && (burst.color != default.color && !has_alpha || burst.depth != default.depth),
            r#"`color` and `depth` do nothing with `blend = "distort"`: write `intensity` for how far it bends"#,
        ),
        (
            burst.life.min.is_infinite()
                && [burst.gain, burst.growth, burst.reveal].iter().any(|it| it.at(0.0) == 0.0),
            "with `life = inf` a curve stays at its start, and `gain`, `growth` or `reveal` starts at 0: write a `life`",
        ),
        (
            burst.heading == Heading::Inward && !has_area,
            r#"`heading = "inward"` needs an `area` to come from: to pull toward the play, write a negative `radial`"#,
        ),
        (
            burst.scroll != 0.0 && is_stroke && texture.is_none() && burst.dissolve.is_always(0.0),
            "`scroll` moves only a `texture` or `dissolve`: a shader can move by `shape.seconds`",
        ),
        (
            is(Style::Ribbon)
                && burst.rate.is_some()
                && (burst.count.max > 1 || burst.life.min < burst.life.max),
            "a ribbon joins all the particles of its burst, which should die in order: write `count = 1` and one `life`",
        ),
        (
            burst.sector != default.sector
                && burst.start_radius.is_none()
                && !matches!(burst.area, Area::Disc(_) | Area::Ring(..)),
            "`sector` is only for a `start_radius`, or an `area` that is a disc or a ring",
        ),
        (
            burst.end_radius != default.end_radius && burst.heading != Heading::Inward,
            r#"`end_radius` is only for `heading = "inward"`"#,
        ),
        (
            burst.end_size.is_some()
                && (is(Style::Streak) || is(Style::Splat) || is_stroke && !is(Style::Arc)),
            "`end_size` does nothing to a streak, a splat, a beam, a bolt or a ribbon: write `growth`",
        ),
        (
            burst.varies_in_color() && !burst.style.is_figure(),
            "`color_variance`, `end_color_variance`, `gain_variance` and `end_gain_variance` do nothing to a beam, an arc, a bolt, a ribbon or a lamp: write `shades`",
        ),
        (
            burst.is_newest_behind() && !(is_matter && burst.style.is_figure()),
            "`draw_order` is only for matter that is no beam, arc, bolt or ribbon",
        ),
        (trail && !is(Style::Streak), r#"`trail` is only for a streak: write `style = "streak"`"#),
        (
            burst.speed != default.speed && burst.heading == Heading::Inward,
            r#"`speed` does nothing with `heading = "inward"`: a shorter `life` is faster"#,
        ),
        (
            burst.cone != default.cone && burst.heading != Heading::Cone && has_area,
            r#"`cone` is only for `heading = "cone"`: write `sideways`"#,
        ),
        (
            texture.is_some() && !size && burst.style.is_figure(),
            "the `texture` is only 2 units wide: write a `size`",
        ),
        (
            (is(Style::Puff) || is(Style::Glow) || is(Style::Arc) || has_corners) && !size,
            "a shape is only 2 units wide: write a `size`",
        ),
        (
            !has_corners && (burst.sides != default.sides || burst.irregularity != default.irregularity),
            "`sides` and `irregularity` are only for a star or a polygon",
        ),
        (is(Style::Lamp) && !size && burst.shake == 0.0, "a lamp reaches only 1 unit: write a `size`"),
        (
            is(Style::Lamp) && burst.sheet().is_some_and(|(_, frames)| frames.count > 1),
            "a lamp shines with its whole `texture`, and shows no `frames`",
        ),
        (burst.notch != default.notch && !is(Style::Star), "`notch` is only for a star"),
        (
            burst.sheet().is_some_and(|(_, frames)| frames.count == 1) && burst.flipbook != default.flipbook,
            "`flipbook` has only one frame to show: write `frames = [columns, rows]`",
        ),
        (
            texture.zip(burst.frames).is_some_and(is_miscut),
            "`frames` does not cut the `texture` into equal frames: it counts columns and rows, not texels",
        ),
        (
            texture.is_some() && burst.style != default.style && burst.style.is_figure(),
            "`style` does nothing beside a `texture`",
        ),
        (
            texture.is_none()
                && (burst.frames.is_some()
                    || burst.flipbook != default.flipbook
                    || burst.filter != default.filter),
            "`frames`, `flipbook` and `filter` need a `texture`",
        ),
        (
            is_matter && !is_stroke && texture.is_some_and(is_opaque),
            r#"the `texture` has no transparency, so it is a solid square: one that is drawn on black needs `blend = "add"`"#,
        ),
        (
            !is_matter && (burst.lit != default.lit || burst.glow != default.glow),
            r#"`lit` and `glow` are only for matter: write `blend = "alpha"`"#,
        ),
        (
            is_matter && burst.intensity != default.intensity && burst.glow.is_always(0.0),
            "`intensity` does nothing to matter that has no `glow`: write `gain` for its opacity",
        ),
        (has_alpha && !burst.heeds_alpha(), "a plain mark of light ignores a colour's alpha: write `gain`"),
        (
            burst.is_local() && (burst.walls.is_some() || burst.report == Some(Report::Hits)),
            r#"local particles hit no walls: write `space = "world"`"#,
        ),
        (burst.tag != 0 && burst.report.is_none(), "`tag` is only for events: write a `report`"),
        (burst.walls.is_some() && !has_walls, "`walls` do nothing without a `map` that has `solid` layers"),
    ];
    keys.into_iter().filter_map(|(is_idle, why)| is_idle.then_some(why))
}
