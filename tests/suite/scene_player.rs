//! Playing scenes.

use emberlight::{Scene, ScenePlayer, Simulator, Template};

use crate::stage::{outcome, play, scene};
use crate::support::assert_at;

const STILL: &str = "effects.still = [{ speed = 0, life = 500 }]";

#[test]
fn starts_and_stops_are_exact_at_any_frame_rate() {
    let text = format!(
        "{STILL}\nemitters = [
            {{ effect = 'still', start = 2.25, rate = 0.1, duration = 30, velocity = [2, 0] }},
            {{ effect = 'still', start = 7.7, position = [100, 0] }},
            {{ effect = 'still', start = 50, position = [200, 0] }},
            {{ effect = 'still', start = 50.01 }},
        ]"
    );
    let right = [[0.0, 47.75], [20.0, 37.75], [40.0, 27.75], [100.0, 42.3], [200.0, 0.0]];
    for simulator in [Simulator::Cpu, Simulator::Gpu] {
        for fps in [0.5, 24.0, 60.0, 144.0, 1000.0] {
            let found = outcome(&scene(&text), simulator, 50.0, fps);
            assert_eq!(found.len(), right.len(), "{simulator:?} at {fps}");
            for (particle, right) in found.iter().zip(right) {
                assert_at([particle.position[0], particle.age], right, 0.01, (simulator, fps));
            }
        }
    }
}

#[test]
fn a_play_that_falls_due_on_the_last_tick_is_made_at_any_frame_rate() {
    let text = format!("{STILL}\nemitters = [{{ effect = 'still', rate = 0.5 }}]");
    for fps in [7.0, 24.0, 50.0, 60.0, 144.0, 165.0, 5000.0] {
        assert_eq!(outcome(&scene(&text), Simulator::Cpu, 20.0, fps).len(), 11, "at {fps}");
    }
}

#[test]
fn the_seed_and_not_the_frame_rate_decides_the_particles() {
    let text = "emitters = [
        { effect = 'explosion', start = 3.2 },
        { effect = 'pickup', start = 3.1 },
        { effect = 'thruster', start = 1, rate = 0.37, prewarm = 5 },
    ]";
    let [slow, fast] = [10.0, 1000.0].map(|fps| outcome(&scene(text), Simulator::Cpu, 9.0, fps));
    assert!(slow.len() > 32 && slow.len() == fast.len());
    slow.iter().zip(&fast).for_each(|(slow, fast)| assert_at(slow.position, fast.position, 0.01, "position"));
    assert_ne!(outcome(&scene(&format!("seed = 2\n{text}")), Simulator::Cpu, 9.0, 10.0), slow);
}

#[test]
fn an_emitter_fills_the_pool_that_it_names() {
    let text = "pools = { a = {}, b = { capacity = 5 } }\nemitters = [{ effect = 'explosion', pool = 'b' }]";
    let player = play(&scene(text), Simulator::Cpu, 0.0, 60.0);
    let counts = player.pools().iter().map(|pool| (pool.len(), pool.dropped()));
    assert_eq!(Vec::from_iter(counts), [(0, 0), (0, 0), (5, 15)]);
}

#[test]
fn a_scene_is_over_once_nothing_more_can_happen() {
    let is_over = |text: &str, ticks| play(&scene(text), Simulator::Cpu, ticks, 60.0).is_over();
    let late = "emitters = [{ effect = 'explosion', start = 100 }]";
    assert_eq!([90.0, 110.0, 150.0].map(|ticks| is_over(late, ticks)), [false, false, true]);
    assert!(!is_over("emitters = [{ effect = 'explosion', rate = 0.001 }]", 150.0));
    assert!(!is_over("portals = [{}]", 150.0));
}

#[test]
fn a_step_that_is_not_above_zero_does_nothing() {
    let mut player =
        play(&scene("emitters = [{ effect = 'thruster', rate = 1 }]"), Simulator::Cpu, 0.0, 60.0);
    [0.0, -1.0, f32::NAN].into_iter().for_each(|ticks| player.step(ticks));
    assert_eq!((player.elapsed(), player.pools()[0].len()), (0.0, 3));
}

#[test]
fn a_copy_of_a_player_goes_on_exactly_as_it_does() {
    let particles =
        |player: &ScenePlayer| format!("{:?}", Vec::from_iter(player.pools()[0].particles().unwrap()));
    for template in Template::all() {
        let scene = Scene::parse(&template.text().unwrap(), template.name()).unwrap();
        let mut player = ScenePlayer::new(scene, Simulator::Cpu).unwrap();
        player.step(7.5);
        let mut copy = player.try_clone().unwrap();
        for _ in 0..60 {
            player.step(1.0);
            copy.step(1.0);
        }
        assert!(particles(&copy) == particles(&player), "{}", template.name());
    }
    let on_device = ScenePlayer::new(Scene::default(), Simulator::Gpu).unwrap();
    assert!(on_device.try_clone().unwrap_err().to_string().contains("CPU simulator"));
}
