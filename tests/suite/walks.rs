//! No walk of a file repeats work. Each file here would take hours, or all memory, if one did.

use emberlight::{Effect, Scene, ScenePlayer, Simulator, TiledFile};

use crate::stage::{map_of, scene};

#[test]
fn a_sub_effect_is_walked_once_however_many_bursts_share_it() {
    let effect = |name: &str, bursts: usize, child: &str| {
        let bursts = String::from_iter((1..=bursts).map(|life| format!("{{ life = {life}, {child} }},")));
        format!("effects.{name} = [{bursts}]\n")
    };
    let mut text = effect("g4", 8, "count = 1");
    text.extend((1..4).map(|level| effect(&format!("g{level}"), 8, &format!("on_death = 'g{}'", level + 1))));
    text.extend((0..200).map(|i| effect(&format!("top{i}"), Effect::MAX_BURSTS, "on_death = 'g1'")));
    let scene = scene(&format!("emitters = [{{ effect = 'top0' }}]\n{text}"));
    assert_eq!(scene.warnings(), [""; 0]);

    let again = Scene::parse(&scene.to_string(), "again").unwrap();
    assert!(scene.effects().eq(again.effects()));
    assert_eq!(ScenePlayer::new(scene, Simulator::Cpu).unwrap().pools()[0].len(), Effect::MAX_BURSTS);
}

#[test]
fn a_layer_is_walked_once_however_often_it_is_named() {
    let row = "#".repeat(500);
    let (folder, names) = (map_of(&[row.as_str(); 500], 1, [0, 0]), "'walls',".repeat(200_000));
    let scene =
        Scene::parse(&format!("map = 'map.tmx'\nsolid = [{names}]"), folder.path().join("test")).unwrap();
    assert!(scene.pools().all(|(_, pool)| pool.physics().walls().is_some()));
}

#[test]
fn a_template_is_read_once_however_many_objects_use_it() {
    let property = "<property name='hp' value='3'/>".repeat(100_000);
    let template =
        format!("<template><object name='bat'><properties>{property}</properties></object></template>");
    let objects = "<object template='bat.tx'/>".repeat(100_000);
    let map = format!(
        "<map width='1' height='1' tilewidth='1' tileheight='1'><objectgroup>{objects}</objectgroup></map>"
    );
    let file = TiledFile::from_bytes(map.as_bytes(), &[("bat.tx", template.as_bytes())]).unwrap();
    assert_eq!(
        file.objects.iter().filter(|it| it.name == "bat" && it.properties.len() == 1).count(),
        100_000
    );
}
