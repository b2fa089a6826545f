//! The `emberlight` command, run as a user runs it.

use std::process::Command;

use emberlight::{Color, ImageFile, Scene, presets};
use tempfile::TempDir;

use crate::support::assert_near;

const SPARK: &str = "size = [32, 16]\nbackground = '#102030'\nbloom.intensity = 0
    effects.e = [{ speed = 2, cone = 0, life = 1000, color = '#ff0000' }]
    emitters = [{ effect = 'e', position = [4, 8] }]";

/// A folder to work in, with [`SPARK`] in `spark.toml`.
struct Desk(TempDir);

struct Outcome {
    status: Option<i32>,
    stdout: String,
    stderr: String,
}

impl Desk {
    fn new() -> Self {
        let desk = Self(TempDir::new().unwrap());
        desk.write("spark.toml", SPARK);
        desk
    }

    fn write(&self, name: &str, text: &str) {
        std::fs::write(self.0.path().join(name), text).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.0.path().join(name)).unwrap()
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_emberlight"));
        command.args(arguments.split(' ')).current_dir(self.0.path());
        command
    }

    fn attempt(&self, arguments: &str) -> Outcome {
        let output = self.command(arguments).output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Outcome { status: output.status.code(), stdout, stderr }
    }

    #[track_caller]
    fn run(&self, arguments: &str) -> Outcome {
        let outcome = self.attempt(arguments);
        assert_eq!(outcome.status, Some(0), "{arguments}: {}", outcome.stderr);
        outcome
    }

    /// The size of a PNG, and one of its pixels.
    fn pixel(&self, name: &str, [x, y]: [u32; 2]) -> ([u32; 2], Color) {
        let ImageFile { image, palette, .. } = ImageFile::load(self.0.path().join(name)).unwrap();
        (image.size(), palette.get(image.slots()[(y * image.size()[0] + x) as usize]))
    }
}

#[test]
fn a_csv_ends_on_the_tick_asked_for_on_either_simulator() {
    let desk = Desk::new();
    for (flags, ticks) in [("0", 0.0), ("2.5 --fps 7", 2.5), ("60 --fps 5000 --sim gpu", 60.0)] {
        desk.run(&format!("render spark.toml -o out.csv --ticks {flags}"));
        let text = String::from_utf8(desk.read("out.csv")).unwrap();
        let row = text.strip_prefix("x,y,vx,vy,age,life,pool\n").unwrap().trim().split(',');
        for (cell, right) in row.zip([4.0 + 2.0 * ticks, 8.0, 2.0, 0.0, ticks, 1000.0, 0.0]) {
            assert_near(cell.parse::<f64>().unwrap(), right, 1e-3, flags);
        }
    }
}

#[test]
fn a_png_is_the_last_frame_and_an_art_file_is_shown_alone() {
    let desk = Desk::new();
    desk.write("SPARK.TOML", SPARK);
    desk.run("render SPARK.TOML -o OUT.PNG --ticks 5 --size 64x32");
    assert_eq!(desk.pixel("OUT.PNG", [2, 2]), ([64, 32], Color::hex(0x102030)));
    assert!(desk.pixel("OUT.PNG", [26, 16]).1.r > 200);
    desk.run("render OUT.PNG -o again.png --limits webgl2");
    assert!(desk.read("again.png") == desk.read("OUT.PNG"));
}

#[test]
fn an_exr_holds_the_light_alone() {
    let desk = Desk::new();
    desk.run("render spark.toml -o out.exr --ticks 5");
    let add = |sum: &mut [f32; 2], _, (r, _, b, _): (f32, f32, f32, f32)| *sum = [sum[0] + r, sum[1] + b];
    let image =
        exr::prelude::read_first_rgba_layer_from_file(desk.0.path().join("out.exr"), |_, _| [0.0; 2], add);
    let [red, blue] = image.unwrap().layer_data.channel_data.pixels;
    assert_near(red, 1.6 * 2.0, 0.03, "the streak");
    assert_eq!(blue, 0.0);
}

#[test]
fn a_gif_plays_in_real_time() {
    let desk = Desk::new();
    desk.run("render spark.toml -o out.gif --ticks 10");
    let decoder = gif::Decoder::new(std::io::Cursor::new(desk.read("out.gif"))).unwrap();
    let frames = Vec::from_iter(decoder.into_iter().map(Result::unwrap));
    assert_eq!((frames.len(), frames.iter().map(|frame| frame.delay).sum()), (6, 20));
    assert!(frames[0].buffer != frames[5].buffer);
}

#[test]
fn a_failure_names_its_cause_and_leaves_the_output_whole() {
    let desk = Desk::new();
    desk.write("bad.toml", &SPARK.replace("speed", "sped"));
    desk.write("crowd.toml", "pool.collisions = {}");
    desk.write("old.gif", "precious");
    desk.run("render spark.toml -o art.png");
    std::fs::create_dir(desk.0.path().join("folder.png")).unwrap();
    let cases = [
        ("art.png -o ./art.png", 1, "would replace the input"),
        ("spark.toml -o folder.png", 1, "is a folder"),
        ("spark.toml -o old.gif --ticks -1", 2, "from 0 to 1000000"),
        ("spark.toml -o art.png --size 1x4096 --limits webgl2", 1, "`size`"),
        ("bad.toml -o old.gif", 1, "bad.toml:4: unknown key `sped`"),
        ("missing.toml -o old.gif", 1, "missing.toml"),
        ("crowd.toml -o old.gif --sim gpu", 1, "crowd.toml: `collisions`"),
        ("spark.toml -o old.gif --sim gpu --limits webgl2", 1, "needs compute"),
        ("spark.toml -o old.gif --size 4096x1 --limits webgl2", 1, "`size`"),
        ("spark.toml -o old.gif --ticks 1000000 --fps 1000000", 1, "steps"),
        ("spark.toml -o old.gif --fps 0", 2, "--fps"),
        ("spark.toml -o old.gif --ticks nan", 2, "--ticks"),
        ("spark.toml -o old.gif --size 0x5", 2, "--size"),
        ("spark.toml -o out.jpg", 1, ".png, .gif, .exr or .csv"),
        ("spark.toml -o old.gif --sheet 2x2", 2, "`--sheet` needs one .png"),
        ("spark.toml -o f%d.png --sheet 2x2", 2, "`--sheet` needs one .png"),
        ("spark.toml -o s.png --sheet 2x0", 2, "--sheet"),
        ("spark.toml -o s.png --sheet 2x2 --fps 30", 2, "`--fps` needs an output other than a `--sheet`"),
        ("spark.toml -o s.png --loop", 2, "`--loop` needs an animation"),
        ("spark.toml -o s.csv --from 3", 2, "`--from` needs an animation"),
        ("spark.toml -o s.exr --alpha black", 2, "`--alpha` needs"),
        ("spark.toml -o s.png --alpha strait", 2, "straight"),
        ("art.png -o s.png --transparent", 2, "needs a scene"),
        ("spark.toml -o old.gif --alpha PREMULTIPLIED", 1, "`--alpha` cannot be premultiplied"),
        ("spark.toml -o a.apng --from 9 --ticks 4", 1, "`--ticks` must be after `--from`"),
        ("spark.toml -o a.apng --trim", 1, "add `--transparent`"),
        ("spark.toml -o a.apng --loop --sim gpu", 1, "`--loop` needs the CPU"),
        ("spark.toml -o folder.png --sheet 2x2", 1, "is a folder"),
        ("spark.toml -o nowhere/out.png", 1, "nowhere/out.png"),
    ];
    for (arguments, status, cause) in cases {
        let outcome = desk.attempt(&format!("render {arguments}"));
        assert!(
            outcome.status == Some(status) && outcome.stderr.contains(cause),
            "{arguments}: {}",
            outcome.stderr
        );
    }
    assert_eq!(desk.read("old.gif"), b"precious");
    assert_eq!(desk.0.path().read_dir().unwrap().count(), 6, "a draft was left behind");
}

#[test]
fn dropped_particles_get_a_warning() {
    let desk = Desk::new();
    desk.write("full.toml", "pool.capacity = 5\nemitters = [{ effect = 'explosion' }]");
    for sim in ["cpu", "gpu"] {
        let warning = desk.run(&format!("render full.toml -o out.csv --sim {sim}")).stderr;
        assert!(
            warning.contains("pool of 5, 15 particles were dropped: the pool's `capacity`"),
            "{sim}: {warning}"
        );
    }
}

#[test]
fn a_picture_taken_after_the_last_death_says_so() {
    let desk = Desk::new();
    for (life, flags, is_warned) in [(8, "", true), (8, " --ticks 60", false), (99, "", false)] {
        desk.write("a.toml", &format!("effects.a = [{{ life = {life} }}]\nemitters = [{{ effect = 'a' }}]"));
        let warning = desk.run(&format!("render a.toml -o out.png{flags}")).stderr;
        assert_eq!(warning.contains("no particle is alive at tick 60"), is_warned, "{warning}");
    }
}

#[test]
fn a_warning_names_the_limit_that_was_hit() {
    let desk = Desk::new();
    let cases = [
        (
            "csv",
            "a = [{ count = 200, life = 0.1, on_death = 'b' }], b = [{ count = 10000, life = 0.1 }]",
            "within one step",
        ),
        ("png", "a = [{ count = 9000, style = 'ring', size = 1000, width = 20 }]", "marks were left out"),
    ];
    for (format, effects, cause) in cases {
        let text =
            format!("pool.capacity = 9000\neffects = {{ {effects} }}\nemitters = [{{ effect = 'a' }}]");
        desk.write("heavy.toml", &text);
        let warning = desk.run(&format!("render heavy.toml -o out.{format} --ticks 1")).stderr;
        assert!(warning.contains(cause) && !warning.contains("capacity"), "{warning}");
    }
}

#[test]
fn a_library_of_effects_passes_a_check_with_the_warning_that_its_picture_gets() {
    let desk = Desk::new();
    desk.write("library.toml", "[[effects.spark]]");
    let checked = desk.run("check library.toml");
    assert_eq!(checked.stdout, "library.toml: ok, with 1 warning\n");
    assert!(checked.stderr.contains("library.toml: no effect is played"));
    assert_eq!(desk.run("render library.toml -o out.csv").stderr, checked.stderr);
}

#[test]
fn an_output_replaces_no_tileset_and_no_read_only_file() {
    let desk = Desk::new();
    desk.run("render spark.toml -o tiles.png");
    desk.write("tiles.tsx", "<tileset tilewidth='8' tileheight='8'><image source='tiles.png'/></tileset>");
    desk.write("map.tmx", "<map width='1' height='1' tilewidth='8' tileheight='8'><tileset firstgid='1' source='tiles.tsx'/></map>");
    desk.write("level.toml", "map = 'map.tmx'");
    let tiles = desk.read("tiles.png");
    for input in ["map.tmx", "level.toml"] {
        let refusal = desk.attempt(&format!("render {input} -o ./tiles.png")).stderr;
        assert!(refusal.contains("would replace the input"), "{input}: {refusal}");
    }

    let path = desk.0.path().join("tiles.png");
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(&path, permissions).unwrap();
    assert!(desk.attempt("render spark.toml -o tiles.png --ticks 3").stderr.contains("is read-only"));
    assert!(desk.read("tiles.png") == tiles);
}

#[cfg(unix)]
#[test]
fn an_output_that_is_a_link_is_written_through() {
    let desk = Desk::new();
    desk.write("old.csv", "old");
    for target in ["old.csv", "new.csv"] {
        let link = desk.0.path().join(format!("to-{target}"));
        std::os::unix::fs::symlink(target, &link).unwrap();
        desk.run(&format!("render spark.toml -o to-{target}"));
        assert!(link.is_symlink() && desk.read(target).starts_with(b"x,y,"), "{target}");
    }
}

#[cfg(unix)]
#[test]
fn an_interrupted_animation_leaves_nothing_behind_and_keeps_the_old_files() {
    use std::os::unix::process::ExitStatusExt;
    let cases = [
        ("out.gif", "out.gif", 1_000_000, 1),
        ("out.apng", "out.apng", 1_000_000, 1),
        ("f%d.png", "f1.png", 9000, 5),
    ];
    for (output, old, ticks, drafts) in cases {
        let desk = Desk::new();
        desk.write(old, "precious");
        let mut render =
            desk.command(&format!("render spark.toml -o {output} --ticks {ticks}")).spawn().unwrap();
        let files = || desk.0.path().read_dir().unwrap().flatten();
        while files().filter(|file| file.metadata().is_ok_and(|it| it.len() > 0)).count() < 2 + drafts {
            assert_eq!(render.try_wait().unwrap(), None);
            std::thread::sleep(std::time::Duration::from_millis(20));
        }
        Command::new("sh").args(["-c", &format!("kill -INT {}", render.id())]).status().unwrap();
        assert_eq!((render.wait().unwrap().signal(), files().count()), (Some(2), 2), "{output}");
        assert_eq!(desk.read(old), b"precious");
    }
}

#[test]
fn frames_and_the_cells_of_a_sheet_are_the_stills_of_their_ticks_on_either_simulator() {
    let desk = Desk::new();
    desk.run("render spark.toml -o still.png --ticks 5 --transparent");
    for sim in ["cpu", "gpu"] {
        let flags = format!("--from 2 --ticks 8 --transparent --sim {sim}");
        desk.run(&format!("render spark.toml -o f_%02d.png {flags}"));
        desk.run(&format!("render spark.toml -o S.PNG --sheet 1x2 {flags}"));
        let lit = desk.pixel("still.png", [13, 8]).1;
        assert_eq!((lit.r, lit.g, lit.a > 100), (255, 0, true));
        assert!(desk.read("f_03.png") == desk.read("still.png"), "{sim}");
        assert_eq!(desk.pixel("S.PNG", [13, 16 + 8]), ([32, 32], lit));
    }
    let json: serde_json::Value = serde_json::from_slice(&desk.read("S.json")).unwrap();
    assert_eq!(json["meta"]["image"], "S.PNG");
    assert_eq!(desk.0.path().read_dir().unwrap().count(), 4 + 6);
}

#[test]
fn a_sequence_over_a_longer_one_names_what_is_left() {
    let desk = Desk::new();
    assert_eq!(desk.run("render spark.toml -o f_%03d.png --ticks 5").stderr, "");
    let warning = desk.run("render spark.toml -o f_%03d.png --ticks 3").stderr;
    assert!(warning.contains("f_003.png to f_004.png"), "{warning}");
}

#[cfg(unix)]
#[test]
fn a_sequence_may_have_more_files_than_can_be_open() {
    let desk = Desk::new();
    let script = "ulimit -n 48 && exec \"$0\" render spark.toml -o %d.png --ticks 100";
    let mut shell = Command::new("sh");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_emberlight")]).current_dir(desk.0.path());
    assert!(shell.status().unwrap().success());
    assert_eq!(desk.0.path().read_dir().unwrap().count(), 101);
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_names_the_output_alone_and_leaves_nothing() {
    let desk = Desk::new();
    let script = "trap '' XFSZ && ulimit -f 1 && exec \"$0\" render spark.toml -o a.apng --ticks 30";
    let mut shell = Command::new("sh");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_emberlight")]).current_dir(desk.0.path());
    let error = String::from_utf8(shell.output().unwrap().stderr).unwrap();
    assert!(error.contains("a.apng: File too large") && !error.contains(".tmp"), "{error}");
    assert_eq!(desk.0.path().read_dir().unwrap().count(), 1);
}

#[test]
fn a_warning_says_why_an_export_is_not_what_it_may_seem() {
    let desk = Desk::new();
    desk.write("stepped.toml", &format!("pixel.fps = 12\n{SPARK}"));
    desk.write("begun.toml", &SPARK.replace("[4, 8]", "[4, 8], rate = 0.01, prewarm = 12"));
    desk.write("steady.toml", &SPARK.replace("[4, 8]", "[4, 8], rate = 0.5, prewarm = 12"));
    let cases = [
        ("spark.toml -o f_####.png", Some("name_%03d.png")),
        ("spark.toml -o f_%04i.png", Some("name_%03d.png")),
        ("spark.toml -o #1_50%.png", None),
        ("stepped.toml -o a.apng --fps 30", Some("12 frames a second")),
        ("stepped.toml -o a.apng --fps 12", None),
        ("stepped.toml -o a.apng", None),
        ("begun.toml -o a.png --sheet 2x1", Some("starts 12 ticks into `e`")),
        ("begun.toml -o a.png --sheet 2x1 --loop", None),
        ("steady.toml -o a.png --sheet 2x1", None),
    ];
    for (arguments, warning) in cases {
        let said = desk.run(&format!("render {arguments} --ticks 2")).stderr;
        assert!(warning.map_or(said.is_empty(), |it| said.contains(it)), "{arguments}: {said}");
    }
}

#[test]
fn files_that_cannot_all_be_put_in_place_give_the_old_ones_back() {
    let desk = Desk::new();
    desk.write("old", "precious");
    let mut files = emberlight::app::WholeFiles::default();
    for name in ["old", "new", "blocked", "last"] {
        files.write(&desk.0.path().join(name), b"draft").unwrap();
    }
    std::fs::create_dir(desk.0.path().join("blocked")).unwrap();
    assert!(files.finish().unwrap_err().to_string().contains("blocked"));
    assert_eq!((desk.read("old"), desk.0.path().read_dir().unwrap().count()), (b"precious".into(), 3));
}

#[test]
fn closed_pipes_change_no_exit_status() {
    let desk = Desk::new();
    for (arguments, status) in [("presets", 0), ("check spark.toml", 0), ("check spark.toml missing.toml", 1)]
    {
        let (_, closed) = std::io::pipe().unwrap();
        let mut command = desk.command(arguments);
        let outcome = command.stdout(closed.try_clone().unwrap()).stderr(closed).status().unwrap();
        assert_eq!(outcome.code(), Some(status), "{arguments}");
    }
}

#[test]
fn check_goes_through_every_file() {
    let desk = Desk::new();
    desk.write("bad.toml", "\nsize = 3");
    let outcome = desk.attempt("check bad.toml spark.toml missing.png");
    assert_eq!((outcome.status, outcome.stdout.as_str()), (Some(1), "spark.toml: ok\n"));
    assert!(outcome.stderr.contains("bad.toml:2: `size`") && outcome.stderr.contains("missing.png"));
    desk.run("check spark.toml");
}

#[test]
fn bench_compares_every_choice_that_the_device_has() {
    let desk = Desk::new();
    let choices = |arguments: &str| {
        let report: serde_json::Value = serde_json::from_str(&desk.run(arguments).stdout).unwrap();
        let choices = report["scenes"][0]["choices"].as_array().unwrap().iter();
        assert!(
            choices.clone().all(|it| it["median_ms"].as_f64().unwrap() > 0.0 && it["particles"] == 1),
            "{report}"
        );
        Vec::from_iter(choices.map(|it| format!("{} {}", it["simulator"], it["drawing"]).replace('"', "")))
    };
    let compare = "bench spark.toml --compare --frames 1 --json --limits";
    assert_eq!(
        choices(&format!("{compare} webgpu")),
        ["cpu 32-bit atomics", "cpu quads", "gpu 32-bit atomics", "gpu quads"]
    );
    assert_eq!(choices(&format!("{compare} webgl2")), ["cpu quads"]);
    for arguments in ["bench --sim gpu", "bench spark.toml --compare --sim gpu"] {
        assert_eq!(desk.attempt(arguments).status, Some(2), "{arguments}");
    }
}

#[test]
fn bench_needs_no_scene() {
    let outcome = Desk::new().run("bench --frames 1 --size 64x36 --limits webgl2");
    for part in
        [env!("CARGO_PKG_VERSION"), std::env::consts::OS, "a few sparks", "a lit room", "(default) (fastest)"]
    {
        assert!(outcome.stdout.contains(part), "{}", outcome.stdout);
    }
    assert_eq!(outcome.stderr, "");
}

#[test]
fn bench_warns_of_an_effect_that_is_over() {
    let desk = Desk::new();
    desk.write("once.toml", "size = [32, 16]\neffects.e = [{ life = 5 }]\nemitters = [{ effect = 'e' }]");
    for flags in ["", " --compare --limits webgl2"] {
        let stderr = desk.run(&format!("bench once.toml --frames 1{flags}")).stderr;
        assert!(stderr.contains("no particle"), "{flags}: {stderr}");
    }
}

#[test]
fn a_folder_or_a_missing_file_is_named_as_such() {
    let desk = Desk::new();
    for (arguments, cause) in [("check .", "is a folder"), ("render campfire -o out.png", "os error 2")] {
        let stderr = desk.attempt(arguments).stderr;
        assert!(stderr.contains(cause), "{arguments}: {stderr}");
    }
}

#[test]
fn bench_waits_for_a_steady_scene() {
    let desk = Desk::new();
    desk.write(
        "slow.toml",
        "size = [32, 16]\neffects.e = [{ life = 200 }]\nemitters = [{ effect = 'e', rate = 5 }]",
    );
    for sim in ["cpu", "gpu"] {
        let json = desk.run(&format!("bench slow.toml --frames 3 --json --sim {sim}")).stdout;
        let report: serde_json::Value = serde_json::from_str(&json).unwrap();
        assert_near(report["particles"].as_f64().unwrap(), 1000.0, 0.01, sim);
        assert!(report["median_ms"].as_f64().unwrap() > 0.0 && report["adapter"].is_string());
    }
    assert!(desk.run("bench slow.toml --frames 1").stdout.contains("ms a frame"));
}

#[test]
fn every_preset_is_listed_printed_in_full_and_in_the_gallery() {
    let desk = Desk::new();
    let list = desk.run("presets").stdout;
    let gallery = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/gallery");
    let page = std::fs::read_to_string(gallery.with_extension("md")).unwrap();
    assert_eq!(list.lines().count(), presets::ALL.len());
    for (name, effect) in presets::ALL {
        let text = desk.run(&format!("presets {name}")).stdout;
        assert_eq!(Scene::parse(&text, name).unwrap().effects().next(), Some((*name, effect)));
        desk.write("preset.toml", &text);
        assert_eq!(desk.run("render preset.toml -o out.csv").stderr, "", "{name}");
        assert!(desk.read("out.csv").len() > 100, "{name} shows nothing");
        for file in ["webp", "toml"].map(|kind| format!("{name}.{kind}")) {
            assert!(page.contains(&format!("(gallery/{file})")) && gallery.join(&file).exists(), "{file}");
        }
        let saved = std::fs::read_to_string(gallery.join(format!("{name}.toml"))).unwrap();
        assert!(saved.lines().eq(text.lines()), "{name} has changed: run `docs/render.sh`");
    }
    assert!(desk.attempt("presets firework").stderr.contains("fireworks"));
}
