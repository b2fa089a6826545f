//! Carries a change over to the user's own lines, so that every other byte of the file stays.

use std::collections::{HashMap, VecDeque};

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
        let stay = if comments == Comments::Stay {
            comments_that_stay(&old[removed.clone()], removed.start)
        } else {
            0
        };
        let (start, removed) = (removed.start + stay, &places[removed.start + stay..removed.end]);
        removed.iter().for_each(|&place| kept[place] = None);
        let behind_the_last = start.checked_sub(1).map_or(0, |last| places[last] + 1);
        added[removed.first().copied().unwrap_or(behind_the_last)].extend(&new[inserted]);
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

/// How many of some removed lines, which begin at line `start`, are comments that must stay. Only those that touch
/// a table's header go with it, unless they open the file.
fn comments_that_stay(lines: &[&str], start: usize) -> usize {
    let is_comment = |line: &&&str| line.trim_start().starts_with('#');
    let mut above = lines.iter().take_while(|line| is_comment(line) || line.trim().is_empty()).count();
    if lines.get(above).is_some_and(|line| line.trim_start().starts_with('[')) {
        let touching = lines[..above].iter().rev().take_while(is_comment).count();
        above -= if start + above > touching { touching } else { 0 };
    }
    lines[..above].iter().rposition(|line| is_comment(&line)).map_or(0, |last| last + 1)
}
