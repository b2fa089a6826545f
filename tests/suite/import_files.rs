//! The files of an import: however they were saved, when they are damaged, and as the command writes them.

use std::fs;
use std::path::Path;
use std::process::Command;

use emberlight::{Import, Scene};
use tempfile::TempDir;

use crate::import_samples::{attempt, behaviors, binary_plist, dot, import, packed, pex, pixi, plist};

const KEYS: &str = "speed=80 angle=45 gravityy=-20 startColorRed=0.5 radialAccelVariance=3";

fn samples() -> [String; 5] {
    let embedded = format!("{KEYS} textureImageData={}", packed(&dot()));
    let list =
        "'speed': {'list': [{'time': 0, 'value': 9}, {'time': 0.5, 'value': 3}, {'time': 1, 'value': 7}]}";
    let anim = "'anim': {'framerate': 4, 'textures': [{'texture': 'dot.png', 'count': 2}, 'big.png']}";
    [
        plist(&embedded),
        pex(&format!("{KEYS} emitterType=1 maxRadius=50 rotatePerSecond=9")),
        pixi(
            "'spawnType': 'burst', 'particlesPerWave': 3, 'particleSpacing': 20, 'spawnChance': 0.5, 'maxParticles': 70",
        ),
        pixi(
            "'color': {'start': '#ff8000'}, 'ease': [{'s': 0, 'cp': 0.7, 'e': 1}], 'scale': {'start': 1, 'end': 2}",
        ),
        behaviors("'emitterLifetime': 3,", &[("moveSpeed", list), ("animatedSingle", anim)]),
    ]
}

#[track_caller]
fn error(effect: impl AsRef<[u8]>) -> String {
    attempt(effect, &[]).unwrap_err().to_string()
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let text = |effect: &str| attempt(effect, &["in/dot.png"]).unwrap().scene.to_string();
    for effect in samples() {
        let declared = effect.find("?>").map_or(0, |end| end + 2);
        let variants = [
            format!("\u{feff}{effect}"),
            effect.replace('\n', "\r\n"),
            format!("\n\n{}\n\n", effect.replace('\n', "\n \n")),
            effect[..declared].to_owned() + &effect[declared..].to_uppercase(),
            effect.replace("real>", "string>").replace(": 20", ": \"20\""),
            effect.replace("<real>", "<integer> ").replace("</real>", "\n</integer>"),
        ];
        variants.iter().for_each(|variant| assert_eq!(text(variant), text(&effect), "{variant}"));
    }
    assert_eq!(attempt(binary_plist(KEYS), &[]).unwrap().scene, import(&plist(KEYS)).scene);
}

#[test]
fn an_error_names_the_file_and_its_cause() {
    let cases = [
        (String::new(), "not Pixi's JSON"),
        ("{\"lifetime\": ".into(), "JSON is cut"),
        (r#"{"tiledversion": "1.10"}"#.into(), "no `lifetime`"),
        (pixi("'speed': {'start': 'fast'}"), "`speed.start` must be a number"),
        (pixi("'color': {'start': 'red'}"), "`color.start` must be a colour"),
        (pixi("'spawnType': 'star'"), "`spawnType` must be"),
        (pixi("'maxParticles': 1e8"), "`maxParticles` must be from"),
        (pixi("'scale': {'start': 1e9, 'end': 1e9}"), "past a limit of scenes: `size`"),
        (pixi(&" ".repeat(1 << 20)), "at most 1 MiB"),
        (behaviors("", &[("alpha", "'alpha': {'list': []}")]), "`behaviors[0].config.alpha.list`"),
        (plist("speed=1,5"), "`speed` must be a number"),
        (plist("angle=NaN"), "`angle` must be a number"),
        (plist("emitterType=2"), "`emitterType` must be 0"),
        (plist("")[..300].into(), "XML is cut"),
        ("<plist><dict><key>frames</key><dict/></dict></plist>".into(), "not a particle effect"),
        ("<map/>".into(), "a Tiled map"),
        ("<svg/>\0".into(), "neither a `plist`"),
    ];
    for (effect, cause) in cases {
        let error = error(effect);
        assert!(error.starts_with("in/fx.any: ") && error.contains(cause), "{cause}: {error}");
    }
}

#[test]
fn a_damaged_texture_is_an_error_until_another_is_given() {
    let whole = packed(&dot());
    for data in
        [whole[..60].into(), whole.replacen('A', "!", 1), packed(&dot()[..50]), packed(b"II*\0\x08\0\0\0")]
    {
        let effect = plist(&format!("textureImageData={data}"));
        let error = error(&effect);
        assert!(
            error.contains("texture is damaged") && error.ends_with("give an image in its place"),
            "{error}"
        );
        assert!(attempt(&effect, &["in/big.png"]).unwrap().files.is_empty());
    }
    assert!(error(plist("textureFileName=fx.any")).ends_with("give an image in its place"));
    assert!(attempt(plist(""), &["gone.png"]).unwrap_err().to_string().contains("gone.png"));
}

#[test]
fn what_is_past_a_limit_is_refused() {
    let bomb = plist(&format!("textureImageData={}", packed(&vec![0; (64 << 20) + 1])));
    assert!(error(bomb).contains("inflates to over 64 MiB"));
    assert!(error(vec![b' '; Import::MAX_BYTES + 1]).contains("at most 32 MiB"));
    assert!(error("<!DOCTYPE a [<!ENTITY b 'c'>]><plist/>").contains("entities"));
    assert!(error(format!("<plist>{}", "<dict>".repeat(50_000))).contains("XML"));
    assert!(error(format!("{{\"a\": {}", "[".repeat(50_000))).contains("JSON"));
    assert!(error(format!("<plist {}/>", "a='1' ".repeat(20_000))).contains("16384 attributes"));
    let many = "'anim': {'textures': [{'texture': 'dot.png', 'count': 1e9}, 'big.png']}";
    assert!(error(behaviors("", &[("animatedSingle", many)])).contains("at most 1024 images"));
}

#[test]
fn no_damage_makes_it_panic_and_what_it_writes_can_be_read() {
    let numbers = ["0", "-1", "1e9", "-1e9", "1e-30", "0.5", "360", "7"];
    let (mut random, mut sound) = (fastrand::Rng::with_seed(1), 0);
    let files = Vec::from_iter(samples().map(String::into_bytes).into_iter().chain([binary_plist(KEYS)]));
    for mut bytes in files.into_iter().cycle().take(600) {
        for _ in 0..random.usize(1..4) {
            let at = random.usize(..bytes.len());
            let is_digit = |byte: &u8| byte.is_ascii_digit() || *byte == b'.';
            match (random.u8(..5), bytes[at..].iter().position(is_digit)) {
                (0, _) | (_, None) => bytes[at] = random.u8(..),
                (_, Some(gap)) => {
                    let length = bytes[at + gap..].iter().take_while(|byte| is_digit(byte)).count();
                    bytes.splice(at + gap..at + gap + length, random.choice(numbers).unwrap().bytes());
                }
            }
        }
        let Ok(import) = attempt(&bytes, &[]) else { continue };
        let png = import.files.first().map_or_else(dot, |(_, png)| png.clone());
        assert_eq!(
            Scene::parse_with(&import.scene.to_string(), "it", |_| Ok(png.clone())).unwrap(),
            import.scene
        );
        sound += 1;
    }
    assert!((150..550).contains(&sound), "{sound}");
}

/// Whether it succeeded, and what it said.
fn run(folder: &Path, arguments: &[&str]) -> (bool, String) {
    let output =
        Command::new(env!("CARGO_BIN_EXE_emberlight")).args(arguments).current_dir(folder).output().unwrap();
    (output.status.success(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn the_command_writes_a_scene_that_loads_from_its_own_folder_and_replaces_no_image() {
    let desk = TempDir::new().unwrap();
    let at = |name: &str| desk.path().join(name);
    fs::create_dir_all(at("deep/out")).unwrap();
    fs::write(at("it's #1.v2.plist"), &samples()[0]).unwrap();
    fs::write(at("dot.png"), dot()).unwrap();
    fs::write(at("deep/out/a-texture.png"), "in use").unwrap();
    for _ in 0..2 {
        assert_eq!(
            run(desk.path(), &["import", "it's #1.v2.plist", "-o", "deep/out/a.toml"]),
            (true, String::new())
        );
    }
    let scene = Scene::load(at("deep/out/a.toml")).unwrap();
    assert_eq!(
        (scene.emitters()[0].effect(), scene.files()),
        ("it's #1.v2", &[at("deep/out/a-texture-2.png")][..])
    );
    assert_eq!(fs::read(at("deep/out/a-texture.png")).unwrap(), b"in use");
    assert_eq!(fs::read_dir(at("deep/out")).unwrap().count(), 3);

    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(at("deep/out"), at("link")).unwrap();
        assert!(
            run(desk.path(), &["import", "it's #1.v2.plist", "--texture", "dot.png", "-o", "link/b.toml"]).0
        );
        Scene::load(at("link/b.toml")).unwrap();
    }
}

#[test]
fn the_command_names_its_flag_where_an_image_is_wanted() {
    let desk = TempDir::new().unwrap();
    for (keys, succeeds) in [("", true), ("textureImageData=AAAA", false)] {
        fs::write(desk.path().join("fx.plist"), plist(keys)).unwrap();
        let (is_done, said) = run(desk.path(), &["import", "fx.plist", "-o", "fx.toml"]);
        assert!(is_done == succeeds && said.contains("an image in its place with `--texture`"), "{said}");
    }
}

#[test]
fn the_command_writes_nothing_when_it_fails() {
    let desk = TempDir::new().unwrap();
    fs::write(desk.path().join("fx.toml"), &samples()[0]).unwrap();
    fs::create_dir(desk.path().join("folder.toml")).unwrap();
    for (output, cause) in
        [("fx.toml", "replace the input"), ("a.png", "end in .toml"), ("folder.toml", "is a folder")]
    {
        let (is_done, said) = run(desk.path(), &["import", "fx.toml", "-o", output]);
        assert!(!is_done && said.contains(cause), "{said}");
    }
    assert_eq!(fs::read_dir(desk.path()).unwrap().count(), 2);
}

#[test]
fn other_subcommands_point_to_import_but_not_for_a_map() {
    let desk = TempDir::new().unwrap();
    let files = [("a.PLIST", plist(""), true), ("a.pex", pex(""), true), ("a.json", pixi("'pos': {}"), true)];
    for (name, text, is_effect) in files.into_iter().chain([("map.json", r#"{"layers": []}"#.into(), false)])
    {
        fs::write(desk.path().join(name), text).unwrap();
        for arguments in [&["check", name][..], &["render", name, "-o", "a.csv"]] {
            let (is_done, said) = run(desk.path(), arguments);
            assert!(!is_done && said.contains("emberlight import") == is_effect, "{said}");
        }
    }
}
