//! Isometric, oblique, staggered and hexagonal maps.

use emberlight::{Camera, Color, Frame, ObjectShape, TiledFile};

use super::images::rgba_png;
use super::tiled::{layer, load, picture};
use super::{CLEAR, RED};
use crate::support::devices;

/// Red, green and blue tiles that fill the box of a cell, so that the order of drawing shows.
const BOXES: &str = "<tileset firstgid='1' tilewidth='1' tileheight='1' tilerendersize='grid'><image source='art/rgb.png'/></tileset>";

const KINDS: [&str; 6] = [
    "orientation='isometric'",
    "orientation='oblique' skewx='3' skewy='-2'",
    "orientation='staggered' staggeraxis='y' staggerindex='odd'",
    "orientation='staggered' staggeraxis='x' staggerindex='even'",
    "orientation='hexagonal' staggeraxis='y' staggerindex='even' hexsidelength='4'",
    "orientation='hexagonal' staggeraxis='x' staggerindex='odd' hexsidelength='6'",
];

fn map([columns, rows]: [u32; 2], [width, height]: [u32; 2], attributes: &str, content: &str) -> String {
    format!(
        "<map width='{columns}' height='{rows}' tilewidth='{width}' tileheight='{height}' {attributes}>{content}</map>"
    )
}

#[test]
fn tiles_lie_and_overlap_as_tiled_draws_them() {
    let four = |cell, attributes| {
        picture(&map([2, 2], cell, attributes, &(BOXES.to_owned() + &layer([2, 2], "", "1,2,3,1"))))
    };
    assert_eq!(
        four([4, 2], "orientation='isometric' renderorder='left-up'"),
        "..rrrr.. bbbbgggg bbrrrrgg ..rrrr.."
    );
    assert_eq!(four([2, 2], "orientation='oblique' skewx='1'"), ".rrgg. .rrgg. ..bbrr ..bbrr");
    assert_eq!(four([4, 2], KINDS[2]), "rrrrgggg.. rrbbbbrrrr ..bbbbrrrr");
    assert_eq!(four([4, 2], KINDS[3]), "..gggg rrrrgg rrrrrr bbbbrr bbbb..");
    assert_eq!(
        four([2, 4], "orientation='hexagonal' staggerindex='even' hexsidelength='2'"),
        ".rrgg .rrgg .rrgg bbrrg bbrr. bbrr. bbrr."
    );
}

#[test]
fn the_flags_of_a_hexagon_turn_it_by_sixths() {
    // A spot 6 pixels right of the middle.
    let spot = rgba_png(
        [16, 16],
        &Vec::from_iter(
            (0..256)
                .map(|i| if i % 16 > 12 && i % 16 < 15 && (7..9).contains(&(i / 16)) { RED } else { CLEAR }),
        ),
    );
    for (flags, degrees) in [(0, 0.0), (2, 60.0), (1, 120.0), (3, 180.0), (8 + 2, 240.0), (4 + 1, 120.0f32)] {
        let content = "<tileset firstgid='1' tilewidth='16' tileheight='16'><image source='spot'/></tileset>"
            .to_owned()
            + &layer([1, 1], "", &(flags << 28 | 1u32).to_string());
        let text = map([1, 1], [16, 16], "orientation='hexagonal' hexsidelength='8'", &content);
        let TiledFile { map, palette, .. } =
            TiledFile::from_bytes(text.as_bytes(), &[("spot", &spot)]).unwrap();
        let shot = devices()
            .webgl2
            .screenshot(&Frame::new(Camera::new([16, 16])).tiles(&map, &palette), [16, 16])
            .unwrap();
        let (sin, cos) = degrees.to_radians().sin_cos();
        assert_eq!(
            shot.pixels()[(8.0 + 6.0 * sin) as usize * 16 + (8.0 + 6.0 * cos) as usize],
            RED,
            "{flags}"
        );
    }
}

#[test]
fn a_camera_shows_of_any_part_what_the_whole_picture_has_there() {
    let mut random = fastrand::Rng::with_seed(1);
    let tall = "<tileset firstgid='4' tilewidth='4' tileheight='3'><tileoffset x='9' y='-14'/><image source='art/spaced.png'/></tileset>";
    for kind in KINDS {
        // Wider and higher than a chunk.
        let cells = Vec::from_iter((0..70 * 40).map(|_| random.u32(..5).to_string())).join(",");
        let text = map([70, 40], [12, 8], kind, &format!("{BOXES}{tall}{}", layer([70, 40], "", &cells)));
        let TiledFile { map, palette, .. } = load(text.as_bytes()).unwrap();
        let show = |corner: [i32; 2], size: [u32; 2]| {
            let camera = Camera::new(size).with_position(corner.map(|it| it as f32));
            devices().webgl2.screenshot(&Frame::new(camera).tiles(&map, &palette), size).unwrap()
        };
        let whole = show([-50, -200], [1100, 700]);
        for cell in [[0, 0], [69, 39], [63, 31], [64, 2], [5, 32]] {
            let [left, top] = map.cell_center(cell).map(|it| it as i32 - random.i32(..24).rem_euclid(24));
            let rows = whole.pixels().chunks(1100).skip((top + 200) as usize).take(24);
            let right: Vec<Color> =
                rows.flat_map(|row| &row[(left + 50) as usize..][..24]).copied().collect();
            assert!(
                right.iter().any(|color| *color != right[0]) && show([left, top], [24, 24]).pixels() == right,
                "{kind} at {cell:?}"
            );
        }
    }
}

#[test]
fn a_solid_cell_has_its_own_shape_and_a_warning() {
    for kind in KINDS {
        let text = map(
            [3, 3],
            [64, 32],
            kind,
            &(BOXES.to_owned() + &layer([3, 3], "name='a'", "0,0,0,0,1,0,0,0,0")),
        );
        let map = load(text.as_bytes()).unwrap().map;
        let solids = map.solids(["a"]).unwrap();
        assert!(solids.warnings()[0].contains("not exact"), "{kind}");
        let [x, y] = map.cell_center([1, 1]);
        let points =
            (0..80 * 48).map(|index| [x + (index % 80) as f32 - 39.7, y + (index / 80) as f32 - 23.7]);
        let is_inside =
            |[x, y]: [f32; 2], [right, down]: [f32; 2]| map.cell_at([x + right, y + down]) == Some([1, 1]);
        for point in points {
            let around =
                [[2.0, 2.0], [2.0, -2.0], [-2.0, 2.0], [-2.0, -2.0], [0.0, 0.0], [-4.0, 0.0], [4.0, 0.0]]
                    .map(|step| is_inside(point, step));
            assert!(around.contains(&solids.contains(point)), "{kind} at {point:?}");
        }
        assert!(solids.contains([x, y]) && map.cell_at([-999.0, 0.0]).is_none());
    }
}

#[test]
fn isometric_objects_are_handed_over_in_the_world() {
    let objects = "<objectgroup><object x='2' y='2' width='2' height='4'/><object gid='2' x='4' y='4' width='2' height='1'/></objectgroup>";
    let text = map([2, 2], [4, 2], KINDS[0], &(BOXES.to_owned() + objects));
    let object = &load(text.as_bytes()).unwrap().objects[0];
    let corners = vec![[0.0, 0.0], [2.0, 1.0], [-2.0, 3.0], [-4.0, 2.0]];
    assert_eq!((object.position, &object.shape), ([4.0, 2.0], &ObjectShape::Polygon(corners)));
    assert_eq!(picture(&text), "........ ........ ........ ...gg...");
}
