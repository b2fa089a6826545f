//! Carries a change over to the user's own lines, so that every other byte of the file stays.

use std::collections::{HashMap, VecDeque};
use std::ops::Range;

use similar::{Algorithm, DiffTag, capture_diff_slices};

const BOM: &str = "\u{feff}";

/// What becomes of the comments that stand above a line which is removed.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Comments {
    Stay,
    AsTyped,
}

/// A text with no byte order mark, and with LF at the ends of its lines.
pub(super) fn plain(text: &str) -> String {
    text.strip_prefix(BOM).unwrap_or(text).replace("\r\n", "\n")
}

/// Changes `original` as `before` was changed into `after`. `before` has the lines of `original`, but perhaps
/// with other ends, or in another order.
pub(super) fn carry(original: &str, before: &str, after: &str, comments: Comments) -> String {
    let body = original.strip_prefix(BOM).unwrap_or(original);
    let newline = if body.contains("\r\n") { "\r\n" } else { "\n" };
    let own = Vec::from_iter(body.split_inclusive('\n'));
    let [old, new] = [before, after].map(|text| Vec::from_iter(text.lines()));
    let mut text = String::from(&original[..original.len() - body.len()]);
    let Some(places) = places_in(body, &old) else { return text + &plain(after).replace('\n', newline) };

    // What stands at each of the original's lines, and what is added before it.
    let mut kept = Vec::from_iter(own.iter().copied().map(Some).chain([None]));
    let mut added = vec![Vec::new(); kept.len()];
    for (tag, removed, inserted) in
        capture_diff_slices(Algorithm::Patience, &old, &new).iter().map(|op| op.as_tag_tuple())
    {
        if tag == DiffTag::Equal {
            continue;
        }
        let goes = |&line: &usize| comments == Comments::AsTyped || !stays(&old, &removed, line);
        let gone = Vec::from_iter(removed.clone().filter(goes).map(|line| places[line]));
        gone.iter().for_each(|&place| kept[place] = None);
        let behind_the_last = removed.start.checked_sub(1).map_or(0, |last| places[last] + 1);
        added[gone.first().copied().unwrap_or(behind_the_last)].extend(&new[inserted]);
    }
    for (kept, added) in kept.into_iter().zip(added) {
        for line in added.into_iter().chain(kept) {
            text.extend([line, if line.ends_with('\n') { "" } else { newline }]);
        }
    }
    let ends_open = |text: &str| !text.is_empty() && !text.ends_with('\n');
    if ends_open(if comments == Comments::Stay { body } else { after }) {
        text.truncate(text.strip_suffix("\r\n").or(text.strip_suffix('\n')).unwrap_or(&text).len());
    }
    text
}

/// The line of `original` that each of `lines` is. Those that are spelled otherwise there are paired in order.
fn places_in(original: &str, lines: &[&str]) -> Option<Vec<usize>> {
    let mut free: HashMap<&str, VecDeque<usize>> = HashMap::new();
    original.lines().enumerate().for_each(|(place, line)| free.entry(line).or_default().push_back(place));
    let found = Vec::from_iter(lines.iter().map(|line| free.get_mut(line)?.pop_front()));
    let mut rest = Vec::from_iter(free.into_values().flatten());
    rest.sort_unstable_by(|a, b| b.cmp(a));
    let places: Option<_> = found.into_iter().map(|place| place.or_else(|| rest.pop())).collect();
    places.filter(|_| rest.is_empty())
}

/// Whether a line among some `removed` ones is a comment that must stay, or the blank line above one. A comment goes
/// only with a table: if it touches the header, or one of the keys under that. One that opens the file always stays.
fn stays(lines: &[&str], removed: &Range<usize>, line: usize) -> bool {
    let starts = |line: usize, sign| removed.contains(&line) && lines[line].trim_start().starts_with(sign);
    if lines[line].trim().is_empty() {
        return starts(line + 1, '#') && stays(lines, removed, line + 1);
    }
    let below =
        (line..removed.end).find(|&line| !starts(line, '#')).filter(|&it| !lines[it].trim().is_empty());
    let is_in_a_table = |below| (removed.start..=below).any(|line| starts(line, '['));
    starts(line, '#') && ((0..line).all(|line| starts(line, '#')) || !below.is_some_and(is_in_a_table))
}
