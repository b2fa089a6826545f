//! Lighting stays still on the world while the camera moves by parts of a device pixel.

use emberlight::app::Screenshot;
use emberlight::{Camera, Color, DrawList, Frame, Lamp, Mark, Palette};

use crate::lighting::{DARK, Room, pixels, red, white};
use crate::support::devices;

const SIZE: [u32; 2] = [160, 120];
/// In device pixels. They have the half, at which a pixel's middle lies on the edge between two of the art's.
const STEPS: [[f32; 2]; 5] = [[0.13, 0.0], [0.25, 0.37], [0.5, 0.5], [0.71, 0.9], [1.4, 1.25]];

/// The light at a point of the world, between the pixels around it.
fn light_at(picture: &Screenshot, camera: Camera, point: [f32; 2]) -> f64 {
    let scale = f64::from(picture.size()[0]) / f64::from(SIZE[0]);
    let [x, y] = camera.world_to_screen(point).map(|place| f64::from(place) * scale - 0.5);
    let row = |y| red(picture, x as u32, y) * (1.0 - x.fract()) + red(picture, x as u32 + 1, y) * x.fract();
    row(y as u32) * (1.0 - y.fract()) + row(y as u32 + 1) * y.fract()
}

/// Fails if the light on any point changes by more than 3%, and a little for the rounding of dark bytes. The light
/// before the camera moves is read from a picture with `detail` times the pixels, which sharp shadows need.
#[track_caller]
fn assert_still<'a>(what: &str, detail: f32, add: impl Fn(Frame<'a>) -> Frame<'a>) {
    let (capture, plain) = (&mut devices().best, Camera::new(SIZE));
    let cameras = [
        (plain, 1.0),
        (plain, 2.5),
        (plain.with_snap(true), 3.0),
        (plain.with_zoom(1.3), 1.0),
        (plain.with_zoom(0.8).with_rotation(20.0), 2.0),
    ];
    let mut shoot = |camera, scale: f32| {
        let frame = add(white(camera, DARK.with_ambient(0.02).with_reach(600.0)));
        capture.screenshot(&frame, SIZE.map(|side| (side as f32 * scale) as u32)).unwrap()
    };
    // A face is a step, which no pixel can place to less than its own width.
    let points = (0..99).map(|i| [106.0 + 8.1 * (i % 11) as f32, 76.0 + 7.3 * (i / 11) as f32]);
    let floor = points.filter(|[x, y]| !(124.0..148.0).contains(x) || !(92.0..116.0).contains(y));
    for (camera, scale) in cameras {
        let camera = camera.centered_on([146.0, 105.0]);
        let first = shoot(camera, scale * detail);
        assert!(floor.clone().any(|point| light_at(&first, camera, point) > 0.1), "{what} is too faint");
        let changes = STEPS.map(|step| {
            let moved = camera.moved_by(step.map(|pixels| pixels / scale / camera.zoom()));
            let picture = shoot(moved, scale);
            let change = |point| {
                let [x, y] = moved.world_to_screen(point).map(|place| (place * scale) as u32);
                let middle = moved.screen_to_world([x, y].map(|pixel| (pixel as f32 + 0.5) / scale));
                let before = light_at(&first, camera, middle);
                (red(&picture, x, y) - before).abs() / (before + 0.05)
            };
            floor.clone().map(change).fold(0.0, f64::max)
        });
        println!("{what} × {scale}: {changes:.3?}");
        assert!(changes.iter().all(|&change| change < 0.03), "{what} under {camera:?}: {changes:.3?}");
    }
}

#[test]
fn lamps_and_their_shadows_keep_still() {
    let solids = Room::PILLARS.solids();
    assert_still("a lamp", 6.0, |frame| {
        frame.with_solids(&solids).lamp(Lamp::new([92.0, 90.0], 200.0).with_intensity(0.7))
    });
}

#[test]
fn the_spill_of_marks_keeps_still_in_the_picture_and_from_outside() {
    let solids = Room::PILLARS.solids();
    for x in [90.0, 68.0, 59.0] {
        let marks = [
            Mark::dot([x, 100.0], 0.6).with_intensity(40.0),
            Mark::line([x, 108.0], [x + 2.0, 118.0]).with_intensity(4.0),
        ];
        assert_still(&format!("marks at {x}"), 1.0, |frame| frame.with_solids(&solids).marks(&marks));
    }
}

#[test]
fn the_spill_of_one_emissive_pixel_keeps_still_in_the_picture_and_from_outside() {
    let mut palette = Palette::from_colors([Color::WHITE]).unwrap();
    palette.set_emission(1, 60.0).unwrap();
    for x in [90.0, 68.0, 59.0] {
        let mut ember = DrawList::new();
        ember.fill_rect([x, 101.0], [1.0, 1.0], 1);
        let lighting = DARK.with_ambient(0.02).with_reach(600.0).with_spill(5.0);
        assert_still(&format!("an ember at {x}"), 1.0, |frame| {
            frame.with_lighting(lighting).sprites(&ember, &palette)
        });
    }
}

#[test]
fn each_pixel_of_the_art_keeps_its_band() {
    let capture = &mut devices().best;
    let palette = Palette::from_colors([Color::hex(0xffff00), Color::hex(0xff00ff)]).unwrap();
    let mut stripes = DrawList::new();
    for x in 0..170 {
        stripes.fill_rect([x as f32, 0.0], [1.0, 130.0], 1 + x % 2);
    }
    for scale in [1, 3] {
        let size = SIZE.map(|side| side * scale);
        // The colours along a row, once for each stripe, whichever device pixels show it.
        let mut rows = |step: f32| {
            let camera = Camera::new(SIZE).with_position([step / scale as f32, 0.0]);
            let frame = white(camera, DARK.with_bands(6))
                .sprites(&stripes, &palette)
                .lamp(Lamp::new([80.0, 60.0], 50.0));
            let picture = capture.screenshot(&frame, size).unwrap();
            let mut colors = Vec::from_iter(pixels(size).map(|(x, y, _)| picture.pixel(x, y)));
            colors.dedup();
            colors
        };
        let first = rows(0.0);
        assert!(first.len() > 5000);
        for [step, _] in STEPS {
            let moved = rows(step);
            // Light that is within a float's rounding of a band's edge may fall to either side.
            let flipped = moved.iter().zip(&first).filter(|(a, b)| a != b).count();
            assert!(moved.len() == first.len() && flipped < 10, "{flipped} at {step} of a pixel, × {scale}");
        }
    }
}
