//! Handles stand where the particles are, and follow the pointer.

use emberlight_editor::model::Session;
use emberlight_editor::model::handles::{Gizmo, gizmos};
use glam::Vec2;

use crate::editing::{path, session};

const SCENE: &str = "
effects.a = [
    { count = 300, area = [20, 10], offset = [15, 4], angle = 30, cone = 50, speed = 2 },
    { style = 'beam', to = [40, 10], speed = 0, area = { ring = [4, 9] } },
    { style = 'lamp', size = 30, speed = 0, area = { disc = 6 } },
]
emitters = [{ effect = 'a', position = [100, 80], angle = 40, scale = 2, flip = [true, false], stretch = [1, 0.5] }]
lights = [{ position = [10, 20], angle = 20, cone = 80, radius = 90 }]
occluders = [{ position = [50, 50], angle = 30, points = [[0, 0], [20, 0], [0, 20]] }, { radius = 12 }]
portals = [{ position = [200, 100], vortex = { stretch = [1, 2], rotation = 15 } }]
marks = [{ shape = 'line', position = [5, 5], to = [50, 9] }]
pool.attractors = [{ position = [70, 70] }]
";

fn gizmo(session: &Session, thing: &str) -> Gizmo {
    gizmos(session.project.tree(), &path(thing), 10.0)
        .pop()
        .filter(|it| it.owner == path(thing))
        .expect(thing)
}

#[test]
fn the_area_and_the_cone_enclose_the_particles_and_little_else() {
    let session = session(&SCENE.replace("speed = 0,", "count = 0,"));
    let Gizmo { outlines, .. } = gizmo(&session, "effects.a.0");
    let (area, cone) = (&outlines[0], &outlines[1]);
    let sides = glam::Mat2::from_cols(area[1] - area[2], area[3] - area[2]).inverse();
    let edges = glam::Mat2::from_cols(cone[1] - cone[0], cone[cone.len() - 2] - cone[0]).inverse();
    let (mut least, mut most, mut slowest) = (Vec2::MAX, Vec2::MIN, Vec2::MAX);
    for particle in session.player().pools()[0].particles().unwrap() {
        let share = sides * (Vec2::from(particle.position) - area[2]);
        (least, most) = (least.min(share), most.max(share));
        slowest = slowest.min((edges * Vec2::from(particle.velocity)).normalize());
    }
    for slack in [least, Vec2::ONE - most, slowest].iter().flat_map(Vec2::to_array) {
        assert!((-1e-3..0.03).contains(&slack), "{least} {most} {slowest}");
    }
}

#[test]
fn every_handle_changes_its_key_and_goes_toward_the_pointer() {
    let things = [
        ("effects.a.0", 5),
        ("effects.a.1", 4),
        ("effects.a.2", 3),
        ("emitters.0", 2),
        ("lights.0", 4),
        ("occluders.0", 4),
        ("occluders.1", 2),
        ("portals.0", 2),
        ("marks.0", 2),
        ("pool.attractors.0", 1),
    ];
    for (thing, count) in things {
        assert_eq!(gizmo(&session(SCENE), thing).handles.len(), count, "{thing}");
        for index in 0..count {
            let mut session = session(SCENE);
            let handle = gizmo(&session, thing).handles.swap_remove(index);
            let pointer = handle.place + Vec2::new(3.0, 2.0);
            session.set(&handle.key, &handle.value_at(pointer, 10.0));
            assert!(session.project.document().is_modified(), "{thing} {}", handle.label);
            let moved = gizmo(&session, thing).handles[index].place;
            let slack =
                if ["position", "offset", "corner", "far end"].contains(&handle.label) { 0.2 } else { 6.0 };
            assert!(moved.distance(pointer) < slack, "{thing} {}: {moved} for {pointer}", handle.label);
        }
    }
}

#[test]
fn a_beams_end_is_its_emitters_if_that_has_one() {
    let session = session(
        "effects.a = [{ style = 'beam', speed = 0 }]\nemitters = [{ effect = 'a', position = [10, 10], angle = 70, to = [30, 5] }]",
    );
    let end = gizmo(&session, "effects.a.0").handles.pop().unwrap();
    assert_eq!((end.key, end.place), (path("emitters.0.to"), Vec2::new(40.0, 15.0)));
}
