//! The vortex: a pure function of its fields and the clock, at any size and age.

use emberlight::app::{LightMap, Screenshot};
use emberlight::{Color, Frame, Lighting, Portal, Texture, Vortex};

use crate::canvas::{SIZE, difference, mismatch, moment};
use crate::support::{assert_near, bare, devices, texels_of, total};

const DAY: f64 = 86_400.0;

fn portal(radius: f32, vortex: Vortex) -> Portal {
    Portal::new([48.0, 48.0], radius).with_color(Color::hex(0xffa060)).with_vortex(vortex)
}

fn light_of(portal: Portal, seconds: f64) -> LightMap {
    devices().best.light(&bare(SIZE).with_seconds(seconds).portal(portal), SIZE).unwrap()
}

fn picture_of(frame: &Frame<'_>) -> Screenshot {
    devices().best.screenshot(frame, SIZE).unwrap()
}

/// Each pixel of the picture, with its distance from the middle.
fn pixels() -> impl Iterator<Item = (u32, u32, f32)> {
    (0..96 * 96).map(|i| (i % 96, i / 96)).map(|(x, y)| (x, y, (x as f32 - 47.5).hypot(y as f32 - 47.5)))
}

#[test]
fn it_is_the_same_on_every_device_and_stays_within_its_reach() {
    let wild = portal(28.0, Vortex::new().with_ragged(1.0).with_wisps(2.0).with_rim(9.0));
    let right = light_of(wild, 3.0);
    assert!(pixels().all(|(x, y, away)| (right.pixel(x, y)[0] == 0.0) >= (away > 42.0)));
    for (name, capture) in devices().each() {
        let light = capture.light(&bare(SIZE).with_seconds(3.0).portal(wild), SIZE).unwrap();
        assert!(mismatch(&right, &light) < 0.005, "{name}");
    }
    let reseeded = [0, 1].map(|seed| light_of(portal(28.0, Vortex::new().with_seed(seed)), 3.0));
    assert!(mismatch(&reseeded[0], &reseeded[1]) > 0.1);
}

#[test]
fn it_moves_as_it_did_at_the_start_after_a_year() {
    let portal = portal(30.0, Vortex::new());
    let measures = |start: f64| {
        let pairs =
            (0..8).map(|i| [0.0, 1.0 / 60.0].map(|step| light_of(portal, start + 1.7 * f64::from(i) + step)));
        pairs.fold([0.0; 2], |[light, change], [a, b]| [light + total(&a), change + mismatch(&a, &b)])
    };
    let [light, change] = measures(0.0);
    assert!(change > 0.02, "it stands still");
    for start in [DAY, 365.0 * DAY] {
        let later = measures(start);
        assert_near(later[0], light, 0.06, "its light");
        assert_near(later[1], change, 0.15, "its change in a frame");
    }
}

#[test]
fn a_small_one_keeps_its_light_and_does_not_shimmer() {
    let share = |radius: f32, offset: f32, seconds| {
        let portal = portal(radius, Vortex::new()).with_position([48.0 + offset, 48.0 + 0.6 * offset]);
        total(&light_of(portal, seconds)) / f64::from(radius * radius)
    };
    let right = (0..8).map(|i| share(30.0, 0.0, f64::from(i))).sum::<f64>() / 8.0;
    for radius in [0.5, 2.0, 5.0] {
        let shares = Vec::from_iter((0..8u8).map(|i| share(radius, f32::from(i) / 8.0, f64::from(i) / 60.0)));
        assert!(shares.windows(2).all(|pair| (pair[1] / pair[0] - 1.0).abs() < 0.02), "{radius}: {shares:?}");
        assert_near(shares[0], right, 0.5, radius);
    }
}

#[test]
fn it_stretches_turns_and_closes() {
    let extent = |vortex| {
        let light = light_of(portal(24.0, vortex), 1.0);
        [moment(&light, |x, _| x * x), moment(&light, |_, y| y * y)].map(f64::sqrt)
    };
    let ([round, _], oval) = (extent(Vortex::new()), Vortex::new().with_stretch([0.5, 1.5]));
    assert_near(extent(oval)[0], 0.5 * round, 0.1, "across");
    assert_near(extent(oval.with_rotation(90.0))[0], 1.5 * round, 0.1, "turned");
    let [wide, high] = extent(Vortex::new().with_open(0.2));
    assert!(3.0 * wide < high && high < round, "it opens as a slit");
    assert_eq!(total(&light_of(portal(24.0, Vortex::new().with_open(0.0)), 1.0)), 0.0);
}

#[test]
fn it_opens_and_closes_by_the_clock() {
    let timed = portal(24.0, Vortex::new().with_opens_at(60.0).with_closes_at(180.0).with_transition(40.0));
    assert_eq!([0.9, 3.7].map(|seconds| total(&light_of(timed, seconds))), [0.0; 2]);
    for (seconds, open) in [(1.5, 0.75), (2.5, 1.0), (3.5, 0.25)] {
        let right = light_of(portal(24.0, Vortex::new().with_open(open)), seconds);
        assert!(mismatch(&right, &light_of(timed, seconds)) < 1e-3, "{seconds}");
    }
}

#[test]
fn its_core_hides_the_level_and_its_light_falls_on_it() {
    let room = |vortex| bare(SIZE).with_background(Color::hex(0xc0c0c0)).portal(portal(24.0, vortex));
    assert!(picture_of(&room(Vortex::new())).pixel(48, 48).g < 40);
    assert!(picture_of(&room(Vortex::new().with_opacity(0.0))).pixel(48, 48).g >= 0xc0);
    assert!(picture_of(&room(Vortex::new().with_core_glow(2.0))).pixel(48, 48).r > 200);

    let lit = |spill| {
        picture_of(&room(Vortex::new()).with_lighting(Lighting::new(0.0).with_spill(spill))).pixel(90, 48)
    };
    assert!(lit(0.0).r == 0 && lit(1.0).r > 30 && lit(1.0).r > lit(1.0).g, "{:?}", lit(1.0));
}

#[test]
fn its_lens_bends_what_is_near_and_nothing_else() {
    let checks =
        Texture::new(SIZE, texels_of(SIZE, |x, y| Color::rgb(0, 0, 200 * ((x / 3 + y / 3) % 2) as u8)))
            .unwrap();
    let frame = |lens| bare(SIZE).with_backdrop(&checks).portal(portal(18.0, Vortex::new().with_lens(lens)));
    let [flat, bent] = [0.0, 1.0].map(|lens| picture_of(&frame(lens)));
    assert!(difference(&flat, &bent) > 150);
    assert!(
        pixels().all(|(x, y, away)| (17.0..46.0).contains(&away) || flat.pixel(x, y) == bent.pixel(x, y))
    );

    let passes = |lens| devices().best.draw(&frame(lens), SIZE).unwrap().len();
    assert_eq!(passes(0.0) + 1, passes(1.0));
}

#[test]
fn vortices_past_the_limit_are_counted() {
    let crowd = vec![portal(1.0, Vortex::new()); 2050];
    let capture = &mut devices().webgl2;
    capture.draw(&bare(SIZE).portals(&crowd), SIZE).unwrap();
    assert_eq!(capture.left_out().marks, 2);
}
