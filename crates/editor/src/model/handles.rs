//! The shapes that the stage draws over things, and the points by which they are moved.

use std::rc::Rc;

use emberlight::Area;
use emberlight::parameters::Value;
use glam::{Affine2, Vec2};

use super::key_path::KeyPath;
use super::tree::Tree;

/// The ticks of flight that a cone's length stands for.
const CONE_TICKS: f32 = 15.0;
/// Of a kind of thing, no more than these get a handle until they are selected.
const MAX_OF_A_KIND: usize = 256;

/// A point that can be dragged.
#[derive(Clone)]
pub struct Handle {
    /// The key that a drag changes.
    pub key: KeyPath,
    /// What it moves, in a word or two.
    pub label: &'static str,
    /// Where it is in the world.
    pub place: Vec2,
    /// Whether it moves a whole thing.
    pub is_anchor: bool,
    local_from_world: Affine2,
    value_at: Rc<dyn Fn(Vec2) -> Value>,
}

impl Handle {
    /// The value that puts it at a point of the world. Lengths are rounded to `1 / steps`.
    pub fn value_at(&self, point: Vec2, steps: f32) -> Value {
        (self.value_at)((self.local_from_world.transform_point2(point) * steps).round() / steps)
    }
}

/// What is drawn over one thing.
pub struct Gizmo {
    /// The thing.
    pub owner: KeyPath,
    /// Lines through points of the world.
    pub outlines: Vec<Vec<Vec2>>,
    /// Where it can be dragged.
    pub handles: Vec<Handle>,
}

/// The gizmos of a scene. The selected thing's is last, and only it has more handles than its anchor.
/// `reach` is a length in the world for handles that show only a direction.
pub fn gizmos(tree: &Tree, selected: &KeyPath, reach: f32) -> Vec<Gizmo> {
    let pools = tree.keys(&KeyPath::of("pools")).into_iter().map(|name| KeyPath::of("pools").key(name));
    let attractors = pools.chain([KeyPath::of("pool")]).map(|pool| pool.key("attractors"));
    let lists = ["marks", "portals", "occluders", "lights", "emitters"].map(KeyPath::of);
    let things = attractors.chain(lists).flat_map(|list| tree.items(&list).into_iter().take(MAX_OF_A_KIND));
    let things = things.filter(|thing| thing != selected).chain([selected.clone()]);
    let gizmo = |owner: KeyPath| {
        let is_selected = owner == *selected;
        let gizmo = Gizmo { owner, outlines: Vec::new(), handles: Vec::new() };
        let mut pen = Pen { tree, gizmo, world_from_local: Affine2::IDENTITY, reach };
        pen.draw(is_selected).map(|()| pen.gizmo)
    };
    things.filter_map(gizmo).collect()
}

/// Draws a gizmo in the space of its owner.
struct Pen<'a> {
    tree: &'a Tree,
    gizmo: Gizmo,
    world_from_local: Affine2,
    reach: f32,
}

impl Pen<'_> {
    fn draw(&mut self, in_full: bool) -> Option<()> {
        let owner = self.gizmo.owner.clone();
        if owner.is_burst() {
            return self.burst();
        }
        owner.position().filter(|_| self.tree.text(&owner.key("space")) != Some("screen"))?;
        let position = self.vector("position")?;
        self.handle("position", "position", position, as_vector);
        self.gizmo.handles[0].is_anchor = true;
        self.world_from_local = Affine2::from_translation(position);
        match owner.section()? {
            // These cannot be seen otherwise.
            "occluders" => self.occluder(),
            "emitters" if in_full => self.emitter(),
            "lights" if in_full => self.lamp(),
            "portals" if in_full => self.portal(),
            "marks" if in_full => self.mark(position),
            _ => {}
        }
        self.gizmo.handles.truncate(if in_full { usize::MAX } else { 1 });
        Some(())
    }

    fn emitter(&mut self) {
        self.direction("angle", self.reach);
        self.far_end("to", Vec2::ZERO);
    }

    fn lamp(&mut self) {
        let (radius, angle, cone) = (self.number("radius"), self.number("angle"), self.number("cone"));
        self.cone(angle, cone, radius);
        self.handle("radius", "radius", toward(angle) * radius, |point| Value::Number(length(point)));
        self.direction("angle", radius / 2.0);
    }

    fn portal(&mut self) {
        let vortex = self.gizmo.owner.key("vortex");
        self.transform(&vortex, "rotation", Vec2::ONE);
        self.radius("radius", self.number("radius"), Value::Number);
    }

    fn mark(&mut self, position: Vec2) {
        if self.get("shape") == Value::Word("line") {
            self.world_from_local = Affine2::IDENTITY;
            self.far_end("to", position);
        } else if let Value::Number(radius) = self.get("radius") {
            self.radius("radius", radius, Value::Number);
        }
    }

    fn occluder(&mut self) {
        self.transform(&self.gizmo.owner.clone(), "angle", Vec2::ONE);
        let corners = if let Value::List(corners) = self.get("points") { corners } else { Vec::new() };
        let points = Vec::from_iter(corners.iter().filter_map(vector));
        if points.is_empty() {
            return self.radius("radius", self.number("radius"), Value::Number);
        }
        self.line(points.iter().chain(points.first()).copied());
        for (index, &point) in points.iter().enumerate().take(MAX_OF_A_KIND) {
            let corners = corners.clone();
            self.handle("points", "corner", point, move |point| {
                let mut corners = corners.clone();
                corners[index] = as_vector(point);
                Value::List(corners)
            });
        }
    }

    /// A burst is drawn where its first emitter plays it.
    fn burst(&mut self) -> Option<()> {
        let (tree, name) = (self.tree, self.gizmo.owner.effect_name());
        let emitter = tree
            .items(&KeyPath::of("emitters"))
            .into_iter()
            .find(|it| tree.text(&it.key("effect")) == name)?;
        let (Value::Number(scale), Value::Axes(flip)) =
            (tree.get(&emitter.key("scale")), tree.get(&emitter.key("flip")))
        else {
            return None;
        };
        self.world_from_local = Affine2::from_translation(vector(&tree.get(&emitter.key("position")))?);
        let world_from_emitter = self.world_from_local;
        self.transform(
            &emitter,
            "angle",
            Vec2::from(flip.map(|is_flipped| if is_flipped { -scale } else { scale })),
        );

        // An emitter's `to` takes the place of the burst's, and is not turned.
        let given_end = vector(&tree.get(&emitter.key("to")));
        let local_from_world = self.world_from_local.inverse();
        let end = given_end.map_or(self.vector("to")?, |to| local_from_world.transform_vector2(to));
        self.world_from_local *= Affine2::from_translation(end * self.number("along"));
        let offset = self.vector("offset")?;
        self.handle("offset", "offset", offset, as_vector);
        self.world_from_local *= Affine2::from_translation(offset);

        self.area();
        self.heading();
        match self.get("style") {
            Value::Word("beam" | "bolt") if given_end.is_some() => {
                let burst = std::mem::replace(&mut self.gizmo.owner, emitter);
                self.world_from_local =
                    Affine2 { translation: self.world_from_local.translation, ..world_from_emitter };
                self.far_end("to", Vec2::ZERO);
                self.gizmo.owner = burst;
            }
            Value::Word("beam" | "bolt") => self.far_end("to", Vec2::ZERO),
            Value::Word("lamp" | "arc") => {
                let Value::Range([least, most]) = self.get("size") else { return None };
                self.radius("size", most, move |size| Value::Range([scaled(least, most, size), size]));
            }
            _ => {}
        }
        Some(())
    }

    fn area(&mut self) {
        let Value::Area(area) = self.get("area") else { return };
        match area {
            Area::Line(length) => {
                self.line([Vec2::X * -length / 2.0, Vec2::X * length / 2.0]);
                self.handle("area", "area", Vec2::X * -length / 2.0, |end| {
                    Value::Area(Area::Line(2.0 * end.x.abs()))
                });
            }
            Area::Box(width, height) => {
                let corner = Vec2::new(width, height) / 2.0;
                self.line(
                    [[1.0, 1.0], [1.0, -1.0], [-1.0, -1.0], [-1.0, 1.0], [1.0, 1.0]]
                        .map(|it| corner * Vec2::from(it)),
                );
                self.handle("area", "area", corner, |it| {
                    Value::Area(Area::Box(2.0 * it.x.abs(), 2.0 * it.y.abs()))
                });
            }
            Area::Disc(radius) => self.radius("area", radius, |radius| Value::Area(Area::Disc(radius))),
            Area::Ring(inner, outer) => {
                self.radius("area", inner, move |inner| Value::Area(Area::Ring(inner, outer.max(inner))));
                self.radius("area", outer, move |outer| Value::Area(Area::Ring(inner.min(outer), outer)));
            }
            _ => {}
        }
    }

    fn heading(&mut self) {
        let (Value::Word("cone"), Value::Range([least, most])) = (self.get("heading"), self.get("speed"))
        else {
            return;
        };
        if most <= 0.0 {
            return;
        }
        let (angle, length) = (self.number("angle"), (most * CONE_TICKS).max(self.reach / self.scale()));
        self.cone(angle, self.number("cone"), length);
        self.direction("angle", length);
        self.handle("speed", "speed", toward(angle) * length * 0.6, move |point| {
            let speed = hundredths((most * point.dot(toward(angle)) / (length * 0.6)).max(0.01));
            Value::Range([scaled(least, most, speed), speed])
        });
    }

    /// A sector, with a handle for its width.
    fn cone(&mut self, angle: f32, width: f32, length: f32) {
        let rim = arc(angle - width / 2.0, width, length);
        let apex = (width < 360.0).then_some(Vec2::ZERO);
        self.line(apex.into_iter().chain(rim).chain(apex));
        self.handle("cone", "cone", toward(angle + width / 2.0) * length * 0.8, move |point| {
            let width = (2.0 * toward(angle).angle_to(point).abs().to_degrees()).round();
            Value::Number(if width > 352.0 || width.is_nan() { 360.0 } else { width })
        });
    }

    fn direction(&mut self, key: &'static str, length: f32) {
        let tip = toward(self.number(key)) * length;
        self.line([Vec2::ZERO, tip]);
        self.handle(key, "direction", tip, |point| Value::Number(point.to_angle().to_degrees().round()));
    }

    fn far_end(&mut self, key: &'static str, start: Vec2) {
        let Some(end) = self.vector(key) else { return };
        self.line([start, end]);
        self.handle(key, "far end", end, as_vector);
    }

    fn radius(&mut self, key: &'static str, radius: f32, value: impl Fn(f32) -> Value + 'static) {
        self.line(arc(0.0, 360.0, radius));
        self.handle(key, key, toward(45.0) * radius, move |point| value(length(point)));
    }

    /// Goes into the space of a table that has a `stretch`, and a key that turns it.
    fn transform(&mut self, table: &KeyPath, turn: &str, scale: Vec2) {
        let stretch = vector(&self.tree.get(&table.key("stretch"))).unwrap_or(Vec2::ONE);
        let angle = if let Value::Number(angle) = self.tree.get(&table.key(turn)) { angle } else { 0.0 };
        self.world_from_local *=
            Affine2::from_scale_angle_translation(scale * stretch, angle.to_radians(), Vec2::ZERO);
    }

    fn scale(&self) -> f32 {
        self.world_from_local.matrix2.x_axis.length()
    }

    fn handle(
        &mut self,
        key: &str,
        label: &'static str,
        place: Vec2,
        value_at: impl Fn(Vec2) -> Value + 'static,
    ) {
        self.gizmo.handles.push(Handle {
            key: self.gizmo.owner.key(key),
            label,
            place: self.world_from_local.transform_point2(place),
            is_anchor: false,
            local_from_world: self.world_from_local.inverse(),
            value_at: Rc::new(value_at),
        });
    }

    fn line(&mut self, points: impl IntoIterator<Item = Vec2>) {
        self.gizmo
            .outlines
            .push(points.into_iter().map(|it| self.world_from_local.transform_point2(it)).collect());
    }

    fn get(&self, key: &str) -> Value {
        self.tree.get(&self.gizmo.owner.key(key))
    }

    fn number(&self, key: &str) -> f32 {
        if let Value::Number(number) = self.get(key) { number } else { 0.0 }
    }

    fn vector(&self, key: &str) -> Option<Vec2> {
        vector(&self.get(key))
    }
}

fn vector(value: &Value) -> Option<Vec2> {
    if let &Value::Vector(xy) = value { Some(xy.into()) } else { None }
}

fn as_vector(point: Vec2) -> Value {
    // Adding 0 turns -0 into 0.
    Value::Vector((point + 0.0).into())
}

fn toward(degrees: f32) -> Vec2 {
    Vec2::from_angle(degrees.to_radians())
}

fn length(point: Vec2) -> f32 {
    (point.length() * 10.0).round() / 10.0
}

fn hundredths(number: f32) -> f32 {
    (number * 100.0).round() / 100.0
}

/// The least of a range, in the same proportion to its new most.
fn scaled(least: f32, most: f32, new_most: f32) -> f32 {
    if least < most { hundredths(least * new_most / most).min(new_most) } else { new_most }
}

fn arc(start: f32, width: f32, radius: f32) -> impl Iterator<Item = Vec2> {
    (0..=48).map(move |step| toward(start + width * step as f32 / 48.0) * radius)
}
