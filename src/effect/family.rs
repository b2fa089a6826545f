//! What holds for some bursts together with all their sub-effects.

#[derive(Clone, Copy, Debug)]
pub(crate) struct Family {
    /// The first included.
    pub generations: u32,
    /// The ticks from a spawn until the last descendant is gone, and the same once the effect has been stopped.
    pub span: f32,
    pub stopped_span: f32,
    /// Whether any has physics of its own.
    pub steers: bool,
    /// Whether the host must read the particles of any.
    pub needs_host: bool,
    /// Whether any goes with its effect.
    pub is_local: bool,
    /// Whether any tells the game of its hits or deaths.
    pub reports: bool,
}

impl Family {
    pub const NONE: Self = Self {
        generations: 0,
        span: 0.0,
        stopped_span: 0.0,
        steers: false,
        needs_host: false,
        is_local: false,
        reports: false,
    };

    /// The two side by side.
    pub const fn and(self, other: Self) -> Self {
        Self {
            generations: if self.generations > other.generations {
                self.generations
            } else {
                other.generations
            },
            span: self.span.max(other.span),
            stopped_span: self.stopped_span.max(other.stopped_span),
            steers: self.steers || other.steers,
            needs_host: self.needs_host || other.needs_host,
            is_local: self.is_local || other.is_local,
            reports: self.reports || other.reports,
        }
    }
}
