//! Fits more colours than a palette has into one, by Heckbert's method of cutting boxes.

use std::collections::{BinaryHeap, HashMap};

use glam::Vec4;

use super::bitmap::Bitmap;
use crate::art::Palette;
use crate::color::Color;
use crate::error::{Result, within};

/// Slot 0 is transparent, and an indexed image may take the next 256.
const KEPT_COLORS: usize = Palette::MAX_SLOTS - 257;
/// A large photograph has about a million.
const MAX_COLORS: usize = 1 << 22;

/// A colour, and the number of its pixels.
type Sample = (Color, u32);

/// Replaces the colours that are nearest to each other by one of them, and says so.
pub(super) fn merge_colors(bitmaps: &mut [&mut Bitmap]) -> Result<String> {
    let mut counts = HashMap::<Color, u32>::new();
    for &(color, _) in bitmaps.iter().flat_map(|bitmap| &bitmap.pixels).filter(|(color, _)| color.a > 0) {
        *counts.entry(color).or_default() += 1;
        within("colours", counts.len(), 0..=MAX_COLORS)?;
    }
    let mut samples = Vec::from_iter(counts);
    // The order of a hash map differs from run to run.
    samples.sort_unstable_by_key(|&(color, _)| bytemuck::cast::<_, u32>(color));
    let (mut merged, mut worst) = (HashMap::with_capacity(samples.len()), 0.0_f32);
    for range in boxes(&mut samples, KEPT_COLORS) {
        let kept = most_central(&samples[range.clone()]);
        for &(color, _) in &samples[range] {
            worst = worst.max((seen(color) - seen(kept)).abs().max_element());
            merged.insert(color, kept);
        }
    }
    for (color, _) in bitmaps.iter_mut().flat_map(|bitmap| &mut bitmap.pixels) {
        *color = merged.get(color).copied().unwrap_or(Color::TRANSPARENT);
    }
    Ok(format!(
        "a palette cannot hold its {} colours, so near ones are merged: no channel changes by more than {} of 255",
        samples.len(),
        worst.ceil()
    ))
}

/// Sorts the samples into at most `count` boxes, always halving the longest side of any.
fn boxes(samples: &mut [Sample], count: usize) -> Vec<std::ops::Range<usize>> {
    let corners = |samples: &[Sample]| {
        let points = samples.iter().map(|&(color, _)| seen(color));
        points.fold([Vec4::MAX, Vec4::MIN], |[low, high], point| [low.min(point), high.max(point)])
    };
    let entry = |samples: &[Sample], start: usize, end: usize| {
        let [low, high] = corners(&samples[start..end]);
        // The bits of a positive number are in its own order.
        ((high - low).max_element().to_bits(), end - start, start)
    };
    let mut heap = BinaryHeap::from_iter((!samples.is_empty()).then(|| entry(samples, 0, samples.len())));
    while heap.len() < count
        && let Some(&(1.., length, start)) = heap.peek()
    {
        heap.pop();
        let members = &mut samples[start..start + length];
        let [low, high] = corners(members);
        let axis = (high - low).max_position();
        members.sort_by(|a, b| seen(a.0)[axis].total_cmp(&seen(b.0)[axis]));
        let cut = members.partition_point(|&(color, _)| seen(color)[axis] <= low.midpoint(high)[axis]);
        heap.extend([entry(samples, start, start + cut), entry(samples, start + cut, start + length)]);
    }
    heap.into_iter().map(|(_, length, start)| start..start + length).collect()
}

/// The colour nearest to the mean of their pixels, so that a large flat area keeps its own.
fn most_central(samples: &[Sample]) -> Color {
    let pixels: f32 = samples.iter().map(|&(_, count)| count as f32).sum();
    let mean: Vec4 = samples.iter().map(|&(color, count)| seen(color) * (count as f32 / pixels)).sum();
    let distance = |color: &Color| seen(*color).distance_squared(mean);
    let colors = samples.iter().map(|&(color, _)| color);
    colors.min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(Color::TRANSPARENT)
}

/// Premultiplied, as the hue of a faint pixel hardly shows.
fn seen(Color { r, g, b, a }: Color) -> Vec4 {
    (Vec4::new(r.into(), g.into(), b.into(), 0.0) * f32::from(a) / 255.0).with_w(a.into())
}
