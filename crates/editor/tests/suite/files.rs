//! Saving, reloading and recovering, with no interface.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use emberlight::parameters::Value;
use emberlight_editor::model::{Project, Session};
use emberlight_editor::platform::{Event, Platform, Purpose};
use emberlight_editor::{ImageUse, Question, Workspace};
use tempfile::TempDir;

use crate::editing::{TYPED, path};

pub const MAP: &str = r#"<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
        <tileset firstgid="1" tilewidth="8" tileheight="8" tilecount="1" columns="1"><image source="../art/tiles.png"/></tileset>
        <layer name="ground" width="1" height="1"><data encoding="csv">1</data></layer></map>"#;

struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        let desk = Self(TempDir::new().unwrap());
        fs::create_dir(desk.at("work")).unwrap();
        fs::write(desk.at("work/fx.toml"), TYPED).unwrap();
        desk
    }

    fn at(&self, name: &str) -> PathBuf {
        self.0.path().canonicalize().unwrap().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.at(name)).unwrap()
    }

    fn start(&self, file: Option<&str>) -> Workspace {
        let mut workspace = Workspace::new(Platform::new(self.at("drafts")));
        workspace.start(file.map(|name| self.at(name)).as_deref()).unwrap();
        workspace
    }
}

fn open(workspace: &mut Workspace) -> &mut Session {
    workspace.session.as_mut().unwrap()
}

fn project(workspace: &Workspace) -> &Project {
    &workspace.session.as_ref().unwrap().project
}

/// Makes an edit, and returns the text with it.
fn edit(workspace: &mut Workspace) -> String {
    open(workspace).set(&path("pool.drag"), &Value::Number(0.5));
    workspace.keep_draft();
    TYPED.replace("0.99", "0.5")
}

fn choose(workspace: &mut Workspace, purpose: Purpose, file: &Path) {
    workspace.platform().inbox().send(Event::Files(purpose, vec![(file.into(), None)]));
    workspace.receive();
}

fn wait(workspace: &mut Workspace, is_so: impl Fn(&Workspace) -> bool) {
    let start = Instant::now();
    while !is_so(workspace) {
        assert!(start.elapsed() < Duration::from_secs(30), "it never came about");
        std::thread::sleep(Duration::from_millis(10));
        workspace.receive();
    }
}

pub fn write_image(path: &Path, size: [u32; 2]) {
    image::RgbaImage::from_pixel(size[0], size[1], image::Rgba([150, 130, 110, 255])).save(path).unwrap();
}

/// Drops files on the window.
fn drop_files(workspace: &mut Workspace, files: &[PathBuf]) {
    let files = files.iter().map(|file| (file.clone(), None)).collect();
    workspace.platform().inbox().send(Event::Files(Purpose::Open, files));
    workspace.receive();
}

fn texture_size(workspace: &Workspace) -> Option<[u32; 2]> {
    project(workspace).scene().effects().next()?.1[0].texture().map(|texture| texture.size())
}

#[test]
fn a_dropped_effect_opens_with_its_warnings_and_its_new_texture_is_saved_with_it() {
    let desk = Desk::new();
    let json = r#"{ "lifetime": { "min": 1, "max": 2 }, "frequency": 0.1, "blendMode": "screen" }"#;
    fs::write(desk.at("mist.json"), json).unwrap();
    ["a.png", "b.png"].iter().for_each(|name| write_image(&desk.at(name), [8, 4]));
    let mut workspace = desk.start(None);
    drop_files(&mut workspace, &["a.png", "mist.json", "b.png"].map(|name| desk.at(name)));
    assert_eq!(texture_size(&workspace), Some([8, 8]), "{:?}", workspace.notice);
    assert!(project(&workspace).warnings()[0].contains("screen"));

    open(&mut workspace).set(&path("pool.drag"), &Value::Number(0.5));
    workspace.keep_draft();
    drop(workspace);
    let mut workspace = desk.start(None);
    assert_eq!(texture_size(&workspace), Some([8, 8]), "after a crash");

    fs::write(desk.at("work/mist-texture.png"), "another scene's").unwrap();
    choose(&mut workspace, Purpose::Save, &desk.at("work/mist.toml"));
    fs::remove_dir_all(desk.at("drafts/imported")).unwrap();
    assert_eq!(desk.read("work/mist-texture.png"), "another scene's");
    let saved = emberlight::Scene::load(desk.at("work/mist.toml")).unwrap();
    assert_eq!(saved.files(), [desk.at("work/mist-texture-2.png")]);
    assert!(!project(&workspace).document().is_modified());
}

#[test]
fn a_dropped_effect_finds_the_image_beside_it_or_asks_for_one() {
    let desk = Desk::new();
    let pex = |texture| {
        format!(
            "<particleEmitterConfig><texture {texture}/><maxParticles value='9'/><particleLifeSpan value='1'/></particleEmitterConfig>"
        )
    };
    fs::write(desk.at("good.pex"), pex("name='a.png'")).unwrap();
    fs::write(desk.at("bad.pex"), pex("data='H4sIAAAA'")).unwrap();
    write_image(&desk.at("a.png"), [6, 6]);
    let mut workspace = desk.start(None);
    drop_files(&mut workspace, &[desk.at("bad.pex")]);
    let notice = workspace.notice.take().unwrap();
    assert!(
        notice.is_error && notice.text.contains("damaged") && notice.text.contains("give an image"),
        "{notice:?}"
    );
    assert!(workspace.session.is_none());

    drop_files(&mut workspace, &[desk.at("good.pex")]);
    assert_eq!(texture_size(&workspace), Some([6, 6]));
    choose(&mut workspace, Purpose::Save, &desk.at("work/good.toml"));
    assert!(desk.read("work/good.toml").contains(r#"texture = "../a.png""#));
}

#[test]
#[cfg(unix)]
fn a_save_goes_through_a_link_keeps_permissions_and_leaves_no_other_file() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
    let desk = Desk::new();
    symlink(desk.at("work/fx.toml"), desk.at("link.toml")).unwrap();
    fs::set_permissions(desk.at("work/fx.toml"), fs::Permissions::from_mode(0o640)).unwrap();
    let before = fs::metadata(desk.at("work/fx.toml")).unwrap();
    let mut workspace = desk.start(Some("link.toml"));
    let right = edit(&mut workspace);
    workspace.save();
    let after = fs::metadata(desk.at("work/fx.toml")).unwrap();
    assert_eq!((desk.read("work/fx.toml"), after.mode()), (right, before.mode()));
    assert_ne!(after.ino(), before.ino(), "it was written in place");
    assert!(desk.at("link.toml").is_symlink() && !project(&workspace).document().is_modified());
    assert_eq!(["work", "drafts"].map(|folder| fs::read_dir(desk.at(folder)).unwrap().count()), [1, 0]);
}

#[test]
fn a_save_that_fails_says_why_and_does_not_quit() {
    let desk = Desk::new();
    let mut permissions = fs::metadata(desk.at("work/fx.toml")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(desk.at("work/fx.toml"), permissions).unwrap();
    let mut workspace = desk.start(Some("work/fx.toml"));
    edit(&mut workspace);
    workspace.quit();
    assert_eq!(workspace.question(), Some(&Question::Unsaved));
    workspace.close(true);
    assert!(workspace.notice.take().unwrap().text.ends_with("it is read-only"));
    assert!(!workspace.has_quit() && desk.read("work/fx.toml") == TYPED);
}

#[test]
fn a_change_from_outside_reloads_or_asks() {
    let desk = Desk::new();
    let mut workspace = desk.start(Some("work/fx.toml"));
    fs::write(desk.at("work/fx.toml"), "ticks = 7\npool.drag = 0.99").unwrap();
    wait(&mut workspace, |it| project(it).scene().ticks() == 7.0);
    assert!(workspace.question().is_none() && !project(&workspace).document().is_modified());

    edit(&mut workspace);
    fs::write(desk.at("work/fx.toml"), "ticks = 80").unwrap();
    wait(&mut workspace, |it| it.question().is_some());
    workspace.resolve(false);
    assert_eq!(project(&workspace).document().text(), "ticks = 80");
    open(&mut workspace).project.undo();
    assert_eq!(project(&workspace).document().text(), "ticks = 7\npool.drag = 0.5");
}

#[test]
fn a_save_never_replaces_a_change_that_the_user_has_not_seen() {
    let desk = Desk::new();
    let mut workspace = desk.start(Some("work/fx.toml"));
    let mine = edit(&mut workspace);
    fs::write(desk.at("work/fx.toml"), "ticks = 7").unwrap();
    workspace.save();
    assert_eq!(
        (workspace.question(), &*desk.read("work/fx.toml")),
        (Some(&Question::Conflict("ticks = 7".into())), "ticks = 7")
    );
    workspace.resolve(true);
    workspace.save();
    assert_eq!(desk.read("work/fx.toml"), mine);
    fs::write(desk.at("work/fx.toml"), b"# caf\xe9").unwrap();
    workspace.save();
    assert!(workspace.notice.unwrap().is_error && fs::read(desk.at("work/fx.toml")).unwrap() == b"# caf\xe9");
}

#[test]
fn a_missing_image_is_a_mistake_until_it_is_there() {
    let desk = Desk::new();
    fs::write(desk.at("work/fx.toml"), "\nbackdrop = 'sky.png'").unwrap();
    let mut workspace = desk.start(Some("work/fx.toml"));
    assert_eq!(project(&workspace).mistake().unwrap().line, Some(2));
    write_image(&desk.at("work/sky.png"), [4, 4]);
    wait(&mut workspace, |it| project(it).mistake().is_none());
}

#[test]
fn unsaved_work_survives_a_crash_and_no_running_editor_loses_its_own() {
    let desk = Desk::new();
    let mut first = desk.start(Some("work/fx.toml"));
    let right = edit(&mut first);
    assert!(desk.start(None).session.is_none());
    drop(first);
    assert_eq!(project(&desk.start(Some("work/other.toml"))).path(), desk.at("work/other.toml"));
    for file in [None, Some("work/../work/fx.toml")] {
        assert_eq!(project(&desk.start(file)).document().text(), right);
    }
    let mut last = desk.start(None);
    last.quit();
    last.close(false);
    assert!(last.has_quit() && desk.start(None).session.is_none() && desk.read("work/fx.toml") == TYPED);
}

#[test]
fn saving_elsewhere_keeps_the_paths_true() {
    let desk = Desk::new();
    write_image(&desk.at("work/dot.png"), [4, 4]);
    fs::create_dir(desk.at("other")).unwrap();
    let mut workspace = desk.start(None);
    choose(&mut workspace, Purpose::Open, &desk.at("work/dot.png"));
    workspace.use_image(ImageUse::Texture);
    for (file, name) in
        [("work/new", "dot.png"), ("up.toml", "work/dot.png"), ("other/deep.toml", "../work/dot.png")]
    {
        choose(&mut workspace, Purpose::Save, &desk.at(file));
        let scene = emberlight::Scene::load(desk.at(file).with_extension("toml")).unwrap();
        assert_eq!(scene.effect("effect").unwrap()[0].texture().unwrap().name(), Some(name));
    }
    open(&mut workspace).project.undo();
    open(&mut workspace).project.redo();
    assert!(!project(&workspace).document().is_modified() && project(&workspace).mistake().is_none());
}

#[test]
fn a_map_from_a_browser_waits_for_its_tileset() {
    let desk = Desk::new();
    write_image(&desk.at("tiles.png"), [8, 8]);
    let mut workspace = desk.start(None);
    for (name, bytes, is_whole) in
        [("level.tmx", MAP.into(), false), ("tiles.png", fs::read(desk.at("tiles.png")).unwrap(), true)]
    {
        workspace
            .platform()
            .inbox()
            .send(Event::Files(Purpose::Open, vec![(name.into(), Some(bytes.into()))]));
        workspace.receive();
        assert_eq!(project(&workspace).scene().map_path().is_some(), is_whole);
        assert_eq!(workspace.notice.take().is_some_and(|it| it.text.contains("tiles.png")), !is_whole);
    }
}

#[test]
fn a_map_from_a_browser_opens_without_one_of_its_images_and_takes_it_later() {
    let desk = Desk::new();
    write_image(&desk.at("tiles.png"), [8, 8]);
    let (mut workspace, image) = (desk.start(None), fs::read(desk.at("tiles.png")).unwrap());
    let map = MAP.replace("</map>", r#"<imagelayer><image source="sky.png"/></imagelayer></map>"#);
    let drops = [vec![("level.tmx", map.as_bytes()), ("tiles.png", &image)], vec![("sky.png", &image[..])]];
    for (files, lacks_sky) in drops.into_iter().zip([true, false]) {
        let files = files.into_iter().map(|(name, bytes)| (name.into(), Some(bytes.into()))).collect();
        workspace.platform().inbox().send(Event::Files(Purpose::Open, files));
        workspace.receive();
        assert_eq!(project(&workspace).scene().warnings().iter().any(|it| it.contains("sky.png")), lacks_sky);
        assert!(workspace.question().is_none());
    }
}

#[test]
fn bad_files_are_refused_by_name_and_the_open_one_stays() {
    let desk = Desk::new();
    let mut workspace = desk.start(Some("work/fx.toml"));
    fs::create_dir(desk.at("folder.toml")).unwrap();
    let files = [
        ("a.toml", vec![0xff, 0xfe, 0]),
        ("b.toml", vec![b'#'; 5 << 20]),
        ("c.doc", vec![]),
        ("d.png", vec![1, 2]),
        ("e.tmx", vec![b'<']),
    ];
    files.iter().for_each(|(name, bytes)| fs::write(desk.at(name), bytes).unwrap());
    for name in files.iter().map(|(name, _)| *name).chain(["folder.toml", "missing.toml"]) {
        choose(&mut workspace, Purpose::Open, &desk.at(name));
        workspace.use_image(ImageUse::NewBurst);
        workspace.receive();
        let notice = workspace.notice.take().expect(name);
        assert!(notice.is_error && notice.text.contains(name), "{notice:?}");
        assert_eq!(project(&workspace).document().text(), TYPED, "{name}");
    }
}

#[test]
fn an_export_is_written_whole_or_not_at_all_and_never_over_an_input() {
    let desk = Desk::new();
    write_image(&desk.at("work/fx.png"), [4, 4]);
    fs::write(desk.at("work/fx.toml"), "backdrop = 'fx.png'").unwrap();
    fs::create_dir(desk.at("work/b.json")).unwrap();
    let workspace = desk.start(Some("work/fx.toml"));
    for (second, cause) in [("work/b.json", "it is not a file"), ("work/fx.png", "The scene is made from")] {
        let error = workspace.export(&[(desk.at("work/a.png"), b"a"), (desk.at(second), b"b")]).unwrap_err();
        assert!(error.contains(cause), "{error}");
        assert_eq!(fs::read_dir(desk.at("work")).unwrap().count(), 3);
    }
}
