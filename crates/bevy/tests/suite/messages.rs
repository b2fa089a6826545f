//! Hits, deaths and endings.

use std::collections::HashSet;
use std::time::Duration;

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_emberlight::prelude::*;

use crate::game::{Game, at, parse, turn};
use crate::picture::assert_near;

const BULLET: &str = "{ count = 1, life = 20, cone = 0, speed = 2, style = 'dot', size = 3, gain = 1, report = 'all', tag = 7 }";

/// A ceiling from y = 16 up.
fn ceiling() -> WallGrid {
    WallGrid::new(uvec2(8, 4), Vec2::splat(16.0), vec2(-64.0, -32.0), |cell| cell.y == 3).unwrap()
}

fn take<M: Message>(world: &mut World) -> Vec<M> {
    world.resource_mut::<Messages<M>>().drain().collect()
}

#[test]
fn hits_and_deaths_name_their_entity_on_both_simulators() {
    let mut game = Game::new();
    game.world().insert_resource(ceiling());
    for simulator in [Simulator::Cpu, Simulator::Gpu] {
        game.world().resource_mut::<ParticleSettings>().simulator = simulator;
        let bullet = game.effect(BULLET);
        let [up, down] = [(-20.0, 90.0), (20.0, -90.0)].map(|(x, angle)| {
            game.spawn((ParticleEffect::one_shot(bullet.clone()), at(x, 0.0).with_rotation(turn(angle))))
        });
        let (mut hits, mut deaths, mut finished) = (Vec::new(), Vec::new(), HashSet::new());
        for frame in 1..=26 {
            let picture = game.picture();
            if frame == 18 {
                assert!(picture.at(-20, 6) > 90 && picture.at(20, -36) > 90, "one has bounced");
            }
            hits.extend(take::<ParticleHit>(game.world()));
            deaths.extend(take::<ParticleDeath>(game.world()));
            for EffectFinished { entity, .. } in take(game.world()) {
                assert!(game.world().get_entity(entity).is_ok(), "a reader still finds it");
                finished.insert(entity);
            }
        }
        let [hit] = hits[..] else { panic!("{simulator:?}: {hits:?}") };
        assert_eq!((hit.entity, hit.tag, hit.normal), (up, 7, Vec2::NEG_Y));
        assert_near(hit.position, vec2(-20.0, 16.0));
        assert_near(hit.velocity, vec2(0.0, 120.0));
        assert_eq!((deaths.len(), finished), (2, HashSet::from([up, down])));
        assert_near(deaths.iter().find(|death| death.entity == down).unwrap().position, vec2(20.0, -40.0));
    }
}

#[test]
fn a_particle_falls_when_the_cell_that_it_rests_on_is_opened() {
    let mut game = Game::new();
    game.world().insert_resource(ceiling());
    for simulator in [Simulator::Cpu, Simulator::Gpu] {
        game.world().insert_resource(ParticleSettings { simulator, gravity: vec2(0.0, -720.0), ..default() });
        game.world().resource_mut::<WallGrid>().set(uvec2(4, 3), true).unwrap();
        let stone = "{ count = 1, life = 30, speed = 0, style = 'dot', size = 3, gain = 1, walls = { mode = 'stick' } }";
        let stone = game.start(stone, at(8.0, 36.0));
        game.play(12);
        assert_near(game.picture().center_of(0), vec2(8.0, 32.0));
        game.world().resource_mut::<WallGrid>().set(uvec2(4, 3), false).unwrap();
        game.play(12);
        assert!(game.picture().center_of(0).y < 20.0, "{simulator:?}");
        game.despawn(stone);
        game.play(6);
    }
    let outside = game.world().resource_mut::<WallGrid>().set(uvec2(0, 4), true).unwrap_err();
    assert_eq!(outside.to_string(), "the cell [0, 4] is outside a grid of 8×4");
}

#[test]
fn thousands_of_entities_each_get_their_hit_with_no_renderer() {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, AssetPlugin::default(), TransformPlugin, EmberlightPlugin))
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(100)))
        .insert_resource(ceiling());
    let shell = app.world_mut().add_asset::<EffectAsset>(parse(BULLET));
    let fire = |_| (ParticleEffect::one_shot(shell.clone()), Transform::from_rotation(turn(90.0)));
    let mut waiting: HashSet<_> = app.world_mut().spawn_batch((0..2500).map(fire)).collect();
    for _ in 0..4 {
        app.update();
        for hit in take::<ParticleHit>(app.world_mut()) {
            assert!(waiting.remove(&hit.entity));
        }
    }
    assert_eq!(waiting.len(), 0);
}
