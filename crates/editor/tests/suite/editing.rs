//! What an edit does to the user's text.

use emberlight::parameters::Value;
use emberlight::{Color, Curve, Gradient};
use emberlight_editor::model::commands::{self, Starter, Thing};
use emberlight_editor::model::{Daylight, KeyPath, Project, Session, idle};

pub const TYPED: &str = r##"# My sparks
size   = [ 320,180 ]   # small
pool.gravity = [0, 0.060]
ticks = 0x3c
pool.drag = 0.99
bloom = { intensity = 0.8 }

# The hot ones
[[effects.spark]]
count = 14 # not more
color = '#FFC860'
# In ticks
life = [18.0, 34.0]
gain.from = 2

[[effects.spark]]  # Smoke
style = "Puff"
size = 9
on_death = "pickup"

[effects.spark.turbulence]
size = 12

[[emitters]]
effect = "spark"
position = [160, 90]
"##;

pub fn session(text: &str) -> Session {
    let session = Session::new(Project::new(text.into(), "scene.toml"));
    assert_eq!(session.project.mistake(), None);
    session
}

/// From a path such as `effects.spark.0.life`.
pub fn path(steps: &str) -> KeyPath {
    steps.split('.').fold(KeyPath::default(), |path, step| {
        step.parse().map_or_else(|_| path.key(step), |it| path.index(it))
    })
}

/// Holds an edit to a replacement in the text, however the file was saved.
#[track_caller]
fn changes(text: &str, edit: impl Fn(&mut Session), old: &str, new: &str) {
    assert_eq!(text.matches(old).count(), 1, "{old}");
    let savings: [fn(&str) -> String; 3] = [
        str::to_owned,
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")),
        |text| text.trim_end().into(),
    ];
    for saved in savings {
        let mut session = session(&saved(text));
        edit(&mut session);
        assert_eq!(session.refusal, None);
        assert_eq!(session.project.document().text(), saved(&text.replace(old, new)));
        session.project.undo();
        assert_eq!(session.project.document().text(), saved(text));
    }
}

fn set(key: &str, value: Value) -> impl Fn(&mut Session) {
    move |session| session.set(&path(key), &value)
}

fn on(thing: &str, act: impl Fn(&mut Session)) -> impl Fn(&mut Session) {
    move |session| {
        session.selected = path(thing);
        act(session);
    }
}

fn reset(key: &str) -> impl Fn(&mut Session) {
    move |session| session.change(&path(key), |tree| tree.remove(&path(key))).unwrap()
}

#[test]
fn a_value_changes_and_the_rest_of_its_line_stays() {
    changes(TYPED, set("effects.spark.0.count", Value::WholeRange([20, 20])), "14 #", "20 #");
    changes(TYPED, set("size", Value::Grid([320, 200])), ",180 ]", ",200 ]");
    changes(TYPED, set("effects.spark.0.life", Value::Range([18.0, 40.5])), "34.0]", "40.5]");
    changes(TYPED, set("pool.gravity", Value::Vector([1.0, 0.06])), "[0, 0.060]", "[1, 0.060]");
    changes(TYPED, set("pool.drag", Value::Number(0.9)), "0.99", "0.9");
    changes(TYPED, set("effects.spark.1.turbulence.size", Value::Number(5.0)), "size = 12", "size = 5");
    changes(TYPED, set("effects.spark.0.gain", Value::Curve(Curve::STEADY)), "gain.from = 2", "gain = 1");
    let flash = "[[effects.a]]\ngain.from = 2 # flash\ngain.to = 0\n";
    changes(flash, set("effects.a.0.gain", Value::Curve(Curve::new(3.0, 0.0))), "2 #", "3 #");
    changes(
        flash,
        set("effects.a.0.gain", Value::Curve(Curve::STEADY)),
        ".from = 2 # flash\ngain.to = 0",
        " = 1 # flash",
    );
}

#[test]
fn a_new_key_joins_its_table_in_the_tables_own_manner() {
    changes(TYPED, set("bloom.spread", Value::Number(0.25)), "0.8 }", "0.8, spread = 0.25 }");
    changes(TYPED, set("pool.ageing", Value::Number(2.0)), "0.99\n", "0.99\npool.ageing = 2\n");
    changes(
        TYPED,
        set("effects.spark.1.drag", Value::Number(0.5)),
        "\"pickup\"\n",
        "\"pickup\"\ndrag = 0.5\n",
    );
    changes(
        TYPED,
        set("camera.zoom", Value::Number(2.0)),
        "[160, 90]\n",
        "[160, 90]\n\n[camera]\nzoom = 2\n",
    );
    let lines = "bloom = {\n    intensity = 1, # strong\n}\n";
    changes(lines, set("bloom.spread", Value::Number(1.0)), "strong\n", "strong\n    spread = 1,\n");
    let lines = lines.replace("}", "    spread = 1, # wide\n}");
    changes(&lines, reset("bloom.spread"), "    spread = 1, # wide\n", "");
    changes(&lines, reset("bloom.intensity"), "    intensity = 1, # strong\n", "");
}

#[test]
fn a_key_goes_with_its_rival_and_a_comment_above_it_stays() {
    changes(TYPED, reset("effects.spark.0.life"), "life = [18.0, 34.0]\n", "");
    changes(TYPED, reset("size"), "size   = [ 320,180 ]   # small\n", "");
    changes(TYPED, reset("bloom.intensity"), "{ intensity = 0.8 }", "{}");
    let mut session = session(TYPED);
    session.set(
        &path("effects.spark.0.gradient"),
        &Value::Gradient(Gradient::even(&[Color::WHITE, Color::BLACK])),
    );
    let right = TYPED
        .replace("color = '#FFC860'\n", "")
        .replace("from = 2\n", "from = 2\ngradient = [\"#ffffff\", \"#000000\"]\n");
    assert_eq!(session.project.document().text(), right);
}

#[test]
fn a_list_keeps_its_comments_as_values_come_and_go() {
    let text = "palette = [\n  '#F00', # fire\n  '#00F', # ice\n]\n";
    let colors = |colors: &[u32]| {
        set("palette", Value::List(colors.iter().map(|&it| Value::Color(Color::hex(it))).collect()))
    };
    changes(text, colors(&[0xff0000, 0x00ff00, 0x0000ff]), "fire\n", "fire\n  \"#00ff00\",\n");
    changes(text, colors(&[0xff0000, 0x0000ff, 0x0000ff]), "ice\n", "ice\n  \"#0000ff\",\n");
    changes(text, colors(&[0x0000ff]), "  '#F00', # fire\n", "");
}

#[test]
fn a_table_outlasts_its_last_key_and_a_heading_the_tables_around_it() {
    changes("lighting.ambient = 0.3\n", reset("lighting.ambient"), ".ambient = 0.3", " = {}");
    changes("pools.sky.drag = 0.3\n", reset("pools.sky.drag"), ".drag = 0.3", " = {}");
    let text =
        "seed = 2\n\n[[effects.a]]\n# Few\ncount = 2\n\n# --- Stage ---\n\n[[emitters]]\neffect = 'a'\n";
    changes(text, on("effects.a", Session::delete), &text[9..], "\n# --- Stage ---\n");
    let inline = "effects = {\n  a = [{}], # first\n  b = [{}], # second\n}\n";
    changes(inline, on("effects.a", |it| it.rename("c")), "a = ", "c = ");
}

#[test]
fn mixed_line_ends_stay_as_they_are() {
    let mut session = session("ticks = 10\r\nseed = 2\nsize = [64, 64]\r\n");
    session.set(&path("ticks"), &Value::Number(20.0));
    assert_eq!(session.project.document().text(), "ticks = 20\r\nseed = 2\nsize = [64, 64]\r\n");
    session.project.type_text("ticks = 20\nseed = 2\nsize = [64, 32]\n");
    assert_eq!(session.project.document().text(), "ticks = 20\r\nseed = 2\nsize = [64, 32]\r\n");
}

#[test]
fn a_list_on_several_lines_keeps_each_comment_with_its_item() {
    let text = "emitters = [\n  { effect = 'fire' }, # left\n  { effect = 'rain' }, # right\n]\n";
    changes(text, on("emitters.0", Session::delete), "  { effect = 'fire' }, # left\n", "");
    changes(text, on("emitters.1", Session::delete), "  { effect = 'rain' }, # right\n", "");
    changes(text, on("emitters.0", Session::duplicate), "# right\n", "# right\n  { effect = 'fire' },\n");
}

#[test]
fn a_burst_is_named_by_its_comment_and_takes_it_along() {
    let session = session(TYPED);
    let label = |burst| emberlight_editor::model::lanes::label(session.project.tree(), &path(burst));
    assert_eq!([label("effects.spark.0"), label("effects.spark.1")], ["The hot ones", "Smoke"]);
    changes(TYPED, on("effects.spark.1", |it| it.rename("Soot\n[pool]")), "# Smoke", "# Soot [pool]");
    let first = &TYPED[TYPED.find("# The hot").unwrap()..TYPED.find("[[effects.spark]]  #").unwrap()];
    changes(TYPED, on("effects.spark.0", Session::delete), first, "");
}

#[test]
fn an_effect_is_renamed_wherever_it_is_used() {
    let mut session = session(TYPED);
    on("effects.spark", |it| it.rename("hot \"metal\""))(&mut session);
    let right =
        TYPED.replace("effects.spark", "effects.'hot \"metal\"'").replace("\"spark\"", "'hot \"metal\"'");
    assert_eq!(session.project.document().text(), right);
    session.rename("pickup");
    assert_eq!(session.refusal.unwrap(), "The name `pickup` is taken.");
}

#[test]
fn an_effect_goes_with_its_last_burst_and_its_emitters_with_it() {
    let mut session = session(
        "effects.a = [{ count = 2 }]\nemitters = [{ effect = 'a' }, { effect = 'fire' }, { effect = 'a' }]",
    );
    on("effects.a.0", Session::delete)(&mut session);
    assert_eq!(session.project.document().text(), "emitters = [{ effect = 'fire' }]");
}

#[test]
fn a_preset_is_copied_into_the_file_when_it_is_first_changed() {
    let mut session = session("[[emitters]]\neffect = 'fireworks'\n");
    let before = session.project.scene().effect("fireworks").unwrap();
    assert_eq!(Vec::from_iter(session.lanes().iter().map(|lane| lane.depth)), [0, 1, 1, 2, 1, 1]);
    session.set(&path("effects.fireworks.0.tag"), &Value::Whole(7));
    let after = session.project.scene().effect("fireworks").unwrap();
    assert_eq!(after[0], before[0].clone().with_tag(7));
    assert!(
        session
            .project
            .document()
            .text()
            .starts_with("[[emitters]]\neffect = 'fireworks'\n\n[[effects.fireworks]] # Rocket\n")
    );
}

#[test]
fn a_change_that_would_spoil_the_file_is_refused_with_its_cause() {
    let mut session = session(TYPED);
    session.set(&path("effects.spark.0.on_death"), &Value::Text("spark".into()));
    assert!(session.refusal.take().unwrap().contains("goes round in a circle"));
    assert_eq!(session.project.document().text(), TYPED);
    assert!(!session.project.document().can_undo());
}

#[test]
fn a_mistake_names_its_line_and_the_last_sound_scene_plays_on() {
    let mut session = session(TYPED);
    let sound = session.project.scene().clone();
    for (wrong, cause, is_editable) in
        [("cuont = 14", "did you mean `count`", true), ("count = = 14", "count = = 14", false)]
    {
        let typed = TYPED.replace("count = 14", wrong);
        session.project.type_text(&typed);
        let mistake = session.project.mistake().unwrap();
        assert!(mistake.line == Some(10) && mistake.cause.contains(cause), "{mistake:?}");
        assert_eq!(session.project.scene(), &sound);
        session.set(&path("pool.drag"), &Value::Number(0.5));
        assert_eq!(
            session.project.document().text(),
            typed.replace("0.99", if is_editable { "0.5" } else { "0.99" })
        );
    }
}

#[test]
fn changes_are_one_step_until_it_is_ended() {
    let mut session = session(TYPED);
    for ticks in [[10.0, 20.0], [30.0, 40.0]] {
        ticks.iter().for_each(|&ticks| session.set(&path("ticks"), &Value::Number(ticks)));
        session.project.document_mut().end_step();
    }
    let steps = [Project::undo, Project::undo, Project::undo, Project::redo, Project::redo, Project::redo];
    let ticks = steps.map(|step| {
        step(&mut session.project);
        session.project.scene().ticks()
    });
    assert_eq!(ticks, [20.0, 60.0, 60.0, 20.0, 40.0, 40.0]);
}

#[test]
fn all_that_can_be_added_is_sound_and_selected() {
    use Thing::*;
    for text in
        ["", TYPED, "emitters = [{ effect = 'fire' }]\nlights = []\neffects = { a = [{}] }\npools = {}\n"]
    {
        for thing in [
            Burst(Starter::SPRITES),
            Effect,
            Emitter,
            Preset("rain"),
            Lamp,
            Circle,
            Polygon,
            Portal,
            Mark,
            Pool,
        ] {
            let mut session = session(text);
            session.add(thing);
            assert_eq!(session.refusal, None, "{thing:?}");
            assert!(
                session.project.owns(&session.selected) && !session.selected.rows().is_empty(),
                "{thing:?}"
            );
            session.duplicate();
            session.delete();
            assert_eq!(session.refusal, None, "{thing:?}");
        }
    }
}

#[test]
fn a_library_shows_the_selected_effect_and_ways_of_looking_leave_the_file_alone() {
    let text = "[[effects.a]]\ncount = 3\n[[effects.b]]\ncount = 5\nlife = 130\n";
    let mut session = session(text);
    assert_eq!(session.player().pools()[0].len(), 3);
    session.selected = path("effects.b.0");
    session.viewing.daylight = Some(Daylight::Night);
    session.viewing.muted.insert(path("effects.b.0"));
    session.update(0.0);
    assert_eq!((session.player().pools()[0].len(), session.playback.length()), (5, 180.0));
    assert_eq!(session.player().scene().effect("b").unwrap()[0].gain(), Curve::ZERO);
    assert_eq!(session.staged().get(&path("lighting.ambient")), Value::Number(0.06));
    assert_eq!(session.project.document().text(), text);
    session.project.type_text(&format!("{text}[[emitters]]\neffect = 'b'"));
    session.update(0.0);
    assert_eq!(session.viewing.audition, None);
}

#[test]
fn no_starter_has_a_warning() {
    let mut session = session("");
    Starter::ALL.iter().for_each(|&starter| session.add(Thing::Burst(starter)));
    assert_eq!(
        (session.project.scene().effect("effect").unwrap().len(), session.project.warnings()),
        (Starter::ALL.len(), &[][..])
    );
}

#[test]
fn a_file_that_opens_with_mistakes_plays_the_rest() {
    let text = TYPED.replace("ticks = 0x3c", "backdrop = 'gone.png'").replace("'#FFC860'", "'#FFC860");
    let session = Session::new(Project::new(text.clone(), "scene.toml"));
    assert_eq!((session.project.mistake().unwrap().line, session.player().pools()[0].len()), (Some(11), 15));
    assert_eq!(session.project.document().text(), text);
}

#[test]
fn keys_that_do_nothing_are_known_with_their_reasons() {
    let session = session(&TYPED.replace("size = 9", "size = 9\ntrail = 3"));
    let [streak, puff] =
        ["effects.spark.0", "effects.spark.1"].map(|it| idle::keys(&session.burst(&path(it)).unwrap()));
    assert_eq!(puff["trail"], "`trail` is only for a streak");
    for key in [
        "size", "sides", "notch", "to", "sweep", "jitter", "every", "taper", "tiling", "frames", "glow",
        "lit", "tag",
    ] {
        assert!(streak.contains_key(key), "{key}");
    }
    for key in [
        "count", "life", "speed", "cone", "style", "width", "trail", "color", "blend", "gain", "texture",
        "heading",
    ] {
        assert!(!streak.contains_key(key), "{key}");
    }
    let placed = idle::place(&session.project.warnings()[0], &session.project);
    assert_eq!(placed, (Some(path("effects.spark.1")), "Smoke: `trail` is only for a streak".into()));
}

#[test]
fn a_hue_turns_around_the_wheel() {
    let orange = Color::rgba(255, 128, 16, 99);
    let turned =
        [0.0, 120.0, -120.0, 180.0, 360.0].map(|degrees| commands::turned(orange, degrees).to_string());
    assert_eq!(turned, ["#ff801063", "#10ff8063", "#8010ff63", "#108fff63", "#ff801063"]);
    assert_eq!(commands::turned(Color::hex(0x808080), 77.0), Color::hex(0x808080));
}

#[test]
fn a_change_that_changes_nothing_is_not_played_again() {
    let mut session = session(TYPED);
    let (colors, revision) =
        (commands::colors_of(session.project.tree(), &path("effects.spark")), session.project.revision());
    session.change(&path("effects.spark"), |tree| commands::shift_hue(tree, &colors, 0.0));
    assert_eq!(
        (colors.len(), session.project.revision(), session.project.document().can_undo()),
        (1, revision, false)
    );
}
