//! Portals that repeat with a loop.

use std::f32::consts::PI;
use std::f64::consts::TAU;

use crate::export::timeline::Span;
use crate::frame::Frame;
use crate::light::{Mark, Portal, Vortex};
use crate::sim::anchor::direction;
use crate::sim::random::{draw, unit};
use crate::time::TICKS_PER_SECOND;

/// The fewest arms that must pass in a period, for their speed to be rounded.
const FEWEST_ARMS: f64 = 2.0 / 3.0;
/// The fewest motes that must set off in a period, for them to be folded. They have only as many spokes.
const FEWEST_MOTES: f64 = 8.0;

pub(super) struct Portals {
    span: Span,
    of_scene: Vec<Portal>,
    /// What is drawn in their place.
    portals: Vec<Portal>,
    marks: Vec<Mark>,
}

impl Portals {
    pub fn new(portals: &[Portal], span: Span) -> Self {
        Self { span, of_scene: portals.into(), portals: Vec::new(), marks: Vec::new() }
    }

    /// Whether any differs from itself a period later.
    pub fn dissolve(&self) -> bool {
        let seconds = self.span.ticks / TICKS_PER_SECOND;
        self.of_scene.iter().any(|portal| portal.vortex.is_some() || folded_motes(portal, seconds).is_none())
    }

    /// Sets them to this many ticks into the loop.
    pub fn show(&mut self, phase: f64) {
        self.portals.clear();
        self.marks.clear();
        let [start, seconds] = [self.span.from, self.span.ticks].map(|ticks| ticks / TICKS_PER_SECOND);
        let moment = Moment { start, seconds, share: phase / self.span.ticks };
        for portal in &self.of_scene {
            if let Some(vortex) = portal.vortex {
                self.portals.push(moment.vortex(portal, vortex));
                continue;
            }
            self.marks.extend(moment.ring(portal));
            match folded_motes(portal, seconds) {
                Some(in_period) => self.marks.extend(moment.motes(portal, in_period)),
                None => self.portals.push(portal.with_ring(false)),
            }
        }
    }

    pub fn add_to<'a>(&'a self, frame: Frame<'a>) -> Frame<'a> {
        frame.portals(&self.portals).marks(&self.marks)
    }
}

/// The nearest whole number of motes that set off in a period. `None` if they are too few.
fn folded_motes(portal: &Portal, seconds: f64) -> Option<f64> {
    let motes = (f64::from(portal.speed.abs()) * seconds * f64::from(portal.motes)).round();
    (motes >= FEWEST_MOTES.min(portal.motes.into())).then_some(motes)
}

/// A share of the way through a loop that begins at `start` and lasts `seconds`.
#[derive(Clone, Copy)]
struct Moment {
    start: f64,
    seconds: f64,
    share: f64,
}

impl Moment {
    /// With its arms in the same places a period later, so that only its wisps dissolve.
    fn vortex(self, portal: &Portal, mut vortex: Vortex) -> Portal {
        let open_at = |share: f64| vortex.open_at(self.start + share * self.seconds);
        // One that ends as it began has no need of its state a period later.
        if open_at(0.0) == open_at(1.0) {
            vortex = Vortex { open: open_at(self.share), opens_at: None, closes_at: None, ..vortex };
        }
        let arms = f64::from(portal.speed.abs()) * self.seconds * Vortex::TURNS * f64::from(vortex.arms);
        let factor = if arms >= FEWEST_ARMS { arms.round() / arms } else { 1.0 };
        portal.with_speed(portal.speed * factor as f32).with_vortex(vortex)
    }

    /// It pulses a whole number of times, which may be none.
    fn ring(self, portal: &Portal) -> Option<Mark> {
        let pulse = TAU / Portal::PULSE_RATE;
        portal.ring_mark(self.start + (self.seconds / pulse).round() * pulse * self.share)
    }

    /// As `additive/from_portals.wgsl` has them, but those of each period take the same spokes.
    fn motes(self, portal: &Portal, in_period: f64) -> impl Iterator<Item = Mark> {
        let (count, set_off) =
            (f64::from(portal.motes), in_period.copysign(portal.speed.into()) * self.share);
        (0..portal.motes).map(move |mote| {
            let number = set_off.floor() - f64::from(mote);
            let spoke = direction(unit(draw(0, number.rem_euclid(in_period) as u32)));
            let left = 1.0 - ((set_off - number) / count) as f32;
            let gain = Portal::MOTE_GAIN * (left * PI).sin().max(0.0);
            let dot = Mark::dot(portal.position + spoke * portal.radius * left, portal.mote_size);
            dot.with_color(portal.color).with_intensity(portal.intensity * portal.fade * gain)
        })
    }
}
