//! Random runs of edits, on files in every manner.

use emberlight::Scene;
use emberlight::parameters::{Kind, Value};
use emberlight_editor::model::commands::{Starter, Thing};
use emberlight_editor::model::{KeyPath, Session};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

use crate::editing::{TYPED, session};

const INLINE: &str = "\u{feff}# kept\r\neffects = { a = [{ count = 3, turbulence.size = 9 }, { life = 5 }] }\r\n\r\n\
    emitters = [\r\n  { effect = 'a' },\r\n  { effect = 'pickup', position = [5, 5] }\r\n]\r\n\
    [pool.bounds]\r\nmode = 'wrap'\r\n[[pool.attractors]]\r\n[pools.sky]\r\ndrag = 0.5";
const INTERLEAVED: &str = "[[effects.a]]\n[[emitters]]\neffect = 'a'\n[[effects.b]]\nsize = 2\n[lighting]\n\
    [[effects.a]]\n[effects.a.gain]\nfrom = 2\n[[emitters]]\neffect = 'b'\n[[lights]]\n";

/// Every table that the inspector could show.
fn tables(session: &Session) -> Vec<KeyPath> {
    let tree = session.project.tree();
    let (mut open, mut tables) = (vec![KeyPath::default()], Vec::new());
    while let Some(path) = open.pop() {
        for (key, kind) in path.rows().iter().map(|row| (path.key(row.name), &row.kind)) {
            match kind {
                Kind::Table(_) => open.push(key),
                Kind::Named(_) => open.extend(tree.keys(&key).iter().map(|name| key.key(name))),
                Kind::List(item) if matches!(**item, Kind::Table(_)) => open.extend(tree.items(&key)),
                _ => {}
            }
        }
        open.extend(tree.items(&path));
        tables.push(path);
    }
    tables
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 96, rng_seed: RngSeed::Fixed(17), failure_persistence: None, ..Default::default() })]

    #[test]
    fn edits_do_what_they_say_keep_the_file_sound_and_are_all_undone(
        text in prop::sample::select(vec![TYPED, INLINE, INTERLEAVED]),
        edits in prop::collection::vec((0..10, any::<Index>(), any::<Index>(), 1..100_u8), 1..10),
    ) {
        let mut session = session(text);
        for (kind, table, row, number) in edits {
            session.selected = table.get(&tables(&session)).clone();
            let before = session.project.document().text().to_owned();
            let numbers = Vec::from_iter(session.selected.rows().iter().filter(|row| row.kind == Kind::Number));
            match kind {
                0 => session.duplicate(),
                1 => session.delete(),
                2 => session.add(*row.get(&[Thing::Burst(Starter::SPARKS), Thing::Effect, Thing::Emitter, Thing::Lamp, Thing::Pool])),
                3 if session.selected.is_named() => session.rename(&format!("name {number}")),
                _ if numbers.is_empty() => {}
                _ => {
                    let (key, value) = (session.selected.key(row.get(&numbers).name), Value::Number(f32::from(number) / 128.0));
                    let is_own = session.project.owns(&session.selected);
                    session.set(&key, &value);
                    let after = session.project.document().text();
                    let is_allowed = row.get(&numbers).check(&value).is_ok() && !format!("{key:?}").contains("pixel");
                    // Only a rule between keys may refuse it.
                    let breaks_a_rule = session.refusal.as_ref().is_some_and(|it| it.contains("needs") || it.contains("cannot go with"));
                    prop_assert!(!is_allowed || breaks_a_rule || session.project.tree().get(&key) == value, "{key:?}: {:?}", session.refusal);
                    let lost = before.lines().filter(|line| !after.lines().any(|kept| kept == *line)).count();
                    prop_assert!(lost <= 1 || !is_own, "{before}\nbecame\n{after}");
                }
            }
            // Nothing is refused for the way in which it was written.
            let refusal = session.refusal.take().unwrap_or_default();
            prop_assert!(!refusal.contains(", in ") && !refusal.contains("unknown"), "{refusal}");
            session.project.document_mut().end_step();
            let text = session.project.document().text();
            prop_assert_eq!(&Scene::parse(text, "scene.toml").unwrap(), session.project.scene());
        }
        let last = session.project.document().text().to_owned();
        (0..10).for_each(|_| session.project.undo());
        prop_assert_eq!(session.project.document().text(), text);
        (0..10).for_each(|_| session.project.redo());
        prop_assert_eq!(session.project.document().text(), last);
    }

    #[test]
    fn whatever_is_typed_is_kept_and_stops_nothing(
        text in prop::sample::select(vec![TYPED, INLINE, INTERLEAVED]),
        place in any::<Index>(),
        removed in 0..12_usize,
        typed in "[a-z0-9=\\[\\]{}\"#., \n-]{0,6}",
    ) {
        let mut session = session(text);
        let mut text = session.project.document().plain_text();
        let start = place.index(text.len());
        text.replace_range(start..text.len().min(start + removed), &typed);
        session.project.type_text(&text);
        prop_assert_eq!(session.project.document().plain_text(), text);
        session.update(0.0);
        session.add(Thing::Burst(Starter::SPARKS));
        session.duplicate();
        session.delete();
    }
}
