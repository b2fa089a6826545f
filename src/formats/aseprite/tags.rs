//! Tags as animations.

use std::collections::BTreeMap;

use aseprite_loader::binary::chunks::tags::AnimationDirection;

use super::chunks::Tag;
use crate::art::{Animation, Playback};
use crate::error::Result;
use crate::formats::input::Budget;
use crate::formats::warnings::Warnings;

/// `frames` are the file's, each with its ticks.
pub(super) fn animations(
    tags: &[Tag<'_>],
    frames: &[(u32, f32)],
    warnings: &mut Warnings,
) -> Result<BTreeMap<String, Animation>> {
    let (mut animations, mut length) = (BTreeMap::new(), Budget::new("frames of all tags", 1 << 20));
    for tag in tags {
        let mut warn = |problem: &str| warnings.add(format!("the tag {:?} {problem}", tag.name));
        if animations.contains_key(&*tag.name) {
            warn("is in the file more than once, and only the first counts");
            continue;
        }
        let animation = animation(tag, frames, warn)?;
        length.spend(animation.frames().count() as u64)?;
        animations.insert(tag.name.to_string(), animation);
    }
    Ok(animations)
}

fn animation(tag: &Tag<'_>, frames: &[(u32, f32)], mut warn: impl FnMut(&str)) -> Result<Animation> {
    let mut ends = tag.ends.map(usize::from);
    if !ends.is_sorted() {
        warn("ends before it starts, so its ends are swapped");
        ends.reverse();
    }
    // Old versions left tags reaching past frames that had been deleted.
    if ends[1] >= frames.len() {
        warn("reaches past the last frame, and ends there");
    }
    let [first, last] = ends.map(|end| end.min(frames.len() - 1));
    let mut frames = frames[first..=last].to_vec();
    let (is_reversed, playback) = match tag.direction {
        AnimationDirection::Forward => (false, Playback::Loop),
        AnimationDirection::Reverse => (true, Playback::Loop),
        AnimationDirection::PingPong => (false, Playback::PingPong),
        AnimationDirection::PingPongReverse => (true, Playback::PingPong),
        AnimationDirection::Unknown(_) => {
            warn("has an unknown direction, and plays forward");
            (false, Playback::Loop)
        }
    };
    if is_reversed {
        frames.reverse();
    }
    let passes = usize::from(tag.passes);
    let turns = if playback == Playback::PingPong { passes.saturating_sub(1) } else { 0 };
    let length = passes * frames.len() - turns;
    if length > Animation::MAX_FRAMES {
        warn("repeats more often than an animation can hold, and never stops");
    }
    if !(1..=Animation::MAX_FRAMES).contains(&length) {
        return Ok(Animation::from_durations(frames)?.with_playback(playback));
    }
    if playback == Playback::PingPong {
        let way_back: Vec<_> = frames[1..].iter().rev().skip(1).copied().collect();
        frames.extend(way_back);
    }
    Ok(Animation::from_durations(frames.into_iter().cycle().take(length))?.with_playback(Playback::Once))
}
