//! The window loop, in real windows. It needs `Xvfb`, `xdotool` and `setxkbmap`, so plain `cargo test`
//! leaves it out.

mod desktop;
mod probe;

use std::process::{Command, ExitCode};

use self::desktop::{Desktop, Program, SCALE_FACTOR};
use self::probe::TITLE;

/// A window needs a main thread, so this program starts itself again to be the game.
const AS_PROBE: &str = "EMBERLIGHT_PROBE";

fn main() -> ExitCode {
    if std::env::var_os(AS_PROBE).is_some() {
        return probe::run();
    }
    run(a_key_is_known_by_its_letter_and_by_its_place);
    run(a_click_is_in_world_units_at_any_window_size);
    run(a_window_is_sized_in_logical_pixels);
    run(a_key_that_was_down_before_the_focus_came_is_not_a_press);
    run(a_size_that_no_window_can_have_is_clamped);
    run(an_error_of_the_game_is_printed_and_fails_the_program);
    run(a_frame_that_cannot_be_drawn_ends_the_game_unless_it_recovers);
    run(the_viewer_outlives_a_mistake_and_loads_the_repair);
    run(the_viewer_reloads_a_shader_as_it_is_saved);
    run(the_viewer_loads_a_missing_texture_once_it_is_there);
    ExitCode::SUCCESS
}

fn run(test: impl FnOnce(&Desktop)) {
    println!("test {}", std::any::type_name_of_val(&test));
    test(&Desktop::new());
}

fn start_probe(desktop: &Desktop) -> Program {
    start_probe_with(desktop, |command| command)
}

fn start_probe_with(desktop: &Desktop, change: impl FnOnce(&mut Command) -> &mut Command) -> Program {
    let mut command = Command::new(std::env::current_exe().unwrap());
    change(command.env(AS_PROBE, ""));
    let game = desktop.start(command);
    game.prints("running");
    game
}

fn a_key_is_known_by_its_letter_and_by_its_place(desktop: &Desktop) {
    const PLACE_OF_W: &str = "25";
    desktop.run("setxkbmap fr");
    let game = start_probe(desktop);
    desktop.press(TITLE, PLACE_OF_W);
    game.prints("pressed [At('w'), Char('z')]");
    desktop.press(TITLE, "Return");
    game.exits_with(0);
}

fn a_click_is_in_world_units_at_any_window_size(desktop: &Desktop) {
    let game = start_probe(desktop);
    desktop.act(TITLE, "mousemove --window %1 40 60 click 1");
    game.prints("clicked Some([1020.0, 30.0])");
    desktop.act(TITLE, "windowsize --sync 1 1 windowsize --sync 400 200 mousemove --window %1 80 40 click 1");
    game.prints("clicked Some([1020.0, 10.0])");
    desktop.press(TITLE, "Escape");
    game.exits_with(0);
}

fn a_window_is_sized_in_logical_pixels(desktop: &Desktop) {
    let game = start_probe_with(desktop, |command| command.env(SCALE_FACTOR, "2"));
    desktop.act(TITLE, "mousemove --window %1 360 120 click 1");
    game.prints("clicked Some([1090.0, 30.0])");
}

fn a_key_that_was_down_before_the_focus_came_is_not_a_press(desktop: &Desktop) {
    let game = start_probe(desktop);
    // Either would end the game. X repeats only the last key to go down, and never Shift.
    desktop.run("xdotool keydown Escape keydown Tab keydown Shift_L");
    desktop.act(TITLE, "windowfocus --sync");
    game.prints("holding Shift");
    desktop.run("xdotool keyup Shift_L keyup Tab keyup Escape");
    desktop.press(TITLE, "w");
    game.prints("pressed [Char('w'), At('w')]");
}

fn a_size_that_no_window_can_have_is_clamped(desktop: &Desktop) {
    let game = start_probe_with(desktop, |command| command.args(["--size", "70000x10"]));
    desktop.press(TITLE, "Return");
    game.exits_with(0);
}

fn an_error_of_the_game_is_printed_and_fails_the_program(desktop: &Desktop) {
    let game = start_probe(desktop);
    desktop.press(TITLE, "Tab");
    game.prints("error: the saved game is full");
    game.exits_with(1);
}

fn a_frame_that_cannot_be_drawn_ends_the_game_unless_it_recovers(desktop: &Desktop) {
    let game = start_probe(desktop);
    desktop.press(TITLE, "Down");
    game.prints("error: `position`");
    game.exits_with(1);

    let game = start_probe(desktop);
    desktop.press(TITLE, "Up");
    for _ in 0..2 {
        desktop.press(TITLE, "Down");
        game.prints("recovered from `position`");
    }
    desktop.press(TITLE, "Return");
    game.exits_with(0);
}

fn the_viewer_outlives_a_mistake_and_loads_the_repair(desktop: &Desktop) {
    let folder = tempfile::tempdir().unwrap();
    let save = |text: &str| std::fs::write(folder.path().join("a.toml"), text).unwrap();
    save("size = [64, 48]");
    let mut command = Command::new(env!("CARGO_BIN_EXE_emberlight"));
    command.args(["view", "a.toml", "--size", "128x96"]).current_dir(folder.path());
    let viewer = desktop.start(command);
    viewer.prints("a.toml: loaded");

    save("size = [64, 48]\nsead = 2");
    viewer.prints("error: a.toml:2:");
    save("size = [64, 48]\nseed = 2");
    viewer.prints("a.toml: loaded");

    std::fs::remove_dir_all(folder.path()).unwrap();
    viewer.prints("error: a.toml");
    std::fs::create_dir(folder.path()).unwrap();
    save("size = [64, 48]");
    viewer.prints("a.toml: loaded");
    desktop.press("a.toml", "Escape");
    viewer.exits_with(0);
}

fn the_viewer_reloads_a_shader_as_it_is_saved(desktop: &Desktop) {
    let folder = tempfile::tempdir().unwrap();
    let save = |name: &str, text: &str| std::fs::write(folder.path().join(name), text).unwrap();
    let shade =
        |color: &str| save("a.wgsl", &format!("fn shade(shape: Shape) -> vec4f {{\n    return {color};\n}}"));
    save("a.toml", "effects.e = [{ style = 'dot', shader = 'a.wgsl' }]\nemitters = [{ effect = 'e' }]");
    shade("vec4f(1.0)");
    let mut command = Command::new(env!("CARGO_BIN_EXE_emberlight"));
    command.args(["view", "a.toml", "--size", "128x96"]).current_dir(folder.path());
    let viewer = desktop.start(command);
    viewer.prints("a.toml: loaded");

    shade("white");
    viewer.prints("a.wgsl:2:12:");
    shade("vec4f(0.5)");
    viewer.prints("a.toml: loaded");
    desktop.press("a.toml", "Escape");
    viewer.exits_with(0);
}

fn the_viewer_loads_a_missing_texture_once_it_is_there(desktop: &Desktop) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.toml"), "effects.e = [{ texture = 'a.png' }]").unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_emberlight"));
    command.args(["view", "a.toml", "--size", "128x96"]).current_dir(folder.path());
    let viewer = desktop.start(command);
    viewer.prints("cannot load `a.png`");

    let image = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/images/cave.png");
    std::fs::copy(image, folder.path().join("a.png")).unwrap();
    viewer.prints("a.toml: loaded");
    desktop.press("a.toml", "Escape");
    viewer.exits_with(0);
}
