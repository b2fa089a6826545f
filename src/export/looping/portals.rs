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

pub(super) struct Portals {
    span: Span,
    of_scene: Vec<Portal>,
    /// What is drawn in their place.
    vortices: Vec<Portal>,
    marks: Vec<Mark>,
}

impl Portals {
    pub fn new(portals: &[Portal], span: Span) -> Self {
        Self { span, of_scene: portals.into(), vortices: Vec::new(), marks: Vec::new() }
    }

    /// Their noise does not repeat within a loop.
    pub fn has_vortices(&self) -> bool {
        self.of_scene.iter().any(|portal| portal.vortex.is_some())
    }

    /// Sets them to this many ticks into the loop.
    pub fn show(&mut self, phase: f64) {
        self.vortices.clear();
        self.marks.clear();
        let [start, seconds] = [self.span.from, self.span.ticks].map(|ticks| ticks / TICKS_PER_SECOND);
        let moment = Moment { start, seconds, share: phase / self.span.ticks };
        for portal in &self.of_scene {
            match portal.vortex {
                Some(vortex) => self.vortices.push(moment.vortex(portal, vortex)),
                None => self.marks.extend(moment.ring(portal).into_iter().chain(moment.motes(portal))),
            }
        }
    }

    pub fn add_to<'a>(&'a self, frame: Frame<'a>) -> Frame<'a> {
        frame.portals(&self.vortices).marks(&self.marks)
    }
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
            vortex = Vortex { open: open_at(self.share), opens: None, closes: None, ..vortex };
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

    /// As `additive/from_portals.wgsl` has them, but a whole number set off in a period, and the next ones take
    /// their spokes again.
    fn motes(self, portal: &Portal) -> impl Iterator<Item = Mark> {
        let (count, speed) = (f64::from(portal.motes), f64::from(portal.speed));
        let in_period = (speed.abs() * self.seconds * count).round();
        let set_off = in_period.copysign(speed) * self.share;
        let spokes = if in_period > 0.0 { in_period } else { count };
        (0..portal.motes).map(move |mote| {
            let number = set_off.floor() - f64::from(mote);
            let spoke = direction(unit(draw(0, number.rem_euclid(spokes) as u32)));
            let left = 1.0 - ((set_off - number) / count) as f32;
            let gain = Portal::MOTE_GAIN * (left * PI).sin().max(0.0);
            let dot = Mark::dot(portal.position + spoke * portal.radius * left, portal.mote_size);
            dot.with_color(portal.color).with_intensity(portal.intensity * portal.fade * gain)
        })
    }
}
