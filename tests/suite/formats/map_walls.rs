//! Walls from object layers, classes and collision shapes.

use emberlight::{Color, ObjectShape, Result, Scene, ScenePlayer, Simulator, SolidParts, Solids, TiledFile};

use super::images::rgba_png;
use super::tiled::{layer, load, map};
use super::{RED, assert_refused};
use crate::support::devices;

/// Tiles of 1 pixel, drawn at 8: a slab in the lower half, a plain rock, and a plant with a thorn at its top left.
const TILES: &str =
    "<tileset firstgid='1' tilewidth='1' tileheight='1' tilerendersize='grid'><image source='art/rgb.png'/>
    <tile id='0'><properties><property name='collides' type='bool' value='true'/></properties>
     <objectgroup><object y='0.5' width='1' height='0.5'/></objectgroup></tile>
    <tile id='1' type='rock'/>
    <tile id='2' class='plant'><objectgroup><object type='thorn' width='0.25' height='0.25'/>
     <object x='0.75' y='0.75' width='0.25' height='0.25'/></objectgroup></tile></tileset>";

const SHAPES: &str = "<objectgroup name='shapes' visible='0' offsetx='10'>
    <object x='10' y='10' width='40' height='20'><ellipse/></object>
    <object x='100' y='10' width='40' height='10' rotation='90'/>
    <object x='10' y='100'><polygon points='0,0 40,0 40,-40'/></object>
    <object x='70' y='60'><polyline points='0,0 30,30 60,0'/></object>
    <object x='60' y='100' width='40' height='16'><capsule/></object>
    <object x='5' y='45'><point/></object></objectgroup>";

pub fn examples() -> [String; 3] {
    let row = TILES.to_owned() + &layer([4, 1], "name='a'", "1,2,3,1073741825");
    [
        map([4, 1, 8], "", &row),
        map([20, 16, 8], "", SHAPES),
        map([4, 1, 8], "orientation='hexagonal' staggeraxis='x' hexsidelength='4'", &row),
    ]
}

/// The first 32×8 pixels, at every second one.
fn letters(solids: &Solids) -> String {
    let letter =
        |x: u8, y: u8| if solids.contains([x, y].map(|it| f32::from(it) * 2.0 + 1.0)) { '#' } else { '.' };
    [0, 1, 2, 3].map(|y| String::from_iter((0..16).map(|x| letter(x, y)))).join(" ")
}

fn scene(keys: &str, objects: &str) -> Result<Scene> {
    let content = format!("<objectgroup name='walls'>{objects}</objectgroup>");
    let text = format!("size = [160, 128]\nmap = 'a.tmx'\n{keys}");
    Scene::parse_with(&text, "scene.toml", |_| Ok(map([10, 8, 16], "", &content)))
}

#[test]
fn classes_and_collision_shapes_are_handed_over() {
    let file = load(examples()[0].as_bytes()).unwrap();
    assert_eq!(Vec::from_iter(file.tile_classes), [(1, "rock".into()), (2, "plant".into())]);
    let [slab] = &file.tile_shapes[&0][..] else { panic!("{:?}", file.tile_shapes) };
    assert_eq!((slab.position, slab.size, &slab.shape), ([0.0, 0.5], [1.0, 0.5], &ObjectShape::Rectangle));
    assert_eq!(file.tile_shapes[&2][0].class, "thorn");
}

#[test]
fn tiles_are_solid_by_layer_by_shape_and_by_class() {
    let (map, none) = (load(examples()[0].as_bytes()).unwrap().map, SolidParts::new);
    for (parts, right) in [
        (
            none().with_shape_layers(["a"]),
            "........#...#### ............#### ####............ ####.......#....",
        ),
        (
            none().with_shape_layers(["a"]).with_layers(["a"]),
            "....#####...#### ....####....#### ########........ ########...#....",
        ),
        (
            none().with_classes(["rock", "thorn"]),
            "....#####....... ....####........ ....####........ ....####........",
        ),
        (
            none().with_classes(["collides"]),
            "............#### ............#### ####............ ####............",
        ),
    ] {
        let solids = map.solids_of(&parts).unwrap();
        assert_eq!((letters(&solids).as_str(), solids.warnings()), (right, &[][..]), "{parts:?}");
    }
    let whole = map.solids(["a"]).unwrap();
    assert!(!letters(&whole).contains('.') && whole.warnings()[0].contains("have collision shapes"));
    assert_eq!(whole.cell_at([31.0, 7.0]), Some([3, 0]));
    assert_refused(
        map.solids_of(&none().with_classes(["rok"])),
        "\"rok\" is not in the map, which has [\"collides\"",
    );
}

#[test]
fn a_tile_object_is_solid_in_its_shapes_or_else_in_its_box() {
    let objects = "<objectgroup name='a'><object gid='1' y='8' width='16' height='8'/>
        <object gid='2' x='24' y='2' width='4' height='2' rotation='90'/></objectgroup>";
    let map = load(map([4, 1, 8], "", &(TILES.to_owned() + objects)).as_bytes()).unwrap().map;
    let right = "................ ............#... ########....#... ########........";
    assert_eq!(letters(&map.solids(["a"]).unwrap()), right);
    assert_eq!(
        letters(&map.solids_of(&SolidParts::new().with_classes(["rock", "collides"])).unwrap()),
        right
    );
}

#[test]
fn the_shapes_of_an_isometric_tileset_lie_on_the_ground_under_the_tile() {
    let content = "<tileset firstgid='1' tilewidth='32' tileheight='48'><grid orientation='isometric' width='32' height='16'/>
        <image source='a'/><tile id='0'><objectgroup><object width='16' height='16'/></objectgroup></tile></tileset>";
    let text = map([1, 1, 32], "", content);
    let file =
        TiledFile::from_bytes(text.as_bytes(), &[("a", &rgba_png([32, 48], &[RED; 32 * 48]))]).unwrap();
    let diamond = ObjectShape::Polygon(vec![[0.0, 0.0], [16.0, 8.0], [0.0, 16.0], [-16.0, 8.0]]);
    assert_eq!((file.tile_shapes[&0][0].position, &file.tile_shapes[&0][0].shape), ([16.0, 32.0], &diamond));
}

#[test]
fn each_kind_of_object_is_solid_in_its_own_shape() {
    let solids = load(examples()[1].as_bytes()).unwrap().map.solids(["shapes"]).unwrap();
    assert!(solids.warnings()[0].contains("cells of 2×2 pixels"), "{:?}", solids.warnings());
    let inside = [[40, 20], [23, 20], [105, 45], [55, 95], [95, 75], [90, 101], [73, 108]];
    let outside = [[22, 12], [115, 15], [25, 65], [110, 70], [110, 60], [70, 100], [15, 45]];
    for (points, right) in [(inside, true), (outside, false)] {
        assert_eq!(points.map(|point| solids.contains(point.map(|it| it as f32 + 0.5))), [right; 7]);
    }
}

#[test]
fn the_grid_is_as_coarse_as_the_walls_allow_and_reaches_past_the_map() {
    let last_cell = |objects: &str| {
        let text = map([10, 8, 16], "", &format!("<objectgroup name='a'>{objects}</objectgroup>"));
        let solids = load(text.as_bytes()).unwrap().map.solids(["a"]).unwrap();
        (solids.cell_at([159.9, 127.9]).unwrap(), solids.warnings().join(" "))
    };
    assert_eq!(last_cell("<object x='16' width='32' height='16'/>"), ([9, 7], String::new()));
    assert_eq!(last_cell("<object x='8' width='32' height='4'/>"), ([39, 31], String::new()));
    assert_eq!(last_cell("<object x='-32' width='32' height='16'/>"), ([11, 7], String::new()));
    assert!(last_cell("<object x='1e6' width='32' height='16'/>").1.contains("outside the map are left out"));
    assert!(last_cell("<object><point/></object>").1.contains("has no tile or shape"));

    // More cells than a grid may have.
    let wide = map(
        [10_000, 1, 8],
        "",
        &(TILES.to_owned() + &layer([10_000, 1], "name='a'", &("0,".repeat(9999) + "2"))),
    );
    let solids = load(wide.as_bytes()).unwrap().map.solids(["a"]).unwrap();
    assert!(
        solids.contains([79_996.0, 4.0])
            && solids.warnings()[0].contains("16×8 pixels, as the map is too large")
    );
}

#[test]
fn a_fence_on_the_edges_of_the_map_is_whole() {
    let fence =
        "<objectgroup name='a'><object><polyline points='0,0 32,0 32,16 0,16 0,0'/></object></objectgroup>";
    let solids = load(map([4, 2, 8], "", fence).as_bytes()).unwrap().map.solids(["a"]).unwrap();
    assert_eq!(
        [[9.0, 0.5], [0.5, 9.0], [9.0, 16.5], [32.5, 9.0]].map(|point| solids.contains(point)),
        [true; 4]
    );
}

#[test]
fn tiles_whose_pictures_are_lost_are_still_walls() {
    let content = format!(
        "<tileset firstgid='1' source='lost.tsx'/>{}<objectgroup name='a' visible='0'><object gid='1' x='16' y='8' width='8' height='4'/></objectgroup>",
        layer([4, 1], "name='a' visible='0'", "1,0,0,0")
    );
    let solids = load(map([4, 1, 8], "", &content).as_bytes()).unwrap().map.solids(["a"]).unwrap();
    assert_eq!(letters(&solids), "####............ ####............ ####....####.... ####....####....");
}

#[test]
fn a_layer_has_classes_too_and_a_class_that_is_not_placed_has_a_warning() {
    let tiles = TILES.replace("<image", "<grid orientation='isometric' width='0' height='0'/><image");
    let map =
        load(map([2, 1, 8], "", &(tiles + &layer([2, 1], "class='cliff'", "0,2"))).as_bytes()).unwrap().map;
    let solids = map.solids_of(&SolidParts::new().with_classes(["cliff", "thorn"])).unwrap();
    assert_eq!([4.0, 12.0].map(|x| solids.contains([x, 4.0])), [false, true]);
    assert_eq!(solids.warnings(), ["the class \"thorn\" makes no wall, as the map places no such tile"]);
}

#[test]
fn a_solid_layer_with_parallax_has_a_warning() {
    let text = map([1, 1, 8], "", &(TILES.to_owned() + &layer([1, 1], "name='a' parallaxx='0.5'", "2")));
    assert!(load(text.as_bytes()).unwrap().map.solids(["a"]).unwrap().warnings()[0].contains("parallax"));
}

#[test]
fn a_thin_line_stops_fast_particles_on_both_simulators() {
    let keys = "solid = ['walls']\nemitters = [{ effect = 'a', position = [80, 20] }]
        effects.a = [{ count = 300, speed = [1, 40], angle = 90, cone = 60, life = 99, walls = { mode = 'stick' }, color = '#fff', style = 'hard', gain = 1 }]
        bloom.intensity = 0";
    let scene = scene(keys, "<object y='50'><polyline points='0,0 160,20'/></object>").unwrap();
    for simulator in [Simulator::Cpu, Simulator::Gpu] {
        let mut player = ScenePlayer::new(scene.clone(), simulator).unwrap();
        player.step(60.0);
        let shot = devices().best.screenshot(&player.frame(), [160, 128]).unwrap();
        let lit = (0..).zip(shot.pixels()).filter(|(_, color)| color.r > 0);
        let depths =
            Vec::from_iter(lit.map(|(index, _)| (index / 160) as f32 - 50.0 - (index % 160) as f32 / 8.0));
        assert!(
            depths.len() > 30 && depths.iter().all(|depth| depth.abs() < 3.5),
            "{simulator:?}: {depths:?}"
        );
    }
}

#[test]
fn a_shape_casts_a_shadow_and_is_lit_a_tile_deep_as_tiles_are() {
    let shot = |keys: &str, lamp: [u32; 2], left: u32| {
        let keys = format!(
            "solid = ['walls']\n{keys}\nbackground = '#fff'\nlighting.ambient = 0\nlights = [{{ position = {lamp:?}, radius = 900 }}]"
        );
        let objects = format!(
            "<object x='64' y='32' width='48' height='64'/><object x='{left}' width='16' height='16'/>"
        );
        let player = ScenePlayer::new(scene(&keys, &objects).unwrap(), Simulator::Cpu).unwrap();
        let shot = devices().webgl2.screenshot(&player.frame(), [160, 128]).unwrap();
        Vec::from_iter(shot.pixels()[64 * 160..][..160].iter().map(|color: &Color| color.r))
    };
    // The second rectangle decides how fine the grid is.
    for lamp in [[20, 64], [72, 64]] {
        let [coarse, fine] = [0, 1].map(|left| shot("", lamp, left));
        assert!(fine[40] > 200 && fine[70] > 100 && fine[90] == 0 && fine[130] == 0, "{fine:?}");
        assert!(coarse.iter().zip(&fine).all(|(a, b)| a.abs_diff(*b) < 24), "{coarse:?}\n{fine:?}");
    }
    assert!(shot("shadowless = ['walls']", [20, 64], 1)[130] > 200);
}

#[test]
fn a_scene_names_its_solid_parts_and_passes_their_warnings_on() {
    let slope =
        "<object type='ramp'><polygon points='0,0 30,0 30,30'/></object><object><text>Hi</text></object>";
    let warnings = scene("solid_classes = ['ramp']", slope).unwrap().warnings();
    assert!(warnings[0].starts_with("in `a.tmx`") && warnings[1].contains("not exact"), "{warnings:?}");
    assert_eq!(scene("solid_shapes = ['walls']\nsolid_cell_size = 1", slope).unwrap().warnings().len(), 2);
    for (side, count) in [(3, 0), (4, 1)] {
        let keys = format!("solid = ['walls']\nsolid_cell_size = {side}");
        assert_eq!(scene(&keys, "<object x='3' width='9' height='6'/>").unwrap().warnings().len(), count);
    }
    assert_refused(scene("solid_classes = ['rmap']", slope), "did you mean `ramp`");
    assert_refused(scene("solid_shapes = ['wall']", slope), "did you mean `walls`");
    assert_refused(scene("solid = ['ramp']", slope), "`ramp` is a class: `solid_classes`");
    assert_refused(scene("solid_classes = ['walls']", slope), "`walls` is a layer: `solid`");
    let far = "<object x='3000' width='1' height='1'/>";
    assert_refused(
        scene("solid = ['walls']\nsolid_cell_size = 0.25", far),
        ":4: `solid_cell_size` of 0.25 makes a grid",
    );
}
