//! Values just outside their limits are clamped, and nonsense costs only the thing that holds it.

use std::f32::consts::PI;

use emberlight::{
    Bloom, Camera, Color, DrawList, Easing, Frame, IndexedImage, Lamp, LayerStyle, Lighting, Mark, Palette,
    Portal, Sheet, Sprite, TileMap,
};

use crate::support::devices;

const SIZE: [u32; 2] = [48, 48];
const MIDDLE: [f32; 2] = [24.0, 24.0];

fn lit<'a>() -> Frame<'a> {
    let frame = Frame::new(Camera::new(SIZE)).with_background(Color::hex(0x808080));
    frame.with_lighting(Lighting::new(0.2)).lamp(Lamp::new(MIDDLE, 20.0)).mark(Mark::dot([9.0, 9.0], 3.0))
}

#[track_caller]
fn assert_same(given: &Frame<'_>, right: &Frame<'_>, invalid: u64, what: &str) {
    let capture = &mut devices().best;
    let right = capture.screenshot(right, SIZE).unwrap();
    assert!(capture.screenshot(given, SIZE).unwrap().pixels() == right.pixels(), "{what}");
    assert_eq!(capture.left_out().invalid, invalid, "{what}");
}

#[test]
fn the_end_of_a_fade_draws_as_its_limit_does() {
    type Scene = fn(f32) -> Frame<'static>;
    let cases: [(&str, Scene, f32, f32); 11] = [
        ("intensity", |x| lit().mark(Mark::dot(MIDDLE, 5.0).with_intensity(x)), PI.sin(), 0.0),
        ("dot", |x| lit().mark(Mark::dot(MIDDLE, x)), -0.2, 0.0),
        ("width", |x| lit().mark(Mark::ring(MIDDLE, 9.0).with_width(x)), -0.2, 0.0),
        ("fade", |x| lit().portal(Portal::new(MIDDLE, 20.0).with_fade(x)), 1.01, 1.0),
        ("portal", |x| lit().portal(Portal::new(MIDDLE, x)), -0.3, 0.0),
        ("lamp", |x| lit().lamp(Lamp::new(MIDDLE, 20.0).with_intensity(x)), -0.1, 0.0),
        ("bloom", |x| lit().with_bloom(Bloom::new(x)), -0.01, 0.0),
        ("spread", |x| lit().with_bloom(Bloom::new(1.0).with_spread(x)), 1.3, 1.0),
        ("ambient", |x| lit().with_lighting(Lighting::new(x)), -0.1, 0.0),
        ("reach", |x| lit().with_lighting(Lighting::new(0.1).with_reach(x)), 0.0, 1.0),
        (
            "zoom",
            |x| Frame::new(Camera::new(SIZE).centered_on(MIDDLE).with_zoom(x)).mark(Mark::dot(MIDDLE, 9e3)),
            0.0,
            0.001,
        ),
    ];
    for (what, scene, given, limit) in cases {
        assert_same(&scene(given), &scene(limit), 0, what);
    }
}

#[test]
fn nonsense_is_left_out_and_counted_and_the_rest_is_drawn() {
    for bad in [f32::NAN, f32::INFINITY, -1e30] {
        let marks = [
            Mark::line(MIDDLE, [bad, 0.0]),
            Mark::dot(MIDDLE, bad),
            Mark::dot(MIDDLE, 4.0).with_intensity(bad),
        ];
        let frame = lit().marks(&marks).portal(Portal::new(MIDDLE, bad)).lamp(Lamp::new([bad, 0.0], 50.0));
        assert_same(&frame, &lit(), 5, &bad.to_string());
    }
    let far_outside = lit().mark(Mark::dot(MIDDLE, -1.0)).portal(Portal::new(MIDDLE, 9.0).with_fade(2.0));
    assert_same(&far_outside, &lit(), 2, "far outside");
}

#[test]
fn art_takes_the_end_of_a_fade_too() {
    let mut palette = Palette::from_colors([Color::WHITE]).unwrap();
    palette.set_emission(1, PI.sin()).unwrap();
    palette.flash(Color::BLACK, -1e-6).unwrap();
    palette.fade_to(&palette.clone(), -1e-6, Easing::Linear).unwrap();
    assert_eq!(palette.emission(1), 0.0);

    let sheet = Sheet::from(&IndexedImage::new([2, 2], [1; 4]).unwrap());
    let mut map = TileMap::new([1, 1], [2, 2], &sheet).unwrap();
    let layer = map.add_layer("fading", LayerStyle::new().with_opacity(1.01)).unwrap();
    assert_eq!(map.style(layer).unwrap(), LayerStyle::new());
    map.set_style(layer, LayerStyle::new().with_opacity(-0.01)).unwrap();
    assert_eq!(map.style(layer).unwrap(), LayerStyle::new().with_opacity(0.0));

    let [mut given, mut right] = [DrawList::new(), DrawList::new()];
    given.sprite(Sprite::new(&sheet, 0).with_scale(0));
    given.fill_rect(MIDDLE, [-3.0, 8.0], 1);
    given.outline_rect(MIDDLE, [8.0, PI.sin()], 1);
    right.sprite(Sprite::new(&sheet, 0));
    assert_same(&lit().sprites(&given, &palette), &lit().sprites(&right, &palette), 0, "draws");
}
