//! Scrubbing and playing.

use emberlight::parameters::Value;
use emberlight::{Scene, ScenePlayer, Simulator};
use emberlight_editor::model::{Seeker, Session};

use crate::driver::template;
use crate::editing::{TYPED, path, session};

fn particles(player: &ScenePlayer) -> String {
    format!("{:?}", Vec::from_iter(player.pools()[0].particles().unwrap()))
}

/// As `emberlight render` comes to a tick.
fn played(scene: &Scene, ticks: u32) -> String {
    let mut player = ScenePlayer::new(scene.clone(), Simulator::Cpu).unwrap();
    (0..ticks).for_each(|_| player.step(1.0));
    particles(&player)
}

fn catch_up(session: &mut Session) {
    session.update(0.0);
    while session.is_seeking() {
        session.update(0.0);
    }
}

#[test]
fn a_tick_has_the_same_particles_from_any_direction() {
    for name in ["sparks", "campfire", "laser", "missile"] {
        let scene = Scene::parse(&template(name), name).unwrap();
        let mut seeker = Seeker::new(scene.clone()).unwrap();
        for tick in [50, 49, 8, 7, 0, 33, 70, 16, 50] {
            seeker.seek(f64::from(tick) + 0.5, || true).unwrap();
            seeker.seek(tick.into(), || true).unwrap();
            assert!(particles(seeker.player()) == played(&scene, tick), "{name} at {tick}");
        }
    }
}

#[test]
fn going_back_takes_few_steps_even_in_a_long_scene() {
    let scene = Scene::parse("emitters = [{ effect = 'pickup', rate = 0.05 }]", "long").unwrap();
    let mut seeker = Seeker::new(scene.clone()).unwrap();
    for (end, most) in [(600.0, 8), (5000.0, 64)] {
        seeker.seek(end, || true).unwrap();
        let mut steps = 0;
        let count = || {
            steps += 1;
            true
        };
        seeker.seek(end - 129.0, count).unwrap();
        assert!(steps < most, "{steps} steps");
    }
    assert!(particles(seeker.player()) == played(&scene, 5000 - 129));
}

#[test]
fn with_no_time_it_shows_the_tick_at_once_and_then_makes_it_exact() {
    let scene = Scene::parse(&template("fire"), "fire").unwrap();
    let mut seeker = Seeker::new(scene.clone()).unwrap();
    assert!(seeker.seek(30.0, || false).unwrap());
    assert_eq!((seeker.player().elapsed(), seeker.is_exact()), (30.0, false));
    while !seeker.is_exact() {
        seeker.seek(30.0, || false).unwrap();
    }
    assert!(particles(seeker.player()) == played(&scene, 30));
}

#[test]
fn an_edit_shows_at_the_same_tick() {
    let mut session = session(TYPED);
    session.playback.go_to(12.0);
    catch_up(&mut session);
    session.set(&path("effects.spark.0.count"), &Value::WholeRange([99, 99]));
    catch_up(&mut session);
    assert_eq!((session.player().elapsed(), session.player().pools()[0].len()), (12.0, 100));
    assert!(particles(session.player()) == played(session.project.scene(), 12));
}

#[test]
fn it_plays_at_its_speed_and_loops_or_stops_at_the_end() {
    for (loops, speed, frames, right) in
        [(true, 1.0, 70, 10.0), (false, 1.0, 70, 60.0), (true, 0.25, 10, 2.5), (true, 2.0, 10, 20.0)]
    {
        let mut session = session("ticks = 60");
        (session.playback.loops, session.playback.speed) = (loops, speed);
        for frame in 0..frames {
            session.update(if frame % 2 == 0 { 0.016 } else { 0.0175 });
            catch_up(&mut session);
        }
        assert_eq!((session.player().elapsed(), session.playback.is_playing()), (right, loops));
    }
}

#[test]
fn bars_span_the_births_and_deaths_that_there_are() {
    let text = "ticks = 100\neffects.a = [{ count = 400, delay = [5, 10], life = [10, 20], on_death = 'b' }]\n\
        effects.b = [{ life = 4 }]\nemitters = [{ effect = 'a', start = 30 }]";
    let mut session = session(text);
    let bars = Vec::from_iter(session.lanes().iter().map(|lane| lane.bars[0]));
    assert_eq!(
        Vec::from_iter(bars.iter().map(|bar| [bar.start, bar.last_birth, bar.end])),
        [[35.0, 40.0, 60.0], [45.0, 60.0, 64.0]]
    );
    let is_alive = [34.0, 36.0, 62.0, 65.0].map(|tick| {
        session.playback.go_to(tick);
        catch_up(&mut session);
        !session.player().pools()[0].is_empty()
    });
    assert_eq!(is_alive, [false, true, true, false]);
}
