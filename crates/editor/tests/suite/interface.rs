//! The widgets do what they show.

use eframe::egui::{self, Key, Modifiers, vec2};
use emberlight::Burst;
use emberlight::parameters::{Kind, Parameters, Value};

use crate::driver::Driver;
use crate::editing::{TYPED, path};
use crate::files::{MAP, write_image};

const TWO: &str = "size = [160, 90]\n\n[[effects.a]]\ncount = 60\nstyle = 'dot'\nsize = 3\ncolor = '#f00'\n\n\
    [[effects.a]]\ncount = 60\nstyle = 'dot'\nsize = 3\ngradient = ['#00f', '#0ff']\n\n[[emitters]]\neffect = 'a'\nposition = [80, 45]\n";

fn get(driver: &mut Driver, key: &str) -> Value {
    driver.session().project.tree().get(&path(key))
}

/// One undo takes back all that was done.
#[track_caller]
fn undo(driver: &mut Driver, text: &str) {
    assert_ne!(driver.text(), text);
    driver.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(driver.text(), text);
}

#[test]
fn the_gallery_is_live_and_a_tile_opens_its_preset() {
    let mut driver = Driver::sized(None, [1280.0, 720.0], 1.0);
    let tile = |driver: &mut Driver| {
        let (picture, rect) = (driver.screenshot("last"), driver.node("Campfire").rect());
        image::imageops::crop_imm(&picture, rect.left() as u32, rect.top() as u32, 200, 120).to_image()
    };
    let is_lit = |picture: &image::RgbaImage| picture.pixels().any(|pixel| pixel[0] > 230);
    driver.until(|driver| is_lit(&tile(driver)));
    let before = tile(&mut driver);
    driver.until(|driver| tile(driver) != before);
    driver.click("Campfire");
    assert!(
        driver.text().contains("[[effects.campfire]] # Coals")
            && driver.has("particles")
            && driver.has("CPU")
    );
}

#[test]
fn every_key_of_a_burst_is_found_with_its_unit_and_help() {
    let mut driver = Driver::paused(TWO, 10.0);
    for row in Burst::parameters() {
        driver.type_in("Find a setting", row.name);
        let name = row.name[..1].to_uppercase() + &row.name[1..].replace('_', " ");
        let label = name + &row.unit.map(|unit| unit.to_string()).unwrap_or_default();
        assert!(driver.has(&label) || row.kind == Kind::Grid && driver.has("columns, rows"), "{label}");
    }
    driver.type_in("Find a setting", "life");
    driver.node("Lifeticks").hover();
    driver.until(|driver| driver.has("How long a particle lives") && driver.has("0 to 60,000, or type inf"));
    assert_eq!(driver.text(), TWO, "looking at a key has changed it");
}

#[test]
fn numbers_are_typed_and_dragged_and_a_drag_is_one_step() {
    let mut driver = Driver::paused(TYPED, 10.0);
    driver.drag("Life max", [60.0, 0.0]);
    assert!(matches!(get(&mut driver, "effects.spark.0.life"), Value::Range([18.0, most]) if most > 40.0));
    assert_eq!(driver.session().player().elapsed(), 10.0);
    undo(&mut driver, TYPED);
    for (typed, right) in
        [("2,5", [2.5, 2.5]), ("inf", [f32::INFINITY; 2]), ("1e9", [18.0, 60_000.0]), ("nan", [18.0, 34.0])]
    {
        driver.type_in("Life max", typed);
        assert_eq!(get(&mut driver, "effects.spark.0.life"), Value::Range(right), "{typed}");
        driver.press(Modifiers::COMMAND, Key::Z);
    }
    driver.click("Count");
    driver.harness.event(egui::Event::Text("25".into()));
    driver.press(Modifiers::COMMAND, Key::S);
    assert_eq!(
        std::fs::read_to_string(driver.folder.path().join("scene.toml")).unwrap(),
        TYPED.replace("14 #", "25 #")
    );
}

#[test]
fn a_number_that_is_being_typed_goes_to_the_burst_that_it_was_typed_for() {
    let mut driver = Driver::paused(TWO, 10.0);
    for other in ["Lane a 2", "60 × dot", "Bar a 2 life", "Bloom"] {
        driver.click("Lane a 1");
        driver.click("Count");
        driver.harness.event(egui::Event::Text("7".into()));
        driver.settle();
        driver.click(other);
        assert_eq!(driver.text(), TWO.replacen("count = 60", "count = 7", 1), "{other}");
        undo(&mut driver, TWO);
    }
}

#[test]
fn no_value_is_changed_by_being_shown_or_focused() {
    let mut driver = Driver::paused(TWO, 10.0);
    let lines = [
        "gain = []",
        "gain = [2000, 0]",
        "gain = [[0.5, 1], [0.2, 0]]",
        "life = nan",
        "life = [9, 2]",
        "speed = inf",
        "gradient = []",
        "gradient = [[0, '#fff'], [1.5, '#000']]",
        "area = { ring = [9, 2] }",
        "cone = -5",
        "rate = 0.0005",
        "life = inf",
    ];
    for line in lines {
        let text = TWO.replacen("color = '#f00'", line, 1);
        driver.session().project.type_text(&text);
        driver.settle();
        for field in ["Rate", "Life"].into_iter().filter(|field| line.starts_with(&field.to_lowercase())) {
            driver.click(field);
            driver.press(Modifiers::NONE, Key::Enter);
        }
        assert_eq!(driver.text(), text);
    }
}

#[test]
fn a_maps_walls_and_glowing_colours_are_set_in_the_panels() {
    let mut driver = Driver::paused(TWO, 10.0);
    write_image(&driver.folder.path().join("tiles.png"), [8, 8]);
    std::fs::write(driver.folder.path().join("level.tmx"), MAP.replace("../art/", "")).unwrap();
    driver.drop_file(&driver.folder.path().join("level.tmx"));
    driver.click("Picture");
    driver.type_in("Add to Solid", "ground");
    driver.screenshot("walls");
    driver.click("Add");
    driver.click("Emissive colour");
    assert!(driver.has("is not in the map or the palette"));
    driver.type_in("Color digits", "#96826e");
    assert!(driver.session().project.mistake().is_none() && driver.text().contains("solid = [\"ground\"]"));
}

#[test]
fn curves_and_gradients_are_edited_by_their_keys_and_stops() {
    let mut driver = Driver::paused(TWO, 10.0);
    driver.click("Lane a 2");
    driver.click("Gain plot");
    driver.drag("Gain key 2", [-60.0, -18.0]);
    let Value::Curve(curve) = get(&mut driver, "effects.a.1.gain") else { panic!() };
    assert!(matches!(curve.keys(), [(0.0, 1.0), (0.2..0.3, 0.7..0.8), (1.0, 0.0)]), "{curve:?}");
    driver.node("Gain key 2").click_secondary();
    driver.settle();
    assert_eq!(get(&mut driver, "effects.a.1.gain"), Value::Curve(emberlight::Curve::FADE));

    driver.click("Gradient band");
    driver.drag("Gradient stop 2", [77.0, 0.0]);
    driver.click("Gradient stop 2");
    driver.screenshot("picker");
    driver.type_in("Gradient stop 2 digits", "F80");
    assert!(
        driver.text().contains(r##"gradient = [[0, "#0000ff"], [0.75, "#ff8800"], [1, "#00ffff"]]"##),
        "{}",
        driver.text()
    );
}

#[test]
fn one_drag_recolours_a_whole_effect() {
    let mut driver = Driver::paused(TWO, 10.0);
    driver.click("a");
    let third = driver.node("Shift hue").rect().width() / 3.0;
    driver.drag("Shift hue", [third, 0.0]);
    assert_eq!(
        driver.text(),
        TWO.replace("'#f00'", "\"#00ff00\"").replace("'#00f', '#0ff'", "\"#ff0000\", \"#ff00ff\"")
    );
    undo(&mut driver, TWO);
}

#[test]
fn the_timeline_scrubs_steps_and_moves_bursts() {
    let mut driver = Driver::paused(TWO, 45.0);
    let ruler = driver.node("Playhead").rect().shrink2(vec2(8.0, 0.0));
    let later = driver.brightness();
    driver.drag_from(ruler.center(), vec2(-ruler.width() / 4.0, 0.0));
    driver.press(Modifiers::NONE, Key::ArrowRight);
    assert_eq!(driver.session().player().elapsed(), 16.0);
    assert!(driver.brightness() > later);
    driver.drag_from(ruler.center(), vec2(ruler.width() / 4.0, 0.0));
    assert_eq!(driver.brightness(), later);

    driver.drag("Bar a 2 delay", [ruler.width() / 6.0, 0.0]);
    assert_eq!(get(&mut driver, "effects.a.1.delay"), Value::Range([10.0; 2]));
    undo(&mut driver, TWO);
    driver.drag("Bar a 1 life", [-ruler.width() / 2.0, 0.0]);
    assert_eq!(get(&mut driver, "effects.a.0.life"), Value::Range([30.0; 2]));
    driver.press(Modifiers::NONE, Key::Space);
    assert!(driver.session().playback.is_playing());
}

#[test]
fn solo_shows_what_muting_the_others_does() {
    let mut driver = Driver::paused(TWO, 20.0);
    driver.click("Handles");
    let both = driver.brightness();
    driver.click("Mute a 1");
    let second = driver.brightness();
    driver.click("Mute a 1");
    driver.click("Solo a 2");
    assert!(driver.brightness() == second && 0.0 < second && second < both);
    assert_eq!(driver.text(), TWO);
}

#[test]
fn a_handle_follows_the_pointer_at_any_pan_and_zoom() {
    let mut driver = Driver::paused(&format!("{TWO}\n[lighting]\n\n[[lights]]\nposition = [60, 40]\n"), 20.0);
    let (text, fitted) = (driver.text(), driver.harness.state().picture_rect());
    driver.drag_from(fitted.left_top() + vec2(20.0, 20.0), vec2(40.0, 10.0));
    driver.harness.hover_at(fitted.center());
    driver.harness.event(egui::Event::Zoom(3.0));
    driver.settle();
    let zoomed = driver.harness.state().picture_rect();
    assert!((zoomed.width() / fitted.width() - 3.0).abs() < 0.01 && zoomed.center() != fitted.center());
    // The picture reaches past the window, and the effect is still where its handle is.
    let (picture, emitter) =
        (driver.screenshot("zoomed"), driver.node("Emitter of a: position").rect().center());
    assert!(emitter.distance(zoomed.center()) < 1.0);
    let on_ring = (-9..=9)
        .map(|dy| picture[((emitter.x - zoomed.width() / 8.0) as u32, (emitter.y + 5.0 * dy as f32) as u32)]);
    assert!(on_ring.into_iter().any(|pixel| pixel.0[..3].iter().any(|&value| value > 200)));

    driver.drag("Lamp 1: position", vec2(5.0, 4.0) * zoomed.width() / 160.0);
    assert_eq!(
        (get(&mut driver, "lights.0.position"), &driver.session().selected),
        (Value::Vector([65.0, 44.0]), &path("lights.0"))
    );
    undo(&mut driver, &text);
    driver.press(Modifiers::NONE, Key::F);
    assert_eq!(driver.harness.state().picture_rect(), fitted);
}

#[test]
fn a_dropped_screenshot_stands_behind_the_effect_and_is_lit_by_it() {
    let mut driver = Driver::paused(TWO, 10.0);
    let image = driver.folder.path().join("Level 1.PNG");
    write_image(&image, [40, 30]);
    driver.drop_file(&image);
    driver.screenshot("image");
    driver.click("A backdrop");
    assert!(driver.text().contains("size = [160, 120]\nbackdrop = \"Level 1.PNG\""));
    driver.click("Day");
    let day = driver.brightness();
    driver.click("Night");
    let (lit, beside) =
        (driver.screenshot("night"), driver.harness.state().picture_rect().lerp_inside(vec2(0.25, 0.5)));
    driver.go_to(60.0);
    let (dark, beside) = (driver.screenshot("last"), (beside.x as u32, beside.y as u32));
    assert!(driver.brightness() < day / 2.0 && lit[beside][0] > dark[beside][0] + 10);
    undo(&mut driver, TWO);
}

#[test]
fn the_text_is_typed_in_and_a_mistake_shows_its_line() {
    let mut driver = Driver::paused(TWO, 10.0);
    driver.press(Modifiers::NONE, Key::T);
    driver.node("The file's text").focus();
    driver.press(Modifiers::COMMAND, Key::End);
    "scael = 2".chars().for_each(|letter| driver.harness.event(egui::Event::Text(letter.into())));
    driver.settle();
    assert!(driver.has("Line 18: unknown key scael; did you mean scale?") && driver.has("120 particles"));
    undo(&mut driver, TWO);
}

#[test]
fn an_export_shows_progress_and_leaves_nothing_if_it_is_cancelled() {
    let mut driver = Driver::paused(TWO, 10.0);
    let folder = driver.folder.path().to_owned();
    driver.click("Mute a 2");
    driver.press(Modifiers::COMMAND, Key::E);
    assert!(driver.has("Mute or solo leaves out: 60 × dot."));
    driver.type_in("Sheet x", "50");
    assert!(driver.has("Progress"));
    driver.click("Export");
    driver.click("Cancel");
    assert!(!driver.has("Export preview") && !folder.join("scene.png").exists());

    driver.click("Export…");
    driver.type_in("Sheet x", "2");
    driver.until(|driver| driver.has("10 frames of 160 × 90") && driver.has("scene.json"));
    driver.click("All frames");
    driver.screenshot("sheet");
    driver.click("Export");
    let sheet = image::open(folder.join("scene.png")).unwrap().into_rgba8();
    assert_eq!((sheet.dimensions(), sheet[(0, 0)][3], sheet[(80, 45)][3]), ((320, 450), 0, 255));
    assert!(folder.join("scene.json").is_file());
    driver.click("Export…");
    driver.until(|driver| driver.has("will be replaced"));
}

#[test]
fn a_full_pool_is_given_room_and_an_export_tells_of_a_mistake() {
    let mut driver = Driver::paused(&format!("{TWO}pool = 'few'\n\n[pools.few]\ncapacity = 50\n"), 10.0);
    driver.click("Make room");
    assert!(driver.text().ends_with("[pools.few]\ncapacity = 200\n") && driver.has("120 particles"));
    driver.session().project.type_text(&format!("{TWO}scael = 2"));
    driver.press(Modifiers::COMMAND, Key::E);
    assert!(driver.has("The file has a mistake"));
}
