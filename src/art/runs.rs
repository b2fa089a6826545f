//! Quads in order, with the sheets that they show.

use std::ops::Range;

use super::image::Pixels;
use super::quad::{Paint, Quad};

#[derive(Clone, Debug, Default)]
pub(super) struct Runs {
    /// A quad of a plain slot needs no sheet, and may be pushed here.
    pub quads: Vec<Quad>,
    /// Each change of sheet, with the first quad that belongs to the new one.
    sheets: Vec<(usize, Pixels)>,
}

impl Runs {
    pub fn clear(&mut self) {
        self.quads.clear();
        self.sheets.clear();
    }

    pub fn push_picture(&mut self, quad: Quad, pixels: &Pixels) {
        match self.sheets.last() {
            None => self.sheets.push((0, pixels.clone())),
            Some((_, last)) if last.revision == pixels.revision => {}
            Some(_) => self.sheets.push((self.quads.len(), pixels.clone())),
        }
        self.quads.push(quad);
    }

    /// Copies these quads of `other` to the end.
    pub fn extend_from(&mut self, other: &Self, quads: Range<usize>) {
        for (index, &quad) in quads.clone().zip(&other.quads[quads]) {
            match quad.paint {
                Paint::Slot(_) => self.quads.push(quad),
                Paint::Picture(..) => {
                    let run = other.sheets.partition_point(|&(start, _)| start <= index) - 1;
                    self.push_picture(quad, &other.sheets[run].1);
                }
            }
        }
    }

    /// The quads in order, split where the sheet changes.
    pub fn iter(&self) -> impl Iterator<Item = (Option<&Pixels>, &[Quad])> {
        (0..self.sheets.len().max(1)).map(|run| {
            let start = |run: usize| self.sheets.get(run).map(|&(start, _)| start);
            let quads = start(run).unwrap_or(0)..start(run + 1).unwrap_or(self.quads.len());
            (self.sheets.get(run).map(|(_, pixels)| pixels), &self.quads[quads])
        })
    }
}
