//! The distinct bursts that a pool has played, numbered so that a particle can name its own.

use super::burst_params::{BurstParams, has};
use super::drops::{DropCause, MAX_KINDS};
use crate::effect::Burst;
use crate::effect::parameters::{Clamp, Parameters};
use crate::revision::Revision;

/// Rows of the dead are left alone until the table is this long: their bursts often come back.
const KEPT: usize = 64;

#[derive(Clone, Debug, Default)]
pub(crate) struct Kinds {
    pub bursts: Vec<Burst>,
    pub params: Vec<BurstParams>,
    /// When each row last changed.
    pub revisions: Vec<Revision>,
    /// The reading of the pool's slowest clock by which no particle of each kind is left.
    expiries: Vec<f64>,
    /// For each kind, one particle and all its descendants.
    families: Vec<f64>,
    /// Whether a sub-emitter has played each kind.
    pub(super) are_children: Vec<bool>,
}

/// A row of the table, which is that burst's for as long as the row has this revision.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Kind {
    pub row: u32,
    revision: Revision,
}

/// Readings of the clock that the pool's slowest particles age by.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct AgeClock {
    pub now: f64,
    /// How far the simulator has really got: a compute pool lags until it is drawn.
    pub settled: f64,
}

impl Kinds {
    /// The kind of a burst about to be spawned. That of a running effect has its own, so only those store an effect id.
    pub(super) fn number(
        &mut self,
        burst: &Burst,
        is_held: bool,
        clock: AgeClock,
    ) -> Result<Kind, DropCause> {
        let row = self.number_at(burst, is_held, clock.now, clock.settled)?;
        Ok(Kind { row: row as u32, revision: self.revisions[row] })
    }

    /// Keeps a kind alive as if it were spawned now. Returns false if it has expired, and must be numbered again.
    pub(super) fn renew(&mut self, kind: Kind, clock: AgeClock) -> bool {
        let row = kind.row as usize;
        let is_current = self.revisions[row] == kind.revision && self.expiries[row] >= clock.settled;
        if is_current {
            self.prolong(row, clock.now);
        }
        is_current
    }

    fn number_at(
        &mut self,
        burst: &Burst,
        is_held: bool,
        spawn_time: f64,
        settled: f64,
    ) -> Result<usize, DropCause> {
        let is_it =
            |&row: &usize| self.params[row].has(has::EFFECT_ID) == is_held && self.bursts[row] == *burst;
        let row = match (0..self.len()).find(is_it) {
            Some(row) => row,
            None if burst.validate().is_ok() => self.add(burst, is_held, settled).ok_or(DropCause::Kinds)?,
            None => {
                return self.number_at(
                    &burst.clamped().ok_or(DropCause::Invalid)?,
                    is_held,
                    spawn_time,
                    settled,
                );
            }
        };
        if self.expiries[row] >= settled {
            // Its children's rows outlast its own, so they are still theirs.
            self.prolong(row, spawn_time);
            return Ok(row);
        }
        (self.expiries[row], self.families[row]) = (self.last_death(row, spawn_time), 1.0);
        for (i, child) in burst.children().iter().enumerate() {
            let kind = self.number_at(child, is_held, self.expiries[row], settled);
            let kind = kind.inspect_err(|_| self.expiries[row] = f64::NEG_INFINITY)?;
            self.are_children[kind] = true;
            self.families[row] += f64::from(child.count.max) * self.families[kind];
            if std::mem::replace(&mut self.params[row].children[i], kind as u32) != kind as u32 {
                self.revisions[row] = Revision::next();
            }
        }
        Ok(row)
    }

    fn prolong(&mut self, row: usize, spawn_time: f64) {
        let death = self.last_death(row, spawn_time);
        if death > self.expiries[row] {
            self.expiries[row] = death;
            for i in 0..self.params[row].children().len() {
                self.prolong(self.params[row].children[i] as usize, death);
            }
        }
    }

    /// A tick to spare covers the step that removes them. A running effect renews its immortals for as long as it has them.
    fn last_death(&self, row: usize, spawn_time: f64) -> f64 {
        let burst = &self.bursts[row];
        let life = if self.params[row].has(has::EFFECT_ID) { burst.stopped_life() } else { burst.life.max };
        spawn_time + f64::from(life) + 1.0
    }

    fn add(&mut self, burst: &Burst, is_held: bool, settled: f64) -> Option<usize> {
        let (params, revision) = (BurstParams::new(burst, is_held), Revision::next());
        let vacant = self.expiries.iter().position(|&expiry| expiry < settled).filter(|_| self.len() >= KEPT);
        if let Some(row) = vacant {
            (self.bursts[row], self.params[row], self.revisions[row]) = (burst.clone(), params, revision);
            self.are_children[row] = false;
            return Some(row);
        }
        (self.len() < MAX_KINDS).then(|| {
            self.bursts.push(burst.clone());
            self.params.push(params);
            self.revisions.push(revision);
            self.expiries.push(f64::NEG_INFINITY);
            self.families.push(1.0);
            self.are_children.push(false);
            self.len() - 1
        })
    }

    /// One particle of this kind and all its descendants.
    pub(super) fn family(&self, kind: u32) -> f64 {
        self.families[kind as usize]
    }

    /// The most particles that one which is alive now can become.
    pub(super) fn largest_family(&self, clock: AgeClock) -> f64 {
        let rows = self.families.iter().zip(&self.expiries);
        rows.filter(|(_, expiry)| **expiry >= clock.settled).map(|(family, _)| *family).fold(0.0, f64::max)
    }

    /// Frees every row, once the pool is empty.
    pub(super) fn expire(&mut self) {
        self.expiries.fill(f64::NEG_INFINITY);
    }

    /// Frees the rows of kinds that have no particle and no living ancestor. Immortals and frozen
    /// particles never expire by the clock, even when bounds or walls have taken them all.
    pub(super) fn expire_extinct(&mut self, has_any: impl Fn(usize) -> bool) {
        let mut needed: [bool; MAX_KINDS] = std::array::from_fn(has_any);
        for _ in 0..Burst::MAX_DEPTH {
            for (row, burst) in self.params.iter().enumerate() {
                burst.children().iter().for_each(|&child| needed[child as usize] |= needed[row]);
            }
        }
        for (expiry, _) in self.expiries.iter_mut().zip(needed).filter(|(_, needed)| !needed) {
            *expiry = f64::NEG_INFINITY;
        }
    }

    pub fn len(&self) -> usize {
        self.bursts.len()
    }

    /// The kinds that may have particles.
    pub(super) fn living(&self, clock: AgeClock) -> impl Iterator<Item = usize> {
        (0..self.len()).filter(move |&kind| self.expiries[kind] >= clock.settled)
    }
}
