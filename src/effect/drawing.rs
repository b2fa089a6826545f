//! How a burst's keys decide the way that it is drawn.

use super::blend::Blend;
use super::burst::Burst;
use super::draw_order::DrawOrder;
use super::style::Style;

impl Burst {
    /// Whether its particles are plain, small shapes of light, which need no quad.
    pub(crate) fn is_mark(&self) -> bool {
        self.style.is_figure() && !self.is_billboard()
    }

    /// Whether each of its particles is drawn as a quad.
    pub(crate) fn is_billboard(&self) -> bool {
        let turns = !(self.rotation.is_zero() && self.spin.is_zero() && self.align.is_none());
        let needs_quad = !self.is_light_in_a_mark_style()
            || (self.softness, self.stretch) != (0.0, [1.0; 2])
            || !self.dissolve.is_always(0.0)
            || self.varies()
            || (turns && !matches!(self.style, Style::Dot | Style::Ring))
            || (self.style == Style::Streak && !self.pace.is_always(1.0));
        self.style.is_figure() && needs_quad
    }

    /// Whether each particle draws its own colour, or how it ends. Only some pipelines of billboards work that out.
    pub(crate) fn varies(&self) -> bool {
        self.varies_in_color() || self.end_size.is_some() || self.end_rotation.is_some()
    }

    pub(crate) fn varies_in_color(&self) -> bool {
        let colors = [self.color_variance, self.end_color_variance];
        colors.iter().any(|it| [it.r, it.g, it.b] != [0; 3]) || self.varies_in_gain()
    }

    pub(crate) fn varies_in_gain(&self) -> bool {
        self.gain_variance != 0.0 || self.end_gain_variance != 0.0
    }

    pub(crate) fn is_newest_behind(&self) -> bool {
        self.draw_order == DrawOrder::NewestBehind
    }

    /// Whether a play's `stretch` makes its shape an oval.
    pub(crate) fn is_ring(&self) -> bool {
        self.style == Style::Ring && self.texture.is_none()
    }

    /// A ring, as a play with this `stretch` shows it. A mark cannot be an oval, so it is another kind of particle.
    pub(crate) fn stretched(&self, by: [f32; 2]) -> Self {
        self.clone().with_stretch([0, 1].map(|axis| (self.stretch[axis] * by[axis]).clamp(0.001, 1000.0)))
    }

    /// Whether it is a billboard or a stroke.
    pub(crate) fn is_blended(&self) -> bool {
        self.is_billboard() || self.style.is_stroke()
    }

    /// Whether the alpha of its colour fades it. Light in the styles of marks has always ignored that.
    pub(crate) fn heeds_alpha(&self) -> bool {
        !self.is_light_in_a_mark_style()
    }

    fn is_light_in_a_mark_style(&self) -> bool {
        self.blend == Blend::Add && self.texture.is_none() && self.shader.is_none() && self.style.is_mark()
    }
}
