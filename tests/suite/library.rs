//! An effect library loads a file or a folder, and follows its saves.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use emberlight::{Burst, Color, Effect, EffectLibrary, Result, Scene, presets};

use crate::support::png_of;

const FRAME: Duration = Duration::from_millis(5);
const DEADLINE: Duration = Duration::from_secs(60);
/// Enough for several rounds of polling. A busy machine only makes them longer.
const QUIET_FRAMES: usize = 80;

struct Folder(tempfile::TempDir);

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| folder.save(name, text));
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Saves until the time of the file or its folder has moved on, as a clock may tick slower than a test saves.
    fn save(&self, name: &str, contents: impl AsRef<[u8]>) {
        let path = self.path(name);
        let time = |path: &Path| path.metadata().and_then(|file| file.modified()).ok();
        let before = time(&path).or(time(path.parent().unwrap()));
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, &contents).unwrap();
        while time(&path) == before {
            fs::write(&path, &contents).unwrap();
        }
    }

    fn load(&self) -> EffectLibrary {
        EffectLibrary::load(self.0.path()).unwrap()
    }

    /// A message as it would be if this were the working folder.
    fn relative(&self, message: impl ToString) -> String {
        let folder = self.0.path().to_str().unwrap();
        message.to_string().replace('\\', "/").replace(&folder.replace('\\', "/"), ".").replace("./", "")
    }

    fn refusal(&self) -> String {
        self.relative(EffectLibrary::load(self.0.path()).unwrap_err())
    }
}

#[track_caller]
fn assert_quiet(library: &mut EffectLibrary) {
    for _ in 0..QUIET_FRAMES {
        assert!(!library.reload_if_saved().unwrap());
        std::thread::sleep(FRAME);
    }
}

/// Plays frames until one reloads or fails, and checks that no later one does.
#[track_caller]
fn next_reload(library: &mut EffectLibrary) -> Result<()> {
    let start = Instant::now();
    loop {
        match library.reload_if_saved() {
            Ok(false) => assert!(start.elapsed() < DEADLINE, "the save was missed"),
            outcome => {
                assert_quiet(library);
                return outcome.map(drop);
            }
        }
        std::thread::sleep(FRAME);
    }
}

fn effect(name: &str, count: u32) -> String {
    format!("[[effects.{name}]]\ncount = {count}\n")
}

fn count_of(effect: &Effect) -> u32 {
    effect[0].count()[0]
}

fn count(library: &EffectLibrary, name: &str) -> u32 {
    count_of(library.effect(name).unwrap())
}

fn names(library: &EffectLibrary) -> Vec<&str> {
    library.effects().map(|(name, _)| name).collect()
}

fn replaced_counts(library: &EffectLibrary) -> Vec<[u32; 2]> {
    library.replaced().map(|(old, new)| [old, new].map(count_of)).collect()
}

fn is_same(a: &Effect, b: &Effect) -> bool {
    std::ptr::eq::<[Burst]>(&**a, &**b)
}

fn png(color: Color) -> Vec<u8> {
    png_of([2, 2], |_, _| color)
}

fn shader(color: &str) -> String {
    format!("fn shade(shape: Shape) -> vec4f {{\n    return {color};\n}}")
}

#[test]
fn a_folder_gives_the_effects_of_its_toml_files() {
    let folder = Folder::with(&[
        ("b.toml", &effect("spark", 1)),
        ("A.TOML", "\u{feff}[[effects.zap]]\r\ncount = 2\r\n"),
        ("deep/er.toml/c.Toml", &effect("dust", 3)),
        ("empty.toml", ""),
    ]);
    for other in
        [".a.toml", ".#b.toml", "#b.toml#", "b.toml~", "~b.toml", "b.toml.bak", ".git/a.toml", "toml"]
    {
        folder.save(other, "not TOML");
    }
    let library = folder.load();
    assert_eq!(names(&library), ["dust", "spark", "zap"]);
    assert_eq!(["spark", "zap", "dust"].map(|name| count(&library, name)), [1, 2, 3]);
    assert_eq!(library.effect("explosion").unwrap(), &presets::EXPLOSION);
    assert_eq!(
        library.effect("dusk").unwrap_err().to_string(),
        "unknown effect `dusk`; did you mean `dust`?"
    );
    assert_eq!(names(&EffectLibrary::load(folder.path("b.toml")).unwrap()), ["spark"]);
}

#[cfg(unix)]
#[test]
fn links_to_files_are_followed_and_links_to_folders_are_not() {
    let folder = Folder::with(&[("real.txt", &effect("spark", 1))]);
    let link = |target, name| std::os::unix::fs::symlink(target, folder.path(name)).unwrap();
    link("real.txt", "a.toml");
    link(".", "circle");
    link(".", "circle.toml");
    let mut library = folder.load();
    folder.save("real.txt", effect("spark", 2));
    next_reload(&mut library).unwrap();
    assert_eq!(count(&library, "spark"), 2);
    link("nowhere", "broken.toml");
    assert!(folder.refusal().starts_with("broken.toml: "));
}

#[test]
fn a_refusal_names_its_cause() {
    let spark = effect("spark", 1);
    let refusal = |files: &[(&str, &str)]| Folder::with(files).refusal();
    assert_eq!(refusal(&[("a.txt", "")]), ".: the folder has no `.toml` file");
    assert_eq!(
        refusal(&[("b.toml", &format!("\n\n{spark}")), ("a.toml", &format!("\n{spark}"))]),
        "b.toml:3: the effect `spark` is already defined at a.toml:2"
    );
    assert_eq!(
        refusal(&[("a.toml", "[[effects.shell]]\non_death = 'spark'"), ("b.toml", &spark)]),
        "a.toml:2: `on_death` must name an effect of this file or a preset, but `spark` is in b.toml"
    );
    assert_eq!(
        refusal(&[("a.toml", &spark), ("b.toml", "[[emitters]]\neffect = 'spark'")]),
        "b.toml:2: `effect` must name an effect of this file or a preset, but `spark` is in a.toml"
    );
    assert!(refusal(&[("a.toml", "\u{feff}seed = 1\r\nsead = 2\r\n")]).starts_with("a.toml:2: unknown key"));
    assert!(refusal(&[("a.toml", "effects = 1")]).starts_with("a.toml:1: `effects` must be"));
    let folder = Folder::with(&[]);
    assert!(folder.relative(EffectLibrary::load(folder.path("lost")).unwrap_err()).starts_with("lost: "));
}

#[test]
fn a_folder_is_held_to_its_limits() {
    let filled = |count: usize, extension: &str, text: &dyn Fn(usize) -> String| {
        let folder = Folder::with(&[]);
        (0..count).for_each(|at| fs::write(folder.path(&format!("{at}.{extension}")), text(at)).unwrap());
        folder
    };
    let full = filled(1024, "toml", &|at| effect(&format!("e{at}"), 1));
    assert_eq!(full.load().effects().len(), 1024);
    fs::create_dir(full.path("more")).unwrap();
    assert!(full.refusal().ends_with("at most 1024 `.toml` files and sub-folders"));

    let crowded = filled(16_385, "txt", &|_| String::new());
    assert!(crowded.refusal().ends_with("at most 16384 entries of any kind"));
    let long = filled(2, "toml", &|_| " ".repeat(Scene::MAX_BYTES / 2 + 1));
    assert_eq!(long.refusal(), "1.toml: a library's files may be at most 4 MiB long in all");
    let half = |file| (0..=Scene::MAX_EFFECTS / 2).map(|at| effect(&format!("e{file}-{at}"), 1)).collect();
    assert!(filled(2, "toml", &half).refusal().ends_with("`effects` may have at most 4096 entries in all"));
}

#[test]
fn files_share_a_texture_and_find_it_from_their_own_folders() {
    let folder = Folder::with(&[
        ("a.toml", "effects.a = [{ texture = 'dot.png' }]"),
        ("sub/b.toml", "effects.b = [{ texture = '../dot.png' }]\neffects.c = [{ texture = 'dot.png' }]"),
    ]);
    folder.save("dot.png", png(Color::WHITE));
    folder.save("sub/dot.png", png(Color::BLACK));
    let library = folder.load();
    let [a, b, c] =
        ["a", "b", "c"].map(|it| library.effect(it).unwrap()[0].texture().unwrap().texels().unwrap());
    assert!(std::ptr::eq(a, b) && a != c);
}

#[test]
fn a_warning_names_its_file_and_none_is_about_what_a_game_brings() {
    let folder =
        Folder::with(&[("a.toml", ""), ("b.toml", "effects.e = [{ slot = 9, tag = 1, walls = {} }]")]);
    let warnings = Vec::from_iter(folder.load().warnings().iter().map(|warning| folder.relative(warning)));
    assert_eq!(warnings, ["b.toml: in `e`, `tag` is only for events: write a `report`"]);
}

#[test]
fn a_file_reloads_once_for_each_way_of_saving() {
    let folder = Folder::with(&[("a.toml", &effect("spark", 1))]);
    let mut library = EffectLibrary::load(folder.path("a.toml")).unwrap();
    folder.save("a.toml", effect("spark", 2));
    next_reload(&mut library).unwrap();
    assert_eq!(replaced_counts(&library), [[1, 2]]);

    folder.save("draft", "\u{feff}[[effects.spark]]\r\ncount = 3\r\n");
    fs::rename(folder.path("draft"), folder.path("a.toml")).unwrap();
    next_reload(&mut library).unwrap();
    assert_eq!(replaced_counts(&library), [[2, 3]]);

    folder.save("a.toml", effect("spark", 4));
    library.reload().unwrap();
    assert_eq!(count(&library, "spark"), 4);
    assert_quiet(&mut library);
}

#[test]
fn a_mistake_is_reported_once_and_keeps_every_effect() {
    let folder = Folder::with(&[("a.toml", &effect("dust", 1)), ("b.toml", &effect("spark", 1))]);
    let mut library = folder.load();
    let message = "b.toml:3: unknown key `sped`; did you mean `speed`?";
    folder.save("b.toml", effect("spark", 2) + "sped = 1");
    assert_eq!(folder.relative(next_reload(&mut library).unwrap_err()), message);
    folder.save(".b.toml.swp", "");
    assert_quiet(&mut library);
    folder.save("a.toml", effect("dust", 3));
    assert_eq!(folder.relative(next_reload(&mut library).unwrap_err()), message);
    assert_eq!([count(&library, "dust"), count(&library, "spark")], [1, 1]);

    folder.save("b.toml", effect("spark", 2));
    next_reload(&mut library).unwrap();
    assert_eq!(replaced_counts(&library), [[1, 3], [1, 2]]);
}

#[test]
fn a_repair_may_be_made_in_any_file_that_the_error_names() {
    let folder = Folder::with(&[("effects/a.toml", &effect("spark", 1))]);
    let mut library = EffectLibrary::load(folder.path("effects")).unwrap();
    let mistake = |library: &mut EffectLibrary| folder.relative(next_reload(library).unwrap_err());
    folder.save("effects/a.toml", "effects.spark = [{ texture = '../art/a.png', shader = '../a.wgsl' }]");
    assert!(mistake(&mut library).contains("cannot load"));
    folder.save("art/a.png", png(Color::WHITE));
    assert!(mistake(&mut library).contains("a.wgsl: "));
    folder.save("a.wgsl", shader("white"));
    assert!(mistake(&mut library).contains("a.wgsl:2:12: "));
    folder.save("a.wgsl", shader("vec4f(1.0)"));
    next_reload(&mut library).unwrap();

    folder.save("effects/b.toml", effect("spark", 7));
    assert!(mistake(&mut library).contains("already defined"));
    folder.save("effects/a.toml", "");
    next_reload(&mut library).unwrap();
    assert_eq!(count(&library, "spark"), 7);
}

#[test]
fn files_may_come_and_go_and_so_may_the_folder() {
    let folder = Folder::with(&[("effects/a.toml", &effect("dust", 1))]);
    let mut library = EffectLibrary::load(folder.path("effects")).unwrap();
    folder.save("effects/new/notes.txt", "");
    assert_quiet(&mut library);
    folder.save("effects/new/b.toml", effect("spark", 2));
    next_reload(&mut library).unwrap();
    assert_eq!(names(&library), ["dust", "spark"]);
    fs::remove_file(folder.path("effects/a.toml")).unwrap();
    next_reload(&mut library).unwrap();
    assert_eq!(names(&library), ["spark"]);

    fs::remove_dir_all(folder.path("effects")).unwrap();
    next_reload(&mut library).unwrap_err();
    fs::create_dir(folder.path("effects")).unwrap();
    assert!(next_reload(&mut library).unwrap_err().to_string().ends_with("no `.toml` file"));
    folder.save("effects/c.toml", effect("spark", 3));
    next_reload(&mut library).unwrap();
    assert_eq!(replaced_counts(&library), [[2, 3]]);
}

#[test]
fn a_removed_effect_plays_on_and_is_replaced_when_it_returns() {
    let folder = Folder::with(&[("a.toml", &effect("spark", 1))]);
    let mut library = folder.load();
    let first = library.effect("spark").unwrap().clone();
    for text in ["", "", &effect("spark", 1), ""] {
        folder.save("a.toml", text);
        library.reload().unwrap();
        assert!(is_same(library.effect("spark").unwrap(), &first) && library.replaced().len() == 0);
        let is_told = library.warnings().iter().any(|warning| warning.starts_with("`spark` is no longer"));
        assert_eq!([is_told, names(&library).is_empty()], [text.is_empty(); 2]);
    }
    folder.save("a.toml", effect("spark", 2));
    library.reload().unwrap();
    assert_eq!(replaced_counts(&library), [[1, 2]]);
}

#[test]
fn a_preset_gives_way_to_a_file_and_comes_back() {
    let folder = Folder::with(&[("a.toml", "")]);
    let mut library = folder.load();
    for text in [&effect("explosion", 1), ""] {
        let before = library.effect("explosion").unwrap().clone();
        folder.save("a.toml", text);
        library.reload().unwrap();
        let [(old, new)] = Vec::from_iter(library.replaced())[..] else { panic!("not one pair") };
        assert!(is_same(old, &before) && is_same(new, library.effect("explosion").unwrap()));
    }
    assert_eq!(library.effect("explosion").unwrap(), &presets::EXPLOSION);
}

#[test]
fn only_what_has_changed_is_replaced() {
    let text = |count| {
        "effects.parent = [{ on_death = 'child' }]\neffects.shaded = [{ style = 'dot', shader = 'a.wgsl' }]\n"
            .to_owned()
            + &format!(
                "effects.textured = [{{ texture = 'a.png' }}]\neffects.child = [{{ count = {count} }}]"
            )
    };
    let folder = Folder::with(&[("a.toml", &text(1)), ("a.wgsl", &shader("vec4f(1.0)"))]);
    folder.save("a.png", png(Color::WHITE));
    let mut library = folder.load();
    let saves: [(_, Vec<u8>, &[&str]); 5] = [
        ("a.toml", (text(1) + "\n# A comment").into(), &[]),
        ("a.png", png(Color::WHITE), &[]),
        ("a.png", png(Color::BLACK), &["textured"]),
        ("a.wgsl", shader("vec4f(0.5)").into(), &["shaded"]),
        ("a.toml", text(2).into(), &["child", "parent"]),
    ];
    for (file, contents, changed) in saves {
        let before = library.clone();
        folder.save(file, contents);
        next_reload(&mut library).unwrap();
        assert_eq!(library.replaced().len(), changed.len(), "{file}");
        for ((name, old), (_, new)) in before.effects().zip(library.effects()) {
            let is_paired = library.replaced().any(|pair| is_same(pair.0, old) && is_same(pair.1, new));
            assert_eq!([is_paired, !is_same(old, new)], [changed.contains(&name); 2], "{name} after {file}");
        }
    }
}

#[test]
fn a_library_of_a_scene_never_reloads() {
    let folder = Folder::with(&[("a.toml", &effect("spark", 1))]);
    let mut library = EffectLibrary::from(Scene::load(folder.path("a.toml")).unwrap());
    folder.save("a.toml", effect("spark", 2));
    library.reload().unwrap();
    assert_quiet(&mut library);
    assert_eq!(count(&library, "spark"), 1);
}
