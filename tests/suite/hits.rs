//! Lamps and camera shake as bursts.

use emberlight::Simulator;

use crate::canvas::{canvas, difference, lights, moment, pictures};
use crate::stage::{every_run, play};
use crate::support::{distance, total};

#[test]
fn a_lamp_burst_is_a_lamp_of_its_size_colour_and_gain() {
    let room = "background = '#c0c0c0'\nlighting.ambient = 0";
    let lamp = "lights = [{ position = [68, 48], radius = 40, color = '#ff8040', intensity = 1.5 }]";
    let [right, ..] = pictures(&canvas(&format!("{room}\n{lamp}"), &["count = 0"], &[]), 10.0);
    assert!(right.pixel(68, 48).r > 150);
    let burst = "style = 'lamp'; size = 40; color = '#ff8040'; intensity = 3; gain = [1, 0]; life = 20; speed = 2; cone = 0";
    let scene = canvas(room, &[burst], &[]);
    assert!(pictures(&scene, 10.0).iter().all(|picture| difference(picture, &right) <= 2));
    assert!(pictures(&scene, 20.0).iter().all(|picture| picture.pixel(68, 48).r == 0));
    assert!(lights(&scene, 10.0).iter().all(|light| total(light) == 0.0), "it has a shape");
}

#[test]
fn shake_dies_down_with_the_gain_and_is_the_same_at_any_frame_rate() {
    let scene = canvas("", &["count = 9; style = 'dot'; size = 4; shake = 6; gain = [1, 0]; life = 40"], &[]);
    let shake = |simulator, ticks, fps| play(&scene, simulator, ticks, fps).pools()[0].shake();
    let shares = (0..40).map(f64::from).map(|ticks| {
        distance(shake(Simulator::Cpu, ticks, 60.0), [0.0; 2]) / (6.0 * (1.0 - ticks as f32 / 40.0))
    });
    assert!((0.8..=1.001).contains(&shares.fold(0.0, f32::max)));
    assert_eq!(shake(Simulator::Cpu, 40.0, 60.0), [0.0; 2]);

    let right = shake(Simulator::Cpu, 10.0, 60.0);
    for (simulator, fps) in every_run() {
        assert!(distance(shake(simulator, 10.0, fps), right) < 0.02, "{simulator:?} at {fps}");
    }
    for light in lights(&scene, 10.0) {
        let seen = [moment(&light, |x, _| -x), moment(&light, |_, y| -y)].map(|moved| moved as f32);
        assert!(distance(seen, right) < 0.1, "a scene's camera moved by {seen:?}, not {right:?}");
    }
}

#[test]
fn a_sub_effect_may_have_lamps_and_strokes_on_both_simulators() {
    let top = "background = '#808080'\nlighting.ambient = 0\n\
        effects.hit = [{ style = 'lamp', size = 40, speed = 0 }, { style = 'arc', size = 9, speed = 0 }]";
    let text = format!("{top}\neffects.e = [{{ life = 5, speed = 3, cone = 0, on_death = 'hit' }}]");
    let [first, others @ ..] = pictures(&canvas(&text, &[], &[]), 8.0);
    assert!(first.pixel(63, 60).r > 50 && first.pixel(72, 48).r > 200);
    assert!(others.iter().all(|other| difference(&first, other) <= 2));
}

#[test]
fn a_running_effects_shake_fades_with_it() {
    for simulator in crate::support::SIMULATORS {
        let mut pool = emberlight::Pool::new(9, simulator).unwrap();
        let handle = pool.start(&crate::game::effect("{ shake = 6, life = 40 }"), [0.0; 2]);
        pool.step(3.0);
        let whole = pool.shake();
        pool.effect(handle).set_opacity(0.5);
        assert!(whole != [0.0; 2] && pool.shake() == whole.map(|it| it / 2.0), "{simulator:?}");
    }
}
