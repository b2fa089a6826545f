//! The passes that skip the dark parts of a picture leave it as it would be.

use emberlight::{Bloom, Camera, Color, Drawing, Frame, Mark, Target, Texture};
use wgpu_30::TextureFormat;

use crate::host::{Host, RGBA, STEP, hosts};
use crate::support::between;

type Change = fn(Target) -> Target;

/// A few marks of any shape and brightness, some across the edge.
fn scatter(random: &mut fastrand::Rng, [width, height]: [u32; 2]) -> Vec<Mark> {
    let (width, height) = (width as f32, height as f32);
    let mark = |_| {
        let [x, y] = [between(random, -4.0, width + 4.0), between(random, -4.0, height + 4.0)];
        let (size, brightness) = (between(random, 0.0, 5.0).exp2(), between(random, -6.0, 2.0).exp2());
        let shapes = [
            Mark::dot([x, y], size / 4.0),
            Mark::ring([x, y], size),
            Mark::line([x, y], [x + size, y + between(random, -size, size)])
                .with_width(between(random, 0.5, 4.0)),
        ];
        shapes[random.usize(..3)].with_intensity(brightness)
    };
    (0..3).map(mark).collect()
}

#[test]
fn the_composite_skips_only_what_is_plain_background() {
    // Any art has the whole picture drawn.
    let nothing = Texture::new([1, 1], [Color::TRANSPARENT]).unwrap();
    let targets: [(TextureFormat, Change); 4] = [
        (RGBA, |target| target),
        (RGBA, |target| target.with_blending(false)),
        (TextureFormat::Rgba8UnormSrgb, |target| target),
        (TextureFormat::Rgba16Float, |target| target),
    ];
    let backgrounds =
        [Color::TRANSPARENT, Color::BLACK, Color::hex(0x304060), Color::rgba(200, 100, 50, 128)];
    let random = &mut fastrand::Rng::with_seed(3);
    for host in hosts().iter_mut() {
        for (case, (target, background)) in
            targets.into_iter().flat_map(|it| backgrounds.map(|under| (it, under))).enumerate()
        {
            let size = [random.u32(20..500), random.u32(20..420)];
            let marks = &scatter(random, size)[..1 + case % 3];
            let frame = Frame::new(Camera::new(size)).with_background(background).marks(marks);
            let frame = frame.with_bloom(Bloom::new([0.001, 0.5, 2.0][random.usize(..3)]));
            let [skipping, whole] = [&frame, &frame.clone().with_backdrop(&nothing)]
                .map(|frame| host.draw_to(target, frame, [0.0, 0.25, 0.5, 1.0]));
            // A host that maps tones may show any halo, so there none is cut off.
            let is_exact = target.0 == TextureFormat::Rgba16Float && background.r == 0;
            skipping.assert_within(
                if is_exact { 0.0 } else { STEP },
                &whole,
                format!("{:?}, {background:?}, {marks:?}", target.0),
            );
        }
    }
}

#[test]
fn only_a_picture_without_art_looks_for_its_extent() {
    let (host, art) = (&mut hosts()[0], Texture::new([1, 1], [Color::WHITE]).unwrap());
    let (frame, mut view) =
        (Frame::new(Camera::new([64, 64])).mark(Mark::dot([9.0, 9.0], 2.0)), host.view(RGBA, [64, 64]));
    for (frame, looks) in [(frame.clone(), true), (frame.with_backdrop(&art), false)] {
        host.draw(&mut view, &frame);
        assert_eq!(view.passes().contains(&"extent"), looks);
    }
}

/// Quads keep no record of where they have drawn, so all their pixels are downsampled.
fn assert_same_halo(host: &mut Host, size: [u32; 2], marks: &[Mark]) {
    let frame = Frame::new(Camera::new(size)).with_bloom(Bloom::new(4.0)).marks(marks);
    let ways: [Change; 2] = [|it| it.with_drawing(Drawing::Compute), |it| it.with_drawing(Drawing::Quads)];
    let [atomics, quads] = ways.map(|way| host.draw_to((TextureFormat::Rgba16Float, way), &frame, [0.0; 4]));
    atomics.assert_within(0.01, &quads, format!("{size:?}, {:?}", &marks[..3]));
}

#[test]
fn every_mark_gets_its_whole_halo() {
    let (host, random) = (&mut hosts()[0], &mut fastrand::Rng::with_seed(4));
    for _ in 0..24 {
        let size = [random.u32(8..400), random.u32(8..600)];
        let marks = Vec::from_iter(scatter(random, size).into_iter().map(|mark| mark.with_intensity(2.0)));
        assert_same_halo(host, size, &marks);
    }
}

#[test]
fn so_does_a_crowd_whose_places_are_not_noted() {
    let dot = |i: u32| Mark::dot([(i % 40) as f32 * 1.5 + 2.0, (i / 40) as f32 * 1.5 + 2.0], 0.5);
    let marks = Vec::from_iter((0..1200).map(|i| dot(i).with_intensity(0.3)));
    assert_same_halo(&mut hosts()[0], [64, 48], &marks);
}
