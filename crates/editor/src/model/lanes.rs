//! When each burst's particles are born and die.

use emberlight::parameters::Value;
use emberlight::{Burst, Color, Scene};

use super::key_path::KeyPath;
use super::tree::Tree;

/// A lane shows no more bars than this. They would cover each other.
const MAX_BARS: usize = 16;

/// The times of the particles that one emitter gets from a burst, in ticks. The last two may be infinite.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bar {
    /// The first birth.
    pub start: f32,
    /// The last birth.
    pub last_birth: f32,
    /// The last death.
    pub end: f32,
}

/// A burst's row in the timeline.
#[derive(Clone, Debug, PartialEq)]
pub struct Lane {
    /// Where the burst is in the file.
    pub burst: KeyPath,
    /// How many deaths lead to it.
    pub depth: usize,
    /// Its colour in the middle of its life.
    pub color: Color,
    /// One for each way in which it is played.
    pub bars: Vec<Bar>,
}

/// The lanes of every burst that plays, each followed by those of its sub-effect. `tree` is the scene's.
pub fn of(scene: &Scene, tree: &Tree) -> Vec<Lane> {
    let mut lanes = Vec::new();
    for emitter in scene.emitters() {
        let start = emitter.start() - emitter.rate().map_or(0.0, |_| emitter.prewarm());
        let last = emitter.rate().map_or(0.0, |_| emitter.duration().unwrap_or(f32::INFINITY));
        let Ok(effect) = scene.effect(emitter.effect()) else { continue };
        add(&mut lanes, tree, emitter.effect(), &effect, [start, emitter.start() + last], 0);
    }
    lanes
}

/// Whole seconds that are enough to see one play of an effect, in ticks.
pub(super) fn length_of(tree: &Tree, name: &str, effect: &[Burst]) -> f32 {
    let mut lanes = Vec::new();
    add(&mut lanes, tree, name, effect, [0.0; 2], 0);
    let ends =
        lanes.iter().flat_map(|lane| &lane.bars).map(|bar| if bar.end.is_finite() { bar.end } else { 240.0 });
    (ends.fold(1.0, f32::max) / 60.0).ceil().min(60.0) * 60.0
}

/// Adds the bars of an effect that is played from the first of `plays` to the last.
fn add(lanes: &mut Vec<Lane>, tree: &Tree, name: &str, effect: &[Burst], plays: [f32; 2], depth: usize) {
    for (index, burst) in effect.iter().enumerate() {
        let path = KeyPath::effect(name).index(index);
        let start = plays[0] + burst.delay()[0];
        let last_birth = plays[1] + burst.delay()[1] + burst.rate().map_or(0.0, |_| burst.duration());
        let bar = Bar { start, last_birth, end: last_birth + burst.life()[1] };
        let place = lanes.iter().position(|lane| lane.burst == path).unwrap_or_else(|| {
            lanes.push(Lane { burst: path.clone(), depth, color: color_of(burst), bars: Vec::new() });
            lanes.len() - 1
        });
        let bars = &mut lanes[place].bars;
        if bars.len() < MAX_BARS && !bars.contains(&bar) {
            bars.push(bar);
            if let Some((name, child)) = tree.text(&path.key("on_death")).zip(burst.on_death()) {
                add(lanes, tree, name, child, [start + burst.life()[0], bar.end], depth + 1);
            }
        }
    }
}

/// A colour that stands for a burst.
pub fn color_of(burst: &Burst) -> Color {
    burst.gradient().or(burst.shades()).map_or(burst.color(), |gradient| gradient.at(0.4)).with_alpha(255)
}

/// A burst's name, which is its [comment](Tree::note), or else a few words such as `40 × dot`.
pub fn label(tree: &Tree, burst: &KeyPath) -> String {
    if let Some(note) = tree.note(burst) {
        return note.into();
    }
    let texture = tree.text(&burst.key("texture")).and_then(|path| path.rsplit(['/', '\\']).next());
    let shape = match (texture, tree.get(&burst.key("style")), tree.get(&burst.key("blend"))) {
        (.., Value::Word("distort")) => "distortion",
        (Some(name), ..) | (_, Value::Word(name), _) => name,
        _ => "burst",
    };
    match tree.get(&burst.key("count")) {
        Value::WholeRange([_, most]) if most > 1 => format!("{most} × {shape}"),
        _ => shape.into(),
    }
}

/// The names of the effects that emitters play, and of their sub-effects.
pub(super) fn played(tree: &Tree) -> Vec<&str> {
    let emitters = tree.items(&KeyPath::of("emitters"));
    with_descendants(tree, emitters.iter().filter_map(|emitter| tree.text(&emitter.key("effect"))).collect())
}

/// The names of an effect and of its sub-effects.
pub(super) fn family<'a>(tree: &'a Tree, name: &'a str) -> Vec<&'a str> {
    with_descendants(tree, vec![name])
}

fn with_descendants<'a>(tree: &'a Tree, mut open: Vec<&'a str>) -> Vec<&'a str> {
    let mut names = Vec::new();
    while let Some(name) = open.pop() {
        if !names.contains(&name) {
            names.push(name);
            open.extend(
                tree.items(&KeyPath::effect(name)).iter().filter_map(|it| tree.text(&it.key("on_death"))),
            );
        }
    }
    names
}
