//! Nothing is cut off, in any panel. Set `SCREENSHOTS` to a folder to look at them.

use eframe::egui::{Key, Modifiers, Rect, Role, pos2};
use egui_kittest::kittest::{NodeT, Queryable};

use crate::driver::{Driver, template};

/// Controls lie within the window, unless they are scrolled away, and none covers another.
fn look(driver: &mut Driver, name: &str) {
    let window = driver.harness.ctx.content_rect();
    driver.screenshot(&format!("{name}-{}x{}", window.width(), driver.harness.ctx.pixels_per_point()));
    let fields = driver.harness.query_all_by(|node| {
        matches!(
            node.role(),
            Role::SpinButton | Role::ComboBox | Role::TextInput | Role::CheckBox | Role::Button
        )
    });
    let named = fields.filter(|node| node.accesskit_node().bounding_box().is_some()).map(|node| {
        (node.accesskit_node().label().unwrap_or_default(), node.accesskit_node().role(), node.rect())
    });
    let named = Vec::from_iter(named);
    assert!(named.len() > 3, "{name}");
    for (label, _, rect) in &named {
        let sideways = Rect::from_min_max(pos2(-0.5, f32::MIN), pos2(window.right() + 0.5, f32::MAX));
        assert!(sideways.contains_rect(*rect), "in {name}, {label} is at {rect:?}");
    }
    if let Some(stage) = driver.harness.query_by_label("Stage").map(|node| node.rect().x_range().expand(0.5))
    {
        for label in ["Night", "Handles", "Length"] {
            assert!(
                stage.contains(driver.node(label).rect().right()),
                "in {name}, {label} is under the inspector"
            );
        }
    }
    for pair in named.windows(2).filter(|pair| pair.iter().all(|it| it.1 != Role::Button)) {
        assert!(!pair[0].2.shrink(0.6).intersects(pair[1].2), "in {name}: {pair:?}");
    }
}

fn tour(size: [f32; 2], scale: f32) {
    let mut driver = Driver::sized(None, size, scale);
    driver.harness.run_steps(24);
    look(&mut driver, "gallery");
    driver.click("Grenade");
    driver.go_to(22.0);
    driver.click("Lane grenade 4");
    look(&mut driver, "burst");
    for group in [
        "Sub-effect",
        "Blending and depth",
        "Colour and light",
        "Texture",
        "Beams, arcs and ribbons",
        "Shape",
        "Motion",
        "Spawn",
    ] {
        driver.harness.get_by_role_and_label(Role::Button, group).click_accesskit();
        driver.settle();
        (0..6).for_each(|_| driver.node(group).scroll_down());
        driver.settle();
        look(&mut driver, group);
        driver.harness.get_by_role_and_label(Role::Button, group).click_accesskit();
    }
    for thing in ["Lamp", "Polygon occluder", "Portal", "Mark", "Emitter"] {
        driver.click("Add");
        driver.click(thing);
        look(&mut driver, thing);
    }
    driver.click("grenade");
    look(&mut driver, "effect");
    for settings in ["Picture", "Pool and forces", "Bloom", "Lighting", "Camera", "Pixel art"] {
        driver.node(settings).click_accesskit();
        driver.settle();
        if settings == "Pixel art" {
            driver.click("On");
        }
        look(&mut driver, settings);
    }

    let mut driver = Driver::sized(Some(&template("laser")), size, scale);
    driver.go_to(30.0);
    driver.click("Export…");
    driver.until(|driver| driver.has("scene.json"));
    look(&mut driver, "export");
    driver.press(Modifiers::NONE, Key::Escape);
    let mistaken = driver.text().replacen("life", "lief", 1);
    driver.session().project.type_text(&mistaken);
    driver.settle();
    driver.click("Show the line");
    look(&mut driver, "mistake");
    driver.click("View");
    look(&mut driver, "menu");
    driver.click("Keys and mouse");
    look(&mut driver, "keys");
    driver.click("Close");
    driver.harness.state_mut().workspace.quit();
    driver.settle();
    look(&mut driver, "unsaved");
}

#[test]
fn all_fits_at_1280_by_720() {
    tour([1280.0, 720.0], 1.0);
}

#[test]
fn all_fits_the_smallest_window_on_a_dense_display() {
    tour([900.0, 520.0], 2.0);
}

#[test]
fn the_picture_in_the_manual_shows_every_part() {
    let mut driver = Driver::sized(None, [1280.0, 720.0], 1.25);
    driver.click("Grenade");
    driver.go_to(24.0);
    driver.click("Fireball heart");
    driver.node("Stage").hover();
    driver.harness.run_steps(20);
    driver.screenshot("manual");
    assert!(
        ["Burst: cone", "Gradient band", "Gain plot", "Bar grenade 4 life", "particles"]
            .iter()
            .all(|part| driver.has(part))
    );
}

#[test]
fn every_starter_shows() {
    let mut driver = Driver::paused("size = [320, 180]", 8.0);
    driver.click("Handles");
    for starter in emberlight_editor::model::commands::Starter::ALL {
        driver.click("Burst…");
        driver.click(starter.name);
        assert!(driver.brightness() > 0.05, "{}", starter.name);
        driver.screenshot(&format!("starter-{}", starter.name));
        driver.press(Modifiers::COMMAND, Key::Z);
    }
}
